import pytest

from bot.store import steps

MERIDIAN = "/add depleting name:Meridian dr:100 facings:4 power:200 hp:150 armor:15 engineering:14 owner:ann"


async def test_the_first_add_opens_the_encounter_and_makes_a_gm(server):
    await server.refuses("/hit target:Tom damage:9", "No encounter is going on")
    assert "is this channel's GM" in await server.run("/add video-game name:Tom dr:60")
    assert "is this channel's GM" not in await server.run("@ann /add unshielded name:Ann")


async def test_a_hit_leads_with_its_outcome_and_shows_the_working(server):
    hit = await server.run(MERIDIAN, "/hit target:mer damage:6dx5 burn facing:bow rolled:5 4 6 3 2 4")
    assert repr(hit).split("\n") == [
        "Meridian: front screen down to 82%, 5 injury",
        "Hit with 6d×5 burn: [5 4 6 3 2 4] ×5 = 120 (entered)",
        "Screen DR 100 stops 100; 120 − Toughness 50 costs 70",
        "████████░░ Front 400 → 330/400",
        "Armor DR 15 stops 15",
        "Injury 5",
        "█████████░ HP 150 → 145/150",
        "round 1 · step 2",
        "Play",
        "Undo",
        "Status",
        "Shift power",
    ]
    assert not hit.private
    assert not hit.result.followups


@pytest.mark.parametrize(
    ("add", "damage", "result"),
    [
        ("video-game dr:60", "21 burn rad sur", "21 × 3 costs 63, and the excess 3 is lost"),
        ("video-game dr:60 overflow:true", "21 burn rad sur", "lets 1 overflow"),
        ("video-game dr:60 variants:kinetic", "10 burn", "does not stop this type"),
        ("semi-ablative dr:60 armor:30/15* hp:12", "14(10) cr ex", "HP 12 → 5/12"),
        ("energy-levels dr:100 levels:4", "101 burn", "0 → 2/4 levels"),
        ("unshielded hp:10", "6 cut hits:2 wounding:3", "Death check at −2×HP"),
        ("unshielded", "5 cr [2d cut] dkb", "Not applied: [2d cut] dkb"),
        ("unshielded hp:10 armor:3", "8 cut hits:2", "8 through · armor stops 3 · 5 × 1.5 · 7 injury"),
        ("unshielded hp:10", "10 kb", "Knockback does no injury"),
        ("unshielded", "2d×1.5 cr rolled:3 4", "[3 4] ×1.5 = 10"),
        ("full-thrust hull:12 armor:2 screen:advanced", "torpedo rolled:6", "Hull 12 → 9/12"),
    ],
)
async def test_every_kind_takes_a_hit(server, add, damage, result):
    assert result in await server.run(f"/add {add} name:It", f"/hit target:It damage:{damage}")


async def test_a_hit_with_no_facing_asks_for_one(server):
    asked = await server.run(MERIDIAN, "/hit target:Meridian damage:100")
    assert asked.private
    assert (await server.stored()).last_step == 1
    await server.restart()
    assert "Rear 400 → 350/400" in await server.press("gm", asked, "Rear")
    assert "Left" not in asked


async def test_a_crew_shifts_power_from_the_card_of_a_hit(server):
    hit = await server.run(MERIDIAN, "/edit unit unit:Meridian engineering:99", "/hit target:M damage:90 facing:front")
    await server.refuses(server.press("bob", hit, "Shift power"), "Only Meridian's crew")
    await server.run("@ann /shift-power to:front from:left amount:10 rolled:10")
    moved = await server.press("ann", await server.press("ann", hit, "Shift power"), "40 from rear")
    assert "Front 370 → 410/400 · overcharged" in moved
    assert "Shield diagram: front 410/400 · overcharged" in moved
    await server.refuses("@ann /recharge facing:rear divert:100", "overcharged")


async def test_recharge_offers_each_way_with_its_yield_and_drops_nothing_unasked(server):
    await server.run(MERIDIAN, "/edit shield unit:Meridian points:100 spare-power:100")
    ways = await server.run("@ann /recharge facing:front")
    assert not (await server.unit("Meridian")).shield.dropped
    assert "Divert 100 MW into front: +25 points" in ways
    assert "Drop the screen and divert 100 MW into front: +75 points" in ways
    assert "100 → 112/400 · dropped" in await server.press("ann", ways, "Drop front: +12 points")
    await server.refuses("@ann /shields state:up", "dropped to recharge")


async def test_a_standing_order_runs_until_it_is_cancelled(server):
    await server.run("/add depleting name:Kite dr:100 power:200", "/edit shield unit:Kite points:100")
    await server.run("/recharge divert:100 repeat:true")
    assert "Kite: screen 125 → 175/400" in await server.run("/next rounds:2")
    assert "standing order cancelled" in await server.run("/recharge repeat:false")
    assert "Kite" not in await server.run("/next")


async def test_a_standing_order_that_must_wait_is_offered_with_its_yield_and_an_edit_ends_it(server):
    await server.run("/add depleting name:Kite dr:100 power:200", "/hit target:Kite damage:150", "/recharge divert:40")
    await server.press("gm", await server.run("/recharge repeat:true"), "Drop the screen: +50 a turn")
    assert "standing order is ended" in await server.run("/edit shield unit:Kite dr:120")


async def test_a_recharge_that_overcharge_cuts_short_says_why(server):
    await server.run("/add depleting name:Kite dr:100 facings:4 engineering:14")
    await server.run("/shift-power to:front from:rear rolled:9", "/next", "/shift-power to:rear from:left rolled:9")
    assert "total stops at normal" in await server.run("/recharge facing:left drop:all")


async def test_a_saved_weapon_with_no_by_asks_whose(server):
    await server.run("/add unshielded name:Orc count:2", "/weapon add unit:Orc 1 name:Knife damage:1d cut")
    await server.refuses("/hit target:Orc 2 damage:knife", "Say whose with by: Orc 1")
    await server.refuses("@ann /hit target:Orc 2 damage:knife", "I cannot read")


async def test_lowering_one_facing_names_it(server):
    await server.run("/add depleting name:Kite dr:100 facings:4")
    assert "Kite: rear screen down" in await server.run("/shields state:down facing:aft")
    assert "Kite: shields down" in await server.run("/shields state:down")


async def test_recharge_says_when_a_personal_shield_will_be_full(server):
    await server.run("/add video-game name:Tom dr:60", "/hit target:Tom damage:18")
    await server.refuses("/recharge", "recovery starts: 3. Turns until it is full: 5")
    assert "42 → 52/60" in await server.run("/restore points:10")
    assert "is lowered, and stops nothing" in await server.run("/shields state:down", "/hit target:Tom damage:1")


async def test_only_a_gm_repairs_a_facing(server):
    await server.run(MERIDIAN, "/edit shield unit:Meridian points:0 facing:left")
    await server.refuses("@ann /repair", "Only a GM")
    await server.refuses("@ann /edit shield unit:Meridian points:5", "Only a GM")
    assert "Left 0 → 1/400" in await server.run("/repair")


async def test_a_ship_shows_its_rows_and_repairs_a_generator(server):
    await server.run("/add full-thrust name:Ajax hull:10 armor:2,1 screen:advanced generators:2")
    assert "Generators [6 1] (entered): 1 lost" in await server.run("/hit target:Ajax damage:7 rolled:6 1")
    assert "×× armor\n× armor\n××× row 1\n×□□ row 2\n□□ row 3\n□□ row 4" in await server.run("/status unit:Ajax")
    assert "a generator is back" in await server.run("/repair parties:2 rolled:5")
    await server.run(
        "/weapon add name:Tubes damage:2x torpedo", "/encounter tech-shift", "/edit ship unit:Ajax hull:20"
    )
    ajax = await server.unit("Ajax")
    assert (ajax.screen, ajax.weapons[0].damage, ajax.current_hull) == ("standard", "2x beam 1", 12)


async def test_units_are_counted_copied_edited_and_removed(server):
    await server.run("/add video-game name:Raider dr:20 count:2", "/weapon add name:Gun damage:3d unit:Raider 2")
    await server.run("/add copy unit:Raider 2", "/edit unit unit:raider 1 name:Chief", "/remove unit:Raider 2")
    assert [unit.name for unit in (await server.stored()).encounter.units] == ["Chief", "Raider 3"]
    assert "Raider 3 hits with Gun (3d)" in await server.run("/hit target:Chief by:Raider 3 damage:gun")
    await server.run("/weapon remove name:gun unit:Raider 3")
    assert not (await server.unit("Raider 3")).weapons


async def test_each_channel_and_thread_has_its_own_fight_and_it_survives_a_restart(server):
    thread = await server.thread()
    await server.run("/add video-game name:Tom dr:60", "/hit target:Tom damage:9")
    await server.run("@ann /add video-game name:Tom dr:30", where=thread)
    await server.restart()
    assert "51/60" in await server.run("/status")
    assert "30/30" in await server.run("/status", where=thread)
    assert (await server.stored(thread)).parent == server.channel.id


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("/hit target:Tmo damage:9", "Nearest: Tom"),
        ("/hit target:Tom damage:lots", "2d+2 pi"),
        ("/hit target:Tom damage:1001d", "1,000 dice in a roll"),
        ("/hit target:Tom damage:100d hits:101", "10,000 dice"),
        ("/hit target:Tom damage:1 hits:301", "300 hits"),
        ("/hit target:Tom damage:9999999999999", "any one figure"),
        (f"/hit target:Tom damage:{'1' * 6000}", "100 characters"),
        ("/hit target:Tom damage:beam 3", "this is a GURPS unit"),
        ("/hit target:Ajax damage:2d+2 pi", "this is a Full Thrust ship"),
        ("/hit target:Ajax damage:beam 1 range:12.5", 'reaches 12"'),
        ("/hit target:Tom damage:2d rolled:1", "Too few dice"),
        ("/hit target:Tom damage:2d rolled:1 2 3", "Too many dice"),
        ("/hit target:Tom damage:2d rolled:1 7", "cannot show 7"),
        ("/add video-game name:tom dr:5", "already a unit named"),
        (f"/add unshielded name:{'x' * 61}", "60 characters"),
        ("/add unshielded name:\u200b", "visible character"),
        ("/add unshielded name:Mook count:199", "200 units"),
        ("/add video-game name:Ann dr:5 variants:sparkly", "no variant called"),
        ("/add unshielded name:Ann armor:thick", "30/15*"),
        ("/edit shield unit:Tom facings:4", "Leave out facings"),
        ("/hit target:Tom damage:10 pie", "Did you mean pi?"),
        ("/hit target:Ajax damage:2x bean 3", "Did you mean beam?"),
        ("/hit target:Tom damage:1 facing:banana", "no facing called"),
        ("/shields unit:Tom state:down facing:banana", "no facing called"),
        ("/restore unit:Tom facing:banana", "no facing called"),
        ("/edit shield unit:Tom points:5 facing:banana", "no facing called"),
        ("/next rounds:50001", "100,000"),
        ("/shift-power to:front", "Say which unit"),
        ("@bob /shields state:down unit:Tom", "Only Tom's crew"),
        ("@bob /hit target:Tom damage:9 by:Ajax", "Only Ajax's crew"),
        ("@bob /add unshielded name:Bob owner:ann", "Only a GM"),
        ("@bob /encounter end", "Only a GM"),
        ("@bob /next", "Only a GM moves time on"),
        ("@bob /export", "Only a GM"),
        ("@bob /amend step:1 void:true", "Only a GM"),
        ("@bob /undo", "only your own"),
        ("@bob /encounter gm user:bob", "Manage Server"),
    ],
    ids=lambda value: value[:40],
)
async def test_bad_input_is_refused_in_private_and_changes_nothing(server, line, saying):
    await server.run("/add video-game name:Tom dr:60", "/add full-thrust name:Ajax hull:10")
    await server.refuses(line, saying)


async def test_a_dm_is_told_what_works_there(server):
    await server.refuses(server.in_a_dm("/hit target:Tom damage:9"), "Fights live in a server's channels")
    assert "first hit" in await server.in_a_dm("/help")
    assert "online_policy.html" in await server.in_a_dm("/about")


async def test_trust_gm_leaves_players_to_attack(server):
    await server.run("/encounter example scenario:video-game", "/crew user:ann unit:Baron")
    await server.run("/encounter settings trust:gm")
    for line in ("/hit target:Tom damage:9", "/restore", "/edit unit unit:Baron hp:99"):
        await server.refuses(f"@ann {line}", "trust:gm")
    await server.refuses("@ann /attack target:Tom weapon:Pistol rolled:3", "trust:gm")
    await server.run("@ann /attack target:Tom weapon:Pistol")
    await server.refuses("@ann /undo", "undo a roll")


async def test_an_unexpected_error_is_logged_answered_and_rolled_back(server, monkeypatch, caplog):
    await server.run("/add video-game name:Tom dr:60")
    server.expects_errors = True
    with monkeypatch.context() as patch:
        patch.setattr("bot.table.commits.is_played_in_private", lambda *_: 1 / 0)  # the step is written by then
        await server.refuses("/hit target:Tom damage:9", "Something went wrong on my side")
    assert "ZeroDivisionError" in caplog.text
    assert await server.bot.store.read(lambda db: steps.get(db, server.channel.id, 2)) is None
    assert "51/60" in await server.run("/hit target:Tom damage:9")


@pytest.mark.parametrize("name", ["@everyone", "**x**", "'); DROP TABLE units;--", "<@&1> [a](b) `c`"])
@pytest.mark.parametrize("embeds", [True, False])
async def test_a_name_stays_text_and_never_pings(server, name, embeds):
    place = server.withheld(embed_links=embeds)
    for line in (f"/add video-game name:{name} dr:60", f"/hit target:{name} damage:9", "/status", "/log", "/undo"):
        assert name in await server.run(line, where=place)
    assert not any(message.mention_everyone or message.role_mentions for message in place.history())


async def test_autocomplete_follows_the_other_options(server):
    await server.run(MERIDIAN, "/add full-thrust name:Ajax hull:9", "@ann /weapon add name:Laser damage:6d burn")
    assert await server.suggest("bob", "hit", "target") == ["Meridian", "Ajax"]
    assert await server.suggest("ann", "recharge", "unit") == ["Meridian"]
    assert await server.suggest("bob", "hit", "facing", "r", target="meridian") == ["right", "rear", "front"]
    assert await server.suggest("ann", "attack", "weapon") == ["Laser"]
    assert await server.suggest("bob", "attack", "weapon", by="Meridian") == []
    assert await server.suggest("bob", "hit", "damage", "needl", target="Ajax") == ["needle"]
    assert await server.suggest("ann", "hit", "damage", "2d+2") == ["2d+2"]
    assert await server.suggest("gm", "add video-game", "variants", "velocity, adj") == ["velocity, adjustable"]


async def test_a_dead_unit_is_not_credited_with_its_owners_hits(server):
    await server.run("/add unshielded name:Orc hp:10", "@ann /add unshielded name:Victim hp:10")
    assert "Orc hits" in await server.run("/hit target:Victim damage:1")
    assert "Orc" not in await server.run("/hit target:Orc damage:100", "/hit target:Victim damage:1")
