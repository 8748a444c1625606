"""A salvo against a ship's screen, armor and hull."""

from bot.rules import actions, events, limits
from bot.rules.damage_text import salvo_for
from bot.rules.dice import Dice, entered_or
from bot.rules.encounter.draft import Draft
from bot.rules.identity import Ref
from bot.rules.refusal import Refusal, refuse_options
from bot.rules.thrust.salvo import split_by_range, write_salvo
from bot.rules.thrust.screens import Screen
from bot.rules.thrust.ship import Ship, Threshold
from bot.rules.thrust.weapons import Engagement


def hit(draft: Draft, target: Ship, by: Ref | None, action: actions.Hit) -> None:
    _fire(draft, target, by, action, action.hits, actions.Overrides(bypass=True) if action.bypass else None)


def attack(draft: Draft, target: Ship, by: Ref, action: actions.Attack) -> None:
    salvo_for(action.damage)  # damage from the wrong game is the plainer refusal
    for_a_roll = {"skill": action.skill, "modifier": action.modifier or None, "aim": action.aim or None}
    refuse_options("Full Thrust weapons go by range", **for_a_roll)
    if action.range is None:
        raise Refusal("range_needed")
    _fire(draft, target, by, action, action.shots, action.overrides(draft.unit(by.id)))


def _fire(
    draft: Draft, target: Ship, by: Ref | None, action: actions.Strike, hits: int, overrides: actions.Overrides | None
) -> None:
    salvo = salvo_for(action.damage)
    where = {"facing": action.facing, "wounding": action.wounding, "location": action.location}
    refuse_options("a Full Thrust ship has one screen and no hit locations", **where)
    refuse_options("only GURPS has explosions", distances=action.blast)
    limits.HITS.check(len(salvo) * hits)
    salvo, out_of_range = split_by_range(salvo * hits, action.range)
    engagement = Engagement(Screen() if action.bypass else target.active_screen, action.range, draft.header.rerolls)
    with entered_or(draft.dice, action.rolled) as cup:
        shots = tuple(gun.fire(engagement, cup) for gun in salvo)
        ship = target.damaged(packet for shot in shots for packet in shot.packets)
        threshold_entered = len(action.rolled) > len(cup.thrown)  # entered dice are left over
        threshold = _threshold(ship, target, cup if threshold_entered else draft.dice)
    draft.change(
        ship.but(working=ship.working - (threshold.failures if threshold else 0)),
        events.Fired,
        by=by,
        weapon=action.weapon,
        damage=write_salvo(salvo),
        screen=str(engagement.screen),
        range=action.range,
        shots=shots,
        threshold=threshold,
        entered=bool(action.rolled),
        threshold_entered=threshold_entered,
        out_of_range=out_of_range,
        overrides=overrides,
    )


def _threshold(ship: Ship, before: Ship, dice: Dice) -> Threshold | None:
    threshold = ship.threshold_since(before)
    return threshold and threshold.but(dice=dice.roll(ship.working))
