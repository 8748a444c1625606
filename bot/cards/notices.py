"""Cards that are not about a step: help, the small print, and what a file held."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version

from bot.cards.kit.card import Attachment, Card, Tone
from bot.cards.kit.components import button
from bot.cards.kit.text import NOT_YET, plain, some

POLICY = "https://www.sjgames.com/general/online_policy.html"

_WHY = {"out": "out of the fight"}

HELP = Card(
    "Two commands to a first hit",
    [
        "`/add video-game name:Tom dr:60`",
        "`/hit target:Tom damage:2d+2 pi`",
        "Or `/encounter example` sets up a ready fight.",
        "",
        "**Play** `/play` does a whole turn by taps",
        "**Fight** `/hit` `/attack` `/shift-power` `/recharge` `/shields` `/restore` `/repair` `/use` `/condition` "
        "`/launch`",
        "**Turns** `/done` `/next` `/status`",
        "**Map** `/place` `/plot` `/map`",
        "**Set up** `/add` `/edit` `/weapon` `/supply` `/crew` `/remove` `/encounter` `/roster` `/import` `/export`",
        "**Put right** `/undo` `/redo` `/amend` `/log`",
        "**Ask** `/ruling` `/roll`, with no fight needed",
    ],
    "Whoever adds a channel's first unit is its GM",
)

HELP_AWAY_FROM_A_TABLE = HELP.plus(
    "", "Here you can use `/ruling` and `/roll`. The rest need a server that has the app."
)

CANCELLED = Card("Cancelled", (), "Nothing has changed", Tone.QUIET)

FORGET = Card(
    "Forget you everywhere?",
    [
        "Your Discord id is removed from every fight, log and roster on this bot. Your units pass to the GMs, "
        "and you stop being a GM anywhere. This cannot be undone."
    ],
    NOT_YET,
    Tone.HURT,
    [button("Forget me", "forget", style="danger")],
)


def about(grace_days: int) -> Card:
    return Card(
        f"Shields Up {version('shields-up')}",
        [
            "A free, unofficial game aid under the MIT licence.",
            "",
            "Depleting and split screens are Tail Kinker's house rules, video-game shields are the Octopus "
            "Carnival blog's, and advanced screens are the Starship Design System's.",
            "",
            "GURPS is a trademark of Steve Jackson Games, and Full Thrust of Ground Zero Games. Neither endorses "
            f"this bot. See the [online policy]({POLICY}).",
            "",
            "**Privacy** It stores fights, and the Discord ids of their channels and players. It cannot read your "
            f"messages. `/forget-me` removes your id. A deleted channel's data goes after {grace_days} days, as "
            "does a server's once the bot is removed.",
        ],
    )


def forgotten(*, known: bool, scrubbed: bool) -> Card:
    if not scrubbed:
        lines = ["Your id is out of every record, but the database was too busy to wipe its journal. Press again."]
        return Card("Nearly forgotten", lines, tone=Tone.WORN, buttons=FORGET.buttons)
    return Card("You are forgotten" if known else "Nothing is stored about you", tone=Tone.GOOD)


def gm_changed(discord_id: int, *, removed: bool) -> Card:
    return Card("GMs changed", [f"<@{discord_id}> is {'no longer' if removed else 'now'} a GM in this channel."])


def with_reading(card: Card, inferred: Sequence[str], left_out: Sequence[str]) -> Card:
    for heading, notes in (("Inferred", inferred), ("Left out", left_out)):
        if notes:
            card = card.plus("", f"**{heading}**", *some([plain(note) for note in dict.fromkeys(notes)], 40))
    return card


def with_those_left_out(left_out: Mapping[str, Sequence[str]], card: Card) -> Card:
    named = {why: some(list(dict.fromkeys(map(plain, names))), 10) for why, names in left_out.items()}
    return card.plus(*(f"Left out, as {_WHY.get(why, why)}: {', '.join(names)}" for why, names in named.items()))


def export_card(data: bytes, *, takes_orders: bool) -> Card:
    lines = ["`/import` restores it in any channel, on any host. It holds masked and unseen units' figures."]
    if takes_orders:
        lines.append("Sealed orders are left out, so crews give this round's again after an import.")
    return Card(
        "The encounter, exported", lines, attachments=[Attachment("encounter.json", lambda: data, in_play=True)]
    )
