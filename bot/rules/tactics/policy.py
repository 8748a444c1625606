"""The policy chooses a unit's whole turn from its tactic and its side's outlook. It is the same for both games."""

from collections.abc import Callable, Iterator, Mapping

from bot.rules import actions
from bot.rules.map.courses import HOLD, Course, Destination, Sealed
from bot.rules.map.zones import Zone, zone_called
from bot.rules.moves.endings import camp_of
from bot.rules.moves.movement import can_move, course_to
from bot.rules.moves.sealed_orders import can_take_an_order
from bot.rules.state.gate import hindrance
from bot.rules.tactics.combatant import AnyCombatant, Ground
from bot.rules.tactics.games import game_tactics
from bot.rules.tactics.intent import Intent, Why
from bot.rules.tactics.manoeuvres import Manoeuvre, staying, way_to_fight
from bot.rules.tactics.outlook import Outlook
from bot.rules.tactics.surroundings import Surroundings
from bot.rules.tactics.targeting import Targeting
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal
from bot.rules.values.tactic import FIGHT, Tactic

_BESIDE_ITS_WARD = 2  # yards
_SHIP_BESIDE_ITS_WARD = 4  # of the map's units
_ARRIVED = 1.02  # yards on foot, or else the map's units


class Tactician:
    """A tactician sizes up the units of one side's outlooks. It remembers the odds that it has worked out."""

    def __init__(self) -> None:
        self._ground: Ground | None = None
        self._ground_key: object = None
        self._combatants: dict[int, AnyCombatant] = {}

    def surroundings(self, outlook: Outlook, unit_id: int) -> Surroundings[AnyCombatant]:
        header = outlook.header
        ground_key = header.zones, header.scale, header.rerolls, header.order
        if self._ground is None or ground_key != self._ground_key:
            self._ground, self._ground_key, self._combatants = Ground(header), ground_key, {}
        everyone = []
        for key, unit in outlook.units.items():
            sized_up = self._combatants.get(key)
            if sized_up is None or sized_up.unit is not unit:
                sized_up = game_tactics(unit).combatant(unit, self._ground, camp_of(unit, outlook.gms))
                self._combatants[key] = sized_up
            everyone.append(sized_up)
        me = self._combatants[unit_id]
        if me.unit.as_moved:
            me = type(me)(me.unit.in_action, me.ground, me.camp)
        return Surroundings(header, me, everyone)


class Turn:
    """This is one unit's turn by its tactic: getting ready, moving, its screens, its attacks, and whatever is left."""

    def __init__(
        self, tactician: Tactician, unit: int, look: Callable[[], Outlook], on_its_way: Mapping[int, float]
    ) -> None:
        """Begin the unit's turn. `look` gives the side's outlook as it is at the time.

        `on_its_way` has the share of each enemy that is expected to fall to attacks which have yet to land.
        """
        self._tactician = tactician
        self._id = unit
        self._look = look
        self._on_its_way = on_its_way
        self._refused: set[tuple[str, int]] = set()
        self._outlook = look()
        self._game = game_tactics(self._outlook.units[unit])
        self._tactic = self._outlook.units[unit].tactic
        self._size_up()

    def _size_up(self) -> None:
        self._around = self._tactician.surroundings(self._outlook, self._id)
        self._me = self._around.me
        self._targeting = Targeting(self._around, self._tactic, self._on_its_way, self._refused)

    def following(self, tactic: Tactic) -> None:
        """Have the unit follow this tactic for the rest of the turn."""
        self._tactic = tactic
        self._size_up()

    def intents(self) -> Iterator[Intent]:
        """Yield what the unit does, one action at a time. The caller plays each before it asks for the next."""
        if why_not := hindrance(self._me.unit):
            yield Intent(None, Why("hindered", why_not))
            return
        has_acted = False
        for intent in self._stages():
            yield intent
            if intent.action:
                was, self._outlook = self._outlook.units[self._id], self._look()
                if self._id not in self._outlook.units or hindrance(self._outlook.units[self._id].in_action):
                    return  # it has left the fight, or its own blast has felled it
                self._size_up()
                has_acted = has_acted or self._outlook.units[self._id] is not was
        if not has_acted:
            yield Intent(None, self._why_it_holds())

    def _stages(self) -> Iterator[Intent]:
        game = self._game
        yield from self._settling_its_tactic()
        is_fleeing = self._tactic.kind == "flee"
        if is_fleeing:
            yield from self._escape()
        yield from list(game.before_moving(self._me, self._targeting))
        if self._outlook.header.takes_orders:
            if self._me.is_a_fighter_group:  # which may land instead of moving
                yield from list(game.after_firing(self._me, self._targeting))
            if can_take_an_order(self._me.unit):
                yield self._order()
            return
        yield from self._move()
        if is_fleeing:
            yield from self._escape()
        yield from list(game.before_firing(self._me, self._targeting))
        if not is_fleeing:
            yield from self._firing()
        yield from list(game.after_firing(self._me, self._targeting))

    def _why_it_holds(self) -> Why:
        if self._tactic.kind == "flee":
            return Why("cannot move")
        if not self._around.all_enemies:
            return Why("no enemy")
        if not self._me.is_armed:
            return Why("unarmed")
        if not self._me.at and all(enemy.at for enemy in self._around.all_enemies):
            return Why("unplaced")
        return Why("barred" if self._refused else "no shot")

    # Its tactic

    def _settling_its_tactic(self) -> Iterator[Intent]:
        """Take up the tactic that the unit can follow now, and say why if that is not the one that it was given."""
        given = self._tactic
        health = self._me.unit.condition().health if given.flees_below else None
        if health and 100 * health.current < given.flees_below * health.normal:
            self.following(Tactic(kind="flee"))
        if self._tactic.mark and not self._mark():
            self.following(FIGHT)
            yield Intent(None, Why("mark gone", given.mark))
        elif self._is_stuck():
            self.following(Tactic(kind="hold"))
            yield Intent(None, Why("cannot move"))

    def _is_stuck(self) -> bool:
        """Say whether the unit's tactic is to go somewhere, and it has no way to."""
        kind = self._tactic.kind
        must_move = kind == "go to" or (kind == "flee" and not any(self._escape()))
        return must_move and not can_move(self._outlook.header, self._me.unit)

    def _mark(self) -> AnyCombatant | Zone | None:
        name = self._tactic.mark
        zone = zone_called(name, self._me.ground.zones) if self._tactic.kind == "go to" else None
        return self._around.named(name) or (zone if zone and zone.at else None)

    def _escape(self) -> Iterator[Intent]:
        """Yield the unit's leaving, if it is off the map or no enemy could hit it."""
        me = self._me
        if not (me.at and any(enemy.at and enemy.could_hit(me) for enemy in self._around.all_enemies)):
            yield Intent(actions.Flee(unit=self._id), Why("escaped"))

    # Moving

    def _way(self) -> Manoeuvre:
        me, kind = self._me, self._tactic.kind
        nearest = next((enemy.unit for enemy in self._around.enemies if enemy.at), None)
        if home := self._game.home(me, self._targeting):
            return Manoeuvre(Destination(unit=home.unit.id), Why("rearms", home.unit.name))
        if kind == "flee" and nearest:
            return Manoeuvre(Destination(way="away from", unit=nearest.id), Why("flees", nearest.name))
        if kind in {"go to", "guard"}:
            return self._way_to_its_mark() or staying(me)
        return way_to_fight(self._targeting) if nearest and me.is_armed and kind != "hold" else staying(me)

    def _way_to_its_mark(self) -> Manoeuvre | None:
        me, mark = self._me, self._mark()
        if isinstance(mark, Zone):
            return None if mark.holds(me.at) else Manoeuvre(Destination(zone=mark.name), Why("makes for", mark.name))
        if not (mark and mark.unit.position):
            return None
        is_guarding = self._tactic.kind == "guard"
        if me.unit.step:
            near_enough = (_BESIDE_ITS_WARD if is_guarding else _ARRIVED) * me.ground.yard
        else:
            near_enough = 0 if mark.unit.position.velocity else _SHIP_BESIDE_ITS_WARD if is_guarding else _ARRIVED
        if me.distance_to(mark) <= near_enough:
            return None
        return Manoeuvre(
            Destination(unit=mark.unit.id), Why("stays by" if is_guarding else "makes for", mark.unit.name)
        )

    def _move(self) -> Iterator[Intent]:
        unit, header = self._me.unit, self._outlook.header
        has_had_its_go = unit.pace or (unit.turn_so_far and not unit.drive)
        if header.is_plotted or has_had_its_go or not (unit.position and can_move(header, unit)):
            return
        goal, why = self._way()
        if isinstance(goal, Destination):
            yield Intent(actions.Move(unit=self._id, to=goal), why)
        elif isinstance(goal, Course) and (unit.position.velocity or goal.turn or goal.change):
            yield Intent(actions.Move(unit=self._id, order=goal), why)

    def _order(self) -> Intent:
        header, units, _ = self._outlook
        unit = self._me.unit
        goal, why = self._way() if can_move(header, unit) else Manoeuvre(None, Why("stays"))
        try:
            course = course_to(header, units, unit, goal) if isinstance(goal, Destination) else goal or HOLD
        except Refusal:  # its mark cannot be gone to
            course = HOLD
        launches = () if self._tactic.kind == "flee" else self._game.launches(self._me, self._targeting)
        orders = Sealed(course=course, launches=launches[: limits.LAUNCHES.most])
        return Intent(actions.Plot(unit=self._id, orders=orders), why)

    # Attacking

    def _firing(self) -> Iterator[Intent]:
        """Yield attacks, or deeds that are better, until the unit's turn has room for no more."""
        weighs_deeds = True
        for _ in range(limits.ATTACKS_BY_TACTICS.most):
            was = self._outlook.units[self._id]
            deed = self._game.in_place_of_firing(self._me, self._targeting) if weighs_deeds else None
            intent = deed or self._targeting.intent()
            if intent is None:
                return
            yield intent
            if self._outlook.units[self._id] is was:  # the rules have refused it
                if isinstance(intent.action, actions.Attack):
                    self._refused.add((intent.action.weapon or "", intent.action.target))
                else:
                    weighs_deeds = False
                self._size_up()
