"""The console's attack: at whom, with what, and its odds."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import islice
from math import inf
from typing import NamedTuple
from zlib import crc32

from bot.rules import actions
from bot.rules.aiming import Aim, Forecast
from bot.rules.console.offers import Offer, Viewer
from bot.rules.console.past import LastAttack, Past
from bot.rules.console.picks import Picks
from bot.rules.console.sighting import Sighting, options_of, sighting, still_on_offer
from bot.rules.encounter import trust
from bot.rules.encounter.state import Header, Unit, must_stand
from bot.rules.games import game_of
from bot.rules.identity import Weapon
from bot.rules.map.geometry import distance
from bot.rules.map.measuring import line_of_fire, measured
from bot.rules.parsing import folded
from bot.rules.refusal import Refusal
from bot.rules.secrecy.views import OpenUnit, UnitView

_FOE, _STRANGER, _ALLY = range(3)

Arsenals = Mapping[int, Sequence[Weapon]]  # by unit


class Way(NamedTuple):
    """They share a menu, so that no attack takes a tap more for its facing or its range."""

    weapon: Weapon
    aim: Aim | None  # until there is a target
    damage: str  # that it comes to there

    @property
    def key(self) -> int:
        return crc32(f"{self.weapon.name} {self.aim}".encode())


class Firing(NamedTuple):
    picks: Picks
    targets: Sequence[UnitView] = ()
    ways: Sequence[Way] = ()
    way: Way | None = None  # the one that the picks come to
    options: Sequence[str] = ()
    offers: Sequence[Offer] = ()
    hindrance: Refusal | None = None  # why there is no Fire, if it is not for want of a pick
    sighting: Sighting | None = None
    measure: str = ""  # of a range


def firing(viewer: Viewer, units: Sequence[Unit], picks: Picks, past: Past) -> Firing:
    lead = units[0]
    try:
        arsenals = {unit.id: _arsenal(viewer, unit, lead) for unit in units}
    except Refusal as refusal:
        return Firing(picks, hindrance=refusal)
    targets = _targets(viewer, units)
    if not targets:
        return Firing(picks, hindrance=Refusal("no_targets"))
    last = past.last_attack(lead.id)
    target = _target(lead, targets, picks, last)
    header = viewer.encounter.header
    ways = _ways(header, units, arsenals, target)
    picks, way = _settled(picks, arsenals[lead.id], target, ways, last)
    if target and picks.aim:  # one from before they were both on the map
        picks = picks.but(aim=picks.aim.without(line_of_fire(header, lead, target)))
    finer = sighting(viewer, units, way.weapon.but(damage=way.damage), target, picks) if way and target else None
    picks = still_on_offer(viewer, picks, target, finer)
    offers, hindrance = list(viewer.offers("again", _again(header, units, arsenals, targets, past))), None
    if target and picks.weapon and (way or picks.options.range is not None):
        try:
            offers.insert(0, viewer.offer("fire", _attack(units, arsenals, target, picks, finer)))
        except Refusal as refusal:
            hindrance = refusal
    views = [viewer.projection.unit(unit) for unit in targets]
    options = trust.worth_asking_for(viewer.encounter, viewer.who, actions.Attack, game_of(lead).attack_options)
    return Firing(picks, views, ways, way, options, offers, hindrance, finer, game_of(lead).measure)


def _arsenal(viewer: Viewer, unit: Unit, lead: Unit) -> Sequence[Weapon]:
    """It refuses if the unit cannot fire."""
    must_stand(unit)
    if unit.sits_out:
        raise Refusal("stunned", unit=unit.name)
    trust.check_turn(viewer.encounter, unit, viewer.who)
    game = game_of(unit)
    arsenal = game.arsenal(unit)
    if game is not game_of(lead):
        raise Refusal("different_games")
    if game.launchers and unit.position and viewer.encounter.header.is_plotted:
        plotted = game.launchers.ready(unit)
        arsenal = [each for each in arsenal if each.damage or each.name.removeprefix("1x ") not in plotted]
    if not arsenal:
        raise Refusal("nothing_left_to_fire", unit=unit.name)
    return arsenal


def _standing_with(lead: Unit, other: Unit) -> int:
    if lead.side or other.side:
        return _ALLY if other.side_key == lead.side_key else _FOE
    return _STRANGER if other.crew == lead.crew else _FOE


def allies_of(viewer: Viewer, unit: Unit) -> list[Unit]:
    """Those whose figures the viewer may see."""
    others = (each for each in viewer.encounter.units if each is not unit and game_of(each) is game_of(unit))
    friendly = (each for each in others if _standing_with(unit, each) == _ALLY or not (unit.side or each.side))
    return [each for each in friendly if viewer.projection.sight(each) == "open"]


def _targets(viewer: Viewer, units: Sequence[Unit]) -> list[Unit]:
    lead, firing_ids = units[0], {unit.id for unit in units}
    others = (unit for unit in viewer.projection.known_units() if unit.id not in firing_ids and not unit.destroyed)
    alike = (unit for unit in others if game_of(unit) is game_of(lead))
    return sorted(alike, key=lambda unit: (bool(unit.helpless), _standing_with(lead, unit), _how_far(lead, unit)))


def _how_far(lead: Unit, other: Unit) -> Fraction | float:
    return distance(lead.position.at, other.position.at) if lead.position and other.position else inf


def _target(lead: Unit, targets: list[Unit], picks: Picks, last: LastAttack | None) -> Unit | None:
    """The one that was picked, or else the last, or else the only foe. An ally or a helpless one is never assumed."""
    if picked := next((unit for unit in targets if unit.id == picks.target), None):
        return picked
    fighting = [unit for unit in targets if not unit.helpless]
    if again := next((unit for unit in fighting if last and unit.id == last.target), None):
        return again
    standings = [_standing_with(lead, unit) for unit in fighting[:2]]
    return fighting[0] if standings and standings[0] != _ALLY and standings.count(standings[0]) == 1 else None


def _weapons(arsenals: Arsenals) -> list[Weapon]:
    by_name: dict[str, Weapon] = {}
    for weapon in (weapon for arsenal in arsenals.values() for weapon in arsenal):
        by_name.setdefault(folded(weapon.name), weapon)
    return list(by_name.values())


def _named(arsenal: Sequence[Weapon], name: str | None) -> Weapon | None:
    return next((weapon for weapon in arsenal if weapon.name == name), None)


def _fired_by(arsenal: Sequence[Weapon], weapon: str | None) -> Weapon:
    """One that lacks the weapon fires its own first."""
    return _named(arsenal, weapon) or arsenal[0]


def _aims(header: Header, unit: Unit, weapon: Weapon, target: Unit) -> dict[Aim, str]:
    """On the map there is nothing to choose: the weapon either bears and reaches, or it does not."""
    aims, line = game_of(target).aims(unit, weapon, target), line_of_fire(header, unit, target)
    if line is None:
        return aims
    there = line.but(facing=None)
    reaching = (damage for aim, damage in aims.items() if Aim(range=aim.range or None, arc=aim.arc).covers(there))
    return {Aim(): damage for damage in islice(reaching, 1)}


def _ways(header: Header, units: Sequence[Unit], arsenals: Arsenals, target: Unit | None) -> list[Way]:
    """By the aims that matter to any of the units, and that all of them can take."""
    if target is None:
        return [Way(weapon, None, weapon.damage) for weapon in _weapons(arsenals)]
    unlike = {(tuple(arsenals[unit.id]), unit.readiness(None), unit.position): unit for unit in units}.values()
    aims_of = {(unit.id, its.name): _aims(header, unit, its, target) for unit in unlike for its in arsenals[unit.id]}
    ways = []
    for weapon in _weapons(arsenals):
        first, *others = (aims_of[unit.id, _fired_by(arsenals[unit.id], weapon.name).name] for unit in unlike)
        of_each = dict.fromkeys(map(tuple, (first, *others)))
        of_any = sorted(dict.fromkeys(aim for aims in of_each for aim in aims), key=lambda aim: aim.range or 0)
        for_all = [aim for aim in of_any if all(any(own.covers(aim) for own in aims) for aims in of_each)]
        ways += [Way(weapon, aim, weapon.damage if others else first[aim]) for aim in for_all]
    return ways


def _settled(
    picks: Picks, arsenal: Sequence[Weapon], target: Unit | None, ways: list[Way], last: LastAttack | None
) -> tuple[Picks, Way | None]:
    """The weapon and the aim that were picked, or else the last, or else the only ones."""
    names = {way.weapon.name for way in ways}
    liked = (picks.weapon, last and last.weapon, None if arsenal[1:] else arsenal[0].name)
    weapon = next((name for name in liked if name in names), ways[0].weapon.name if len(ways) == 1 else None)
    aim = picks.aim if target and target.id == picks.target else None
    if aim is None and last and target and target.id == last.target:
        aim = last.aim
    its_ways = [way for way in ways if way.weapon.name == weapon]
    way = next((way for way in its_ways if aim and way.aim and way.aim.covers(aim)), None)
    if way is None:
        way = its_ways[0] if len(its_ways) == 1 else None
        aim = way.aim if way else None
    return picks.but(target=target and target.id, weapon=weapon, aim=aim), way


def _attack(
    units: Sequence[Unit], arsenals: Arsenals, target: Unit, picks: Picks, finer: Sighting | None
) -> actions.Action:
    options = (picks.aim.given() if picks.aim else {}) | options_of(picks, finer) | picks.options.given()
    return actions.together(
        actions.Attack.with_weapon(unit, _fired_by(arsenals[unit.id], picks.weapon), target.id, **options)
        for unit in units
    )


def _again(
    header: Header, units: Sequence[Unit], arsenals: Arsenals, targets: list[Unit], past: Past
) -> list[actions.Action]:
    """None, unless each unit can repeat its last attack."""
    standing, attacks = {unit.id: unit for unit in targets if not unit.helpless}, []
    for unit in units:
        last = past.last_attack(unit.id)
        weapon = last and _named(arsenals[unit.id], last.weapon)
        if not (last and weapon and last.target in standing) or last.finer_aim is None:
            return []
        aim = last.aim.without(line_of_fire(header, unit, standing[last.target]))
        options = aim.given() | last.finer_aim | last.overrides.given()
        attacks.append(actions.Attack.with_weapon(unit, weapon, last.target, **options))
    return [actions.together(attacks)]


class Odds(NamedTuple):
    attack: actions.Attack
    attackers: int  # whose attacks are just like it
    forecast: Forecast | None


def odds_of(viewer: Viewer, fire: Offer, most: int) -> list[Odds]:
    """From the target as the viewer sees it. Only the first `most` kinds of attack are worked out."""
    attacks = [part for part in actions.parts_of(fire.action) if isinstance(part, actions.Attack)]
    target = viewer.encounter.unit(attacks[0].target)
    view = viewer.projection.unit(target)
    header, figures = viewer.encounter.header, view.unit if isinstance(view, OpenUnit) else target.silhouette
    known = {unit.id: unit for unit in viewer.projection.known_units()}
    attackers = {attack.by: known[attack.by].in_action for attack in attacks}
    alike: dict[object, list[actions.Attack]] = {}
    for attack, _ in (measured(header, known, attack) for attack in attacks):
        alike.setdefault((attack.but(by=0), attackers[attack.by].readiness(attack.weapon)), []).append(attack)

    def forecast(attack: actions.Attack) -> Forecast | None:
        return game_of(target).forecast(header, attack, attackers[attack.by], figures)

    return [
        Odds(same[0], len(same), forecast(same[0]) if place < most else None)
        for place, same in enumerate(alike.values())
    ]
