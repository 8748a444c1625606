"""A plotted battle by taps."""

import pytest

from bot.rules.ledger import Ledger
from tests.console import Console


async def example(server, scenario, **crews):
    """Gives the card that calls for orders."""
    opened = await server.run(f"/encounter example scenario:{scenario}")
    for who, units in crews.items():
        await server.run(*(f"/crew unit:{unit} user:{who}" for unit in units))
    return await server.press("gm", opened, "Plot moves")


def picture(server, console):
    (file,) = console.message.attachments
    return server.room.file(file)


async def test_a_move_is_four_taps_with_its_end_drawn_first(server):
    console = await Console.from_card(server, "ann", await example(server, "bridge", ann=["Halcyon"]))
    drawn = [picture(server, console)]
    assert console.entries("Turn") == ["Port 2", "Port 1", "Straight on", "Starboard 1", "Starboard 2"]
    for menu, entry in (("Turn", "Port 2"), ("Velocity", "Velocity 6")):
        await console.choose(menu, entry)
        drawn.append(picture(server, console))
    assert (len(set(drawn)), (await server.unit("Halcyon")).sealed) == (3, None)
    assert "Seal P2+2: ends at (1.5, 5.6), heading 12, velocity 6" in console.text
    assert "Marauder range 19.7, bearing 2, to your front" in console.text
    assert "Done" not in console.buttons, "it would drop what is picked"
    sealed = await console.press("Seal")
    assert (console.taps, "P2" in sealed.public, "Seal" in console.buttons) == (4, False, False)
    await server.run("/done")
    assert (await server.unit("Halcyon")).position.at == (1.5, 5.6)


async def test_a_sharper_turn_takes_thrust_from_the_velocity(server):
    console = await Console.from_card(server, "gm", await example(server, "bridge"))
    await console.choose("Velocity", "Velocity 8")
    await console.choose("Turn", "Starboard 1")
    assert console.chosen("Velocity") == ["Velocity 7 (+3)"]


@pytest.mark.parametrize("thrust", [1, 12, 13, 10_000])
async def test_any_thrust_fits_the_menus(server, thrust):
    await example(server, "bridge")
    await server.run(f"/edit unit unit:Halcyon thrust:{thrust}", "/place unit:Halcyon at:0,0 velocity:5000")
    speeds = (await Console.typed(server, "gm")).entries("Velocity")
    assert {"Velocity 5000", f"Velocity {5000 + min(thrust, 5000)} (+{min(thrust, 5000)})"} <= set(speeds)


async def test_the_last_seal_says_that_it_starts_the_move_and_a_double_tap_does_nothing(server):
    card = await example(server, "bridge", ann=["Halcyon"], bob=["Marauder"])
    ann, bob = [await Console.from_card(server, who, card) for who in ("ann", "bob")]
    assert (await bob.press("Seal")).posts_nothing
    assert bob.labels == ["(Sealed)"], "nothing else takes its place"
    await server.restart()
    assert ann.labels == ["Seal", "Suggest", "Done"]
    await server.refuses(ann.press("Seal"), "it would now start the move")
    assert ann.labels == ["Seal and move", "Suggest", "Done and move"]
    drawn = ann.message
    assert "all move" in (await ann.press("Seal")).public
    assert (await server.press_again("ann", drawn, "Seal")).refused


async def test_ordnance_is_aimed_and_cancelled_by_taps(server, loaded_dice):
    loaded_dice()
    console = await Console.from_card(server, "bob", await example(server, "fleet", bob=["Viper"]))
    for entry in ("Launch a heavy", "Cancel", "Launch a salvo at Aerie", "Launch a salvo at Aerie"):
        await console.choose("Launch", entry)
    assert "Launch 2x salvo at (-1, 0)" in console.text
    assert not [entry for entry in console.entries("Launch") if "salvo" in entry]
    await console.press("Seal")
    await server.run("/next")
    assert len((await server.unit("Aerie")).incoming) == 2
    assert not [entry for entry in (await Console.typed(server, "bob")).entries("Weapon") if "missile" in entry]


async def test_fighters_go_to_a_unit_or_a_way_and_a_distance(server):
    await example(server, "fleet", ann=["Aerie"])
    await server.run("@ann /launch", "@ann /plot unit:Aerie order:hold")
    console = await Console.typed(server, "ann")
    await console.choose("Go", "Towards 12")
    await console.choose("Distance", "Distance 24")
    assert (console.chosen("Go"), console.entries("Distance")[-1]) == (["Towards 12 o'clock"], "Distance 24")
    await console.press("Seal")
    await console.choose("Go", "To Warhound")
    await console.press("Seal")
    await server.run("/next")
    assert [(await server.unit(f"Aerie fighters {n}")).position.at for n in (1, 2)] == [(-4, 24), (13, 0)]


async def test_a_group_is_drawn_no_farther_than_it_can_go(server, monkeypatch):
    await example(server, "fleet", ann=["Aerie"])
    await server.run(
        "@ann /launch groups:1", "@ann /plot unit:Aerie order:hold", "/place unit:Viper at:-4,90 velocity:0"
    )
    console, drawn = await Console.typed(server, "ann"), []
    monkeypatch.setattr("bot.cards.sheets.map_card._draw", lambda tableau: drawn.append(tableau) or b"png")
    await console.choose("Go", "To Viper")
    assert drawn[-1].overlay.plotted.at == (-4, 24)


async def test_the_console_asks_for_no_range_and_again_measures_afresh(server, loaded_dice):
    loaded_dice()
    await server.run("/encounter example scenario:fleet", "/attack by:Bastion target:Viper range:3 arc:F", "/next")
    console = await Console.typed(server, "gm", "unit:Bastion")
    assert console.entries("Weapon") == ["All guns", "beam 3", "beam 2", "torpedo"]
    assert 'All guns on Viper at 16.03" in arc F' in console.text
    assert 'at 16.03"' in (await console.press("Again")).public
    await server.run("/next", "/place unit:Viper at:-30,4")
    console = await Console.typed(server, "gm", "unit:Bastion")
    assert ("bears on that target" in console.text, {"Fire", "Again"} & set(console.buttons)) == (True, set())
    await server.run("/place unit:Viper at:none")
    assert "Again" not in (await Console.typed(server, "gm", "unit:Bastion")).buttons, "the last range was the map's"


async def test_a_grenade_on_the_map_needs_no_picking_of_bystanders(server, loaded_dice):
    loaded_dice()
    await server.run("/encounter example scenario:squad", "/encounter settings scale:2")
    await server.run("/place unit:Vega at:0,-4", "/place unit:Lin, Okoro, Warden at:none")
    await server.run("/place unit:Grunt* at:0,0 heading:12")
    console = await Console.typed(server, "gm", "unit:Vega")
    await console.choose("Target", "Grunt 1")
    await console.choose("Weapon", "Grenade")
    assert "Also in the blast: Grunt 2 at 4, Vega at 8" in console.text
    assert "Grunt 5 at 16" in (await console.press("Fire")).public


async def take_a_turn(console):
    """Turn after the nearest foe, and fire all that bears."""
    for _ in range(40):
        if answer := next((label for label in console.buttons if label.startswith(("Always", "Roll"))), None):
            await console.press(answer)
        elif {"Seal", "Seal and move"} & set(console.buttons):
            if "Turn" in console.menus and not any(f"{side}\n" in console.text for side in ("arc F", "front")):
                await console.choose("Turn", "Port")
            if "all move" in (await console.press("Seal")).public:
                return
        elif "Seal your orders" in console.text:
            return
        elif "Choose a target" in console.text or "Choose the weapon" in console.text:
            await console.choose("Target" if "a target" in console.text else "Weapon", "")
        elif "Fire" in console.buttons and "to hit" in console.text and console.taps < 4:
            await console.press("Fire")
            console.taps = 4
        else:
            await console.press("Done")
            return


@pytest.mark.long
async def test_two_players_fight_it_to_the_end_by_taps(server, seeded_dice):
    await example(server, "bridge", ann=["Halcyon"], bob=["Marauder"])
    for _ in range(200):
        channel = await server.stored()
        if channel.encounter.header.is_decided:
            return
        person = channel.people[Ledger(channel.encounter, channel.party).awaited[0]]
        who = next(name for name, member in server.people.items() if member.id == person)
        await take_a_turn(await Console.from_card(server, who, await server.live_card()))
    pytest.fail("both still stand")


async def test_one_crewmate_seals_and_another_shifts_power_and_each_sees_the_other(server, loaded_dice):
    loaded_dice()
    card = await example(server, "bridge", ann=["Halcyon"], bob=["Halcyon"], cat=["Marauder"])
    ann, bob = [await Console.from_card(server, who, card) for who in ("ann", "bob")]
    await ann.choose("Turn", "Port 1")
    await ann.press("Seal")
    assert "Skill roll" in (await bob.choose("Screens", "Shift")).public
    assert (bob.labels, bob.chosen("Turn")) == (["(Sealed)"], ["Port 1"])
    assert bob.footer.startswith("Meanwhile: Halcyon: orders sealed · P1")
    await ann.choose("Turn", "Port 2")
    await bob.choose("Screens", "Divert")
    assert not (await ann.press("Seal")).refused
    assert ann.footer.startswith("Meanwhile: Halcyon: ")
    assert "recharged" in ann.footer.splitlines()[0]


async def test_a_seal_never_replaces_an_order_that_its_console_did_not_show(server):
    card = await example(server, "bridge", ann=["Halcyon"], bob=["Halcyon"], cat=["Marauder"])
    ann, bob = [await Console.from_card(server, who, card) for who in ("ann", "bob")]
    await bob.choose("Turn", "Starboard 1")
    await ann.choose("Turn", "Port 1")
    await ann.press("Seal")
    await server.refuses(bob.press("Seal"), "Halcyon: orders sealed")
    assert bob.footer.startswith("Seal: S1 · in place of P1")
    await bob.press("Seal")
    assert (await server.unit("Halcyon")).sealed.course.turn == 1


async def test_a_picked_order_is_kept_while_another_ship_is_given_its_own(server):
    card = await example(server, "fleet", ann=["Aerie", "Bastion"])
    console = await Console.from_card(server, "ann", card)
    await console.choose("Turn", "Port 1")
    await console.choose("Unit", "Bastion")
    assert (console.chosen("Turn"), console.buttons) == (["Straight on"], ["Seal", "Suggest"]), (
        "Done would drop the pick"
    )
    assert "Picked, and not yet sealed: Aerie" in console.footer
    await console.choose("Unit", "Aerie")
    assert console.chosen("Turn") == ["Port 1"]
    await console.choose("Unit", "Bastion")
    await console.press("Seal")
    assert (console.chosen("Unit"), console.chosen("Turn")) == (["Aerie"], ["Port 1"])


async def test_a_moves_card_keeps_done_for_as_long_as_firing_is_open(server, loaded_dice):
    loaded_dice()
    await example(server, "fleet", ann=["Bastion"])
    move = await server.run("/plot unit:Viper order:hold launch:salvo at Bastion", "/next")
    await server.press("ann", move, "Point defence")
    assert server.now_reads(move).endswith("Play\nDone\nNext\nUndo")
    await server.run("/undo steps:2", "/redo")
    assert "\nDone\n" in server.now_reads(move)
    await server.run("/next")
    await server.press("ann", move, "Point defence")
    assert "\nDone\n" not in server.now_reads(move)
