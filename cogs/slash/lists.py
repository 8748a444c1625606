"""A `unit` option that takes a list."""

from bot.rules import actions
from bot.table.play import for_each
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete

LISTED = "Which unit, or several: Tom, Grunt*"
LISTED_OR_YOURS = f"{LISTED}. By default, your only one"
LISTS = {"unit": autocomplete.lists_of_own_units}


async def play_with_each(request: Request, units: str | None, action: actions.Part) -> Reply:
    return await request.play(lambda seat: for_each(seat, units, action))
