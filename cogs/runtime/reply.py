"""What a command or a component answers with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.cards import notices
from bot.cards.kit.card import Card
from bot.cards.play import gms, questions, requests, results
from bot.cards.sheets import overview, units
from bot.rules import events
from bot.rules.secrecy.privacy import is_private
from bot.rules.secrecy.views import Asked, GmsChanged, Played, Requested, RosterChanged
from bot.rules.values.refusal import Refusal
from bot.table.play import Outcome
from bot.table.posted_cards import cards_that_tell_of, outdated_by
from bot.table.seat import Seat


@dataclass(frozen=True)
class Reply:
    """The cards to send. If there are two, the caller gets the private one and the channel gets the other."""

    public: Card | None = None
    private: Card | None = None
    step: int | None = None  # the step that the public card shows
    in_place: bool = False  # replace the private message whose button was pressed
    edits: Sequence[tuple[int, Card]] = ()  # earlier messages, with what they should now show
    revision: int = 0  # the channel's, when those edits were drawn
    told_on: frozenset[int] = frozenset()  # those of the edits that, once made, take the place of the public card
    amends: bool = False  # its step changes earlier ones, or answers them
    asks_a_gm: bool = False  # nothing happens until a GM, or a duel's opponent, presses the public card
    promises_posts: bool = False  # it is no use unless the bot can post in the channel later
    has_no_secret: bool = False  # its private card hides nothing, so the public one may be a follow-up to it

    @classmethod
    def of(cls, card: Card, *, private: bool) -> "Reply":
        return cls(private=card) if private else cls(public=card)


def reply_to(outcome: Outcome, add_notes: Callable[[Card], Card] = lambda card: card) -> Reply:
    """The reply that tells of an outcome. `add_notes` is applied to the card that answers the caller."""
    if isinstance(outcome, Asked):
        return Reply(private=add_notes(questions.question_card(outcome)))
    if isinstance(outcome, RosterChanged):
        return Reply.of(units.changed_card(outcome), private=is_private(figures_of=[outcome.unit.ref]))
    if isinstance(outcome, GmsChanged):
        return Reply(gms.changed_card(outcome))
    if isinstance(outcome, Requested):
        to_approve = requests.request_card(outcome)
        own = requests.secret_request_card(outcome)
        if own:
            return Reply(to_approve, add_notes(own), asks_a_gm=True)
        return Reply(add_notes(to_approve), asks_a_gm=True)
    public = results.played_card(outcome, outcome.public, public=True) if outcome.public else None
    private = results.played_card(outcome, outcome.private, public=False) if outcome.private else None
    if outcome.table and outcome.called and not public:
        public = overview.call_card(outcome.table, outcome.people, outcome.called)
    step = outcome.public.id if outcome.public else None
    if private:
        private = add_notes(private)
    elif public:
        public = add_notes(public)
    amends = bool(outcome.public and outcome.public.events_of(events.Amended))
    return Reply(public, private, step, amends=amends or bool(outcome.outdated))


def bare_reply(played: Played) -> Reply:
    """A reply that says only that a step was taken, for when its card cannot be made."""
    if played.public is None:
        return Reply()
    card = notices.saved_card(f"Step {played.public.id}")
    return Reply(card.pinging(played.people[person] for person in played.called), step=played.public.id)


def despite(failure: Refusal, reply: Reply) -> Reply:
    """As much of the reply to something that was saved as had been made, with a private note of what then failed."""
    private = notices.with_what_failed(reply.private or Card(""), failure)
    return replace(reply, private=private, has_no_secret=reply.private is None)


def with_its_edits(reply: Reply, played: Played, room: int, seat: Seat) -> Reply:
    """The reply to a step, with the earlier cards that it has put out of date. Those may tell the whole of it."""
    is_seen = played.public is not None or played.is_bookkeeping
    outdated = list(
        outdated_by(seat, played.outdated, played.retaken, is_seen=is_seen, is_bookkeeping=played.is_bookkeeping)
    )
    telling = cards_that_tell_of(seat, played, outdated)
    has_room = all(view and results.step_card(view, played.people).fits(room) for _, view in telling)
    told_on = frozenset(card.message for card in telling if has_room)
    edits = results.cards_again(outdated, played.people, room)
    return replace(reply, edits=edits, revision=seat.channel.revision, told_on=told_on)
