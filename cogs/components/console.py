"""The console: opening it, and its menus, buttons and forms. Each handler is given the stamp from its part's id."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial, wraps

from bot.cards.console import forms
from bot.cards.console.card import Notice, console_card, refusal_notice, result_notice, stale_notice
from bot.cards.console.menus import read_choice
from bot.cards.kit.card import Card
from bot.cards.kit.components import Form
from bot.cards.refusals import refusal_card
from bot.rules.actions import Action
from bot.rules.console import entering
from bot.rules.console.layout import Layout
from bot.rules.console.picks import MenuName, Picks
from bot.rules.refusal import Refusal
from bot.store import picks
from bot.table import Seat, console
from bot.table.console import Stale, Stamp
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request

Handler = Callable[..., Awaitable[Reply | Form]]
MakesAForm = Callable[[Stamp, Layout], Form | None]
_NO_NOTICE = Notice()
_ONE_PICK: dict[MenuName, Callable[[Layout, int], Picks]] = {
    "target": entering.with_target,
    "weapon": entering.with_way,
    "range": entering.with_range,
    "location": entering.with_location,
    "ring": entering.with_ring,
    "system": entering.with_system,
    "guard": entering.with_guard,
    "way": entering.with_course,
    "speed": entering.with_course,
}


async def _drawn(request: Request, picking: Callable[[Seat], Picks], notice: Notice = _NO_NOTICE) -> Card:
    def draw(seat: Seat) -> tuple[console.Console, Card]:
        drawn = console.draw(seat, picking(seat))
        return drawn, console_card(drawn, notice)

    drawn, card = await request.look(draw)
    if not drawn.is_stored:
        channel = request.call().channel
        await request.bot.store.write(lambda db: picks.add(db, channel, drawn.stamp.person, drawn.layout.picks))
    return card


async def open_for(request: Request, unit: str | None = None) -> Reply:
    return Reply(private=await _drawn(request, lambda seat: console.for_unit(seat, unit)))


async def press_attacks(request: Request) -> Reply:
    """For when an attack's own card has scrolled away, or been deleted."""
    return Reply(private=await _drawn(request, console.for_an_answer))


class Press:
    """One press on a console that is the caller's own."""

    def __init__(self, request: Request, stamp: Stamp, picked: Picks) -> None:
        self.request = request
        self._stamp = stamp
        self._picked = picked

    async def pick(self, change: Callable[[Layout], Picks]) -> Reply:
        card = await _drawn(self.request, lambda seat: console.pick(seat, self._picked, change))
        return Reply(private=card, in_place=True)

    async def act(self, meant: Callable[[Layout], Action | None]) -> Reply:
        request = self.request
        played = await request.act(lambda seat: console.press(seat, self._stamp, self._picked, meant))
        reply = await request.reply_to(played)
        card = await _drawn(request, lambda seat: console.after(played, seat, self._picked), result_notice(played))
        return replace(reply, private=card, in_place=True, has_no_secret=played.private is None)

    async def ask(self, form: MakesAForm) -> Form:
        layout = await self.request.look(lambda seat: console.fresh(seat, self._stamp, self._picked))
        if asked := form(self._stamp, layout):
            return asked
        raise Stale


def on_a_console(handler: Handler) -> Handler:
    """A press that cannot be carried out draws the console again, with the reason at its head."""

    @wraps(handler)
    async def handle(request: Request, *arguments: int) -> Reply | Form:
        stamp, rest = Stamp(*arguments[:4]), arguments[4:]
        picked, people = await request.look(lambda seat: (console.recall(seat, stamp), seat.channel.people))
        try:
            if picked is None:
                raise Stale
            return await handler(Press(request, stamp, picked), *rest)
        except Stale as stale:
            notice = stale_notice(stale, people)
        except Refusal as refusal:
            if request.committed:
                raise
            notice = refusal_notice(refusal)
        try:
            card = await _drawn(request, lambda seat: picked or Picks(), notice)
        except Refusal as refusal:  # the fight is over, or they have no unit in it any more
            card = refusal_card(refusal)
        return Reply(private=card, in_place=True)

    return handle


@on_a_console
async def press_act(press: Press, key: int) -> Reply:
    return await press.act(partial(console.offered, key))


def menu(which: MenuName) -> Handler:
    @on_a_console
    async def choose(press: Press) -> Reply | Form:
        chosen = read_choice(press.request.chosen)
        if "page" in chosen:
            return await press.pick(lambda layout: entering.on_page(layout, which, chosen["page"][-1]))
        if "act" in chosen:
            return await press.act(partial(console.offered, chosen["act"][0]))
        if "form" in chosen:
            return await press.ask(forms.divert_form if chosen["form"][0] else forms.shift_form)
        if "launch" in chosen:
            return await press.pick(lambda layout: entering.with_launch(layout, chosen["launch"][0]))
        if which == "unit":
            units, groups = chosen.get("pick", []), chosen.get("group", [])
            return await press.pick(lambda layout: entering.with_units(layout, units, groups))
        if which == "blast":
            return await press.pick(lambda layout: entering.with_bystanders(layout, chosen.get("pick", [])))
        return await press.pick(lambda layout: _ONE_PICK[which](layout, chosen["pick"][0]))

    return choose


def picking(change: Callable[[Layout, int], Picks]) -> Handler:
    return on_a_console(lambda press, which: press.pick(lambda layout: change(layout, which)))


def opening(form: MakesAForm) -> Handler:
    return on_a_console(lambda press: press.ask(form))


def submitting(meant: Callable[[entering.Entered, Layout], Action | None]) -> Handler:
    return on_a_console(lambda press: press.act(partial(meant, press.request.entered)))


@on_a_console
async def submit_options(press: Press) -> Reply:
    return await press.pick(lambda layout: entering.with_options(layout, press.request.entered))
