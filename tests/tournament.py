"""Simple players for `fight` to be measured against, and mirrored fights for them to meet in."""

from contextlib import suppress
from itertools import takewhile
from random import Random
from statistics import fmean

from bot.rules import Refusal, actions
from bot.rules.allowance import is_spent
from bot.rules.choices.attacks import Attackers
from bot.rules.choices.choice import Viewer
from bot.rules.choices.choice_list import in_their_turn
from bot.rules.map.geometry import Point, turned
from bot.rules.state.party import Audience
from bot.rules.state.script import Script
from bot.rules.tactics.simulation import Simulation, outcome_of
from bot.rules.values.tactic import FIGHT
from bot.scenes.ready_fights import EXAMPLES
from bot.simulator import faces_from
from tests.tactics import GM, GM_ALONE, started

_MOST_CHOICES = 8  # in one unit's turn


def _viewer(stage):
    return Viewer(stage.draft.encounter(), Audience(GM, is_gm=True), GM_ALONE)


def at_random(seed):
    """Takes any legal attack, move or deed, until it picks Done or the unit has nothing left to fire."""
    random = Random(seed)

    def play(stage, unit_id):
        for _ in range(_MOST_CHOICES):
            unit, viewer = stage.draft.units.get(unit_id), _viewer(stage)
            if unit is None or is_spent(unit):
                return
            listed = [each for each in in_their_turn(viewer, [unit], ()) if each.kind in {"attack", "move", "deed"}]
            listed.insert(0, None)  # which stands for Done
            random.shuffle(listed)
            choice = next(viewer.allowed(takewhile(bool, listed)), None)
            if choice is None:
                return
            for part in actions.parts_of(choice.action):
                stage.play(part)

    return play


def first_weapon_at_the_nearest(seed):
    """Fires its first weapon at the nearest enemy that it reaches, from the closest range, and reloads it."""

    def play(stage, unit_id):
        for _ in range(stage.draft.unit(unit_id).attacks or 1):
            with suppress(Refusal):
                _fire_the_first_weapon(stage, stage.draft.unit(unit_id))

    return play


def _fire_the_first_weapon(stage, unit):
    viewer = _viewer(stage)
    attackers = Attackers(viewer, [unit])
    first = attackers.arsenals[unit.id][0]
    if unit.shots_left(first) == 0:
        stage.play(actions.Reload(unit=unit.id, name=first.name))
        return
    attacks = (
        attackers.attack(target, weapon.name, **aim.given())
        for target in attackers.enemies
        for weapon, aim, _ in attackers.weapon_choices(target)
        if weapon == first
    )
    for choice in viewer.allowed(attacks):
        stage.play(choice.action)
        return


def mirrored(scenario, side):
    """One side of a ready fight against its own image, as First and Second. The ground is mirrored too."""
    fight = started(scenario)
    placed = {
        name: [unit.position.at for unit in fight.units if unit.position and unit.side == name]
        for name in sides_of(scenario)
    }
    middles = [[fmean(axis) for axis in zip(*points, strict=True)] for points in placed.values()]

    def image_of(point):
        return Point(*(sum(axis) - own for *axis, own in zip(*middles, point, strict=True))).kept()

    first = [unit.but(side="First", seats=1, tactic=FIGHT) for unit in fight.units if unit.side == side]
    second = [unit.but(name=f"Image of {unit.name}", side="Second", seats=None) for unit in first]
    for place, unit in enumerate(second):
        if at := unit.position:
            second[place] = unit.but(position=at.but(at=image_of(at.at), heading=turned(at.heading, 6)))
    zones = [
        *fight.header.zones,
        *(zone.but(name=f"Image of {zone.name}", at=image_of(zone.at)) for zone in fight.header.zones),
    ]
    return started(scenario, units=(*first, *second), script=Script(zones=tuple(zones)))


def sides_of(scenario):
    return list(dict.fromkeys(unit.side for unit in EXAMPLES[scenario].units))


def share_of_wins(scenario, opponent, fights, sides=None):
    """The share that `fight` wins of so many fights for each side's mirror, going first and then going second."""
    won = []
    for side in sides or sides_of(scenario):
        for its_own in ("First", "Second"):
            other = opponent(len(won))

            def play(stage, unit_id, its_own=its_own, other=other):
                unit = stage.draft.units.get(unit_id)
                if unit and unit.side == its_own:
                    stage.take_turn(unit_id)
                elif unit and not unit.has_fallen:
                    other(stage, unit_id)

            simulation, faces = Simulation(mirrored(scenario, side), GM_ALONE, play), faces_from(len(won))
            won += [outcome_of(simulation.ending(faces)).winner == its_own for _ in range(fights)]
    return fmean(won)
