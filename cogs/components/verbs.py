"""Buttons, menus and forms, routed by id alone, so that they work after a restart."""

from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands

from bot.cards.console import forms
from bot.cards.kit.card import Form, read_id
from bot.rules.console import entries
from bot.rules.console.forms import divert, dodge_with_a_modifier, number_dodged, shift
from bot.rules.values.refusal import Refusal
from cogs.components import approvals, attacks, console, forget_me, history, questions, status, turns
from cogs.runtime.bot import Interaction
from cogs.runtime.interactions import answer
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request

# These verbs are in messages that last for years: add to them, but never change one.
VERBS: dict[str, Callable[..., Awaitable[Reply | Form]]] = {
    "always-dodge": attacks.press_always_dodge,
    "approve": approvals.press_approve,
    "attacks": console.press_attacks,
    "console-act": console.press_act,
    "console-aimed": console.toggle(entries.with_aim_taken),
    "console-answer": console.menu("answer"),
    "console-blast": console.menu("blast"),
    "console-divert-in": console.submitting(divert),
    "console-dodged": console.opening(forms.dodged_form),
    "console-dodged-in": console.submitting(number_dodged),
    "console-guard": console.menu("guard"),
    "console-location": console.menu("location"),
    "console-modifier": console.opening(forms.modifier_form),
    "console-modifier-in": console.submitting(dodge_with_a_modifier),
    "console-options": console.opening(forms.options_form),
    "console-options-in": console.submit_options,
    "console-order": console.menu("order"),
    "console-range": console.menu("range"),
    "console-ring": console.menu("ring"),
    "console-shift-in": console.submitting(shift),
    "console-sighting": console.toggle(entries.with_fine_aim_shown),
    "console-speed": console.menu("speed"),
    "console-system": console.menu("system"),
    "console-target": console.menu("target"),
    "console-unit": console.menu("unit"),
    "console-way": console.menu("way"),
    "console-weapon": console.menu("weapon"),
    "decline": questions.press_decline,
    "dodge": attacks.press_dodge,
    "dodge-all": attacks.press_dodge_all,
    "dodged": attacks.open_dodged_form,
    "done": turns.press_done,
    "figures": history.press_figures,
    "forget": forget_me.press_forget,
    "history": history.press_history,
    "log": history.press_log,
    "map": status.press_map,
    "next": turns.press_next,
    "number-dodged": attacks.submit_dodged_form,
    "page": status.press_page,
    "pick": questions.press_pick,
    "play": console.open_for,
    "plot-moves": turns.press_plot_moves,
    "redo": history.press_redo,
    "report": history.press_report,
    "review": approvals.press_review,
    "roll-ht": attacks.press_roll_ht,
    "roster": status.press_roster,
    "sheet": status.press_sheet,
    "shift": questions.press_shift,
    "status": status.press_status,
    "take": attacks.press_take,
    "turn-down": approvals.press_turn_down,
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
