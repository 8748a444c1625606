"""A hit, an attack, and the defender's answer to an attack."""

from typing import Any, NamedTuple

from bot.rules import actions, events
from bot.rules.base_unit import Incoming, Ref
from bot.rules.gurps import late_answers
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.damage_notation import read_stored_damage
from bot.rules.gurps.defences import (
    DefenceRoll,
    Threat,
    defence_rolls,
    defences_to_offer,
    having_made,
    threat_of,
    why_it_cannot,
)
from bot.rules.gurps.facings import read_facing
from bot.rules.gurps.gurps_unit import GurpsUnit, as_gurps
from bot.rules.gurps.to_hit import hits_scored, is_a_near_miss, must_suit_its_aim
from bot.rules.moves.damage_text import damage_for
from bot.rules.moves.draft import Draft
from bot.rules.moves.gurps import blasts, novas
from bot.rules.moves.gurps.hits import damage_of, land, protection_among, protection_of
from bot.rules.moves.gurps.ranges import must_be_in_reach
from bot.rules.moves.gurps.shots import (
    Cost,
    ShotToRoll,
    against_the_target,
    must_be_up_to_date,
    paid_for,
    shot_of,
    weapon_of,
)
from bot.rules.questions import WhichFacing, which_facing
from bot.rules.values import limits
from bot.rules.values.effects import of_kinds
from bot.rules.values.refusal import Refusal, refuse_options
from bot.rules.values.success import LEAST_SKILL, Check, roll_against


def _damage(draft: Draft, action: actions.Strike, hits: int) -> Damage:
    """The damage of a hit or an attack, with its dice counted as though every shot hit."""
    damage = damage_of(action, hits, read_stored_damage if draft.waives_checks else damage_for)
    draft.ask_for_dice(damage.all_dice * hits)
    return damage


def _facing_question(
    draft: Draft, target: GurpsUnit, action: actions.Strike, damage: Damage, hits: int
) -> WhichFacing | None:
    if action.blast:
        blasts.check_limits(draft, action, damage, hits)
        return blasts.unsettled(draft, action, damage)
    return which_facing(target, action.facing, target.shield.facing_names)


def hit(draft: Draft, target: GurpsUnit, by: Ref | None, action: actions.Hit) -> WhichFacing | None:
    damage = _damage(draft, action, action.hits)
    refuse_options("that is for Full Thrust", system=action.system)
    with draft.unless_waived():
        refuse_options("in GURPS it is for /attack. A blast takes distances: Tom@2", range=action.range)
    if question := _facing_question(draft, target, action, damage, action.hits):
        return question
    if action.blast:
        blasts.explode(draft, by, action, damage, action.hits)
    else:
        land(draft, by, action, damage, action.hits)
    return None


class _RolledAttack(NamedTuple):
    """An attack that has been paid for and rolled."""

    by: Ref
    action: actions.Attack
    damage: Damage
    shot: ShotToRoll
    cost: Cost
    check: Check
    is_melee: bool
    amp: int  # what the attacker's full pools add, if it hits

    @property
    def hits(self) -> int:
        if self.check.skill < LEAST_SKILL:
            return 0
        return hits_scored(self.check, self.damage.location, self.shot.shots, self.action.recoil)

    @property
    def near_miss(self) -> bool:
        return is_a_near_miss(self.check, self.damage.location)

    @property
    def as_it_lands(self) -> Damage:
        return self.damage._replace(location="torso") if self.near_miss else self.damage

    @property
    def damage_text(self) -> str:
        return str(self.damage._replace(location=None))

    def add_event(self, draft: Draft, target: GurpsUnit, **facts: Any) -> None:
        action, shot = self.action, self.shot
        draft.change(
            target,
            events.Aimed,
            by=self.by,
            weapon=action.weapon,
            damage=self.damage_text,
            location=self.damage.location,
            near_miss=self.near_miss,
            is_melee=self.is_melee,
            halved=shot.halved,
            to_hit=shot.to_hit,
            check=self.check,
            hits=self.hits,
            shots=shot.shots,
            shots_wanted=action.shots if action.shots > shot.shots else None,
            overrides=action.overrides(draft.unit(action.by)),
            **self.cost._asdict(),
            **facts,
        )


def attack(draft: Draft, target: GurpsUnit, by: Ref, action: actions.Attack) -> WhichFacing | None:
    # Whatever could be refused is refused now, not days later when the defender answers.
    if not action.damage:
        raise Refusal("not_a_target_for_ships", unit=target.name)
    refuse_options("that is for Full Thrust", system=action.system, arc=action.arc)
    limits.HITS.check(action.shots)
    if not (draft.auto_rolls(target) or draft.cannot_wait(target) or action.blast):
        limits.INCOMING.check(len(target.incoming) + 1)
    damage = _damage(draft, action, action.shots)
    with draft.unless_waived():
        must_suit_its_aim(damage)
    attacker = draft.as_it_fires(action.by)
    if isinstance(attacker, GurpsUnit) and not draft.is_a_replay:  # in a replay, nobody could have answered or rolled
        must_be_up_to_date(attacker, attacker.weapon_named(action.weapon))
    weapon = weapon_of(attacker, action)
    must_be_in_reach(draft.header, attacker, weapon, target, action.range)
    on_the_target = against_the_target(weapon, action, target.influences(draft.header.zones))
    influences = draft.influences_on(draft.unit(action.by), "to_hit") + draft.felt_by(target, on_the_target)
    shot = shot_of(draft.unit(action.by).in_action, action, target.size, damage.location, influences)
    cost = _pay(draft, action, shot.shots)
    if target.visibility == "open" or action.blast:  # a refusal would give a hidden unit's size away
        with draft.unless_waived():
            shot.to_hit.must_have_a_chance()
    dice = draft.dice.for_roll("to hit", by.id, target.id, damage.formula)
    check = roll_against(shot.to_hit.level, dice, action.rolled)
    if question := _facing_question(draft, target, action, damage, action.shots):
        return question

    as_it_fires = draft.unit(action.by)
    amp = as_it_fires.ready_amp
    rolled = _RolledAttack(by, action.but(rolled=()), damage, shot, cost, check, weapon.is_melee, amp)
    target = as_gurps(draft.unit(target.id))  # it may be the attacker, who has just paid
    if action.blast:
        _at_a_spot(draft, target, rolled)
    else:
        _at_a_unit(draft, target, rolled)
    if amp and rolled.hits:
        draft.change(as_gurps(draft.unit(action.by)).having_amped(as_gurps(as_it_fires)), events.Amped, points=amp)
    return None


def _pay(draft: Draft, action: actions.Attack, shots: int) -> Cost:
    attacker = draft.unit(action.by)
    weapon = attacker.weapon_named(action.weapon)
    if not (weapon and isinstance(attacker, GurpsUnit)):
        return Cost()
    draft.units[attacker.id], cost = paid_for(attacker, weapon, shots)
    return cost


def _at_a_spot(draft: Draft, nearest: GurpsUnit, rolled: _RolledAttack) -> None:
    missed_by = None if rolled.hits else max(1, -rolled.check.margin)
    attack_id = draft.attack_id(hits=False)
    scatter = None
    if missed_by and rolled.action.centred:
        scatter = blasts.scatter_of(draft, draft.unit(rolled.by.id), nearest, missed_by)
    rolled.add_event(
        draft, nearest, facing="screen", attack=attack_id, at_a_spot=True, missed_by=missed_by, scatter=scatter
    )
    if scatter:
        blasts.explode_at(draft, rolled.by, rolled.action, rolled.damage, scatter.at, halved=rolled.shot.halved)
    elif rolled.hits:
        damage, halved = rolled.as_it_lands, rolled.shot.halved
        blasts.explode(draft, rolled.by, rolled.action, damage, rolled.hits, halved=halved, amp=rolled.amp)


def _at_a_unit(draft: Draft, target: GurpsUnit, rolled: _RolledAttack) -> None:
    by, action, _, shot, _, check, is_melee, amp = rolled
    damage, hits = rolled.as_it_lands, rolled.hits
    facing = read_facing(action.facing, target.shield.facing_names)
    # The id is taken even for a destroyed target, which an amendment may bring back to answer.
    attack_id = draft.attack_id(hits=bool(hits) and not check.critical)
    dodger = target.for_its_next_dodge
    may_be_dodged = bool(attack_id) and not dodger.has_fallen
    threat = Threat(is_melee, draft.influences_on(target, "dodge") if may_be_dodged else ())
    if attack_id and may_be_dodged and not (draft.auto_rolls(target) or draft.cannot_wait(target)):
        incoming = Incoming(
            id=attack_id,
            by=by,
            weapon=action.weapon or rolled.damage_text,
            hits=hits,
            damage=rolled.damage_text,
            bypass=action.bypass,
            wounding=action.wounding,
            halved=shot.halved,
            facing=facing,
            location=target.place_struck(damage.location, action.facing),
            is_melee=is_melee,
            influences=threat.influences + protection_of(draft, target),
            amp=amp,
            around=novas.positions_around(draft, target),
        )
        defences = defences_to_offer(target, threat) if is_melee else ()
        waiting = target.but(incoming=(*target.incoming, incoming))
        rolled.add_event(draft, waiting, facing=facing, attack=attack_id, defences=defences)
        return
    rolled.add_event(draft, target, facing=facing, attack=None, auto_rolled=may_be_dodged)
    if may_be_dodged:
        hits -= _fend_off(draft, target, hits, threat, next(iter(defence_rolls(target, threat)), 0))
    if hits:
        land(draft, by, action, damage, hits, halved=shot.halved, amp=amp)


def defend(draft: Draft, unit: GurpsUnit, action: actions.Defend) -> None:
    incoming = next((attack for attack in unit.incoming if attack.id == action.attack), None)
    if incoming is None:
        raise Refusal("attack_answered")
    dodger = unit.for_dodging(incoming.id)
    dodged = 0 if action.if_able and dodger.has_fallen else action.dodged
    if dodger.destroyed and dodged != 0:
        raise Refusal("destroyed_cannot_dodge", unit=unit.name)
    if dodger.helpless and dodged != 0:
        raise Refusal("helpless_cannot_dodge", unit=unit.name, condition=dodger.helpless)
    damage = read_stored_damage(incoming.damage)
    draft.ask_for_dice(damage.all_dice * incoming.hits)
    threat = threat_of(unit, incoming)
    unit, since = late_answers.back_to(unit, incoming)
    draft.units[unit.id] = unit
    answer = _defence_asked_for(unit, threat, action) if dodged is None else dodged
    hits = incoming.hits - _fend_off(draft, unit, incoming.hits, threat, answer, action.modifier, incoming.by)
    if hits:
        strike = actions.Strike(
            target=unit.id,
            facing=unit.side_struck(incoming),
            weapon=incoming.weapon,
            damage=incoming.damage,
            bypass=incoming.bypass,
            wounding=incoming.wounding,
        )
        damage = damage._replace(location=incoming.location or damage.location)
        influences = protection_among(incoming.influences, unit)
        land(draft, incoming.by, strike, damage, hits, halved=incoming.halved, amp=incoming.amp, influences=influences)
    _catch_up(draft, as_gurps(draft.unit(unit.id)), since)
    if draft.unit(unit.id).has_a_nova_due:
        draft.around_novas.setdefault(unit.id, incoming.around)


def _defence_asked_for(unit: GurpsUnit, threat: Threat, action: actions.Defend) -> DefenceRoll | int:
    """Find the roll that the answer asks for.

    If the unit lacks that defence, an `if_able` answer gets its best one, or with none, 0 for no hits avoided.
    """
    rolls = defence_rolls(unit, threat)
    asked_for = [roll for roll in rolls if action.using in {None, roll.defence}]
    if not (asked_for or action.if_able):
        raise why_it_cannot(unit, threat, action.using)
    return next(iter(asked_for or rolls), 0)


def _fend_off(
    draft: Draft,
    unit: GurpsUnit,
    hits: int,
    threat: Threat,
    answer: DefenceRoll | int,
    modifier: int = 0,
    by: Ref | None = None,
) -> int:
    """Record a defence, and count the hits that it avoids. `answer` is the roll to make, or an entered count."""
    facts: dict[str, Any] = {"check": None, "dodged": answer, "reeling": unit.reeling}
    if isinstance(answer, DefenceRoll):
        check = roll_against(answer.level + modifier, draft.dice.for_roll("dodge", unit.id))
        facts = {
            "check": check,
            "dodged": check.dodges(hits),
            "reeling": unit.reeling and answer.defence == "dodge",
            "defence": answer.defence,
            "earlier_parries": answer.earlier_parries,
            "influences": of_kinds(threat.influences, "dodge"),
        }
        unit = having_made(unit, answer, threat)
    elif answer > hits:
        raise Refusal("dodged_too_many", hits=hits)
    penalties = unit.for_its_next_dodge.status.to_dodge
    draft.change(unit, events.Dodged, hits=hits, by=by, penalties=penalties, modifier=modifier, **facts)
    return int(facts["dodged"])


def _catch_up(draft: Draft, unit: GurpsUnit, since: list[late_answers.Entry]) -> None:
    later, ticks, hits, milestones = late_answers.play_on(unit, since)
    idle = later.idle_order(unit) if ticks else None
    if idle or hits or later.condition() != unit.condition():
        draft.change(later, events.CaughtUp, ticks=ticks, hits=hits, milestones=milestones, idle=idle)
    draft.units[unit.id] = later.with_its_fendings_aged(0)
