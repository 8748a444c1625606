"""Full Thrust odds, in words and a chart. This module loads numpy, so it is imported on first use."""

from collections import Counter
from functools import partial

from bot.cards.kit.card import Attachment, Card
from bot.cards.kit.terms import counting, out_of_range
from bot.cards.kit.text import NOT_STORED, counted, dotted, figure, percent, plain, quoted, upper_first
from bot.cards.pictures import charts
from bot.rules.moves.damage_text import salvo_for
from bot.rules.moves.thrust.ordnance import pds_ready
from bot.rules.rulings.thrust_cases import ThrustCase
from bot.rules.thrust import odds as thrust
from bot.rules.thrust.damage import EVERY_SCREEN
from bot.rules.thrust.salvo import Salvo, split_by_range, write_salvo
from bot.rules.thrust.weapons import Gun
from bot.rules.values import limits
from bot.rules.values.refusal import refuse_options


def _spread_in_words(spread: thrust.Spread) -> str:
    return f"mean {spread.mean:.2f}, from {spread.lowest} to {spread.highest}"


def _hull_line(odds: thrust.HullOdds | None) -> str:
    if odds is None:
        return "Too many dice and armor boxes to follow into the hull"
    return dotted(f"{odds.mean_boxes:.2f} hull", f"threshold {percent(odds.threshold)}", f"kill {percent(odds.kill)}")


def _dice(gun: Gun, count: int, case: ThrustCase) -> str:
    dice = counted(count * gun.dice_in(case.engagement(case.screen)), "die", "dice")
    return f"up to {dice}" if gun.mount.threat == "salvo" else dice


def _point_defence(salvo: Salvo, pds: int) -> list[str]:
    first = next((gun for gun in salvo if gun.mount.threat), None)
    if first and pds:
        return [f"After point defence: {pds}x pds at the first {first}."]
    return ["With no point defence."] if first and first.kind != "fighters" else []


def spread_card(case: ThrustCase, *, side_by_side: bool, pds: int = 0) -> Card:
    """The damage that a salvo may do behind the ship's own screen, or side by side behind every screen."""
    hit, ship, rerolls = case
    salvo = salvo_for(hit.damage)
    limits.HITS.check(len(salvo) * hit.hits)
    own = case.screen
    salvo, too_far = split_by_range(salvo * hit.hits, case.engagement(own))
    screens = EVERY_SCREEN if side_by_side and not ship.sortie else (own,)
    spreads = {screen: thrust.spread(salvo, case.engagement(screen), pds) for screen in screens}
    distance = "the nearest band" if hit.range is None else f'{figure(hit.range)}"'
    lines = [dotted(f"{write_salvo(salvo)} at {distance}", rerolls and "with re-rolls"), *out_of_range(too_far)]
    lines += counting(ship.screening_among(ship.influences()))
    lines += ["Against fighters, each point is a kill."] if ship.sortie else _point_defence(salvo, pds)
    if hit.range is None and not ship.sortie and any(gun.mount.aimed for gun in salvo):
        lines.append("With no `range`, the roll to hit is skipped, and every shot hits.")
    for gun, count in Counter(() if side_by_side else salvo).items():
        part = thrust.spread((gun,) * count, case.engagement(own))
        lines.append(f"{write_salvo([gun] * count)}: {_dice(gun, count, case)}, {_spread_in_words(part)}")
    for screen, spread in spreads.items():
        marker = " ◀" if side_by_side and screen == own and (ship.id or own.level) else ""
        lines.append(f"**{upper_first(str(screen))}**{marker} {_spread_in_words(spread)}")
        if case.hull_is_known:
            odds = thrust.hull_odds(salvo, case.engagement(screen), ship, pds)
            lines += quoted([_hull_line(odds)])
    if not case.hull_is_known:
        lines.append("Give `hp` (hull boxes) or a `target` for the chance of a threshold check or a kill.")
    curves = {str(screen): spread for screen, spread in spreads.items()}
    means = "; ".join(f"{name} {spread.mean:.2f}" for name, spread in curves.items())
    alt = f"The chance of at least each damage. Means: {means}."
    pictures = [Attachment("odds.png", partial(charts.damage_at_least, curves), alt)] if side_by_side else []
    title = f"{plain(ship.name)}: {spreads[own].mean:.2f} damage on average"
    return Card(title, lines, NOT_STORED, attachments=pictures)


def odds_card(case: ThrustCase, per_round: int | None, pds: int | None) -> Card:
    refuse_options("Full Thrust screens do not wear down or recover", per_round=per_round)
    if not any(gun.mount.threat for gun in salvo_for(case.hit.damage)):
        refuse_options("point defence meets only missiles, plasma bolts and fighters", pds=pds)
    return spread_card(case, side_by_side=True, pds=pds_ready(case.ship) if pds is None else pds)
