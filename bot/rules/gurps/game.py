"""GURPS, as the shared moves see it."""

from bot.rules import actions
from bot.rules.encounter.game import Game
from bot.rules.gurps import console, measuring, orders
from bot.rules.gurps.moves import answers, attacks, conditions, editing, screens
from bot.rules.gurps.notation import is_notation, read_stored_damage, stands_for_a_weapon
from bot.rules.gurps.unit import GurpsUnit


def _beyond_its_figures(unit: GurpsUnit, action: actions.Action) -> str | None:
    if isinstance(action, actions.SetCondition):
        return conditions.beyond_its_figures(unit, action)
    return screens.beyond_its_figures(unit, action)


GURPS: Game[GurpsUnit] = Game(
    hit=attacks.hit,
    attack=attacks.attack,
    defend=answers.defend,
    roll_what_is_owed=conditions.roll_what_is_owed,
    repair=screens.repair,
    switched=screens.switched,
    restored=screens.restored,
    edited=editing.edited,
    orders=orders.orders,
    least_orders=orders.least_orders,
    aims=console.aims,
    attack_options=console.ATTACK_OPTIONS,
    forecast=console.forecast,
    measure=" yd",
    measured=measuring.measured,
    needs_a_range=lambda header: bool(header.scale),
    caught_around=measuring.caught_around,
    reaches=measuring.reaches,
    read_damage=read_stored_damage,
    is_notation=is_notation,
    checked_weapon=editing.checked_weapon,
    check_limits=editing.check_limits,
    needs_a_gm=editing.needs_a_gm,
    beyond_its_figures=_beyond_its_figures,
    stands_for_a_weapon=stands_for_a_weapon,
    group_orders=orders.group_orders,
    sights=console.sights,
    dice_count_is_secret=False,  # it follows from the damage alone
)
