"""The scenes of a battle as an animated GIF."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from PIL import Image

from bot.cards.pictures.map_frame import Frame, frame_for, points_to_show
from bot.cards.pictures.map_picture import Chart
from bot.cards.pictures.markers import Tableau

_WIDTH = 800
_MOVING, _STILL, _AT_THE_END = 220, 1_300, 3_500  # milliseconds
_SMALLEST = 0.5  # of its own scale, that a scene is shrunk to so that the view can stay still


def _frames_for(scenes: Sequence[Sequence[Tableau]]) -> list[Frame]:
    """One view of the whole battle, unless it ranged so far that each scene needs its own."""
    points = [points_to_show(scene[-1]) for scene in scenes]
    units = max(len(scene[-1].markers) for scene in scenes)
    whole = frame_for([point for some in points for point in some], units)
    own = [frame_for(some, units, is_square=True) for some in points]
    return [whole] * len(scenes) if whole.scale >= _SMALLEST * min(frame.scale for frame in own) else own


def _reduced(image: Image.Image) -> Image.Image:
    """At once, since a crowd's is 40 MB as it is drawn."""
    return image.reduce(image.width // _WIDTH).quantize(128, Image.Quantize.FASTOCTREE)


def _pictures(scenes: Sequence[Sequence[Tableau]]) -> Iterator[Image.Image]:
    for scene, frame in zip(scenes, _frames_for(scenes), strict=True):
        yield from (_reduced(Chart(tableau, frame).drawn().image) for tableau in scene)


def draw(scenes: Sequence[Sequence[Tableau]]) -> bytes:
    """Each scene's last frame is held, to be read."""
    pauses = [pause for scene in scenes for pause in (*[_MOVING] * (len(scene) - 1), _STILL)]
    pictures, gif = _pictures(scenes), BytesIO()
    next(pictures).save(gif, "GIF", save_all=True, append_images=pictures, duration=[*pauses[:-1], _AT_THE_END], loop=0)
    return gif.getvalue()
