"""A duel is a fight between two players, each of whom is a side, with no GM."""

from bot.rules.base_unit import Person
from bot.rules.values.model import Count, Frozen

SIDES = ("Blue", "Red")  # the challenger's, and then the opponent's


class Duel(Frozen):
    """This records who fights a duel, and which of them is ready."""

    players: tuple[Person, Person]
    ready: tuple[Person, ...] = ()
    # The channel's own settings, which a duel replaces and the next fight gets back.
    usual_trust_is_open: bool = True
    usual_deadline: Count = 0

    @property
    def is_mustering(self) -> bool:
        """Say whether the fleets are still being brought in, each out of the other's sight."""
        return len(self.ready) < len(self.players)

    def side_of(self, person: Person) -> str:
        return SIDES[self.players.index(person)]

    def opponent_of(self, person: Person | None) -> Person | None:
        """Give the other player, or None for someone who is not one of the two."""
        first, second = self.players
        return second if person == first else first if person == second else None
