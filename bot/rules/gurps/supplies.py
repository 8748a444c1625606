"""Shield cells, medkits and whatever else is counted."""

from typing import Self

from pydantic import Field, model_validator

from bot.rules.model import Count, Frozen, Positive, require


class Supply(Frozen):
    name: str
    count: Positive  # when it is full
    left: Count = Field(default_factory=lambda fields: fields.get("count"))
    points: Positive | None = None  # that one restores
    hp: Positive | None = None

    @model_validator(mode="after")
    def _no_more_than_full(self) -> Self:
        require(self.left <= self.count, "left must not pass count")
        return self
