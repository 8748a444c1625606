"""How much a unit may do in one turn."""

from fractions import Fraction

import pytest

from bot.rules import Depleting, GurpsUnit, Ship, Supply, Weapon, actions, read_systems, trust
from bot.rules.allowance import is_spent
from bot.rules.base_unit import Extra
from bot.rules.choices.choice import Viewer
from bot.rules.choices.choice_list import choices
from bot.rules.state.party import Audience, Party
from tests.fight import Fight, refused

GM, ANN = 1, 2
PARTY = Party(frozenset({GM}), frozenset({ANN}))
MISS = (6, 6, 5)
RIFLE = Weapon(name="Rifle", damage="2d pi", skill=12, ammo=9)
TORPEDO = Weapon(name="Torpedo", damage="6d cr", skill=12, ammo=9)
TOM = GurpsUnit(name="Tom", crew=(ANN,), weapons=(RIFLE, TORPEDO), supplies=(Supply(name="Flare", count=9),))
KITE = TOM.but(name="Kite", shield=Depleting(dr=50), body="unliving")
ORC = GurpsUnit(name="Orc", hp=50, dodge=8)
FIRE, LAUNCH = (actions.Attack.with_weapon(TOM.but(id=1), weapon, 2) for weapon in (RIFLE, TORPEDO))
RELOAD, USE = actions.Reload(unit=1, name="Rifle"), actions.UseSupply(unit=1, name="Flare")


def do(fight, action):
    return fight.do(action, *(MISS if isinstance(action, actions.Attack) else ()))


def left(fight):
    """What the first unit's console could offer, of the things that use a turn."""
    listed = choices(Viewer(fight.encounter, Audience(ANN), PARTY), [fight.unit])
    return {getattr(action, "weapon", None) or action.type for _, action, *_ in listed if action.uses_the_turn}


@pytest.mark.parametrize("first", [FIRE, RELOAD, USE], ids=lambda action: action.type)
def test_a_person_attacks_or_reloads_or_uses_a_supply(first):
    fight = Fight(TOM.but(spent={"Rifle": 2}), ORC)
    assert left(fight) == {"Rifle", "Torpedo", "reload", "use"}
    assert do(fight, first).extra is None
    assert (left(fight), is_spent(fight.unit)) == (set(), True)
    fight.next()
    assert left(fight) >= {"Rifle", "Torpedo", "use"}


def test_a_vessel_fires_each_weapon_once_and_works_as_it_likes():
    fight = Fight(KITE, ORC)
    do(fight, FIRE)
    assert (left(fight), is_spent(fight.unit)) == ({"Torpedo", "reload", "use"}, False)
    assert [do(fight, action).extra for action in (LAUNCH, RELOAD, USE, USE)] == [None] * 4
    assert (left(fight), is_spent(fight.unit)) == ({"reload", "use"}, True)


@pytest.mark.parametrize(
    ("unit", "taken", "extra"),
    [
        (TOM, [FIRE, LAUNCH], Extra(number=2, of="attack")),
        (TOM, [USE, FIRE], Extra(number=2, of="action")),
        (TOM, [FIRE, RELOAD], Extra(number=2, of="action")),
        (TOM.but(attacks=3), [FIRE, FIRE, LAUNCH, FIRE], Extra(number=4, of="attack")),
        (KITE, [LAUNCH, FIRE, LAUNCH], Extra(number=2, of="attack with this weapon")),
        (KITE.but(attacks=2), [FIRE, FIRE, LAUNCH, FIRE], Extra(number=3, of="attack with this weapon")),
    ],
)
def test_one_more_is_played_and_marked_but_under_trust_gm_only_a_gm_may(unit, taken, extra):
    fight = Fight(unit, ORC, trust="gm")
    *allowed, one_more = taken
    for action in allowed:
        trust.check(fight.encounter, action, Audience(ANN))
        assert do(fight, action).extra is None
    with refused("weapon_has_fired" if unit.is_a_vessel else "turn_is_spent", unit.name):
        trust.check(fight.encounter, one_more, Audience(ANN))
    trust.check(fight.encounter, one_more, Audience(GM, is_gm=True))
    assert do(fight, one_more).extra == extra


def test_each_target_of_one_command_takes_an_attack():
    fight = Fight(TOM.but(attacks=2), ORC, trust="gm")
    trust.check(fight.encounter, actions.together([FIRE] * 2), Audience(ANN))
    with refused("too_many_targets", "A turn allows it 2"):
        trust.check(fight.encounter, actions.together([FIRE] * 3), Audience(ANN))


def test_a_hit_only_keeps_the_books():
    fight = Fight(TOM, ORC)
    fight.do(actions.Hit(target=2, by=1, damage="1"))
    assert do(fight, FIRE).extra is None


def test_the_allowance_comes_back_at_the_units_own_tick():
    fight = Fight(TOM.but(speed=Fraction(9)), ORC, order="turns")
    fight.next()
    do(fight, FIRE)
    fight.next()
    assert is_spent(fight.unit)
    fight.next()
    assert not is_spent(fight.unit)


def test_it_comes_back_while_the_rest_of_the_tick_waits_for_an_answer():
    fight = Fight(TOM, ORC)
    do(fight, FIRE)
    fight.do(actions.Attack(by=2, target=1, damage="1d", skill=12), 3, 3, 3)
    fight.next()
    assert (fight.unit.ticks_waiting, is_spent(fight.unit)) == (1, False)


def test_a_ships_saved_weapon_fires_once_and_its_own_guns_keep_their_own_count():
    beam = Weapon(name="Chaser", damage="beam 1")
    ship = Ship(name="Ajax", hull=9, crew=(ANN,), weapons=(beam,), systems=read_systems("beam 1 F, beam 1 A"))
    fight = Fight(ship, Ship(name="Foe", hull=9))
    fight.do(actions.Attack.with_weapon(fight.unit, beam, 2, range=1), 1)
    assert left(fight) == {"All guns"}
    for arc in "FA":
        assert not is_spent(fight.unit)
        assert fight.do(actions.Attack(by=1, target=2, range=1, arc=arc), 1).extra is None
    assert (left(fight), is_spent(fight.unit)) == (set(), True)
