"""These functions serve /give, and the Loot card from which a party shares out what the fallen carried."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.rules import actions
from bot.rules.choices.choice import Choice, previewed
from bot.rules.choices.game_choices import game_choices
from bot.rules.moves.games import game_of
from bot.rules.secrecy.views import UnitView
from bot.rules.state.encounter import Unit
from bot.rules.values.refusal import Refusal
from bot.table.seat import Seat

_MOST_OFFERED = 25


def giving(seat: Seat, owner: str | None, to: str, name: str, count: int = 1) -> actions.Give | actions.Loot:
    """Build the action of /give. It is looting if the item's owner has fallen, or is not the caller's to run."""
    receiver = seat.unit(to)
    giver = seat.unit(owner)
    if giver.has_fallen and seat.audience.runs(giver) and not seat.audience.runs(receiver):
        raise Refusal("fallen_cannot_give", unit=giver.name, other=receiver.name)
    if seat.audience.runs(giver) or (giver.has_fallen and giver.visibility == "open"):  # so its gear is no secret
        name = game_choices(giver).item_meant(giver, name)
    is_taken = giver.has_fallen or (seat.audience.runs(receiver) and not seat.audience.runs(giver))
    if is_taken:
        return actions.Loot(unit=receiver.id, fallen=giver.id, name=name, count=count)
    return actions.Give(unit=giver.id, to=receiver.id, name=name, count=count)


class Spoils(NamedTuple):
    """This is all that the Loot card shows."""

    fight: int
    taker: UnitView
    takers: Sequence[UnitView]  # the units that the caller could take things for
    choices: Sequence[Choice]  # what the taker could take, put on or hand on
    hidden: Sequence[UnitView]  # the fallen whose gear the caller may not see


def _takers(seat: Seat) -> list[Unit]:
    """List the caller's units that are on their feet. Players' come first, since a GM loots for the party."""
    party = seat.channel.party
    able = [unit for unit in seat.units_run() if not unit.has_fallen and game_choices(unit).spoils]
    if not able:
        raise Refusal("nobody_to_loot_with")
    return sorted(able, key=lambda unit: not (party.players_of(unit) or party.open_seats(unit)))


def spoils(seat: Seat, fight: int, taker_id: int) -> Spoils:
    """Find what one of the caller's units could do with the spoils, now that this fight is over."""
    header, projection = seat.encounter.header, seat.projection()
    if header.live or fight != header.number:
        raise Refusal("fight_has_passed")
    takers = _takers(seat)
    taker = next((unit for unit in takers if unit.id == taker_id), takers[0])
    others = [unit for unit in projection.known_units() if unit.id != taker.id and game_of(unit) is game_of(taker)]
    listing = game_choices(taker).spoils
    assert listing
    choices: list[Choice] = []
    for action in listing(taker, [unit for unit in others if projection.sight(unit) == "open"]):
        with suppress(Refusal):
            choices.append(previewed(action, seat.encounter, projection))
        if len(choices) == _MOST_OFFERED:
            break
    hidden = [projection.unit(unit) for unit in others if unit.has_fallen and projection.sight(unit) != "open"]
    return Spoils(fight, projection.unit(taker), list(map(projection.unit, takers)), choices, hidden)


def chosen(seat: Seat, fight: int, taker_id: int, choice_id: int) -> actions.Action:
    for choice in spoils(seat, fight, taker_id).choices:
        if choice.id == choice_id:
            return choice.action
    raise Refusal("loot_has_gone")
