"""Forgetting a person, and finding who must act in their place."""

from typing import NamedTuple

from bot.rules.identity import Person
from bot.store import Db, channels, people


class Left(NamedTuple):
    channel: channels.Channel  # as it is without them
    handed_to: list[Person]


def forget(db: Db, discord_id: int) -> list[Left] | None:
    """None if they are unknown."""
    person = people.key_of(db, discord_id)
    if person is None:
        return None
    before = [channels.load(db, channel) for channel in people.seated_in(db, person)]
    people.forget(db, person)
    return [_left(was, channels.load(db, was.id)) for was in before]


def _left(was: channels.Channel, now: channels.Channel) -> Left:
    fight = now.encounter
    return Left(now, sorted(now.party.called_on(fight) - was.party.called_on(fight)) if fight.header.live else [])
