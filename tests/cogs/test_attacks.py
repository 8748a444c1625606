import re

import pytest

from tests.server import Answer


@pytest.fixture
async def attack(server):
    await server.run("/add unshielded name:Baron", "/weapon add name:Pistol damage:4 pi skill:13 shots:3 recoil:2")
    return await server.run("@ann /add video-game name:Tom dr:60 dodge:9", "/attack target:Tom rolled:8")


async def test_an_attack_pings_the_defender_waits_for_days_and_applies_once(server, attack):
    assert "Baron scores 3 hits on Tom" in attack
    assert attack.pinged == {"ann"}
    assert "Tom has 3 hits from Baron to answer" in await server.run("/next")
    server.env.backend.advance_clock(9 * 24 * 3600)
    await server.restart()
    await server.refuses(server.press("bob", attack, "Take hits"), "Only Tom's crew")
    (card,) = attack.messages
    assert "60 → 48/60" in await server.press("ann", attack, "Take hits")
    await server.refuses(server.press_again("ann", card, "Dodge"), "already been answered")


async def test_dodge_rolls_against_the_units_score(server, attack):
    assert "against 9:" in await server.press("ann", attack, "Dodge")
    assert not (await server.unit("Tom")).incoming


async def test_the_number_dodged_is_entered_in_a_form(server, attack):
    async def enter(typed):
        form = await server.press("ann", attack, "Enter number dodged")
        return Answer(await server.people["ann"].submit_modal(form.result, {"dodged": typed}))

    await server.refuses(enter("4"), "from 0 to 3")
    await server.refuses(enter("two"), "from 0 to 3")
    assert "60 → 56/60" in await enter(" 2 ")


async def test_an_attack_can_be_answered_from_the_live_card(server, attack):
    await server.refuses(server.press("bob", await server.live_card(), "Answer attacks"), "No attack is waiting")
    waiting = await server.press("ann", await server.live_card(), "Answer attacks")
    assert "48/60" in await server.press("ann", waiting, "Take hits")


async def test_the_buttons_of_an_undone_attack_cannot_answer_a_new_one(server, attack):
    buttons = attack.messages[0]
    await server.run("/undo", "/attack target:Tom rolled:12")
    pressed = await server.press("gm", await server.run("/status"), "Answer attacks")
    assert not {button.custom_id for button in server.buttons(buttons)} & {
        button.custom_id for button in server.buttons(pressed.messages[0])
    }


async def test_a_critical_hit_lands_at_once(server, attack):
    critical = await server.run("/attack target:Tom rolled:4 shots:1")
    assert "cannot be dodged" in critical
    assert "56/60" in critical


async def test_full_thrust_needs_a_range_and_resolves_at_once(server):
    await server.run("/encounter example scenario:full-thrust")
    await server.refuses("/attack target:Resolute by:Corsair weapon:Tubes", "needs range")
    assert "Hull 24 → 22/24" in await server.run(
        "/attack target:Resolute by:Corsair weapon:Tubes range:13 rolled:3 4 6"
    )


async def test_an_attack_names_its_facing_and_lands_on_the_nearest_after_an_edit(server):
    await server.run("/add depleting name:Kite dr:100 facings:6", "/add unshielded name:Orc")
    await server.run("/weapon add unit:Orc name:Gun damage:90 skill:12")
    attack = await server.run("/attack target:Kite by:Orc facing:rear-left rolled:11")
    assert "1 hit on Kite (rear-left)" in attack
    assert "to answer (rear)" in await server.run("/edit shield unit:Kite facings:2", "/status")
    assert "Rear 400 → 360/400" in await server.press("gm", attack, "Take hits")


async def test_a_late_answer_shows_the_hit_as_it_landed_and_then_the_turns_since(server, attack):
    assert "wait for its answer" in await server.run("/next rounds:3")
    await server.refuses("@ann /shields state:down", "Tom has an attack to answer first")
    await server.refuses("@ann /edit shield unit:Tom dr:600", "while an attack on it waits")
    await server.restart()
    taken = await server.press("ann", attack, "Take hits")
    assert "Shield 60 → 48/60 · waits 2 turns\nTom then catches up on 3 turns: shield 48 → 54/60" in taken


async def test_what_waits_behind_an_attack_is_exported_with_it(server, attack):
    await server.run("/hit target:Tom damage:5", "/next rounds:3")
    data, thread = server.file(await server.run("/export"), "encounter.json"), await server.thread()
    await server.say("/import", thread, file=("fight.json", data))
    waiting = await server.press("gm", await server.live_card(thread), "Answer attacks")
    assert "3 turns and 1 later hit: shield 48 → 49/60" in await server.press("gm", waiting, "Take hits")


async def test_undoing_an_answer_says_that_the_hits_wait_again(server, attack):
    await server.press("ann", attack, "Take hits")
    assert "Tom: 3 hits to answer" in await server.run("@ann /undo")


async def test_the_card_shows_what_was_entered_over_the_saved_weapon(server, attack):
    assert "Entered" not in attack
    entered = await server.run("/attack target:Tom skill:99 modifier:-2 shots:100 bypass:true wounding:100 rolled:9")
    assert "Entered skill 99, modifier -2, 100 shots, bypasses the screen, wounding ×100" in entered
    await server.press("ann", attack, "Take hits")
    asked = await server.press("ann", await server.live_card(), "Answer attacks")
    assert "Entered bypasses the screen, wounding ×100" in asked


async def test_of_a_hidden_attacker_it_shows_only_that_something_was(server, attack):
    entered = await server.run("/edit unit unit:Baron visibility:masked", "/attack target:Tom wounding:77 rolled:9")
    assert "Entered a modifier or an override" in entered.public
    assert "77" not in entered.public
    assert "77" not in await server.press("ann", await server.live_card(), "Answer attacks")


@pytest.mark.parametrize("visibility", ["open", "masked"])
async def test_a_salvo_says_what_was_out_of_range_and_what_was_entered(server, visibility):
    await server.run("/add full-thrust name:Ajax hull:9", "/weapon add name:All damage:2x beam 3, 2x beam 1")
    await server.run(f"/add full-thrust name:Hulk hull:90 visibility:{visibility}")
    fired = (await server.run("/attack target:Hulk by:Ajax range:14 bypass:true")).public
    assert "Out of range, and not fired: 2x beam 1" in fired
    assert "Entered bypasses the screen" in fired


async def test_a_reeling_unit_is_told_that_its_dodge_is_halved(server, attack):
    assert "Dodge 9 (5 while reeling)" in await server.run("/edit unit unit:Tom hp:12 current-hp:3")
    assert re.search(r"Dodge, halved while reeling: .* against 5", repr(await server.press("ann", attack, "Dodge")))
