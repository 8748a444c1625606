"""Taking a step, or asking first."""

from collections.abc import Iterator, Sequence

from bot.rules import actions, events
from bot.rules.actions import Action
from bot.rules.dice import Dice, secret_faces
from bot.rules.encounter import permissions
from bot.rules.encounter.moves.screens import ways_to_recharge
from bot.rules.encounter.state import snapshots
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.history.amend import Amendment, amend
from bot.rules.history.step import Record, Step
from bot.rules.reducer import apply
from bot.rules.refusal import Refusal
from bot.rules.secrecy.projection import Projection
from bot.rules.secrecy.views import Played, Question, StepView
from bot.store import offers, steps
from bot.table import history
from bot.table.seat import Seat

Outcome = Played | Question
Opening = actions.Add | actions.Start | actions.Resume


def play(seat: Seat, action: Action, *, confirmed: bool = False) -> Outcome:
    if isinstance(action, Opening):
        new_gm = seat.claim_if_vacant()
    else:
        new_gm = False
        seat.must_be_live()
    permissions.check(seat.encounter, action, seat.audience)
    if isinstance(action, actions.Start | actions.Resume) and seat.encounter.header.live and not confirmed:
        return Question(_offer(seat, [action], while_unchanged=True), "start")
    try:
        record = _rehearse(seat, action)
    except Refusal as refusal:
        return _question(seat, action, refusal)
    return _commit(seat, record)._replace(new_gm=seat.me if new_gm else None)


def _faces(seat: Seat) -> Iterator[int]:
    header = seat.encounter.header
    return secret_faces(seat.channel.secret, header.number, header.drawn)


def _rehearse(seat: Seat, action: Action) -> Record:
    dice = Dice(_faces(seat))
    later, told = apply(seat.encounter, action, dice)
    before, after = snapshots(seat.encounter, later)
    return Record(action=action, dice=tuple(dice.thrown), events=told, before=before, after=after)


def _commit(seat: Seat, record: Record) -> Played:
    step = Step(seat.channel.last_step + 1, seat.me, record)
    steps.append(seat.db, seat.channel.id, step, seat.call.now)
    seat.save(record.after, step.id)
    outsider = seat.projection(private=False)
    secret = _names_a_secret(record)
    public = None if secret and isinstance(record.action, actions.SetUp) else outsider.step(step)
    private = seat.projection().step(step) if secret or public is None else None
    if public is None and private is None:  # the caller has just left a hidden unit's crew
        private = Projection(record.before.onto(seat.encounter), seat.audience).step(step)
    calls_on_someone = isinstance(record.action, actions.Next | actions.Done | actions.Attack)
    table = outsider.encounter(seat.channel.party) if calls_on_someone else None
    return Played(public, private, table, seat.channel.people)


def _names_a_secret(record: Record) -> bool:
    """Anyone can open the options of a command that is answered in public."""
    told = [event for event in record.events if isinstance(event, events.UnitEvent)]
    match record.action:
        case actions.Strike():
            named = [event.by for event in told if isinstance(event, events.UnderFire) and event.by]
        case actions.Add() | actions.Resume():
            named = [event.unit for event in told if isinstance(event, events.Joined)]
        case actions.UnitAction(unit=unit) if not isinstance(record.action, actions.Defend):
            named = [event.unit for event in told if event.unit.id == unit]
        case _:
            named = []
    return any(unit.visibility != "open" for unit in named)


# Asking first


def _head(seat: Seat) -> int:
    newest = steps.newest_live(seat.db, seat.channel.id)
    return newest.id if newest else 0


def _offer(seat: Seat, choices: Sequence[Action | Amendment], *, while_unchanged: bool = False) -> int:
    offer = offers.Offer(choices=tuple(choices), head=_head(seat) if while_unchanged else None)
    return offers.add(seat.db, seat.channel.id, seat.me, seat.encounter.header.turn, offer)


def _preview(seat: Seat, record: Record) -> StepView:
    view = seat.projection().step(Step(0, seat.me, record))
    assert view
    return view


def _question(seat: Seat, action: Action, refusal: Refusal) -> Question:
    """Turn a refusal that a button could settle into a question, and raise any other."""
    facings = refusal.facts.get("facings")
    if refusal.reason == "which_facing" and isinstance(facings, tuple) and "facing" in type(action).model_fields:
        unit = seat.encounter.unit(action.target if isinstance(action, actions.Strike) else action.unit)  # type: ignore[union-attr]
        return Question(_offer(seat, [action.but(facing=name) for name in facings]), "facing", unit.ref, facings)
    if refusal.reason == "which_way" and isinstance(action, actions.Recharge):
        return _how_to_recharge(seat, action)
    raise seat.projection().refusal(refusal, action)


def _how_to_recharge(seat: Seat, action: actions.Recharge) -> Question:
    unit = seat.encounter.unit(action.unit)
    assert isinstance(unit, GurpsUnit)
    ways, previews, refusals = [], [], []
    for way in ways_to_recharge(unit, action):
        try:
            previews.append(_preview(seat, _rehearse(seat, way)))
            ways.append(way)
        except Refusal as refusal:
            refusals.append(refusal)
    if not ways:
        raise refusals[0]
    return Question(_offer(seat, ways), "recharge", unit.ref, previews=tuple(previews))


def offer_shift(seat: Seat, step_id: int) -> Question:
    """For the button on a hit's card: power to the facing that it struck."""
    step = steps.get(seat.db, seat.channel.id, step_id)
    if not step or step.state != "live" or step.record.after.header.turn != seat.encounter.header.turn:
        raise Refusal("turn_over")
    struck = next(event for event in step.record.events if isinstance(event, events.Struck))
    unit = seat.encounter.unit(struck.unit.id)
    seat.audience.must_run(struck.unit.but(crew=unit.crew))  # under the name that the card shows
    donors = unit.shield.donors_to(struck.facing) if isinstance(unit, GurpsUnit) else {}
    if not donors:
        raise Refusal("nothing_to_transfer", because="no facing can give to that one this turn")
    ways = [actions.ShiftPower(unit=unit.id, to=struck.facing, source=donor) for donor in donors]
    return Question(_offer(seat, ways), "donor", unit.ref, tuple(donors), tuple(donors.values()))


def _amended(seat: Seat, amendment: Amendment) -> Record:
    seat.audience.must_be_gm("amend a step")
    log = steps.live(seat.db, seat.channel.id, seat.encounter.header.number)
    return amend(seat.encounter, log, amendment, _faces(seat))


def propose(seat: Seat, amendment: Amendment) -> Question:
    preview = _preview(seat, _amended(seat, amendment))
    return Question(_offer(seat, [amendment], while_unchanged=True), "amend", previews=(preview,))


def choose(seat: Seat, offer_id: int, index: int) -> Outcome:
    offer = offers.take(seat.db, offer_id, seat.channel.id, seat.me, seat.encounter.header.turn)
    if offer is None or index >= len(offer.choices):
        raise Refusal("offer_gone")
    if offer.head is not None and offer.head != _head(seat):
        raise Refusal("offer_stale")
    choice = offer.choices[index]
    if isinstance(choice, Amendment):
        played = _commit(seat, _amended(seat, choice))
        return played._replace(outdated=history.posted(seat, [choice.step]))
    return play(seat, choice, confirmed=True)


def decline(seat: Seat, offer_id: int) -> None:
    if not offers.take(seat.db, offer_id, seat.channel.id, seat.me, seat.encounter.header.turn):
        raise Refusal("offer_gone")
