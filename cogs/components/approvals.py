"""A GM's answer to a player's request."""

from dataclasses import replace

from bot.cards.kit.card import Card
from bot.cards.play.questions import answered_card, secret_request_card
from bot.table import approvals, play
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


def _closing(request: Request, reply: Reply, answered: approvals.Answered, ending: Card) -> Reply:
    """The request's card loses its buttons, and whoever asked is pinged."""
    assert request.interaction.message
    pings = [answered.to_tell] if answered.to_tell else []
    public = reply.public and reply.public.pinging(pings)
    return replace(reply, public=public, edits=[*reply.edits, (request.interaction.message.id, ending)])


async def press_approve(request: Request, approval: int) -> Reply:
    outcome, answered = await request.act(lambda seat: play.approve(seat, approval))
    return _closing(request, await request.reply_to(outcome), answered, answered_card("approved", answered.about))


async def press_turn_down(request: Request, approval: int) -> Reply:
    answered = await request.act(lambda seat: approvals.decline(seat, approval))
    card = answered_card("withdrawn" if answered.withdrawn else "declined", answered.about)
    return _closing(request, Reply.of(card, private=not answered.to_tell), answered, card)


async def press_review(request: Request, approval: int) -> Reply:
    requested = await request.look(lambda seat: approvals.review(seat, approval))
    return Reply(private=secret_request_card(requested))
