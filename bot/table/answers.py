"""Turns a press on an attack's card into an answer or an HT roll."""

from bot.rules import actions
from bot.rules.base_unit import Defence
from bot.rules.choices import answers
from bot.rules.secrecy.views import AttackView
from bot.rules.values.refusal import Refusal
from bot.table.seat import Seat


def _waiting(seat: Seat) -> list[AttackView]:
    return seat.view(private=True).fight.attacks


def under_attack(seat: Seat, attack_id: int) -> AttackView:
    """The waiting attack with this id, which the caller must be allowed to answer."""
    for attack in _waiting(seat):
        if attack.id == attack_id:
            seat.audience.must_run(attack.target)
            return attack
    raise Refusal("attack_answered")


def defend(seat: Seat, attack_id: int, dodged: int | None = None, using: Defence | None = None) -> actions.Defend:
    """Give the answer to a waiting attack. Outside melee a dodge needs no naming, as there is no other defence."""
    attack = under_attack(seat, attack_id)
    using = None if using == "dodge" and not attack.is_melee else using
    return actions.Defend(unit=attack.target.id, attack=attack_id, dodged=dodged, using=using)


def _theirs_on_the_card(seat: Seat, step_id: int) -> list[AttackView]:
    """The card's waiting attacks that the caller answers. A GM answers for others only if none is on their own unit."""
    on_the_card = [attack for view in seat.views_of([step_id]) for attack in view.waiting]
    waiting = [attack for attack in _waiting(seat) if attack.id in on_the_card]
    if not waiting:
        raise Refusal("attack_answered")
    own = [attack for attack in waiting if seat.audience.person in attack.defenders]
    if not own:
        seat.audience.must_run(waiting[0].target)
    return own or waiting


def dodge_all(seat: Seat, step_id: int) -> actions.Action:
    waiting = _theirs_on_the_card(seat, step_id)
    return actions.together(answers.dodge(attack.target.id, attack.id) for attack in waiting)


def always_dodge(seat: Seat, step_id: int) -> actions.Action:
    attacked = dict.fromkeys(attack.target.id for attack in _theirs_on_the_card(seat, step_id))
    return answers.always_dodge([seat.encounter.unit(unit) for unit in attacked])


def roll_ht(seat: Seat, unit_id: int) -> actions.Action:
    """Roll HT for that unit, or with 0 for all the caller's own. A GM rolls for others only if none of theirs owes."""
    seat.must_be_live()
    named = [unit for unit in seat.projection().known_units() if unit.id == unit_id]
    if named:
        seat.audience.must_run(named[0])
        return actions.RollHT(unit=unit_id)
    rolls = answers.roll_all(seat.own_units()) or answers.roll_all(seat.units_run())
    if unit_id or not rolls:
        raise Refusal("no_roll_owed")
    return actions.together(rolls)
