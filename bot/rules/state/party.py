"""The people of a channel: who is a GM, who runs each unit, and who is asking."""

from typing import NamedTuple

from bot.rules.base_unit import Person, Ref
from bot.rules.state.encounter import Encounter, Header, Unit
from bot.rules.values.refusal import Refusal


class Party(NamedTuple):
    """A channel's GMs and players. Someone who has asked to be forgotten is in neither set."""

    gms: frozenset[Person] = frozenset()
    players: frozenset[Person] = frozenset()

    def in_fight(self, header: Header) -> "Party":
        """Give the people with the roles that they have in this fight.

        While a duel goes on, nobody is a GM. A GM who plays solo is a player until that fight ends.
        """
        if header.is_a_duel:
            return Party(players=self.players | self.gms)
        if header.live and header.soloist in self.gms:
            return Party(self.gms - {header.soloist}, self.players | {header.soloist})
        return self

    def referees(self, header: Header) -> list[Person]:
        """List those who move time on and end the fight. They are the GMs, a soloist, or a duel's two players."""
        if header.duel and header.live:
            return [person for person in header.duel.players if person in self.players]
        return [header.soloist] if header.live and header.soloist in self.players else sorted(self.gms)

    def crew_of(self, unit: Ref) -> list[Person]:
        """The people who run the unit. One that is left with no crew passes to the GMs."""
        return [person for person in unit.crew if person in self.gms or person in self.players] or sorted(self.gms)

    def players_of(self, unit: Ref) -> list[Person]:
        return [person for person in unit.crew if person in self.players]

    def acting_for(self, unit: Ref) -> list[Person]:
        """The people who take the unit's turns: its players, or where it has none, the GMs who run it."""
        return self.players_of(unit) or self.crew_of(unit)

    def players_in_sight(self, encounter: Encounter) -> list[Person]:
        """List the players who run a unit that everyone knows of."""
        seen = (unit for unit in encounter.units if unit.visibility != "unseen")
        return sorted({person for unit in seen for person in self.players_of(unit)})

    def open_seats(self, unit: Unit) -> int:
        """How many more players may take the unit unasked. An unseen or a destroyed one has no seat to offer."""
        if unit.visibility == "unseen" or unit.destroyed:
            return 0
        return max(0, (unit.seats or 0) - len(self.players_of(unit)))

    def units_of(self, encounter: Encounter, person: Person | None) -> list[Unit]:
        return [unit for unit in encounter.units if person in self.crew_of(unit)]

    def non_players(self, encounter: Encounter) -> tuple[Person, ...]:
        """List the GMs and anyone who has been forgotten, if the rules must tell their units from players'.

        They must for `auto-roll:gm` and `enemies:anyone`, a plotted move's missiles, `When` lines, and an ending where
        a unit has no side.
        """
        header = encounter.header
        must_know = header.auto_roll == "gm" or header.anyone_runs_the_enemy or header.is_plotted or header.when_lines
        if not must_know and all(unit.side for unit in encounter.units):
            return ()
        crews = {person for unit in encounter.everyone for person in unit.crew}
        return tuple(sorted(crews - self.players | self.gms))

    def readers(self, unit: Ref, author: Person) -> tuple[Person, ...]:
        """The people who may read a sealed order: its author and the unit's players, but no other GM."""
        return tuple(dict.fromkeys((author, *self.players_of(unit))))


class Audience(NamedTuple):
    """One person, or with no person, the channel at large."""

    person: Person | None = None
    is_gm: bool = False
    has_leave: bool = False  # a duellist may do what would need a GM, though they see no more than before

    def runs(self, unit: Ref) -> bool:
        return (self.is_gm and not unit.in_a_duel) or self.person in unit.crew

    def must_run(self, unit: Ref) -> None:
        if not self.runs(unit):
            raise Refusal("not_crew", unit=unit.name)

    def must_be_gm(self, to: str) -> None:
        if not (self.is_gm or self.has_leave):
            raise Refusal("gm_only", to=to)


PUBLIC = Audience()
