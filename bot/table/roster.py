"""The roster: units that a server has saved for later fights."""

from bot.rules.base_unit import Person
from bot.rules.questions import ChangeRoster
from bot.rules.secrecy.projection import Projection
from bot.rules.secrecy.views import Asked, RosterChanged, UnitView
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.state.party import PUBLIC, Audience
from bot.rules.values import limits
from bot.rules.values.names import find, folded, free_unit_name
from bot.rules.values.refusal import Refusal
from bot.store import channels, people, roster
from bot.store.questions import RosterChange
from bot.table import questions
from bot.table.left_behind import under_every_id
from bot.table.seat import Seat


class Roster:
    """A server's saved units, as one person may see them."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._me: Person | None = people.key_of(seat.db, seat.call.user)
        self._my_channels = channels.run_by(seat.db, self._me, seat.call.guild)
        self._all = roster.entries(seat.db, seat.call.guild)
        self._known = [entry for entry in self._all if self._projection(entry).sight(entry.unit) != "unseen"]

    def _by_name(self) -> dict[str, roster.Entry]:
        """The entries that the caller knows of, by name. An unseen unit whose name was taken gets a number."""
        named: dict[str, roster.Entry] = {}
        for entry in sorted(self._known, key=lambda entry: (entry.unit.visibility == "unseen", entry.id)):
            name = entry.unit.name
            if folded(name) in named:
                name = free_unit_name(name, [other.unit.name for other in (*self._known, *named.values())])
            named[folded(name)] = entry._replace(unit=entry.unit.but(name=name))
        return {entry.unit.name: entry for _, entry in sorted(named.items())}

    def _is_insider(self, entry: roster.Entry) -> bool:
        # Anyone can be a GM by opening a new thread, so only the GMs of its own channel count.
        return entry.owner == self._me or entry.channel in self._my_channels

    def _projection(self, entry: roster.Entry) -> Projection:
        return Projection(Encounter(), Audience(self._me, self._is_insider(entry)) if self._me else PUBLIC)

    def views(self) -> list[UnitView]:
        return [self._projection(entry).unit(entry.unit) for entry in self._by_name().values()]

    def own_views(self) -> dict[int, UnitView]:
        """The entries that the caller saved, or was in the crew of, by id."""
        return {entry.id: self._projection(entry).unit(entry.unit) for entry in self._own()}

    def own(self, entry_id: int) -> Unit:
        for entry in self._own():
            if entry.id == entry_id:
                return entry.unit.but(in_a_duel=False)
        raise Refusal("not_listed", what="saved unit")

    def _own(self) -> list[roster.Entry]:
        return [entry for entry in self._by_name().values() if self._me in (entry.owner, *entry.unit.crew)]

    def _entry(self, typed: str) -> roster.Entry:
        entries = self._by_name()
        return entries[find(typed, entries, "saved unit")]

    def load(self, typed: str) -> tuple[Unit, tuple[int, ...]]:
        """The saved unit, and the Discord ids of the players who ran it where it was saved."""
        entry = self._entry(typed)
        if self._projection(entry).sight(entry.unit) != "open":
            raise Refusal("masked", unit=entry.unit.name)
        db = self._seat.db
        gms = channels.gms(db, entry.channel)
        ids = set(under_every_id(self._seat, entry.channel, entry.unit.id))
        as_players = {gm for gm, unit in channels.units_as_players(db, entry.channel) if unit in ids}
        users = {person: people.discord_id_of(db, person) for person in entry.unit.crew}
        players = tuple(user for key, user in users.items() if user and (key in as_players or user not in gms))
        return entry.unit.but(in_a_duel=False), players

    def save(self, typed: str | None, *, as_is: bool = False) -> RosterChanged | Asked:
        """Save a unit at full strength, or `as_is` with its wounds. It may be one that has left the fight."""
        seat = self._seat
        found = seat.unit(typed, or_withdrawn=True)
        seat.audience.must_run(found)
        if seat.encounter.header.is_mustering:  # anyone can read the roster
            raise Refusal("fleet_is_a_secret")
        if as_is and found.destroyed:
            raise Refusal("destroyed_as_is", unit=found.name)
        unit = found.with_its_wounds() if as_is else found.refreshed("all")
        namesakes = [entry for entry in self._known if folded(entry.unit.name) == folded(unit.name)]
        old = max(namesakes, key=lambda entry: entry.owner == self._me, default=None)
        if old is None:
            limits.ROSTER.check(len(self._known) + 1)
            limits.WHOLE_ROSTER.check(len(self._all) + 1)
            roster.add(seat.db, seat.call.guild, seat.channel.id, seat.me, unit)
            return RosterChanged(seat.sheet(unit, private=True), "saved")
        self._must_be_allowed(old, unit)
        is_that_unit = old.channel == seat.channel.id and unit.id in under_every_id(seat, old.channel, old.unit.id)
        updates_their_own = old.owner == self._me and is_that_unit
        loses_nothing = old.owner in unit.crew and old.unit.but(id=unit.id, crew=unit.crew) == unit
        return self._replace(old, unit) if updates_their_own or loses_nothing else self._ask(old, unit)

    def delete(self, typed: str) -> Asked:
        entry = self._entry(typed)
        self._must_be_allowed(entry, None)
        return self._ask(entry, None)

    def confirm(self, change: RosterChange) -> RosterChanged:
        entry = next((entry for entry in self._known if (entry.id, entry.unit) == (change.entry, change.was)), None)
        if entry is None:
            raise Refusal("entry_changed")
        self._must_be_allowed(entry, change.replacement)
        if change.replacement:
            return self._replace(entry, change.replacement)
        roster.delete(self._seat.db, entry.id)
        return RosterChanged(self._projection(entry).unit(entry.unit), "deleted")

    def _must_be_allowed(self, entry: roster.Entry, replacement: Unit | None) -> None:
        if replacement:
            is_a_crewmate = self._me in entry.unit.crew and entry.owner in replacement.crew
            allowed = is_a_crewmate or self._is_insider(entry)
        else:
            sees_it = self._projection(entry).sight(entry.unit) == "open"
            allowed = entry.owner == self._me or (self._seat.audience.is_gm and sees_it)
        if not allowed:
            raise Refusal("not_your_entry", name=entry.unit.name)

    def _ask(self, entry: roster.Entry, replacement: Unit | None) -> Asked:
        """Ask before an entry is replaced or deleted, since no undo reaches the roster."""
        stored = next(each.unit for each in self._all if each.id == entry.id)  # `entry` may have been given a number
        owner = people.discord_id_of(self._seat.db, entry.owner)
        change = RosterChange(entry=entry.id, was=stored, replacement=replacement)
        return Asked(questions.ask(self._seat, [change]), ChangeRoster(entry.unit.name, owner, bool(replacement)))

    def _replace(self, old: roster.Entry, unit: Unit) -> RosterChanged:
        """Replace an entry. It keeps its owner if they are in the new unit's crew."""
        seat = self._seat
        roster.delete(seat.db, old.id)
        roster.add(seat.db, seat.call.guild, seat.channel.id, old.owner if old.owner in unit.crew else seat.me, unit)
        return RosterChanged(seat.sheet(unit, private=True), "replaced")
