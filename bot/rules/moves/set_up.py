"""Adding, editing, arming and removing units."""

from bot.rules import actions, events
from bot.rules.moves.arrivals import claim_name, join, take_out
from bot.rules.moves.draft import Draft
from bot.rules.moves.enemy import follow_a_new_name
from bot.rules.moves.fights import house_rules, open_encounter
from bot.rules.moves.games import game_of
from bot.rules.moves.gurps.gear import with_supplies
from bot.rules.moves.script import take_on
from bot.rules.state.encounter import Header, Unit
from bot.rules.values import limits
from bot.rules.values.names import find, folded
from bot.rules.values.refusal import Refusal


def add(draft: Draft, action: actions.Add) -> None:
    if not draft.header.live:
        open_encounter(draft, house_rules(draft.header), by_adding=True)
    limits.UNITS.check(len(action.units))
    limits.ALL_UNITS.check(len(draft.units) + len(draft.absent) + len(action.units))
    newcomers = []
    for unit in action.units:
        newcomer = _enlisted(draft.header, unit.but(id=0))
        if not newcomer.absence:
            claim_name(draft, newcomer)
        newcomers += join(draft, [newcomer])
    if action.script:
        take_on(draft, action.script, newcomers)


def _enlisted(header: Header, unit: Unit) -> Unit:
    """Fit a new unit to the fight.

    In a duel, it joins its owner's side, has no open seat, and is unseen until both fleets are ready.
    """
    duel = header.duel
    if duel is None:
        return unit.but(in_a_duel=False) if unit.in_a_duel else unit
    owner = next((person for person in unit.crew if person in duel.players), None)
    unit = unit.but(in_a_duel=True, side=duel.side_of(owner) if owner else unit.side, seats=None)
    return unit.but(visibility="unseen", once_ready=unit.visibility) if duel.is_mustering else unit


def remove(draft: Draft, action: actions.Remove) -> None:
    take_out(draft, draft.unit(action.unit))


def edit_unit(draft: Draft, action: actions.EditUnit) -> None:
    unit = draft.unit(action.unit)
    limits.VELOCITY.check(action.edit.thrust or 0)
    limits.CREW.check(action.edit.seats or 0)
    edited = game_of(unit).edited(unit.mustered(), action.edit)
    if unit.in_a_duel and (edited.side != unit.side or edited.seats):
        raise Refusal("duel_has_two_sides")
    if unit.once_ready:
        edited = edited.but(visibility="unseen", once_ready=edited.visibility)
    if action.edit.name is not None or (unit.in_a_duel and action.edit.visibility):
        claim_name(draft, edited)
    draft.edit(edited, action.edit.given())
    if edited.name != unit.name:
        follow_a_new_name(draft, unit.name, edited.name)


def set_crew(draft: Draft, action: actions.SetCrew) -> None:
    unit = draft.unit(action.unit)
    if (action.person in unit.crew) != action.remove:
        raise Refusal("already_so")
    crew = tuple(person for person in unit.crew if person != action.person)
    if not action.remove:
        crew += (action.person,)
        limits.CREW.check(len(crew))
    draft.change(unit.but(crew=crew), events.CrewChanged, person=action.person, removed=action.remove)


def take_seat(draft: Draft, action: actions.TakeSeat) -> None:
    unit = draft.unit(action.unit)
    staying = (person for person in unit.crew if person not in (*action.leaving, action.person))
    seated = unit.but(crew=(*staying, action.person))
    draft.must_change(seated, events.CrewChanged, person=action.person, removed=False)


def equip(draft: Draft, action: actions.Equip) -> None:
    unit = draft.unit(action.unit)
    if action.weapons is not None:
        limits.WEAPONS.check(len(action.weapons))
        game = game_of(unit)
        unit = game.with_weapons(unit, tuple(map(game.checked_weapon, action.weapons)))
    if action.supplies is not None:
        unit = with_supplies(unit, action.supplies)
    draft.edit(unit, (name for name in ("weapons", "supplies") if getattr(action, name) is not None))


def save_weapon(draft: Draft, action: actions.SaveWeapon) -> None:
    unit = draft.unit(action.unit)
    weapon = game_of(unit).checked_weapon(action.weapon)
    weapons = {folded(old.name): old for old in unit.weapons} | {folded(weapon.name): weapon}
    limits.WEAPONS.check(len(weapons))
    draft.change(unit.armed(tuple(weapons.values()), weapon.name), events.Armed, weapon=weapon)


def remove_weapon(draft: Draft, action: actions.RemoveWeapon) -> None:
    unit = draft.unit(action.unit)
    weapons = {weapon.name: weapon for weapon in unit.weapons}
    weapon = weapons.pop(find(action.name, weapons, "weapon"))
    draft.change(unit.armed(tuple(weapons.values()), weapon.name), events.Armed, weapon=weapon, removed=True)
