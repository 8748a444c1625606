"""Secrecy fails closed: what nobody has projected reaches no view."""

from typing import Literal, get_args

import pytest

from bot.rules import Dice, Encounter, GurpsUnit, Header, Ref, Ship, VideoGame, actions, apply, events
from bot.rules.gurps.wounds import Wound
from bot.rules.history.step import Record, Step
from bot.rules.secrecy.privacy import is_private
from bot.rules.secrecy.projection import Projection
from bot.rules.state.encounter import snapshots
from bot.rules.state.party import PUBLIC, Party
from bot.rules.values.fields import IfBothOpen, shown_fields
from bot.rules.values.model import Frozen

SECRET = "flank left at dawn"
VISIBILITIES = ["open", "masked", "unseen"]


def with_a_secret(model, declared_as=str | None):
    """The model as it would be if its class gained a field."""

    class Grown(type(model)):
        plan: declared_as = None

    return Grown(**dict(model), plan=SECRET)


def a_hit(target="open", attacker="open"):
    units = (
        GurpsUnit(name="Tom", shield=VideoGame(dr=60), visibility=target),
        GurpsUnit(name="Orc", visibility=attacker),
    )
    before, _ = apply(Encounter(), actions.Add(units=units), Dice([]))
    after, (struck,) = apply(before, actions.Hit(target=1, by=2, damage="1d pi"), Dice([4]))
    return after, struck


def outsiders_view(encounter, *happened):
    before, after = snapshots(Encounter(), encounter)
    record = Record.model_construct(action=None, events=happened, before=before, after=after)
    return Projection(encounter, PUBLIC).step(Step(1, 1, record))


class Whispered(Frozen):
    type: Literal["whispered"] = "whispered"
    plan: str


class Plotted(events.UnitEvent):
    type: Literal["plotted"] = "plotted"
    plan: str


@pytest.mark.parametrize("visibility", VISIBILITIES)
def test_an_event_type_that_nobody_has_projected_is_hidden(visibility):
    encounter, struck = a_hit(visibility)
    new = [Whispered(plan=SECRET), Plotted(unit=struck.unit, before=struck.before, after=struck.after, plan=SECRET)]
    assert outsiders_view(encounter, *new) is None
    assert outsiders_view(encounter, events.Ended(), *new).events == [events.Ended()]


@pytest.mark.parametrize("unit", [GurpsUnit(id=1, name="Tom"), Ship(id=1, name="Frigate", hull=9)], ids=type)
@pytest.mark.parametrize("visibility", ["open", "masked"])
def test_a_unit_field_that_nobody_has_projected_is_hidden(unit, visibility):
    grown = with_a_secret(unit.but(visibility=visibility))
    encounter = Encounter(header=with_a_secret(Header(number=1, live=True)), units=(grown,))
    assert repr(encounter).count(SECRET) == 2
    projection = Projection(encounter, PUBLIC)
    for view in (projection.unit(grown), projection.encounter(Party()), outsiders_view(encounter, events.Ended())):
        assert unit.name in repr(view)
        assert SECRET not in repr(view)


@pytest.mark.parametrize("attacker", VISIBILITIES)
@pytest.mark.parametrize("target", ["open", "masked"])
def test_an_event_field_that_nobody_has_projected_is_hidden(target, attacker):
    encounter, struck = a_hit(target, attacker)
    view = outsiders_view(encounter, with_a_secret(struck))
    assert [event.type for event in view.events] == ["struck"]
    assert SECRET not in repr(view)


def test_a_field_that_is_shown_for_an_open_attacker_is_still_hidden_for_another():
    for attacker in VISIBILITIES:
        encounter, struck = a_hit(attacker=attacker)
        grown = with_a_secret(struck.but(wounds=(with_a_secret(struck.wounds[0]),)), IfBothOpen[str | None])
        assert repr(outsiders_view(encounter, grown)).count(SECRET) == (2 if attacker == "open" else 0)


def test_somebody_has_decided_on_every_field():
    """A new field is hidden. This fails until it has a mark that shows it, or is named here as withheld."""

    def withheld(kind, **whose_figures_are_open):
        return kind.model_fields.keys() - shown_fields(kind, **whose_figures_are_open)

    declared = {
        kind for kind in vars(events).values() if isinstance(kind, type) and "type" in getattr(kind, "model_fields", ())
    }
    assert declared == set(get_args(events.OnTheEncounter | events.OfTheStory | events.ZoneSet | events.OnAUnit)), (
        "an event is in no group"
    )
    of_unseen_units = {
        events.Finished: {"units"},
        events.TurnBegan: {"by_way_of", "clock"},
        events.HadNoRoom: {"giver"},
    }
    for kind in declared:
        assert withheld(kind, is_gm=True) == of_unseen_units.get(kind, set()), kind
    for_gms_only = {kind for kind in declared if withheld(kind) != withheld(kind, is_gm=True)}
    assert for_gms_only == {events.Planned, events.Cued, events.StillToCome, events.Nova}
    assert not any(shown_fields(kind) for kind in for_gms_only - {events.Nova})
    assert withheld(events.Nova) == {"unseen_spared"}
    assert withheld(Header) == {"up", "in_passing", "ticked", "acted", "serial", "when_lines", "fired", "zones"}
    assert withheld(Ship) == {"incoming", "sealed", "last_attack", "turn_so_far", "absence", "tactic"}
    assert withheld(GurpsUnit) == withheld(Ship) | {"as_attacked", "novas_due"}
    of_any_attack = {"weapon", "damage", "measured", "extra"}
    of_its_guns = of_any_attack | {"range", "out_of_range", "overrides", "arc", "from_systems", "held"}
    assert {kind: withheld(kind, attacker_is_open=False) for kind in get_args(events.OnATarget)} == {
        events.Struck: of_any_attack | {"halved", "location_dice", "amp", "words_known"},
        events.Blasted: of_any_attack | {"dice", "rolled", "halved", "felt", "fragment_checks", "amp"},
        events.Fired: of_its_guns | {"system"},
        events.OrdnanceFired: of_its_guns,
        events.Intercepted: of_any_attack,
        events.Aimed: of_any_attack
        | {"check", "shots", "overrides", "to_hit", "halved"}
        | {"ammo_left", "shots_wanted", "power"},
    }
    assert {kind: withheld(kind, unit_is_open=False) for kind in get_args(events.OnTheMap)} == {
        events.Placed: {"before", "after"},
        events.Plotted: {"before", "after", "orders", "position", "followed"},
        events.Moved: {"before", "after", "lapsed", "is_hurried", "slowed_by"},
        events.OrdnanceLaunched: {"before", "after", "gun"},
    }
    working = {"dice", "points", "screen", "armor_dr", "penetrating", "modifier", "cap", "layers", "weakened"}
    of_any_target = {"before", "after", "hazard", "influences"}
    assert withheld(Wound, attacker_is_open=False) == working
    assert withheld(events.Aimed, unit_is_open=False) == of_any_target | {"defences"}
    assert withheld(events.OrdnanceFired, unit_is_open=False) == of_any_target | {"pds"}
    its_own = of_any_target | {"felt", "fragment_checks", "fragments"}
    assert withheld(events.Blasted, unit_is_open=False) == its_own


@pytest.mark.parametrize(
    ("visibility", "naming_it", "giving_its_figures"),
    [("open", False, False), ("masked", False, True), ("unseen", True, True)],
)
def test_one_rule_says_whether_a_reply_is_private(visibility, naming_it, giving_its_figures):
    unit = Ref(name="Tom", visibility=visibility)
    assert is_private(names=[unit]) == naming_it
    assert is_private(figures_of=[unit]) == giving_its_figures
    assert is_private(asked=True, names=[unit])
