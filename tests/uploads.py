"""Files of our own making, in the shapes that other programs save."""

import json


def weapon(usage, damage, level=12, **more):
    return {"usage": usage, "calc": {"damage": damage, "level": level}, **more}


def sheet(version=5, torso=None, **sections):
    locations = {"locations": [{"id": "torso", "calc": {"dr": {"all": 4} if torso is None else torso}}]}
    return {
        "version": version,
        "profile": {"name": "Zoë Marsh"},
        "settings": {"hit_locations" if version == 2 else "body_type": locations},
        "attributes": [{"attr_id": "hp", "calc": {"value": 11}}, {"attr_id": "basic_speed", "calc": {"value": 5.75}}],
        "calc": {"dodge": [9, 8, 7]},
        "skills": [{"children": [{"name": "Engineer", "specialization": "Force Shields", "calc": {"level": 13}}]}],
        "equipment": [
            {
                "description": "Carbine",
                "equipped": True,
                "weapons": [
                    weapon("Burst", "4d(2) pi", 14, rate_of_fire="10!", recoil="2"),
                    weapon("Stun", "HT-3 aff"),
                ],
            }
        ],
    } | sections


def ship(name="Ajax", **parts):
    return {
        "name": name,
        "hull": {"points": 14, "rows": 3},
        "armour": [[2, 0], [3, 1]],
        "systems": [
            {"name": "screen", "advanced": True},
            {"name": "screen", "advanced": True},
            {"name": "drive", "thrust": 4},
        ],
        "weapons": [{"name": "beam", "class": 2}] * 2 + [{"name": "torpedoPulse"}, {"name": "pulser", "range": "long"}],
    } | parts


def saved(document, **style):
    return json.dumps(document, ensure_ascii=False, **style).encode()


def dr_bonus(amount, against=None, on="torso", **more):
    limit = {"specialization": against} if against else {}
    return {"type": "dr_bonus", "locations": [on], "amount": amount, **limit, **more}


def item(description, *features, **more):
    return {"description": description, "quantity": 1, "equipped": True, "features": list(features), **more}


def trait(name, *modifiers, **more):
    """A modifier is its name, or the whole of it."""
    return {
        "name": name,
        "modifiers": [{"name": each} if isinstance(each, str) else each for each in modifiers],
        **more,
    }


def resistance(levels, *modifiers, against=None, name="Damage Resistance", **more):
    return trait(name, *modifiers, levels=levels, features=[dr_bonus(1, against, "all", per_level=True)], **more)
