"""Mending a ship's hull, and damage control."""

from bot.rules import actions, events
from bot.rules.dice import entered_or
from bot.rules.encounter.draft import Draft
from bot.rules.encounter.state import must_stand
from bot.rules.refusal import Refusal, refuse_options
from bot.rules.thrust.ship import Ship


def restored(ship: Ship, action: actions.Restore) -> Ship:
    """With no figure, the hull and the armor are as new."""
    refuse_options("hp mends hull boxes, and /repair mends generators", points=action.points, facing=action.facing)
    if action.hp is None:
        return ship.but(current_hull=ship.hull, current_armor=ship.armor)
    return ship.but(current_hull=min(ship.hull, ship.current_hull + action.hp))


def damage_control(draft: Draft, ship: Ship, action: actions.Repair) -> None:
    refuse_options("damage control works on generators", facing=action.facing)
    broken = ship.generators - ship.working
    must_stand(ship)
    if not broken:
        raise Refusal("nothing_to_repair")
    if ship.failed_repairs >= broken:
        raise Refusal("repairs_tried")
    needed = 7 - (action.parties or 1)
    with entered_or(draft.dice, action.rolled) as cup:
        die = cup.one()
    ship = ship.but(working=ship.working + 1) if die >= needed else ship.but(failed_repairs=ship.failed_repairs + 1)
    draft.change(ship, events.Repaired, die=die, needed=needed, entered=bool(action.rolled))
