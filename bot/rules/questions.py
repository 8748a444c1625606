"""What the caller must choose before anything changes. A move returns one in place of playing out."""

from typing import NamedTuple

from bot.rules import actions
from bot.rules.base_unit import BaseUnit, Ref
from bot.rules.values.refusal import Refusal


class WhichFacing(NamedTuple):
    unit: Ref
    facings: tuple[str, ...]

    def refusal(self) -> Refusal:
        return Refusal("which_facing", facings=self.facings)


class WhichArc(NamedTuple):
    unit: Ref  # the attacker
    target: Ref
    salvos: dict[str, str]  # what would fire, by arc

    def refusal(self) -> Refusal:
        return Refusal("which_arc", arcs=list(self.salvos))


class HowToRecharge(NamedTuple):
    unit: Ref
    ways: tuple[actions.Recharge, ...]

    def refusal(self) -> Refusal:
        return Refusal("which_way")


# A question about something that an action has left out. Where there is nobody to ask, its `refusal` is raised.
Unsettled = WhichFacing | WhichArc | HowToRecharge


class WhichDonor(NamedTuple):
    unit: Ref
    amounts: dict[str, int]  # the points that each facing could give


class ReplaceFight(NamedTuple):
    """Asks whether to replace the current fight. Only a GM is asked, so it may name every unit."""

    live: bool
    staying: list[Ref]
    arriving: list[Ref]  # from an example or another channel
    returning: list[Ref]  # from an earlier fight, which left them behind
    replaced: list[Ref]  # by an imported unit of the same name
    going: list[Ref]
    unanswered: int  # how many attacks still wait for an answer

    @property
    def must_be_asked(self) -> bool:
        return bool(self.live or self.returning or self.replaced or self.going)


class WhoWillSee(NamedTuple):
    """Asks someone who is not a GM whether the GMs may see the units that they are hiding."""

    units: list[Ref]
    gms: list[int]  # their Discord ids


class LastGm(NamedTuple):
    """Asks whether to leave a channel that has secrets with no GM."""

    gm: int  # a Discord id


class ChangeRoster(NamedTuple):
    name: str
    owner: int | None  # a Discord id
    replacing: bool  # False if the unit is being deleted


class ConfirmAmendment(NamedTuple):
    step: int
    void: bool


class EndTooSoon(NamedTuple):
    """This asks a GM whether to end a fight whose players have yet to meet these units."""

    unseen: tuple[Ref, ...]
    to_come: tuple[Ref, ...]


class ConfirmConcession(NamedTuple):
    """This asks a duellist whether they really mean to concede."""

    side: str


Question = (
    Unsettled | WhichDonor | ReplaceFight | ConfirmAmendment | ChangeRoster | WhoWillSee | LastGm | EndTooSoon
    | ConfirmConcession
)  # fmt: skip


def which_facing(unit: BaseUnit, typed: str | None, facings: tuple[str, ...]) -> WhichFacing | None:
    """The question of which facing is meant, or None if one was given or there is only one."""
    return WhichFacing(unit.ref, facings) if typed is None and len(facings) > 1 else None
