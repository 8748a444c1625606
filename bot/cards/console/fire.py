"""The console's lines that say what its Fire and Again buttons would do."""

from bot.cards.kit import gauges
from bot.cards.kit.terms import counting, faces, overridden
from bot.cards.kit.text import dotted, figure, listed, name, percent, plain, present, some, tenths, with_note
from bot.cards.narration.gurps_attacks import DEFENDS, itemised, near_misses, place
from bot.cards.refusals import reason
from bot.rules import actions
from bot.rules.base_unit import Aim
from bot.rules.choices.forecast import Forecast, LikelyHit
from bot.rules.console.fire_panel import AttackOdds
from bot.rules.secrecy.views import OpenUnit
from bot.rules.values.model import decimal
from bot.table.console import Console


def aim_in_words(aim: Aim | actions.Attack, measure: str) -> str:
    distance = f" at {figure(aim.range)}{measure}" if aim.range else ""
    return (f" ({aim.facing})" if aim.facing else "") + distance + (f" in arc {aim.arc}" if aim.arc else "")


def _attack_in_words(console: Console, attack: actions.Attack, attackers: int = 1) -> str:
    target = next(view.ref for view in console.layout.fire.targets if view.ref.id == attack.target)
    times = f"{attackers} × " if attackers > 1 else ""
    aim = aim_in_words(attack, console.layout.fire.measure)
    details = present(attack.aim and "aimed", attack.location and f"at {place(attack.location)}")
    details += present(attack.system and f"the needle at its {plain(attack.system)}")
    return ", ".join([f"{times}{plain(attack.weapon)} on {name(target)}{aim}", *details])


def _bystanders(console: Console, attack: actions.Attack) -> list[str]:
    if not attack.blast:
        return []
    names = {view.ref.id: name(view.ref) for view in console.table.units}
    names |= {view.ref.id: name(view.ref) for view in (*console.layout.selectable, *console.layout.fire.targets)}
    near = [f"{names[each.unit]} at {figure(each.distance)}" for each in attack.blast[1:]]
    return [f"At the spot, so nobody dodges. Also in the blast: {', '.join(some(near, 8)) or 'nobody yet'}"]


def _entered(console: Console, attack: actions.Attack) -> list[str]:
    attacker = next(view for view in console.layout.units if view.ref.id == attack.by)
    assert isinstance(attacker, OpenUnit)  # a crew's own unit is never masked from it
    return [*overridden(attack.overrides(attacker.unit)), *present(attack.rolled and f"dice {faces(attack.rolled)}")]


def _damage(outcome: LikelyHit) -> str:
    return f"{outcome.damage:.1f}".removesuffix(".0")


def _outcome(which: str, outcome: LikelyHit, forecast: Forecast) -> str:
    if forecast.before and forecast.before.is_of_fighters:
        return f"{which} kills {_damage(outcome)}"
    damage = f"{which} does {_damage(outcome)}"
    if forecast.before is None:
        return f"{damage}, before its defenses"
    if outcome.after is None:
        return f"{damage} past the screen" + (f" and its {forecast.pds} PDS" if forecast.pds else "")
    in_gauges = outcome.after._replace(status=forecast.before.status)  # leave out shock and rolls, for length
    changes = gauges.changes_in_brief(forecast.before, in_gauges) or "no gauge moves"
    return f"{damage}: {'destroyed' if outcome.after.destroyed else changes}"


def _forecast(forecast: Forecast) -> list[str]:
    chances = dotted(
        f"**{percent(forecast.to_hit)}** to hit{near_misses(forecast.near_miss)}",
        forecast.hits >= 1.05 and f"about {forecast.hits:.1f} hits",
        forecast.dodge and f"it {DEFENDS[forecast.defence]} {percent(forecast.dodge)}",
    )
    average, best = forecast.average, forecast.best
    best_does_more = best and best.after and average.after and best.after.health != average.after.health
    return present(
        forecast.salvo,
        itemised(forecast.roll),
        chances,
        *counting(forecast.influences),
        forecast.amp and f"Amp adds {forecast.amp} to the first hit, from the pool",
        _outcome("An average hit", average, forecast),
        best and best_does_more and _outcome("The best", best, forecast),
    )


def _odds(console: Console, odds: AttackOdds) -> str:
    heading = dotted(_attack_in_words(console, odds.attack, odds.attackers), *_entered(console, odds.attack))
    forecast = _forecast(odds.forecast) if odds.forecast else []
    return "\n".join([f"**Fire** {heading}", *_bystanders(console, odds.attack), *forecast])


def _left_out(console: Console) -> list[str]:
    """Give a line that names any of the picked units which Fire leaves out, since they are not placed to attack."""
    parts = (part for fire in console.layout.of_kind("attack") for part in actions.parts_of(fire.action))
    firing = {part.by for part in parts if isinstance(part, actions.Attack)}
    names = [name(view.ref) for view in console.layout.units if view.ref.id not in firing]
    return present(names and f"Left out, as out of reach or sight: {', '.join(some(names, 6))}")


def fire_lines(console: Console) -> list[str]:
    panel = console.layout.fire
    if console.odds:
        return [*some([_odds(console, odds) for odds in console.odds], 3, "more kinds of attack"), *_left_out(console)]
    if console.layout.hindrance:
        return [reason(console.layout.hindrance)]
    if console.layout.has_finished:
        return ["Nothing that is left to fire this turn can reach an enemy."]
    if panel.picks.target is None:
        return ["Choose a target to fire at."]
    if not panel.weapons:
        if console.layout.surroundings:
            return ["No weapon that is ready bears on that target, reaches it and can hurt it. Choose another."]
        return ["No weapon that is ready can hurt that target. Choose another."]
    return [f"Choose the {weapon_prompt(console)} to fire."]


def odds_in_brief(console: Console) -> str:
    """The odds of Fire on one line, or else why it cannot be pressed."""
    if not console.odds:
        return fire_lines(console)[0]
    forecast = console.odds[0].forecast
    if not forecast:
        return ""
    chances = [odds.forecast.to_hit for odds in console.odds if odds.forecast]  # a group's differ with their ranges
    worst_to_best = "–".join(dict.fromkeys(map(percent, (min(chances), max(chances)))))
    return f"Fire: {worst_to_best} to hit, for about {_damage(forecast.average)}"


def against_the_bar(forecast: Forecast) -> str:
    """Say what a weapon's kind of damage is worth against the bar that is up, as in `×2 on Barrier`."""
    assert forecast.matchup
    bar, times, _ = forecast.matchup
    return f"passes {bar}" if times is None else f"×{decimal(times)} on {bar}"


def compared_line(console: Console) -> list[str]:
    """Give a line that ranks the unit's weapons by what an attack takes from the target's bar that is up."""
    entries = []
    for weapon, forecast in console.compared.items():
        assert forecast.matchup
        bar, times, _ = forecast.matchup
        worth = with_note(tenths(forecast.cost_of_an_attack), times != 1 and times is not None and f"×{decimal(times)}")
        entries.append(f"{plain(weapon)} {'passes it' if times is None else worth}")
    return [f"**Against its {plain(bar)}**, an attack: {', '.join(some(entries, 4))}"] if entries else []


def best_weapon(console: Console) -> str | None:
    """Name the weapon that does most to the target's bar that is up, if there is a choice and any does anything."""
    first = next(iter(console.compared), None)
    return first if first and len(console.compared) > 1 and console.compared[first].cost_of_an_attack else None


def advice(console: Console) -> str:
    """Give the line that recommends the best weapon, or an empty string if there is none."""
    weapon = best_weapon(console)
    if weapon is None:
        return ""
    forecast = console.compared[weapon]
    assert forecast.matchup
    bar, times, _ = forecast.matchup
    why = against_the_bar(forecast) if times and times > 1 else f"against {bar}"
    return f"Best now: {plain(weapon)}, {plain(why)}"


def weapon_prompt(console: Console) -> str:
    """What an entry of the weapon menu picks, such as `weapon, facing and range`."""
    aims = [each.aim for each in console.layout.fire.weapons if each.aim]
    return listed(["weapon", *(part for part in ("facing", "range", "arc") if any(getattr(aim, part) for aim in aims))])


def again_line(console: Console) -> list[str]:
    by_kind = {choice.kind: choice.action for choice in console.layout.choices}
    if "again" not in by_kind or by_kind["again"] == by_kind.get("attack"):
        return []
    first, *others = (part for part in actions.parts_of(by_kind["again"]) if isinstance(part, actions.Attack))
    if others:
        return ["**Again** each repeats its last attack"]
    return [dotted(f"**Again** {_attack_in_words(console, first)}", *_entered(console, first))]
