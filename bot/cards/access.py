"""Why the bot cannot post in a channel, and what mends it."""

from typing import Literal, NamedTuple, assert_never

from bot.cards.kit.card import Card, Tone
from bot.cards.kit.text import counted

Barrier = Literal["not_invited", "no_permission", "not_in_thread", "refused"]

_PERMISSIONS = "**View Channel**, **Send Messages** and **Send Messages in Threads**"


class Host(NamedTuple):
    """What a remedy needs to know of this bot."""

    user: int
    invite_link: str
    grace_days: int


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
        idle = counted(host.grace_days, "day")
        lines.append(f"Until I am invited, this server's fights are deleted if nobody uses me for {idle}.")
    return Card("No live card or reminders here", lines, tone=Tone.WORN)


def unposted_card(barrier: Barrier | None, host: Host, *, asks_a_gm: bool) -> Card:
    """With no barrier, the post failed for a reason that may pass."""
    cause = _remedy(barrier, host) if barrier else "Discord did not take my post."
    if asks_a_gm:
        return Card(
            "No GM has seen your request", [cause, "Ask again once I can post, or ask a GM to do it."], tone=Tone.WORN
        )
    stands = "It stands, but nobody was pinged. `/log` and `/status` show the table what it may know."
    return Card("The channel has not seen this", [cause, stands], tone=Tone.WORN)
