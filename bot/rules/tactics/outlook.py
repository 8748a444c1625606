"""An outlook is what one side could see at the table. Tactics are given that, and never the fight itself."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from bot.rules.base_unit import Person
from bot.rules.map.zones import seen_zones
from bot.rules.secrecy.masks import only_shown
from bot.rules.secrecy.views import MaskedUnit, words
from bot.rules.state.encounter import Header, Unit
from bot.rules.tactics.games import game_tactics


class Outlook(NamedTuple):
    """This is a fight as one side knows it. A masked unit of another's is replaced by a guess."""

    header: Header
    units: Mapping[int, Unit]
    gms: Collection[Person]


class OutlookKeeper:
    """This keeps one side's outlook up to date, and works out afresh only what has changed."""

    def __init__(self, model: Unit, is_its_own: Callable[[Unit], bool], gms: Collection[Person]) -> None:
        """Begin with nothing seen. A masked unit is taken to be about as strong as `model`, one of the side's own."""
        self._model = model
        self._is_its_own = is_its_own
        self._gms = gms
        self._seen: dict[int, tuple[Unit, Unit | None]] = {}  # each unit when it was last seen, and what was seen
        self._headers: tuple[Header, Header] | None = None

    def outlook(self, header: Header, units: Mapping[int, Unit]) -> Outlook:
        """Give the side's outlook. Units of the other game are left out, since the two cannot meet."""
        known = {}
        for key, unit in units.items():
            last = self._seen.get(key)
            if last is None or last[0] is not unit:
                last = self._seen[key] = unit, self._as_known(unit)
            if last[1] is not None:
                known[key] = last[1]
        if self._headers is None or self._headers[0] is not header:
            self._headers = header, only_shown(header).but(zones=seen_zones(header.zones))
        return Outlook(self._headers[1], known, self._gms)

    def _as_known(self, unit: Unit) -> Unit | None:
        game = game_tactics(unit)
        if game is not game_tactics(self._model):
            return None
        if self._is_its_own(unit):
            return unit
        if unit.visibility == "open":  # its last attack was told on a card
            return only_shown(unit).but(last_attack=unit.last_attack)
        if unit.visibility == "masked":
            view = MaskedUnit(unit.ref, unit.side, words(unit.condition()), unit.position, unit.is_a_fighter_group)
            guess: Unit = game.combatant.guess(view, self._model)
            return guess
        return None
