"""A GURPS unit's choices: its deeds, how its attacks can be aimed, and what they are likely to do."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from math import ceil

from bot.rules import actions
from bot.rules.allowance import has_some_left
from bot.rules.base_unit import Aim, Weapon
from bot.rules.choices.forecast import AimOptions, Band, Circumstances, Forecast, LikelyHit, Matchup, Reaches
from bot.rules.choices.loot import gifts
from bot.rules.gurps.damage_notation import read_stored_damage
from bot.rules.gurps.defences import Threat, defence_rolls
from bot.rules.gurps.explosions import explodes, explosion_of, fragments_in
from bot.rules.gurps.facings import FACINGS, read_facing
from bot.rules.gurps.gurps_unit import GurpsUnit, Supply
from bot.rules.gurps.shields.base import Blow, Transfers
from bot.rules.gurps.shields.personal import PersonalScreen
from bot.rules.gurps.shields.powered import PoweredScreen
from bot.rules.gurps.to_hit import can_be_aimed, for_range, hits_scored, range_bands
from bot.rules.gurps.weakness import weakness_to
from bot.rules.moves.gurps.hits import damage_of, protection_among
from bot.rules.moves.gurps.screens import ways_to_recharge
from bot.rules.moves.gurps.shots import against_the_target, shot_of, weapon_of
from bot.rules.state.encounter import Header
from bot.rules.state.gate import hindrance
from bot.rules.values.effects import of_kinds
from bot.rules.values.locations import CALLS, SECTIONS, TO_HIT
from bot.rules.values.reach import Reach
from bot.rules.values.status import COVER
from bot.rules.values.success import every_roll

_ALLIES_OFFERED = 10
_BANDS = 22  # of range, which with a weapon's own two fit one menu
_RINGS = 4  # of range, on the map


def deeds(unit: GurpsUnit, allies: Sequence[GurpsUnit]) -> Iterator[actions.Part]:
    """What the unit might do with its gear, its screens and its conditions, with the likeliest first."""
    yield from _standing_up(unit)
    yield from (actions.Reload(unit=unit.id, name=weapon) for weapon in unit.spent)
    yield from _uses(unit, allies)
    yield from _taking_shelter(unit, COVER, "prone")
    yield from _on_its_screens(unit)
    yield from gifts(unit, allies)
    others = (tag.name for tag in unit.status.conditions if tag.name != "prone")
    yield from (actions.SetCondition(unit=unit.id, name=name, remove=True) for name in others)


def is_rare(unit: GurpsUnit, deed: actions.Action) -> bool:
    """Say whether the deed is seldom wanted.

    Those are lowering a screen, switching one facing, a standing order, a transfer from a weaker facing, and a gift.
    """
    if isinstance(deed, actions.Give):
        return True
    if isinstance(deed, actions.Switch):
        return not deed.up or deed.facing is not None
    if isinstance(deed, actions.ShiftPower) and deed.source:
        donors = {gauge.name: gauge.current for gauge in unit.shield.gauges() if gauge.name != deed.to}
        return donors[deed.source] < max(donors.values())
    return isinstance(deed, actions.Recharge) and bool(deed.repeat)


def group_deeds(units: Sequence[GurpsUnit]) -> Iterator[actions.Action]:
    """Reload an empty weapon for each unit that has the time, have the prone get up, or have all take cover."""
    empty = [reload for unit in units if has_some_left(unit) for reload in islice(_needed_reloads(unit), 1)]
    prone = [deed for unit in units for deed in _standing_up(unit)]
    exposed = [deed for unit in units for deed in _taking_shelter(unit, COVER)]
    yield from (actions.together(parts) for parts in (empty, prone, exposed) if parts)


def _needed_reloads(unit: GurpsUnit) -> Iterator[actions.Reload]:
    return (actions.Reload(unit=unit.id, name=weapon.name) for weapon in unit.weapons if unit.shots_left(weapon) == 0)


def _standing_up(unit: GurpsUnit) -> Iterator[actions.SetCondition]:
    if unit.status.has("prone") and not unit.sits_out:
        yield actions.SetCondition(unit=unit.id, name="prone", remove=True)


def _taking_shelter(unit: GurpsUnit, *ways: str) -> Iterator[actions.SetCondition]:
    if not (unit.is_a_vessel or hindrance(unit)):
        yield from (actions.SetCondition(unit=unit.id, name=way) for way in ways if not unit.status.has(way))


def _uses(unit: GurpsUnit, allies: Sequence[GurpsUnit]) -> Iterator[actions.UseSupply]:
    for supply in unit.supplies:
        use = actions.UseSupply(unit=unit.id, name=supply.name)
        yield use
        if supply.points and not supply.layer:
            inner = unit.layers if unit.shield.gauges() else unit.layers[1:]
            yield from (use.but(layer=layer.name) for layer in inner if layer.points < layer.dr)
        if supply.points or supply.hp:
            in_need = [ally for ally in allies if _is_in_need(ally, supply)]
            yield from (use.but(target=ally.id) for ally in in_need[:_ALLIES_OFFERED])


def _is_worn(unit: GurpsUnit) -> bool:
    return any(gauge.current < gauge.normal for gauge in unit.shield.gauges())


def _is_in_need(unit: GurpsUnit, supply: Supply) -> bool:
    is_worn = any(gauge.current < gauge.normal for gauge in unit.condition().pools)
    return bool((supply.points and is_worn) or (supply.hp and unit.current_hp < (unit.hp or 0)))


def _on_its_screens(unit: GurpsUnit) -> Iterator[actions.Part]:
    shield = unit.shield
    mending, overcharging = _transfers(unit)
    yield from mending
    if _is_worn(unit):
        yield from _recharges(unit, actions.Recharge(unit=unit.id))
    if isinstance(shield, PersonalScreen):
        yield from (actions.ShiftPower(unit=unit.id, to=side) for side in (*FACINGS[2], "even"))
    yield from overcharging
    standing = _recharges(unit, actions.Recharge(unit=unit.id, repeat=True))
    yield from (recharge for recharge in standing if recharge.drop != "facing")
    if shield.has_standing_order:
        yield actions.Recharge(unit=unit.id, repeat=False)
    yield from _switches(unit)
    if isinstance(shield, PoweredScreen):
        yield from (actions.Repair(unit=unit.id, facing=facing) for facing in shield.burned_out)


def _switches(unit: GurpsUnit) -> Iterator[actions.Switch]:
    """Raise or lower the whole screen, or one facing of it. Raising also ends a standing order to drop it."""
    shield = unit.shield
    facings = shield.facing_names if isinstance(shield, PoweredScreen) and shield.facings > 1 else ()
    is_all_up = all(gauge.up for gauge in shield.gauges()) and not shield.has_standing_order
    for up in (False,) if is_all_up else (True, False):
        yield from (actions.Switch(unit=unit.id, up=up, facing=facing) for facing in (None, *facings))


def _transfers(unit: GurpsUnit) -> tuple[list[actions.ShiftPower], list[actions.ShiftPower]]:
    """The transfers that mend a facing, from any other, and those that overcharge a whole one, from the strongest."""
    mending, overcharging = list[actions.ShiftPower](), list[actions.ShiftPower]()
    if isinstance(unit.shield, Transfers) and (unit.transfer_skill is not None or unit.shield.transfers_without_a_roll):
        weakest_first = sorted(unit.shield.gauges(), key=lambda gauge: gauge.current)
        strongest_first = [gauge.name for gauge in sorted(weakest_first, key=lambda gauge: -gauge.current)]
        for receiver in weakest_first:
            shift = actions.ShiftPower(unit=unit.id, to=receiver.name)
            if receiver.current < receiver.normal:
                mending += [shift.but(source=donor) for donor in strongest_first if donor != receiver.name]
            else:
                overcharging.append(shift)
    return mending, overcharging


def _recharges(unit: GurpsUnit, recharge: actions.Recharge) -> tuple[actions.Recharge, ...]:
    screen = unit.shield
    return ways_to_recharge(unit, screen, recharge) if isinstance(screen, PoweredScreen) else ()


def smallest_deeds(unit: GurpsUnit) -> Iterator[actions.Part]:
    screen = unit.shield
    if isinstance(screen, Transfers):
        skill = None if unit.transfer_skill else 10  # any will do, since the form asks for it
        yield from (actions.ShiftPower(unit=unit.id, to=side, amount=1, skill=skill) for side in screen.facing_names)
    if isinstance(screen, PoweredScreen) and screen.mw_per_point and _is_worn(unit):
        yield actions.Recharge(unit=unit.id, divert=screen.mw_per_point)


def aims(attacker: GurpsUnit, weapon: Weapon, target: GurpsUnit) -> dict[Aim, str]:
    facings = target.shield.facing_names
    return dict.fromkeys([Aim(facing=facing) for facing in facings] if len(facings) > 1 else [Aim()], weapon.damage)


def aim_options(weapon: Weapon, target: GurpsUnit | None) -> AimOptions:
    damage = read_stored_damage(weapon.damage)
    has_sections = target and target.armor.has_sections
    on_the_target = (call for call in CALLS if target is None or (call in SECTIONS) == has_sections)
    calls = [call for call in on_the_target if can_be_aimed(damage, call)]
    return AimOptions(
        bands=() if weapon.is_melee else _bands(weapon.reach),
        locations={} if damage.location else {call: TO_HIT.get(call, 0) for call in calls if call != "torso"},
        accuracy=weapon.accuracy,
        explodes=explodes(damage),
        has_fragments=explodes(damage) and bool(fragments_in(damage)),
    )


@lru_cache(maxsize=256)
def _bands(reach: Reach | None) -> Sequence[Band]:
    """The range bands out to the weapon's reach, with one more edge at the last yard of full damage."""
    edges = set(map(Fraction, islice(range_bands(), _BANDS)))
    if reach:
        full_damage = Fraction(ceil(reach.half) - 1) if reach.half else None
        edges = {edge for edge in (*edges, full_damage, reach.most) if edge and edge <= reach.most}
    return [Band(edge, for_range(edge), bool(reach and reach.halves(edge))) for edge in sorted(edges)]


def forecast(
    header: Header, attack: actions.Attack, attacker: GurpsUnit, target: GurpsUnit | None, acting: Circumstances
) -> Forecast | None:
    damage = damage_of(attack, 1)
    weapon = weapon_of(attacker, attack)
    on_the_roll = of_kinds(acting.on_the_attacker, "to_hit") + against_the_target(weapon, attack, acting.on_the_target)
    shot = shot_of(attacker, attack, target.size if target else 0, damage.location, on_the_roll)
    level = shot.to_hit.level
    near_miss = shot.to_hit.chance_of_a_near_miss
    to_hit = shot.to_hit.chance
    hits = sum(
        chance / to_hit * hits_scored(check, damage.location, shot.shots, attack.recoil)
        for check, chance in every_roll(level)
    )
    parts = [(part, 2 if shot.halved else 1) for part in damage.parts]  # each with what its roll is divided by
    fragments = explosion_of(damage).fragments if attack.blast else None
    if fragments:  # one is sure to hit
        parts.append((fragments, 1))
    average = [part.average // divisor for part, divisor in parts]
    best = [part.most // divisor for part, divisor in parts]
    unamped, amp = list(average), attacker.ready_amp
    average[0] += amp
    best[0] += amp
    if target is None:
        return Forecast(to_hit, LikelyHit(sum(average)), hits=hits, roll=shot.to_hit, near_miss=near_miss, amp=amp)

    side = next((each.facing for each in attack.blast if each.unit == attack.target), None) or attack.facing
    facing = read_facing(side, target.shield.facing_names)
    called = target.place_struck(damage.location, side)
    location = None if called == "random" else called
    protection = protection_among(acting.on_the_target, target)

    def blows(rolls: list[int]) -> list[Blow]:
        pairs = zip(parts, rolls, strict=True)
        return [Blow(points, part, facing, attack.bypass, (), location, protection) for (part, _), points in pairs]

    def landing(rolls: list[int]) -> LikelyHit:
        struck = target
        for blow in blows(rolls):
            struck, _ = struck.take(blow, attack.wounding)
        return LikelyHit(sum(rolls), struck.condition())

    threat = Threat(weapon.is_melee, of_kinds(acting.on_the_target, "dodge"))
    defence = None if attack.blast else next(iter(defence_rolls(target, threat)), None)
    return Forecast(
        to_hit,
        landing(average),
        landing(best),
        before=target.condition(),
        hits=hits,
        dodge=defence.chance if defence else 0,
        defence=defence.defence if defence else "dodge",
        roll=shot.to_hit,
        near_miss=near_miss,
        influences=(threat.influences if defence else ()) + protection,
        amp=amp,
        matchup=_matchup(target, blows(unamped)) if has_weaknesses(target) else None,
    )


def has_weaknesses(unit: GurpsUnit) -> bool:
    return bool(unit.layers or unit.kinds_known or unit.shield.adapts)


def _matchup(target: GurpsUnit, blows: Sequence[Blow]) -> Matchup | None:
    """Find the target's first bar that is up, and what these blows, which are the parts of one hit, do to it."""
    first = blows[0]
    for pool in target.pools:
        if pool.gauges() and pool.gauge_on(first.facing).up and pool.lets_by(first) != "screens down":
            meeting = [blow for blow in blows if not pool.lets_by(blow)]
            times = pool.multiplier(meeting[0]) if meeting else None
            return Matchup(pool.gauge_on(first.facing).name, times, sum(map(pool.wear, meeting)))
    if not target.hp:
        return None
    return Matchup("HP", weakness_to(target.weakness, first.damage), sum(map(target.hp_lost_to, blows)))


def reaches(header: Header, unit: GurpsUnit) -> Reaches:
    facings = unit.shield.facing_names
    edges = {edge for weapon in unit.weapons if weapon.reach for edge in (weapon.reach.half, weapon.reach.most) if edge}
    ranges = [float(edge / header.scale) for edge in sorted(edges)[:_RINGS]] if header.scale else []
    return Reaches(facings if len(facings) > 1 else (), ranges)
