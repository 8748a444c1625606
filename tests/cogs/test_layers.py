"""Layers, traits and gear through the commands, the console and the buttons."""

import json
from functools import partial

import pytest

from bot.cards.pictures.markers import in_brief
from bot.practice import display
from bot.rules.secrecy.views import Words
from tests.console import Console
from tests.forms import choose, edit, entries, paste, submit
from tests.witness import Witness, seen_with_each

FIELD = """
Tom
Side: Heroes
HP 20; Dodge 9
Shield: video-game 20
Zapper (14): 10 burn ion
Slugger (14): 12 pi, Shots 5
Supply: Medkit x2, hp 5
Supply: Bulwark, shield: video-game 90, delay 4, rate 5

Sue
Side: Heroes
HP 20

Boss
Side: Foes
HP 10
Shield: video-game 20; Model: Aegis; Weakness: ion x2, pi x0.5
Layers: Barrier 24, pi x2; Plating 30, burn x2, overflow
Maul (12): 3d cr
"""
FELL = "/condition unit:Boss name:out"
TRUST = "/encounter settings trust:gm"


async def on_the_field(server, *lines, field=FIELD):
    await paste(server, field)
    await server.run("/crew unit:Tom user:ann", "/crew unit:Sue user:bob", *lines)


async def test_the_manuals_example_shows_each_bar_that_a_hit_reached(server):
    await server.run(
        "/add video-game name:Tom dr:20 hp:12 armor:2 layers:Plating 30, burn x2, overflow",
        "/edit unit unit:Tom weakness:burn x1.5",
    )
    assert "Plating" not in await server.run("/hit target:Tom damage:25 burn")
    assert "Tom: Plating down to 33%" in await server.run("/hit target:Tom damage:10 burn")
    card = await server.run("/hit target:Tom damage:12 burn")
    for line in ("Plating lets 7 overflow", "Plating 10 → 0/30", "Armor DR 2 stops 2", "Weakness 5 × 1.5 → 7"):
        assert line in card


@pytest.mark.parametrize("kind", ["depleting dr:9", "energy-levels dr:9", "semi-ablative dr:9", "unshielded"])
async def test_any_kind_of_shield_can_have_layers(server, kind):
    assert "Ward 5/5" in await server.run(f"/add {kind} name:Tom layers:Ward 5")


async def test_the_weakness_of_add_is_the_shields_alone_and_a_rate_can_be_0(server):
    await server.run("/add video-game name:Tom dr:20 rate:0 weakness:burn x2")
    tom = await server.unit("Tom")
    assert (tom.shield.weakness, tom.weakness, tom.shield.recovery) == ({"burn": 2}, {}, 0)


@pytest.mark.parametrize(
    ("line", "caveat"),
    [
        ("/hit target:Boss damage:3 burn ion frost", "Not applied: frost"),
        ("/hit target:Boss@0 damage:3 burn ex ion frost", "Not applied: frost"),
        ("/hit target:Sue damage:3 burn ion", "Not applied: ion"),
        ("/ruling hit target:Boss damage:1d burn ion frost", "Not applied: frost"),
        ("/ruling odds target:Boss damage:1d burn ion frost", "Not applied: frost"),
    ],
)
async def test_only_a_word_that_the_target_has_no_weakness_for_is_not_applied(server, line, caveat):
    await on_the_field(server)
    assert f"{caveat}\n" in await server.run(line)


async def test_bad_input_is_refused_in_private_and_changes_nothing(server):
    await on_the_field(server)
    for line, saying in [
        ("/edit shield unit:Boss layers:A 1; B 1; C 1; D 1; E 1", "4 layers"),
        ("/edit shield unit:Boss layers:Ward 1; Ward 2", "Two layers are called Ward"),
        ("/edit shield unit:Boss layers:Ward 1, spiky", "“spiky” is no trait"),
        ("/edit shield unit:Boss variants:spiky", "no variant called “spiky”"),
        ("/supply unit:Tom name:X count:1 shield:90", "Give its kind and its DR"),
        ("/restore unit:Boss layer:Hide", "no layer called “Hide”"),
        ("@ann /give name:Laser to:Sue", "Tom has nothing called “Laser”"),
        ("@ann /give name:Maul unit:Boss to:Tom", "Boss has not fallen"),
        ("@ann /give name:Maul unit:Boss to:Sue", "crew"),
        ("@ann /use name:Bulwark target:Sue", "/give hands one over"),
        ("@ann /ruling odds", "Give damage"),
        ("@bob /ruling odds target:Boss", "no unit with a saved weapon"),
    ]:
        await server.refuses(line, saying)


async def test_an_edited_block_keeps_the_wear_of_its_layers(server):
    await on_the_field(server, "/hit target:Boss damage:12 cr hits:3")
    await edit(server, "Boss", "Barrier 24", "Barrier 48")
    assert [layer.points for layer in (await server.unit("Boss")).layers] == [24, 30]


async def test_layers_are_undone_amended_and_exported(server):
    await on_the_field(server)
    step = (await server.run("/hit target:Boss damage:1 cr")).raw.split("step ")[-1].split()[0]
    await server.run("/hit target:Boss damage:15 cr")
    await server.press("gm", await server.run(f"/amend step:{step} damage:20 cr"), "Confirm")
    assert "Barrier 9/24" in await server.run("/status unit:Boss")
    await server.run("/undo")
    assert "Barrier 24/24" in await server.run("/status unit:Boss")
    await server.run("@ann /use name:Bulwark")
    before = (await server.stored()).encounter.units
    exported = await server.run("/export")
    file = server.room.file(exported.messages[0].attachments[0])
    await server.press("gm", await server.say("/import", file=("fight.json", file)), "Start")
    assert [unit.but(id=0) for unit in (await server.stored()).encounter.units] == [unit.but(id=0) for unit in before]


async def test_the_console_says_which_weapon_suits_the_bar_that_is_up(server):
    await on_the_field(server)
    for wearing, best in [(None, "Zapper"), ("20 cr", "Slugger"), ("24 cr", "Zapper")]:
        if wearing:
            await server.run(f"/hit target:Boss damage:{wearing}")
        console = await Console.typed(server, "ann")
        assert f"an attack: {best}" in console.text
        assert f"Best now: {best}, ×2 on" in console.footer
        assert [entry.label for entry in console.menus["Weapon"].options if "★ ×2" in entry.description] == [best]


async def test_the_console_compares_two_shields_before_the_tap(server):
    await on_the_field(server)
    console = await Console.typed(server, "ann")
    (swap,) = (entry for entry in console.menus["Screens"].options if entry.label.startswith("Put on"))
    assert swap.label == "Put on Bulwark: pool 90, delay 4, +4 a turn"
    assert swap.description == "Starts empty, and waits 4 turns · you have pool 20, delay 2, +2 a turn"
    await console.choose("Screens", "Put on")
    assert (await server.unit("Tom")).shield.dr == 90


async def test_the_console_offers_what_the_fallen_carried_once(server):
    await on_the_field(server, FELL)
    anns, bobs = await Console.typed(server, "ann"), await Console.typed(server, "bob")
    assert [each for each in anns.entries("Loot") if "from" in each] == ["Take Aegis from Boss", "Take Maul from Boss"]
    assert "Tom takes Aegis from Boss" in (await anns.choose("Loot", "Take Aegis")).public
    assert "did nothing" in await bobs.choose("Loot", "Take Aegis")
    assert (await server.unit("Sue")).supplies == ()


async def test_the_closing_card_shares_out_the_loot_after_a_restart(server):
    await on_the_field(server, FELL)
    closing = await server.run("/encounter end")
    await server.restart()
    card = await choose(server, "bob", await server.press("bob", closing, "Loot"), "Take Aegis from Boss")
    (wearing,) = (entry for entry in entries(card) if entry.startswith("Put on Aegis"))
    private = next(message for message in card.messages if message.flags.ephemeral)
    menu = display.menus(private)[0]
    await server.replay("bob", private, menu, next(each.value for each in menu.options if each.label == wearing))
    assert (await server.unit("Sue")).shield.points == 20
    assert "no longer there" in await server.replay("bob", private, menu, menu.options[0].value)
    await server.press("gm", await server.run("/encounter start"), "Start")
    assert (await server.unit("Sue")).shield.model == "Aegis"


async def test_a_fight_with_no_loot_has_no_such_button(server):
    await on_the_field(server)
    assert "Loot" not in [each.label for each in server.buttons((await server.run("/encounter end")).messages[0])]


@pytest.mark.parametrize("way", ["typed", "console", "closing card"])
async def test_under_trust_gm_taking_needs_approval_and_giving_does_not(server, way):
    await on_the_field(server, "/encounter settings trust:gm", "@ann /give name:Medkit to:Sue", FELL)
    if way == "typed":
        asked = await server.say("@bob /give name:Maul unit:Boss to:Sue")
    elif way == "console":
        asked = await (await Console.typed(server, "bob")).choose("Loot", "Take Maul")
    else:
        card = await server.press("bob", await server.run("/encounter end"), "Loot")
        asked = await choose(server, "bob", card, "Take Maul from Boss")
    assert (asked.pinged, (await server.unit("Sue")).weapons) == ({"gm"}, ())
    await server.press("gm", asked, "Approve")
    sue = await server.unit("Sue")
    assert [each.name for each in (*sue.weapons, *sue.supplies)] == ["Maul", "Medkit"]


NOVA = "/edit shield unit:Boss variants:nova 30 burn"


async def test_off_the_map_the_gm_is_asked_who_is_near(server):
    await on_the_field(server, NOVA)
    hit = await server.run("@ann /hit target:Boss damage:20 cr")
    assert hit.pinged == {"gm"}
    await server.refuses(server.press("ann", hit, "Who is near?"), "Only a GM")
    await server.run("/next")
    await server.restart()
    card = await server.press("gm", await server.press("gm", await server.run("/status"), "Who is near?"), "At 2 yd")
    assert "Sue at 2: 5" in (await choose(server, "gm", card, "Sue")).public
    await server.refuses(server.press("gm", hit, "Who is near?"), "No nova is waiting")


async def test_the_gm_can_type_the_distances_and_is_asked_for_a_facing(server):
    await on_the_field(server, NOVA, "/add depleting name:Kite dr:4 facings:2")
    card = await server.press("gm", await server.run("/hit target:Boss damage:20 cr"), "Who is near?")
    asked = await submit(server, "gm", await server.press("gm", card, "Distances"), "Sue@5, Kite@1")
    await server.press("gm", asked, "Rear")
    assert ((await server.unit("Sue")).current_hp, (await server.unit("Kite")).shield.points["rear"]) == (18, 12)


async def test_an_amendment_takes_a_nova_back_and_its_undo_restores_it(server):
    await on_the_field(server, NOVA, "/place unit:Boss at:0,0", "/place unit:Sue at:1,0")
    hit = await server.run("/hit target:Boss damage:20 cr")
    assert "Boss's nova goes off" in hit
    step = hit.raw.split("step ")[-1].split()[0]
    await server.press("gm", await server.run(f"/amend step:{step} damage:19 cr"), "Confirm")
    assert (await server.unit("Sue")).current_hp == 20
    await server.run("/undo")
    assert (await server.unit("Sue")).current_hp == 10


async def test_an_amendment_keeps_a_novas_dice(server, seeded_dice):
    await on_the_field(
        server, "/edit shield unit:Boss variants:nova 40d burn", "/place unit:Boss at:0,0", "/place unit:Sue at:3,0"
    )
    step = (await server.run("/hit target:Boss damage:10d+20 cr")).raw.split("step ")[-1].split()[0]
    hp = (await server.unit("Sue")).current_hp
    await server.press("gm", await server.run(f"/amend step:{step} damage:30 cr"), "Confirm")
    assert (await server.unit("Sue")).current_hp == hp < 20


async def test_an_amp_is_on_the_console_and_the_card(server, loaded_dice):
    loaded_dice()
    await on_the_field(server, "/edit shield unit:Tom variants:amp 25", "/encounter settings auto-roll:all")
    console = await Console.typed(server, "ann")
    await console.choose("Weapon", "Slugger")
    assert "Amp adds 5" in console.text
    card = (await console.press("Fire")).public
    assert "12 damage, + 5 amp = 17" in card
    assert "Tom's amp adds 5: shield 20 → 15/20" in card


async def test_the_odds_go_bar_by_bar(server):
    card = await server.run(
        "/ruling odds damage:10 burn kind:video-game dr:20 hp:12 layers:Plating 30, burn x2, overflow"
    )
    for line in ("Shield: down in 2.00", "Plating: down in 4.00", "The unit, at 0 HP: down in 5.00"):
        assert line in card
    assert "Plating down" in await server.run("/ruling hit damage:20 burn layers:Plating 30, burn x2")


async def test_with_no_damage_the_odds_compare_the_callers_weapons(server):
    await on_the_field(
        server, "/weapon add unit:Sue name:Zapper damage:10 burn ion", "/weapon add unit:Sue name:Slugger damage:12 pi"
    )
    card = await server.run("@bob /ruling odds target:Boss")
    assert "Shield 1 · Barrier 4 · Plating 6 · 0 HP 7" in card
    assert "Shield 4 · Barrier 5 · Plating 8 · 0 HP 9" in card
    assert "Best against Barrier: Slugger" in card


async def prying(witness, weakness, gear):
    server = witness.server
    masked = FIELD.replace("Side: Foes", "Side: Foes; Visibility: masked").replace("ion x2", weakness)
    await on_the_field(server, field=masked.replace("Maul (12)", f"{gear} (12)").replace("Aegis", gear))
    await witness.say("@ann /hit target:Boss damage:1 burn ion", "@ann /hit target:Boss@0, Sue@1 damage:1 burn ex ion")
    await witness.say("@ann /ruling odds target:Boss", "@ann /ruling hit target:Boss damage:1 ion")
    await witness.say("@ann /give name:Medkit to:Boss", "@ann /give name:Maul unit:Boss to:Tom")
    await witness.look_around()
    await witness.say(FELL, "@ann /give name:Maul unit:Boss to:Tom", "@ann /play")
    witness.seen.append(await server.suggest("ann", "give", "name", unit="Boss"))
    witness.note_answer(await server.press("ann", await server.run("/encounter end"), "Loot"))


async def test_an_outsider_learns_neither_a_masked_units_words_nor_its_gear(tmp_path):
    secrets = [("ion x2", "Maul"), ("warp passes", "Pike")]
    first, second = await seen_with_each(tmp_path, partial(Witness, who="ann"), prying, secrets)
    assert first == second
    assert "screen holding, Barrier holding, Plating holding" in str(first)


async def test_a_masked_units_nova_shows_its_harm_and_not_its_dice(server):
    placing = ("/place unit:Boss at:0,0", "/place unit:Sue at:1,0", "/edit unit unit:Boss visibility:masked")
    await on_the_field(server, NOVA, *placing)
    card = await server.run("@ann /hit target:Boss damage:20 cr")
    assert not any(message.flags.ephemeral for message in card.messages)
    assert "Sue at 1: 10 injury" in card.public
    assert "30" not in card.public


async def test_what_an_unseen_unit_takes_names_neither_it_nor_its_player(server):
    await on_the_field(server, FELL, "/edit unit unit:Sue visibility:unseen")
    taken = await server.run("@bob /give name:Maul unit:Boss to:Sue")
    assert "Boss parts with Maul" in taken.public
    assert "Sue" not in taken.public
    line = next(line for line in (await server.run("@ann /log")).raw.splitlines() if "parts with" in line)
    assert "<@" not in line


WORN_BARRIER = "/edit shield unit:Boss layers:Barrier 24, points 4"


@pytest.mark.parametrize(
    ("before", "command", "cause"),
    [
        ([WORN_BARRIER], "/restore unit:Boss points:5", "layer:Barrier"),
        ([WORN_BARRIER, "/supply unit:Boss name:Cell count:1 points:5"], "/use unit:Boss name:Cell", "layer:Barrier"),
        ([], "/edit shield unit:Boss layers:Plating 20, DR 5", "unit's armor"),
        ([], "/edit shield unit:Boss variants:adaptive, ion x2", "weakness is an option of its own"),
        ([], "/edit shield unit:Boss variants:overflow", "overflow is an option of its own"),
        (["/condition unit:Tom name:unconscious"], "@ann /give name:Medkit to:Sue", "Tom has fallen"),
        (["/encounter end"], "/hit target:Tom damage:5", "/give"),
    ],
)
async def test_a_refusal_says_what_would_work(server, before, command, cause):
    await on_the_field(server, *before)
    await server.refuses(command, cause)


async def test_the_shield_can_be_named_as_the_bar_to_fill(server):
    await on_the_field(server, "/hit target:Boss damage:9", WORN_BARRIER, "/restore unit:Boss layer:shield")
    assert [pool.points for pool in (await server.unit("Boss")).pools] == [20, 4]


async def test_a_comparison_says_when_a_melee_weapon_has_yet_to_reach(server):
    await server.run("/encounter example scenario:boss")
    assert "Ore hammer, once it is in reach" in await server.run("/ruling odds target:Juno")
    await server.run("/place unit:Assayer at:1,2")
    assert "in reach" not in await server.run("/ruling odds target:Juno")


async def test_an_unseen_wearers_nova_gives_no_distance_from_it(server):
    await on_the_field(
        server,
        "/edit shield unit:Boss variants:nova 90 burn",
        "/place unit:Boss at:0,0",
        "/place unit:Sue at:2.37,0",
        "/edit unit unit:Boss visibility:unseen",
    )
    card = await server.run("/hit target:Boss damage:20 cr")
    assert "2.37" in card
    assert "Something explodes" in card.public
    assert "Sue: 12 injury" in card.public
    assert "2.37" not in await server.run("@bob /log")


async def test_an_approved_request_takes_only_what_was_asked_for(server):
    await on_the_field(server, "/weapon add unit:Boss name:Maul of Doom damage:9d", FELL, TRUST)
    asked = [
        await server.say(f"@{who} /give name:maul unit:Boss to:{to}") for who, to in [("ann", "Tom"), ("bob", "Sue")]
    ]
    await server.press("gm", asked[0], "Approve")
    assert "nothing called “Maul”" in await server.press("gm", asked[1], "Approve")


async def test_a_request_for_loot_outlasts_the_fight_until_the_next_begins(server):
    await on_the_field(server, FELL, TRUST)
    asked = [await server.say(f"@bob /give name:{name} unit:Boss to:Sue") for name in ("Maul", "shield")]
    await server.run("/encounter end")
    await server.press("gm", asked[0], "Approve")
    assert [weapon.name for weapon in (await server.unit("Sue")).weapons] == ["Maul"]
    await server.press("gm", await server.run("/encounter start keep:players"), "Start")
    assert "its fight is over" in await server.press("gm", asked[1], "Approve")


@pytest.mark.parametrize("command", ["/give name:shield to:Sue", "/use name:Bulwark"])
async def test_only_a_gm_takes_off_a_screen_that_is_burned_out(server, command):
    await on_the_field(server, "/edit shield unit:Tom kind:depleting points:0")
    await server.refuses(f"@ann {command}", "burned-out facing")
    await server.run(f"{command} unit:Tom")


async def test_an_adaptive_pool_does_not_name_a_masked_attackers_damage(server):
    await on_the_field(server, "/edit shield unit:Tom variants:adaptive", "/edit unit unit:Boss visibility:masked")
    told = [(await server.run("/hit target:Tom by:Boss damage:3 voidrot")).public]
    told += [await server.run(f"@ann {line}") for line in ("/status unit:Tom", "/log", "/play")]
    assert "adapted" in told[0]
    assert not any("voidrot" in each for each in told)


async def test_a_gift_that_finds_no_room_does_not_name_an_unseen_givers_player(server):
    full = (f"/supply unit:Boss name:Kit {number} count:1" for number in range(10))
    await on_the_field(server, *full, "/edit unit unit:Boss visibility:masked", "/edit unit unit:Tom visibility:unseen")
    await server.run("@ann /give name:Medkit to:Boss")
    assert "@" not in next(line for line in str(await server.run("@bob /log")).splitlines() if "no room" in line)


async def test_a_change_of_kind_keeps_the_shields_name(server):
    await on_the_field(server, "/edit shield unit:Boss kind:semi-ablative")
    assert (await server.unit("Boss")).shield.model == "Aegis"


async def test_one_weapon_that_cannot_be_aimed_does_not_spoil_a_comparison(server):
    await on_the_field(server, "/weapon add unit:Tom name:Dart damage:1d imp eye skill:12")
    assert "Zapper" in await server.run("@ann /ruling odds target:Boss location:skull")


def test_the_map_tells_of_a_masked_units_layer_once_its_shield_is_down():
    state = Words((("shield", "down"),), "unhurt", layers=(("Barrier", "down"), ("Plating", "strained")))
    assert in_brief(state) == "layer strained, unhurt"
    assert in_brief(state._replace(shields=(("shield", "failing"),))) == "failing, unhurt"


async def test_an_export_with_a_layer_that_could_not_be_typed_is_refused(server):
    unit = {"game": "gurps", "id": 1, "name": "Tom", "layers": [{"name": "Ward", "dr": 5, "variants": ["adjustable"]}]}
    export = json.dumps({"format": "shields-up", "version": 3, "people": {}, "encounter": {"units": [unit]}})
    await server.refuses("/import", "adjustable", file=("fight.json", export.encode()))
