"""Each effect, whether a condition or a zone has it."""

from fractions import Fraction

import pytest

from bot.rules import Depleting, Supply, VideoGame, actions
from bot.rules.effect_text import read_effects
from tests.fight import refused
from tests.ground import HIT, RIFLE, SWORD, Ground, person
from tests.ships import ship


@pytest.fixture(params=["condition", "zone"])
def under(request):
    """Makes a fight in which the first unit has these effects."""

    def make(effects, *units, **settings):
        fight = Ground(*units, **settings)
        getattr(fight, request.param)("Haze", effects)
        return fight

    return make


def test_skill_14_at_10_yards_from_a_nebula_at_a_unit_in_cover_is_5():
    fight = Ground(person("Tom", 0), person("Orc", 10), scale=1)
    fight.zone("Nebula", "to hit -3", at=(0, 0), radius=2)
    fight.condition("cover", unit=2)
    shot = fight.attack(RIFLE, 6, 6, 5)
    assert (shot.check.skill, shot.to_hit.effects) == (5, [("Nebula", -3), ("cover", -2)])


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("To Hit −3.", "to hit -3"),
        ("-3 to hit; No Recharge", "to hit -3, no recharge"),
        ("to be hit - 2 and dodge +1", "to be hit -2, dodge +1"),
        ("DR 5, dr +2", "dr +7"),
        ("1d6 burning each turn, shields down", "each turn 1d burn, screens down"),
        ("each turn 2x beam 2, torpedo, screen -1", "screen -1, each turn 2x beam 2, torpedo"),
        ("Each turn 1d burn. No recharge.", "each turn 1d burn, no recharge"),
        ("cover", "to be hit -2"),
        ("none", "none"),
    ],
)
def test_effects_as_people_type_them(typed, read):
    assert str(read_effects(typed)) == read
    assert read_effects(read) == read_effects(typed)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("to hit -3, flying", "unknown_effect"),
        ("", "unknown_effect"),
        ("each turn 1d burn (3 rounds)", "unknown_effect"),
        ("each turn 2d cr unseen", "unknown_effect"),
        ("to hit 3", "effect_needs_a_sign"),
        ("to hit -1, to hit +1", "effects_come_to_nothing"),
        ("each turn 51d", "over_limit"),
        ("dr +1, " * 40, "over_limit"),
    ],
)
def test_effects_that_cannot_be_read(typed, why):
    with refused(why):
        read_effects(typed)


def test_effects_on_the_roll_to_hit(under):
    fight = under("to hit -3, to be hit +1", person("Tom"), person("Orc"))
    is_everywhere = bool(fight.encounter.header.zones)
    assert (fight.level(), fight.level(by=2, target=1)) == ((12, 12) if is_everywhere else (11, 15))


def test_a_zone_that_holds_both_ends_of_a_shot_says_which_figure_is_the_targets():
    fight = Ground(person("Tom"), person("Orc"))
    fight.zone("Nebula", "to hit -2, to be hit -4")
    assert fight.attack(RIFLE, 6, 6, 5).to_hit.effects == [("Nebula", -2), ("target in Nebula", -4)]


def test_dodge_and_dr(under):
    fight = under("dodge +2, dr +4", person("Tom", dodge=8), person("Orc"))
    fight.attack(RIFLE, *HIT, by=2, target=1)
    assert fight.answer(None, 6, 6, 5, unit=1).check.skill == 10
    assert fight.hp() == 94


def test_armor_never_goes_below_nothing(under):
    assert under("dr -5", person("Tom")).wound("10 cr").injury == 10


def test_a_late_answer_goes_by_the_effects_that_the_hit_found():
    fight = Ground(person("Tom"), person("Orc", dodge=8))
    fight.zone("Field", "dodge +2, dr +4")
    fight.attack(RIFLE, *HIT)
    fight.zone("Field", remove=True)
    assert (fight.answer(None, 6, 6, 5).check.skill, fight.hp(2)) == (10, 94)


def test_screens_down_stop_nothing_and_lose_nothing(under):
    fight = under("screens down", person("Tom", shield=VideoGame(dr=20)))
    assert (fight.wound("9 cr").injury, fight.points) == (9, [20])


def test_no_recharge_stops_recovery_and_recharging_but_not_a_supply(under):
    cell = Supply(name="Cell", count=1, points=5)
    screen = Depleting(dr=20, power=Fraction(10))
    fight = under(
        "no recharge", person("Tom", shield=VideoGame(dr=20), supplies=(cell,)), person("Kite", shield=screen)
    )
    fight.hit(15)
    fight.next(9)
    assert fight.points == [5]
    fight.do(actions.UseSupply(unit=1, name="Cell"))
    assert fight.points == [10]
    fight.condition("Haze", "no recharge", unit=2)
    fight.do(actions.Hit(target=2, damage="20"))
    with refused("no_recharge", "because of Haze"):
        fight.do(actions.Recharge(unit=2, divert=Fraction(10)))


def test_a_shield_recovers_once_no_recharge_has_run_out():
    fight = Ground(person("Tom", shield=VideoGame(dr=20, delay=0)))
    fight.hit(15)
    fight.condition("jammed", "no recharge", rounds=3)
    fight.next(5)
    assert fight.points == [9]  # it had 5, and regained 2 in each of the last two rounds


def test_damage_each_turn_goes_through_shields_as_usual(under):
    fight = under("each turn 1d burn", person("Tom", shield=VideoGame(dr=5)))
    fight.do(actions.Next(rounds=2), 5, 4)
    assert (fight.points, fight.hp()) == ([0], 96)


@pytest.mark.parametrize("order", ["free", "turns"])
@pytest.mark.parametrize("has_acted", [False, True])
def test_damage_each_turn_lands_once_for_each_of_its_rounds(order, has_acted):
    fight = Ground(person("Tom", speed=Fraction(6)), person("Orc", speed=Fraction(5)), order=order)
    fight.next()
    if has_acted:
        fight.level()
    fight.condition("burning", "each turn 2 burn", rounds=3)
    fight.next(8)
    assert (fight.hp(), fight.unit.status.conditions) == (94, ())


def test_damage_each_turn_stops_at_the_limit_on_hits_and_says_so():
    fight = Ground(person("Tom", hp=9000))
    fight.zone("Fire", "each turn 1 burn")
    fight.next(5000)
    assert (fight.hp(), any(getattr(event, "is_spared", False) for event in fight.events)) == (8700, True)


@pytest.mark.parametrize(
    ("generators", "effect", "level"),
    [(0, "screen +1", 1), (1, "screen +1", 2), (2, "screen +1", 2), (1, "screen -3", 0), (2, "screens down", 0)],
)
def test_a_ships_screen_stays_within_0_to_2(under, generators, effect, level):
    fight = under(effect, ship("Ajax", generators=generators, screen="standard" if generators else "none"))
    assert fight.hit("beam 1", 4).screen == (f"standard level {level}" if level else "no screen")


def test_a_ship_takes_damage_each_turn(under):
    fight = under("each turn 1d", ship("Ajax", hull=40))
    fight.do(actions.Next(), 3)
    assert fight.unit.current_hull == 37


def test_prone_is_harder_to_hit_only_at_range():
    fight = Ground(person("Tom"), person("Orc"))
    fight.condition("prone", unit=2)
    assert (fight.level(range=Fraction(2)), fight.level(SWORD)) == (12, 14)


@pytest.mark.parametrize(("typed", "name", "effects"), [
    ("In cover.", "cover", "to be hit -2"), ("nebula -3 to hit", "nebula", "to hit -3"), ("marked", "marked", "none"),
    ("fire (1d burn each turn)", "fire", "each turn 1d burn"), ("heals 2 each turn", "heals 2 each turn", "none"),
    ("Damaged armor 2", "Damaged armor 2", "none"), ("All-Out Attack +4", "All-Out Attack +4", "none"),
    ("cover -4", "cover", "to be hit -4"), ("In cover (−3)", "cover", "to be hit -3"), ("cover 2", "cover 2", "none"),
])  # fmt: skip
def test_a_conditions_name_can_give_its_effects(typed, name, effects):
    fight = Ground(person("Tom"))
    fight.condition(typed)
    assert [(tag.name, str(tag.effects)) for tag in fight.unit.status.conditions] == [(name, effects)]
    fight.condition(typed, remove=True)
    assert not fight.unit.status


@pytest.mark.parametrize(
    ("unit", "name", "effect", "why"),
    [
        (1, "odd", "screen +1", "effect_of_the_other_game"),
        (2, "cover", None, "effect_of_the_other_game"),
        (2, "stunned", None, "not_a_ships_condition"),
        (1, "wall", "blocks fire", "only_a_zone_blocks"),
        (1, "prone", "dodge +1", "has_its_own_rule"),
    ],
)
def test_a_condition_that_would_do_nothing_is_refused(unit, name, effect, why):
    with refused(why):
        Ground(person("Tom"), ship("Ajax")).condition(name, effect, unit)
