import pytest

from bot.importers import read_upload
from bot.importers.documents import ImportOptions
from tests.fight import refused
from tests.uploads import saved, sheet, trait

TEMPLATE, LIBRARY, SETTINGS = ("gcs_template", "GCS template"), ("gcs_library", "GCS library"), ("gcs_settings", "GCS")
FOUNDRY, GCA, FTJAVA = ("foundry_file", "Foundry VTT"), ("gca_file", "Character Assistant"), ("ftjava_file", "FTJava")
XML = '<?xml version="1.0" encoding="utf-8"?>\n'
ACTOR = {"name": "Tom", "type": "character", "items": []}


@pytest.mark.parametrize(
    ("file", "refusal"),
    [
        ({"version": 5, "id": "B0123456789abcdef", "traits": [trait("Luck")]}, TEMPLATE),
        ({"version": 5, "id": "B0123456789abcdef", "profile": {}}, TEMPLATE),
        ({"version": 2, "type": "template", "advantages": [], "profile": {}}, TEMPLATE),
        ({"version": 5, "name": "Hoard", "equipment": []}, TEMPLATE),
        (XML + '<template version="2"><advantage_list/></template>', TEMPLATE),
        ({"version": 5, "rows": [trait("Luck")]}, LIBRARY),
        *(
            ({"version": 4, "type": f"{kind}_list"}, LIBRARY)
            for kind in ("advantage", "trait", "modifier", "skill", "spell", "equipment", "eqp_modifier", "note")
        ),
        (XML + '<equipment_list version="1"/>', LIBRARY),
        ({"version": 2, "type": "attribute_settings", "attributes": [{"id": "st"}]}, SETTINGS),
        ({"version": 5, "page": {}, "attributes": [{"id": "st"}]}, SETTINGS),
        ({"version": 5, "name": "Winged", "roll": "3d", "locations": []}, SETTINGS),
        (ACTOR | {"system": {"HP": {"max": 10}}, "prototypeToken": {}}, FOUNDRY),
        (ACTOR | {"data": {"attributes": {}}, "token": {}}, FOUNDRY),
        (ACTOR | {"version": 4, "system": sheet()}, FOUNDRY),
        ([ACTOR | {"system": {"hull": 3}}], FOUNDRY),
        (XML + '<gca5 xmlns="gca5"><character><name>Tom</name></character></gca5>', GCA),
        (XML + '<root release="Foundry" version="GCA5-14"><character/></root>', GCA),
        (XML + "<!-- From GURPS Character Assistant 4 --><character/>", GCA),
        ("[Author]\r\nname(Zoë)\r\n[Character]\r\ncharname(Tom)\r\n[Stats]\r\nidkey(10001)|,name(ST)", GCA),
        (XML + "<Ship><Name>Ajax</Name><Hull>14</Hull></Ship>", FTJAVA),
        (XML + '<Scenario><Team><Player><Ship name="Ajax" mass="40"/></Player></Team></Scenario>', FTJAVA),
        (XML + "<character><notes>A ship's hull, and a copy from GCA</notes></character>", ("xml_file", "XML")),
        ("<!DOCTYPE html><html><title>FTJava, GURPS Character Assistant</title></html>", ("xml_file", "web page")),
    ],
)
def test_another_programs_file_is_refused_by_name_with_what_would_work(file, refusal):
    forms = (
        [file.encode(code) for code in ("utf-8-sig", "utf-16", "cp1252")] if isinstance(file, str) else [saved(file)]
    )
    for data in forms:
        for saying in (refusal[1], "`/add"):
            with refused(refusal[0], saying):
                read_upload(data, "file.gcs", ImportOptions())


def test_a_sheet_that_only_mentions_another_program_is_read():
    told = sheet(notes=[{"text": "From GURPS Character Assistant, for Foundry"}], third_party={"system": {}})
    assert read_upload(saved(told), "file.gca5", ImportOptions()).units[0].hp == 11
    with refused("cut_off_file"):
        read_upload(saved(told)[:-5], "file.gca5", ImportOptions())
