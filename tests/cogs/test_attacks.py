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
    assert "60 → 48/60" in await server.press("ann", attack, "Take hits")
    await server.refuses(server.press("ann", attack, "Dodge"), "already been answered")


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
    await server.refuses("/attack target:Resolute by:Corsair", "needs range")
    assert "Hull 24 → 22/24" in await server.run("/attack target:Resolute by:Corsair range:13 rolled:3 4 6")


async def test_an_attack_names_its_facing_and_lands_on_the_nearest_after_an_edit(server):
    await server.run("/add depleting name:Kite dr:100 facings:6", "/add unshielded name:Orc")
    await server.run("/weapon add unit:Orc name:Gun damage:90 skill:12")
    attack = await server.run("/attack target:Kite by:Orc facing:rear-left rolled:11")
    assert "1 hit on Kite (rear-left)" in attack
    assert "to answer (rear)" in await server.run("/edit shield unit:Kite facings:2", "/status")
    assert "Rear 400 → 360/400" in await server.press("gm", attack, "Take hits")
