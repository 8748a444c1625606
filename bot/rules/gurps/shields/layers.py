"""Layers are video-game pools that lie behind a unit's shield, each with a name and a bar of its own."""

import re
from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import AfterValidator

from bot.rules.gurps.facings import FACINGS
from bot.rules.gurps.shields.base import Absorbed, Blow, Passed, ShieldEdit
from bot.rules.gurps.shields.video_game import VideoGame
from bot.rules.values import limits
from bot.rules.values.gauges import Gauge
from bot.rules.values.model import Count, Positive, require
from bot.rules.values.names import find_by_any_word, folded
from bot.rules.values.refusal import Refusal, refuse_options

# A name has none of the marks that part a list or a stat block, and any number in it comes last.
_PART_OF_A_NAME = r"""[^\s!-&(-,./:-@\[-`{-~·“”]"""
NAME = re.compile(rf"(?![\d-]){_PART_OF_A_NAME}+(?: (?![\d-]){_PART_OF_A_NAME}+)*(?: \d{{1,3}}(?!\S))?")
_OTHER_BARS = {"shield", "hp", *(facing for facings in FACINGS.values() for facing in facings)}


def _checked_name(name: str) -> str:
    require(bool(NAME.fullmatch(name)), "a layer's name should be plain words")
    return name


LayerName = Annotated[str, AfterValidator(_checked_name)]


class LayerEdit(ShieldEdit):
    """These are one layer's figures as they were typed. Any that are left out are the usual ones."""

    name: LayerName
    dr: Positive


class Layer(VideoGame):
    """A layer follows the video-game rule, except that it regains nothing unless it is given a rate."""

    editable = ("points", "dr", "delay", "rate", "overflow", "variants", "weakness")

    name: LayerName
    rate: Count = 0

    def lets_by(self, blow: Blow) -> Passed | None:
        """Say why the blow goes by, if it does. A layer is no screen, so what bypasses or drops one still meets it."""
        return self.passes(blow._replace(bypass=blow.bypass and "velocity" in self.variants))

    def gauges(self) -> tuple[Gauge, ...]:
        return tuple(gauge._replace(name=self.name) for gauge in super().gauges())

    @classmethod
    def built(cls, edit: LayerEdit) -> Self:
        figures = {figure: value for figure, value in edit.given().items() if figure != "name"}
        refuse_options("a layer has none", **{name: figures[name] for name in figures if name not in cls.editable})
        layer = cls(name=edit.name, dr=edit.dr).edited(ShieldEdit(**figures), None)
        if layer.is_adjustable:
            raise Refusal("layer_cannot_adjust", layer=layer.name)
        return layer


def through_layers(layers: Sequence[Layer], blow: Blow, points: int) -> tuple[tuple[Layer, ...], list[Absorbed]]:
    """Send the points that have passed the shield on. Give the layers afterwards, and the working of those reached."""
    after, workings = [], []
    for layer in layers:
        if points:
            struck, absorbed = layer.take(blow._replace(points=points))
            points = absorbed.through
            after.append(struck)
            workings.append(absorbed)
        else:
            after.append(layer.disturbed())
    return tuple(after), workings


def check_layers(names: Sequence[str]) -> None:
    """Refuse too many layers, or one whose name another of the unit's bars has."""
    limits.LAYERS.check(len(names))
    for place, name in enumerate(names):
        limits.NAME.check(len(name))
        if folded(name) in _OTHER_BARS:
            raise Refusal("layer_named_for_a_bar", layer=name)
        if folded(name) in map(folded, names[:place]):
            raise Refusal("two_layers_of_one_name", layer=name)


def layers_from(edits: Sequence[LayerEdit], old: Sequence[Layer] = ()) -> tuple[Layer, ...]:
    """Build the layers of a list. One that takes the place of an old one is as worn, unless it is given points.

    It takes the place of the layer that has its name, or else of one that has gone and differed only in its name.
    """
    check_layers([edit.name for edit in edits])
    by_name = {folded(layer.name): layer for layer in old}
    gone = [layer for layer in old if folded(layer.name) not in {folded(edit.name) for edit in edits}]
    layers = []
    for edit in edits:
        layer = Layer.built(edit)
        earlier = by_name.get(folded(edit.name))
        if earlier is None and (alike := [each for each in gone if each.figures() == layer.figures()]):
            earlier = gone.pop(gone.index(alike[0]))
        if earlier and edit.points is None:
            layer = layer.worn_to(earlier.points, earlier.dr)
        layers.append(layer.going_on_from(earlier) if earlier else layer)
    return tuple(layers)


def layer_called(typed: str, layers: Sequence[Layer]) -> Layer:
    by_name = {layer.name: layer for layer in layers}
    return by_name[find_by_any_word(typed, by_name, "layer")]
