import re

import pytest

from tests.server import text_of


@pytest.fixture
async def game(server, loaded_dice):
    loaded_dice()
    await server.run(
        "/add unshielded name:Orc hp:50 dodge:8 speed:1",
        "@ann /add video-game name:Tom dr:60 dodge:5 speed:6",
        "@bob /add unshielded name:Sue hp:50 speed:5",
        "/weapon add unit:* name:Gun damage:2d pi skill:12",
        "/encounter settings deadline:24",
    )
    return server


async def run_out(server, hours=24):
    """The cards of deadlines that passed."""
    return [message for message in await server.after_hours(hours) if "deadline has passed" in text_of(message)]


async def header(server):
    return (await server.stored()).encounter.header


def pinged(message):
    return {user.name for user in message.mentions}


async def test_cards_show_it_as_a_timestamp(game):
    await game.after_hours(5)
    cards = [await game.run(line) for line in ("/next", "/attack by:Orc target:Tom", "@bob /done", "/status")]
    texts = [*(card.raw for card in cards), text_of(await game.live_card()), (await game.run("@ann /play")).raw]
    (due,) = {int(re.search(r"Deadline <t:(\d+):R>", text)[1]) for text in texts}
    assert abs(due - game.env.now().timestamp() - 24 * 3600) < 60


async def test_rolls_are_made_the_awaited_pass_and_the_turn_moves_on_as_one_step_that_a_gm_can_undo(game):
    attack = await game.run("/attack by:Orc target:Tom, Sue")
    await game.run("@bob /done")
    before = await game.stored()
    assert not await run_out(game, 23)
    (card,) = await run_out(game, 1)
    for words in ("Round 2", "against 5: failure", "Tom: shield down to 90%", "Sue: 6 injury"):
        assert words in text_of(card)
    assert re.findall(r"Passed: (.*)", text_of(card)) == [f"<@{game.people['ann'].id}>"]
    assert (pinged(card), (await game.stored()).last_step) == ({"ann", "bob"}, before.last_step + 1)
    assert "Dodge all" not in game.now_reads(attack)
    assert "The deadline has passed" in await game.run("/log")

    await game.refuses(game.press("ann", card, "Undo"), "only your own")
    assert (await game.press("gm", card, "Undo")).pinged == {"ann", "bob"}
    assert (await game.stored()).encounter == before.encounter
    assert "Dodge all" in game.now_reads(attack)
    assert not await run_out(game, 23), "it starts afresh"


async def test_it_never_runs_out_on_a_gm(game):
    await game.run("@ann /attack target:Orc", "@ann /done", "@bob /done")
    assert "Deadline" not in await game.run("/status")
    assert not await run_out(game, 1000)
    await game.run("/encounter settings order:turns", "/next")
    assert [pinged(card) for _ in range(4) for card in await run_out(game)] == [{"bob"}, {"gm"}]
    assert (await game.unit("Orc")).incoming


async def test_on_a_gms_turn_it_makes_a_players_roll_a_whole_deadline_after_the_attack(game):
    await game.run("/encounter settings order:turns", "/next", "/next", "/next")
    await game.after_hours(100)
    turn = (await header(game)).turn
    await game.run("/attack by:Orc target:Tom")
    assert not await run_out(game, 23)
    (card,) = await run_out(game, 1)
    assert "Tom: shield down" in text_of(card)
    assert (await header(game)).turn == turn


async def test_players_pass_but_their_side_waits_for_its_gm(game):
    await game.run("/edit unit unit:* side:Us", "/encounter settings order:sides", "/next")
    (card,) = await run_out(game)
    assert "Waiting on Orc" in text_of(card)
    assert not await run_out(game)


async def test_it_fires_once_after_downtime(game):
    assert len(await run_out(game, 1000)) == 1
    assert not await run_out(game, 1)
    assert (await header(game)).round == 2


@pytest.mark.parametrize(("order", "deadlines"), [("free", 2), ("turns", 4)])
async def test_it_stops_after_a_whole_round_in_which_nobody_acted_until_someone_does(game, order, deadlines):
    await game.run("/remove unit:Orc", f"/encounter settings order:{order}", *["/next"] * (order == "turns"))
    cards = [card for _ in range(6) for card in await run_out(game)]
    assert (len(cards), (await header(game)).round) == (deadlines, 3)
    assert "The deadline waits until someone acts" in text_of(cards[-1])
    await game.run("@ann /hit target:Sue damage:1")
    assert await run_out(game)


@pytest.mark.parametrize("line", ["/encounter settings deadline:0", "/encounter end"])
async def test_it_can_be_ended(game, line):
    await game.run(line)
    assert not await run_out(game)


async def test_it_has_a_limit(game):
    await game.refuses("/encounter settings deadline:8761", "8,760 hours")


async def test_its_step_is_replayed_by_an_amendment_and_can_be_voided(game):
    await game.run("/attack by:Orc target:Tom")
    await run_out(game)
    await game.press("gm", await game.run("/amend step:6 target:Sue"), "Confirm")
    assert ((await game.unit("Sue")).current_hp, (await header(game)).round) == (44, 2)
    await game.run("/undo")
    await game.press("gm", await game.run("/amend step:7 void:true"), "Confirm")
    assert (len((await game.unit("Tom")).incoming), (await header(game)).round) == (1, 1)


async def test_more_waiting_dice_than_one_step_can_roll_do_not_stop_it(game):
    await game.run("/weapon add unit:Orc name:Gun damage:1000d skill:14 shots:6", *["/attack by:Orc target:Tom"] * 2)
    assert await run_out(game)
    assert len((await game.unit("Tom")).incoming) == 1


async def test_its_card_tells_things_once_and_in_the_order_in_which_they_happened(game):
    await game.run("/attack by:Orc target:Tom")
    (card,) = await run_out(game)
    text = text_of(card)
    assert text.count("The deadline has passed") == 1
    assert text.index("Passed:") < text.index("Tom: shield down") < text.index("Round 2")


async def test_an_attack_that_waits_for_a_gm_shows_none(game):
    attack = await game.run("@ann /attack target:Orc")
    assert ("Dodge" in attack, "Deadline" in attack) == (True, False)
