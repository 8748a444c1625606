"""What standard and advanced screens do to a die."""

from typing import Literal, NamedTuple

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


def beam_points(face: int, level: int) -> int:
    return _BEAM_TABLE[level][face - 1]
