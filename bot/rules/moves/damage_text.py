"""Reading damage for a unit's game. Damage from the other game is refused as such, and not as a typing slip."""

from bot.rules.gurps.damage import Damage
from bot.rules.gurps.damage_notation import read_damage
from bot.rules.thrust.salvo import Salvo, names_a_weapon, read_salvo
from bot.rules.values.refusal import Refusal


def damage_for(typed: str) -> Damage:
    """Read damage that is aimed at a GURPS unit."""
    if names_a_weapon(typed):
        raise Refusal("thrust_damage_on_gurps", typed=typed)
    return read_damage(typed)


def salvo_for(typed: str) -> Salvo:
    """Read damage that is aimed at a Full Thrust ship."""
    try:
        return read_salvo(typed)
    except Refusal as not_a_salvo:
        try:
            damage_for(typed)
        except Refusal:
            raise not_a_salvo from None
        raise Refusal("gurps_damage_on_ship", typed=typed) from None
