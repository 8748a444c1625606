import pytest

from tests.console import Console


async def aimed(server, weapon="Laser (front)"):
    console = await Console.typed(server, "ann")
    await console.choose("Target", "Raider 1")
    await console.choose("Weapon", weapon)
    return console


async def test_it_opens_in_one_request_with_gauges_and_a_diagram(server, duel):
    before = len(server.env.http_requests)
    console = await Console.typed(server, "ann")
    assert len(server.env.http_requests) == before + 1
    assert "Front 400/400" in console.text
    assert "Shield diagram" in console.everything
    assert (list(console.menus), console.buttons) == (["Target", "Weapon", "Screens"], ["Options", "Suggest", "Done"])


async def test_other_sides_come_first_and_the_destroyed_and_other_games_are_left_out(server, duel):
    await server.run("/add unshielded name:Drone hp:1 side:Pirates count:2", "/add full-thrust name:Hulk hull:9")
    await server.run("/hit target:Drone 1 damage:99")
    assert (await Console.typed(server, "ann")).entries("Target") == ["Raider 1", "Raider 2", "Drone 2", "Mule"]


async def test_the_only_foe_and_weapon_are_chosen_but_an_ally_never_is(server):
    await server.run("/encounter example scenario:video-game", "/add unshielded name:Pal side:Heroes")
    console = await Console.typed(server, "gm", "unit:Tom")
    assert (console.chosen("Target"), console.chosen("Weapon"), console.buttons[0]) == (["Baron"], ["Blaster"], "Fire")
    await server.run("/remove unit:Baron")
    console = await Console.typed(server, "gm", "unit:Tom")
    assert (console.chosen("Target"), "Fire" in console.buttons) == ([], False)


async def test_the_last_target_weapon_and_facing_are_chosen(server, duel):
    await server.run("@ann /attack target:Raider 2 weapon:Cannon facing:aft rolled:17", "/next")
    await server.restart()
    console = await Console.typed(server, "ann")
    assert (console.chosen("Target"), console.chosen("Weapon")) == (["Raider 2"], ["Cannon (rear)"])
    await console.choose("Target", "Raider 1")
    assert (console.chosen("Weapon"), console.buttons[0]) == ([], "Again")
    assert "Again Cannon on Raider 2 (rear)" in console.text
    await console.choose("Target", "Mule")
    assert (console.entries("Weapon"), console.chosen("Weapon")) == (["Laser", "Cannon"], ["Cannon"])


async def test_again_takes_the_weapon_as_it_is_now_and_goes_with_an_undo(server, duel):
    await server.run("@ann /attack target:Mule weapon:Laser rolled:17", "@ann /weapon add name:Laser damage:1d skill:9")
    await server.run("/next")
    assert "(1d): [" in (again := await (await Console.typed(server, "ann")).press("Again")).public
    assert "against 9" in again.public
    await server.run("/undo steps:4")
    assert "Again" not in (await Console.typed(server, "ann")).buttons


async def test_beside_fire_are_the_chance_to_hit_and_what_a_hit_would_do(server, duel):
    assert (await aimed(server)).text.splitlines()[-4:] == [
        "Fire Laser on Raider 1 (front)",
        "90.7% to hit · it dodges 37.5%",
        "An average hit does 84: front 240 → 186/240, HP 90 → 66/90",
        "The best does 144: front 240 → 180/240, HP 90 → 6/90",
    ]


async def test_full_thrust_odds_go_by_the_range_band_and_the_screen(server):
    await server.run("/add full-thrust name:Ajax hull:9", "/weapon add name:Guns damage:beam 2, needle")
    await server.run("/add full-thrust name:Foe hull:9 screen:standard owner:ann")
    console = await Console.typed(server, "gm")
    assert console.entries("Weapon") == ['Guns within 12"', 'Guns within 24"']
    await console.choose("Weapon", 'Guns within 24"')
    assert console.text.splitlines()[-3:-1] == ["33.3% to hit", "An average hit does 1.5 past the screen"]
    await console.submit(await console.press("Options"), range='30"')
    assert "Out of range" in console.text
    assert "Fire" not in console.buttons


@pytest.mark.parametrize("game", ["depleting dr:{} hp:{} dodge:{}", "full-thrust hull:{} armor:{} generators:{}"])
async def test_a_console_is_the_same_whatever_a_masked_targets_figures_and_whoever_is_unseen(server, game):
    async def seen_in(channel, figures, unseen):
        server.channel = channel
        kind, _, options = game.partition(" ")
        damage = "damage:3d skill:12" if kind == "depleting" else "damage:needle"
        await server.run(f"/add {kind} name:Wraith {options.format(*figures)} visibility:masked")
        await server.run(f"@ann /add {kind} name:Ajax {options.format(5, 5, 5)}", f"@ann /weapon add name:Gun {damage}")
        console = await Console.typed(server, "ann")
        await server.run(*unseen)
        assert "before its defenses" in console.text
        return console.everything, (await Console.typed(server, "ann")).everything

    spy = ["/add copy unit:Wraith name:Spy visibility:unseen"]
    first = await seen_in(server.channel, (90, 70, 3), spy)
    assert len({*first, *await seen_in(server.guild.create_text_channel("other"), (7, 9, 12), ["/status"])}) == 1


async def test_options_change_the_odds_are_remembered_and_last_for_one_attack(server, duel):
    await server.run("/edit unit unit:Meridian attacks:2")
    console = await aimed(server, "Cannon (front)")
    await console.submit(
        await console.press("Options"), modifier="−2", shots="2", wounding="bypass, x3", rolled="1 2 3"
    )
    assert "modifier -2, 2 shots, bypasses the screen, wounding ×3 · dice [1 2 3]\n50% to hit" in console.text
    await server.restart()
    form = await console.press("Options")
    filled_in = [field["component"].get("value") for field in form.result.modal["components"]]
    assert filled_in == ["-2", None, "2", "1 2 3", "3 bypass"]
    assert "[1 2 3] = 6 (entered) against 10" in (await console.press("Fire")).public
    assert "Fire Cannon on Raider 1 (front)\n74.1% to hit" in console.text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"modifier": "two"}, "“two” as the modifier"), ({"shots": "0"}, "1 or more"), ({"rolled": "x"}, "as dice")],
)
async def test_an_option_that_cannot_be_read_is_named(server, duel, typed, cause):
    console = await aimed(server)
    await server.refuses(console.submit(await console.press("Options"), **typed), cause)
    assert "90.7% to hit" in console.text


async def test_a_weapon_with_no_skill_says_so_and_takes_one_from_options(server, duel):
    await server.run("@ann /weapon add name:Laser damage:9")
    console = await aimed(server)
    assert "no skill saved" in console.text
    assert "Fire" not in console.buttons
    await console.submit(await console.press("Options"), skill="10")
    assert "against 10" in (await console.press("Fire")).public


async def test_under_trust_gm_only_what_would_be_allowed_is_offered(server, duel):
    await server.run("/encounter settings trust:gm")
    console = await aimed(server)
    await console.submit(await console.press("Options"), modifier="+2")
    assert "only a GM may give a modifier above 0" in console.text
    assert "Fire" not in console.buttons
    await server.run("/encounter settings order:turns", "/next")
    console = await Console.typed(server, "ann")
    assert (console.menus, console.buttons) == ({}, [])
    assert "outside its turn" in console.text


async def test_past_25_targets_there_are_pages_and_it_opens_at_the_chosen_one(server, duel):
    await server.run("/add unshielded name:Drone count:60")
    console, seen = await Console.typed(server, "ann"), []
    while "Next page" in (entries := console.entries("Target")):
        seen += entries
        await console.choose("Target", "Next page")
    assert len({*seen, *entries} - {"Next page", "Previous page"}) == 63
    await console.choose("Target", "Drone 59")
    assert console.chosen("Target") == ["Drone 59"]


async def test_it_opens_on_a_unit_that_has_yet_to_act(server, grunts):
    await server.run("/attack by:Boss, Grunt 1 target:Sue skill:3", "/hit by:Grunt 2 target:Sue damage:1")
    console = await Console.typed(server, "gm")
    assert console.chosen("Unit") == ["Grunt 3"]
    assert "has acted" in console.menus["Unit"].options[1].description
    await server.run("/next")
    assert (await Console.typed(server, "gm")).chosen("Unit") == ["Boss", "Grunt 1"]


async def test_only_a_gm_picks_several_and_each_fires_its_own_weapon(server, grunts):
    await server.run("/weapon remove unit:Grunt 2 name:Rifle", "/weapon add unit:Grunt 2 name:Axe damage:1d skill:9")
    console = await Console.typed(server, "gm")
    await console.choose("Unit", "Grunt 1", "Grunt 2", "Grunt 3")
    await console.choose("Target", "Sue")
    assert "Fire 2 × Rifle on Sue\n74.1% to hit" in console.text
    assert "Fire Axe on Sue\n37.5% to hit" in console.text
    await server.run("/crew user:ann unit:Boss")
    assert (await Console.typed(server, "ann")).menus["Unit"].max_values == 1


async def test_it_tells_what_has_happened_to_the_unit_since_the_caller_last_acted(server, duel):
    await server.run("/hit target:Meridian damage:60 facing:left", "@ann /done")
    await server.run("/hit target:Meridian, Mule damage:90 facing:rear by:Raider 2", "/next")
    text = (await Console.typed(server, "ann")).text
    assert "Since you last acted\n- Meridian: rear screen down to 90% · from Raider 2\n\n" in text


async def test_done_finishes_and_the_last_passes_the_turn(server, duel):
    await server.run("/crew user:cat unit:Meridian", "/edit unit unit:Meridian speed:9")
    turn = await server.run("/encounter settings order:turns", "/next")
    first, last = [await Console.from_card(server, who, turn) for who in ("ann", "cat")]
    assert (await first.press("Done")).posts_nothing
    assert "Done for now" in first.text
    assert "Done" not in first.buttons
    assert (await last.press("Done")).pinged == {"gm"}


async def test_an_unseen_units_order_is_told_on_the_console_alone(server, duel):
    await server.run("/add video-game name:Spy dr:77 visibility:unseen")
    console = await Console.typed(server, "gm", "unit:Spy")
    assert (await console.choose("Screens", "Lower")).public == ""
    assert "Spy: shields down" in console.text


async def test_where_the_bot_cannot_post_the_result_follows_the_console(server):
    server.channel = server.withheld(send_messages=False)
    await server.run("/encounter example scenario:video-game")
    opened = await server.people["gm"].slash(server.channel, "play")
    result = await server.people["gm"].click(opened.response.message, label="Fire Blaster")
    assert [each.message.embeds[0].footer.text for each in result.followups if not each.ephemeral] == [
        "round 1 · step 2"
    ]


async def test_under_trust_gm_a_players_forms_hold_only_what_they_may_give(server, duel):
    def fields(form):
        return [field["component"]["custom_id"] for field in form.result.modal["components"]]

    await server.run("/encounter settings trust:gm")
    console = await Console.typed(server, "ann")
    assert fields(await console.press("Options")) == ["modifier", "shots"]
    assert "skill" not in fields(await console.form("Shift another amount"))
    assert len(fields(await (await Console.typed(server, "gm")).press("Options"))) == 5


async def test_a_group_is_offered_any_members_weapon_at_the_ranges_that_all_reach(server):
    await server.run(
        "/add full-thrust name:Wolf hull:9 count:2",
        "/add full-thrust name:Lamb hull:9 owner:ann",
        "/weapon add unit:Wolf 1 name:Beam damage:beam 3",
        "/weapon add unit:Wolf 2 name:Rockets damage:submunitions",
    )
    console = await Console.typed(server, "gm", "unit:Wolf*")
    ways = [f'{weapon} within {inches}"' for weapon in ("Beam", "Rockets") for inches in (6, 12, 18)]
    assert console.entries("Weapon") == ways


async def test_each_chosen_entry_says_what_it_is(server, duel):
    await server.run("/crew user:ann unit:Mule")
    console = await aimed(server)
    shown = [entry.label for menu in console.menus.values() for entry in menu.options if entry.default]
    assert shown == ["Unit: Meridian", "Target: Raider 1", "Weapon: Laser (front)"]


async def test_a_button_says_what_it_fires_and_fire_keeps_its_place(server, loaded_dice):
    loaded_dice(6, 6, 5)
    await server.run("/encounter example scenario:bridge", "/attack by:Halcyon weapon:Torpedo target:Marauder", "/next")
    await server.run("/recharge unit:Halcyon divert:150")
    console = await Console.typed(server, "gm", "unit:Halcyon")
    assert console.labels[:2] == ["Fire Torpedo", "Again: Torpedo"]
    await console.choose("Weapon", "Phaser")
    assert console.labels[:2] == ["(Fire Phaser)", "Again: Torpedo"]
    assert console.footer.startswith("Phaser needs 100 MW")


async def test_what_has_happened_leads_with_the_wound_and_tells_each_thing_once(server):
    await server.run("/add unshielded name:Orc", "@ann /add video-game name:Tom dr:60 hp:20 delay:0 rate:5")
    await server.run("/hit target:Tom damage:30", "/hit target:Tom damage:4 bypass:true", *["/next"] * 4)
    await server.press("gm", await server.run("/amend step:4 damage:6"), "Confirm")
    console = await Console.typed(server, "ann")
    assert console.text.partition("Since you last acted\n")[2].partition("\n\n")[0].splitlines() == [
        "- Tom: 6 injury · from Orc",
        "- Tom: shield down to 50% · from Orc",
        "- Tom: shield 39 → 42/60",
    ]
    assert not console.message.attachments, "a diagram would push that out of view"


async def test_an_amendment_of_something_already_seen_is_told_by_its_difference(server):
    await server.run("/add unshielded name:Orc", "@ann /add unshielded name:Tom hp:20", "/hit target:Tom damage:4")
    await server.press("gm", await server.run("@ann /done", "/amend step:3 damage:6"), "Confirm")
    assert "acted\n- Tom: HP 16 → 14/20 · by an amendment\n\n" in (await Console.typed(server, "ann")).text
