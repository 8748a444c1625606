"""Shock, HT rolls and conditions."""

from random import Random

import pytest

from bot.rules import Depleting, GurpsUnit, Supply, VideoGame, actions
from bot.rules.gurps.armor import read_armor
from bot.rules.ledger import Ledger
from bot.rules.state.party import Party
from tests.fight import Fight, refused

ROLLS = {4: (1, 1, 2), 9: (3, 3, 3), 10: (3, 3, 4), 11: (3, 4, 4), 14: (4, 5, 5), 15: (5, 5, 5), 18: (6, 6, 6)}


def tom(order="free", **figures):
    unit = GurpsUnit(name="Tom", crew=(1,), **{"hp": 12, "ht": 10, "dodge": 9, "speed": 5} | figures)
    return Fight(unit, GurpsUnit(name="Foe", crew=(2,), speed=6), order=order)


def roll(fight, *totals):
    return fight.do(actions.RollHT(unit=1), *(face for total in totals for face in ROLLS[total])).rolls


def owed(fight):
    return [(each.reason, each.modifier) for each in fight.unit.status.owed for _ in range(each.times)]


def conditions(fight):
    return {tag.name for tag in fight.unit.status.conditions}


def condition(fight, name, **options):
    fight.do(actions.SetCondition(unit=1, name=name, **options))


def level_of_an_attack(fight):
    return fight.do(actions.Attack(target=2, by=1, damage="1", skill=14, rolled=(18,))).check.skill


def attacked(fight, damage="1"):
    fight.do(actions.Attack(target=1, by=2, damage=damage, skill=12, rolled=(10,)))
    return fight.events[0].attack


def test_a_unit_with_no_ht_has_no_shock_and_owes_nothing():
    fight = tom(ht=None)
    fight.hit(30)
    fight.next()
    assert (bool(fight.unit.status), level_of_an_attack(fight)) == (False, 14)


class TestShock:
    @pytest.mark.parametrize(
        ("hp", "injuries", "shock"), [(12, [3], 3), (12, [3, 3], 4), (19, [1], 1), (30, [8], 2), (150, [14], 0)]
    )
    def test_it_runs_from_the_next_tick_to_the_one_after(self, hp, injuries, shock):
        fight, levels = tom(hp=hp), []
        for injury in injuries:
            fight.hit(injury)
        for _ in range(3):
            levels.append(level_of_an_attack(fight))
            fight.next()
        assert levels == [14, 14 - shock, 14]

    def test_it_is_on_a_transfer_too_but_not_on_a_dodge(self):
        fight = tom(shield=Depleting(dr=10, facings=2), engineering=14)
        fight.hit(2, facing="front", bypass=True)
        fight.next()
        assert (fight.shift("front", 3, 3, 3).check.skill, fight.unit.effective_dodge) == (12, 9)


class TestAMajorWound:
    @pytest.mark.parametrize(
        ("location", "modifier"),
        {"torso": 0, "neck": 0, "hand": 0, "face": -5, "vitals": -5, "groin": -5, "skull": -10, "eye": -10}.items(),
    )
    def test_it_owes_a_roll_by_location(self, location, modifier):
        fight = tom()
        fight.hit(7, location=location, wounding=1 + (location == "skull"))
        assert owed(fight) == [("wound", modifier)]
        assert roll(fight, 4)[0].check.skill == 10 + modifier

    @pytest.mark.parametrize(
        ("ht", "total", "left"),
        [
            (10, 10, set()),
            (10, 11, {"stunned", "prone"}),
            (10, 14, {"stunned", "prone"}),
            (10, 15, {"unconscious", "prone"}),
            (16, 18, {"unconscious", "prone"}),
        ],
    )
    def test_a_failure_stuns_and_a_bad_one_knocks_out(self, ht, total, left):
        fight = tom(ht=ht)
        fight.hit(7)
        roll(fight, total)
        assert conditions(fight) == left

    def test_a_vessel_is_stunned_but_does_not_fall_over(self):
        fight = tom(armor=read_armor("0/0/0"))
        fight.hit(7)
        roll(fight, 11)
        assert conditions(fight) == {"stunned"}

    def test_a_unit_that_owes_a_roll_cannot_attack(self):
        fight = tom()
        fight.hit(7)
        with refused("roll_first", "Roll HT"):
            level_of_an_attack(fight)
        roll(fight, 9)
        with refused("no_roll_owed"):
            roll(fight)
        assert level_of_an_attack(fight) == 14

    def test_under_auto_roll_it_is_made_at_once_after_the_damage_dice(self):
        fight = tom(auto_roll=True)
        fight.hit("2d", 3, 4, *ROLLS[11])
        assert (owed(fight), conditions(fight)) == ([], {"stunned", "prone"})


class TestStun:
    def test_no_attack_and_dodge_less_4_and_3_more_for_prone(self):
        fight = tom()
        condition(fight, "Stunned")
        with refused("stunned"):
            level_of_an_attack(fight)
        assert fight.unit.effective_dodge == 5
        condition(fight, "prone")
        fight.hit(9)
        assert fight.unit.effective_dodge == 5 - 7, "halved first"

    @pytest.mark.parametrize("rolled_late", [False, True])
    def test_it_loses_its_next_turn_and_then_rolls_at_each_tick(self, rolled_late):
        fight = tom()
        fight.hit(7)
        for step in (lambda: roll(fight, 11), fight.next)[:: -1 if rolled_late else 1]:
            step()
        assert (owed(fight), fight.unit.sits_out) == ([], True)
        for total, still_stunned in ((11, True), (10, False)):
            fight.next()
            assert (owed(fight), fight.unit.sits_out) == ([("recovery", 0)], False)
            roll(fight, total)
            assert fight.unit.status.has("stunned") == still_stunned
        assert conditions(fight) == {"prone"}

    def test_the_turn_order_passes_its_lost_turn_and_stops_for_its_roll(self):
        fight, up = tom("turns"), []
        condition(fight, "stunned")
        for _ in range(3):
            fight.next()
            up.append((fight.encounter.header.round, fight.events[0].up.name))
        assert up == [(1, "Foe"), (2, "Foe"), (2, "Tom")]

    def test_passing_several_rounds_stops_for_one_whose_stun_has_run_out(self):
        fight = tom("turns", speed=9)
        condition(fight, "stunned", rounds=3)
        fight.next(4)
        assert fight.events[0].up.name == "Tom"

    def test_one_that_is_given_rounds_runs_out_with_no_roll(self):
        fight = tom()
        condition(fight, "stunned", rounds=3)
        fight.next(2)
        assert (conditions(fight), owed(fight)) == ({"stunned"}, [])
        fight.next()
        assert not fight.unit.status


class TestDying:
    def test_each_death_check_crossed_is_a_roll_and_a_failure_is_out(self):
        fight = tom()
        fight.hit(37)
        assert owed(fight) == [("death", 0), ("death", 0), ("wound", 0)]
        assert len(roll(fight, 10, 11)) == 2
        assert (conditions(fight), owed(fight)) == ({"out"}, [])

    @pytest.mark.parametrize(("current_hp", "modifier"), [(0, 0), (-11, 0), (-12, -1), (-25, -2)])
    def test_each_tick_at_0_or_less_is_a_roll_or_unconscious(self, current_hp, modifier):
        fight = tom(current_hp=current_hp)
        fight.next(3)
        assert owed(fight) == [("consciousness", modifier)] * 3
        roll(fight, 4, 11)
        fight.next()
        assert (conditions(fight), owed(fight)) == ({"unconscious"}, [])

    def test_the_unconscious_still_roll_against_death_and_nothing_else(self):
        fight = tom()
        condition(fight, "unconscious")
        fight.hit(24)
        assert owed(fight) == [("death", 0)]

    def test_the_dead_owe_nothing(self):
        fight = tom()
        fight.hit(72)
        fight.next()
        assert not fight.unit.status


@pytest.mark.parametrize("helpless", ["unconscious", "out"])
class TestTheHelpless:
    @pytest.mark.parametrize("order", ["free", "turns", "sides"])
    def test_are_not_awaited_and_take_no_turn_but_their_shields_tick(self, helpless, order):
        fight = tom(order, shield=VideoGame(dr=60, points=0, delay=0))
        condition(fight, helpless)
        for _ in range(3):
            fight.next()
            assert Ledger(fight.encounter, Party(players=frozenset({1, 2}))).awaited == [2]
        assert fight.points[0] >= 6

    def test_cannot_dodge_or_act(self, helpless):
        fight = tom()
        waiting = attacked(fight)
        condition(fight, helpless)
        with refused("helpless_cannot_dodge", helpless):
            fight.do(actions.Defend(unit=1, attack=waiting), 3, 3, 3)
        assert (attacked(fight), fight.unit.current_hp) == (None, 11)
        with refused("helpless", helpless):
            level_of_an_attack(fight)


class TestTags:
    def test_any_text_lasts_its_rounds_or_until_it_is_removed(self):
        fight = tom()
        condition(fight, "hidden", rounds=2)
        condition(fight, "On fire")
        fight.next()
        assert conditions(fight) == {"hidden", "On fire"}
        fight.next()
        assert conditions(fight) == {"On fire"}
        condition(fight, "on", remove=True)
        with refused("no_such_condition"):
            condition(fight, "prone", remove=True)

    def test_the_limit(self):
        fight = tom()
        for number in range(10):
            condition(fight, f"tag {number}")
        with refused("over_limit", "10 conditions"):
            condition(fight, "another")
        condition(fight, "prone")

    @pytest.mark.parametrize(("refresh", "left"), [("none", 4), ("shields", 2), ("all", 0)])
    def test_what_carries_on_to_the_next_fight(self, refresh, left):
        fight = tom()
        for name, rounds in {"prone": None, "hidden": 3, "poisoned": None, "unconscious": None}.items():
            condition(fight, name, rounds=rounds)
        assert len(fight.unit.refreshed(refresh).status.conditions) == left

    def test_a_full_restore_ends_all_that_injury_brought(self):
        fight = tom()
        condition(fight, "hidden")
        fight.hit(20, location="leg")
        roll(fight, 15)
        fight.do(actions.Restore(unit=1))
        assert (conditions(fight), fight.unit.status.shock_coming) == ({"hidden"}, 0)


class TestBehindAWaitingAttack:
    def test_a_later_hits_roll_waits_for_the_answer_and_is_owed_once(self):
        fight = tom()
        waiting = attacked(fight)
        fight.hit(7)
        condition(fight, "hidden")
        with refused("answer_first"):
            roll(fight, 9)
        fight.do(actions.Defend(unit=1, attack=waiting, dodged=0))
        assert (owed(fight), conditions(fight)) == ([("wound", 0)], {"hidden"})

    def test_shock_cannot_be_put_off_by_not_answering(self):
        fight = tom()
        fight.hit(3)
        attacked(fight)
        assert level_of_an_attack(fight) == 14
        fight.next()
        with refused("answer_first"):
            level_of_an_attack(fight)

    @pytest.mark.parametrize("seed", range(20))
    def test_answering_late_owes_what_answering_at_once_does(self, seed):
        def played(*, late):
            fight, random, put_off = tom(hp=30, shield=VideoGame(dr=9)), Random(seed), []
            for _ in range(14):
                damage, kind = str(random.choice([2, 5, 17])), random.choice(["hit", "attack", "next"])
                if kind == "attack":
                    put_off.append(actions.Defend(unit=1, attack=attacked(fight, damage) or 0, dodged=0))
                else:
                    fight.hit(damage) if kind == "hit" else fight.next(random.randint(1, 2))
                while put_off and not late:
                    fight.do(put_off.pop())
            for answer in random.sample(put_off, len(put_off)):
                fight.do(answer)
            return fight.unit

        assert played(late=True) == played(late=False)


class TestSupplies:
    KIT = (Supply(name="Cell", count=2, points=20), Supply(name="Medkit", count=1, hp=5))

    def squad(self, **friend):
        hurt = {"hp": 12, "current_hp": 4, "shield": VideoGame(dr=60, points=30)}
        return Fight(GurpsUnit(name="Tom", supplies=self.KIT, **hurt), GurpsUnit(name="Ann", **hurt | friend))

    def test_one_is_spent_on_the_unit_or_on_another(self):
        fight = self.squad()
        fight.do(actions.UseSupply(unit=1, name="cell"))
        fight.do(actions.UseSupply(unit=1, name="med", target=2))
        assert [(unit.shield.points, unit.current_hp) for unit in fight.encounter.units] == [(50, 4), (30, 9)]
        with refused("none_left"):
            fight.do(actions.UseSupply(unit=1, name="Medkit"))
        assert [supply.left for supply in fight.unit.supplies] == [1, 0]
        assert fight.unit.refreshed("all").supplies == self.KIT

    def test_one_that_would_do_nothing_is_kept_unless_saying_so_tells_a_secret(self):
        with refused("no_use"):
            self.squad(current_hp=12).do(actions.UseSupply(unit=1, name="Medkit", target=2))
        fight = self.squad(current_hp=12, visibility="masked")
        fight.do(actions.UseSupply(unit=1, name="Medkit", target=2))
        assert fight.unit.supplies[1].left == 0

    def test_a_medkit_does_not_raise_the_dead(self):
        with refused("destroyed"):
            self.squad(current_hp=-60).do(actions.UseSupply(unit=1, name="Medkit", target=2))

    def test_giving_it_again_sets_the_count_and_0_removes_it(self):
        fight = self.squad()
        fight.do(actions.SaveSupply(unit=1, name="cell", count=5))
        fight.do(actions.SaveSupply(unit=1, name="Medkit", count=0))
        assert fight.unit.supplies == (Supply(name="cell", count=5, points=20),)
