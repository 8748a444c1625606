from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from bot.cards.pictures import charts, diagram
from bot.rules.values.gauges import Condition, Gauge
from tests import random_fights


def ring(current, *marks):
    """The front facing's part of the picture, without its label and without colour."""
    front = Gauge(name="front", current=current, normal=400, marks=marks)
    picture = diagram.draw(Condition(shields=(front, Gauge(name="rear", current=400, normal=400))))
    return Image.open(BytesIO(picture)).convert("L").crop((160, 115, 640, 340)).point(lambda shade: 255 * (shade > 110))


def test_each_state_has_a_shape_of_its_own():
    states = [ring(400), ring(100), ring(500, "overcharged"), ring(400, "locked"), ring(400, "dropped")]
    for one, other in combinations([*states, ring(0, "burned out")], 2):
        assert ImageChops.difference(one, other).histogram()[255] > 500


def test_any_unit_can_be_drawn():
    endings = [random_fights.play(seed=seed, length=200)[-1] for seed in (3, 4)]
    conditions = [unit.condition() for *_, last in endings for unit in last.units if unit.condition().shields]
    assert len(conditions) > 3
    for condition in conditions:
        assert Image.open(BytesIO(diagram.draw(condition))).size == (diagram.WIDTH, diagram.HEIGHT)


@pytest.mark.parametrize("name", [r"$\nosuch{$", "_hidden"])
def test_a_name_in_a_chart_is_only_text(name):
    def chart(label):
        return charts.shields_over_rounds({label: {0: 100, 1: 40}}, 2)

    assert chart(name) != chart(" ")


def test_a_name_that_the_font_lacks_is_charted_under_a_number():
    names = ["Zoë", "船", "Unit 1", "نجم", "Kite 🚀", "W" * 30]
    assert list(charts.labels_for(names).values()) == ["Zoë", "Unit 2", "Unit 1", "Unit 3", "Unit 4", "Unit 5"]


def test_identical_curves_are_drawn_once_under_both_labels():
    same, other = [0, 0.5, 1], [0, 0.1, 1]
    merged = charts.down_by_hits({"A\n= B": same, "C": other})
    assert charts.down_by_hits({"A": same, "C": other, "B": same}) == merged
    assert charts.down_by_hits({"A": same, "C": other}) != merged
