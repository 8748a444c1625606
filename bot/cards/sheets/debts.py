"""What is owed and by whom: the lines that say so, and the buttons that answer an attack or roll HT."""

from collections.abc import Sequence

from bot.cards.kit import conditions, gauges
from bot.cards.kit.card import PLAY, Button, Form, FormField, button, component_id, shortened
from bot.cards.kit.terms import ordnance
from bot.cards.kit.text import counted, listed, mentions, name, plain, present, some
from bot.cards.narration.gurps_attacks import place
from bot.rules import events
from bot.rules.base_unit import Defence, Person, Ref
from bot.rules.secrecy.views import AttackView, EncounterView, MaskedUnit, People, StepView

ANSWER_ATTACKS = button("Answer attacks", "attacks", style="danger")
ROLL_HT = button("Roll HT", "roll-ht", 0, style="danger")
WHO_IS_NEAR = button("Who is near?", "nova", 0, style="danger")
POINT_DEFENCE, ALWAYS_DEFEND, DEFEND_ALL = "Point defence", "Always defend", "Defend all"
PLAN = button("Plan", "plan", style="primary")
ENEMY_TURN = "Enemy turn"
ALL_HAVE_ACTED = "**Every player has acted.**"
_UNITS_WITH_REASONS = 2
_PEOPLE_SHOWN = 12
_ROOM_FOR_NAMES = 144  # characters for all the names together, so that the units still fit in a plain message


def answer_buttons(step: StepView) -> list[Button]:
    """The buttons that answer the attacks which the step has left waiting, if there are any."""
    waiting = step.waiting
    if not waiting:
        return []
    attack, *others = waiting
    aimed = (step.now or step).events_of(events.Aimed)
    is_ordnance = not aimed
    blows = [each for each in aimed if each.attack in waiting and each.is_melee and each.defences != ("dodge",)]
    always = button(ALWAYS_DEFEND if is_ordnance or blows else "Always dodge", "always-dodge", step.id)
    if others:
        label = POINT_DEFENCE if is_ordnance else DEFEND_ALL if blows else "Dodge all"
        return [button(label, "dodge-all", step.id, style="primary"), ANSWER_ATTACKS, always, PLAY]
    dodge = button(POINT_DEFENCE if is_ordnance else "Dodge", "dodge", attack, style="primary")
    in_detail = button("Choose guns", "attacks") if is_ordnance else button("Enter number dodged", "dodged", attack)
    defences = _against_a_blow(blows[0].defences, attack) if blows else [dodge]
    return [*defences, button("Take hits", "take", attack), in_detail, always, PLAY]


def _against_a_blow(defences: Sequence[Defence], attack: int) -> list[Button]:
    """Give a button for each defence, with the best first. A masked unit has one, which takes its best."""
    first, *others = [button(verb.capitalize(), verb, attack) for verb in defences or ("defend",)]
    return [first._replace(style="primary"), *others]


def dodged_field(attack: AttackView) -> FormField:
    return FormField(f"Hits dodged, from 0 to {attack.hits}", "dodged", longest=8)


def dodged_form(attack: AttackView) -> Form:
    return Form("Enter number dodged", component_id("number-dodged", attack.id), [dodged_field(attack)])


def rolls_asked(owing: Sequence[events.UnitEvent]) -> list[str]:
    if len(owing) > _UNITS_WITH_REASONS:
        return [f"**Roll HT** {listed(some([name(event.unit) for event in owing], 8))}"]
    return [conditions.must_roll(event.unit, event.after.status) for event in owing if event.after.status]


def roll_buttons(owing: Sequence[events.UnitEvent]) -> list[Button]:
    if len(owing) == 1:
        return [button(ROLL_HT.label, "roll-ht", owing[0].unit.id, style=ROLL_HT.style)]
    return [ROLL_HT] if owing else []


def enemy_buttons(view: EncounterView) -> list[Button]:
    """Give the button that runs the enemy, while it is awaited: Enemy turn where players may, or else a GM's Plan."""
    if view.enemy_is_run_by is not None:
        return [button(ENEMY_TURN, "enemy-turn", view.header.turn, style="primary")]
    return [PLAN] if view.offers_a_plan and not view.header.anyone_runs_the_enemy else []


def nova_buttons(step: StepView) -> list[Button]:
    """Give the button with which a GM says who is near, if the step has left a nova waiting."""
    wearers = [event.unit.id for event in step.events_of(events.Nova) if event.fate == "waits"]
    return (
        [button(WHO_IS_NEAR.label, "nova", wearers[0] if len(wearers) == 1 else 0, style="danger")] if wearers else []
    )


def by_unit(awaited: Sequence[Person], view: EncounterView, people: People) -> str:
    """Who is awaited, such as `Meridian (@ann, @bob), Kite (@cat)`.

    They are named by their units, since a mention that does not ping may show as a bare number.
    """
    shown = awaited[:_PEOPLE_SHOWN]
    crews: dict[str, list[Person]] = {}
    for person in shown:
        crews.setdefault(_unit_name_for(person, view), []).append(person)
    parts = [
        f"{plain(shortened(unit, _ROOM_FOR_NAMES // len(crews)))} ({mentions(crew, people)})"
        for unit, crew in crews.items()
    ]
    if len(awaited) > len(shown):
        parts.append(f"… and {len(awaited) - len(shown)} more")
    return ", ".join(parts)


def _acts_for(person: Person, unit: Ref, view: EncounterView) -> bool:
    """Whether the person takes the unit's turns. A GM does not, if the unit has players."""
    return person in unit.crew and (person not in view.gms or set(unit.crew) <= set(view.gms))


def _unit_name_for(person: Person, view: EncounterView) -> str:
    """The name of the unit for which the person is awaited."""
    to_act = view.up or view.without_orders
    if person in view.awaited and to_act:
        first, *others = [unit for unit in to_act if _acts_for(person, unit, view)] or to_act[:1]
        return f"{first.name} and {len(others)} more" if others else first.name
    if person not in view.awaited:
        for attack in view.attacks:
            if person in attack.defenders:
                return attack.target.name
        for roll in view.rolls:
            if person in roll.rollers:
                return roll.unit.name
        if person in view.gms:
            return "a GM"
    theirs = [unit for unit in view.units if _acts_for(person, unit.ref, view) and unit.ref.visibility != "unseen"]
    standing = [unit for unit in theirs if isinstance(unit, MaskedUnit) or not unit.is_destroyed]
    duel = view.header.duel
    side = duel.side_of(person) if duel and person in duel.players else "a player"
    return next((unit.ref.name for unit in (*standing, *theirs)), side)


def incoming(attack: AttackView) -> str:
    return counted(attack.hits, "hit") if attack.ordnance is None else ordnance(attack.ordnance)


def attack_line(attack: AttackView) -> str:
    source = f" from {name(attack.by)}" if attack.by else ""
    where = f", at {place(attack.location)}" if attack.location else ""
    return f"{name(attack.target)} has {incoming(attack)}{source} to answer{gauges.on_side(attack.facing)}{where}"


def unanswered(view: EncounterView, most: int = 3) -> list[str]:
    return some([attack_line(attack) for attack in view.attacks], most, "more attacks")


def rolls_and_novas(view: EncounterView) -> list[str]:
    """Give the lines that say who owes an HT roll, and whose nova waits for a GM."""
    rollers = listed(some([name(roll.unit) for roll in view.rolls], 3))
    wearers = listed(some(list(map(name, view.novas)), 3))
    return present(
        rollers and f"{rollers} must roll HT", wearers and f"A GM must say who is near the nova of {wearers}"
    )


def deadline(view: EncounterView) -> list[str]:
    if view.deadline_rests:
        return ["The deadline waits until someone acts"]
    return [f"Deadline <t:{view.deadline}:R>"] if view.deadline else []


def waited_for(view: EncounterView) -> list[Person]:
    """List the people who are awaited, less the GMs where players can run the enemy without them."""
    return [person for person in view.awaited if not (view.header.anyone_runs_the_enemy and person in view.gms)]


def waiting_on(view: EncounterView, people: People) -> list[str]:
    header = view.header
    if header.is_decided and header.duel:
        asks = (
            header.result.holder and not header.is_overdue and "Until the deadline, the winner needs approval to end it"
        )
        return [*present("Either player can end the fight, or play on", asks), *deadline(view)]
    if header.is_decided and header.soloist:
        return ["End the fight, or play on"]
    if header.is_decided:
        who = f"A GM ({mentions(view.gms, people)})" if view.gms else "A GM"
        return [f"{who} can end the fight, or play on"]
    if header.duel and (view.waits_for_a_gm or header.is_overdue):
        late = by_unit(view.awaited, view, people)
        return [*present(late and f"{late} is past the deadline."), "Either player may press Next"]
    if view.enemy_is_run_by is not None:
        return [f"▶ Press **{ENEMY_TURN}** to go on"]
    if view.waits_for_a_gm and view.gms:
        return [f"Waiting on a GM ({mentions(view.gms, people)}) for Next", *deadline(view)]
    awaited = by_unit(waited_for(view), view, people)
    if view.all_have_acted:
        return [f"{ALL_HAVE_ACTED} A GM may go on. Yet to say Done: {awaited}", *deadline(view)]
    return [*present(awaited and f"Waiting on {awaited}"), *deadline(view)]


def orders_shown(units: Sequence[Ref]) -> list[str]:
    """The warning for when a move is taken back, since everyone has then seen the orders that are sealed again."""
    names = listed(some([name(unit) for unit in units], 12))
    return (
        [f"⚠ **Everyone has seen the orders of {names}.** They stand, unless their crews change them."] if units else []
    )
