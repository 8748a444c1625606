"""Choosing the guns for point defence."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from bot.rules import actions
from bot.rules.actions import Guard
from bot.rules.aiming import Defender
from bot.rules.console.answers import answering
from bot.rules.console.firing import allies_of
from bot.rules.console.offers import Viewer
from bot.rules.encounter.permissions import may_call_on
from bot.rules.encounter.state import Unit
from bot.rules.games import game_of
from bot.rules.identity import Incoming


class Posting(NamedTuple):
    """So many of the guns that could fire."""

    defender: Defender
    firing: int

    @property
    def guard(self) -> Guard:
        return Guard(unit=self.defender.unit.id, gun=self.defender.gun, count=self.firing)

    @property
    def key(self) -> int:
        return crc32(self.guard.model_dump_json().encode())


def postings(viewer: Viewer, unit: Unit, attacks: Sequence[Incoming], picked: Sequence[Guard]) -> list[Posting]:
    """As they are now chosen, for every kind of gun that can meet any of the attacks."""
    if not unit.intercepts:
        return []
    friends = [each for each in allies_of(viewer, unit) if may_call_on(viewer.encounter, each, viewer.who)]
    able = dict.fromkeys(each for attack in attacks for each in game_of(unit).defenders(unit, friends, attack))
    counts = {(guard.unit, guard.gun): guard.count for guard in picked}
    return [Posting(each, min(each.ready, counts.get((each.unit.id, each.gun), each.usually))) for each in able]


def changes(chosen: Sequence[Posting]) -> list[Posting]:
    return [
        each._replace(firing=count)
        for each in chosen
        for count in range(each.defender.ready + 1)
        if count != each.firing
    ]


def defending(viewer: Viewer, unit: Unit, attack: Incoming, picked: Sequence[Guard]) -> actions.Defend:
    """With the usual guns, it is the answer that the attack's own card gives."""
    chosen = postings(viewer, unit, [attack], picked)
    is_usual = all(each.firing == each.defender.usually for each in chosen)
    guards = None if is_usual else tuple(each.guard for each in chosen if each.firing)
    return answering(unit.id, attack.id, dodge=True).but(guards=guards)
