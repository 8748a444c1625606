"""The layout of a console: its units' choices, arranged around what has been picked."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from bot.rules import actions, trust
from bot.rules.base_unit import Ref
from bot.rules.choices.answers import GunChoice, gun_choices, is_called_on
from bot.rules.choices.choice import Choice, Kind, Viewer
from bot.rules.choices.choice_list import choices, in_their_turn, owed_by
from bot.rules.choices.forecast import Reaches
from bot.rules.choices.game_choices import game_choices
from bot.rules.console.advice import advised_choice, are_left_to_this_gm, tactics_to_give
from bot.rules.console.fire_panel import FirePanel, fire_panel
from bot.rules.console.helm import Helm, helm, still_unsealed
from bot.rules.console.picks import SHIFT_BOXES, Picks
from bot.rules.console.units import (
    groups_among,
    has_acted,
    has_finished,
    selectable_units,
    units_to_open_on,
    yet_to_act,
)
from bot.rules.gurps.defences import DefenceRoll
from bot.rules.map.geometry import Position
from bot.rules.map.zones import Zone
from bot.rules.secrecy.views import AttackView, UnitView
from bot.rules.state.encounter import Unit
from bot.rules.tactics.enemy_turn import is_worth_planning
from bot.rules.values.effects import Influences
from bot.rules.values.refusal import Refusal

AmountForm = Literal["shift", "divert"]

# The console does not list these. It builds the one that the picks come to.
_PICKED: set[Kind] = {"attack", "seal"}


class Surroundings(NamedTuple):
    """What the console's map shows around its first unit."""

    unit: UnitView
    position: Position
    reaches: Reaches
    placed: Sequence[UnitView]  # all on the map that the viewer knows of
    zones: Sequence[Zone]  # likewise


class Layout(NamedTuple):
    """All that a console shows, with nothing that its viewer may not see."""

    units: Sequence[UnitView]  # whose console it is
    selectable: Sequence[UnitView]  # all whose console it could be
    groups: dict[str, list[int]]  # the like ones among those, by name, which can be picked in one tap
    may_pick_several: bool
    acted: Collection[int]  # or while orders are taken, those that have one
    surroundings: Surroundings | None
    fire: FirePanel
    inside: Influences = ()  # the zones that act on its first unit
    helm: Helm | None = None
    choices: Sequence[Choice] = ()
    hindrance: Refusal | None = None  # why there is no Fire or Seal, unless that is for want of a pick

    # For units that are free to act.
    amount_forms: Sequence[AmountForm] = ()
    shift_form: Sequence[str] = ()  # the fields of `ShiftPower` that its form asks for
    yet_to_act: Sequence[Ref] = ()  # the viewer's other units, whose turn Done would end too
    unsealed: Sequence[Ref] = ()  # the viewer's other units that have an order picked and not sealed
    has_finished: bool = False  # the units have used their turn
    offers_a_plan: bool = False
    takes_a_tactic: bool = False  # the viewer is a GM, and the units are armed and have no player

    # For units that must first answer or roll.
    attacks: Sequence[AttackView] = ()
    owing: Sequence[UnitView] = ()  # HT rolls
    defences: Mapping[int, Sequence[DefenceRoll]] = {}  # against each attack that can be avoided, by its id
    may_enter_dodges: bool = False
    guns: Sequence[GunChoice] = ()  # for point defence, where the console is one ship's

    @property
    def picks(self) -> Picks:
        return self.fire.picks

    @property
    def has_debts(self) -> bool:
        """Whether the units must answer an attack or make a roll before anything else."""
        return bool(self.attacks or self.owing)

    @property
    def is_on_rare_deeds(self) -> bool:
        return self.picks.on_rare_deeds and not self.has_debts

    @property
    def is_all_ordnance(self) -> bool:
        return all(attack.ordnance is not None for attack in self.attacks)

    @property
    def is_in_melee(self) -> bool:
        """Say whether any attack that waits could be parried or blocked."""
        return any(roll.defence != "dodge" for rolls in self.defences.values() for roll in rolls)

    def of_kind(self, *kinds: Kind) -> list[Choice]:
        return [choice for choice in self.choices if choice.kind in kinds]


def lay_out(viewer: Viewer, picks: Picks) -> Layout:
    """The console for these picks. If none of their units can be had, it opens on others."""
    selectable = selectable_units(viewer, picks)
    units = [unit for unit in selectable if unit.id in picks.units]
    unsealed = still_unsealed(viewer, picks.unsealed)
    if not units:
        units = units_to_open_on(viewer, selectable)
        picks = Picks()
    picks = picks.but(units=tuple(unit.id for unit in units), unsealed=unsealed)
    may_be_grouped = (unit for unit in selectable if viewer.who.is_gm or unit.is_a_fighter_group)
    layout = Layout(
        units=[viewer.projection.unit(unit) for unit in units],
        selectable=[viewer.projection.unit(unit) for unit in selectable],
        groups=groups_among(viewer.header, may_be_grouped),
        may_pick_several=viewer.who.is_gm,
        acted={unit.id for unit in selectable if has_acted(viewer.header, unit)},
        surroundings=_surroundings(viewer, units[0]),
        fire=FirePanel(picks),
        inside=tuple(each for each in units[0].influences(viewer.header.zones) if each.is_a_zone),
        choices=choices(viewer, units, leaving_out=_PICKED, guards=picks.guards),
    )
    return _to_answer(layout, viewer, units) if any(map(is_called_on, units)) else _to_act(layout, viewer, units)


def choice_with_id(viewer: Viewer, picks: Picks, choice_id: int) -> Choice | None:
    """The choice that a press names, if the units still have it. It has yet to be tried on the rules.

    A console leads with what its units owe. But a press that was drawn before they owed it means what it did.
    """
    units = [unit for unit in selectable_units(viewer, picks) if unit.id in picks.units]
    picks = picks.but(unsealed=still_unsealed(viewer, picks.unsealed))

    def listed() -> Iterator[Choice]:
        yield from owed_by(viewer, units, picks.guards)
        yield from _with_what_is_picked(_panels(viewer, units, picks), in_their_turn(viewer, units, _PICKED))
        yield from advised_choice(picks)
        yield from tactics_to_give(viewer, units)

    return next((choice for choice in listed() if choice.id == choice_id), None)


def _to_answer(layout: Layout, viewer: Viewer, units: list[Unit]) -> Layout:
    attacked = [unit for unit in units if unit.incoming]
    defences = (game_choices(unit).defences(unit) for unit in attacked)
    entered = (actions.Defend(unit=unit.id, attack=unit.incoming[0].id, dodged=1) for unit in attacked)
    return layout._replace(
        attacks=[attack for unit in attacked for attack in viewer.projection.attacks_on(unit, viewer.party)],
        owing=[viewer.projection.unit(unit) for unit in units if unit.owes_a_roll],
        defences={attack: rolls for each in defences for attack, rolls in each.items() if rolls},
        may_enter_dodges=_is_any_allowed(viewer, entered),
        guns=gun_choices(viewer, units[0], units[0].answerable, layout.picks.guards) if len(units) == 1 else [],
    )


class _Panels(NamedTuple):
    fire: FirePanel
    helm: Helm | None = None
    hindrance: Refusal | None = None


def _panels(viewer: Viewer, units: list[Unit], picks: Picks) -> _Panels:
    """The fire panel, or the helm while orders are taken, or why the units can have neither."""
    try:
        if not viewer.header.takes_orders:
            return _Panels(fire_panel(viewer, units, picks))
        its_helm = helm(viewer, units, picks)
    except Refusal as refusal:
        return _Panels(FirePanel(picks), hindrance=refusal)
    kept = Picks(units=picks.units, pages=picks.pages, unsealed=picks.unsealed, on_rare_deeds=picks.on_rare_deeds)
    kept = kept.but(destination=its_helm.route and its_helm.route.destination, advice=picks.advice)
    return _Panels(FirePanel(kept), its_helm)


def _with_what_is_picked(panels: _Panels, listed: Iterable[Choice]) -> Iterator[Choice]:
    """Fire or Seal, and then the listed choices. The turn cannot be ended while that would drop a picked order."""
    if panels.fire.attack:
        yield panels.fire.attack
    if panels.helm and not panels.helm.is_sealed:
        yield panels.helm.seal
    unsealed = panels.fire.picks.unsealed
    yield from (choice for choice in listed if not (unsealed and choice.kind in {"done", "next"}))


def _to_act(layout: Layout, viewer: Viewer, units: list[Unit]) -> Layout:
    panels = _panels(viewer, units, layout.picks)
    shown = list(_with_what_is_picked(panels, layout.choices))
    why_not = panels.hindrance
    if shown and shown[0].kind in _PICKED:
        picked = shown.pop(0)
        the_same = next((choice for choice in layout.of_kind("again") if choice.action == picked.action), None)
        try:
            shown.insert(0, the_same._replace(kind=picked.kind) if the_same else viewer.tried(picked))
        except Refusal as refusal:
            why_not = refusal
    shown += viewer.allowed(advised_choice(layout.picks))
    shown += tactics_to_give(viewer, units) if layout.picks.on_rare_deeds else ()
    others = [view.ref for view in layout.selectable if view.ref.id not in layout.picks.units]
    return layout._replace(
        fire=panels.fire,
        helm=panels.helm,
        choices=shown,
        hindrance=why_not,
        amount_forms=_amount_forms(viewer, units[0]) if len(units) == 1 else [],
        shift_form=trust.worth_asking_for(viewer.encounter, viewer.who, actions.ShiftPower, list(SHIFT_BOXES)),
        yet_to_act=[unit.ref for unit in yet_to_act(viewer) if unit.id not in layout.picks.units],
        unsealed=[unit for unit in others if unit.id in layout.picks.unsealed],
        has_finished=not layout.of_kind("again") and all(has_finished(viewer, unit) for unit in units),
        offers_a_plan=viewer.who.is_gm and is_worth_planning(viewer.encounter, viewer.party),
        takes_a_tactic=are_left_to_this_gm(viewer, units) and all(unit.could_fight or unit.position for unit in units),
    )


def _amount_forms(viewer: Viewer, unit: Unit) -> list[AmountForm]:
    smallest = list(game_choices(unit).smallest_deeds(unit))
    forms: dict[AmountForm, type] = {"shift": actions.ShiftPower, "divert": actions.Recharge}
    return [
        form
        for form, kind in forms.items()
        if _is_any_allowed(viewer, (each for each in smallest if isinstance(each, kind)))
    ]


def _is_any_allowed(viewer: Viewer, examples: Iterable[actions.Part]) -> bool:
    """Whether a form is worth offering, going by examples of what could be typed into it."""
    return any(viewer.allowed(Choice("deed", example) for example in examples))


def _surroundings(viewer: Viewer, unit: Unit) -> Surroundings | None:
    if unit.position is None:
        return None
    placed = [viewer.projection.unit(each) for each in viewer.projection.known_units() if each.position]
    reaches = game_choices(unit).reaches(viewer.header, unit.in_action)
    return Surroundings(viewer.projection.unit(unit), unit.position, reaches, placed, viewer.header.zones)
