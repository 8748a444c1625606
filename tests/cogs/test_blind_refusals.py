"""In fights that differ in one secret, an outsider's commands are refused alike."""

import pytest

from bot.rules.values import limits
from tests.server import open_server

SET_UP = [
    "/add unshielded name:Orc hp:9000",
    "@ann /add unshielded name:Tom hp:9000",
    "@ann /add full-thrust name:Ajax hull:900 systems:beam 3, torpedo",
    "/weapon add unit:Tom name:Rifle damage:3d pi skill:12 shots:3",
    "/place unit:Tom at:0,0",
    "/encounter settings scale:1",
]


async def refusals(folder, secrets, attempts):
    """For each secret, what Ann is told of each attempt: the refusal, or None if it was not refused."""
    told = []
    for number, secret in enumerate(secrets):
        async with open_server(folder / f"{number}.db") as server:
            await server.run(*SET_UP, *secret)
            before, answers = (await server.stored()).last_step, []
            for line in attempts:
                answer = await server.say(f"@ann {line}")
                answers.append(repr(answer) if answer.refused else None)
                if (await server.stored()).last_step != before:
                    await server.run("/undo")
                    before = (await server.stored()).last_step
            told.append(dict(zip(attempts, answers, strict=True)))
    return told


def lurking(at, count=1):
    return [f"/add unshielded name:Lurker hp:9000 count:{count} visibility:unseen", f"/place unit:Lurker* at:{at}"]


BLASTS = [
    f"/hit target:Tom@ damage:{damage} hits:{hits}{rolled}"
    for damage, hits, rolled in [
        ("35 cr ex", 300, " rolled:1"),
        ("36 cr ex", 300, " rolled:1"),
        ("36 cr ex", 300, ""),
        ("36 cr ex", 60, ""),
        ("36 cr ex", 60, " rolled:1"),
        ("1d+40 cr ex [3d]", 15, ""),
        ("1d+40 cr ex [3d]", 1, " rolled:1 1"),
    ]
]
SHOTS = [
    f"/attack by:Tom target:Boss{options}"
    for options in ("", " modifier:-9", " modifier:-12", " modifier:-16", " location:eye modifier:-2")
]
ENTERED = [
    f"/hit target:Boss damage:{damage} rolled:{rolled}"
    for damage in ("beam 2", "torpedo", "salvo", "graser 1")
    for rolled in ("4", "4 4", "6 6", "6 6 1 1")
]


def masked(kind, figures):
    return [f"/add {kind} name:Boss visibility:masked {figures}"]


def of_size(size):
    return [*masked("unshielded", "hp:9000"), f"/edit unit unit:Boss size:{size}", "/place unit:Boss at:0,1"]


CASES = {
    "a blast's reach": ([[], lurking("12,0"), lurking("1,0", count=9), lurking("900,0")], BLASTS),
    "size": ([of_size(size) for size in (-4, 1, 6)], SHOTS),
    "screens": ([masked("full-thrust", f"hull:900 {each}") for each in ("", "screen:advanced generators:2")], ENTERED),
    "hull sections": (
        [masked("unshielded", f"armor:{armor}") for armor in ("20", "20/10/5")],
        [f"/hit target:Boss damage:1d location:random rolled:{rolled}" for rolled in ("1", "1 1", "1 1 1 1")],
    ),
    "an undone step": ([[], [*lurking("9,9"), "/undo"]], ["/redo", "/status"]),
    "hit points": (
        [masked("unshielded", f"hp:{hp} ht:10 auto-roll:true") for hp in (1, 9000)],
        ["/hit target:Boss damage:1 hits:300", "/hit target:Boss damage:1d location:random rolled:1 1"],
    ),
}


@pytest.mark.parametrize(("secrets", "attempts"), CASES.values(), ids=CASES)
async def test_a_refusal_does_not_depend_on_a_secret(tmp_path, loaded_dice, secrets, attempts):
    loaded_dice()
    first, *others = await refusals(tmp_path, secrets, attempts)
    assert others == [first] * len(others)
    assert None in first.values(), "not all of them are refused"


async def test_the_limit_on_units_counts_no_unseen_one(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNITS", limits.UNITS._replace(most=8))
    attempts = [f"/add unshielded name:Pal count:{count}" for count in (4, 5, 6)]
    without, with_some = await refusals(tmp_path, [[], lurking("9,9", count=2)], attempts)
    assert without == with_some
    assert [told is None for told in without.values()] == [True, True, False]


async def test_the_limit_on_the_roster_counts_no_unseen_one(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ROSTER", limits.ROSTER._replace(most=1))
    secrets = [lurking("9,9"), [*lurking("9,9"), "/roster save unit:Lurker"]]
    without, with_one = await refusals(tmp_path, secrets, ["/roster save unit:Tom", "/roster save unit:Ajax"])
    assert without == with_one
    assert [told is None for told in without.values()] == [True, False]


async def test_a_shot_with_no_chance_at_a_masked_unit_misses(server, loaded_dice):
    loaded_dice(1, 1, 1)
    await server.run(*SET_UP, *of_size(-4))
    assert "Tom misses Boss" in await server.run("@ann /attack by:Tom target:Boss modifier:-8")
    await server.refuses("@ann /attack by:Tom target:Orc range:1 modifier:-12", "no chance")


async def test_a_card_does_not_tell_whether_a_masked_unit_has_a_size(server):
    await server.run(*SET_UP, *of_size(2))
    with_one = await server.run("@ann /attack by:Tom target:Boss rolled:17")
    without = await server.run("/next", "/edit unit unit:Boss size:0", "@ann /attack by:Tom target:Boss rolled:17")
    assert without.public.split("round")[0] == with_one.public.split("round")[0]


async def test_numbers_in_open_names_do_not_count_the_unseen(server):
    await server.run("/add unshielded name:Grunt count:2", "/add unshielded name:Grunt count:4 visibility:unseen")
    assert "Grunt 3\nGrunt 4" in await server.run("/add unshielded name:Grunt count:2")
    assert "Grunt 5 joins" in await server.run("/add copy unit:Grunt 1")
    assert len({unit.name for unit in (await server.stored()).encounter.units}) == 9


@pytest.mark.parametrize("kind", ["gurps", "thrust"])
async def test_the_limit_on_waiting_attacks_does_not_tell_whether_a_masked_unit_auto_rolls(
    tmp_path, monkeypatch, loaded_dice, kind
):
    loaded_dice()
    monkeypatch.setattr(limits, "INCOMING", limits.INCOMING._replace(most=1))
    boss, attack = {
        "gurps": ("unshielded", "by:Tom, Pal target:Boss weapon:1 skill:14 range:1"),
        "thrust": ("full-thrust", "by:Ajax target:Boss weapon:Missiles range:1"),
    }[kind]
    arming = ["@ann /add unshielded name:Pal", "/weapon add unit:Ajax name:Missiles damage:2x salvo"]
    figures = "hp:90" if kind == "gurps" else "hull:900 systems:pds"
    secrets = [[*arming, *masked(boss, f"{figures} auto-roll:{each}")] for each in ("true", "false")]
    assert await refusals(tmp_path, secrets, [f"/attack {attack}"]) == [{f"/attack {attack}": None}] * 2


async def test_an_undo_does_not_tell_whether_a_blast_caught_an_unseen_unit(tmp_path):
    afterwards = ["@ann /hit target:Tom@ damage:30 cr ex", "/edit unit unit:Lurker* ht:11"]
    caught, far_off = await refusals(tmp_path, [[*lurking(at), *afterwards] for at in ("2,0", "200,0")], ["/undo"])
    assert caught == far_off
