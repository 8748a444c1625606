"""What a GURPS hit would do: to one unit in full, or to each kind of shield side by side."""

from bot.cards.kit import conditions
from bot.cards.kit.card import Button, Card
from bot.cards.kit.terms import counting
from bot.cards.kit.text import NOT_STORED, counted, dotted, figure, percent, plain, present, quoted, upper_first
from bot.cards.narration.gurps_damage import caveats
from bot.cards.narration.gurps_hits import HitWording, as_one, struck
from bot.rules.gurps.explosions import explosion_of, weakening
from bot.rules.moves.gurps.hits import protection_among
from bot.rules.rulings.gurps_cases import GurpsCase, NotableRoll, WhatIf, what_if
from bot.rules.values.success import chance_of_success


def _label(roll: NotableRoll) -> str:
    return f"{roll.which} roll, {' and '.join(map(str, roll.points))}"


def _in_a_phrase(tried: WhatIf) -> str:
    return HitWording(as_one(tried.hits)).outcome() if tried.hits else "no hit"


def _outcome(tried: WhatIf) -> str:
    label = tried.location or (tried.roll and _label(tried.roll))
    return f"**{upper_first(label)}:** {_in_a_phrase(tried)}" if label else f"**{upper_first(_in_a_phrase(tried))}**"


def _working(tried: WhatIf) -> list[str]:
    """The working of each hit that was tried. A burst gets only its bars, for lack of room."""
    lines = (HitWording(hit).working() if len(hit.wounds) == 1 else HitWording(hit).bars() for hit in tried.hits)
    return [*(line for hit_lines in lines for line in hit_lines), *_what_follows(tried)]


def _what_follows(tried: WhatIf) -> list[str]:
    """Give the lines on any novas that the hit would set off, and any HT rolls that it would call for."""
    lines = [f"Its nova would go off: {plain(damage)}" for damage in tried.novas]
    if not tried.hits or tried.hits[-1].after.rolls_owed <= tried.hits[0].before.rolls_owed:
        return lines
    status = tried.hits[-1].after.status
    return present(*lines, status and f"It would roll HT {conditions.owed(status.owed)}")


def _by_location(tries: list[WhatIf]) -> list[str]:
    return [*present(tries[0].roll and f"With the {_label(tries[0].roll)}:"), *map(_outcome, tries)]


def _in_brief(kind: str, tries: list[WhatIf]) -> list[str]:
    """The outcomes on one kind of shield. Only the middle roll gets its working."""
    if tries[0].location:
        return [f"__{kind}__", *_by_location(tries)]
    middle = tries[len(tries) // 2]
    heading = [f"With the {_label(middle.roll)}:"] if middle.roll else []
    return [f"__{kind}__", *map(_outcome, tries), *quoted([*heading, *_working(middle)])]


def blast_notes(case: GurpsCase) -> list[str]:
    """The lines that say what the distance does to a blast, and which parts of the damage are not counted."""
    distance, damage = case.distance, case.damage
    known = {kind for unit in case.targets for kind in unit.kinds_known}
    if distance is None:
        return caveats(damage, known)
    explosion = explosion_of(damage)
    lines = present(distance and f"At {figure(distance)} yd the roll is divided by {figure(weakening(distance))}.")
    if explosion.fragments:
        skill = explosion.fragments_skill(distance, case.targets[0].size)
        fate = f"attack at {skill}, and hit {percent(chance_of_success(skill))} of the time" if skill else "cannot hit"
        if distance > explosion.fragments_fly:
            fate = f"fly only {counted(explosion.fragments_fly, 'yard')}"
        fragments = plain(explosion.fragments)
        lines.append(f"Not counted: fragments of {fragments}, which {fate if distance else 'hit once'}.")
    return [*lines, *(line for part in explosion.blast for line in caveats(part, known))]


def what_if_card(case: GurpsCase) -> Card:
    if len(case.targets) > 1:
        against = "each kind of shield"
        lines = [line for unit in case.targets for line in _in_brief(unit.name, what_if(unit, case))]
    else:
        against = plain(case.targets[0].name)
        tries = what_if(case.targets[0], case)
        if len(tries) == 1 and tries[0].hits:
            narration = struck(tries[0].hits)
            lines = [*narration.in_full(), *_what_follows(tries[0])]
            if case.distance is not None:
                lines += [note for note in blast_notes(case) if note not in lines]
            return Card(narration.headline, lines, NOT_STORED, narration.tone)
        if tries[0].location:
            lines = _by_location(tries)
        else:
            lines = [line for tried in tries for line in (_outcome(tried), *quoted(_working(tried)))]
        lines += counting(protection_among(case.targets[0].influences(), case.targets[0]))
    return Card(f"{_asked(case)} against {against}", lines + blast_notes(case), NOT_STORED)


def _asked(case: GurpsCase) -> str:
    return plain(case.damage) + (f", {case.hit.hits} hits," if case.hit.hits > 1 else "")


def comparison_card(case: GurpsCase, working: Button) -> Card:
    """A line for each kind of shield, with the average roll. A random location is taken to be the torso."""
    lines = []
    for unit in case.targets:
        tries = what_if(unit, case)
        typical = next((tried for tried in tries if tried.location == "torso"), tries[len(tries) // 2])
        lines.append(f"**{unit.name}:** {_in_a_phrase(typical)}")
    assumed = dotted(typical.roll and f"with the {_label(typical.roll)}", typical.location and "on the torso")
    title = dotted(f"{_asked(case)} against each kind of shield", assumed)
    return Card(title, lines + blast_notes(case), NOT_STORED, buttons=[working])
