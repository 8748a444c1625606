"""Our own format: an encounter as JSON. `docs/files.md` describes it."""

from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from bot.importers.reading import dig, positive
from bot.rules import limits
from bot.rules.encounter.moves.lifecycle import with_people
from bot.rules.encounter.state import Encounter, Unit
from bot.rules.formats import VERSION, upgrade
from bot.rules.games import game_of
from bot.rules.identity import Person
from bot.rules.model import Frozen, require
from bot.rules.parsing import folded, read_name, tidy
from bot.rules.refusal import Refusal

# A pool is the product of two figures, and HP can be driven far below zero.
_LARGEST = limits.FIGURE.most**3
_LONGEST = 1_000  # entries or characters


class Export(Frozen):
    format: Literal["shields-up"] = "shields-up"
    version: int = VERSION
    # As text, since JavaScript would round a number this long.
    people: Annotated[dict[Person, Annotated[str, Field(pattern=r"^[1-9][0-9]{0,18}$")]], Field(max_length=_LONGEST)]
    encounter: Encounter


def write(encounter: Encounter, people: dict[Person, int]) -> bytes:
    involved = [*(person for unit in encounter.units for person in unit.crew), *encounter.header.done]
    keys = {person: key for key, person in enumerate(dict.fromkeys(filter(people.get, involved)), 1)}
    export = Export(
        people={key: str(people[person]) for person, key in keys.items()}, encounter=with_people(encounter, keys)
    )
    local = {"number", "live", "turn", "drawn", "serial"}
    return export.model_dump_json(indent=2, exclude={"encounter": {"header": local}}).encode()


def is_export(document: Any) -> bool:
    return bool(dig(document, "format") == "shields-up")


def read(document: dict[str, Any]) -> Export:
    version = positive(document.get("version"))
    if version is None:
        raise Refusal("bad_export", problem="it has no version")
    current = upgrade("Export", version, document)
    units = dig(current, "encounter", "units")
    limits.UNITS.check(len(units) if isinstance(units, list) else 0)
    try:
        export = Export.model_validate(_tidied(Export.model_validate(current).model_dump(mode="json")))
        _check(export)
    except ValidationError as error:
        first = error.errors()[0]
        raise Refusal("bad_export", problem=f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    except ValueError as error:
        raise Refusal("bad_export", problem=str(error)) from None
    return export


def _check(export: Export) -> None:
    """A file can be edited by hand, so it is held to the limits of typed input."""
    header, units = export.encounter.header, export.encounter.units
    require(all(int(discord_id) < 2**63 for discord_id in export.people.values()), "a user id is too large")
    require(len({unit.id for unit in units}) == len(units), "two units have the same id")
    require(len({folded(unit.name) for unit in units}) == len(units), "two units have the same name")
    limits.REMINDER_HOURS.check(header.reminders)
    _check_names(header.title)
    for unit in units:
        _check_unit(unit)


def _tidied(value: Any) -> Any:
    """Text as it would be if it had been typed. Everything is held to size on the way."""
    if isinstance(value, dict | list):
        require(len(value) <= _LONGEST, "a list is too long")
        return {key: _tidied(value[key]) for key in value} if isinstance(value, dict) else [*map(_tidied, value)]
    if isinstance(value, int):
        require(abs(value) <= _LARGEST, "a figure is too large")
    if isinstance(value, str):
        require(len(value) <= _LONGEST, "a text is too long")
        return tidy(value)
    return value


def _check_names(*names: str | None) -> None:
    for name in names:
        if name is not None:
            read_name(name)


def _check_unit(unit: Unit) -> None:
    limits.WEAPONS.check(len(unit.weapons))
    limits.CREW.check(len(unit.crew))
    _check_names(unit.name, unit.side, *(weapon.name for weapon in unit.weapons))
    game = game_of(unit)
    for weapon in unit.weapons:
        game.read_damage(weapon.damage)
    limits.INCOMING.check(len(unit.incoming))
    for attack in unit.incoming:
        _check_names(attack.by.name, attack.weapon)
        limits.HITS.check(attack.hits)
    game.check_limits(unit)
