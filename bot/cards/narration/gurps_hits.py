"""GURPS hits, attack rolls and dodges, with their working."""

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.text import counted, dotted, entered, faces, name, plain, present, rolled_against, upper_first
from bot.cards.narration import gurps_shields
from bot.cards.narration.narration import Narration
from bot.rules import events
from bot.rules.condition import Gauge
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.injury import Milestone
from bot.rules.gurps.notation import read_damage
from bot.rules.gurps.unit import Wound
from bot.rules.model import decimal

_HITS_SHOWN = 20
_MILESTONES: dict[Milestone, str] = {
    "major wound": "Major wound",
    "reeling": "Reeling: below a third of HP",
    "0 HP": "At 0 HP or less",
    "-1×HP": "Death check at −1×HP",
    "-2×HP": "Death check at −2×HP",
    "-3×HP": "Death check at −3×HP",
    "-4×HP": "Death check at −4×HP",
    "dead": "Dead at −5×HP",
    "destroyed": "Destroyed at −5×HP",
}


def with_what(event: events.UnderFire) -> str:
    if event.damage is None:
        return ""
    named = event.weapon and event.weapon != event.damage
    return f" with {plain(event.weapon)} ({plain(event.damage)})" if named else f" with {plain(event.damage)}"


def caveats(damage: Damage) -> list[str]:
    untyped = "No known damage type, so it is untyped." if damage.type is None and damage.not_applied else ""
    skipped = f"Not applied: {plain(' '.join(damage.not_applied))}" if damage.not_applied else ""
    return [" ".join(filter(None, (untyped, skipped)))] if skipped else []


def harm_of(fatigue: bool) -> str:
    return "fatigue" if fatigue else "injury"


def summed(dice: tuple[int, ...], damage: Damage, total: int) -> str:
    """Such as ([2 3] +2) ×5 = 35."""
    amount = " ".join(present(faces(dice), damage.add and f"{damage.add:+}")) if dice else str(damage.add)
    if damage.multiplier != 1:
        amount = f"({amount}) ×{damage.multiplier}" if dice and damage.add else f"{amount} ×{damage.multiplier}"
    return f"{amount} = {total}"


def _roll(wound: Wound, damage: Damage | None) -> str:
    return summed(wound.dice, damage, wound.points) if wound.dice and damage else f"{wound.points} damage"


def _gauges(event: events.Struck) -> tuple[Gauge, Gauge] | None:
    """The facing that was hit, before and after."""
    pairs = list(zip(event.before.shields, event.after.shields, strict=True))
    return next((pair for pair in pairs if len(pairs) == 1 or pair[0].name == event.facing), None)


def _screen_outcome(event: events.Struck, before: Gauge, after: Gauge) -> str:
    screen = after.name if len(event.after.shields) == 1 else f"{after.name} screen"
    if all(wound.screen.passed for wound in event.wounds):
        return ""
    if not after.current:
        return f"{screen} {'burned out' if after.marks == ('burned out',) else 'down'}"
    if after.current == before.current:
        return f"{screen} {'pierced' if any(wound.screen.through for wound in event.wounds) else 'holds'}"
    return f"{screen} at {gauges.reading(after)}" if after.in_levels else f"{screen} down to {after.percent}%"


def _armor_and_injury(wound: Wound, damage: Damage | None) -> list[str]:
    through, harm = wound.screen.through, harm_of(wound.fatigue)
    dr = f"DR {wound.armor_dr}" + " after the divisor" * bool(damage and damage.divisor != 1)
    lines = [f"**Armor** {dr} stops {through - wound.penetrating}"] * bool(through and wound.armor_dr)
    if wound.penetrating:
        scaled = f"{wound.penetrating} × {decimal(wound.modifier)} → " if wound.modifier != 1 else ""
        capped = (
            f"{wound.penetrating}, capped for a diffuse body → " if wound.cap and wound.penetrating > wound.cap else ""
        )
        lines.append(f"**{upper_first(harm)}** {capped or scaled}{wound.injury}")
    return lines


def _in_brief(number: int, wound: Wound, damage: Damage | None) -> str:
    screen = wound.screen
    return dotted(
        f"**Hit {number}** {_roll(wound, damage)}",
        not screen.passed and f"costs {screen.cost}",
        screen.through and f"{screen.through} through",
        wound.injury and f"{wound.injury} {harm_of(wound.fatigue)}",
    )


def _burst(wounds: tuple[Wound, ...], damage: Damage | None) -> list[str]:
    lines = [_in_brief(number, wound, damage) for number, wound in enumerate(wounds[:_HITS_SHOWN], 1)]
    if rest := wounds[_HITS_SHOWN:]:
        total, injury = sum(wound.points for wound in rest), sum(wound.injury for wound in rest)
        lines.append(dotted(f"**{len(rest)} more** {total} damage", injury and f"{injury} {harm_of(rest[0].fatigue)}"))
    return lines


def struck(event: events.Struck) -> Narration:
    damage = read_damage(event.damage) if event.damage else None
    wounds, pair = event.wounds, _gauges(event)
    harm = harm_of(wounds[0].fatigue)
    injury = sum(wound.injury for wound in wounds)
    milestones = list(dict.fromkeys(milestone for wound in wounds for milestone in wound.milestones))
    attack = (f"{name(event.by)} hits" if event.by else "Hit") + (f" {len(wounds)} times" if len(wounds) > 1 else "")
    attack += with_what(event)

    screen_bar = [gauges.line(pair[1], pair[0])] if pair else []
    if len(wounds) == 1:
        roll = (
            attack if damage and not damage.dice and not damage.arithmetic else f"{attack}: {_roll(wounds[0], damage)}"
        )
        screen = [f"**Screen** {gurps_shields.working(event.shield, wounds[0].points, wounds[0].screen)}"] * bool(pair)
        lines = [*screen, *screen_bar, *_armor_and_injury(wounds[0], damage)]
    else:
        roll = f"{attack}: {sum(wound.points for wound in wounds)} in all"
        lines = [*_burst(wounds, damage), *screen_bar]
    if event.after.health and event.after.health != event.before.health:
        lines.append(gauges.line(event.after.health, event.before.health))
    lines += [f"**{_MILESTONES[milestone]}**" for milestone in milestones]
    lines += ["Fatigue is not taken from HP."] * bool(injury and harm == "fatigue")

    killed = [milestone for milestone in milestones if milestone in {"dead", "destroyed"}]
    outcome = present(pair and _screen_outcome(event, *pair), injury and f"{injury} {harm}")
    tone = (
        Tone.HURT
        if injury or (pair and not pair[1].current)
        else Tone.WORN
        if event.before != event.after
        else Tone.CALM
    )
    return Narration(
        f"{name(event.unit)}: {', '.join(killed or outcome) or 'no injury'}",
        lines + (caveats(damage) if damage else []),
        tone,
        roll + entered(event.entered),
    )


def aimed(event: events.Aimed) -> Narration:
    attacker, target = name(event.by) if event.by else "An attack", name(event.unit)
    shots = f", {event.shots} shots" if (event.shots or 1) > 1 else ""
    roll = f"Attack{with_what(event)}{shots}: {rolled_against(event.check)}" if event.check else None
    if not event.hits:
        return Narration(f"{attacker} misses {target}", (), Tone.QUIET, roll)
    lines = ["A critical hit cannot be dodged."] if event.attack is None else []
    return Narration(
        f"{attacker} scores {counted(event.hits, 'hit')} on {target}{gauges.on_side(event.facing)}",
        lines,
        Tone.WORN,
        roll,
    )


def dodged(event: events.Dodged) -> Narration:
    hits = "the hit" if event.hits == 1 else f"all {event.hits} hits"
    if event.dodged in {0, event.hits}:
        outcome = f"{'dodges' if event.dodged else 'takes'} {hits}"
    else:
        outcome = f"dodges {event.dodged} of {event.hits} hits"
    roll = f"Dodge: {rolled_against(event.check)}" if event.check else None
    return Narration(
        f"{name(event.unit)} {outcome}{entered(bool(event.dodged) and not event.check)}", (), Tone.GOOD, roll
    )
