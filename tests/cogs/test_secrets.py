import re
from random import Random

import pytest

from tests.seeds import seeds
from tests.server import Answer, text_of

# Every secret figure has six digits or more, and no open one has.
SET_UP = [
    "/add depleting name:Meridian dr:100 facings:2 hp:900 dodge:9 owner:ann",
    "/add full-thrust name:Ajax hull:900 owner:bob",
    "/weapon add unit:Meridian name:Laser damage:6dx9999 burn skill:14",
    "/add depleting name:Wraith dr:711111 facings:2 power:733333 hp:7555555 armor:722222 engineering:744444 "
    "speed:766666 dodge:777777 visibility:masked owner:cat",
    "/add video-game name:Shade dr:811111 hp:8222222 visibility:masked",
    "/add full-thrust name:Hulk hull:9111111 armor:922222 screen:advanced visibility:masked",
    "/add semi-ablative name:Zorblax dr:611111 hp:6222222 speed:633333 visibility:unseen",
    "/weapon add unit:Wraith name:Quuxgun damage:3d+4321x1(7654321) burn skill:788888 shots:2",
    "/weapon add unit:Zorblax name:Quuxray damage:2d burn skill:644444",
    "/weapon add unit:Hulk name:Quuxbank damage:2x megabattery 3",
    "/edit unit unit:Wraith, Shade, Zorblax ht:555555 size:566666 location:skull armor:577777",
    "/edit shield unit:Shade weakness:tox x588888",
    "/edit shield unit:Wraith spare-power:5999999",
    "/weapon add unit:Wraith name:Quuxbomb damage:1d+4321 cr ex [1d] skill:511111 accuracy:522222 reach:533333/544444 "
    "ammo:565656 power:575757",
    "/edit ship unit:Ajax systems:9x beam 1, 9x pds, needle, salvo launcher 99 loads, hangar",
    "/add full-thrust name:Veil hull:8111111 rows:20 visibility:masked "
    "systems:megabattery 2 F, 4x pds, salvo launcher 313131 loads, drive 323232, Quuxfield, hangar",
    "/supply unit:Wraith, Shade name:Quuxcell count:585858 points:595959",
]
SECRET = re.compile(r"\d{6}|zorblax|quux|megabattery|4321", re.IGNORECASE)


def moves(random):
    hidden, facing = random.choice(["Wraith", "Shade", "Zorblax"]), random.choice(["front", "rear"])
    insider = random.choice(
        [
            f"/hit target:{hidden} damage:99dx9999 burn facing:{facing}",
            f"/hit target:Meridian by:Wraith damage:Quuxgun facing:{facing}",
            f"/attack target:Meridian by:{random.choice(['Wraith weapon:Quuxgun', 'Zorblax'])} facing:{facing}",
            f"/attack target:Meridian, Shade by:Wraith, Zorblax* weapon:2d skill:644444 facing:{facing}",
            f"/attack by:Wraith weapon:Quuxbomb target:Meridian@9, Shade@0, Z@1 aim:true range:123456 facing:{facing}",
            f"/hit target:{hidden} damage:99dx9999 cr bypass:true location:random facing:{facing}",
            f"/condition unit:{hidden} name:{random.choice(['Quuxed', 'stunned'])} rounds:345678",
            "/use unit:Wraith name:Quuxcell target:Shade",
            "/weapon reload unit:Wraith name:Quuxbomb",
            f"/hit target:Wraith, Shade*, Zorblax* damage:99dx9999 burn facing:{facing}",
            f"/encounter settings auto-roll:{random.choice(['off', 'all'])}",
            "/attack target:Ajax by:Hulk range:9",
            f"/attack target:Ajax by:Veil range:9 {random.choice(['arc:F', 'weapon:salvo', 'weapon:mega, Quux'])}",
            f"/edit ship unit:Veil {random.choice(['lost', 'repaired'])}:{random.choice(['Quuxfield', 'drive'])}",
            f"/hit target:Veil damage:{random.choice(['99999 hits:5', 'needle system:Quuxfield'])}",
            *["/repair unit:Veil", "/launch unit:Veil", "/status unit:Veil"],
            f"@cat /shift-power to:{facing} amount:123456",
            f"@cat /recharge divert:654321 repeat:{random.choice(['true', 'false'])}",
            f"/restore unit:{hidden} points:234567",
            f"/shields unit:{hidden} state:{random.choice(['up', 'down'])}",
            f"/edit unit unit:{hidden} hp:{random.randint(10**6, 10**7)}",
            f"/add copy unit:{hidden}",
            f"/roster save unit:{hidden}",
            f"/status unit:{hidden}",
            f"/log unit:{hidden}",
            f"/ruling hit damage:5d target:{hidden} facing:{facing}",
            f"/amend step:{random.randint(8, 30)} void:true",
            f"/encounter settings order:{random.choice(['free', 'turns', 'sides'])}",
            *["/next", "/undo", "/redo", "/status", "/log", "/repair unit:Wraith"],
        ]
    )
    seen = random.choice(["Wraith", "Shade", "Zorb", "Z"])
    outsider = random.choice(
        [
            f"/hit target:{seen} damage:60dx9999 facing:{facing}",
            f"/attack target:{seen} facing:{facing}",
            f"/attack target:{seen}@0, Shade@2 weapon:9d cr ex [2d] skill:15 facing:{facing}",
            f"/attack target:{seen} location:skull range:9 facing:{facing}",
            f"/condition unit:{seen} name:prone remove:true",
            "/hit target:Hulk damage:beam 3 rolled:6 6",
            f"/hit target:Veil damage:{random.choice(['needle system:drive rolled:6', 'heavy missile'])}",
            f"/status unit:{seen} private:true",
            f"/ruling odds damage:5d target:{seen}",
            f"/add copy unit:{seen}",
            f"/add saved name:{seen}",
            f"/recharge unit:{seen}",
            f"/log unit:{seen} private:true",
            *["/roster list", "/status private:true", "/log private:true", "/done", "/undo"],
        ]
    )
    return insider, f"@ann {outsider}"


def leaks(text):
    return SECRET.findall(re.sub(r"<@\d+>", "", text))


@pytest.mark.parametrize("seed", seeds(2, long=5))
async def test_no_secret_reaches_the_channel_or_an_outsider(server, seed):
    random, told, gm_saw = Random(seed), [], []
    await server.run(*SET_UP)
    for _ in range(35):
        for line, who in zip(moves(random), ("gm", "ann"), strict=True):
            answer = await server.say(line)
            (told if who == "ann" else gm_saw).append(answer.raw)
            labels = [button.label for message in answer.messages for button in server.buttons(message)]
            for label in (
                sorted({"Confirm", "Take hits", "Roll HT"} & set(labels))[:1]
                if who == "gm" or "Take hits" in labels
                else ()
            ):
                await server.press("cat" if line.startswith("@cat") else "gm", answer, label)
            if "Figures" in labels and not answer.private:
                told.append((await server.press("ann", answer, "Figures")).raw)
            told += map(text_of, server.channel.history(viewer=server.people["ann"])[-4:])
    for command, option in [("hit", "target"), ("add saved", "name"), ("status", "unit"), ("hit", "by")]:
        told += await server.suggest("ann", command, option)
    told += await server.suggest("ann", "hit", "damage", by="Wraith")
    for command in ("use", "condition"):
        told += await server.suggest("ann", command, "name", unit="Wraith")
    report = await server.run("/log file:true")
    told += [report.raw, server.file(report, "battle-report.md").decode()]
    told += map(text_of, server.channel.history(viewer=server.people["ann"]))

    assert leaks("\n".join(gm_saw)), "the GM does see them"
    assert [text for text in told if leaks(text)] == []


async def test_a_masked_unit_is_told_in_words_with_figures_for_its_crew(server):
    await server.run("/add unshielded name:Buoy")
    assert (await server.run("/add video-game name:Shade dr:60 hp:10 visibility:masked owner:cat")).private
    hit = await server.run("@ann /hit target:Shade damage:3d+20")
    assert hit.public.split("\n")[:2] == ["Shade is hit: screen strained, unhurt", "With 3d+20"]
    assert "/60" in await server.press("cat", hit, "Figures")
    for outsider in ("ann", "admin"):
        await server.refuses(server.press(outsider, hit, "Figures"), "only for the unit's crew")
    card = await server.run("/status unit:Shade")
    assert not card.messages[0].attachments
    assert "Shield diagram" in await server.press("gm", card, "Figures")
    await server.refuses("@ann /ruling hit damage:9 target:Shade", "Shade is masked")


async def test_an_unseen_unit_is_not_given_away_by_its_name_or_its_turn(server):
    await server.run("/add unshielded name:Ghost speed:9 visibility:unseen", "/encounter settings order:turns")
    assert "Ghost joins" in await server.run("@ann /add unshielded name:Ghost")
    for round_number in (1, 2):
        turn = await server.run("/next")
        assert (turn.public.split("\n")[1], turn.pinged) == (f"Round {round_number}: Ghost's turn", {"ann"})
    assert "1 unit" in await server.run("/status")


async def test_manage_server_appoints_in_public_and_sees_nothing_by_that_right(server):
    await server.run("/add video-game name:Shade dr:60 visibility:masked")
    assert "60/60" not in await server.run("@admin /status private:true")
    assert not (await server.run("@admin /encounter gm user:ann")).private
    assert "60/60" in await server.run("@ann /status private:true")
    await server.run("/encounter gm user:ann remove:true")
    assert "60/60" not in await server.run("@ann /status private:true")


async def test_undoing_a_reveal_withdraws_its_card(server):
    reveal = await server.run("/add video-game name:Spy dr:77 visibility:unseen", "/edit unit unit:Spy visibility:open")
    assert "77/77" in server.now_reads(reveal)
    assert (await server.run("/undo")).private
    assert server.now_reads(reveal) == "This card is withdrawn"


async def test_a_gm_is_told_in_private_of_hidden_steps_that_were_undone(server):
    await server.run("/add unshielded name:Tom", "/add unshielded name:Spy visibility:unseen", "/next")
    undone = await server.run("/undo steps:2")
    assert "Spy joins" in undone
    assert "Undone: 1 step" in undone.public
    assert "Spy" not in undone.public


async def test_hidden_units_are_not_brought_to_a_gm_who_may_not_see_them(server):
    await server.run("/add unshielded name:Boss visibility:unseen")
    thread, source = await server.thread(), {"from": server.channel}
    await server.run("@cat /add unshielded name:Hero", "/encounter gm user:cat", where=thread)
    await server.refuses(
        "/encounter start keep:all", "a GM of this channel who is not one there", where=thread, **source
    )
    await server.run("/encounter gm user:cat remove:true", where=thread)
    assert not (await server.say("/encounter start keep:all", thread, **source)).refused


async def test_the_attacker_learns_that_a_masked_unit_dodged(server):
    await server.run("/add unshielded name:Orc visibility:masked", "@ann /add unshielded name:Ann")
    attack = await server.run("@ann /weapon add name:Bow damage:1d skill:12", "@ann /attack target:Orc rolled:11")
    form = await server.people["gm"].click(attack.messages[-1], label="Enter number dodged")
    assert "Orc dodges" in Answer(await server.people["gm"].submit_modal(form, {"dodged": "1"})).public


@pytest.mark.parametrize("hits", [1, 2, 21])
async def test_a_hidden_attackers_fatigue_is_not_called_injury(server, hits):
    await server.run("/add unshielded name:Spy visibility:unseen", "@ann /add unshielded name:Ann hp:10")
    told = (await server.run(f"/hit target:Ann by:Spy damage:4 fat hits:{hits}")).public
    assert f"Ann: {4 * hits} fatigue" in told
    assert "injury" not in told.lower()


async def add_bobs_spy(server, hp=10):
    await server.press("bob", await server.run(f"@bob /add unshielded name:Spy hp:{hp} visibility:unseen"), "Go ahead")


async def test_the_log_does_not_tell_who_runs_an_unseen_unit(server):
    await server.run("/add unshielded name:Tom hp:10")
    await add_bobs_spy(server)
    await server.run("@bob /hit target:Tom damage:3")
    done = await server.run("@bob /done")
    assert done.private
    public = await server.run("@ann /log")
    assert "Tom: 3 injury\n" in public
    assert "has acted" not in public
    assert "Tom: 3 injury · @someone" in await server.run("/log private:true")


async def test_whoever_attacks_an_unseen_unit_learns_that_its_crew_is_not_pinged(server):
    await server.run("/add unshielded name:Orc", "/weapon add name:Gun damage:5 skill:12")
    await add_bobs_spy(server)
    assert "nobody is pinged" in await server.run("/attack target:Spy by:Orc rolled:11")
    asked = await server.press("bob", await server.run("@bob /status private:true"), "Answer attacks")
    assert "5 injury" in await server.press("bob", asked, "Take hits")


async def test_an_unseen_roster_entry_outlasts_a_namesake(server):
    await server.run("/add video-game name:Lurker dr:77 visibility:unseen", "/roster save", "/remove unit:Lurker")
    await server.run("@ann /add unshielded name:lurker hp:1", "@ann /roster save")
    assert "1 unit" in await server.run("@ann /roster list")
    assert "Lurker 2 shield 77/77" in await server.run("/roster list")
    assert "77/77" in await server.run("/add saved name:Lurker 2")


async def test_a_refusal_does_not_count_a_masked_ships_dice(server):
    await server.run(
        "/add full-thrust name:Ghost hull:9 visibility:masked", "/add unshielded name:Orc visibility:masked"
    )
    await server.refuses("@ann /hit target:Ghost damage:beam 3 rolled:4", "not the right number of dice")
    await server.refuses("/hit target:Ghost damage:beam 3 rolled:4", "needs at least 3")
    await server.refuses("@ann /hit target:Orc damage:3d rolled:4", "needs at least 3")


async def test_a_hidden_attackers_divisor_and_type_are_not_worked_out_in_public(server):
    await server.run(
        "/add unshielded name:Spy visibility:masked", "@ann /add depleting name:Kite dr:100 armor:40 hp:99"
    )
    hit = await server.run("/hit target:Kite by:Spy damage:90(4) cut")
    assert "or 25 after the divisor" in hit
    assert hit.public.split("\n")[:4] == [
        "Kite: screen down to 90%, 82 injury",
        "Spy hits",
        "█████████░ Screen 400 → 360/400",
        "██░░░░░░░░ HP 99 → 17/99",
    ]


async def what_a_player_reads(server, fight=1):
    report = await server.run(f"@ann /log fight:{fight} file:true")
    log = await server.run(f"@ann /log fight:{fight} private:true")
    return "\n".join([repr(report), server.file(report, "battle-report.md").decode(), repr(log)])


@pytest.fixture
async def boss(server):
    await server.run("/add unshielded name:Buoy", "@ann /add unshielded name:Ann hp:50")
    await server.run("/add video-game name:Boss dr:7777", "/weapon add unit:Boss name:Quuxgun damage:5 skill:12")
    await server.run("/hit target:Boss damage:1111", "/attack target:Ann by:Boss rolled:11")
    assert "6666/7777" in await what_a_player_reads(server)


async def start_anew(server, keep):
    await server.press("gm", await server.run(f"/encounter start keep:{keep}"), "Start")


@pytest.mark.parametrize("visibility", ["masked", "unseen"])
@pytest.mark.parametrize("then", ["stays", "is removed", "is kept", "is left behind", "was kept first"])
async def test_a_hidden_units_past_stays_hidden_wherever_it_goes(server, boss, visibility, then):
    if then == "was kept first":
        await start_anew(server, "all")
    await server.run(f"/edit unit unit:Boss visibility:{visibility}")
    if then == "is removed":
        await server.run("/remove unit:Boss")
    elif then != "stays":
        await start_anew(server, "none" if then == "is left behind" else "all")
    told = await what_a_player_reads(server) + repr(await server.run("@ann /status"))
    assert not re.search("7777|6666|Quux", told)
    assert ("Boss" in told) == (visibility == "masked")
    assert "7777" in server.file(await server.run("/log fight:1 file:true private:true"), "battle-report.md").decode()


async def test_the_waiting_attack_of_a_removed_hidden_unit_stays_hidden(server, boss):
    await server.run("/edit unit unit:Boss visibility:unseen", "/remove unit:Boss")
    waiting = await server.press("ann", await server.live_card(), "Answer attacks")
    assert not re.search("Boss|Quux", repr(waiting) + repr(await server.press("ann", waiting, "Take hits")))


async def test_an_open_unit_that_is_removed_keeps_its_past(server, boss):
    await server.run("/remove unit:Boss", "/encounter end", "@bob /add unshielded name:Bob")
    assert "6666/7777" in await what_a_player_reads(server)


async def test_a_namesake_in_the_next_fight_does_not_reveal_it(server, boss):
    await server.run("/edit unit unit:Boss visibility:unseen", "/encounter end", "@ann /add unshielded name:Boss")
    assert "7777" not in await what_a_player_reads(server)


@pytest.mark.parametrize("how", ["/undo steps:2", "/amend step:2 void:true"])
async def test_a_unit_added_openly_by_mistake_is_taken_back_whole(server, how):
    added = await server.run("/add unshielded name:Buoy", "/add video-game name:Boss dr:7777")
    taken_back = await server.run("/next", how)
    if "amend" in how:
        await server.press("gm", taken_back, "Confirm")
    assert not re.search("Boss|7777", await what_a_player_reads(server) + server.now_reads(added))


@pytest.mark.parametrize("later", [False, True])
async def test_a_revealed_units_past_shows(server, later):
    await server.run("/add video-game name:Spy dr:7777 visibility:unseen", "/hit target:Spy damage:1111")
    if later:
        await start_anew(server, "all")
    await server.run("/edit unit unit:Spy visibility:open")
    assert "7777 → 6666/7777" in await what_a_player_reads(server)


@pytest.mark.parametrize("visibility", ["masked", "open"])
async def test_but_not_a_name_or_side_that_it_had_only_while_unseen(server, visibility):
    await server.run("/add unshielded name:Traitor visibility:unseen", "/weapon add name:Gun damage:1 skill:12")
    await server.run("/edit unit unit:Traitor side:Cultists", "@ann /add unshielded name:Ann")
    await server.run("/attack target:Ann by:Traitor rolled:11")
    await server.run(f"/edit unit unit:Traitor name:Beggar side:none visibility:{visibility}")
    waiting = await server.press("ann", await server.live_card(), "Answer attacks")
    told = repr(waiting) + repr(await server.press("ann", waiting, "Take hits")) + await what_a_player_reads(server)
    assert "Beggar joins" in told
    assert not re.search("Traitor|Cultists", told)


async def test_undoing_the_mask_does_not_reveal_what_was_done_behind_it(server, boss):
    await server.run("/edit unit unit:Boss visibility:masked", "/weapon add unit:Boss name:Zorbray damage:1")
    undone = await server.run("/hit target:Ann by:Boss damage:Zorbray", "/undo steps:3")
    assert "Zorb" not in undone.public + await what_a_player_reads(server)


async def test_who_ran_an_unseen_unit_is_not_told_once_it_has_gone(server):
    await server.run("/add unshielded name:Tom")
    await add_bobs_spy(server)
    assert "has acted" not in await server.run("@bob /done", "/remove unit:Spy", "@ann /log")


async def test_the_gm_hears_once_and_in_private_that_an_unseen_unit_was_renumbered(server):
    await server.run("/add unshielded name:Ghost visibility:unseen")
    assert "Ghost 2" not in await server.run("@ann /add unshielded name:Ghost")
    await server.restart()
    told = await server.run("/status")
    assert "Ghost is now Ghost 2" in told
    assert "Ghost 2" not in told.public
    assert "Ghost 2" not in await server.run("/status")


async def test_the_gm_hears_of_a_players_unseen_unit(server):
    await server.run("/add unshielded name:Tom")
    await add_bobs_spy(server, hp=99999)
    assert "Spy HP 99999/99999" in await server.run("/next")


async def test_a_gms_hidden_unit_is_not_credited_with_every_hit(server):
    await server.run("/add unshielded name:Boss visibility:masked", "/weapon add name:Quuxgun damage:5")
    trap = await server.run("@ann /add unshielded name:Ann hp:50", "/hit target:Ann damage:3")
    assert ("Boss" in trap, trap.public == repr(trap)) == (False, True)
    assert "Quux" not in (await server.run("/hit target:Ann damage:Quuxgun")).public


@pytest.mark.parametrize("own", ["/hit target:Tom damage:3d", "/add unshielded name:Pet"])
async def test_a_hidden_step_does_not_block_a_players_undo(server, own):
    await server.run("/add video-game name:Tom dr:60")
    done = await server.run(f"@ann {own}")
    after = (await server.stored()).encounter
    await server.run("/add unshielded name:Spy visibility:unseen")
    both = (await server.stored()).encounter
    undone = await server.press("ann", done, "Undo")
    assert [unit.name for unit in (await server.stored()).encounter.units] == ["Tom", "Spy"]
    assert (await server.unit("Tom")).shield.points == 60
    await server.press("ann", undone, "Redo")
    assert (await server.stored()).encounter == both
    await server.run("/undo")
    assert (await server.stored()).encounter.units == after.units


async def test_but_one_that_depends_on_it_does(server):
    await server.run("/add unshielded name:Tom", "@ann /add unshielded name:Pet", "@ann /remove unit:Pet")
    await server.run("/add unshielded name:Pet visibility:unseen")
    await server.refuses("@ann /undo", "only your own")


@pytest.mark.parametrize("answer", ["Dodge", "Take hits"])
async def test_an_unseen_units_answer_changes_no_card_and_nor_does_undoing_it(server, answer):
    await server.run("/add unshielded name:Tom owner:ann", "/add unshielded name:Spy hp:50 dodge:9", "/next")
    attack = await server.run("@ann /attack target:Spy weapon:1d skill:12 rolled:9")
    await server.run("/edit unit unit:Spy visibility:unseen")
    live_card, as_posted = await server.live_card(), server.now_reads(attack)
    seen = len(server.env.http_requests)
    await server.press("gm", attack, answer)
    await server.run("/undo")
    edits = [each.path for each in server.env.http_requests[seen:] if each.path.startswith("/channels/")]
    assert [path for path in edits if not path.endswith(str(live_card.id))] == []
    assert server.now_reads(attack) == as_posted


async def test_one_answer_for_seen_and_unseen_units_leaves_the_unseen_ones_card(server):
    await server.run("/add unshielded name:Tom owner:ann", "/add unshielded name:Spy hp:50 dodge:9 count:2")
    attacks = [await server.run(f"@ann /attack target:Spy {number} weapon:1d skill:12 rolled:9") for number in (1, 2)]
    await server.run("/edit unit unit:Spy 2 visibility:unseen")
    as_posted = [server.now_reads(attack) for attack in attacks]
    await server.press("gm", await server.run("/play"), "Take all")
    assert [server.now_reads(attack) == old for attack, old in zip(attacks, as_posted, strict=True)] == [False, True]
