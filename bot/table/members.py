"""A channel's people: appointing its GMs, and forgetting a person."""

from bot.rules.base_unit import Person
from bot.rules.ledger import Ledger, Summons, newly_called
from bot.rules.questions import LastGm
from bot.rules.secrecy.views import Asked, GmsChanged
from bot.rules.values.refusal import Refusal
from bot.store import Db, channels, people, questions
from bot.store.questions import StepDown
from bot.table.questions import ask
from bot.table.seat import Seat


def appoint(seat: Seat, person: Person, *, remove: bool, confirmed: bool = False) -> GmsChanged | Asked:
    """Make someone a GM, or remove them. This is not a step, so no undo can give a removed GM their powers back."""
    gms = seat.channel.members.gms
    claims = seat.channel.can_be_claimed and person == seat.me
    if not (claims or seat.call.manages_server or seat.me in gms):
        raise Refusal("cannot_appoint")
    if (person in gms) != remove:
        raise Refusal("already_so")
    is_the_last = remove and gms == {person} and seat.channel.has_secrets
    if is_the_last and not confirmed:
        return Asked(ask(seat, [StepDown(gm=person)]), LastGm(seat.channel.people[person]))
    seat.set_gm(person, not remove)
    questions.close_offers_of_a_fight(seat.db, seat.channel.id)  # they were checked against the GMs of the time
    user = seat.channel.people[person]
    return GmsChanged(removed=user, needs_manage_server=is_the_last) if remove else GmsChanged(appointed=user)


def grant(seat: Seat, person: Person, *, steps_down: bool) -> GmsChanged:
    """Make a GM of someone who has asked to be one. The caller may step down in their favour."""
    if person not in seat.channel.people:  # they have since been forgotten
        raise Refusal("request_gone")
    was_a_gm = seat.me in seat.channel.members.gms
    appoint(seat, person, remove=False)
    if steps_down and was_a_gm:
        seat.set_gm(seat.me, False)
    return GmsChanged(seat.channel.people[person], seat.call.user if steps_down and was_a_gm else None)


def called_on_where_they_play(db: Db, discord_id: int) -> dict[int, set[Summons]]:
    """What the GMs are being called on to do, in each channel where this person has a seat."""
    person = people.key_of(db, discord_id)
    theirs = people.seated_in(db, person) if person else []
    return {channel: _called_on(channels.load(db, channel)) for channel in theirs}


def forget(db: Db, discord_id: int) -> bool:
    """Forget a person, and say whether they were known."""
    person = people.key_of(db, discord_id)
    if person:
        people.forget(db, person)
    return person is not None


def hand_over(db: Db, channel_id: int, before: set[Summons]) -> tuple[channels.Channel, tuple[Person, ...]]:
    """Load a channel after someone was forgotten, and find who must now act in their place."""
    channel = channels.load(db, channel_id)
    return channel, newly_called(before, _called_on(channel))


def _called_on(channel: channels.Channel) -> set[Summons]:
    """What the GMs are called on to do.

    Only a GM can take someone's place. Keeping everyone's summonses for all of a person's channels could take 100 MB.
    """
    return {each for each in Ledger(channel.encounter, channel.party).summonses if each.person in channel.party.gms}
