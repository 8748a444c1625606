"""An entry of the Screens menu: a whole order, with its result."""

from bot.cards.kit import gauges
from bot.cards.kit.text import dotted, percent, upper_first
from bot.cards.narration.screens import gained
from bot.cards.sheets.gurps_shields import order_in_words
from bot.rules import actions, events
from bot.rules.console.offers import Offer
from bot.rules.gurps.success import chance_of_success


def _shift(event: events.Shifted) -> tuple[str, str]:
    after = {gauge.name: gauge for gauge in event.after.shields}
    label = f"Shift {event.amount} from {event.donor} to {event.receiver}: {gauges.reading(after[event.receiver])}"
    return label, dotted(
        f"{percent(chance_of_success(event.check.skill))} to succeed" if event.check else "No roll",
        f"leaves {event.donor} at {gauges.reading(after[event.donor])}",
        gauges.notes(after[event.receiver]),
    )


def _recharge(event: events.Recharged, is_standing: bool) -> tuple[str, str]:
    order = order_in_words(event.order)
    exposed = event.order.drop != "none" and "What is dropped stops nothing for a turn"
    if is_standing:
        return f"Standing order to {order}: +{event.yields} a turn", exposed or "It runs at the start of each turn"
    amount = gained(event).removesuffix(" points").removesuffix(" point")
    return f"{upper_first(order)}: +{amount}", exposed or gauges.changes_in_brief(event.before, event.after)


def _repair(event: events.Repaired, action: actions.Repair) -> tuple[str, str]:
    if event.needed is None:
        return f"Repair {action.facing}", gauges.changes_in_brief(event.before, event.after)
    parties = "1 party" if action.parties == 1 else f"{action.parties} parties"
    return f"Damage control with {parties}: a generator on {event.needed}+", ""


def order_entry(offer: Offer) -> tuple[str, str]:
    """Its label and its description."""
    action, event = offer.action, offer.result
    if isinstance(event, events.Shifted):
        return _shift(event)
    if isinstance(event, events.Recharged) and isinstance(action, actions.Recharge):
        return _recharge(event, bool(action.repeat))
    if isinstance(event, events.Repaired) and isinstance(action, actions.Repair):
        return _repair(event, action)
    if isinstance(action, actions.ShiftPower):
        if action.to == "even":
            return "Even the screen out", ""
        return f"Reinforce the {action.to}", "Half as much DR again there, and half on the other side"
    if isinstance(action, actions.Switch):
        return f"{'Raise' if action.up else 'Lower'} the {action.facing or 'screen'}", ""
    assert isinstance(event, events.OrderCancelled), f"{action.type} has no words in the Screens menu"
    return "Cancel the standing order", ""
