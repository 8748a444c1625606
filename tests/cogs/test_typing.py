"""Commands as people type them, and cards and refusals that say what is true."""


async def names(server):
    return [unit.name for unit in (await server.stored()).encounter.units]


async def test_numbering_goes_on_from_a_names_own_number(server):
    await server.run("/add unshielded name:Corsair 1", "/roster save", "/add saved name:Corsair 1 count:3")
    await server.run("/add saved name:Corsair 1", "/add copy unit:Corsair 1 name:Drone 08 count:3")
    assert await names(server) == [*(f"Corsair {n}" for n in range(1, 6)), "Drone 08", "Drone 09", "Drone 10"]


async def test_shields_are_worked_for_a_list(server):
    await server.run("/add depleting name:Boat dr:10 power:10 count:4", "/edit shield unit:Boat 2 dr:20")
    assert "3 units: dr changed\nBoat 1, Boat 3, Boat 4" in await server.run("/edit shield unit:Boat* dr:20")
    await server.refuses("/edit shield unit:Boat 1-4 dr:20", "already")
    lowered = await server.run("/shields unit:Boat 1 state:down", "/shields unit:Boat* state:down")
    assert "3 units" in lowered
    assert "Boat 4" in await server.press("gm", lowered, "Working")
    await server.run("/shields unit:Boat 1 and 2 state:up", "/shields unit:Boat* state:up", "/hit target:B* damage:15")
    await server.refuses("/recharge unit:Boat*", "Boat 1: Say how to recharge")
    assert "4 units" in await server.run("/recharge unit:Boat* divert:10")
    assert "4 units" in await server.run("/hit target:B* damage:15", "/restore unit:Boat*")
    await server.refuses("/repair unit:Boat* rolled:3", "Leave out rolled")
    await server.run("/supply unit:Boat* name:Flare count:1")
    assert "4 units use a supply" in await server.run("/use unit:Boat* name:Flare")


async def test_ships_are_worked_for_a_list(server):
    await server.run("/add full-thrust name:Ship hull:20 generators:1 count:3 systems:hangar, drive 4")
    assert "2 units" in await server.run("/crew unit:Ship 1 user:ann", "/crew unit:Ship* user:ann")
    await server.run("/edit ship unit:Ships 1 to 3 lost:drive", "/edit unit unit:Ship 3 visibility:masked")
    assert "3 units" in await server.run("/repair unit:Ship*")
    assert "Ship 2 fighters 1" in await server.run("/launch unit:Ship 1 & 2")
    assert len(await names(server)) == 5
    await server.refuses("/attack by:Ship 1 f target:Ship 2, Ship 3 range:3", "attacks one target")


async def test_a_gun_that_would_run_out_before_the_last_target(server):
    await server.run("/add unshielded name:Orc count:3", "/add depleting name:Tom dr:5 power:10 spare-power:150")
    await server.run("/weapon add unit:Tom name:Gun damage:1d skill:12 shots:3 ammo:2")
    await server.refuses("/attack by:Tom target:Orc*", "too few shots left for 3 targets. Give at most 2")
    await server.refuses("/attack by:Tom target:Orc 1-2", "Give shots:1, or fewer targets")
    await server.run("/attack by:Tom target:Orc 1-2 shots:1")
    await server.refuses("/attack by:Tom target:Orc 1-2", "is empty")
    await server.run("/weapon add unit:Tom name:Phaser damage:1d skill:12 power:100")
    await server.refuses("/attack by:Tom target:Orc 1-2 weapon:Phaser", "for each target, and 150 is left")


async def test_a_ruling_on_a_weapon_that_is_not_there(server):
    await server.refuses("/ruling hit damage:Laser dr:20", "no unit of yours here has a weapon of that name")
    await server.refuses("/ruling hit damage:beam 3 dr:20", "“beam 3” is a Full Thrust weapon")
    await server.run("/add full-thrust name:Ajax hull:9", "/weapon add name:Laser battery damage:beam 3")
    await server.run("@ann /add unshielded name:Tom", "@ann /weapon add name:Laser damage:3d burn")
    assert "3d burn" in await server.run("/ruling hit damage:Laser dr:20")
    await server.refuses("/ruling hit damage:aser dr:20", "“aser” as damage")


async def test_a_roll_takes_a_modifier(server):
    assert "against 10" in await server.run("/roll skill:12 modifier:-2")
    assert "2d+3 cut" in await server.run("/roll dice:2d+1 cut modifier:2")
    await server.refuses("/roll dice:6dx5 modifier:2", "Leave out modifier")


async def test_hidden_fire_names_whom_it_hurts(server):
    await server.run("/add unshielded name:Grunt count:3 visibility:masked", "@ann /add unshielded name:Tom hp:50")
    assert "Grunt 1 → Tom: 2 injury" in (await server.run("/hit by:Grunt* target:Tom damage:2")).public
    await server.run("/edit unit unit:Grunt* visibility:open", "/edit unit unit:Tom visibility:masked")
    assert "Grunt 1 → Tom: hurt" in (await server.run("/hit by:Grunt* target:Tom damage:2")).public


async def test_the_report_charts_hull_and_hp(server, monkeypatch):
    monkeypatch.setattr("bot.cards.pictures.charts._chart", lambda title, *_: title.encode())
    await server.run("/add full-thrust name:Ajax hull:4 generators:1", "/add unshielded name:Tom hp:10")
    report = await server.run("/hit target:Ajax damage:9", "/hit target:Tom damage:4", "/log file:true")
    assert "Shields by round: Ajax ends at 0%." in report.raw
    assert "Hull and HP by round: Ajax ends at 0%; Tom ends at 60%." in report.raw
    assert server.file(report, "health.png") == b"Hull and HP at the end of each round"


async def test_edits_facings_and_conditions_as_they_are_typed(server):
    await server.run("/add depleting name:Boat dr:10 facings:2 hp:9 count:2")
    await server.run("/edit unit unit:Boat 1. location:Arms, Legs armor:12/4 flexible")
    worn = (await server.unit("Boat 1")).armor.locations
    assert {location: str(armor) for location, armor in worn.items()} == {"arm": "12/4*", "leg": "12/4*"}
    await server.run("/hit target:Boat 2 damage:15 facing:Aft.", "/restore unit:Boat*")
    await server.refuses("/restore unit:Boat*", "nothing there to restore")
    await server.run("/condition unit:Boat 1 name:Stunned.")
    assert (await server.unit("Boat 1")).is_stunned


async def test_facings_weapons_and_dice_as_people_type_them(server):
    await server.run("/add depleting name:Kite dr:100 facings:4", "/add unshielded name:Mark")
    await server.run("/edit shield unit:Kite facing:the front and port side points:100")
    assert list((await server.unit("Kite")).shield.points.values()) == [100, 400, 400, 100]
    await server.run("/restore unit:Kite facing:all points:10", "/shields unit:Kite state:down facing:bow, aft")
    shield = (await server.unit("Kite")).shield
    assert (list(shield.points.values()), shield.lowered) == ([105, 400, 400, 105], ("front", "rear"))
    await server.refuses("/recharge unit:Kite drop:facing facing:front, rear", "“front, rear”")
    await server.run("/weapon add unit:Kite name:Laser Pistol damage:2d skill:12 ammo:3")
    assert "Laser Pistol" in await server.run("/attack by:Kite target:Mark weapon:pistol rolled:6, 6 and 5.")
    assert "Laser Pistol" in await server.run("/weapon reload unit:Kite name:pistol")
    await server.refuses("/hit by:Kite target:Mark damage:Pistle", "It has: Laser Pistol")
