"""A scene is a heading, `Party` blocks, stat blocks and a script. It is read from text, and written from a fight."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules import actions
from bot.rules.base_unit import Person, Refresh
from bot.rules.moves.fights import configured
from bot.rules.state.encounter import Header, Unit
from bot.rules.values import limits
from bot.rules.values.names import free_unit_name, tidy
from bot.rules.values.refusal import Refusal
from bot.scenes import keys
from bot.scenes.block_figures import Figures
from bot.scenes.blocks import Block, blocks_of
from bot.scenes.casting import Stage, cast
from bot.scenes.figures import Notes, as_prose
from bot.scenes.keys import on_line, unquoted
from bot.scenes.party import PartyBlock, arranged, read_party, write_party
from bot.scenes.script import TypedScript, read_script
from bot.scenes.units import FromTheRoster, Newcomers, mustered, read_units
from bot.scenes.writing import differing, entry, write_units
from bot.scenes.zones import write_zone


class Scene(NamedTuple):
    """A scene as it was read from its text, ready to be previewed or run."""

    title: str
    settings: actions.Settings
    briefing: str | None
    refresh: Refresh  # what is restored on the party
    party: Sequence[PartyBlock]  # with none, the scene is played without the party
    blocks: Sequence[Newcomers]
    script: TypedScript
    notes: Notes


def read_blocks(text: str, from_the_roster: FromTheRoster, notes: Notes) -> tuple[list[Newcomers], TypedScript]:
    """Read stat blocks that are in no scene, with any `When` lines among them."""
    blocks = blocks_of(text, notes)
    if not blocks:
        raise Refusal("no_blocks")
    for block in blocks:
        if block.of in {"party", "heading"}:
            with on_line(block.line, "Party"):
                raise Refusal("party_needs_a_scene")
    return read_units([block for block in blocks if block.of == "unit"], from_the_roster, notes), _script(blocks, notes)


def _script(blocks: Sequence[Block], notes: Notes) -> TypedScript:
    return read_script([line for block in blocks if block.of == "script" for line in block.others], notes)


def read_scene(text: str, from_the_roster: FromTheRoster) -> Scene:
    notes = Notes()
    blocks = blocks_of(text, notes)
    heading = _the_heading(blocks)
    title, settings, refresh = _read_heading(Figures(heading, notes))
    of_units = [block for block in blocks if block.of == "unit"]
    for owner in (each for block in of_units for each in block.entries if each.key == "owner"):
        with on_line(owner.line, owner.label):
            raise Refusal("scene_names_nobody")
    newcomers = read_units(of_units, from_the_roster, notes)
    party = read_party([block for block in blocks if block.of == "party"], notes)
    return Scene(title, settings, _briefing(heading), refresh, party, newcomers, _script(blocks, notes), notes)


def _the_heading(blocks: Sequence[Block]) -> Block:
    headings = [block for block in blocks if block.of == "heading"]
    if not headings:
        raise Refusal("scene_needs_a_title")
    for second in headings[1:]:
        with on_line(second.line, second.entries[0]):
            raise Refusal("one_scene_only")
    return headings[0]


def _read_heading(figures: Figures) -> tuple[str, actions.Settings, Refresh]:
    values, entries = figures.read(keys.HEADING)
    figures.must_be_used_up("a scene's heading. A unit begins with its name, below a blank line")
    refresh = values.pop("refresh", "none")
    for each in (each for each in entries if each.key in values):
        with on_line(each.line, each):
            configured(Header(), actions.Settings.model_validate({each.key: values[str(each.key)]}))
    title = values.pop("title")
    if not title:
        with on_line(entries[0].line, entries[0]):
            raise Refusal("scene_needs_a_title")
    return title, actions.Settings(**values), refresh


def _briefing(heading: Block) -> str | None:
    said = []
    for line in heading.others:
        with on_line(line.number, line.text):
            if line.kind != "briefing":
                raise Refusal("block_needs_a_name", most=limits.NAME.most)
            said.append(unquoted(line.after_its_label))
            limits.BRIEFING.check(len(" ".join(said)))
    return tidy(" ".join(said)) or None


class Opening(NamedTuple):
    """An opening is the action that runs a scene, with a refusal for each line that names somebody who is not there."""

    action: actions.Start
    unknown: list[Refusal]


def opening(scene: Scene, party: Sequence[Unit], runner: Person) -> Opening:
    """Make a scene ready to run, with these units of the players' if it has a `Party` block."""
    members = arranged(party, scene.party) if scene.party else []
    seen = [unit.name for unit in members if unit.visibility != "unseen"]
    unseen = [unit.name for unit in members if unit.visibility == "unseen"]
    on_stage = [unit.but(id=-place) for place, unit in enumerate(members, 1)]
    stage = Stage(on_stage, [unit.id for unit in on_stage], [block.side for block in scene.party if block.side])
    named, script, unknown = cast(scene.blocks, mustered(scene.blocks, seen, unseen), scene.script, stage, len(members))
    newcomers = [each.unit.but(crew=(runner,)) for each in named]
    for place, unit in enumerate(members):  # one that is unseen may have lost its name to a newcomer
        taken = [other.name for other in (*members, *newcomers) if other is not unit and not other.absence]
        members[place] = unit.but(name=free_unit_name(unit.name, taken))
    others = scene.settings.but(order=None)
    action = actions.Start(
        title=scene.title,
        order=scene.settings.order or "free",
        units=(*members, *newcomers),
        settings=others if others.given() else None,
        briefing=scene.briefing,
        is_an_aside=not scene.party,
        script=script,
    )
    return Opening(action, unknown)


def write_scene(title: str, header: Header, briefing: str | None, party: Sequence[Unit], others: Sequence[Unit]) -> str:
    settings = {field: getattr(header, field) for field in actions.Settings.model_fields if field != "title"}
    given = differing(dict(Header()), settings)
    heading = [
        entry(keys.HEADING["title"], "title", title).replace("Title", "Scene", 1),
        "; ".join(entry(keys.HEADING[field], field, value) for field, value in given.items()),
        f"Briefing: {as_prose(briefing)}" if briefing else "",
        *(f"Goal: {as_prose(goal)}" for goal in header.goals),
        *(f"Clock: {as_prose(clock.name, is_a_name=True)} {clock.size}" for clock in header.clocks),
    ]
    zones = "\n".join(map(write_zone, header.zones))
    when_lines = "\n".join(line.text for line in header.when_lines)
    paragraphs = ["\n".join(filter(None, heading)), zones, *write_party(party), *write_units(others), when_lines]
    return "\n\n".join(filter(None, paragraphs)) + "\n"
