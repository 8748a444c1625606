"""Each kind's own figures in the working of a blow, for its card. They are stored, and told apart by their keys."""

from typing import final

from typing_extensions import TypedDict  # pydantic cannot use the standard one before Python 3.12


@final
class PoweredTerms(TypedDict):
    toughness: int
    full_dr: int


@final
class VideoGameTerms(TypedDict):
    multiplier: str
    lost: int  # the excess over what emptied it


@final
class SemiAblativeTerms(TypedDict):
    full_dr: int
    wear: int
    carried: int  # from earlier blows


@final
class NoTerms(TypedDict):
    """For a blow that passed."""


Terms = PoweredTerms | VideoGameTerms | SemiAblativeTerms | NoTerms
