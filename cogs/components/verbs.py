"""Buttons, menus and forms, routed by id alone, so that they work after a restart."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import get_args

import discord
from discord.ext import commands

from bot.cards.console import forms
from bot.cards.kit.card import Form, read_id
from bot.rules.console import entries
from bot.rules.console.picks import MenuName
from bot.rules.values.refusal import Refusal
from cogs.commands import about, encounter, history, movement, rulings, saves, scenes, turns
from cogs.components import answers, balance, console, duels, enemy, joining, loot, novas, stat_blocks, story
from cogs.runtime.bot import Interaction
from cogs.runtime.interactions import answer
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request

# These verbs are in messages that last for years: add to them, but never change one, nor a `MenuName`.
VERBS: dict[str, Callable[..., Awaitable[Reply | Form]]] = {
    "always-dodge": answers.press_always_dodge,
    "appoint": encounter.press_appoint,
    "approve": answers.press_approve,
    "ask-gm": encounter.press_ask_gm,
    "attacks": console.press_attacks,
    "balance": balance.press_balance,
    "block": partial(answers.press_defence, "block"),
    "block-again": stat_blocks.reopen_block,
    "block-in": stat_blocks.submit_block,
    "blocks-again": stat_blocks.reopen_blocks,
    "blocks-in": stat_blocks.submit_blocks,
    "concede": duels.press_concede,
    "console-act": console.press_act,
    "console-aimed": console.toggle(entries.with_aim_taken),
    "console-divert": console.opening(forms.divert_form),
    "console-divert-in": console.submitting(entries.divert),
    "console-dodged": console.opening(forms.dodged_form),
    "console-dodged-in": console.submitting(entries.number_dodged),
    "console-modifier": console.opening(forms.modifier_form),
    "console-modifier-in": console.submitting(entries.dodge_with_a_modifier),
    "console-more": console.toggle(entries.with_rare_deeds_shown),
    "console-options": console.opening(forms.options_form),
    "console-options-in": console.submit_options,
    "console-shift": console.opening(forms.shift_form),
    "console-shift-in": console.submitting(entries.shift),
    "console-sighting": console.toggle(entries.with_fine_aim_shown),
    "console-suggest": console.press_suggest,
    **{f"console-{which}": console.menu(which) for which in get_args(MenuName)},
    "decline": answers.press_decline,
    "defend": partial(answers.press_defence, None),
    "dodge": partial(answers.press_defence, "dodge"),
    "dodge-all": answers.press_dodge_all,
    "dodged": answers.open_dodged_form,
    "done": turns.press_done,
    "end-fight": story.press_end_fight,
    "enemy-turn": enemy.press_enemy_turn,
    "figures": history.press_figures,
    "forget": about.press_forget,
    "history": encounter.press_history,
    "join-block": joining.open_block_form,
    "join-saved": joining.choose_saved,
    "join-seat": joining.choose_seat,
    "log": history.press_log,
    "loot": loot.press_loot,
    "loot-for": loot.choose_taker,
    "loot-take": loot.choose_item,
    "map": movement.show_map,
    "mend": story.press_mend,
    "muster-place": duels.open_placing,
    "muster-place-in": duels.submit_placing,
    "next": turns.press_next,
    "nova": novas.press_who_is_near,
    "nova-distances": novas.open_distances,
    "nova-distances-in": novas.submit_distances,
    "nova-near": novas.choose_near,
    "nova-nobody": novas.press_nobody,
    "number-dodged": answers.submit_dodged_form,
    "page": turns.press_page,
    "parry": partial(answers.press_defence, "parry"),
    "pick": answers.press_pick,
    "plan": enemy.press_plan,
    "plan-by-hand": enemy.choose_by_hand,
    "plan-page": enemy.press_page,
    "plan-run": enemy.press_run,
    "play": joining.press_play,
    "play-on": story.press_play_on,
    "plot-moves": turns.press_plot_moves,
    "ready": duels.press_ready,
    "redo": history.press_redo,
    "report": history.press_report,
    "review": answers.press_review,
    "roll-ht": answers.press_roll_ht,
    "roster": saves.press_roster,
    "ruling": rulings.press_working,
    "scene": scenes.show,
    "scene-add": scenes.press_add,
    "scene-again": scenes.reopen,
    "scene-delete": scenes.press_delete,
    "scene-deleted": scenes.confirm_delete,
    "scene-download": scenes.press_download,
    "scene-edit": scenes.open_edit,
    "scene-from-fight": scenes.press_from_this_fight,
    "scene-in": scenes.submit,
    "scene-new": scenes.open_new,
    "scene-open": scenes.choose,
    "scene-replace": scenes.press_replace,
    "scene-run": scenes.press_run,
    "scene-solo": scenes.press_solo,
    "scenes": scenes.press_list,
    "script": story.press_script,
    "script-clock": story.choose_clock,
    "script-fire": story.choose_line,
    "sheet": turns.press_sheet,
    "shift": answers.press_shift,
    "solo": enemy.press_solo,
    "status": turns.press_status,
    "take": answers.press_take,
    "turn-down": answers.press_turn_down,
    "undo": history.press_undo,
    "working": history.press_working,
}


async def _route(request: Request) -> Reply | Form:
    verb, arguments = read_id(request.interaction.custom_id or "") or ("", [])
    if verb not in VERBS:
        raise Refusal("unknown_button")
    return await VERBS[verb](request, *arguments)


class Components(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in {discord.InteractionType.component, discord.InteractionType.modal_submit}:
            await answer(interaction, _route)
