"""Fights written as scenes, and what the GM's units would do in them."""

from bot.cards.tactics.intents import intent_in_words
from bot.rules import Dice, Encounter, apply
from bot.rules.state.party import Party
from bot.rules.tactics import enemy_turn
from bot.scenes.ready_fights import EXAMPLES
from bot.scenes.scene import opening, read_scene
from bot.simulator import faces_from

GM, PLAYER = 1, 2
GM_ALONE, GM_AND_PLAYER = Party(frozenset({GM})), Party(frozenset({GM}), frozenset({PLAYER}))


def started(scene, **changes):
    """A scene, or the ready fight of that name, as it begins."""
    scene = EXAMPLES[scene].scene if scene in EXAMPLES else read_scene(f"Scene: Test\n{scene}", None)
    assert not scene.notes.left_out
    return apply(Encounter(), opening(scene, [], GM).action.but(**changes), Dice(()))[0]


class Skirmish:
    """A scene in which one player has every unit with a seat."""

    def __init__(self, scene):
        fight = started(scene)
        self.encounter = fight.but(
            units=tuple(each.but(crew=(PLAYER,)) if each.seats else each for each in fight.units)
        )

    def __getitem__(self, name):
        return next(unit for unit in self.encounter.everyone if unit.name == name)

    def do(self, action, *faces):
        self.encounter, self.events = apply(self.encounter, action, Dice(faces or faces_from(0)), (GM,))
        return self

    def change(self, name, **fields):
        changed = (unit.but(**fields) if unit.name == name else unit for unit in self.encounter.units)
        self.encounter = self.encounter.but(units=tuple(changed))
        return self

    @property
    def plan(self):
        return enemy_turn.plan(self.encounter, GM_AND_PLAYER, GM)

    @property
    def lines(self):
        """Each unit's line of the plan, by its name."""
        plan = self.plan
        return {
            turn.unit.name: "; ".join(intent_in_words(each, plan.names) for each in turn.intents).replace("*", "")
            for turn in plan.turns
        }

    def run(self, faces):
        """Gives the step that the enemy's turn would be, with these dice."""
        return enemy_turn.run(self.encounter, GM_AND_PLAYER, Dice(faces), None)
