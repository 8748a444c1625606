"""The `unit` option of a command that takes an action with one unit, or with each of a list."""

from functools import partial

from bot.cards import notices
from bot.rules.state import actions
from bot.table.unit_lists import LeftOut, for_each
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete

LISTED = "Which unit, or several: Tom, Grunt*"
LISTED_OR_YOURS = f"{LISTED}. By default, your only one"
LISTS = {"unit": autocomplete.lists_of_own_units}

# Stands for the unit's id in an action, until the channel has been loaded and the name can be looked up.
NAMED = 0


async def play_with_unit(request: Request, unit: str | None, action: actions.Part) -> Reply:
    return await request.play(lambda seat: action.but(unit=seat.unit(unit).id))


async def play_with_each(request: Request, units: str | None, action: actions.Part) -> Reply:
    left_out: LeftOut = {}
    return await request.play(
        lambda seat: for_each(seat, units, action, left_out), partial(notices.with_those_left_out, left_out)
    )
