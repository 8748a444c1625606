"""The lines of a unit's sheet that only Full Thrust has: a ship's screen, hull and systems."""

from collections import Counter
from itertools import groupby
from operator import itemgetter

from bot.cards.kit import conditions, gauges
from bot.cards.kit.card import Attachment
from bot.cards.kit.terms import fails_on, state_of
from bot.cards.kit.text import counted, dotted, figure, plain, present, with_note
from bot.cards.pictures.attachments import shield_diagram, ship_sheet
from bot.rules.thrust import gunnery
from bot.rules.thrust.hull import hull_rows
from bot.rules.thrust.salvo import so_many
from bot.rules.thrust.ship import Ship

_WIDEST_ROW = 30  # boxes that fit across a phone


def _boxes(total: int, left: int, whole: str) -> str:
    if total > _WIDEST_ROW:
        return f"{left}/{total}"
    return f"`{'×' * (total - left)}{whole * left}`"


def _hull_rows(ship: Ship) -> list[str]:
    layers = zip(ship.armor, ship.current_armor, strict=True)
    lines = [f"{_boxes(boxes, left, '○')} armor" for boxes, left in layers]
    for number, row in enumerate(hull_rows(ship.hull, ship.rows, ship.current_hull), 1):
        check = f", then {fails_on(row.fails_on)}" if ship.systems and row.fails_on else ""
        lines.append(f"{_boxes(row.boxes, row.left, '□')} row {number}{check}")
    return lines


def _entry(ship: Ship, place: int) -> tuple[str, str, bool]:
    """A system's name, its state, and whether it is crossed out."""
    return plain(ship.systems[place]), state_of(ship, place), not ship.systems[place].works


def _system_list(ship: Ship) -> str:
    phrases = []
    for _, run in groupby((_entry(ship, place) for place in range(len(ship.systems))), itemgetter(0)):
        for (system, state, is_crossed_out), count in Counter(run).items():
            named = so_many(count, system)
            phrases.append(with_note(f"~~{named}~~" if is_crossed_out else named, state))
    return dotted(*phrases)


def _systems(ship: Ship) -> list[str]:
    """The lines that list the ship's systems, in the order in which a threshold check rolls for them."""
    lines = [f"**Sheet** {_system_list(ship)}"] if ship.systems else []
    unruled = dict.fromkeys(plain(system.name) for system in ship.systems if not system.has_a_rule)
    wrecked = ship.wrecked and f"{counted(ship.wrecked, 'generator')} beyond repair"
    return [*lines, *present(wrecked, unruled and f"The table's to rule on: {', '.join(unruled)}")]


def figures(ship: Ship) -> list[str]:
    condition = ship.condition()
    state = present(*gauges.lines(condition), conditions.in_bold(condition.status), *conditions.effects(ship.status))
    if ship.sortie:
        return [*state, dotted("Fighter group", budget(ship))]
    screen = f"{ship.screen} screen, level {ship.active_screen.level}" if ship.generators else "no screen"
    specification = dotted("Full Thrust ship", screen, ship.speed and f"speed {figure(ship.speed)}")
    return [*state, specification, *_hull_rows(ship), *_systems(ship), *what_is_left(ship)]


def remark(ship: Ship) -> str | None:
    """The kind of the ship's screen, which its gauges do not show."""
    return f"{ship.screen} screen" if ship.generators else None


def budget(ship: Ship) -> str | None:
    if ship.destroyed:
        return None
    attacks = ship.sortie and f"{counted(ship.sortie.attacks, 'attack')} left"
    return dotted(attacks, ship.this_turn.has_fired and "has fired") or None


def what_is_left(ship: Ship) -> list[str]:
    if ship.destroyed or not ship.counts_parties:
        return present(budget(ship))
    allowed = gunnery.targets_allowed(ship)
    targets = allowed is not None and counted(max(0, allowed - len(ship.this_turn.targets)), "new target")
    return [f"Left this turn: {', '.join(present(targets, counted(ship.parties, 'repair party', 'repair parties')))}"]


def picture(ship: Ship) -> list[Attachment]:
    return ship_sheet(ship) if ship.systems else shield_diagram(ship.condition())
