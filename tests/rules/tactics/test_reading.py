"""A tactic as it is typed."""

import pytest

from bot.rules.values.tactic import Tactic, read_tactic
from tests.fight import refused


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("fight", "fight"),
        (" Nearest. ", "nearest"),
        ("attack the nearest", "nearest"),
        ("HOLD", "hold"),
        ("Attack  Freighter", "attack Freighter"),
        ("guard: Freighter", "guard Freighter"),
        ("goto Gate", "go to Gate"),
        ("go to\u00a0North Gate", "go to North Gate"),
        ("guard Freighter, flee below 30%", "guard Freighter, flee below 30%"),
        ("hold and flee under 25 % HP", "hold, flee below 25%"),
        ("nearest; flees below 50", "nearest, flee below 50%"),
        ("flee below 30%", "fight, flee below 30%"),
        ("attack Fleet", "attack Fleet"),
        ("attack the closest enemy", "nearest"),
        ("Protect Warden (flee below half)", "guard Warden, flee below 50%"),
        ("kill Vega and flee when below 25% health", "attack Vega, flee below 25%"),
        ("move to Gate", "go to Gate"),
        ("run away", "flee"),
    ],
)
def test_a_tactic_is_read_however_it_is_typed_and_reads_back_as_it_is_shown(typed, meant):
    assert str(read_tactic(typed)) == meant
    assert read_tactic(meant) == read_tactic(typed)


@pytest.mark.parametrize(
    ("typed", "why", "saying"),
    [
        ("charge", "unknown_tactic", "“charge” is not a tactic. They are `fight`, `nearest`"),
        ("hold Gate", "unknown_tactic", ""),
        ("attack Vega, flee below 5 HP", "flight_is_a_percentage", "`flee below 30%`"),
        ("attack " + "x" * 10_000, "unknown_tactic", ""),
        ("guard", "tactic_needs_a_mark", "`guard Freighter`"),
        ("attack, flee below 30%", "tactic_needs_a_mark", ""),
        ("hold, flee below 0%", "bad_percentage", ""),
        ("hold, flee below 130%", "bad_percentage", ""),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_tactic_is_refused_with_the_cause(typed, why, saying):
    with refused(why, saying):
        read_tactic(typed)


@pytest.mark.parametrize("fields", [{"kind": "attack"}, {"kind": "hold", "mark": "Gate"}, {"flees_below": 101}])
def test_an_export_cannot_hold_a_tactic_that_could_not_be_typed(fields):
    with pytest.raises(ValueError, match="validation error"):
        Tactic(**fields)
