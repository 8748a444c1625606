"""/scene, and the buttons, menus and form of its card."""

from dataclasses import replace
from functools import partial

from discord.ext import commands

from bot.cards.kit.card import Button, Card, Form, button
from bot.cards.kit.text import plain
from bot.cards.scenes import forms, scene_card
from bot.rules.values.refusal import Refusal
from bot.scenes.scene import Scene
from bot.store.scenes import KeptScene
from bot.table import Seat, scenes
from bot.table.play import play
from bot.table.scenes import NEW
from cogs.components import pastes
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.command import slash


class Scenes(commands.Cog):
    @slash(
        "scene",
        "Prepare a fight in private, and run it with the party",
        complete={"name": autocomplete.scene_titles},
        name="One of your scenes, or a ready fight",
    )
    async def scene(self, request: Request, name: str | None = None) -> Reply:
        return Reply(
            private=await request.look(lambda seat: _card(seat, scenes.named(seat, name)) if name else _list(seat))
        )


def _list(seat: Seat, notice: str | None = None) -> Card:
    has_a_fight = bool(seat.encounter.header.number) and seat.audience.is_gm
    return scene_card.list_card(scenes.own_titles(seat), has_a_fight=has_a_fight, notice=notice)


def _card(seat: Seat, scene: int, notice: str | None = None) -> Card:
    kept = scenes.kept(seat, scene)
    try:
        preview = scenes.preview(seat, kept.text)
    except Refusal as refusal:
        return scene_card.unreadable_card(kept, refusal)
    newest_step = scenes.newest_own_step(seat) if seat.encounter.header.live else None
    return scene_card.scene_card(kept, preview, newest_step, notice)


async def _kept(request: Request, scene: int) -> KeptScene:
    return await request.look(lambda seat: scenes.kept(seat, scene))


async def show(request: Request, scene: int, notice: str | None = None) -> Reply:
    return Reply(private=await request.look(lambda seat: _card(seat, scene, notice)), in_place=True)


async def press_list(request: Request) -> Reply:
    return Reply(private=await request.look(_list))


async def choose(request: Request, menu: int) -> Reply:
    return await show(request, int(request.chosen[0]))


# Writing


async def open_new(request: Request) -> Form:
    await request.look(scenes.must_have_room)
    return forms.scene_form(NEW)


async def open_edit(request: Request, scene: int) -> Form:
    kept = await _kept(request, scene)
    return forms.scene_form(scene, scenes.checksum(kept), kept.text)


async def reopen(request: Request, kept: int, scene: int, checksum: int) -> Form:
    return forms.scene_form(scene, checksum, await pastes.kept_text(request, kept))


async def save(request: Request, scene: int, text: str, *, may_replace: bool = False) -> Reply:
    """Keep the text as this scene, or as a new one, if it can be read. Its card is the reply."""
    title = await request.look(lambda seat: scenes.read_to_keep(seat, text).title)
    return await show(request, await _write(request, KeptScene(scene, title, text), may_replace=may_replace))


async def _write(request: Request, scene: KeptScene, *, may_replace: bool = False) -> int:
    write = partial(scenes.save, author=request.call().author, scene=scene, may_replace=may_replace)
    return await request.bot.store.write(write)


def replace_button(scene: int, kept: int, refusal: Refusal) -> list[Button]:
    return [button("Replace it", "scene-replace", kept, scene, style="danger")] * (refusal.reason == "scene_exists")


async def submit(request: Request, scene: int, checksum: int) -> Reply:
    async def save_if_unchanged(text: str) -> Reply:
        await request.look(lambda seat: scenes.must_be_unchanged(seat, scene, checksum))
        return await save(request, scene, text)

    def buttons(kept: int, refusal: Refusal) -> list[Button]:
        has_been_warned = refusal.reason == "scene_changed"
        again = pastes.edit_button("scene-again", kept, scene, 0 if has_been_warned else checksum)
        return [*replace_button(scene, kept, refusal), again]

    return await pastes.submitted(request, save_if_unchanged, buttons)


async def press_replace(request: Request, kept: int, scene: int) -> Reply:
    return await save(request, scene, await pastes.kept_text(request, kept), may_replace=True)


async def press_from_this_fight(request: Request) -> Reply:
    written = await request.look(scenes.of_this_fight)
    notice = scene_card.written_notice(written)
    return await show(request, await _write(request, written.scene), notice)


async def press_download(request: Request, scene: int) -> Reply:
    kept = await _kept(request, scene)
    if not request.permissions.attach_files:
        raise Refusal("cannot_attach")
    return Reply(private=scene_card.download_card(kept))


async def press_delete(request: Request, scene: int) -> Reply:
    kept = await _kept(request, scene)
    return Reply(private=scene_card.delete_card(kept), in_place=True)


async def confirm_delete(request: Request, scene: int) -> Reply:
    kept = await _kept(request, scene)
    await request.bot.store.write(partial(scenes.delete, author=request.call().author, scene=scene))
    notice = f"{plain(kept.title)} is deleted."
    return Reply(private=await request.look(lambda seat: _list(seat, notice)), in_place=True)


# Playing


async def _read(request: Request, scene: int) -> Scene:
    return await request.look(lambda seat: scenes.read(seat, scenes.kept(seat, scene).text))


async def press_run(request: Request, scene: int) -> Reply:
    read = await _read(request, scene)
    return replace(await request.play(lambda seat: scenes.running(seat, read)), in_place=True)


async def press_solo(request: Request, scene: int) -> Reply:
    read = await _read(request, scene)
    return replace(await request.play(lambda seat: scenes.running(seat, read).but(soloist=seat.me)), in_place=True)


async def press_add(request: Request, scene: int, seen: int) -> Reply:
    read = await _read(request, scene)
    outcome = await request.act(lambda seat: play(seat, scenes.adding(seat, read, seen)))
    return replace(await pastes.reply_in_private(request, outcome, scenes.unused_by_adding(read)), in_place=True)
