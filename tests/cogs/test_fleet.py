"""A Full Thrust battle by typed commands and the buttons on its cards."""

from io import BytesIO

import pytest
from PIL import Image

from tests.server import text_of
from tests.ships import ESCORT
from tests.uploads import saved, ship


@pytest.fixture
async def fleet(server):
    """Ann's Escort, and Bob's missile carrier."""
    await server.run(
        f"/add full-thrust name:Escort hull:19 screen:standard owner:ann side:Blue systems:{ESCORT}",
        "/add full-thrust name:Viper hull:60 owner:bob side:Red "
        "systems:2x salvo launcher 2 loads, beam 1, needle, 2x pds, 2x hangar, Cloak",
        "/add full-thrust name:Hulk hull:900 count:2 side:Red",
    )
    return server


async def test_one_command_fires_all_that_bears_and_lists_the_rest(fleet):
    fired = await fleet.run("@ann /attack target:Hulk 1 range:14 arc:F")
    assert 'Escort fires with beam 3, 2x beam 2, torpedo at 14" in arc F' in fired
    assert "Not fired Out of range: beam 1" in fired
    assert "Escort · standard screen · has fired" in await fleet.run("/status")
    assert "has fired" not in await fleet.run("/next", "/status")


async def test_buttons_ask_for_the_arc(fleet):
    asked = await fleet.run("@ann /attack target:Hulk 1 range:14")
    assert asked.private
    assert [button.label for button in fleet.buttons(asked.messages[0])] == ["F", "FS", "AS", "A", "AP", "FP"]
    await fleet.refuses(fleet.press("ann", asked, "A"), "Out of arc")
    assert 'with beam 2 at 14" in arc FS' in (await fleet.press("ann", asked, "FS")).public


async def test_several_targets_share_the_guns(fleet):
    fired = await fleet.run("@ann /attack target:Hulk* range:14 arc:F")
    assert ("with beam 3, beam 2 at" in fired, "with beam 2, torpedo at" in fired) == (True, True)
    await fleet.refuses("@ann /attack target:Viper range:3 arc:A", "a target too many")


async def test_a_turn_for_four_ships_takes_one_command_each_or_one_for_all(server, loaded_dice):
    loaded_dice()
    await server.run("/encounter example scenario:fleet")
    for ship_name in ("Aerie", "Bastion", "Curlew", "Dart"):
        await server.run(f"/attack by:{ship_name} target:Warhound range:11 arc:F")
    await server.run("/attack by:Viper, Warhound, Yataghan, Zealot target:Aerie, Bastion range:11 arc:F")
    assert all(unit.this_turn.has_fired for unit in (await server.stored()).encounter.units)


async def test_a_threshold_crosses_systems_off_the_sheet_and_a_repair_brings_one_back(fleet, loaded_dice):
    whole = fleet.file(await fleet.run("/status unit:Escort"), "sheet.png")
    loaded_dice(1, 6, *[1] * 10, 6, 1)
    assert "beam 3 F, half of drive 4 lost" in await fleet.run("/hit target:Escort damage:5")
    card = await fleet.run("/status unit:Escort")
    assert "~~beam 3 F~~ (lost)" in card.raw
    assert ("drive 4 (thrust 2)" in card, "row 2, then 5+" in card) == (True, True)
    picture = fleet.file(card, "sheet.png")
    assert (Image.open(BytesIO(picture)).width, picture != whole) == (800, True)
    assert "beam 3 F is back" in await fleet.run("@ann /repair system:beam 3 parties:2 rolled:5")
    await fleet.refuses("@ann /repair system:drive", "No damage control party")


async def test_the_sheet_names_what_has_no_rule_and_keeps_it_as_text(server):
    card = await server.run("/add full-thrust name:Odd hull:9 systems:**x** @everyone, 船 FP-FS", "/status unit:Odd")
    assert "The table's to rule on: **x** @everyone, 船" in card
    assert (card.pinged, Image.open(BytesIO(server.file(card, "sheet.png"))).format) == (set(), "PNG")


async def test_a_salvo_waits_for_its_defender_across_a_restart(fleet, loaded_dice):
    sent = await fleet.run("@bob /attack target:Escort range:20 weapon:salvo shots:1")
    assert (sent.pinged, "Escort has a salvo from Viper to answer" in await fleet.run("/status")) == ({"ann"}, True)
    await fleet.refuses("@ann /edit ship unit:Escort systems:9x pds", "while an attack on it waits")
    await fleet.restart()
    await fleet.refuses(fleet.press("bob", sent, "Point defence"), "Only Escort's crew")
    loaded_dice(1, 4, 6, 5, 1, 2)
    met = await fleet.press("ann", sent, "Point defence")
    assert "Point defence 3x pds [1 4 6] → 3" in met
    assert "[5] lock on, less 3 shot down: 2 hits, [1 2] → 3" in met
    assert fleet.now_reads(sent).startswith("Escort: 3 hull boxes lost")
    assert (await fleet.run("/undo")).pinged == {"ann"}


@pytest.mark.parametrize("how", ["Always defend", "deadline"])
async def test_nobody_need_wait(fleet, loaded_dice, how):
    loaded_dice(6, 6, 6)
    sent = await fleet.run("/encounter settings deadline:1", "@bob /attack target:Escort range:20 weapon:salvo")
    await (fleet.after_hours(2) if how == "deadline" else fleet.press("ann", sent, how))
    assert (await fleet.unit("Escort")).incoming == ()


async def test_an_amendment_moves_a_salvo_and_its_answer_to_another_ship(fleet, loaded_dice):
    loaded_dice(1, 1, 1, 2, 1, 1)
    sent = await fleet.run("@bob /attack target:Escort range:20 weapon:salvo shots:1")
    await fleet.press("ann", sent, "Point defence")
    await fleet.press("gm", await fleet.run("/amend step:5 target:Hulk 1"), "Confirm")
    escort, hulk = await fleet.unit("Escort"), await fleet.unit("Hulk 1")
    assert (escort.current_hull, escort.this_turn.used, hulk.current_hull, hulk.incoming) == (19, (), 898, ())


async def test_an_amendment_launches_no_more_groups_than_were_launched(fleet):
    await fleet.run("/edit ship unit:Viper lost:hangar", "@bob /launch", "/add full-thrust name:Late hull:9")
    await fleet.press("gm", await fleet.run("/amend step:4 void:true"), "Confirm")
    assert [unit.name for unit in (await fleet.stored()).encounter.units][4:] == ["Viper fighters 1", "Late"]
    assert "hangar (6 fighters)" in await fleet.run("/status unit:Viper")


async def test_fighters_go_out_attack_and_come_back(fleet, loaded_dice):
    assert "Viper launches 2 fighter groups" in await fleet.run("@bob /launch")
    sent = await fleet.run("@bob /attack by:Viper fighters* target:Escort")
    assert "2 attacks on Escort wait for point defence" in sent
    loaded_dice(4, 4, 1)
    assert "Viper fighters 1: fighters 6 → 4/6" in await fleet.press("ann", sent, "Point defence")
    assert "Viper recalls 2 fighter groups" in await fleet.run("@bob /launch recall:true")
    assert "hangar (4 fighters) · hangar (6 fighters)" in await fleet.run("/status unit:Viper")


async def test_groups_land_for_the_next_fight(fleet):
    await fleet.press("gm", await fleet.run("@bob /launch", "/encounter start"), "Start")
    assert [unit.name for unit in (await fleet.stored()).encounter.units] == ["Escort", "Viper"]
    assert "2x hangar (6 fighters)" in await fleet.run("/status unit:Viper")


async def test_an_export_and_the_roster_keep_the_sheet(fleet):
    await fleet.run("/edit ship unit:Escort lost:ftl", "@bob /attack target:Escort range:20 weapon:salvo shots:1")
    before = await fleet.unit("Escort")
    exported = fleet.file(await fleet.run("/roster save unit:Escort", "/export"), "encounter.json")
    await fleet.press("gm", await fleet.say("/import", file=("fight.json", exported)), "Start")
    assert (await fleet.unit("Escort")).systems == before.systems
    await fleet.press("ann", await fleet.run("@ann /play"), "Point defence")
    assert "Systems 13/13" in await fleet.run("/add saved name:Escort")


async def test_import_takes_a_list_of_ships(server):
    fleet = saved({"name": "Blue", "ships": [ship("Ajax"), ship("Belfast"), ship("Cairo")]})
    assert "2 units join" in await server.say("/import ship:cairo, Ajax", file=("fleet.json", fleet))
    assert "with 2x beam 2 at" in await server.run("/attack by:Ajax target:Cairo range:20 weapon:beam 2")


async def test_a_ship_that_gains_systems_fires_them_and_keeps_its_saved_weapons(server):
    await server.run("/add full-thrust name:Old hull:9", "/weapon add name:beam 3 damage:3x beam 3")
    await server.run("/weapon add name:Ram damage:4", "/edit ship unit:Old systems:3x beam 3")
    await server.run("/add full-thrust name:Hulk hull:900 owner:ann")
    assert "with 2x beam 3 at" in await server.run("/attack target:Hulk range:30 weapon:beam 3 shots:2")
    assert "with Ram (4)" in await server.run("/attack target:Hulk range:1 weapon:ram")
    await server.run("/weapon remove name:Ram", "/attack target:Hulk range:30")
    assert "nothing left to fire" in await server.run("/play")


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("@ann /attack target:Viper range:6 arc:X", "There is no arc “X”"),
        ("@ann /attack target:Viper range:6 weapon:beam 3 shots:2", "has only beam 3 F"),
        ("@ann /attack target:Viper range:6 arc:F system:pds", "for a needle"),
        ("@bob /attack target:Escort range:6 weapon:cloak", "The table's to rule on: Cloak"),
        ("@ann /repair", "no burned-out facing, lost generator or lost system"),
        ("@ann /launch", "Escort has no hangar"),
        ("@ann /launch unit:Viper", "Only Viper's crew"),
        ("@ann /edit ship unit:Escort lost:hangar", "no system called “hangar”"),
        ("/add full-thrust name:New hull:9 systems:beam 3 FX", "The arcs are F, FS, AS, A, AP and FP"),
        ("@bob /attack target:Escort range:6 weapon:salvo rolled:6", "when the defender answers"),
        ("@ann /attack target:Viper@6, Hulk 1@9", "only GURPS has explosions"),
        ("/ruling odds damage:beam 1 pds:2", "only missiles"),
    ],
)
async def test_bad_input(fleet, line, saying):
    await fleet.refuses(line, saying)


async def test_under_trust_gm_a_player_fires_launches_and_defends_but_enters_no_dice(fleet):
    await fleet.run("/encounter settings trust:gm", "@ann /attack target:Hulk* range:14 arc:F", "@bob /launch")
    await fleet.refuses("@bob /attack by:Viper target:Escort range:6 rolled:6 6", "only a GM")
    await fleet.refuses("@ann /edit ship unit:Escort repaired:ftl", "only a GM")
    sent = await fleet.run("@bob /attack by:Viper target:Escort range:6 weapon:1x salvo")
    assert "3x pds" in await fleet.press("ann", sent, "Point defence")


async def test_suggestions_come_from_the_sheet(fleet):
    assert await fleet.suggest("ann", "attack", "weapon", "bea") == ["beam 3", "beam 2", "beam 1"]
    assert await fleet.suggest("ann", "attack", "arc", "f") == ["F", "FS", "FP"]
    assert await fleet.suggest("bob", "attack", "system", "dr", target="Escort") == ["drive 4"]
    assert await fleet.suggest("ann", "edit ship", "lost", "pds, ft", unit="Escort") == ["pds, ftl"]


async def test_odds_allow_for_the_targets_pds(fleet):
    assert "3x pds at the first heavy missile" in (
        odds := await fleet.run("/ruling odds damage:heavy missile target:Escort")
    )
    assert f"Escort: {10.5 * (2 / 3) ** 3:.2f} damage on average" in odds
    assert "7.00 damage on average" in await fleet.run("/ruling odds damage:heavy missile pds:1")


class TestAMaskedShip:
    SHEETS = ("beam 1, salvo rack, drive 2", "beam 1, heavy missile, 9x pds, adfc, 3x fire control, 2x hangar, Cloak")

    async def told_to_an_outsider(self, server, systems):
        where = server.guild.create_text_channel(f"room-{len(systems)}")
        await server.run(
            f"/add full-thrust name:Ghost hull:400 visibility:masked systems:{systems}",
            "/add full-thrust name:Ajax hull:900 owner:ann systems:9x beam 1, 9x heavy missile, needle",
            where=where,
        )
        lines = [
            "/status unit:Ghost",
            "/hit target:Ghost damage:100",
            "/attack target:Ghost range:6 weapon:needle system:hangar rolled:6",
            "/attack target:Ghost range:6 weapon:needle system:Cloak",
            *(f"/hit target:Ghost damage:100 rolled:{'1 ' * dice}" for dice in range(1, 20)),
            *("/launch unit:Ghost", "/repair unit:Ghost system:adfc", "/edit ship unit:Ghost lost:hangar"),
            *("/attack by:Ghost target:Ajax range:6 weapon:pds", "/ruling odds damage:salvo target:Ghost"),
        ]
        told = [repr(await server.say(f"@ann {line}", where)) for line in lines]
        await server.run("/attack by:Ghost target:Ajax range:6", "/edit unit unit:Ghost auto-roll:true", where=where)
        for dice in range(1, 14):
            attack = f"/attack target:Ghost range:6 weapon:1x heavy missile rolled:{'1 ' * dice}"
            told.append(repr(await server.say(f"@ann {attack}", where)))
        await server.run("@ann /attack target:Ghost range:6 weapon:1x heavy missile", "/log", where=where)
        await server.run(f"/attack by:Ghost target:Ajax range:6 weapon:{systems.split(', ')[1]}", where=where)
        return told + [text_of(message) for message in where.history(viewer=server.people["ann"])]

    async def test_an_outsider_is_told_the_same_whatever_it_carries(self, server, loaded_dice):
        loaded_dice()
        one, other = [await self.told_to_an_outsider(server, systems) for systems in self.SHEETS]
        assert one == other

    async def test_a_gm_may_enter_its_threshold_dice(self, server):
        await server.run("/add full-thrust name:Ghost hull:8 visibility:masked systems:ftl, pds")
        await server.run("/hit target:Ghost damage:2 rolled:6 1")
        assert (await server.unit("Ghost")).systems[0].lost

    async def test_suggestions_are_not_from_its_sheet(self, server):
        await server.run("/add full-thrust name:Ghost hull:8 visibility:masked systems:Cloak, beam 2")
        assert await server.suggest("gm", "hit", "system", "clo", target="Ghost") == ["Cloak"]
        assert await server.suggest("ann", "hit", "system", "clo", target="Ghost") == []
        assert await server.suggest("ann", "repair", "system", unit="Ghost") == []
        assert await server.suggest("ann", "attack", "weapon", by="Ghost") == []


async def test_a_full_refresh_gives_a_carrier_no_more_groups_than_hangars(fleet):
    asked = await fleet.run("@bob /launch", "/edit ship unit:Viper lost:hangar", "/encounter start refresh:all")
    assert "fighters" not in asked
    await fleet.press("gm", asked, "Start")
    assert [unit.name for unit in (await fleet.stored()).encounter.units] == ["Escort", "Viper"]


async def test_an_amended_damage_is_other_guns_from_the_sheet(fleet):
    await fleet.run("@ann /attack target:Hulk 1 range:6 weapon:beam 1")
    await fleet.refuses("/amend step:4 damage:7", "fired the ship's own guns")
    await fleet.press("gm", await fleet.run("/amend step:4 damage:beam 3"), "Confirm")
    await fleet.refuses("@ann /attack target:Hulk 1 range:6 weapon:beam 3", "Already fired")
    await fleet.run("@ann /attack target:Hulk 1 range:6 weapon:beam 1")


async def test_what_the_table_picks_for_a_needle_is_beyond_repair(fleet):
    assert "lost:drive beyond repair" in await fleet.run("/hit target:Escort damage:needle rolled:6")
    assert "Escort: systems crossed off" in await fleet.run("/edit ship unit:Escort lost:drive beyond repair, ftl")
    await fleet.refuses("@ann /repair system:drive", "beyond repair")
    assert "Systems 13/13" in await fleet.run("/edit ship unit:Escort repaired:all")


async def test_a_waiting_card_says_what_point_defence_would_fire(fleet):
    assert "3 PDS ready" in await fleet.run("@bob /attack target:Escort range:20 weapon:1x salvo")
    assert "no PDS ready" in await fleet.run("@bob /attack target:Hulk 1 range:20 weapon:1x salvo")


async def test_guns_that_are_dealt_to_another_target_are_not_called_fired(fleet):
    await fleet.refuses("@ann /attack target:Hulk* range:30 arc:F weapon:beam 3", "Dealt to another target: beam 3")
    assert "Already" not in await fleet.run("@ann /attack target:Hulk* range:14 arc:F")


async def test_all_guns_and_ordnance_in_one_list(fleet, loaded_dice):
    loaded_dice()
    fired = await fleet.run(
        "/edit unit unit:Escort auto-roll:true", "@bob /attack target:Escort range:6 weapon:all, salvo"
    )
    assert 'a salvo at 6" · point defence 0 · 9 damage' in fired
    assert (await fleet.unit("Viper")).this_turn.used == (4, 5, 0, 1)


async def test_a_summary_of_answers_names_each_attack(fleet, loaded_dice):
    loaded_dice()
    await fleet.run("@bob /launch", "@bob /attack by:Viper f* target:Escort")
    await fleet.run("@bob /attack by:Viper target:Escort range:6 weapon:1x salvo")
    met = await fleet.press("ann", await fleet.run("@ann /play"), "Point defence")
    assert ("Viper fighters 1: 6 fighters · point defence 0" in met, "Viper: a salvo · 9 damage" in met) == (True, True)


@pytest.mark.parametrize(("name", "typed"), [("heavy missile", "heavy missile"), ("Salvo tubes", "salvo")])
async def test_a_saved_stand_in_for_a_gun_that_had_no_rule_keeps_its_name(server, name, typed):
    await server.run("/add full-thrust name:Old hull:9", f"/weapon add name:{name} damage:7")
    await server.run("/add full-thrust name:Hulk hull:900 owner:ann")
    assert "7 hull boxes lost" in (hit := await server.run(f"/hit target:Hulk damage:{typed}"))
    assert f"with {name} (7)" in hit


async def test_a_late_salvo_holds_up_guns_and_not_screens(fleet):
    turn = await fleet.run("@bob /attack target:Escort range:20 weapon:1x salvo", "/next")
    assert ("guns are ready again once it has answered" in turn, "screens wait" in turn) == (True, False)
    await fleet.run("/add unshielded name:Tom", "/attack by:Tom target:Tom weapon:1d skill:12 rolled:10")
    turn = await fleet.run("/next")
    assert ("guns are ready again" in turn, "screens wait" in turn) == (True, True)


async def test_an_undone_answer_brings_back_an_attack_and_not_a_hit(fleet):
    await fleet.press("ann", await fleet.run("@bob /attack target:Escort range:20 weapon:1x salvo"), "Point defence")
    assert "Escort: 1 attack to answer" in await fleet.run("/undo")


async def test_a_ships_repair_parties_can_be_typed(server):
    await server.run("/add full-thrust name:Tender hull:40 parties:4")
    assert "Tender: parties changed" in await server.run("/edit ship unit:Tender parties:11")
    assert "11 repair parties" in await server.say("/status unit:Tender")
