"""The weapons: how far each reaches, how many dice it throws, and how it is used."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, inf, prod
from typing import NamedTuple

from bot.rules.thrust import damage
from bot.rules.thrust.damage import Engagement, Shot
from bot.rules.thrust.point_defence import Defence, Threat, intercept
from bot.rules.values.dice import Dice
from bot.rules.values.refusal import Refusal


class Gun(NamedTuple):
    """One weapon of a salvo. `rating` is its class or its number; for `flat` it is the damage."""

    kind: str
    rating: int = 1

    def __str__(self) -> str:
        if self.kind == "flat":
            return str(self.rating)
        if self.mount.letters:
            return f"{self.kind} {self.mount.letters[self.rating - 1]}"
        return self.kind if self.mount.ratings == 1 else f"{self.kind} {self.rating}"

    @property
    def mount(self) -> "Mount":
        return MOUNTS[self.kind]

    @property
    def family(self) -> str:
        return self.kind.removeprefix("short-range ").removeprefix("long-range ")

    @property
    def must_be_named(self) -> bool:
        return self.kind == "pds" or self.mount.one_shot or self.mount.threat is not None

    @property
    def defence(self) -> Defence | None:
        """What it fires as in point defence, if it can."""
        return _AS_POINT_DEFENCE.get(self.family) or (_IF_OF_CLASS_1.get(self.family) if self.rating == 1 else None)

    @property
    def reach(self) -> float:
        bands = self.mount.bands(self.rating)
        return inf if bands is None else prod(bands)

    @property
    def band_edges(self) -> list[int]:
        inches, bands = self.mount.bands(self.rating) or (0, 0)
        return [inches * band for band in range(1, bands + 1)]

    def reaches(self, distance: Fraction | None) -> bool:
        return distance is None or distance <= self.reach

    def must_reach(self, distance: Fraction | None) -> None:
        if not self.reaches(distance):
            raise Refusal("out_of_range", gun=str(self), reach=self.reach, range=distance)

    def band(self, distance: Fraction | None) -> int:
        """The range band, from 0. An edge belongs to the nearer band."""
        bands = self.mount.bands(self.rating)
        if bands is None or distance is None:
            return 0
        self.must_reach(distance)
        return max(0, ceil(distance / bands[0]) - 1)

    def dice_at(self, distance: Fraction | None) -> int:
        """How many dice the gun throws at this range. For salvo missiles, it is the most that can lock on."""
        return self.mount.dice(self.rating, self.band(distance))

    def dice_in(self, engagement: Engagement) -> int:
        is_one_die = engagement.at_fighters and self.kind not in {"fighters", "flat"}
        return 1 if is_one_die else self.dice_at(engagement.range)

    def dice_left(self, dice: int, shot_down: int) -> int:
        return 0 if shot_down and self.mount.threat == "heavy missile" else max(0, dice - shot_down)

    def fire(self, engagement: Engagement, dice: Dice, how_many: int | None = None, shot_down: int = 0) -> Shot:
        """Fire the gun. `how_many` overrides the number of dice, so that the odds can follow one die at a time."""
        if engagement.at_fighters and self.defence:
            how_many = how_many or self.dice_in(engagement)
            return intercept(self.defence, how_many, "fighters", engagement.rerolls, dice).but(gun=str(self))
        lock_on = dice.one() if self.mount.threat == "salvo" and how_many is None else None
        how_many = how_many or self.dice_left(lock_on or self.dice_at(engagement.range), shot_down)
        shot = Shot(gun=str(self), lock_on=lock_on, shot_down=shot_down)
        if self.mount.aimed and engagement.range is not None:
            to_hit = dice.one()
            needed = 2 + self.band(engagement.range)
            shot = shot.but(to_hit=to_hit, needed=needed)
            if to_hit < needed:
                return shot
        return self.mount.score(shot.but(dice=dice.roll(how_many)), self.rating, engagement, dice)


class Mount(NamedTuple):
    """The rules for one kind of gun."""

    score: Callable[[Shot, int, Engagement, Dice], Shot]
    ratings: int | None  # the top class; None where the rating is a head count
    bands: Callable[[int], tuple[int, int] | None]  # by rating: inches in a band, and how many bands
    dice: Callable[[int, int], int] = lambda rating, band: 1
    aimed: bool = False
    letters: str = ""  # the letters that stand for its ratings, if any
    one_shot: bool = False
    threat: Threat | None = None  # what point defence treats it as


def _in_bands_of(inches: int) -> Callable[[int], tuple[int, int]]:
    return lambda rating: (inches, rating)


def _out_to(inches: int) -> Callable[[int], tuple[int, int]]:
    return lambda rating: (inches, 1)


def _fewer_with_range(rating: int, band: int) -> int:
    return rating - band


def _one_each(rating: int, band: int) -> int:
    return rating


MOUNTS = {
    "beam": Mount(damage.beam, 6, _in_bands_of(12), _fewer_with_range),
    "advanced-battery": Mount(
        damage.beam, 3, lambda rating: (96 >> rating, 1), lambda rating, band: 1 << rating - 1, letters="LMC"
    ),
    "pulser": Mount(
        damage.beam, 3, lambda rating: (6 << rating, 1), lambda rating, band: (6, 2, 1)[rating - 1], letters="SML"
    ),
    "megabattery": Mount(damage.megabattery, 3, _in_bands_of(18), _fewer_with_range),
    "graser": Mount(damage.graser, 4, _in_bands_of(12), _fewer_with_range),
    "fighters": Mount(damage.beam, None, lambda rating: None, _one_each, threat="fighters"),
    "submunitions": Mount(damage.submunitions, 1, lambda rating: (6, 3), lambda rating, band: 3 - band, one_shot=True),
    "torpedo": Mount(damage.warhead, 1, lambda rating: (6, 5), aimed=True),
    "short-range torpedo": Mount(damage.warhead, 1, lambda rating: (4, 5), aimed=True),
    "long-range torpedo": Mount(damage.warhead, 1, lambda rating: (9, 5), aimed=True),
    "missile": Mount(damage.warhead, None, lambda rating: None, _one_each),
    "railgun": Mount(damage.railgun, 4, lambda rating: (6, 5), aimed=True),
    "k-gun": Mount(damage.k_gun, 6, lambda rating: (6, 5), aimed=True),
    "short-range k-gun": Mount(damage.k_gun, 6, lambda rating: (4, 5), aimed=True),
    "long-range k-gun": Mount(damage.k_gun, 6, lambda rating: (9, 5), aimed=True),
    "needle": Mount(damage.needle, 1, _out_to(12)),
    "mkp": Mount(damage.mkp, 1, _out_to(12), one_shot=True),
    "plasma bolt": Mount(damage.plasma, 6, _out_to(30), _one_each, threat="plasma bolt"),
    "heavy missile": Mount(
        damage.warhead, 1, _out_to(24), lambda rating, band: 3, one_shot=True, threat="heavy missile"
    ),
    "salvo rack": Mount(damage.warhead, 1, _out_to(24), lambda rating, band: 6, one_shot=True, threat="salvo"),
    "salvo launcher": Mount(damage.warhead, 1, _out_to(24), lambda rating, band: 6, threat="salvo"),
    "scattergun": Mount(damage.submunitions, 1, _out_to(6), one_shot=True),
    "pds": Mount(damage.pds, 1, _out_to(6)),
    "flat": Mount(damage.flat, None, lambda rating: None, lambda rating, band: 0),
}
_AS_POINT_DEFENCE: dict[str, Defence] = {"pds": "pds", "pulser": "pds", "fighters": "pds", "scattergun": "scattergun"}
_IF_OF_CLASS_1: dict[str, Defence] = {"beam": "beam", "k-gun": "k-gun"}

GUN_KINDS = [kind for kind in MOUNTS if kind != "flat"]
EVERY_GUN = [Gun(kind, rating) for kind in GUN_KINDS for rating in range(1, (MOUNTS[kind].ratings or 1) + 1)]
