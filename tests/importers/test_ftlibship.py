import json
from collections import Counter

import pytest

from bot.importers import read_upload
from bot.importers.documents import ImportOptions
from bot.rules import ShipEdit, actions, read_systems
from tests.fight import Fight, refused
from tests.ships import ESCORT
from tests.uploads import saved, ship


def read(document, **wishes):
    return read_upload(saved(document), "ship.json", ImportOptions(**wishes))


def test_a_ship_gives_its_hull_layers_generators_and_guns():
    (ajax,), inferred, left_out = read(ship())
    assert (ajax.hull, ajax.rows, ajax.armor, ajax.screen, ajax.generators) == (14, 3, (4, 2), "advanced", 2)
    assert ajax.systems == read_systems("2x beam 2, pulser L, torpedo, drive 4")
    assert (inferred, left_out) == (["Ajax: regenerative armor counts as ordinary boxes"], [])


def test_old_armor_and_a_screens_level():
    (ajax,) = read(ship(armour=[1, 5], systems=[{"name": "screen", "level": 2}])).units
    assert (ajax.armor, ajax.screen, ajax.generators) == ((5, 1), "standard", 2)


def test_names_of_systems_and_weapons_are_read_in_any_case():
    ajax = read(ship(systems=[{"name": "Screen"}], weapons=[{"name": "TorpedoPulse"}])).units[0]
    assert (ajax.screen, ajax.systems[0].name) == ("standard", "torpedo")


@pytest.mark.parametrize("listed", [False, True])
def test_a_fleet_gives_every_ship_or_the_one_named(listed):
    fleet = {"name": "Home Fleet", "ships": [ship("Ajax"), ship("Belfast")]}
    file = [fleet] if listed else fleet
    assert [(unit.name, unit.side) for unit in read(file).units] == [("Ajax", "Home Fleet"), ("Belfast", "Home Fleet")]
    assert [unit.name for unit in read(file, ship="bel").units] == ["Belfast"]
    assert [unit.name for unit in read(file, ship="belfast, Aj").units] == ["Belfast", "Ajax"]
    with refused("unknown_name", "Ajax"):
        read(file, ship="Ajax, Zulu")


def bare(**parts):
    return read(ship(**{"armour": [], "systems": [], "weapons": []} | parts))


def gun(name, **figures):
    return {"weapons": [{"name": name, **figures}]}


@pytest.mark.parametrize(
    ("parts", "typed"),
    [
        (gun("beam", leftArc="AP", numArcs=3, **{"class": 6}), "beam 6 AP-F"),
        (gun("kgun", modifier="long", leftArc="F", numArcs=1, **{"class": 4}), "long-range k-gun 4 F"),
        (gun("torpedoPulse", modifier="short", leftArc="FS", numArcs=6), "short-range torpedo"),
        (gun("graser", **{"class": 4}), "graser 4"),
        (gun("graser", heavy=True, **{"class": 2}), "megabattery 2"),
        (gun("pulser", range="short"), "pulser S"),
        (gun("mkp", arc="FP"), "mkp FP"),
        (gun("scatterGun"), "scattergun"),
        (gun("submunition", leftArc="FP", numArcs=3), "submunitions FP-FS"),
        (gun("pbl", **{"class": 3}), "plasma bolt 3"),
        ({"ordnance": [{"name": "salvo"}, {"name": "missile"}]}, "heavy missile, salvo rack"),
        ({"systems": [{"name": "ftl"}, {"name": "fireControl", "advanced": True}]}, "advanced fire control, ftl"),
        ({"systems": [{"name": "drive", "thrust": 6, "advanced": True}, {"name": "adfc"}]}, "adfc, advanced drive 6"),
        ({"systems": [{"name": "hangar", "id": "a"}], "fighters": [{"type": "standard", "hangar": "a"}]}, "hangar"),
        (
            {"systems": [{"name": "magazine", "id": "m", "capacity": 3}]}
            | {"ordnance": [{"name": "salvoLauncher", "leftArc": "FP", "numArcs": 3, "magazine": "m"}]},
            "salvo launcher FP-FS 3 loads",
        ),
    ],
)
def test_a_system_arrives_as_it_would_be_typed_with_no_note(parts, typed):
    (ajax,), inferred, left_out = bare(**parts)
    assert (ajax.systems, inferred, left_out) == (read_systems(typed), [], [])


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"systems": [{"name": "shroud"}, {"name": "holofield"}]}, "holofield, vapor shroud"),
        ({"systems": [{"name": "reflex"}, {"name": "stealthField"}]}, "reflex field, stealth field"),
        ({"systems": [{"name": "ecm", "area": True}, {"name": "bay", "type": "cargo"}]}, "area ECM, cargo hold"),
        ({"extras": [{"name": "phaseInverter"}]}, "phase inverter"),
        (gun("beam", **{"class": 7}), "class 7 beam"),
        ({"ordnance": [{"name": "amt"}]}, "antimatter missile"),
    ],
)
def test_what_has_no_rule_is_on_the_sheet_in_plain_words(parts, said):
    (ajax,), inferred, _ = bare(**parts)
    assert ", ".join(system.name for system in ajax.systems) == said
    assert inferred == [f"Ajax: on the sheet, but the table's to rule on: {said}"]


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"systems": [{"name": "screen", "area": True}]}, "its screen's cover for other ships"),
        ({"hull": {"points": 9, "rows": 4, "stealth": "2"}}, "level 2 stealth hull"),
        ({"flawed": True}, "flawed design"),
        ({"gunboatSquadrons": [{}]}, "gunboat squadrons"),
    ],
)
def test_what_is_no_system_is_named_as_left_out(parts, said):
    assert bare(**parts).left_out == [f"Ajax: {said}"]


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        (gun("beam"), "a beam with no class counts as beam 1"),
        (gun("pulser", range="undefined"), "a pulser with no range counts as pulser M"),
        (gun("needle", **{"class": 2}), "class 2 needle beam counts as an ordinary needle"),
        (gun("graser", highIntensity=True, **{"class": 1}), "high intensity class 1 graser counts as an ordinary"),
        (gun("mkp", arc="up"), "bears all round, as its first arc cannot be read"),
        (gun("submunition", leftArc="FP"), "has no number of arcs, and is given 3"),
        ({"ordnance": [{"name": "missile", "modifier": "er"}]}, "long-range heavy missile counts as an ordinary"),
        ({"ordnance": [{"name": "salvoLauncher"}]}, "no magazine of its own has no loads"),
        ({"systems": [{"name": "magazine"}]}, "a magazine with no capacity has 2 loads"),
        ({"systems": [{"name": "drive"}]}, "counts as drive 0"),
        ({"systems": [{"name": "hangar"}]}, "a hangar with no fighters in the file is empty"),
        ({"fighters": [{"type": "standard"}]}, "fighter groups with no hangar are left out: 1"),
        (
            {"systems": [{"name": "hangar"}], "fighters": [{"type": "multiRole", "mods": ["heavy"]}]},
            "heavy multi role fighters count as standard",
        ),
        ({"systems": [{"name": "hangar"}], "fighters": [{"skill": "ace"}]}, "ace fighters count as standard"),
        ({"systems": [{"name": "hangar"}], "fighters": [{"number": 9}]}, "a group of 9 fighters counts as 6"),
        ({"systems": [{"name": "hangar", "isRack": True}], "fighters": [{}]}, "a fighter rack counts as a hangar"),
        ({"systems": [{"name": "damageControl"}]}, "3 repair parties, going by its hull, as the file gives no mass"),
        ({"orientation": "beta"}, "beta orientation"),
        ({"hull": {"points": 9}}, "4 hull rows, as the file gives none"),
    ],
)
def test_what_is_assumed_of_a_ship_is_named(parts, said):
    (note,) = bare(**parts).inferred
    assert said in note


@pytest.mark.parametrize(
    ("parts", "parties"),
    [
        ({"mass": 200, "systems": [{"name": "damageControl"}, {"name": "ftl"}]}, 11),
        ({"mass": 21}, 2),
        ({"mass": 120, "civilian": True}, 3),
    ],
)
def test_repair_parties_go_by_mass_with_those_that_are_hired(parts, parties):
    (ajax,), inferred, left_out = bare(**parts)
    assert (ajax.parties, inferred, left_out) == (parties, [], [])


def test_a_short_group_stays_short():
    carrier = bare(systems=[{"name": "hangar"}] * 3, fighters=[{"number": 4}, {"number": 0}, {}]).units[0]
    assert [hangar.fighters for hangar in carrier.refreshed("all").systems] == [4, 0, 6]
    fight = Fight(carrier)
    fight.do(actions.EditShip(unit=1, edit=ShipEdit(systems=read_systems("hangar, empty hangar, hangar, pds"))))
    fight.do(actions.Launch(unit=1))
    assert sorted((group.current_hull, group.hull) for group in fight.encounter.units[1:]) == [(4, 4), (6, 6)]


def test_a_gun_in_a_turret_has_the_turrets_arcs():
    turret = {"name": "turret", "leftArc": "AP", "numArcs": 5, "weapons": ["g"]}
    assert (
        str(bare(systems=[turret], **gun("pulser", id="g", leftArc="F", numArcs=1)).units[0].systems[0])
        == "pulser M AP-AS"
    )


def test_a_ship_past_the_limit_on_systems_is_refused():
    with refused("over_limit", "200 systems"):
        bare(weapons=[{"name": "pds"}] * 201)


@pytest.mark.parametrize(("parts", "name"), [({"class": "Sloop"}, "Sloop"), ({}, "Ship")])
def test_a_ship_with_no_name_says_so(parts, name):
    assert read(ship(None, armour=[], **parts)).inferred == [f"the name {name}, as the file gives none"]


def test_every_sample_gives_the_values_that_it_states(samples):
    ours = {"beam": "beam", "kgun": "k-gun", "torpedoPulse": "torpedo", "submunition": "submunitions"}
    ours |= {"scatterGun": "scattergun", "pbl": "plasma bolt", "salvoLauncher": "salvo launcher", "salvo": "salvo rack"}
    for entry in json.loads((samples / "full-thrust/index.json").read_bytes()):
        data = (samples / "full-thrust" / entry["file"]).read_bytes()
        if "ftgame" in entry["file"]:
            with refused("saved_game"):
                read_upload(data, entry["file"], ImportOptions())
            continue
        units, _, left_out = read_upload(data, entry["file"], ImportOptions())
        assert not left_out
        for unit, stated in zip(units, entry.get("ships", [entry]), strict=True):
            assert (unit.name, unit.hull, unit.rows) == (stated["name"], stated["hull_points"], stated["hull_rows"])
            layers = [sum(layer) if isinstance(layer, list) else layer for layer in stated["armour"]]
            assert (list(unit.armor[::-1]), unit.generators) == (layers, len(stated["screens"]))
            expected = Counter()
            for key, count in (stated["weapons"] | stated["ordnance"]).items():
                name, _, rating = key.partition("-")
                expected[ours.get(name, name), int(rating or (2 if name == "pulser" else 1))] += count
            assert Counter(system.gun for system in unit.systems if system.gun) == expected
            assert sum(system.thrust for system in unit.systems) == stated["thrust"]
            assert sum(system.kind == "fire control" for system in unit.systems) == stated["fire_controls"]


def test_a_sample_cruiser_arrives_with_its_arcs(samples):
    data = (samples / "full-thrust/ship_furious.json").read_bytes()
    assert read_upload(data, "ship.json", ImportOptions()).units[0].systems == read_systems(ESCORT)
