"""Undoing, redoing and reading the log."""

from collections.abc import Iterable

from bot.rules import limits
from bot.rules.encounter import permissions
from bot.rules.encounter.state import Encounter, snapshots
from bot.rules.history.amend import differences
from bot.rules.history.step import Record, Step
from bot.rules.identity import Ref
from bot.rules.parsing import find
from bot.rules.refusal import Refusal
from bot.rules.secrecy.views import LogPage, PastFight, People, Posted, Rewinding, Rewound, StepView
from bot.store import steps
from bot.table.seat import Seat


def undo(seat: Seat, how_many: int, only: int | None = None) -> Rewinding:
    """A button gives `only`, the step that it belongs to."""
    limits.STEPS.check(how_many)
    start, undone = seat.encounter, list[Step]()
    while len(undone) < how_many and (step := steps.newest_live(seat.db, seat.channel.id)):
        if only is not None and only != step.id:
            break
        permissions.check_undo(seat.encounter, step, seat.audience)
        undone.append(_turn_back(seat, step._replace(state="undone", undone_by=seat.me)))
    if only is not None and not undone:
        pressed = steps.get(seat.db, seat.channel.id, only)
        raise Refusal("not_newest" if pressed and pressed.state == "live" else "already_undone", step=only)
    if len(undone) < how_many:
        raise Refusal("too_few_steps" if undone else "no_steps", to="undo", there_are=len(undone))
    return _rewound(seat, start, undone)


def redo(seat: Seat, how_many: int, only: int | None = None) -> Rewinding:
    limits.STEPS.check(how_many)
    start, redone = seat.encounter, list[Step]()
    while len(redone) < how_many and (step := steps.oldest_undone(seat.db, seat.channel.id)):
        if only is not None and only != step.id:
            break
        permissions.check_redo(step, seat.audience)
        redone.append(_turn_back(seat, step._replace(state="live", undone_by=None)))
    if len(redone) < how_many:
        raise Refusal("too_few_steps" if redone else "no_steps", to="redo", there_are=len(redone))
    return _rewound(seat, start, redone)


def _turn_back(seat: Seat, step: Step) -> Step:
    """Rows are restored and never replayed, so a later fix to the rules cannot rewrite an old campaign."""
    side = step.record.after if step.state == "live" else step.record.before
    # Ids are never given out twice, or an old button could reach a new unit or attack.
    serial = max(side.header.serial, seat.encounter.header.serial)
    seat.save(side.but(header=side.header.but(serial=serial)))
    steps.set_state(seat.db, seat.channel.id, step.id, step.state, step.undone_by)
    return step


def _rewound(seat: Seat, start: Encounter, turned: list[Step]) -> Rewinding:
    before, after = snapshots(start, seat.encounter)
    net = Step(0, seat.me, Record(action=None, events=tuple(differences(before, after)), before=before, after=after))
    public, private = (
        Rewound(turned[0].state == "undone", [*filter(None, map(projection.step, turned))], projection.step(net))
        for projection in (seat.projection(private=False), seat.projection())
    )
    hidden = not public.steps or len(public.steps) < len(private.steps)
    touched = {key for step in turned for key in (step.id, step.record.amends) if key}
    return Rewinding(
        public if public.steps else None, private if hidden else None, seat.channel.people, posted(seat, touched)
    )


def posted(seat: Seat, step_ids: Iterable[int]) -> tuple[Posted, ...]:
    """The public cards of these steps, as they should now read."""
    outsider = seat.projection(private=False)
    stored = (steps.get(seat.db, seat.channel.id, key) for key in sorted(step_ids))
    return tuple(Posted(step.message, outsider.step(step)) for step in stored if step and step.message)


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
    targets = [exchange.target for exchange in step.exchanges if exchange.target]
    return targets + [exchange.attacker for exchange in step.exchanges if exchange.attacker]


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
