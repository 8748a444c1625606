"""Firing arcs, as they are typed and written: `F`, `FP-FS`, `FS/FP`."""

import re
from collections.abc import Collection
from functools import lru_cache

from bot.rules.values.names import folded, unpunctuated
from bot.rules.values.refusal import Refusal

ARCS = ("F", "FS", "AS", "A", "AP", "FP")  # clockwise

_ARC = r"(?:(?:fore|forward|front|aft|rear)(?:[ -]?(?:port|starboard))?|[fa][sp]?)"
_ALL_ROUND = r"all(?:[ -]?(?:a?round|arcs))?|360"
NAMED_ARCS = rf"{_ARC}(?:(?: ?[-/] ?| to | ){_ARC})*"
ARCS_AS_TYPED = rf"(?:{NAMED_ARCS}|{_ALL_ROUND})"


def clockwise(first: str, how_many: int) -> tuple[str, ...]:
    return tuple(ARCS[(ARCS.index(first) + step) % len(ARCS)] for step in range(min(how_many, len(ARCS))))


def _initials(arc: re.Match[str]) -> str:
    side = "P" if "p" in arc[0] else "S" if "s" in arc[0] else ""
    return ("F" if arc[0].startswith("f") else "A") + side


@lru_cache(maxsize=256)
def read_arcs(typed: str) -> tuple[str, ...]:
    """Read typed arcs, and give them in the order of `ARCS`."""
    text = re.sub(r",? and | ?[,;&+] ?", "/", folded(unpunctuated(typed[:100])))
    if re.fullmatch(_ALL_ROUND, text):
        return ARCS
    if not re.fullmatch(ARCS_AS_TYPED, text):
        raise Refusal("bad_arc", typed=typed)
    initials = re.sub(r" ?- ?| to ", "-", re.sub(rf"\b{_ARC}\b", _initials, text))
    named: set[str] = set()
    for span in re.split(r" ?/ ?| ", initials):
        first, *later = span.split("-")
        named.add(first)
        for last in later:
            named.update(clockwise(first, (ARCS.index(last) - ARCS.index(first)) % len(ARCS) + 1))
            first = last
    if re.search(r"\w \w", initials) and "/" in write_arcs(named):  # FP FS may or may not take in F
        raise Refusal("bad_arc", typed=typed)
    return tuple(arc for arc in ARCS if arc in named)


def write_arcs(arcs: Collection[str]) -> str:
    """Write arcs as spans, such as `FP-FS`. All round is the empty string."""
    spans = []
    for first in (arc for index, arc in enumerate(ARCS) if arc in arcs and ARCS[index - 1] not in arcs):
        onward = clockwise(first, len(ARCS))
        last = next(onward[index - 1] for index, arc in enumerate(onward) if arc not in arcs)
        spans.append(first if first == last else f"{first}-{last}")
    return "/".join(spans)
