"""Suggest turns advice into a console's picks. A GM's console has a menu of tactics in its place."""

from collections.abc import Iterator, Sequence

from bot.rules import actions
from bot.rules.base_unit import Aim
from bot.rules.choices.answers import is_called_on
from bot.rules.choices.choice import Choice, Viewer
from bot.rules.console.picks import Picks
from bot.rules.console.units import selectable_units, units_to_open_on, yet_to_act
from bot.rules.map.zones import seen_zones
from bot.rules.state.encounter import Unit
from bot.rules.tactics.advice import Advice, advice_for
from bot.rules.values.tactic import Tactic, TacticKind

_MARKS_OF_A_KIND = 6
_USUAL_FLIGHT = 30  # percent


def advised(viewer: Viewer, picks: Picks) -> Picks:
    """Give the picks that `fight` would make. If the picked unit has nothing to do, they are for the next that has."""
    selectable = selectable_units(viewer, picks)
    lead = (
        next((unit for unit in selectable if unit.id in picks.units), None) or units_to_open_on(viewer, selectable)[0]
    )
    if is_called_on(lead):
        return Picks(units=(lead.id,), unsealed=picks.unsealed)
    to_advise = [lead, *(unit for unit in yet_to_act(viewer) if unit is not lead and not is_called_on(unit))]
    if viewer.header.takes_orders and picks.advice:  # an order has just been sealed, and is not thought over again
        to_advise = [unit for unit in to_advise if not unit.has_its_order]
    for unit in to_advise:
        if (advice := advice_for(viewer, unit)).action:
            return _picks_for(advice, Picks(units=(unit.id,), unsealed=picks.unsealed, advice=advice))
    return Picks(units=(lead.id,), unsealed=picks.unsealed, advice=advice_for(viewer, lead) if to_advise else None)


def _picks_for(advice: Advice, picks: Picks) -> Picks:
    action = advice.action
    if isinstance(action, actions.Plot):
        return picks.but(unsealed=picks.unsealed | {action.unit: action.orders})
    if isinstance(action, actions.Attack):
        aim = Aim(facing=action.facing, range=action.range, arc=action.arc)
        return picks.but(target=action.target, weapon=action.weapon, aim=aim, location=action.location)
    return picks


def advised_choice(picks: Picks) -> Iterator[Choice]:
    """Yield the move or the deed that is advised. An attack or an order needs none, since it has Fire or Seal."""
    action = picks.advice and picks.advice.action
    if action and not isinstance(action, actions.Attack | actions.Plot):
        yield Choice("advised", action)


def are_left_to_this_gm(viewer: Viewer, units: Sequence[Unit]) -> bool:
    """Say whether the viewer is a GM, and no player runs any of these units."""
    return viewer.who.is_gm and not any(map(viewer.party.players_of, units))


def tactics_to_give(viewer: Viewer, units: Sequence[Unit]) -> Iterator[Choice]:
    """Yield a choice for each tactic that a GM might give these units, if no player runs them."""
    if are_left_to_this_gm(viewer, units):
        for tactic in _tactics(viewer, units):
            edit = actions.UnitEdit(tactic=tactic)
            if edits := [actions.EditUnit(unit=unit.id, edit=edit) for unit in units if unit.tactic != tactic]:
                yield Choice("tactic", actions.together(edits))


def _tactics(viewer: Viewer, units: Sequence[Unit]) -> Iterator[Tactic]:
    lead, own = units[0], {unit.id for unit in units}
    present = lead.tactic
    others = (unit for unit in viewer.others_like(lead) if unit.id not in own and unit.visibility != "unseen")
    standing = [unit for unit in others if not unit.has_fallen]
    marks: dict[TacticKind, list[str]] = {
        "fight": [""],
        "nearest": [""],
        "hold": [""],
        "flee": [""],
        "attack": [unit.name for unit in standing if not lead.is_allied_with(unit)],
        "guard": [unit.name for unit in standing if lead.is_allied_with(unit)],
        "go to": [zone.name for zone in seen_zones(viewer.header.zones) if zone.at and lead.position],
    }
    if present.kind != "flee":
        yield present.but(flees_below=0 if present.flees_below else _USUAL_FLIGHT)
    for kind, names in marks.items():
        yield from (Tactic(kind=kind, mark=name, flees_below=present.flees_below) for name in names[:_MARKS_OF_A_KIND])
