"""The console: opening it, and its menus, buttons and forms. Each handler is given the stamp from its part's id."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial, wraps

from bot.cards.console.console_card import (
    Notice,
    console_card,
    parting_card,
    refusal_notice,
    result_notice,
    stale_notice,
)
from bot.cards.console.menus import read_values
from bot.cards.kit.card import Card, Form
from bot.cards.refusals import refusal_card
from bot.rules.actions import Action
from bot.rules.console import entries
from bot.rules.console.layout import Layout
from bot.rules.console.picks import MenuName, Picks
from bot.rules.secrecy.views import Played
from bot.rules.values.refusal import Refusal
from bot.store import picks
from bot.table import Seat, console
from bot.table.console import Stale, Stamp
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request

Handler = Callable[..., Awaitable[Reply | Form]]
FormMaker = Callable[[Stamp, Layout], Form | None]
_NO_NOTICE = Notice()


async def _draw_card(
    request: Request, picking: Callable[[Seat], Picks], notice: Notice = _NO_NOTICE, seen: int | None = None
) -> Card:
    """Draw a console's card, and store its picks so that the next press can find them."""

    def draw(seat: Seat) -> tuple[console.Console, Card]:
        drawn = console.draw(seat, picking(seat), seen)
        return drawn, console_card(drawn, notice)

    drawn, card = await request.look(draw)
    if not drawn.is_stored:
        channel = request.call().channel
        await request.bot.store.write(lambda db: picks.add(db, channel, drawn.stamp.person, drawn.layout.picks))
    return card


async def open_for(request: Request, unit: str | None = None) -> Reply:
    return Reply(private=await _draw_card(request, lambda seat: console.for_unit(seat, unit)))


async def press_attacks(request: Request) -> Reply:
    """Open a console on the caller's waiting attacks, whose own cards may have scrolled away or been deleted."""
    return Reply(private=await _draw_card(request, console.for_an_answer))


class Press:
    """One press on a console, which changes its picks, takes an action, or opens a form."""

    def __init__(self, request: Request, stamp: Stamp) -> None:
        self.request = request
        self._stamp = stamp

    async def pick(self, change: Callable[[Layout], Picks]) -> Reply:
        card = await _draw_card(
            self.request, lambda seat: change(console.layout_of(seat, self._stamp)).but(advice=None)
        )
        return Reply(private=card, in_place=True)

    async def suggest(self) -> Reply:
        card = await _draw_card(self.request, lambda seat: console.suggested(seat, self._stamp))
        return Reply(private=card, in_place=True)

    async def choose(self, choice_id: int, promise: int = 0) -> Reply:
        return await self._act(lambda seat: console.choose(seat, self._stamp, choice_id, promise))

    async def submit(self, read_action: Callable[[entries.Entered, Layout], Action | None]) -> Reply:
        request, stamp = self.request, self._stamp
        return await self._act(
            lambda seat: console.submit(seat, stamp, lambda layout: read_action(request.entered, layout))
        )

    async def _act(self, act: Callable[[Seat], console.Pressed]) -> Reply:
        pressed = await self.request.act(act)
        reply = await self.request.reply_to(pressed.played)
        has_a_card = isinstance(pressed.played, Played) and bool(pressed.played.public)
        notice = result_notice(pressed.played, is_posted=has_a_card and not reply.told_on)
        if pressed.has_a_unit_left:
            card = await _draw_card(self.request, partial(console.picks_after, pressed), notice, self._stamp.seen)
        else:
            card = parting_card(notice)
        return replace(reply, private=card, in_place=True, has_no_secret=pressed.played.private is None)

    async def ask(self, form: FormMaker) -> Form:
        layout = await self.request.look(lambda seat: console.layout_for_a_form(seat, self._stamp))
        asked = form(self._stamp, layout)
        if not asked:
            raise Stale
        return asked


def on_a_console(handler: Handler) -> Handler:
    """Give the handler a `Press`. If it cannot be carried out, draw the console again with the reason."""

    @wraps(handler)
    async def handle(request: Request, *arguments: int) -> Reply | Form:
        stamp = Stamp(*arguments[:4])
        try:
            return await handler(Press(request, stamp), *arguments[4:])
        except (Stale, Refusal) as error:
            if request.committed:
                raise
            picked, people = await request.look(lambda seat: (console.recall(seat, stamp), seat.channel.people))
            notice = stale_notice(error, people) if isinstance(error, Stale) else refusal_notice(error)
        try:
            card = await _draw_card(request, lambda seat: picked or Picks(), notice)
        except Refusal as refusal:  # the fight is over, or they have no unit in it any more
            card = refusal_card(refusal)
        return Reply(private=card, in_place=True)

    return handle


press_act = on_a_console(Press.choose)
press_suggest = on_a_console(Press.suggest)

_ONE_PICK: dict[MenuName, Callable[[Layout, int], Picks]] = {
    "target": entries.with_target,
    "weapon": entries.with_weapon,
    "range": entries.with_range,
    "location": entries.with_location,
    "ring": entries.with_ring,
    "system": entries.with_system,
    "guard": entries.with_guard,
    "way": entries.with_course,
    "speed": entries.with_course,
}


def menu(which: MenuName) -> Handler:
    """The handler of a menu. The word in an entry's value says what choosing it does."""

    @on_a_console
    async def choose(press: Press) -> Reply:
        chosen = read_values(press.request.chosen)
        if "page" in chosen:
            return await press.pick(lambda layout: entries.on_page(layout, which, chosen["page"][-1]))
        if "act" in chosen:
            return await press.choose(*chosen["act"])
        if "launch" in chosen:
            return await press.pick(lambda layout: entries.with_launch(layout, chosen["launch"][0]))
        if "go" in chosen:
            return await press.pick(lambda layout: entries.with_destination(layout, chosen["go"][0]))
        if which == "order":
            return await press.pick(lambda layout: entries.with_rare_deeds_shown(layout, True))
        # A menu sends all that is ticked, so Nobody comes with those whom it is meant to clear.
        picked = [] if "none" in chosen else chosen.get("pick", [])
        if which == "unit":
            return await press.pick(lambda layout: entries.with_units(layout, picked, chosen.get("group", [])))
        if which == "blast":
            return await press.pick(lambda layout: entries.with_bystanders(layout, picked))
        return await press.pick(lambda layout: _ONE_PICK[which](layout, picked[0]))

    return choose


def toggle(change: Callable[[Layout, int], Picks]) -> Handler:
    """The handler of a button that turns a pick on or off."""
    return on_a_console(lambda press, is_on: press.pick(lambda layout: change(layout, is_on)))


def opening(form: FormMaker) -> Handler:
    """The handler of a button that opens a form."""
    return on_a_console(lambda press: press.ask(form))


def submitting(read_action: Callable[[entries.Entered, Layout], Action | None]) -> Handler:
    """The handler of a form that plays an action."""
    return on_a_console(lambda press: press.submit(read_action))


@on_a_console
async def submit_options(press: Press) -> Reply:
    return await press.pick(lambda layout: entries.with_options(layout, press.request.entered))
