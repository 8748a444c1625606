"""The decorator that makes a slash command, with options from the rules' declarations and the handler's parameters."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from functools import wraps
from inspect import Parameter
from typing import Any

from discord import app_commands

from bot.rules.values.fields import Option
from cogs.runtime.bot import Interaction
from cogs.runtime.interactions import answer
from cogs.runtime.reply import Reply
from cogs.slash import autocomplete
from cogs.slash.options import DESCRIPTIONS, as_a_parameter, value_of

Handler = Callable[..., Awaitable[Reply]]
Command = app_commands.Command[Any, ..., None]


def slash(
    name: str,
    description: str,
    options: Mapping[str, Option] | None = None,
    /,
    *,
    first: str = "",
    complete: Mapping[str, autocomplete.Completer] | None = None,
    **described: str,
) -> Callable[[Handler], Command]:
    """Make a command of `handler(self, request, ...) -> Reply`.

    Each named parameter of the handler is an option. So is each of `options`, which usually come from `options_of`.
    Those of them that are given reach the handler as `**given`, read into the values of their fields.

    Discord lists the required options, then any that `first` names, and then the rest in that order. An option is
    completed and described by its name, unless `complete` or a keyword here says otherwise.
    """
    declared = options or {}

    def decorate(handler: Handler) -> Command:
        cog, request, *own = inspect.signature(handler).parameters.values()
        parameters = {each.name: each for each in own if each.kind != Parameter.VAR_KEYWORD}
        parameters |= {field: as_a_parameter(field, option) for field, option in declared.items()}
        fields = list(dict.fromkeys([*first.split(), *parameters]))

        @wraps(handler)
        async def callback(self: object, interaction: Interaction, **sent: Any) -> None:
            # The options are read inside `answer`, so that a refusal of one is answered too.
            await answer(interaction, lambda request: handler(self, request, **_read(declared, sent)))

        in_order = [parameters[field].replace(kind=Parameter.KEYWORD_ONLY) for field in fields]
        callback.__signature__ = inspect.Signature([cog, request, *in_order])  # type: ignore[attr-defined]
        descriptions = DESCRIPTIONS | {field: option.description for field, option in declared.items()} | described
        names = {field: field.rstrip("_").replace("_", "-") for field in fields}
        names |= {field: option.name for field, option in declared.items() if option.name}
        completers = autocomplete.BY_OPTION | dict(complete or {})
        command: Command = app_commands.command(name=name, description=description)(callback)
        app_commands.describe(**{field: descriptions[field] for field in fields})(command)
        app_commands.autocomplete(**{field: completers[field] for field in fields if field in completers})(command)
        app_commands.rename(**names)(command)
        return command

    return decorate


def _read(declared: Mapping[str, Option], sent: Mapping[str, Any]) -> dict[str, Any]:
    """The handler's arguments. A declared option that was left out is not among them."""
    plain = {field: value for field, value in sent.items() if field not in declared}
    given = {field: value_of(option, sent[field]) for field, option in declared.items() if sent[field] is not None}
    return plain | given
