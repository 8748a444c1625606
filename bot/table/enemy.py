"""These functions serve the Plan, Run, Enemy turn and Play solo buttons."""

from collections.abc import Collection
from typing import NamedTuple

from bot.rules import actions
from bot.rules.choices.choice import stable_id
from bot.rules.console.picks import Picks
from bot.rules.secrecy.views import Played
from bot.rules.tactics import enemy_turn
from bot.rules.tactics.enemy_turn import Plan
from bot.rules.values.refusal import Refusal
from bot.store import picks, steps
from bot.table.commits import PackedStep, commit, pack_step
from bot.table.rehearsal import next_dice, rehearse_composed
from bot.table.seat import Seat
from bot.table.turns import must_be_the_turn


class Planned(NamedTuple):
    """This is a GM's plan, with what its card's buttons must carry."""

    plan: Plan
    round: int
    turn: int
    by_hand: Picks  # its `units` are those that the GM has taken out

    @property
    def label(self) -> int:
        """Give the number under which those picks are stored, or 0 if no unit is taken out."""
        return stable_id(self.by_hand) if self.by_hand.units else 0


class PlanChanged(Exception):
    """The units would no longer do what the plan's card says."""


def taken_out(seat: Seat, label: int) -> tuple[int, ...]:
    """Give the ids of the units that the caller took out of the plan whose card has this label."""
    seat.audience.must_be_gm("plan the enemy's turn")
    kept = picks.get(seat.db, seat.channel.id, seat.me, label) if label else Picks()
    if kept is None:
        raise Refusal("plan_is_forgotten")
    return kept.units


def plan(seat: Seat, by_hand: Collection[int] = ()) -> Planned:
    seat.must_be_live()
    seat.audience.must_be_gm("plan the enemy's turn")
    header = seat.encounter.header
    made = enemy_turn.plan(seat.encounter, seat.channel.party, seat.me, by_hand)
    return Planned(made, header.round, header.turn, Picks(units=tuple(sorted(by_hand))))


def rehearse_run(seat: Seat, turn: int, label: int, promise: int) -> PackedStep:
    """Work out the step of a GM's Run, if their plan is still the one that they read. This only reads."""
    by_hand = taken_out(seat, label)
    must_be_the_turn(seat, turn)
    if plan(seat, by_hand).plan.promise != promise:
        raise PlanChanged
    return _rehearsed(seat, enemy_turn.run(seat.encounter, seat.channel.party, next_dice(seat), seat.me, by_hand))


def rehearse_enemy_turn(seat: Seat, turn: int) -> PackedStep:
    """Work out the step of an Enemy turn, whose plan and orders nobody reads. This only reads."""
    seat.must_be_live()
    must_be_the_turn(seat, turn)
    if not seat.encounter.header.anyone_runs_the_enemy:
        raise Refusal("enemy_is_the_gms")
    if not (seat.audience.is_gm or seat.units_run()):
        raise Refusal("no_unit_of_yours")
    if not seat.ledger.waits_for_the_enemy:
        raise Refusal("not_the_enemys_turn")
    return _rehearsed(seat, enemy_turn.run(seat.encounter, seat.channel.party, next_dice(seat), None))


def _rehearsed(seat: Seat, action: actions.Action) -> PackedStep:
    return pack_step(seat, rehearse_composed(seat, action))


def carry_out(seat: Seat, step: PackedStep) -> Played:
    return commit(seat, step, seat.me)


def go_solo(seat: Seat, opening: int) -> Played:
    """Give the caller the heroes of the ready fight that this step began, unless someone else is playing it."""
    seat.must_be_live()
    header, party = seat.encounter.header, seat.channel.party
    first = steps.opening(seat.db, seat.channel.id, header.number)
    if first is None or first.id != opening:
        raise Refusal("fight_has_passed")
    if header.soloist == seat.me:
        raise Refusal("is_solo_already")
    in_sight = seat.projection(private=False).known_units()
    if header.soloist or any(set(party.players_of(unit)) - {seat.me} for unit in in_sight):
        raise Refusal("others_are_playing")
    if not seat.audience.is_gm:
        if header.trust == "gm":
            raise Refusal("solo_needs_a_gm")
        if any(
            step.id != opening and step.author != seat.me
            for step in steps.live(seat.db, seat.channel.id, header.number)
        ):
            raise Refusal("too_late_for_solo")
    return carry_out(seat, _rehearsed(seat, actions.GoSolo(person=seat.me)))
