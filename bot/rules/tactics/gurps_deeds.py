"""These functions choose what a GURPS unit does besides moving and attacking."""

from collections.abc import Iterator

from bot.rules import actions
from bot.rules.allowance import has_some_left
from bot.rules.gurps.shields.base import Transfers
from bot.rules.gurps.shields.personal import PersonalScreen
from bot.rules.gurps.shields.powered import PoweredScreen, RechargeOrder
from bot.rules.tactics.gurps import GurpsCombatant
from bot.rules.tactics.intent import Intent, Why
from bot.rules.tactics.targeting import Targeting
from bot.rules.values.gauges import Gauge
from bot.rules.values.status import COVER

_WORN = 50  # percent, below which a unit looks to its own safety
_WORTH_MENDING = 85  # percent, below which a facing is given power
_WORTH_A_SUPPLY = 0.75  # of what it restores must be missing, so that little is wasted
_A_TURN_LATER = 0.6  # the worth of an attack in the next turn, against the same attack now
_WITHIN_TOUCH = 2  # yards, at which a supply is used on a friend


def getting_ready(me: GurpsCombatant, targeting: Targeting[GurpsCombatant]) -> Iterator[Intent]:
    """Yield getting up and raising its screen, where it needs to."""
    unit = me.unit
    if unit.status.conditions and unit.status.has("prone"):
        yield Intent(actions.SetCondition(unit=unit.id, name="prone", remove=True), Why("prone"))
    if any("lowered" in gauge.marks for gauge in unit.shield.gauges()):
        yield Intent(actions.Switch(unit=unit.id, up=True), Why("lowered"))


def work_on_its_screens(me: GurpsCombatant, targeting: Targeting[GurpsCombatant]) -> Iterator[Intent]:
    """Yield a shift of power to the facing under fire, and a recharge if that is worth more than the guns' power."""
    if not targeting.enemies:
        return
    shield = me.unit.shield
    if isinstance(shield, Transfers) and me.unit.transfer_skill is not None:
        yield from _transfer(me, shield, me.side_towards(me.spot, targeting.enemies[0].spot))
    elif isinstance(shield, PersonalScreen) and shield.is_adjustable and not shield.adjusted:
        yield from _reinforcing(me, shield, targeting)
    if isinstance(shield, PoweredScreen) and (recharge := _recharge(me, shield)):
        powered = [each.weapon for each in me.ready_arms if each.weapon.power]
        if powered and shield.mw_per_point and targeting.is_in_danger:
            forgone = sum(map(targeting.worth_of, powered))
            bought = sum(float((weapon.power or 0) / shield.mw_per_point) for weapon in powered)
            if _A_TURN_LATER * _worth_of_points(me, min(shield.shortfall, bought)) > forgone:
                yield recharge


def _transfer(me: GurpsCombatant, shield: Transfers, facing: str) -> Iterator[Intent]:
    """Yield a transfer that leaves the donor no weaker than the facing. Off the map any facing could be hit next."""
    receiver, donors = shield.gauge_on(facing), shield.donors_to(facing)
    if not donors or receiver.percent >= _WORTH_MENDING:
        return
    donor = max(map(shield.gauge_on, donors), key=lambda gauge: gauge.current)
    can_spare = donor.current - donor.normal // 4 if me.at else (donor.current - receiver.current) // 2
    amount = min(donors[donor.name], receiver.normal - receiver.current, can_spare)
    if 20 * amount >= receiver.normal:
        shift = actions.ShiftPower(unit=me.unit.id, to=facing, source=donor.name, amount=amount)
        yield Intent(shift, Why("weak facing", facing, receiver.percent))


def _reinforcing(me: GurpsCombatant, shield: PersonalScreen, targeting: Targeting[GurpsCombatant]) -> Iterator[Intent]:
    """Yield the reinforcing of the side that all the near enemies are on, or an evening out if they are on both."""
    position = me.unit.position
    if position and all(enemy.at for enemy in targeting.enemies):
        sides = {position.side_towards(enemy.at, ("front", "rear")) for enemy in targeting.enemies if enemy.at}
        side = sides.pop() if len(sides) == 1 else None
        if side != shield.reinforced:
            yield Intent(actions.ShiftPower(unit=me.unit.id, to=side or "even"), Why("under fire", side or ""))


def _recharge(me: GurpsCombatant, screen: PoweredScreen) -> Intent | None:
    """Give a recharge with all the spare power that is left, if that would restore anything."""
    budget = screen.budget
    if not (budget and budget.left and screen.power) or screen.shortfall <= 0 or me.spot.effects.no_recharge:
        return None
    if screen.why_nothing_from(RechargeOrder(divert=budget.left)):
        return None
    weakest = min((gauge for gauge in screen.gauges() if gauge.current), key=lambda gauge: gauge.current)
    return Intent(actions.Recharge(unit=me.unit.id, divert=budget.left), Why("low", weakest.name, weakest.percent))


def _worth_of_points(unit: GurpsCombatant, points: float) -> float:
    """Give the worth of these points of shield or HP to the unit, in the same terms as an attack's."""
    weakest = min(map(sum, unit.points.values()))
    return unit.threat * points / (weakest + unit.life + points)


def better_than_firing(me: GurpsCombatant, targeting: Targeting[GurpsCombatant]) -> Intent | None:
    """Give a reload or the use of a supply, if one is a better use of the unit's action than its best attack."""
    unit = me.unit
    if not ((unit.spent or unit.supplies) and has_some_left(unit)):
        return None
    to_beat = 0 if unit.is_a_vessel else targeting.best_worth  # a vessel's crew do these besides firing
    worth, best = max((*_reloads(me, targeting), *_uses(me, targeting)), key=lambda each: each[0], default=(0, None))
    return best if worth > to_beat else None


def _reloads(me: GurpsCombatant, targeting: Targeting[GurpsCombatant]) -> Iterator[tuple[float, Intent]]:
    """Yield a reload of each weapon that is empty, or that could be topped up while there is nothing to shoot.

    An explosive weapon is never reloaded, since its shots are usually all the grenades or torpedoes that are carried.
    """
    unit = me.unit
    for weapon in (each.weapon for each in me.arms if each.weapon.name in unit.spent and not each.explodes):
        reload = actions.Reload(unit=unit.id, name=weapon.name)
        if unit.shots_left(weapon) == 0:
            yield max(1e-6, _A_TURN_LATER * targeting.worth_of(weapon)), Intent(reload, Why("empty", weapon.name))
        elif not (targeting.best_worth or unit.is_a_vessel or unit.turn_so_far):
            yield 1e-9, Intent(reload, Why("lull"))


def _uses(me: GurpsCombatant, targeting: Targeting[GurpsCombatant]) -> Iterator[tuple[float, Intent]]:
    """Yield each use of a supply that would not be wasted, on the unit itself or on a friend beside it."""
    supplies = [supply for supply in me.unit.supplies if supply.left and not supply.layer]
    for patient in (me, *filter(lambda friend: _is_at_hand(me, friend), targeting.friends)) if supplies else ():
        condition = patient.unit.condition()
        shield = min(condition.shields or condition.layers[:1], key=lambda gauge: gauge.current, default=None)
        for supply in supplies:
            needs = [(gauge, gain) for gauge, gain in ((shield, supply.points), (condition.health, supply.hp)) if gain]
            for gauge, gain in needs:
                if gauge and _is_worth_a_supply(gauge, gain):
                    target = None if patient is me else patient.unit.id
                    use = actions.UseSupply(unit=me.unit.id, name=supply.name, target=target)
                    worth = _worth_of_points(patient, min(gain, gauge.normal - gauge.current))
                    yield _A_TURN_LATER * worth, Intent(use, Why("low", gauge.name, gauge.percent))


def _is_worth_a_supply(gauge: Gauge, gain: int) -> bool:
    is_beyond_it = "burned out" in gauge.marks
    return not is_beyond_it and gauge.normal - gauge.current >= _WORTH_A_SUPPLY * min(gain, gauge.normal)


def _is_at_hand(me: GurpsCombatant, friend: GurpsCombatant) -> bool:
    is_known = friend.unit.visibility == "open" and not friend.unit.incoming
    return is_known and me.distance_to(friend) <= _WITHIN_TOUCH * me.ground.yard


def with_what_is_left(me: GurpsCombatant, targeting: Targeting[GurpsCombatant]) -> Iterator[Intent]:
    """Yield a recharge with any power that the guns have left, and the taking of cover by a person who is worn down."""
    unit = me.unit
    if isinstance(unit.shield, PoweredScreen) and (recharge := _recharge(me, unit.shield)):
        yield recharge
    if targeting.enemies and not (unit.is_a_vessel or unit.pace == "hurried" or me.spot.effects.to_be_hit < 0):
        condition = unit.condition()
        gauge = max(condition.pools, key=lambda gauge: gauge.percent, default=condition.health)
        if gauge and gauge.percent < _WORN and not unit.status.has(COVER):
            yield Intent(actions.SetCondition(unit=unit.id, name=COVER), Why("low", gauge.name, gauge.percent))
