"""Forgetting a person, and finding who must act in their place."""

from typing import NamedTuple

from bot.rules.base_unit import Person
from bot.rules.state.ledger import Ledger, Summons, newly_called
from bot.store import Db, channels, people


class Left(NamedTuple):
    channel: channels.Channel  # as it is without them
    called: tuple[Person, ...]


def called_on_where_they_play(db: Db, discord_id: int) -> dict[int, set[Summons]]:
    person = people.key_of(db, discord_id)
    theirs = people.seated_in(db, person) if person else []
    return {channel: _called_on(channels.load(db, channel)) for channel in theirs}


def forget(db: Db, discord_id: int) -> bool:
    """False if they are unknown."""
    if person := people.key_of(db, discord_id):
        people.forget(db, person)
    return person is not None


def left(db: Db, channel_id: int, before: set[Summons]) -> Left:
    channel = channels.load(db, channel_id)
    return Left(channel, newly_called(before, _called_on(channel)))


def _called_on(channel: channels.Channel) -> set[Summons]:
    """Only a GM can take someone's place. Everyone's, for every channel at once, could take 100 MB."""
    return {each for each in Ledger(channel.encounter, channel.party).summonses if each.person in channel.party.gms}
