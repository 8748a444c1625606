"""What the page may ask for."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, Field, TypeAdapter

LARGEST_UPLOAD = 10 * 2**20  # bytes, as on Discord. The bot has a lower limit of its own


class _Request(BaseModel):
    person: str


class View(_Request):
    """Show the channel as this person sees it, from now on."""

    do: Literal["view"]


class Suggest(_Request):
    do: Literal["suggest"]
    line: str


class Upload(BaseModel):
    name: str
    data: Base64Bytes


class Send(_Request):
    do: Literal["send"]
    line: str
    file: Upload | None = None


class Press(_Request):
    do: Literal["press"]
    message: int
    control: str


class Choose(_Request):
    do: Literal["choose"]
    message: int
    control: str
    values: list[str]


class Submit(_Request):
    """Submit the form that was opened last."""

    do: Literal["submit"]
    entered: dict[str, str]


class Dismiss(_Request):
    do: Literal["dismiss"]
    message: int


Request = View | Suggest | Send | Press | Choose | Submit | Dismiss

read_request = TypeAdapter[Request](Annotated[Request, Field(discriminator="do")]).validate_json
