import json
from collections import Counter

import pytest

from bot.importers import ImportOptions, read_upload
from bot.rules.thrust.salvo import read_salvo
from tests.fight import refused
from tests.uploads import saved, ship


def read(document, **wishes):
    return read_upload(saved(document), "ship.json", ImportOptions(**wishes))


def test_a_ship_gives_its_hull_layers_generators_and_guns():
    (ajax,), inferred, left_out = read(ship())
    assert (ajax.hull, ajax.rows, ajax.armor, ajax.screen, ajax.generators) == (14, 3, (4, 2), "advanced", 2)
    assert [weapon.damage for weapon in ajax.weapons] == ["2x beam 2", "torpedo"]
    assert (inferred, left_out) == (["Ajax: regenerative armor counts as ordinary boxes"], ["Ajax: pulser"])


def test_old_armor_and_a_screens_level():
    (ajax,) = read(ship(armour=[1, 5], systems=[{"name": "screen", "level": 2}])).units
    assert (ajax.armor, ajax.screen, ajax.generators) == ((5, 1), "standard", 2)


def test_names_of_systems_and_weapons_are_read_in_any_case():
    ajax = read(ship(systems=[{"name": "Screen"}], weapons=[{"name": "TorpedoPulse"}])).units[0]
    assert (ajax.screen, ajax.weapons[0].damage) == ("standard", "torpedo")


@pytest.mark.parametrize("listed", [False, True])
def test_a_fleet_gives_every_ship_or_the_one_named(listed):
    fleet = {"name": "Home Fleet", "ships": [ship("Ajax"), ship("Belfast")]}
    file = [fleet] if listed else fleet
    assert [(unit.name, unit.side) for unit in read(file).units] == [("Ajax", "Home Fleet"), ("Belfast", "Home Fleet")]
    assert [unit.name for unit in read(file, ship="bel").units] == ["Belfast"]
    with refused("unknown_name", "Ajax"):
        read(file, ship="Zulu")


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"systems": [{"name": "shroud"}, {"name": "holofield"}]}, "vapor shroud, holofield"),
        ({"systems": [{"name": "reflex"}, {"name": "stealthField"}]}, "reflex field, stealth field"),
        ({"systems": [{"name": "cloakDevice"}, {"name": "cloakField"}]}, "cloaking device, cloaking field"),
        ({"systems": [{"name": "ecm", "area": True}, {"name": "adfc"}]}, "area ECM, area defense fire control"),
        ({"systems": [{"name": "damageControl"}] * 2}, "2x extra damage control party"),
        ({"systems": [{"name": "screen", "area": True}]}, "its screen's cover for other ships"),
        ({"systems": [{"name": "fireControl", "advanced": True}]}, "advanced fire control"),
        ({"extras": [{"name": "phaseInverter"}]}, "phase inverter"),
        ({"hull": {"points": 9, "rows": 4, "stealth": "2"}}, "level 2 stealth hull"),
        ({"flawed": True}, "flawed design"),
        ({"weapons": [{"name": "mkp"}]}, "multiple kinetic penetrator"),
        ({"weapons": [{"name": "pbl", "class": 2}]}, "class 2 plasma bolt launcher"),
        ({"weapons": [{"name": "beam", "class": 7}]}, "class 7 beam"),
        ({"ordnance": [{"name": "salvoLauncher"}]}, "salvo missile launcher"),
        ({"ordnance": [{"name": "missile", "modifier": "er"}]}, "long-range heavy missile"),
        ({"fighters": [{"type": "multiRole"}, {"name": "fighters", "type": "standard"}]}, "2x fighter group"),
    ],
)
def test_what_would_change_a_fight_is_named_in_plain_words(parts, said):
    assert read(ship(**{"weapons": []} | parts)).left_out == [f"Ajax: {said}"]


def test_a_plain_ship_needs_no_notes():
    systems = [{"name": name} for name in ("drive", "ftl", "fireControl", "bay", "screen")]
    plain = ship(armour=[], systems=systems, weapons=[{"name": "beam", "class": 1, "numArcs": 6}])
    assert read(plain)[1:] == ([], [])


def test_arcs_and_ammunition_are_named_once_for_a_fleet():
    guns = [{"name": "submunition", "leftArc": "FP", "numArcs": 3}]
    left_out = read({"ships": [ship("Ajax", weapons=guns), ship("Belfast", weapons=guns)]}).left_out
    assert [note.split(":")[0] for note in left_out] == ["firing arcs", "ammunition"]


def test_what_is_assumed_of_a_ship_is_named():
    guns = [{"name": "beam"}, {"name": "torpedoPulse", "modifier": "short"}]
    assert read(ship(hull={"points": 9}, armour=[], weapons=guns)).inferred == [
        "Ajax: a beam with no class counts as beam 1",
        "Ajax: short-range pulse torpedo counts as an ordinary torpedo",
        "Ajax: 4 hull rows, as the file gives none",
    ]


@pytest.mark.parametrize(("parts", "name"), [({"class": "Sloop"}, "Sloop"), ({}, "Ship")])
def test_a_ship_with_no_name_says_so(parts, name):
    assert read(ship(None, armour=[], **parts)).inferred == [f"the name {name}, as the file gives none"]


def test_every_sample_gives_the_values_that_it_states(samples):
    ours = {"beam": "beam", "kgun": "k-gun", "torpedoPulse": "torpedo", "submunition": "submunitions"}
    ours |= {"needle": "needle", "pds": "pds"}
    worded = {"scatterGun": "scatter gun", "mkp": "kinetic penetrator", "pbl": "plasma bolt"}
    for entry in json.loads((samples / "full-thrust/index.json").read_bytes()):
        data = (samples / "full-thrust" / entry["file"]).read_bytes()
        if "ftgame" in entry["file"]:
            with refused("saved_game"):
                read_upload(data, entry["file"], ImportOptions())
            continue
        units, _, left_out = read_upload(data, entry["file"], ImportOptions())
        for unit, stated in zip(units, entry.get("ships", [entry]), strict=True):
            assert (unit.name, unit.hull, unit.rows) == (stated["name"], stated["hull_points"], stated["hull_rows"])
            layers = [sum(layer) if isinstance(layer, list) else layer for layer in stated["armour"]]
            assert (list(unit.armor[::-1]), unit.generators) == (layers, len(stated["screens"]))
            expected = Counter()
            for key, count in stated["weapons"].items():
                name, _, rating = key.partition("-")
                if name in ours:
                    expected[ours[name], int(rating or 1)] += count
                else:
                    assert worded.get(name, name) in " ".join(left_out)
            assert Counter(gun for weapon in unit.weapons for gun in read_salvo(weapon.damage)) == expected
