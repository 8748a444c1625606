"""These rules say what a duellist may do alone, and what needs their opponent's approval in place of a GM's."""

from bot.rules import actions
from bot.rules.actions import Action
from bot.rules.base_unit import Person
from bot.rules.ledger import Ledger
from bot.rules.state.duel import Duel
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.state.party import Audience, Party
from bot.rules.values.refusal import Refusal

_BUILDS_A_FLEET = (
    actions.Add | actions.Remove | actions.Place | actions.EditUnit | actions.EditShield | actions.EditShip
    | actions.Equip | actions.SaveWeapon | actions.RemoveWeapon | actions.SaveSupply | actions.SetCondition
)  # fmt: skip
_RUNS_THE_DUEL = actions.Ready | actions.Concede | actions.End | actions.Configure | actions.SetZone
# An attack or a deed that `trust:gm` forbids is not among these, since its figures could be a secret.
_MAY_BE_ASKED_FOR = (
    _BUILDS_A_FLEET | actions.Restore | actions.Hit | actions.Configure | actions.TechShift | actions.Next | actions.End
    | actions.SetZone | actions.SetOffNova
)  # fmt: skip


def standing(encounter: Encounter, action: Action, who: Audience, party: Party) -> Audience:
    """Work out a person's rights over this action in a duel.

    They come back with `has_leave` if they may take it alone, though it would usually need a GM. An action that no
    approval could allow is refused.
    """
    header = encounter.header
    if not (header.duel and header.live):
        return who
    if who.person not in header.duel.players:
        if not (who.has_leave and isinstance(action, actions.End)):
            raise Refusal("not_a_duellist")
        return who
    parts = actions.parts_of(action)
    for part in parts:
        _must_suit_the_duel(header.duel, part, who.person)
    is_free = all(_is_free(encounter, part, header.duel.side_of(who.person), party) for part in parts)
    return who._replace(has_leave=True) if is_free else who


def _must_suit_the_duel(duel: Duel, action: actions.Part, person: Person) -> None:
    if isinstance(action, actions.Opening):
        raise Refusal("duel_is_going_on")
    is_for_another = isinstance(action, actions.Add) and any(unit.crew != (person,) for unit in action.units)
    if is_for_another or isinstance(action, actions.SetCrew | actions.TakeSeat):
        raise Refusal("duel_has_two_sides")
    if isinstance(action, actions.Add) and action.script:
        raise Refusal("duel_has_no_script")
    if duel.is_mustering and not isinstance(action, _RUNS_THE_DUEL):
        if person in duel.ready:
            raise Refusal("ready_already")
        if not isinstance(action, _BUILDS_A_FLEET):
            raise Refusal("duel_is_mustering")


def _is_free(encounter: Encounter, action: actions.Part, side: str, party: Party) -> bool:
    """Say whether the player of this side may do this without asking, though it would usually need a GM."""
    header = encounter.header
    if len(party.referees(header)) < 2:  # the opponent has been forgotten
        return isinstance(action, _MAY_BE_ASKED_FOR | actions.PlayOn)
    match action:
        case actions.Next():
            return not action.rounds and (header.is_overdue or not Ledger(encounter, party).awaited)
        case actions.End():  # the winner waits, since the loser may have an unseen unit or a salvo on its way
            return header.is_mustering or (bool(header.result) and (header.result.holder != side or header.is_overdue))
        case actions.PlayOn():
            return True
        case actions.EditUnit() if _only_reveals(encounter.unit(action.unit), action.edit):
            return True
    return header.is_mustering and isinstance(action, _BUILDS_A_FLEET)


def _only_reveals(unit: Unit, edit: actions.UnitEdit) -> bool:
    shows_more = edit.visibility == "open" or (edit.visibility == "masked" and unit.visibility == "unseen")
    return shows_more and edit.given().keys() == {"visibility"}


def may_be_asked_for(encounter: Encounter, action: Action) -> bool:
    """Say whether an opponent's approval could allow an action that a duellist may not take alone."""
    return encounter.header.is_a_duel and all(isinstance(part, _MAY_BE_ASKED_FOR) for part in actions.parts_of(action))
