"""Whatever fails once a step is saved, the caller and the channel are told that it was taken."""

import discord
import pytest

from bot.rules import Refusal
from tests.console import Console


async def test_the_console_forecasts_a_blast_whose_facing_the_map_gives(server, loaded_dice):
    loaded_dice()
    await server.run("/encounter example scenario:bridge", "/encounter settings scale:1 auto-roll:all")
    await server.run("/attack by:Halcyon weapon:Torpedo target:Marauder", "/place unit:Marauder at:0,9")
    assert "An average hit does" in (await Console.typed(server, "gm", "unit:Halcyon")).text


def fail_with(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.mark.parametrize("error", [Refusal("which_way"), ZeroDivisionError()], ids=repr)
@pytest.mark.parametrize(
    ("broken", "told"),
    [
        ("bot.table.console.draw", "Tom: shield down to 85%"),
        ("cogs.runtime.request.with_its_edits", "Tom: shield down to 85%"),
        ("bot.cards.play.results.played_card", "Step 4 is saved"),
    ],
)
async def test_a_press_that_is_saved_is_posted(server, monkeypatch, error, broken, told):
    await server.run("/add unshielded name:Orc", "@ann /add video-game name:Tom dr:60")
    await server.run("/attack by:Orc target:Tom weapon:9 cr skill:12 rolled:11")
    console = await Console.typed(server, "ann")
    server.expects_errors = True
    monkeypatch.setattr(broken, fail_with(error))
    answer = await server.press("ann", console.message, "Take hits")
    assert (answer.refused, "That was saved" in answer, told in answer.public) == (False, True, True)


async def test_an_undo_that_is_saved_is_posted_unless_it_is_a_secret(server, monkeypatch):
    await server.run(
        "/add unshielded name:Orc", "/hit target:Orc damage:1", "/add unshielded name:Spy visibility:unseen"
    )
    server.expects_errors = True
    monkeypatch.setattr("bot.table.undo.views_of", fail_with(Refusal("database_locked")))
    hidden, seen = await server.run("/undo"), await server.run("/undo")
    assert ("That was saved" in hidden, hidden.public) == (True, "")
    assert "The undo is saved" in seen.public


async def test_a_picture_that_cannot_be_drawn_is_left_out(server, monkeypatch):
    await server.run("/add depleting name:Kite dr:100 facings:2 engineering:30")
    server.expects_errors = True
    monkeypatch.setattr("bot.cards.pictures.diagram.draw", fail_with(ZeroDivisionError()))
    assert "moved from rear to front" in (await server.run("/shift-power to:front rolled:9")).public


async def test_the_channel_gets_its_card_though_the_private_reply_is_lost(server, monkeypatch):
    await server.run("/add unshielded name:Spy visibility:masked", "@ann /add video-game name:Tom dr:60")
    send = discord.InteractionResponse.send_message

    async def lost(*arguments, **options):
        await send(*arguments, **options)
        raise ConnectionResetError

    monkeypatch.setattr(discord.InteractionResponse, "send_message", lost)
    assert "Tom: shield down to 85%" in (await server.run("/hit target:Tom damage:9 by:Spy")).public
