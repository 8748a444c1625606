"""A ship's list of systems, its threshold checks and its repairs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards.refusals import reason
from bot.rules import Refusal, Ship, ShipEdit, actions, read_systems
from bot.rules.thrust.arcs import ARCS, read_arcs, write_arcs
from tests.fight import Fight, refused
from tests.ships import ESCORT, Battle, ship

LISTED = (
    "2x beam 3 FP-FS, beam 1, torpedo F, 3x pds, 2x fire control, drive 4, ftl, salvo launcher FP-FS 3 loads, hangar"
)


def test_a_list_of_systems():
    systems = read_systems(LISTED)
    assert [str(system) for system in systems] == [
        *("beam 3 FP-FS", "beam 3 FP-FS", "beam 1", "torpedo F", "pds", "pds", "pds", "fire control", "fire control"),
        *("drive 4", "ftl", "salvo launcher FP-FS", "magazine", "hangar"),
    ]
    assert (systems[9].thrust, systems[12].loads, systems[13].fighters) == (4, 3, 6)
    assert all(system.has_a_rule for system in systems)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("2 × Beam-3 (FP–FS); BEAM1\nPulse Torpedo fore", "2x beam 3 FP-FS, beam 1, torpedo F"),
        ("beam 2 (F, FS, AS) and pds x3 + 2 firecons,", "beam 2 F-AS, 3x pds, 2x fire control"),
        ("class 3 battery fp to fs, beam 1 all round", "beam 3 FP-FS, beam 1"),
        ("beam 2 fp f fs, beam 2 aft port - fore", "beam 2 FP-FS, beam 2 AP-F"),
        ("thrust 4, FTL drive, fighter bay, adv. fire control", "drive 4, ftl, hangar, advanced fire control"),
        ("SML (3 loads) FP-FS", "salvo launcher FP-FS 3 loads"),
        ("k-gun 3 long F, short torpedo, heavy graser 2", "long-range k-gun 3 F, short-range torpedo, megabattery 2"),
        ("pulser, pulser s a, Scatter Guns x2", "pulser M, pulser S A, 2x scattergun"),
        ("beam 1 F-FP", "beam 1"),
        ("B3 F · 2xB2 · K3 F · PT F · PDAF · MD4", "beam 3 F, 2x beam 2, k-gun 3 F, torpedo F, pds, drive 4"),
    ],
)
def test_as_people_type_it(typed, clean):
    assert read_systems(typed) == read_systems(clean)


@pytest.mark.parametrize(
    ("typed", "why", "saying"),
    [
        ("beam 3 FX", "bad_arcs_of_a_gun", "“FX” as the arcs of a beam 3"),
        ("beam 3 FP-XS", "bad_arcs_of_a_gun", "FP-XS"),
        ("beam 3 F torpedo F", "bad_arcs_of_a_gun", "Commas go between systems"),
        ("beam 3 FP FS", "bad_arc", "no arc “FP FS”"),
        ("FS, beam 2", "bad_system", "“FS”"),
        ("ftl drive 4", "bad_system", "comma"),
        ("fire control drive 4", "bad_system", "comma"),
        ("bean 3", "misspelt_system", "beam"),
        ("fire contol", "misspelt_system", "fire control"),
        ("beam 7", "bad_class", "1 to 6"),
        ("beam FP-FS", "bad_class", "1 to 6"),
        ("drive", "thrust_needed", ""),
        ("drive 4 A", "has_no", "arcs"),
        ("torpedo 3 loads", "has_no", "loads"),
        ("salvo launcher", "loads_needed", ""),
        ("missile", "which_missile", "heavy missile"),
        ("6 fighters", "fighters_need_a_hangar", ""),
        ("2x screen", "has_its_own_option", ""),
        ("level 1 screen", "has_its_own_option", ""),
        ("armour 4", "has_its_own_option", ""),
        ("2 fighter groups", "fighters_need_a_hangar", ""),
        ("drive 4, drive 6", "one_drive", ""),
        ("all", "bad_system", ""),
        ("0x pds", "bad_system", ""),
        (" , ", "bad_system", ""),
        ("201x pds", "over_limit", "200 systems"),
        ("101x salvo launcher 1 load", "over_limit", "200 systems"),
        ("9" * 90 + "x pds", "over_limit", ""),
        ("pds, " * 401, "over_limit", "2,000 characters"),
    ],
)
def test_a_bad_list(typed, why, saying):
    with refused(why, saying):
        read_systems(typed)


WORDS = ("beam", "pds", "drive", "hangar", "loads", "x", "2", "0", "F", "FS", "long", "k-gun", "and", "to", *"-/(),☃")


def read_or_refused(typed):
    try:
        return read_systems(typed)
    except Refusal as refusal:
        return reason(refusal)


@given(st.lists(st.sampled_from(WORDS)))
def test_any_list_is_read_or_refused_in_words(words):
    told = read_or_refused(" ".join(words))
    assert isinstance(told, str) or all(type(each).model_validate(each.model_dump()) == each for each in told)


@pytest.mark.parametrize(
    ("typed", "arcs"), [("FP-FS", "F FS FP"), ("FS-FP", "FS AS A AP FP"), ("A", "A"), ("FS-AS/AP-FP", "FS AS AP FP")]
)
def test_arcs_run_clockwise_from_the_first_named(typed, arcs):
    assert (" ".join(read_arcs(typed)), write_arcs(read_arcs(typed))) == (arcs, typed)


@given(st.sets(st.sampled_from(ARCS), min_size=1, max_size=5))
def test_any_arcs_are_read_as_they_were_written(arcs):
    assert set(read_arcs(write_arcs(arcs))) == arcs


def test_a_system_with_no_rule_is_kept_by_name_and_rolls_at_thresholds():
    battle = Battle(ship("Ajax", "Vapor Shroud, phaser 2 F", hull=8))
    assert [(str(each), each.has_a_rule) for each in battle.unit.systems] == [
        ("Vapor Shroud", False),
        ("phaser 2 F", False),
    ]
    battle.hit(2, 6, 5)
    assert battle.lost() == ["Vapor Shroud"]


class TestThresholds:
    def test_the_generators_roll_and_then_each_system_in_the_sheets_order(self):
        battle = Battle(ship("Escort", ESCORT, hull=19, screen="standard"))
        threshold = battle.hit(5, 6, 1, 6, *[5] * 10, 6).threshold
        assert len(threshold.dice + threshold.system_dice) == 14
        assert (battle.unit.working, battle.lost()) == (0, ["beam 2 AP-F", "ftl"])
        assert len(battle.hit(5, *[1] * 11).threshold.system_dice) == 11

    def test_what_is_spent_does_not_roll(self):
        battle = Battle(ship("Ajax", "mkp, salvo launcher 1 load, ftl", hull=8), ship("Hulk"))
        battle.fire(1, by=1, target=2, weapon="mkp, salvo launcher")
        battle.hit(2, 6, 6)
        assert battle.lost() == ["salvo launcher", "ftl"]

    @pytest.mark.parametrize(("thrust", "halved"), [(4, 2), (5, 2), (1, 0)])
    def test_a_drive_halves_and_then_stops(self, thrust, halved):
        battle = Battle(ship("Ajax", f"drive {thrust}", hull=8))
        battle.hit(2, 6)
        assert battle.unit.systems[0].thrust == halved
        battle.hit(2, 5)
        assert (battle.unit.systems[0].thrust, battle.hit(2).threshold.system_dice) == (0, ())

    def test_entered_dice_go_on_to_the_systems(self):
        battle = Battle(ship("Ajax", "ftl, pds", hull=8))
        with refused("too_few_dice", "at least 3"):
            battle.hit("beam 1", rolled=(6, 1))
        battle.hit("beam 1", rolled=(6, 1, 6))
        assert battle.lost() == ["pds"]


class TestNeedles:
    @pytest.mark.parametrize(("die", "lost"), [(5, []), (6, ["beam 2 F-AS"])])
    def test_a_six_destroys_the_system_that_was_named(self, die, lost):
        battle = Battle(ship("Escort", ESCORT), ship("Dart", "needle"))
        battle.fire(die, system="beam 2 FS")
        assert (battle.lost(), battle.unit.current_hull) == (lost, 399)

    @pytest.mark.parametrize("system", ["drive", "screen"])
    def test_beyond_repair(self, system):
        battle = Battle(ship("Escort", ESCORT, screen="standard"))
        assert battle.hit("needle", 6, system=system).needled[0].lost
        with refused("beyond_repair"):
            battle.do(actions.Repair(unit=1, system=system))
        with refused("nothing_to_repair"):
            battle.do(actions.Repair(unit=1))
        with refused("nothing_to_needle"):
            battle.hit("needle", 6, system=system)

    def test_it_needs_a_needle_and_a_system_that_is_there(self):
        battle = Battle(ship("Escort", ESCORT))
        with refused("options_do_not_apply", "for a needle"):
            battle.hit("beam 1", system="drive")
        with refused("not_on_the_sheet", "no system called “hangar”"):
            battle.hit("needle", 1, system="hangar")
        with refused("ambiguous_name", "beam 3, beam 2, beam 1"):
            battle.hit("needle", 1, system="beam")

    @pytest.mark.parametrize("system", ["hangar", "beam"])
    def test_it_is_never_refused_for_what_a_hidden_ship_carries(self, system):
        battle = Battle(ship("Escort", ESCORT, visibility="masked"))
        assert battle.hit("needle", 6, system=system).needled == ()


class TestRepairs:
    @pytest.mark.parametrize(("parties", "needed"), [(1, 6), (2, 5), (3, 4)])
    def test_the_rolls(self, parties, needed):
        battle, repair = Battle(ship("Escort", ESCORT)), actions.Repair(unit=1, system="torp", parties=parties)
        battle.edit(lost="torpedo, ftl")
        battle.do(repair, needed - 1)
        assert battle.lost() == ["torpedo F", "ftl"]
        battle.do(repair, needed)
        assert battle.lost() == ["ftl"]

    @pytest.mark.parametrize(("left", "parties"), [(1, 1), (8, 1), (9, 2), (16, 2), (17, 3)])
    def test_a_party_for_each_8_boxes_left_works_once_a_turn(self, left, parties):
        battle = Battle(ship("Escort", ESCORT, current_hull=left))
        battle.edit(lost="ftl")
        for _ in range(parties):
            battle.do(actions.Repair(unit=1), 1)
        with refused("no_party"):
            battle.do(actions.Repair(unit=1))
        battle.next()
        assert battle.unit.parties == parties

    def test_more_parties_than_are_left(self):
        battle = Battle(ship("Escort", ESCORT, current_hull=9, screen="standard", working=0))
        with refused("too_few_parties", "Left this turn: 2"):
            battle.do(actions.Repair(unit=1, parties=3))

    def test_a_drive_comes_back_a_step_at_a_time(self):
        battle = Battle(ship("Escort", ESCORT))
        battle.edit(lost="2x drive")
        assert [battle.do(actions.Repair(unit=1, system="drive"), 6).system.thrust for _ in range(2)] == [2, 4]

    def test_with_no_system_named_it_is_a_generator_or_the_only_loss(self):
        battle = Battle(ship("Escort", ESCORT, screen="standard"))
        battle.edit(lost="ftl, generator, adfc")
        battle.do(actions.Repair(unit=1), 6)
        assert battle.unit.working == 1
        with refused("which_system", "adfc, ftl"):
            battle.do(actions.Repair(unit=1))
        with refused("not_lost"):
            battle.do(actions.Repair(unit=1, system="pds"))


class TestByHand:
    def test_lost_and_repaired(self):
        battle = Battle(ship("Escort", ESCORT))
        battle.edit(lost="2x PDS, beam 2 F-AS")
        assert battle.lost() == ["beam 2 F-AS", "pds", "pds"]
        with refused("already_lost"):
            battle.edit(lost="2x pds")
        battle.edit(repaired="beam 2, pds")
        assert battle.lost() == ["pds"]

    def test_repaired_overrules_a_needle_and_fills_what_was_spent(self):
        battle = Battle(ship("Ajax", "mkp, ftl"), ship("Hulk"))
        battle.fire(1, by=1, target=2, weapon="mkp")
        battle.hit("needle", 6, system="ftl")
        battle.edit(repaired="mkp, ftl")
        assert battle.unit.systems == read_systems("mkp, ftl")

    def test_a_system_keeps_its_damage_when_its_figures_are_corrected(self):
        battle = Battle(ship("Hulk"), ship("Ajax", "beam 2 F, beam 2 A, drive 4, salvo launcher 3 loads"))
        battle.fire(weapon="salvo")
        battle.edit(2, lost="beam 2 F, drive")
        battle.edit(2, systems=read_systems("beam 2 A, beam 2 FS, advanced drive 6, salvo launcher 5 loads"))
        systems = battle.encounter.unit(2).systems
        assert (battle.lost(2), systems[2].thrust, systems[4].loads) == (["beam 2 FS"], 3, 4)

    def test_a_new_list_keeps_the_damage_and_the_firing_of_what_was_there(self):
        battle = Battle(ship("Hulk"), ship("Ajax", "beam 1, ftl"))
        battle.fire(1)
        battle.edit(2, lost="ftl")
        battle.edit(2, systems=read_systems("ftl, beam 2, beam 1"))
        assert (battle.lost(2), battle.fire(1, 1).held) == (["ftl"], {"fired": "beam 1"})


def test_the_tech_shift_turns_what_advanced_screens_stopped_into_beams():
    before = "long-range k-gun 4 F, short-range torpedo A, salvo launcher FP-FS 2 loads, salvo rack, heavy missile, "
    same = "mkp, pulser S, graser 2, plasma bolt 3, pds, hangar"
    battle = Battle(ship("Ajax", f"{before} scattergun, submunitions, {same}"))
    assert battle.do(actions.TechShift()).options == ("systems",)
    assert battle.unit.systems == read_systems(f"beam 4 F, beam 1 A, beam 1 FP-FS, 4x beam 1, {same}")


@pytest.mark.parametrize(("refresh", "lost"), [("none", ["ftl"]), ("shields", ["ftl"]), ("all", [])])
def test_only_a_full_refresh_mends_systems(refresh, lost):
    battle = Battle(ship("Ajax", "ftl"))
    battle.edit(lost="ftl")
    assert Battle(battle.unit.refreshed(refresh)).lost() == lost


def test_a_ship_with_its_own_number_of_parties_loses_them_in_step_with_its_hull():
    fight = Fight(Ship(name="Tender", hull=40, screen="standard", working=0).edited(ShipEdit(parties=11)))
    assert [fight.unit.but(current_hull=left).parties for left in (40, 37, 36, 20, 1, 0)] == [11, 11, 10, 6, 1, 0]
    assert [fight.do(actions.Repair(unit=1, parties=3), 1).parties_left for _ in range(3)] == [8, 5, 2]
    with refused("too_few_parties"):
        fight.do(actions.Repair(unit=1, parties=3))
    assert fight.unit.refreshed("all").edited(ShipEdit(parties=0)).parties == 5
