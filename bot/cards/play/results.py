"""The card of a step that has been played: what happened, its buttons, and who is to act next."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.cards.kit.card import MAP, PLAY, Attachment, Button, Card, Tone, button
from bot.cards.kit.text import dotted, mention, present, upper_first, without_markup
from bot.cards.narration.steps import as_corrected, footer, is_a_volley, narrate_step, struck_out
from bot.cards.narration.story import result_in_words
from bot.cards.pictures.attachments import shield_diagram
from bot.cards.pictures.markers import Overlay
from bot.cards.play.follow_ups import Telling, as_answered, follow_ups_in_a_line, with_its_follow_ups
from bot.cards.sheets import debts, overview
from bot.cards.sheets.debts import roll_buttons, rolls_asked
from bot.cards.sheets.map_card import map_picture
from bot.rules import events
from bot.rules.secrecy.views import EncounterView, OpenUnit, People, Played, Posted, StepView
from bot.scenes.ready_fights import example_of

# A card with any of these events has a Play button, since on a phone it may have pushed the console out of view.
_PLAYABLE_AFTER = (
    "aimed", "dodged", "struck", "fired", "ordnance", "blasted", "ht-rolled", "plotted", "revealed", "solo", "tactics",
    "shifted", "reinforced", "recharged", "switched", "used", "repaired", "reloaded", "launched", "condition",
)  # fmt: skip
_AUTO_ROLL_HINT = "`/encounter settings auto-roll:gm` has the GMs' units answer at once, so that nobody waits."


def step_card(step: StepView, people: People, telling: Telling = "as usual") -> Card:
    """A step's card, with whatever has since come of the answers and the rolls that it asked for."""
    narration = narrate_step(as_answered(step), people)
    answers = debts.answer_buttons(step)
    if fate := struck_out(step):
        title = f"{upper_first(fate)}: ~~{narration.headline}~~"
        rolls = narration.lines(lambda part: part.rolls)
        buttons = [*roll_buttons(step.owing), *answers, *_more_buttons(step, telling)] if step.now else []
        lines = [*(as_corrected(step, people) or rolls), *follow_ups_in_a_line(step, people)]
        return Card(title, lines, footer(step), Tone.QUIET, buttons)
    transfers = [] if step.has("tactics") else step.events_of(events.Shifted)
    pictures = shield_diagram(transfers[-1].after) if transfers else _map_of(step)
    card = Card(narration.headline, narration.own_lines(), footer(step), narration.tone, attachments=pictures)
    card = with_its_follow_ups(card, step, people, telling)
    is_a_new_turn = step.has("turn")  # whose card tells of the rolls that a tick brings, in each unit's line
    card = card.plus(*rolls_asked([each for each in step.owing if not is_a_new_turn or _is_a_hazard(each)]))
    if narration.foot:
        card = _with_its_foot(card, narration.foot, step)
    if step.turn_going_on and _begins_a_turn(step):
        return _with_its_turn(card, step, step.turn_going_on, people, telling)
    buttons = (
        [*answers, _undo_button(step), *_more_buttons(step, telling)] if answers else _usual_buttons(step, telling)
    )
    ending = overview.ending_buttons(step.fight) if narration.foot and step.has("decided") else []
    card = replace(card, buttons=[*debts.nova_buttons(step), *ending, *roll_buttons(step.owing), *buttons])
    return _with_next_round(card, step.round_is_over) if step.round_is_over else card


def _is_a_hazard(event: events.UnitEvent) -> bool:
    return isinstance(event, events.UnderFire) and event.hazard is not None


def _with_its_foot(card: Card, foot: Sequence[str], step: StepView) -> Card:
    """Add the foot to a step's card.

    A picture would push an ending out of view on a phone, so a card with one repeats the result in its footer.
    """
    card = card.plus(*([""] if any(card.lines[-1:]) else []), *foot)
    results = present(*(result_in_words(event.result) for event in step.events_of(events.Decided)))
    return replace(card, footer=dotted(*map(without_markup, results), card.footer)) if card.attachments else card


def _begins_a_turn(step: StepView) -> bool:
    return step.has("turn", "revealed") or _shows_the_fleets(step)


def _shows_the_fleets(step: StepView) -> bool:
    return any(event.is_the_last for event in step.events_of(events.Readied))


def _with_next_round(card: Card, table: EncounterView) -> Card:
    next_round = [button("Next round", "next", table.header.turn)] if table.enemy_is_run_by is None else []
    buttons = [*card.buttons, *debts.enemy_buttons(table), *next_round]
    return replace(card.plus("", debts.ALL_HAVE_ACTED), buttons=buttons)


def _map_of(step: StepView) -> list[Attachment]:
    """Draw the map, if the step is a move, opens a fight or shows a duel's fleets."""
    if not (step.has("revealed", "opened") or _shows_the_fleets(step)):
        return []
    aimed_at = [event.at for event in step.events_of(events.OrdnanceLaunched) if event.fate != "not fired"]
    return map_picture(list(step.units.values()), step.zones, Overlay(aimed_at=tuple(aimed_at)))


def working_card(step: StepView, people: People) -> Card:
    """The step's card with all of its working, where a volley's usual card has only a line for each exchange."""
    if struck_out(step) or not (is_a_volley(step) or step.follow_ups):
        return step_card(step, people)
    answered = as_answered(step)
    brief = narrate_step(answered, people)
    card = Card(brief.headline, narrate_step(answered, people, most=None).lines(), footer(step), brief.tone)
    return with_its_follow_ups(card, step, people, "in full")


def _with_its_answers(step: StepView) -> list[StepView]:
    """The step, and then the later ones whose answers and rolls its card tells."""
    return [step, *(follow_up for follow_up in step.follow_ups if follow_up.answers_or_rolls)]


def _undo_button(step: StepView) -> Button:
    return button("Undo", "undo", _with_its_answers(step)[-1].id)


def _more_buttons(step: StepView, telling: Telling) -> list[Button]:
    told = _with_its_answers(step)
    is_cut_short = any(map(is_a_volley, told)) or (len(told) > 1 and telling == "in a line")
    working = [button("Working", "working", step.id)] if is_cut_short else []
    return working + ([button("Figures", "figures", step.id)] if any(each.has_figures for each in told) else [])


def _usual_buttons(step: StepView, telling: Telling) -> list[Button]:
    if ended := step.events_of(events.Ended):
        closing = overview.closing_buttons(step.fight, was_a_duel=bool(step.duel), has_loot=ended[0].has_loot)
        return [*closing, _undo_button(step)]
    if step.duel and step.has("opened"):
        return [PLAY]
    buttons = [PLAY] if step.has(*_PLAYABLE_AFTER) or (step.duel and step.duel.is_mustering) else []
    buttons = [PLAY, MAP] if step.has("moved") and not step.has("revealed") else buttons
    buttons += [_undo_button(step), button("Status", "status"), *_more_buttons(step, telling)]
    to_shift = [each for each in _with_its_answers(step) if any(hit.can_shift for hit in each.events_of(events.Struck))]
    return buttons + [button("Shift power", "shift", each.id) for each in to_shift[-1:]]


def _with_its_turn(card: Card, step: StepView, table: EncounterView, people: People, telling: Telling) -> Card:
    """The card of a move or a new turn, with the lines and the buttons that it has for as long as that turn lasts."""
    waiting = debts.waiting_on(table, people)
    if table.header.is_decided:
        buttons = overview.turn_buttons(table)
        card = card.plus(*([] if step.has("decided") else overview.phase(table)), *waiting)
    elif step.events_of(events.Revealed):
        turn = table.header.turn
        answer = debts.answer_buttons(step)[:1]  # the console has the other answers
        passing = [button("Done", "done", turn), *([] if table.header.soloist else [button("Next", "next", turn)])]
        buttons = [*debts.enemy_buttons(table), PLAY, *answer, *roll_buttons(step.owing), *passing]
        card = card.plus("", *overview.phase(table), *waiting)
    else:
        buttons = [*debts.answer_buttons(step), *overview.turn_buttons(table)]
        card = card.plus(*overview.phase(table), *debts.unanswered(table), *_new_turn_lines(step, table), *waiting)
    return replace(card, buttons=[*buttons, _undo_button(step), *_more_buttons(step, telling)])


def card_again(view: StepView | None, people: People, room: int) -> Card:
    """A fresh card for a posted message.

    An edit must fit in that one message, so if the step's follow-ups would overflow it, they get only a line each.
    """
    if view is None:
        return Card("This card is withdrawn", tone=Tone.QUIET)
    card = step_card(view, people)
    if view.follow_ups and not card.fits(room):
        card = step_card(view, people, "in a line")
    return replace(
        card, keeps_its_pings=view.state == "live" and bool(view.turn_going_on or view.waiting or view.round_is_over)
    )


def cards_again(outdated: Iterable[Posted], people: People, room: int) -> list[tuple[int, Card]]:
    """A fresh card for each posted message that is out of date."""
    return [(message, card_again(view, people, room)) for message, view in outdated]


def played_card(played: Played, step: StepView, *, public: bool) -> Card:
    """A step's card, with what the table should do next and who is to do it."""
    card = step_card(step._replace(turn_going_on=played.table), played.people)
    if played.new_gm:
        card = card.plus(f"{mention(played.new_gm, played.people)} is this channel's GM.")
    for opened in step.events_of(events.Opened):
        card = card if opened.by_adding else _with_what_to_try(card, opened.title, step)
    if played.table is None:
        return card
    if step.has("placed") or _sets_a_zone_on_the_map(step):  # the table is the channel's view, which may lack it
        picture = map_picture(played.table.units, played.table.zones)
        card = replace(card, attachments=picture) if public else card.with_first(MAP)
    card = _with_who_is_next(card, step, played, played.table).plus(*debts.orders_shown(played.orders_shown))
    return card.pinging(played.people[person] for person in played.called) if public else replace(card, pings=())


def _sets_a_zone_on_the_map(step: StepView) -> bool:
    first = step.events[0]
    return isinstance(first, events.ZoneSet) and first.zone.at is not None


def _with_what_to_try(card: Card, title: str | None, step: StepView) -> Card:
    """Add Play to a new fight's card, and if it is one of the examples, the commands to try next.

    An example is recognised by its title and units, so this also works when a confirmation button starts it.
    """
    example = example_of(title, [view.ref.name for view in step.units.values()])
    if not example or step.has("solo"):
        return card.with_first(PLAY) if step.units and PLAY not in card.buttons else card
    has_a_seat = any(isinstance(view, OpenUnit) and view.unit.seats for view in step.units.values())
    solo = [button("Play solo", "solo", step.id, style="primary")] if has_a_seat else []
    how = "Press Play solo to fight it alone, or Play to take a seat." if solo else "Press Play."
    card = card.plus("", f"**Try next** {how} Or type:", *(f"`{command}`" for command in example.commands))
    if not any(view.position for view in step.units.values()):
        return card.with_first(*solo, PLAY)
    plot = button("Plot moves", "plot-moves", step.id, style="primary")
    return card.plus("Or press Plot moves, to fight it with sealed orders.").with_first(*solo, PLAY, plot)


def _new_turn_lines(step: StepView, table: EncounterView) -> list[str]:
    """A new turn's notes on what the unanswered attacks hold up, and on the HT rolls that are still owed."""
    lines = []
    if any(attack.ordnance is None for attack in table.attacks):
        lines.append("A unit's screens wait for its answer, and then catch up.")
    if any(attack.ordnance is not None for attack in table.attacks):
        lines.append("A ship's guns are ready again once it has answered.")
    if {roll.unit.id for roll in table.rolls} - {event.unit.id for event in step.owing} or table.novas:
        lines += debts.rolls_and_novas(table)
    return lines


def _with_who_is_next(card: Card, step: StepView, played: Played, table: EncounterView) -> Card:
    if _begins_a_turn(step):
        return card
    if step.has("decided", "readied"):
        return card.plus(*debts.waiting_on(table, played.people))
    if step.has("played-on"):
        card = replace(card, buttons=[*overview.turn_buttons(table), _undo_button(step)])
        return card.plus(*overview.turn_and_phase(table), *debts.waiting_on(table, played.people))
    return _with_what_is_owed(card, step, played, table)


def _with_what_is_owed(card: Card, step: StepView, played: Played, table: EncounterView) -> Card:
    unanswered = debts.unanswered(table)
    go_on = button("Move" if table.header.takes_orders else "Next round", "next", table.header.turn, style="primary")
    if step.exchanges[0].has("finished") and played.called:
        buttons = [*debts.enemy_buttons(table), *([go_on] if table.enemy_is_run_by is None else [])]
        return replace(card.plus(*unanswered).with_first(*buttons), title="Everyone has acted", tone=Tone.GOOD)
    if step.has("plotted", "finished"):
        for_a_player = [each for each in debts.enemy_buttons(table) if each != debts.PLAN]
        return card.plus(*debts.waiting_on(table, played.people)).with_first(*for_a_player)
    if step.events_of(events.Ended):
        return card.plus(*unanswered, "Those lapse, unless `/undo` brings the fight back.") if unanswered else card
    if played.is_the_last_to_act:
        card = _with_next_round(card, table)
    if attacks := step.waiting:
        is_unseen = not set(attacks) <= {attack.id for attack in table.attacks}
        unseen = is_unseen and "It is unseen, so nobody is pinged. Its crew can answer with `/play`."
        defenders = {person for attack in table.attacks if attack.id in attacks for person in attack.defenders}
        deadline = debts.deadline(table) if defenders.difference(table.gms) else []
        return card.plus(*present(unseen, played.first_wait_on_a_gm and _AUTO_ROLL_HINT), *deadline)
    if played.is_the_last_to_act or (step.owing and not table.waits_for_a_gm and not step.events_of(events.TimedOut)):
        return card
    if debts.nova_buttons(step) and not table.waits_for_a_gm:
        return card
    if played.called or step.events_of(events.TimedOut):
        return overview.with_call(card, table, played.people, played.called)
    if step.has("tactics"):
        return card.plus(*debts.waiting_on(table, played.people))
    return card.plus(*debts.deadline(table)) if step.events_of(events.Configured) else card
