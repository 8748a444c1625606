"""What the console's map shows around its unit."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.aiming import Reaches
from bot.rules.console.offers import Viewer
from bot.rules.games import game_of
from bot.rules.map.position import Position
from bot.rules.secrecy.views import UnitView


class Lookout(NamedTuple):
    unit: UnitView
    position: Position
    reaches: Reaches
    placed: Sequence[UnitView]  # all that the viewer knows of


def lookout(viewer: Viewer, unit_id: int) -> Lookout | None:
    unit, projection = viewer.encounter.unit(unit_id), viewer.projection
    if unit.position is None:
        return None
    placed = [projection.unit(each) for each in projection.known_units() if each.position]
    reaches = game_of(unit).reaches(viewer.encounter.header, unit.in_action)
    return Lookout(projection.unit(unit), unit.position, reaches, placed)
