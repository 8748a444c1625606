"""Why a gun does not fire."""

from typing import Literal

Why = Literal[
    "lost",
    "spent",
    "no loads",
    "fired",
    "dealt",
    "cooling",
    "fighters",
    "range",
    "arc",
    "fire control",
    "no rule",
    "not named",
]
Held = dict[Why, str]  # with the guns, as a card writes them
