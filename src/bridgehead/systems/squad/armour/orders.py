"""How the actions of vehicles join the decisions of the phases."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Side
from bridgehead.core.sampling import Sampler
from bridgehead.core.views import Offer, Options, Preview
from bridgehead.systems.squad.actions import BYPASS, EXIT
from bridgehead.systems.squad.armour import driving, ground, offers, overrun, rolling, stance, tasks, transport
from bridgehead.systems.squad.armour.actions import (
    LEFT,
    OVERRUN,
    REVERSE,
    RIGHT,
    START,
    STOP,
    Discharge,
    Drive,
    Hatches,
    Limber,
    Load,
    Point,
    PushWreck,
    Unbog,
    Unload,
)
from bridgehead.systems.squad.armour.network import ahead
from bridgehead.systems.squad.armour.routes import Reach
from bridgehead.systems.squad.battle import Battle, figure
from bridgehead.systems.squad.board import hex_of
from bridgehead.systems.squad.business import Business
from bridgehead.systems.squad.fire import arcs, lines
from bridgehead.systems.squad.phase import refusals
from bridgehead.systems.squad.state import MOVEMENT, SET_UP, Unit

_Handler = Callable[[Battle, Side, Any], object]
# How each action is checked, and carried out.
_HANDLERS: dict[type[Action], tuple[_Handler, _Handler]] = {
    Drive: (driving.legs, rolling.drive),
    Unbog: (tasks.check_unbog, tasks.unbog),
    Discharge: (tasks.check_discharge, tasks.discharge),
    PushWreck: (tasks.check_push, tasks.push),
    Load: (transport.loading_cost, transport.load),
    Unload: (transport.unloading_cost, transport.unload),
    Hatches: (tasks.check_hatches, tasks.hatches),
    Point: (tasks.check_point, tasks.point),
    Limber: (transport.check_limber, transport.limber),
}
FAR = 2  # the moves over which a way is sought, to explain why it cannot be taken
RAMBLE = 6


def vehicles(game: Battle, side: Side) -> list[Unit]:
    return [unit for unit in game.state.units.values() if unit.vehicle and unit.side == side]


def _picked(game: Battle, side: Side, pieces: tuple[str, ...]) -> Unit | None:
    """The vehicle in a selection: the one that is moving, or else one that still can."""
    found = [unit for unit in vehicles(game, side) if not {unit.id, *unit.weapons}.isdisjoint(pieces)]
    return min(found, key=lambda unit: (driving.why_idle(game, unit) is not None, not unit.moved), default=None)


class _Vehicles(Business):
    def check(self, game: Battle, side: Side, action: Action) -> None:
        _HANDLERS[type(action)][0](game, side, action)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        _HANDLERS[type(action)][1](game, side, action)

    def legal(self, game: Battle, side: Side, found: Iterator[Offer] | list[Offer]) -> tuple[Offer, ...]:
        return tuple(offers.legal(found, partial(self.check, game, side)))


class Posture(_Vehicles):
    """Hatches and turrets, and at set-up the hull's facing."""

    occasions = ("setup", "move", "advance")
    actions = (Hatches, Point)

    def pieces(self, game: Battle, side: Side) -> list[str]:
        able = game.state.phase != MOVEMENT
        return [unit.id for unit in vehicles(game, side) if able and self.legal(game, side, [offers.hatches(unit)])]

    def choices(self, game: Battle, side: Side) -> list[Action]:
        rng, found = game.sampler(31), list[Offer]()
        for unit in rng.some(vehicles(game, side), 1):
            found.append(offers.hatches(unit))
            if game.state.phase != SET_UP and not stance.status(unit).turret:
                found += rng.some(list(offers.pointings(game, unit, turret=True)), 1)
        return [offer.action for offer in self.legal(game, side, found)]

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        unit = _picked(game, side, pieces)
        if unit is None:
            return Options()
        found = {
            name: self.legal(game, side, offers.pointings(game, unit, turret=name == "turret"))
            for name in ("hull", "turret")
        }
        return Options(offers.modes(dict(found)), self.legal(game, side, [offers.hatches(unit)]))

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        unit = _picked(game, side, pieces)
        if unit is None or not (mode == "turret" or (mode == "hull" and game.state.phase == SET_UP)):
            return None
        game.require_place(place)
        return Point(unit.id, arcs.turn_to(unit.at, unit.facing, place)[0], mode == "turret")


class Driving(_Vehicles):
    occasions = ("move",)
    actions = (Drive, Unbog, Discharge, PushWreck, Load, Unload)
    weight = 3

    def _able(self, game: Battle, unit: Unit) -> bool:
        now = stance.status(unit)
        if stance.aboard(game, unit) and not now.gear and stance.is_dazed(unit):
            return True
        useful = not (now.immobile or now.dug_in) or stance.aboard(game, unit)
        fresh = not (now.bog and unit.moved)
        return bool(useful) and fresh and not driving.why_idle(game, unit) and driving.points_left(game, unit) >= 0.5

    def pending(self, game: Battle, side: Side) -> bool:
        return any(self._able(game, unit) for unit in vehicles(game, side) if not unit.concealed)

    def pieces(self, game: Battle, side: Side) -> list[str]:
        return [unit.id for unit in vehicles(game, side) if self._able(game, unit)]

    def focus(self, game: Battle, side: Side) -> tuple[str, tuple[str, ...]] | None:
        move = game.state.move
        for unit in game.living(move.units[:1]) if move else ():
            if unit.vehicle and self._able(game, unit):
                left = figure(driving.points_left(game, unit))
                how = "is still moving, with" if unit.vehicle.gear else "has"
                left += " MP left if it drives straight on" if unit.vehicle.idling else " MP left"
                text = f"The {game.labels([unit])} in {unit.at} {how} {left}. Go on, or pick another."
                return text, (unit.id, *unit.weapons)
        if self.pending(game, side):
            idle = not (move and any(map(lines.on_foot, game.living(move.units))))
            return ("Pick a stack or a vehicle, and then where it should go.", ()) if idle else None
        return None

    def choices(self, game: Battle, side: Side) -> list[Action]:
        able = [unit for unit in vehicles(game, side) if self._able(game, unit)]
        rng, found = game.sampler(37 + len(able)), list[Offer]()
        for unit in rng.some(able, 2):
            found += rng.some(list(offers.chores(game, unit, ())), 2)
            if not driving.why_stuck(game, unit):
                steps = _ramble(game, unit, rng)
                escorts = tuple(t.id for t in game.at(unit.at, side) if driving.may_escort(game, unit, t))
                found += [Offer("", Drive(unit.id, steps, ids)) for ids in dict.fromkeys(((), escorts))]
        return [offer.action for offer in self.legal(game, side, found)]

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        unit, troops = _picked(game, side, pieces), [u for u in game.selected(side, pieces) if not u.vehicle]
        if unit is None:
            near = [other for other in game.at(troops[0].at, side) if other.vehicle] if troops else []
            rides = [offer for other in near for offer in offers.carriage(game, other, troops)]
            mine = [o for o in rides if isinstance(o.action, Load | Unload) and set(o.action.troops) <= set(pieces)]
            return Options(buttons=self.legal(game, side, mine))
        chores = self.legal(game, side, offers.chores(game, unit, troops))
        if problem := driving.why_stuck(game, unit):
            return Options((), chores, refusals("Drive", [problem]))
        escorts = [troop for troop in troops if driving.may_escort(game, unit, troop)]
        found, buttons = offers.drives(game, unit, escorts, partial(self.check, game, side))
        return Options(offers.modes(found), (*buttons, *chores))

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        unit = _picked(game, side, pieces)
        alone = not any(map(lines.on_foot, game.selected(side, pieces)))
        if unit is None or mode in ("turret", "fire") or not (alone or mode in offers.MODES):
            return None
        game.require_place(place)
        if mode == "hull":
            return Drive(unit.id, (*offers.turn_steps(unit.facing, arcs.turn_to(unit.at, unit.facing, place)[0]), STOP))
        escorts = tuple(u.id for u in game.selected(side, pieces) if u.on_foot and mode == "escort")
        return Drive(unit.id, _way_toward(game, unit, place, mode)[:200], escorts)

    def preview(self, game: Battle, side: Side, action: Action) -> Preview | None:
        if not isinstance(action, Drive):
            return None
        unit = game.state.units[action.unit]
        at = unit.at
        for leg in driving.legs(game, side, action):
            if leg.step.endswith(OVERRUN):
                return overrun.preview(game, unit, at, leg.pose.at)
            at = leg.pose.at
        return None


def _way_toward(game: Battle, unit: Unit, place: str, mode: str) -> tuple[str, ...]:
    """A path to a place, legal or not. Where there is none, it ends in the step that is barred."""
    budget = FAR * stance.model(game, unit).mp
    reach = Reach(game, unit, "reverse" if mode == "reverse" else "forward", budget)
    name, suffix = hex_of(place), {"overrun": OVERRUN, "skirt": BYPASS}.get(mode, "")
    route = reach.ends.get((place, mode == "skirt"))
    if route and route.before:
        return (*route.steps()[:-1], name + suffix) if route.step.startswith(name) else route.steps()
    for route in reach.routes:
        if any(to == name for to, _ in ahead(game.board, route.at, route.course, route.side)):
            return (*route.steps(), place + suffix)
    return (place,)


def _ramble(game: Battle, unit: Unit, rng: Sampler) -> tuple[str, ...]:
    """A few steps in no particular direction."""
    pose, _ = driving.standing(game, unit)
    left, steps = driving.points_left(game, unit), list[str]()
    for _ in range(RAMBLE):
        if not pose.gear:
            step = rng.choice((START, START, START, REVERSE))
        else:
            ways = list(ahead(game.board, pose.at, ground.heading(pose), pose.side))
            hexes = [EXIT if to is None else to if side is None else to + BYPASS for to, side in ways]
            prey = [to + OVERRUN for to, _ in ways if to and overrun.is_target(game, unit.side, to)]
            step = rng.choice([*hexes, *hexes[:2], *prey, *prey, LEFT, RIGHT])
        try:
            leg = ground.leg(game, unit, pose, step)
        except IllegalAction:
            continue
        if leg.going.cost <= left:
            pose, left = leg.pose, left - leg.going.cost
            steps.append(step)
            if step == EXIT:
                return tuple(steps)
    return (*steps, STOP) if left >= 1 and pose.gear and rng.choice((True, True, False)) else tuple(steps)


class Limbering(_Vehicles):
    occasions = ("fire",)
    actions = (Limber,)

    def _offers(self, game: Battle, side: Side, crews: list[Unit]) -> tuple[Offer, ...]:
        found = []
        for weapon, _ in transport.guns_of(game, crews):
            verb = "Unlimber" if weapon.laying and weapon.laying.limbered else "Limber"
            note = "It takes the crew's whole turn. A gun must be limbered to be towed, and unlimbered to fire."
            found.append(Offer(f"{verb} the {game.model(weapon).label}", Limber(weapon.id), ground.TOWING, note))
        return self.legal(game, side, found)

    def _wanted(self, game: Battle, side: Side) -> list[Unit]:
        """The crews of guns that are limbered, or that stand beside something to tow them."""
        tows = {unit.at for unit in vehicles(game, side) if stance.model(game, unit).tows is not None}
        crews = (unit for unit in game.units(side) if unit.weapons and not unit.vehicle)
        return [u for u in crews if u.at in tows or any(w.laying and w.laying.limbered for w in game.carried(u))]

    def pending(self, game: Battle, side: Side) -> bool:
        seen = {unit.at for unit in game.known(side) if unit.vehicle}
        crews = [unit for unit in self._wanted(game, side) if not unit.concealed]
        crews = [u for u in crews if u.at in seen or any(w.laying and w.laying.limbered for w in game.carried(u))]
        return bool(self._offers(game, side, crews))

    def pieces(self, game: Battle, side: Side) -> list[str]:
        return [unit.id for unit in self._wanted(game, side) if self._offers(game, side, [unit])]

    def choices(self, game: Battle, side: Side) -> list[Action]:
        return [offer.action for offer in self._offers(game, side, self._wanted(game, side)[:2])]

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        return Options(buttons=self._offers(game, side, [u for u in self._wanted(game, side) if u.id in pieces]))
