"""The defender's answer to an attack."""

from bot.rules.base_unit import Ref
from bot.rules.gurps import late_answers
from bot.rules.gurps.damage_notation import read_stored_damage
from bot.rules.gurps.gurps_unit import GurpsUnit, as_gurps
from bot.rules.moves.draft import Draft
from bot.rules.moves.gurps.hits import land
from bot.rules.state import actions, events
from bot.rules.values.refusal import Refusal
from bot.rules.values.success import roll_against


def defend(draft: Draft, unit: GurpsUnit, action: actions.Defend) -> None:
    incoming = next((attack for attack in unit.incoming if attack.id == action.attack), None)
    if incoming is None:
        raise Refusal("attack_answered")
    dodged = 0 if action.if_able and not unit.can_dodge else action.dodged
    if unit.destroyed and dodged != 0:
        raise Refusal("destroyed_cannot_dodge", unit=unit.name)
    if unit.helpless and dodged != 0:
        raise Refusal("helpless_cannot_dodge", unit=unit.name, condition=unit.helpless)
    unit, since = late_answers.back_to(unit, incoming)
    draft.units[unit.id] = unit
    hits = incoming.hits - dodge(draft, unit, incoming.hits, dodged, action.modifier, incoming.by)
    if hits:
        strike = actions.Strike(
            target=unit.id,
            damage=incoming.damage,
            weapon=incoming.weapon,
            facing=unit.side_struck(incoming),
            bypass=incoming.bypass,
            wounding=incoming.wounding,
        )
        damage = read_stored_damage(incoming.damage)
        damage = damage._replace(location=incoming.location or damage.location)
        land(draft, incoming.by, strike, damage, hits, halved=incoming.halved)
    _catch_up(draft, as_gurps(draft.unit(unit.id)), since)


def dodge(
    draft: Draft, unit: GurpsUnit, hits: int, dodged: int | None, modifier: int = 0, by: Ref | None = None
) -> int:
    check = None
    if dodged is None:
        if unit.effective_dodge is None:
            raise Refusal("no_dodge", unit=unit.name)
        check = roll_against(unit.effective_dodge + modifier, draft.dice)
        dodged = check.dodges(hits)
    if dodged > hits:
        raise Refusal("dodged_too_many", hits=hits)
    hampered = {"reeling": unit.reeling, "penalties": unit.status.to_dodge, "modifier": modifier}
    draft.change(unit, events.Dodged, check=check, dodged=dodged, hits=hits, by=by, **hampered)
    return dodged


def _catch_up(draft: Draft, unit: GurpsUnit, since: list[late_answers.Entry]) -> None:
    later, ticks, hits, milestones = late_answers.play_on(unit, since)
    idle = later.idle_order(unit) if ticks else None
    if idle or hits or later.condition() != unit.condition():
        draft.change(later, events.CaughtUp, ticks=ticks, hits=hits, milestones=milestones, idle=idle)
    draft.units[unit.id] = later
