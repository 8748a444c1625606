"""The rules as a library."""

import pytest
from pydantic import BaseModel

from bot import rules
from bot.rules import Dice, GurpsUnit, Ship, actions
from tests.contract.surface import classes_within
from tests.fight import Fight, refused


def test_every_model_that_an_action_holds_is_exported():
    needed = {cls for cls in classes_within(actions.Action, []) if issubclass(cls, BaseModel)}
    exported = [getattr(rules, name) for name in rules.__all__]
    from_elsewhere = {cls for cls in needed if cls.__module__ != actions.__name__}
    assert len(from_elsewhere) > 10
    assert [cls.__name__ for cls in from_elsewhere if cls not in exported] == []


@pytest.mark.parametrize("face", [0, 7, -1, 2.5, "6", None])
def test_dice_refuse_a_face_that_no_die_has(face):
    fight = Fight(Ship(name="Frigate", hull=10))
    with refused("not_a_die", "A die cannot show"):
        fight.hit("beam 1", face)
    assert fight.unit.current_hull == 10


def test_dice_hand_out_every_face_that_a_die_has():
    assert Dice(range(1, 7)).roll(6) == (1, 2, 3, 4, 5, 6)


def test_a_copy_refuses_a_field_that_does_not_exist():
    with pytest.raises(TypeError, match="GurpsUnit has no field curent_hp"):
        GurpsUnit(name="Tom", hp=10).but(curent_hp=3)
