"""Telling a table, once, that it gets no live card or reminders."""

from contextlib import suppress

from bot.cards.notices import warning_card
from bot.rules.values.refusal import Refusal
from bot.store import upkeep
from cogs.runtime import access
from cogs.runtime.delivery import Delivery
from cogs.runtime.messages import UNDELIVERED
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def warn_if_barred(request: Request, reply: Reply, delivery: Delivery) -> None:
    if request.can_hold_a_fight and access.may_be_barred(request):
        with suppress(Refusal):  # the database is failing, and the warning will keep
            await _warn(request, reply, delivery)


async def _warn(request: Request, reply: Reply, delivery: Delivery) -> None:
    store, channel, invited = request.bot.store, request.call().channel, request.is_invited
    # An invite may be anyone's to give, so the whole table hears of it. But nothing public follows a private reply.
    in_public = not invited and delivery.began_in_public
    is_first = (in_public or invited) and await store.read(lambda db: upkeep.warning_is_due(db, channel, invited))
    if is_first and invited:
        is_first = await request.look(lambda seat: seat.audience.is_gm)
    if not (is_first or reply.promises_posts) or not (barrier := await access.barrier(request)):
        return
    is_first = is_first and await store.write(lambda db: upkeep.claim_warning(db, channel, invited))
    if is_first or reply.promises_posts:
        try:
            await delivery.add(warning_card(barrier, access.host_of(request)), private=not (is_first and in_public))
        except UNDELIVERED:
            await store.write(lambda db: upkeep.clear_warning(db, channel))
            raise
