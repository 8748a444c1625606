"""Taps are counted from the ping, in the worst case: every choice has to be made."""

import pytest

from tests.console import Console


async def test_an_attack_takes_four(server, duel):
    assert "ann" in duel.pinged
    console = await Console.from_card(server, "ann", duel)
    await console.choose("Target", "Raider 2")
    await console.choose("Weapon", "Cannon (rear)")
    fired = await console.press("Fire")
    assert console.taps == 4
    assert "Attack with Cannon" in fired.public
    assert "Raider 2" in fired.public


async def test_a_full_thrust_attack_takes_four(server):
    await server.run("/add full-thrust name:Foe hull:20 count:2", "@ann /add full-thrust name:Ajax hull:20")
    await server.run("@ann /weapon add name:Tubes damage:torpedo", "@ann /weapon add name:Beams damage:2x beam 3")
    console = await Console.from_card(server, "ann", await server.run("/next"))
    await console.choose("Target", "Foe 2")
    await console.choose("Weapon", 'Beams within 24"')
    assert 'Ajax fires with Beams (2x beam 3) at 24"' in (await console.press("Fire")).public
    assert console.taps == 4


async def test_the_same_again_takes_two(server, duel):
    await server.run("@ann /attack target:Raider 2 weapon:Cannon facing:aft modifier:-1 rolled:17")
    console = await Console.from_card(server, "ann", await server.run("/next"))
    again = await console.press("Again")
    assert console.taps == 2
    assert "Attack with Cannon (6d×2 pi++), 4 shots: [" in again.public
    assert "against 11" in again.public


@pytest.mark.parametrize(
    ("order", "result"),
    [("Shift 50 from rear to front: 350/400", "Skill roll"), ("Divert 100 MW: +25", "25 points recharged")],
)
async def test_a_transfer_or_a_recharge_takes_two(server, duel, order, result):
    await server.run("/hit target:Meridian damage:150 facing:front")
    console = await Console.from_card(server, "ann", await server.run("/next"))
    assert result in (await console.choose("Screens", order)).public
    assert console.taps == 2


async def test_seven_like_enemies_take_five_and_then_two(server, grunts):
    assert grunts.pinged == {"gm"}
    console = await Console.from_card(server, "gm", grunts)
    await console.choose("Unit", "Boss", "Grunt*")  # the boss was ticked already
    await console.choose("Target", "Tom")
    await console.choose("Weapon", "Rifle (front)")
    fired = await console.press("Fire")
    assert console.taps == 5
    assert fired.public.count("against 12") == 7
    assert "Boss" not in fired.public

    await server.run("/remove unit:Boss", "/next")
    console = await Console.from_card(server, "gm", await server.run("@ann /done", "@bob /done"))
    assert (await console.press("Again")).public.count("against 12") == 7
    assert console.taps == 2


async def test_seven_like_enemies_take_one_command_and_with_auto_roll_nobody_waits(server, grunts):
    await server.run("/encounter settings auto-roll:all")
    before = (await server.stored()).last_step
    fired = await server.run("/attack by:Grunt* target:Tom facing:front skill:16")
    assert (len(fired.messages), fired.pinged, (await server.stored()).last_step) == (1, set(), before + 1)
    assert fired.public.count("against 16") == 7
    assert not (await server.unit("Tom")).incoming
