"""Pairs of fights that differ only in a secret, for which a side's choices must be the same."""

from itertools import repeat

import pytest

from bot.rules import actions
from bot.rules.choices.choice import Viewer
from bot.rules.map.courses import Course, Sealed
from bot.rules.state.party import Audience
from bot.rules.tactics.advice import advice_for
from tests.tactics import GM_AND_PLAYER, PLAYER, Skirmish

FOE = "Foe\nSide: {foes}; At: 6,0; HP 10; Move 5\nPistol (14): 3d pi\nLaser (14): 3d burn"
PLAIN = "Plain\nSide: {heroes}; At: 0,-3; HP 12; DR 2\nRifle (13): 3d pi"
ONE = "One\nSide: {heroes}; Visibility: {sight}; At: 0,3; "
SECRETS = {
    "HP and armor": ("masked", f"{ONE}HP 1\nRifle (14): 5d pi", f"{ONE}HP 90; DR 60\nRifle (14): 5d pi"),
    "weapons": ("masked", f"{ONE}HP 12", f"{ONE}HP 12\nCannon (18): 20d cr"),
    "dodge": ("masked", f"{ONE}HP 9; Dodge 3\nRifle (14): 5d pi", f"{ONE}HP 9; Dodge 16\nRifle (14): 5d pi"),
    "weakness": (
        "masked",
        f"{ONE}HP 9\nCannon (18): 20d cr\nShield: video-game 40; Weakness: burn x3",
        f"{ONE}HP 9\nCannon (18): 20d cr\nShield: video-game 40; Weakness: pi x3",
    ),
    "a unit": ("unseen", "", f"{ONE}HP 3\nCannon (18): 20d cr"),
    "a place": ("unseen", f"{ONE}HP 3\nRifle (14): 5d pi", f"{ONE.replace('0,3', '60,3')}HP 3\nRifle (14): 5d pi"),
}


def _fight(secret, sight, *, is_the_gms):
    """The secret is the GM's and Foe is the player's, or the other way round."""
    theirs, ours = ("Heroes", "Foes; Seat: open") if is_the_gms else ("Heroes; Seat: open", "Foes")
    return Skirmish(f"Scale: 1\n\n{FOE}\n\n{PLAIN}\n\n{secret}".format(heroes=theirs, foes=ours, sight=sight))


def _plan(secret, sight):
    fight = _fight(secret, "open", is_the_gms=False)
    return (fight.change("One", visibility=sight) if secret else fight).lines


def _advice(secret, sight):
    fight = _fight(secret, sight, is_the_gms=True)
    return advice_for(Viewer(fight.encounter, Audience(PLAYER, is_gm=False), GM_AND_PLAYER), fight["Foe"])


@pytest.mark.parametrize("choose", [_plan, _advice])
@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_that_would_change_the_choice_if_it_were_known_does_not(secret, choose):
    sight, one, other = SECRETS[secret]
    assert choose(one, "open") != choose(other, "open")
    assert choose(one, sight) == choose(other, sight)


def test_an_unseen_zone_changes_no_plan():
    def plan(zone):
        return _fight(zone, "open", is_the_gms=False).lines

    fire = "Zone: Fire; At: 6,0; Radius: 1; Effect: each turn 4d burn"
    assert plan(fire) != plan("") == plan(f"{fire}; Visibility: unseen")


def test_the_enemys_orders_do_not_depend_on_the_players():
    ship = "Hull: 20; Velocity: 6\nSystems: beam 3 F, salvo launcher FP-FS, magazine 2 loads, fire control, drive 6"
    scene = f"Order: plotted\n\nHero\nSide: Heroes; Seat: open; At: 0,0; Heading: 3; {ship}\n\nFoe\nAt: 24,0; {ship}"

    def orders(course):
        fight = Skirmish(scene.replace("At: 24,0", "Side: Foes; At: 24,0; Heading: 9"))
        fight.do(actions.Plot(unit=fight["Hero"].id, orders=Sealed(course=course, readers=(PLAYER,))))
        return [part for part in actions.parts_of(fight.run(repeat(3))) if isinstance(part, actions.Plot)]

    assert orders(Course())[0].orders.launches
    assert orders(Course()) == orders(Course(turn=3, change=3)) == orders(Course(turn=-3, change=-3))


def test_a_choice_does_not_depend_on_the_die_that_is_coming():
    def first_attack(face):
        parts = actions.parts_of(_fight("", "open", is_the_gms=False).run(repeat(face)))
        return next(part for part in parts if isinstance(part, actions.Attack))

    assert first_attack(1) == first_attack(6)
