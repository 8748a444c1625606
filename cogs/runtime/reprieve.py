"""A place that is in use has not gone, though the bot may be unable to see it."""

from contextlib import suppress

from bot.rules.refusal import Refusal
from bot.store import Db, upkeep
from cogs.runtime.request import Request


async def cancel_any_deletion(request: Request) -> None:
    if not request.can_hold_a_fight or request.is_in_a_cached_channel:  # nothing that is cached is ever deleted
        return
    store, call = request.bot.store, request.call()
    here: list[tuple[upkeep.Place, int]] = [("guild", call.guild), ("channel", call.channel)]
    if call.parent:
        here.append(("channel", call.parent))

    def reprieve(db: Db) -> None:
        for kind, place in here:
            upkeep.reprieve(db, kind, place)

    with suppress(Refusal):  # a database that cannot be written should not stop a command that only looks
        if await store.read(lambda db: any(upkeep.due_date(db, kind, place) is not None for kind, place in here)):
            await store.write(reprieve)
