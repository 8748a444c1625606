"""Hits, attacks, and the defender's answer."""

from typing import Any

from bot.rules import actions, events, limits
from bot.rules.encounter.draft import Draft
from bot.rules.gurps import firing, waiting
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.facings import read_facing
from bot.rules.gurps.moves import blasts
from bot.rules.gurps.moves.hits import damage_of, land
from bot.rules.gurps.notation import read_stored_damage
from bot.rules.gurps.success import roll_against
from bot.rules.gurps.unit import GurpsUnit, as_gurps
from bot.rules.identity import Incoming, Ref
from bot.rules.questions import WhichFacing, which_facing
from bot.rules.refusal import Refusal, refuse_options


def _unsettled(draft: Draft, target: GurpsUnit, action: actions.Strike, damage: Damage) -> WhichFacing | None:
    if action.blast:
        return blasts.unsettled(draft, action, damage)
    return which_facing(target, action.facing, target.shield.facing_names)


def hit(draft: Draft, target: GurpsUnit, by: Ref | None, action: actions.Hit) -> WhichFacing | None:
    damage = damage_of(action, action.hits)
    refuse_options("in GURPS it is for /attack. A blast takes distances: Tom@2", range=action.range)
    if question := _unsettled(draft, target, action, damage):
        return question
    (blasts.explode if action.blast else land)(draft, by, action, damage, action.hits)
    return None


def attack(draft: Draft, target: GurpsUnit, by: Ref, action: actions.Attack) -> WhichFacing | None:
    # Whatever could be refused is refused now, not days later when the defender answers.
    limits.HITS.check(action.shots)
    if not (draft.auto_rolls(target) or action.blast):
        limits.INCOMING.check(len(target.incoming) + 1)
    damage = damage_of(action, action.shots)
    shot, told = _fire(draft, target, action, damage)
    check = roll_against(shot.to_hit.level, draft.dice, action.rolled)
    if question := _unsettled(draft, target, action, damage):
        return question

    hits, as_it_lands = check.hits(shot.shots, action.recoil), action.but(rolled=())
    told |= {"by": by, "weapon": action.weapon, "check": check, "hits": hits}
    target = as_gurps(draft.unit(target.id))  # it may be the attacker, who has just paid
    if action.blast:
        missed_by = None if hits else max(1, -check.margin)
        draft.change(target, events.Aimed, facing="screen", attack=None, at_a_spot=True, missed_by=missed_by, **told)
        if hits:
            blasts.explode(draft, by, as_it_lands, damage, hits, halved=shot.halved)
        return None

    facing, answers_at_once = read_facing(action.facing, target.shield.facing_names), draft.auto_rolls(target)
    # The id is taken even for a destroyed target, which an amendment may bring back to answer.
    attack_id = draft.new_id() if hits and not check.critical else None
    may_be_dodged = bool(attack_id) and not (target.destroyed or target.helpless)
    waits = attack_id if may_be_dodged and not answers_at_once else None
    if waits:
        incoming = Incoming(
            id=waits,
            by=by,
            weapon=action.weapon or told["damage"],
            damage=told["damage"],
            hits=hits,
            facing=facing,
            bypass=action.bypass,
            wounding=action.wounding,
            location=target.place_struck(damage.location, action.facing),
            halved=shot.halved,
        )
        target = target.but(incoming=(*target.incoming, incoming))
    draft.change(target, events.Aimed, facing=facing, attack=waits, auto_rolled=may_be_dodged and not waits, **told)
    if may_be_dodged and not waits:
        hits -= _dodge(draft, target, hits, None if target.can_dodge else 0)
    if hits and not waits:
        land(draft, by, as_it_lands, damage, hits, halved=shot.halved)
    return None


def _fire(
    draft: Draft, target: GurpsUnit, action: actions.Attack, damage: Damage
) -> tuple[firing.Shot, dict[str, Any]]:
    """The attacker's side of it: may it, at what level, and at what cost. With the facts for its event."""
    attacker, at_first = draft.unit(action.by), draft.unit_at_first(action.by)
    weapon = attacker.weapon_named(action.weapon)
    if isinstance(at_first, GurpsUnit):
        if not draft.is_a_replay:  # an amendment can leave a roll owed that nobody could have made
            firing.must_be_up_to_date(at_first, weapon)
        if at_first.status.has("stunned") and not (draft.is_a_replay and at_first.status.owed):
            raise Refusal("stunned", unit=attacker.name)
    shot = firing.shot_of(attacker, action, target.size, damage.location)
    told: dict[str, Any] = {
        "damage": str(damage._replace(location=None)),
        "shots": shot.shots,
        "shots_wanted": action.shots if action.shots > shot.shots else None,
        "to_hit": shot.to_hit,
        "location": damage.location,
        "halved": shot.halved,
        "overrides": action.overrides(attacker),
    }
    if weapon and isinstance(attacker, GurpsUnit):
        draft.units[attacker.id], told["ammo_left"], told["power"] = firing.paid_for(attacker, weapon, shot.shots)
    if not action.as_in_format_1:
        shot.to_hit.must_have_a_chance()
    return shot, told


def defend(draft: Draft, action: actions.Defend) -> None:
    unit = as_gurps(draft.unit(action.unit))
    incoming = next((attack for attack in unit.incoming if attack.id == action.attack), None)
    if incoming is None:
        raise Refusal("attack_answered")
    dodged = 0 if action.if_able and not unit.can_dodge else action.dodged
    if unit.destroyed and dodged != 0:
        raise Refusal("destroyed_cannot_dodge", unit=unit.name)
    if unit.helpless and dodged != 0:
        raise Refusal("helpless_cannot_dodge", unit=unit.name, condition=unit.helpless)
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
        damage = read_stored_damage(incoming.damage)
        damage = damage._replace(location=incoming.location or damage.location)
        land(draft, incoming.by, strike, damage, hits, halved=incoming.halved)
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
    hampered = {"reeling": unit.reeling, "penalties": unit.status.to_dodge, "modifier": modifier}
    draft.change(unit, events.Dodged, check=check, dodged=dodged, hits=hits, by=by, **hampered)
    return dodged


def _catch_up(draft: Draft, unit: GurpsUnit, since: list[waiting.Entry]) -> None:
    later, ticks, hits, milestones = waiting.play_on(unit, since)
    idle = later.idle_order(unit) if ticks else None
    if idle or hits or later.condition() != unit.condition():
        draft.change(later, events.CaughtUp, ticks=ticks, hits=hits, milestones=milestones, idle=idle)
    draft.units[unit.id] = later
