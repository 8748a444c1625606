"""The fights of `/encounter example`. Each is a scene file in the folder `ready`, with some commands to try."""

from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Literal

from bot.rules.state.encounter import Unit
from bot.rules.values.refusal import Refusal
from bot.scenes.scene import Scene, opening, read_scene

Scenario = Literal["depleting", "video-game", "full-thrust", "squad", "bridge", "fleet", "boss"]


def no_roster(typed: str) -> Unit:
    """Stands in for the roster, where a text is read away from any server."""
    raise Refusal("none_to_name", what="saved unit", typed=typed)


@dataclass(frozen=True)
class Example:
    """A ready fight, with the commands that its first card suggests. Its scene file is read when first needed."""

    scenario: Scenario
    commands: tuple[str, ...]

    @cached_property
    def text(self) -> str:
        return (files(__package__) / "ready" / f"{self.scenario}.txt").read_text(encoding="utf-8")

    @cached_property
    def scene(self) -> Scene:
        return read_scene(self.text, no_roster)

    @property
    def title(self) -> str:
        return self.scene.title

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        """List the units that are in the fight from its start."""
        return tuple(unit.but(crew=()) for unit in opening(self.scene, (), runner=0).action.units if not unit.absence)


_IN_ORDER = (
    Example("depleting", (
        "/hit target:Meridian damage:6dx5 burn facing:front by:Raider",
        "/shift-power to:front unit:Meridian",
        "/recharge unit:Meridian divert:100",
        "/next",
    )),
    Example("video-game", (
        "/hit target:Tom damage:2d+2 pi",
        "/attack target:Tom by:Baron weapon:Pistol",
        "/recharge unit:Tom",
        "/next rounds:3",
    )),
    Example("full-thrust", (
        "/attack target:Corsair by:Resolute range:10",
        "/hit target:Resolute damage:2x torpedo, beam 2",
        "/ruling odds damage:2x torpedo, beam 2 target:Resolute",
        "/next",
    )),
    Example("squad", (
        "/encounter settings auto-roll:gm",
        "/move to:Crates unit:Vega",
        "/attack by:Vega weapon:Grenade target:Grunt 3@",
        "/attack by:Lin target:Warden aim:true",
        "/hit target:Vega damage:Arc gun by:Warden",
        "/next",
        "/use name:Shield cell unit:Lin target:Vega",
    )),
    Example("bridge", (
        "/attack by:Halcyon weapon:Phaser target:Marauder",
        "/recharge unit:Halcyon divert:150",
        "/status unit:Halcyon",
        "/next",
    )),
    Example("fleet", (
        "/attack by:Bastion target:Viper",
        "/launch unit:Aerie",
        "/attack by:Viper target:Aerie weapon:salvo launcher shots:1",
        "/status unit:Viper",
    )),
    Example("boss", (
        "/ruling odds target:Assayer",
        "/hit target:Tallyman damage:100 cr",
        "/give name:Lodestar unit:Tallyman to:Juno",
        "/use name:Lodestar unit:Juno",
        "/next rounds:3",
    )),
)  # fmt: skip
EXAMPLES = {example.scenario: example for example in _IN_ORDER}


def example_of(title: str | None, names: list[str]) -> Example | None:
    """The example that a fight with this title and these units began as, if any."""
    for example in EXAMPLES.values() if title else ():
        if example.title == title and [unit.name for unit in example.units] == names:
            return example
    return None
