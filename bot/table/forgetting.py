"""Forgetting a person, and finding who must act in their place."""

from typing import NamedTuple

from bot.rules.identity import Person
from bot.store import Db, channels, people


class Left(NamedTuple):
    channel: channels.Channel  # as it is without them
    handed_to: list[Person]


def called_on_where_they_play(db: Db, discord_id: int) -> dict[int, set[Person]]:
    person = people.key_of(db, discord_id)
    theirs = people.seated_in(db, person) if person else []
    return {channel: _called_on(channels.load(db, channel)) for channel in theirs}


def forget(db: Db, discord_id: int) -> bool:
    """False if they are unknown."""
    if person := people.key_of(db, discord_id):
        people.forget(db, person)
    return person is not None


def left(db: Db, channel_id: int, called_on_before: set[Person]) -> Left:
    channel = channels.load(db, channel_id)
    return Left(channel, sorted(_called_on(channel) - called_on_before))


def _called_on(channel: channels.Channel) -> set[Person]:
    return channel.party.called_on(channel.encounter) if channel.encounter.header.live else set()
