"""This module reads and writes a shield or a layer on one line, such as `Plating 30, burn x2, overflow`."""

import re
from typing import Any

from bot.rules.gurps import weakness
from bot.rules.gurps.shields import KINDS, AnyShield, new_shield, variants
from bot.rules.gurps.shields.base import Shield, ShieldEdit
from bot.rules.gurps.shields.layers import NAME, Layer, LayerEdit, layers_from
from bot.rules.values import limits
from bot.rules.values.fields import options_of
from bot.rules.values.figures import read_figure
from bot.rules.values.model import decimal
from bot.rules.values.names import PLAIN, find, folded, tidy, unpunctuated
from bot.rules.values.refusal import Refusal, refuse_options

_OPTIONS = options_of(ShieldEdit)
_GAP = r"(?:[ ,;]|and )*"
_NUMBER = re.compile(
    r"(?P<key>points|delay|rate|facings|levels|toughness|pool|(?:spare[ -])?power)[ :=]*"
    rf"(?P<value>[-+]?[\d./]+(?:,\d+)*)(?: ?(?:%|mw\b|turns?\b))?{_GAP}"
)
_YES_OR_NO = re.compile(
    rf"(?P<no>no )?(?P<key>overflow|divisors[ -]wear)s?\b(?:[ :=]+(?P<value>yes|no|true|false)\b)?{_GAP}"
)
_LABEL = re.compile(r"(?:weakness(?:es)?|variants?|traits?)\b[ :]*")
_HEAD = re.compile(
    r"(?P<name>.*?)[ :(]+(?:dr:? ?)?(?P<dr>\d+(?:,\d{3})*)\)?(?=$|[,;]| (?!\d+(?:$|[,; ])))", re.IGNORECASE
)
_OTHER_FIGURE = re.compile(r"(?:amp|nova)[ :=]*\d|weakness|variants?\b")


def figures_in(typed: str) -> dict[str, Any]:
    """Read what follows a pool's size, as the fields of a `ShieldEdit`. Its parts may come in any order."""
    text = folded(typed).strip(" ,;")
    figures: dict[str, Any] = {}
    listed: list[str] = []
    while text:
        if found := _NUMBER.match(text) or _YES_OR_NO.match(text):
            field = re.sub("[ -]", "_", found["key"])
            if field in figures:
                raise Refusal("listed_twice", name=found["key"])
            value = found["value"] or ("no" if found["no"] else "yes")
            figures[field] = _OPTIONS[field].read(re.sub(r",(?=\d{3}\b)", "", value))
        elif found := _LABEL.match(text):
            pass
        elif re.match(r"dr\b", text):
            raise Refusal("a_pool_has_no_dr")
        elif not re.match(r"(?:nova|amp)(?![a-z])", text) and (found := weakness.ENTRY.match(text)):
            figures["weakness"] = _with_a_weakness(figures.get("weakness", {}), found)
        elif found := variants.ENTRY.match(text):
            listed.append(_variant(found))
        else:
            raise Refusal("stray_in_a_pool", typed=text)
        text = text[found.end() :]
    return figures | ({"variants": variants.in_order(listed)} if listed else {})


def _is_surely_a_weakness(entry: re.Match[str]) -> bool:
    """Say whether the entry has its x or says `passes`, and so is not a name with a size."""
    return bool(entry["before"] or entry["after"] or entry["passes"])


def _with_a_weakness(so_far: weakness.Weakness, entry: re.Match[str]) -> weakness.Weakness:
    """Add a weakness. A table's own word needs its x, since `Plating 30` could be the next layer."""
    more = weakness.with_entry(so_far, entry)
    if not _is_surely_a_weakness(entry) and weakness.own_words(more.keys() - so_far.keys()):
        raise Refusal("weakness_or_layer", typed=entry[0].strip(" ,;"))
    return more


def _variant(entry: re.Match[str]) -> str:
    try:
        return variants.variant_in(entry)
    except Refusal as refusal:
        if refusal.reason == "unknown_name":
            raise Refusal("stray_in_a_pool", typed=entry["word"]) from None
        raise


def names_a_figure(text: str) -> bool:
    """Say whether the text begins with one of a pool's figures by its name, as `rate 20` and `overflow` do."""
    plain = folded(text)
    is_a_variant = re.split("[,.]", plain)[0] in {*variants.VARIANTS, *variants.TRAITS}
    return is_a_variant or any(each.match(plain) for each in (_NUMBER, _YES_OR_NO, _OTHER_FIGURE))


def is_more_of_a_layer(text: str) -> bool:
    """Say whether the text after a semicolon goes on with the layer before it, as `rate 20` and `burn x2` do."""
    entry = weakness.ENTRY.match(folded(text))
    return bool(entry and _is_surely_a_weakness(entry)) or names_a_figure(text)


def name_of_a_layer(text: str) -> str | None:
    """Give the name that the text begins with, if a size follows it."""
    head = _HEAD.match(text.removesuffix("."))
    return head["name"] if head and NAME.fullmatch(head["name"]) else None


def read_layers(typed: str) -> tuple[LayerEdit, ...]:
    """Read a list such as `Barrier 50, rate 20; Plating 30, burn x2`, outermost first. `none` is an empty list."""
    limits.LAYERS_TEXT.check(len(typed))
    if folded(unpunctuated(typed)) in {"none", "0"}:
        return ()
    pieces: list[str] = []
    text = typed.translate(PLAIN).strip('`" ').removesuffix(".")
    for piece in filter(None, map(tidy, re.split("[;\N{FULLWIDTH SEMICOLON}\n]", text))):
        if pieces and is_more_of_a_layer(piece):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    edits = tuple(map(_read_layer, pieces or [typed]))
    layers_from(edits)  # to refuse a bad list at once
    return edits


def _read_layer(text: str) -> LayerEdit:
    head = _HEAD.match(text)
    if not (head and NAME.fullmatch(head["name"]) and read_figure(head["dr"])):
        raise Refusal("bad_layer", typed=text)
    if is_more_of_a_layer(head[0]):
        raise Refusal("layer_named_for_a_figure", layer=head["name"])
    return LayerEdit(name=head["name"], dr=read_figure(head["dr"]), **figures_in(text[head.end() :]))


def read_shield(typed: str) -> AnyShield:
    """Read a spare shield, such as `video-game 90, delay 4, rate 5`."""
    limits.LAYERS_TEXT.check(len(typed))
    text = folded(typed).strip('`" ').removesuffix(".")
    head = _HEAD.match(text)
    kinds = [kind for kind, shield in KINDS.items() if "dr" in shield.editable]
    if not (head and read_figure(head["dr"])):
        raise Refusal("bad_spare_shield", typed=typed, kinds=kinds)
    kind = find(re.sub(r" (?:shield|screen)$", "", head["name"]), kinds, "kind of shield")
    figures = figures_in(text[head.end() :])
    refuse_options("a spare is full or empty by when it is put on", points=figures.get("points"))
    refuse_options(f"its kind is {kind}", **{name: figures[name] for name in figures.keys() - KINDS[kind].editable})
    return new_shield(kind, ShieldEdit(dr=read_figure(head["dr"]), **figures))


def unusual_figures(pool: Shield, usual: Shield) -> ShieldEdit:
    """Give the figures in which the pool differs from the usual one of its size."""
    if pool.figures().get("overflow"):  # which changes the usual delay
        differing = unusual_figures(pool.but(overflow=False), usual.but(delay=0))
        return differing.but(overflow=True)
    return ShieldEdit(**{name: value for name, value in pool.figures().items() if value != usual.figures()[name]})


def _written(figures: ShieldEdit) -> list[str]:
    parts: list[str] = []
    for field, value in figures.but(model=None).given().items():
        if field == "weakness":
            parts.append(weakness.write_weakness(value))
        elif field == "variants":
            parts += value
        elif isinstance(value, bool):
            parts.append(_OPTIONS[field].name if value else f"{_OPTIONS[field].name} no")
        else:
            parts.append(f"{_OPTIONS[field].name} {decimal(value)}")
    return parts


def _unusual_in(layer: Layer) -> ShieldEdit:
    return unusual_figures(layer, Layer(name=layer.name, dr=layer.dr))


def as_typed(layer: Layer) -> LayerEdit:
    """Give the figures from which this layer would be built, without its wear."""
    return LayerEdit(name=layer.name, dr=layer.dr, **_unusual_in(layer).given())


def write_layer(layer: Layer, *, with_its_wear: bool = False) -> str:
    wear = [f"points {layer.points}"] if with_its_wear and layer.points < layer.dr else []
    figures = _written(_unusual_in(layer))
    return ", ".join([f"{layer.name} {layer.dr}", *figures, *wear])


def write_shield(shield: AnyShield) -> str:
    dr = shield.figures()["dr"]
    figures = unusual_figures(shield, new_shield(shield.kind, ShieldEdit(dr=dr)))
    return ", ".join([f"{shield.kind} {dr}", *_written(figures)])
