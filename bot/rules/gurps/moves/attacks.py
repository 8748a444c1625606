"""Hits, attacks, and the defender's answer."""

from bot.rules import actions, events, limits
from bot.rules.damage_text import damage_for
from bot.rules.dice import entered_or
from bot.rules.encounter.draft import Draft
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.facings import read_facing
from bot.rules.gurps.moves.screens import donors_to
from bot.rules.gurps.shields.base import Blow
from bot.rules.gurps.success import roll_against
from bot.rules.gurps.unit import GurpsUnit, as_gurps
from bot.rules.identity import Incoming, Ref
from bot.rules.questions import WhichFacing, which_facing
from bot.rules.refusal import Refusal, refuse_options


def hit(draft: Draft, target: GurpsUnit, by: Ref | None, action: actions.Hit) -> WhichFacing | None:
    return _land(draft, target, by, action, action.hits)


def _damage(action: actions.Strike, hits: int) -> Damage:
    damage = damage_for(action.damage)
    refuse_options("range is for Full Thrust; for a GURPS attack, use modifier", range=action.range)
    limits.DICE_A_COMMAND.check(damage.dice * hits)
    return damage


def _land(draft: Draft, target: GurpsUnit, by: Ref | None, action: actions.Strike, hits: int) -> WhichFacing | None:
    damage = _damage(action, hits)
    with entered_or(draft.dice, action.rolled) as cup:
        faces = cup.roll(damage.dice * hits)
    if question := which_facing(target, action.facing, target.shield.facing_names):
        return question
    facing = read_facing(action.facing, target.shield.facing_names)
    wounds = []
    for index in range(hits):
        dice = faces[index * damage.dice : (index + 1) * damage.dice]
        target, wound = target.take(Blow(damage.total(sum(dice)), damage, facing, action.bypass, dice), action.wounding)
        wounds.append(wound)
    draft.change(
        target,
        events.Struck,
        by=by,
        weapon=action.weapon,
        damage=str(damage),
        shield=target.shield.kind,
        facing=facing,
        wounds=tuple(wounds),
        can_shift=bool(donors_to(target, facing)),
        entered=bool(action.rolled),
    )
    return None


def attack(draft: Draft, target: GurpsUnit, by: Ref, action: actions.Attack) -> WhichFacing | None:
    # Whatever could be refused is refused now, not days later when the defender answers.
    limits.HITS.check(action.shots)
    limits.INCOMING.check(len(target.incoming) + 1)
    damage = str(_damage(action, action.shots))
    if action.skill is None:
        raise Refusal("no_weapon_skill")
    check = roll_against(action.skill + action.modifier, draft.dice, action.rolled)
    if question := which_facing(target, action.facing, target.shield.facing_names):
        return question
    facing = read_facing(action.facing, target.shield.facing_names)
    hits = check.hits(action.shots, action.recoil)
    waits = draft.new_id() if hits and not check.critical else None
    if waits:
        incoming = Incoming(
            id=waits,
            by=by,
            weapon=action.weapon or damage,
            damage=damage,
            hits=hits,
            facing=facing,
            bypass=action.bypass,
            wounding=action.wounding,
        )
        target = target.but(incoming=(*target.incoming, incoming))
    draft.change(
        target,
        events.Aimed,
        by=by,
        weapon=action.weapon,
        damage=damage,
        check=check,
        shots=action.shots,
        hits=hits,
        facing=facing,
        attack=waits,
    )
    if hits and not waits:
        _land(draft, target, by, action.but(rolled=()), hits)
    return None


def defend(draft: Draft, action: actions.Defend) -> None:
    unit = as_gurps(draft.unit(action.unit))
    incoming = next((waiting for waiting in unit.incoming if waiting.id == action.attack), None)
    if incoming is None:
        raise Refusal("attack_answered")
    check, dodged = None, action.dodged
    if dodged is None:
        if unit.dodge is None:
            raise Refusal("no_dodge", unit=unit.name)
        check = roll_against(unit.dodge, draft.dice)
        dodged = check.dodges(incoming.hits)
    if dodged > incoming.hits:
        raise Refusal("dodged_too_many", hits=incoming.hits)
    unit = unit.but(incoming=tuple(waiting for waiting in unit.incoming if waiting is not incoming))
    draft.change(unit, events.Dodged, check=check, dodged=dodged, hits=incoming.hits)
    if dodged < incoming.hits:
        strike = actions.Strike(
            target=unit.id,
            damage=incoming.damage,
            weapon=incoming.weapon,
            facing=unit.side_struck(incoming),
            bypass=incoming.bypass,
            wounding=incoming.wounding,
        )
        _land(draft, unit, incoming.by, strike, incoming.hits - dodged)


def check_waiting_attacks(unit: GurpsUnit) -> None:
    """For a unit from a file, whose attacks were never checked as they were made."""
    for waiting in unit.incoming:
        limits.DICE_A_COMMAND.check(waiting.hits * damage_for(waiting.damage).dice)
