"""What each die of point defence kills."""

from typing import Literal

from bot.rules.thrust.damage import Packet, Shot, in_waves
from bot.rules.values.dice import Dice

REACH = 6  # inches, which is a fighter's too

Threat = Literal["salvo", "fighters", "heavy missile", "plasma bolt"]
Defence = Literal["pds", "beam", "k-gun", "scattergun"]

_SMALL_CRAFT: dict[Defence, tuple[int, ...]] = {
    "pds": (0, 0, 0, 1, 1, 2),
    "beam": (0, 0, 0, 0, 1, 1),
    "k-gun": (0, 0, 0, 0, 1, 1),
    "scattergun": (1, 2, 3, 4, 5, 6),
}
# The kills for a die showing 1 to 6. Against a plasma bolt, each kill takes off one class.
KILLS: dict[Threat, dict[Defence, tuple[int, ...]]] = {
    "salvo": _SMALL_CRAFT,
    "fighters": _SMALL_CRAFT,
    "heavy missile": {
        "pds": (0, 0, 0, 0, 1, 1),
        "beam": (0, 0, 0, 0, 0, 1),
        "k-gun": (0, 0, 0, 0, 0, 1),
        "scattergun": (1, 1, 1, 1, 1, 1),
    },
    "plasma bolt": {"pds": (0, 0, 0, 0, 0, 1), "scattergun": (0, 0, 0, 1, 1, 2)},
}


def intercept(defence: Defence, how_many: int, threat: Threat, rerolls: bool, dice: Dice) -> Shot:
    waves = in_waves(dice.roll(how_many), rerolls and defence in {"pds", "beam"}, dice)
    kills = sum(KILLS[threat][defence][face - 1] for wave in waves for face in wave)
    return Shot(dice=waves[0], rerolls=tuple(waves[1:]), packets=(Packet(kills),))
