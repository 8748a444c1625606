"""Files that people mistake for ones we read. Each is known by its contents, so that its refusal can name it."""

import json
import re
from typing import Any

from bot.importers.documents import dig, objects, text
from bot.rules.values.refusal import Refusal

_HEAD = 20_000  # bytes in which a file shows what it is
_ROOT_TAG = re.compile(r"<([a-z][\w.-]*)[^<>]*")
_GCA4_LINE = re.compile(r"^(charname|idkey|datafile)\(", re.MULTILINE)
_GCS_TEMPLATE_ID = re.compile(r"B[\w-]{16}")  # from version 5, an id's first letter says what it is
_GCS_SECTIONS = {"traits", "advantages", "skills", "spells", "equipment", "notes"}
_GCS_SETTINGS = {"attributes", "locations", "body_type", "hit_locations", "page", "common_options"}


def of_json(document: Any) -> Refusal | None:
    """The refusal for a known kind of JSON file that cannot be imported, if this is one."""
    first = next(iter(objects(document[:1] if isinstance(document, list) else [document])), {})
    if _is_from_foundry(first):
        return Refusal("foundry_file")
    if {"map", "players"} <= first.keys():
        return Refusal("saved_game")
    if "version" in first and not {"hull", "ships"} & first.keys():
        return _of_gcs(first)
    return None


def _is_from_foundry(document: dict[str, Any]) -> bool:
    if {"prototypeToken", "_stats"} & document.keys() or dig(document, "flags", "exportSource"):
        return True
    # Before Foundry 10, `system` was called `data`.
    return "type" in document and isinstance(document.get("system", document.get("data")), dict)


def _of_gcs(document: dict[str, Any]) -> Refusal | None:
    """The refusal for a GCS file that is not a character. After version 4, only its shape tells what it is."""
    kind = text(document.get("type"))
    if kind == "template" or _GCS_TEMPLATE_ID.fullmatch(text(document.get("id"))):
        return Refusal("gcs_template")
    has_scores = any("attr_id" in attribute for attribute in objects(document.get("attributes")))
    if kind == "character" or "profile" in document or has_scores:
        return None
    if kind.endswith("_list") or "rows" in document:
        return Refusal("gcs_library")
    if _GCS_SECTIONS & document.keys():
        return Refusal("gcs_template")
    return Refusal("gcs_settings") if _GCS_SETTINGS & document.keys() else None


def of_text(data: bytes) -> Refusal | None:
    """The refusal for a known file that is not JSON. XML is never parsed, so its entities can do no harm."""
    head = data[:_HEAD].decode(json.detect_encoding(data), "replace").lstrip().lower()
    if head.startswith("<"):
        return _of_xml(head)
    names_gca = "gurps character assistant" in head and not re.match(r'[\[\s]*[{"]', head)
    return Refusal("gca_file") if names_gca or _GCA4_LINE.search(head) else None


def _of_xml(head: str) -> Refusal:
    root = _ROOT_TAG.search(head)
    if not root or root[1] == "html":
        return Refusal("xml_file")
    if re.search(r"\bgca(\d|\b)", head[: root.end()]) or "gurps character assistant" in head:
        return Refusal("gca_file")
    if "ftjava" in head or re.search(r"<ship[\s/>]", head):
        return Refusal("ftjava_file")
    if root[1] == "template":
        return Refusal("gcs_template")
    return Refusal("gcs_library" if root[1].endswith("_list") else "xml_file")
