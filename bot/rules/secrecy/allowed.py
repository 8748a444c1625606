"""The fields that may reach a view. An event that is not listed here is hidden, and a field that is not is blanked."""

from functools import cache
from typing import Any, TypeVar

from pydantic_core import PydanticUndefined

from bot.rules import events
from bot.rules.model import Frozen

M = TypeVar("M", bound=Frozen)
Fields = frozenset[str]


def _fields(names: str) -> Fields:
    return frozenset(names.split())


# Left out: `up` and `ticked`, which hold unseen units, and the counts of dice and ids, which betray hidden steps.
HEADER = _fields(
    "number live title order trust rerolls reminders round turn done engaged auto_roll deadline scale moved"
)

# Of a unit that the audience sees in the open, by its game. Left out: the attacks that wait, and its sealed orders.
_ANY_UNIT = _fields("id name visibility crew side speed weapons auto_roll game position thrust as_moved")
UNITS = {
    "gurps": _ANY_UNIT
    | _fields("shield hp current_hp armor body dodge engineering electronics ht size status spent supplies"),
    "thrust": _ANY_UNIT
    | _fields("hull current_hull rows armor current_armor screen generators working lowered failed_repairs")
    | _fields("systems wrecked this_turn sortie"),
}

# Of an event in which the audience sees every unit in the open.
_ON_A_UNIT = _fields("type unit before after")
_UNDER_FIRE = _ON_A_UNIT | _fields("by weapon damage measured")
_ITS_OUTCOME = _fields("hits facing attack auto_rolled location at_a_spot missed_by")
_ATTACK_ROLL = _ITS_OUTCOME | _fields("check shots overrides to_hit halved ammo_left shots_wanted power")
_SHIP_FIRE = _UNDER_FIRE | _fields("range out_of_range overrides arc from_systems held")
_ON_A_SHIP = _fields("screen shots threshold entered threshold_entered follows needled")
EVENTS: dict[type[Frozen], Fields] = {
    events.Opened: _fields("type title by_adding left_units_behind order"),
    events.Ended: _fields("type"),
    events.Configured: _fields("type settings drops_orders"),
    events.TechShifted: _fields("type"),
    events.TurnBegan: _fields("type round up side"),
    events.Revealed: _fields("type round"),
    events.Finished: _fields("type person"),
    events.TimedOut: _fields("type passing"),
    events.Amended: _fields("type step void options retold"),
    events.Joined: _ON_A_UNIT,
    events.Left: _ON_A_UNIT,
    events.Edited: _ON_A_UNIT | _fields("options name_lost"),
    events.Corrected: _ON_A_UNIT | _fields("hits_waiting"),
    events.Ticked: _ON_A_UNIT | _fields("idle"),
    events.CaughtUp: _ON_A_UNIT | _fields("ticks hits milestones idle"),
    events.CrewChanged: _ON_A_UNIT | _fields("person removed"),
    events.Armed: _ON_A_UNIT | _fields("weapon removed"),
    events.Supplied: _ON_A_UNIT | _fields("supply removed"),
    events.Reloaded: _ON_A_UNIT | _fields("weapon shots"),
    events.ConditionSet: _ON_A_UNIT | _fields("name rounds removed"),
    events.Placed: _ON_A_UNIT | _fields("position"),
    events.Plotted: _ON_A_UNIT | _fields("orders position followed overrules"),
    events.Moved: _ON_A_UNIT | _fields("course position followed lapsed"),
    events.OrdnanceLaunched: _ON_A_UNIT | _fields("gun at fate"),
    events.HtRolled: _ON_A_UNIT | _fields("rolls"),
    events.Struck: _UNDER_FIRE | _fields("shield facing wounds can_shift entered follows halved location_dice"),
    events.Blasted: _UNDER_FIRE | _fields("distance dice rolled halved entered felt fragment_checks fragments"),
    events.Fired: _SHIP_FIRE | _ON_A_SHIP | _fields("system"),
    events.OrdnanceFired: _SHIP_FIRE | _fields("attack pds"),
    events.Intercepted: _UNDER_FIRE | _fields("shots for_a_friend entered"),
    events.ShotDown: _ON_A_UNIT,
    events.Launched: _ON_A_UNIT | _fields("groups recalled"),
    events.Aimed: _UNDER_FIRE | _ATTACK_ROLL,
    events.Dodged: _ON_A_UNIT | _fields("check dodged hits reeling modifier by penalties"),
    events.Shifted: _ON_A_UNIT | _fields("check donor receiver amount shock"),
    events.Reinforced: _ON_A_UNIT,
    events.Recharged: _ON_A_UNIT | _fields("order diverted mw_per_point yields dropped_for idle power"),
    events.OrderCancelled: _ON_A_UNIT,
    events.Switched: _ON_A_UNIT | _fields("up"),
    events.Restored: _ON_A_UNIT | _fields("follows"),
    events.Used: _ON_A_UNIT | _fields("supply"),
    events.Repaired: _ON_A_UNIT | _fields("die needed entered system parties_left"),
}

# What is left of those when the attacker is masked or unseen.
BY_A_HIDDEN_ATTACKER: dict[type[Frozen], Fields] = {
    events.Struck: _ON_A_UNIT | _fields("by shield facing wounds can_shift entered follows"),
    events.Blasted: _ON_A_UNIT | _fields("by distance entered fragments"),
    events.Fired: _ON_A_UNIT | _fields("by") | _ON_A_SHIP,
    events.OrdnanceFired: _ON_A_UNIT | _fields("by attack pds"),
    events.Intercepted: _ON_A_UNIT | _fields("by shots for_a_friend entered"),
    events.Aimed: _ON_A_UNIT | _fields("by") | _ITS_OUTCOME,
}
WOUND_BY_A_HIDDEN_ATTACKER = _fields("injury milestones fatigue location")  # the working would give away a divisor

# An attack roll holds the attacker's figures, so it outlasts its target's mask. Any other event is replaced whole.
AIMED_AT_A_MASKED_UNIT = _fields("type unit by weapon damage measured") | _ATTACK_ROLL

ORDNANCE_AT_A_MASKED_UNIT = _fields(
    "type unit by weapon damage range out_of_range overrides arc from_systems held attack measured"
)
# So does the roll of an explosion beside it.
BLAST_BY_A_MASKED_UNIT = _fields("type unit by weapon damage distance dice rolled halved entered measured")

# Anyone can see where a masked unit is, and how it moves.
ON_THE_MAP_WHEN_MASKED: dict[type[Frozen], Fields] = {
    events.Placed: _fields("type unit position"),
    events.Plotted: _fields("type unit overrules"),
    events.Moved: _fields("type unit course position followed"),
    events.OrdnanceLaunched: _fields("type unit at fate"),
}
PLOTTED_FOR_OTHERS = _ON_A_UNIT | _fields("overrules")


def only(model: M, allowed: Fields) -> M:
    """The model with every other field at its default, or None where it has none."""
    blanks = _blanks(type(model), allowed)
    for name, blank in blanks.items():
        if getattr(model, name) != blank:
            return model.but(**blanks)
    return model


@cache
def _blanks(kind: type[Frozen], allowed: Fields) -> dict[str, Any]:
    withheld = {name: field.default for name, field in kind.model_fields.items() if name not in allowed}
    return {name: None if default is PydanticUndefined else default for name, default in withheld.items()}
