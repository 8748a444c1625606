"""Refusals about uploads."""

_FILES = "I read GCS characters (versions 2 to 5), ftLibShip ships and fleets, and my own exports."
_NOT_A_CHARACTER = "not a character. Upload a character sheet (.gcs), or enter the figures with `/add`."

WORDING = {
    "cannot_attach": "I need the Attach Files permission in this channel for that.",
    "download_failed": "Discord would not give me that file. Upload it again.",
    "unknown_file": f"That is not a file that I know. {_FILES}",
    "empty_file": f"That file is empty. {_FILES}",
    "picture_file": f"That is a picture, a PDF or a zip, not a saved character or ship. {_FILES}",
    "xml_file": f"That is XML, as the oldest GCS files are, or a web page. {_FILES} `/add` takes figures by hand.",
    "not_text": "That file is not UTF-8 text. Upload it as its program saved it, or save it again as UTF-8.",
    "cut_off_file": "That file is cut off before its end. Save it and upload it again.",
    "broken_json": "That file's JSON is broken at line {line}: {problem}. Save it again from its program.",
    "nested_too_deep": f"That file is nested far too deeply to be a character or a ship. {_FILES}",
    "saved_game": "That is a saved game. Upload a ship or a fleet from the ship builder instead.",
    "too_many_entries": "That file has over {most} entries, far more than I read. Upload a smaller one, or use `/add`.",
    "gcs_template": "That is a GCS template or loot sheet, not a character. "
    "Apply it to a character in GCS and upload that sheet (.gcs), or enter the figures with `/add`.",
    "gcs_library": "That is a GCS library, a list of traits, skills, spells, equipment, modifiers or notes, and "
    + _NOT_A_CHARACTER,
    "gcs_settings": f"That is a GCS settings file, such as a body type or a set of attributes, and {_NOT_A_CHARACTER}",
    "foundry_file": "That is a Foundry VTT actor or item, which I cannot read. "
    "Upload the GCS sheet (.gcs) that it came from, or enter the figures with `/add`.",
    "gca_file": "That is a GURPS Character Assistant (GCA) file, which I cannot read. "
    "Enter the figures with `/add`, or build the character in GCS and upload that sheet (.gcs).",
    "ftjava_file": "That looks like an FTJava ship or scenario, which I cannot read. "
    "Enter the figures with `/add full-thrust`, or build the ship in ftShipBuilder and upload its JSON.",
    "old_gcs": "That is a version {version} GCS file, which holds no computed figures. "
    "I read versions 2 to 5. `/add` takes figures by hand.",
    "new_gcs": "That is a version {version} GCS file. I read versions 2 to 5: ask whoever hosts me to upgrade.",
    "no_hull": "{ship} has no hull points in that file.",
    "newer_format": "That is format {version}, from a newer release; I read up to {known}. Ask my host to upgrade.",
    "export_too_large": "This encounter needs a file of over {most} bytes, or too many entries to be read again. "
    "Answer the attacks that are waiting, or remove some units, and export it then.",
    "bad_export": "That export is damaged. In {part}, {problem}. Mend that, or export it again.",
    "bad_export_value": "That export is damaged. In {part}: {why}",
}
