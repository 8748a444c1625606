"""Checks that go only by what the sender can see, since a refusal leaves no trace and could be used to pry."""

from collections.abc import Sequence
from itertools import repeat

from bot.rules import actions, events
from bot.rules.map.zones import seen_zones
from bot.rules.moves.games import game_of
from bot.rules.moves.reducer import attempt
from bot.rules.secrecy.projection import Projection
from bot.rules.state.encounter import Encounter, Snapshot
from bot.rules.state.party import Audience
from bot.rules.values import limits
from bot.rules.values.dice import MISCOUNTED, Dice
from bot.rules.values.refusal import Refusal


def as_known_to(who: Audience, encounter: Encounter) -> Encounter:
    """Give the fight without the zones that this person does not know of. With none such, it is the same object."""
    header = encounter.header
    if who.is_gm or not any(zone.is_unseen for zone in header.zones):
        return encounter
    return encounter.but(header=header.but(zones=seen_zones(header.zones)))


def check_entered_dice(encounter: Encounter, action: actions.Action, who: Audience) -> None:
    """Refuse dice that were entered against a hidden unit, unless they would be right whatever its figures."""
    for part in actions.parts_of(action):
        if isinstance(part, actions.Strike) and part.rolled:
            target = encounter.unit(part.target)
            is_hidden = target.visibility != "open" and not who.runs(target)
            for stand_in in game_of(target).stand_ins(target) if is_hidden else ():
                swapped = Snapshot(header=encounter.header, units={target.id: stand_in}).onto(encounter)
                try:
                    attempt(swapped, part, Dice(repeat(1)))
                except Refusal as refusal:
                    raise Refusal("wrong_number_of_dice") if refusal.reason in MISCOUNTED else refusal from None


def check_room(encounter: Encounter, action: actions.Action, happened: Sequence[events.Event], who: Audience) -> None:
    """Refuse to bring in more units than the limit allows, counting only those that the sender knows of."""
    if encounter.header.live and actions.includes(action, actions.Add | actions.Launch):
        joining = sum(isinstance(event, events.Joined) for event in events.before_the_sequel(happened))
        limits.UNITS.check(joining and joining + len(Projection(encounter, who).known_units()))
