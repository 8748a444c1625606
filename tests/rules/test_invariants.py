import random
from itertools import repeat
from typing import get_args

import pytest

from bot.cards.play.results import step_card, working_card
from bot.cards.refusals import reason
from bot.rules import Depleting, Dice, Encounter, Refusal, actions, apply
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.shields.powered import RechargeOrder
from bot.rules.history.step import Record, Step
from bot.rules.secrecy.projection import Projection
from bot.rules.state.encounter import snapshots
from bot.rules.state.party import PUBLIC, Audience
from bot.rules.values.dice import secret_faces
from bot.rules.values.names import find, read_name
from tests import random_fights
from tests.fight import refused
from tests.seeds import seeds

every_seed = pytest.mark.parametrize("seed", seeds(8, long=25))


@every_seed
def test_pools_stay_in_range_and_every_state_reads_back(seed):
    for _, _, encounter in random_fights.play(seed):
        assert Encounter.model_validate_json(encounter.model_dump_json()) == encounter
        for unit in encounter.units:
            gauges = unit.condition().shields
            ceiling = 2 if isinstance(getattr(unit, "shield", None), Depleting) else 1
            assert all(0 <= gauge.current <= ceiling * gauge.normal for gauge in gauges)
            if any("locked" in gauge.marks for gauge in gauges):
                assert any("overcharged" in gauge.marks for gauge in gauges)


def test_the_random_fights_play_every_action_on_a_unit():
    played = {
        type(part)
        for seed in range(25)
        for _, action, _ in random_fights.play(seed)
        for part in actions.parts_of(action)
    }
    of_the_set_up = {actions.SetCrew, actions.TakeSeat, actions.Equip, actions.SaveWeapon, actions.RemoveWeapon}
    on_a_unit = {
        kind for kind in get_args(get_args(actions.Part)[0]) if issubclass(kind, actions.UnitAction | actions.Strike)
    }
    assert on_a_unit - played == of_the_set_up | {actions.Flee}  # which only a tactic chooses


@every_seed
def test_every_step_can_be_told_to_anyone(seed):
    random_dice, encounter = random.Random(seed), Encounter()
    for _ in range(120):
        action = random_fights.action(random_dice, encounter)
        try:
            later, happened = apply(encounter, action, random_fights.dice(random_dice))
        except Refusal as refusal:
            reason(refusal)  # which raises if it has no words
            continue
        before, after = snapshots(encounter, later)
        step, encounter = Step(1, 1, Record(action=action, events=happened, before=before, after=after)), later
        for view in filter(None, (Projection(later, who).step(step) for who in (PUBLIC, Audience(is_gm=True)))):
            assert step_card(view, {}).title
            assert working_card(view, {}).title


@pytest.mark.parametrize(("fights", "least_moved"), [(15, 3), pytest.param(75, 25, marks=pytest.mark.long)])
def test_a_transfer_conserves_points(fights, least_moved):
    moved = 0
    for seed in range(fights):
        for before, action, after in random_fights.play(seed):
            if isinstance(action, actions.ShiftPower):
                old, new = (
                    [gauge.current for gauge in side.unit(action.unit).condition().shields] for side in (before, after)
                )
                assert sum(old) == sum(new)
                moved += old != new
    assert moved > least_moved


@every_seed
def test_a_steps_snapshots_lead_exactly_back_and_forth(seed):
    for earlier, _, later in random_fights.play(seed):
        before, after = snapshots(earlier, later)
        assert (before.onto(later), after.onto(earlier)) == (earlier, later)


@every_seed
def test_many_rounds_at_once_equal_as_many_single_ones(seed):
    for rounds, (_, _, played) in enumerate(random_fights.play(seed)[::8], 2):
        order = "free" if played.header.is_plotted else played.header.order  # which goes one move at a time
        header = played.header.but(
            auto_roll="off", order=order, when_lines=(), fired=(), live=True
        )  # so that HT rolls are counted, and not made
        encounter = played.but(header=header, units=tuple(unit.but(auto_roll=None) for unit in played.units))
        at_once = apply(encounter, actions.Next(rounds=rounds), Dice(repeat(3)))[0]
        singly = encounter
        for _ in range(rounds):
            singly = apply(singly, actions.Next(rounds=1), Dice(repeat(3)))[0]
        assert at_once.units == singly.units
        assert at_once.header.but(turn=0, is_decided=False) == singly.header.but(turn=0, is_decided=False)


def _screen_in_any_state(rng):
    screen = Depleting(dr=rng.randint(2, 12), levels=rng.randint(1, 40), facings=rng.choice([1, 2, 4, 6]), power=10)
    names, normal = screen.facing_names, screen.normal
    points = {name: rng.choice([0, normal, *rng.choices(range(2 * normal + 1), k=4)]) for name in names}
    locks = tuple((rng.choice(names), name) for name in names if points[name] > normal and rng.random() < 0.7)
    drop = rng.choice(["none", "all", "facing"])
    order = RechargeOrder(
        facing=rng.choice([*names, *[None] * 4 * (drop != "facing")]), divert=rng.randint(0, 20), drop=drop
    )
    return screen.but(
        points=points, locks=locks, order=order, dropped_for=rng.randint(0, 2), spare_power=rng.choice([None, 7])
    )


@every_seed
def test_a_screen_leaps_to_where_single_ticks_lead(seed):
    rng = random.Random(seed)
    for _ in range(10):
        start = singly = GurpsUnit(id=1, name="Kite", shield=_screen_in_any_state(rng))
        for times in range(1, 60):
            singly = singly.ticked()
            assert start.ticked(times) == singly


def test_a_billion_ticks_are_not_taken_one_by_one():
    pool = 10**10
    points, order = {"front": 2 * pool, "rear": 1}, RechargeOrder(drop="all")
    screen = Depleting(dr=2, facings=2, pool_override=pool, points=points, order=order)
    after = GurpsUnit(id=1, name="Kite", shield=screen).ticked(10**9).shield
    assert after.points == {"front": 2 * pool - 10**9, "rear": 10**9}


def test_secret_dice_are_fair_and_resume_from_any_count():
    faces = Dice(secret_faces(b"secret", 1, 0)).roll(6_000)
    assert all(900 < faces.count(face) < 1_100 for face in range(1, 7))
    assert Dice(secret_faces(b"secret", 1, 100)).roll(20) == faces[100:120]
    assert faces[:20] not in {Dice(secret_faces(b"other", 1, 0)).roll(20), Dice(secret_faces(b"secret", 2, 0)).roll(20)}


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("raider 1", "Raider 1"),
        (" RAIDER  10 ", "Raider 10"),
        ("raider10", "Raider 10"),
        ("ko’san", "Ko'San"),
        ("zoe", "Zoë"),
        ("Zoe\u0308", "Zoë"),
        ("k", "Ko'San"),
    ],
)
def test_an_exact_name_then_a_unique_prefix(typed, found):
    assert find(typed, ["Raider 1", "Raider 10", "Ko'San", "Zoë"], "unit") == found


def test_names_that_cannot_be_settled():
    with refused("ambiguous_name", "Raider 1, Raider 2"):
        find("rai", ["Raider 1", "Raider 2"], "unit")
    with refused("unknown_name", "Nearest: Meridian"):
        find("Meridain", ["Raider", "Meridian"], "unit")
    with refused("empty_name"):
        read_name("\u200b \n")


def test_the_random_fights_feel_the_ground():
    steps = [step for seed in range(25) for step in random_fights.play(seed)]
    parts = [part for _, action, _ in steps for part in actions.parts_of(action)]
    assert sum(isinstance(part, actions.Move) for part in parts) >= 10
    assert any(getattr(part, "using", None) in {"parry", "block"} for part in parts)
    acting = (unit.influences(fight.header.zones) for *_, fight in steps for unit in fight.units)
    assert {each.source for some in acting for each in some} == {"condition", "posture", "zone", "unseen zone"}
