"""Turns the options of /amend into an amendment, and asks the caller to confirm it."""

from itertools import islice
from typing import Any, NamedTuple

from bot.rules import actions, events
from bot.rules.base_unit import Weapon
from bot.rules.history.corrections import Amendment
from bot.rules.history.step import Step
from bot.rules.questions import ConfirmAmendment
from bot.rules.secrecy.views import Asked, Requested, StepView
from bot.rules.state.encounter import Unit
from bot.rules.values import limits
from bot.rules.values.lists import has_distances
from bot.rules.values.refusal import Refusal
from bot.store import steps
from bot.table import duels
from bot.table.attacks import must_not_be_a_missing_weapon, saved_weapon, targets_of
from bot.table.questions import ask
from bot.table.rehearsal import must_be_able_to_amend, preview, rehearse_amendment
from bot.table.seat import Seat


def _amendment(seat: Seat, step: int, target: str | None = None, **given: Any) -> Amendment:
    seat.must_have_fought()
    must_be_able_to_amend(seat)
    if target is not None:
        victim, given["blast"], given["centred"] = _victims(seat, target)
        given["target"] = victim.id
    stored = seat.step(step)
    if stored and stored.state == "live" and not given.get("void"):
        stored = _attack_answered_in(seat, stored) or stored
    if stored and seat.opponent:
        _must_be_open_to_a_duellist(seat, stored)
    if stored and "damage" in given and (weapon := _weapon_meant(seat, stored, given["damage"])):
        given |= {"damage": weapon.damage, "weapon": weapon.name}
    return Amendment(step=stored.id if stored else step, **given)


def _must_be_open_to_a_duellist(seat: Seat, step: Step) -> None:
    """Refuse a duellist's amendment of a step from the muster, or of one that has the opponent's hidden figures."""
    projection = seat.projection()
    if projection.step(step) is None or step.record.before.header.is_mustering:
        raise Refusal("no_such_step", step=step.id, most=limits.STEPS.most)
    actors = {
        part.by if isinstance(part, actions.Strike) else part.actor for part in actions.parts_of(step.record.action)
    }
    if any(unit.id in actors and projection.sight(unit) != "open" for unit in seat.encounter.units):
        raise Refusal("step_has_their_secrets", step=step.id)


def _victims(seat: Seat, typed: str) -> tuple[Unit, tuple[actions.InBlast, ...], bool]:
    """Read the `target` option: one unit, several with their distances, or the centre of a blast."""
    if not has_distances(typed, seat.names()):
        return seat.unit(typed), (), False
    (nearest,), blast, centred = targets_of(seat, typed)
    return nearest.unit, blast, centred


def _weapon_meant(seat: Seat, step: Step, damage: str) -> Weapon | None:
    """The saved weapon that `damage` names. It replaces every part's, so all of the step's attackers must have it."""
    units = {unit.id: unit for unit in seat.encounter.units}
    strikes = [part for part in actions.parts_of(step.record.action) if isinstance(part, actions.Strike)]
    weapons = [saved_weapon(units.get(strike.by or 0), damage) for strike in strikes]
    is_a_hit = actions.includes(step.record.action, actions.Hit)  # in an attack, each fires its own of that name
    if len({weapon and (weapon.damage if is_a_hit else weapon.name) for weapon in weapons}) > 1:
        raise Refusal("unlike_weapons", typed=damage)
    if strikes and not weapons[0]:
        must_not_be_a_missing_weapon(units.get(strikes[0].by or 0), damage)
    return weapons[0] if weapons else None


def _attack_answered_in(seat: Seat, step: Step) -> Step | None:
    """The step of the attack that this step answers, which holds the target, facing and damage of its hits."""
    answer = step.record.action
    if not isinstance(answer, actions.Defend):
        return None
    for earlier in islice(steps.live(seat.db, seat.channel.id, seat.encounter.header.number), limits.STEPS.most):
        aimed = [event for event in earlier.record.events if isinstance(event, events.MayWait)]
        if earlier.record.action and answer.attack in [event.attack for event in aimed]:
            return earlier
    return None


class AmendmentPreview(NamedTuple):
    """An amendment, with views of its step before and after."""

    amendment: Amendment
    as_it_stands: StepView
    as_amended: StepView


def plan(seat: Seat, step: int, **given: Any) -> AmendmentPreview | Amendment:
    """Work out what the options of /amend would do. A duellist gets no preview, which would show new dice."""
    amendment = _amendment(seat, step, **given)
    if seat.opponent:
        return duels.fit_to_ask_for(seat, amendment)
    as_amended = preview(seat, rehearse_amendment(seat, amendment).record)
    (as_it_stands,) = seat.views_of([amendment.step])
    assert as_amended
    return AmendmentPreview(amendment, as_it_stands.now or as_it_stands, as_amended)


def propose(seat: Seat, previewed: AmendmentPreview | Amendment) -> Asked | Requested:
    """Ask the GM to confirm an amendment, or a duellist's opponent to approve it."""
    if isinstance(previewed, Amendment):
        return duels.ask_to_amend(seat, previewed)
    question = ConfirmAmendment(previewed.amendment.step, previewed.amendment.void)
    stored = ask(seat, [previewed.amendment], while_unchanged=True)
    return Asked(stored, question, (previewed.as_it_stands, previewed.as_amended))
