"""What holds for any amendment of any fight."""

from functools import partial
from random import Random

import pytest

from bot.rules import Encounter, Refusal, actions, apply, events
from bot.rules.history.amendments import amend
from bot.rules.history.corrections import Amendment
from bot.rules.history.step import Record, Retold, Step
from bot.rules.state.encounter import Clock, snapshots
from bot.rules.values.dice import secret_faces
from tests import random_fights
from tests.seeds import seeds


def _next_step(random, encounter, log):
    strikes = [step.id for step in log[-12:] if actions.includes(step.record.action, actions.Strike)]
    if strikes and random.random() < 0.25:
        change = random.choice([{"void": True}, {"damage": "1"}, {"damage": "999"}, {"target": encounter.units[0].id}])
        amendment = Amendment(step=random.choice(strikes), **change)
        return amend(encounter, reversed(log), amendment, partial(secret_faces, b""))
    action, dice = random_fights.action(random, encounter), random_fights.dice(random)
    later, happened = apply(encounter, action, dice)
    before, after = snapshots(encounter, later)
    rolled = {"action": action, "throws": dice.throws, "cuts": tuple(dice.cuts)}
    return Record(**rolled, events=happened, before=before, after=after), {}


def _as_the_log_tells_it(log):
    told = [(step.retold.retake if step.retold else step.record).events for step in log if step.record.action]
    on_units = (event for happened in told for event in happened if isinstance(event, events.UnitEvent))
    return {event.unit.id: event.after for event in on_units}


def turn_of(encounter, among):
    """The round and the turn, without the units that an amendment has made arrive, leave, or do both in one step."""
    clock = Clock.of(encounter.header)
    one, other = ({(unit.id, unit.absence) for unit in fight.everyone} for fight in (encounter, among))
    came_or_went = {unit for unit, _ in one ^ other}
    up, ticked = ([unit for unit in ids if unit not in came_or_went] for ids in (clock.up, clock.ticked))
    return clock.round, up, ticked, encounter.header.turn


@pytest.mark.parametrize("seed", seeds(6, long=20))
def test_the_turn_stays_and_the_log_leads_to_the_fight_as_it_stands(seed):
    random, encounter, log = Random(seed), Encounter(), []
    for _ in range(200):
        try:
            record, retakes = _next_step(random, encounter, log)
        except Refusal:
            continue
        log.append(Step(len(log) + 1, 1, record))
        for step, retake in retakes.items():
            log[step - 1] = log[step - 1]._replace(retold=Retold(len(log), retake))
        later = record.after.onto(encounter)
        if record.amends:
            assert turn_of(later, among=encounter) == turn_of(encounter, among=later)
            told = _as_the_log_tells_it(log)
            assert [told[unit.id] for unit in later.units] == [unit.condition() for unit in later.units]
        encounter = later
    assert sum(bool(step.record.amends) for step in log) > 1
