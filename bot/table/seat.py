"""A seat is one person at one channel's table: what they can see, and what the names that they type refer to."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.rules import actions
from bot.rules.base_unit import Person, Ref, Weapon
from bot.rules.history.step import Step
from bot.rules.ledger import Ledger
from bot.rules.moves.fights import people_brought_by
from bot.rules.secrecy.blind_checks import as_known_to
from bot.rules.secrecy.projection import Projection
from bot.rules.secrecy.views import EncounterView, People, StepView, UnitView
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.state.party import PUBLIC, Audience
from bot.rules.values.lists import find_one, find_several
from bot.rules.values.names import find, named_in_full
from bot.rules.values.refusal import Refusal
from bot.store import Db, approvals, channels, people, questions, step_notes, steps
from bot.store.scenes import Author

_ASKING_FOR_A_GM = {"gm_only", "trust_gm", "next_is_not_yours", "cannot_appoint"}
# What is said in a duel, in place of these refusals.
_IN_A_DUEL = {
    "gm_only": "duel_has_no_gm",
    "trust_gm": "duel_trusts_nobody",
    "cannot_appoint": "duel_is_going_on",
    "no_unit_of_yours": "no_fleet",
}


class Call(NamedTuple):
    """Who asks, where and when, in Discord's ids."""

    interaction: int
    guild: int
    channel: int
    user: int
    now: float
    parent: int | None = None
    manages_server: bool = False
    bot_permissions: int = 0

    @property
    def author(self) -> Author:
        return Author(self.guild, self.user)


class PlanOutdated(Exception):
    """Something has changed since a plan was made, so it must be made again."""


class Named(NamedTuple):
    """A unit in a typed list, and whether a pattern such as `Grunt*` matched it."""

    unit: Unit
    by_pattern: bool = False


class TableView(NamedTuple):
    """A fight as one audience sees it, with the Discord ids of its people."""

    fight: EncounterView
    people: People


def public_view(channel: channels.Channel) -> TableView:
    return _table_view(channel, Projection(channel.encounter, PUBLIC))


def _table_view(channel: channels.Channel, projection: Projection) -> TableView:
    view = projection.encounter(channel.party)
    if channel.encounter.header.deadline and Ledger(channel.encounter, channel.party).waits_for_a_player:
        view = view._replace(deadline=int(channel.deadline or 0) or None, deadline_rests=not channel.deadline)
    return TableView(view, channel.people)


class Seat:
    def __init__(self, db: Db, call: Call, *, has_leave: bool = False) -> None:
        self.db = db
        self.call = call
        self.has_leave = has_leave  # a duel's opponent has approved what is done from this seat
        self.channel = channels.load(db, call.channel)
        self.named: list[Unit] = []  # the units that the caller's options have named

    @property
    def encounter(self) -> Encounter:
        return self.channel.encounter

    @property
    def known_fight(self) -> Encounter:
        """Give the fight without the zones that the caller does not know of, so that no refusal betrays one."""
        return as_known_to(self.audience, self.encounter)

    @property
    def audience(self) -> Audience:
        person = self._seated(self.call.user)
        return Audience(person, person in self.channel.party.gms, self.has_leave)

    @property
    def opponent(self) -> Person | None:
        """Give the other player, if the caller is fighting a duel."""
        return self.last_opponent if self.encounter.header.live else None

    @property
    def last_opponent(self) -> Person | None:
        """Give the other player, if the channel's latest fight is a duel of the caller's, even one that is over."""
        duel = self.encounter.header.duel
        return duel.opponent_of(self._seated(self.call.user)) if duel else None

    @property
    def is_solo(self) -> bool:
        """Say whether the caller is playing this fight solo."""
        header = self.encounter.header
        return header.live and header.soloist is not None and header.soloist == self._seated(self.call.user)

    @property
    def is_a_gm_playing_solo(self) -> bool:
        """Say whether the caller is a GM who is playing solo, and so sees as a player but may change the fight."""
        return self.is_solo and self.encounter.header.soloist in self.channel.members.gms

    def of(self, person: Person, *, has_leave: bool = False) -> "Seat":
        """Give another person's seat at this table, from which to carry out what they asked for."""
        call = self.call._replace(user=self.channel.people[person], manages_server=False)
        return Seat(self.db, call, has_leave=has_leave)

    @property
    def me(self) -> Person:
        return self.person(self.call.user)

    @property
    def ledger(self) -> Ledger:
        return Ledger(self.encounter, self.channel.party)

    def projection(self, *, private: bool = True) -> Projection:
        return self.projection_of(self.encounter, private=private)

    def projection_of(self, encounter: Encounter, *, private: bool = True) -> Projection:
        return Projection(encounter, self.audience if private else PUBLIC, self.last_seen)

    def last_seen(self, unit: int) -> Ref | None:
        return step_notes.last_seen(self.db, self.channel.id, unit)

    @property
    def has_news(self) -> bool:
        return bool(self.channel.with_news) and self.audience.person in self.channel.with_news

    # People

    def _seated(self, discord_id: int) -> Person | None:
        return next((person for person, theirs in self.channel.people.items() if theirs == discord_id), None)

    def sit_down(self) -> None:
        """Create the channel and the caller's seat if they are new. A vacant thread takes its parent's GMs."""
        if not self.channel.secret:
            self.channel = channels.create(self.db, self.call.channel, self.call.guild, self.call.parent)
        self.person(self.call.user)
        if self.call.parent and self.channel.is_vacant:
            # If it always took them, claiming a vacant channel would open the secrets of all its threads.
            for gm in channels.gms(self.db, self.call.parent):
                self.set_gm(self.person(gm), True)

    def guests_of(self, action: actions.Start | actions.Resume) -> set[Person]:
        """The people whom the action would bring, who have no seat here until it is taken."""
        return people_brought_by(action) - self.channel.people.keys()

    def welcome(self, guests: set[Person]) -> None:
        if guests:
            people.seat_all(self.db, self.channel.id, guests)
            self.channel = channels.load(self.db, self.channel.id)

    def person(self, discord_id: int) -> Person:
        """The key of the person with this Discord id. They are given a seat if they have none."""
        person = self._seated(discord_id)
        if person is None:
            person = people.seat(self.db, self.channel.id, discord_id)
            self.channel = channels.load(self.db, self.channel.id)
        return person

    def set_gm(self, person: Person, gm: bool) -> None:
        theirs = [unit.id for unit in self.encounter.units if person in unit.crew]
        channels.set_gm(self.db, self.channel.id, person, gm, theirs)
        self.channel = channels.load(self.db, self.channel.id)

    def claim_if_vacant(self) -> bool:
        """Make the caller the GM if the channel is vacant, and say whether that happened."""
        vacant = self.channel.can_be_claimed
        if vacant:
            self.set_gm(self.me, True)
        return vacant

    def with_a_remedy(self, refusal: Refusal) -> Refusal:
        """The refusal, or another where what it advises would not work in this channel."""
        if refusal.reason == "no_encounter" and self.encounter.header.number:
            return Refusal("fight_is_over")
        if refusal.reason in {"unknown_name", "none_to_name"} and refusal.facts["what"] == "unit":
            absent = [unit.name for unit in self.encounter.absent if self.audience.runs(unit)]
            for name in named_in_full(str(refusal.facts["typed"]), absent):
                return Refusal("unit_is_absent", unit=name)
        if self.encounter.header.duel and refusal.reason == "not_crew":
            return Refusal("not_your_fleet", unit=refusal.facts["unit"])
        if self.encounter.header.is_a_duel and refusal.reason in _IN_A_DUEL:
            return Refusal(_IN_A_DUEL[refusal.reason] if self.opponent else "not_a_duellist", **refusal.facts)
        if refusal.reason in {*_ASKING_FOR_A_GM, "not_crew"} and self.is_a_gm_playing_solo:
            return Refusal("solo_has_no_gm")
        if refusal.reason in _ASKING_FOR_A_GM and not self.channel.party.gms:
            return Refusal("vacant" if self.channel.is_vacant else "needs_manage_server")
        return refusal

    # Units

    def must_be_live(self) -> None:
        if not self.encounter.header.live:
            raise Refusal("no_encounter")

    def must_have_fought(self) -> None:
        if not self.encounter.header.number:
            raise Refusal("no_encounter")

    def known_by_name(self) -> dict[str, Unit]:
        return {unit.name: unit for unit in self.projection().known_units()}

    def names(self) -> list[str]:
        return [unit.name for unit in self.projection().known_units()]

    def unit(self, typed: str | None, *, option: str = "unit", or_withdrawn: bool = False) -> Unit:
        """The unit with this name, of those that the caller knows of. With no name, it is the caller's only one."""
        self.must_have_fought()
        if typed is not None:
            withdrawn = filter(self.audience.runs, self.encounter.withdrawn) if or_withdrawn else ()
            known = {unit.name: unit for unit in withdrawn} | self.known_by_name()
            self.named.append(known[find_one(typed, known, "unit")])
            return self.named[-1]
        mine = self.own_units()
        if self.audience.is_gm and not mine:
            mine = self.units_run()
        if not mine:
            raise Refusal("no_unit_of_yours")
        if len(mine) > 1:
            raise Refusal("which_unit", option=option, names=[unit.name for unit in mine[:8]])
        return mine[0]

    def unit_with_id(self, unit_id: int) -> Unit:
        """The unit that a form or a button is for, if the caller still knows of it."""
        return self.encounter.but(units=tuple(self.projection().known_units())).unit(unit_id)

    def listed(self, typed: str | None, *, option: str = "unit") -> list[Named]:
        """As `unit`, for an option that takes a list."""
        if typed is None:
            return [Named(self.unit(None, option=option))]
        self.must_have_fought()
        known = self.known_by_name()
        listed = [Named(known[name], by_pattern) for name, by_pattern in find_several(typed, known, "unit")]
        self.named += (each.unit for each in listed)
        return listed

    def units(self, typed: str | None) -> list[Unit]:
        return [named.unit for named in self.listed(typed)]

    def units_to_run(self, typed: str | None) -> list[Unit]:
        """As `units`, refused unless the caller may act with every one."""
        units = self.units(typed)
        for unit in units:
            self.audience.must_run(unit)
        return units

    def own_units(self) -> list[Unit]:
        return self.channel.party.units_of(self.encounter, self.audience.person)

    def units_run(self) -> list[Unit]:
        """The units that the caller may act with, which for a GM is all of them."""
        audience = self.audience
        return [unit for unit in self.encounter.units if audience.runs(unit)]

    def unit_with_figures(self, typed: str | None) -> Unit:
        """A unit that the caller may copy, or ask a ruling about."""
        unit = self.unit(typed)
        if self.projection().sight(unit) != "open":
            raise Refusal("masked", unit=unit.name)
        return unit

    def weapon(self, unit: Unit, typed: str | None) -> Weapon:
        self.audience.must_run(unit)
        weapons = {weapon.name: weapon for weapon in unit.weapons}
        if not weapons:
            raise Refusal("unarmed", unit=unit.name)
        if typed is None and len(weapons) > 1:
            raise Refusal("which_weapon", names=list(weapons)[:8])
        return unit.weapons[0] if typed is None else weapons[find(typed, weapons, "weapon")]

    # Looking and saving

    def view(self, *, private: bool) -> TableView:
        self.must_have_fought()
        return _table_view(self.channel, self.projection(private=private))

    def step(self, step_id: int) -> Step | None:
        return steps.get(self.db, self.channel.id, step_id)

    def views_of(self, step_ids: Iterable[int], *, private: bool = True) -> Iterator[StepView]:
        """These steps as the caller or the channel sees them, less any of which nothing can be seen."""
        stored = steps.several(self.db, self.channel.id, step_ids)
        return filter(None, map(self.projection(private=private).step, stored))

    def sheet(self, unit: Unit, *, private: bool) -> UnitView:
        return self.projection(private=private).unit(unit)

    def save(self, changes: channels.Changes, last_step: int | None = None) -> None:
        """Store the changed fight, and bring its reminder, questions, requests and deadline up to date."""
        channel, old, new = self.channel, self.encounter.header, changes.snapshot.header
        last_step = last_step or channel.last_step
        channels.save(self.db, channel.id, changes, last_step, self.call.bot_permissions)
        if (old.turn, old.reminders, old.live) != (new.turn, new.reminders, new.live):
            due = self.call.now + 3600 * new.reminders if new.live and new.reminders else None
            channels.set_reminder(self.db, channel.id, new.turn, due)
        if (old.turn, old.live) != (new.turn, new.live):
            questions.close_all(self.db, channel.id)
            approvals.drop_those_before(self.db, channel.id, new.number)
        encounter = changes.snapshot.onto(channel.encounter)
        last_turn = max(channel.last_turn, new.turn)
        self.channel = channel._replace(encounter=encounter, last_step=last_step, last_turn=last_turn)
        self._keep_the_deadline(afresh=(old.turn, old.deadline) != (new.turn, new.deadline))

    def _keep_the_deadline(self, *, afresh: bool) -> None:
        """Start or stop the deadline. It runs from the turn's start, or from when a player was first awaited in it."""
        hours = self.encounter.header.deadline
        running = None if afresh else self.channel.deadline
        if hours and self.ledger.waits_for_a_player:
            self.set_deadline(running or self.call.now + 3600 * hours)
        else:
            self.set_deadline(None)

    def set_deadline(self, due: float | None) -> None:
        if due != self.channel.deadline:
            channels.set_deadline(self.db, self.channel.id, due)
            self.channel = self.channel._replace(deadline=due)
