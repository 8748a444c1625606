"""/ruling and /roll. They store nothing."""

import secrets
from collections.abc import Mapping
from typing import Any, NamedTuple

from discord.ext import commands

from bot.cards.kit.card import button_with_options, options_in
from bot.cards.rulings import cases, explain
from bot.cards.rulings.cases import design_card, roll_card
from bot.rules import actions
from bot.rules.base_unit import Ref, Weapon
from bot.rules.gurps.shields import KINDS
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.shields.depleting import Depleting, Design
from bot.rules.rulings.cases import Case, comparison, described_case, live_case
from bot.rules.rulings.gurps_cases import Attacking, Contender
from bot.rules.rulings.thrust_cases import SCREEN_TYPES
from bot.rules.rulings.trial import Described
from bot.rules.secrecy.privacy import is_private
from bot.rules.values.dice import Dice, secret_faces
from bot.rules.values.fields import Measure, OneOf, Option, Text, Whole, options_of
from bot.rules.values.refusal import Refusal, refuse_options
from bot.table import Seat, attacks, scenes
from bot.table.balance import trial_of
from cogs.components.balance import weigh
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.command import Figure, Signed, slash

# A ruling can be about either game, so its armor and weakness stay as text until the game is known.
_CASE: dict[str, Option] = {
    "damage": Text("2d+2 pi, 6dx5(2) burn, a salvo such as 2x beam 3, or a saved weapon", required=True),
    "target": Text("A unit in this channel. Or describe one, with dr or kind"),
    **options_of(actions.Hit, "facing"),
    "kind": OneOf("The kind of shield", {kind: kind for kind in (*KINDS, *SCREEN_TYPES)}),
    "dr": Whole("The screen's DR. With no kind, every GURPS kind is compared"),
    "level": OneOf("Level of a Full Thrust screen", {1: 1, 2: 2}),
    "points": Whole("Points left in the shield, or Energy Levels gained", least=0),
    **options_of(ShieldEdit, "overflow"),
    "armor": Text("Armor DR (30/15*), or Full Thrust layers (4,2)"),
    "hp": Whole("Hit points, or Full Thrust hull boxes"),
    **options_of(actions.UnitEdit, "body"),
    **options_of(actions.Hit, "hits range"),
    **options_of(actions.Settings, "rerolls"),
}
_CIRCUMSTANCES: dict[str, Option] = {
    "weakness": Text("The shield's, such as burn x2, pi x0.5, ion passes"),
    **options_of(actions.Hit, "location"),
    "distance": Measure("Yards from an explosion"),
}
_ATTACKING: dict[str, Option] = {
    "per_round": Whole("Hits a round, with the shield recovering between rounds", is_a_count=True),
    "skill": Whole("Roll to hit against this, and count attacks in place of hits", least=None),
    **options_of(Weapon, "shots recoil"),
    "dodge": Whole("The target's Dodge, in place of its own; 0 for none", least=0),
    "pds": Whole("Full Thrust: PDS that fire at its ordnance, in place of the target's own", least=0),
}
_LAYERS: dict[str, Option] = {"layers": Text(options_of(actions.EditShield)["layers"].description)}
_A_HIT = {**_CASE, **options_of(actions.Hit, "rolled"), **_CIRCUMSTANCES, **_LAYERS}
_ODDS = _CASE | _CIRCUMSTANCES | _ATTACKING | _LAYERS
_ODDS["damage"] = Text("2d+2 pi, a salvo or a saved weapon. With only a target, it compares your weapons")
_DESIGN: dict[str, Option] = {
    **options_of(ShieldEdit, "levels facings"),
    "mass": Measure("Mass of an unsplit screen of 8 levels"),
    "cost": Measure("Cost of an unsplit screen of 8 levels"),
    **options_of(ShieldEdit, "power"),
}


class _Subject(NamedTuple):
    """A case to rule on, with what it has borrowed from the channel's fight."""

    case: Case
    units: list[Ref]  # those whose figures it uses
    weapon: Weapon | None  # the saved weapon that was named as the damage


def _described_and_hit(given: Mapping[str, Any]) -> tuple[Described, actions.Hit]:
    blast = (actions.InBlast(unit=0, distance=given["distance"]),) if "distance" in given else ()
    hit_options = {field: value for field, value in given.items() if field in options_of(actions.Hit)}
    hit = actions.Hit(target=0, damage=given.get("damage", ""), blast=blast, **hit_options)
    return Described(*map(given.get, Described._fields)), hit


async def _subject_of(request: Request, given: Mapping[str, Any]) -> _Subject:
    target = given.get("target")
    rerolls = given.get("rerolls")
    described, hit = _described_and_hit(given)

    def in_this_channel(seat: Seat) -> _Subject:
        owner, weapon = attacks.weapon_for_a_ruling(seat, hit.damage) or (None, None)
        fired = hit.but(damage=weapon.damage) if weapon else hit
        used = [owner.ref] if owner else []
        if target is None:
            return _Subject(described_case(described, fired, rerolls), used, weapon)
        unit = seat.unit_with_figures(target)
        case = live_case(seat.encounter.header, unit, described, fired, rerolls)
        return _Subject(case, [unit.ref, *used], weapon)

    if target is None and not request.can_hold_a_fight:
        return _Subject(described_case(described, hit, rerolls), [], None)
    return await request.look(in_this_channel)


def _attacking(given: Mapping[str, Any]) -> Attacking:
    return Attacking(given.get("skill"), given.get("shots"), given.get("recoil"), given.get("dodge"))


async def _compare_weapons(request: Request, given: Mapping[str, Any], *, private: bool) -> Reply:
    if "target" not in given:
        raise Refusal("odds_need_damage")

    def in_this_channel(seat: Seat) -> list[Contender]:
        target = seat.unit_with_figures(given["target"])
        armed = attacks.armed_against(seat, target)
        return comparison(seat.encounter.header, target, armed, *_described_and_hit(given), _attacking(given))

    contenders = await request.look(in_this_channel)
    refuse_options("that is for Full Thrust", rerolls=given.get("rerolls"), pds=given.get("pds"))
    card = await request.off_the_loop(lambda: cases.weapons_compared(contenders, given.get("per_round")))
    units = [contenders[0].case.targets[0], *(each.unit for each in contenders)]
    return Reply.of(card, private=is_private(asked=private, figures_of=units))


class Rulings(commands.GroupCog, group_name="ruling", group_description="Ask a question. Nothing changes"):
    @slash("hit", "What would this hit do?", _A_HIT, first=" ".join([*_CASE, "rolled"]))
    async def hit(self, request: Request, private: bool = False, **given: Any) -> Reply:
        case, units, weapon = await _subject_of(request, given)
        # A ruling stores nothing, so the button holds the question.
        typed = {name: value for name, value in request.interaction.namespace if name in given}
        working = button_with_options("Working", "ruling", typed | ({"damage": weapon.damage} if weapon else {}))
        card = await request.off_the_loop(lambda: cases.what_if(case, working))
        return Reply.of(card, private=is_private(asked=private, figures_of=units))

    @slash(
        "odds",
        "What gets through, and how many attacks bring each bar down?",
        _ODDS,
        first=" ".join([*_CASE, "per_round"]),
        range="Full Thrust inches, or with skill, GURPS yards",
    )
    async def odds(self, request: Request, private: bool = False, **given: Any) -> Reply:
        if "damage" not in given:
            return await _compare_weapons(request, given, private=private)
        case, units, weapon = await _subject_of(request, given)
        attacking = _attacking(given)._replace(weapon=weapon)
        card = await request.off_the_loop(lambda: cases.odds(case, given.get("per_round"), attacking, given.get("pds")))
        return Reply.of(card, private=is_private(asked=private, figures_of=units))

    @slash(
        "design",
        "Toughness, pool, mass, cost and refill time of a depleting screen",
        _DESIGN,
        first=" ".join(_DESIGN),
        dr="The screen's DR",
    )
    async def design(self, request: Request, dr: Figure, private: bool = False, **given: Any) -> Reply:
        mass = given.pop("mass", None)
        cost = given.pop("cost", None)
        screen = Depleting(dr=dr).edited(ShieldEdit(**given), None)
        return Reply.of(design_card(Design(screen, mass, cost)), private=private)

    @slash(
        "balance",
        "Is this a fair fight? Plays it out many times, and changes nothing",
        complete={"scene": autocomplete.scene_titles},
        scene="One of your scenes or a ready fight, in place of this channel's fight",
    )
    async def balance(self, request: Request, scene: str | None = None) -> Reply:
        return await weigh(request, lambda seat: trial_of(seat, scenes.named(seat, scene) if scene else None))

    @slash("explain", "A rule, with a worked example", topic="Such as overcharge, surge or railgun")
    async def explain(self, request: Request, topic: str, private: bool = False) -> Reply:
        return Reply.of(explain.explain_card(topic), private=private)


async def press_working(request: Request) -> Reply:
    """Work a comparison of the kinds of shield out again, in full."""
    typed = options_in(request.interaction.custom_id or "")
    given = {field: _A_HIT[field].read(text) for field, text in typed.items()}
    case = described_case(*_described_and_hit(given), given.get("rerolls"))
    return Reply(private=await request.off_the_loop(lambda: cases.what_if(case)))


class Rolls(commands.Cog):
    @slash(
        "roll",
        "Roll GURPS damage, or 3d6 against a skill",
        dice="Such as 2d+2 or 6dx5 burn (3d)",
        skill="The level to roll against",
        modifier="Added to the skill, or with no skill, to the dice",
    )
    async def roll(
        self,
        request: Request,
        dice: str | None = None,
        skill: Signed | None = None,
        modifier: Signed = 0,
        private: bool = False,
    ) -> Reply:
        fresh = Dice(secret_faces(secrets.token_bytes(32), 0, 0))
        return Reply.of(roll_card(dice, skill, fresh, modifier), private=private)
