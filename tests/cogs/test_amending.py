"""What an amendment keeps, and how it is told."""

import re

import pytest

from tests.server import text_of


@pytest.fixture(autouse=True)
async def three_units(server):
    await server.run("/add unshielded name:Orc hp:10 speed:6", "/weapon add name:Gun damage:2d skill:12")
    await server.run("@ann /add video-game name:Ann dr:100 speed:7 dodge:9", "@bob /add video-game name:Bob dr:100")


async def amend(server, options):
    return await server.press("gm", await server.run(f"/amend {options}"), "Confirm")


async def whose_turn(server):
    return re.match(r".*(round \d+)\n▶ (\w+)", (await server.run("/status")).public).groups()


async def report(server, options=""):
    answer = await server.run(f"/log file:true {options}")
    return answer, server.file(answer, "battle-report.md").decode()


@pytest.mark.parametrize(("was", "now"), [(90, 9), (9, 90)])
@pytest.mark.parametrize("turns", range(1, 6))
async def test_whose_turn_it_is_does_not_change(server, was, now, turns):
    await server.run("/encounter settings order:turns", "/next", "/hit target:Bob damage:50")
    await server.run(f"/hit target:Orc damage:{was}", *["/next"] * turns)
    turn, bob, card = await whose_turn(server), await server.unit("Bob"), await server.run("/status")
    for options in (f"step:8 damage:{now}", f"step:8 damage:{now + 1}"):
        await amend(server, options)
        assert (await whose_turn(server), await server.unit("Bob")) == (turn, bob)
    assert not (await server.press("gm", card, "Next")).refused


async def test_the_preview_the_cards_and_the_log_give_the_corrected_hit(server):
    hit = await server.run("/hit target:Orc damage:90 cr")
    asked = await server.run("/amend step:5 damage:9 cr")
    preview = repr(asked)
    card = await server.press("gm", asked, "Confirm")
    for told in (preview, repr(card), server.now_reads(hit), repr(await server.run("/log"))):
        assert "Orc: 9 injury" in told
        assert "Hit with 9 cr" in told


async def test_the_report_and_its_chart_add_up(server):
    await server.run("/hit target:Ann damage:90", "/next")
    later = await server.run("/hit target:Ann damage:5")
    await server.run("/next")
    await amend(server, "step:5 damage:9")
    await amend(server, "step:7 damage:6")
    answer, text = await report(server)
    assert re.findall(r"(\d+) → (\d+)/100", text) == [("100", "91"), ("91", "85")]
    assert "Ann ends at 85%" in answer
    await server.run("/undo")
    assert "91 → 86/100" in server.now_reads(later)
    await server.run("/undo")
    assert re.findall(r"(\d+) → (\d+)/100", (await report(server))[1]) == [("100", "10"), ("10", "5")]


async def test_the_chart_has_each_round_as_corrected(server, monkeypatch):
    drawn = []
    monkeypatch.setattr("bot.cards.pictures.charts.shields_over_rounds", lambda series, _: drawn.append(series) or b"")
    await server.run("/hit target:Ann damage:90", "/next", "/hit target:Ann damage:5", "/next")
    await amend(server, "step:5 target:Bob")
    await report(server)
    assert drawn == [{"Bob": {0: 100, 1: 10, 2: 10, 3: 10}, "Ann": {0: 100, 1: 100, 2: 95, 3: 95}}]
    assert "Now: Bob: shield down to 10%" in (await report(server, "unit:Bob"))[1]


@pytest.mark.parametrize("step", [5, 7])
async def test_an_answered_attack_changes_target_in_one_amendment(server, step):
    attack = await server.run("/attack target:Ann by:Orc rolled:11")
    await server.run("@bob /shields state:down")
    answer = await server.press("ann", attack, "Take hits")
    left = (await server.unit("Ann")).shield.points
    card = await amend(server, f"step:{step} target:Bob")
    assert [(await server.unit(name)).shield.points for name in ("Ann", "Bob")] == [100, left]
    assert "Bob: shield down" in card
    assert "Take hits" not in repr(card) + server.now_reads(attack)
    assert server.now_reads(answer).startswith("Corrected in step 8")


async def test_a_new_target_with_no_dodge_takes_the_same_damage_dice(server, monkeypatch):
    monkeypatch.setattr("bot.table.rehearsal.secret_faces", lambda *_: iter([6, 6, 6, 2, 5, 1, 1]))
    attack = await server.run("/edit unit unit:Ann dodge:1", "/attack target:Ann by:Orc rolled:11")
    assert "[2 5] = 7" in await server.press("ann", attack, "Dodge")
    assert "[2 5] = 7" in await amend(server, "step:6 target:Bob")


async def test_voiding_an_attack_voids_its_answer(server):
    await server.press("ann", await server.run("/attack target:Ann by:Orc rolled:11"), "Take hits")
    await amend(server, "step:5 void:true")
    assert (await server.unit("Ann")).shield.points == 100


async def test_the_new_target_of_a_waiting_attack_is_called(server):
    await server.run("/attack target:Ann by:Orc rolled:11")
    card = await amend(server, "step:5 target:Bob")
    assert card.pinged == {"bob"}
    assert "Bob: shield down" in await server.press("bob", card, "Take hits")


async def test_a_hidden_units_corrected_figures_stay_hidden(server):
    await server.run("/add video-game name:Shade dr:7777 visibility:masked", "/hit target:Ann damage:11")
    card = await amend(server, "step:6 target:Shade")
    assert "Shade is hit" in card.public
    assert "7777" not in card.public + (await report(server))[1] + repr(await server.run("/log"))
    assert "7777 → 7766/7777" in await server.press("gm", card, "Figures")


@pytest.mark.parametrize(
    ("line", "preview"),
    [
        ("/edit unit unit:Orc armor:9", "Orc: armor changed\nOrc: changed, though no gauge moves\nNothing has"),
        ("/add unshielded name:Imp", "Imp joins\nImp leaves\nNothing has"),
        ("/encounter settings trust:gm", "Settings changed\nNo unit ends up any different"),
    ],
)
async def test_the_preview_names_the_step_that_would_be_voided(server, line, preview):
    assert preview in await server.run(line, "/amend step:5 void:true")


@pytest.mark.parametrize("visibility", ["open", "masked", "unseen"])
async def test_a_question_that_is_answered_gives_way_to_its_result(server, visibility):
    await server.run(f"/add unshielded name:Elf hp:10 visibility:{visibility}", "/hit target:Elf damage:9")
    answer = await amend(server, "step:6 damage:3")
    on_screen = "\n".join(map(text_of, server.channel.history(viewer=server.people["gm"])))
    assert "Step 6 amended" in answer
    assert "Nothing has changed yet" not in on_screen
    assert "Confirm" not in on_screen


async def test_another_weapon_is_fired_with_its_own_figures(server, loaded_dice):
    loaded_dice()
    await server.run(
        "/weapon add unit:Orc name:Rifle damage:5d pi skill:16 shots:9 recoil:2 ammo:20",
        "/weapon add unit:Orc name:Pistol damage:2d pi skill:10 ammo:6",
    )
    await server.run("/encounter settings auto-roll:all", "/attack by:Orc target:Ann weapon:Pistol")
    played_right = (await server.stored()).encounter.units
    await server.run("/undo", "/attack by:Orc target:Ann weapon:Rifle")
    await amend(server, f"step:{(await server.stored()).last_step} damage:Pistol")
    assert (await server.stored()).encounter.units == played_right


@pytest.mark.parametrize("correction", ["damage:Gun", "damage:Gun target:Ann"])
async def test_a_grenade_is_amended_to_a_shot(server, loaded_dice, correction):
    loaded_dice()
    await server.run("/weapon add unit:Orc name:Grenade damage:3d cr ex skill:12", "/encounter settings auto-roll:all")
    await server.run("/attack by:Orc target:Ann weapon:Gun")
    played_right = (await server.stored()).encounter.units
    await server.run("/undo", "/attack by:Orc target:Ann@0, Bob@2 weapon:Grenade")
    step = (await server.stored()).last_step
    await server.refuses(f"/amend step:{step} damage:Laser", "Orc has no weapon of that name. It has: Gun, Grenade")
    await amend(server, f"step:{step} {correction}")
    assert (await server.stored()).encounter.units == played_right


async def test_a_typed_figure_outlasts_a_change_of_weapon_though_the_old_one_had_the_same(server, loaded_dice):
    loaded_dice()
    await server.run("/weapon add unit:Orc name:Pistol damage:1d skill:9 shots:5", "/encounter settings auto-roll:all")
    await server.run("/attack by:Orc target:Bob weapon:Gun skill:12 shots:1")
    amended = await amend(server, f"step:{(await server.stored()).last_step} damage:Pistol")
    assert "Attack with Pistol (1d): [3 3 3] = 9 against 12" in amended
