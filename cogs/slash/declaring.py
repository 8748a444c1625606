"""Declaring a slash command."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import is_dataclass
from functools import wraps
from typing import Any

from discord import app_commands

from cogs.runtime.answering import answer
from cogs.runtime.bot import Interaction
from cogs.runtime.reply import Reply
from cogs.slash import autocomplete
from cogs.slash.options import DESCRIPTIONS

Handler = Callable[..., Awaitable[Reply]]
Command = app_commands.Command[Any, ..., None]


def _options_for(
    parameter: inspect.Parameter, fields: Mapping[str, inspect.Parameter] | None
) -> list[inspect.Parameter]:
    """A bundle that is itself keyword-only goes last as a whole."""
    if fields is None:
        return [parameter]
    goes_last = parameter.kind == inspect.Parameter.KEYWORD_ONLY
    return [field.replace(kind=parameter.kind) if goes_last else field for field in fields.values()]


def slash(
    name: str, description: str, /, complete: dict[str, autocomplete.Completer] | None = None, **described: str
) -> Callable[[Handler], Command]:
    """Make a command of `handler(self, request, ...) -> Reply`.

    Each parameter is an option, described and completed by its name unless told otherwise here. One whose
    type is a dataclass stands for all of that class's fields, which is how commands share options. Its keyword-only
    fields go last, so that adding one moves no other option.
    """

    def declare(handler: Handler) -> Command:
        cog, request, *parameters = inspect.signature(handler).parameters.values()
        bundles = {each.name: each.annotation for each in parameters if is_dataclass(each.annotation)}
        fields = {bundle: inspect.signature(bundles[bundle]).parameters for bundle in bundles}  # type: ignore[arg-type]
        declared = [option for each in parameters for option in _options_for(each, fields.get(each.name))]
        in_order = sorted(declared, key=lambda option: option.kind == inspect.Parameter.KEYWORD_ONLY)
        options = [option.replace(kind=inspect.Parameter.KEYWORD_ONLY) for option in in_order]

        @wraps(handler)
        async def callback(self: object, interaction: Interaction, **values: Any) -> None:
            for bundle, make in bundles.items():
                values[bundle] = make(**{field: values.pop(field) for field in fields[bundle]})  # type: ignore[operator]
            await answer(interaction, lambda request: handler(self, request, **values))

        callback.__signature__ = inspect.Signature([cog, request, *options])  # type: ignore[attr-defined]
        names = [option.name for option in options]
        completers = autocomplete.BY_OPTION | (complete or {})
        command: Command = app_commands.command(name=name, description=description)(callback)
        app_commands.describe(**{each: described.get(each) or DESCRIPTIONS[each.rstrip("_")] for each in names})(
            command
        )
        app_commands.autocomplete(**{each: completers[each] for each in names if each in completers})(command)
        app_commands.rename(**{each: each.rstrip("_").replace("_", "-") for each in names})(command)
        return command

    return declare
