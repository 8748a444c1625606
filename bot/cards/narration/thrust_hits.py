"""Full Thrust fire, weapon by weapon."""

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.text import (
    counted,
    entered,
    faces,
    figure,
    name,
    out_of_range,
    overridden,
    some,
    upper_first,
    with_what,
)
from bot.cards.narration.narration import Narration
from bot.rules import events
from bot.rules.thrust.ship import Threshold
from bot.rules.thrust.weapons import Shot

_WEAPONS_SHOWN = 16


def _shot(shot: Shot) -> str:
    if not (shot.dice or shot.to_hit):
        return f"{shot.points} past the screen"
    aim = "" if shot.to_hit is None else f"[{shot.to_hit}] on {shot.needed}+ {'hits, ' if shot.dice else 'misses'}"
    if not shot.dice:
        return f"**{upper_first(shot.gun)}** {aim}"
    dice = faces(shot.dice) + (f", damage {faces(shot.damage_dice)}" if shot.damage_dice else "")
    dice += f", again {' '.join(some([faces(wave) for wave in shot.rerolls], 4, 'more waves'))}" if shot.rerolls else ""
    return f"**{upper_first(shot.gun)}** {aim}{dice} → {shot.points}"


def _threshold(threshold: Threshold, was_entered: bool) -> list[str]:
    fails_on = "6" if threshold.fails_on == 6 else f"{threshold.fails_on}+"
    lines = [f"**Threshold check** after row {threshold.row}: systems fail on {fails_on}"]
    if threshold.dice:
        lost = f"{threshold.failures} lost" if threshold.failures else "none lost"
        lines.append(f"Generators {faces(threshold.dice)}{entered(was_entered)}: {lost}")
    return lines


def _boxes_lost(event: events.Fired) -> int:
    assert event.before.health
    assert event.after.health
    return event.before.health.current - event.after.health.current


def outcome(event: events.Fired) -> str:
    if event.after.destroyed:
        return "destroyed"
    if boxes := _boxes_lost(event):
        return f"{counted(boxes, 'hull box', 'hull boxes')} lost" + (", threshold check" if event.threshold else "")
    return "armor holds" if event.before != event.after else "no damage"


def _working(event: events.Fired) -> list[str]:
    lines = some([_shot(shot) for shot in event.shots], _WEAPONS_SHOWN, "more weapons")
    if len(event.shots) > 1:
        lines.append(f"{sum(shot.points for shot in event.shots)} damage in all")
    if any(shot.system_lost for shot in event.shots):
        lines.append("The needle takes out a system: the table picks which.")
    if event.threshold:
        lines += _threshold(event.threshold, event.threshold_entered)
    return lines


def _bars(event: events.Fired, hull_is_known: bool) -> list[str]:
    """What changed, or failing that the hull."""
    assert event.after.health
    shown = gauges.changed(event.before, event.after) or [(event.after.health, None)]
    return [gauges.line(gauge, old) for gauge, old in shown if hull_is_known or gauge.kind != "health"]


def _tone(event: events.Fired) -> Tone:
    if _boxes_lost(event):
        return Tone.HURT
    return Tone.WORN if event.before != event.after else Tone.CALM


def fired(event: events.Fired, *, hull_is_known: bool = True) -> Narration:
    distance = "" if event.range is None else f' at {figure(event.range)}"'
    attack = f"{name(event.by)} fires" if event.by else "Fired on"
    thrown = [face for shot in event.shots for face in (*filter(None, [shot.to_hit]), *shot.dice)]
    return Narration(
        headline=f"{name(event.unit)}: {outcome(event)}",
        lines=[*_working(event), *_bars(event, hull_is_known)],
        tone=_tone(event),
        rolls=[
            f"{attack}{with_what(event)}{distance}, against {event.screen}{entered(event.entered)}",
            *overridden(event.overrides),
            *out_of_range(event.out_of_range),
        ],
        dice=faces(thrown) if thrown else "",
    )
