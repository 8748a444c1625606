"""Limits on input. Stored data is never held to them, so lowering one cannot lock a campaign."""

from fractions import Fraction
from typing import NamedTuple

from bot.rules.values.refusal import Refusal


class Limit(NamedTuple):
    most: int
    of: str

    def check(self, amount: float | Fraction) -> None:
        if not -self.most <= amount <= self.most:
            raise Refusal("over_limit", most=f"{self.most:,}", of=self.of)


UNITS = Limit(200, "units in an encounter")  # that whoever adds more can see
ALL_UNITS = Limit(400, "units in an encounter, with all that are unseen")
LIST = Limit(200, "commas in a list of units")
ROSTER = Limit(500, "units in a server's roster")  # that whoever saves one can see
WHOLE_ROSTER = Limit(1_000, "units in a server's roster, with all that are unseen")
SCENE_TEXT = Limit(15_000, "characters in a scene, or in one paste of stat blocks")
BLOCK = Limit(200, "figures and lines in one stat block")
SYSTEMS_IN_A_TEXT = Limit(2_000, "ships' systems in a scene, or in one paste of stat blocks")
BRIEFING = Limit(1_000, "characters in a briefing")
WHEN_LINES = Limit(100, "When and Arrives lines in a fight")
WHEN_TEXT = Limit(500, "characters in a When line")
GOALS = Limit(5, "goals in a fight")
GOAL_TEXT = Limit(150, "characters in a goal")
CLOCKS = Limit(5, "clocks in a fight")
CLOCK_SIZE = Limit(100, "segments in a clock")
SCENES = Limit(50, "scenes that one person keeps on a server")
REFUSED_TEXTS = Limit(10, "of one person's refused texts kept for mending")
WEAPONS = Limit(50, "weapons on a unit")
CONDITIONS = Limit(10, "conditions on a unit, besides those that injury brings")
ZONES = Limit(100, "zones in a fight")
RADIUS = Limit(1_000_000, "for a zone's radius")
EFFECTS_TEXT = Limit(200, "characters in a list of effects")
EACH_TURN = Limit(50, "dice or guns in the damage that an effect deals each turn")
SUPPLIES = Limit(10, "kinds of supply on a unit")
LAYERS = Limit(4, "layers behind a shield")
LAYERS_TEXT = Limit(1_000, "characters in a list of layers, or in a spare shield")
NOVA = Limit(50, "dice in a nova")
NOVA_HITS = Limit(2_000, "hits from novas in one step, after which any others fizzle")
NOVAS_WAITING = Limit(10, "of one unit's novas waiting for a GM, after which any others fizzle")
NAME = Limit(60, "characters in a name")
DAMAGE_TEXT = Limit(100, "characters of damage text")
WEAKNESS_TEXT = Limit(200, "characters in a list of weaknesses")
TRAITS_TEXT = Limit(200, "characters in a list of traits")
DICE_A_ROLL = Limit(1_000, "dice in a roll")
DICE_A_COMMAND = Limit(10_000, "dice in a command")
HITS = Limit(300, "hits in a command")
MAP_BLAST = Limit(60, "hits and dice of fragments together, in a blast that the map fills in")
ATTACKS_BY_TACTICS = Limit(25, "attacks by one unit in a turn that its tactic plays")
FIGURE = Limit(10**12, "for any one figure")
DECIMALS = Limit(12, "decimal places")
UNIT_ROUNDS = Limit(100_000, "units × rounds at once")
UPLOAD = Limit(8 * 2**20, "bytes (8 MiB) in an upload")
ODDS_DICE = Limit(200, "dice for odds")
ODDS_WAYS = Limit(5_000, "ways for linked damage or a random location to fall, for odds")
STEPS = Limit(50, "steps back or forward at once")
CREW = Limit(25, "people in a crew")
APPROVALS = Limit(25, "requests from one player waiting for approval")
QUESTIONS = Limit(25, "of one person's questions kept open in a channel")
PICKS = Limit(100, "of one person's picks on consoles remembered in a channel")
PEOPLE = Limit(5_000, "people in an export, or in a channel to which an import would bring more")
INCOMING = Limit(25, "unanswered attacks on a unit")
OVERTAKING = Limit(300, "hits on a unit ahead of an attack that it has yet to answer")
ALL_OVERTAKING = Limit(1_000, "hits ahead of unanswered attacks in a whole encounter")
GENERATORS = Limit(20, "screen generators")
SYSTEMS = Limit(200, "systems on a ship")
SYSTEMS_TEXT = Limit(2_000, "characters in a list of systems")
COORDINATE = Limit(1_000_000, "either way for a coordinate")
VELOCITY = Limit(10_000, "for a velocity or a thrust")
ORDER_TEXT = Limit(500, "characters in an order or a position")
LAUNCHES = Limit(25, "launches in one order")
HULL_ROWS = Limit(20, "hull rows")
ARMOR_LAYERS = Limit(10, "armor layers")
REMINDER_HOURS = Limit(8_760, "hours before a reminder")
DEADLINE_HOURS = Limit(8_760, "hours to a deadline")
WAITING = Limit(100, "commands from one person waiting at once")
