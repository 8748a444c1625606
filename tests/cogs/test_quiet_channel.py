"""What the channel is sent, and what only changes a card that it has already."""

import pytest

from tests.console import Console
from tests.server import shown, text_of

PLAYERS = {"ann": "Vega", "bob": "Okoro", "cat": "Lin"}


@pytest.fixture
async def squad(server, loaded_dice):
    """Three players against five enemies, in round 2. Every roll is 9, so attacks hit and a Dodge of 8 fails."""
    loaded_dice()
    await server.run("/encounter example scenario:squad", "/remove unit:Warden, Grunt 6")
    await server.run("/place unit:Vega, Okoro, Lin, Grunt* at:none")
    await server.run(*(f"/zone name:{zone} remove:true" for zone in ("Crates", "Forklift", "Pillar")))
    await server.run(*(f"/crew unit:{unit} user:{who}" for who, unit in PLAYERS.items()))
    await server.run("/edit unit unit:Grunt* hp:90", "/edit unit unit:Vega, Okoro, Lin dodge:8", "/next")
    return server


def channel(server):
    """Every message in the channel, notices of pins too."""
    return [message for message in server.channel.history() if not message.flags.ephemeral]


async def live_text(server):
    return shown((await server.live_card()).embeds[0].description)


async def settle(server, who):
    """Open a console, and give whatever answers and rolls it asks for."""
    console = await Console.typed(server, who)
    while asked := [label for label in ("Dodge all", "Dodge", "Roll HT") if label in console.buttons]:
        await console.press(asked[0])
    return console


@pytest.mark.parametrize("auto_roll", ["off", "gm", "all"])
async def test_a_round_is_a_card_for_each_player_one_for_the_enemies_and_one_for_the_new_round(squad, auto_roll):
    await squad.run(f"/encounter settings auto-roll:{auto_roll}")
    before = len(channel(squad))
    for number, who in enumerate(PLAYERS, 1):
        console = await settle(squad, who)
        await console.choose("Target", f"Grunt {number}")
        await console.choose("Weapon", "Laser" if who == "cat" else "Rifle")
        fired = await console.press("Fire")
        assert ("Every player has acted" in fired.public) == (who == "cat")
        await console.press("Done")
    assert fired.pinged == {"gm"}
    gm = await settle(squad, "gm")
    await gm.choose("Unit", "Grunt*")
    await gm.choose("Target", "Vega")
    await gm.press("Fire")
    await gm.press("Next")
    for who in PLAYERS:
        await settle(squad, who)
    *actions, enemies, new_round = [shown(text_of(message)) for message in channel(squad)[before:]]
    assert ["scores" in card and f"Grunt {number}: " in card for number, card in enumerate(actions, 1)] == [True] * 3
    assert ("HP 12 → " in enemies, "Round 3" in new_round) == (True, True)
    assert not any(unit.incoming for unit in (await squad.stored()).encounter.units)


async def test_done_changes_the_live_card_and_only_the_last_calls_the_gm(squad):
    assert "Waiting on Vega" in await live_text(squad)
    for who in ("ann", "bob"):
        assert (await squad.press(who, await squad.live_card(), "Done")).posts_nothing
    assert "Waiting on Lin (@someone)\n" in await live_text(squad)
    assert (await squad.run("@bob /undo")).private
    last = await squad.run("@bob /done", "@cat /done")
    assert (last.pinged, "Everyone has acted" in last.public) == ({"gm"}, True)


async def test_the_turns_own_card_keeps_up_with_what_posts_nothing_and_keeps_its_pings(squad):
    await squad.run("/attack by:Grunt 1 target:Lin")
    turn = await squad.run("/next")
    assert "Lin has 3 hits" in squad.now_reads(turn)
    await settle(squad, "cat")
    await squad.run("@ann /done")
    assert "to answer" not in squad.now_reads(turn)
    assert "Waiting on Okoro" in squad.now_reads(turn)
    assert squad.now_reads(turn).startswith("@someone @someone @someone")
    await squad.run("@ann /undo")
    assert "Waiting on Vega" in squad.now_reads(turn)
    await squad.run("@ann /done", "@bob /done", "@cat /done")
    assert "Waiting on a GM" in squad.now_reads(turn)


@pytest.mark.parametrize("change", ["/crew unit:Lin user:bob", "/edit unit unit:Lin visibility:masked"])
async def test_a_shared_or_a_masked_unit_is_waited_for_until_done(squad, change):
    await squad.run("/encounter settings auto-roll:gm", change, "@ann /done", "@bob /done")
    assert not (await squad.run("@cat /attack target:Grunt 1")).pinged
    assert (await squad.run("@cat /done")).pinged == {"gm"}


async def test_an_answer_and_its_roll_are_told_on_the_attacks_card_and_undone_from_it(squad):
    attack = await squad.run("/edit unit unit:Grunt 1 hp:10 armor:0", "@cat /attack target:Grunt 1 shots:1")
    before = len(channel(squad))
    for label, told in (("Dodge", "Grunt 1: 12 injury"), ("Roll HT", "Then Grunt 1")):
        pressed = await squad.press("gm", attack, label)
        assert (len(pressed.messages), len(channel(squad)), told in squad.now_reads(attack)) == (1, before, True)
    assert "Roll HT" not in squad.now_reads(attack)
    for asked_again in ("Roll HT", "Take hits"):
        await squad.press("gm", attack, "Undo")
        assert asked_again in squad.now_reads(attack)


async def test_the_last_players_card_keeps_next_round_once_it_is_answered(squad):
    attack = await squad.run("@ann /done", "@bob /done", "@cat /attack target:Grunt 1")
    await squad.press("gm", attack, "Dodge")
    assert "Round 3" in await squad.press("gm", attack, "Next round")


@pytest.mark.parametrize("mend", ["/undo", "/amend step:{} void:true"])
async def test_a_roll_that_is_taken_back_leaves_every_card_that_told_it(squad, loaded_dice, mend):
    await squad.run("/edit unit unit:Vega hp:10 armor:0")
    attacks = [await squad.run(f"/attack by:Grunt {n} target:Vega bypass:true weapon:6 cr skill:12") for n in (1, 2)]
    for attack in attacks:
        await squad.press("ann", attack, "Take hits")
    loaded_dice(6, 6, 4)
    await squad.press("ann", attacks[1], "Roll HT")
    assert ["stunned" in squad.now_reads(attack) for attack in attacks] == [True, True]
    mended = await squad.say(mend.format((await squad.stored()).last_step))
    if "amend" in mend:
        await squad.press("gm", mended, "Confirm")
    assert [("stunned" in card, "Roll HT" in card) for card in map(squad.now_reads, attacks)] == [(False, True)] * 2


async def test_answered_ordnance_no_longer_says_that_it_waits(server, loaded_dice):
    loaded_dice()
    sent = await server.run(
        "/encounter example scenario:fleet", "/attack by:Viper target:Bastion weapon:salvo launcher"
    )
    waiting = ("wait for point defence", "to be answered", "PDS ready")
    assert [words in server.now_reads(sent) for words in waiting] == [True] * 3
    await server.press("gm", sent, "Point defence")
    assert [words in server.now_reads(sent) for words in waiting] == [False] * 3
    assert server.now_reads(sent).startswith("Bastion: ")


async def test_an_amendment_changes_the_answer_on_the_attacks_card(squad):
    attack = await squad.run("@cat /attack target:Grunt 1 shots:1")
    await squad.press("gm", attack, "Take hits")
    step = (await squad.stored()).last_step
    await squad.press("gm", await squad.run(f"/amend step:{step} damage:30 cr"), "Confirm")
    assert "26 injury" in squad.now_reads(attack)


async def test_whoever_answers_from_another_card_is_shown_the_result(squad):
    await squad.run("/hit target:Grunt 1 damage:60")
    rolled = await squad.press("gm", await squad.live_card(), "Roll HT")
    assert (rolled.posts_nothing, "9 against 10" in shown(text_of(rolled.result.response.message))) == (True, True)


@pytest.mark.parametrize("trouble", ["scrolled away", "buried in chat", "deleted", "pings a player"])
async def test_an_answer_that_would_be_missed_there_gets_a_card_of_its_own(squad, trouble):
    attack = await squad.run("/attack by:Grunt 1 target:Vega bypass:true weapon:19 cr skill:12")
    console = await Console.typed(squad, "gm" if trouble == "pings a player" else "ann", "unit:Vega")
    if trouble == "scrolled away":
        await squad.run(*["/hit target:Grunt 2 damage:1"] * 7)
    for _ in range(12 if trouble == "buried in chat" else 0):
        await squad.people["bob"].send(squad.channel, "Meanwhile")
    if trouble == "deleted":
        await squad.delete(attack.messages[-1])
    answered = await console.press("Take hits")
    assert (answered.posts_nothing, "Vega: 15 injury" in answered.public) == (False, True)


async def test_a_masked_defenders_figures_are_behind_the_attacks_card(squad):
    attack = await squad.run("/edit unit unit:Grunt 1 visibility:masked", "@cat /attack target:Grunt 1")
    await squad.press("gm", attack, "Dodge")
    assert ("Grunt 1 is hit" in squad.now_reads(attack), "against 8" in squad.now_reads(attack)) == (True, False)
    assert "against 8" in await squad.press("gm", attack, "Figures")
    await squad.refuses(squad.press("cat", attack, "Figures"), "figures")


async def test_next_names_the_silent_players_that_it_passes(squad):
    await squad.run("@ann /done", "@bob /attack target:Grunt 1 rolled:17")
    assert "Passed last turn without acting: Lin (@someone)\n" in (await squad.run("/next")).public
    assert "Passed last turn without acting: Lin" in await squad.run("/log")
    assert "Passed" not in await squad.run("@ann /done", "@bob /done", "@cat /done", "/next")


async def test_a_forced_move_names_the_players_units_that_had_no_order(server):
    await server.run("/encounter example scenario:fleet", "/crew unit:Aerie, Dart user:ann")
    moved = await server.run("/encounter settings order:plotted", "@ann /plot unit:Aerie order:hold", "/next")
    assert "Passed with no order: Dart (@someone)\n" in moved.public


async def test_a_move_that_is_voided_warns_those_whose_orders_it_showed(server):
    await server.run("/encounter example scenario:bridge", "/crew unit:Halcyon user:ann")
    await server.run("/encounter settings order:plotted", "@ann /plot order:P1", "/next")
    voided = await server.press("gm", await server.run("/amend step:5 void:true"), "Confirm")
    assert ("ann" in voided.pinged, "Everyone has seen the orders of Halcyon" in voided.public) == (True, True)


async def test_the_live_card_has_a_line_for_a_unit_and_puts_like_enemies_together(squad):
    await squad.run("/hit target:Grunt 3 damage:9", "/hit target:Grunt 1 damage:9999")
    assert (await live_text(squad)).partition("\n\n")[2].splitlines() == [
        "Boarders",
        *(f"{unit} shield 20/20 · HP 12/12" for unit in PLAYERS.values()),
        "Guards",
        "Grunt 1 HP -9905/90 · destroyed",
        "Grunt 2, 4-5 HP 90/90",
        "Grunt 3 HP 85/90",
    ]
