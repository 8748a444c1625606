"""/roster, /import and /export"""

import discord
from discord.ext import commands

from bot.cards import notices, units
from bot.importers import read_upload
from bot.importers.export import Export
from bot.importers.reading import Wishes
from bot.rules import limits
from bot.rules.identity import Visibility
from bot.rules.moves.draft import refuse_options
from bot.rules.refusal import Refusal
from bot.table import campaign, orders
from bot.table.roster import Roster
from cogs import autocomplete
from cogs.ask import Ask, Reply
from cogs.messages import UNDELIVERED
from cogs.options import Figure, GurpsKind
from cogs.slash import slash


class SavedUnits(commands.GroupCog, group_name="roster", group_description="Units that this server has saved"):
    @slash("save", "Save a unit at full health, with its weapons")
    async def save(self, ask: Ask, unit: str | None = None) -> Reply:
        view, replaced = await ask.act(lambda seat: Roster(seat).save(unit))
        return Reply.of(units.saved_card(view, replaced=replaced), private=view.ref.visibility != "open")

    @slash("list", "List the saved units")
    async def list(self, ask: Ask) -> Reply:
        return await press_roster(ask, 0)

    @slash("delete", "Delete a saved unit", complete={"name": autocomplete.saved_units})
    async def delete(self, ask: Ask, name: str) -> Reply:
        view = await ask.act(lambda seat: Roster(seat).delete(name))
        return Reply.of(units.deleted_card(view), private=view.ref.visibility != "open")


async def press_roster(ask: Ask, page: int) -> Reply:
    views = await ask.look(lambda seat: Roster(seat).views())
    return Reply(private=units.roster_card(views, ask.room, page), in_place=True)


class Files(commands.Cog):
    @slash(
        "import",
        "Add a GCS character or a Full Thrust ship or fleet, or restore an export",
        file="A .gcs sheet, an ftLibShip ship or fleet, or a file from /export",
        kind="A character's kind of shield, in place of what is found",
        dr="A character's screen DR, in place of what is found",
        ship="One ship's name, from a fleet",
    )
    async def import_(
        self,
        ask: Ask,
        file: discord.Attachment,
        kind: GurpsKind | None = None,
        dr: Figure | None = None,
        ship: str | None = None,
        visibility: Visibility | None = None,
    ) -> Reply:
        ask.call()  # a DM is refused before anything is downloaded, as is too large a file
        limits.UPLOAD.check(file.size)
        try:
            data = await file.read()
        except UNDELIVERED as error:
            raise Refusal("download_failed") from error
        found = await ask.study(lambda: read_upload(data, file.filename, Wishes(kind, dr, ship)))
        if isinstance(found, Export):
            refuse_options("an exported encounter comes whole", visibility=visibility)
            return await ask.play(lambda seat: campaign.resume(seat, found))
        return await ask.play(
            lambda seat: orders.add_numbering_twins(seat, found.units, orders.Arrival(visibility=visibility)),
            lambda card: notices.with_reading(card, found.inferred, found.left_out),
        )

    @slash("export", "Get this encounter as a file, privately")
    async def export(self, ask: Ask) -> Reply:
        data = await ask.look(campaign.exported)
        if not ask.permissions.attach_files:
            raise Refusal("cannot_attach")
        return Reply(private=notices.export_card(data))
