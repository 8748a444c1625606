"""A hit, and an attack as far as any answer."""

from typing import Any

from bot.rules import actions
from bot.rules.base_unit import Overrides, Ref
from bot.rules.moves.damage_text import salvo_for
from bot.rules.moves.draft import Draft
from bot.rules.moves.thrust import broadsides, ordnance
from bot.rules.moves.thrust.impacts import Cup, land, screening_of
from bot.rules.questions import WhichArc
from bot.rules.state.encounter import Unit
from bot.rules.thrust import gunnery
from bot.rules.thrust.arcs import read_arcs, write_arcs
from bot.rules.thrust.damage import Engagement
from bot.rules.thrust.gunnery import Bearing
from bot.rules.thrust.launchers import is_a_launcher
from bot.rules.thrust.salvo import Salvo, split_by_range
from bot.rules.thrust.ship import Ship, as_ship
from bot.rules.values import limits
from bot.rules.values.dice import entered_or
from bot.rules.values.refusal import Refusal, refuse_options


def _must_suit_a_ship(action: actions.Strike) -> None:
    where = {"facing": action.facing, "wounding": action.wounding, "location": action.location}
    refuse_options("a Full Thrust ship has one screen and no hit locations", **where)
    refuse_options("only GURPS has explosions", distances=action.blast)


def _must_have_a_needle(action: actions.Strike, salvo: Salvo) -> None:
    if not any(gun.kind == "needle" for gun in salvo):
        refuse_options("it is for a needle, and none fires", system=action.system)


def hit(draft: Draft, target: Ship, by: Ref | None, action: actions.Hit) -> None:
    salvo = salvo_for(action.damage)
    _must_suit_a_ship(action)
    limits.HITS.check(len(salvo) * action.hits)
    influences = screening_of(draft, target)
    engagement = target.engaged(action.range, draft.header.rerolls, influences, bypass=action.bypass)
    salvo, out_of_range = split_by_range(salvo * action.hits, engagement)
    _must_have_a_needle(action, salvo)
    draft.ask_for_dice(sum(gun.dice_in(engagement) for gun in salvo))
    overrides = Overrides(bypass=True) if action.bypass else None
    facts: dict[str, Any] = {"by": by, "weapon": action.weapon, "out_of_range": out_of_range, "overrides": overrides}
    with entered_or(draft.dice, action.rolled) as dice:
        land(
            draft,
            target,
            salvo,
            engagement,
            Cup(dice, len(action.rolled)),
            system=action.system,
            influences=influences,
            **facts,
        )


def attack(draft: Draft, target: Ship, by: Ref, action: actions.Attack) -> WhichArc | None:
    attacker = _checked_attacker(draft, action)
    armed, dealt = _as_the_command_found_it(draft, attacker)
    engagement = target.engaged(action.range, draft.header.rerolls, screening_of(draft, target), bypass=action.bypass)
    bearing = Bearing(action.range, None, engagement.at_fighters, dealt=dealt)
    loaded = broadsides.loaded(armed, action, target.ref, bearing)
    if isinstance(loaded, WhichArc):
        return loaded
    salvo, out_of_range = split_by_range(loaded.salvo, engagement)
    _must_have_a_needle(action, salvo)
    draft.ask_for_dice(sum(gun.dice_in(engagement) for gun in salvo))
    if isinstance(armed, Ship) and armed.position and draft.header.is_plotted and not target.sortie:
        launchers = [place for place in loaded.places if is_a_launcher(armed.systems[place])]
        if launchers:
            raise Refusal("launch_with_orders", guns=gunnery.in_writing(armed, launchers))
    if isinstance(armed, Ship) and (armed.systems or armed.sortie):
        draft.units[by.id] = _paid_for(armed, loaded.places, salvo, target).with_losses_of(as_ship(attacker))
    _fire(draft, action, salvo, engagement, out_of_range=out_of_range, held=loaded.held)
    return None


def _fire(draft: Draft, action: actions.Attack, salvo: Salvo, engagement: Engagement, **not_fired: Any) -> None:
    """Fire the salvo. The guns land at once, and then each piece of ordnance is an attack of its own."""
    attacker = draft.unit(action.by)
    target = as_ship(draft.unit(action.target))
    waiting = broadsides.those_that_wait(salvo, action, engagement)
    if waiting == salvo and not (draft.auto_rolls(target) or target.destroyed):
        refuse_options("its dice are rolled when the defender answers", rolled=action.rolled)
    facts: dict[str, Any] = {
        "by": attacker.ref,
        "weapon": action.weapon,
        "from_systems": not action.damage,
        "arc": None if action.arc is None else write_arcs(read_arcs(action.arc)),
        "overrides": action.overrides(attacker),
    }
    with entered_or(draft.dice, action.rolled) as dice:
        cup = Cup(dice, len(action.rolled))
        if at_once := tuple(gun for gun in salvo if gun not in waiting):
            land(
                draft,
                target,
                at_once,
                engagement,
                cup,
                system=action.system,
                influences=screening_of(draft, target),
                **facts,
                **not_fired,
            )
        for index, gun in enumerate(waiting):
            ordnance.send(draft, action, gun, cup, **facts, **({} if at_once or index else not_fired))


def _checked_attacker(draft: Draft, action: actions.Attack) -> Unit:
    """Refuse options that do not suit a ship, and give the attacker, if it is ready to fire."""
    if action.damage:
        salvo_for(action.damage)  # damage from the wrong game is refused first, as that is the clearer message
    for_a_roll = {"skill": action.skill, "modifier": action.modifier or None, "aim": action.aim or None}
    refuse_options("Full Thrust weapons go by range", **for_a_roll)
    _must_suit_a_ship(action)
    attacker = draft.unit(action.by)
    if action.range is None and not (isinstance(attacker, Ship) and attacker.sortie):
        raise Refusal("range_needed")
    if not (isinstance(attacker, Ship) and attacker.systems and any(attack.since for attack in attacker.incoming)):
        return attacker
    if not draft.is_a_replay:  # its guns are still as they were last turn
        raise Refusal("answer_first", unit=attacker.name)
    return ordnance.caught_up(attacker)


def _as_the_command_found_it(draft: Draft, attacker: Unit) -> tuple[Unit, set[int]]:
    """The attacker without the damage that it took in this command, and the places of the guns that it has fired.

    The damage is left out because all who attack in one command fire at once.
    """
    at_first = draft.as_it_fires(attacker.id)
    if not (isinstance(attacker, Ship) and isinstance(at_first, Ship)):
        return attacker, set()
    return attacker.with_losses_of(at_first), set(attacker.this_turn.used) - set(at_first.this_turn.used)


def _paid_for(ship: Ship, places: tuple[int, ...], salvo: Salvo, target: Ship) -> Ship:
    if ship.sortie:
        return ship.but(sortie=ship.sortie.but(attacks=max(0, ship.sortie.attacks - 1))).having(has_fired=True)
    targets = ship.this_turn.targets
    if not target.sortie and any(gun.kind != "pds" for gun in salvo):
        if not gunnery.has_control(ship, target.id):
            raise broadsides.no_control(ship)
        targets = tuple(dict.fromkeys((*targets, target.id)))
    return gunnery.having_fired(ship, places).having(has_fired=True, targets=targets)
