import pytest

HINT = "auto-roll:gm"


@pytest.fixture
async def duel(server, loaded_dice):
    loaded_dice()  # every roll is 9, so an attack hits and a Dodge of 8 fails
    await server.run(
        "/add unshielded name:Orc hp:50 dodge:8 attacks:9", "@ann /add video-game name:Tom dr:60 dodge:9 attacks:9"
    )
    await server.run("/weapon add unit:Orc, Tom name:Gun damage:2d pi skill:12")
    return server


async def waits(server, target):
    by = "Orc" if target == "Tom" else "Tom"
    attack = await server.run(f"/attack by:{by} target:{target}")
    assert bool(attack.pinged) == ("Take hits" in attack)
    return bool(attack.pinged)


async def test_the_dodge_is_rolled_on_the_attacks_own_card(duel):
    await duel.run("/edit unit unit:Orc, Tom auto-roll:true")
    assert (await duel.run("/attack by:Orc target:Tom")).public.splitlines()[:4] == [
        "Tom dodges the hit",
        "Attack with Gun (2d pi): [3 3 3] = 9 against 12: success by 3",
        "Orc scores 1 hit on Tom",
        "Dodge: [3 3 3] = 9 against 9: success by 0",
    ]
    hit = await duel.run("@ann /attack target:Orc")
    assert (hit.public.splitlines()[0], hit.pinged) == ("Orc: 6 injury", set())
    assert hit.public.splitlines()[3:5] == ["Dodge: [3 3 3] = 9 against 8: failure by 1", "Orc takes the hit"]
    assert "cannot be dodged" not in hit


async def test_with_no_dodge_it_takes_the_hits(duel):
    assert "Auto-roll on" in await duel.run("/add unshielded name:Crate hp:9 auto-roll:true")
    assert "Crate: 6 injury" in await duel.run("@ann /attack target:Crate")


@pytest.mark.parametrize(
    ("setting", "waiting"), [("off", [True, True]), ("gm", [False, True]), ("all", [False, False])]
)
async def test_the_setting_covers_units_that_have_not_chosen_and_carries_on(duel, setting, waiting):
    await duel.run(f"/encounter settings auto-roll:{setting}", "/encounter end", "/encounter start keep:all")
    assert [await waits(duel, "Orc"), await waits(duel, "Tom")] == waiting
    await duel.run("/edit unit unit:Orc, Tom auto-roll:false")
    assert [await waits(duel, "Orc"), await waits(duel, "Tom")] == [True, True]


async def test_gm_means_run_by_gms_alone(duel):
    await duel.run("/encounter settings auto-roll:gm", "/crew unit:Orc user:bob")
    assert await waits(duel, "Orc")
    await duel.press("bob", await duel.run("@bob /forget-me"), "Forget me")
    assert not await waits(duel, "Orc")


async def test_an_amendment_replays_it_as_it_was_whoever_is_a_gm_by_then(duel):
    await duel.run("/encounter settings auto-roll:gm", "/hit target:Orc damage:1", "@ann /attack target:Orc")
    await duel.run("/encounter gm user:bob", "@bob /encounter gm user:gm remove:true")
    await duel.press("bob", await duel.run("@bob /amend step:5 void:true"), "Confirm")
    orc = await duel.unit("Orc")
    assert (orc.current_hp, orc.incoming) == (44, ())


async def test_the_first_attack_that_waits_on_a_gm_says_how_to_turn_it_on(duel):
    assert HINT not in await duel.run("/attack by:Orc target:Tom")
    assert HINT in await duel.run("@ann /attack target:Orc")
    assert HINT not in await duel.run("@ann /attack target:Orc")


@pytest.mark.parametrize("trust", ["open", "gm"])
async def test_always_dodge_answers_what_waits_and_gives_the_order_in_one_step(duel, trust):
    await duel.run(f"/encounter settings trust:{trust}", "/attack by:Orc target:Tom")
    attack = await duel.run("/attack by:Orc target:Tom")
    await duel.refuses(duel.press("bob", attack, "Always dodge"), "Only Tom's crew")
    answer = await duel.press("ann", attack, "Always dodge")
    assert "Tom now answers attacks at once" in answer
    assert not (await duel.unit("Tom")).incoming
    assert not await waits(duel, "Tom")
    await duel.run("/undo steps:2")
    tom = await duel.unit("Tom")
    assert (tom.auto_roll, len(tom.incoming)) == (None, 2)


async def test_under_trust_gm_it_is_the_only_edit_that_a_player_may_make(duel):
    await duel.run("/encounter settings trust:gm", "@ann /edit unit unit:Tom auto-roll:true")
    await duel.refuses("@ann /edit unit unit:Tom auto-roll:false dodge:15", "only a GM")


async def test_a_masked_units_dodge_stays_secret(duel):
    await duel.run("/edit unit unit:Orc visibility:masked dodge:15 auto-roll:true")
    public = (await duel.run("@ann /attack target:Orc")).public
    assert public.splitlines()[:2] == [
        "Orc dodges",
        "Attack with Gun (2d pi): [3 3 3] = 9 against 12, plus any size or cover",
    ]
    assert "15" not in public


class TestAnAttacksCard:
    @pytest.fixture
    async def attack(self, duel):
        return await duel.run("/attack by:Orc target:Tom")

    @pytest.mark.parametrize(
        ("line", "ending"), [("/remove unit:Tom", "Tom leaves"), ("/encounter end", "The encounter is over")]
    )
    async def test_says_how_its_wait_ended(self, duel, attack, line, ending):
        await duel.run(line)
        assert f"Then {ending} (step 5)" in duel.now_reads(attack)
        assert "Take hits" not in duel.now_reads(attack)

    async def test_has_its_buttons_just_while_the_attack_waits(self, duel, attack):
        await duel.restart()
        await duel.press("ann", attack, "Dodge")
        for line, waiting in [("/status", False), ("/undo", True), ("/redo", False), ("/undo steps:2", False)]:
            await duel.run(line)
            assert ("Take hits" in duel.now_reads(attack)) == waiting, line
        await duel.run("/redo steps:2")
        assert duel.now_reads(attack).startswith("Tom dodges the hit")
        assert duel.now_reads(attack).endswith("round 1 · step 4 · then step 5\nPlay\nUndo\nStatus")

    async def test_and_its_amendments_both_lose_their_buttons(self, duel):
        attack = await duel.run("@bob /add unshielded name:Sue hp:9", "/attack by:Orc target:Tom")
        amended = await duel.press("gm", await duel.run("/amend step:5 target:Sue"), "Confirm")
        assert amended.pinged == {"bob"}
        await duel.press("bob", amended, "Take hits")
        for card in (attack, amended):
            assert "Then Sue: 6 injury (step 7)" in duel.now_reads(card)
            assert "Take hits" not in duel.now_reads(card)
