import json
import re
from contextlib import suppress
from copy import deepcopy
from random import Random
from unicodedata import normalize

import pytest

from bot.importers import export, read_upload
from bot.importers.documents import ImportOptions
from bot.rules import Dice, Encounter, Refusal, actions, apply
from bot.store import codec
from tests import random_fights
from tests.fight import refused
from tests.seeds import seeds
from tests.uploads import saved, sheet, ship


def read(data, name="file.gcs"):
    return read_upload(data, name, ImportOptions())


def last_of(seed):
    *_, encounter = (after for _, _, after in random_fights.play(seed) if after.header.live)
    # These exports name no people, and no export has sealed orders.
    units = tuple(unit.but(sealed=None) for unit in encounter.units)
    return encounter.but(header=encounter.header.but(done=(), auto_roll="off"), units=units)


def an_export():
    return json.loads(export.write(last_of(1), {}))


@pytest.mark.parametrize("document", [sheet(), ship("Ærø"), an_export()], ids=["sheet", "ship", "export"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(document):
    clean, indented = read(saved(document)), saved(document, indent="\t")
    forms = [b"\xef\xbb\xbf" + indented, indented.replace(b"\n", b"\r\n"), indented.decode().encode("utf-16")]
    forms += [normalize("NFD", indented.decode()).encode(), re.sub(rb"(?<=\w) (?=\w)", "\xa0".encode(), indented)]
    for data in (*forms, json.dumps(document, sort_keys=True).encode()):
        assert read(data, "file.txt") == clean


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (saved({"version": 1, "type": "character"}), "old_gcs"),
        (saved(sheet(version=6)), "new_gcs"),
        (b'\xef\xbb\xbf<?xml version="1.0"?><character/>', "xml_file"),
        (saved({"map": {}, "players": []}), "saved_game"),
        (b"\x89PNG\r\n\x1a\n\0\0", "picture_file"),
        (b"PK\x03\x04\x14\0\xe9", "picture_file"),
        ('{"name": "Zoë'.encode()[:-1], "cut_off_file"),
        (saved(sheet())[:200], "cut_off_file"),
        (saved(sheet()).decode().encode("cp1252"), "not_text"),
        (b'{"a": 1,, "b": 2}', "broken_json"),
        (b"[" * 100_000 + b"]" * 100_000, "nested_too_deep"),
        (saved(an_export() | {"version": 99}), "newer_format"),
        (saved(an_export() | {"encounter": {"units": [{"game": "chess"}]}}), "bad_export"),
        (saved(an_export() | {"encounter": {"header": {"title": "A" + " " * 999 + "B"}}}), "bad_export"),
        (saved({"ships": [ship()] * 201}), "over_limit"),
        (saved(ship(hull={})), "no_hull"),
        (saved(ship(armour=[0] * 200_000)), "too_many_entries"),
        (saved(sheet(traits=[{"name": "Luck"}] * 3_001)), "too_many_entries"),
        (b"", "empty_file"),
        (b"name,hp\0\0\0Tom,12", "unknown_file"),
        (b"[1, 2]", "unknown_file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, why):
    with refused(why):
        read(data)


def renumbered(encounter):
    """Compares encounters by where their ids point. An export leaves out who has acted, and each last attack."""
    names = {unit.id: unit.name for unit in encounter.units}
    lists = ("up", "in_passing", "ticked")
    header = encounter.header.model_dump(exclude={"number", "turn", "serial", "acted", "when_lines", *lists})
    order = [[names[unit] for unit in getattr(encounter.header, each) if unit in names] for each in lists]
    ids = {"id": True, "last_attack": True, "incoming": {"__all__": {"id": True, "by": {"id"}}}}
    places = {unit.id: place for place, unit in enumerate(encounter.everyone, 1)}
    lines = [line.renumbered(places) for line in encounter.header.when_lines]
    return header, order, lines, [unit.renumbered(places).model_dump(exclude=ids) for unit in encounter.everyone]


@pytest.mark.parametrize("seed", seeds(15, long=40))
def test_any_encounter_comes_back_from_its_export_unit_for_unit(seed):
    encounter = last_of(seed)
    resume = actions.Resume(encounter=read(export.write(encounter, {})).encounter)
    assert renumbered(apply(last_of(0), resume, Dice(()))[0]) == renumbered(encounter)


def places(node):
    for key in node.keys() if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from places(node[key])


@pytest.mark.parametrize("document", [sheet(), ship(), an_export()], ids=["sheet", "ship", "export"])
def test_a_file_with_any_value_wrong_is_refused_or_gives_units_that_play(document):
    random, played = Random(0), 0
    for _ in range(400):
        damaged = deepcopy(document)
        node, key = random.choice(list(places(damaged)))
        node[key] = random.choice([None, -1, 0, 1.5, 10**30, float("nan"), True, "", "0", "x" * 999, [], [[]], {}])
        with suppress(Refusal):
            found = read(saved(damaged))
            is_export = isinstance(found, export.Export)
            action = actions.Resume(encounter=found.encounter) if is_export else actions.Add(units=found.units)
            dice = random_fights.dice(random)
            encounter, _ = apply(apply(Encounter(), action, dice)[0], actions.Next(), dice)
            assert [codec.decode_unit(codec.encode(unit)) for unit in encounter.units] == list(encounter.units)
            played += 1
    assert played > 20
