"""The console's menus of targets and weapons, the attack that the picks come to, and its odds."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.rules import actions, trust
from bot.rules.choices.attacks import Attackers, WeaponChoice, covers
from bot.rules.choices.choice import Choice, Viewer
from bot.rules.choices.forecast import Circumstances, Forecast
from bot.rules.choices.game_choices import game_choices
from bot.rules.console.fine_aim import FineAim, as_attack_options, fine_aim, still_fitting
from bot.rules.console.picks import Picks
from bot.rules.moves.combat import is_placed_to_attack
from bot.rules.moves.line_of_fire import line_of_fire, measured
from bot.rules.moves.zones import zone_in_the_way
from bot.rules.secrecy.views import UnitView
from bot.rules.state.encounter import Unit
from bot.rules.values.effects import of_kinds
from bot.rules.values.refusal import Refusal

_WEAPONS_COMPARED = 12


class FirePanel(NamedTuple):
    """The part of a console in which an attack is picked."""

    picks: Picks  # with the target, the weapon and the aim filled in where they can be
    targets: Sequence[UnitView] = ()
    weapons: Sequence[WeaponChoice] = ()
    weapon: WeaponChoice | None = None  # the one that is picked
    attack: Choice | None = None  # what Fire would do, which has yet to be tried on the rules
    fine_aim: FineAim | None = None
    form: Sequence[str] = ()  # the fields of `Attack` that the Options form asks for
    measure: str = ""  # as it is written after a range
    blocked: Mapping[int, str] = {}  # by target, the name of a zone that is in the line of fire


def fire_panel(viewer: Viewer, units: Sequence[Unit], picks: Picks) -> FirePanel:
    """The panel for these picks. It raises a refusal if the units cannot attack at all."""
    attackers = Attackers(viewer, units)
    if not attackers.targets:
        raise Refusal("no_targets")
    target = _target(attackers, picks)
    weapons = attackers.weapon_choices(target)
    picks, weapon = _with_a_weapon(picks, attackers, target, weapons)
    if target and picks.aim:  # it may have been picked before both were on the map
        picks = picks.but(aim=picks.aim.without(line_of_fire(viewer.header, attackers.lead, target)))
    page = None
    if target and weapon:
        page = fine_aim(viewer, attackers, weapon.weapon.but(damage=weapon.damage), target, picks)
    picks = still_fitting(viewer, picks, target, page)
    attack = None
    if target and picks.weapon and (weapon or picks.options.range is not None):
        options = (picks.aim.given() if picks.aim else {}) | as_attack_options(picks, page) | picks.options.given()
        attack = attackers.attack(target, picks.weapon, **options)
    game = game_choices(attackers.lead)
    form = trust.worth_asking_for(viewer.encounter, viewer.who, actions.Attack, game.attack_options)
    targets = [viewer.projection.unit(unit) for unit in attackers.targets]
    return FirePanel(picks, targets, weapons, weapon, attack, page, form, game.measure, _blocked(viewer, attackers))


def _blocked(viewer: Viewer, attackers: Attackers) -> dict[int, str]:
    walls = [zone for zone in viewer.header.zones if zone.effects.blocks_fire]
    in_the_way = {unit.id: zone_in_the_way(walls, attackers.lead, unit) for unit in attackers.targets if walls}
    return {target: zone.name for target, zone in in_the_way.items() if zone}


def _target(attackers: Attackers, picks: Picks) -> Unit | None:
    """The target that was picked, or else the last one, or else the only enemy. A helpless one is never assumed."""
    lead = attackers.lead
    picked = [unit for unit in attackers.targets if unit.id == picks.target]
    last = [unit for unit in attackers.targets if lead.last_attack and unit.id == lead.last_attack.target]
    likeliest = picked or [unit for unit in last if not unit.helpless] or attackers.enemies
    return likeliest[0] if len(likeliest) == 1 else None


def _with_a_weapon(
    picks: Picks, attackers: Attackers, target: Unit | None, weapons: Sequence[WeaponChoice]
) -> tuple[Picks, WeaponChoice | None]:
    """Fill in the weapon and the aim that were picked, or else the last ones, or else the only ones."""
    last = attackers.lead.last_attack
    arsenal = attackers.arsenals[attackers.lead.id]
    preferred = (
        picks.weapon,
        last and last.weapon,
        arsenal[0].name if len(arsenal) == 1 else None,
        weapons[0].weapon.name if len(weapons) == 1 else None,
    )
    listed = {each.weapon.name for each in weapons}
    name = next((name for name in preferred if name in listed), None)
    aim = picks.aim if target and target.id == picks.target else None
    if aim is None and last and target and target.id == last.target:
        aim = last.aim
    of_that_name = [each for each in weapons if each.weapon.name == name]
    weapon = next((each for each in of_that_name if aim and each.aim and covers(each.aim, aim)), None)
    if weapon is None:
        weapon = of_that_name[0] if len(of_that_name) == 1 else None
        aim = weapon.aim if weapon else None
    return picks.but(target=target and target.id, weapon=name, aim=aim), weapon


class AttackOdds(NamedTuple):
    attack: actions.Attack
    attackers: int  # how many units make an attack just like it
    forecast: Forecast | None


def odds_of(viewer: Viewer, fire: Choice, most: int) -> list[AttackOdds]:
    """The odds of each kind of attack in a choice, from what the viewer may see. Only `most` get a forecast."""
    attacks = [part for part in actions.parts_of(fire.action) if isinstance(part, actions.Attack)]
    known = {unit.id: unit for unit in viewer.projection.known_units()}
    target = known[attacks[0].target]
    figures = viewer.figures_of(target) or target.silhouette
    zones, is_open = viewer.header.zones, viewer.projection.sight(target) == "open"
    on_the_target = tuple(each for each in target.influences(zones) if is_open or each.source != "condition")
    alike: dict[object, list[actions.Attack]] = {}
    for typed in attacks:
        attack, _ = measured(viewer.header, known, typed)
        readiness = known[attack.by].in_action.readiness(attack.weapon)
        on_its_roll = of_kinds(known[attack.by].influences(zones), "to_hit")
        alike.setdefault((attack.but(by=0), readiness, on_its_roll), []).append(attack)

    def forecast(attack: actions.Attack) -> Forecast | None:
        attacker = known[attack.by]
        acting = Circumstances(attacker.influences(zones), on_the_target)
        return game_choices(target).forecast(viewer.header, attack, attacker.in_action, figures, acting)

    return [
        AttackOdds(same[0], len(same), forecast(same[0]) if place < most else None)
        for place, same in enumerate(alike.values())
    ]


def weapons_compared(viewer: Viewer, panel: FirePanel) -> dict[str, Forecast]:
    """Forecast each of the first unit's weapons against the bar that is up, by name, with the most telling first.

    It gives none unless the target has layers or weaknesses, and the viewer may see its figures.
    """
    known = {unit.id: unit for unit in viewer.projection.known_units()} if panel.weapons else {}
    target = known.get(panel.picks.target or 0)
    if not (target and game_choices(target).has_weaknesses(target) and viewer.figures_of(target)):
        return {}
    attacker, aim = known[panel.picks.units[0]], panel.picks.aim or panel.weapons[0].aim
    forecasts: dict[str, Forecast] = {}
    for weapon in attacker.weapons[:_WEAPONS_COMPARED]:
        attack = actions.Attack.with_weapon(attacker, weapon, target.id, **aim.given() if aim else {})
        with suppress(Refusal):  # it is empty, or does not reach
            if is_placed_to_attack(viewer.header, attacker, weapon, target):
                forecast = odds_of(viewer, Choice("attack", attack), 1)[0].forecast
                forecasts |= {weapon.name: forecast} if forecast and forecast.matchup else {}
    return dict(sorted(forecasts.items(), key=lambda each: -each[1].cost_of_an_attack))
