"""Fights to start from, one for each set of house rules, and three that use all of one game's."""

from fractions import Fraction
from typing import Literal, NamedTuple

from bot.rules.encounter.state import Unit
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.examples import BRIDGE, SQUAD
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.video_game import VideoGame
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.identity import Weapon
from bot.rules.thrust.examples import FLEET
from bot.rules.thrust.ship import Ship

Scenario = Literal["depleting", "video-game", "full-thrust", "squad", "bridge", "fleet"]


class Example(NamedTuple):
    title: str
    units: tuple[Unit, ...]
    commands: tuple[str, ...]


EXAMPLES: dict[Scenario, Example] = {
    "depleting": Example(
        "Ambush at the relay",
        (
            GurpsUnit(
                name="Meridian",
                side="Convoy",
                shield=Depleting(dr=100, facings=4, power=Fraction(200), spare_power=Fraction(100)),
                hp=150,
                armor=read_armor("15"),
                dodge=8,
                engineering=14,
                weapons=(Weapon(name="Laser", damage="6d×4 burn", skill=14),),
            ),
            GurpsUnit(
                name="Raider",
                side="Pirates",
                shield=Depleting(dr=60),
                hp=90,
                armor=read_armor("10"),
                dodge=9,
                weapons=(Weapon(name="Particle beam", damage="6d×5 burn", skill=13),),
            ),
        ),
        (
            "/hit target:Meridian damage:6dx5 burn facing:front by:Raider",
            "/shift-power to:front unit:Meridian",
            "/recharge unit:Meridian divert:100",
            "/next",
        ),
    ),
    "video-game": Example(
        "Trouble at the bank",
        (
            GurpsUnit(
                name="Tom",
                side="Heroes",
                shield=VideoGame(dr=60),
                hp=12,
                armor=read_armor("30/15*"),
                dodge=9,
                weapons=(Weapon(name="Blaster", damage="5d(5) burn", skill=13),),
            ),
            GurpsUnit(
                name="Baron",
                side="Villains",
                hp=11,
                dodge=8,
                weapons=(
                    Weapon(name="Pistol", damage="2d+2 pi", skill=13, shots=3, recoil=2),
                    Weapon(name="Death ray", damage="6d burn rad sur", skill=12),
                ),
            ),
        ),
        (
            "/hit target:Tom damage:2d+2 pi",
            "/attack target:Tom by:Baron weapon:Pistol",
            "/recharge unit:Tom",
            "/next rounds:3",
        ),
    ),
    "full-thrust": Example(
        "Old screens and new",
        (
            Ship(
                name="Resolute",
                side="Fleet",
                hull=24,
                armor=(4,),
                screen="advanced",
                generators=2,
                weapons=(Weapon(name="Broadside", damage="2x beam 3, railgun 2"),),
            ),
            Ship(
                name="Corsair",
                side="Raiders",
                hull=18,
                screen="standard",
                weapons=(Weapon(name="Tubes", damage="2x torpedo"),),
            ),
        ),
        (
            "/attack target:Corsair by:Resolute range:10",
            "/hit target:Resolute damage:2x torpedo, beam 2",
            "/ruling odds damage:2x torpedo, beam 2 target:Resolute",
            "/next",
        ),
    ),
    "squad": Example(
        "Boarding the depot",
        SQUAD,
        (
            "/encounter settings auto-roll:gm",
            "/attack by:Vega weapon:Grenade range:7 target:Grunt 1@0, Grunt 2@1, Grunt 3@4",
            "/attack by:Lin target:Warden range:20 aim:true",
            "/hit target:Vega damage:Arc gun by:Warden",
            "/use name:Shield cell unit:Lin target:Vega",
        ),
    ),
    "bridge": Example(
        "Guns or screens",
        BRIDGE,
        (
            "/attack by:Halcyon weapon:Phaser target:Marauder",
            "/recharge unit:Halcyon divert:150",
            "/status unit:Halcyon",
            "/next",
        ),
    ),
    "fleet": Example(
        "Action off the ice moon",
        FLEET,
        (
            "/attack by:Bastion target:Viper",
            "/launch unit:Aerie",
            "/attack by:Viper target:Aerie weapon:salvo launcher shots:1",
            "/status unit:Viper",
        ),
    ),
}


def example_of(title: str | None, names: list[str]) -> Example | None:
    """The example that a fight with this title and these units began as, if any."""
    for example in EXAMPLES.values():
        if (example.title, [unit.name for unit in example.units]) == (title, names):
            return example
    return None
