import pytest

from tests.console import Console


@pytest.fixture
async def console(server, duel):
    await server.run("/hit target:Meridian damage:150 facing:front")
    return await Console.typed(server, "ann")


async def test_each_entry_is_a_whole_order_with_its_result(console):
    entries = console.entries("Screens")
    assert entries[:6] == [
        "Shift 50 from right to front: 350/400",
        "Shift 50 from rear to front: 350/400",
        "Shift 50 from left to front: 350/400",
        "Divert 100 MW: +25",
        "Drop the screen: +50",
        "Drop front: +12",
    ]
    assert console.menus["Screens"].options[0].description == "98.1% to succeed · leaves right at 350/400"


async def test_the_rare_orders_are_behind_one_entry(console):
    *likely, more = console.entries("Screens")
    assert (more, [entry for entry in likely if entry.startswith(("Lower", "Standing"))]) == ("More orders…", [])
    await console.more()
    assert {"Standing order to divert 100 MW: +25 a turn", "Lower the screen", "Lower the rear"} < set(
        console.entries("More")
    )
    assert console.buttons == ["Shift another amount", "Divert another amount", "Back"]
    await console.press("Back")
    assert console.entries("Screens") == [*likely, more]


async def test_every_order_on_offer_can_be_carried_out(server, console):
    orders = [("Screens", entry) for entry in console.entries("Screens")[:-1]]
    await console.more()
    orders += [("More", entry) for entry in console.entries("More")]
    for menu, order in orders:
        console = await Console.typed(server, "ann")
        if menu == "More":
            await console.more()
        assert (await console.choose(menu, order)).public, order
        await server.run("/undo")
    assert len(orders) > 15


async def test_what_has_been_done_this_turn_is_no_longer_offered(console):
    for order in ("Standing order to divert", "Lower the rear"):
        await console.more()
        await console.choose("More", order)
    entries = console.entries("Screens")
    await console.more()
    entries += console.entries("More")
    assert not [entry for entry in entries if entry.startswith(("Divert", "Drop", "Lower the rear"))]
    assert {"Cancel the standing order", "Raise the rear"} < set(entries)


async def test_other_amounts_have_forms(server, console):
    await console.submit(await console.form("Divert another amount"), divert="40 MW", repeat="Yes")
    assert "Front 310/400" in console.text
    assert (await server.unit("Meridian")).shield.order.divert == 40
    shift = await console.form("Shift another amount")
    await server.refuses(console.submit(shift, to="bow", amount="99"), "from 1 to 50")
    shift = await console.form("Shift another amount")
    assert "against 14" in (await console.submit(shift, to="bow", from_="aft", amount="9", modifier="-2")).public


async def test_a_burned_out_facing_is_offered_for_repair_to_a_gm_alone(server, duel):
    await server.run("/edit shield unit:Meridian facing:left points:0")
    assert "Repair left" not in (await Console.typed(server, "ann")).entries("Screens")
    assert "Repair left" in (await Console.typed(server, "gm", "unit:Meridian")).entries("Screens")


@pytest.mark.parametrize(
    ("unit", "entries"),
    [
        (
            "video-game dr:9 variants:adjustable",
            ["Take cover", "Go prone", "Reinforce the front", "Reinforce the rear", "Lower the screen"],
        ),
        ("full-thrust hull:9 generators:1", ["Lower the screen"]),
    ],
)
async def test_each_kind_has_its_own_orders(server, unit, entries):
    await server.run(f"/add {unit} name:Kite")
    assert (await Console.typed(server, "gm")).entries("Screens") == entries


async def test_a_lost_generator_is_offered_for_damage_control(server):
    await server.run("/add full-thrust name:Ajax hull:9 generators:2", "/edit ship unit:Ajax working:1")
    console = await Console.typed(server, "gm")
    assert "on 4+" in (await console.choose("Screens", "Damage control with 3 parties: a generator on 4+")).public


def entry(console, start):
    return next(each for menu in console.menus.values() for each in menu.options if each.label.startswith(start))


async def test_a_standing_order_is_offered_and_confirmed_as_it_will_run(server, loaded_dice):
    loaded_dice()
    await server.run("/encounter example scenario:bridge", "/hit target:Halcyon damage:90 facing:front")
    await server.run("/attack by:Halcyon weapon:Phaser target:Marauder facing:front")
    console = await Console.typed(server, "gm", "unit:Halcyon")
    await console.more()
    offer = entry(console, "Standing order to divert 150")
    assert offer.label == "Standing order to divert 150 MW: +37 a turn"
    assert offer.description.startswith("No power for the Phaser while it runs")
    confirmed = await console.choose("More", offer.label)
    assert ("for up to 37" in confirmed, "too little power for the Phaser" in confirmed) == (True, True)
    before = (await server.unit("Halcyon")).shield.points["front"]
    await server.run("/next rounds:1")
    assert (await server.unit("Halcyon")).shield.points["front"] == before + 37


@pytest.mark.parametrize(("is_late", "until"), [(False, "its next turn"), (True, "the turn after next")])
async def test_a_drop_is_offered_for_as_long_as_it_will_last(server, console, is_late, until):
    if not is_late:
        await server.run("/next")
    console = await Console.typed(server, "ann")
    offer = entry(console, "Drop the screen")
    assert offer.description == f"What is dropped stops nothing until {until}"
    assert f"stops nothing until {until}" in await console.choose("Screens", offer.label)


async def test_a_late_standing_order_to_drop_is_offered_with_its_empty_turn(server, console):
    await console.more()
    offer = entry(console, "Standing order to drop the screen")
    assert offer.description.startswith("+50 points now, and none from the drop next turn")
    confirmed = await console.choose("More", offer.label)
    assert "gives nothing more next turn" in confirmed
    assert "stops nothing while the order runs" in confirmed.public
    assert "stays down" in entry(console, "Raise the screen").description
