"""Mending a ship's hull, damage control, and raising or lowering its screen."""

from bot.rules import actions, events
from bot.rules.moves.draft import Draft
from bot.rules.thrust import system_damage
from bot.rules.thrust.ship import Ship
from bot.rules.values.dice import entered_or
from bot.rules.values.refusal import Refusal, refuse_options


def restored(ship: Ship, action: actions.Restore) -> Ship:
    """The ship with these hull boxes mended. If no figure is given, its hull and armor are as new."""
    refuse_options("hp mends hull boxes, and /repair mends systems", points=action.points, facing=action.facing)
    refuse_options("that is for GURPS", layer=action.layer)
    if action.hp is None:
        return ship.but(current_hull=ship.hull, current_armor=ship.armor)
    return ship.but(current_hull=min(ship.hull, ship.current_hull + action.hp))


def damage_control(draft: Draft, ship: Ship, action: actions.Repair) -> None:
    refuse_options("damage control works on a system", facing=action.facing)
    place = system_damage.to_mend(ship, action.system)
    parties = action.parties or 1
    system = system_damage.with_generators(ship)[place]
    if not (draft.header.live or action.rolled):  # between fights, there is time to try until it works
        mended = system_damage.changed(ship, place, system.mended())
        draft.change(mended, events.Repaired, system=system.mended())
        return
    ship = _at_work(ship, parties)
    needed = 7 - parties
    with entered_or(draft.dice, action.rolled) as cup:
        die = cup.for_roll("repair", ship.id, detail=system).one()
    if die >= needed:
        system = system.mended()
        ship = system_damage.changed(ship, place, system)
    elif not ship.counts_parties:
        ship = ship.but(failed_repairs=ship.failed_repairs + 1)
    counted = {"system": system, "parties_left": ship.parties} if ship.counts_parties else {}
    draft.change(ship, events.Repaired, die=die, needed=needed, entered=bool(action.rolled), **counted)


def _at_work(ship: Ship, parties: int) -> Ship:
    """Put the parties to work. A ship that does not count them has one try for each generator."""
    if not ship.counts_parties:
        if ship.failed_repairs >= ship.generators - ship.working - ship.wrecked:
            raise Refusal("repairs_tried")
        return ship
    if parties > ship.parties:
        raise Refusal("too_few_parties", left=ship.parties) if ship.parties else Refusal("no_party")
    return ship.having(parties=ship.this_turn.parties + parties)


def switched(ship: Ship, action: actions.Switch) -> Ship:
    if not ship.generators:
        raise Refusal("no_screen")
    refuse_options("a Full Thrust screen is in one piece", facing=action.facing)
    return ship.but(lowered=not action.up)
