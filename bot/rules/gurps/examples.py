"""The units of the two larger GURPS examples."""

from fractions import Fraction

from bot.rules.gurps.armor import Protection, read_armor
from bot.rules.gurps.reach import read_reach
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.video_game import VideoGame
from bot.rules.gurps.shields.weakness import read_weakness
from bot.rules.gurps.supplies import Supply
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.identity import Weapon
from bot.rules.map.geometry import Point
from bot.rules.map.position import Position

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
        name=name,
        side="Boarders",
        shield=VideoGame(dr=20),
        hp=12,
        ht=12,
        armor=read_armor("10/4*"),
        speed=Fraction(speed),
        dodge=9,
        weapons=weapons,
        supplies=(carries,) if carries else (),
    )


_GRUNT = GurpsUnit(
    name="Grunt", side="Guards", hp=10, ht=10, armor=read_armor("4"), speed=Fraction(5), dodge=8, weapons=(_SMG,)
)

SQUAD = (
    _boarder("Vega", "6.25", _RIFLE, _GRENADE),
    _boarder("Okoro", "6", _RIFLE, carries=Supply(name="Medkit", count=2, hp=5)),
    _boarder("Lin", "5.75", _LASER, carries=Supply(name="Shield cell", count=2, points=20)),
    *(_GRUNT.but(name=f"Grunt {number}") for number in range(1, 7)),
    GurpsUnit(
        name="Warden",
        side="Guards",
        shield=VideoGame(dr=80, weakness=read_weakness("burn x2, pi x0.5")),
        hp=18,
        ht=12,
        size=1,
        armor=read_armor("10").with_location("face", Protection(dr=2)),
        speed=Fraction("5.5"),
        dodge=8,
        weapons=(_ARC_GUN,),
    ),
)

BRIDGE = (
    GurpsUnit(
        name="Halcyon",
        side="Patrol",
        shield=Depleting(
            dr=100, facings=2, power=Fraction(200), spare_power=Fraction(150), points={"front": 240, "rear": 400}
        ),
        hp=120,
        ht=12,
        armor=read_armor("20/10/5"),
        dodge=8,
        engineering=14,
        thrust=4,
        position=Position(at=Point(0, 0), heading=2, velocity=4),
        weapons=(
            Weapon(name="Phaser", damage="6d×6 burn", skill=14, accuracy=2, power=Fraction(100)),
            Weapon(name="Torpedo", damage="6d×7(2) cr ex", skill=12, ammo=3),
        ),
    ),
    GurpsUnit(
        name="Marauder",
        side="Raiders",
        shield=Depleting(dr=100, facings=2),
        hp=110,
        ht=11,
        armor=read_armor("15/10/5"),
        dodge=7,
        thrust=4,
        position=Position(at=Point(18, 8), heading=9, velocity=4),
        weapons=(Weapon(name="Disruptor", damage="6d×6 burn", skill=14),),
    ),
)
