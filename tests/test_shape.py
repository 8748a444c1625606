"""What the architecture page says of the code's shape."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = [file.relative_to(ROOT) for package in ("bot", "cogs") for file in sorted((ROOT / package).rglob("*.py"))]
OF_ONE_GAME = {"GurpsUnit", "Ship", "GurpsCase", "ThrustCase"}


def nodes(file):
    return ast.walk(ast.parse((ROOT / file).read_text(encoding="utf-8")))


def checks_for(node, classes):
    is_isinstance = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "isinstance"
    tested = node.args[1] if is_isinstance else node.cls if isinstance(node, ast.MatchClass) else None
    return bool(tested and classes & set(re.findall(r"\w+", ast.unparse(tested))))


def test_few_shared_files_ask_which_game_a_unit_is_from():
    asking = {
        file.as_posix()
        for file in SOURCES
        if not re.search("gurps|thrust", file.as_posix())
        for node in nodes(file)
        if checks_for(node, OF_ONE_GAME) or (isinstance(node, ast.Attribute) and node.attr == "game")
    }
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    (decision,) = re.findall(r"(?s)\*\*Shared code does not ask which game.*?\n- ", page)
    assert asking == set(re.findall(r"`((?:bot|cogs)/\S+\.py)`", decision))


def test_every_match_on_events_is_exhaustive():
    matches = [
        (file, match)
        for file in SOURCES
        for match in nodes(file)
        if isinstance(match, ast.Match) and any("events." in ast.unparse(case.pattern) for case in match.cases)
    ]
    assert matches
    assert [file for file, match in matches if "assert_never" not in ast.unparse(match.cases[-1])] == []


def test_every_path_on_the_architecture_page_exists():
    paths = re.findall(r"`((?:bot|cogs|tests)/[\w/.]*)`", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"))
    assert len(paths) > 20
    assert [path for path in paths if not (ROOT / path).exists()] == []
