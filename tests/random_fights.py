"""Seeded random fights, for the tests of what must always hold."""

from contextlib import suppress
from fractions import Fraction
from functools import cache
from random import Random

from bot.rules import (
    Course,
    Depleting,
    Destination,
    Dice,
    Encounter,
    EnergyLevels,
    Group,
    GurpsUnit,
    Launching,
    Point,
    Position,
    Reach,
    Refusal,
    SceneClock,
    Script,
    Sealed,
    SemiAblative,
    Ship,
    Supply,
    VideoGame,
    WhenCondition,
    WhenEffect,
    WhenLine,
    actions,
    apply,
    read_systems,
)
from bot.rules.base_unit import Weapon
from bot.rules.choices.choice import Viewer
from bot.rules.choices.choice_list import choices
from bot.rules.choices.deadline import deadline_steps
from bot.rules.effect_text import read_effects
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.shields.layers import layers_from
from bot.rules.gurps.shields.shield_text import read_layers
from bot.rules.gurps.traits import read_traits
from bot.rules.state.party import Audience, Party
from bot.rules.thrust.arcs import ARCS
from bot.rules.thrust.ship import ShipEdit
from bot.rules.values.reach import read_reach

RIFLE = Weapon(
    name="Rifle", damage="5d pi", skill=15, shots=5, recoil=2, accuracy=3, reach=Reach(half=5, most=50), ammo=12
)
CANNON = Weapon(name="Cannon", damage="6dx2 cr ex [2d] linked 2d burn", skill=15, power=Fraction(10))
SWORD = Weapon(name="Sword", damage="3d cut", skill=15, reach=read_reach("melee 12"))
SPARE = Supply(name="Spare", count=1, shield=VideoGame(dr=30, delay=1, rate=50))
GEAR = {"weapons": (RIFLE, CANNON, SWORD), "supplies": (Supply(name="Kit", count=3, points=5, hp=9), SPARE)}
LAYERS = ["none", "none", "Ward 5, rate 40, overflow, nova 5d burn", "Coil 9, amp 30, adaptive; Plating 20, burn x2"]
LOCATIONS = [None, None, "random", "skull", "arm", "vitals", "rear"]
EFFECTS = [
    "to hit -3, no recharge", "to be hit -2, dodge +1", "dr +5", "each turn 2d burn", "screens down", "screen +1",
    "each turn beam 2, screen -1",
]  # fmt: skip
SHEETS = [
    "",
    "beam 3 FP-FS, beam 1, needle, 2x pds, adfc, fire control, drive 4, 2x hangar, **shroud**",
    "graser 2 F, pulser S, 2x salvo launcher, magazine 3 loads, plasma bolt 2, pds, adfc, advanced fire control",
    "k-gun 1, mkp, 2x scattergun, 2x heavy missile, salvo rack, needle F, hangar, drive 3",
]


def unit(random, ships=0.2):
    dr = random.choice([1, 7, 20, 60, 100])
    powered = {
        "dr": dr,
        "facings": random.choice([1, 2, 4, 6]),
        "levels": random.choice([1, 3, 8]),
        "power": Fraction(25, 2),
        "spare_power": random.choice([None, Fraction(16)]),
    }
    variants = random.choice([(), ("adjustable",), ("kinetic",)])
    identity = {
        "name": f"{random.choice(['Zoë', '**x**', '船'])} {random.randrange(10**6)}",
        "speed": random.choice([None, Fraction(21, 4), Fraction(6)]),
        "side": random.choice([None, "Red", "Blue"]),
        "visibility": random.choice(["open", "open", "masked", "unseen"]),
    }
    if random.random() < ships:
        weapons = (Weapon(name="Guns", damage="2x beam 2, torpedo"),)
        fitted = {"weapons": weapons, "systems": read_systems(random.choice(SHEETS) or None)}
        return Ship(hull=random.randint(1, 60), armor=(3, 1), screen="advanced", generators=2, **fitted, **identity)
    shield = random.choice(
        [
            Depleting(**powered),
            Depleting(**powered),
            EnergyLevels(**powered),
            VideoGame(
                dr=dr,
                overflow=random.random() < 0.5,
                variants=random.choice([variants, ("adaptive", "amp 25", "nova 6d cr ex [1d]")]),
                weakness=random.choice([{}, {"burn": 2, "pi": 0.5, "cr": 0}, {"cut": "passes"}]),
            ),
            SemiAblative(dr=dr, variants=variants),
        ]
    )
    body = {"ht": random.choice([None, 11, 14]), "size": random.choice([0, 0, 2]), "hp": 40}
    body["traits"] = read_traits(random.choice(["none", "hpt, no vitals, htk 2", "lpt, no brain, hts 1"]))
    footwork = random.choice([{"move": 3}, {"move": 5, "parry": 11}, {"move": 12, "parry": 9, "block": 10}])
    armor = read_armor(random.choice(["5/2*", "5/2*", "9/6/3"]))
    body |= {"layers": layers_from(read_layers(random.choice(LAYERS))), "weakness": random.choice([{}, {"burn": 1.5}])}
    return GurpsUnit(shield=shield, armor=armor, dodge=9, engineering=15, **footwork, **body, **GEAR, **identity)


def of_a_firefight(random, encounter, chosen):
    it, people = chosen.id, [unit for unit in encounter.units if isinstance(unit, GurpsUnit)]
    where = {"facing": random.choice(chosen.shield.facing_names), "location": random.choice(LOCATIONS)}
    blast = tuple(
        actions.InBlast(
            unit=unit.id, distance=0 if unit is chosen else random.randint(0, 9), facing=unit.shield.facing_names[0]
        )
        for unit in people
    )
    by, condition = random.choice(people), random.choice(["stunned", "prone", "unconscious", "in *cover*"])
    return [
        actions.Hit(target=it, damage=random.choice(["6dx2 cr", "9d pi and 1d tox"]), bypass=True, **where),
        actions.Hit(target=it, damage="6dx3 cr ex [2d]", blast=blast, bypass=random.random() < 0.5),
        actions.Attack.with_weapon(by, RIFLE, it, range=Fraction(random.choice([2, 7])), aim=True, **where),
        actions.Attack.with_weapon(by, CANNON, it, blast=random.choice([(), blast]), facing=where["facing"]),
        actions.SetCondition(unit=it, name=condition, rounds=random.choice([None, 1, 3])),
        *(actions.SetCondition(unit=it, name=tag.name, remove=True) for tag in chosen.status.conditions),
        *(actions.RollHT(unit=unit.id) for unit in people if unit.status.owed),
        *(actions.Reload(unit=it, name=weapon) for weapon in chosen.spent),
        actions.UseSupply(unit=by.id, name="Kit", target=it),
        actions.SaveSupply(unit=it, name="Kit", count=2),
        actions.EditUnit(
            unit=it, edit=actions.UnitEdit(location="skull", armor=read_armor("12"), ht=random.choice([0, 12]))
        ),
    ]


def with_its_gear(random, encounter, chosen):
    """Layers, swaps, gifts and loot."""
    it, other = chosen.id, random.choice(encounter.units).id
    name = random.choice(["Rifle", "Kit", "Spare", "shield"])
    near = (actions.InBlast(unit=other, distance=1, facing="front"),)
    return [
        actions.EditShield(unit=it, edit=ShieldEdit(), layers=read_layers(random.choice(LAYERS))),
        actions.UseSupply(unit=it, name="Spare"),
        actions.Restore(unit=it, layer="Ward"),
        actions.Give(unit=it, to=other, name=name),
        *(actions.Loot(unit=it, fallen=unit.id, name=name) for unit in encounter.units if unit.has_fallen),
        *(actions.SetOffNova(unit=unit.id, near=near) for unit in encounter.units * 4 if unit.has_a_nova_waiting),
    ]


def of_a_fleet_action(random, encounter, chosen):
    it, ships = chosen.id, [unit for unit in encounter.units if isinstance(unit, Ship)]
    by, names = random.choice(ships), [system.name for system in chosen.systems] or ["generator"]
    aim = {"by": by.id, "target": it, "range": Fraction(random.choice([3, 6, 11, 20]))}
    guns = [system.name for system in by.systems if system.gun] or [None]
    guard = actions.Guard(unit=random.choice([it, by.id]), gun=random.choice(["pds", "beam 1", "scattergun"]), count=1)
    return [
        actions.Attack(arc=random.choice(ARCS), **aim),
        *(actions.Attack(weapon=random.choice(guns), count=random.choice([None, 1]), **aim) for _ in range(3)),
        actions.Attack(weapon="needle", system=random.choice(names), **aim),
        actions.Attack(damage="heavy missile, beam 1", **aim),
        actions.Launch(unit=it, groups=random.choice([None, 1]), recall=random.random() < 0.3),
        actions.Repair(unit=it, system=random.choice(names), parties=random.choice([1, 3])),
        actions.EditShip(unit=it, edit=ShipEdit(**{random.choice(["lost", "repaired"]): random.choice(names)})),
        *(actions.Defend(unit=it, attack=attack.id) for attack in chosen.incoming),
        *(actions.Defend(unit=it, attack=attack.id, guards=(guard,)) for attack in chosen.incoming),
        random.choice([actions.TechShift(), *[actions.Restore(unit=it)] * 5]),
        actions.EditShip(unit=it, edit=ShipEdit(systems=read_systems(random.choice(SHEETS[1:])))),
    ]


def on_the_map(random, encounter, chosen):
    it, other = chosen.id, random.choice(encounter.units)

    def spot():
        return Point(random.randint(-900, 900) / 100, random.randint(-900, 900) / 100)

    turning = Course(turn=random.randint(-1, 1), change=random.randint(-1, 2))
    course = random.choice([turning] if chosen.drive else [Course(to=spot()), Course(follows=other.id)])
    guns = [each.name for each in getattr(chosen, "systems", ()) if each.gun and each.gun.mount.threat]
    launches = tuple(Launching(gun=gun, at=spot()) for gun in random.sample(guns, min(2, len(guns))))
    placing = actions.Place(unit=it, at=spot(), heading=random.randint(1, 12), velocity=random.randint(0, 3))
    if encounter.header.takes_orders:
        plot = actions.Plot(unit=it, orders=Sealed(course=course, launches=launches, readers=(1,)))
        return [plot if chosen.position else placing] * 2 + [actions.Next()]
    return [
        *[placing] * 3,
        actions.Place(unit=it, at=None),
        actions.Configure(
            settings=actions.Settings(order=random.choice(["plotted", "free"]), scale=random.choice([0, 1, 1]))
        ),
        actions.EditUnit(unit=it, edit=actions.UnitEdit(thrust=random.choice([0, 1, 4]))),
        actions.Attack(by=other.id, target=it)
        if isinstance(chosen, Ship)
        else actions.Attack.with_weapon(other, CANNON, it, centred=random.random() < 0.5),
    ]


def on_the_ground(random, encounter, chosen):
    """Zones, conditions that have effects, moves and melee."""
    it, other, name = chosen.id, random.choice(encounter.units), random.choice(["Fog", "*Mines*", "Wall"])
    at = Point(random.randint(-9, 9), random.randint(-9, 9))
    effect = read_effects("blocks fire" if name == "Wall" else random.choice(EFFECTS))
    circle = {"at": at, "radius": Fraction(random.randint(0, 8))} if name == "Wall" or chosen.position else {}
    zone = actions.SetZone(name=name, effect=effect, visibility=random.choice([None, None, "unseen"]), **circle)
    way = random.choice(["to", "to", "away from"])
    places = [Destination(way=way, **each) for each in ({"at": at}, {"unit": other.id}, {"zone": name})]
    facing = chosen.shield.facing_names[0] if isinstance(chosen, GurpsUnit) else None
    answers = [
        actions.Defend(unit=unit.id, attack=attack.id, using=random.choice(["parry", "block"]))
        for unit in encounter.units
        for attack in unit.incoming
        if attack.is_melee
    ]
    return [
        *[zone] * 2,
        random.choice([actions.SetZone(name=name, remove=True), actions.Discover(zones=(name,))]),
        actions.SetCondition(unit=it, name="hexed", effect=effect, rounds=random.choice([None, 1, 2])),
        actions.SetCondition(unit=it, name="cover"),
        *(
            actions.Move(unit=it, to=place)
            for place in places * 2
            if chosen.position and not encounter.header.is_plotted
        ),
        *[actions.Move(unit=it, to=Destination(way="behind", zone="Wall"))] * bool(chosen.position),
        *[actions.Attack.with_weapon(other, SWORD, it, facing=facing)] * (2 if facing else 0),
        *answers * 3,
    ]


def with_a_script(random, encounter, ships):
    """A unit that is to come, and some `When` lines about it and the others."""
    ids = [-1, *(each.id for each in encounter.units)]

    def someone():
        return random.choice([Group(units=tuple(random.sample(ids, 2))), Group(side=random.choice(["Red", "Blue"]))])

    def condition():
        kind = random.choice(
            ["round-begins", "round-ends", "down", "below", "shield-down", "arrives", "reaches", "full"]
        )
        number = 80 if kind == "below" else encounter.header.round + random.randint(0, 2)
        figures = {"number": number, "mark": someone(), "clock": "Scan", "needs_all": random.random() < 0.3}
        return WhenCondition(kind=kind, who=someone(), **figures)

    def effect():
        kind = random.choice(["say", "reveal", "arrives", "leaves", "wins"])
        return WhenEffect(kind=kind, who=Group(units=(random.choice(ids),)), text="*Red*")

    arrival = WhenEffect(kind="arrives", who=Group(units=(-1,)))
    lines = [WhenLine(text="When", condition=condition(), effects=each) for each in [(arrival, effect()), (effect(),)]]
    script = Script(goals=("Win",), clocks=(SceneClock(name="Scan", size=2),), lines=tuple(lines))
    return actions.Add(units=(unit(random, ships).but(absence="to-come"),), script=script)


def of_the_story(random, encounter, ships):
    header = encounter.header
    if header.is_decided:
        return random.choice([actions.PlayOn(), actions.End()])
    by_hand = [actions.SetClock(name="Scan", filled=2), actions.FireLine(line=random.randint(0, 3))]
    return random.choice([with_a_script(random, encounter, ships), *(by_hand if header.when_lines else ())])


def between_fights(random, encounter):
    it = random.choice(encounter.units).id
    return random.choice([actions.Mend(unit=it), actions.Repair(unit=it), actions.UseSupply(unit=it, name="Kit")])


def as_its_crew_might(random, encounter, unit):
    """One of the unit's choices. A kind is drawn first, so that the many attacks do not crowd out the rest."""
    viewer = Viewer(encounter, Audience(1, is_gm=True), Party(gms=frozenset({1})))
    listed = choices(viewer, [unit], leaving_out=() if random.random() < 0.3 else {"attack", "seal"})  # which are slow
    if not listed:  # the fight is decided
        return actions.PlayOn()
    kind = random.choice(list(dict.fromkeys(choice.kind for choice in listed)))
    return random.choice([choice.action for choice in listed if choice.kind == kind])


def action(random, encounter):
    """A unit's own choice, or what a GM might type, mistakes and all. One ship at first brings many more."""
    ships = 0.85 if encounter.units and isinstance(encounter.units[0], Ship) else 0.2
    if encounter.units and not encounter.header.live and random.random() < 0.7:
        return between_fights(random, encounter)
    if len(encounter.units) < 3 or not encounter.header.live:
        newcomer = unit(random, ships)
        first = encounter.units[0] if encounter.units else newcomer
        position = Position(at=Point(random.randint(-9, 9), random.randint(-9, 9)))
        return actions.Add(units=(newcomer.but(position=position if first.side == "Red" else None),))
    chosen = random.choice(encounter.units)
    it = chosen.id
    if random.random() < 0.1:
        return as_its_crew_might(random, encounter, chosen)
    if random.random() < (0.3 if encounter.header.is_decided else 0.04):
        return of_the_story(random, encounter, ships)
    has_a_map = encounter.units[0].side == "Red"  # as a third of the fights do
    if random.random() < (0.25 if has_a_map else 0.1):
        return random.choice(on_the_ground(random, encounter, chosen))
    if has_a_map and random.random() < (0.7 if encounter.header.takes_orders else 0.4):
        return random.choice(on_the_map(random, encounter, chosen))
    if isinstance(chosen, Ship):
        own = [
            actions.Hit(target=it, damage=random.choice(["beam 3", "railgun 2, torpedo", "4"])),
            actions.Repair(unit=it, parties=3),
            actions.EditShip(unit=it, edit=ShipEdit(hull=random.randint(1, 40))),
            *of_a_fleet_action(random, encounter, chosen),
        ]
    else:
        facing = random.choice(chosen.shield.facing_names)
        damage = random.choice(["6dx3 burn", "2d+2 pi", "4d(10) cr ex", "3d rad sur", "0", "6dx5(0.5) cut"])
        own = [
            *[actions.Hit(target=it, damage=damage, facing=facing, hits=random.randint(1, 3))] * 3,
            *[actions.ShiftPower(unit=it, to=facing, amount=random.choice([None, 1, 3]))] * 3,
            *[
                actions.Recharge(
                    unit=it,
                    facing=random.choice([None, facing]),
                    divert=Fraction(random.choice([0, 3, 25])),
                    drop=random.choice(["none", "all", "facing"]),
                    repeat=random.choice([None, True, True, False]),
                )
            ]
            * 3,
            actions.Attack(target=it, by=encounter.units[0].id, damage=damage, facing=facing, skill=13, shots=3),
            actions.together(
                actions.Attack(target=it, by=by.id, damage=damage, facing=facing, skill=13) for by in encounter.units
            ),
            *[actions.Defend(unit=it, attack=attack.id) for attack in chosen.incoming],
            actions.Repair(unit=it, facing=facing),
            actions.EditShield(unit=it, edit=ShieldEdit(dr=random.randint(1, 90))),
            actions.EditShield(unit=it, edit=ShieldEdit(facings=random.choice([1, 2, 4, 6]))),
            *random.sample(of_a_firefight(random, encounter, chosen), 7),
            *random.sample(with_its_gear(random, encounter, chosen), 2),
        ]
    rare = [
        actions.Add(units=(unit(random, ships),)),
        actions.Remove(unit=it),
        actions.Switch(unit=it, up=random.random() < 0.7),
        actions.Restore(unit=it, points=5),
        actions.Configure(settings=actions.Settings(order=random.choice(["free", "turns", "sides"]))),
        actions.Configure(settings=actions.Settings(auto_roll=random.choice(["off", "gm", "all"]))),
        next(deadline_steps(encounter.but(units=(chosen.but(crew=(2,)),)), Party(players=frozenset({2})))),
        actions.EditUnit(unit=it, edit=actions.UnitEdit(speed=Fraction(random.randint(0, 9)))),
    ]
    return random.choice([*own, actions.Next(), actions.Next(), *random.sample(rare, 2)])


def dice(random):
    return Dice(iter(lambda: random.randint(1, 6), None))


@cache
def play(seed, length=80):
    """Each legal step, as the encounter before, the action, and the encounter after."""
    random, encounter, steps = Random(seed), Encounter(), []
    for _ in range(length):
        chosen = action(random, encounter)
        with suppress(Refusal):
            later, _ = apply(encounter, chosen, dice(random))
            steps.append((encounter, chosen, later))
            encounter = later
    return tuple(steps)
