"""These functions show a GM the fight's script, and build the actions that the Script card offers."""

from bot.rules import actions
from bot.rules.choices.choice import stable_id
from bot.rules.secrecy.views import EncounterView
from bot.rules.values.refusal import Refusal
from bot.table.seat import Seat
from bot.table.turns import in_fight


def view_of(seat: Seat) -> EncounterView:
    seat.must_be_live()
    seat.audience.must_be_gm("read the When lines")
    return seat.view(private=True).fight


def firing(seat: Seat, fight: int, place: int, text_id: int) -> actions.Action:
    """Build the action that fires a line, if the line at that place is still the one that the menu showed."""
    if [stable_id(line.text) for line in view_of(seat).header.when_lines[place : place + 1]] != [text_id]:
        raise Refusal("not_listed", what="line")
    return in_fight(seat, fight, actions.FireLine(line=place))


def moving(seat: Seat, fight: int, name_id: int, filled: int) -> actions.Action:
    """Build the action that moves the clock whose name has this id."""
    for clock in view_of(seat).header.clocks:
        if stable_id(clock.name) == name_id:
            return in_fight(seat, fight, actions.SetClock(name=clock.name, filled=filled))
    raise Refusal("not_listed", what="clock")
