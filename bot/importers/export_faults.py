"""What is wrong with a damaged export, in the words of its page in the manual."""

from typing import Any, NamedTuple

from pydantic import ValidationError

from bot.importers.documents import dig, text
from bot.rules.values.refusal import Refusal

Path = tuple[str | int, ...]  # keys and positions, from the top of the file

_ENTRIES = {"units": "unit", "weapons": "weapon", "incoming": "incoming attack", "systems": "system"}
_SHOULD_BE = {
    "int": "a whole number",
    "finite": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text in quotes",
    "tuple": "a list in [ ]",
    "dict": "a set of fields in { }",
    "model": "a set of fields in { }",
}
_PLAIN_KEYS = {"hp": "HP", "current_hp": "current HP", "dr": "DR"}
_KEYED_BY_THE_FILE = {"people", "points", "against"}


class Fault(NamedTuple):
    """One thing that is wrong with an export, and where it is."""

    path: Path
    problem: str  # {field} stands for the last of the path; without it, the whole path is the part at fault

    def refusal(self, document: Any) -> Refusal:
        of_a_field = "{field}" in self.problem
        part, field = _split(self.path) if of_a_field else (self.path, "")
        # A card shortens each long fact, and says a list of them back with commas.
        problem = self.problem.replace("{field}", field).split(", ")
        return Refusal("bad_export", part=part_at(part, document), problem=problem)


def part_at(path: Path, document: Any) -> str:
    """The words for a place in the file, such as: Tom's weapon 2."""
    match path:
        case ("encounter", "units" | "absent" as listed, int(position), *inner):
            name = text(dig(document["encounter"][listed][position], "name")) or f"unit {position + 1}"
            for key in inner:
                name += f" {key + 1}" if isinstance(key, int) else f"'s {_ENTRIES.get(key) or _plain(key)}"
            return name
        case ("encounter", "header", "zones", int(position), *_):
            return f"zone {position + 1}"
        case (*_, last):
            return f"the {last}"
        case _:
            return "the file"


def _split(path: Path) -> tuple[Path, str]:
    """Split a path into the part that it leads to, and the name of the field within that part."""
    *part, last = path
    holder = part[-1] if part else ""
    if isinstance(last, str):
        return tuple(part), f'"{text(last, 30)}"' if holder in _KEYED_BY_THE_FILE else _plain(last)
    outer, listed = _split(tuple(part))
    return outer, f"{_ENTRIES[listed]} {last + 1}" if listed in _ENTRIES else f"entry {last + 1} of {listed}"


def _plain(key: str) -> str:
    return _PLAIN_KEYS.get(key, key.replace("_", " "))


def first_fault(error: ValidationError) -> Fault:
    details = error.errors(include_url=False, include_input=False)
    # A default that could not be worked out is only the echo of another field's fault.
    first = next((each for each in details if each["type"] != "default_factory_not_called"), details[0])
    path = _without_tags(first["loc"])
    kind = first["type"]
    facts = first.get("ctx", {})
    if kind == "extra_forbidden":
        unknown = text(path[-1], 30).replace("{", "(")
        return Fault(path[:-1], f'there is no such field as "{unknown}"')
    if kind.startswith("union_tag"):
        path = (*path, facts["discriminator"].strip("'"))
    if kind == "value_error":
        return Fault(path, _broken_rule(str(facts["error"])))
    return Fault(path, f"{{field}} {_complaint(kind, facts)}")


def _without_tags(location: Path) -> Path:
    """A path without what pydantic adds to it: a unit's game, a shield's kind, and the mark of a wrong key."""
    return tuple(
        key
        for at, key in enumerate(location)
        if key != "[key]" and location[at - 1 : at] != ("shield",) and not (at == 3 and location[1] == "units")
    )


def _broken_rule(complaint: str) -> str:
    """A validator's complaint in plain words. Most are so already, but two come from Python itself."""
    if complaint.startswith("zip()"):
        return "current armor should have as many layers as armor"
    if "Fraction" in complaint:
        return "{field} should be a number such as 5, 5.25 or 21/4"
    return f"{{field}} {complaint}" if complaint.startswith("should be") else complaint


def _complaint(kind: str, facts: dict[str, Any]) -> str:
    match kind:
        case "missing" | "union_tag_not_found":
            return "is missing"
        case "literal_error":
            return "should be " + str(facts["expected"]).replace("'", "")
        case "union_tag_invalid":
            return "should be " + " or ".join(facts["expected_tags"].replace("'", "").rsplit(", ", 1))
        case "greater_than_equal":
            return f"should be at least {facts['ge']}"
        case "less_than_equal":
            return f"should be at most {facts['le']}"
        case "less_than":
            return f"should be under {facts['lt']}"
        case "too_long":
            return f"should have at most {facts['max_length']:,} entries" if facts["max_length"] else "should be empty"
        case "string_pattern_mismatch":
            return "should be a Discord id, in digits"
    wanted = _SHOULD_BE.get(kind.partition("_")[0])
    return f"should be {wanted}" if wanted else "cannot be read"
