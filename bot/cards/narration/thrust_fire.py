"""Full Thrust fire in words: each weapon's dice, the ordnance on its way, and the point defence that meets it."""

from collections.abc import Sequence

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.terms import as_damaged, counting, entered, faces, fails_on, fire_remarks, ordnance, with_what
from bot.cards.kit.text import counted, figure, name, plain, present, some, upper_first
from bot.cards.narration.narration import Narration
from bot.rules import events
from bot.rules.secrecy.views import EventView, MaskedEvent
from bot.rules.thrust.damage import Shot
from bot.rules.thrust.salvo import names_a_weapon
from bot.rules.thrust.ship import Threshold
from bot.rules.thrust.system_damage import GENERATOR

_WEAPONS_SHOWN = 16
_DICE_A_ROW = 20


def dice_of(shot: Shot) -> str:
    dice = faces(shot.dice) + (f", damage {faces(shot.damage_dice)}" if shot.damage_dice else "")
    waves = some([faces(wave) for wave in shot.rerolls], 4, "more waves")
    return dice + (f", again {' '.join(waves)}" if waves else "")


def _before_damage(shot: Shot) -> str:
    """What happened before a shot's damage dice: its roll to hit or to lock on, and how much was shot down."""
    if shot.to_hit is not None:
        return f"[{shot.to_hit}] on {shot.needed}+ {'hits' if shot.dice else 'misses'}"
    if shot.lock_on is not None:
        less = f", less {shot.shot_down} shot down" if shot.shot_down else ""
        return f"[{shot.lock_on}] lock on{less}: {counted(len(shot.dice), 'hit') if shot.dice else 'none hits'}"
    if not shot.shot_down:
        return ""
    return f"less {shot.shot_down} shot down" if shot.dice else "shot down"


def _shot(shot: Shot, *, at_fighters: bool) -> str:
    if shot.gun == "fighters 0":
        return "No fighter is left to attack"
    rolled = ", ".join(present(_before_damage(shot), shot.dice and f"{dice_of(shot)} → {shot.points}"))
    gun = shot.gun.upper() if shot.gun in {"pds", "mkp"} else upper_first(shot.gun)
    return f"**{gun}** {rolled}" if rolled else f"{shot.points} {'killed' if at_fighters else 'past the screen'}"


def _threshold(threshold: Threshold, was_entered: bool) -> list[str]:
    lines = [f"**Threshold check** after row {threshold.row}: systems fail on {fails_on(threshold.fails_on)}"]
    if threshold.dice:
        lost = f"{threshold.failures} lost" if threshold.failures else "none lost"
        lines.append(f"Generators {faces(threshold.dice)}{entered(was_entered)}: {lost}")
    if dice := threshold.system_dice:
        rows = " ".join(faces(dice[first : first + _DICE_A_ROW]) for first in range(0, len(dice), _DICE_A_ROW))
        failed = as_damaged(threshold.failed)
        lines.append(f"Systems {rows}{entered(was_entered)}: {f'**{failed}** lost' if failed else 'none lost'}")
    return lines


def points_of(event: events.Fired | events.Intercepted) -> int:
    return sum(shot.points for shot in event.shots)


def systems_lost(event: events.Fired) -> str:
    check = event.threshold
    at_the_check = [*[GENERATOR.failed()] * check.failures, *check.failed] if check else []
    return as_damaged([*event.needled, *at_the_check])


def _needle(event: events.Fired) -> list[str]:
    if event.needled:
        return [f"The needle destroys **{as_damaged(event.needled)}**, beyond repair."]
    if not any(shot.system_lost for shot in event.shots):
        return []
    if event.system:
        return [f"The needle finds no {plain(event.system)} to destroy."]
    by_hand = ", as in `/edit ship lost:drive beyond repair`" if event.after.systems else ""
    return [f"The needle takes out a system: the table picks which{by_hand}."]


def _boxes_lost(event: events.Fired) -> int:
    assert event.before.health
    assert event.after.health
    return event.before.health.current - event.after.health.current


def outcome(event: events.Fired) -> str:
    if event.after.destroyed:
        return "destroyed"
    if boxes := _boxes_lost(event):
        lost = counted(boxes, "fighter") if event.after.is_of_fighters else counted(boxes, "hull box", "hull boxes")
        return f"{lost} lost" + (", threshold check" if event.threshold else "")
    return "armor holds" if event.before != event.after else "no damage"


def _working(event: events.Fired) -> list[str]:
    at_fighters = event.after.is_of_fighters
    lines = some([_shot(shot, at_fighters=at_fighters) for shot in event.shots], _WEAPONS_SHOWN, "more weapons")
    if len(event.shots) > 1:
        lines.append(f"{points_of(event)} {'scored' if at_fighters else 'damage'} in all")
    lines += _needle(event)
    if event.threshold:
        lines += _threshold(event.threshold, event.threshold_entered)
    return lines


def _bars(event: events.Fired, hull_is_known: bool) -> list[str]:
    """A bar for each gauge that changed, or the hull's bar if none did."""
    assert event.after.health
    shown = gauges.changed(event.before, event.after) or [(event.after.health, None)]
    return [gauges.line(gauge, old) for gauge, old in shown if hull_is_known or gauge.kind != "health"]


def _tone(event: events.Fired) -> Tone:
    if _boxes_lost(event):
        return Tone.HURT
    return Tone.WORN if event.before != event.after else Tone.CALM


def where(event: events.ShipFire) -> str:
    distance = "" if event.range is None else f' at {figure(event.range)}"'
    return distance + (f" in arc {event.arc}" if event.arc else "")


def _attack(event: events.Fired) -> list[str]:
    against = "" if event.after.is_of_fighters else f", against {event.screen}"
    if event.follows:
        has_a_screen = event.after.shields or event.influences
        return present(has_a_screen and upper_first(against.removeprefix(", ")), *counting(event.influences))
    if event.hazard:
        dice = f" {faces(event.hazard.dice)}" if event.hazard.dice else ""
        hits = f"{upper_first(plain(event.hazard.name))} hits with {plain(event.hazard.damage)}{dice}"
        return [hits + (against if names_a_weapon(event.hazard.damage) else ""), *counting(event.influences)]
    guns = with_what(event.but(weapon=None) if event.from_systems else event)
    attack = f"{name(event.by)} fires" if event.by else "Fired on"
    return [
        f"{attack}{guns}{where(event)}{against}{entered(event.entered)}",
        *counting(event.influences),
        *fire_remarks(event),
    ]


def fired(event: events.Fired, *, hull_is_known: bool = True) -> Narration:
    thrown = [face for shot in event.shots for face in (*filter(None, [shot.to_hit, shot.lock_on]), *shot.dice)]
    headline = f"{name(event.unit)}: {outcome(event)}"
    lines = [*_working(event), *_bars(event, hull_is_known)]
    return Narration(headline, lines, _tone(event), _attack(event), dice=faces(thrown) if thrown else "")


def assumed_range(event: events.OrdnanceFired) -> list[str]:
    is_of_fighters = event.damage and event.damage.startswith("fighters")
    return present(is_of_fighters and event.range is None and 'The fighters are taken to be within 6"')


def pds_ready_line(event: events.OrdnanceFired) -> list[str]:
    if event.pds is None:
        return []
    ready = f"{event.pds} PDS ready" if event.pds else "no PDS ready. Its console has any other guns that could help"
    return [f"{name(event.unit)} has {ready}."]


def sent(event: events.OrdnanceFired) -> Narration:
    attacker = name(event.by) if event.by else "Something"
    headline = f"{attacker} attacks {name(event.unit)}" + (f" with {ordnance(event.damage)}" if event.damage else "")
    rolls = [*present(upper_first(where(event).strip())), *assumed_range(event), *fire_remarks(event)]
    lines = present(event.attack and "It waits for point defence.", *pds_ready_line(event))
    return Narration(headline, lines, Tone.WORN, rolls)


def intercepted(event: events.Intercepted) -> Narration:
    if not event.shots:
        return Narration(f"{name(event.unit)} fires no point defence", (), Tone.QUIET)
    near = "" if event.measured else ', taken to be within 6",'
    whose = f"{name(event.unit)}{near} adds" if event.for_a_friend else "**Point defence**"
    rolls = [f"{whose} {shot.gun} {dice_of(shot)}{entered(event.entered)} → {shot.points}" for shot in event.shots]
    return Narration(f"{name(event.unit)}'s point defence scores {points_of(event)}", rolls=rolls)


def arrival(happened: Sequence[EventView], parts: Sequence[Narration]) -> Narration:
    """Ordnance meeting point defence, headed by what it does to the ship. `parts` are the events, each alone."""
    first = happened[0]
    last = parts[-1]
    rolls, asides = [], []
    if isinstance(first, events.Intercepted):
        rolls.append(upper_first(ordnance(first.damage)) + (f" from {name(first.by)}" if first.by else ""))
    for event, part in zip(happened[:-1], parts, strict=False):
        if event.type == "shot-down":
            asides.append(part.headline)
        elif isinstance(event, events.OrdnanceFired):
            rolls += [part.headline + where(event), *assumed_range(event), *fire_remarks(event)]
        elif not isinstance(event, MaskedEvent):
            rolls += part.rolls or [part.headline]
    return last._replace(rolls=[*rolls, *last.rolls], lines=[*last.lines, *asides])
