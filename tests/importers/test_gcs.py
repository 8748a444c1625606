import json
import re
from fractions import Fraction

import pytest

from bot.importers import read_upload
from bot.importers.documents import ImportOptions
from bot.rules import Refusal, read_damage
from bot.rules.base_unit import Weapon
from bot.rules.values import limits
from tests.fight import refused
from tests.importers.sheets import imported, injuries, shield_and_armor
from tests.uploads import item, saved, sheet, weapon

FIELD = {
    "name": "Damage Resistance",
    "levels": 10,
    "modifiers": [{"name": "Force Field"}, {"name": "Hardened", "disabled": True}],
    "features": [{"type": "dr_bonus", "location": "torso", "amount": 1, "per_level": True}],
}


def read(document, **wishes):
    return read_upload(saved(document), "Sky_Captain.gcs", ImportOptions(**wishes))


@pytest.mark.parametrize("version", [2, 3, 4, 5])
def test_a_sheet_gives_what_it_computed(version):
    (unit,), _, left_out = read(sheet(version))
    assert (unit.name, unit.hp, unit.speed, unit.dodge) == ("Zoë Marsh", 11, Fraction(23, 4), 9)
    assert (unit.armor.dr, unit.engineering, unit.shield.kind) == (4, 13, "unshielded")
    assert unit.weapons == (Weapon(name="Carbine (Burst)", damage="4d(2) pi", skill=14, shots=10, recoil=2),)
    assert left_out == ["Carbine (Stun): no rule for HT-3 aff", "HT: the sheet does not state it"]


@pytest.mark.parametrize(
    ("sections", "screen", "armor"),
    [
        ({"traits": [FIELD], "torso": 14}, 10, 4),
        ({"advantages": [{"children": [FIELD]}], "torso": 10}, 10, 0),
        ({"traits": [FIELD | {"features": []}]}, 10, 4),
        ({"traits": [FIELD | {"disabled": True}]}, None, 4),
        ({"traits": [FIELD | {"modifiers": [{"name": "Force Field", "disabled": True}]}], "torso": 14}, None, 14),
        ({"equipment": [{"description": "Belt", "equipped": True, "local_notes": "A DR 60 force screen"}]}, 60, 4),
        ({"equipment": [{"description": "Belt", "notes": "A DR 60 force screen"}]}, None, 4),
    ],
)
def test_a_force_screen_is_not_counted_twice(sections, screen, armor):
    (unit,) = read(sheet(**sections)).units
    assert (getattr(unit.shield, "dr", None), unit.armor.dr) == (screen, armor)


def test_kind_and_dr_override_what_is_found():
    (unit,) = read(sheet(traits=[FIELD], torso=14), kind="video-game", dr=30).units
    assert (unit.shield.kind, unit.shield.dr, unit.armor.dr) == ("video-game", 30, 4)
    with refused("dr_needed"):
        read(sheet(), kind="depleting")


def test_other_keys_add_to_the_armor_against_their_type():
    armor = read(sheet(torso={"all": 5, "crushing": -2})).units[0].armor
    assert [armor.effective(read_damage(damage)) for damage in ("1d cr", "1d pi")] == [3, 5]


def test_what_is_missing_or_odd_never_sinks_the_file():
    claws = [weapon("", "1d cut", None), weapon("", "2d cut"), weapon("Hidden", "9d", hide=True), {"calc": 7}, "junk"]
    odd = sheet(profile=None, settings={}, calc=[], attributes="?", traits=[{"name": "Claws", "weapons": claws}, 5])
    (unit,), inferred, left_out = read(odd | {"equipment": None})
    assert (unit.name, unit.hp, unit.dodge) == ("Sky Captain", None, None)
    assert [(each.name, each.skill) for each in unit.weapons] == [("Claws", None), ("Claws 2", 12)]
    assert "the name, from the file's" in inferred
    assert {"armor: the sheet gives no torso DR", "Claws: no damage given"} <= set(left_out)


@pytest.mark.parametrize(
    ("pool", "current", "said"),
    [
        ({"damage": 9, "calc": {"value": 12, "current": 3}}, 3, "3 of its 12 HP"),
        ({"damage": 12, "calc": {"value": 12, "current": 0}}, 0, "0 of its 12 HP"),
        ({"damage": 20, "calc": {"value": 12}}, -8, "-8 of its 12 HP"),
        ({"damage": -3, "calc": {"value": 12, "current": 15}}, 12, "3 HP above its full 12"),
    ],
)
def test_a_wounded_character_arrives_wounded(pool, current, said):
    unit, notes = imported(attributes=[{"attr_id": "hp"} | pool])
    assert (unit.current_hp, unit.hp) == (current, 12)
    assert said in notes


@pytest.mark.parametrize(("speed", "halved", "dodge"), [(6, 5, 9), (5, 4, 8), (5, 5, 9), (5.25, 5, 8), (5.25, 6, 10)])
def test_a_dodge_that_gcs_has_halved_is_not_halved_twice(speed, halved, dodge):
    hp = {"attr_id": "hp", "calc": {"value": 12, "current": 3}}
    attributes = [hp, {"attr_id": "basic_speed", "calc": {"value": speed}}]
    unit, notes = imported(attributes=attributes, calc={"dodge": [halved]})
    assert (unit.dodge, f"has halved to {halved}" in notes) == (dodge, True)
    assert "halved" not in imported(attributes=attributes, calc={"dodge": [9]})[1]


def test_ht_is_what_the_sheet_computed():
    assert imported(attributes=[{"attr_id": "ht", "adj": 1, "calc": {"value": 13}}])[0].ht == 13


@pytest.mark.parametrize("value", [0, -2, "tough", None, 10**13])
def test_an_ht_that_is_no_figure_is_left_out(value):
    unit, notes = imported(attributes=[{"attr_id": "ht", "calc": {"value": value}}])
    assert unit.ht is None
    assert "HT: the sheet does not state it" in notes


def growth(amount, levels=1, **more):
    bonus = {"type": "attribute_bonus", "attribute": "sm", "amount": amount, "per_level": True}
    return {"name": "Growth", "levels": levels, "features": [bonus], **more}


@pytest.mark.parametrize(
    ("stated", "traits", "size"),
    [
        (None, [], 0),
        (-2, [], -2),
        ("big", [growth(1)], 1),
        (1, [growth(1, levels=3), growth(-1)], 3),
        (1, [growth(1, disabled=True)], 1),
        (0, [{"name": "Giant", "modifiers": [growth(2), growth(5, disabled=True)]}], 2),
        (0, [growth(-(10**11), levels=10**11)], -limits.FIGURE.most),
    ],
)
def test_size_is_the_profiles_and_what_traits_in_use_add(stated, traits, size):
    assert imported(profile={"SM": stated}, traits=traits)[0].size == size


def test_gear_nested_far_deeper_than_any_real_sheet_is_read():
    gear = item("Coin", weight="1 lb")
    for _ in range(200):
        gear = item("Bag", quantity=10**11, children=[gear])
    assert imported(equipment=[gear], calc={"basic_lift": "20 lb", "dodge": [9, 8, 7, 6, 5]})[0].dodge == 5


async def test_the_card_shows_wounds_and_says_why(server):
    wounded = sheet(attributes=[{"attr_id": "hp", "calc": {"value": 12, "current": 3}}])
    card = await server.say("/import", file=("zoe.gcs", saved(wounded)))
    assert "HP 3/12" in card
    assert "Inferred\n3 of its 12 HP" in card


def test_the_made_up_cases_give_their_right_values(samples):
    def case(name, **options):
        return read_upload((samples / f"cases/{name}.gcs").read_bytes(), name, ImportOptions(**options)).units[0]

    assert injuries(case("robot"), "18 pi") == [6]
    assert (shield_and_armor(case("stowed-screen")), case("stowed-screen").weapons) == ((None, 12), ())
    assert shield_and_armor(case("named-shield", kind="video-game", dr=40)) == (40, 10)
    assert case("tagged-field").shield.points == 40
    assert injuries(case("energy-only-field"), "20 pi") == [15]
    assert injuries(case("limited-dr"), "25 pi") == [0]
    assert [(gun.shots, gun.recoil) for gun in case("modified-gun").weapons] == [(12, 2)]
    assert (case("encumbered").dodge, case("wounded").current_hp) == (7, 3)
    assert case("placeholder").weapons[0].name == "Striker (Tail)"


def test_every_sample_gives_the_values_that_it_states(samples):
    screens = {"Cornelius": (12, 12), "Couatl": (7, 0), "Ethreti": (60, 0)}  # its DR, and how much the torso counts
    bodies = {"c31r07": "unliving", "jelly": "homogenous"}
    encumbered = {"v5_ethreti_zhress.gcs", "v5_romulan_sentry.gcs"}  # both lightly
    for stated in json.loads((samples / "gcs/index.json").read_bytes()):
        data = (samples / "gcs" / stated["file"]).read_bytes()
        if stated["file"].startswith(("v1", "xml")):
            with pytest.raises(Refusal, match=r"old_gcs|xml_file"):
                read_upload(data, stated["file"], ImportOptions())
            continue
        (unit,), _, left_out = read_upload(data, stated["file"], ImportOptions())
        assert unit.name == stated["name"] or not stated["name"]
        assert (unit.hp, unit.speed) == (stated["hp"], stated["basic_speed"])
        unencumbered = (stated["dodge"] or [None])[0]
        assert unit.dodge == (unencumbered - 1 if stated["file"] in encumbered else unencumbered)
        assert unit.body == bodies.get(stated["file"][3:-4], "living")

        screen, counted = screens.get(unit.name.split()[0], (None, 0))
        torso = stated["torso_dr"]["all"] if isinstance(stated["torso_dr"], dict) else stated["torso_dr"] or 0
        assert (getattr(unit.shield, "dr", None), unit.armor.dr) == (screen, torso - counted), unit.name

        skills = {
            each["level"] for each in stated["skills"] if re.search("Shield|Screen", each["specialization"] or "")
        }
        assert {unit.engineering, unit.electronics} - {None} == skills
        armed = {(weapon.damage, weapon.skill) for weapon in unit.weapons}
        for listed in stated["weapons"]:
            if listed["hide"] or listed["disabled"] or ("equipment" in listed["section"] and not listed["equipped"]):
                continue
            try:
                assert (str(read_damage(listed["damage"] or "")), listed["level"] or None) in armed
            except Refusal:
                assert any(note.startswith(listed["item"][:30]) for note in left_out)


@pytest.mark.parametrize(
    ("file", "ht", "size", "locations"),
    [
        ("gcs/v2_doomchild", 10, -1, {}),
        ("gcs/v2_romulan_sentry", 11, 0, {"eye": 0, "skull": 2, "face": 0}),
        ("gcs/v4_c31r07", 15, 1, {"eye": 0, "skull": 55, "foot": 54}),
        ("gcs/v4_cornelius_bee", 12, 0, {}),
        ("gcs/v5_couatl", 12, 2, {"eye": 2}),
        ("gcs/v5_jelly", 12, 1, {}),
        ("cases/hull-sections", None, 0, {"front": 30, "rear": 10}),
    ],
)
def test_samples_give_their_ht_size_and_locations(samples, file, ht, size, locations):
    (unit,) = read_upload((samples / f"{file}.gcs").read_bytes(), file, ImportOptions()).units
    assert (unit.ht, unit.size) == (ht, size)
    assert {location: its.dr for location, its in unit.armor.locations.items()} == locations


@pytest.mark.parametrize(
    ("file", "figures"),
    [("v2_doomchild", (0, "6/12", 1)), ("v4_c31r07", (3, "10/100", None)), ("v5_ethreti_zhress", (8, "500/1000", 30))],
)
def test_samples_give_accuracy_reach_and_load(samples, file, figures):
    (unit,) = read_upload((samples / f"gcs/{file}.gcs").read_bytes(), file, ImportOptions()).units
    assert figures in [(weapon.accuracy, str(weapon.reach), weapon.ammo) for weapon in unit.weapons]
