"""Hits, attacks, and the defender's answer."""

from bot.rules import actions, events, limits
from bot.rules.damage_text import damage_for
from bot.rules.dice import entered_or
from bot.rules.encounter.draft import Draft
from bot.rules.gurps import waiting
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.facings import read_facing
from bot.rules.gurps.moves.screens import donors_to
from bot.rules.gurps.notation import read_stored_damage
from bot.rules.gurps.success import roll_against
from bot.rules.gurps.unit import GurpsUnit, as_gurps
from bot.rules.identity import Incoming, Landed, Ref
from bot.rules.questions import WhichFacing, which_facing
from bot.rules.refusal import Refusal, refuse_options


def hit(draft: Draft, target: GurpsUnit, by: Ref | None, action: actions.Hit) -> WhichFacing | None:
    return _land(draft, target, by, action, _damage(action, action.hits), action.hits)


def _damage(action: actions.Strike, hits: int) -> Damage:
    damage = damage_for(action.damage)
    refuse_options("it is for Full Thrust. In GURPS, range is a modifier to /attack", range=action.range)
    limits.DICE_A_COMMAND.check(damage.dice * hits)
    return damage


def _land(
    draft: Draft, target: GurpsUnit, by: Ref | None, action: actions.Strike, damage: Damage, hits: int
) -> WhichFacing | None:
    with entered_or(draft.dice, action.rolled) as cup:
        faces = cup.roll(damage.dice * hits)
    if question := which_facing(target, action.facing, target.shield.facing_names):
        return question
    dice = [faces[index * damage.dice : (index + 1) * damage.dice] for index in range(hits)]
    landed = Landed(
        damage=str(damage),
        points=tuple(damage.total(sum(roll)) for roll in dice),
        facing=read_facing(action.facing, target.shield.facing_names),
        bypass=action.bypass,
        wounding=action.wounding,
    )
    target, wounds = target.struck(landed, dice)
    if target.incoming:
        waiting.check_overtaking(target, draft.units.values())
    draft.change(
        target,
        events.Struck,
        by=by,
        weapon=action.weapon,
        damage=landed.damage,
        shield=target.shield.kind,
        facing=landed.facing,
        wounds=wounds,
        can_shift=bool(donors_to(target, landed.facing)),
        entered=bool(action.rolled),
    )
    return None


def attack(draft: Draft, target: GurpsUnit, by: Ref, action: actions.Attack) -> WhichFacing | None:
    # Whatever could be refused is refused now, not days later when the defender answers.
    limits.HITS.check(action.shots)
    answers_at_once = draft.auto_rolls(target)
    if not answers_at_once:
        limits.INCOMING.check(len(target.incoming) + 1)
    damage = _damage(action, action.shots)
    if action.skill is None:
        raise Refusal("no_weapon_skill")
    check = roll_against(action.skill + action.modifier, draft.dice, action.rolled)
    if question := which_facing(target, action.facing, target.shield.facing_names):
        return question
    facing = read_facing(action.facing, target.shield.facing_names)
    hits = check.hits(action.shots, action.recoil)
    # The id is taken even for a destroyed target, which an amendment may bring back to answer.
    attack_id = draft.new_id() if hits and not check.critical else None
    may_be_dodged = bool(attack_id) and not target.destroyed
    waits = attack_id if may_be_dodged and not answers_at_once else None
    if waits:
        incoming = Incoming(
            id=waits,
            by=by,
            weapon=action.weapon or str(damage),
            damage=str(damage),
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
        damage=str(damage),
        check=check,
        shots=action.shots,
        hits=hits,
        facing=facing,
        attack=waits,
        overrides=action.overrides(draft.unit(by.id)),
        auto_rolled=may_be_dodged and answers_at_once,
    )
    if may_be_dodged and answers_at_once:
        hits -= _dodge(draft, target, hits, None if target.can_dodge else 0)
    if hits and not waits:
        _land(draft, target, by, action.but(rolled=()), damage, hits)
    return None


def defend(draft: Draft, action: actions.Defend) -> None:
    unit = as_gurps(draft.unit(action.unit))
    incoming = next((attack for attack in unit.incoming if attack.id == action.attack), None)
    if incoming is None:
        raise Refusal("attack_answered")
    dodged = 0 if action.if_able and not unit.can_dodge else action.dodged
    if unit.destroyed and dodged != 0:
        raise Refusal("destroyed_cannot_dodge", unit=unit.name)
    unit, since = waiting.back_to(unit, incoming)
    draft.units[unit.id] = unit
    if hits := incoming.hits - _dodge(draft, unit, incoming.hits, dodged, action.modifier, incoming.by):
        strike = actions.Strike(
            target=unit.id,
            damage=incoming.damage,
            weapon=incoming.weapon,
            facing=unit.side_struck(incoming),
            bypass=incoming.bypass,
            wounding=incoming.wounding,
        )
        _land(draft, unit, incoming.by, strike, read_stored_damage(incoming.damage), hits)
    _catch_up(draft, as_gurps(draft.unit(unit.id)), since)


def _dodge(
    draft: Draft, unit: GurpsUnit, hits: int, dodged: int | None, modifier: int = 0, by: Ref | None = None
) -> int:
    check = None
    if dodged is None:
        if unit.effective_dodge is None:
            raise Refusal("no_dodge", unit=unit.name)
        check = roll_against(unit.effective_dodge + modifier, draft.dice)
        dodged = check.dodges(hits)
    if dodged > hits:
        raise Refusal("dodged_too_many", hits=hits)
    draft.change(
        unit, events.Dodged, check=check, dodged=dodged, hits=hits, reeling=unit.reeling, modifier=modifier, by=by
    )
    return dodged


def _catch_up(draft: Draft, unit: GurpsUnit, since: list[waiting.Entry]) -> None:
    later, ticks, hits, milestones = waiting.play_on(unit, since)
    idle = later.idle_order(unit) if ticks else None
    if idle or hits or later.condition() != unit.condition():
        draft.change(later, events.CaughtUp, ticks=ticks, hits=hits, milestones=milestones, idle=idle)
    draft.units[unit.id] = later
