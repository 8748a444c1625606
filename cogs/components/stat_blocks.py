"""The forms of /add text and /edit text."""

from dataclasses import replace
from functools import partial

from bot.cards.kit.card import Button, Form
from bot.cards.play.muster import muster_card
from bot.cards.scenes import forms
from bot.rules import actions
from bot.rules.values.refusal import Refusal, refuse_options
from bot.scenes.blocks import is_a_scene
from bot.scenes.figures import Notes
from bot.scenes.scene import read_blocks
from bot.table import Seat, duels, joining, stat_blocks
from bot.table.play import Outcome, play
from bot.table.scenes import NEW
from cogs.commands import scenes
from cogs.components import pastes
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request

_AS_WRITTEN = actions.UnitEdit()


async def add_or_keep(
    request: Request, text: str, for_all: actions.UnitEdit = _AS_WRITTEN, *, is_joining: bool = False
) -> Reply:
    """Add the units of some stat blocks, or keep a scene. `for_all` has figures that replace each block's own."""
    if await request.off_the_loop(lambda: is_a_scene(text), request.bot.upload_thread):
        refuse_options("a scene gives its units' own", **for_all.given())
        return await scenes.save(request, NEW, text)
    notes = Notes()
    blocks, script = await request.look(lambda seat: read_blocks(text, stat_blocks.roster_of(seat), notes))
    blocks = [block._replace(unit=block.unit.but(**for_all.changes())) for block in blocks]

    def add(seat: Seat) -> Outcome:
        action = stat_blocks.adding(seat, blocks, script)
        return play(seat, joining.on_the_players_side(seat, action) if is_joining else action)

    reply = await pastes.reply_in_private(request, await request.act(add), notes)
    muster = await request.look(duels.muster_of) if is_joining else None
    return replace(reply, private=forms.with_notes(notes, muster_card(muster))) if muster else reply


def buttons_for(kept: int, refusal: Refusal, is_joining: int = 0) -> list[Button]:
    return [*scenes.replace_button(NEW, kept, refusal), pastes.edit_button("blocks-again", kept, is_joining)]


async def submit_blocks(request: Request, is_joining: int) -> Reply:
    work = partial(add_or_keep, request, is_joining=bool(is_joining))
    return await pastes.submitted(request, work, partial(buttons_for, is_joining=is_joining))


async def reopen_blocks(request: Request, kept: int, is_joining: int) -> Form:
    return forms.units_form(await pastes.kept_text(request, kept), is_joining=bool(is_joining))


async def open_block(request: Request, typed: str | None) -> Form:
    block = await request.look(lambda seat: stat_blocks.block_of(seat, seat.unit(typed)))
    return forms.unit_form(block.unit, block.checksum, block.text)


async def submit_block(request: Request, unit: int, checksum: int) -> Reply:
    async def edit(text: str) -> Reply:
        def plan(seat: Seat) -> tuple[actions.Action, Notes]:
            notes = Notes()
            return stat_blocks.editing(seat, unit, checksum, text, notes), notes

        outcome, notes = await request.plan_and_act(plan, lambda seat, planned: (play(seat, planned[0]), planned[1]))
        return await pastes.reply_in_private(request, outcome, notes)

    def buttons(kept: int, refusal: Refusal) -> list[Button]:
        has_been_warned = refusal.reason == "changed_meanwhile"
        return [pastes.edit_button("block-again", kept, unit, 0 if has_been_warned else checksum)]

    return await pastes.submitted(request, edit, buttons)


async def reopen_block(request: Request, kept: int, unit: int, checksum: int) -> Form:
    return forms.unit_form(unit, checksum, await pastes.kept_text(request, kept))
