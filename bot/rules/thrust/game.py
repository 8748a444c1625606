"""Full Thrust, as the shared moves see it."""

from bot.rules.damage_text import salvo_for
from bot.rules.encounter.game import Game, Launchers
from bot.rules.thrust import console, defence, launchers, loading, measuring
from bot.rules.thrust.moves import editing, firing, homing, ordnance, repairs, screens
from bot.rules.thrust.salvo import is_notation, yields_to_a_name
from bot.rules.thrust.ship import Ship
from bot.rules.thrust.weapons import EVERY_GUN

FULL_THRUST: Game[Ship] = Game(
    hit=firing.hit,
    attack=firing.attack,
    defend=ordnance.defend,
    repair=repairs.damage_control,
    switched=screens.switched,
    restored=repairs.restored,
    edited=editing.edited,
    orders=console.orders,
    aims=console.aims,
    attack_options=console.ATTACK_OPTIONS,
    forecast=console.forecast,
    measure='"',
    measured=measuring.measured,
    needs_a_range=lambda header: True,
    caught_around=measuring.caught_around,
    reaches=measuring.reaches,
    launchers=Launchers(launchers.ready, launchers.named, launchers.having_launched, homing.arrive),
    read_damage=salvo_for,
    is_notation=is_notation,
    yields_to_a_name=yields_to_a_name,
    checked_weapon=editing.checked_weapon,
    check_limits=editing.check_limits,
    needs_a_gm=editing.needs_a_gm,
    arsenal=console.arsenal,
    mounted=loading.mounted,
    defenders=defence.defenders,
    sights=console.sights,
    systems_to_suggest=console.system_names,
    damage_to_suggest=[str(gun) for gun in EVERY_GUN],
)
