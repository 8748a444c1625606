"""Every kind of GURPS shield."""

from typing import Annotated, get_args

from pydantic import Field

from bot.rules.gurps.shields.base import ShieldEdit, Unshielded
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.energy_levels import EnergyLevels
from bot.rules.gurps.shields.semi_ablative import SemiAblative
from bot.rules.gurps.shields.video_game import VideoGame

AnyShield = Annotated[Depleting | EnergyLevels | VideoGame | SemiAblative | Unshielded, Field(discriminator="kind")]

KINDS: dict[str, type[AnyShield]] = {
    kind.model_fields["kind"].default: kind for kind in get_args(get_args(AnyShield)[0])
}


def new_shield(kind: str, figures: ShieldEdit) -> AnyShield:
    """A shield of this kind with these figures, and the usual ones for the rest."""
    return KINDS[kind].model_validate({"dr": figures.dr} if figures.dr else {}).edited(figures, None)
