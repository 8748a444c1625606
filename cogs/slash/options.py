"""Options as Discord takes them: the type of each kind, and the descriptions of those that many commands share."""

from fractions import Fraction
from inspect import Parameter
from typing import TYPE_CHECKING, Any, Literal

from discord import AppCommandOptionType, ChannelType, Interaction
from discord.app_commands import AppCommandChannel, AppCommandThread, Range, Transform, Transformer

from bot.rules.gurps.shields import KINDS
from bot.rules.values import limits
from bot.rules.values.fields import Measure, OneOf, Option, Whole, YesOrNo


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


def exact(value: float | None) -> Fraction | None:
    """The decimal that a person typed, from the float that Discord sends for it."""
    if value is None:
        return None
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
        return exact(sent)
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
