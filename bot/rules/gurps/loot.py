"""An item is something that can change hands: a weapon with its load, some of a supply, or the shield that is worn."""

from typing import Self

from pydantic import model_validator

from bot.rules.base_unit import Weapon
from bot.rules.gurps.gurps_unit import GurpsUnit, Supply
from bot.rules.gurps.shields import AnyShield
from bot.rules.gurps.shields.base import Unshielded
from bot.rules.values import limits
from bot.rules.values.model import Count, Frozen, Sparse, require
from bot.rules.values.names import find_by_any_word, folded, unused
from bot.rules.values.refusal import Refusal

_OF_A_SHIELD = "'s shield"


class Item(Frozen):
    weapon: Sparse[Weapon | None] = None
    shots_fired: Sparse[Count] = 0
    supply: Sparse[Supply | None] = None  # its count is how many change hands
    is_worn: Sparse[bool] = False  # the supply stands for the shield that its owner wears

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        require((self.weapon is None) != (self.supply is None), "an item is a weapon or a supply")
        return self

    @property
    def name(self) -> str:
        thing = self.weapon or self.supply
        assert thing
        return thing.name

    @property
    def count(self) -> int:
        return self.supply.count if self.supply else 1

    @property
    def shield(self) -> AnyShield | None:
        return self.supply.shield if self.supply else None

    def only(self, count: int) -> Self:
        return self.but(supply=self.supply.but(count=count, left=count)) if self.supply else self


def as_a_spare(unit: GurpsUnit) -> Supply | None:
    """Give the unit's shield as a supply. One with no name of its own is named for its wearer."""
    if not unit.shield.gauges():
        return None
    name = unit.shield.model or unit.name[: limits.NAME.most - len(_OF_A_SHIELD)].rstrip() + _OF_A_SHIELD
    return Supply(name=name, count=1, shield=unit.shield.refreshed().but(model=""))


def items_of(unit: GurpsUnit) -> dict[str, Item]:
    """List all that the unit could part with, under the names by which they are asked for.

    Where two share a name, the later one is asked for with a word that says what it is, as in `Grenade supply`.
    """
    worn = as_a_spare(unit)
    items = [
        *(("weapon", Item(weapon=each, shots_fired=unit.spent.get(each.name, 0))) for each in unit.weapons),
        *(("supply", Item(supply=each).only(each.left)) for each in unit.supplies if each.left),
        *([("worn", Item(supply=worn, is_worn=True))] if worn else []),
    ]
    by_name: dict[str, Item] = {}
    for what, item in items:
        is_taken = folded(item.name) in map(folded, by_name)
        by_name[f"{item.name} {what}" if is_taken else item.name] = item
    return by_name


def name_meant(unit: GurpsUnit, typed: str) -> str:
    """Give the whole name of the item that was typed, if there is one. `shield` means the one that is worn."""
    items = items_of(unit)
    worn = [name for name, item in items.items() if item.is_worn]
    means_the_worn = worn and folded(typed) in {"shield", "screen"} - set(map(folded, items))
    try:
        return worn[0] if means_the_worn else find_by_any_word(typed, items, "weapon or supply")
    except Refusal as refusal:
        if refusal.reason == "ambiguous_name":
            raise
        return typed


def item_called(unit: GurpsUnit, name: str, count: int) -> Item:
    """Find an item by its whole name, so that a request which is approved later cannot come to mean another."""
    items = items_of(unit)
    item = next((item for its_name, item in items.items() if folded(its_name) == folded(name)), None)
    if item is None:
        raise Refusal("does_not_have", unit=unit.name, typed=name, names=list(items)[:8] or "nothing")
    if count > item.count:
        raise Refusal("has_too_few", unit=unit.name, item=item.name, has=item.count)
    return item.only(count)


def without(unit: GurpsUnit, item: Item) -> GurpsUnit:
    """Take the item off the unit. A supply's full count falls too, or mending would make more of it."""
    if item.weapon:
        return unit.armed(tuple(each for each in unit.weapons if each != item.weapon), item.name)
    if item.is_worn:
        return unit.but(shield=Unshielded())
    fewer = (
        each.but(count=each.count - item.count, left=each.left - item.count) if each.name == item.name else each
        for each in unit.supplies
    )
    return unit.but(supplies=tuple(each for each in fewer if each.count))


def with_item(unit: GurpsUnit, item: Item) -> tuple[GurpsUnit, Item]:
    """Add the item to the unit's gear. Give the unit, and the item under the name that it now has.

    A supply joins one of its name that does the same. Anything else whose name is in use gets a number.
    """
    if item.weapon:
        limits.WEAPONS.check(len(unit.weapons) + 1)
        weapon = item.weapon.but(name=unused(item.name, [each.name for each in unit.weapons]))
        spent = unit.spent | ({weapon.name: item.shots_fired} if item.shots_fired else {})
        return unit.but(weapons=(*unit.weapons, weapon), spent=spent), item.but(weapon=weapon)
    assert item.supply
    alike = next((each for each in unit.supplies if _are_alike(each, item.supply)), None)
    if alike:
        more = alike.but(count=alike.count + item.count, left=alike.left + item.count)
        limits.FIGURE.check(more.count)
        supplies = tuple(more if each is alike else each for each in unit.supplies)
        return unit.but(supplies=supplies), item.but(supply=item.supply.but(name=alike.name))
    limits.SUPPLIES.check(len(unit.supplies) + 1)
    supply = item.supply.but(name=unused(item.name, [each.name for each in unit.supplies]))
    return unit.but(supplies=(*unit.supplies, supply)), item.but(supply=supply)


def _are_alike(one: Supply, other: Supply) -> bool:
    same_figures = one.but(name=other.name, count=other.count, left=other.left) == other
    return same_figures and folded(one.name) == folded(other.name)
