"""Where one vehicle should stand: each route is weighed by its risks, and by the place and facing where it ends."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from bridgehead.core.events import total
from bridgehead.systems.squad import charts, victory
from bridgehead.systems.squad.armour import driving, offers, overrun, stance
from bridgehead.systems.squad.armour.actions import STOP, Drive
from bridgehead.systems.squad.armour.records import Gear
from bridgehead.systems.squad.armour.routes import Reach, Route
from bridgehead.systems.squad.board import Loc, hex_of
from bridgehead.systems.squad.bots import aims, routes, supporting
from bridgehead.systems.squad.bots.picture import Picture
from bridgehead.systems.squad.bots.threats import Threats
from bridgehead.systems.squad.bots.worth import guns, harm, worth
from bridgehead.systems.squad.fire import arcs
from bridgehead.systems.squad.state import Unit
from bridgehead.systems.squad.works import sites

OFFENCE = 1.8  # a firing position serves for several phases
INERTIA = 0.06  # what a drive must gain
AMBUSH = 0.3  # what a defender's unseen vehicle loses by moving
HASTE = 0.025  # the worth of a movement point gained
RACE = 0.25  # and to a vehicle that wins by arriving, when it has no time to spare
ARRIVED = 1.0
LEASH = 2  # hexes that a tank may stray from its infantry
STRAYING = 0.07  # for each hex more
DETOUR = 5  # movement points by which a drive may take it away from its goal, when it is in no danger
BOGGED = 0.5  # the share of a vehicle that is lost with its mobility
LAST_TANKS = {1: 40.0, 2: 3.0}  # how much more each counts, where the battle is lost with the last
HEAVY, RAMMING = 44, 1.0  # tons with which it may ram a roadblock, and the worth of being about to
IN_THE_WAY = 0.5  # a lighter one keeps the place before a roadblock free
JAM = 0.3  # for sharing a hex with one other vehicle; it grows as the square of their number
STAND_OFF = 3  # movement points from its goal at which a tank is near enough


class Plan(NamedTuple):
    gain: float  # over standing still
    action: Drive | None
    at: Loc


def stake(picture: Picture, unit: Unit) -> float:
    """What losing a vehicle would cost, with its passengers and its part in the victory conditions."""
    game, terms = picture.game, picture.game.scenario.victory
    value = sum(worth(game, one) for one in (unit, *stance.aboard(game, unit))) * picture.caution
    if terms.side != picture.side:
        return value
    if terms.losses and stance.points(game, unit) >= terms.losses - victory.casualty_points(game, picture.side) - 2:
        value *= 3
    if terms.armour and stance.is_armoured(game, unit):
        mobile = sum(stance.is_armoured(game, one) and stance.is_mobile(one) for one in picture.friends)
        value *= LAST_TANKS.get(mobile, 1)
    return value


def finish_line(picture: Picture, unit: Unit) -> tuple[Loc, ...]:
    """The hexes in which this vehicle, or the men in it, would count toward victory."""
    game = picture.game
    if game.scenario.victory.side != picture.side or game.scenario.victory.holding:
        return ()
    if game.setting.exits and not game.setting.objectives:
        return tuple(sorted(game.setting.exits))
    tank = stance.is_tank(game, unit) and stance.has_main_gun(game, unit)
    carrier = any(game.kind(troop) in ("squad", "half") for troop in stance.aboard(game, unit))
    count = "tanks" if tank else "squads" if carrier else ""
    areas = (target.places for target in game.setting.targets if target.aim.count == count)
    return tuple(loc for loc in next(areas, ()) if "." not in loc)


def _front(picture: Picture, unit: Unit) -> tuple[Loc, ...]:
    """The enemy that our infantry are up against, or else the ground that is being fought for."""
    distance, men = picture.board.distance, picture.riflemen
    foes = [foe.at for foe in picture.foes.values() if foe.worth or foe.armour]
    near = [at for at in foes if any(distance(at, loc) <= (5 if picture.attacking else 3) for loc in men)]
    if picture.attacking:
        near = [at for at in near if picture.priority(at) > 1] or near or list(aims.ground(picture))
    return tuple(sorted({hex_of(at) for at in near})) or (unit.at,)


class Commander:
    def __init__(self, picture: Picture, unit: Unit) -> None:
        self.picture, self.game, self.unit = picture, picture.game, unit
        game = self.game
        self.model, self.threats = stance.model(game, unit), Threats(picture, unit)
        self.guns, self.stake = guns(game, [unit]), stake(picture, unit)
        self.loaded = bool(stance.aboard(game, unit))
        line = finish_line(picture, unit)
        self.racing = bool(line)
        self.way = routes.by_road(game, picture.side, self.model.traction, line or _front(picture, unit))
        self.haste = HASTE * (1 + self.loaded) * (1 if picture.attacking else 0.4)
        if self.racing:
            pressure = (self.way.cost(unit.at) + 6) / (0.7 * self.model.mp * picture.turns)
            self.haste = HASTE + RACE * min(1.3, pressure) ** 2 * (1 + (picture.turns <= 2))
        # An attacker's last move is answered by one turn of fire at most, and men count for less by then.
        self.last = picture.turns == 1 and picture.side != game.scenario.moves_first
        self._blocks = self._roadblocks()
        self._places: dict[Loc, tuple[float, Loc | None]] = {}
        self._passing: dict[Loc, float] = {}
        self._losses: dict[int, float] = {}

    def _roadblocks(self) -> dict[Loc, Loc]:
        """The hex before the first roadblock on an attacker's way, with the hex beyond."""
        game, at = self.game, self.unit.at
        if not (game.state.works and self.picture.attacking):
            return {}
        steps = pairwise((at, *self.way.path(at)))
        return dict(islice(((a, b) for a, b in steps if sites.roadblock(game, a, b, self.picture.side)), 1))

    def would_ram(self, loc: Loc, facing: int) -> bool:
        near = self.picture.board.neighbours(loc)
        return (
            self.model.weight >= HEAVY and loc in self._blocks and self._blocks[loc] in (near[facing - 1], near[facing])
        )

    def _place(self, loc: Loc) -> tuple[float, Loc | None]:
        """The worth of a hex whatever the facing, and the best target from it."""
        if loc not in self._places:
            picture, threats, togo = self.picture, self.threats, self.way.cost(loc)
            value = -self.haste * (togo if self.racing else max(STAND_OFF, togo)) + ARRIVED * (self.racing and not togo)
            risk = threats.close_quarters(loc) + supporting.exposure(picture, loc) / 3
            risk += 0 if self.model.closed else threats.small_arms(loc) / 2
            value -= self.stake * risk * (0.3 if self.last else 1)
            others = sum(bool(u.vehicle) and u.id != self.unit.id for u in self.game.at(loc, picture.side))
            value -= JAM * others**2
            if not (self.racing or self.loaded) and picture.riflemen:
                apart = min(picture.board.distance(loc, at) for at in picture.riflemen)
                value -= STRAYING * max(0, apart - LEASH)
            shot, target = max(picture.targets(loc, self.guns, 1), default=(0, None))
            self._places[loc] = value + OFFENCE * shot, target
        return self._places[loc]

    def standing(self, loc: Loc, facing: int) -> float:
        value, target = self._place(loc)
        if target and not arcs.covers(loc, facing, target):
            value -= 0.12 if self.model.traverse == "none" else 0.04
        elif not target and (ahead := next(self.way.path(loc), None)) and not arcs.covers(loc, facing, ahead):
            value -= 0.02
        value += RAMMING * self.would_ram(loc, facing) - IN_THE_WAY * (
            loc in self._blocks and self.model.weight < HEAVY
        )
        return value - self.stake * self.threats.fire(loc, facing) * (0.5 if self.last else 1)

    def _loss(self, reach: Reach, route: Route) -> float:
        """What the drive itself may cost."""
        if route.before is None:
            return 0
        if id(route) not in self._losses:
            risk = BOGGED * sum(map(reach.bog_risk, route.bogs))
            if (at := route.at) != route.before.at:
                if at not in self._passing:
                    threats = self.threats
                    self._passing[at] = threats.mines(at) + threats.close_quarters(at) * (
                        0.6 if at in self.picture.foes else 0.2
                    )
                risk += self._passing[at] + self.threats.fire(at, reach.pose(route).facing, moving=True) / 2
                # A wall that is driven through may bring the house down, or the tank into its cellar.
                risk += 0.15 * bool(route.bogs and route.side is None and self.picture.board.places[at].building)
            self._losses[id(route)] = self._loss(reach, route.before) + self.stake * risk
        return self._losses[id(route)]

    def best(self) -> Plan:
        unit, picture = self.unit, self.picture
        rolling = bool(stance.status(unit).gear)
        stay = self.standing(unit.at, unit.facing)
        held = 0 if rolling else INERTIA + AMBUSH * (unit.concealed and not picture.attacking)
        found = Plan(held, Drive(unit.id, (STOP,)) if rolling else None, unit.at)
        pressed = self.threats.fire(unit.at, unit.facing) + self.threats.close_quarters(unit.at) > 0.08
        gears: tuple[Gear, ...] = ("forward", "reverse") if pressed or self._is_boxed_in() else ("forward",)
        for gear in gears:
            for value, steps, at in self._drives(gear, pressed):
                if value - stay > found.gain:
                    found = Plan(value - stay, Drive(unit.id, steps), at)
        return found if found.action else found._replace(gain=0)

    def _is_boxed_in(self) -> bool:
        return stance.status(self.unit).bypass is not None

    def _drives(self, gear: Gear, pressed: bool) -> Iterator[tuple[float, tuple[str, ...], Loc]]:
        game, unit, picture = self.game, self.unit, self.picture
        reach = Reach(game, unit, gear)
        self._losses.clear()
        # A carrier keeps enough to set its men down.
        bound = self.way.cost(unit.at) + DETOUR * (1 + pressed)
        fare, best = -(-self.model.mp // 4) * self.loaded, None
        for route in reach.routes:
            if route.before is None or route.at in picture.foes or self.way.cost(route.at) > bound:
                continue
            if route.cost + 1 + fare * bool(self.loaded and picture.views(route.at)) > reach.budget:
                continue
            value = (
                self.standing(route.at, reach.pose(route).facing) - 0.002 * route.cost - 0.1 * (route.side is not None)
            )
            if (best is None or value > best[0]) and (value := value - self._loss(reach, route)) > (best or (-1e9,))[0]:
                best = value, route
        if self.racing and gear == "forward" and (out := reach.way_out()):
            yield 2 * ARRIVED + self.stake - self._loss(reach, out), out.steps(), out.at
        if best:
            yield best[0], (*best[1].steps(), STOP), best[1].at
        for route in list(offers.overrun_routes(reach)) if gear == "forward" and not self.loaded else ():
            if route.before and route.cost + 4 <= reach.budget and (foe := picture.foes[route.at]).worth:
                power, terms = overrun.outlook(game, unit, route.before.at, route.at)
                gain = (
                    harm(charts.column(power), total(terms), foe.morale, cowers=0)
                    * foe.worth
                    * picture.priority(foe.at)
                )
                after = self.standing(route.before.at, reach.pose(route).facing)
                yield after + OFFENCE * gain - self._loss(reach, route), route.steps(), route.at


def may_drive(picture: Picture, unit: Unit) -> bool:
    """A vehicle that has stopped could take that back, but it had its reasons."""
    return not driving.why_stuck(picture.game, unit) and (bool(stance.status(unit).gear) or not unit.moved)
