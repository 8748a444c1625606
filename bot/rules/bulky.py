"""The parts of a unit that are large and seldom change, such as its weapons. They are stored apart from it."""

from collections.abc import Callable
from typing import Annotated, Any, Protocol, TypeVar

from pydantic import SerializationInfo, ValidationInfo, WrapSerializer, WrapValidator

T = TypeVar("T")
Part = tuple[Any, ...]


class Shelf(Protocol):
    """Given as pydantic's context, it keeps the parts, and the JSON holds only their labels."""

    channel: int  # whose it is

    def put(self, part: Part, dump: Callable[[Part], object]) -> str: ...

    def get(self, label: str, validate: Callable[[object], Part]) -> Part: ...


def _written(part: Part, dump: Callable[[Part], object], info: SerializationInfo[Shelf | None]) -> object:
    return info.context.put(part, dump) if part and info.context else dump(part)


def _read(value: object, validate: Callable[[object], Part], info: ValidationInfo[Shelf | None]) -> Part:
    return info.context.get(value, validate) if isinstance(value, str) and info.context else validate(value)


Bulky = Annotated[tuple[T, ...], WrapValidator(_read), WrapSerializer(_written)]
