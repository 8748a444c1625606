"""These are the things that a GURPS unit could take from the fallen, and the spare shields that it could hand on."""

from collections.abc import Iterator, Sequence

from bot.rules import actions
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.loot import Item, items_of

_FRIENDS_OFFERED = 6


def _sort_of(item: Item) -> str:
    """Give a key that is the same for items which differ only in their load, their count or their wearer."""
    if item.shield:
        return item.shield.model_dump_json()
    return item.but(shots_fired=0).only(1).model_dump_json()


def takings(unit: GurpsUnit, others: Sequence[GurpsUnit]) -> Iterator[actions.Loot]:
    """Yield what the unit could take from the fallen. Its foes' gear comes first, and shields come before the rest.

    Of several items that are alike, only one is listed. A weapon or a shield is left out if the unit has its like.
    """
    fallen = [other for other in others if other.has_fallen and other.is_a_vessel == unit.is_a_vessel]
    if not fallen:
        return
    listed = {_sort_of(item) for item in items_of(unit).values() if item.weapon or item.shield}
    found = [(other, name, item) for other in fallen for name, item in items_of(other).items()]

    def rank(each: tuple[GurpsUnit, str, Item]) -> tuple[object, ...]:
        other, _, item = each
        return unit.is_allied_with(other), not item.shield, not item.weapon, item.shots_fired

    for other, name, item in sorted(found, key=rank):
        if (sort := _sort_of(item)) not in listed:
            listed.add(sort)
            yield actions.Loot(unit=unit.id, fallen=other.id, name=name, count=item.count)


def gifts(unit: GurpsUnit, allies: Sequence[GurpsUnit]) -> Iterator[actions.Give]:
    spares = [supply.name for supply in unit.supplies if supply.shield and supply.left]
    friends = [ally for ally in allies if not ally.has_fallen][:_FRIENDS_OFFERED] if spares else []
    yield from (actions.Give(unit=unit.id, name=spare, to=friend.id) for spare in spares for friend in friends)


def spoils(unit: GurpsUnit, others: Sequence[GurpsUnit]) -> Iterator[actions.Part]:
    """Yield what the unit could do after a fight: put on a spare shield, take from the fallen, or hand a spare on."""
    yield from (actions.UseSupply(unit=unit.id, name=supply.name) for supply in unit.supplies if supply.shield)
    yield from takings(unit, others)
    yield from gifts(unit, [other for other in others if unit.might_help(other)])
