"""Our own format: an encounter as JSON. `docs/files.md` describes it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError
from pydantic_core import to_json

from bot.importers.documents import check_size, dig, positive
from bot.importers.export_faults import Fault, Path, first_fault, part_at
from bot.rules.base_unit import Person
from bot.rules.effect_text import check_effects
from bot.rules.formats import VERSION, upgrade
from bot.rules.map.geometry import Point
from bot.rules.map.typed_orders import check_point
from bot.rules.map.zones import Zone, zone_called
from bot.rules.moves.fights import as_exported, with_people
from bot.rules.moves.games import game_of
from bot.rules.state.encounter import Encounter, Header, Unit
from bot.rules.state.result import UNDECIDED
from bot.rules.values import limits
from bot.rules.values.effects import Effects
from bot.rules.values.model import Frozen
from bot.rules.values.names import folded, read_name, tidy
from bot.rules.values.refusal import Refusal

# A pool is the product of two figures, and HP can be driven far below zero.
_LARGEST = limits.FIGURE.most**3
_LONGEST = 1_000  # entries or characters
_GROWTH_WHEN_INDENTED = 12  # at most, which is for a list of single digits
# /export writes nothing past these.
_MOST_VALUES = 400_000
_MOST_VALUES_A_UNIT = 10_000
_MOST_VALUES_BESIDE = 20_000

_LISTS = {"weapons": limits.WEAPONS, "crew": limits.CREW, "incoming": limits.INCOMING, "systems": limits.SYSTEMS}
_LISTS_OF_THE_HEADER = {
    "when_lines": limits.WHEN_LINES,
    "goals": limits.GOALS,
    "clocks": limits.CLOCKS,
    "zones": limits.ZONES,
}

# As text, since JavaScript would round a number this long.
DiscordId = Annotated[str, Field(pattern=r"^[1-9][0-9]{0,18}$")]


class Export(Frozen):
    format: Literal["shields-up"] = "shields-up"
    version: int = VERSION
    people: Annotated[dict[Person, DiscordId], Field(max_length=limits.PEOPLE.most)]
    encounter: Encounter


def write(encounter: Encounter, people: dict[Person, int], upload_limit: int = limits.UPLOAD.most) -> bytes:
    encounter = as_exported(encounter)
    if not encounter.header.live:  # it is imported as a fight that is going on
        encounter = encounter.but(header=encounter.header.but(result=UNDECIDED))
    involved = [*(person for unit in encounter.everyone for person in unit.crew), *encounter.header.done]
    keys = {person: key for key, person in enumerate(dict.fromkeys(filter(people.get, involved)), 1)}
    discord_ids = {key: str(people[person]) for person, key in keys.items()}
    export = Export(people=discord_ids, encounter=with_people(encounter, keys))
    local = {"number", "live", "turn", "drawn", "serial"}
    dump = partial(to_json, export, exclude={"encounter": {"header": local}})
    compact = dump()
    most = min(upload_limit, limits.UPLOAD.most)
    if len(compact) > most or _has_too_many_values(compact):
        raise Refusal("export_too_large", most=f"{most:,}")
    return dump(indent=2) if len(compact) * _GROWTH_WHEN_INDENTED <= most else compact


def _has_too_many_values(written: bytes) -> bool:
    """Count values by the commas and brackets before them. Those inside names count too, which is on the safe side."""
    return sum(map(written.count, (b",", b"[", b"{"))) > _MOST_VALUES


def is_export(document: Any) -> bool:
    return bool(dig(document, "format") == "shields-up")


def read(document: dict[str, Any]) -> Export:
    version = positive(document.get("version"))
    if version is None:
        raise Fault(("version",), "{field} should be a whole number, 1 or more").refusal(document)
    current = upgrade("Export", version, document)
    _check_lengths(current)
    try:
        whole = Export.model_validate(current).model_dump(mode="json")
        export = Export.model_validate(_tidied(whole, (), current))
    except ValidationError as error:
        raise first_fault(error).refusal(current) from None
    _check(export, current)
    return export


def _check_lengths(document: Any) -> None:
    """Refuse lists that are too long. This comes before validation, which would report each of a million entries."""
    units, absent = (_list_at(document, "encounter", where) for where in ("units", "absent"))
    limits.ALL_UNITS.check(len(units) + len(absent))
    for field, limit in _LISTS_OF_THE_HEADER.items():
        with _checking(document, "encounter", "header", field):
            limit.check(len(_list_at(document, "encounter", "header", field)))
    for where, listed in (("units", units), ("absent", absent)):
        for position, unit in enumerate(listed):
            for field, limit in _LISTS.items():
                with _checking(document, "encounter", where, position):
                    limit.check(len(_list_at(unit, field)))
    check_size(document, _MOST_VALUES)
    lines = _list_at(document, "encounter", "header", "when_lines")
    for part in (*units, *absent, *lines):
        check_size(part, _MOST_VALUES_A_UNIT)
    check_size(document, _MOST_VALUES_BESIDE, leaving_out=[units, absent, lines])


def _list_at(document: Any, *path: str) -> list[Any]:
    found = dig(document, *path)
    return found if isinstance(found, list) else []


def _check(export: Export, document: Any) -> None:
    """Hold an export to the limits of typed input, since a file can be edited by hand."""
    header = export.encounter.header
    units = export.encounter.units
    for key, discord_id in export.people.items():
        if int(discord_id) >= 2**63:
            raise Fault(("people", str(key)), "{field} is too large for a Discord id").refusal(document)
    ids, names = [unit.id for unit in export.encounter.everyone], [folded(unit.name) for unit in units]
    for field, values in (("id", ids), ("name", names)):
        if len(set(values)) < len(values):
            raise Fault(("encounter",), f"two units have the same {field}").refusal(document)
    with _checking(document, "encounter", "header", "reminders"):
        limits.REMINDER_HOURS.check(header.reminders)
    with _checking(document, "encounter", "header", "deadline"):
        limits.DEADLINE_HOURS.check(header.deadline)
    with _checking(document, "encounter", "header", "title"):
        _check_names(header.title)
    _check_script(header, document)
    _check_zones(header.zones, document)
    for where, listed in (("units", units), ("absent", export.encounter.absent)):
        for position, unit in enumerate(listed):
            if bool(unit.absence) != (where == "absent") or unit.in_a_duel or unit.once_ready:
                raise Fault(("encounter", where, position), "the unit does not belong in this list").refusal(document)
            _check_unit(unit, partial(_checking, document, "encounter", where, position))
    limits.ALL_OVERTAKING.check(sum(unit.hits_ahead for unit in units))


def _check_script(header: Header, document: Any) -> None:
    checking = partial(_checking, document, "encounter", "header")
    if header.duel or header.is_overdue:
        raise Fault(("encounter", "header"), "a duel cannot be imported").refusal(document)
    with checking("goals"):
        limits.GOAL_TEXT.check(max(map(len, header.goals), default=0))
    for clock in header.clocks:
        with checking("clocks"):
            _check_names(clock.name)
            limits.CLOCK_SIZE.check(clock.size)
    with checking("result"):
        limits.GOAL_TEXT.check(max(len(side or "") for side in (header.result.winner, header.result.holder)))
    for position, line in enumerate(header.when_lines):
        with checking("when_lines", position):
            limits.WHEN_TEXT.check(max(len(line.text), sum(len(effect.text) for effect in line.effects)))


def _check_zones(zones: Sequence[Zone], document: Any) -> None:
    for position, zone in enumerate(zones):
        with _checking(document, "encounter", "header", "zones", position):
            _check_names(zone.name)
            limits.RADIUS.check(zone.radius)
            check_point(zone.at or Point(0, 0))
            if zone_called(zone.name, zones[:position]):
                raise Refusal("listed_twice", name=zone.name)


@contextmanager
def _checking(document: Any, *path: str | int) -> Iterator[None]:
    """Add the place in the file to a refusal that was worded for typed input."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal("bad_export_value", part=part_at(path, document), why=refusal) from None


def _tidied(value: Any, path: Path, document: Any) -> Any:
    """The value with its text tidied as typed text is. Anything that is too long or too large is refused."""
    if isinstance(value, dict | list | str) and len(value) > _LONGEST and path != ("people",):
        raise Fault(path, "{field} is too long").refusal(document)
    if isinstance(value, int) and abs(value) > _LARGEST:
        raise Fault(path, "{field} is too large").refusal(document)
    if isinstance(value, dict) and path[-1:] == ("effects",):
        with _checking(document, *path):
            check_effects(Effects.model_validate(value))
    if isinstance(value, dict):
        return {key: _tidied(inner, (*path, key), document) for key, inner in value.items()}
    if isinstance(value, list):
        return [_tidied(inner, (*path, position), document) for position, inner in enumerate(value)]
    return tidy(value) if isinstance(value, str) else value


def _check_names(*names: str | None) -> None:
    for name in names:
        if name is not None:
            read_name(name)


def _check_unit(unit: Unit, checking: Callable[..., AbstractContextManager[None]]) -> None:
    game = game_of(unit)
    with checking():
        _check_names(unit.name, unit.side, *(tag.name for tag in unit.status.conditions))
        limits.CONDITIONS.check(len(unit.status.healed().conditions))
    for position, weapon in enumerate(unit.weapons):
        with checking("weapons", position):
            _check_names(weapon.name)
            game.read_damage(weapon.damage)
    for position, attack in enumerate(unit.incoming):
        with checking("incoming", position):
            _check_names(attack.by.name, attack.weapon)
            limits.HITS.check(attack.hits)
    with checking():
        limits.VELOCITY.check(max(unit.thrust or 0, unit.position.velocity if unit.position else 0))
        limits.FIGURE.check(max(map(abs, unit.position.at)) if unit.position else 0)
        game.check_limits(unit)
