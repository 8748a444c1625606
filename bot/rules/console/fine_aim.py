"""The console's second page, which refines an attack: its range, its location, and who else is in its blast."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.rules import actions
from bot.rules.base_unit import Weapon
from bot.rules.choices.attacks import Attackers
from bot.rules.choices.choice import Viewer, stable_id
from bot.rules.choices.forecast import AimOptions
from bot.rules.choices.game_choices import game_choices
from bot.rules.console.picks import Picks
from bot.rules.moves.games import game_of
from bot.rules.secrecy.views import UnitView
from bot.rules.state.encounter import Unit

RINGS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 25, 30)  # yards from the centre of a blast


class Bystander(NamedTuple):
    """A unit that could be in a blast. One that has facings is listed once for each."""

    view: UnitView
    facing: str | None

    @property
    def id(self) -> int:
        return stable_id(self.view.ref.id, self.facing)


class FineAim(NamedTuple):
    """What the second page offers for the weapon and the target that are picked."""

    options: AimOptions
    bystanders: Sequence[Bystander] = ()  # listed only while the page is shown
    is_centred: bool = False  # the attack is a blast, and the map finds who is in it


def fine_aim(viewer: Viewer, attackers: Attackers, weapon: Weapon, target: Unit, picks: Picks) -> FineAim | None:
    """The page for this attack, or None where there is nothing to refine."""
    game, units = game_choices(target), attackers.units
    options = game.aim_options(weapon, viewer.figures_of(target))
    if options is None:
        return None
    for other in attackers.fired_in_place_of(weapon.name):  # a group aims only where all of its weapons can
        its_own = game.aim_options(other, viewer.figures_of(target)) or options
        options = options._replace(
            locations={at: by for at, by in options.locations.items() if at in its_own.locations}
        )
    if any(unit.pace == "hurried" for unit in units):
        options = options._replace(accuracy=0)
    with_no_blast = options._replace(explodes=False, has_fragments=False)
    if len(units) > 1:  # only one unit at a time throws at a spot
        options = with_no_blast
    if viewer.header.scale and target.position:
        is_a_blast = options.has_fragments or (options.explodes and _catches_others(viewer, weapon, target))
        bands = () if all(unit.position for unit in units) else options.bands
        return FineAim(with_no_blast._replace(bands=bands), is_centred=is_a_blast)
    near = _could_be_caught(viewer, target) if options.explodes and picks.on_fine_aim else []
    bystanders = [
        Bystander(viewer.projection.unit(unit), aim.facing)
        for unit in near
        for aim in game.aims(units[0], weapon, unit)
    ]
    return FineAim(options, bystanders)


def _catches_others(viewer: Viewer, weapon: Weapon, target: Unit) -> bool:
    strike = actions.Strike(target=target.id, damage=weapon.damage)
    caught = game_of(target).caught_around(viewer.header, strike, target, _could_be_caught(viewer, target))
    return len(caught) > 1


def _could_be_caught(viewer: Viewer, target: Unit) -> list[Unit]:
    """The units that could be in a blast on the target, with its allies first."""
    standing = (unit for unit in viewer.others_like(target) if not unit.destroyed)
    return sorted(standing, key=lambda unit: not target.is_allied_with(unit))


def still_fitting(viewer: Viewer, picks: Picks, target: Unit | None, page: FineAim | None) -> Picks:
    """The picks, less any fine aim that does not suit the weapon or the target that is now picked."""
    if not (page and target):
        return picks.but(on_fine_aim=False, aimed=False, location=None, bystanders=(), system=None)
    near = {unit.id for unit in _could_be_caught(viewer, target)} if page.options.explodes and picks.bystanders else ()
    return picks.but(
        aimed=picks.aimed and bool(page.options.accuracy),
        location=picks.location if picks.location in page.options.locations else None,
        system=picks.system if picks.system in page.options.systems else None,
        bystanders=tuple(each for each in picks.bystanders if each.unit in near),
    )


def as_attack_options(picks: Picks, page: FineAim | None) -> dict[str, object]:
    """The fine aim as fields of `Attack`. Fragments need distances, so they make a blast even of one target."""
    if not (page and picks.target):
        return {}
    is_a_blast = picks.bystanders or page.options.has_fragments
    blast = (actions.InBlast(unit=picks.target, distance=Fraction(0)), *picks.bystanders) if is_a_blast else ()
    return {
        "aim": picks.aimed,
        "location": picks.location,
        "blast": blast,
        "system": picks.system,
        "centred": page.is_centred,
    }
