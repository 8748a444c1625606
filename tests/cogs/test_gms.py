"""Nobody is shown a secret by becoming a GM, or by being one, without its owner's knowing."""

import pytest

from tests.uploads import saved, ship

BOSS = "/add video-game name:Boss dr:777 visibility:unseen"


async def gms(server, where=None):
    stored = await server.stored(where)
    return {name for name, member in server.people.items() if member.id in map(stored.people.get, stored.party.gms)}


async def test_someone_who_is_no_gm_is_asked_before_the_gms_see_their_hidden_unit(server):
    await server.run("@ann /add unshielded name:Ann", "/add unshielded name:Orc")
    upload = {"file": ("ship.json", saved(ship()))}
    for line, extra in [
        (BOSS, {}),
        ("/edit unit unit:Orc visibility:masked", {}),
        ("/import visibility:masked", upload),
    ]:
        asked = await server.say(line, **extra)
        assert (asked.private, asked.pinged) == (True, set())
        assert server.people["ann"].mention in asked.raw
    assert [(unit.name, unit.visibility) for unit in (await server.stored()).encounter.units][1:] == [("Orc", "open")]
    await server.press("gm", await server.run(BOSS), "Go ahead")
    assert "777" in await server.run("@ann /status private:true")


@pytest.mark.parametrize(("button", "now"), [("Make them a GM too", {"ann", "gm"}), ("Hand over", {"gm"})])
async def test_they_can_ask_to_be_made_a_gm(server, button, now):
    asked = await server.run("@ann /add unshielded name:Ann", BOSS)
    request = await server.press("gm", asked, "Ask to be a GM")
    assert (request.pinged, "Boss" in request.public) == ({"ann"}, False)
    await server.refuses(server.press("bob", request, button), "Only a GM")
    await server.refuses(server.press("gm", request, button), "Only a GM")
    await server.press("ann", request, button)
    assert await gms(server) == now
    assert "Hand over" not in server.now_reads(request)
    await server.press("gm", asked, "Go ahead")
    assert ("777" in await server.run("@ann /status private:true")) == ("ann" in now)


async def step_down(server, where=None):
    asked = await server.run("/encounter gm user:gm remove:true", where=where)
    assert ("Manage Server" in asked, await gms(server, where)) == (True, {"gm"})
    await server.press("gm", asked, "Confirm")


async def be_forgotten(server, where=None):
    asked = await server.run("/forget-me")
    assert ("Manage Server" in asked, f"<#{(where or server.channel).id}>" in asked.raw) == (True, True)
    await server.press("gm", asked, "Forget me")


@pytest.mark.parametrize("leave", [step_down, be_forgotten])
async def test_a_channel_with_secrets_whose_last_gm_leaves_needs_manage_server(server, leave):
    await server.run("/add unshielded name:Orc", BOSS, "/remove unit:Boss")
    await leave(server)
    assert "GM" not in await server.run("@bob /add unshielded name:Bob")
    assert "Boss" not in await server.run("@bob /log private:true")
    for line in ("/encounter gm user:bob", "/encounter start", "/encounter example scenario:squad", "/next"):
        await server.refuses(f"@bob {line}", "Manage Server")
    await server.run("@admin /encounter gm user:bob")
    assert "Boss" in await server.run("@bob /log private:true")


async def test_a_threads_secrets_do_not_pass_to_its_channels_gms(server):
    thread = await server.thread()
    await server.run(BOSS, where=thread)
    await step_down(server, thread)
    await server.run("@bob /add unshielded name:Bob")
    await server.run("@bob /add unshielded name:Bob", where=thread)
    assert await gms(server, thread) == set()


async def test_a_channel_with_no_secrets_goes_to_whoever_next_adds_a_unit(server):
    assert "Manage Server" not in await server.run("/add unshielded name:Orc", "/forget-me")
    await server.run("/encounter gm user:gm remove:true")
    await server.refuses("@bob /next", "name yourself")
    assert "is this channel's GM" in await server.run("@bob /add unshielded name:Bob")


@pytest.mark.parametrize("visibility", ["open", "masked"])
async def test_a_reveal_is_answered_in_private_and_the_channel_gets_a_card(server, visibility):
    await server.run("/add unshielded name:Tom", "/add unshielded name:Traitor Bob hp:9 visibility:unseen")
    answer = await server.run(f"/edit unit unit:Traitor Bob name:Hooded Man visibility:{visibility}")
    assert answer.messages[0].flags.ephemeral
    assert answer.public.startswith("Hooded Man is revealed")
    assert "name" not in answer.public


@pytest.mark.parametrize(
    "line",
    [
        "/add copy unit:Ghost name:Guard visibility:open",
        "/edit unit unit:Tom, Ghost hp:9",
        "/edit unit unit:Tom, Shade hp:9",
        "/condition unit:Tom, Ghost name:prone",
        "/place unit:Ghost, Tom at:0,0",
    ],
)
async def test_options_that_name_a_secret_are_answered_in_private_though_it_is_passed_over(server, line):
    await server.run("/add unshielded name:Tom", "/add unshielded name:Shade hp:9 visibility:masked")
    await server.run("/add unshielded name:Ghost hp:9 visibility:unseen", "/place unit:Ghost at:2,0")
    answer = await server.run("/condition unit:Ghost name:prone", line)
    assert answer.messages[0].flags.ephemeral
    assert answer.public
    assert "Ghost" not in answer.public


async def test_someone_who_has_since_become_the_last_gm_is_asked_again_before_being_forgotten(server):
    asked = await server.run(BOSS, "/encounter gm user:ann", "/forget-me")
    await server.run("@ann /encounter gm user:ann remove:true")
    again = await server.press("gm", asked, "Forget me")
    assert ("Manage Server" in again, await gms(server)) == (True, {"gm"})
    assert "forgotten" in await server.press("gm", again, "Forget me")


async def test_with_no_gm_a_player_is_told_that_the_next_will_see_their_secret(server):
    await server.run(BOSS)
    await step_down(server)
    assert "Whoever is made one will see Spy" in await server.run("@ann /add unshielded name:Spy visibility:unseen")


async def test_a_start_that_brings_secrets_in_does_not_outlast_a_new_gm(server):
    await server.run(BOSS)
    thread = await server.thread()
    asked = await server.run("/add unshielded name:Orc", "/encounter start from:#bridge keep:all", where=thread)
    await server.run("/encounter gm user:bob", where=thread)
    assert (await server.press("gm", asked, "Start")).refused
