"""A duel between Ann and Bob, from the challenge to its end."""

import pytest

from tests.console import Console
from tests.forms import choose, edit, paste, submit, upload

AJAX = "Ajax\nAt: 0,0; Heading: 3\nHull: 20\nSystems: 2x beam 3, fire control, drive 4"
WOLF = "Wolf\nAt: 9,0; Heading: 9\nHull: 20\nSystems: 2x beam 3, fire control, drive 4"
GHOST = "\n\nGhost\nAt: 20,20; Visibility: unseen\nHull: 77777"


async def header(server):
    return (await server.stored()).encounter.header


async def accept(server):
    return await server.press("bob", await server.run("@ann /encounter duel opponent:bob"), "Accept")


async def ready(server, who):
    return await server.press(who, await server.run(f"@{who} /play"), "Ready")


async def concede(server, who):
    return await server.press(who, await server.press(who, await server.live_card(), "Concede"), "Concede")


async def muster_both(server):
    await accept(server)
    await paste(server, AJAX, "ann")
    await paste(server, WOLF + GHOST, "bob")
    await ready(server, "ann")
    return await ready(server, "bob")


@pytest.fixture
async def duel(server):
    await server.run("/encounter gm user:gm")
    await muster_both(server)
    return server


@pytest.fixture
async def moved(duel):
    await duel.run("@ann /plot order:0", "@bob /plot unit:Wolf order:0")
    return duel


async def test_from_the_challenge_to_a_concession_by_taps_and_across_restarts(server):
    challenge = await server.run("@ann /encounter duel opponent:bob")
    assert challenge.pinged == {"bob"}
    await server.restart()
    begun = await server.press("bob", challenge, "Accept")
    assert begun.pinged == {"ann"}
    for who, at in (("ann", "0,0"), ("bob", "9,0")):
        form = await server.press(who, await server.press(who, begun, "Play"), "Paste ships")
        fleet = await submit(server, who, form, "Viper\nHull: 20\nSystems: beam 3, fire control, drive 4")
        await server.refuses(server.press(who, fleet, "Ready"), "Put these on the map first: Viper")
        placed = await submit(server, who, await server.press(who, fleet, "Place"), "", at)
        shown = await server.press(who, placed, "Ready")
    assert ("Viper 2" in shown.public, shown.pinged) == (True, {"ann", "bob"})
    await server.restart()
    for press in ("Seal", "Done"):
        for who in ("ann", "bob"):
            await (await Console.typed(server, who)).press(press)
    assert (await header(server)).round == 2
    assert "Red concedes, and Blue wins" in await concede(server, "bob")
    assert "Blue wins" in await server.run("/encounter history")
    assert (await server.stored()).is_vacant


async def test_a_challenge_is_answered_only_by_its_opponent(server):
    await server.refuses("@ann /encounter duel opponent:ann", "cannot duel yourself")
    challenge = await server.run("@ann /encounter duel opponent:bob")
    await server.refuses(server.press("ann", challenge, "Accept"), "cannot approve your own")
    await server.run("/encounter gm user:gm")
    await server.refuses(server.press("gm", challenge, "Accept"), "for someone else")
    assert "Challenge declined" in await server.press("bob", challenge, "Decline")
    await server.run("/add unshielded name:Tom")
    await server.refuses("@ann /encounter duel opponent:bob", "A fight is going on")


async def test_a_fleet_is_built_freely_until_ready_which_can_be_taken_back(server):
    await paste(server, AJAX, "ann")
    await server.run("@ann /roster save", "@ann /encounter end")
    await accept(server)
    await choose(server, "ann", await server.run("@ann /play"), "Ajax")
    for line in ("/edit ship unit:Ajax hull:30", "/place unit:Ajax at:1,1", "/weapon add name:Gun damage:beam 1"):
        assert (await server.run(f"@ann {line}")).private
    await server.refuses("@ann /next", "fleets have yet to appear")
    await server.refuses("@ann /edit unit unit:Ajax side:Red", "each player is one side")
    await ready(server, "ann")
    await server.refuses("@ann /edit ship unit:Ajax hull:40", "your fleet is fixed")
    await paste(server, WOLF, "bob")
    await server.run("@ann /undo", "@ann /edit ship unit:Ajax hull:40")


async def test_unseen_ships_leave_no_gap_in_a_fleets_numbers_or_its_line(server):
    await accept(server)
    await paste(server, "Viper 1\nHull: 5; Visibility: unseen", "ann")
    await paste(server, "Viper x2\nHull: 5", "ann")
    await server.run("@ann /place unit:Viper* at:0,0")
    seen = [unit for unit in (await server.stored()).encounter.units if unit.once_ready == "open"]
    assert [(unit.name, unit.position.at.x) for unit in seen] == [("Viper 1", 0), ("Viper 2", 2)]


@pytest.mark.parametrize("line", ["/next", "/hit target:Ajax damage:5", "/add unshielded name:Tom", "/play", "/export"])
async def test_a_gm_has_no_say_in_it(duel, line):
    await duel.refuses(line, "duel")


async def test_but_can_stop_it_and_still_sees_nothing(duel):
    await duel.run("/encounter end")
    for line in ("/status private:true", "/log private:true", "/status unit:Ghost", "/edit ship unit:Ajax hull:1"):
        assert "77777" not in await duel.say(line)
    await duel.run("/undo")
    await duel.refuses("/undo", "stands")


async def test_a_duellist_who_is_a_gm_is_only_a_player_in_it(server):
    await server.run("@ann /encounter gm user:ann")
    await muster_both(server)
    assert "Ghost" not in await server.run("@ann /status private:true")
    assert "to approve" in await server.run("@ann /encounter end")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("/edit ship unit:Ajax hull:30", "Ajax: hull changed"),
        ("/place unit:Ajax at:5,5", "Ajax is at (5, 5)"),
        ("/add full-thrust name:Help hull:5", "Help joins"),
        ("/hit target:Wolf damage:beam 3", "To apply a hit"),
        ("/next", "To move on"),
        ("/encounter settings deadline:0", "No deadline"),
        ("/encounter end", "The encounter is over"),
        ("/undo", "Round 1: all move"),
    ],
)
async def test_what_would_need_a_gm_needs_the_opponent(moved, line, shown):
    before = (await moved.stored()).encounter
    request = await moved.run(f"@ann {line}")
    assert (shown in request.public, request.pinged, (await moved.stored()).encounter) == (True, {"bob"}, before)
    await moved.refuses(moved.press("ann", request, "Approve"), "cannot approve your own")
    await moved.refuses(moved.press("gm", request, "Approve"), "for someone else")
    as_posted = request.messages[-1]
    await moved.restart()
    assert "ann" in (await moved.press("bob", request, "Approve")).pinged
    assert (await moved.stored()).encounter != before
    await moved.refuses(moved.press_again("bob", as_posted, "Approve"), "has been answered")


async def test_what_was_agreed_is_not_reversed_alone(moved):
    await moved.press("bob", await moved.run("@ann /edit ship unit:Ajax hull:9"), "Approve")
    await moved.press("bob", await moved.run("@ann /undo"), "Approve")
    for who in ("ann", "bob"):
        assert "to approve" in await moved.run(f"@{who} /redo")
    assert (await moved.unit("Ajax")).hull == 20


async def test_a_concession_is_taken_back_only_if_the_winner_agrees(duel):
    closing = await concede(duel, "ann")
    await duel.refuses(duel.press("gm", closing, "Undo"), "stands")
    request = await duel.press("ann", closing, "Undo")
    assert (request.pinged, (await header(duel)).result.winner) == ({"bob"}, "Red")
    await duel.restart()
    await duel.press("bob", request, "Approve")
    assert ((await header(duel)).live, (await header(duel)).result.winner) == (True, None)


async def test_two_duellists_cannot_agree_to_redo_a_gms_next_fight(duel):
    await concede(duel, "ann")
    await duel.run("/encounter start", "/undo")
    await duel.refuses("@ann /redo", "undid")


async def test_an_approval_shows_the_opponent_nothing_of_a_hidden_unit(moved):
    request = await moved.run("@bob /edit ship unit:Ghost hull:88888")
    approved = await moved.press("ann", request, "Approve")
    assert not any(secret in told for secret in ("Ghost", "88888") for told in (request.public, approved))
    assert (await moved.unit("Ghost")).hull == 88888


async def test_an_amendment_shows_no_dice_until_it_is_approved(moved, loaded_dice):
    loaded_dice(5, 5, 5, 5)
    await moved.run("@ann /attack target:Wolf")
    request = await moved.run(f"@bob /amend step:{(await moved.stored()).last_step} void:true")
    assert (await moved.unit("Wolf")).current_hull < 20
    await moved.press("ann", request, "Approve")
    assert (await moved.unit("Wolf")).current_hull == 20


async def test_an_undo_that_was_asked_for_does_not_take_a_later_step_in_its_place(moved):
    request = await moved.run("@ann /undo")
    await moved.run("@bob /attack by:Wolf target:Ajax")
    await moved.refuses(moved.press("bob", request, "Approve"), "changed since that was asked")


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("/attack target:Wolf rolled:6 6 6 6", "limits of trust:gm"),
        ("/edit ship unit:Wolf hull:1", "only they may do that"),
        ("/encounter settings trust:open", "keeps its plotted orders"),
        ("/crew unit:Ajax user:cat", "each player is one side"),
        ("/encounter start", "A duel is going on"),
        ("/encounter gm user:ann", "A duel is going on"),
    ],
)
async def test_some_things_cannot_even_be_asked_for(moved, line, saying):
    await moved.refuses(f"@ann {line}", saying)


async def test_past_the_deadline_either_may_move_on(duel):
    await duel.run("@ann /plot order:0")
    (late,) = await duel.after_hours(49)
    assert ({user.name for user in late.mentions}, (await header(duel)).moved) == ({"ann"}, False)
    assert "all move" in await duel.press("ann", late, "Next")
    assert "to approve" in await duel.run("@ann /next")


class TestOnceItIsDecided:
    @pytest.fixture
    async def ending(self, moved):
        await moved.press("bob", await moved.run("@ann /hit target:Wolf damage:99"), "Approve")
        return await moved.run("@ann /done", "@bob /done")

    async def test_the_loser_may_end_it(self, moved, ending):
        assert "The encounter is over\n★ Blue holds the field" in await moved.press("bob", ending, "End fight")

    async def test_the_winner_must_ask_until_the_deadline(self, moved, ending):
        assert "to approve" in await moved.press("ann", ending, "End fight")
        (late,) = await moved.after_hours(49)
        await moved.press("ann", late, "End fight")
        assert not (await header(moved)).live

    async def test_a_player_who_has_only_an_unseen_ship_is_waited_for_and_may_reveal_it(self, moved, ending):
        await moved.press("bob", ending, "Play on")
        await moved.run("@ann /plot order:0", "@bob /plot unit:Ghost order:0")
        assert not (await header(moved)).moved
        await moved.run("@bob /done", "@ann /done")
        assert ((await header(moved)).round, (await header(moved)).moved) == (2, True)
        assert "Ghost is revealed" in (await moved.run("@bob /edit unit unit:Ghost visibility:open")).public
        assert not (await header(moved)).result


async def test_a_request_to_move_on_lapses_with_its_turn(duel):
    request = await duel.run("@ann /next")
    await duel.run("@ann /done", "@bob /done")
    await duel.refuses(duel.press("bob", request, "Approve"), "changed since that was asked")


async def test_a_request_shows_what_it_does_to_open_units_beside_hidden_ones(moved):
    request = await moved.run("@bob /place unit:Ghost, Wolf at:50,50")
    assert ("Wolf is at (50, 50)" in request.public, "Ghost" in request.public) == (True, False)


async def test_a_mustered_unit_is_edited_as_it_will_appear_and_stays_out_of_the_roster(server):
    await accept(server)
    await paste(server, AJAX + "\nVisibility: masked", "ann")
    await edit(server, "Ajax", "Visibility: masked", "Visibility: unseen", "ann")
    assert (await server.unit("Ajax")).once_ready == "unseen"
    await server.refuses("@ann /roster save", "Anyone can read the roster")


async def test_two_unseen_ships_keep_one_name_until_either_is_seen(server):
    await accept(server)
    for who, fleet in (("ann", AJAX), ("bob", WOLF)):
        await paste(server, fleet + GHOST, who)
        await ready(server, who)

    async def ghosts():
        return [unit.name for unit in (await server.stored()).encounter.units if unit.hull == 77777]

    assert await ghosts() == ["Ghost", "Ghost"]
    await server.run("@bob /edit unit unit:Ghost visibility:masked")
    assert await ghosts() == ["Ghost 2", "Ghost"]


async def test_a_player_whose_opponent_is_forgotten_can_end_it(duel):
    await duel.press("bob", await duel.run("@bob /forget-me"), "Forget me")
    assert "The encounter is over" in await duel.run("@ann /encounter end")


async def test_the_campaign_goes_on_after_it_with_its_party_and_its_settings(server):
    await server.run("/add unshielded name:Vega hp:12 owner:cat", "/hit target:Vega damage:5", "/encounter end")
    await muster_both(server)
    await concede(server, "ann")
    asked = await server.press("gm", await upload(server, "Scene: On\n\nParty"), "Run")
    assert "Ghost" not in asked
    await server.press("gm", asked, "Start")
    fight = (await server.stored()).encounter
    assert [(unit.name, unit.current_hp) for unit in fight.units] == [("Vega", 7)]
    assert (fight.header.trust, fight.header.deadline) == ("open", 0)
    assert "Ghost" not in await server.run("/log fight:2 private:true")
