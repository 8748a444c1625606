"""These functions find the fight that a balance is to weigh: the channel's as it stands, or a scene's start."""

from bot.rules.map.zones import seen_zones
from bot.rules.moves.reducer import apply
from bot.rules.secrecy.masks import only_shown
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.state.party import Party
from bot.rules.state.script import WhenLine
from bot.rules.tactics.balance import Trial, must_be_a_contest
from bot.rules.values.dice import Dice
from bot.rules.values.refusal import Refusal
from bot.rules.values.tactic import FIGHT
from bot.scenes.ready_fights import EXAMPLES
from bot.scenes.scene import opening
from bot.table import new_fights, scenes
from bot.table.seat import Seat

_THE_GM = -1  # stands for whoever would run a scene, and is nobody's key


def trial_of(seat: Seat, scene: int | None) -> Trial:
    trial = _of_this_fight(seat) if scene is None else _of_a_scene(seat, scene)
    must_be_a_contest(trial)
    return trial


def _of_this_fight(seat: Seat) -> Trial:
    seat.must_be_live()
    if seat.encounter.header.is_mustering:
        raise Refusal("duel_is_mustering")
    if seat.encounter.header.is_decided:
        raise Refusal("fight_is_decided")
    if seat.audience.is_gm:
        return Trial(seat.encounter, seat.channel.party)
    return Trial(_as_a_player_knows_it(seat), seat.channel.party, is_as_a_player_knows_it=True)


def _as_a_player_knows_it(seat: Seat) -> Encounter:
    """Give the fight without what the caller does not know of. A refusal for that would tell them that it is there."""
    projection, header = seat.projection(), seat.encounter.header
    known = projection.known_units()
    for unit in known:
        if projection.sight(unit) != "open":
            raise Refusal("balance_needs_a_gm", unit=unit.name)
    ids = {unit.id for unit in known}

    def as_known(unit: Unit) -> Unit:
        if any(attack.by.id not in ids or projection.sight(attack.by) != "open" for attack in unit.incoming):
            raise Refusal("balance_waits_for_an_answer", unit=unit.name)
        return unit if seat.audience.runs(unit) else unit.but(tactic=FIGHT)

    order = {name: tuple(key for key in getattr(header, name) if key in ids) for name in ("up", "in_passing", "ticked")}
    lines, held_back = _published_script(seat.encounter)
    known_header = only_shown(header).but(
        **order, serial=header.serial, zones=seen_zones(header.zones), when_lines=lines
    )
    return Encounter(header=known_header, units=tuple(map(as_known, known)), absent=held_back)


def _published_script(encounter: Encounter) -> tuple[tuple[WhenLine, ...], tuple[Unit, ...]]:
    """Give the `When` lines and the units yet to arrive that come from a ready fight, whose text anyone can read."""
    ready = next((each for each in EXAMPLES.values() if each.title == encounter.header.title), None)
    if ready is None:
        return (), ()
    as_written = apply(Encounter(), opening(ready.scene, (), _THE_GM).action, Dice(()))[0]
    texts, by_name = (
        {line.text for line in as_written.header.when_lines},
        {unit.name: unit for unit in as_written.absent},
    )
    arriving = (
        unit for unit in encounter.absent if unit.name in by_name and unit.absence == by_name[unit.name].absence
    )
    return (
        tuple(line for line in encounter.header.when_lines if line.text in texts),
        tuple(by_name[unit.name].but(id=unit.id, crew=unit.crew) for unit in arriving),
    )


def _of_a_scene(seat: Seat, scene_id: int) -> Trial:
    scene = scenes.read(seat, scenes.kept(seat, scene_id).text)
    if scene.party and not (seat.audience.is_gm or seat.channel.is_vacant):
        raise Refusal("balance_needs_the_party")
    heroes = new_fights.the_party(seat, scene.refresh) if scene.party else []
    action, unknown = opening(scene, heroes, _THE_GM)
    if unknown:
        raise unknown[0]
    party = Party(frozenset({_THE_GM}), frozenset(person for unit in heroes for person in unit.crew))
    house_rules = Encounter(header=seat.encounter.header.but(when_lines=()))
    return Trial(apply(house_rules, action, Dice(()), (_THE_GM,))[0], party, is_from_its_start=True)
