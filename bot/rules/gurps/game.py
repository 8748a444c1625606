"""GURPS, as the shared moves see it."""

from bot.rules.encounter.game import Game
from bot.rules.gurps import console
from bot.rules.gurps.moves import attacks, editing, screens
from bot.rules.gurps.notation import is_notation, read_stored_damage
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.gurps.waiting import check_waiting_attacks

GURPS: Game[GurpsUnit] = Game(
    hit=attacks.hit,
    attack=attacks.attack,
    repair=screens.repair,
    switched=screens.switched,
    restored=screens.restored,
    edited=editing.edited,
    orders=console.orders,
    least_orders=console.least_orders,
    aims=console.aims,
    attack_options=console.ATTACK_OPTIONS,
    forecast=console.forecast,
    read_damage=read_stored_damage,
    is_notation=is_notation,
    checked_weapon=editing.checked_weapon,
    check_limits=check_waiting_attacks,
    needs_a_gm=editing.needs_a_gm,
    beyond_its_figures=screens.beyond_its_figures,
    dice_count_is_secret=False,  # it follows from the damage alone
)
