"""What a weapon's dice do, and what standard and advanced screens take from them."""

from fractions import Fraction
from typing import Literal, NamedTuple

from bot.rules.values.dice import Dice
from bot.rules.values.model import Count, Frozen, Sparse

ScreenType = Literal["none", "standard", "advanced"]
TOP_LEVEL = 2

# Points scored by a beam die showing 1 to 6, by screen level.
_BEAM_TABLE = ((0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1))


class Screen(NamedTuple):
    type: ScreenType = "none"
    level: int = 0

    @property
    def against_projectiles(self) -> int:
        return self.level if self.type == "advanced" else 0

    def __str__(self) -> str:
        return f"{self.type} level {self.level}" if self.level else "no screen"


EVERY_SCREEN = (Screen(), Screen("standard", 1), Screen("standard", 2), Screen("advanced", 1), Screen("advanced", 2))


REROLL_WAVES = 20
_MKP_HITS = (0, 0, 0, 1, 1, 2)  # by the die

Piercing = Literal["fills", "half", "one a layer", "ignores"]


class Packet(NamedTuple):
    """Damage that has passed the screen, and how it meets armor."""

    points: int
    piercing: Piercing = "fills"
    depth: int = 0  # armor layers that it starts beneath


class Shot(Frozen):
    """The working of one weapon. For point defence, its packets count kills and not damage."""

    gun: str = ""
    to_hit: int | None = None
    needed: int | None = None
    dice: tuple[int, ...] = ()
    damage_dice: tuple[int, ...] = ()
    rerolls: tuple[tuple[int, ...], ...] = ()
    packets: tuple[Packet, ...] = ()
    system_lost: bool = False
    lock_on: Sparse[int | None] = None
    shot_down: Sparse[Count] = 0

    @property
    def points(self) -> int:
        return sum(packet.points for packet in self.packets)


class Engagement(NamedTuple):
    screen: Screen = Screen()
    range: Fraction | None = None
    rerolls: bool = False
    at_fighters: bool = False


def in_waves(thrown: tuple[int, ...], rerolls: bool, dice: Dice) -> list[tuple[int, ...]]:
    waves = [thrown]
    while rerolls and 6 in waves[-1] and len(waves) <= REROLL_WAVES:
        waves.append(dice.roll(waves[-1].count(6)))
    return waves


def _on_the_beam_table(shot: Shot, level: int, rerolls: bool, dice: Dice) -> Shot:
    waves = in_waves(shot.dice, rerolls, dice)
    packets = (
        Packet(sum(_BEAM_TABLE[0 if depth else level][face - 1] for face in wave), depth=depth)
        for depth, wave in enumerate(waves)
    )
    return shot.but(rerolls=tuple(waves[1:]), packets=tuple(packets))


# Each weapon's function is given the dice as thrown, and the weapon's class.


def beam(shot: Shot, rating: int, engagement: Engagement, dice: Dice) -> Shot:
    return _on_the_beam_table(shot, engagement.screen.level, engagement.rerolls, dice)


def submunitions(shot: Shot, rating: int, engagement: Engagement, dice: Dice) -> Shot:
    return _on_the_beam_table(shot, engagement.screen.against_projectiles, engagement.rerolls, dice)


def _a_die_a_point(shot: Shot, engagement: Engagement, dice: Dice) -> tuple[int, ...]:
    return dice.roll(sum(_BEAM_TABLE[engagement.screen.level][face - 1] for face in shot.dice))


def megabattery(shot: Shot, rating: int, engagement: Engagement, dice: Dice) -> Shot:
    damage_dice = _a_die_a_point(shot, engagement, dice)
    return shot.but(damage_dice=damage_dice, packets=(Packet(sum(damage_dice)),))


def graser(shot: Shot, rating: int, engagement: Engagement, dice: Dice) -> Shot:
    damage_dice = _a_die_a_point(shot, engagement, dice)
    return shot.but(damage_dice=damage_dice, packets=tuple(Packet((face + 1) // 2, "half") for face in damage_dice))


def warhead(shot: Shot, rating: int, engagement: Engagement, dice: Dice) -> Shot:
    level = engagement.screen.against_projectiles
    return shot.but(packets=tuple(Packet(max(0, face - level), "half") for face in shot.dice))


def plasma(shot: Shot, rating: int, engagement: Engagement, dice: Dice) -> Shot:
    return shot.but(packets=(Packet(sum(max(0, face - engagement.screen.level) for face in shot.dice)),))


def railgun(shot: Shot, rating: int, engagement: Engagement, dice: Dice) -> Shot:
    doubled = shot.dice[0] >= 4 + engagement.screen.against_projectiles
    return shot.but(packets=(Packet(2 * rating if doubled else rating, "one a layer"),))


def k_gun(shot: Shot, rating: int, engagement: Engagement, dice: Dice) -> Shot:
    doubled = shot.dice[0] <= min(rating - engagement.screen.against_projectiles, 5)
    return shot.but(packets=(Packet(2 * rating if doubled else rating, "one a layer"),))


def mkp(shot: Shot, rating: int, engagement: Engagement, dice: Dice) -> Shot:
    return shot.but(packets=(Packet(4, "one a layer"),) * _MKP_HITS[shot.dice[0] - 1])


def needle(shot: Shot, rating: int, engagement: Engagement, dice: Dice) -> Shot:
    return shot.but(packets=(Packet(int(shot.dice[0] >= 5), "ignores"),), system_lost=shot.dice[0] == 6)


def pds(shot: Shot, rating: int, engagement: Engagement, dice: Dice) -> Shot:
    return shot.but(packets=(Packet(int(shot.dice[0] == 6)),))


def flat(shot: Shot, rating: int, engagement: Engagement, dice: Dice) -> Shot:
    return shot.but(packets=(Packet(rating),))
