"""Every kind of GURPS shield."""

from typing import Annotated, get_args

from pydantic import Field

from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.energy_levels import EnergyLevels
from bot.rules.gurps.shields.semi_ablative import SemiAblative
from bot.rules.gurps.shields.unshielded import Unshielded
from bot.rules.gurps.shields.video_game import VideoGame

AnyShield = Annotated[Depleting | EnergyLevels | VideoGame | SemiAblative | Unshielded, Field(discriminator="kind")]

KINDS: dict[str, type[AnyShield]] = {
    kind.model_fields["kind"].default: kind for kind in get_args(get_args(AnyShield)[0])
}
