"""Hits, attacks, and the defender's answer."""

from bot.rules import actions, events, limits
from bot.rules.dice import Dice, entered_or
from bot.rules.encounter.draft import Draft, refuse_options
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.facings import read_facing
from bot.rules.gurps.notation import read_damage
from bot.rules.gurps.shields.base import Blow
from bot.rules.gurps.success import roll_against
from bot.rules.gurps.unit import GurpsUnit, Incoming
from bot.rules.identity import Ref
from bot.rules.refusal import Refusal
from bot.rules.thrust.salvo import Salvo, names_a_weapon, read_salvo, write_salvo
from bot.rules.thrust.screens import Screen
from bot.rules.thrust.ship import Ship, Threshold
from bot.rules.thrust.weapons import Engagement


def damage_for(typed: str) -> Damage:
    """Damage aimed at a GURPS unit."""
    if names_a_weapon(typed):
        raise Refusal("thrust_damage_on_gurps", typed=typed)
    return read_damage(typed)


def salvo_for(typed: str) -> Salvo:
    """Damage aimed at a Full Thrust ship."""
    try:
        return read_salvo(typed)
    except Refusal as not_a_salvo:
        try:
            damage_for(typed)
        except Refusal:
            raise not_a_salvo from None
        raise Refusal("gurps_damage_on_ship", typed=typed) from None


def hit(draft: Draft, action: actions.Hit) -> None:
    limits.HITS.check(action.hits)
    target = draft.unit(action.target)
    by = None if action.by is None else draft.unit(action.by).ref
    if isinstance(target, Ship):
        _fire(draft, target, by, action, action.hits)
    else:
        _land(draft, target, by, action, action.hits)
    draft.engage()


def _gurps_damage(action: actions.Strike, hits: int) -> Damage:
    damage = damage_for(action.damage)
    refuse_options("range is for Full Thrust; for a GURPS attack, use modifier", range=action.range)
    limits.DICE_A_COMMAND.check(damage.dice * hits)
    return damage


def _land(draft: Draft, target: GurpsUnit, by: Ref | None, action: actions.Strike, hits: int) -> None:
    damage = _gurps_damage(action, hits)
    with entered_or(draft.dice, action.rolled) as cup:
        faces = cup.roll(damage.dice * hits)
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
        can_shift=bool(target.shield.donors_to(facing)),
        entered=bool(action.rolled),
    )


def _fire(draft: Draft, target: Ship, by: Ref | None, action: actions.Strike, hits: int) -> None:
    salvo = salvo_for(action.damage)
    refuse_options(
        "a Full Thrust ship has one screen and no hit locations", facing=action.facing, wounding=action.wounding
    )
    limits.HITS.check(len(salvo) * hits)
    for gun in salvo:
        gun.band(action.range)  # out of range is the plainer refusal, so it comes before any about dice
    engagement = Engagement(Screen() if action.bypass else target.active_screen, action.range, draft.header.rerolls)
    with entered_or(draft.dice, action.rolled) as cup:
        shots = tuple(gun.fire(engagement, cup) for gun in salvo * hits)
        ship = target.damaged(packet for shot in shots for packet in shot.packets)
        threshold_entered = 0 < len(action.rolled) > len(cup.thrown)
        threshold = _threshold(ship, target, cup if threshold_entered else draft.dice)
    draft.change(
        ship.but(working=ship.working - (threshold.failures if threshold else 0)),
        events.Fired,
        by=by,
        weapon=action.weapon,
        damage=write_salvo(salvo * hits),
        screen=str(engagement.screen),
        range=action.range,
        shots=shots,
        threshold=threshold,
        entered=bool(action.rolled),
        threshold_entered=threshold_entered,
    )


def _threshold(ship: Ship, before: Ship, dice: Dice) -> Threshold | None:
    threshold = ship.threshold_since(before)
    return threshold and threshold.but(dice=dice.roll(ship.working))


def attack(draft: Draft, action: actions.Attack) -> None:
    target, by = draft.unit(action.target), draft.unit(action.by).ref
    if isinstance(target, Ship):
        salvo_for(action.damage)
        refuse_options("Full Thrust weapons go by range", skill=action.skill, modifier=action.modifier or None)
        if action.range is None:
            raise Refusal("range_needed")
        _fire(draft, target, by, action, action.shots)
    else:
        _aim(draft, target, by, action)
    draft.engage()


def _aim(draft: Draft, target: GurpsUnit, by: Ref, action: actions.Attack) -> None:
    # Whatever could be refused is refused now, not days later when the defender answers.
    limits.HITS.check(action.shots)
    limits.INCOMING.check(len(target.incoming) + 1)
    damage = str(_gurps_damage(action, action.shots))
    if action.skill is None:
        raise Refusal("no_weapon_skill")
    check = roll_against(action.skill + action.modifier, draft.dice, action.rolled)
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


def defend(draft: Draft, action: actions.Defend) -> None:
    unit = draft.gurps_unit(action.unit)
    incoming = next((attack for attack in unit.incoming if attack.id == action.attack), None)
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
    unit = unit.but(incoming=tuple(attack for attack in unit.incoming if attack is not incoming))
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
