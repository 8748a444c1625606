"""Keeping posted cards true to the log. Commands commit in order, but their replies can pass each other."""

import logging
from contextlib import suppress

import discord

from bot.cards.kit.card import Card
from bot.cards.play.results import cards_again
from bot.rules.values.refusal import Refusal
from bot.store import steps
from bot.table import posted_cards
from cogs.runtime.bot import Bot, with_its_files
from cogs.runtime.messages import UNDELIVERED, as_edit
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request

_BURIED_BY = 12  # messages

log = logging.getLogger(__name__)


class EarlierCards:
    """The edits that one interaction makes to earlier cards.

    An undo cannot strike a card whose id is not yet stored. So where the two overlap, whichever ends last looks again.
    """

    def __init__(self, request: Request) -> None:
        self._request = request
        self._channel = request.interaction.channel_id or 0
        self._traffic = request.bot.in_flight.traffic_in(self._channel)
        self._posted_before = len(self._traffic.posted)
        self._rewinds_before = self._traffic.rewinds
        self._in_doubt: dict[int, int] = {}  # the messages that may be out of date, by step
        self._has_edits = False

    def note_reply(self, reply: Reply) -> None:
        """Queue a reply's edits. Of two edits to one card, the one that was drawn later wins."""
        traffic = self._traffic
        for message, card in reply.edits:
            self._has_edits = True
            if reply.revision >= traffic.drawn_at.get(message, 0):
                traffic.edits[message] = card
                traffic.drawn_at[message] = reply.revision
        # Of the commands that change something, only those that add an ordinary step are sure to rewind nothing.
        if self._request.committed and (reply.step is None or reply.amends):
            traffic.rewinds += 1
            edited = dict(reply.edits)
            meanwhile = traffic.posted[self._posted_before :]
            self._in_doubt |= {step: message for step, message in meanwhile if message not in edited}

    def note_card(self, step: int, message: int) -> None:
        """Store the message that shows a step. It is checked again if anything was rewound in the meantime."""
        channel = self._channel
        self._request.bot.store.write_later(lambda db: steps.set_message(db, channel, step, message))
        self._traffic.posted.append((step, message))
        if self._traffic.rewinds != self._rewinds_before:
            self._in_doubt[step] = message

    async def have_told(self, messages: frozenset[int]) -> bool:
        """Make the edits now, and say whether all of these messages took theirs where people will see them."""
        await self.bring_up_to_date()
        are_edited = self._request.permissions.view_channel and messages.isdisjoint(self._traffic.unedited)
        return are_edited and not await self._is_buried(min(messages))

    async def _is_buried(self, message: int) -> bool:
        """Whether so much has been posted or said below the message that a change to it would be missed."""
        if not self._request.permissions.read_message_history:
            return False
        channel = self._request.bot.get_partial_messageable(self._channel)
        try:
            below = [each.id async for each in channel.history(limit=_BURIED_BY, after=discord.Object(message))]
        except UNDELIVERED:
            return True
        return len(below) == _BURIED_BY

    async def bring_up_to_date(self) -> None:
        if not (self._has_edits or self._in_doubt) or not self._request.permissions.view_channel:
            return
        async with self._traffic.editing:
            if self._in_doubt:
                with suppress(Refusal):  # the database is failing, which is logged
                    outdated, people = await self._request.look(
                        lambda seat: posted_cards.changed_while_posting(seat, self._in_doubt)
                    )
                    self._traffic.edits = dict(cards_again(outdated, people, self._request.room)) | self._traffic.edits
            traffic = self._traffic
            traffic.unedited -= traffic.edits.keys()
            traffic.unedited |= await edit_cards(
                self._request.bot, self._channel, traffic.edits, self._request.permissions
            )
            self._has_edits = False
            self._in_doubt = {}


async def edit_cards(bot: Bot, channel_id: int, edits: dict[int, Card], permissions: discord.Permissions) -> set[int]:
    """Make the edits, and give the messages that failed. Each is taken out of `edits`, to which others may add."""
    channel = bot.get_partial_messageable(channel_id)
    failed = set()
    while edits:
        message = next(iter(edits))
        card = edits.pop(message)
        edit = as_edit((await with_its_files(bot, card, permissions))[-1])
        if card.keeps_its_pings and permissions.embed_links:
            del edit["content"]
        # A card that is deleted or too old stays as it is; a 403 drops every edit, and is never retried.
        try:
            await channel.get_partial_message(message).edit(**edit)
        except discord.Forbidden:
            failed |= {message, *edits}
            edits.clear()
        except UNDELIVERED as error:
            failed.add(message)
            log.info("An earlier card could not be edited: %s", error)
    return failed
