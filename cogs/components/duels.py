"""These are a duel's Place, Ready and Concede buttons, and the form that places a fleet."""

from bot.cards.kit.card import Form
from bot.cards.play.muster import placing_form
from bot.rules import actions
from bot.rules.values.fields import options_of
from bot.table import Seat, duels, movement, turns
from cogs.components.joining import played_from_the_card
from cogs.runtime.reply import Reply, reply_to
from cogs.runtime.request import Request


async def open_placing(request: Request) -> Form:
    return placing_form(await request.look(duels.own_muster))


async def submit_placing(request: Request) -> Reply:
    def placing(seat: Seat) -> actions.Action:
        duels.own_muster(seat)
        entered = request.entered
        given = {
            name: option.read(entered[name]) for name, option in options_of(actions.Place).items() if entered[name]
        }
        return movement.place(seat, entered["unit"] or "*", given.pop("at", None), **given)

    return await played_from_the_card(request, placing)


async def press_ready(request: Request, fight: int) -> Reply:
    return await played_from_the_card(request, lambda seat: turns.in_fight(seat, fight, actions.Ready(person=seat.me)))


async def press_concede(request: Request, fight: int) -> Reply:
    return reply_to(await request.act(lambda seat: duels.ask_to_concede(seat, fight)))
