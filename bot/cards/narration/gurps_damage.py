"""The working of one GURPS hit in words: its dice, and what the shield, the armor and the body made of it."""

from collections.abc import Collection, Iterator, Sequence
from typing import assert_type

from bot.cards.kit.terms import faces
from bot.cards.kit.text import counted, dotted, plain, present, upper_first
from bot.rules import events
from bot.rules.gurps.damage import Damage, Harmless
from bot.rules.gurps.injury import Milestone
from bot.rules.gurps.shields.base import Absorbed, NoTerms, Passed, PoweredTerms, SemiAblativeTerms, VideoGameTerms
from bot.rules.gurps.wounds import Wound
from bot.rules.values.model import decimal
from bot.rules.values.names import folded

_PASSED: dict[Passed, str] = {
    "no screen": "none",
    "bypass": "bypassed",
    "lowered": "is lowered, and stops nothing",
    "dropped": "is dropped to recharge, and stops nothing",
    "burned out": "is burned out, and stops nothing",
    "screens down": "is held down, and stops nothing",
    "empty": "is empty, and stops nothing",
    "variant": "does not stop this type of damage",
    "weakness": "lets this kind of damage pass",
}
_HITS_SHOWN = 20
MILESTONES: dict[Milestone, str] = {
    "crippled": "Crippling wound",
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
_HARMLESS: dict[Harmless, str] = {
    "kb": "Knockback does no injury.",
    "nw": "This damage does not wound.",
    "ctrl": "Control points do no injury.",
}


def _stops(points: int, absorbed: Absorbed, full_dr: int) -> str:
    dr = f"DR {full_dr}" if full_dr == absorbed.dr else f"DR {full_dr}, or {absorbed.dr} after the divisor,"
    return f"{dr} stops {points - absorbed.through}"


def _depleting(points: int, absorbed: Absorbed, terms: PoweredTerms) -> str:
    stops = _stops(points, absorbed, terms["full_dr"])
    toughness = terms["toughness"]
    if not absorbed.cost:
        return f"{stops}; within Toughness {toughness}, so it costs nothing"
    capped = ", the most that one hit can" if absorbed.cost < points - toughness else ""
    return f"{stops}; {points} − Toughness {toughness} costs {absorbed.cost}{capped}"


def _energy_levels(points: int, absorbed: Absorbed, terms: PoweredTerms) -> str:
    stops = _stops(points, absorbed, terms["full_dr"])
    toughness = f"Toughness {terms['toughness']}"
    size = (f"within {toughness}", f"above {toughness}", "above its DR")[absorbed.cost]
    return f"{stops}; {points} is {size}, so it gains {counted(absorbed.cost, 'level')}"


def _video_game(points: int, absorbed: Absorbed, terms: VideoGameTerms) -> str:
    multiplier, lost = terms["multiplier"], terms["lost"]
    cost = f"costs {absorbed.cost}" if multiplier == "1" else f"{points} × {multiplier} costs {absorbed.cost}"
    stops = f"lets {absorbed.through} overflow" if absorbed.through else "stops it all"
    return f"{stops}; {cost}" + (f", and the excess {lost} is lost" if lost else "")


def _semi_ablative(points: int, absorbed: Absorbed, terms: SemiAblativeTerms) -> str:
    carried = f" + {terms['carried']} carried" if terms["carried"] else ""
    wear = f"wear of {terms['wear']}{carried} costs {absorbed.cost} DR" if terms["wear"] else "no wear"
    return f"{_stops(points, absorbed, terms['full_dr'])}; {wear}"


def shield_working(kind: str, points: int, absorbed: Absorbed) -> str:
    """What the shield stopped of a hit and what that cost it, in the terms of its own kind."""
    terms = absorbed.terms
    if "toughness" in terms:
        return (_energy_levels if kind == "energy-levels" else _depleting)(points, absorbed, terms)
    if "multiplier" in terms:
        return _video_game(points, absorbed, terms)
    if "wear" in terms:
        return _semi_ablative(points, absorbed, terms)
    assert_type(terms, NoTerms)  # a new kind of shield fails the type check here until it has words
    assert absorbed.passed
    return _PASSED[absorbed.passed]


def caveats(damage: Damage, known: Collection[str] = ()) -> list[str]:
    """Give a line for each part of the damage that does no injury, or has words that count for nothing.

    `known` is the words that the target has a weakness for.
    """
    if damage.linked:
        return [line for part in damage.parts for line in caveats(part, known)]
    idle = [word for word in damage.not_applied if folded(word) not in known]
    untyped = idle and len(idle) == len(damage.not_applied) and not (damage.type or damage.harmless)
    sentences = present(
        damage.harmless and _HARMLESS[damage.harmless],
        untyped and "No known damage type, so it is untyped.",
        idle and f"Not applied: {plain(' '.join(idle))}",
    )
    return present(" ".join(sentences))


def harm_of(fatigue: bool) -> str:
    return "fatigue" if fatigue else "injury"


def summed(dice: tuple[int, ...], damage: Damage, total: int) -> str:
    """A damage roll with its arithmetic, such as `([2 3] +2) ×5 = 35`."""
    amount = " ".join(present(faces(dice), damage.add and f"{damage.add:+}")) if dice else str(damage.add)
    if damage.multiplier != 1:
        amount = (f"({amount})" if dice and damage.add else amount) + f" ×{decimal(damage.multiplier)}"
    return f"{amount} = {total}"


def amped(points: int, amp: int) -> str:
    """Give the words that follow a roll to which an amp has added, making it these points."""
    return f", + {amp} amp = {points}" if amp else ""


def roll_of(wound: Wound, damage: Damage, halved: bool, amp: int = 0) -> str:
    points = wound.points - amp
    if halved:
        whole = damage.total(sum(wound.dice))
        roll = f"{summed(wound.dice, damage, whole) if wound.dice else whole}, halved by range to {points}"
    else:
        roll = summed(wound.dice, damage, points) if wound.dice else f"{points} damage"
    return roll + amped(wound.points, amp)


def layers_reached(wound: Wound) -> Iterator[tuple[int, Absorbed]]:
    """Yield the points that came to each layer that a hit reached, with that layer's working."""
    arriving = (earlier.through for earlier in (wound.screen, *wound.layers))
    return zip(arriving, wound.layers, strict=False)


def milestone_lines(wounds: Sequence[Wound]) -> list[str]:
    names = (
        f"Crippled {wound.location}" if milestone == "crippled" else MILESTONES[milestone]
        for wound in wounds
        for milestone in wound.milestones
    )
    return [f"**{each}**" for each in dict.fromkeys(names)]


def armor_and_injury(wound: Wound, damage: Damage) -> list[str]:
    if wound.weakened:
        return _with_its_weakness(wound, damage)
    through = wound.through
    lines = []
    if through and wound.armor_dr:
        divided = " after the divisor" if damage.divisor != 1 else ""
        lines.append(f"**Armor** DR {wound.armor_dr}{divided} stops {through - wound.penetrating}")
    if wound.is_blunt_trauma:
        lines.append(f"**Injury** {wound.injury}, as blunt trauma through flexible armor")
    elif "crippled" in wound.milestones and wound.location != "eye":
        scaled = f" × {decimal(wound.modifier)}" if wound.modifier != 1 else ""
        cut_from = f"{wound.penetrating}{scaled} → " if scaled or wound.penetrating != wound.injury else ""
        lines.append(f"**Injury** {cut_from}{wound.injury}, the most that the {wound.location} takes")
    elif wound.injury:
        scaled = f"{wound.penetrating} × {decimal(wound.modifier)} → " if wound.modifier != 1 else ""
        if wound.cap and wound.penetrating > wound.cap:
            scaled = f"{wound.penetrating}, capped for a diffuse body → "
        lines.append(f"**{upper_first(harm_of(wound.fatigue))}** {scaled}{wound.injury}")
    return lines


def _with_its_weakness(wound: Wound, damage: Damage) -> list[str]:
    """Give the usual lines as far as the injury, and then what the body's weakness makes of that."""
    assert wound.weakened
    injury, times = wound.weakened.injury, wound.weakened.times
    usual = armor_and_injury(wound.but(weakened=None, injury=injury, milestones=()), damage)
    is_capped = wound.injury < injury * times // 1
    capped = f", the most that the {wound.location} takes" if is_capped else ""
    return [*usual, f"**Weakness** {injury} × {decimal(times)} → {wound.injury}{capped}"]


def _hit_in_brief(number: int, wound: Wound, event: events.Struck, damage: Damage) -> str:
    screen, through = wound.screen, wound.through
    layers = zip(event.after.layers, wound.layers, strict=False)
    is_multiplied = wound.injury and wound.penetrating and wound.modifier != 1
    return dotted(
        f"**Hit {number}** {roll_of(wound, damage, event.halved, event.amp if number == 1 else 0)}",
        len({each.location for each in event.wounds}) > 1 and wound.location,
        not screen.passed and f"costs {screen.cost}",
        *(f"{plain(bar.name)} pays {absorbed.cost}" for bar, absorbed in layers if not absorbed.passed),
        through and f"{through} through",
        through and wound.armor_dr and f"armor stops {through - wound.penetrating}",
        wound.is_blunt_trauma and "blunt trauma",
        is_multiplied and f"{wound.penetrating} × {decimal(wound.modifier)}",
        wound.weakened and f"weakness × {decimal(wound.weakened.times)}",
        wound.injury and f"{wound.injury} {harm_of(wound.fatigue)}",
    )


def burst(event: events.Struck, damage: Damage) -> list[str]:
    wounds = event.wounds
    lines = [_hit_in_brief(number, wound, event, damage) for number, wound in enumerate(wounds[:_HITS_SHOWN], 1)]
    if len(wounds) > _HITS_SHOWN:
        rest = wounds[_HITS_SHOWN:]
        total = sum(wound.points for wound in rest)
        injury = sum(wound.injury for wound in rest)
        stopped = sum(wound.through - wound.penetrating for wound in rest)
        harm = injury and f"{injury} {harm_of(rest[0].fatigue)}"
        lines.append(dotted(f"**{len(rest)} more** {total} damage", stopped and f"armor stops {stopped}", harm))
    return lines
