"""Options as Discord takes them, and those that many commands share, above all `unit`."""

from fractions import Fraction
from functools import partial
from inspect import Parameter
from typing import TYPE_CHECKING, Any, Literal

from discord import AppCommandOptionType, ChannelType, Interaction
from discord.app_commands import AppCommandChannel, AppCommandThread, Range, Transform, Transformer

from bot.cards import notices
from bot.rules import actions
from bot.rules.gurps.shields import KINDS
from bot.rules.values import limits
from bot.rules.values.fields import Measure, OneOf, Option, Whole, YesOrNo
from bot.table.unit_lists import LeftOut, for_each
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete


class _FightChannel(Transformer):
    """The id of a place that has a chat. It is not looked up, since an archived thread is not in the cache."""

    @property
    def type(self) -> AppCommandOptionType:
        return AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        channels = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.stage_voice]
        return [*channels, ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread]

    async def transform(self, interaction: Interaction, value: AppCommandChannel | AppCommandThread, /) -> int:
        return value.id


_MOST = limits.FIGURE.most
# The types of options. mypy sees the value that a handler gets, and discord.py sees its limits.
if TYPE_CHECKING:
    Figure = int
    Clearable = int
    Signed = int
    Many = int
    Decimal = float
    GurpsKind = str
    FightChannel = int
else:
    Figure = Range[int, 1, _MOST]
    Clearable = Range[int, 0, _MOST]
    Signed = Range[int, -_MOST, _MOST]
    Many = Range[int, 1, None]  # the rules refuse too many, and name the limit
    Decimal = Range[float, 0.0, float(_MOST)]
    GurpsKind = Literal[*KINDS]
    FightChannel = Transform[int, _FightChannel]


def _exact(value: float) -> Fraction:
    """The decimal that a person typed, from the float that Discord sends for it."""
    typed = Fraction(str(value))
    if typed.denominator > 10**limits.DECIMALS.most:
        limits.DECIMALS.check(typed.denominator)
    return typed


def _type_of(option: Option) -> Any:
    if isinstance(option, Whole):
        least = 0 if option.clears else option.least
        return Many if option.is_a_count else {None: Signed, 0: Clearable, 1: Figure}[least]
    if isinstance(option, OneOf):
        return Literal[*option.values]
    if isinstance(option, Measure):
        return Decimal
    return bool if isinstance(option, YesOrNo) else str


def as_a_parameter(field: str, option: Option) -> Parameter:
    """The parameter from which discord.py makes this option."""
    default = Parameter.empty if option.required else None
    return Parameter(field, Parameter.KEYWORD_ONLY, default=default, annotation=_type_of(option))


def value_of(option: Option, sent: Any) -> Any:
    """The field's value for what Discord sent. Discord has read numbers and yes or no already."""
    if isinstance(option, Measure):
        return _exact(sent)
    return option.read(sent) if isinstance(sent, str) else sent


DESCRIPTIONS = {
    "count": "Add several, numbered",
    "name": "The unit's name",
    "owner": "Who runs it (you)",
    "private": "Show it only to you",
    "remove": "Take them off instead",
    "steps": "How many commands (1)",
    "unit": "Which unit; by default, your only one",
}


LISTED = "Which unit, or several: Tom, Grunt*"
LISTED_OR_YOURS = f"{LISTED}. By default, your only one"
LISTS = {"unit": autocomplete.lists_of_own_units}

# Stands for the unit's id in an action, until the channel has been loaded and the name can be looked up.
NAMED = 0


async def play_with_unit(request: Request, unit: str | None, action: actions.Part) -> Reply:
    return await request.play(lambda seat: action.but(unit=seat.unit(unit).id))


async def play_with_each(request: Request, units: str | None, action: actions.Part) -> Reply:
    left_out: LeftOut = {}
    return await request.play(
        lambda seat: for_each(seat, units, action, left_out), partial(notices.with_those_left_out, left_out)
    )
