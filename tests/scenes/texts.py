"""Reading stat blocks with no server, and seeded units with every figure and awkward names."""

from fractions import Fraction

from bot.rules import Armor, GurpsUnit, Point, Position, Protection, Reach, Ship, ShipEdit, Sortie, Supply, Tag, Weapon
from bot.rules.effect_text import read_effects
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.damage_notation import read_damage
from bot.rules.gurps.shields import KINDS, new_shield
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.shields.variants import read_variants
from bot.rules.gurps.traits import read_traits
from bot.rules.gurps.weakness import read_weakness
from bot.rules.thrust.system_damage import lost_by_hand
from bot.rules.thrust.system_text import read_systems
from bot.rules.values.locations import LOCATIONS
from bot.rules.values.names import folded, tidy
from bot.rules.values.reach import read_reach
from bot.scenes.figures import Notes
from bot.scenes.lines import cleaned
from bot.scenes.ready_fights import no_roster
from bot.scenes.scene import read_blocks
from bot.scenes.units import mustered
from tests.layers import layered


def read(text, roster=no_roster):
    """The units of a text, and the notes on it."""
    notes = Notes()
    return [each.unit for each in mustered(read_blocks(cleaned(text), roster, notes)[0])], notes


def only_unit(text):
    (unit,), _ = read(text)
    return unit


_WORDS = [
    "Grunt", "von Arn", "Zoë", "船", "O’Hara", "HP", "DR 4", "Party", "Scene:", "Side", "Shield", "x6", "3x", "12",
    "(2)", "[x]", "**b**", "_i_", "`c`", '"Q"', '"', "a;b", "c,d", "Dr.", "#1", "-", "@everyone", "Notes", "Supply",
    "Reach 1", "points 3", "at 1,2", "50 points", "|", "Weapon", "Attacks", "ranged", "Dodg", "(", ")", "–", ":",
    "2d", "or", "🚀",
]  # fmt: skip
_DAMAGES = [
    "3d+1 pi", "6dx5(2) burn sur", "8d cr ex [2d]", "3d burn linked 2d cr", "5", "2d", "1d-1(0.5) cut dkb", "4d(∞) imp",
    "2d pi++ skull", "1d kb", "2d cut or ranged", "12 tox (poison)", "1d pi-", "2d burn max", "6dx1.5 cr",
]  # fmt: skip
_SHEETS = [
    "none",
    "2x beam 3 FP-FS, beam 1, beam 1 F, 3x pds, advanced fire control, advanced drive 4, ftl, vapor shroud",
    "2x salvo launcher F 3 loads, salvo launcher, magazine 2 loads, hangar, empty hangar, hangar with 4 fighters",
    "pulser S AP-FP/FS, class 7 beam (no rule), mine layer A, needle F, drive 0",
]


def a_name(random):
    return tidy(" ".join(random.sample(_WORDS, random.choice([1, 1, 2, 3]))))


def _names(random, most):
    return {folded(name): name for name in (a_name(random) for _ in range(random.randint(0, most)))}.values()


def _maybe(random, *values):
    return random.choice([None, *values])


def _in_common(random):
    at = Point(random.randint(-9000, 9000) / 100, float(random.randint(-50, 50)))
    return {
        "name": a_name(random),
        "side": _maybe(random, "Guards", a_name(random)),
        "visibility": random.choice(["open", "masked", "unseen"]),
        "speed": _maybe(random, Fraction(21, 4), Fraction(16, 3)),
        "auto_roll": _maybe(random, True, False),
        "attacks": _maybe(random, 1, 3),
        "seats": _maybe(random, 1, 3),
        "position": _maybe(random, Position(at=at), Position(at=at, heading=random.randint(1, 12), velocity=3)),
    }


def _shield(random, *, is_worn):
    kind = random.choice(list(KINDS))
    figures = {
        "dr": random.choice([1, 20, 1200]),
        "facings": _maybe(random, 2, 4, 6),
        "levels": _maybe(random, 3),
        "toughness": _maybe(random, 7),
        "pool": _maybe(random, 90),
        "power": _maybe(random, Fraction(25, 2)),
        "spare_power": _maybe(random, Fraction(100)),
        "delay": _maybe(random, 0, 2, 5),
        "rate": _maybe(random, 0, 25),
        "model": _maybe(random, a_name(random)),
        "overflow": _maybe(random, True),
        "variants": _maybe(random, read_variants("kinetic, adjustable, safety-switch")),
        "divisors_wear": _maybe(random, False),
        "weakness": _maybe(random, read_weakness("burn x2, pi+ x0.5, cr x0, tox x1/3, ion passes")),
    }
    if kind == "video-game" and random.random() < 0.3:
        figures["variants"] = read_variants("adaptive, amp 25, nova 4d burn ex [1d] linked 1d tox viral")
    shield = new_shield(kind, ShieldEdit(**{key: figures[key] for key in KINDS[kind].editable if key in figures}))
    for gauge in shield.gauges() if is_worn else ():
        facing = gauge.name if len(shield.facing_names) > 1 else None
        shield = shield.edited(ShieldEdit(points=random.randint(0, gauge.normal)), facing)
    return shield


def _layers(random, *, is_worn):
    names = random.sample(
        ["Barrier", "Armor", "Dodge", "Hull plate 2", "Zoë's ward", "Flux", "Nova field"], random.randint(0, 4)
    )
    figures = ["", ", rate 20, delay 3, cor x2", ", overflow, delay 2, ion passes", ", amp 5, nova 2d cr ex, velocity"]
    wear = ", points 7" if is_worn else ""
    return tuple(
        layered(layers=f"{name} 30{random.choice(figures)}{random.choice(['', wear])}").layers[0] for name in names
    )


def _supply(random, name):
    count, points, shield = random.randint(1, 4), _maybe(random, 20), _shield(random, is_worn=False).but(model="")
    if shield.gauges() and random.random() < 0.3:
        return Supply(name=name, count=count, shield=shield)
    return Supply(
        name=name,
        count=count,
        points=points,
        hp=_maybe(random, 5),
        layer=points and _maybe(random, "Hull plate 2", a_name(random)),
    )


WITH_EFFECTS = (
    Tag(name="cover", effects=read_effects("to be hit -2")),
    Tag(name="On fire", ticks=3, effects=read_effects("each turn 1d+1 burn, each turn 2 tox, no recharge, dr -1")),
    Tag(name="nebula -3 to hit"),
)


def _armor(random):
    def protection():
        against = random.choice([{}, {}, {"pi": 9, "cut": 9}, {"burn": 0, "cr": 12}, {"pi": 3}])
        return Protection(dr=random.randint(0, 30), against=against, flexible=random.random() < 0.3)

    places = random.sample([each for each in LOCATIONS if each != "torso"], random.choice([0, 0, 1, 4]))
    whole = Armor(**dict(protection()), locations={place: protection() for place in places})
    return random.choice([Armor(), read_armor("20/10/5"), whole, whole])


def _weapon(random, name):
    return Weapon(
        name=name,
        damage=str(read_damage(random.choice(_DAMAGES))),
        skill=_maybe(random, 12),
        shots=random.choice([1, 9]),
        recoil=random.choice([1, 2]),
        accuracy=random.choice([0, 3]),
        reach=_maybe(
            random, Reach(most=2), read_reach("C,1"), read_reach("melee 5"), Reach(half=Fraction(3, 2), most=1900)
        ),
        ammo=_maybe(random, 1, 3000),
        power=_maybe(random, Fraction(1, 2)),
    )


def a_gurps_unit(random, *, is_worn=True):
    hp = _maybe(random, 10, 1500)
    unit = GurpsUnit(
        **_in_common(random),
        hp=hp,
        shield=_shield(random, is_worn=is_worn),
        layers=_layers(random, is_worn=is_worn),
        weakness=random.choice([{}, {"burn": 1.5, "viral": 0}]),
        armor=_armor(random),
        body=random.choice(["living", "unliving", "homogenous", "diffuse"]),
        traits=read_traits(random.choice(["none", "hpt, no vitals, htk 2", "lpt, no brain, hts 1"])),
        size=random.choice([0, -2, 3]),
        weapons=tuple(_weapon(random, name) for name in _names(random, 3)),
        supplies=tuple(_supply(random, name) for name in _names(random, 2)),
        **{figure: _maybe(random, 11) for figure in ("ht", "dodge", "engineering", "electronics", "thrust")},
        **{figure: _maybe(random, 9) for figure in ("move", "parry", "block")},
    )
    if not is_worn:
        return unit
    tags = (Tag(name="prone"), Tag(name="hidden", ticks=2), Tag(name="Marked; twice"), *WITH_EFFECTS)
    status = unit.status.but(conditions=tuple(random.sample(tags, random.randint(0, 3))))
    return unit.but(current_hp=random.randint(-hp, hp) if hp else 0, status=status)


def a_ship(random, *, is_worn=True):
    if random.random() < 0.1:
        return Ship(**_in_common(random), hull=random.randint(1, 6), sortie=Sortie())
    generators = random.randint(0, 3)
    fitting = ShipEdit(
        rows=_maybe(random, 3),
        armor=_maybe(random, (4,), (4, 2)),
        generators=generators,
        screen=_maybe(random, "advanced") if generators else None,
        systems=read_systems(random.choice(_SHEETS)),
        parties=_maybe(random, 2),
    )
    salvos = ["2x beam 3, railgun 2", "2x torpedo", "heavy missile"]
    weapons = tuple(Weapon(name=name, damage=random.choice(salvos)) for name in _names(random, 2))
    ship = Ship(**_in_common(random), hull=random.choice([1, 24]), weapons=weapons).edited(fitting)
    if not is_worn:
        return ship
    if ship.systems:
        ship = lost_by_hand(ship, random.choice(ship.systems).name + random.choice(["", " beyond repair"]))
    ship = ship.but(current_armor=tuple(random.randint(0, boxes) for boxes in ship.armor))
    return ship.edited(ShipEdit(current_hull=random.randint(0, ship.hull), working=random.randint(0, generators)))


def a_unit(random, *, is_worn=True):
    return (a_ship if random.random() < 0.3 else a_gurps_unit)(random, is_worn=is_worn)
