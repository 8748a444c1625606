"""One command for several units, as in `unit:Tom, Grunt*`."""

from collections.abc import Callable
from itertools import repeat

from bot.rules import actions
from bot.rules.moves.reducer import Applied, attempt, is_needless, must_have_a_fight_for
from bot.rules.state.encounter import Unit
from bot.rules.state.gate import hindrance
from bot.rules.values.dice import Dice
from bot.rules.values.refusal import Refusal, naming, refuse_options
from bot.table.seat import Named, Seat

LeftOut = dict[str, list[str]]  # the names of the units that a pattern passed over, by reason


def without_skipped(listed: list[Named], why: Callable[[Unit], str | None], left_out: LeftOut) -> list[Unit]:
    """The listed units, less those that only a pattern matched and that `why` gives a reason to skip.

    Otherwise `Grunt*` would be refused after the first kill. The names of those skipped are added to `left_out`.
    """
    kept = []
    for unit, by_pattern in listed:
        reason = why(unit) if by_pattern else None
        if not reason:
            kept.append(unit)
        elif unit.visibility != "unseen":
            left_out.setdefault(reason, []).append(unit.name)
    if not kept:
        raise Refusal("all_destroyed" if all(unit.destroyed for unit, _ in listed) else "all_down")
    return kept


def for_each(seat: Seat, typed: str | None, action: actions.Part, left_out: LeftOut) -> actions.Action:
    """The action, once for each unit of the list. A unit for which it is needless does not stop the others."""
    listed = seat.listed(typed)
    must_have_a_fight_for(seat.encounter.header, action)
    for unit, _ in listed:  # checked first, so that no refusal can give away its figures
        seat.audience.must_run(unit)
    units = without_skipped(
        listed, hindrance if action.needs_an_able_unit and seat.encounter.header.live else lambda unit: None, left_out
    )
    parts = [action.but(unit=unit.id) for unit in units]
    if len(parts) > 1:
        refuse_options("with several units, each has a roll of its own", rolled=action.given().get("rolled"))
        parts = [part for part in parts if not is_needless(seat.known_fight, part)] or parts
    if len(parts) > 1:
        for part in parts:
            _must_leave_no_question(seat, part)
    return actions.together(parts)


def _must_leave_no_question(seat: Seat, part: actions.Part) -> None:
    """Refuse a deed that would ask how it is to be done, since one unit's answer may not suit the others."""
    if not isinstance(part, actions.Deed):
        return
    with naming(seat.encounter.unit(part.unit).name):
        outcome = attempt(seat.known_fight, part, Dice(repeat(1)))
        if not isinstance(outcome, Applied):
            raise outcome.refusal()
