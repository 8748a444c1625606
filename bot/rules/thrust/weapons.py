"""The weapons: how many dice each throws at a range, and what the dice do."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, inf, prod
from typing import Literal, NamedTuple

from bot.rules.dice import Dice
from bot.rules.model import Frozen
from bot.rules.refusal import Refusal
from bot.rules.thrust.screens import Screen, beam_points

REROLL_WAVES = 20
Piercing = Literal["fills", "half", "one a layer", "ignores"]


class Packet(NamedTuple):
    """Damage that has passed the screen, and how it meets armor."""

    points: int
    piercing: Piercing = "fills"
    depth: int = 0  # armor layers that it starts beneath


class Shot(Frozen):
    """The working of one weapon."""

    gun: str = ""
    to_hit: int | None = None
    needed: int | None = None
    dice: tuple[int, ...] = ()
    damage_dice: tuple[int, ...] = ()
    rerolls: tuple[tuple[int, ...], ...] = ()
    packets: tuple[Packet, ...] = ()
    system_lost: bool = False

    @property
    def points(self) -> int:
        return sum(packet.points for packet in self.packets)


class Engagement(NamedTuple):
    screen: Screen = Screen()
    range: Fraction | None = None
    rerolls: bool = False


class Gun(NamedTuple):
    """One weapon of a salvo. `rating` is its class or its number; for `flat` it is the damage."""

    kind: str
    rating: int = 1

    def __str__(self) -> str:
        if self.kind == "flat":
            return str(self.rating)
        if self.kind == "advanced-battery":
            return f"{self.kind} {BATTERIES[self.rating - 1]}"
        return self.kind if MOUNTS[self.kind].ratings == 1 else f"{self.kind} {self.rating}"

    @property
    def reach(self) -> float:
        bands = MOUNTS[self.kind].bands(self.rating)
        return inf if bands is None else prod(bands)

    @property
    def band_edges(self) -> list[int]:
        inches, bands = MOUNTS[self.kind].bands(self.rating) or (0, 0)
        return [inches * band for band in range(1, bands + 1)]

    def reaches(self, distance: Fraction | None) -> bool:
        return distance is None or distance <= self.reach

    def must_reach(self, distance: Fraction | None) -> None:
        if not self.reaches(distance):
            raise Refusal("out_of_range", gun=str(self), reach=self.reach, range=distance)

    def band(self, distance: Fraction | None) -> int:
        """The range band, from 0. An edge belongs to the nearer band."""
        bands = MOUNTS[self.kind].bands(self.rating)
        if bands is None or distance is None:
            return 0
        self.must_reach(distance)
        return max(0, ceil(distance / bands[0]) - 1)

    def dice_at(self, distance: Fraction | None) -> int:
        return MOUNTS[self.kind].dice(self.rating, self.band(distance))

    def fire(self, engagement: Engagement, dice: Dice, how_many: int | None = None) -> Shot:
        """`how_many` overrides the number of dice, so that odds can follow one die at a time."""
        mount = MOUNTS[self.kind]
        how_many = how_many or self.dice_at(engagement.range)
        shot = Shot(gun=str(self))
        if mount.aimed and engagement.range is not None:
            to_hit, needed = dice.one(), 2 + self.band(engagement.range)
            shot = shot.but(to_hit=to_hit, needed=needed)
            if to_hit < needed:
                return shot
        return mount.score(shot.but(dice=dice.roll(how_many)), self, engagement, dice)


def _beam(shot: Shot, gun: Gun, engagement: Engagement, dice: Dice) -> Shot:
    screen = engagement.screen
    level = screen.against_projectiles if gun.kind == "submunitions" else screen.level
    waves = [shot.dice]
    while engagement.rerolls and 6 in waves[-1] and len(waves) <= REROLL_WAVES:
        waves.append(dice.roll(waves[-1].count(6)))
    packets = (
        Packet(sum(beam_points(face, 0 if depth else level) for face in wave), depth=depth)
        for depth, wave in enumerate(waves)
    )
    return shot.but(rerolls=tuple(waves[1:]), packets=tuple(packets))


def _megabattery(shot: Shot, gun: Gun, engagement: Engagement, dice: Dice) -> Shot:
    damage_dice = dice.roll(sum(beam_points(face, engagement.screen.level) for face in shot.dice))
    return shot.but(damage_dice=damage_dice, packets=(Packet(sum(damage_dice)),))


def _warhead(shot: Shot, gun: Gun, engagement: Engagement, dice: Dice) -> Shot:
    level = engagement.screen.against_projectiles
    return shot.but(packets=tuple(Packet(max(0, face - level), "half") for face in shot.dice))


def _railgun(shot: Shot, gun: Gun, engagement: Engagement, dice: Dice) -> Shot:
    doubled = shot.dice[0] >= 4 + engagement.screen.against_projectiles
    return shot.but(packets=(Packet(2 * gun.rating if doubled else gun.rating, "one a layer"),))


def _k_gun(shot: Shot, gun: Gun, engagement: Engagement, dice: Dice) -> Shot:
    doubled = shot.dice[0] <= min(gun.rating - engagement.screen.against_projectiles, 5)
    return shot.but(packets=(Packet(2 * gun.rating if doubled else gun.rating, "one a layer"),))


def _needle(shot: Shot, gun: Gun, engagement: Engagement, dice: Dice) -> Shot:
    return shot.but(packets=(Packet(int(shot.dice[0] >= 5), "ignores"),), system_lost=shot.dice[0] == 6)


def _pds(shot: Shot, gun: Gun, engagement: Engagement, dice: Dice) -> Shot:
    return shot.but(packets=(Packet(int(shot.dice[0] == 6)),))


def _flat(shot: Shot, gun: Gun, engagement: Engagement, dice: Dice) -> Shot:
    return shot.but(packets=(Packet(gun.rating),))


class Mount(NamedTuple):
    score: Callable[[Shot, Gun, Engagement, Dice], Shot]
    ratings: int | None  # the top class; None where the rating is a head count
    bands: Callable[[int], tuple[int, int] | None]  # by rating: inches in a band, and how many bands
    dice: Callable[[int, int], int] = lambda rating, band: 1
    aimed: bool = False


BATTERIES = "LMC"  # ratings 1 to 3: each has twice the dice of the last, and half its reach

MOUNTS = {
    "beam": Mount(_beam, 6, lambda rating: (12, rating), lambda rating, band: rating - band),
    "advanced-battery": Mount(_beam, 3, lambda rating: (96 >> rating, 1), lambda rating, band: 1 << rating - 1),
    "megabattery": Mount(_megabattery, 3, lambda rating: (18, rating), lambda rating, band: rating - band),
    "fighters": Mount(_beam, None, lambda rating: None, lambda rating, band: rating),
    "submunitions": Mount(_beam, 1, lambda rating: (6, 3), lambda rating, band: 3 - band),
    "torpedo": Mount(_warhead, 1, lambda rating: (6, 5), aimed=True),
    "missile": Mount(_warhead, None, lambda rating: None, lambda rating, band: rating),
    "railgun": Mount(_railgun, 4, lambda rating: (6, 5), aimed=True),
    "k-gun": Mount(_k_gun, 6, lambda rating: (6, 5), aimed=True),
    "needle": Mount(_needle, 1, lambda rating: (12, 1)),
    "pds": Mount(_pds, 1, lambda rating: (6, 1)),
    "flat": Mount(_flat, None, lambda rating: None, lambda rating, band: 0),
}

GUN_KINDS = [kind for kind in MOUNTS if kind != "flat"]
EVERY_GUN = [Gun(kind, rating) for kind in GUN_KINDS for rating in range(1, (MOUNTS[kind].ratings or 1) + 1)]
