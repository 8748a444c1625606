"""What a crew does with its own screens."""

from bot.rules import actions, events
from bot.rules.dice import entered_or
from bot.rules.encounter.draft import Draft, refuse_options
from bot.rules.encounter.moves.turns import is_on_time
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.powered import PoweredScreen, RechargeOrder
from bot.rules.gurps.success import roll_against
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.refusal import Refusal
from bot.rules.thrust.ship import Ship


def shift_power(draft: Draft, action: actions.ShiftPower) -> None:
    unit = draft.gurps_unit(action.unit)
    screen = unit.shield
    if not isinstance(screen, Depleting):
        reinforced = screen.reinforced_at(action.to)
        refuse_options("an adjustable screen needs no amount and no roll", amount=action.amount, rolled=action.rolled)
        draft.change(unit.but(shield=reinforced), events.Reinforced)
        return
    transfer = screen.plan_transfer(action.to, action.source, action.amount)
    check = None
    if screen.transfer_roll == "made":
        refuse_options("this turn's roll has already succeeded", rolled=action.rolled)
    else:
        skill = unit.transfer_skill if action.skill is None else action.skill
        if skill is None:
            raise Refusal("no_transfer_skill")
        check = roll_against(skill + action.modifier, draft.dice, action.rolled)
    screen = screen.after_transfer(transfer, success=check is None or check.success)
    draft.change(unit.but(shield=screen), events.Shifted, check=check, **transfer._asdict())


def _powered_screen(unit: GurpsUnit) -> PoweredScreen:
    if isinstance(unit.shield, PoweredScreen):
        return unit.shield
    starts, full = unit.shield.forecast()
    if not full:
        raise Refusal("recharged_itself", unit=unit.name)
    raise Refusal("recharges_itself", unit=unit.name, starts=starts, full=full)


def recharge(draft: Draft, action: actions.Recharge) -> None:
    unit = draft.gurps_unit(action.unit)
    screen = _powered_screen(unit)
    if action.repeat is False:
        screen = screen.but(order=None)
    if not action.has_power:
        if action.repeat is not False:
            raise Refusal("which_way")
        if not unit.shield.has_standing_order:
            raise Refusal("no_standing_order")
        draft.change(unit.but(shield=screen), events.OrderCancelled)
        return
    order = screen.checked(RechargeOrder(facing=action.facing, divert=action.divert, drop=action.drop))
    carry_out = screen.standing if action.repeat else screen.recharging
    screen = carry_out(order, on_time=is_on_time(draft.header, unit))
    draft.must_change(
        unit.but(shield=screen),
        events.Recharged,
        order=order,
        diverted=screen.diverted(order),
        mw_per_point=screen.mw_per_point,
        yields=screen.yield_of(order),
        dropped_for=screen.dropped_for,
    )


def ways_to_recharge(unit: GurpsUnit, action: actions.Recharge) -> list[actions.Recharge]:
    """What a recharge that names no source of power could mean."""
    screen = _powered_screen(unit)
    ways = [action.but(drop="all")]
    if screen.facings > 1:
        ways += [action.but(drop="facing", facing=facing) for facing in screen.chosen(action.facing)]
    if screen.power and screen.spare_power:
        ways = [action.but(divert=screen.spare_power), *ways, action.but(divert=screen.spare_power, drop="all")]
    return ways


def switch(draft: Draft, action: actions.Switch) -> None:
    unit = draft.unit(action.unit)
    if isinstance(unit, GurpsUnit):
        unit = unit.but(shield=unit.shield.switched(action.up, action.facing))
    elif unit.generators:
        refuse_options("a Full Thrust screen is in one piece", facing=action.facing)
        unit = unit.but(lowered=not action.up)
    else:
        raise Refusal("no_screen")
    draft.must_change(unit, events.Switched, up=action.up)


def restore(draft: Draft, action: actions.Restore) -> None:
    """With no figure, everything that can be restored is."""
    old = unit = draft.unit(action.unit)
    everything = action.points is None and action.hp is None and action.facing is None
    if isinstance(unit, Ship):
        refuse_options("hp mends hull boxes, and /repair mends generators", points=action.points, facing=action.facing)
        unit = unit.but(current_hull=min(unit.hull, unit.current_hull + (action.hp or unit.hull)))
        unit = unit.but(current_armor=unit.armor) if everything else unit
    else:
        if everything or action.points or action.facing:
            unit = unit.but(shield=unit.shield.restored(action.points, action.facing))
        if unit.hp and (everything or action.hp):
            unit = unit.but(current_hp=min(unit.hp, unit.current_hp + action.hp) if action.hp else unit.hp)
    if unit == old:
        raise Refusal("nothing_to_restore")
    draft.change(unit, events.Restored)


def repair(draft: Draft, action: actions.Repair) -> None:
    unit = draft.unit(action.unit)
    if isinstance(unit, Ship):
        _damage_control(draft, unit, action)
    elif isinstance(unit.shield, PoweredScreen):
        refuse_options(
            "repairing a facing is the GM's call, with no roll", parties=action.parties, rolled=action.rolled
        )
        draft.change(unit.but(shield=unit.shield.repaired(action.facing)), events.Repaired)
    else:
        raise Refusal("nothing_to_repair")


def _damage_control(draft: Draft, ship: Ship, action: actions.Repair) -> None:
    refuse_options("damage control works on generators", facing=action.facing)
    broken = ship.generators - ship.working
    if ship.destroyed:
        raise Refusal("ship_destroyed", unit=ship.name)
    if not broken:
        raise Refusal("nothing_to_repair")
    if ship.failed_repairs >= broken:
        raise Refusal("repairs_tried")
    needed = 7 - (action.parties or 1)
    with entered_or(draft.dice, action.rolled) as cup:
        die = cup.one()
    ship = ship.but(working=ship.working + 1) if die >= needed else ship.but(failed_repairs=ship.failed_repairs + 1)
    draft.change(ship, events.Repaired, die=die, needed=needed, entered=bool(action.rolled))
