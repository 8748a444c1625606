"""The roster: units that a server has saved for later fights."""

from bot.rules import limits
from bot.rules.encounter import Encounter, Unit
from bot.rules.identity import Person
from bot.rules.permissions import PUBLIC, Audience
from bot.rules.refusal import Refusal
from bot.rules.typed import find, folded
from bot.rules.views import OpenUnit, UnitView
from bot.rules.visibility import Lens
from bot.store import channels, people, roster
from bot.table.seat import Seat


class Roster:
    """A server's saved units, as one person may see them."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._me: Person | None = people.key_of(seat.db, seat.call.user)
        self._my_channels = channels.run_by(seat.db, self._me, seat.call.guild)
        self._all = roster.entries(seat.db, seat.call.guild)
        known = [entry for entry in self._all if self._lens(entry).sight(entry.unit) != "unseen"]
        self._known = {entry.unit.name: entry for entry in sorted(known, key=lambda entry: folded(entry.unit.name))}

    def _is_insider(self, entry: roster.Entry) -> bool:
        # Anyone can be a GM by opening a new thread, so only the GMs of its own channel count.
        return entry.owner == self._me or entry.channel in self._my_channels

    def _lens(self, entry: roster.Entry) -> Lens:
        return Lens(Encounter(), Audience(self._me, self._is_insider(entry)) if self._me else PUBLIC)

    def views(self) -> list[UnitView]:
        return [self._lens(entry).unit(entry.unit) for entry in self._known.values()]

    def _entry(self, typed: str) -> roster.Entry:
        return self._known[find(typed, self._known, "saved unit")]

    def load(self, typed: str) -> Unit:
        entry = self._entry(typed)
        view = self._lens(entry).unit(entry.unit)
        if not isinstance(view, OpenUnit):
            raise Refusal("masked", unit=entry.unit.name)
        return view.unit

    def save(self, typed: str | None) -> UnitView:
        seat = self._seat
        unit = seat.unit(typed)
        seat.audience.must_run(unit)
        namesakes = [entry for name, entry in self._known.items() if folded(name) == folded(unit.name)]
        for entry in namesakes:
            if not (self._is_insider(entry) or self._me in entry.unit.crew):
                raise Refusal("not_your_entry", name=entry.unit.name)
            roster.delete(seat.db, entry.id)
        limits.ROSTER.check(len(self._all) - len(namesakes) + 1)
        saved = unit.refreshed("all")
        roster.add(seat.db, seat.call.guild, seat.channel.id, seat.me, saved)
        return seat.sheet(saved, private=True)

    def delete(self, typed: str) -> UnitView:
        entry = self._entry(typed)
        view = self._lens(entry).unit(entry.unit)
        if entry.owner != self._me and not (self._seat.audience.is_gm and isinstance(view, OpenUnit)):
            raise Refusal("not_your_entry", name=entry.unit.name)
        roster.delete(self._seat.db, entry.id)
        return view
