"""Point defence, and fighters."""

import pytest

from bot.rules import Dice, Sortie, actions, permissions
from bot.rules.choices.answers import dodge_all
from bot.rules.moves.thrust.fighters import back_aboard
from bot.rules.state.party import Party
from bot.rules.thrust.point_defence import intercept
from bot.rules.thrust.salvo import read_salvo
from tests.fight import refused
from tests.ships import Battle, ship

GROUP = ship("Group", hull=6, rows=1, sortie=Sortie())


def under(ordnance, defences="2x pds", *others, **settings):
    attacker = GROUP if ordnance == "fighters" else ship("Viper", ordnance)
    battle = Battle(ship("Hulk", defences, side="Blue"), attacker, *others, **settings)
    battle.fire(weapon=ordnance.removeprefix("2x "))
    return battle


@pytest.mark.parametrize(
    ("gun", "salvo_or_fighters", "heavy_missile", "plasma_bolt"),
    [
        ("pds", "000112", "000011", "000001"),
        ("pulser S", "000112", "000011", "000001"),
        ("beam 1", "000011", "000001", None),
        ("k-gun 1", "000011", "000001", None),
        ("scattergun", "123456", "111111", "000112"),
    ],
)
def test_the_table(gun, salvo_or_fighters, heavy_missile, plasma_bolt):
    threats = {"salvo rack": salvo_or_fighters, "fighters": salvo_or_fighters, "heavy missile": heavy_missile}
    for ordnance, kills in (threats | {"plasma bolt 3": plasma_bolt}).items():
        if kills is None:
            with refused("cannot_defend", f"1x {gun}"):
                under(ordnance, gun).defend(guards=[(1, gun, 1)])
            continue
        for face, killed in enumerate(map(int, kills), 1):
            left = {"salvo rack": 6 - killed, "fighters": 6 - killed, "heavy missile": 0 if killed else 3}
            dice = left.get(ordnance, 3 - killed)
            lock_on = [6] if ordnance == "salvo rack" else []
            fired = under(ordnance, gun).defend(face, *lock_on, *[1] * dice, guards=[(1, gun, 1)])
            assert (fired.shots[0].shot_down, len(fired.shots[0].dice)) == (killed, dice)


def test_the_worked_example():
    battle = Battle(ship("Hulk", "2x beam 1", armor=(4,)), ship("Viper", "salvo rack"), rerolls=True)
    battle.fire(weapon="salvo rack")
    (salvo,) = battle.defend(4, 6, 2, 5, 3, 1, 3, 6, guards=[(1, "beam 1", 2)]).shots
    assert (salvo.shot_down, salvo.lock_on, salvo.dice) == (1, 5, (3, 1, 3, 6))
    assert (battle.unit.current_armor, 400 - battle.unit.current_hull) == ((0,), 9)


@pytest.mark.parametrize(("gun", "dice"), [("pds", 2), ("beam 1", 2), ("k-gun 1", 1), ("scattergun", 1)])
def test_only_a_pds_or_a_beam_rolls_a_six_again(gun, dice):
    cup = Dice([6, 1])
    intercept(read_salvo(gun)[0].defence, 1, "salvo", True, cup)
    assert len(cup.thrown) == dice


def test_it_waits_and_every_pds_that_has_not_fired_answers():
    battle = under("2x heavy missile", "3x pds, beam 1, pulser M")
    assert (battle.unit.current_hull, len(battle.unit.incoming)) == (400, 2)
    battle.fire(1, by=1, target=2, weapon="pds", count=1)
    battle.defend(1, 5)
    battle.defend(2, 2, 2)
    assert (battle.unit.current_hull, battle.unit.incoming) == (394, ())


def test_some_can_be_held_back_and_guns_that_defend_do_not_attack():
    battle = under("2x heavy missile", "3x pds, beam 1, scattergun")
    battle.defend(1, 1, 1, guards=[(1, "pds", 1), (1, "beam 1", 1), (1, "scattergun", 1)])
    with refused("nothing_fires", "Already fired this turn: beam 1. Spent: scattergun"):
        battle.fire(by=1, target=2, weapon="beam 1, scattergun")
    assert battle.defend(1, 6).shots[0].shot_down == 1


def test_taking_the_hits_fires_nothing():
    battle = under("heavy missile")
    battle.defend(1, 1, 1, dodged=0)
    assert not battle.unit.this_turn


def test_auto_roll_uses_the_ships_own_pds_at_once():
    friend = ship("Curlew", "pds, adfc", side="Blue")
    battle = Battle(ship("Hulk", "pds, scattergun", side="Blue", auto_roll=True), ship("Viper", "salvo rack"), friend)
    battle.fire(4, 2, 5, weapon="salvo rack")
    assert (battle.unit.current_hull, battle.unit.incoming) == (395, ())


def test_a_friend_with_an_adfc_adds_its_pds():
    battle = under("heavy missile", "pds", ship("Curlew", "2x pds, adfc", side="blue"))
    assert battle.defend(1, 1, 5, guards=[(1, "pds", 1), (3, "pds", 2)]).shots[0].dice == ()
    assert battle.encounter.unit(3).this_turn.used == (0, 1)


@pytest.mark.parametrize(
    ("systems", "side", "gun", "lost"),
    [
        ("pds", "Blue", "pds", None),
        ("pds, adfc", "Red", "pds", None),
        ("pds, adfc", "Blue", "pds", "adfc"),
        ("beam 1, adfc", "Blue", "beam 1", None),
    ],
)
def test_no_other_ship_or_gun_can_help(systems, side, gun, lost):
    battle = under("heavy missile", "pds", ship("Curlew", systems, side=side))
    if lost:
        battle.edit(3, lost=lost)
    with refused("cannot_defend", "Curlew"):
        battle.defend(guards=[(3, gun, 1)])


@pytest.mark.parametrize(("visibility", "trust"), [("masked", "open"), ("open", "gm")])
def test_a_hidden_friend_or_one_under_trust_gm_answers_only_to_its_own_crew(visibility, trust):
    battle = under("heavy missile", "pds", ship("Curlew", "pds, adfc", side="Blue", visibility=visibility), trust=trust)
    battle.do(actions.SetCrew(unit=1, person=7))
    answer = actions.Defend(unit=1, attack=4, guards=(actions.Guard(unit=3, gun="pds", count=1),))
    with refused("not_crew", "Curlew"):
        permissions.check(battle.encounter, answer, permissions.Audience(7), Party())


def test_a_late_answer_uses_the_pds_of_its_own_turn():
    battle = under("2x heavy missile", "pds, beam 1")
    battle.defend(6)
    battle.next()
    with refused("answer_first"):
        battle.fire(by=1, target=2)
    battle.defend(1, 1, 1)
    assert (battle.unit.current_hull, battle.unit.this_turn.used) == (397, ())


def test_an_earlier_turns_attack_is_answered_first():
    battle = under("salvo rack", "pds", ship("Adder", "heavy missile"))
    battle.next()
    later = battle.fire(by=3, weapon="heavy missile").attack
    with refused("earlier_attack_first"):
        battle.do(actions.Defend(unit=1, attack=later))
    battle.do(actions.together(dodge_all([battle.unit])), 6, 1, 6)
    assert (battle.unit.current_hull, battle.unit.this_turn.used) == (400, (0,))


def test_nobody_waits_for_a_wreck():
    battle = Battle(ship("Hulk", hull=3), ship("Viper", "3x heavy missile"))
    battle.fire(weapon="heavy missile", count=2)
    battle.do(actions.together(dodge_all([battle.unit])), 1, 1, 1)
    battle.fire(1, 1, 1, weapon="heavy missile")
    assert battle.unit.incoming == ()


def test_what_waits_lapses_when_the_ship_is_destroyed():
    battle = under("heavy missile")
    battle.hit(400)
    assert battle.unit.incoming == ()


def test_guns_fire_at_once_while_the_ordnance_with_them_waits():
    battle = Battle(ship("Hulk"), ship("Viper", "salvo rack, beam 1"))
    battle.fire(6, weapon="salvo rack, beam 1")
    assert (battle.unit.current_hull, [attack.damage for attack in battle.unit.incoming]) == (398, ["salvo rack"])


def test_saved_missiles_and_fighters_land_at_once():
    battle = Battle(ship("Hulk", "pds"), ship("Old"))
    battle.fire(3, 4, 6, damage="missile 2, fighters 1")
    assert battle.unit.current_hull == 391


class TestFighters:
    def carrier(self, systems="3x hangar", **figures):
        return Battle(ship("Hulk", "2x pds"), ship("Aerie", systems, side="Blue", crew=(7,), **figures))

    def test_a_group_of_6_leaves_each_working_hangar_that_has_one(self):
        battle = self.carrier("3x hangar, empty hangar", visibility="masked")
        battle.edit(2, lost="hangar")
        battle.do(actions.Launch(unit=2))
        groups = [
            (each.name, each.current_hull, each.side, each.crew, each.visibility) for each in battle.encounter.units[2:]
        ]
        assert groups == [(f"Aerie fighters {number}", 6, "Blue", (7,), "masked") for number in (1, 2)]
        with refused("no_group_aboard"):
            battle.do(actions.Launch(unit=2))

    def test_the_survivors_of_point_defence_roll_a_beam_die_each(self):
        battle = under("fighters")
        assert battle.defend(6, 4, 4, 6, 1).shots[0].points == 3
        assert battle.encounter.unit(2).current_hull == 3

    def test_within_6_once_a_turn_and_six_times_until_it_is_rearmed(self):
        battle = self.carrier()
        battle.do(actions.Launch(unit=2, groups=1))
        with refused("out_of_range", '6"'):
            battle.fire(by=3, at=7)
        for _ in range(6):
            battle.fire(by=3, at=None)
            with refused("group_has_attacked"):
                battle.fire(by=3)
            with refused("group_is_attacking"):
                battle.do(actions.Launch(unit=2, recall=True))
            battle.defend(*[1] * 8)
            battle.next()
        with refused("group_is_spent"):
            battle.fire(by=3)
        battle.do(actions.Hit(target=3, damage="2"))
        battle.do(actions.Launch(unit=3, recall=True))
        battle.do(actions.Launch(unit=2, groups=1))
        assert [(each.current_hull, each.sortie.attacks) for each in battle.encounter.units[2:]] == [(4, 6)]

    def test_going_out_again_gives_no_second_attack_in_the_turn(self):
        battle = self.carrier("hangar")
        battle.do(actions.Launch(unit=2))
        battle.fire(by=3)
        battle.defend(*[1] * 8)
        battle.do(actions.Launch(unit=2, recall=True))
        group = battle.do(actions.Launch(unit=2)).unit.id
        with refused("group_has_attacked"):
            battle.fire(by=group)

    def test_against_another_group_they_roll_as_pds_at_once(self):
        battle = Battle(GROUP.but(name="Prey"), GROUP)
        battle.fire(1, 2, 3, 4, 5, 6)
        assert (battle.unit.current_hull, battle.unit.incoming) == (2, ())

    @pytest.mark.parametrize(
        ("gun", "left"), [("pds", 4), ("pulser S", 4), ("beam 1", 5), ("k-gun 1", 5), ("scattergun", 0)]
    )
    def test_point_defence_hurts_a_group_and_needs_no_fire_control(self, gun, left):
        battle = Battle(GROUP, ship("Ajax", f"{gun}, fire control"))
        battle.edit(2, lost="fire control")
        with refused("nothing_fires", "Out of range"):
            battle.fire(weapon=gun, at=7)
        battle.fire(6, weapon=gun)
        assert battle.unit.current_hull == left

    def test_groups_that_attack_together_do_so_at_full_strength(self):
        battle = Battle(GROUP.but(name="Prey"), GROUP)
        both = actions.together([actions.Attack(by=2, target=1), actions.Attack(by=1, target=2)])
        battle.do(both, *[6] * 6, *[4] * 6)
        assert [unit.current_hull for unit in battle.encounter.units] == [0, 0]

    def test_with_no_sides_it_lands_only_on_its_own_crews_carrier(self):
        with refused("nowhere_to_land"):
            Battle(GROUP.but(crew=(1,)), ship("Foe", "empty hangar", crew=(2,))).do(actions.Launch(unit=1, recall=True))

    def test_nothing_else_does(self):
        battle = Battle(GROUP, ship("Ajax", "beam 3, beam 1, salvo rack"))
        for weapon in (None, "beam 3", "salvo rack"):
            with refused("nothing_fires", "Only point defence"):
                battle.fire(weapon=weapon)
        with refused("not_at_fighters", "not beam 3"):
            battle.hit("pds, beam 3")

    def test_fighters_that_were_lost_while_it_waited_do_not_attack(self):
        battle = under("fighters", "ftl")
        battle.do(actions.Hit(target=2, damage="4"))
        assert battle.defend(4, 4).shots[0].points == 2

    def test_a_group_whose_carrier_is_lost_lands_on_another(self):
        battle = self.carrier("hangar", hull=1)
        battle.do(actions.Launch(unit=2))
        battle.do(actions.Hit(target=2, damage="1"))
        with refused("nowhere_to_land"):
            battle.do(actions.Launch(unit=3, recall=True))
        battle.do(actions.Add(units=(ship("Roost", "empty hangar", side="Blue"),)))
        battle.do(actions.Launch(unit=3, recall=True))
        assert battle.encounter.unit(4).systems[0].fighters == 6

    @pytest.mark.parametrize(
        ("launch", "why"),
        [
            ({"unit": 1}, "no_hangar"),
            ({"unit": 2, "groups": 4}, "too_high"),
            ({"unit": 2, "recall": True}, "no_group_out"),
        ],
    )
    def test_refusals(self, launch, why):
        with refused(why):
            self.carrier().do(actions.Launch(**launch))

    def test_between_fights_the_survivors_are_back_aboard(self):
        battle = self.carrier()
        battle.do(actions.Launch(unit=2))
        battle.do(actions.together([actions.Hit(target=3, damage="6"), actions.Hit(target=4, damage="1")]))
        _, carrier = back_aboard(battle.encounter.units, "shields")
        assert [hangar.fighters for hangar in carrier.systems] == [5, 6, 0]

    def test_an_import_keeps_each_group_with_its_carrier_and_each_target_with_its_fire_control(self):
        battle = self.carrier("hangar, 2x beam 1, fire control")
        battle.do(actions.Launch(unit=2))
        battle.fire(1, count=1)
        battle.do(actions.Resume(encounter=battle.encounter))
        battle.fire(1, by=5, target=4)
        assert battle.do(actions.Launch(unit=5, recall=True)).unit.id == 6
