"""What was released stays. Each JSON file here is one release's surface, and never changes."""

import json
from math import inf

import pytest

from tests.contract.surface import HERE, buttons, surface

RELEASES = sorted(HERE.glob("*.json"))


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
    released = json.loads(release.read_text(encoding="utf-8"))
    button_ids = [name.removeprefix("button ") for name in released if name.startswith("button ")]
    assert breaks(released, await surface(server, button_ids)) == []


async def test_a_button_that_has_gone_or_takes_other_numbers_is_noticed(server):
    server.expects_errors = True
    assert await buttons(server, ["v1:undo:0", "v1:no-such-verb:0", "v1:undo"]) == [("button v1:undo:0", {})]


def test_there_is_a_release_to_hold_to():
    assert "a866ed4" in [release.stem for release in RELEASES]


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
