"""Trying actions on a unit where nothing is at stake."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.rules import actions
from bot.rules.gurps.injury import Body
from bot.rules.history.step import Record, Step
from bot.rules.moves.reducer import apply
from bot.rules.secrecy.projection import Projection
from bot.rules.secrecy.views import StepView
from bot.rules.state.encounter import Encounter, Header, Unit, snapshots
from bot.rules.state.party import Audience
from bot.rules.values.dice import Dice


class Described(NamedTuple):
    """The options with which a ruling describes a target that is in no fight."""

    kind: str | None = None
    dr: int | None = None
    level: Literal[1, 2] | None = None
    points: int | None = None
    overflow: bool | None = None
    armor: str | None = None
    hp: int | None = None
    body: Body | None = None
    weakness: str | None = None
    layers: str | None = None


def trial(
    unit: Unit, *script: actions.Action, faces: Iterable[int] = (), rerolls: bool = False, foes: tuple[Unit, ...] = ()
) -> list[StepView]:
    """Play actions on one unit in a fight of its own, and give a GM's view of each step."""
    header = Header(number=1, live=True, rerolls=rerolls, ticked=(unit.id,))
    encounter = Encounter(header=header, units=(unit, *foes))
    dice = Dice(faces)
    steps = []
    for action in script:
        later, events = apply(encounter, action, dice)
        before, after = snapshots(encounter, later)
        record = Record(action=action, events=events, before=before, after=after)
        steps.append(Projection(later, Audience(is_gm=True)).step(Step(0, 0, record)))
        encounter = later
    return [step for step in steps if step]
