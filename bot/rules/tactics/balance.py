"""A balance says how fair a fight is, from many simulations of it."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import median_low
from typing import NamedTuple

from bot.rules.base_unit import Ref
from bot.rules.moves.endings import camp_of
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.state.party import Party
from bot.rules.tactics.simulation import Outcome, is_a_hero
from bot.rules.values.refusal import Refusal

MARGIN_WANTED = 0.05
_Z = 1.96  # standard deviations, for 95% confidence
_FEWEST_FIGHTS = 100  # so that a rare result has its chance to show


class Trial(NamedTuple):
    """A trial is a fight that is to be weighed, with the people who say which of its units are the players'."""

    encounter: Encounter
    party: Party
    is_from_its_start: bool = False
    is_as_a_player_knows_it: bool = False


def must_be_a_contest(trial: Trial) -> None:
    """Refuse a fight that nobody could win."""
    encounter = trial.encounter
    gms = trial.party.non_players(encounter)
    standing = [unit for unit in encounter.everyone if not unit.has_fallen and unit.absence != "gone"]
    if len({camp_of(unit, gms) for unit in standing if unit.visibility != "unseen" or encounter.header.when_lines}) < 2:
        raise Refusal("one_side_only")
    if not (encounter.header.when_lines or any(unit.could_fight for unit in standing)):
        raise Refusal("nobody_is_armed")


def margin_of(times: int, fights: int) -> float:
    """Give the farthest that the true chance is likely to be from the share that was seen, by Wilson's interval."""
    share, spread = times / fights, _Z * _Z / fights
    middle = (share + spread / 2) / (1 + spread)
    half_width = sqrt(spread * share * (1 - share) + spread * spread / 4) / (1 + spread)
    return abs(middle - share) + half_width


class Balance(NamedTuple):
    """This is what the fights that have been played so far say of a trial."""

    trial: Trial
    outcomes: Sequence[Outcome] = ()

    @property
    def fights(self) -> int:
        return len(self.outcomes)

    @property
    def wins(self) -> dict[str, int]:
        """Count each side's wins, with the most first. A side that never won is listed too."""
        standing = (unit for unit in self.trial.encounter.everyone if not unit.has_fallen)
        counts = Counter(outcome.winner for outcome in self.outcomes if outcome.winner)
        named = {side.casefold() for side in counts}
        losers = {
            unit.side.casefold(): unit.side for unit in standing if unit.side and unit.side.casefold() not in named
        }
        return dict(counts.most_common()) | dict.fromkeys(losers.values(), 0)

    @property
    def draws(self) -> int:
        return sum(outcome.winner is None for outcome in self.outcomes)

    @property
    def margin(self) -> float:
        """Give the widest margin of error among the sides' shares and the draws'."""
        return max(margin_of(times, self.fights) for times in (*self.wins.values(), self.draws))

    @property
    def is_precise(self) -> bool:
        return self.fights >= _FEWEST_FIGHTS and self.margin <= MARGIN_WANTED

    @property
    def last_rounds(self) -> tuple[int, int, int]:
        """Give the usual round in which a fight ends, between those by which a tenth and nine tenths have."""
        rounds = sorted(outcome.round for outcome in self.outcomes)
        return rounds[len(rounds) // 10], median_low(rounds), rounds[-1 - len(rounds) // 10]

    @property
    def falls(self) -> list[tuple[Ref, int]]:
        """Count the fights in which each of the players' units fell."""
        heroes: list[Unit] = [unit for unit in self.trial.encounter.everyone if is_a_hero(unit, self.trial.party)]
        return [(unit.ref, sum(unit.id in outcome.fallen for outcome in self.outcomes)) for unit in heroes]

    def wins_by_round(self, side: str) -> list[float]:
        """Give the share of all the fights that the side won in each round, from the present one on."""
        won_in = Counter(outcome.round for outcome in self.outcomes if outcome.winner == side)
        first = self.trial.encounter.header.round
        last = max((outcome.round for outcome in self.outcomes if outcome.winner), default=first)
        return [won_in[number] / self.fights for number in range(first, last + 1)]
