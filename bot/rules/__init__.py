"""The rules, pure: no Discord, no I/O, no clock and no global random.

What is listed here is the package's Python interface.
"""

from bot.rules import actions, events
from bot.rules.base_unit import Aim, AsMoved, Incoming, Landed, LastAttack, Overrides, Ref, Stalled, TurnSoFar, Weapon
from bot.rules.effect_text import read_effects
from bot.rules.gurps.armor import Armor, Protection
from bot.rules.gurps.damage_notation import read_damage
from bot.rules.gurps.gurps_unit import Defenses, Fending, GurpsUnit, Supply
from bot.rules.gurps.shields.base import ShieldEdit, Unshielded
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.energy_levels import EnergyLevels
from bot.rules.gurps.shields.layers import Layer, LayerEdit
from bot.rules.gurps.shields.power import Draw
from bot.rules.gurps.shields.powered import RechargeOrder
from bot.rules.gurps.shields.semi_ablative import SemiAblative
from bot.rules.gurps.shields.video_game import VideoGame
from bot.rules.gurps.traits import Traits
from bot.rules.map.courses import Course, Destination, Launching, Sealed
from bot.rules.map.geometry import Point, Position
from bot.rules.map.zones import Zone
from bot.rules.moves.reducer import apply
from bot.rules.state.duel import Duel
from bot.rules.state.encounter import Encounter, Header
from bot.rules.state.result import Result
from bot.rules.state.script import Group, SceneClock, Script, WhenCondition, WhenEffect, WhenLine
from bot.rules.thrust.ship import Ship, ShipEdit, Sortie, ThisTurn
from bot.rules.thrust.system_text import read_systems
from bot.rules.thrust.systems import System
from bot.rules.values.dice import Dice
from bot.rules.values.effects import Effects, Influence
from bot.rules.values.reach import Reach
from bot.rules.values.refusal import Refusal
from bot.rules.values.status import OwedRoll, Status, Tag
from bot.rules.values.tactic import Tactic

__all__ = [
    "Aim", "Armor", "AsMoved", "Course", "Defenses", "Depleting", "Destination", "Dice", "Draw", "Duel", "Effects",
    "Encounter", "EnergyLevels", "Fending", "Group", "GurpsUnit", "Header", "Incoming", "Influence", "Landed",
    "LastAttack", "Launching", "Layer", "LayerEdit", "Overrides", "OwedRoll", "Point", "Position", "Protection",
    "Reach", "RechargeOrder", "Ref", "Refusal", "Result", "SceneClock", "Script", "Sealed", "SemiAblative",
    "ShieldEdit", "Ship", "ShipEdit", "Sortie", "Stalled", "Status", "Supply", "System", "Tactic", "Tag", "ThisTurn",
    "Traits", "TurnSoFar", "Unshielded", "VideoGame", "Weapon", "WhenCondition", "WhenEffect", "WhenLine", "Zone",
    "actions", "apply", "events", "read_damage", "read_effects", "read_systems",
]  # fmt: skip
