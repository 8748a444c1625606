"""The types and descriptions of options, each given once for every command that has it."""

from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from discord import AppCommandOptionType, ChannelType, Interaction
from discord.app_commands import AppCommandChannel, AppCommandThread, Range, Transform, Transformer

from bot.rules import limits
from bot.rules.gurps.shields import KINDS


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
    Measure = float
    GurpsKind = str
    AnyKind = str
    FightChannel = int
else:
    Figure = Range[int, 1, _MOST]
    Clearable = Range[int, 0, _MOST]
    Signed = Range[int, -_MOST, _MOST]
    Many = Range[int, 1, None]  # the rules refuse too many, and name the limit
    Measure = Range[float, 0.0, float(_MOST)]
    GurpsKind = Literal[*KINDS]
    AnyKind = Literal[*KINDS, "standard", "advanced"]
    FightChannel = Transform[int, _FightChannel]


def exact(value: float | None) -> Fraction | None:
    """Discord sends a float; the person typed a decimal."""
    if value is None:
        return None
    typed = Fraction(str(value))
    if typed.denominator > 10**limits.DECIMALS.most:
        limits.DECIMALS.check(typed.denominator)
    return typed


def given(**options: Any) -> dict[str, Any]:
    """So that an option which is left out takes the rules' own default."""
    return {name: value for name, value in options.items() if value is not None}


# /add is near Discord's 8,000 characters for one command, so those that it uses are short.
DESCRIPTIONS = {
    "accuracy": "Added to the roll when it is aimed",
    "aim": "Add the weapon's accuracy",
    "ammo": "Shots in a full load",
    "amount": "Points to move; by default, the most allowed",
    "arc": "Full Thrust: the arc that the target is in",
    "armor": "Armor DR: 15, or split, 30/15*",
    "auto_roll": "Dodge at once, unasked",
    "body": "How it takes wounds",
    "by": "The attacker; by default, your only unit",
    "bypass": "The attack passes the screen, as a slow one passes a velocity screen",
    "cost": "Cost of an unsplit screen of 8 levels",
    "count": "Add several, numbered",
    "current_hp": "HP now",
    "current_hull": "Hull boxes left",
    "damage": "2d+2 pi, 6dx5(2) burn, 2x beam 3, or a saved weapon",
    "delay": "Quiet turns before it recovers (2)",
    "distance": "Yards from an explosion",
    "divert": "MW diverted from other systems",
    "divisors_wear": "Armor divisors wear a semi-ablative screen faster",
    "dodge": "Dodge score",
    "dr": "The screen's DR",
    "drop": "What to drop for a turn, to free its power",
    "electronics": "Electronics Operation skill",
    "engineering": "Engineering skill, for transfers",
    "facing": "Which facing",
    "facings": "How many facings (1)",
    "generators": "Screen generators",
    "hits": "How many times it hits",
    "hp": "Hit points",
    "ht": "HT, for shock and stun",
    "hull": "Hull boxes",
    "kind": "The kind of shield",
    "level": "Level of a Full Thrust screen",
    "levels": "Energy Levels (8)",
    "location": "Where it strikes: skull, vitals, arm, random, a hull's rear",
    "mass": "Mass of an unsplit screen of 8 levels",
    "modifier": "Added to the skill",
    "name": "The unit's name",
    "order": "Everyone at once, in turns by Basic Speed, a side at a time, or with sealed orders on the map",
    "overflow": "Excess damage passes; no delay",
    "owner": "Who runs it (you)",
    "parties": "Damage control parties (1)",
    "per_round": "Hits a round, with the shield recovering between rounds",
    "pds": "Full Thrust: PDS that fire at its ordnance, in place of the target's own",
    "points": "Shield points",
    "pool": "Points in each facing; 0 goes back to the rule",
    "power": "Power draw in MW",
    "private": "Show it only to you",
    "range": "Full Thrust range, in inches",
    "rate": "Percent regained a turn (10)",
    "reach": "Yards to half damage, and the most: 150/1900",
    "recoil": "Recoil (1)",
    "remove": "Take them off instead",
    "rerolls": "Full Thrust: a 6 on a beam die rolls again",
    "rolled": "Dice thrown at the table: 4 5 6",
    "rows": "Hull rows (4)",
    "screen": "Type of screen",
    "shots": "Shots in one attack",
    "side": "Its side",
    "size": "Size Modifier, added to attacks on it",
    "skill": "The level to roll against",
    "spare_power": "Most MW that can be diverted",
    "speed": "Basic Speed, for turn order",
    "steps": "How many commands (1)",
    "system": "Full Thrust: the system that a needle is aimed at",
    "systems": "2x beam 3 FP-FS, pds, fire control, drive 4",
    "target": "The unit that is hit",
    "title": "The encounter's title",
    "toughness": "Damage that costs nothing; 0 goes back to half the DR",
    "unit": "Which unit; by default, your only one",
    "variants": "Such as velocity, adjustable",
    "visibility": "What others may see of it",
    "weakness": "Such as burn x2, pi x0.5",
    "weapon": "A saved weapon; by default, its only one",
    "working": "Generators that still work",
    "wounding": "Your own wounding multiplier: 3, 1.5, 1/2",
}
