import pytest

from tests.importers.sheets import imported
from tests.uploads import item


def carrying(*equipment, lift="20 lb", **sections):
    return imported(equipment=list(equipment), calc={"basic_lift": lift, "dodge": [9, 8, 7, 6, 5]}, **sections)


def pack(weight, **more):
    return item("Pack", calc={"extended_weight": weight}, **more)


@pytest.mark.parametrize(
    ("pounds", "dodge"),
    [(20, 9), (20.01, 8), (40, 8), (41, 7), (60, 7), (61, 6), (120, 6), (121, 5), (200, 5), (999, 5)],
)
def test_each_level_of_encumbrance_has_its_dodge(pounds, dodge):
    unit, notes = carrying(pack(f"{pounds} lb"))
    assert unit.dodge == dodge
    assert ("encumbrance" in notes) == (dodge < 9)


def test_the_card_gives_the_load_in_the_sheets_own_unit():
    assert carrying(pack("55 lb"), lift="10 kg")[1] == "Dodge 7, not 9: 27.5 kg is medium encumbrance"


@pytest.mark.parametrize(
    ("weight", "lift", "dodge"),
    [
        ("20 kg", "20 lb", 8),  # GCS counts 2 lb to the kilogram
        ("20,500 g", "10 kg", 7),
        ("656 oz", "20 lb", 7),
        ("1,200 lb", "1,000 lb", 8),
        ("1.5 tn", "1,000 lb", 7),
        ("2 t", "1,000 lb", 6),
        ("55#", "20 lb", 7),
        (55, "20 lb", 7),
    ],
)
def test_weights_are_read_in_any_unit(weight, lift, dodge):
    assert carrying(pack(weight), lift=lift)[0].dodge == dodge


def test_a_containers_total_already_has_its_contents_and_its_quantity():
    assert carrying(pack("35 lb", quantity=2, children=[pack("15 lb")]))[0].dodge == 8


def test_without_a_total_the_weights_are_added_up():
    crate = item("Crate", weight="1 lb", quantity=2, children=[item("Brick", weight="2.5 kg", quantity=4)])
    assert carrying(crate, item("Anvil", weight="99 lb", quantity=0))[0].dodge == 7


def test_what_is_carried_weighs_whether_or_not_it_is_equipped():
    unit, _ = carrying(pack("30 lb", equipped=False, ignore_weight_for_skills=True), other_equipment=[pack("99 lb")])
    assert unit.dodge == 8


def test_a_load_that_cannot_be_weighed_is_named():
    assert "the weight of Pack" in carrying(pack("a few stone"))[1]
    unit, notes = carrying(pack("55 lb"), lift=None)
    assert unit.dodge == 9
    assert "no Basic Lift" in notes
