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
from bot.rules.values.names import find_by_any_word, folded, forerunners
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

    def take(self, blow: Blow) -> tuple[Self, Absorbed]:
        """Take the points that reach the layer. If none do, the hit only restarts its delay."""
        return super().take(blow) if blow.points else (self.disturbed(), Absorbed(through=0))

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
        struck, absorbed = layer.take(blow._replace(points=points))
        after.append(struck)
        workings += [absorbed] if points else []
        points = absorbed.through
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
    """Build the layers of a list. One that replaces an old one is as worn as that was, unless it is given points."""
    check_layers([edit.name for edit in edits])
    built = list(map(Layer.built, edits))
    replaced = forerunners(old, built, lambda gone, layer: gone.figures() == layer.figures())
    layers = []
    for edit, layer in zip(edits, built, strict=True):
        earlier = replaced.get(layer.name)
        worn = layer.worn_to(earlier.points, earlier.dr) if earlier and edit.points is None else layer
        layers.append(worn.going_on_from(earlier) if earlier else worn)
    return tuple(layers)


def layer_called(typed: str, layers: Sequence[Layer]) -> Layer:
    by_name = {layer.name: layer for layer in layers}
    return by_name[find_by_any_word(typed, by_name, "layer")]
