"""What the manual shows, which a habit or a program can depend on. `python -m tests.contract.surface COMMIT` keeps it.

Each part has a name such as `/hit > damage`. It may give the forms that it `takes`, its `least` and `most`, its
`default`, its `place` among positional arguments, and whether it is `required`.
"""

import asyncio
import inspect
import json
import logging
import re
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace
from typing import get_args, get_type_hints

import typer
from discord import AppCommandOptionType
from pydantic import BaseModel, TypeAdapter

from bot import rules
from bot.cli import app
from bot.importers.export import Export
from bot.settings import Settings
from tests.server import open_server

HERE = Path(__file__).parent
MANUAL = HERE.parents[1] / "docs"


def part(**facts):
    return {name: fact for name, fact in facts.items() if fact is not None and fact is not False}


def alternatives(schema, definitions):
    if "$ref" in schema:
        return alternatives(definitions[schema["$ref"].split("/")[-1]], definitions)
    choices = schema.get("anyOf") or schema.get("oneOf")
    return [each for choice in choices for each in alternatives(choice, definitions)] if choices else [schema]


def tag_of(schema):
    """The value that tells an object from its alternatives, such as a shield's kind, in a list of one or none."""
    return [field["const"] for field in schema.get("properties", {}).values() if "const" in field][:1]


def forms(schema, definitions):
    """What a JSON schema lets in. An object goes by its tag, since its fields are parts of their own."""
    for each in alternatives(schema, definitions):
        if "enum" in each or "const" in each:
            yield from (f"{each['type']} {value}" for value in each.get("enum") or [each["const"]])
        elif "items" in each:
            yield from (f"array of {form}" for form in forms(each["items"], definitions))
        elif "propertyNames" in each:
            yield from (f"object {key}" for key in each["propertyNames"]["enum"])
        else:
            yield " ".join([each.get("type", "anything"), *tag_of(each)])


def bound(schema, definitions, *keywords):
    found = (each.get(keyword) for each in alternatives(schema, definitions) for keyword in keywords)
    return next((figure for figure in found if figure is not None), None)


def fields_in(schema, definitions):
    for name, field in schema["properties"].items():
        has_plain_default = "default" in field and not isinstance(field["default"], dict)
        facts = part(
            takes=sorted(set(forms(field, definitions))),
            least=bound(field, definitions, "minimum", "ge", "minLength", "minItems"),
            most=bound(field, definitions, "maximum", "le", "maxLength", "maxItems"),
            default=repr(field["default"]) if has_plain_default else None,
            required=name in schema.get("required", ()),
        )
        yield name, facts


def fields(model):
    schema = TypeAdapter(model).json_schema()
    return fields_in(schema, schema.get("$defs"))


def arguments(function):
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, parameter in enumerate(parameters):
        is_variadic = parameter.kind in {parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD}
        facts = part(
            place=place if parameter.kind is parameter.POSITIONAL_OR_KEYWORD else None,
            required=parameter.default is parameter.empty and not is_variadic,
        )
        yield parameter.name, facts


def with_parts(name, parts):
    yield name, {}
    for part_name, facts in parts:
        yield f"{name} > {part_name}", facts


# Discord


def option_part(option):
    kind = AppCommandOptionType(option["type"]).name
    choices = [choice["value"] for choice in option.get("choices", ())] or option.get("channel_types", ())
    return part(
        takes=sorted(f"{kind} {choice}" for choice in choices) or [kind],
        least=option.get("min_value", option.get("min_length")),
        most=option.get("max_value", option.get("max_length")),
        required=option["required"],
    )


def slash_commands(commands):
    for command, options in commands.items():
        yield from with_parts(f"/{command}", ((name, option_part(option)) for name, option in options.items()))


async def is_understood(server, card, button_id):
    """Whether the bot knows a button with this id, even if it refuses the press."""
    answer = await server.replay("gm", card, SimpleNamespace(custom_id=button_id), "pick:0")  # a menu needs a value
    return "from another release" not in answer and "went wrong" not in answer


async def any_card(server):
    return (await server.run("/about")).messages[0]


async def buttons(server, ids):
    card = await any_card(server)
    return [(f"button {each}", {}) for each in ids if await is_understood(server, card, each)]


def input_limits():
    """They are read from the manual's table, which another test holds to the code."""
    page = (MANUAL / "commands.md").read_text(encoding="utf-8")
    for most, what in re.findall(r"(?m)^\| ([\d,]+) \| (.+) \|$", page):
        yield f"limit of {what}", part(most=int(most.replace(",", "")))


# The export


def exported_fields(path, schema, definitions, documented):
    """The documented fields at any depth, with names such as `export > encounter > units (gurps) > hp`."""
    for each in alternatives(schema, definitions):
        if "items" in each or isinstance(each.get("additionalProperties"), dict):
            yield from exported_fields(path, each.get("items") or each["additionalProperties"], definitions, documented)
        elif "properties" in each:
            holder = path + "".join(f" ({tag})" for tag in tag_of(each))
            yield holder, {}
            for name, facts in fields_in(each, definitions):
                if name in documented:
                    yield from exported_fields(f"{holder} > {name}", each["properties"][name], definitions, documented)
                    yield f"{holder} > {name}", facts


def export_format():
    page = (MANUAL / "files.md").read_text(encoding="utf-8").partition("## Exports")[2]
    documented = set(re.findall(r'[`"](\w+)[`"]', page)) - {"version"}  # whose default rises with the format
    schema = Export.model_json_schema()
    for name, facts in exported_fields("export", schema, schema["$defs"], documented):
        # A waiting attack's copy of a shield has the fields of any shield, and only a shield's `drawn` is exported.
        if "as_attacked > " not in name and "header > drawn" not in name:
            yield name, facts


# The host


def settings():
    prefix = Settings.model_config["env_prefix"]
    for name, facts in fields(Settings):
        yield name if name.isupper() else f"{prefix}{name.upper()}", facts


def flags():
    for name, command in typer.main.get_command(app).commands.items():
        spellings = [(flag, each) for each in command.params for flag in (*each.opts, *each.secondary_opts)]
        yield from with_parts(f"shields-up {name}", ((flag, part(required=each.required)) for flag, each in spellings))


# Python

# What the rules note for themselves as a fight goes on. A program has no need to set these, and they may change.
BOOKKEEPING_TYPES = {
    "AsMoved", "Defenses", "Draw", "Incoming", "Landed", "LastAttack", "OwedRoll", "RechargeOrder", "Ref", "Sortie",
    "Status", "Tag", "ThisTurn", "TimeOut",
}  # fmt: skip
BOOKKEEPING_FIELDS = {
    "acted", "adjusted", "as_attacked", "as_moved", "carried", "drawn", "dropped", "dropped_for", "engaged",
    "failed_repairs", "has_turned", "if_able", "if_owed", "incoming", "last_attack", "locks", "number",
    "readers", "recharged", "revision", "sealed", "serial", "sortie", "spent", "split", "status", "this_turn", "ticked",
    "track", "transfer_roll", "transferred", "wait",
}  # fmt: skip


def classes_within(annotation, found):
    """Our classes that a value of this type can hold, at any depth."""
    for argument in get_args(annotation):
        classes_within(argument, found)
    if isinstance(annotation, type) and annotation.__module__.startswith("bot.") and annotation not in found:
        found.append(annotation)
        is_model = issubclass(annotation, BaseModel)
        hints = [field.annotation for field in annotation.model_fields.values()] if is_model else []
        for hint in hints or get_type_hints(annotation).values():
            classes_within(hint, found)
    return found


def is_bookkeeping(model, field):
    """A few names are a program's to set on one model, and the rules' own on another."""
    if field == "turn":
        return model is not rules.Course
    if field == "order":
        return "facings" in model.model_fields  # a screen's standing order to recharge
    return field in BOOKKEEPING_FIELDS


def members(value):
    if isinstance(value, type) and issubclass(value, BaseModel):
        for name, facts in fields(value):
            if not is_bookkeeping(value, name):
                takes = [form for form in facts["takes"] if not form.endswith(" time-out")]
                yield name, facts | {"takes": takes}
    elif isinstance(value, type) and issubclass(value, tuple):
        yield from arguments(value)
    elif callable(value) and value is not rules.Refusal:  # a program catches those, and does not make them
        yield from ((facts.get("place", name), facts) for name, facts in arguments(value))  # the manual names none


def library():
    """The names in `bot.rules` and its actions, whichever files they are defined in."""
    names = {f"bot.rules.{name}": getattr(rules, name) for name in rules.__all__}
    for held in classes_within(rules.actions.Action, []):
        if held.__name__ not in rules.__all__ and getattr(rules.actions, held.__name__, None) is held:
            names[f"bot.rules.actions.{held.__name__}"] = held
    names["bot.rules.Encounter.unit"] = rules.Encounter.unit  # the one method that the manual's example calls
    for name, value in names.items():
        if name.rpartition(".")[2] not in BOOKKEEPING_TYPES:
            yield from with_parts(name, members(value))


async def surface(server, button_ids):
    in_discord = [*slash_commands(server.commands), *await buttons(server, button_ids), *input_limits()]
    return dict([*in_discord, *export_format(), *settings(), *flags(), *library()])


# Keeping a release


async def an_id_for_each_verb(server):
    """Each has the fewest numbers that its verb takes, such as `v1:undo:0`."""
    from cogs.components.verbs import VERBS  # only a new release needs the list, and the test does without it

    card = await any_card(server)
    yield "v1:redo:0:0"  # cards also give its optional count
    for verb in VERBS:
        for numbers in range(10):
            if await is_understood(server, card, button_id := f"v1:{verb}" + ":0" * numbers):
                yield button_id
                break
        else:
            print(f"{verb} is left out, since it cannot be pressed. That is right for a form, which is in no message.")


async def keep(release):
    with tempfile.TemporaryDirectory() as folder:
        async with open_server(Path(folder) / "surface.db") as server:
            parts = await surface(server, [each async for each in an_id_for_each_verb(server)])
    lines = [f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in sorted(parts.items())]
    (HERE / f"{release}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    logging.disable()  # an id with too few numbers is logged as an error
    asyncio.run(keep(sys.argv[1]))
