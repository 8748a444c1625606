"""The live card shows a fight, and then its party. It is posted once and then edited, and no reply waits for it."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.cards.kit.card import Card
from bot.cards.sheets.overview import live_card
from bot.rules.values.refusal import Refusal
from bot.store import Db, Store, channels, upkeep
from bot.store.channels import Channel, LiveCard
from bot.table.seat import public_view
from cogs.runtime.messages import UNDELIVERED, Message, as_edit, can_post, render, room

# Discord's error codes for a message that is deleted, too old for more edits, or in an archived thread.
_POST_AGAIN = {10008, 30046, 50083}
_CARDS_PER_DELAY = 20  # ten a second, at the default delay of two seconds
_BEING_REPLACED = "being replaced"  # stored as a card's `posted_for`, so that it is known after a crash

log = logging.getLogger(__name__)


class LiveCards:
    def __init__(self, client: discord.Client, store: Store, delay: float) -> None:
        self._client = client
        self._store = store
        self._delay = delay
        self._stale: set[int] = set()
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._closing = asyncio.Event()
        self._next_free = 0.0
        self._drawing = asyncio.Lock()  # cards are drawn one at a time, so that they never take up every reader
        self.forbidden_in: set[int] = set()  # channels where Discord forbade the last post

    def touch(self, channel: int) -> None:
        """Mark a channel's card as stale. Changes that come within the delay share one edit."""
        self._stale.add(channel)
        if channel not in self._tasks:
            self._tasks[channel] = asyncio.create_task(self._keep_up(channel))

    async def close(self) -> None:
        self._closing.set()
        await asyncio.gather(*self._tasks.values())

    def _book_a_slot(self) -> float:
        """Book a time for a card, and give the seconds until then.

        Cards are spaced out, since a new one takes three of the 50 requests a second that Discord allows.
        """
        now = asyncio.get_running_loop().time()
        due = max(now + self._delay, self._next_free)
        self._next_free = due + self._delay / _CARDS_PER_DELAY
        return due - now

    async def _keep_up(self, channel: int) -> None:
        try:
            while channel in self._stale:
                if self._delay:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._closing.wait(), self._book_a_slot())
                self._stale.discard(channel)
                await self._refresh(channel)
        # Either way the database still has the card as stale, so the upkeep loop will try again.
        except Refusal:  # the database is locked or cannot be written
            log.warning("A live card waits for the database")
        except Exception:
            log.exception("A live card could not be brought up to date")
        finally:
            del self._tasks[channel]

    async def _refresh(self, channel_id: int) -> None:
        async with self._drawing:
            channel, drawn = await self._store.read(lambda db: _draw(db, channel_id))
        if channel.card.revision == channel.revision:
            return
        shown = await self._try_to_show(channel, drawn)

        def save(db: Db) -> None:
            channels.save_card(db, channel_id, (shown or channel.card)._replace(revision=channel.revision))
            if shown:
                upkeep.clear_warning(db, channel_id)

        await self._store.write(save)

    async def _try_to_show(self, channel: Channel, drawn: Card) -> LiveCard | None:
        if not can_post(discord.Permissions(channel.permissions), in_thread=channel.parent is not None):
            return None
        try:
            card = await self._show(channel, drawn)
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            log.warning("Discord refused a live card, which is not retried until the next change: %s", error)
            if isinstance(error, discord.Forbidden):
                self.forbidden_in.add(channel.id)
            return None
        self.forbidden_in.discard(channel.id)
        return card

    async def _show(self, channel: Channel, drawn: Card) -> LiveCard:
        header = channel.encounter.header
        permissions = discord.Permissions(channel.permissions)
        # A partial channel is used, since archived threads are not in the cache.
        place = self._client.get_partial_messageable(channel.id)
        old = place.get_partial_message(channel.card.message) if channel.card.message else None
        if not header.number:  # the first command has been undone
            if old:
                with suppress(discord.NotFound):
                    await old.delete()
            return LiveCard()
        message = render(drawn, permissions)[0]
        this_fight = str(header.number)
        if old and this_fight == (channel.card.posted_for or "").partition(".")[0] and await _edited(old, message):
            return channel.card
        return LiveCard(message=await self._replace(channel, old, message), posted_for=this_fight)

    async def _replace(self, channel: Channel, old: discord.PartialMessage | None, message: Message) -> int:
        """Post a new card and unpin the old. It is safe to retry, as a card is pinned only once its id is on disk."""
        permissions = discord.Permissions(channel.permissions)
        card = channel.card._replace(posted_for=_BEING_REPLACED)
        await self._store.write(lambda db: channels.save_card(db, channel.id, card))
        # For a few minutes, Discord answers a nonce that it has seen with the message that it already has.
        place = self._client.get_partial_messageable(channel.id)
        new: discord.Message = await place.send(**message, nonce=f"{channel.id:x}-{card.revision:x}")
        if channel.card.posted_for == _BEING_REPLACED:
            await new.edit(**as_edit(message))
        is_to_be_pinned = permissions.pin_messages
        if old and (old.id != new.id or not is_to_be_pinned):
            with suppress(*UNDELIVERED):
                await (old.unpin() if permissions.pin_messages else old.edit(view=None))
        if is_to_be_pinned:
            await self._store.write(lambda db: channels.save_card(db, channel.id, card._replace(message=new.id)))
            with suppress(*UNDELIVERED):  # a channel has room for only so many pins
                await new.pin()
        return new.id


def _draw(db: Db, channel_id: int) -> tuple[Channel, Card]:
    """Load a channel and draw its card. Its units are dropped, or they could fill memory while Discord answers."""
    channel = channels.load(db, channel_id)
    card = live_card(*public_view(channel), room(discord.Permissions(channel.permissions)))
    return channel._replace(encounter=channel.encounter.but(units=(), absent=())), card


async def _edited(old: discord.PartialMessage, message: Message) -> bool:
    """Edit the old card, and say whether that worked. If not, a new one must be posted."""
    try:
        await old.edit(**as_edit(message))
    except discord.RateLimited:  # the cap on edits of an old message comes as a 429, which may ask for a long wait
        return False
    except discord.HTTPException as error:
        if error.code not in _POST_AGAIN:
            raise
        return False
    return True
