"""A channel's people: appointing its GMs, and forgetting a person."""

from bot.rules.base_unit import Person
from bot.rules.ledger import Ledger, Summons, newly_called
from bot.rules.values.refusal import Refusal
from bot.store import Db, channels, people
from bot.table.seat import Seat


def appoint(seat: Seat, discord_id: int, *, remove: bool) -> None:
    """Make someone a GM, or remove them. This is not a step, so no undo can give a removed GM their powers back."""
    claims = not seat.channel.party.gms and discord_id == seat.call.user
    if not (claims or seat.call.manages_server or seat.audience.is_gm):
        raise Refusal("cannot_appoint")
    person = seat.person(discord_id)
    if (person in seat.channel.party.gms) != remove:
        raise Refusal("already_so")
    seat.set_gm(person, not remove)


def called_on_where_they_play(db: Db, discord_id: int) -> dict[int, set[Summons]]:
    """What the GMs are being called on to do, in each channel where this person has a seat."""
    person = people.key_of(db, discord_id)
    theirs = people.seated_in(db, person) if person else []
    return {channel: _called_on(channels.load(db, channel)) for channel in theirs}


def forget(db: Db, discord_id: int) -> bool:
    """Forget a person, and say whether they were known."""
    person = people.key_of(db, discord_id)
    if person:
        people.forget(db, person)
    return person is not None


def hand_over(db: Db, channel_id: int, before: set[Summons]) -> tuple[channels.Channel, tuple[Person, ...]]:
    """Load a channel after someone was forgotten, and find who must now act in their place."""
    channel = channels.load(db, channel_id)
    return channel, newly_called(before, _called_on(channel))


def _called_on(channel: channels.Channel) -> set[Summons]:
    """What the GMs are called on to do.

    Only a GM can take someone's place. Keeping everyone's summonses for all of a person's channels could take 100 MB.
    """
    return {each for each in Ledger(channel.encounter, channel.party).summonses if each.person in channel.party.gms}
