"""Weapons and retaken steps were once inside each step. The upgrade sets them apart."""

import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import channels, files, steps
from tests.wire.stand_in import CHANNEL


@pytest.fixture
def db(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "v1-schema1.sqlite", tmp_path / "test.db")
    files.prepare(tmp_path / "test.db")
    with closing(sqlite3.connect(tmp_path / "test.db")) as db:
        yield db


def weapons(units):
    return [weapon.name for unit in units for weapon in unit.weapons]


def test_each_list_of_weapons_is_kept_once(db):
    stored = [zlib.decompress(record).decode() for (record,) in db.execute("SELECT record FROM steps")]
    stored += [unit for (unit,) in db.execute("SELECT unit FROM units")]
    assert not any('"weapons":[{' in text for text in stored)
    assert db.execute("SELECT count(*) FROM parts").fetchone() == (2,)
    assert weapons(channels.load(db, CHANNEL).encounter.units) == ["Pistol"]
    knife_removed = steps.get(db, CHANNEL, 12).record
    assert weapons(knife_removed.before.units.values()) == ["Pistol", "Knife"]
    assert weapons(knife_removed.after.units.values()) == ["Pistol"]


def test_a_channel_that_has_had_a_hidden_unit_is_known_to_hold_secrets(db):
    assert channels.load(db, CHANNEL).has_secrets


def test_an_amended_step_is_still_told_as_amended(db):
    amended = steps.get(db, CHANNEL, 18)
    assert (amended.amended_in, amended.retold[0], steps.get(db, CHANNEL, 19).record.retaken) == (19, 19, (18,))
