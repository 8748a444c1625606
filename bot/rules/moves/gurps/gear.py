"""These moves reload weapons, save and use supplies, swap shields, and pass gear from one unit to another."""

from typing import Any, TypeVar

from bot.rules import actions, events
from bot.rules.base_unit import BaseUnit, Weapon
from bot.rules.gurps.gurps_unit import GurpsUnit, Supply, as_gurps
from bot.rules.gurps.loot import Item, as_a_spare, item_called, with_item, without
from bot.rules.gurps.shields.layers import layer_called
from bot.rules.moves.draft import Draft
from bot.rules.moves.gurps.screens import point_to_a_worn_layer, restored
from bot.rules.values import limits
from bot.rules.values.names import find_by_any_word, fitting, folded, forerunners, read_name, with_a_word_begun
from bot.rules.values.refusal import Refusal, refuse_options

Gear = TypeVar("Gear", Weapon, Supply)


def reload(draft: Draft, action: actions.Reload) -> None:
    unit = as_gurps(draft.unit(action.unit))
    weapons = {weapon.name: weapon for weapon in unit.weapons}
    weapon = weapons[find_by_any_word(action.name, weapons, "weapon")]
    if not weapon.ammo:
        raise Refusal("no_ammo_counted", weapon=weapon.name)
    if weapon.name not in unit.spent:
        raise Refusal("already_loaded", weapon=weapon.name)
    spent = {name: shots for name, shots in unit.spent.items() if name != weapon.name}
    draft.change(unit.but(spent=spent), events.Reloaded, weapon=weapon.name, shots=weapon.ammo)


def _supply(unit: GurpsUnit, typed: str) -> Supply:
    supplies = {supply.name: supply for supply in unit.supplies}
    return supplies[find_by_any_word(typed, supplies, "supply")]


def _stocked(unit: GurpsUnit, supply: Supply) -> GurpsUnit:
    supplies = {folded(old.name): old for old in unit.supplies} | {folded(supply.name): supply}
    return unit.but(supplies=tuple(supplies.values()))


def _is_renamed(old: Gear, new: Gear) -> bool:
    as_new = old.but(left=old.count) if isinstance(old, Supply) else old
    return as_new.but(name=new.name) == new


def with_weapons(unit: GurpsUnit, weapons: tuple[Weapon, ...]) -> GurpsUnit:
    """The unit with these weapons in place of its own, less the shots that it had fired."""
    replaced = forerunners(unit.weapons, weapons, _is_renamed)
    spent = {name: unit.spent[old.name] for name, old in replaced.items() if old.name in unit.spent}
    return unit.but(weapons=weapons, spent=spent)


def with_supplies(unit: BaseUnit, supplies: tuple[Supply, ...]) -> GurpsUnit:
    """The unit with these supplies in place of its own, less as many of each as it had used."""
    limits.SUPPLIES.check(len(supplies))
    carrier = as_gurps(unit)
    used = {name: old.count - old.left for name, old in forerunners(carrier.supplies, supplies, _is_renamed).items()}
    carried = (new.but(left=max(0, new.count - used.get(new.name, 0))) for new in supplies)
    return carrier.but(supplies=tuple(carried))


def _effect_of(supply: Supply | actions.SaveSupply) -> dict[str, Any]:
    return {figure: getattr(supply, figure) for figure in ("points", "hp", "layer", "shield")}


def save_supply(draft: Draft, action: actions.SaveSupply) -> None:
    """Save or remove a supply. One that replaces another of its name keeps that effect unless given its own."""
    unit = as_gurps(draft.unit(action.unit))
    name = read_name(action.name)
    if not action.count:
        refuse_options("a count of 0 removes the supply", **_effect_of(action))
        gone = _supply(unit, name)
        others = tuple(supply for supply in unit.supplies if supply is not gone)
        draft.change(unit.but(supplies=others), events.Supplied, supply=gone, removed=True)
        return
    old = next((supply for supply in unit.supplies if folded(supply.name) == folded(name)), None)
    effect = _effect_of(action)
    if old and not (action.points or action.hp or action.shield):
        effect = _effect_of(old) | {"layer": action.layer or old.layer}
    if effect["shield"]:
        refuse_options("a spare shield restores nothing", **effect | {"shield": None})
    if not effect["points"]:
        refuse_options("it says where points go; give points too", layer=effect["layer"])
    supply = Supply(name=name, count=action.count, **effect | {"layer": effect["layer"] and read_name(effect["layer"])})
    stocked = _stocked(unit, supply)
    limits.SUPPLIES.check(len(stocked.supplies))
    draft.change(stocked, events.Supplied, supply=supply)


def use(draft: Draft, action: actions.UseSupply) -> None:
    user = as_gurps(draft.unit(action.unit))
    supply = _supply(user, action.name)
    if not supply.left:
        raise Refusal("none_left", unit=user.name, supply=supply.name)
    if not supply.points:
        refuse_options(f"{supply.name} restores no shield points", facing=action.facing, layer=action.layer)
    if supply.shield:
        _swap(draft, action, supply)
        return
    supply = supply.but(left=supply.left - 1)
    draft.change(_stocked(user, supply), events.Used, supply=supply)
    if supply.points or supply.hp:
        _restore(draft, action, supply)
    else:
        refuse_options(f"{supply.name} restores nothing, and is only counted", target=action.target)


def _swap(draft: Draft, action: actions.UseSupply, spare: Supply) -> None:
    """Put a spare shield on. The one that was worn becomes a spare in its turn."""
    assert spare.shield
    if action.target not in {None, action.unit}:
        refuse_options("a unit puts a spare shield on itself, and /give hands one over", target=action.target)
    wearer = as_gurps(draft.unit_to_work_on(action.unit))
    worn = as_a_spare(wearer)
    shield = spare.shield.just_put_on() if draft.header.live else spare.shield.refreshed()
    wearer = without(wearer, Item(supply=spare).only(1)).but(shield=shield.but(model=spare.name))
    if worn:
        wearer, put_away = with_item(wearer, Item(supply=worn))
        worn = put_away.supply
    draft.change(wearer, events.Used, supply=spare.but(left=spare.left - 1), taken_off=worn)


def _layer_for(supply: Supply, target: GurpsUnit, typed: str | None) -> str | None:
    """Name the layer that a supply is to fill. One that is made for a layer fills only a layer of that name."""
    if not supply.layer:
        return typed
    names = [layer.name for layer in target.layers]
    if not fitting(supply.layer, names) and not with_a_word_begun(supply.layer, names):
        raise Refusal("not_its_layer", supply=supply.name, layer=supply.layer, unit=target.name)
    if typed is not None and layer_called(typed, target.layers) != layer_called(supply.layer, target.layers):
        refuse_options(f"{supply.name} fills only {supply.layer}", layer=typed)
    return supply.layer


def _restore(draft: Draft, action: actions.UseSupply, supply: Supply) -> None:
    target = as_gurps(draft.unit_to_work_on(action.target or action.unit))
    if target.destroyed:
        raise Refusal("destroyed", unit=target.name)
    layer = _layer_for(supply, target, action.layer)
    restoring = actions.Restore(unit=target.id, points=supply.points, hp=supply.hp, facing=action.facing, layer=layer)
    if target.visibility == "open" or target.id == action.unit:
        better = restored(target, restoring)
        if better == target:
            if supply.points and not layer:
                point_to_a_worn_layer(target)
            raise Refusal("no_use", unit=target.name, supply=supply.name)
    else:  # a refusal would tell an outsider that the unit is at full strength, or that a facing is burned out
        try:
            better = restored(target, restoring)
        except Refusal as refusal:
            if refusal.reason != "burned_out":
                raise
            better = restored(target, actions.Restore(unit=target.id, hp=supply.hp)) if supply.hp else target
    draft.change(better, events.Restored, follows=True)


def takes_its_shield_off(unit: GurpsUnit, action: actions.UnitAction) -> bool:
    if isinstance(action, actions.UseSupply):
        return bool(_supply(unit, action.name).shield)
    return isinstance(action, actions.Give) and item_called(unit, action.name, action.count).is_worn


def give(draft: Draft, action: actions.Give) -> None:
    _hand_over(draft, action, draft.unit(action.unit), draft.unit(action.to))


def loot(draft: Draft, action: actions.Loot) -> None:
    fallen = draft.unit(action.fallen)
    if not fallen.has_fallen:
        raise Refusal("still_standing", unit=fallen.name)
    if not fallen.in_action.has_fallen:
        raise Refusal("has_a_last_shot", unit=fallen.name)
    _hand_over(draft, action, fallen, draft.unit(action.unit))


def _hand_over(draft: Draft, action: actions.Give | actions.Loot, giver: BaseUnit, receiver: BaseUnit) -> None:
    if giver.id == receiver.id:
        raise Refusal("has_it_already", unit=giver.name)
    if not (isinstance(giver, GurpsUnit) and isinstance(receiver, GurpsUnit)):
        raise Refusal("ships_keep_their_gear")
    item = item_called(giver, action.name, action.count)
    if item.is_worn:
        draft.unit_to_work_on(giver.id)
    try:
        carrying, as_carried = with_item(receiver, item)
    except Refusal:
        if receiver.visibility == "open":
            raise
        draft.change(receiver, events.HadNoRoom, giver=giver.ref)
        return
    is_loot = isinstance(action, actions.Loot)
    draft.change(without(giver, item), events.Gave, item=item, is_loot=is_loot)
    draft.change(carrying, events.Received, item=as_carried, is_loot=is_loot)
