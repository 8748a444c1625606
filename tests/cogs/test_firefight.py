"""A GURPS firefight through its commands and cards."""

import pytest

SQUAD = [
    "/add unshielded name:Grunt hp:10 ht:10 dodge:8 armor:2 count:6 side:Red",
    "@ann /add video-game name:Tom dr:20 hp:12 ht:11 dodge:9 side:Blue",
    "@ann /weapon add name:Rifle damage:5d pi skill:14 shots:15 recoil:2 accuracy:5 reach:150/1900 ammo:20",
]
GRENADE = "/hit damage:6d cr ex [2d] target:Grunt 1@0, Grunt 2@1, Grunt 3@4, Grunt 4@2, Grunt 5@9, Grunt 6@30"


@pytest.fixture(autouse=True)
async def squad(server, loaded_dice):
    loaded_dice()
    await server.run(*SQUAD)


def labels(server, answer):
    return [button.label for message in answer.messages for button in server.buttons(message)]


async def test_the_card_lists_the_parts_that_counted_and_no_others(server):
    card = await server.run("@ann /attack target:Grunt 1 range:20 aim:true location:skull")
    assert "Skill 14, range 20 yd -6, aim +5, rapid fire +3, skull -7 = 9" in card
    assert "5 shots left" in card
    assert "Skill" not in await server.run("@ann /attack target:Grunt 2 shots:1")
    assert "Rifle is empty, after 4 of the 15 shots" in await server.run("@ann /attack target:Grunt 2")


async def test_an_attack_takes_damage_text_with_a_skill(server):
    assert "Attack with 2d+2 pi: [3 3 3] = 9 against 12" in await server.run(
        "/attack by:Grunt 1 target:Tom weapon:2d+2 pi skill:12"
    )
    await server.refuses("/attack by:Grunt 1 target:Tom weapon:2d+2 pi", "needs a skill")
    await server.refuses("@ann /attack target:Grunt 1 weapon:9mn skill:12", "no weapon called")


@pytest.mark.parametrize("auto_roll", ["off", "gm"])
async def test_a_grenade_on_six_is_one_short_card_and_one_step(server, auto_roll):
    await server.run(f"/encounter settings auto-roll:{auto_roll}")
    before = (await server.stored()).encounter
    card = await server.run(GRENADE)
    (message,) = card.messages
    lines = message.embeds[0].description.splitlines()
    assert (len(lines) <= 10, max(map(len, lines)) <= 90) == (True, True)
    assert "The blast hits 5 of 6" in card
    assert "Grunt 2 at 1: 6 + 3 fragments" in card
    assert "Grunt 6 at 30: untouched" in card
    assert "Fragments: [3 3 3] = 9 against 15" in await server.press("ann", card, "Working")
    await server.run("/undo")
    assert (await server.stored()).encounter.units == before.units


async def test_a_throw_that_misses_says_by_how_much(server):
    await server.run("@ann /weapon add name:Grenade damage:6d cr ex skill:12")
    assert "Tom misses the spot by 2 yards" in await server.run("@ann /attack weapon:Gren target:Grunt*@2 rolled:14")


async def test_roll_ht_calls_the_crew_outlasts_a_restart_and_goes_once_it_is_made(server, loaded_dice):
    card = await server.run("/hit target:Tom damage:7 bypass:true")
    assert (card.pinged, "Tom must roll HT against stun" in card) == ({"ann"}, True)
    await server.restart()
    await server.refuses(server.press("bob", card, "Roll HT"), "Only Tom's crew")
    loaded_dice(4, 4, 4)
    (as_drawn,) = card.messages
    rolled = await server.press("ann", card, "Roll HT")
    assert "Tom is stunned and prone" in rolled
    assert "Roll HT" not in server.now_reads(card)
    assert "Tom · stunned, prone" in await server.run("/status")
    await server.refuses(server.press_again("ann", as_drawn, "Roll HT"), "No HT roll is owed")
    assert "Roll HT" in labels(server, await server.press("ann", rolled, "Undo"))


async def test_a_gm_rolls_for_all_of_their_own_and_not_for_a_players(server):
    card = await server.run("/hit target:Grunt 1, Grunt 2, Grunt 3, Tom damage:9 bypass:true")
    assert "3 units roll HT" in await server.press("gm", card, "Roll HT")
    assert (await server.unit("Tom")).status.owed


async def test_a_turns_card_asks_for_the_rolls_that_it_brings(server):
    await server.run("/edit unit unit:Tom current-hp:0")
    turn = await server.run("/next")
    assert "Tom stays conscious" in await server.press("ann", turn, "Roll HT")
    await server.run("@ann /edit unit unit:Tom auto-roll:true")
    assert "Tom: stays conscious (HT 9 against 11)" in await server.run("/next")


async def test_a_deadline_makes_a_players_rolls(server):
    await server.run("/encounter settings deadline:1", "/hit target:Tom, Grunt 1 damage:9 bypass:true")
    await server.after_hours(2)
    assert [bool((await server.unit(name)).status.owed) for name in ("Tom", "Grunt 1")] == [False, True]


async def test_a_pattern_passes_over_those_who_are_down(server):
    await server.run(
        "/weapon add unit:Grunt* name:Gun damage:1 skill:3", "/condition unit:Grunt 1, Grunt 2 name:stunned"
    )
    assert "Left out, as stunned: Grunt 1, Grunt 2" in await server.run("/attack by:Grunt* target:Tom")
    assert "2 units: no longer stunned" in await server.run("/condition unit:Grunt* name:stun remove:true")


async def test_of_a_masked_unit_outsiders_see_the_four_conditions_and_no_roll(server, loaded_dice):
    await server.run("/edit unit unit:Grunt 1 visibility:masked size:2")
    assert (await server.run("/condition unit:Grunt 1 name:plotting")).private
    hit = await server.run("@ann /hit target:Grunt 1 damage:9")
    assert ("HT" in hit, hit.pinged, "HT" in await server.run("@ann /status")) == (False, set(), False)
    news = await server.run("/status")
    loaded_dice(4, 4, 4)
    rolled = await server.press("gm", news, "Roll HT")
    assert "12 against 10" in rolled
    assert rolled.public.splitlines()[0] == "Grunt 1: badly hurt, stunned, prone"
    shot = await server.run("@ann /attack target:Grunt 1 shots:1")
    told = rolled.public + shot.public + repr(await server.run("@ann /log"))
    assert "[4 4 4] = 12 against 12, plus any size or cover" in told
    assert not any(secret in told for secret in ("HT", "against 10", "against 16", "plotting", "shock", "+2"))


async def test_under_trust_a_player_uses_supplies_reloads_and_gets_up_but_does_not_shake_off_a_stun(server):
    await server.run(
        "/supply unit:Tom name:Cell count:1 points:5", "/hit target:Tom damage:9", "/encounter settings trust:gm"
    )
    assert "Tom uses Cell" in await server.run("@ann /use name:cell")
    await server.run("/next", "@ann /attack target:Grunt 1 aim:true range:3 location:arm")
    await server.run("/next", "@ann /weapon reload name:Rifle")
    await server.run("/condition unit:Tom name:prone")
    assert "Tom gets up" in await server.run("@ann /condition name:prone remove:true")
    await server.run("/condition unit:Tom name:stunned")
    await server.refuses("@ann /condition name:stunned remove:true", "only a GM may set or clear stunned")
    assert "Waiting for a GM to approve" in await server.say("@ann /supply name:Cell count:99")


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("/hit target:Tom damage:3 location:wing", "no location called “wing”"),
        ("/hit target:Tom@-1 damage:3 cr ex", "“-1” as a distance"),
        ("/hit target:Tom@1 damage:3 cr", "Distances are for an explosion"),
        ("/hit target:Tom@1 damage:3 cr ex location:arm", "nobody is at 0"),
        ("/hit target:Tom@1 damage:3 cr ex by:Grunt*", "one attacker"),
        ("/hit target:Grunt*@1 damage:3 cr ex hits:51", "300 hits"),
        ("@ann /attack target:Grunt 1 range:2000", "reach of 1900"),
        ("@ann /attack target:Grunt 1 range:100 location:eye", "less than 3"),
        ("/edit shield unit:Tom weakness:brun x2", "looks like a slip for burn"),
        ("/edit shield unit:Grunt 1 weakness:burn x2", "Leave out weakness"),
        ("@ann /weapon add name:Bow damage:1d reach:far", "as a reach"),
        ("@ann /use name:Cell", "no supply called"),
        ("@bob /condition unit:Tom name:prone", "Only Tom's crew"),
        ("/ruling odds damage:2d dr:9 shots:3", "give skill too"),
        ("/ruling hit damage:2d armor:2 distance:3", "Distances are for an explosion"),
        ("/ruling hit damage:2d kind:depleting dr:9 weakness:cr x2", "Leave out weakness"),
    ],
)
async def test_bad_input_is_refused_in_private_with_its_cause(server, line, saying):
    await server.refuses(line, saying)


async def test_traits_are_typed_shown_and_secret_on_a_masked_unit(server):
    await server.run("/add unshielded name:Ogre hp:20 ht:12 traits:HPT, hard to kill 2 visibility:masked")
    assert "High Pain Threshold, Hard to Kill 2" in await server.say("/status unit:Ogre private:true")
    assert "Pain" not in await server.say("@ann /status unit:Ogre private:true")
    await server.run("@ann /edit unit unit:Tom traits:no vitals")
    assert "Traits: No Vitals" in await server.say("@ann /status unit:Tom")
    await server.refuses("/edit unit unit:Tom traits:hpt, luck", "cannot place “luck”")
    assert "at the torso" in await server.run("@ann /attack target:Grunt 1 shots:1 location:face rolled:10")


async def test_a_ship_takes_none_of_it(server):
    await server.run("/add full-thrust name:Ajax hull:9")
    for line in (
        "/hit target:Ajax damage:3 location:rear",
        "/hit target:Ajax@0 damage:3",
        "/weapon add unit:Ajax name:Gun damage:beam 2 ammo:3",
        "/edit unit unit:Ajax ht:10",
        "/ruling odds damage:beam 2 target:Ajax skill:12",
    ):
        await server.refuses(line, "Leave out")
    for line in (
        "/condition unit:Ajax name:prone",
        "/supply unit:Ajax name:Cell count:1",
        "/hit target:Tom@0, Ajax@1 damage:3 cr ex",
    ):
        await server.refuses(line, "is a Full Thrust ship")


class TestAmending:
    @staticmethod
    async def amend(server, options, step):
        return await server.press("gm", await server.run(f"/amend step:{step} {options}"), "Confirm")

    @staticmethod
    async def step(server, *lines):
        await server.run(*lines)
        return (await server.stored()).last_step

    async def test_a_location_or_a_distance(self, server):
        step = await self.step(server, "/hit target:Grunt 1 damage:4")
        await self.amend(server, "location:skull damage:5", step)
        step = await self.step(server, "/hit target:Grunt 2@0, Grunt 3@1 damage:9 cr ex")
        await server.refuses(f"/amend step:{step} target:Grunt 3", "with distances")
        await self.amend(server, "target:Grunt 2@1, Grunt 3@0", step)
        assert [(await server.unit(f"Grunt {number}")).current_hp for number in (1, 2, 3)] == [6, 9, 3]

    async def test_a_roll_that_is_no_longer_owed_lapses_and_so_does_getting_up(self, server, loaded_dice):
        loaded_dice(4, 4, 4)
        step = await self.step(server, "/hit target:Tom damage:7 bypass:true")
        await server.press("ann", await server.run("/status"), "Roll HT")
        await server.run("/condition unit:Tom name:prone remove:true")
        await self.amend(server, "damage:1", step)
        assert not (await server.unit("Tom")).status.conditions

    async def test_a_roll_that_is_newly_owed_waits_and_later_attacks_stand(self, server):
        step = await self.step(server, "/hit target:Tom damage:1 bypass:true")
        await server.run("@ann /attack target:Grunt 1")
        amended = await self.amend(server, "damage:7", step)
        assert (amended.pinged, "Roll HT" in labels(server, amended)) == ({"ann"}, True)
        assert (await server.unit("Grunt 1")).incoming

    async def test_a_miss_that_becomes_a_hit_takes_no_other_attacks_answer(self, server):
        step = await self.step(server, "/hit target:Tom damage:4 bypass:true")
        await server.run("/next", "@ann /attack target:Grunt 1 shots:1 rolled:12")
        await server.press("gm", await server.run("@ann /attack target:Grunt 2 shots:1 rolled:9"), "Take hits")
        await self.amend(server, "void:true", step)
        first, second = await server.unit("Grunt 1"), await server.unit("Grunt 2")
        assert (len(first.incoming), first.current_hp, second.incoming, second.current_hp) == (1, 10, (), -3)
        assert first.incoming[0].id == (await server.stored()).encounter.header.serial


async def test_all_of_it_survives_an_export(server):
    await server.run(GRENADE, "@ann /attack target:Grunt 6 location:arm range:200 aim:true modifier:9")
    await server.run("/condition unit:Tom name:in cover rounds:2", "/supply unit:Tom name:Cell count:2 points:5")
    await server.run("/edit unit unit:Tom location:skull armor:9", "/edit shield unit:Tom weakness:pi x0.5")
    elsewhere, data = await server.thread(), server.file(await server.run("/export"), "encounter.json")
    await server.say("/import", elsewhere, file=("encounter.json", data))
    exported = tuple(unit.but(last_attack=None) for unit in (await server.stored()).encounter.units)
    assert (await server.stored(elsewhere)).encounter.units == exported


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("/ruling hit damage:14 pi armor:4 hp:12 location:skull", "32 injury"),
        ("/ruling hit damage:14 pi armor:4 hp:12 location:random", "Hand: 5 injury"),
        ("/ruling hit damage:10 burn sur kind:video-game dr:60 weakness:burn x2", "costs 40"),
        ("/ruling hit damage:21 cr ex [2d] hp:12 distance:4", "fragments of 2d cut, which attack at 13"),
        ("/ruling hit damage:21 cr ex hp:12 distance:8", "No hit"),
        ("/ruling hit damage:2d cr, 1d burn armor:20/1/5", "Average roll, 7 and 4: 9 injury"),
        ("/ruling hit damage:9 target:Grunt 1", "It would roll HT against stun"),
        ("/ruling odds damage:20 kind:video-game dr:20 skill:10", "down in 2.00 attacks"),
        (
            "/ruling odds damage:Rifle target:Tom skill:14 range:200",
            "rapid fire +3 = 5 · 15 shots, recoil 2 · Dodge 9 · half",
        ),
        ("/ruling odds damage:9 pi kind:video-game dr:60 weakness:pi x0.5", "down in 12.00 hits"),
        ("/ruling explain topic:blunt trauma", "5, as blunt trauma"),
        ("/roll dice:1d cr and 2 burn", " and 2"),
    ],
)
async def test_rulings(server, line, saying):
    assert saying in await server.run(line)


async def test_suggestions(server):
    await server.run("/supply unit:Tom name:Cell count:1", "/condition unit:Tom name:hidden")
    assert await server.suggest("ann", "hit", "location", "sk") == ["skull"]
    assert await server.suggest("ann", "use", "name") == ["Cell"]
    assert await server.suggest("ann", "condition", "name", remove=True) == ["hidden"]
    assert await server.suggest("ann", "hit", "target", "Grunt 1@0, t") == [
        "Grunt 1@0, Tom",
        *(f"Grunt 1@0, Grunt {n}" for n in range(2, 7)),
    ]
    assert await server.suggest("ann", "hit", "target", "Grunt 1@0, Tom@2") == ["Grunt 1@0, Tom@2"]


async def test_the_gm_is_called_when_no_player_is_left_to_act(server, loaded_dice):
    card = await server.run("/hit target:Tom damage:7 bypass:true")
    loaded_dice(4, 4, 4)
    stunned = await server.press("ann", card, "Roll HT")
    assert (stunned.pinged, "Next" in labels(server, stunned)) == ({"gm"}, True)


@pytest.mark.parametrize("order", ["turns", "sides"])
async def test_a_turn_that_an_auto_roll_loses_passes_on_and_replays_the_same(server, loaded_dice, order):
    await server.run("/remove unit:Grunt 2, Grunt 3, Grunt 4, Grunt 5, Grunt 6", "/edit unit unit:Tom speed:9")
    await server.run(f"/encounter settings order:{order} auto-roll:gm", "/next", "/hit target:Tom damage:1")
    step = (await server.stored()).last_step
    await server.run("/edit unit unit:Grunt 1 current-hp:0")
    loaded_dice(6, 6, 5)
    turn = await server.run("@ann /done")
    header = (await server.stored()).encounter.header
    assert (header.round, header.up, header.is_decided) == (2, ((await server.unit("Tom")).id,), True)
    assert (turn.pinged, "Grunt 1: unconscious (HT 17 against 10)" in turn) == ({"gm"}, True)
    loaded_dice()
    await TestAmending.amend(server, "damage:2", step)
    assert (await server.unit("Grunt 1")).helpless
    assert (await server.stored()).encounter.header.round == 2


async def test_a_tag_is_never_mistaken_for_a_condition(server):
    await server.refuses("/condition unit:Tom name:stunned, prone", "one condition at a time")
    await server.refuses("/condition unit:Tom name:unconcious", "Did you mean unconscious?")
    assert "no rule" in await server.run("/condition unit:Tom name:reeling")
    await server.run("/condition unit:Tom name:Knocked down", "/condition unit:Tom name:dead")
    assert (await server.unit("Tom")).status.ruled == ("prone", "out")


async def test_under_trust_a_crippled_limb_is_the_gms_to_mend(server):
    await server.run("/hit target:Tom damage:9 leg bypass:true", "/encounter settings trust:gm")
    await server.refuses("@ann /condition name:crip remove:true", "only a GM")


async def test_a_roll_that_is_left_owing_is_on_every_turns_card(server):
    await server.run("/edit unit unit:Tom current-hp:0", "/next")
    assert "Tom: must roll HT 2 times" in await server.run("/next")


async def test_the_preview_of_an_amended_blast_is_as_short_as_its_card(server):
    await server.run(GRENADE)
    preview = await server.run(f"/amend step:{(await server.stored()).last_step} damage:5d cr ex [2d]")
    assert len(repr(preview).splitlines()) < 25


async def test_a_title_names_a_unit_once_for_two_answers(server):
    attacks = await server.run("/attack by:Grunt 1, Grunt 2 target:Tom weapon:25 cr skill:12")
    answered = await server.press("ann", await server.press("ann", attacks, "Answer attacks"), "Take all")
    assert "Tom: shield down, then 25 injury" in answered.public


@pytest.mark.parametrize(("armor", "told"), [("0", "Skiff is stunned and prone"), ("0/0/0", "Skiff is stunned")])
async def test_only_what_falls_over_is_said_to(server, loaded_dice, armor, told):
    await server.run(f"/add unshielded name:Skiff hp:10 ht:8 armor:{armor}")
    rolled = await server.press("gm", await server.run("/hit target:Skiff damage:7 cr"), "Roll HT")
    assert told in rolled
    assert ("prone" in rolled) == ("prone" in told)
