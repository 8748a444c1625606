"""What players may do under trust:gm, and under any trust."""

from typing import Literal

import pytest

from bot.rules import Encounter, GurpsUnit, Header, actions, trust
from bot.rules.state.party import Audience
from tests.fight import refused
from tests.server import text_of
from tests.uploads import saved, sheet


@pytest.fixture
async def table(server):
    await server.run(
        "/add unshielded name:Orc hp:10 speed:5",
        "@ann /add depleting name:Kite dr:100 facings:2 power:200 engineering:12 speed:6",
        "@ann /weapon add name:Gun damage:1d skill:12 shots:3",
        "/hit target:Kite damage:150 facing:front",
        "/encounter settings trust:gm",
    )
    return server


async def names(server):
    return [unit.name for unit in (await server.stored()).encounter.units]


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("/attack target:Orc skill:99", "a skill or a weapon that is not saved"),
        ("/attack target:Orc modifier:87", "a modifier above 0"),
        ("/attack target:Orc bypass:true wounding:100", "give bypass or wounding"),
        ("/attack target:Orc shots:4", "more shots than the weapon has"),
        ("/shift-power to:front skill:99", "give skill"),
        ("/shift-power to:front modifier:1", "a modifier above 0"),
        ("/recharge divert:9999", "divert more than the screen draws"),
        ("/edit shield unit:Kite dr:999", "make that change"),
    ],
)
async def test_a_player_acts_only_with_saved_figures(table, line, saying):
    await table.refuses(f"@ann {line}", saying)
    await table.run("/encounter settings trust:open", f"@ann {line}")


async def test_what_is_saved_or_less_needs_no_gm(table):
    await table.run("@ann /attack target:Orc shots:2 modifier:-3", "@ann /shift-power to:front")
    await table.run("/next", "/edit shield unit:Kite points:9", "@ann /recharge divert:200", "@ann /shields state:down")


async def test_a_player_acts_only_in_turn(table):
    await table.run("@ann /done")
    await table.refuses("@ann /attack target:Orc", "Your turn is over, since you have said Done")
    await table.run("/encounter settings order:turns", "/next", "@ann /attack target:Orc", "@ann /next")
    for line in ("/attack target:Orc", "/shift-power to:front", "/recharge drop:all", "/shields state:down"):
        await table.refuses(f"@ann {line}", "Kite outside its turn")


def test_an_action_or_an_option_that_nobody_has_listed_is_denied():
    class Teleport(actions.UnitAction):
        type: Literal["teleport"] = "teleport"

    class Boosted(actions.Switch):
        boost: int = 0

    fight = Encounter(header=Header(live=True, trust="gm"), units=(GurpsUnit(id=1, name="Tom", crew=(7,)),))
    trust.check(fight, Boosted(unit=1, up=True), Audience(7))
    for action in (Teleport(unit=1), Boosted(unit=1, up=True, boost=9)):
        with refused("trust_gm"):
            trust.check(fight, action, Audience(7))


@pytest.mark.parametrize(
    ("line", "shown", "result"),
    [
        ("/add unshielded name:Pet hp:99999", "HP 99999/99999", "Pet joins"),
        ("/add copy unit:Kite count:2", "Kite 2 and 1 more like it", "2 units join"),
        ("/weapon add name:Doom damage:100dx100", "Doom 100d×100", "weapon saved"),
        ("/remove unit:Kite", "Kite leaves", "Kite leaves"),
    ],
)
async def test_new_figures_wait_for_a_gm_however_long(table, line, shown, result):
    before = (await table.stored()).encounter
    request = await table.run(f"@ann {line}")
    assert (shown in request.public, request.pinged, (await table.stored()).encounter) == (True, {"gm"}, before)
    await table.refuses(table.press("ann", request, "Approve"), "cannot approve your own request")
    await table.refuses(table.press("bob", request, "Approve"), "Only a GM")
    await table.refuses(table.press("bob", request, "Decline"), "Only a GM")
    await table.run("/next")
    await table.restart()
    approved = await table.press("gm", request, "Approve")
    assert (result in approved.public, approved.pinged) == (True, {"ann"})
    assert table.now_reads(request).startswith("Request approved: ")


async def test_an_import_waits_too_and_stays_the_players(table):
    request = await table.say("@bob /import", file=("zoe.gcs", saved(sheet())))
    assert ("Left out" in request, await names(table)) == (True, ["Orc", "Kite"])
    await table.press("gm", request, "Approve")
    await table.run("@bob /attack target:Orc weapon:" + (await table.unit("Zoë Marsh")).weapons[0].name)


async def test_a_request_is_declined_or_withdrawn(table):
    declined = await table.press("gm", await table.run("@ann /remove unit:Kite"), "Decline")
    assert ("Request declined: Kite" in declined.public, declined.pinged) == (True, {"ann"})
    request = await table.run("@ann /remove unit:Kite")
    await table.press("ann", request, "Decline")
    assert (table.now_reads(request), await names(table)) == ("Request withdrawn: Kite", ["Orc", "Kite"])


async def test_a_hidden_units_request_tells_the_gm_and_not_the_channel(table):
    asked = await table.run("@bob /add unshielded name:Spy hp:99999 visibility:unseen")
    request = await table.press("bob", asked, "Go ahead")
    assert request.pinged == {"gm"}
    await table.refuses(table.press("ann", request, "Figures"), "Only a GM")
    assert "HP 99999/99999" in await table.press("gm", request, "Figures")
    assert (await table.press("gm", request, "Approve")).private
    assert "Spy" not in "".join(map(text_of, table.channel.history(viewer=table.people["ann"])))


async def test_a_request_does_not_outlive_its_fight_or_its_crew(table):
    request = await table.run("@ann /remove unit:Kite")
    await table.run("/crew unit:Kite user:ann remove:true")
    await table.refuses(table.press("gm", request, "Approve"), "Only Kite's crew")
    request = await table.run("@ann /add unshielded name:Pet")
    between = await table.run("/encounter end", "@bob /add unshielded name:Bob")
    await table.refuses(table.press("gm", request, "Approve"), "its fight is over")
    await table.run("/encounter start")
    assert "Bob joins" in await table.press("gm", between, "Approve")


async def test_a_player_has_only_so_many_requests_waiting(table):
    await table.run(*["@ann /remove unit:Kite"] * 25)
    await table.refuses("@ann /remove unit:Kite", "25 requests")


async def test_nobody_is_put_off_a_crew_by_someone_who_joined_later(server):
    await server.run("/add unshielded name:Orc", "@ann /add unshielded name:Kite", "@ann /crew user:bob")
    await server.run("@bob /crew user:cat")
    await server.refuses("@bob /crew user:ann remove:true", "before you")
    await server.refuses("@cat /crew user:bob remove:true", "before you")
    await server.run("@cat /crew user:cat remove:true", "@ann /crew user:bob remove:true")


async def test_someone_who_has_left_a_hidden_units_crew_is_refused_their_requests_figures(table):
    request = await table.run("/edit unit unit:Kite visibility:unseen", "@ann /remove unit:Kite")
    await table.run("/crew unit:Kite user:ann remove:true")
    await table.refuses(table.press("ann", request, "Figures"), "only for the unit's crew")
