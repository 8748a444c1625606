"""A sheet's Move, Parry and Block."""

import pytest

from bot.importers import read_upload
from bot.importers.documents import ImportOptions
from tests.importers.sheets import imported
from tests.uploads import item, weapon

BASIC_MOVE = [{"attr_id": "basic_move", "calc": {"value": 6}}]


@pytest.mark.parametrize(("pounds", "move"), [(20, 6), (21, 4), (41, 3), (61, 2), (121, 1)])
@pytest.mark.parametrize("listed", [{}, {"move": [3, 2, 2, 1, 1]}], ids=["version 2", "halved for wounds"])
def test_move_is_at_its_encumbrance(pounds, move, listed):
    pack = item("Pack", calc={"extended_weight": f"{pounds} lb"})
    unit, notes = imported(attributes=BASIC_MOVE, equipment=[pack], calc={"basic_lift": "20 lb", **listed})
    assert (unit.move, f"Move {move}, not 6" in notes) == (move, move < 6)


def arm(name, equipped=True, **computed):
    listed = weapon("", "1d cr", reach="1")
    listed["calc"] |= computed
    return item(name, weapons=[listed], equipped=equipped)


def test_parry_and_block_are_the_best_of_what_is_in_use():
    gear = [arm("Fist", parry="9"), arm("Axe", parry="11U", block="No"), arm("Shield", parry="No", block="10")]
    unit, notes = imported(equipment=[*gear, arm("Rapier", equipped=False, parry="14F")])
    assert (unit.parry, unit.block, "Parry 11, its best, which is with Axe" in notes) == (11, 10, True)


def test_a_real_sheet_has_them(samples):
    data = (samples / "gcs/v5_ethreti_zhress.gcs").read_bytes()  # lightly encumbered, at Basic Move 6
    (unit,), _, _ = read_upload(data, "sheet.gcs", ImportOptions())
    assert (unit.move, unit.parry, any(each.is_melee for each in unit.weapons)) == (4, 9, True)
