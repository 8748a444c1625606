"""One function lays a console out: whose it is, and all that they may do now."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from bot.rules import actions
from bot.rules.console.answers import always_dodging, answering, answering_all, rolling
from bot.rules.console.firing import Firing, allies_of, firing
from bot.rules.console.guarding import Posting, defending, postings
from bot.rules.console.helm import Helm, helm
from bot.rules.console.offers import Offer, Viewer
from bot.rules.console.past import Past
from bot.rules.console.picks import Picks
from bot.rules.encounter import trust
from bot.rules.encounter.order import in_order, units_up
from bot.rules.encounter.state import Unit
from bot.rules.games import game_of
from bot.rules.identity import Ref
from bot.rules.map.moves.plotting import can_take_an_order
from bot.rules.parsing import folded, without_number
from bot.rules.refusal import Refusal
from bot.rules.secrecy.views import AttackView, UnitView

Amounts = Literal["shift", "divert"]


class Layout(NamedTuple):
    units: Sequence[UnitView]  # whose console it is
    choices: Sequence[UnitView]  # all whose it could be
    groups: dict[str, list[int]]  # of those, the like ones that can be picked in one tap
    attacks: Sequence[AttackView]  # that wait for these units, and come before anything else
    firing: Firing
    offers: Sequence[Offer]
    acted: Collection[int]
    may_pick_several: bool
    amounts: Sequence[Amounts] = ()  # the orders that can be given with figures of one's own
    shift_options: Sequence[str] = ()
    yet_to_act: Sequence[Ref] = ()  # the caller's other units, whose turn Done would end too
    dodge_chances: Sequence[float] = ()  # of those under attack that can dodge
    may_enter_dodges: bool = False
    owing: Sequence[UnitView] = ()  # those of its units whose HT rolls come before anything else too
    postings: Sequence[Posting] = ()  # of guns for point defence, where the console is one ship's
    helm: Helm | None = None  # while orders are taken, in place of firing

    @property
    def picks(self) -> Picks:
        return self.firing.picks

    @property
    def is_all_ordnance(self) -> bool:
        return all(attack.ordnance is not None for attack in self.attacks)


def lay_out(viewer: Viewer, picks: Picks, past: Past) -> Layout:
    choices = _choices(viewer, picks)
    if viewer.encounter.header.takes_orders:
        past = Past(acted={unit.id for unit in choices if unit.has_its_order})
    units = [unit for unit in choices if unit.id in picks.units]
    if not units:
        units, picks = _opening(viewer, choices, past), Picks()
    picks = picks.but(units=tuple(unit.id for unit in units))
    projection = viewer.projection
    attacks = [attack for unit in units for attack in projection.attacks_on(unit, viewer.party)]
    layout = Layout(
        units=[projection.unit(unit) for unit in units],
        choices=[projection.unit(unit) for unit in choices],
        groups=_groups([unit for unit in choices if viewer.who.is_gm or unit.flies_in_company]),
        attacks=attacks,
        firing=Firing(picks),
        offers=(),
        acted=past.acted,
        may_pick_several=viewer.who.is_gm,
    )
    return _to_answer(layout, viewer, units) if any(map(_is_called_on, units)) else _to_act(layout, viewer, units, past)


def _is_called_on(unit: Unit) -> bool:
    return bool(unit.incoming) or unit.owes_a_roll


def _to_answer(layout: Layout, viewer: Viewer, units: list[Unit]) -> Layout:
    attacked = [unit for unit in units if unit.incoming]
    entered = (actions.Defend(unit=unit.id, attack=unit.incoming[0].id, dodged=1) for unit in attacked)
    return layout._replace(
        offers=[*_rolls(viewer, units), *_answers(viewer, attacked, layout.picks)],
        postings=[] if units[1:] else postings(viewer, units[0], units[0].answerable, layout.picks.guards),
        owing=[viewer.projection.unit(unit) for unit in units if unit.owes_a_roll],
        dodge_chances=[unit.chance_to_dodge for unit in attacked if unit.can_dodge],
        may_enter_dodges=any(viewer.offers("dodge", entered)),
    )


def _to_act(layout: Layout, viewer: Viewer, units: list[Unit], past: Past) -> Layout:
    """Screens are worked one unit at a time."""
    (aiming, at_the_helm), (first, *others) = _fire_or_move(viewer, units, layout.picks, past), units
    game = game_of(first)
    alike = [unit for unit in units if game_of(unit) is game]
    orders = viewer.offers(
        "order", game.group_orders(alike) if others else game.orders(first, allies_of(viewer, first))
    )
    least = viewer.offers("order", () if others else game.least_orders(first))
    amounts: list[Amounts] = ["shift" if isinstance(each.action, actions.ShiftPower) else "divert" for each in least]
    # Done would drop an order that is picked and not yet sealed.
    finishing = () if at_the_helm and at_the_helm.is_unsaved else _finishing(viewer)
    offers = [*aiming.offers, *(at_the_helm.offers if at_the_helm else ()), *orders, *finishing]
    return layout._replace(
        firing=aiming,
        helm=at_the_helm,
        offers=offers,
        amounts=list(dict.fromkeys(amounts)),
        shift_options=trust.worth_asking_for(viewer.encounter, viewer.who, actions.ShiftPower, ("skill", "modifier")),
        yet_to_act=_yet_to_act(viewer, {*layout.picks.units, *past.acted}),
    )


def _fire_or_move(viewer: Viewer, units: list[Unit], picks: Picks, past: Past) -> tuple[Firing, Helm | None]:
    if not viewer.encounter.header.takes_orders:
        return firing(viewer, [unit.in_action for unit in units], picks.but(orders=None), past), None
    try:
        at_the_helm = helm(viewer, units, picks)
    except Refusal as refusal:
        return Firing(picks, hindrance=refusal), None
    return Firing(Picks(units=picks.units, pages=picks.pages, orders=at_the_helm.orders)), at_the_helm


def _is_able(viewer: Viewer, unit: Unit) -> bool:
    """To give an order while those are taken, and otherwise to act."""
    if viewer.encounter.header.takes_orders:
        return can_take_an_order(unit)
    return not (unit.in_action.destroyed or unit.in_action.sits_out)


def _yet_to_act(viewer: Viewer, but: set[int]) -> list[Ref]:
    encounter, person = viewer.encounter, viewer.who.person
    if person in encounter.header.done:
        return []
    up = units_up(encounter) if encounter.header.in_turns else encounter.units
    able = (unit for unit in up if unit.id not in but and _is_able(viewer, unit))
    crew_of = viewer.party.acting_for if encounter.header.is_plotted else viewer.party.crew_of
    return [unit for unit in able if person in crew_of(unit)]


def _choices(viewer: Viewer, picks: Picks) -> list[Unit]:
    """Their own come first. The destroyed are left out, unless there is nothing else."""
    own = {unit.id for unit in viewer.party.units_of(viewer.encounter, viewer.who.person)}
    run = [unit for unit in viewer.encounter.units if viewer.who.runs(unit)]
    if not run:
        raise Refusal("no_unit_of_yours")
    standing = [unit for unit in run if not unit.in_action.destroyed or unit.incoming or picks.units == (unit.id,)]
    return sorted(standing or run, key=lambda unit: unit.id not in own)


def _opening(viewer: Viewer, choices: list[Unit], past: Past) -> list[Unit]:
    """Any that must answer or roll, or else one that has yet to act. For a GM, with those that it last fired with."""
    encounter, is_gm = viewer.encounter, viewer.who.is_gm
    own = [unit for unit in choices if viewer.who.person in viewer.party.crew_of(unit)] or choices
    if encounter.header.is_plotted:  # where a GM is not waited for on a player's behalf
        own = [unit for unit in own if viewer.who.person in viewer.party.acting_for(unit)] or own
    if attacked := list(filter(_is_called_on, own)):
        return attacked if is_gm else attacked[:1]
    if encounter.header.takes_orders:  # the unseen first, since the move does not wait for them
        return [min(own, key=lambda it: (not _is_able(viewer, it), it.has_its_order, it.visibility != "unseen"))]
    up = {unit.id for unit in units_up(encounter)}

    def readiness(unit: Unit) -> tuple[bool, bool, bool]:
        return unit.in_action.sits_out and unit.id not in up, unit.id not in up, unit.id in past.acted

    lead = min(in_order(own, encounter.header.order), key=lambda unit: (*readiness(unit), not unit.weapons))
    last = past.last_attack(lead.id) if is_gm else None
    return [unit for unit in own if last and unit.id in last.together and readiness(unit) == readiness(lead)] or [lead]


def _groups(choices: list[Unit]) -> dict[str, list[int]]:
    alike: dict[str, list[Unit]] = {}
    for unit in choices:
        if not (unit.in_action.destroyed or unit.in_action.sits_out):
            alike.setdefault(folded(without_number(unit.name)), []).append(unit)
    return {without_number(units[0].name): [unit.id for unit in units] for units in alike.values() if len(units) > 1}


def _rolls(viewer: Viewer, units: list[Unit]) -> Iterator[Offer]:
    owing = [unit for unit in units if unit.owes_a_roll]
    if owing:
        yield Offer("roll", actions.together(rolling(owing)))
        if not any(unit.incoming or unit.auto_roll for unit in units):
            yield from viewer.offers("always roll", [always_dodging(owing)])


def _answers(viewer: Viewer, attacked: list[Unit], picks: Picks) -> Iterator[Offer]:
    """Whoever runs a unit may always answer one attack on it, so those are not tried."""
    for unit in attacked:
        for attack in unit.answerable:
            if unit.can_dodge or unit.intercepts:
                yield Offer("dodge", defending(viewer, unit, attack, picks.guards))
            yield Offer("take", answering(unit.id, attack.id, dodge=False))
    if sum(len(unit.incoming) for unit in attacked) > 1:
        if any(unit.can_dodge or unit.intercepts for unit in attacked):
            first = defending(viewer, attacked[0], attacked[0].incoming[0], picks.guards)
            yield from viewer.offers("dodge all", [actions.together([first, *answering_all(attacked, dodge=True)[1:]])])
        yield from viewer.offers("take all", [actions.together(answering_all(attacked, dodge=False))])
    if not all(unit.auto_roll or unit.destroyed for unit in attacked):
        yield from viewer.offers("always dodge", [always_dodging(attacked)])


def _finishing(viewer: Viewer) -> Iterator[Offer]:
    encounter, person = viewer.encounter, viewer.who.person
    assert person  # they run a unit
    awaited = viewer.party.awaited(encounter)
    if person in awaited or encounter.header.order == "free":
        yield from viewer.offers("done", [viewer.party.finishing(encounter, person)])
    if not awaited or (viewer.who.is_gm and person not in awaited):
        yield from viewer.offers("next", [actions.Next()])
