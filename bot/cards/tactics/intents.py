"""These functions put into words what a unit means to do by its tactic, and why."""

from collections.abc import Mapping

from bot.cards.kit.text import counted, figure, listed, plain, present, upper_first
from bot.cards.narration.positions import point
from bot.rules import actions
from bot.rules.map.courses import Course, Destination, Sealed
from bot.rules.map.typed_orders import write_order
from bot.rules.tactics.advice import Advice
from bot.rules.tactics.intent import Intent, Reason, Why
from bot.rules.values.gauges import Gauge

Names = Mapping[int, str]

_REASONS: dict[Reason, str] = {
    "best shot": "its best shot",
    "could finish": "a hit could finish it",
    "suits": "best against its {name}",
    "nearest": "the nearest enemy",
    "ordered": "its tactic names that target",
    "threatens": "the worst threat to {name}",
    "blast": "no friend is near the blast",
    "out of reach": "no good shot from here",
    "better shot": "a better shot at {name}",
    "shelter": "safer in {name}",
    "hazard": "worse off in {name}",
    "guns bear": "its guns bear on {name}",
    "strong facing": "a strong facing to {name}",
    "stays by": "it guards {name}",
    "makes for": "its tactic sends it there",
    "stays": "it has no better place to be",
    "flees": "it is fleeing",
    "escaped": "it is out of everyone's reach",
    "rearms": "it must rearm on {name}",
    "too close": "its own blast would catch it",
    "weak facing": "{gauge} at {percent}%",
    "under fire": "that is where the enemy is",
    "low": "{gauge} at {percent}%",
    "empty": "it is empty",
    "lull": "nothing to shoot at",
    "prone": "it is prone",
    "lowered": "its screen is down",
    "enemy in sight": "the enemy is in sight",
    "lost": "its {name} is out of action",
    "no enemy": "it knows of no enemy that is still fighting",
    "unarmed": "it has no weapon that it can use",
    "no shot": "it has no attack that could hurt an enemy from here",
    "unplaced": "it is not on the map, and needs `/place`",
    "has acted": "it has done all that it usefully can",
    "hindered": "it is {name}",
    "barred": "the rules allow none of its attacks",
    "mark gone": "{name} is down or gone, so it fights",
    "cannot move": "it cannot move",
}


def reason_in_words(why: Why) -> str:
    is_a_facing = Gauge(why.name, 0, 0).kind == "facing" and why.name.islower() and why.name != "screen"
    gauge = f"{why.name} screen" if is_a_facing else plain(why.name)
    return _REASONS[why.reason].format(name=plain(why.name), gauge=gauge, percent=why.percent)


def _named(unit: int | None, names: Names) -> str:
    return plain(names.get(unit or 0, "another unit"))


def _going(destination: Destination, names: Names) -> str:
    if destination.at:
        return f"step to {point(destination.at)}"
    mark = plain(destination.zone) if destination.zone else _named(destination.unit, names)
    return f"move {'towards' if destination.way == 'to' else destination.way} {mark}"


def _steering(course: Course, names: Names) -> str:
    if course.follows:
        return f"move towards {_named(course.follows, names)}"
    if course.to:
        return f"move to {point(course.to)}"
    return f"steer {write_order(course)}" if course.turn or course.change else "hold course"


def _order(orders: Sealed, names: Names) -> str:
    launches = listed([f"{launch.gun} at {point(launch.at)}" for launch in orders.launches])
    return ", and ".join(present(_steering(orders.course or Course(), names), launches and f"launch {launches}"))


def _attack(attack: actions.Attack, names: Names) -> str:
    details = present(attack.facing, attack.location, attack.range is not None and f"range {figure(attack.range)}")
    return ", ".join([f"{plain(attack.weapon)} at {_named(attack.target, names)}", *details])


def _work_on_its_screens(action: actions.ShiftPower | actions.Recharge) -> str:
    if isinstance(action, actions.Recharge):
        return f"recharge with {figure(action.divert)} MW"
    if action.source:
        return f"shift {action.amount} from the {action.source}"
    return "even the screen out" if action.to == "even" else f"reinforce the {action.to}"


def _deed(action: actions.Part, names: Names) -> str:
    match action:
        case actions.Reload():
            return f"reload {plain(action.name)}"
        case actions.UseSupply():
            return f"use {plain(action.name)}" + (f" on {_named(action.target, names)}" if action.target else "")
        case actions.SetCondition():
            return "get up" if action.remove else "take cover"
        case actions.Launch():
            return "land" if action.recall else "launch fighters"
        case actions.Repair():
            parties = counted(action.parties or 1, "party", "parties")
            return f"repair {plain(action.system or 'a generator')} with {parties}"
        case actions.Switch():
            return "raise the screen"
    assert isinstance(action, actions.Flee), f"{action.type} has no words as an intent"
    return "leave the fight"


def action_in_words(action: actions.Part, names: Names) -> str:
    match action:
        case actions.Attack():
            return _attack(action, names)
        case actions.Move():
            return _going(action.to, names) if action.to else _steering(action.order, names)
        case actions.Plot():
            return _order(action.orders, names)
        case actions.ShiftPower() | actions.Recharge():
            return _work_on_its_screens(action)
    return _deed(action, names)


def _with_its_chance(action: actions.Part | None, why: Why) -> str:
    chance = isinstance(action, actions.Attack) and why.percent and f"{why.percent}% to hit"
    return ", ".join(present(reason_in_words(why), chance))


def intent_in_words(intent: Intent, names: Names) -> str:
    """Word one intent for a plan, with the action first."""
    why = _with_its_chance(intent.action, intent.why)
    if intent.action:
        return f"{action_in_words(intent.action, names)} *({why})*"
    return f"⚠ {why}" if intent.why.reason in {"mark gone", "cannot move"} else f"holds, since {why}"


def advice_in_words(advice: Advice, names: Names) -> str:
    """Word advice for a console, with the reason first, as in `Front screen at 23%: shift 50 from the rear`."""
    action = action_in_words(advice.action, names) if advice.action else "nothing to suggest"
    return f"{upper_first(_with_its_chance(advice.action, advice.why))}: {action}"
