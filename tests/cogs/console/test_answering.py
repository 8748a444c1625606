import pytest

from tests.console import Console


@pytest.fixture
async def attacks(server, grunts):
    return [await server.run(f"/attack by:Grunt {n} target:Tom facing:front rolled:11") for n in (1, 2, 3)]


async def test_waiting_attacks_come_first_and_one_press_dodges_them_all(server, attacks):
    console = await Console.from_card(server, "ann", attacks[-1])
    assert list(console.menus) == ["Answer"]
    assert console.buttons == ["Dodge all", "Take all", "Always dodge", "Dodge with a modifier", "Enter number dodged"]
    assert console.text.endswith("3. 1 hit from Grunt 3 (front)\nA dodge succeeds 37.5% of the time")
    assert "Since you last acted" not in console.text
    dodged = await console.press("Dodge all")
    assert (console.taps, dodged.public.count("against 9")) == (2, 3)
    assert "Screens" in console.menus
    for attack in attacks:
        assert "Take hits" not in server.now_reads(attack)
        assert "then step 11" in server.now_reads(attack)


async def test_each_dodge_says_whose_attack_it_was_unless_that_is_unseen(server, attacks, loaded_dice):
    loaded_dice()
    await server.run("/edit unit unit:Grunt 2 visibility:unseen")
    console = await Console.typed(server, "ann")
    await console.press("Dodge all")
    assert console.text.partition("✓ ")[2].splitlines()[:4] == [
        "0 of 3 attacks land on Tom",
        "From Grunt 1: dodged (9 against 9)",
        "An attack: dodged (9 against 9)",
        "From Grunt 3: dodged (9 against 9)",
    ]


async def test_one_can_be_dodged_or_taken_alone(server, attacks):
    console = await Console.typed(server, "ann")
    assert "Grunt 2 hits with Rifle" in (await console.choose("Answer", "Take 2: 1 hit from Grunt 2")).public
    assert ["Take hits" in server.now_reads(attack) for attack in attacks] == [True, False, True]
    await console.choose("Answer", "Dodge 2: 1 hit from Grunt 3")
    assert console.buttons[:2] == ["Dodge", "Take hits"]


async def test_a_modifier_is_for_one_attack_or_for_all(server, attacks):
    console = await Console.typed(server, "ann")
    one = await console.submit(await console.press("Dodge with a modifier"), modifier="+3", attack="2")
    assert "Dodge, +3: " in one.public
    assert one.public.count("Dodge, +3") == 1
    await server.refuses(
        console.submit(await console.press("Dodge with a modifier"), modifier="1", attack="3"), "most 2"
    )
    rest = await console.submit(await console.press("Dodge with a modifier"), modifier="-2")
    assert rest.public.count("against 7") == 2


async def test_dice_thrown_at_the_table_are_entered_as_a_number_dodged(server, attacks):
    console = await Console.typed(server, "ann")
    answer = await console.submit(await console.press("Enter number dodged"), dodged="1", attack="3")
    assert "Tom dodges the hit (entered)" in answer.public
    assert "Tom dodges the hit (entered)" in server.now_reads(attacks[2])


async def test_a_unit_with_no_dodge_is_not_offered_one(server, grunts):
    await server.run("/attack by:Boss target:Sue rolled:11")
    console = await Console.typed(server, "bob")
    assert "Take hits" in console.buttons
    assert not {"Dodge", "Dodge with a modifier"} & set(console.buttons)


async def test_dodge_all_goes_on_when_an_early_hit_destroys_the_unit(server, grunts):
    await server.run("/weapon add unit:Boss name:Rifle damage:9999 skill:12", "/edit unit unit:Tom dodge:1")
    await server.run(*["/attack by:Boss target:Tom facing:front rolled:11"] * 4)
    await (await Console.typed(server, "ann")).press("Dodge all")
    tom = await server.unit("Tom")
    assert (tom.destroyed, tom.incoming) == (True, ())


async def test_a_gm_answers_for_all_their_units_at_once_and_then_moves_on(server, grunts):
    await server.run("@ann /weapon add name:Gun damage:1 skill:12")
    await server.run(*(f"@ann /attack target:Grunt {n} rolled:11" for n in (2, 5)))
    console = await Console.typed(server, "gm")
    assert console.chosen("Unit") == ["Grunt 2", "Grunt 5"]
    await console.press("Take all")
    assert console.chosen("Unit") == ["Boss"]
