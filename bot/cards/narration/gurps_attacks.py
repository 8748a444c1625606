"""GURPS attack rolls and dodges."""

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.terms import entered, faces, overridden, rolled_against, with_what
from bot.cards.kit.text import counted, dotted, figure, name, percent, plain, present, some
from bot.cards.narration.narration import Narration
from bot.cards.narration.positions import point
from bot.cards.narration.screens import power_left
from bot.rules import events
from bot.rules.base_unit import Defence
from bot.rules.gurps.defences import FURTHER_PARRY
from bot.rules.gurps.to_hit import ToHit
from bot.rules.values.locations import SECTIONS
from bot.rules.values.success import LEAST_SKILL

_EFFECTS_SHOWN = 8
DEFENDS: dict[Defence, str] = {"dodge": "dodges", "parry": "parries", "block": "blocks"}
DEFENDED: dict[Defence, str] = {"dodge": "dodged", "parry": "parried", "block": "blocked"}


def place(location: str) -> str:
    if location == "random":
        return "a random location"
    return f"the {location} hull" if location in SECTIONS else f"the {location}"


def itemised(to_hit: ToHit | None) -> str | None:
    """The skill and each thing that changes it, or None where the skill and a modifier say it all."""
    if to_hit is None or (to_hit.parts.keys() <= {"modifier"} and not to_hit.influences):
        return None
    names = {"range": f"range {figure(to_hit.yards)} yd"} if to_hit.yards is not None else {}
    changes = [f"{names.get(part, part)} {adds:+}" for part, adds in to_hit.parts.items()]
    changes += some([f"{plain(cause)} {adds:+}" for cause, adds in to_hit.effects], _EFFECTS_SHOWN, "more effects")
    parts = ", ".join([f"Skill {to_hit.skill}", *changes])
    held = f", and at most {to_hit.level} after moving" if to_hit.level < to_hit.unlimited_level else ""
    return f"{parts} = {to_hit.unlimited_level}{held}"


def near_misses(chance: float) -> str:
    """The words that follow a chance to hit, if near misses are part of it."""
    return f", counting {percent(chance)} for a near miss on the torso" if chance else ""


def skill_breakdown(event: events.Aimed) -> list[str]:
    parts = itemised(event.to_hit)
    if parts and event.overrides and event.overrides.given().keys() == {"modifier"}:
        return [parts]  # the modifier is among them already
    return present(parts, *overridden(event.overrides))


def _ammo_and_power(event: events.Aimed) -> list[str]:
    ammo = event.ammo_left is not None and f"{counted(event.ammo_left, 'shot')} left"
    if event.ammo_left == 0:
        short = f", after {event.shots} of the {event.shots_wanted} shots" if event.shots_wanted else ""
        ammo = f"{plain(event.weapon)} is empty{short}"
    return present(dotted(ammo, event.power and power_left(event.power)))


def _roll(event: events.Aimed) -> list[str]:
    shots = f", {event.shots} shots" if (event.shots or 1) > 1 else ""
    attack = f"Attack{with_what(event)}{shots}"
    if event.check and event.check.skill < LEAST_SKILL:
        return [f"{attack}: no chance, at a skill of {event.check.skill}"]
    if event.check:
        return [f"{attack}: {rolled_against(event.check)}"]
    to_hit = event.to_hit
    if not (to_hit and to_hit.total_rolled):
        return []
    total = to_hit.total_rolled
    roll = f"{faces(to_hit.dice_rolled)} = {total}" if to_hit.dice_rolled else f"{total}{entered(True)}"
    return [f"{attack}: {roll} against {to_hit.level}, plus any size or cover"]


def aimed(event: events.Aimed) -> Narration:
    attacker = name(event.by) if event.by else "An attack"
    target = name(event.unit)
    rolls = [*_roll(event), *skill_breakdown(event), *_ammo_and_power(event)]
    if event.at_a_spot:
        return _at_a_spot(event, attacker, rolls)
    if not event.hits:
        return Narration(f"{attacker} misses {target}", (), Tone.QUIET, rolls)
    undodged = "A critical hit" if event.check and event.check.critical else "It"
    lines = present(
        event.near_miss and f"It misses the {event.location} by 1.",
        event.attack is None
        and not event.auto_rolled
        and f"{undodged} cannot be {'defended against' if event.is_melee else 'dodged'}.",
        event.attack and event.halved and "At this range its damage is halved.",
    )
    where = f", at {place('torso' if event.near_miss else event.location)}" if event.location else ""
    headline = f"{attacker} scores {counted(event.hits, 'hit')} on {target}{gauges.on_side(event.facing)}{where}"
    return Narration(headline, lines, Tone.WORN, rolls)


def _at_a_spot(event: events.Aimed, attacker: str, rolls: list[str]) -> Narration:
    if event.hits:
        lines = present(event.near_miss and f"It misses the {event.location} by 1, and hits the torso.")
        return Narration(f"{attacker} hits the spot", lines, Tone.WORN, rolls)
    by = f" by {counted(event.missed_by, 'yard')}" if event.missed_by else ""
    if event.scatter:
        return Narration(f"{attacker} misses the spot{by}", (), Tone.QUIET, [*rolls, _scatter(event.scatter, by)])
    lines = ["Nothing is applied. If it still catches anyone, `/hit` them with their distances."]
    return Narration(f"{attacker} misses the spot{by}", lines, Tone.QUIET, rolls)


def _scatter(scatter: events.Scatter, by: str) -> str:
    return f"It misses{by}, and scatters {faces([scatter.die])} to {point(scatter.at)}"


def dodged(event: events.Dodged) -> Narration:
    hits = "the hit" if event.hits == 1 else f"all {event.hits} hits"
    if event.dodged in {0, event.hits}:
        outcome = f"{DEFENDS[event.defence] if event.dodged else 'takes'} {hits}"
    else:
        outcome = f"{DEFENDS[event.defence]} {event.dodged} of {event.hits} hits"
    penalties = (f"{condition} {penalty:+}" for condition, penalty in event.penalties.items())
    reeling = event.reeling and "halved while reeling"
    earlier = event.earlier_parries
    parries = earlier and f"{counted(earlier, 'earlier parry', 'earlier parries')} {earlier * FURTHER_PARRY:+}"
    effects = some([f"{plain(each.name)} {each.effects.dodge:+}" for each in event.influences], _EFFECTS_SHOWN)
    modifier = event.modifier and f"{event.modifier:+}"
    defence = ", ".join(present(event.defence.capitalize(), reeling, *penalties, parries, *effects, modifier))
    rolls = [f"{defence}: {rolled_against(event.check)}"] if event.check else []
    was_entered = bool(event.dodged) and not event.check
    return Narration(f"{name(event.unit)} {outcome}{entered(was_entered)}", (), Tone.GOOD, rolls)
