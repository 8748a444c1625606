"""Whatever is written as text reads back as the same."""

from fractions import Fraction
from random import Random

import pytest

from bot.importers import read_upload
from bot.importers.documents import ImportOptions
from bot.rules import Dice, Encounter, Header, Refusal, actions, apply
from bot.rules.values.names import folded
from bot.scenes.edits import edits_to
from bot.scenes.figures import Notes
from bot.scenes.ready_fights import EXAMPLES, no_roster
from bot.scenes.scene import opening, read_scene, write_scene
from bot.scenes.units import Newcomers, mustered
from bot.scenes.writing import write_unit
from tests.scenes.texts import a_gurps_unit, a_name, a_ship, a_unit, read
from tests.seeds import seeds

every_seed = pytest.mark.parametrize("seed", seeds(3, long=30))


@every_seed
def test_any_unit_reads_back_the_same(seed):
    random = Random(seed)
    for _ in range(50):
        unit = a_unit(random)
        text = write_unit(unit)
        units, notes = read(text)
        assert units == [unit], text
        assert notes.left_out == notes.inferred == [], text


def a_fight(random):
    header = Header(
        title=a_name(random),
        order=random.choice(["free", "turns", "sides", "plotted"]),
        trust=random.choice(["open", "gm"]),
        rerolls=random.random() < 0.5,
        reminders=random.choice([0, 24]),
        deadline=random.choice([0, 48]),
        auto_roll=random.choice(["off", "gm"]),
        scale=random.choice([None, Fraction(1, 2)]),
    )
    blocks = [Newcomers(a_unit(random), random.choice([1, 1, 3])) for _ in range(random.randint(0, 6))]
    units = list({folded(each.unit.name): each.unit for each in mustered(blocks)}.values())
    in_the_party = random.randint(0, min(3, len(units)))
    return header, units[:in_the_party], units[in_the_party:]


@every_seed
def test_any_fights_set_up_reads_back_the_same(seed):
    random = Random(seed)
    for _ in range(10):
        header, party, others = a_fight(random)
        briefing = random.choice([None, "Take the Warden. Go!", f"{a_name(random)} {a_name(random)}"])
        text = write_scene(header.title, header, briefing, party, others)
        scene = read_scene(text, no_roster)
        start, _ = opening(scene, [unit.but(position=None, side=None) for unit in party], runner=7)
        fight, _ = apply(Encounter(), start, Dice(()))
        assert [unit.but(id=0, crew=()) for unit in fight.units] == [*party, *others], text
        assert all(getattr(fight.header, name) == getattr(header, name) for name in actions.Settings.model_fields), text
        assert (start.briefing, scene.notes.left_out) == (briefing, []), text


@every_seed
def test_a_unit_can_be_edited_into_any_other_of_its_game(seed):
    random = Random(seed)
    for _ in range(25):
        make = random.choice([a_gurps_unit, a_gurps_unit, a_ship])
        old, new = (make(random, is_worn=False).but(id=1, auto_roll=None) for _ in range(2))
        if old.is_a_fighter_group or new.is_a_fighter_group:
            continue
        assert edits_to(old, write_unit(old, with_its_wear=False), Notes()) == []
        text = write_unit(new) + (f"\nBody: {new.body}" if make is a_gurps_unit else "")
        edit = actions.together(edits_to(old, text, Notes()))
        edited = apply(Encounter(header=Header(live=True), units=(old,)), edit, Dice(()))[0].unit(1)
        assert write_unit(edited, with_its_wear=False) == write_unit(new), text


@pytest.mark.parametrize("scenario", EXAMPLES)
def test_a_ready_fight_is_read_whole_and_its_heroes_are_open(scenario):
    fight = EXAMPLES[scenario]
    assert fight.scene.notes.left_out == []
    assert [bool(unit.seats) for unit in fight.units] == [unit.side == fight.units[0].side for unit in fight.units]


def test_every_real_sheet_and_ship_reads_back_the_same(samples):
    units = []
    for path in sorted(samples.glob("*/*")):
        try:
            units += getattr(read_upload(path.read_bytes(), path.name, ImportOptions()), "units", ())
        except Refusal:
            continue
    assert len(units) > 30
    for unit in units:
        assert read(write_unit(unit))[0] == [unit]
