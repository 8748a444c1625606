"""Walking a GCS sheet's nested traits, skills and equipment."""

from collections.abc import Callable, Iterator
from typing import Any

from bot.importers.reading import objects, text

Node = dict[str, Any]


def active(node: Node) -> bool:
    return not node.get("disabled")


def title(node: Node) -> str:
    return text(node.get("name") or node.get("description"))


def walk(nodes: Any, enter: Callable[[Node], bool] = bool) -> Iterator[Node]:
    """In the sheet's order, leaving out what fails `enter` along with all that it holds."""
    ahead = objects(nodes)[::-1]
    while ahead:
        node = ahead.pop()
        if enter(node):
            yield node
            ahead += objects(node.get("children"))[::-1]


def traits(sheet: Node) -> Iterator[Node]:
    return walk(sheet.get("traits") or sheet.get("advantages"), active)


def equipped(sheet: Node) -> Iterator[Node]:
    """Each item has its own flag: a pistol can be equipped in a holster that is not."""
    return (item for item in walk(sheet.get("equipment")) if item.get("equipped"))


def carried(sheet: Node) -> list[Node]:
    return [*traits(sheet), *equipped(sheet)]
