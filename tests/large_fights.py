"""Exports of the largest fights that the limits allow."""

import json

from bot.rules.values import limits

UNITS = limits.UNITS.most


def _long(name):
    """As long as a name can be, in the widest characters."""
    return name.ljust(limits.NAME.most, "\N{ROCKET}")


def _unit(number, weapons, crew, attacks, overtaking, long_names):
    named = _long if long_names else str
    hits = [{"damage": "1 pi", "points": [1], "facing": "all"}] * overtaking
    by = {"id": 1, "name": named("Grunt 1"), "crew": crew}
    attack = {"by": by, "weapon": named("Gun"), "damage": "3d pi", "hits": 1, "facing": "all"}
    return {
        "game": "gurps",
        "id": number,
        "name": f"Grunt {number}",
        "crew": crew,
        "hp": 100,
        # It recovers a point at every turn, so that each /next changes every unit, for 198 turns.
        "shield": {"kind": "video-game", "dr": 199, "points": 1, "rate": 1, "delay": 0},
        "weapons": [{"name": named(f"Gun {number}-{gun}"), "damage": "3d+1 pi", "skill": 12} for gun in range(weapons)],
        "incoming": [attack | {"id": 1000 * number + nth, "since": [] if nth else hits} for nth in range(attacks)],
    }


def fight(*, units=UNITS, weapons=0, people=0, attacks=0, overtaking=0, long_names=False, first_id=10**17):
    """The people are spread over the crews."""
    keys = list(range(1, people + 1))
    listed = [_unit(n + 1, weapons, keys[n::units], attacks, overtaking, long_names) for n in range(units)]
    ids = {key: str(first_id + key) for key in keys}
    return {"format": "shields-up", "version": 1, "people": ids, "encounter": {"units": listed}}


def as_file(document):
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
