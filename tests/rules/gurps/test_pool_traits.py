"""The three traits of a video-game shield or a layer: adaptive, nova and amp."""

from fractions import Fraction
from itertools import repeat

import pytest

from bot.rules import Dice, Point, ShieldEdit, actions, apply, events
from bot.rules.gurps.shields.variants import read_variants
from bot.rules.gurps.weakness import read_weakness
from bot.rules.values import limits
from tests.fight import Fight, refused
from tests.layers import bars, layered

HIT, MISS = (3, 3, 3), (6, 6, 5)
NOVA = "video-game 10, nova 30 burn ex"


def novas(fight):
    return [(event.unit.name, event.fate) for event in fight.events if isinstance(event, events.Nova)]


def shot(damage="10 cr", by=1, target=2, **options):
    return actions.Attack(by=by, target=target, damage=damage, skill=12, **options)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Nova 4d burn, adaptive and amp 25%", ("adaptive", "amp 25", "nova 4d burn ex")),
        ("nova: 4d burn ex adaptive amp25 velocity", ("velocity", "adaptive", "amp 25", "nova 4d burn ex")),
    ],
)
def test_traits_go_in_a_list_of_variants(typed, read):
    assert read_variants(typed) == read


def test_a_semi_ablative_screen_has_no_traits():
    with refused("trait_needs_a_pool", "adaptive"):
        Fight(layered(shield="semi-ablative 20")).do(actions.EditShield(unit=1, edit=ShieldEdit(variants=["adaptive"])))


def test_an_adaptive_pool_halves_a_type_until_another_hits():
    fight = Fight(layered(shield="video-game 99, adaptive"))
    damages = ["10 burn", "10 burn", "9 burn ion", "10 pi", "10 pi+", "10 burn"]
    assert [fight.wound(damage).screen.cost for damage in damages] == [10, 5, 5, 10, 5, 10]
    assert [wound.screen.cost for wound in fight.hit("10 cr", hits=3).wounds] == [10, 5, 5]


def test_a_layer_adapts_only_to_what_reaches_it():
    fight = Fight(layered(shield="video-game 10", layers="Ward 50, adaptive"))
    fight.hit("10 burn", hits=2)
    assert bars(fight) == [0, 40, 100]


def test_a_nova_goes_off_around_its_wearer_and_spares_them():
    fight = Fight(layered(shield=NOVA, x=0), layered("Near", x=1), layered("Far", x=5), layered("Clear", x=11), scale=1)
    fight.hit(9)
    assert novas(fight) == []
    fight.hit(1)
    assert novas(fight) == [("Tom", "catches some")]
    assert [unit.current_hp for unit in fight.encounter.units] == [100, 90, 98, 100]


def test_a_nova_needs_to_be_full_again_before_the_next():
    fight = Fight(layered(shield=NOVA, x=0), layered("Near", x=1))
    for restored in (None, 9, 10):
        if restored:
            fight.do(actions.Restore(unit=1, points=restored))
        fight.hit(4, hits=3)
    assert bars(fight, 2) == [80]


def test_a_nova_goes_off_though_the_hit_kills_its_wearer():
    fight = Fight(layered(layers="Ward 5, overflow, nova 30 burn", x=0, hp=1), layered("Near", x=1))
    fight.hit(99)
    assert (fight.unit.destroyed, bars(fight, 2)) == (True, [90])


def test_novas_that_set_each_other_off_end_by_themselves():
    fight = Fight(*(layered(f"Drone {x}", "video-game 10, overflow, rate 100, nova 30 burn", x=x) for x in range(6)))
    fight.hit(10)
    assert novas(fight) == [(f"Drone {x}", "catches some") for x in range(6)]


def test_past_the_limit_the_rest_fizzle(monkeypatch):
    monkeypatch.setattr(limits, "NOVA_HITS", limits.NOVA_HITS._replace(most=4))
    fight = Fight(*(layered(f"Drone {number}", NOVA, x=0) for number in range(4)))
    fight.hit(10)
    assert [fate for _, fate in novas(fight)] == ["catches some", "catches some", "fizzles", "fizzles"]


def test_off_the_map_a_nova_waits_for_who_is_near():
    fight = Fight(layered(shield=NOVA), layered("Near", NOVA))
    fight.hit(10)
    assert novas(fight) == [("Tom", "waits")]
    with refused("nova_spares_its_wearer"):
        fight.do(actions.SetOffNova(unit=1, near=({"unit": 1, "distance": 1},)))
    fight.do(actions.SetOffNova(unit=1, near=({"unit": 2, "distance": 1},)))
    assert (novas(fight), bars(fight, 2)) == ([("Tom", "catches some"), ("Near", "waits")], [0, 100])
    with refused("no_nova_waits"):
        fight.do(actions.SetOffNova(unit=1))


@pytest.mark.parametrize(("first", "second"), [(10, 10), (6, 6), (1, 10)])
@pytest.mark.parametrize("is_late", [False, True])
def test_a_nova_goes_off_once_however_late_the_answer(first, second, is_late):
    fight = Fight(layered(shield=NOVA, x=0), layered("Foe", x=1))
    waiting = fight.do(shot(str(first), by=2, target=1), *HIT).attack
    steps = [actions.Defend(unit=1, attack=waiting, dodged=0), actions.Hit(target=1, damage=str(second))]
    for step in steps[::-1] if is_late else steps:
        fight.do(step)
    assert bars(fight, 2) == [90]


def test_a_novas_hits_bring_ht_rolls_and_can_end_the_fight():
    fight = Fight(layered(shield=NOVA, x=0, side="A"), layered("Foe", x=0, hp=10, ht=10, side="B"), auto_roll="all")
    fight.hit(10, 6, 6, 6)
    assert [event.type for event in fight.events[-2:]] == ["ht-rolled", "decided"]


def test_an_amp_spends_its_share_and_adds_it_to_the_first_hit():
    fight = Fight(layered(shield="video-game 42, amp 25", attacks=9), layered("Foe"), auto_roll="all")
    fight.do(shot(), *MISS)
    assert bars(fight) == [42, 100]
    fight.do(shot(shots=3), *HIT)
    assert (bars(fight), [wound.points for wound in fight.events[-2].wounds]) == ([32, 100], [20, 10, 10])
    fight.do(shot(), *HIT)
    assert (bars(fight), bars(fight, 2), fight.shield.wait) == ([32, 100], [50], 0)


@pytest.mark.parametrize(("dodged", "hp"), [(0, 70), (1, 80), (2, 100)])
def test_an_amp_waits_with_its_attack_and_is_spent_even_if_that_is_dodged(dodged, hp):
    fight = Fight(layered(layers="Coil 40, amp 25"), layered("Foe"))
    fight.do(shot(shots=2), *HIT)
    fight.do(actions.Defend(unit=2, attack=fight.events[0].attack, dodged=dodged))
    assert (bars(fight), bars(fight, 2)) == ([30, 100], [hp])


def test_an_amp_adds_to_a_blasts_roll_and_not_to_a_plain_hit():
    fight = Fight(layered(shield="video-game 40, amp 50"), layered("Foe"))
    fight.do(actions.Hit(by=1, target=2, damage="10 cr"))
    fight.do(shot("10 cr ex", blast=({"unit": 2, "distance": Fraction(1)},)), *HIT)
    assert (bars(fight), bars(fight, 2)) == ([20, 100], [80])


def test_an_amp_that_empties_its_pool_sets_off_no_nova():
    fight = Fight(layered(shield="video-game 40, amp 100, nova 3d burn"), layered("Foe"))
    fight.do(shot(), *HIT)
    assert (bars(fight), novas(fight)) == ([0, 100], [])


def test_a_unit_answers_before_it_amps_since_the_hit_may_dent_its_pool():
    fight = Fight(layered(shield="video-game 40, amp 25"), layered("Foe"))
    fight.do(shot(by=2, target=1), *HIT)
    with refused("answer_first"):
        apply(fight.encounter, shot(), Dice(repeat(3)))


def test_a_nova_does_not_wait_for_a_later_attack():
    fight = Fight(layered(shield=NOVA, x=0), layered("Foe", x=1))
    first, second = (fight.do(shot(by=2, target=1), *HIT).attack for _ in range(2))
    fight.hit(1)
    for attack, left in [(first, 90), (second, 90)]:
        fight.do(actions.Defend(unit=1, attack=attack, dodged=0))
        assert bars(fight, 2) == [left]


def test_the_limit_on_novas_holds_among_the_unseen(monkeypatch):
    monkeypatch.setattr(limits, "NOVA_HITS", limits.NOVA_HITS._replace(most=4))
    fight = Fight(*(layered(f"Drone {number}", NOVA, x=0, visibility="unseen") for number in range(4)))
    fight.hit(10)
    assert [fate for _, fate in novas(fight)].count("fizzles") == 2


def test_no_seen_nova_fizzles_for_the_sake_of_the_unseen(monkeypatch):
    monkeypatch.setattr(limits, "NOVA_HITS", limits.NOVA_HITS._replace(most=4))
    lurkers = (layered(f"Lurker {number}", x=0, visibility="unseen") for number in range(4))
    fight = Fight(layered("One", NOVA, x=0), layered("Two", NOVA, x=0), *lurkers)
    fight.hit(10)
    told = [event for event in fight.events if isinstance(event, events.Nova)]
    assert [(each.fate, each.unseen_spared) for each in told] == [("catches some", 0), ("catches some", 4)]


def test_only_so_many_novas_wait_for_a_gm():
    fight = Fight(layered(shield="video-game 1, delay 0, nova 1d"))
    for _ in range(limits.NOVAS_WAITING.most + 1):
        fight.next()
        fight.hit(1)
    assert novas(fight) == [("Tom", "fizzles")]


@pytest.mark.parametrize(
    ("typed", "why"),
    [("nova 4d burn " + "abcdefg " * 11 + "abcd", "over_limit"), ("nova 4d burn energy", "word_or_variant")],
)
def test_a_nova_that_would_not_read_back_the_same_is_refused(typed, why):
    with refused(why):
        read_variants(typed)


@pytest.mark.parametrize("word", ["nova", "amp", "overflow", "weakness", "dr"])
def test_a_damage_word_cannot_be_one_that_a_pools_list_uses(word):
    with refused("word_of_a_pool"):
        read_weakness(f"{word} x2")


def test_a_pool_takes_damage_with_a_word_that_folds_into_marks():
    fight = Fight(layered(shield="video-game 20, adaptive"))
    fight.hit("5 πῦρ")
    assert fight.encounter.model_validate_json(fight.encounter.model_dump_json()) == fight.encounter


def test_under_plotted_orders_an_amp_goes_by_the_pool_as_it_was_at_the_move():
    fight = Fight(layered(shield="video-game 20, amp 50", attacks=2), layered("Foe", auto_roll=True), order="plotted")
    fight.next()
    fight.hit(1)
    for left in (80, 70):
        fight.do(shot(), *HIT)
        assert (bars(fight), bars(fight, 2)) == ([9, 100], [left])


@pytest.mark.parametrize("mover", [1, 2, 3])
@pytest.mark.parametrize("is_exported", [False, True])
def test_a_late_answers_nova_catches_those_who_were_near_when_the_attack_hit(mover, is_exported):
    fight = Fight(layered(shield=NOVA, x=0), layered("Near", x=1), layered("Far", x=40))
    fight.do(shot(by=3, target=1), *HIT)
    fight.do(actions.Place(unit=mover, at=Point(41, 0) if mover < 3 else Point(0, 1)))
    if is_exported:
        fight.do(actions.Resume(encounter=fight.encounter))
    wearer = fight.encounter.units[0]
    fight.do(actions.Defend(unit=wearer.id, attack=wearer.incoming[0].id, dodged=0))
    assert [unit.current_hp for unit in fight.encounter.units] == [100, 90, 100]
