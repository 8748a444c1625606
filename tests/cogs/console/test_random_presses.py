"""Random people press random parts of consoles and cards, fresh or stale, their own or not, across restarts."""

from random import Random

import pytest

from bot.practice import display
from tests.cogs.test_secrets import SET_UP, leaks
from tests.seeds import seeds
from tests.server import Answer, text_of

PEOPLE, OUTSIDERS = ("gm", "ann", "bob", "cat"), {"ann", "bob"}
ARMS = [
    "/weapon add unit:Meridian name:Laser damage:6dx9 burn skill:14",
    "/edit unit unit:Meridian engineering:12 side:Blue",
    "/edit shield unit:Meridian power:200 spare-power:100",
    "/weapon add unit:Ajax name:Bank damage:beam 2, torpedo",
    "/add video-game name:Grunt dr:20 hp:30 ht:10 dodge:8 count:3 side:Red",
    "/weapon add unit:Meridian, Grunt 1 name:Bomb damage:9dx3 cr ex [2d] skill:15 power:60",
    "/supply unit:Grunt* name:Cell count:2 points:9 hp:3",
    "/weapon add unit:Grunt* name:Rifle damage:5d pi skill:15 shots:3 ammo:6 accuracy:2 reach:5/40",
]
MEANWHILE = [
    *["/next", "/undo", "/redo", "/restore unit:Meridian", "/remove unit:Grunt 3", "/add copy unit:Grunt 1"],
    *["/hit target:Grunt* damage:16 bypass:true", "/condition unit:Grunt 2 name:prone"],
    *(f"/encounter settings order:{order}" for order in ("free", "turns", "sides")),
    *(f"/encounter settings {setting}" for setting in ("auto-roll:gm", "auto-roll:off", "trust:gm", "trust:open")),
]
ON_THE_MAP = [
    "/add full-thrust name:Kite hull:9 owner:bob systems:beam 2 F, salvo rack, plasma bolt 1, pds, hangar, drive 3",
    "/place unit:* at:0,0 velocity:1",
    "/edit unit unit:Meridian thrust:4",
    "/encounter settings order:plotted scale:1",
]
WHILE_PLOTTING = [
    *(line for line in MEANWHILE if "order:" not in line),
    *["/next", "/next", "/place unit:Grunt 1 at:none", "/place unit:Ajax at:3,3", "/encounter settings scale:0"],
]
TYPED = ["", "", "", "1", "1", "-2", "front", "rear", "yes", "40", "x", "@everyone"]


async def submitted(server, who, form, random):
    boxes = [field["component"] for field in form.result.modal["components"]]
    typed = {box["custom_id"]: random.choice(TYPED)[: box["max_length"]] or "1" * box["required"] for box in boxes}
    return Answer(await server.people[who].submit_modal(form.result, typed))


@pytest.mark.parametrize("seed", seeds(1, long=7))
async def test_no_error_leak_or_doubled_step(server, seeded_dice, seed):
    """The odd seeds play on a map. The `server` fixture fails on any error that is logged."""
    has_a_map = seed % 2 == 1
    random, drawn, told, steps_taken = Random(seed), [], [], 0
    await server.run(*SET_UP, *ARMS, *(ON_THE_MAP if has_a_map else ()))

    async def head():
        return (await server.stored()).last_step

    def note(who, answer):
        assert "went wrong" not in answer
        told.extend(text_of(each) for each in answer.messages if who in OUTSIDERS or not each.flags.ephemeral)
        drawn.extend((who, each) for each in answer.messages if each.flags.ephemeral and each.components)

    for turn in range(110):
        if turn % 40 == 39:
            await server.restart()
        if random.random() < 0.1:
            note("gm", await server.say(random.choice(WHILE_PLOTTING if has_a_map else MEANWHILE)))
        if not drawn or random.random() < 0.25:
            opener = random.choice(PEOPLE)
            note(opener, await server.say(f"@{opener} /play"))
        owner, message = drawn[-1] if random.random() < 0.8 else random.choice(drawn)
        who = owner if random.random() < 0.9 else random.choice(PEOPLE)
        parts = [*display.buttons(message), *display.menus(message)]
        part = random.choice([each for each in parts if not each.disabled] or parts)
        entries = [entry.value for entry in getattr(part, "options", ())]
        values = entries and random.sample(entries, random.randint(1, min(3, part.max_values)))

        before = await head()
        answer = await server.replay(who, message, part, *values)
        if answer.result.modal:
            note(who, await submitted(server, who, answer, random))
            assert await head() - before <= 1
            continue
        note(who, answer)
        taken = await head() - before
        assert taken <= (who == owner and not answer.refused)
        if taken:
            steps_taken += 1
            note(who, await server.replay(who, message, part, *values))
            assert await head() == before + 1, "a double tap"

    told += map(text_of, server.channel.history(viewer=server.people["ann"]))
    assert steps_taken > 15
    assert leaks("".join(text_of(message) for who, message in drawn if who == "gm")), "the GM does see them"
    assert [text for text in told if leaks(text)] == []
