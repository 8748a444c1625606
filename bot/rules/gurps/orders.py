"""What the console offers a GURPS unit besides an attack: work on its screens, its gear and its conditions."""

from collections.abc import Iterator, Sequence

from bot.rules import actions
from bot.rules.gurps.facings import FACINGS
from bot.rules.gurps.moves.screens import ways_to_recharge
from bot.rules.gurps.shields.capabilities import Adjusts, Transfers
from bot.rules.gurps.shields.powered import PoweredScreen
from bot.rules.gurps.unit import GurpsUnit

_ALLIES_OFFERED = 10


def orders(unit: GurpsUnit, allies: Sequence[GurpsUnit]) -> Iterator[actions.Part]:
    """The likeliest first."""
    yield from _standing_up(unit)
    yield from (actions.Reload(unit=unit.id, name=weapon) for weapon in unit.spent)
    yield from _uses(unit, allies)
    yield from _on_its_screens(unit)
    others = (tag.name for tag in unit.status.conditions if tag.name != "prone")
    yield from (actions.SetCondition(unit=unit.id, name=name, remove=True) for name in others)


def group_orders(units: Sequence[GurpsUnit]) -> Iterator[actions.Action]:
    empty = [
        actions.Reload(unit=unit.id, name=weapon.name)
        for unit in units
        for weapon in unit.weapons
        if unit.shots_left(weapon) == 0
    ]
    prone = [order for unit in units for order in _standing_up(unit)]
    yield from (actions.together(parts) for parts in (empty, prone) if parts)


def _standing_up(unit: GurpsUnit) -> Iterator[actions.SetCondition]:
    if unit.status.has("prone") and not unit.sits_out:
        yield actions.SetCondition(unit=unit.id, name="prone", remove=True)


def _uses(unit: GurpsUnit, allies: Sequence[GurpsUnit]) -> Iterator[actions.UseSupply]:
    for supply in unit.supplies:
        use = actions.UseSupply(unit=unit.id, name=supply.name)
        yield use
        if supply.points or supply.hp:
            in_need = [ally for ally in allies if _is_in_need(ally, points=supply.points, hp=supply.hp)]
            yield from (use.but(target=ally.id) for ally in in_need[:_ALLIES_OFFERED])


def _is_in_need(unit: GurpsUnit, points: int | None, hp: int | None) -> bool:
    is_worn = any(gauge.current < gauge.normal for gauge in unit.shield.gauges())
    return bool((points and is_worn) or (hp and unit.current_hp < (unit.hp or 0)))


def _on_its_screens(unit: GurpsUnit) -> Iterator[actions.Part]:
    shield = unit.shield
    mending, overcharging = _transfers(unit)
    yield from mending
    yield from _recharges(unit, actions.Recharge(unit=unit.id))
    if isinstance(shield, Adjusts):
        yield from (actions.ShiftPower(unit=unit.id, to=side) for side in (*FACINGS[2], "even"))
    yield from overcharging
    standing = _recharges(unit, actions.Recharge(unit=unit.id, repeat=True))
    yield from (recharge for recharge in standing if recharge.drop != "facing")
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


def _recharges(unit: GurpsUnit, recharge: actions.Recharge) -> tuple[actions.Recharge, ...]:
    screen = unit.shield
    return ways_to_recharge(unit, screen, recharge) if isinstance(screen, PoweredScreen) else ()


def least_orders(unit: GurpsUnit) -> Iterator[actions.Part]:
    screen = unit.shield
    if isinstance(screen, Transfers):
        skill = None if unit.transfer_skill else 10  # any will do, since the form asks for it
        yield from (actions.ShiftPower(unit=unit.id, to=side, amount=1, skill=skill) for side in screen.facing_names)
    if isinstance(screen, PoweredScreen) and screen.mw_per_point:
        yield actions.Recharge(unit=unit.id, divert=screen.mw_per_point)
