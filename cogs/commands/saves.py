"""/import, /export and /roster, which keep units and fights outside a channel."""

from functools import partial
from typing import Any

import discord
from discord.ext import commands

from bot.cards import notices
from bot.cards.kit.card import Card
from bot.cards.sheets import units
from bot.importers import read_upload
from bot.importers.documents import ImportOptions, Reading
from bot.importers.export import Export
from bot.rules import actions
from bot.rules.gurps.shields import KINDS
from bot.rules.values import limits
from bot.rules.values.fields import OneOf, Text, Whole, options_of
from bot.rules.values.names import read_label
from bot.rules.values.refusal import Refusal, refuse_options
from bot.scenes.lines import cleaned
from bot.table import Seat, exports, new_units
from bot.table.play import Outcome, play
from bot.table.roster import Roster
from cogs.components import pastes, stat_blocks
from cogs.runtime.messages import UNDELIVERED
from cogs.runtime.reply import Reply, reply_to
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.command import slash

_IMPORTING = {
    "kind": OneOf("A character's kind of shield, in place of what is found", {kind: kind for kind in KINDS}),
    "dr": Whole("A character's screen DR, in place of what is found"),
    "ship": Text("Which ships of a fleet: Ajax, Belfast"),
    **options_of(actions.UnitEdit, "visibility"),
    "side": Text("Its side. By default a fleet's name, with a number if another crew has that side", read_label),
}


async def _add_imported(request: Request, found: Reading, arrival: new_units.Arrival) -> Reply:
    """Add the units that a file holds, and say which side they were given and what was read."""
    fleet = found.units[0].side

    def adding(seat: Seat) -> tuple[Outcome, str | None]:
        side = new_units.free_side(seat, fleet) if fleet and arrival.side is None else arrival.side
        outcome = play(seat, new_units.add_with_free_names(seat, found.units, arrival._replace(side=side)))
        return outcome, None if seat.opponent else side  # a duel gives each player's units their side

    outcome, side = await request.act(adding)
    notes = notices.side_given(side, fleet if arrival.side is None else None)
    return await request.reply_to(
        outcome, lambda card: notices.with_reading(card.plus(*notes), found.inferred, found.left_out)
    )


async def _import_text(request: Request, text: str, for_all: actions.UnitEdit) -> Reply:
    work = partial(stat_blocks.add_or_keep, request, for_all=for_all)
    # The form that a refusal offers has no options, so it would lose any that hid the units.
    return await (
        work(cleaned(text)) if for_all.given() else pastes.keeping(request, text, work, stat_blocks.buttons_for)
    )


class Files(commands.Cog):
    @slash(
        "import",
        "Bring in stat blocks, a scene, a GCS character, Full Thrust ships, or an export",
        _IMPORTING,
        file="A text file, a .gcs sheet, an ftLibShip ship or fleet, or a file from /export",
    )
    async def import_(self, request: Request, file: discord.Attachment, **given: Any) -> Reply:
        request.call()  # a DM is refused before anything is downloaded, as is too large a file
        limits.UPLOAD.check(file.size)
        try:
            data = await file.read()
        except UNDELIVERED as error:
            raise Refusal("download_failed") from error
        visibility = given.pop("visibility", None)
        side = given.pop("side", None)
        options = ImportOptions(**given)
        found = await request.off_the_loop(lambda: read_upload(data, file.filename, options), request.bot.upload_thread)
        if isinstance(found, str):
            return await _import_text(request, found, actions.UnitEdit(visibility=visibility, side=side))
        if isinstance(found, Export):
            refuse_options("an exported encounter comes whole", visibility=visibility, side=side)
            resumed = await request.plan_and_act(partial(exports.plan_resume, found), exports.resume)
            return await request.reply_to(resumed)
        return await _add_imported(request, found, new_units.Arrival(visibility=visibility, side=side))

    @slash("export", "Get this encounter as a file, privately")
    async def export(self, request: Request) -> Reply:
        def export_card(seat: Seat) -> Card:
            data = exports.exported(seat, request.interaction.filesize_limit)
            return notices.export_card(data, takes_orders=seat.encounter.header.takes_orders)

        card = await request.look(export_card)
        if not request.permissions.attach_files:
            raise Refusal("cannot_attach")
        return Reply(private=card)


class SavedUnits(commands.GroupCog, group_name="roster", group_description="Units that this server has saved"):
    @slash("save", "Save a unit at full health, with its weapons", as_is="Keep its wounds, and what it has used up")
    async def save(self, request: Request, unit: str | None = None, as_is: bool = False) -> Reply:
        return reply_to(await request.act(lambda seat: Roster(seat).save(unit, as_is=as_is)))

    @slash("list", "List the saved units")
    async def list(self, request: Request) -> Reply:
        return await press_roster(request, 0)

    @slash("delete", "Delete a saved unit", complete={"name": autocomplete.saved_units})
    async def delete(self, request: Request, name: str) -> Reply:
        return reply_to(await request.act(lambda seat: Roster(seat).delete(name)))


async def press_roster(request: Request, page: int) -> Reply:
    views = await request.look(lambda seat: Roster(seat).views())
    return Reply(private=units.roster_card(views, request.room, page), in_place=True)
