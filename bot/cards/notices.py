"""The cards that are not about a step: help, the small print, what a file held, and why the bot cannot post."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.metadata import version
from typing import Literal, NamedTuple, assert_never

from bot.cards.kit.card import Attachment, Card, Tone, button
from bot.cards.kit.text import NOT_YET, UNCHANGED, listed, plain, some
from bot.cards.play.gms import NEEDS_MANAGE_SERVER
from bot.cards.refusals import reason
from bot.rules.choices.choice import stable_id
from bot.rules.values.refusal import Refusal

POLICY = "https://www.sjgames.com/general/online_policy.html"

_WHY_LEFT_OUT = {"out": "out of the fight"}

HELP = Card(
    "Two commands to a first hit",
    [
        "`/add video-game name:Tom dr:60`",
        "`/hit target:Tom damage:2d+2 pi`",
        "Or `/encounter example` sets up a ready fight that you can play solo, and `/scene` takes your own.",
        "`/encounter duel` is for two players with no GM.",
        "",
        "**Play** `/play` does a whole turn by taps",
        "**Fight** `/hit` `/attack` `/shift-power` `/recharge` `/shields` `/restore` `/repair` `/use` `/condition` "
        "`/give` `/launch`",
        "**Turns** `/done` `/next` `/status`",
        "**Map** `/place` `/move` `/plot` `/zone` `/map`",
        "**Set up** `/scene` `/add` `/edit` `/weapon` `/supply` `/crew` `/remove` `/encounter` `/roster` "
        "`/import` `/export`",
        "**Put right** `/undo` `/redo` `/amend` `/log`",
        "**Ask** `/ruling` `/roll`, with no fight needed",
    ],
    "Whoever adds a channel's first unit is its GM",
)

HELP_AWAY_FROM_A_TABLE = HELP.plus(
    "", "Here you can use `/ruling` and `/roll`. The rest need a server that has the app."
)

CANCELLED = Card("Cancelled", (), UNCHANGED, Tone.QUIET)

FORGET = Card(
    "Forget you everywhere?",
    [
        "Your Discord id is removed from every fight, log and roster on this bot, and your scenes are deleted. "
        "Your units pass to the GMs, "
        "and you stop being a GM anywhere. This cannot be undone."
    ],
    NOT_YET,
    Tone.HURT,
    [button("Forget me", "forget", style="danger")],
)


def forget_card(run_alone: Sequence[int]) -> Card:
    """The question that `/forget-me` asks. `run_alone` is the channels with secrets whose only GM is the caller."""
    if not run_alone:
        return FORGET
    channels = listed(some([f"<#{channel}>" for channel in run_alone], 20))
    card = FORGET.plus("", f"You are the last GM of {channels}, where there are secrets. {NEEDS_MANAGE_SERVER}")
    return replace(card, buttons=[button("Forget me", "forget", stable_id(*run_alone), style="danger")])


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
            "**Privacy** It stores fights, scenes, and the Discord ids of their channels and players. It cannot read "
            "your messages. `/forget-me` removes your id and your scenes. A deleted channel's data goes after "
            f"{grace_days} days, as does a server's once the bot is removed. A server that uses the commands without "
            "the bot keeps its data until two years pass with no use.",
        ],
    )


def forgotten(*, known: bool, scrubbed: bool, out_of_backups: bool) -> Card:
    if not out_of_backups:
        rest = (
            "a backup from an upgrade could not be changed, and may still hold it. "
            "Ask whoever hosts me to mend or delete the file that my log names, and then press again."
        )
    elif not scrubbed:
        rest = "the database was too busy to wipe its journal. Press again."
    else:
        return Card("You are forgotten" if known else "Nothing is stored about you", tone=Tone.GOOD)
    lines = [f"Your id is out of every record, but {rest}"]
    return Card("Nearly forgotten", lines, tone=Tone.WORN, buttons=FORGET.buttons)


def saved_card(what: str) -> Card:
    """The card that stands in for a result's own."""
    return Card(f"{what} is saved", ["I could not draw its card. `/log` and `/status` show it."], tone=Tone.WORN)


def with_what_failed(card: Card, failure: Refusal) -> Card:
    return card.plus(f"That was saved, and stands. What should have followed it failed: {reason(failure)}")


def side_given(side: str | None, fleet: str | None) -> list[str]:
    """The line that says which side an import gave its units, if any. `fleet` is the name that it came from."""
    if side is None:
        return []
    if not fleet:
        return [f"**Side: {plain(side) or 'none'}**"]
    if side == fleet:
        return [f"**Side: {plain(side)}**, from the fleet's name. `side` gives another."]
    return [
        f"**Side: {plain(side)}**, since {plain(fleet)} is another crew's. To be their ally, `/edit unit` the `side`."
    ]


def with_reading(card: Card, inferred: Sequence[str], left_out: Sequence[str]) -> Card:
    """Add to an import's card what was inferred from the file, and what was left out."""
    for heading, notes in (("Inferred", inferred), ("Left out", left_out)):
        if notes:
            card = card.plus("", f"**{heading}**", *some([plain(note) for note in dict.fromkeys(notes)], 40))
    return card


def with_those_left_out(left_out: Mapping[str, Sequence[str]], card: Card) -> Card:
    """Add a line for each reason why some of the units that were named were left out."""
    named = {why: some(list(dict.fromkeys(map(plain, names))), 10) for why, names in left_out.items()}
    return card.plus(
        *(f"Left out, as {_WHY_LEFT_OUT.get(why, why)}: {', '.join(names)}" for why, names in named.items())
    )


def export_card(data: bytes, *, takes_orders: bool) -> Card:
    lines = ["`/import` restores it in any channel, on any host. It holds masked and unseen units' figures."]
    if takes_orders:
        lines.append("Sealed orders are left out, so crews give this round's again after an import.")
    file = Attachment("encounter.json", lambda: data, in_play=True)
    return Card("The encounter, exported", lines, attachments=[file])


# Why the bot cannot post in a channel.
Barrier = Literal["not_invited", "no_permission", "not_in_thread", "refused"]

_PERMISSIONS = "**View Channel**, **Send Messages** and **Send Messages in Threads**"


class Host(NamedTuple):
    """The bot's user id and its invite link."""

    user: int
    invite_link: str


def _remedy(barrier: Barrier, host: Host) -> str:
    match barrier:
        case "not_invited":
            return (
                "This server has my commands, but I am not a member of it. "
                f"Someone with Manage Server can [invite me]({host.invite_link})."
            )
        case "no_permission":
            return f"I may not post here. In the channel's permissions, add me, with {_PERMISSIONS}."
        case "not_in_thread":
            return f"I am not in this private thread. Mention <@{host.user}> in a message here to add me."
        case "refused":
            return (
                f"Discord refused my last post here. Check that I have {_PERMISSIONS}. "
                "A thread must not be locked, and I must be in a private one."
            )
        case _:
            assert_never(barrier)


def warning_card(barrier: Barrier, host: Host) -> Card:
    lines = [_remedy(barrier, host), "Commands work meanwhile. The live card comes with the first step after that."]
    if barrier == "not_invited":
        lines.append("Until I am invited, this server's fights are deleted if nobody uses me for two years.")
    return Card("No live card or reminders here", lines, tone=Tone.WORN)


def unposted_card(barrier: Barrier | None, host: Host, *, asks_a_gm: bool) -> Card:
    """Tell the caller that a post did not reach the channel. With no barrier, the failure may be temporary."""
    cause = _remedy(barrier, host) if barrier else "Discord did not take my post."
    if asks_a_gm:
        advice = "Ask again once I can post, or ask a GM to do it."
        return Card("No GM has seen your request", [cause, advice], tone=Tone.WORN)
    stands = "It stands, but nobody was pinged. `/log` and `/status` show the table what it may know."
    return Card("The channel has not seen this", [cause, stands], tone=Tone.WORN)
