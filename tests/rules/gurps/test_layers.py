"""Layers behind a shield, a body's weakness, and a table's own damage words."""

from fractions import Fraction

import pytest

from bot.rules import GurpsUnit, Layer, ShieldEdit, Supply, VideoGame, actions, read_effects
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.shields.shield_text import read_layers, read_shield, write_layer, write_shield
from bot.rules.gurps.weakness import read_body_weakness, read_weakness
from tests.fight import Fight, refused
from tests.layers import bars, layered

PAGE = "Barrier 50, rate 20, delay 3, cor x2; Plating 30, burn x2, overflow"


def relayer(fight, layers):
    return fight.do(actions.EditShield(unit=1, edit=ShieldEdit(), layers=read_layers(layers)))


def test_the_manuals_example():
    figures = {"hp": 12, "armor": read_armor("2"), "weakness": read_body_weakness("burn x1.5")}
    fight = Fight(layered(shield="video-game 20", layers="Plating 30, burn x2, overflow", **figures))
    fight.hit("25 burn")
    assert bars(fight) == [0, 30, 12]
    fight.hit("10 burn")
    assert bars(fight) == [0, 10, 12]
    wound = fight.wound("12 burn")
    assert (wound.through, wound.penetrating, wound.injury, bars(fight)) == (7, 5, 7, [0, 0, 5])


def test_what_breaks_a_layer_is_lost_unless_it_overflows():
    fight = Fight(layered(layers="Outer 10; Middle 10, overflow; Inner 10"))
    fight.hit(99)
    assert bars(fight) == [0, 10, 10, 100]
    fight.hit(14)
    assert bars(fight) == [0, 0, 6, 100]


def test_a_starship_has_plating_behind_its_screens():
    fight = Fight(layered(shield="depleting 100, facings 2", layers="Plating 200"))
    fight.hit("130 burn", facing="rear")
    assert bars(fight) == [400, 320, 170, 100]


def test_a_layer_regains_nothing_without_a_rate_and_any_hit_restarts_every_delay():
    fight = Fight(
        layered(shield="video-game 5, rate 0, overflow", layers="Barrier 50, rate 20, overflow, delay 3; Plating 30")
    )
    fight.hit(65)
    fight.do(actions.Restore(unit=1, points=5))
    fight.next(2)
    fight.hit(1)  # which the shield stops
    fight.next(3)
    assert bars(fight) == [4, 0, 20, 100]
    fight.next()
    assert bars(fight) == [4, 10, 20, 100]
    fight.next(50)
    assert bars(fight) == [4, 50, 20, 100]


def test_a_shield_with_no_rate_shows_no_wait_and_says_so():
    fight = Fight(layered(shield="video-game 20, rate 0"))
    assert fight.hit(5).after.shields[0].wait == 0
    with refused("never_recharges"):
        fight.recharge()


def test_no_recharge_stalls_a_layer():
    fight = Fight(layered(layers="Barrier 50, rate 20, delay 0"))
    fight.hit(30)
    fight.do(actions.SetCondition(unit=1, name="jammed", effect=read_effects("no recharge"), rounds=2))
    fight.next()
    assert bars(fight) == [20, 100]


@pytest.mark.parametrize(("layers", "left"), [("Plating 30", [20, 22, 100]), ("Field 30, velocity", [20, 30, 92])])
def test_a_bypass_passes_the_shield_and_only_a_velocity_layer(layers, left):
    fight = Fight(layered(shield="video-game 20", layers=layers))
    fight.hit("8 cr", bypass=True)
    assert bars(fight) == left


def test_screens_down_leaves_the_layers_up():
    fight = Fight(layered(shield="video-game 20", layers="Plating 30"))
    fight.do(actions.SetCondition(unit=1, name="jammed", effect=read_effects("screens down")))
    fight.hit(8)
    assert bars(fight) == [20, 22, 100]


@pytest.mark.parametrize(
    ("shield", "restoring", "left"),
    [
        ("video-game 20, overflow", {"points": 5}, [5, 0, 0, 90]),
        ("video-game 20, overflow", {"points": 5, "layer": "plat"}, [0, 0, 5, 90]),
        ("video-game 20, overflow", {"layer": "Barrier"}, [0, 10, 0, 90]),
        ("video-game 20, overflow", {"hp": 3}, [0, 0, 0, 93]),
        ("video-game 20, overflow", {}, [20, 10, 30, 100]),
        (None, {"points": 50}, [10, 0, 70]),
    ],
)
def test_points_go_to_the_layer_that_is_named_or_else_the_outermost_bar(shield, restoring, left):
    fight = Fight(layered(shield=shield, layers="Barrier 10, overflow; Plating 30, overflow"))
    fight.hit(70)
    fight.do(actions.Restore(unit=1, **restoring))
    assert bars(fight) == left


def test_a_supply_fills_its_own_layer_or_the_one_that_it_is_used_on():
    supplies = (Supply(name="Patch", count=3, points=4, layer="Plating"), Supply(name="Cell", count=2, points=3))
    fight = Fight(layered(layers="Barrier 10, overflow; Plating 30", supplies=supplies), layered("Sue"))
    fight.hit(30)
    fight.do(actions.UseSupply(unit=1, name="Patch"))
    fight.do(actions.UseSupply(unit=1, name="Cell"))
    fight.do(actions.UseSupply(unit=1, name="Cell", layer="Plating"))
    assert bars(fight) == [3, 17, 100]
    with refused("options_do_not_apply", "fills only Plating"):
        fight.do(actions.UseSupply(unit=1, name="Patch", layer="Barrier"))
    with refused("not_its_layer"):
        fight.do(actions.UseSupply(unit=1, name="Patch", target=2))


def test_a_new_list_keeps_the_wear_of_a_layer_that_stays_or_is_renamed():
    fight = Fight(layered(layers="Barrier 10, overflow; Plating 30"))
    fight.hit(25)
    relayer(fight, "Ward 8; plating 60; Hide 10, overflow")
    assert bars(fight) == [8, 30, 0, 100]
    relayer(fight, "Plating 60, points 7")
    assert bars(fight) == [7, 100]
    relayer(fight, "none")
    assert fight.unit.layers == ()


@pytest.mark.parametrize("is_late", [False, True])
def test_a_late_answer_leaves_the_layers_as_an_answer_at_once_would(is_late):
    fight = Fight(layered(shield="video-game 10", layers="Barrier 40, rate 25, delay 1, adaptive"), layered("Foe"))
    answer = actions.Defend(
        unit=1, attack=fight.do(actions.Attack(by=2, target=1, damage="30 cr", skill=12), 3, 3, 3).attack, dodged=0
    )
    later = [actions.Hit(target=1, damage="20 burn"), actions.Hit(target=1, damage="20 burn"), actions.Next(rounds=2)]
    for action in [*later, answer] if is_late else [answer, *later]:
        fight.do(action)
    assert (bars(fight), fight.unit.layers[0].adapted) == ([0, 20, 100], "burn")


def test_a_unit_with_no_layers_is_stored_as_it_was():
    fight = Fight(GurpsUnit(name="Tom", shield=VideoGame(dr=20), hp=10))
    stored = fight.hit("5 cr").model_dump(mode="json")
    assert len(stored["after"]) == 7
    new_fields = {"layers", "weakness", "weakened", "model", "amp", "adapted", "novas_due", "words_known"}
    unit = fight.unit.model_dump()
    assert new_fields.isdisjoint([*stored, *stored["wounds"][0], *unit, *unit["shield"]])


@pytest.mark.parametrize(
    ("weakness", "damage", "options", "injury"),
    [
        ("imp x1.5", "3 imp", {}, 9),
        ("burn x0.5", "1 burn", {}, 0),
        ("tox x0", "50 tox", {}, 0),
        ("burn x2, viral x1.5", "5 burn viral", {}, 15),
        ("cr x2", "5 cr", {"wounding": 3}, 30),
        ("cr x4", "5 cr", {"location": "arm"}, 11),
    ],
)
def test_a_bodys_weakness_multiplies_injury_and_rounds_down(weakness, damage, options, injury):
    assert Fight(layered(hp=20, weakness=read_body_weakness(weakness))).wound(damage, **options).injury == injury


@pytest.mark.parametrize(
    ("damage", "cost"),
    [
        ("10 burn ion", 60),
        ("10 ion", 20),
        ("10 cr ION warp", 10),
        ("10 cr ion ion", 20),
        ("10 cr ex", 50),
        ("10 cr frost", 10),
    ],
)
def test_the_multipliers_for_a_type_and_its_words_multiply(damage, cost):
    fight = Fight(layered(shield="video-game 99, burn x3, ion x2, warp x0.5, explosive x5"))
    assert fight.wound(damage).screen.cost == cost


def test_what_passes_is_untouched_but_restarts_the_delay():
    fight = Fight(layered(shield="video-game 20, viral passes, tox x9", layers="Hide 10, viral x2"))
    fight.hit(5)
    fight.next(2)
    fight.hit("3 tox viral")
    assert (bars(fight), fight.shield.wait) == ([15, 4, 100], 2)


def test_damage_each_turn_can_carry_a_word():
    fight = Fight(layered(shield="video-game 20, viral passes"))
    fight.do(actions.SetCondition(unit=1, name="sick", effect=read_effects("each turn 2 tox viral")))
    fight.next()
    assert bars(fight) == [20, 98]


@pytest.mark.parametrize(
    "word",
    [
        "ion",
        "warp",
        "viral",
        "emp",
        "fire",
        "shock",
        "slag",
        "cryo",
        "frost",
        "acid",
        "plasma",
        "toxin",
        "impact",
        "radiant",
        "kinetic",
        "energy",
        "void",
        "dark-matter",
        "éclair",
    ],
)
def test_any_word_is_a_kind_of_damage(word):
    fight = Fight(layered(layers=f"Ward 99, {word} x3"))
    assert fight.wound(f"5 burn {word}").layers[0].cost == 15


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("brun x2", "misspelt_kind"),
        ("skull x2", "not_a_damage_word"),
        ("dark matter x2", "bad_weakness"),
        ("ion", "bad_weakness"),
    ],
)
def test_a_word_that_could_never_count_is_refused(typed, why):
    with refused(why):
        read_weakness(typed)


def test_nothing_passes_a_body():
    with refused("nothing_passes_a_body", "viral x0"):
        read_body_weakness("viral passes")


@pytest.mark.parametrize(
    "typed",
    [
        PAGE,
        "Barrier 50 rate 20 delay 3 cor x2;Plating 30 burn x2 overflow",
        "Barrier: 50, Rate: 20%, Delay: 3 turns, Corrosion ×2; Plating DR 30, overflow: yes, weakness: burning 2x.",
        "Barrier (50); rate 20; delay 3; cor x2; Plating 30; burn x2; overflow;",
        "`Barrier\u00a050, cor 2, delay=3 and rate=20\nPlating 30, burn*2, Overflow`",
    ],
)
def test_a_list_as_people_type_it(typed):
    assert layered(layers=typed).layers == (
        Layer(name="Barrier", dr=50, rate=20, delay=3, weakness={"cor": 2}),
        Layer(name="Plating", dr=30, overflow=True, weakness={"burn": 2}),
    )


def test_a_name_can_have_several_words_and_end_in_a_number():
    layers = layered(layers="Hull plate 2 1,200, pi x0,5; Flux 30").layers
    assert [(each.name, each.dr, each.weakness) for each in layers] == [
        ("Hull plate 2", 1200, {"pi": Fraction(1, 2)}),
        ("Flux", 30, {}),
    ]


@pytest.mark.parametrize(
    ("typed", "why", "saying"),
    [
        ("A 1; B 1; C 1; D 1; E 1", "over_limit", "4"),
        ("Ward 5; ward 6", "two_layers_of_one_name", "ward"),
        ("Ward 5, reflective", "stray_in_a_pool", "reflective"),
        ("Ward 5, Plating 30", "weakness_or_layer", "semicolon"),
        ("Ward 5 Plating 30", "weakness_or_layer", "plating 30"),
        ("Ward", "bad_layer", "Ward"),
        ("30", "bad_layer", "30"),
        ("Ward 0", "bad_layer", "Ward 0"),
        ("Ward -5", "bad_layer", "Ward -5"),
        ("Ward 2.5", "bad_layer", "Ward 2.5"),
        ("<@1> 5", "bad_layer", "plain words"),
        ("HP 5", "layer_named_for_a_bar", "HP"),
        ("Rate 5", "layer_named_for_a_figure", "Rate"),
        ("Ward 5, adjustable", "layer_cannot_adjust", "Ward"),
        ("Ward 5, facings 2", "options_do_not_apply", "facings"),
        ("Ward 5, rate 5, rate 6", "listed_twice", "rate"),
        ("Ward 5, rate -5", "bad_count", "rate"),
        ("Ward 5, points 6", "too_high", "points"),
        ("Ward 5, amp", "bad_amp", "amp 25"),
        ("Ward 5, amp 101", "bad_amp", "100"),
        ("Ward 5, nova", "nova_needs_damage", "4d"),
        ("Ward 5, nova 51d burn", "over_limit", "50"),
        ("Ward 5, nova 4d skull", "nova_has_no_location", "skull"),
        ("Ward 5" + ", ion x2" * 200, "over_limit", "1,000"),
    ],
    ids=lambda each: each[:24],
)
def test_a_bad_list_is_refused_with_its_cause(typed, why, saying):
    with refused(why, saying):
        read_layers(typed)


@pytest.mark.parametrize(
    "typed", ["Ward 5, delay 2, overflow", "Ward 5, delay 0, rate 9, nova 2d cr ex [1d], ion passes"]
)
def test_a_layer_is_written_as_it_is_read(typed):
    assert write_layer(layered(layers=typed).layers[0]) == typed


@pytest.mark.parametrize(
    "typed",
    ["video-game 90, delay 4, rate 5", "depleting 100, facings 4, power 12.5", "semi-ablative 40, divisors-wear no"],
)
def test_a_spare_shield_is_written_as_it_is_read(typed):
    assert write_shield(read_shield(typed)) == typed
