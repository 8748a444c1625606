"""A map against a shield diagram, each from its figures to its PNG."""

from statistics import median

from bot.cards.pictures import diagram
from bot.cards.pictures.map_picture import draw
from bot.cards.pictures.markers import Overlay, tableau_of
from tests.benchmark.odds import seconds
from tests.maps import crowd


async def of_maps(folder):
    for units, spread, target in ((20, 40, 3), (200, 150, 10)):
        views = crowd(units, spread)
        drawn = [
            (
                seconds(lambda views=views: draw(tableau_of(views, Overlay()))),
                seconds(diagram.draw, views[0].unit.condition()),
            )
            for _ in range(21)
        ]
        ours, theirs = map(median, zip(*drawn, strict=True))
        yield (
            f"A map of {units} units",
            f"{1000 * ours:.0f} ms; a shield diagram, {1000 * theirs:.0f} ms",
            ours / theirs,
            "<=",
            target,
        )
