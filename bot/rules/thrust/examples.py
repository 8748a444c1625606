"""The ships of the fleet example. The designs are our own."""

from bot.rules.map.geometry import Point
from bot.rules.map.position import Position
from bot.rules.thrust.ship import Ship, ShipEdit
from bot.rules.thrust.system_text import read_systems


def _ship(name: str, side: str, hull: int, systems: str, **fitting: object) -> Ship:
    return Ship(name=name, side=side, hull=hull, systems=read_systems(systems)).edited(ShipEdit.model_validate(fitting))


_SHIPS = (
    _ship(
        "Aerie", "League", 22, "2x beam 1, beam 2 FP-FS, 3x pds, fire control, drive 2, ftl, 2x hangar", generators=1
    ),
    _ship(
        "Bastion",
        "League",
        20,
        "2x beam 3 FP-FS, beam 2 F-AS, beam 2 AP-F, torpedo F, 2x pds, 2x fire control, drive 4, ftl",
        armor=(4,),
        generators=1,
    ),
    _ship("Curlew", "League", 10, "beam 2 FP-FS, beam 1, 3x pds, adfc, fire control, drive 6, ftl"),
    _ship("Dart", "League", 6, "beam 1, needle F, 2x submunitions FP-FS, fire control, drive 8, ftl"),
    _ship(
        "Viper",
        "Raiders",
        18,
        "2x salvo launcher FP-FS, magazine 5 loads, heavy missile FP-FS, beam 1, 2x pds, 2x fire control, drive 4, ftl",
        armor=(2,),
    ),
    _ship(
        "Warhound",
        "Raiders",
        22,
        "2x k-gun 3 F, k-gun 1, mkp F, 3x scattergun, 2x fire control, advanced drive 4, ftl",
        armor=(3, 2),
    ),
    _ship(
        "Yataghan",
        "Raiders",
        14,
        "graser 2 FP-FS, pulser M, plasma bolt 2 FP-FS, pds, advanced fire control, drive 4, ftl",
        screen="advanced",
    ),
    _ship("Zealot", "Raiders", 7, "pulser S FP-FS, beam 1, pds, fire control, drive 6, ftl"),
)

# The fleets close head on, from the west and the east.
_SPOTS = [(-4, 0), (2, 4), (0, -5), (3, -10), (18, 5), (16, 0), (19, -5), (15, -10)]
FLEET = tuple(
    ship.but(position=Position(at=Point(*spot), heading=3 if ship.side == "League" else 9, velocity=3))
    for ship, spot in zip(_SHIPS, _SPOTS, strict=True)
)
