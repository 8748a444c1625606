"""These functions choose where a unit that means to fight should go: on foot, by its wings, or by its drive."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import dist
from typing import NamedTuple

from bot.rules.map.courses import Course, Destination, Drive, legs
from bot.rules.map.geometry import CLOCK, Point, Position, bearing, turned
from bot.rules.map.zones import Zone
from bot.rules.tactics.combatant import AnyCombatant, Spot
from bot.rules.tactics.intent import Why
from bot.rules.tactics.targeting import Targeting

_NEXT_TURN = 0.8  # the worth of next turn's fire from a spot, against this turn's
_CAUTION = 0.6  # the weight of the fire that a unit would draw, against the fire that it would give
_BOLDNESS = 0.5  # a spot must give this much of the best fire that could be had, however safe it is
_WORTH_MOVING = 1.05
_A_POOR_SHOT = 0.15  # the chance below which a unit closes in, whatever else it could do
_A_POOR_SHOT_IN_SHOCK = 0.01  # since shock passes by itself
_A_GOOD_SHOT = 0.45  # the chance above which it does not
_THREATS_WEIGHED = 3
_ZONES_WEIGHED = 2
_A_MARGIN = 0.98  # of a run, so that rounding never makes it too long
_NEAR_ENOUGH = 12  # of the map's units
_SHARPEST_TURN = CLOCK // 2


class Manoeuvre(NamedTuple):
    """This is one way to move, with the reason for it. With no goal, the unit stays where it is."""

    goal: Destination | Course | None
    why: Why


class _Option(NamedTuple):
    """This is a manoeuvre that is being weighed, with the spots to which it leads."""

    way: Manoeuvre
    spot: Spot  # where the unit would fire from in this turn
    later: Spot  # and in the next


class Opponents(NamedTuple):
    """These are the enemies that a unit steers by, each with the spot at which it expects them."""

    target: tuple[AnyCombatant, Spot]
    threats: Sequence[tuple[AnyCombatant, Spot]]
    friends: int  # how many units share their fire, counting this one


def staying(me: AnyCombatant) -> Manoeuvre:
    """Give the way to stay where it is, which for a ship is to slow down."""
    position, drive = me.unit.position, me.unit.drive
    return Manoeuvre(Course(change=drive.changes(position, 0)[0]) if position and drive else None, Why("stays"))


def way_to_fight(targeting: Targeting[AnyCombatant]) -> Manoeuvre:
    """Choose the move of a unit that has an enemy on the map. It steers by its best target and its nearest threats."""
    around, me = targeting.surroundings, targeting.surroundings.me
    placed = [enemy for enemy in around.enemies if enemy.at]
    target = targeting.ordered_target
    if not (target and target.at):
        attacks = [each for each in targeting.attacks if each.target.at and _is_worth_chasing(me, each.target)]
        best = max(attacks, key=lambda each: each.worth, default=None)
        target = best.target if best else next((each for each in placed if _is_worth_chasing(me, each)), placed[0])
    chances = [each.shot.chance for each in targeting.attacks if each.target is target]
    if not (targeting.attacks or me.unit.drive) and targeting.would_catch_itself(target):
        return Manoeuvre(Destination(way="away from", unit=target.unit.id), Why("too close"))
    has_only_to_reload = not chances and me.firepower(me.spot, target, target.spot) > 0
    threats = [(enemy, around.expected_at(enemy)) for enemy in placed[:_THREATS_WEIGHED]]
    friends = min(_THREATS_WEIGHED, 1 + len(around.all_friends))
    opponents = Opponents((target, around.expected_at(target)), threats, friends)
    return _best_way(me, opponents, max(chances, default=has_only_to_reload))


def _is_worth_chasing(me: AnyCombatant, enemy: AnyCombatant) -> bool:
    return me.is_a_fighter_group or not enemy.is_a_fighter_group


def _best_way(me: AnyCombatant, opponents: Opponents, chance_now: float) -> Manoeuvre:
    """Choose the move that gives the most fire for the least danger. With no shot to be had, the unit closes in."""
    target, there = opponents.target
    position, drive = me.unit.position, me.unit.drive
    assert position
    assert there.at
    closing = Manoeuvre(Destination(unit=target.unit.id), Why("out of reach", target.unit.name))
    poor = _A_POOR_SHOT_IN_SHOCK if me.unit.status.shock else _A_POOR_SHOT
    if not drive and chance_now < poor and me.distance_to(target) > 2 * me.ground.yard:
        return _clear_of_hazards(me, position.at, there.at) or closing
    options = list(_by_its_drive(me, position, drive, there.at) if drive else _on_foot(me, position.at, target))
    if not drive and chance_now >= _A_GOOD_SHOT:  # it has no need to go nearer
        options = [each for each in options if each.way.why.reason != "better shot"]
        if len(options) == 1:
            return options[0].way
    fires = [
        me.firepower(each.spot, target, there) + _NEXT_TURN * me.firepower(each.later, target, there)
        for each in options
    ]
    if not any(fires):
        return closing if drive or me.distance_to(target) > me.ground.yard + 0.1 else options[0].way
    on_safe_ground = (fire for fire, each in zip(fires, options, strict=True) if not _harm_at(me, each.spot))
    least = _BOLDNESS * max(on_safe_ground, default=0)
    bold = [place for place, fire in enumerate(fires) if fire >= least]
    risks = {place: _risk(me, options[place].spot, opponents) if len(bold) > 1 else 0 for place in bold}
    scores = {place: target.threat * fires[place] - me.threat * risk for place, risk in risks.items()}
    best = max(scores, key=scores.__getitem__)
    if 0 in scores and scores[best] - scores[0] <= (_WORTH_MOVING - 1) * target.threat * fires[0]:
        best = 0
    if drive and best == 0:  # of the courses that are as good as holding, it takes the one that keeps it nearest
        as_good = (place for place, score in scores.items() if score >= scores[0])
        best = min(as_good, key=lambda place: _how_far_off(options[place].later, there))
    return _steering(me, options[best], opponents, risks[best] < max(risks.values())) if drive else options[best].way


def _clear_of_hazards(me: AnyCombatant, start: Point, goal: Point) -> Manoeuvre | None:
    """Give a move that stops short or veers aside, if a straight run at the goal would end where it is harmed."""
    harmful = (zone for zone in me.ground.zones if any(map(me.harm_from, zone.effects.each_turn)))
    hazards = [zone for zone in harmful if not zone.holds(goal)]
    if not hazards:
        return None
    gap = dist(start, goal)
    run = min((me.unit.yards_a_turn or 0) * me.ground.yard, gap - me.ground.yard)
    in_the_way = next((zone for zone in hazards if zone.holds(start.part_way(goal, run / gap))), None)
    ends = (start.ahead(heading, _A_MARGIN * run * share).kept() for heading in range(CLOCK) for share in (1, 0.5))
    safe = (end for end in ends if dist(end, goal) < gap and not any(zone.holds(end) for zone in hazards))
    end = min(safe, key=lambda end: dist(end, goal), default=None)
    return Manoeuvre(Destination(at=end), Why("hazard", in_the_way.name)) if in_the_way and end else None


def _risk(me: AnyCombatant, spot: Spot, opponents: Opponents) -> float:
    """Give the share of itself that the unit stands to lose at a spot, to fire and to the ground."""
    drawn = sum(enemy.firepower(its_spot, me, spot) for enemy, its_spot in opponents.threats)
    return (1 + _NEXT_TURN) * (_CAUTION * drawn / opponents.friends + _harm_at(me, spot))


def _how_far_off(spot: Spot, mark: Spot) -> float:
    """Give the distance between two spots, or 0 if they are near enough that there is no call to come nearer."""
    return max(0, dist(spot.at, mark.at) - _NEAR_ENOUGH) if spot.at and mark.at else 0


def _harm_at(me: AnyCombatant, spot: Spot) -> float:
    """Give the share of the unit that the ground and its conditions would take in a turn at a spot."""
    return sum(map(me.harm_from, spot.effects.each_turn))


def _steering(me: AnyCombatant, option: _Option, opponents: Opponents, is_wary: bool) -> Manoeuvre:
    """Give a ship's manoeuvre with its reason. It `is_wary` if another course would have drawn more fire."""
    name = opponents.target[0].unit.name
    has_facings = len(me.unit.condition().shields) > 1
    return option.way._replace(why=Why("strong facing" if is_wary and has_facings else "guns bear", name))


def _on_foot(me: AnyCombatant, start: Point, target: AnyCombatant) -> Iterator[_Option]:
    """Yield staying put, a step and a run towards the target, and the ways into shelter and out of a hazard."""
    unit, yard = me.unit, me.ground.yard
    farthest = unit.yards_a_turn * yard if unit.yards_a_turn else float(unit.farthest(Fraction(1)) or 0)
    step = unit.step * yard if unit.step else farthest

    def option(goal: Point, length: float, destination: Destination | None, why: Why) -> _Option:
        end = start.part_way(goal, length / dist(start, goal)).kept()
        spot = me.spot_at(end, bearing(start, end), is_hurried=abs(length) > step)
        return _Option(Manoeuvre(destination or Destination(at=end), why), spot, spot._replace(is_hurried=False))

    yield _Option(Manoeuvre(None, Why("stays")), me.spot, me.spot)
    assert target.at
    gap = me.distance_to(target) - (yard if unit.step else 0)
    closer = Why("better shot", target.unit.name)
    run = partial(option, target.at, min(gap, farthest), Destination(unit=target.unit.id))
    if gap > 0.1 * yard:
        yield run(closer)
    if gap > step < farthest:
        yield option(target.at, step, None, closer)
    for zone, away in _zones_in_reach(me, start, farthest, target):
        assert zone.at
        if zone.holds(start):
            goal = zone.at if away else target.at
            leaving = Destination(way="away from", zone=zone.name)
            yield option(goal, -farthest, leaving, Why("hazard", zone.name))
            if gap > 0.1 * yard:
                yield run(Why("hazard", zone.name))
        else:
            yield option(zone.at, min(away, farthest), Destination(zone=zone.name), Why("shelter", zone.name))


def _zones_in_reach(me: AnyCombatant, start: Point, farthest: float, target: AnyCombatant) -> list[tuple[Zone, float]]:
    """List the nearest zones that it could shelter in or should get out of, each with the distance to its centre."""
    found = []
    for zone in me.ground.zones:
        if zone.at and (away := dist(start, zone.at)) <= farthest + zone.radius and (away or zone.effects.each_turn):
            effects = zone.effects
            shelters = effects.to_be_hit < 0 or effects.dr > 0 or effects.dodge > 0
            hinders = effects.each_turn or effects.screens_down or effects.to_hit < 0 or effects.to_be_hit > 0
            if hinders if zone.holds(start) else shelters and not zone.holds(target.at):
                found.append((zone, away))
    return sorted(found, key=lambda each: each[1])[:_ZONES_WEIGHED]


def _by_its_drive(me: AnyCombatant, position: Position, drive: Drive, mark: Point) -> Iterator[_Option]:
    """Yield each turn with the least, the same and the most velocity. Holding course comes first."""
    most = min(drive.most_turn(position), _SHARPEST_TURN)
    for turn in sorted(range(-most, most + 1), key=abs):
        changes = drive.changes(position, turn)
        heading = turned(position.heading, turn)
        for change in dict.fromkeys((0, changes[0], min(changes[-1], CLOCK))):
            velocity = position.velocity + change
            _, end = legs(position, turn, velocity)
            # In the next turn it is taken to come as far round towards the mark as it can.
            off_the_bow = (bearing(end, mark) - heading + _SHARPEST_TURN) % CLOCK - _SHARPEST_TURN
            next_heading = turned(heading, max(-most, min(off_the_bow, most)))
            later = me.spot_at(end.ahead(next_heading, velocity), next_heading)
            way = Manoeuvre(Course(turn=turn, change=change), Why("guns bear"))
            yield _Option(way, me.spot_at(end, heading), later)
