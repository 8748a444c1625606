from io import BytesIO
from itertools import combinations
from random import Random

import pytest
from matplotlib.ft2font import FT2Font
from PIL import Image

from bot.cards.history.replay import Replay
from bot.cards.history.report import Report
from bot.cards.kit.text import tenths
from bot.cards.pictures.canvas import font
from bot.cards.pictures.map_picture import draw, picture_of
from bot.cards.pictures.map_symbols import side_colour
from bot.cards.pictures.markers import DRAWABLE, OrderEnd, Overlay, Shot, labels_of, tableau_of
from bot.cards.sheets.map_card import names_as_drawn
from bot.rules import Encounter, Refusal, actions, apply
from bot.rules.history.step import Record, Step
from bot.rules.secrecy.projection import Projection
from bot.rules.secrecy.views import OpenUnit, PastFight
from bot.rules.state.encounter import snapshots
from bot.rules.state.party import PUBLIC
from bot.rules.state.result import Result
from bot.scenes.ready_fights import EXAMPLES
from tests import random_fights
from tests.maps import at, crowd, vessel


def views(*units):
    return [OpenUnit(unit.but(id=number)) for number, unit in enumerate(units, 1)]


def chart(placed):
    return picture_of(tableau_of(placed, Overlay()))


def overlap(one, other):
    return one.left < other.right and other.left < one.right and one.top < other.bottom and other.top < one.bottom


@pytest.mark.parametrize("spread", [0, 10, 40, 5_000])
@pytest.mark.parametrize("seed", range(6))
def test_twenty_units_all_have_names_that_keep_apart(seed, spread):
    names = chart(crowd(20, spread, seed)).names
    assert len(names) == 20
    assert not any(overlap(*pair) for pair in combinations(names.values(), 2))


@pytest.mark.parametrize("own", range(len(EXAMPLES["fleet"].units)))
@pytest.mark.parametrize("closed_by", [0, 3])
def test_each_name_is_nearest_to_its_own_unit_even_among_a_consoles_guides(own, closed_by):
    ships = [
        ship.but(position=ship.position.but(at=ship.position.at.ahead(ship.position.heading, closed_by)))
        for ship in EXAMPLES["fleet"].units
    ]
    placed = views(*ships)
    start = ships[own].position
    ends = tuple(OrderEnd(start.at.ahead(heading, 3), f"P{heading}") for heading in range(1, 13))
    picture = picture_of(tableau_of(placed, Overlay(own=placed[own].ref.id, plotted=start, order_ends=ends)))
    spots = {view.ref.id: picture.frame.pixel(view.position.at) for view in placed}
    assert {
        unit: min(spots, key=lambda other: box.distance_to(spots[other])) for unit, box in picture.names.items()
    } == {unit: unit for unit in spots}


def test_nine_in_ten_of_200_scattered_units_have_names_that_keep_apart():
    names = chart(crowd(200, 150)).names
    assert len(names) >= 180
    assert not any(overlap(*pair) for pair in combinations(names.values(), 2))


@pytest.mark.parametrize("spots", [[(0, 0)], [(0, 0)] * 200, [(10**6, 10**6), (-(10**6), 0)], [(10**6, 0.01)] * 2])
def test_the_frame_holds_every_unit(spots):
    placed = views(*(vessel(f"Ship {n}", at(*spot, velocity=n % 2 * 10**4)) for n, spot in enumerate(spots)))
    frame = chart(placed).frame
    assert all(frame.holds(view.position.at) and frame.holds(view.position.coasts_to) for view in placed)
    assert all(1 <= len(lines) <= 8 for lines in frame.grid())


@pytest.mark.parametrize(("x", "is_shown"), [(20, True), (200, False)])
def test_a_wreck_that_is_left_far_behind_is_let_go(x, is_shown):
    wreck = vessel("Wreck", at(x, 0), hp=1, current_hp=-99)
    assert (2 in chart(views(vessel("Kite", at(0, 0)), wreck)).names) == is_shown


@pytest.mark.parametrize(("heading", "weak_side"), [(12, (0, -1)), (3, (1, 0)), (6, (0, 1))])
def test_the_ring_turns_with_the_ship(heading, weak_side):
    unit = vessel("Kite", at(0, 0, heading))
    unit = unit.but(shield=unit.shield.but(points=unit.shield.points | {"front": unit.shield.normal // 2}))
    image = Image.open(BytesIO(draw(tableau_of(views(unit), Overlay()))))
    around = {
        way: image.getpixel((400 + 35 * way[0], image.height // 2 + 35 * way[1]))
        for way in ((0, -1), (1, 0), (0, 1), (-1, 0))
    }
    assert [way for way, (red, _, blue) in around.items() if red > blue] == [weak_side]


def test_a_name_that_cannot_be_drawn_is_a_number_that_the_card_explains():
    names = ["Zoë", "船", "#1", "Imperial Cruiser Alpha", "Imperial Carrier Alpha", "Aerie fighters 12"]
    placed = views(*(vessel(name, at(0, 0)) for name in names))
    assert list(labels_of(placed).values()) == ["Zoë", "#2", "#1", "#3", "#4", "Aerie fighte… 12"]
    assert list(names_as_drawn(placed).values())[:2] == ["**Zoë**", "**船** (\\#2)"]


def test_a_side_that_is_named_for_a_colour_has_it():
    placed = views(
        *(vessel("Kite", at(0, 0), side=side) for side in ("Navy", "Blue team", "RED", "Green", "Dark blue"))
    )
    navy, blue, red, green, _ = colours = [side_colour(marker.side) for marker in tableau_of(placed, Overlay()).markers]
    assert [colour.index(max(colour)) for colour in (red, green, blue)] == [0, 1, 2]
    assert (len(set(colours)), navy != green) == (5, True)


def test_the_font_has_every_letter_that_is_drawn():
    letters = {code for code in range(0x3000) if DRAWABLE.fullmatch(chr(code))} | {ord("…"), ord("·")}
    assert letters <= FT2Font(str(font(20).path)).get_charmap().keys()


@pytest.mark.parametrize(("kept", "shown"), [(4.33, "4.3"), (7.55, "7.6"), (-7.7, "-7.7"), (-0.04, "0"), (10.0, "10")])
def test_a_position_is_shown_to_a_tenth(kept, shown):
    assert tenths(kept) == shown


def logged(script, random=None):
    """The channel's view of each step that is not refused, newest first."""
    encounter, steps, random = Encounter(), [], random or Random(0)
    for action in script:
        chosen = action(random, encounter) if callable(action) else action
        try:
            later, happened = apply(encounter, chosen, random_fights.dice(random))
        except Refusal:
            continue
        before, after = snapshots(encounter, later)
        steps.append(Step(len(steps) + 1, 1, Record(action=chosen, events=happened, before=before, after=after)))
        encounter = later
    return list(filter(None, map(Projection(encounter, PUBLIC).step, reversed(steps))))


UNTITLED = PastFight(1, None, began=0, rounds=1, steps=1, live=True, result=Result())
OPENING = actions.Start(order="plotted", units=(vessel("Kite", at(0, 0, 3, 8), hp=9), vessel("Raider", at(0, 9))))


def test_a_replay_has_each_rounds_move_and_then_its_shots():
    replay = Replay()
    for step in logged([OPENING, actions.Next(), actions.Hit(target=1, by=2, damage="999"), *[actions.Next()] * 2]):
        replay.note(step.round, step.events, step)
    first, second = replay.frames()
    assert [(frame.markers[0].position.at.x, frame.markers[0].is_down) for frame in first] == [
        *((x, False) for x in (0, 2, 4, 6)),
        (8, True),
    ]
    assert (first[-1].overlay.shots, second[-1].overlay.shots) == ((Shot(2, 1),), ())


def test_a_unit_that_is_out_is_drawn_as_down_on_the_map_and_in_the_replay():
    played = [OPENING, actions.Next(), actions.SetCondition(unit=1, name="out")]
    replay, steps = Replay(), logged(played)
    for step in steps:
        replay.note(step.round, step.events, step)
    assert [marker.is_down for marker in replay.frames()[-1][-1].markers] == [True, False]
    (kite,) = tableau_of([steps[0].units[1]], Overlay()).markers
    assert (kite.is_down, kite.position.velocity) == (True, 8)  # unlike a wreck, it still coasts


@pytest.mark.parametrize(("limit", "has_a_replay"), [(260_000, True), (70_000, False)])
def test_a_replay_keeps_within_the_upload_limit(limit, has_a_replay):
    card = Report(1, 0, limit, logged([OPENING, *[actions.Next()] * 20]), {}).card(UNTITLED, {})
    assert sum(len(file.make()) for file in card.attachments) <= limit
    assert ("replay.gif" in [file.name for file in card.attachments]) == has_a_replay
    assert any("no room for a replay" in line for line in card.lines) != has_a_replay


@pytest.mark.parametrize("seed", [0, 1, 2, 10])
def test_any_random_fight_on_a_map_can_be_replayed(seed):
    card = Report(1, 0, 10**7, logged([random_fights.action] * 120, Random(seed)), {}).card(UNTITLED, {})
    (gif,) = (file.make() for file in card.attachments if file.name == "replay.gif")
    assert 1 <= Image.open(BytesIO(gif)).n_frames <= 60


def test_one_crews_ships_with_no_side_have_one_colour():
    placed = views(*(vessel("Kite", at(0, 0), crew=(crew,)) for crew in (1, 1, 2)))
    mine, also_mine, theirs = (marker.side for marker in tableau_of(placed, Overlay()).markers)
    assert mine == also_mine != theirs
