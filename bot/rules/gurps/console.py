"""What the console offers a GURPS unit."""

from collections.abc import Iterator

from bot.rules import actions
from bot.rules.aiming import Aim, Forecast, Outcome
from bot.rules.damage_text import damage_for
from bot.rules.encounter.state import Header
from bot.rules.gurps.facings import FACINGS, read_facing
from bot.rules.gurps.moves.screens import ways_to_recharge
from bot.rules.gurps.shields.base import Blow
from bot.rules.gurps.shields.capabilities import Adjusts, Transfers
from bot.rules.gurps.shields.powered import PoweredScreen
from bot.rules.gurps.success import chance_of_success, every_roll
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.identity import Weapon

ATTACK_OPTIONS = ("modifier", "skill", "shots", "rolled", "wounding")


def orders(unit: GurpsUnit) -> Iterator[actions.Part]:
    """The likeliest first."""
    shield = unit.shield
    mending, overcharging = _transfers(unit)
    recharges = _recharges(unit)
    yield from mending
    yield from recharges
    if isinstance(shield, Adjusts):
        yield from (actions.ShiftPower(unit=unit.id, to=side) for side in (*FACINGS[2], "even"))
    yield from overcharging
    yield from (recharge.but(repeat=True) for recharge in recharges if recharge.drop != "facing")
    yield actions.Recharge(unit=unit.id, repeat=False)
    facings = shield.facing_names if isinstance(shield, PoweredScreen) and shield.facings > 1 else ()
    yield from (actions.Switch(unit=unit.id, up=up, facing=side) for up in (True, False) for side in (None, *facings))
    if isinstance(shield, PoweredScreen):
        yield from (actions.Repair(unit=unit.id, facing=facing) for facing in shield.burned_out)


def _transfers(unit: GurpsUnit) -> tuple[list[actions.ShiftPower], list[actions.ShiftPower]]:
    """To each damaged facing from any other, and to each whole one from the strongest."""
    mending, overcharging = list[actions.ShiftPower](), list[actions.ShiftPower]()
    if isinstance(unit.shield, Transfers):
        weakest_first = sorted(unit.condition().shields, key=lambda gauge: gauge.current)
        strongest_first = [gauge.name for gauge in sorted(weakest_first, key=lambda gauge: -gauge.current)]
        for receiver in weakest_first:
            shift = actions.ShiftPower(unit=unit.id, to=receiver.name)
            if receiver.current < receiver.normal:
                mending += [shift.but(source=donor) for donor in strongest_first if donor != receiver.name]
            else:
                overcharging.append(shift)
    return mending, overcharging


def _recharges(unit: GurpsUnit) -> tuple[actions.Recharge, ...]:
    screen = unit.shield
    return ways_to_recharge(screen, actions.Recharge(unit=unit.id)) if isinstance(screen, PoweredScreen) else ()


def least_orders(unit: GurpsUnit) -> Iterator[actions.Part]:
    screen = unit.shield
    if isinstance(screen, Transfers):
        skill = None if unit.transfer_skill else 10  # any will do, since the form asks for it
        yield from (actions.ShiftPower(unit=unit.id, to=side, amount=1, skill=skill) for side in screen.facing_names)
    if isinstance(screen, PoweredScreen) and screen.mw_per_point:
        yield actions.Recharge(unit=unit.id, divert=screen.mw_per_point)


def aims(weapon: Weapon, target: GurpsUnit) -> list[Aim]:
    facings = target.shield.facing_names
    return [Aim(facing=facing) for facing in facings] if len(facings) > 1 else [Aim()]


def forecast(header: Header, attack: actions.Attack, target: GurpsUnit | None) -> Forecast | None:
    if attack.skill is None:
        return None
    skill, damage = attack.skill + attack.modifier, damage_for(attack.damage)
    to_hit = chance_of_success(skill)
    hits = sum(chance * check.hits(attack.shots, attack.recoil) for check, chance in every_roll(skill)) / to_hit
    if target is None:
        return Forecast(to_hit, Outcome(damage.average), hits=hits)
    facing = read_facing(attack.facing, target.shield.facing_names)

    def outcome(points: int) -> Outcome:
        struck, _ = target.take(Blow(points, damage, facing, attack.bypass), attack.wounding)
        return Outcome(points, struck.condition())

    average, best = outcome(damage.average), outcome(damage.most)
    return Forecast(to_hit, average, best, target.condition(), hits, target.chance_to_dodge)
