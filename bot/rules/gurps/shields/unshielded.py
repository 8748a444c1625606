"""Armor and HP only."""

from typing import Literal

from bot.rules.condition import Gauge
from bot.rules.gurps.shields.base import Blow, Passed, Shield


class Unshielded(Shield):
    kind: Literal["unshielded"] = "unshielded"

    def gauges(self) -> tuple[Gauge, ...]:
        return ()

    def passes(self, blow: Blow) -> Passed:
        return "no screen"
