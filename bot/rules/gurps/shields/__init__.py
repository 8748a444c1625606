"""Every kind of GURPS shield."""

from typing import Annotated, get_args

from pydantic import Field

from bot.rules.gurps.shields.base import ShieldEdit, Unshielded
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.energy_levels import EnergyLevels
from bot.rules.gurps.shields.semi_ablative import SemiAblative
from bot.rules.gurps.shields.video_game import VideoGame
from bot.rules.values.refusal import Refusal

AnyShield = Annotated[Depleting | EnergyLevels | VideoGame | SemiAblative | Unshielded, Field(discriminator="kind")]

KINDS: dict[str, type[AnyShield]] = {
    kind.model_fields["kind"].default: kind for kind in get_args(get_args(AnyShield)[0])
}


def new_shield(kind: str, figures: ShieldEdit) -> AnyShield:
    """A shield of this kind with these figures, and the usual ones for the rest."""
    return KINDS[kind].model_validate({"dr": figures.dr} if figures.dr else {}).edited(figures, None)


def in_place_of(old: AnyShield, kind: str, figures: ShieldEdit) -> AnyShield:
    """Build a shield of another kind to replace an old one.

    It has lost the same share of its points as the old one. If `figures` gives no DR, it has the old one's.
    """
    if "dr" not in KINDS[kind].editable:
        return new_shield(kind, figures)
    dr = figures.dr or old.figures().get("dr")
    if not dr:
        raise Refusal("shield_needs_a_figure", kind=kind)
    new = new_shield(kind, figures.but(dr=dr)).but(model=old.model)
    full = sum(gauge.normal for gauge in old.gauges())
    left = sum(gauge.current for gauge in old.gauges())
    return new.worn_to(left, full) if left < full else new
