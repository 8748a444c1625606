"""All that a program or a habit can depend on. `python -m tests.contract.surface NAME` keeps it as a release's.

Each part has a name such as `/hit > damage`. It may give the forms that it `takes`, its `least` and `most`, its
`default`, its `place` among positional arguments, and whether it is `required`.
"""

import asyncio
import inspect
import json
import re
import sys
import tempfile
from collections import defaultdict
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

import typer
from discord import AppCommandOptionType
from pydantic import BaseModel, TypeAdapter

from bot import rules
from bot.cli import app
from bot.rules.values import limits
from bot.settings import Settings
from cogs.components.verbs import VERBS
from tests.server import open_server

HERE = Path(__file__).parent


def part(**facts):
    return {name: fact for name, fact in facts.items() if fact is not None and fact is not False}


def alternatives(schema, definitions):
    if "$ref" in schema:
        return alternatives(definitions[schema["$ref"].split("/")[-1]], definitions)
    choices = schema.get("anyOf") or schema.get("oneOf")
    return [each for choice in choices for each in alternatives(choice, definitions)] if choices else [schema]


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
            tags = [field["const"] for field in each.get("properties", {}).values() if "const" in field]
            yield " ".join([each.get("type", "anything"), *tags[:1]])


def bound(schema, definitions, *keywords):
    found = (each.get(keyword) for each in alternatives(schema, definitions) for keyword in keywords)
    return next((figure for figure in found if figure is not None), None)


def fields(model):
    schema = TypeAdapter(model).json_schema()
    definitions = schema.get("$defs")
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


def verbs():
    """A button's id holds its arguments by place, so their names do not matter."""
    for verb, handler in VERBS.items():
        _request, *rest = arguments(handler)
        yield from with_parts(f"button {verb}", ((facts["place"], facts) for _, facts in rest))


def input_limits():
    for limit in vars(limits).values():
        if isinstance(limit, limits.Limit):
            yield f"limit of {limit.of}", part(most=limit.most)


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


def is_ours(value):
    return getattr(value, "__module__", "").startswith("bot.")


def classes_within(annotation, found):
    """Our classes that a value of this type can hold, at any depth."""
    for argument in get_args(annotation):
        classes_within(argument, found)
    if isinstance(annotation, type) and is_ours(annotation) and annotation not in found:
        found.append(annotation)
        is_model = issubclass(annotation, BaseModel)
        hints = [field.annotation for field in annotation.model_fields.values()] if is_model else []
        for hint in hints or get_type_hints(annotation).values():
            classes_within(hint, found)
    return found


def members(cls):
    if issubclass(cls, BaseModel):
        yield from fields(cls)
    elif issubclass(cls, tuple):
        yield from arguments(cls)
    elif not issubclass(cls, dict):
        yield from arguments(cls.__init__)
    for name in dir(cls):
        member = inspect.getattr_static(cls, name)
        if not name.startswith("_") and is_ours(getattr(member, "fget", member)):
            yield from with_parts(name, arguments(member) if inspect.isfunction(member) else ())


def exported():
    for name in rules.__all__:
        value = getattr(rules, name)
        yield f"bot.rules.{name}", value
        if inspect.ismodule(value):
            for inner_name, inner in vars(value).items():
                if isinstance(inner, type) and inner.__module__ == value.__name__:
                    yield f"{value.__name__}.{inner_name}", inner


@cache
def released_modules():
    """The names in each module that a release has, since a class that moves must stay importable from there."""
    modules = defaultdict(set)
    for release in HERE.glob("*.json"):
        for path in json.loads(release.read_text(encoding="utf-8")):
            if re.fullmatch(r"bot\.rules\.\S+\.\w+", path):
                module, _, name = path.rpartition(".")
                modules[module].add(name)
    return dict(modules)


def python():
    """What is exported, and every class that it leads to, where it is defined and where it was released."""
    classes = [get_type_hints(rules.read_damage)["return"]]
    for path, value in exported():
        yield from with_parts(path, arguments(value) if inspect.isfunction(value) else ())
        classes_within(value, classes)
    for cls in classes:
        parts = list(members(cls))
        for module in {cls.__module__, *released_modules()}:
            for name, value in vars(import_module(module)).items():
                if value is cls and (module == cls.__module__ or name in released_modules()[module]):
                    yield from with_parts(f"{module}.{name}", parts)


def surface(commands):
    return dict([*slash_commands(commands), *verbs(), *input_limits(), *settings(), *flags(), *python()])


async def keep(release):
    with tempfile.TemporaryDirectory() as folder:
        async with open_server(Path(folder) / "surface.db") as server:
            parts = surface(server.commands)
    lines = [f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in sorted(parts.items())]
    (HERE / f"{release}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(keep(sys.argv[1]))
