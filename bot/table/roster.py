"""The roster: units that a server has saved for later fights."""

from bot.rules import limits
from bot.rules.encounter.permissions import PUBLIC, Audience
from bot.rules.encounter.state import Encounter, Unit
from bot.rules.identity import Person
from bot.rules.parsing import find, folded, unused
from bot.rules.refusal import Refusal
from bot.rules.secrecy.projection import Projection
from bot.rules.secrecy.views import OpenUnit, UnitView
from bot.store import channels, people, roster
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
        """Someone may have taken the name of an unseen unit, which then gets a number, as it would in a fight."""
        named: dict[str, roster.Entry] = {}
        for entry in sorted(self._known, key=lambda entry: (entry.unit.visibility == "unseen", entry.id)):
            name = entry.unit.name
            if folded(name) in named:
                name = unused(name, [other.unit.name for other in (*self._known, *named.values())])
            named[folded(name)] = entry._replace(unit=entry.unit.but(name=name))
        return {entry.unit.name: entry for _, entry in sorted(named.items())}

    def _is_insider(self, entry: roster.Entry) -> bool:
        # Anyone can be a GM by opening a new thread, so only the GMs of its own channel count.
        return entry.owner == self._me or entry.channel in self._my_channels

    def _projection(self, entry: roster.Entry) -> Projection:
        return Projection(Encounter(), Audience(self._me, self._is_insider(entry)) if self._me else PUBLIC)

    def views(self) -> list[UnitView]:
        return [self._projection(entry).unit(entry.unit) for entry in self._by_name().values()]

    def _entry(self, typed: str) -> roster.Entry:
        entries = self._by_name()
        return entries[find(typed, entries, "saved unit")]

    def load(self, typed: str) -> Unit:
        entry = self._entry(typed)
        if self._projection(entry).sight(entry.unit) != "open":
            raise Refusal("masked", unit=entry.unit.name)
        return entry.unit

    def save(self, typed: str | None) -> tuple[UnitView, bool]:
        """The unit as it was saved, and whether it replaced one."""
        seat = self._seat
        unit = seat.unit(typed)
        seat.audience.must_run(unit)
        namesakes = [entry for entry in self._known if folded(entry.unit.name) == folded(unit.name)]
        old = max(namesakes, key=lambda entry: entry.owner == self._me, default=None)
        if old is None:
            limits.ROSTER.check(len(self._all) + 1)
            owner = seat.me
        else:
            owner = self._owner_on_replacing(old, unit)
            roster.delete(seat.db, old.id)
        saved = unit.refreshed("all")
        roster.add(seat.db, seat.call.guild, seat.channel.id, owner, saved)
        return seat.sheet(saved, private=True), old is not None

    def _owner_on_replacing(self, old: roster.Entry, unit: Unit) -> Person:
        if self._me in old.unit.crew and old.owner in unit.crew:
            return old.owner  # a crewmate brings it up to date, and does not take it over
        if not self._is_insider(old):
            raise Refusal("not_your_entry", name=old.unit.name)
        return self._seat.me

    def delete(self, typed: str) -> UnitView:
        entry = self._entry(typed)
        view = self._projection(entry).unit(entry.unit)
        if entry.owner != self._me and not (self._seat.audience.is_gm and isinstance(view, OpenUnit)):
            raise Refusal("not_your_entry", name=entry.unit.name)
        roster.delete(self._seat.db, entry.id)
        return view
