"""The fights of `/encounter example`: one for each set of house rules, and three larger ones."""

from fractions import Fraction
from typing import Literal, NamedTuple

from bot.rules.base_unit import Weapon
from bot.rules.gurps.armor import Protection, read_armor
from bot.rules.gurps.gurps_unit import GurpsUnit, Supply
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.variants import read_weakness
from bot.rules.gurps.shields.video_game import VideoGame
from bot.rules.map.geometry import Point, Position
from bot.rules.state.encounter import Unit
from bot.rules.thrust.ship import Ship, ShipEdit
from bot.rules.thrust.system_text import read_systems
from bot.rules.values.reach import read_reach

_AMBUSH = (
    GurpsUnit(
        name="Meridian", side="Convoy", hp=150, armor=read_armor("15"), dodge=8, engineering=14,
        shield=Depleting(dr=100, facings=4, power=Fraction(200), spare_power=Fraction(100)),
        weapons=(Weapon(name="Laser", damage="6d×4 burn", skill=14),),
    ),
    GurpsUnit(
        name="Raider", side="Pirates", hp=90, armor=read_armor("10"), dodge=9, shield=Depleting(dr=60),
        weapons=(Weapon(name="Particle beam", damage="6d×5 burn", skill=13),),
    ),
)  # fmt: skip

_BANK = (
    GurpsUnit(
        name="Tom", side="Heroes", hp=12, armor=read_armor("30/15*"), dodge=9, shield=VideoGame(dr=60),
        weapons=(Weapon(name="Blaster", damage="5d(5) burn", skill=13),),
    ),
    GurpsUnit(
        name="Baron", side="Villains", hp=11, dodge=8,
        weapons=(
            Weapon(name="Pistol", damage="2d+2 pi", skill=13, shots=3, recoil=2),
            Weapon(name="Death ray", damage="6d burn rad sur", skill=12),
        ),
    ),
)  # fmt: skip

_OLD_AND_NEW = (
    Ship(
        name="Resolute", side="Fleet", hull=24, armor=(4,), screen="advanced", generators=2,
        weapons=(Weapon(name="Broadside", damage="2x beam 3, railgun 2"),),
    ),
    Ship(
        name="Corsair", side="Raiders", hull=18, screen="standard",
        weapons=(Weapon(name="Tubes", damage="2x torpedo"),),
    ),
)  # fmt: skip

_RIFLE = Weapon(
    name="Rifle", damage="5d pi", skill=14, shots=9, recoil=2, accuracy=4, reach=read_reach("400/2800"), ammo=27
)
_GRENADE = Weapon(name="Grenade", damage="8d cr ex [2d]", skill=15, reach=read_reach("30"), ammo=2)
_LASER = Weapon(name="Laser", damage="4d(2) burn", skill=15, shots=3, accuracy=6, reach=read_reach("200/600"), ammo=12)
_SMG = Weapon(
    name="SMG", damage="3d+1 pi", skill=12, shots=5, recoil=2, accuracy=3, reach=read_reach("120/1500"), ammo=15
)
_ARC_GUN = Weapon(name="Arc gun", damage="3d burn sur linked 2d cr", skill=14, accuracy=2, reach=read_reach("15/40"))


def _boarder(name: str, speed: str, *weapons: Weapon, carries: Supply | None = None) -> GurpsUnit:
    return GurpsUnit(
        name=name, side="Boarders", hp=12, ht=12, speed=Fraction(speed), dodge=9,
        shield=VideoGame(dr=20), armor=read_armor("10/4*"),
        weapons=weapons, supplies=(carries,) if carries else (),
    )  # fmt: skip


_GRUNT = GurpsUnit(
    name="Grunt", side="Guards", hp=10, ht=10, armor=read_armor("4"), speed=Fraction(5), dodge=8, weapons=(_SMG,)
)

SQUAD = (
    _boarder("Vega", "6.25", _RIFLE, _GRENADE),
    _boarder("Okoro", "6", _RIFLE, carries=Supply(name="Medkit", count=2, hp=5)),
    _boarder("Lin", "5.75", _LASER, carries=Supply(name="Shield cell", count=2, points=20)),
    *(_GRUNT.but(name=f"Grunt {number}") for number in range(1, 7)),
    GurpsUnit(
        name="Warden", side="Guards", hp=18, ht=12, size=1, speed=Fraction("5.5"), dodge=8,
        shield=VideoGame(dr=80, weakness=read_weakness("burn x2, pi x0.5")),
        armor=read_armor("10").with_location("face", Protection(dr=2)),
        weapons=(_ARC_GUN,),
    ),
)  # fmt: skip

BRIDGE = (
    GurpsUnit(
        name="Halcyon", side="Patrol", hp=120, ht=12, armor=read_armor("20/10/5"), dodge=8, engineering=14,
        shield=Depleting(
            dr=100, facings=2, power=Fraction(200), spare_power=Fraction(150), points={"front": 240, "rear": 400}
        ),
        thrust=4, position=Position(at=Point(0, 0), heading=2, velocity=4),
        weapons=(
            Weapon(name="Phaser", damage="6d×6 burn", skill=14, accuracy=2, power=Fraction(100)),
            Weapon(name="Torpedo", damage="6d×7(2) cr ex", skill=12, ammo=3),
        ),
    ),
    GurpsUnit(
        name="Marauder", side="Raiders", hp=110, ht=11, armor=read_armor("15/10/5"), dodge=7,
        shield=Depleting(dr=100, facings=2),
        thrust=4, position=Position(at=Point(18, 8), heading=9, velocity=4),
        weapons=(Weapon(name="Disruptor", damage="6d×6 burn", skill=14),),
    ),
)  # fmt: skip


def _ship(name: str, side: str, hull: int, *, systems: str, **fitting: object) -> Ship:
    return Ship(name=name, side=side, hull=hull, systems=read_systems(systems)).edited(ShipEdit.model_validate(fitting))


_SHIPS = (
    _ship("Aerie", "League", hull=22, generators=1,
          systems="2x beam 1, beam 2 FP-FS, 3x pds, fire control, drive 2, ftl, 2x hangar"),
    _ship("Bastion", "League", hull=20, armor=(4,), generators=1,
          systems="2x beam 3 FP-FS, beam 2 F-AS, beam 2 AP-F, torpedo F, 2x pds, 2x fire control, drive 4, ftl"),
    _ship("Curlew", "League", hull=10, systems="beam 2 FP-FS, beam 1, 3x pds, adfc, fire control, drive 6, ftl"),
    _ship("Dart", "League", hull=6, systems="beam 1, needle F, 2x submunitions FP-FS, fire control, drive 8, ftl"),
    _ship("Viper", "Raiders", hull=18, armor=(2,),
          systems="2x salvo launcher FP-FS, magazine 5 loads, heavy missile FP-FS, beam 1, 2x pds, 2x fire control, "
                  "drive 4, ftl"),
    _ship("Warhound", "Raiders", hull=22, armor=(3, 2),
          systems="2x k-gun 3 F, k-gun 1, mkp F, 3x scattergun, 2x fire control, advanced drive 4, ftl"),
    _ship("Yataghan", "Raiders", hull=14, screen="advanced",
          systems="graser 2 FP-FS, pulser M, plasma bolt 2 FP-FS, pds, advanced fire control, drive 4, ftl"),
    _ship("Zealot", "Raiders", hull=7, systems="pulser S FP-FS, beam 1, pds, fire control, drive 6, ftl"),
)  # fmt: skip

# The fleets close head on, from the west and the east.
_SPOTS = [(-4, 0), (2, 4), (0, -5), (3, -10), (18, 5), (16, 0), (19, -5), (15, -10)]
FLEET = tuple(
    ship.but(position=Position(at=Point(*spot), heading=3 if ship.side == "League" else 9, velocity=3))
    for ship, spot in zip(_SHIPS, _SPOTS, strict=True)
)


Scenario = Literal["depleting", "video-game", "full-thrust", "squad", "bridge", "fleet"]


class Example(NamedTuple):
    title: str
    units: tuple[Unit, ...]
    commands: tuple[str, ...]


EXAMPLES: dict[Scenario, Example] = {
    "depleting": Example("Ambush at the relay", _AMBUSH, (
        "/hit target:Meridian damage:6dx5 burn facing:front by:Raider",
        "/shift-power to:front unit:Meridian",
        "/recharge unit:Meridian divert:100",
        "/next",
    )),
    "video-game": Example("Trouble at the bank", _BANK, (
        "/hit target:Tom damage:2d+2 pi",
        "/attack target:Tom by:Baron weapon:Pistol",
        "/recharge unit:Tom",
        "/next rounds:3",
    )),
    "full-thrust": Example("Old screens and new", _OLD_AND_NEW, (
        "/attack target:Corsair by:Resolute range:10",
        "/hit target:Resolute damage:2x torpedo, beam 2",
        "/ruling odds damage:2x torpedo, beam 2 target:Resolute",
        "/next",
    )),
    "squad": Example("Boarding the depot", SQUAD, (
        "/encounter settings auto-roll:gm",
        "/attack by:Vega weapon:Grenade range:7 target:Grunt 1@0, Grunt 2@1, Grunt 3@4",
        "/attack by:Lin target:Warden range:20 aim:true",
        "/hit target:Vega damage:Arc gun by:Warden",
        "/next",
        "/use name:Shield cell unit:Lin target:Vega",
    )),
    "bridge": Example("Guns or screens", BRIDGE, (
        "/attack by:Halcyon weapon:Phaser target:Marauder",
        "/recharge unit:Halcyon divert:150",
        "/status unit:Halcyon",
        "/next",
    )),
    "fleet": Example("Action off the ice moon", FLEET, (
        "/attack by:Bastion target:Viper",
        "/launch unit:Aerie",
        "/attack by:Viper target:Aerie weapon:salvo launcher shots:1",
        "/status unit:Viper",
    )),
}  # fmt: skip


def example_of(title: str | None, names: list[str]) -> Example | None:
    """The example that a fight with this title and these units began as, if any."""
    for example in EXAMPLES.values():
        if (example.title, [unit.name for unit in example.units]) == (title, names):
            return example
    return None
