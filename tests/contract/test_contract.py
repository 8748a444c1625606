"""What was released stays. Each JSON file here is one release's surface, and never changes."""

import json
from math import inf

import pytest

from tests.contract.surface import HERE, surface

RELEASES = sorted(HERE.glob("*.json"))
# Offered once, but always refused: a category, a forum and a media channel have no chat, and so never had a fight.
NEVER_WORKED = {f"/encounter start > from no longer takes channel {kind}" for kind in (4, 15, 16)}


def narrowings(old, new):
    # A form such as `string` takes in every choice such as `string free`.
    wider = tuple(f"{form} " for form in new.get("takes", ()))
    for form in old.get("takes", ()):
        if not f"{form} ".startswith(wider):
            yield f"no longer takes {form}"
    if new.get("least", -inf) > old.get("least", -inf) or new.get("most", inf) < old.get("most", inf):
        yield "has a narrower range"
    if new.get("required") and not old.get("required"):
        yield "is now required"
    for fact in ("default", "place"):
        if fact in old and new.get(fact) != old[fact]:
            yield f"has another {fact}"


def breaks(released, current):
    found = [f"{name} has gone" for name in released if name not in current]
    for name, facts in current.items():
        if name in released:
            found += [f"{name} {narrowing}" for narrowing in narrowings(released[name], facts)]
        elif facts.get("required") and name.rpartition(" > ")[0] in released:
            found.append(f"{name} is new and required")
    return found


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
async def test_nothing_released_has_gone_or_narrowed(server, release):
    found = breaks(json.loads(release.read_text(encoding="utf-8")), surface(server.commands))
    assert [each for each in found if each not in NEVER_WORKED] == []


def test_there_is_a_release_to_hold_to():
    assert "48a69f8" in [release.stem for release in RELEASES]


OPTION = {"takes": ["integer 1", "integer 2"], "least": 1, "most": 9, "default": "1", "place": 0}


@pytest.mark.parametrize(
    ("parts", "found"),
    [
        ({}, ["/hit > hits has gone"]),
        ({"/hit > hits": OPTION | {"takes": ["integer 1"]}}, ["/hit > hits no longer takes integer 2"]),
        ({"/hit > hits": OPTION | {"least": 2}}, ["/hit > hits has a narrower range"]),
        ({"/hit > hits": OPTION | {"most": 8}}, ["/hit > hits has a narrower range"]),
        ({"/hit > hits": OPTION | {"required": True}}, ["/hit > hits is now required"]),
        ({"/hit > hits": OPTION | {"default": "2"}}, ["/hit > hits has another default"]),
        ({"/hit > hits": OPTION | {"place": 1}}, ["/hit > hits has another place"]),
        ({"/hit > hits": OPTION, "/hit > aim": {"required": True}}, ["/hit > aim is new and required"]),
        ({"/hit > hits": OPTION | {"takes": ["integer"], "least": 0, "most": 10}, "/hit > aim": {}}, []),
        ({"/hit > hits": OPTION, "/play": {}, "/play > unit": {"required": True}}, []),
    ],
)
def test_narrowing_is_a_break_and_adding_is_not(parts, found):
    assert breaks({"/hit": {}, "/hit > hits": OPTION}, {"/hit": {}} | parts) == found
