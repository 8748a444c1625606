"""Each changes nothing, and says why in private."""

import pytest

from bot.rules.values import limits
from bot.store import picks
from tests.console import Console


@pytest.fixture
async def console(server, duel):
    console = await Console.typed(server, "ann")
    await console.choose("Target", "Raider 1")
    await console.choose("Weapon", "Laser (front)")
    return console


@pytest.mark.parametrize("options", [{"rolled": "17"}, {"rolled": "11"}, {"rolled": "3"}], ids=["miss", "hit", "crit"])
async def test_a_double_tap_fires_once(server, console, options):
    await console.submit(await console.press("Options"), **options)
    as_drawn = console.message
    assert (await console.press("Fire")).public
    await server.refuses(server.press_again("ann", as_drawn, "Fire"), "You had acted already")


@pytest.mark.parametrize(
    ("meanwhile", "change"),
    [
        ("/next", "The turn has moved on"),
        ("/remove unit:Raider 1", "Raider 1 leaves"),
        ("/hit target:Raider 1 damage:9999 facing:rear", "Raider 1: destroyed"),
        ("/hit target:Raider 1 damage:40 facing:front", "Raider 1: front screen down to 95%"),
        ("/attack target:Meridian by:Raider 2 facing:left rolled:11", "Raider 2 scores 1 hit on Meridian"),
        ("/weapon remove unit:Meridian name:Laser", "Meridian: weapon removed"),
        ("/undo steps:3", "Meridian: weapon saved (undone)"),
        ("/edit unit unit:Raider 1 visibility:unseen", "no longer on offer"),
        ("/encounter end", "This fight is over"),
        ("/crew user:ann unit:Meridian remove:true", "no unit in this fight"),
    ],
)
async def test_a_stale_console_redraws_itself_and_says_what_changed(server, console, meanwhile, change):
    await server.run(meanwhile)
    await server.refuses(console.press("Fire"), change)


async def test_what_does_not_bear_on_it_and_a_restart_leave_it_fresh(server, console):
    await server.run("/hit target:Mule damage:3", "@bob /done", "/add unshielded name:Spy visibility:unseen")
    await server.run("/hit by:Raider 1 target:Spy damage:3")
    await server.restart()
    assert "Attack with Laser" in (await console.press("Fire")).public


async def test_a_redrawn_console_works(server, console):
    await server.run("/next")
    await console.press("Fire")
    assert "Attack with Laser" in (await console.press("Fire")).public


@pytest.mark.parametrize("who", ["bob", "gm", "admin"])
async def test_a_press_by_someone_else(server, console, who):
    await server.refuses(server.press_again(who, console.message, "Fire"), "someone else's")


@pytest.mark.parametrize("gone", ["/remove unit:Raider 2", "/edit unit unit:Raider 2 visibility:unseen"])
async def test_a_target_that_has_gone(server, console, gone):
    await server.run(gone)
    await server.refuses(console.choose("Target", "Raider 2"), "That target is no longer on offer")
    assert console.entries("Target") == ["Raider 1", "Mule"]


async def test_a_form_that_was_open_while_the_turn_passed(server, console):
    form = await console.choose("Screens", "Shift another")
    await server.run("/next")
    await server.refuses(console.submit(form, to="front"), "The turn has moved on")


async def test_only_so_many_picks_are_kept_and_a_console_without_its_own_starts_afresh(server, console, monkeypatch):
    monkeypatch.setattr(picks.limits, "PICKS", limits.PICKS._replace(most=1))
    await (await Console.typed(server, "ann")).choose("Target", "Mule")
    await server.refuses(console.press("Fire"), "out of date")
    assert console.chosen("Target") == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("@cat /play", "no unit in this fight"),
        ("@ann /play unit:Mule", "Only Mule's crew"),
        ("/play unit:X", "no unit"),
    ],
)
async def test_a_console_that_cannot_be_opened(server, duel, line, cause):
    await server.refuses(line, cause)
