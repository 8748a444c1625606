import re

import pytest

from bot.cards.refusals import reason
from bot.importers import read_upload
from bot.importers.documents import ImportOptions
from bot.importers.export import Export, write
from bot.rules import Refusal
from tests.large_fights import fight
from tests.uploads import saved

TOM = {"game": "gurps", "id": 1, "name": "Tom", "hp": 12, "shield": {"kind": "video-game", "dr": 60}}
SALVO = {"id": 3, "by": {"name": "Tom"}, "weapon": "Rack", "damage": "salvo rack", "hits": 1, "facing": "screen"}
AJAX = {"game": "thrust", "id": 2, "name": "Ajax", "hull": 14, "armor": [4, 2]}


def export(*units, header=None, **parts):
    encounter = {"header": header or {}, "units": list(units)}
    return {"format": "shields-up", "version": 1, "people": {}, "encounter": encounter} | parts


def refusal_of(document):
    with pytest.raises(Refusal) as raised:
        read_upload(saved(document), "fight.json", ImportOptions())
    return reason(raised.value).replace("\\", "")


def shielded(**fields):
    return export(TOM | {"shield": TOM["shield"] | fields})


@pytest.mark.parametrize(
    ("document", "said"),
    [
        (export(TOM | {"hp": "lots"}), "In Tom, HP should be a whole number."),
        (export(TOM | {"current_hp": 13}), "In Tom, current HP must not pass HP."),
        (export(TOM | {"body": "jelly"}), "In Tom, body should be living, unliving, homogenous or diffuse."),
        (export(TOM | {"speed": float("nan")}), "In Tom, speed should be a number such as 5, 5.25 or 21/4."),
        (export(TOM | {"colour": "red"}), 'In Tom, there is no such field as "colour".'),
        (export(TOM | {"name": " "}), "In unit 1"),
        (export(TOM | {"hp": 10**40}), "In Tom, HP is too large."),
        (export(TOM | {"weapons": [{"name": "Gun"}]}), "In Tom's weapon 1, damage is missing."),
        (export(TOM | {"weapons": [{"name": "Gun", "damage": "lots"}]}), "In Tom's weapon 1:"),
        (
            export(TOM | {"armor": {"against": {"acid": 2}}}),
            '"acid" should be cr, cut, imp, pi, burn, cor, tox or fat.',
        ),
        (export(TOM | {"weapons": [{}] * 51}), "In Tom: That is past the limit of 50 weapons"),
        (export(AJAX | {"systems": [{"name": "beam 1", "arcs": "up"}]}), "In Ajax's system 1, arcs should be such as"),
        (export(AJAX | {"systems": [{"name": "pds"}] * 201}), "200 systems"),
        (export(AJAX | {"this_turn": {"used": [0]}}), "names a system that is not there"),
        (export(AJAX | {"armor": [], "sortie": {}}), "a group has at most 6 fighters"),
        (export(AJAX | {"incoming": [SALVO | {"damage": "beam 1"}]}), "Only missiles, plasma bolts and fighters wait"),
        (export(AJAX | {"incoming": [SALVO | {"facing": "**x**"}]}), "Only missiles, plasma bolts and fighters wait"),
        (export(TOM, {"game": "chess"}), "In unit 2, game should be gurps or thrust."),
        (export(TOM, {"name": "Ann"}), "In Ann, game is missing."),
        (export(TOM, 7), "In the encounter, unit 2 should be a set of fields in { }."),
        (export(TOM, TOM | {"name": "Ann"}), "two units have the same id"),
        (shielded(dr=0), "In Tom's shield, DR should be at least 1."),
        (shielded(kind="bubble"), "In Tom's shield, kind should be depleting, energy-levels, video-game,"),
        (shielded(variants=["shiny"]), "reality-stabilized or safety-switch."),
        (export(AJAX | {"armor": [4, 0]}), "In Ajax, entry 2 of armor should be at least 1."),
        (export(AJAX | {"current_armor": [1]}), "In Ajax, current armor should have as many layers as armor."),
        (export(header={"rerolls": "maybe"}), "In the header, rerolls should be true or false."),
        (export(people={"1": "bob"}), 'In the people, "1" should be a Discord id'),
        (export(encounter=None), "In the file, encounter should be a set of fields in { }."),
        (export(version=None), "In the file, version should be a whole number"),
    ],
)
def test_a_damaged_export_is_refused_with_the_part_the_field_and_what_it_should_be(document, said):
    assert said in refusal_of(document)


def test_no_wrong_value_is_refused_in_a_programmers_words():
    powered = {"kind": "depleting", "dr": 9, "power": "2", "locks": [], "points": {"all": 1}, "order": {"drop": "none"}}
    ann = TOM | {"id": 3, "name": "Ann", "shield": powered, "armor": {"against": {"pi": 1}}, "crew": [1]}
    whole = export(TOM, AJAX | {"incoming": []}, ann, header={"up": [1], "title": "A"}, people={"1": "5"})
    said = set()

    def damage(node):
        for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
            kept = node[key]
            for node[key] in (None, -1, 1.5, float("inf"), "x", "x" * 2_000, [[]], [["a"] * 3], {"?": 1}):
                try:
                    read_upload(saved(whole), "fight.json", ImportOptions())
                except Refusal as refusal:
                    said.add(reason(refusal))
            node[key] = kept
            damage(kept)

    damage(whole)
    assert len(said) > 50
    jargon = (
        r"Input|Value error|valid|[Tt]uple|[Dd]ictionary|instance|Fraction|\btag\b|\w\.\w*[a-z]|_|\(\)|cannot be read"
    )
    assert [each for each in said if re.search(jargon, each)] == []


@pytest.mark.parametrize(
    ("document", "said"),
    [
        (export(TOM | {"weapons": [{}] * 100_000}), "50 weapons"),
        (export(TOM | {"incoming": [{}] * 100_000}), "25 unanswered attacks"),
        (export(*[{}] * 100_000), "400 units"),
        (export(AJAX | {"armor": [{}] * 100_000}), "10,000"),
        (export(TOM, header={"done": [{}] * 100_000}), "20,000"),
        (export(TOM | {"weapons": [{}] * 1_000_000}), "1,000,000"),
    ],
)
def test_entries_are_counted_before_any_is_validated(document, said, monkeypatch):
    monkeypatch.setattr(Export, "model_validate", lambda _: pytest.fail("it was validated"))
    assert said in refusal_of(document)


def test_a_file_is_held_to_the_limit_on_hits_ahead_of_attacks():
    assert "1,000 hits ahead" in refusal_of(fight(units=4, attacks=1, overtaking=251))


def test_an_export_with_too_many_values_to_import_is_not_written(monkeypatch):
    encounter = read_upload(saved(fight(units=3, weapons=9)), "fight.json", ImportOptions()).encounter
    monkeypatch.setattr("bot.importers.export._MOST_VALUES", 200)
    with pytest.raises(Refusal, match="export_too_large"):
        write(encounter, {})
