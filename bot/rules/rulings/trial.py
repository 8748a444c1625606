"""Playing actions where nothing is at stake."""

from collections.abc import Iterable

from bot.rules import actions
from bot.rules.dice import Dice
from bot.rules.encounter.permissions import Audience
from bot.rules.encounter.state import Encounter, Header, Unit, snapshots
from bot.rules.history.step import Record, Step
from bot.rules.reducer import apply
from bot.rules.secrecy.projection import Projection
from bot.rules.secrecy.views import StepView


def trial(
    unit: Unit, *script: actions.Action, faces: Iterable[int] = (), rerolls: bool = False, foes: tuple[Unit, ...] = ()
) -> list[StepView]:
    """Play actions on one unit in an encounter of its own."""
    header = Header(number=1, live=True, rerolls=rerolls, ticked=(unit.id,))
    encounter, dice, steps = Encounter(header=header, units=(unit, *foes)), Dice(faces), []
    for action in script:
        later, events = apply(encounter, action, dice)
        before, after = snapshots(encounter, later)
        record = Record(action=action, events=events, before=before, after=after)
        steps.append(Projection(later, Audience(is_gm=True)).step(Step(0, 0, record)))
        encounter = later
    return [step for step in steps if step]
