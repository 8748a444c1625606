"""A GURPS hit, with its working from the dice to the injury."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.terms import counting, entered, faces, with_what
from bot.cards.kit.text import dotted, listed, name, plain, present, upper_first
from bot.cards.narration.gurps_attacks import place
from bot.cards.narration.gurps_damage import (
    armor_and_injury,
    burst,
    caveats,
    layers_reached,
    milestone_lines,
    roll_of,
    shield_working,
)
from bot.cards.narration.narration import Narration
from bot.rules import events
from bot.rules.gurps.damage_notation import read_stored_damage
from bot.rules.gurps.wounds import Wound
from bot.rules.values.gauges import Gauge


class _Bar(NamedTuple):
    before: Gauge
    after: Gauge


def _facing_hit(event: events.Struck) -> _Bar | None:
    for before, after in zip(event.before.shields, event.after.shields, strict=True):
        if len(event.after.shields) == 1 or after.name == event.facing:
            return _Bar(before, after)
    return None


def _screen_outcome(event: events.Struck, before: Gauge, after: Gauge) -> str:
    screen = after.name if len(event.after.shields) == 1 else f"{after.name} screen"
    # A hidden attacker's wounds have no working, so they go by whether the screen changed.
    passed_by = all(wound.screen.passed for wound in event.wounds) if event.damage else before.current == after.current
    if passed_by:
        return ""
    if not after.current:
        return f"{screen} {'burned out' if after.marks == ('burned out',) else 'down'}"
    if after.current == before.current:
        return f"{screen} {'pierced' if any(wound.screen.through for wound in event.wounds) else 'holds'}"
    return f"{screen} at {gauges.reading(after)}" if after.in_levels else f"{screen} down to {after.percent}%"


def _layers_reached(event: events.Struck) -> list[_Bar]:
    """List the layers that the hits reached. A hidden attacker's have no working, so they go by what changed."""
    bars = [_Bar(*pair) for pair in zip(event.before.layers, event.after.layers, strict=True)]
    if event.damage:
        return bars[: max(len(wound.layers) for wound in event.wounds)]
    return [bar for bar in bars if bar.before.current != bar.after.current]


def _layer_outcome(before: Gauge, after: Gauge) -> str:
    if after.current == before.current:
        return ""
    return f"{plain(after.name)} down" + (f" to {after.percent}%" if after.current else "")


class HitWording:
    """The words for one hit, in parts that the hit's own card and a ruling's card each put together."""

    def __init__(self, event: events.Struck) -> None:
        self._event = event
        self._damage = read_stored_damage(event.damage) if event.damage else None
        self._facing = _facing_hit(event)
        self._layers = _layers_reached(event)
        self._injury = sum(wound.injury for wound in event.wounds)
        self._milestones = dict.fromkeys(milestone for wound in event.wounds for milestone in wound.milestones)

    def narration(self) -> Narration:
        damage = self._damage
        if damage and self._injury:  # knockback did injure in steps that were stored before it had a rule
            damage = damage._replace(harmless=None)
        lines = self.working() + (caveats(damage, self._event.words_known) if damage else [])
        rolls = [self._attack_and_roll() + entered(self._event.entered), *counting(self._event.influences)]
        return Narration(f"{name(self._event.unit)}: {self.outcome()}", lines, self.tone(), rolls)

    def outcome(self) -> str:
        killed = [milestone for milestone in self._milestones if milestone in {"dead", "destroyed"}]
        screen = self._facing and _screen_outcome(self._event, *self._facing)
        fatigue = sum(wound.injury for wound in self._event.wounds if wound.fatigue)
        injury = self._injury - fatigue
        layers = (_layer_outcome(*layer) for layer in self._layers)
        harm = present(screen, *layers, injury and f"{injury} injury", fatigue and f"{fatigue} fatigue")
        return ", ".join(killed or harm) or "no injury"

    def working(self) -> list[str]:
        wounds = self._event.wounds
        first = wounds[0]
        if self._damage is None:
            lines = self.bars()
        elif len(wounds) > 1:
            lines = [*burst(self._event, self._damage), *self.bars()]
        else:
            screen = self._facing and f"**Screen** {shield_working(self._event.shield, first.points, first.screen)}"
            lines = [*present(screen), *self._screen_bar(), *self._working_of_the_layers(first)]
            lines += [*armor_and_injury(first, self._damage), *self._health_bar()]
        was, now = self._event.before.status, self._event.after.status
        milestones = milestone_lines(wounds)
        lines += present(dotted(*milestones)) if now else milestones  # one line, to fit its HT rolls
        if now and now.shock_coming > (was.shock_coming if was else 0):
            lines.append(f"**Shock** -{now.shock_coming} on its next turn")
        if first.fatigue and self._injury:
            lines.append("Fatigue is not taken from HP.")
        if self._event.nova_is_held:
            lines.append("Its nova goes off once it has answered the earlier attack.")
        return lines

    def _working_of_the_layers(self, wound: Wound) -> Iterator[str]:
        for (before, after), (points, absorbed) in zip(self._layers, layers_reached(wound), strict=True):
            if absorbed.passed != "empty":
                yield f"**{plain(after.name)}** {shield_working('video-game', points, absorbed)}"
            yield gauges.line(after, before)

    def bars(self) -> list[str]:
        layers = (gauges.line(after, before) for before, after in self._layers)
        return [*self._screen_bar(), *layers, *self._health_bar()]

    def _screen_bar(self) -> list[str]:
        return [gauges.line(self._facing.after, self._facing.before)] if self._facing else []

    def _health_bar(self) -> list[str]:
        before, after = self._event.before.health, self._event.after.health
        return [gauges.line(after, before)] if after and after != before else []

    def _attack_and_roll(self) -> str:
        event, wounds, damage = self._event, self._event.wounds, self._damage
        source = name(event.by) if event.by else event.hazard and upper_first(plain(event.hazard.name))
        hits = (f"{source} hits" if source else "Hit") + (self._where() if wounds[0].location else "")
        if damage is None:
            return f"{hits} {len(wounds)} times" if len(wounds) > 1 else hits
        if len(wounds) > 1:
            return f"{hits} {len(wounds)} times{with_what(event)}: {sum(wound.points for wound in wounds)} in all"
        if not (damage.dice or damage.arithmetic or event.halved or event.amp):
            return f"{hits}{with_what(event)}"
        return f"{hits}{with_what(event)}: {roll_of(wounds[0], damage, event.halved, event.amp)}"

    def _where(self) -> str:
        """The locations that were hit. It is empty for a burst on several, where each hit's line names its own."""
        event = self._event
        places = dict.fromkeys(wound.location for wound in event.wounds)
        if len(places) > 1 and self._damage:
            return ""
        where = listed([place(location) for location in places if location])
        thrown = f" {faces(event.location_dice)}" if event.location_dice and len(event.wounds) == 1 else ""
        return f" {where}{thrown}" if event.by or event.hazard else f" to {where}{thrown}"

    def tone(self) -> Tone:
        innermost = self._layers[-1] if self._layers else self._facing
        if self._injury or (innermost and not innermost.after.current):
            return Tone.HURT
        return Tone.WORN if self._event.before != self._event.after else Tone.CALM


def as_one(hits: Sequence[events.Struck]) -> events.Struck:
    """Several hits on one unit joined into one. It is good for their outcome, but not for their working."""
    return hits[0].but(after=hits[-1].after, wounds=tuple(wound for hit in hits for wound in hit.wounds))


def struck(hits: Sequence[events.Struck]) -> Narration:
    """The hits of one attack on one unit. Linked damage gets one outcome, and the working of each part."""
    first, *others = (HitWording(hit).narration() for hit in hits)
    if not others:
        return first
    whole = HitWording(as_one(hits))
    lines = [*first.lines, *(line for other in others for line in other.in_full())]
    return Narration(f"{name(hits[0].unit)}: {whole.outcome()}", lines, whole.tone(), first.rolls)
