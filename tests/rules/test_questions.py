"""What an action leaves out comes back as a question, or as a refusal where there is nobody to ask."""

import pytest

from bot.rules import Depleting, Dice, GurpsUnit, actions
from bot.rules.moves.reducer import attempt
from bot.rules.questions import HowToRecharge, WhichFacing
from tests.fight import Fight, refused

EVERY_FACING = ("front", "right", "rear", "left")


@pytest.fixture
def fight():
    points = {"front": 0, "right": 100, "rear": 0, "left": 400}
    return Fight(GurpsUnit(name="Cruiser", shield=Depleting(dr=100, facings=4, points=points)))


@pytest.mark.parametrize(
    ("action", "facings"),
    [
        (actions.Hit(target=1, damage="9"), EVERY_FACING),
        (actions.Attack(target=1, by=1, damage="9", skill=12, rolled=(10,)), EVERY_FACING),
        (actions.Recharge(unit=1, drop="facing"), EVERY_FACING),
        (actions.Repair(unit=1), ("front", "rear")),
    ],
)
def test_a_missing_facing_is_a_question(fight, action, facings):
    assert attempt(fight.encounter, action, Dice([])) == WhichFacing(fight.unit.ref, facings)
    with refused("which_facing", ", ".join(facings)):
        fight.do(action)


def test_a_recharge_with_no_source_of_power_is_a_question(fight):
    action = actions.Recharge(unit=1, facing="right")
    ways = (action.but(drop="all"), action.but(drop="facing"))
    assert attempt(fight.encounter, action, Dice([])) == HowToRecharge(fight.unit.ref, ways)
    with refused("which_way"):
        fight.do(action)
