"""/ruling and /roll. They need no fight, and store nothing."""

import secrets
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple

from discord.ext import commands

from bot.cards.rulings import cases, explain
from bot.cards.rulings.design import design_card
from bot.cards.rulings.roll import roll_card
from bot.rules import actions
from bot.rules.dice import Dice, read_rolled, secret_faces
from bot.rules.gurps.attack_odds import Attacking
from bot.rules.gurps.design import Design
from bot.rules.gurps.facings import Facings
from bot.rules.gurps.injury import Body
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.identity import Ref, Weapon
from bot.rules.rulings.cases import Case, described_case, live_case
from bot.rules.rulings.described import Described
from bot.rules.secrecy.privacy import is_private
from bot.table import Seat, weapons
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash.declaring import slash
from cogs.slash.options import AnyKind, Clearable, Figure, Many, Measure, Signed, exact, given

_DESCRIBED = {
    "damage": "2d+2 pi, 6dx5(2) burn, a salvo such as 2x beam 3, or a saved weapon",
    "target": "A unit in this channel. Or describe one, with dr or kind",
    "dr": "The screen's DR. With no kind, every GURPS kind is compared",
    "points": "Points left in the shield, or Energy Levels gained",
    "armor": "Armor DR (30/15*), or Full Thrust layers (4,2)",
    "hp": "Hit points, or Full Thrust hull boxes",
}
_ATTACKING = {
    "skill": "Roll to hit against this, and count attacks in place of hits",
    "dodge": "The target's Dodge, in place of its own; 0 for none",
    "range": "Full Thrust inches, or with skill, GURPS yards",
}


class Asked(NamedTuple):
    case: Case
    units: list[Ref]  # in the channel, whose figures it uses
    weapon: Weapon | None  # the saved one that was named


@dataclass
class RulingOptions:
    damage: str
    target: str | None = None
    facing: str | None = None
    kind: AnyKind | None = None
    dr: Figure | None = None
    level: Literal[1, 2] | None = None
    points: Clearable | None = None
    overflow: bool | None = None
    armor: str | None = None
    hp: Figure | None = None
    body: Body | None = None
    hits: Many = 1
    range: Measure | None = None
    rerolls: bool | None = None
    _: KW_ONLY
    weakness: str | None = None
    location: str | None = None
    distance: Measure | None = None

    async def case(self, request: Request, rolled: str | None = None) -> Asked:
        yards = exact(self.distance)
        described = Described(
            self.kind, self.dr, self.level, self.points, self.overflow, self.armor, self.hp, self.body, self.weakness
        )
        hit = actions.Hit(
            target=0,
            damage=self.damage,
            facing=self.facing,
            hits=self.hits,
            range=exact(self.range),
            rolled=read_rolled(rolled),
            location=self.location,
            blast=() if yards is None else (actions.InBlast(unit=0, distance=yards),),
        )

        def in_this_channel(seat: Seat) -> Asked:
            armed = weapons.for_a_ruling(seat, self.damage)
            fired, used = (hit.but(damage=armed[1].damage), [armed[0].ref]) if armed else (hit, [])
            weapon = armed[1] if armed else None
            if self.target is None:
                return Asked(described_case(described, fired, self.rerolls), used, weapon)
            unit = seat.unit_with_figures(self.target)
            case = live_case(unit, described, fired, self.rerolls, seat.encounter.header.rerolls)
            return Asked(case, [unit.ref, *used], weapon)

        if self.target is None and not request.can_hold_a_fight:
            return Asked(described_case(described, hit, self.rerolls), [], None)
        return await request.look(in_this_channel)


class Rulings(commands.GroupCog, group_name="ruling", group_description="Ask a question. Nothing changes"):
    @slash("hit", "What would this hit do?", None, **_DESCRIBED)
    async def hit(
        self, request: Request, options: RulingOptions, rolled: str | None = None, private: bool = False
    ) -> Reply:
        case, units, _ = await options.case(request, rolled)
        card = await request.off_the_loop(lambda: cases.what_if(case))
        return Reply.of(card, private=is_private(asked=private, figures_of=units))

    @slash("odds", "What gets through, and how many hits bring the shield down?", None, **_DESCRIBED, **_ATTACKING)
    async def odds(
        self,
        request: Request,
        options: RulingOptions,
        per_round: Many | None = None,
        private: bool = False,
        *,
        skill: Signed | None = None,
        shots: Many | None = None,
        recoil: Figure | None = None,
        dodge: Clearable | None = None,
        pds: Clearable | None = None,
    ) -> Reply:
        case, units, weapon = await options.case(request)
        attacking = Attacking(skill, shots, recoil, dodge, weapon)
        card = await request.off_the_loop(lambda: cases.odds(case, per_round, attacking, pds))
        return Reply.of(card, private=is_private(asked=private, figures_of=units))

    @slash("design", "Toughness, pool, mass, cost and refill time of a depleting screen")
    async def design(
        self,
        request: Request,
        dr: Figure,
        levels: Figure | None = None,
        facings: Facings | None = None,
        mass: Measure | None = None,
        cost: Measure | None = None,
        power: Measure | None = None,
        private: bool = False,
    ) -> Reply:
        screen = Depleting(dr=dr, **given(levels=levels, facings=facings, power=exact(power) or None))
        return Reply.of(design_card(Design(screen, exact(mass), exact(cost))), private=private)

    @slash("explain", "A rule, with a worked example", topic="Such as overcharge, surge or railgun")
    async def explain(self, request: Request, topic: str, private: bool = False) -> Reply:
        return Reply.of(explain.explain_card(topic), private=private)


class Rolls(commands.Cog):
    @slash("roll", "Roll GURPS damage, or 3d6 against a skill", dice="Such as 2d+2 or 6dx5 burn (3d)")
    async def roll(
        self, request: Request, dice: str | None = None, skill: Signed | None = None, private: bool = False
    ) -> Reply:
        fresh = Dice(secret_faces(secrets.token_bytes(32), 0, 0))
        return Reply.of(roll_card(dice, skill, fresh), private=private)
