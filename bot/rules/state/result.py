"""These types record how a fight has come out."""

from bot.rules.base_unit import Ref
from bot.rules.values.model import Frozen, Sparse


class Result(Frozen):
    """A result says who has won or holds the field. It goes only by what everyone can see."""

    winner: Sparse[str | None] = None  # the side that a `When` line or a concession has named
    is_fought_out: Sparse[bool] = False  # no more than one side can still fight
    holder: Sparse[str | None] = None  # that side, if there is one
    conceded_by: Sparse[str | None] = None

    def __bool__(self) -> bool:
        return bool(self.winner or self.is_fought_out)


class Tally(Frozen):
    """A tally says what has become of the units that everyone can see."""

    survivors: tuple[Ref, ...] = ()
    lost: tuple[Ref, ...] = ()
    withdrawn: tuple[Ref, ...] = ()


UNDECIDED = Result()
