"""The cards about who a channel's GMs are."""

from bot.cards.kit.card import Card, Tone, button
from bot.cards.kit.text import mention, present
from bot.rules.base_unit import Person
from bot.rules.secrecy.views import GmsChanged, People

NEEDS_MANAGE_SERVER = "Only a member with Manage Server can then appoint another, with `/encounter gm`."


def changed_card(change: GmsChanged) -> Card:
    lines = present(
        change.appointed and f"<@{change.appointed}> is now a GM in this channel.",
        change.removed and f"<@{change.removed}> is no longer a GM in this channel.",
        change.needs_manage_server and "It has no GM until a member with Manage Server uses `/encounter gm`.",
    )
    return Card("GMs changed", lines)


def request_card(person: Person, gms: list[Person], people: People) -> Card:
    """The card that asks the GMs to make this person one of them."""
    lines = [
        f"{mention(person, people)} asks to be a GM in this channel. A GM sees every hidden unit.",
        "**Hand over** makes them one, and you a player.",
    ]
    buttons = [
        button("Hand over", "appoint", person, 1, style="primary"),
        button("Make them a GM too", "appoint", person, 0),
    ]
    return Card("Who is the GM?", lines, tone=Tone.WORN, buttons=buttons, pings=[people[gm] for gm in gms])
