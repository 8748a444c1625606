"""From a button on a card to the answer or the HT roll that it means."""

from bot.rules.choices import answers
from bot.rules.secrecy.views import AttackView
from bot.rules.state import actions
from bot.rules.values.refusal import Refusal
from bot.store import steps
from bot.table.seat import Seat


def _waiting(seat: Seat) -> list[AttackView]:
    return seat.scene(private=True).view.attacks


def under_attack(seat: Seat, attack_id: int) -> AttackView:
    for attack in _waiting(seat):
        if attack.id == attack_id:
            seat.audience.must_run(attack.target)
            return attack
    raise Refusal("attack_answered")


def defend(seat: Seat, attack_id: int, dodged: int | None) -> actions.Defend:
    return actions.Defend(unit=under_attack(seat, attack_id).target.id, attack=attack_id, dodged=dodged)


def _theirs_on_the_card(seat: Seat, step_id: int) -> list[AttackView]:
    """A GM answers for other people's units only when none on the card is their own."""
    step = steps.get(seat.db, seat.channel.id, step_id)
    view = step and seat.projection().step(step)
    made = view.waiting if view else []
    waiting = [attack for attack in _waiting(seat) if attack.id in made]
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
    """For that unit, or with 0 for all of the caller's own. A GM rolls for others only when none of theirs owes."""
    seat.must_be_live()
    owing = [unit for unit in seat.projection().known_units() if unit_id in {0, unit.id}]
    if unit_id and owing:
        seat.audience.must_run(owing[0])
        return actions.RollHT(unit=unit_id)
    rolls = answers.roll_all(seat.own_units()) or answers.roll_all(seat.units_run())
    if unit_id or not rolls:
        raise Refusal("no_roll_owed")
    return actions.together(rolls)
