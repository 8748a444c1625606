"""An amended step equals the same step played right the first time, and what it does not reach stays as stored."""

from fractions import Fraction
from itertools import repeat
from random import Random

import pytest

from bot.rules import Depleting, Dice, Encounter, GurpsUnit, Reach, Refusal, VideoGame, Weapon, actions, apply
from bot.rules.gurps.armor import read_armor
from bot.rules.history.amendments import amend
from bot.rules.history.corrections import Amendment
from bot.rules.history.step import Record, Retold, Step
from bot.rules.state.encounter import snapshots
from tests.fight import refused
from tests.seeds import seeds

RIFLE = Weapon(
    name="Rifle", damage="5d pi", skill=14, shots=9, recoil=2, accuracy=4, reach=Reach(half=9, most=90), ammo=27
)
PISTOL = Weapon(name="Pistol", damage="2d+2 pi", skill=11, shots=3, recoil=3, accuracy=1, ammo=8)
SHIELDS = [VideoGame(dr=20), Depleting(dr=6, facings=2)]


def person(name, **figures):
    return GurpsUnit(name=name, **{"hp": 30, "ht": 11, "dodge": 8, "weapons": (RIFLE, PISTOL)} | figures)


def faces_of(step, _=0):
    """All of a step's dice show one face, so that a roll which needs more of them moves no other."""
    return repeat(step % 4 + 2)


class Log:
    def __init__(self, *units, **settings):
        self.encounter, self.steps = Encounter(), []
        self.do(actions.Add(units=units), actions.Configure(settings=actions.Settings(title="Test", **settings)))

    def do(self, *played):
        for action in played:
            dice = Dice(faces_of(len(self.steps) + 1))
            later, happened = apply(self.encounter, action, dice)
            before, after = snapshots(self.encounter, later)
            rolled = {"throws": dice.throws, "cuts": tuple(dice.cuts)}
            self._note(Record(action=action, **rolled, events=happened, before=before, after=after))
        return len(self.steps)

    def _note(self, record):
        self.steps.append(Step(len(self.steps) + 1, 1, record))
        self.encounter = record.after.onto(self.encounter)

    def amend(self, step, **change):
        amendment = Amendment(step=step, **change)
        record, retakes = amend(self.encounter, reversed(self.steps), amendment, faces_of)
        self._note(record)
        for key, retake in retakes.items():
            self.steps[key - 1] = self.steps[key - 1]._replace(retold=Retold(len(self.steps), retake))
        return retakes


def _typed(random):
    """The options of a command, as its sender might have got them right or wrong."""
    return {
        "target": random.choice([2, 3]),
        "weapon": random.choice([RIFLE, PISTOL]),
        "facing": random.choice(["front", "rear"]),
        "location": random.choice(["arm", "skull", "random", "torso"]),
    }


def _command(kind, extras, target, weapon, facing, location):
    if kind == "attack":
        aim = {"facing": facing, "location": location}
        return actions.Attack.with_weapon(person("Ann", id=1), weapon, target, **aim, **extras)
    where = {"location": location} if kind == "hit" else {}
    damage = weapon.damage if where else f"{weapon.damage} {location}"
    return actions.Hit(target=target, by=1, damage=damage, weapon=weapon.name, facing=facing, **where)


@pytest.mark.parametrize("seed", seeds(4, long=40))
def test_an_amended_step_equals_the_step_played_right(seed):
    random, compared = Random(seed), 0
    for _ in range(25):
        kind = random.choice(["attack", "attack", "hit", "hit with the location in its damage"])
        possible = {"aim": True, "range": Fraction(random.choice([3, 10])), "skill": 19, "shots": 2, "modifier": 5}
        extras = dict(random.sample(list(possible.items()), random.randint(0, 4)))
        wrong, right = _typed(random), _typed(random)
        change = {name: right[name] for name in ("target", "facing", "location")}
        change |= {"damage": right["weapon"].damage, "weapon": right["weapon"].name}
        units = [person("Ann"), *(person(name, shield=random.choice(SHIELDS), size=2) for name in ("Orc", "Imp"))]
        auto_roll = random.choice(["off", "all"])
        later = [actions.Hit(target=2, damage="2d cr", facing="front"), actions.Next()]
        amended, played_right = Log(*units, auto_roll=auto_roll), Log(*units, auto_roll=auto_roll)
        earlier = [actions.Next()] * random.randint(0, 3)  # which vary the dice
        try:
            step = amended.do(*earlier, _command(kind, extras, **wrong))
            amended.do(*later)
            played_right.do(*earlier, _command(kind, extras, **right), *later)
        except Refusal:
            continue
        if wrong != right:
            amended.amend(step, **change)
            compared += 1
        assert _without_ids(amended) == _without_ids(played_right), (kind, extras, wrong, right)
    assert compared > 10


def _without_ids(log):
    return [unit.but(incoming=tuple(each.but(id=0) for each in unit.incoming)) for unit in log.encounter.units]


def test_other_damage_keeps_the_weapon_with_its_accuracy_and_its_load():
    log = Log(person("Ann"), person("Orc"))
    step = log.do(actions.Attack.with_weapon(log.encounter.unit(1), RIFLE, 2, aim=True, rolled=(16,), shots=1))
    (aimed,) = log.amend(step, damage="6d pi")[step].events
    assert (aimed.hits, aimed.to_hit.aim, aimed.damage, aimed.ammo_left) == (1, 4, "6d pi", 26)


def test_a_location_in_new_damage_replaces_the_option():
    log = Log(person("Orc"))
    step = log.do(actions.Hit(target=1, damage="4 pi", location="skull"))
    log.amend(step, damage="5 pi arm")
    assert log.encounter.unit(1).current_hp == 25
    with refused("two_locations"):
        log.amend(step, damage="5 pi leg", location="hand")


@pytest.mark.parametrize(("damage", "dice", "entered"), [("2d+9 cr", (4, 5), True), ("3d cr", (4, 5, 5), False)])
def test_entered_dice_serve_as_far_as_they_go(damage, dice, entered):
    log = Log(person("Orc"))
    step = log.do(actions.Hit(target=1, damage="2d cr", rolled=(4, 5)))
    (struck,) = log.amend(step, damage=damage)[step].events
    assert (struck.wounds[0].dice, struck.entered) == (dice, entered)


@pytest.fixture
def change_the_rules(monkeypatch):
    """From then on armor stops nothing, as though a later release had changed that."""
    return lambda: monkeypatch.setattr("bot.rules.gurps.armor.Protection.effective", lambda *_: 0)


def armored(*names):
    return Log(
        *(
            person(name, armor=read_armor("5"), ht=None, shield=VideoGame(dr=3, overflow=True, delay=2))
            for name in names
        )
    )


def test_steps_that_the_correction_does_not_reach_stay_as_stored(change_the_rules):
    log = armored("Tom", "Orc", "Imp")
    step = log.do(actions.Hit(target=1, damage="2 cr"))
    volley = actions.together(actions.Hit(target=unit, by=1, damage="9 cr", bypass=True) for unit in (2, 3))
    log.do(volley, actions.Next(), actions.Hit(target=2, by=1, damage="9 cr", bypass=True))
    others = log.encounter.units[1:]
    change_the_rules()
    retakes = log.amend(step, damage="1 cr")
    assert log.encounter.units[1:] == others
    assert (log.encounter.unit(1).shield.points, list(retakes)) == (2, [step, step + 2])


def test_a_step_for_several_units_changes_only_for_those_that_are_reached(change_the_rules):
    log = armored("Tom", "Orc")
    step = log.do(actions.Hit(target=1, damage="2 cr"))
    volley = log.do(actions.together(actions.Hit(target=unit, damage="12 cr") for unit in (1, 2)))
    change_the_rules()
    retakes = log.amend(step, void=True)
    assert [unit.current_hp for unit in log.encounter.units] == [21, 26]
    assert [event.after.health.current for event in retakes[volley].events] == [21, 26]


def test_a_later_hit_that_the_correction_does_not_alter_costs_what_it_did(change_the_rules):
    log = armored("Tom")
    step, _ = (log.do(actions.Hit(target=1, damage=damage, bypass=True)) for damage in ("7 cr", "9 cr"))
    change_the_rules()
    log.amend(step, void=True)
    assert log.encounter.unit(1).current_hp == 26


def test_an_earlier_amendment_is_not_worked_again_for_other_units(change_the_rules):
    log = armored("Tom", "Orc")
    first, second = (log.do(actions.Hit(target=unit, damage="9 cr", bypass=True)) for unit in (1, 2))
    log.amend(second, damage="7 cr")
    change_the_rules()
    assert list(log.amend(first, void=True)) == [first]
    assert [unit.current_hp for unit in log.encounter.units] == [30, 28]


def test_a_step_that_todays_rules_would_refuse_does_not_stop_an_amendment(monkeypatch):
    log = armored("Tom")
    step = log.do(actions.Hit(target=1, damage="2 cr"))
    with monkeypatch.context() as older_rules:
        older_rules.setattr("bot.rules.moves.deeds.must_be_able", lambda *_: None)
        log.do(actions.SetCondition(unit=1, name="stunned"), actions.Switch(unit=1, up=False))
    log.amend(step, damage="1 cr")
    assert (log.encounter.unit(1).shield.points, log.encounter.unit(1).shield.lowered) == (2, True)
