"""Questions about fights that are not happening. They go through `apply` like any other."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.rules import actions, limits
from bot.rules.damage_text import damage_for, salvo_for
from bot.rules.dice import Dice
from bot.rules.encounter.permissions import Audience
from bot.rules.encounter.state import Encounter, Header, Unit, snapshots
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.injury import Body
from bot.rules.gurps.shields import KINDS
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.history.step import Record, Step
from bot.rules.reducer import apply
from bot.rules.refusal import Refusal, refuse_options
from bot.rules.secrecy.projection import Projection
from bot.rules.secrecy.views import StepView
from bot.rules.thrust.hull import read_layers
from bot.rules.thrust.salvo import names_a_weapon
from bot.rules.thrust.screens import ScreenType
from bot.rules.thrust.ship import Ship

SCREEN_TYPES: tuple[ScreenType, ...] = ("standard", "advanced")
HULL_UNKNOWN = 10**15  # more than any salvo can finish a row of


def trial(
    unit: Unit, *script: actions.Action, faces: Iterable[int] = (), rerolls: bool = False, foes: tuple[Unit, ...] = ()
) -> list[StepView]:
    """Play actions on one unit in an encounter of its own."""
    header = Header(number=1, live=True, rerolls=rerolls, ticked=(unit.id,))
    encounter, dice, steps = Encounter(header=header, units=(unit, *foes)), Dice(faces), []
    for action in script:
        later, events = apply(encounter, action, dice)
        before, after = snapshots(encounter, later)
        record = Record(action=action, events=events, before=before, after=after)
        steps.append(Projection(later, Audience(is_gm=True)).step(Step(0, 0, record)))
        encounter = later
    return [step for step in steps if step]


def notable_rolls(damage: Damage) -> dict[str, int]:
    """The average is rounded half up, as the video-game article does."""
    if not damage.dice:
        return {"flat": damage.total(0)}
    least, most = damage.total(damage.dice), damage.total(6 * damage.dice)
    average = ((7 * damage.dice + 2 * damage.add) * damage.multiplier + 1) // 2
    return {"lowest": least, "average": max(least, average), "highest": most}


class Described(NamedTuple):
    """A target that is made up from a command's options."""

    kind: str | None = None
    dr: int | None = None
    level: Literal[1, 2] | None = None
    points: int | None = None
    overflow: bool | None = None
    armor: str | None = None
    hp: int | None = None
    body: Body | None = None

    def gurps_units(self) -> list[GurpsUnit]:
        """One, or with a DR and no kind, one of every kind."""
        refuse_options("level is for a standard or advanced Full Thrust screen", level=self.level)
        if self.kind is None and self.dr:
            refuse_options("the kinds count points differently, so name a kind", points=self.points)
            return [self._unit(kind) for kind, shield in KINDS.items() if "dr" in shield.editable]
        if self.kind is None and self.armor is None and self.hp is None:
            raise Refusal("ruling_needs_target")
        return [self._unit(self.kind or "unshielded")]

    def _unit(self, kind: str) -> GurpsUnit:
        shield_kind = KINDS[kind]
        given = ShieldEdit(dr=self.dr, points=self.points, overflow=self.overflow).given()
        fitting = {name: value for name, value in given.items() if name in shield_kind.editable}
        if self.kind or not self.dr:
            refuse_options(f"the kind is {kind}", **{name: given[name] for name in given if name not in fitting})
        if "dr" in shield_kind.editable and not self.dr:
            raise Refusal("dr_needed", kind=kind)
        shield = shield_kind.model_validate({"dr": self.dr} if self.dr else {}).edited(ShieldEdit(**fitting), None)
        return GurpsUnit(
            name=kind.capitalize(),
            shield=shield,
            armor=read_armor(self.armor),
            hp=self.hp,
            body=self.body or shield.default_body,
        )

    def ship(self) -> Ship:
        why = "a Full Thrust ship takes kind, level, armor and hp (its hull)"
        refuse_options(why, dr=self.dr, points=self.points, overflow=self.overflow, body=self.body)
        screen = next((screen for screen in SCREEN_TYPES if screen == self.kind), "none")
        if screen == "none":
            refuse_options("it needs kind:standard or kind:advanced", level=self.level)
        generators = 0 if screen == "none" else self.level or 1
        hull, armor = self.hp or HULL_UNKNOWN, read_layers(self.armor)
        return Ship(name="Ship", hull=hull, armor=armor, screen=screen, generators=generators)


class Case(NamedTuple):
    """A hit, and what it is tried against: one ship, or one or more GURPS units."""

    hit: actions.Hit
    against: Ship | list[GurpsUnit]
    rerolls: bool = False
    secret: bool = False


def live_case(unit: Unit, described: Described, hit: actions.Hit, rerolls: bool | None, usually: bool) -> Case:
    refuse_options("a target brings its own figures", **described._asdict())
    against = unit if isinstance(unit, Ship) else [unit]
    return _checked(Case(hit, against, usually if rerolls is None else rerolls, unit.visibility != "open"), rerolls)


def described_case(described: Described, hit: actions.Hit, rerolls: bool | None) -> Case:
    is_ship = described.kind in SCREEN_TYPES or (not described.kind and not described.dr and names_a_weapon(hit.damage))
    refuse_options("only a target has facings", facing=hit.facing)
    return _checked(Case(hit, described.ship() if is_ship else described.gurps_units(), bool(rerolls)), rerolls)


def _checked(case: Case, rerolls: bool | None) -> Case:
    limits.HITS.check(case.hit.hits)
    if isinstance(case.against, Ship):
        salvo_for(case.hit.damage)
        refuse_options("a Full Thrust screen is in one piece", facing=case.hit.facing)
    else:
        limits.DICE_A_COMMAND.check(damage_for(case.hit.damage).dice * case.hit.hits)
        refuse_options("this is GURPS damage, not a Full Thrust salvo", range=case.hit.range, rerolls=rerolls)
    return case
