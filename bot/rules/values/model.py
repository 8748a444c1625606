"""The base of everything that a fight is made of."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from operator import not_
from typing import Annotated, Any, Protocol, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SerializationInfo,
    ValidationInfo,
    WrapSerializer,
    WrapValidator,
)

T = TypeVar("T")

_NOTHING_ELSE = {"__pydantic_extra__": None, "__pydantic_private__": None}


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        """Copy the model with these changes. They are not validated: the store does that before it commits."""
        fields = self.__dict__ | changes
        if len(fields) > len(self.__dict__):
            raise TypeError(f"{type(self).__name__} has no field {', '.join(changes.keys() - self.__dict__.keys())}")
        copy = object.__new__(type(self))  # as unpickling makes one, which takes half the time of `model_copy`
        copy.__setstate__({"__dict__": fields, "__pydantic_fields_set__": self.model_fields_set, **_NOTHING_ELSE})
        return copy

    def given(self) -> dict[str, Any]:
        """The fields that are not None."""
        return {name: value for name, value in self if value is not None}


@lru_cache(maxsize=256)
def _read_exact(text: str) -> Fraction:
    # No exponents: Fraction("1e999999999") would run for hours.
    if not re.fullmatch(r"\d{1,40}(\.\d{1,40}|/[1-9]\d{0,40})?", text):
        raise ValueError("should be a number such as 5, 5.25 or 21/4")
    return Fraction(text)


def _exact(value: object) -> Fraction:
    if type(value) is Fraction and value.numerator >= 0:
        return value
    if isinstance(value, float):
        return Fraction(str(value))  # 0.2 means a fifth, not the nearest binary number
    return _read_exact(str(value))


Exact = Annotated[Fraction, BeforeValidator(_exact)]
Count = Annotated[int, Field(ge=0)]
Positive = Annotated[int, Field(ge=1)]

# Marks a field that is usually empty. It is then left out of the JSON, which saves time and memory.
Sparse = Annotated[T, Field(exclude_if=not_)]
# Marks a field that is left out of the JSON only if it is None, since an empty value means something else.
IfGiven = Annotated[T | None, Field(exclude_if=lambda given: given is None)]


def require(condition: bool, complaint: str) -> None:
    """State an invariant inside a validator."""
    if not condition:
        raise ValueError(complaint)


def rescaled(current: int, old_normal: int, new_normal: int) -> int:
    """Scale a current figure to the same fraction of a new normal. A figure above 0 stays above 0."""
    scaled = current * new_normal // old_normal
    return max(1, scaled) if current > 0 else scaled


def decimal(value: Fraction | int) -> str:
    """Write a fraction exactly: as a decimal where it has one, otherwise as 1/3."""
    if value.denominator == 1:
        return str(value.numerator)
    for places in range(1, 25):
        scaled = value * 10**places
        if scaled.denominator == 1:
            whole, part = divmod(scaled.numerator, 10**places)
            return f"{whole}.{part:0{places}}"
    return str(value)


Part = tuple[Any, ...]


class Shelf(Protocol):
    """Storage for `Bulky` fields. Given as pydantic's context, it keeps them, and the JSON holds only labels."""

    channel: int  # the channel whose parts it keeps

    def put(self, part: Part, dump: Callable[[Part], object]) -> str: ...

    def get(self, label: str, validate: Callable[[object], Part]) -> Part: ...


def _written(part: Part, dump: Callable[[Part], object], info: SerializationInfo[Shelf | None]) -> object:
    return info.context.put(part, dump) if part and info.context else dump(part)


def _read(value: object, validate: Callable[[object], Part], info: ValidationInfo[Shelf | None]) -> Part:
    return info.context.get(value, validate) if isinstance(value, str) and info.context else validate(value)


Bulky = Annotated[tuple[T, ...], WrapValidator(_read), WrapSerializer(_written)]
