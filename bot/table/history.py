"""Undoing, redoing and reading the log."""

from collections.abc import Iterable

from bot.rules import actions, limits
from bot.rules.encounter import permissions
from bot.rules.encounter.state import Encounter, snapshots
from bot.rules.history.amend import differences
from bot.rules.history.step import Record, Step
from bot.rules.identity import Ref
from bot.rules.parsing import find
from bot.rules.refusal import Refusal
from bot.rules.secrecy.views import LogPage, PastFight, People, Posted, Redo, Rewinding, Rewound, StepView
from bot.store import steps
from bot.table.seat import Seat


def undo(seat: Seat, how_many: int, only: int | None = None) -> Rewinding:
    """A button gives `only`, the step that it belongs to."""
    limits.STEPS.check(how_many)
    start, undone = seat.encounter, list[Step]()
    while len(undone) < how_many and (step := _next_to_undo(seat)):
        if only is not None and only != step.id:
            break
        permissions.check_undo(seat.encounter, step, seat.audience)
        steps.abandon_undone(seat.db, seat.channel.id, before=step.id)  # so that redo always retraces undo
        undone.append(_turn_back(seat, step._replace(state="undone", undone_by=seat.me)))
    if only is not None and not undone:
        pressed = steps.get(seat.db, seat.channel.id, only)
        raise Refusal("not_newest" if pressed and pressed.state == "live" else "already_undone", step=only)
    if len(undone) < how_many:
        raise Refusal("too_few_steps" if undone else "no_steps", to="undo", there_are=len(undone))
    return _rewound(seat, start, undone)


def _next_to_undo(seat: Seat) -> Step | None:
    """Steps that the caller cannot see are passed over, where the one beneath has no bearing on them."""
    newest = step = steps.newest_live(seat.db, seat.channel.id)
    if seat.audience.is_gm:
        return newest
    projection, passed = seat.projection(), list[Record]()
    while step and len(passed) < limits.STEPS.most and step.author != seat.me and not projection.step(step):
        passed.append(step.record)
        step = steps.newest_live(seat.db, seat.channel.id, step.id)
    return step if step and all(step.record.is_independent_of(later) for later in passed) else newest


def redo(seat: Seat, how_many: int, only: int | None = None) -> Rewinding:
    """A button gives `only`, the oldest of the steps that its card undid."""
    limits.STEPS.check(how_many)
    start, redone = seat.encounter, list[Step]()
    while len(redone) < how_many and (step := steps.oldest_undone(seat.db, seat.channel.id)):
        if only is not None and not redone and only != step.id:
            break
        permissions.check_redo(step, seat.audience)
        redone.append(_turn_back(seat, step._replace(state="live", undone_by=None)))
    if len(redone) < how_many:
        raise Refusal("too_few_steps" if redone else "no_steps", to="redo", there_are=len(redone))
    return _rewound(seat, start, redone)


def _turn_back(seat: Seat, step: Step) -> Step:
    """Rows are restored and never replayed, so a later fix to the rules cannot rewrite an old campaign."""
    turn = step.record.redoing if step.state == "live" else step.record.undoing
    seat.save(turn(seat.encounter.header))
    steps.set_state(seat.db, seat.channel.id, step.id, step.state, step.undone_by)
    return step


def _rewound(seat: Seat, start: Encounter, turned: list[Step]) -> Rewinding:
    before, after = snapshots(start, seat.encounter)
    net = Step(0, seat.me, Record(action=None, events=tuple(differences(before, after)), before=before, after=after))
    redo = Redo(turned[-1].id, len(turned)) if turned[0].state == "undone" else None
    public, private = (
        Rewound(redo, [*filter(None, map(projection.step, turned))], projection.step(net))
        for projection in (seat.projection(private=False), seat.projection())
    )
    hidden = not public.steps or len(public.steps) < len(private.steps)
    outdated = {card.message: card for card in _posted(seat, turned)}
    outdated |= {card.message: card for card in corrected_by(seat, [step.record for step in turned])}
    return Rewinding(
        public if public.steps else None, private if hidden else None, seat.channel.people, (*outdated.values(),)
    )


def _posted(seat: Seat, changed: Iterable[Step]) -> tuple[Posted, ...]:
    """The public cards of these steps, as they should now read."""
    outsider = seat.projection(private=False)
    return tuple(Posted(step.message, outsider.step(step)) for step in changed if step.message)


def corrected_by(seat: Seat, records: Iterable[Record]) -> tuple[Posted, ...]:
    """The cards that amendments change. A turn's card is left alone, with its buttons, unless it is voided."""
    changed = {
        key for record in records for key, take in record.retakes.items() if not isinstance(take.action, actions.Next)
    }
    return _posted(seat, steps.several(seat.db, seat.channel.id, changed)) if changed else ()


def figures(seat: Seat, step_id: int) -> tuple[StepView, People]:
    """A step in full, for those who may see more of it than the channel does."""
    step = steps.get(seat.db, seat.channel.id, step_id)
    view = step and seat.projection().step(step)
    if not step or not view or view == seat.projection(private=False).step(step):
        raise Refusal("no_figures")
    return view, seat.channel.people


def fight_number(seat: Seat, fight: int | None) -> int:
    seat.must_have_fought()
    latest = seat.encounter.header.number
    if fight is not None and fight > latest:
        raise Refusal("no_such_fight", latest=latest)
    return fight or latest


def unit_in_log(seat: Seat, typed: str, fight: int) -> Ref:
    """A unit that is in the fight, or one that its last pages name."""
    in_play = seat.projection().known_units() if fight == seat.encounter.header.number else []
    known = {unit.name: unit.ref for unit in in_play}
    if typed not in known:  # a name from autocomplete needs no reading of the log
        recent = log_page(seat, fight, None, None, private=True, size=200).steps
        known = {unit.name: unit for step in reversed(recent) for unit in _named_in(step)} | known
    return known[find(typed, known, "unit")]


def _named_in(step: StepView) -> list[Ref]:
    exchanges = [*step.exchanges, *(step.now.exchanges if step.now else ())]
    return [unit for exchange in exchanges for unit in (exchange.target, exchange.attacker) if unit]


def log_page(seat: Seat, fight: int, unit: int | None, before: int | None, *, private: bool, size: int = 8) -> LogPage:
    projection, views, named = seat.projection(private=private), list[StepView](), None
    while len(views) <= size and (batch := steps.page(seat.db, seat.channel.id, fight, unit, before, size + 1)):
        before = batch[-1].id
        for view in filter(None, map(projection.step, batch)):
            # A step is about a unit only if the reader can see the unit in it.
            about = next((ref for ref in _named_in(view) if ref.id == unit), None)
            if about or not unit:
                views.append(view)
                named = named or about
    return LogPage(fight, named, views[:size], views[size - 1].id if len(views) > size else None, seat.channel.people)


def past_fights(seat: Seat, before: int | None, size: int) -> list[PastFight]:
    seat.must_have_fought()
    now = seat.encounter.header
    return [
        PastFight(number, header.title, began, header.round, count, now.live and number == now.number)
        for number, began, count, last in steps.fights(seat.db, seat.channel.id, before, size)
        for header in [last.record.after.header]
    ]
