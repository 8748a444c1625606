import json
import re
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards.refusals import reason
from bot.rules import GurpsUnit, Refusal, read_damage
from tests.fight import Fight, refused


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("2d+2 pi", "2d+2 pi"),
        ("2D6 + 2 PI", "2d+2 pi"),
        ("2d6pi+", "2d pi+"),
        ("9pi", "9 pi"),
        ("d6", "1d"),
        ("3 dice", "3d"),
        ("6dx5(2) burn", "6d×5(2) burn"),
        ("6d X 5", "6d×5"),
        ("6d*5", "6d×5"),
        ("6d6×1,000", "6d×1000"),
        ("1,200 cr", "1200 cr"),
        ("4d(10) cr exp", "4d(10) cr ex"),
        ("3d(5) burn, sur", "3d(5) burn sur"),
        ("3d burning surge (5)", "3d(5) burn sur"),
        ("6dx6 (∞) cor", "6d×6(∞) cor"),
        ("1d(inf)", "1d(∞)"),
        ("2d(0,5) cr", "2d(0.5) cr"),
        ("2d(.5)", "2d(0.5)"),
        ("2d(1/3)", "2d(1/3)"),
        ("1d–1 imp", "1d-1 imp"),
        ("1d\u00a0−\u00a01", "1d-1"),
        ("`2d cut`", "2d cut"),
        ("5d burn ex* rad†", "5d burn ex rad"),
        ("4(100) cr", "4(100) cr"),
        ("5dx3(10) (+1 per die) cr inc", "5d+5×3(10) cr inc"),
        ("2d+1 (-1 per die)", "2d-1"),
        ("3d large piercing", "3d pi+"),
        ("3d pi ++", "3d pi++"),
        ("2d pi- inc", "2d pi- inc"),
        ("5dmg", "5 dmg"),
        ("2d cr ex [1d+1  cut]", "2d cr ex [1d+1 cut]"),
        ("3d cor (1yd)", "3d cor (1yd)"),
        ("2d tox + fat", "2d tox fat"),
        ("2d×1.5 cr", "2d×1.5 cr"),
        ("2d x 1,5", "2d×1.5"),
        ("6dx1/2(2) burn", "6d×0.5(2) burn"),
        ("2dx2.0", "2d×2"),
        ("[2d+1 cut]", "2d+1 cut"),
        ("[ 2d ]", "2d cut"),
        ("[4d cr ex [2d]]", "4d cr ex [2d]"),
        ("10 knockback", "10 kb"),
        ("10 cr, no wounding", "10 cr nw"),
        ("10 no knockback", "10 nkb"),
        ("3 fp", "3 fat"),
        ("2d frost", "2d frost"),
        ("1d mp", "1d mp"),
        ("3d pi Skull", "3d pi skull"),
        ("3d pi (vitals)", "3d pi vitals"),
        ("3d pi to the left leg", "3d pi leg"),
        ("3d feet cr", "3d cr foot"),
        ("2d cr linked 1d burn", "2d cr linked 1d burn"),
        ("1d burn and linked 1 pi-", "1d burn linked 1 pi-"),
        ("2d cr AND 1d burn", "2d cr linked 1d burn"),
        ("1d+1(10) cr ex, 4d-1(2) cr ex", "1d+1(10) cr ex linked 4d-1(2) cr ex"),
        ("2d cr,1d burn", "2d cr linked 1d burn"),
        ("2d cr + 1d burn", "2d cr linked 1d burn"),
        ("2d cr+1d burn", "2d cr linked 1d burn"),
        ("2d + 1 pi + 1d + 2 burn", "2d+1 pi linked 1d+2 burn"),
        ("2d pi+ + 3 tox", "2d pi+ linked 3 tox"),
        ("6d cr ex [2d] + 1d burn, 2 tox", "6d cr ex [2d] linked 1d burn linked 2 tox"),
        ("2d cr and 1d burn vitals", "2d cr vitals linked 1d burn"),
    ],
)
def test_damage_as_people_have_it(typed, understood):
    assert str(read_damage(typed)) == understood


def test_an_area_is_not_a_divisor_and_what_is_not_applied_is_kept():
    damage = read_damage("3d frost (2 yd) dkb [2d cut]")
    assert (damage.divisor, damage.type, damage.not_applied) == (1, None, ("frost", "(2 yd)", "dkb", "[2d cut]"))


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("thr+1 imp", "strength_damage"),
        ("sw+1d cut", "strength_damage"),
        ("1d per level burn", "leveled_damage"),
        ("1d cr +1d/point", "leveled_damage"),
        ("1d burn ex/2 points", "leveled_damage"),
        ("HT-3(2) aff", "affliction"),
        ("5dx10(3) HT-10 aff", "affliction"),
        ("", "bad_damage"),
        ("lots", "bad_damage"),
        ("2d8", "bad_damage"),
        ("12d20", "bad_damage"),
        ("0d", "bad_damage"),
        ("-5", "bad_damage"),
        ("6dx5+2", "stray_damage"),
        ("2d+1d", "stray_damage"),
        ("2dx0.0", "bad_damage"),
        ("4dF", "bad_damage"),
        ("4:dF", "bad_damage"),
        ("4df+1", "bad_damage"),
        ("10 pi+++", "stray_damage"),
        ("4 dF cr", "bad_damage"),
        ("[lots]", "bad_damage"),
        ("9.5 cr", "stray_damage"),
        ("2d + 1d burn", "stray_damage"),
        ("2d pi+1d burn", "stray_damage"),
        ("2d cr + 2", "stray_damage"),
        ("2d cr, 2", "stray_damage"),
        ("2d cr linked 1d brun", "misspelt_damage"),
        ("2d cr arm and 1d burn leg", "two_locations"),
        ("2d (3", "stray_damage"),
        ("2d pi+2", "stray_damage"),
        ("2d(0)", "bad_divisor"),
        ("2d(2)(3)", "bad_divisor"),
        ("2d(1,000)", "bad_divisor"),
        ("2d(-2)", "bad_divisor"),
        ("1001d", "over_limit"),
        ("1dx1000000000001", "over_limit"),
        ("1d " + "x" * 99, "over_limit"),
    ],
)
def test_what_cannot_be_read_for_certain_is_refused(typed, why):
    with refused(why):
        read_damage(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10 pie", "pi"),
        ("2d pierce", "pi"),
        ("3d brun sur", "burn"),
        ("3dbrun", "burn"),
        ("2d(2) cit", "cut"),
        ("1d ipm", "imp"),
        ("6d crushed", "cr"),
        ("2d toxin", "tox"),
        ("2 burn surg", "sur"),
        ("2 burn radiaton", "rad"),
    ],
)
def test_a_near_miss_of_a_type_is_refused_with_the_type(typed, meant):
    with refused("misspelt_damage", f"Did you mean `{meant}`?"):
        read_damage(typed)


@pytest.mark.parametrize(
    ("typed", "injury"), [("10 kb", 0), ("10 cr dkb nw", 0), ("10 ctrl", 0), ("10 cr kb", 10), ("10 cr dkb", 10)]
)
def test_what_does_not_wound(typed, injury):
    fight = Fight(GurpsUnit(name="Tom", hp=12))
    assert (fight.wound(typed).injury, fight.unit.current_hp) == (injury, 12 - injury)


def test_a_fractional_multiplier_rounds_down():
    assert Fight(GurpsUnit(name="Tom")).wound("2d×1.5 cr", 3, 4).points == 10


PIECES = [
    *"0123456789dx+-()[] ,./*∞×†",
    "d6",
    "2d",
    "pi",
    "pi+",
    "cr",
    " ex",
    " rad",
    "burn",
    " kb",
    " linked ",
    " and 1d",
    " arm",
    " nw",
    "yd",
    " per die",
    "(2)",
    " 3yd",
    "ß",
    "İ",
    "²",
]


@settings(max_examples=1500)
@given(
    st.one_of(
        st.text(max_size=30),
        st.tuples(st.sampled_from(["", "2d", "7"]), *[st.sampled_from(["", *PIECES])] * 7).map("".join),
    )
)
def test_any_text_is_refused_or_prints_as_what_reads_back_the_same(typed):
    try:
        damage = read_damage(typed)
    except Refusal as refusal:
        explanation = reason(refusal)
    else:
        explanation = str(damage)
        assert read_damage(explanation) == damage
    assert explanation


def test_real_sheets(samples):
    counts = Counter()
    for line in (samples / "damage-strings.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        try:
            damage = read_damage(row["text"])
        except Refusal as refusal:
            explanation = reason(refusal)
            assert row["kind"] not in {"dice", "flat"}, row
            assert "`" in explanation, "there is no example"
            continue
        counts[row["kind"]] += 1
        assert row["kind"] not in {"st_based", "st_irregular", "per_level", "affliction"}, row
        if "per die" not in row["text"]:
            assert re.findall(r"\d+", row["text"]) == re.findall(r"\d+", str(damage)), row
        if stated := row.get("gcs"):
            words = re.findall(r"[a-z+-]+", stated["type"])
            assert str(damage._replace(divisor=1, not_applied=())).split()[0] == stated["base"].replace("x", "×")
            assert damage.divisor == ("∞" if "∞" in stated["type"] else Fraction(str(stated.get("armor_divisor", 1))))
            assert [damage.type, damage.explosive, damage.radiation, damage.surge] == [
                words[0],
                *(word in words for word in ("ex", "rad", "sur")),
            ]
    assert counts["dice"] > 400
