"""The standing card, through crashes and Discord's limits."""

import re

import pytest

from tests.wire.database import sql
from tests.wire.process import catching_up, running, stop, until
from tests.wire.stand_in import CHANNEL


def caught_up():
    return sql("SELECT 1 FROM channels WHERE card_revision = revision")


async def add_tom(discord):
    await discord.ask("add video-game", name="Tom", dr=60)
    await until(caught_up)


@pytest.mark.parametrize("soon", [True, False], ids=["restarted soon", "restarted late"])
@pytest.mark.parametrize("during", ["POST channels", "DELETE channels/.*pins", "PUT channels/.*pins"])
async def test_kill_9_while_it_is_replaced_leaves_one_pinned_card(discord, during, soon):
    async with running(discord) as bot:
        await add_tom(discord)
        discord.fail("PATCH channels", 400, code=50083)  # its thread was archived, so it cannot be edited
        request = discord.hold(during)
        await discord.ask("next")
        await until(request.reached.is_set)
        await discord.ask("hit", target="Tom", damage="9")
        bot.kill()
        await bot.wait()
    if not soon:
        discord.nonces.clear()
    async with catching_up(discord):
        await until(caught_up)
    (card,) = discord.pinned()
    assert ("round 2" in card.text, "51/60" in card.text) == (True, True)
    if soon:
        assert discord.said("Encounter · round 2") == [card]


@pytest.mark.parametrize(("retry_after", "times"), [(3600, 1), (0.01, 5)])
async def test_it_is_posted_afresh_when_discord_caps_edits_of_an_old_message(discord, retry_after, times):
    async with running(discord) as bot:
        await add_tom(discord)
        (old,) = discord.pinned()
        discord.fail("PATCH channels", 429, times, code=30046, retry_after=retry_after)
        await discord.ask("hit", target="Tom", damage="9")
        await until(caught_up)
        await stop(bot)
    (new,) = discord.pinned()
    assert (new.id != old.id, "51/60" in new.text) == (True, True)


async def test_an_undo_goes_through_when_discord_caps_edits_of_its_card(discord):
    async with running(discord) as bot:
        await add_tom(discord)
        hit = await discord.ask("hit", target="Tom", damage="9")
        discord.fail(f"PATCH channels/.*/{hit.public[0].id}", 429, code=30046, retry_after=3600)
        await discord.ask("undo")
        await until(lambda: "could not be edited" in bot.log())
        await stop(bot)


async def test_who_is_awaited_can_be_read_with_no_mention_resolved(discord):
    def waiting(text):
        return re.sub(r"<@\d+>", "?", re.search("Waiting on .*", text)[0])

    async def on_the_card():
        await until(caught_up)
        return waiting(discord.cards[CHANNEL])

    async with running(discord):
        await discord.ask("add unshielded", name="Buoy")
        await discord.ask("add unshielded", name="Ghost", visibility="unseen", user=2)
        await discord.ask("add unshielded", name="Kite", user=2)
        await discord.ask("add unshielded", name="Wren", user=3)
        assert await on_the_card() == "Waiting on Kite (?), Wren (?)"
        assert waiting((await discord.ask("status", private=True)).text) == "Waiting on Kite (?), Wren (?)"
        assert waiting((await discord.ask("done", user=2)).text) == "Waiting on Wren (?)"
        await discord.ask("done", user=3)
        assert await on_the_card() == "Waiting on a GM (?) for Next"
