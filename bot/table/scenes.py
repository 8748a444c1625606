"""A person's scenes: keeping them, previewing one in private, and running it with the party."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from bot.rules import actions
from bot.rules.base_unit import Refresh
from bot.rules.choices.choice import stable_id
from bot.rules.moves.reducer import apply
from bot.rules.moves.thrust.fighters import back_aboard
from bot.rules.secrecy.projection import Projection
from bot.rules.secrecy.views import UnitView
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.state.party import Audience
from bot.rules.state.script import Script
from bot.rules.values import limits
from bot.rules.values.dice import Dice
from bot.rules.values.names import find, folded, named_in_full, unused
from bot.rules.values.refusal import Refusal
from bot.scenes.casting import Stage, cast, name_in, still_means_the_same
from bot.scenes.figures import Notes
from bot.scenes.party import members_missing
from bot.scenes.ready_fights import EXAMPLES
from bot.scenes.scene import Scene, opening, read_scene, write_scene
from bot.scenes.units import mustered
from bot.store import Db, people, scenes, steps
from bot.store.scenes import Author, KeptScene
from bot.table import new_fights, stat_blocks
from bot.table.seat import Seat

_NEARLY_THE_SAME = 0.75

NEW = 0  # stands for the id of a scene that has yet to be kept
# A ready fight has an id below 0, by its place in the list. Buttons hold these, so add fights only at the end.
READY_FIGHTS = {-place: fight for place, fight in enumerate(EXAMPLES.values(), 1)}


def own_titles(seat: Seat) -> dict[int, str]:
    return scenes.titles(seat.db, seat.call.author)


def by_name(seat: Seat) -> dict[str, int]:
    """The id of each scene that the caller can open. One of their own hides a ready fight of the same title."""
    own = {title: scene for scene, title in own_titles(seat).items()}
    ready = {fight.title: scene for scene, fight in READY_FIGHTS.items() if not named_in_full(fight.title, own)}
    return own | ready


def named(seat: Seat, typed: str) -> int:
    """The id of the scene with this title. A ready fight also goes by its name in `/encounter example`."""
    ids = by_name(seat)
    scenarios: dict[str, int] = {fight.scenario: scene for scene, fight in READY_FIGHTS.items()}
    if not named_in_full(typed, ids) and (scenario := named_in_full(typed, scenarios)):
        return scenarios[scenario[0]]
    return ids[find(typed, ids, "scene")]


def kept(seat: Seat, scene: int) -> KeptScene:
    if fight := READY_FIGHTS.get(scene):
        return KeptScene(scene, fight.title, fight.text)
    found = scenes.get(seat.db, seat.call.author, scene)
    if found is None:
        raise Refusal("scene_gone")
    return found


def read(seat: Seat, text: str) -> Scene:
    return read_scene(text, stat_blocks.roster_of(seat))


def read_to_keep(seat: Seat, text: str) -> Scene:
    """Read a scene that is about to be saved, and refuse a `When` line that names nobody.

    A line may name a unit of the current fight, for Add to this fight. If the party is not here yet, an unknown name
    may be a player's, so it is refused only if it looks like a misspelling of one of the scene's own.
    """
    scene = read(seat, text)
    party = _party_for(seat, scene)
    unknown = opening(scene, party, runner=0).unknown
    if unknown and seat.audience.is_gm and seat.encounter.header.live:
        stage = stat_blocks.stage_of(seat)._replace(round=1)
        in_the_fight = cast(scene.blocks, mustered(scene.blocks), scene.script, stage, first=0)
        unknown = unknown if in_the_fight.unknown else []
    own = [name for block in scene.blocks for name in (block.unit.name, block.unit.side) if name]
    own += [block.side for block in scene.party if block.side]
    members = [block.member for block in scene.party if block.member]
    for refusal in unknown:
        typed = name_in(refusal)
        is_a_slip = get_close_matches(folded(typed), list(map(folded, own)), cutoff=_NEARLY_THE_SAME)
        if not (named_in_full(typed, members) or (scene.party and not party and not is_a_slip)):
            raise refusal
    return scene


def _party_for(seat: Seat, scene: Scene) -> list[Unit]:
    """Give the party that the scene would be run with, if the caller may see it."""
    return new_fights.the_party(seat, scene.refresh) if seat.audience.is_gm and scene.party else []


def checksum(scene: KeptScene) -> int:
    return stable_id(scene.text)


def must_be_unchanged(seat: Seat, scene: int, as_opened: int) -> None:
    """Refuse an edit of a scene that has been saved since the edit's form was opened. With 0, nothing is checked."""
    now = scenes.get(seat.db, seat.call.author, scene)
    if now and as_opened not in {0, checksum(now)}:
        raise Refusal("scene_changed")


def must_have_room(seat: Seat) -> None:
    limits.SCENES.check(len(own_titles(seat)) + 1)


def save(db: Db, author: Author, scene: KeptScene, *, may_replace: bool = False) -> int:
    """Keep a scene, in place of the one with its id if that is theirs. It gives the id that the scene then has."""
    titles = scenes.titles(db, author)
    namesake = next((key for key, title in titles.items() if folded(title) == folded(scene.title)), scene.id)
    if namesake != scene.id:
        old = scenes.get(db, author, namesake)
        if not (may_replace or (old and old.text == scene.text)):
            raise Refusal("scene_exists", title=titles[namesake])
        scenes.delete(db, author, scene.id)
    if namesake not in titles:
        limits.SCENES.check(len(titles) + 1)
        return scenes.add(db, author, scene.title, scene.text)
    scenes.change(db, author, scene._replace(id=namesake))
    return namesake


def delete(db: Db, author: Author, scene: int) -> None:
    if scenes.get(db, author, scene) is None:
        raise Refusal("scene_gone")
    scenes.delete(db, author, scene)
    people.forget_the_unseated(db)


class Preview(NamedTuple):
    """A scene as it would begin here and now."""

    scene: Scene
    units: list[UnitView]
    to_come: list[UnitView]
    lines: Sequence[str]  # its `When` lines, with one for each `Arrives` key
    unknown: list[str]  # the names in those that fit nobody here
    party: list[int] | None  # the ids of the players' units among them, or None if the caller may not see those
    missing: list[str]  # the members that it names, and the party does not have


def preview(seat: Seat, text: str) -> Preview:
    scene = read(seat, text)
    party = _party_for(seat, scene)
    action, unknown = opening(scene, party, runner=0)
    fight, _ = apply(Encounter(), action.but(script=Script()), Dice(()))
    view_of = Projection(fight, Audience(is_gm=True)).unit
    return Preview(
        scene,
        units=list(map(view_of, fight.units)),
        to_come=list(map(view_of, fight.absent)),
        lines=[line.text for line in action.script.lines],
        unknown=list(dict.fromkeys(map(name_in, unknown))),
        party=[unit.id for unit in fight.units[: len(party)]] if seat.audience.is_gm else None,
        missing=members_missing(party, scene.party) if seat.audience.is_gm else [],
    )


def running(seat: Seat, scene: Scene) -> actions.Start:
    """The action that runs the scene. Permission is checked first, since the party may have secrets."""
    if not (seat.channel.is_vacant or seat.is_a_gm_playing_solo):
        seat.audience.must_be_gm("start a fight")
    action, unknown = opening(scene, new_fights.the_party(seat, scene.refresh) if scene.party else [], seat.me)
    if unknown:
        raise unknown[0]
    return action


def newest_own_step(seat: Seat) -> int:
    """The id of the caller's newest step in this fight, or 0. A button can hold it, since it tells of no secret."""
    return steps.newest_by(seat.db, seat.channel.id, seat.encounter.header.number, seat.audience.person or 0)


def adding(seat: Seat, scene: Scene, seen: int) -> actions.Add:
    """The action that adds the scene's units and script. `seen` was `newest_own_step` when its card was drawn."""
    seat.must_be_live()
    if not (scene.blocks or any(scene.script)):
        raise Refusal("scene_has_no_units")
    newest = newest_own_step(seat)
    step = seat.step(newest) if newest > seen else None
    if step and isinstance(step.record.action, actions.Add):  # as after a double tap
        raise Refusal("added_already")
    return stat_blocks.adding(seat, scene.blocks, scene.script)


def unused_by_adding(scene: Scene) -> Notes:
    """List the parts of a scene that Add to this fight leaves out."""
    parts = {"its settings": scene.settings.given(), "its briefing": scene.briefing, "its Party": scene.party}
    notes = Notes()
    for part in filter(parts.get, parts):
        notes.leave_out(part)
    return notes


class Written(NamedTuple):
    """A scene that was written from the channel's fight."""

    scene: KeptScene
    is_under_way: bool  # so the units were written at full strength
    in_part: list[str]  # the names of the units that have some state for which text has no key
    lines_left_out: list[str]  # the `When` lines that name a unit which has since been removed or renamed


def of_this_fight(seat: Seat) -> Written:
    """The fight's set-up as a new scene. The players' units are its `Party`."""
    seat.must_have_fought()
    seat.audience.must_be_gm("make a scene of the fight")
    header = seat.encounter.header
    if header.duel:
        raise Refusal("duel_stays_here")
    is_under_way = header.round > 1 or header.engaged
    refresh: Refresh = "all" if is_under_way else "none"
    units = [_as_set_up(unit, is_under_way) for unit in back_aboard(seat.encounter.everyone, refresh)]
    of_the_party = new_fights.of_the_party(seat)
    party = [unit for unit in units if unit.id in of_the_party]
    others = [unit for unit in units if unit.id not in of_the_party]
    stage = Stage(party, [unit.id for unit in party], clocks=header.clocks, zones=header.zones)
    lines = tuple(line for line in header.when_lines if still_means_the_same(line, others, stage))
    left_out = [line.text for line in header.when_lines if line not in lines]
    header = header.but(when_lines=lines)
    first = steps.opening(seat.db, seat.channel.id, header.number)
    briefing = first.record.action.briefing if first and isinstance(first.record.action, actions.Start) else None
    titles = own_titles(seat)
    newest = kept(seat, max(titles)) if titles else None
    if newest and newest.text == write_scene(newest.title, header, briefing, party, others):  # as after a double tap
        scene = newest
    else:
        title = unused(header.title or "Scene", titles.values())
        scene = KeptScene(NEW, title, write_scene(title, header, briefing, party, others))
    read_back = mustered(read(seat, scene.text).blocks)  # this also refuses a scene that is past a limit
    pairs = zip(others, read_back, strict=True)
    in_part = [unit.name for unit, back in pairs if _alone(unit) != _alone(back.unit)]
    return Written(scene, is_under_way, in_part, left_out)


def _alone(unit: Unit) -> Unit:
    """The unit without its id, its crew or its place in a fight."""
    return unit.out_of_its_fight().but(id=0, crew=())


def _as_set_up(unit: Unit, is_under_way: bool) -> Unit:
    return unit.refreshed("all").but(position=unit.position) if is_under_way else unit
