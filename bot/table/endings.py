"""These functions serve the End fight and Mend everyone buttons."""

from bot.rules import actions
from bot.rules.moves.between_fights import mending
from bot.rules.moves.endings import still_to_come
from bot.rules.questions import EndTooSoon
from bot.rules.values.refusal import Refusal
from bot.table.new_fights import of_the_party
from bot.table.play import Outcome, play
from bot.table.questions import ask_to_confirm
from bot.table.seat import Seat
from bot.table.turns import in_fight


def end_fight(seat: Seat, fight: int) -> Outcome:
    """End a fight that has a result. A GM is first told of any units that the players have yet to meet."""
    action = in_fight(seat, fight, actions.End())
    if not seat.encounter.header.result:
        raise Refusal("not_decided")
    hidden = still_to_come(seat.encounter.units, seat.encounter.absent) if seat.audience.is_gm else None
    return ask_to_confirm(seat, action, EndTooSoon(hidden.unseen, hidden.to_come)) if hidden else play(seat, action)


def mend_everyone(seat: Seat, fight: int) -> actions.Action:
    """Build the action that mends the party. Where no player has a unit, it mends all that are on their feet."""
    header = seat.encounter.header
    if header.live or fight != header.number:
        raise Refusal("fight_has_passed")
    seat.audience.must_be_gm("mend everyone")
    units = seat.units_run()
    party = of_the_party(seat)
    return mending([unit for unit in units if unit.id in party] or [unit for unit in units if not unit.helpless])
