"""The rules, pure: no Discord, no I/O, no clock and no global random.

What is listed here is the package's Python interface.
"""

from bot.rules import actions, events
from bot.rules.dice import Dice
from bot.rules.encounter import Encounter
from bot.rules.gurps.notation import read_damage
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.energy_levels import EnergyLevels
from bot.rules.gurps.shields.semi_ablative import SemiAblative
from bot.rules.gurps.shields.video_game import VideoGame
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.reducer import apply
from bot.rules.refusal import Refusal
from bot.rules.thrust.ship import Ship

__all__ = [
    "Depleting",
    "Dice",
    "Encounter",
    "EnergyLevels",
    "GurpsUnit",
    "Refusal",
    "SemiAblative",
    "Ship",
    "VideoGame",
    "actions",
    "apply",
    "events",
    "read_damage",
]
