"""The entries of the menu of deeds. Each says what its deed would come to."""

from collections.abc import Sequence

from bot.cards.kit import gauges
from bot.cards.kit.text import counted, dotted, listed, percent, present, unescaped, upper_first, without_markup
from bot.cards.narration.gear import figures_of, how_it_starts, item_in_words
from bot.cards.narration.gurps_conditions import what_it_does
from bot.cards.narration.screens import dropped_until, gained, recharge_label, what_it_starves
from bot.cards.sheets.gurps_sheet import recharge_in_words, shield_in_brief
from bot.rules import actions, events
from bot.rules.choices.choice import Choice
from bot.rules.console.layout import Layout
from bot.rules.values.status import COVER
from bot.rules.values.success import chance_of_success

_WORK_THE_SCREENS = actions.ShiftPower | actions.Recharge | actions.Switch | actions.Repair
_RARE_SORTS: dict[type, str] = {
    actions.ShiftPower: "other transfers",
    actions.Recharge: "standing orders",
    actions.Switch: "lower or raise",
    actions.Give: "hand a spare on",
}


def _shift(event: events.Shifted) -> tuple[str, str]:
    after = {gauge.name: gauge for gauge in event.after.shields}
    label = f"Shift {event.amount} from {event.donor} to {event.receiver}: {gauges.reading(after[event.receiver])}"
    return label, dotted(
        f"{percent(chance_of_success(event.check.skill))} to succeed" if event.check else "No roll",
        f"leaves {event.donor} at {gauges.reading(after[event.donor])}",
        gauges.notes(after[event.receiver]),
    )


def _recharge(event: events.Recharged) -> tuple[str, str]:
    starves = what_it_starves(event)
    exposed = event.order.drop != "none" and f"What is dropped stops nothing {dropped_until(event)}"
    if event.yields_a_turn:
        label = f"Standing order to {recharge_in_words(event.order)}: +{event.yields_a_turn} a turn"
        now = "Nothing now" if event.before.shields == event.after.shields else f"+{gained(event)} now"
        return label, dotted(
            starves, f"{now}, and none from the drop next turn" if event.dropped_for > 1 else now, exposed
        )
    amount = gained(event).removesuffix(" points").removesuffix(" point")
    effect = exposed or gauges.changes_in_brief(event.before, event.after)
    return f"{recharge_label(event)}: +{amount}", dotted(starves, effect)


def _repair(event: events.Repaired, action: actions.Repair) -> tuple[str, str]:
    if event.needed is None:
        return f"Repair {action.facing}", gauges.changes_in_brief(event.before, event.after)
    parties = "1 party" if action.parties == 1 else f"{action.parties} parties"
    if event.system:
        return f"Repair {event.system} with {parties}: on {event.needed}+", f"leaves {event.parties_left} this turn"
    return f"Damage control with {parties}: a generator on {event.needed}+", ""


def _swap(event: events.Used) -> tuple[str, str]:
    """Word a swap so that the two shields can be compared: the spare in the label, and the worn one below it."""
    assert event.supply.shield
    worn = event.taken_off and event.taken_off.shield
    label = f"Put on {event.supply.name}: {shield_in_brief(event.supply.shield)}"
    return label, dotted(upper_first(how_it_starts(event)), f"you have {shield_in_brief(worn) if worn else 'none'}")


def _handing_over(gave: events.Gave, received: events.Received) -> tuple[str, str]:
    what = item_in_words(gave.item)
    label = f"Take {what} from {gave.unit.name}" if gave.is_loot else f"Give {what} to {received.unit.name}"
    return label, without_markup(figures_of(gave.item)).removeprefix(gave.item.name).strip(" ·")


def _use(event: events.Used, effect: object, layer: str | None) -> tuple[str, str]:
    label = f"Use {event.supply.name}"
    left = f"leaves {event.supply.left}"
    if not isinstance(effect, events.Restored):
        return label, left
    on = "" if effect.unit.id == event.unit.id else f" on {effect.unit.name}"
    on += f" on its {layer}" if layer else ""
    return label + on, dotted(unescaped(gauges.changes_in_brief(effect.before, effect.after)), left)


def _of_the_screens(choice: Choice) -> tuple[str, str]:
    action = choice.action
    event = choice.preview[0]
    if isinstance(event, events.Shifted):
        return _shift(event)
    if isinstance(event, events.Recharged):
        return _recharge(event)
    if isinstance(event, events.Repaired) and isinstance(action, actions.Repair):
        return _repair(event, action)
    if isinstance(action, actions.ShiftPower):
        if action.to == "even":
            return "Even the screen out", ""
        return f"Reinforce the {action.to}", "Half as much DR again there, and half on the other side"
    if isinstance(action, actions.Switch):
        stays_down = action.up and isinstance(event, events.Switched) and gauges.any_dropped(event.after)
        note = "What is dropped stays down until the recharge ends" if stays_down else ""
        return f"{'Raise' if action.up else 'Lower'} the {action.facing or 'screen'}", note
    assert isinstance(event, events.OrderCancelled), f"{action.type} has no words in the menu of deeds"
    return "Cancel the standing order", ""


def _condition(event: events.ConditionSet, units: int) -> tuple[str, str]:
    several = units > 1 and f"{units} units"
    if not event.removed:
        return "Take cover" if event.name == COVER else "Go prone", dotted(
            several, *map(unescaped, what_it_does(event))
        )
    if event.name == "prone":
        return "Get up", several or "No longer prone"
    return "Leave cover" if event.name == COVER else f"Clear {event.name}", ""


def deed_entry(choice: Choice) -> tuple[str, str]:
    """The label and the description of a deed's entry."""
    if isinstance(choice.action, _WORK_THE_SCREENS):
        return _of_the_screens(choice)
    count = len(actions.parts_of(choice.action))
    event = choice.preview[0]
    if isinstance(event, events.Used) and isinstance(choice.action, actions.UseSupply):
        return _swap(event) if event.supply.shield else _use(event, choice.preview[-1], choice.action.layer)
    if isinstance(event, events.Gave) and isinstance(received := choice.preview[1], events.Received):
        return _handing_over(event, received)
    if isinstance(event, events.HadNoRoom):
        return f"{event.unit.name} has no room for more", ""
    if isinstance(event, events.Reloaded):
        if count > 1:
            return f"Reload {count} empty weapons", ""
        return f"Reload {event.weapon}", counted(event.shots, "shot")
    if isinstance(event, events.ConditionSet):
        return _condition(event, count)
    assert isinstance(event, events.Launched), f"{choice.action.type} has no words in the menu of deeds"
    groups = counted(event.groups, "fighter group")
    return (f"Recall {groups}", f"To rearm on {event.unit.name}") if event.recalled else (f"Launch {groups}", "")


def prompt_for(layout: Layout) -> str:
    """The title of the menu, which says what sorts of deed are in it."""
    deeds = layout.of_kind("deed")
    if any(isinstance(choice.action, actions.Launch) for choice in deeds):
        return "Screens, repairs and fighters"
    if any(isinstance(choice.preview[0], events.Repaired) and choice.preview[0].system for choice in deeds):
        return "Screens and repairs"
    sorts = {_sort_of(choice) for choice in deeds} | ({"screens"} if layout.amount_forms else set())
    in_order = [sort for sort in ("loot", "screens", "gear", "cover", "conditions") if sort in sorts]
    return upper_first(listed(in_order) or "tactic")


def _sort_of(deed: Choice) -> str:
    first = actions.parts_of(deed.action)[0]
    if isinstance(first, actions.SetCondition):
        return (
            "cover" if first.name in {COVER, "prone"} and not (first.remove and first.name == "prone") else "conditions"
        )
    if isinstance(first, actions.Loot):
        return "loot"
    return "screens" if isinstance(first, _WORK_THE_SCREENS) else "gear"


def what_is_rare(rare: Sequence[Choice], layout: Layout) -> str:
    """The description of the entry that leads to the rare deeds, which says what sorts they are."""
    sorts = dict.fromkeys(_RARE_SORTS[type(choice.action)] for choice in rare)
    return upper_first(
        ", ".join(present(*sorts, layout.amount_forms and "another amount", layout.takes_a_tactic and "tactic"))
    )
