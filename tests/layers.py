"""Units with layers and spare shields, built from the text that a GM would type."""

from bot.rules import GurpsUnit, Supply, Unshielded
from bot.rules.gurps.shields.layers import layers_from
from bot.rules.gurps.shields.shield_text import read_layers, read_shield
from tests.maps import at


def layered(name="Tom", shield=None, layers="none", x=None, **figures):
    pools = {"shield": read_shield(shield) if shield else Unshielded(), "layers": layers_from(read_layers(layers))}
    return GurpsUnit(name=name, position=None if x is None else at(x, 0), **pools, **{"hp": 100} | figures)


def spare(name, shield, count=1):
    return Supply(name=name, count=count, shield=read_shield(shield))


def bars(fight, unit=1):
    return [gauge.current for gauge in fight.encounter.unit(unit).condition().gauges]
