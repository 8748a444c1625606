"""What is owed, and what a step changes of it."""

from bot.rules import GurpsUnit, Header, Point, Position, Weapon, actions
from bot.rules.history.step import Record
from bot.rules.ledger import Debt, Ledger, difference
from bot.rules.state.encounter import Snapshot, snapshots
from bot.rules.state.party import Party
from tests.fight import Fight

GM, ANN, BOB = 1, 2, 3
PARTY = Party(gms=frozenset({GM}), players=frozenset({ANN, BOB}))
RIFLE = Weapon(name="Rifle", damage="8", skill=12)


def a_duel(visibility="open", **settings):
    tom = GurpsUnit(name="Tom", crew=(ANN,), weapons=(RIFLE,), position=Position(at=Point(0, 0)))
    return Fight(tom, GurpsUnit(name="Sue", crew=(BOB,), hp=10, ht=10, visibility=visibility), **settings)


def change(fight, action, *faces):
    before = fight.encounter
    fight.do(action, *faces)
    return difference(*snapshots(before, fight.encounter), fight.encounter, PARTY)


def test_an_attack_is_owed_an_answer_and_its_wound_a_roll():
    fight, answer, roll = a_duel(), Debt("answer", 3), Debt("roll", 2)
    assert change(fight, actions.Attack.with_weapon(fight.unit, RIFLE, 2), 3, 3, 3)[:3] == ((BOB,), set(), {answer})
    assert change(fight, actions.Defend(unit=2, attack=3, dodged=0))[:3] == ((BOB,), {answer}, {roll})
    assert change(fight, actions.RollHT(unit=2), 3, 3, 3)[:3] == ((), {roll}, set())


def test_a_masked_units_roll_is_owed_but_pings_nobody():
    assert change(a_duel("masked"), actions.Hit(target=2, damage="8"))[:3] == ((), set(), {Debt("roll", 2)})


def test_the_end_of_a_fight_settles_everything():
    fight = a_duel()
    fight.do(actions.Hit(target=2, damage="8"))
    assert change(fight, actions.End())[:3] == ((), {Debt("roll", 2)}, set())


def test_a_turn_is_owed_by_the_players_and_then_by_a_gm():
    fight = a_duel()
    assert change(fight, actions.Done(person=ANN)).called == ()
    assert change(fight, actions.Done(person=BOB)).called == (GM,)
    assert change(fight, actions.Next()).called == (ANN, BOB)


def test_an_order_is_owed_only_for_a_unit_on_the_map():
    encounter = a_duel(order="plotted").encounter
    assert Ledger(encounter, PARTY).summonses == {(ANN, Debt("order", encounter.header.turn))}


def test_undoing_beneath_a_hidden_step_takes_back_only_its_own_part_of_who_is_done():
    before, after = (Snapshot(header=Header(done=done, acted=done), units={}) for done in ((), (ANN,)))
    record = Record(action=actions.Done(person=ANN), events=(), before=before, after=after)
    undone = record.undoing(Header(done=(ANN, BOB), acted=(ANN, BOB))).header
    assert (undone.done, undone.acted) == ((BOB,), (BOB,))
