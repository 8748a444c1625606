"""What a field declares beside its type: who may see it, whether a player may give it, and how people type it.

A field with no such mark is hidden from every card, is left to the GMs under `trust:gm`, and is no option.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from bot.rules.values.figures import read_measure, read_whole
from bot.rules.values.model import Frozen
from bot.rules.values.names import find, folded, tidy, unpunctuated
from bot.rules.values.refusal import Refusal

T = TypeVar("T")
M = TypeVar("M")


def _marked(model: type[Frozen], kind: type[M]) -> dict[str, M]:
    """The marks of this kind on the model's fields, by the field's name."""
    return {name: mark for name, info in model.model_fields.items() for mark in info.metadata if isinstance(mark, kind)}


# Who may see it


@dataclass(frozen=True)
class Shown:
    """Marks a field that may reach a card, and says whose figures it would give away."""

    of_the_unit: bool = False
    of_the_attacker: bool = False
    to_gms_only: bool = False


Public = Annotated[T, Shown()]
IfOpen = Annotated[T, Shown(of_the_unit=True)]
IfAttackerOpen = Annotated[T, Shown(of_the_attacker=True)]
IfBothOpen = Annotated[T, Shown(of_the_unit=True, of_the_attacker=True)]
IfGm = Annotated[T, Shown(to_gms_only=True)]


@cache
def shown_fields(
    model: type[Frozen], *, unit_is_open: bool = True, attacker_is_open: bool = True, is_gm: bool = False
) -> frozenset[str]:
    """The fields that a reader may see, given whose figures are open to them."""
    return frozenset(
        name
        for name, mark in _marked(model, Shown).items()
        if (unit_is_open or not mark.of_the_unit)
        and (attacker_is_open or not mark.of_the_attacker)
        and (is_gm or not mark.to_gms_only)
    )


# Whether a player may give it


class _Trusted:
    """Marks a field of an action that a player may give under `trust:gm`."""


TRUSTED = _Trusted()


@cache
def trusted_fields(model: type[Frozen]) -> frozenset[str]:
    return frozenset(_marked(model, _Trusted))


# How people type it


@dataclass(frozen=True)
class Option:
    """Marks a field that people can type. Slash commands and forms are both made from these."""

    description: str  # as Discord shows it beside the option
    _: KW_ONLY
    name: str = ""  # as people type it, which by default is the field's
    label: str = ""  # the label of its box in a form
    noun: str = ""  # what a refusal calls it, which by default is its name
    clears: bool = False  # a 0 or the word none takes the figure away
    required: bool = False
    longest: int = 16  # characters in its box in a form

    def read(self, typed: str) -> Any:
        """The value of text that was typed for it."""
        raise NotImplementedError


@dataclass(frozen=True)
class Whole(Option):
    """A whole number."""

    least: int | None = 1
    is_a_count: bool = False  # the slash option leaves its limit to the rules, whose refusal names it

    def read(self, typed: str) -> int | None:
        return read_whole(typed, self.noun, 0 if self.clears else self.least)


@dataclass(frozen=True)
class Measure(Option):
    """A number of 0 or more, which can have decimals."""

    longest: int = field(default=30, kw_only=True)

    def read(self, typed: str) -> Fraction | None:
        return read_measure(typed, self.noun)


@dataclass(frozen=True)
class YesOrNo(Option):
    def read(self, typed: str) -> bool:
        word = folded(unpunctuated(typed))
        if word not in {"yes", "y", "true", self.name, "no", "n", "false"}:
            raise Refusal("yes_or_no", what=self.noun, typed=word)
        return word not in {"no", "n", "false"}


@dataclass(frozen=True)
class OneOf(Option):
    """One of a few words or numbers. Unless `values` says otherwise, they are those of the field's `Literal`."""

    values: Mapping[Any, Any] = field(default_factory=dict, hash=False)  # by what is typed

    def read(self, typed: str) -> Any:
        by_word = {str(word): value for word, value in self.values.items()}
        return by_word[find(typed, by_word, self.noun)]


@dataclass(frozen=True)
class Text(Option):
    """Free text, with the function that reads it."""

    reader: Callable[[str], Any] = str
    longest: int = field(default=20, kw_only=True)

    def read(self, typed: str) -> Any:
        return self.reader(typed)


@cache
def options_of(model: type[Frozen], names: str = "") -> Mapping[str, Option]:
    """A model's options, by field: those that are named, in that order, or else all of them."""
    declared = _marked(model, Option)
    return {name: _completed(declared[name], name, model) for name in names.split() or declared}


def _completed(option: Option, field_name: str, model: type[Frozen]) -> Option:
    """The option, with all that it leaves to its field filled in."""
    info = model.model_fields[field_name]
    name = option.name or field_name.replace("_", "-")
    if isinstance(option, OneOf) and not option.values:
        types = (info.annotation, *get_args(info.annotation))
        literal = next(each for each in types if get_origin(each) is Literal)
        option = replace(option, values={value: value for value in get_args(literal)})
    return replace(option, name=name, noun=option.noun or name, required=info.is_required())


def read_options(options: Mapping[str, Option], entered: Mapping[str, str]) -> dict[str, Any]:
    """The values of the text that was entered under each option's name, by field. Empty text is left out."""
    typed = {field_name: entered.get(option.name, "") for field_name, option in options.items()}
    return {field_name: options[field_name].read(text) for field_name, text in typed.items() if tidy(text)}
