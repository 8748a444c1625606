"""Full Thrust fire, weapon by weapon."""

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.text import counted, entered, faces, figure, name, some, upper_first
from bot.cards.narration.gurps_hits import with_what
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


def fired(event: events.Fired) -> Narration:
    before, after = event.before.health, event.after.health
    assert before
    assert after
    boxes = before.current - after.current
    if event.after.destroyed:
        outcome = "destroyed"
    elif boxes:
        outcome = f"{counted(boxes, 'hull box', 'hull boxes')} lost" + ", threshold check" * bool(event.threshold)
    else:
        outcome = "armor holds" if event.before != event.after else "no damage"
    distance = "" if event.range is None else f' at {figure(event.range)}"'
    attack = f"{name(event.by)} fires" if event.by else "Fired on"
    lines = [
        *some([_shot(shot) for shot in event.shots], _WEAPONS_SHOWN, "more weapons"),
        *[f"{sum(shot.points for shot in event.shots)} damage in all"] * (len(event.shots) > 1),
        *["The needle takes out a system: the table picks which."] * any(shot.system_lost for shot in event.shots),
        *(_threshold(event.threshold, event.threshold_entered) if event.threshold else ()),
        *(gauges.changes(event.before, event.after) or [gauges.line(after)]),
    ]
    roll = f"{attack}{with_what(event)}{distance}, against {event.screen}"
    thrown = [face for shot in event.shots for face in (*filter(None, [shot.to_hit]), *shot.dice)]
    tone = Tone.HURT if boxes else Tone.WORN if event.before != event.after else Tone.CALM
    return Narration(
        f"{name(event.unit)}: {outcome}", lines, tone, roll + entered(event.entered), faces(thrown) if thrown else ""
    )
