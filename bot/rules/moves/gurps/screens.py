"""What a crew does with its own screens. Each move asks what the shield can do, and never what kind it is."""

from bot.rules import actions, events
from bot.rules.base_unit import BaseUnit
from bot.rules.gurps.facings import check_side
from bot.rules.gurps.gurps_unit import GurpsUnit, as_gurps
from bot.rules.gurps.shields.base import Transfers
from bot.rules.gurps.shields.layers import Layer, layer_called
from bot.rules.gurps.shields.personal import PersonalScreen
from bot.rules.gurps.shields.powered import PoweredScreen, RechargeOrder
from bot.rules.moves.draft import Draft
from bot.rules.questions import HowToRecharge, Unsettled, WhichFacing, which_facing
from bot.rules.state.encounter import Unit
from bot.rules.state.turn_order import is_on_time
from bot.rules.values.dice import Dice
from bot.rules.values.names import folded
from bot.rules.values.refusal import Refusal, refuse_options
from bot.rules.values.success import Check, roll_against

_MOST_TRADES = 4  # the most amounts to offer that leave power for a weapon


def shift_power(draft: Draft, action: actions.ShiftPower) -> None:
    unit = as_gurps(draft.unit_to_work_on(action.unit))
    shield = unit.shield
    if isinstance(shield, Transfers):
        transfer = shield.plan_transfer(action.to, action.source, action.amount)
        check = _transfer_roll(unit, shield, action, draft.dice)
        shield = shield.after_transfer(transfer, success=check is None or check.success)
        shifted = unit.but(shield=shield)
        draft.change(shifted, events.Shifted, check=check, shock=unit.status.shock, **transfer._asdict())
    elif isinstance(shield, PersonalScreen):
        shield = shield.reinforced_at(action.to)
        check_side(action.source)
        for_a_roll = {"skill": action.skill, "modifier": action.modifier or None, "rolled": action.rolled}
        refuse_options("an adjustable screen needs no amount and no roll", amount=action.amount, **for_a_roll)
        draft.change(unit.but(shield=shield), events.Reinforced)
    else:
        raise Refusal("cannot_shift")


def _transfer_roll(unit: GurpsUnit, screen: Transfers, action: actions.ShiftPower, dice: Dice) -> Check | None:
    if screen.transfers_without_a_roll:
        refuse_options("this turn's roll has already succeeded", rolled=action.rolled)
        return None
    skill = unit.transfer_skill if action.skill is None else action.skill
    if skill is None:
        raise Refusal("no_transfer_skill")
    return roll_against(skill + action.modifier - unit.status.shock, dice.for_roll("transfer", unit.id), action.rolled)


def donors_to(unit: BaseUnit, facing: str) -> dict[str, int]:
    """The facings that could give this one points now, and how many each."""
    shield = as_gurps(unit).shield
    return shield.donors_to(facing) if isinstance(shield, Transfers) and not unit.incoming else {}


def _powered_screen(unit: GurpsUnit) -> PoweredScreen:
    if isinstance(unit.shield, PoweredScreen):
        return unit.shield
    if not isinstance(unit.shield, PersonalScreen):
        raise Refusal("no_screen")
    if not unit.shield.recovery:
        raise Refusal("never_recharges", unit=unit.name)
    starts, full = unit.shield.forecast()
    if not full:
        raise Refusal("recharged_itself", unit=unit.name)
    raise Refusal("recharges_itself", unit=unit.name, starts=starts, full=full)


def recharge(draft: Draft, action: actions.Recharge) -> Unsettled | None:
    unit = as_gurps(draft.unit_to_work_on(action.unit))
    screen = _powered_screen(unit)
    cancels = action.repeat is False
    if action.needs_an_able_unit and (stalling := draft.influences_on(unit, "no_recharge")):
        raise Refusal("no_recharge", unit=unit.name, because=[each.name for each in stalling])
    question = which_facing(unit, action.facing, screen.facing_names)
    if question and action.drop == "facing":
        return question
    if action.has_power:
        _carry_out(draft, unit, screen.but(order=None) if cancels else screen, action)
    elif not cancels:
        return HowToRecharge(unit.ref, ways_to_recharge(unit, screen, action))
    elif screen.has_standing_order:
        screen.chosen(action.facing)  # the facing plays no part, but a mistyped one is still refused
        draft.change(unit.but(shield=screen.but(order=None)), events.OrderCancelled)
    else:
        raise Refusal("no_standing_order")
    return None


def _carry_out(draft: Draft, unit: GurpsUnit, screen: PoweredScreen, action: actions.Recharge) -> None:
    order = screen.checked(RechargeOrder(facing=action.facing, divert=action.divert, drop=action.drop))
    carry_out = screen.standing if action.repeat else screen.recharging
    idle = screen.why_nothing_from(order)
    paying = screen.with_all_its_power if idle else screen  # a standing order that waits is shown as it will run
    budget = screen.budget
    screen = carry_out(order, on_time=is_on_time(draft.header, unit))
    competes = order.divert and any(weapon.power for weapon in unit.weapons)
    draft.must_change(
        unit.but(shield=screen),
        events.Recharged,
        order=order,
        diverted=paying.diverted(order),
        mw_per_point=screen.mw_per_point,
        yields=paying.yield_of(order),
        dropped_for=screen.dropped_for,
        idle=idle,
        power=screen.budget.use_since(budget, unit.weapons) if budget and screen.budget and competes else None,
        **(_as_it_will_run(unit, screen.with_all_its_power, order) if action.repeat else {}),
    )


def _as_it_will_run(unit: GurpsUnit, screen: PoweredScreen, order: RechargeOrder) -> dict[str, object]:
    """What a standing order gives and costs in each later turn in which the screen needs all of it."""
    yields = screen.yield_of(order)
    full, left = screen.budget, screen.paying_for(order, yields).budget
    starved = left.use_since(full, unit.weapons).starved if full and left else ()
    return {"yields_a_turn": yields, "starves_each_turn": starved}


def ways_to_recharge(unit: GurpsUnit, screen: PoweredScreen, action: actions.Recharge) -> tuple[actions.Recharge, ...]:
    """What a recharge that names no source of power could mean."""
    ways = [action.but(drop="all")]
    if screen.facings > 1:
        ways += [action.but(drop="facing", facing=facing) for facing in screen.chosen(action.facing)]
    budget = (screen.with_all_its_power if action.repeat else screen).budget
    if not (screen.power and budget and budget.left):
        return tuple(ways)
    everything = action.but(divert=budget.left)
    fired = {draw.weapon for draw in budget.drawn}
    to_keep = sorted({weapon.power for weapon in unit.weapons if weapon.power and weapon.name not in fired})
    # Where the screen needs too little to starve a weapon, there is no trade to make.
    trades = [budget.left - power for power in to_keep if 0 < budget.left - power < screen.power_to_refill]
    diverting = [action.but(divert=power) for power in trades[::-1][:_MOST_TRADES]]
    return (*diverting, everything, *ways, everything.but(drop="all"))


def beyond_its_figures(unit: GurpsUnit, action: actions.Action) -> str | None:
    """Object to diverting more than the screen draws if no spare power is saved, as nothing else limits it."""
    screen = unit.shield
    if isinstance(action, actions.Recharge) and isinstance(screen, PoweredScreen) and not screen.spare_power:
        too_much = screen.power and action.divert > screen.power
        return "divert more than the screen draws, until its spare-power is saved" if too_much else None
    return None


def switched(unit: GurpsUnit, action: actions.Switch) -> GurpsUnit:
    return unit.but(shield=unit.shield.switched(action.up, action.facing))


def layer_to_fill(unit: GurpsUnit, typed: str | None) -> Layer | None:
    """Find the layer that restored points go to: the one that is named, or with no shield, the outermost."""
    if typed is not None and not (folded(typed) == "shield" and unit.shield.gauges()):
        return layer_called(typed, unit.layers)
    return unit.layers[0] if unit.layers and not unit.shield.gauges() else None


def point_to_a_worn_layer(unit: Unit) -> None:
    """If the unit's shield is full and a layer is worn, raise a refusal that names that layer."""
    condition = unit.condition()
    worn = [layer.name for layer in condition.layers if layer.current < layer.normal]
    if worn and all(gauge.current >= gauge.normal for gauge in condition.shields):
        raise Refusal("only_a_layer_is_worn", unit=unit.name, layer=worn[0])


def restored(unit: GurpsUnit, action: actions.Restore) -> GurpsUnit:
    """The unit with these points or HP restored. If no figure is given, everything is restored."""
    everything = action.points is None and action.hp is None and action.facing is None and action.layer is None
    layer = layer_to_fill(unit, action.layer) if action.points or action.layer is not None else None
    if layer:
        refuse_options("a layer is in one piece", facing=action.facing)
        unit = unit.but(
            layers=tuple(each.restored(action.points, None) if each is layer else each for each in unit.layers)
        )
    elif everything or action.points or action.facing or action.layer:
        unit = unit.but(shield=unit.shield.restored(action.points, action.facing))
    if everything:
        unit = unit.but(layers=tuple(each.restored(None, None) for each in unit.layers))
    if unit.hp and (everything or action.hp):
        unit = unit.but(current_hp=min(unit.hp, unit.current_hp + action.hp) if action.hp else unit.hp)
    return unit.but(status=unit.status.healed()) if everything else unit


def repair(draft: Draft, unit: GurpsUnit, action: actions.Repair) -> WhichFacing | None:
    screen = unit.shield
    refuse_options("that is for Full Thrust", system=action.system)
    if not isinstance(screen, PoweredScreen):
        raise Refusal("nothing_to_repair")
    refuse_options("repairing a facing is the GM's call, with no roll", parties=action.parties, rolled=action.rolled)
    if question := which_facing(unit, action.facing, screen.burned_out):
        return question
    draft.change(unit.but(shield=screen.repaired(action.facing)), events.Repaired)
    return None
