"""The layout of a console: which units it is for, and their choices, arranged around what has been picked."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from bot.rules import actions, trust
from bot.rules.base_unit import Ref
from bot.rules.choices.answers import GunChoice, gun_choices, is_called_on
from bot.rules.choices.choice import Choice, Kind, Viewer
from bot.rules.choices.choice_list import candidates, choices
from bot.rules.choices.forecast import Reaches
from bot.rules.choices.game_choices import game_choices
from bot.rules.console.fire_panel import FirePanel, fire_panel
from bot.rules.console.helm import Helm, helm
from bot.rules.console.picks import SHIFT_BOXES, Picks
from bot.rules.map.geometry import Position
from bot.rules.moves.sealed_orders import can_take_an_order
from bot.rules.secrecy.views import AttackView, UnitView
from bot.rules.state.encounter import Header, Unit
from bot.rules.state.gate import hindrance
from bot.rules.state.turn_order import in_order, units_up
from bot.rules.values.names import folded, without_number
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


class Layout(NamedTuple):
    """All that a console shows, with nothing that its viewer may not see."""

    units: Sequence[UnitView]  # whose console it is
    selectable: Sequence[UnitView]  # all whose console it could be
    groups: dict[str, list[int]]  # the like ones among those, by name, which can be picked in one tap
    may_pick_several: bool
    acted: Collection[int]  # or while orders are taken, those that have one
    surroundings: Surroundings | None
    fire: FirePanel
    helm: Helm | None = None
    choices: Sequence[Choice] = ()
    hindrance: Refusal | None = None  # why there is no Fire or Seal, unless that is for want of a pick

    # For units that are free to act.
    amount_forms: Sequence[AmountForm] = ()
    shift_form: Sequence[str] = ()  # the fields of `ShiftPower` that its form asks for
    yet_to_act: Sequence[Ref] = ()  # the viewer's other units, whose turn Done would end too

    # For units that must first answer or roll.
    attacks: Sequence[AttackView] = ()
    owing: Sequence[UnitView] = ()  # HT rolls
    dodge_chances: Sequence[float] = ()  # one for each attack that can be dodged
    may_enter_dodges: bool = False
    guns: Sequence[GunChoice] = ()  # for point defence, where the console is one ship's

    @property
    def picks(self) -> Picks:
        return self.fire.picks

    @property
    def is_all_ordnance(self) -> bool:
        return all(attack.ordnance is not None for attack in self.attacks)

    def of_kind(self, *kinds: Kind) -> list[Choice]:
        return [choice for choice in self.choices if choice.kind in kinds]


def lay_out(viewer: Viewer, picks: Picks) -> Layout:
    """The console for these picks. If none of their units can be had, it opens on others."""
    selectable = selectable_units(viewer, picks)
    units = [unit for unit in selectable if unit.id in picks.units]
    if not units:
        units = _units_to_open_on(viewer, selectable)
        picks = Picks()
    picks = picks.but(units=tuple(unit.id for unit in units))
    layout = Layout(
        units=[viewer.projection.unit(unit) for unit in units],
        selectable=[viewer.projection.unit(unit) for unit in selectable],
        groups=_groups(unit for unit in selectable if viewer.who.is_gm or unit.is_a_fighter_group),
        may_pick_several=viewer.who.is_gm,
        acted={unit.id for unit in selectable if _has_acted(viewer.header, unit)},
        surroundings=_surroundings(viewer, units[0]),
        fire=FirePanel(picks),
        choices=choices(viewer, units, leaving_out=_PICKED, guards=picks.guards),
    )
    return _to_answer(layout, viewer, units) if any(map(is_called_on, units)) else _to_act(layout, viewer, units)


def choice_with_id(viewer: Viewer, picks: Picks, choice_id: int) -> Choice | None:
    """The choice that a press names, if it is still among the candidates. It is checked as it is played."""
    units = [unit for unit in selectable_units(viewer, picks) if unit.id in picks.units]
    listed = candidates(viewer, units, leaving_out=_PICKED, guards=picks.guards)
    if not any(map(is_called_on, units)):
        listed = _with_what_is_picked(_panels(viewer, units, picks), listed)
    return next((choice for choice in listed if choice.id == choice_id), None)


def _to_answer(layout: Layout, viewer: Viewer, units: list[Unit]) -> Layout:
    attacked = [unit for unit in units if unit.incoming]
    entered = (actions.Defend(unit=unit.id, attack=unit.incoming[0].id, dodged=1) for unit in attacked)
    return layout._replace(
        attacks=[attack for unit in attacked for attack in viewer.projection.attacks_on(unit, viewer.party)],
        owing=[viewer.projection.unit(unit) for unit in units if unit.owes_a_roll],
        dodge_chances=[chance for unit in attacked for chance in game_choices(unit).dodge_chances(unit)],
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
            picks = picks.but(orders=None)
            return _Panels(fire_panel(viewer, units, picks))
        its_helm = helm(viewer, units, picks)
    except Refusal as refusal:
        return _Panels(FirePanel(picks), hindrance=refusal)
    return _Panels(FirePanel(Picks(units=picks.units, pages=picks.pages, orders=its_helm.orders)), its_helm)


def _with_what_is_picked(panels: _Panels, listed: Iterable[Choice]) -> Iterator[Choice]:
    """Fire or Seal, and then the listed choices. The turn cannot be ended while that would drop a picked order."""
    if panels.fire.attack:
        yield panels.fire.attack
    if panels.helm and not panels.helm.is_sealed:
        yield panels.helm.seal
    is_unsaved = panels.helm and panels.helm.is_unsaved
    yield from (choice for choice in listed if not (is_unsaved and choice.kind in {"done", "next"}))


def _to_act(layout: Layout, viewer: Viewer, units: list[Unit]) -> Layout:
    panels = _panels(viewer, units, layout.picks)
    shown = list(_with_what_is_picked(panels, layout.choices))
    why_not = panels.hindrance
    tried_already = [choice.action for choice in layout.of_kind("again")]
    if shown and shown[0].kind in _PICKED and shown[0].action not in tried_already:
        try:
            viewer.tried(shown[0])
        except Refusal as refusal:
            why_not = refusal
            del shown[0]
    return layout._replace(
        fire=panels.fire,
        helm=panels.helm,
        choices=shown,
        hindrance=why_not,
        amount_forms=_amount_forms(viewer, units[0]) if len(units) == 1 else [],
        shift_form=trust.worth_asking_for(viewer.encounter, viewer.who, actions.ShiftPower, list(SHIFT_BOXES)),
        yet_to_act=[unit.ref for unit in _yet_to_act(viewer) if unit.id not in layout.picks.units],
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
    return Surroundings(viewer.projection.unit(unit), unit.position, reaches, placed)


# Which units a console is for


def selectable_units(viewer: Viewer, picks: Picks) -> list[Unit]:
    """The units that the viewer runs, with their own first. The destroyed are left out, unless there is no other."""
    run = [unit for unit in viewer.encounter.units if viewer.who.runs(unit)]
    if not run:
        raise Refusal("no_unit_of_yours")
    standing = [unit for unit in run if not unit.in_action.destroyed or unit.incoming or picks.units == (unit.id,)]
    return sorted(standing or run, key=lambda unit: viewer.person not in viewer.party.crew_of(unit))


def _has_acted(header: Header, unit: Unit) -> bool:
    return unit.has_its_order if header.takes_orders else unit.id in header.acted


def _is_able(header: Header, unit: Unit) -> bool:
    return can_take_an_order(unit) if header.takes_orders else not hindrance(unit.in_action)


def _yet_to_act(viewer: Viewer) -> list[Unit]:
    header = viewer.header
    if viewer.person in header.done:
        return []
    up = units_up(viewer.encounter) if header.in_turns else viewer.encounter.units
    crew_of = viewer.party.acting_for if header.is_plotted else viewer.party.crew_of
    return [
        unit
        for unit in up
        if viewer.person in crew_of(unit) and _is_able(header, unit) and not _has_acted(header, unit)
    ]


def _units_to_open_on(viewer: Viewer, selectable: list[Unit]) -> list[Unit]:
    """Any that must answer or roll, or else one that has yet to act. A GM also gets those that last fired with it."""
    header, is_gm = viewer.header, viewer.who.is_gm
    own = [unit for unit in selectable if viewer.person in viewer.party.crew_of(unit)] or selectable
    if header.is_plotted:  # where a GM is not waited for on a player's behalf
        own = [unit for unit in own if viewer.person in viewer.party.acting_for(unit)] or own
    if called_on := list(filter(is_called_on, own)):
        return called_on if is_gm else called_on[:1]
    if header.takes_orders:  # the unseen come first, since the move does not wait for them
        return [
            min(own, key=lambda unit: (not _is_able(header, unit), unit.has_its_order, unit.visibility != "unseen"))
        ]
    up = {unit.id for unit in units_up(viewer.encounter)}

    def rank(unit: Unit) -> tuple[bool, bool, bool]:
        return unit.in_action.sits_out and unit.id not in up, unit.id not in up, unit.id in header.acted

    lead = min(in_order(own, header.order), key=lambda unit: (*rank(unit), not unit.weapons))
    fired_together = lead.last_attack.together if lead.last_attack and is_gm else ()
    return [unit for unit in own if unit.id in fired_together and rank(unit) == rank(lead)] or [lead]


def _groups(units: Iterable[Unit]) -> dict[str, list[int]]:
    """The ids of able units whose names differ only in a number, under the name that they share."""
    alike: dict[str, list[Unit]] = {}
    for unit in units:
        if not hindrance(unit.in_action):
            alike.setdefault(folded(without_number(unit.name)), []).append(unit)
    return {without_number(group[0].name): [unit.id for unit in group] for group in alike.values() if len(group) > 1}
