"""Charts that can be read on a phone. Each has its own dark ground, so it suits either theme."""

from collections.abc import Collection, Mapping, Sequence
from io import BytesIO
from itertools import accumulate, cycle, groupby, pairwise
from typing import Any
from unicodedata import bidirectional

from bot.rules.values.names import numbered

_GROUND = "#0d1424"
_INK = "#e6edf7"
_GRID = "#2a3550"
# The dashes tell the lines apart without colour.
_STYLES: list[dict[str, Any]] = [
    {"color": "#56c8ff", "linestyle": "-"},
    {"color": "#ffc24b", "linestyle": (0, (4, 1.5))},
    {"color": "#6fe3a1", "linestyle": (0, (1, 1.2))},
    {"color": "#ff8a80", "linestyle": (0, (5, 1.2, 1, 1.2))},
    {"color": "#c9a7ff", "linestyle": (0, (2, 2))},
    {"color": "#ffffff", "linestyle": (0, (3, 1, 1, 1, 1, 1))},
]

_LEGEND_SIZE = 12  # points, like the widths below
_HALF_WIDTH = 135  # the widest that a label can be in a legend of two columns
_WHOLE_WIDTH = 285  # and in a legend of one

Curves = dict[str, tuple[Sequence[float], Sequence[float]]]


def _width(label: str) -> float:
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    font = FontProperties(size=_LEGEND_SIZE)
    return max(text_to_path.get_text_width_height_descent(line, font, ismath=False)[0] for line in label.split("\n"))


def labels_for(names: Collection[str]) -> dict[str, str]:
    """Each name's label. One that the font lacks, or that is too wide, gets a number that the card explains."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    glyphs = get_font(findfont(FontProperties())).get_charmap()

    def can_be_drawn(name: str) -> bool:
        has_glyphs = all(ord(letter) in glyphs and bidirectional(letter) not in {"R", "AL"} for letter in name)
        return has_glyphs and _width(name) <= _WHOLE_WIDTH

    numbers = iter(numbered("Unit", len(names), names))
    return {name: name if can_be_drawn(name) else next(numbers) for name in names}


def _merged(curves: Curves) -> Curves:
    """Join identical curves under all their labels, since they would hide each other."""
    alike: dict[tuple[tuple[float, float], ...], list[str]] = {}
    for label, (xs, ys) in curves.items():
        alike.setdefault(tuple((x, round(y, 6)) for x, y in zip(xs, ys, strict=True)), []).append(label)
    return {"\n= ".join(labels): curves[labels[0]] for labels in alike.values()}


def _chart(title: str, across: str, curves: Curves, drawstyle: str) -> bytes:
    # Loaded on first use: it takes about a second and more memory than the rest of the bot.
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    curves = _merged(curves)
    lines = sum(label.count("\n") + 1 for label in curves)
    columns = 2 if lines == len(curves) and max(map(_width, curves)) <= _HALF_WIDTH else 1
    legend_rows = -(-lines // columns)
    height = 3.2 + 0.27 * legend_rows
    figure = Figure(figsize=(5, height), dpi=150, facecolor=_GROUND)
    axes = figure.add_axes((0.15, (0.75 + 0.27 * legend_rows) / height, 0.81, 2.0 / height), facecolor=_GROUND)
    drawn = [
        # Each is thinner than the last, so that both show where they run together.
        axes.plot(xs, ys, linewidth=2 + 0.6 * (len(curves) - place), drawstyle=drawstyle, **style)[0]
        for place, ((xs, ys), style) in enumerate(zip(curves.values(), cycle(_STYLES)), 1)
    ]
    axes.set_title(title, color=_INK, fontsize=14, loc="left", y=1.02)
    axes.set_xlabel(across, color=_INK, fontsize=12)
    axes.set_ylim(-3, 1.04 * max(100, *(max(ys) for _, ys in curves.values())))
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2.5, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(decimals=0))
    axes.tick_params(colors=_INK, labelsize=12, length=0)
    axes.grid(color=_GRID)
    for spine in axes.spines.values():
        spine.set_visible(False)
    blanks = [""] * len(drawn)
    legend = figure.legend(
        drawn, blanks, loc="lower center", ncols=columns, frameon=False, fontsize=_LEGEND_SIZE, columnspacing=1
    )
    for text, label in zip(legend.get_texts(), curves, strict=True):
        text.set(text=label, color=_INK, parse_math=False)  # a name with $ in it stays text
    picture = BytesIO()
    figure.savefig(picture, format="png", pil_kwargs={"compress_level": 3})
    return picture.getvalue()


def shields_over_rounds(series: dict[str, dict[int, float]], last_round: int) -> bytes:
    return _over_rounds("Shields", series, last_round)


def health_over_rounds(series: dict[str, dict[int, float]], last_round: int) -> bytes:
    return _over_rounds("Hull and HP", series, last_round)


def _over_rounds(what: str, series: dict[str, dict[int, float]], last_round: int) -> bytes:
    curves: Curves = {}
    for unit, points in series.items():
        # Between two rounds with changes, the line stays where the first left it.
        changes = [next(rounds) for _, rounds in groupby(sorted(points), points.get)]
        level = {later - 1: points[earlier] for earlier, later in pairwise(changes)}
        level |= {last_round: points[max(points)]} | {number: points[number] for number in changes}
        curves[unit] = (sorted(level), [level[number] for number in sorted(level)])
    return _chart(f"{what} at the end of each round", "Round", curves, "default")


def down_by_hits(down_by: Mapping[str, Sequence[float]], noun: str = "hit", what: str = "the shield is down") -> bytes:
    longest = max(map(len, down_by.values()))
    curves: Curves = {
        label: (range(longest + 1), [100 * chances[min(hits, len(chances) - 1)] for hits in range(longest + 1)])
        for label, chances in down_by.items()
    }
    return _chart(f"Chance that {what}", f"{noun.capitalize()}s taken", curves, "steps-post")


def damage_at_least(spreads: Mapping[str, tuple[int, Sequence[float]]]) -> bytes:
    curves: Curves = {}
    for label, (lowest, chances) in spreads.items():
        at_least = [chance for chance in [*accumulate(reversed(chances))][::-1] if chance > 0.001]
        curves[label] = (range(lowest, lowest + len(at_least) + 1), [100 * chance for chance in [*at_least, 0]])
    return _chart("Chance of at least this damage", "Damage past the screen", curves, "default")


def wins_by_round(wins: Mapping[str, Sequence[float]], first_round: int) -> bytes:
    """Chart the share of fights that each side has won by the end of each round."""
    curves: Curves = {
        side: (range(first_round - 1, first_round + len(shares)), [0, *(100 * share for share in accumulate(shares))])
        for side, shares in wins.items()
    }
    return _chart("Fights won by the end of each round", "Round", curves, "default")
