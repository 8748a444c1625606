"""What only some kinds of shield can do. A kind inherits those that it has, and a move asks for the one that it needs.

Recharging from power comes with facings and burn-out, as `PoweredScreen`.
"""

from abc import abstractmethod
from typing import NamedTuple, Self

from bot.rules.gurps.shields.base import Shield


class RechargesItself(Shield):
    @abstractmethod
    def forecast(self) -> tuple[int, int]:
        """The ticks until recovery starts and until it is full, if nothing hits it."""


class Adjusts(Shield):
    """A shield that can be built to reinforce one side at the cost of the other."""

    @property
    @abstractmethod
    def is_adjustable(self) -> bool: ...

    @abstractmethod
    def reinforced_at(self, typed: str) -> Self: ...


class Transfer(NamedTuple):
    donor: str
    receiver: str
    amount: int


class Transfers(Shield):
    """A shield that moves points between its facings, on a skill roll."""

    @property
    @abstractmethod
    def transfers_without_a_roll(self) -> bool: ...

    @abstractmethod
    def donors_to(self, facing: str) -> dict[str, int]:
        """The facings that could give this one points now, and how many each."""

    @abstractmethod
    def plan_transfer(self, to: str, source: str | None, amount: int | None) -> Transfer:
        """The transfer that was asked for, if it is allowed. Nothing is rolled or spent yet."""

    @abstractmethod
    def after_transfer(self, transfer: Transfer, *, success: bool) -> Self: ...
