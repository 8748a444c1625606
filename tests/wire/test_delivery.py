"""How a result reaches the channel."""

import asyncio
from contextlib import nullcontext

import pytest

from cogs.runtime.delivery import LARGE_UPLOAD
from tests.wire.database import locked, sql
from tests.wire.messages import DEFERRED_MESSAGE, DEFERRED_UPDATE, FORM, MESSAGE
from tests.wire.payloads import PRIVATE_THREAD
from tests.wire.process import running, stop, until
from tests.wire.stand_in import CHANNEL


async def set_up(discord, **where):
    await discord.ask("add video-game", name="Tom", dr=60, **where)
    await discord.ask("add video-game", name="Orc", dr=77, visibility="masked", **where)


def secret_hit(discord, **where):
    return discord.ask("hit", target="Tom", damage="9", by="Orc", **where)


async def deferred(discord, command, **options):
    with locked():
        exchange = await discord.slash(command, **options)
        await until(lambda: exchange.requests)
    return await asyncio.wait_for(exchange, 60)


def routes(exchange):
    return [message.route for message in exchange.public]


async def test_the_public_card_of_a_secret_goes_through_the_channel_and_can_be_struck(discord):
    async with running(discord) as bot:
        await set_up(discord)
        hit = await secret_hit(discord)
        await until(lambda: hit.public)
        await discord.ask("undo")
        await stop(bot)
    assert (hit.private, routes(hit)) == (True, ["channel"])
    assert hit.public[0].text.startswith("Undone")


async def test_so_does_a_result_that_was_deferred(discord):
    async with running(discord):
        await set_up(discord)
        hit = await deferred(discord, "hit", target="Tom", damage="9")
    assert (routes(hit), "51/60" in hit.text) == (["channel"], True)


async def test_so_does_the_answer_to_a_private_question(discord):
    async with running(discord):
        await discord.ask("add depleting", name="Kite", dr=100, facings=2)
        question = await discord.ask("hit", target="Kite", damage="9")
        label = question.message["components"][0]["components"][0]["label"]
        hit = await asyncio.wait_for(await discord.press(question, label), 60)
    assert (question.private, routes(hit)) == (True, ["channel"])


async def test_two_taps_on_a_question_answer_it_once(discord):
    async with running(discord) as bot:
        await discord.ask("add depleting", name="Kite", dr=100, facings=2)
        question = await discord.ask("hit", target="Kite", damage="90")
        taps = [await discord.press(question, label) for label in ("Front", "Rear")]
        first, second = await asyncio.wait_for(asyncio.gather(*taps), 60)
        await stop(bot)
    assert "Front **400 → 360/400**" in first.public[0].text
    assert (second.public, "has been answered" in second.text) == ([], True)


@pytest.mark.parametrize("channel", [CHANNEL, PRIVATE_THREAD], ids=["not invited", "refused"])
class TestWhereTheBotCannotPost:
    @pytest.fixture(autouse=True)
    def closed(self, discord, channel):
        discord.invited = channel != CHANNEL
        discord.closed.add(channel)

    async def test_nothing_public_follows_a_secret_and_the_caller_is_told(self, discord, channel):
        async with running(discord) as bot:
            await set_up(discord, channel=channel)
            hit = await secret_hit(discord, channel=channel)
            await stop(bot)
        assert not hit.public
        assert "The channel has not seen this" in hit.messages[1].text

    async def test_a_player_is_told_that_a_secret_request_reached_no_gm(self, discord, channel):
        async with running(discord) as bot:
            await set_up(discord, channel=channel)
            await discord.ask("encounter settings", trust="gm", channel=channel)
            asked = await discord.ask("add unshielded", name="Spy", visibility="unseen", channel=channel, user=2)
            asked = await (await discord.press(asked, "Go ahead", user=2))
            await stop(bot)
        assert not asked.public
        assert "No GM has seen" in asked.messages[1].text

    async def test_a_deferred_result_that_is_no_secret_still_arrives_with_its_picture(self, discord, channel):
        async with running(discord):
            await discord.ask("add depleting", name="Kite", dr=100, facings=2, channel=channel)
            shift = await deferred(discord, "shift-power", to="front", skill=9, rolled="5", channel=channel)
        assert (shift.private, shift.public[0].route) == (False, "follow-up")
        assert [picture[1:4] for picture in shift.message["files"].values()] == [b"PNG"]

    async def test_a_step_that_is_forced_private_is_said_to_be_unseen(self, discord, channel):
        async with running(discord) as bot:
            await set_up(discord, channel=channel)
            discord.forces_private = True
            hit = await discord.ask("hit", target="Tom", damage="9", channel=channel)
            await stop(bot)
        assert "The channel has not seen this" in hit.messages[1].text


async def test_a_step_that_is_forced_private_is_posted_but_a_ruling_is_not(discord):
    async with running(discord) as bot:
        await set_up(discord)
        discord.forces_private = True
        roll, hit = await discord.ask("roll"), await discord.ask("hit", target="Tom", damage="9")
        await until(lambda: hit.public)
        await discord.ask("undo")
        await stop(bot)
    assert (routes(roll), routes(hit)) == ([], ["channel"])
    assert hit.public[0].text.startswith("Undone")


@pytest.mark.parametrize("undoer", [1, 2])
async def test_a_card_that_is_undone_on_its_way_is_struck(discord, undoer):
    async with running(discord) as bot:
        await discord.ask("add video-game", name="Tom", dr=60)
        on_its_way = discord.hold("POST interactions")
        hit = await discord.ask("hit", target="Tom", damage="9", user=2)
        await discord.ask("undo", user=undoer)
        on_its_way.released.set()
        await stop(bot)
    assert hit.public[0].text.startswith("Undone")


async def test_a_card_that_arrives_while_its_undo_waits_for_the_disk_is_struck(discord):
    async with running(discord) as bot:
        await discord.ask("add video-game", name="Tom", dr=60)
        await until(discord.pinned)
        on_its_way = discord.hold("POST interactions")
        hit = await discord.ask("hit", target="Tom", damage="9")
        with locked():
            undo = await discord.slash("undo")
            await until(lambda: undo.requests)
            on_its_way.released.set()
            await discord.ask("help", user=9)
        await asyncio.wait_for(undo, 60)
        await stop(bot)
    assert hit.public[0].text.startswith("Undone")


async def test_a_card_that_is_voided_on_its_way_is_struck(discord):
    async with running(discord) as bot:
        await discord.ask("add video-game", name="Tom", dr=60)
        on_its_way = discord.hold("POST interactions")
        hit = await discord.ask("hit", target="Tom", damage="9")
        await asyncio.wait_for(await discord.press(await discord.ask("amend", step=2, void=True), "Confirm"), 60)
        on_its_way.released.set()
        await stop(bot)
    assert hit.public[0].text.startswith("Corrected in step 3")


async def test_an_undo_that_is_overtaken_by_its_redo_leaves_the_card_standing(discord):
    async with running(discord) as bot:
        await discord.ask("add video-game", name="Tom", dr=60)
        hit = await discord.ask("hit", target="Tom", damage="9")
        on_its_way = discord.hold("POST interactions")
        await discord.ask("undo")
        edit = discord.hold(f"PATCH channels/.*/{hit.public[0].id}")
        await discord.ask("redo")
        await until(edit.reached.is_set)
        edit.released.set()
        on_its_way.released.set()
        await stop(bot)
    assert hit.public[0].text == hit.text


async def a_console_with_a_picture(discord):
    """The console of user 2, whose Fire hits a unit of the GM's."""
    await discord.ask("add unshielded", name="Orc", hp=50, dodge=8)
    await discord.ask("add depleting", name="Kite", dr=100, facings=2, attacks=9, user=2)
    await discord.ask("weapon add", name="Laser", damage="1d", skill=16, user=2)
    console = await discord.ask("play", user=2)
    assert console.message["files"]
    return console


@pytest.mark.parametrize("deferred", [False, True], ids=["its answer", "its deferral"])
async def test_a_press_whose_reply_is_refused_as_late_is_still_posted(discord, deferred):
    async with running(discord) as bot:
        console = await a_console_with_a_picture(discord)
        discord.fail("POST interactions", 404, code=10062)
        with locked() if deferred else nullcontext():
            fired = await discord.press(console, "Fire", user=2)
            await until(lambda: discord.counts[404])
        await until(lambda: fired.public)
        await stop(bot)
    assert ("Attack with Laser" in fired.public[0].text, routes(fired)) == (True, ["channel"])


async def test_a_card_does_not_wait_long_behind_a_private_reply_that_hangs(discord):
    async with running(discord) as bot:
        console = await a_console_with_a_picture(discord)
        hanging = discord.hold("POST interactions")
        fired = await discord.press(console, "Fire", user=2)
        await until(lambda: fired.public)
        hanging.released.set()
        await stop(bot)
    assert routes(fired) == ["channel"]


async def test_a_slow_post_does_not_hold_up_its_senders_next_press(discord):
    async with running(discord) as bot:
        console = await a_console_with_a_picture(discord)
        await until(discord.pinned)
        slow = discord.hold("POST channels")
        fired = await (await discord.press(console, "Fire", user=2))
        await until(slow.reached.is_set)
        form = await discord.press(fired, "Options", user=2)
        await until(lambda: form.callback)
        slow.released.set()
        await stop(bot)
    assert (bool(fired.message["files"]), form.callback) == (True, FORM)


async def test_a_press_that_must_wait_is_deferred_as_an_update_of_its_console(discord):
    async with running(discord) as bot:
        console = await a_console_with_a_picture(discord)
        with locked():
            fired = await discord.press(console, "Fire", user=2)
            await until(lambda: fired.callback)
        await until(lambda: fired.public)
        await stop(bot)
    private = [message.id for message in fired.messages if message.private]
    assert (fired.callback, private, "✓" in console.messages[0].text) == (
        DEFERRED_UPDATE,
        [console.messages[0].id],
        True,
    )


async def test_a_large_upload_is_deferred_first_and_a_small_one_is_not(discord):
    async with running(discord):
        await discord.ask("add unshielded", name="Orc")
        small = await discord.ask("export")
        await discord.ask("add depleting", name="Kite", dr=100, facings=6, hp=9, count=199)
        large = await discord.ask("export")
    assert len(large.message["files"]["encounter.json"]) > LARGE_UPLOAD
    assert (small.callback, large.callback) == (MESSAGE, DEFERRED_MESSAGE)


async def two_waiting_attacks(discord):
    """One card with a salvo at each of two players' ships. Ordnance needs no roll to hit, so both always wait."""
    await discord.ask("add full-thrust", name="Wolf", hull=9, attacks=2)
    await discord.ask("weapon add", name="Tubes", damage="heavy missile")
    for user, name in ((2, "Ajax"), (3, "Hector")):
        await discord.ask("add full-thrust", name=name, hull=50, user=user)
    attack = await discord.ask("attack", target="Ajax, Hector", range=6)
    await until(lambda: sql("SELECT 1 FROM steps WHERE id = 5 AND message"))
    return attack


async def test_answers_that_pass_each_other_are_both_told_on_their_card(discord):
    async with running(discord) as bot:
        attack = await two_waiting_attacks(discord)
        slow = discord.hold("POST interactions")
        first = await discord.press(attack, "Point defence", user=2)
        await until(slow.reached.is_set)
        second = await discord.press(attack, "Point defence", user=3)
        await until(lambda: second.callback)
        slow.released.set()
        await stop(bot)
    assert [f"**Then** {ship}" in attack.public[0].text for ship in ("Ajax", "Hector")] == [True, True]
    assert (first.callback, first.messages, second.messages) == (DEFERRED_UPDATE, [], [])


async def test_an_answer_is_posted_if_its_attacks_card_cannot_be_edited(discord):
    async with running(discord) as bot:
        attack = await two_waiting_attacks(discord)
        discord.fail(f"PATCH channels/.*/{attack.public[0].id}", 429, code=30046, retry_after=3600)
        answer = await (await discord.press(attack, "Point defence", user=2))
        await stop(bot)
    assert (routes(answer), answer.text.startswith("Ajax: ")) == (["channel"], True)
