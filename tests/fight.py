"""A fight played straight through the rules."""

from contextlib import contextmanager

import pytest

from bot.cards.refusals import reason
from bot.rules import Dice, Encounter, Refusal, actions, apply
from bot.rules.events import before_the_sequel


class Fight:
    """Units get the ids 1, 2, 3... and shorthands act on the first."""

    def __init__(self, *units, **settings):
        self.encounter = Encounter()
        self.do(actions.Add(units=units))
        if settings:
            self.do(actions.Configure(settings=actions.Settings(**settings)))

    def do(self, action, *faces):
        dice = Dice(faces)
        self.encounter, self.events = apply(self.encounter, action, dice)
        assert len(dice.thrown) == len(faces), "some dice were not used"
        assert Encounter.model_validate_json(self.encounter.model_dump_json()) == self.encounter
        return (before_the_sequel(self.events) or self.events)[-1]

    @property
    def unit(self):
        return self.encounter.units[0]

    @property
    def shield(self):
        return self.unit.shield

    @property
    def points(self):
        return [gauge.current for gauge in self.unit.condition().shields]

    def hit(self, damage, *faces, **options):
        return self.do(actions.Hit(target=1, damage=str(damage), **options), *faces)

    def wound(self, damage, *faces, **options):
        return self.hit(damage, *faces, **options).wounds[0]

    def next(self, rounds=None):
        self.do(actions.Next(rounds=rounds))

    def recharge(self, **options):
        return self.do(actions.Recharge(unit=1, **options))

    def shift(self, to, *faces, **options):
        return self.do(actions.ShiftPower(unit=1, to=to, **options), *faces)


@contextmanager
def refused(why, saying=""):
    with pytest.raises(Refusal) as raised:
        yield
    assert raised.value.reason == why
    assert saying in reason(raised.value)
