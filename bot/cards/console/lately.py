"""The console's list of what has happened to its units, with what matters most at the top."""

from collections.abc import Collection, Sequence

from bot.cards.kit.text import dotted, mention, name, some
from bot.cards.narration.exchanges import narrate_exchange
from bot.rules import events
from bot.rules.secrecy.views import Exchange, People
from bot.table.console import Console
from bot.table.lately import Happening

_LISTED = 4
_DONE_BY_ITS_CREW = (
    "plotted", "shifted", "reinforced", "recharged", "switched", "repaired", "reloaded", "used", "order-cancelled",
    "launched", "received",
)  # fmt: skip


def _is_routine(exchange: Exchange) -> bool:
    """Whether the exchange is a move, or a tick that only recovered a shield. Each round brings another."""
    first, *others = exchange.events
    if isinstance(first, events.Ticked):
        return not (others or first.idle) and first.before.status == first.after.status
    return isinstance(first, events.Moved) and not first.lapsed


def _injury(exchange: Exchange) -> int:
    """How many HP or hull boxes the exchange took from its target."""
    on_it = [each for each in exchange.events if isinstance(each, events.UnitEvent) and each.unit == exchange.target]
    if not (on_it and on_it[0].before.health and on_it[-1].after.health):
        return 0
    return max(0, on_it[0].before.health.current - on_it[-1].after.health.current)


def _rank(exchange: Exchange, units: Collection[int]) -> tuple[int, int]:
    """The key that sorts an exchange into the list of what has happened to these units.

    Wounds come first, the worst at the top. Then come rolls and a crewmate's deeds, hits on a shield, what the units'
    own attacks did, misses, and what is routine.
    """
    if not (exchange.target and exchange.target.id in units):
        return 3, 0
    if injury := _injury(exchange):
        return 0, -injury
    if _is_routine(exchange):
        return 5, 0
    if exchange.has("struck", "fired"):
        return 2, 0
    return (4, 0) if exchange.has("aimed", "dodged", "blasted", "intercepted") else (1, 0)


def by_importance(console: Console) -> list[Happening]:
    """What happened, the most important first. Of a unit's routine ticks or moves, only the newest is kept."""
    kept: dict[object, Happening] = {}
    for place, happening in enumerate(console.lately.happenings):
        exchange = happening.exchange
        kind = exchange.target and (exchange.target.id, exchange.events[0].type)
        kept[kind if _is_routine(exchange) else place] = happening
    return sorted(kept.values(), key=lambda happening: _rank(happening.exchange, console.layout.picks.units))


def _in_words(happening: Happening, people: People) -> str:
    exchange, step = happening
    narration = narrate_exchange(exchange, step, people)
    if exchange.has("plotted"):
        return dotted(narration.headline, *narration.lines[:1])
    is_named = exchange.events[-1].type in {"aimed", "ordnance"}
    return dotted(
        narration.headline,
        exchange.attacker and not is_named and f"from {name(exchange.attacker)}",
        exchange.has("corrected") and "by an amendment",
    )


def lately_lines(happenings: Sequence[Happening], console: Console) -> list[str]:
    """The heading, and a line for each of the first few happenings."""
    people = console.people
    lines = []
    for happening in happenings:
        author = happening.exchange.has(*_DONE_BY_ITS_CREW) and happening.step.author
        lines.append(dotted(f"- {_in_words(happening, people)}", author and f"by {mention(author, people)}"))
    if not lines:
        return []
    listed = some(lines, _LISTED, "more in `/log`")
    if listed == lines and not console.lately.is_all:
        listed.append("… and more in `/log`")
    return [f"**{_heading(console)}**", *listed]


def lately_in_brief(happenings: Sequence[Happening], console: Console) -> str:
    """The first happening that is not routine, on one line, or an empty string if there is none."""
    top = next((each for each in happenings if not _is_routine(each.exchange)), None)
    return f"{_heading(console)}: {_in_words(top, console.people)}" if top else ""


def _heading(console: Console) -> str:
    return "Meanwhile" if console.follows_a_step else "Since you last acted"
