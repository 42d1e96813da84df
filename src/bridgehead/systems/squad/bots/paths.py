"""The best move for one party: each path is weighed by the fire that it draws and the place where it ends."""

import heapq
import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.systems.squad import victory
from bridgehead.systems.squad.actions import BYPASS, EXIT, Move, Pace, PlaceCharge, Search
from bridgehead.systems.squad.board import Board, Loc
from bridgehead.systems.squad.bots import demolition, fortifying, scouting, supporting
from bridgehead.systems.squad.bots.party import Party
from bridgehead.systems.squad.fire import handling
from bridgehead.systems.squad.movement import costs, declare, reach
from bridgehead.systems.squad.state import Motion

DETOUR = 4  # movement factors that a path may stray from the goal
ROUGH_DETOUR = 2  # and that a rough one may waste
SHORTLIST = 6  # paths whose ends get a full look, by each of two quick measures


class Way(NamedTuple):
    cost: float
    loss: float  # to fire, less the prizes taken
    path: tuple[str, ...]


class Order(NamedTuple):
    value: float
    action: Action | None  # None to stand fast
    way: Way = Way(0, 0, ())


@lru_cache(maxsize=4096)
def _steps(board: Board, loc: Loc) -> tuple[tuple[Loc, float, Loc], ...]:
    """Each next Location with its cost, and the hex skirted on the way if there is one."""
    found = [(link.to, link.cost, "") for link in board.links(loc).values() if link.kind != "climb"]
    for through, after, cost in reach.bypasses(board, loc):
        if after not in board.links(loc):
            found.append((after, cost + board.links(through)[after].cost, through))
    return tuple(found)


class Planner:
    def __init__(self, party: Party, *, rough: bool = False) -> None:
        """A `rough` one, which is only to say how much a move would gain, keeps close to the shortest way."""
        self.rough, self.temper = rough, party.picture.temper
        self.party, self.picture, self.game = party, party.picture, party.picture.game
        game, units = self.game, party.units
        going = declare.progress(game, units[0])
        self.move = move = going or Motion(party.ids, party.at)
        self.factors = costs.allowance(game, units, move.extra) - move.spent
        fresh = not (move.spent or any(unit.exhausted or unit.wounded or unit.recovering for unit in units))
        self.limit = max(self.factors, costs.allowance(game, units, 2)) if fresh else self.factors
        self.careful = move.pace == "assault"
        self._surcharges: dict[tuple[Loc, Loc, Loc], float] = {}
        self._risks: dict[tuple[Loc, bool], float] = {}

    def stay(self) -> float:
        """The worth of not moving, before any fire of its own."""
        return self.party.outlook(self.party.at, self.party.concealed)

    def best(self) -> Order:
        party = self.party
        found = Order(
            self.stay() + self._parting_shot(party.at) + self.temper.inertia * (1 + 2 * bool(self.move.spent)), None
        )
        if party.job.kind == "serve":
            return found
        for order in self._orders():
            if order.value > found.value:
                found = order
        return found

    def _orders(self) -> Iterator[Order]:
        party, move = self.party, self.move
        yield from self._charges(party.at, Way(0, 0, ()), self.stay(), "normal" if move.spent else "assault")
        if not move.steps and (self.careful or not move.spent):
            yield from self._assault_moves()
        if party.job.kind == "exit" and self.factors >= 1 and victory.may_exit(self.game, self.picture.side, party.at):
            yield Order(party.leaving() + 1, Move(party.ids, (EXIT,)))
        if self.careful:
            return
        for way in self._shortlist(list(self._ways())):
            yield from self._endings(way)
        if not move.spent:
            yield from () if self.rough else self._dashes()
            yield from self._minimum_moves()
        if party.takes and self.factors >= 1 and (gain := scouting.search(party)) > 0:
            yield Order(party.halted(party.at) + gain - self._risk(party.at), Search(party.ids))
        if declare.may_climb(self.game, move, party.units):
            for to, link in self.picture.board.links(party.at).items():
                if link.kind == "climb" and to not in self.picture.foes:
                    loss = 2 * self._risk(to) + 0.05 * party.stake
                    yield Order(party.standing(to, False) - loss, Move(party.ids, (to,)), Way(self.limit, loss, (to,)))

    def _assault_moves(self) -> Iterator[Order]:
        party, picture = self.party, self.picture
        for to, link in picture.board.links(party.at).items():
            cost = costs.price(self.game, party.units, link, True)
            if link.kind == "climb" or cost >= self.factors or to in picture.foes:
                continue
            concealed = party.concealed and not picture.board.places[to].open
            risk = party.stake * picture.crossing(to, party.morale, careful=True) * (0.5 if concealed else 1)
            way = Way(cost, risk + self._unaimed(to) - party.prize(to), (to,))
            value = self._arrival(to, concealed, False) - way.loss
            yield Order(value, Move(party.ids, way.path, "assault"), way)
            yield from self._charges(to, way, value, "assault")

    def _dashes(self) -> Iterator[Order]:
        """Straight across a street, which halves the fire but ends the move."""
        party, picture, game = self.party, self.picture, self.game
        for street in picture.board.links(party.at):
            if not (picture.board.places[street].road and picture.views(street)) or street in picture.foes:
                continue
            risk = party.stake * picture.crossing(street, party.morale, dashing=True) - party.prize(street)
            risk += self._unaimed(street)
            for to in picture.board.links(street):
                try:
                    first = costs.leg(game, party.units, party.at, (street,), True)
                    legs = first, costs.leg(game, party.units, street, (to,), False)
                except IllegalAction:
                    continue
                way = Way(first.cost + legs[1].cost, risk, (street, to))
                if way.cost <= self.factors and to not in picture.foes and declare.is_dash(game, self.move, legs):
                    way = way._replace(loss=risk + self._risk(to) - party.prize(to))
                    value = self._arrival(to, False, False) - way.loss - self.temper.inertia / 2
                    yield Order(value, Move(party.ids, way.path, "dash"), way)

    def _minimum_moves(self) -> Iterator[Order]:
        """Struggling into a place that costs more than the party has, when waiting to advance there is worse."""
        party, picture = self.party, self.picture
        for to, link in picture.board.links(party.at).items() if self.factors >= 1 else ():
            cost = costs.price(self.game, party.units, link, True)
            if cost > self.limit and link.kind != "climb" and to not in picture.foes:
                way = Way(cost, self._risk(to) - party.prize(to), (to,))
                value = party.halted(to) - way.loss - self.temper.tiring * party.stake
                yield Order(value, Move(party.ids, way.path, "minimum"), way)

    def _risk(self, loc: Loc, skirting: bool = False) -> float:
        if (loc, skirting) not in self._risks:
            fire = self.picture.crossing(loc, self.party.morale, skirting=skirting)
            self._risks[loc, skirting] = self.party.stake * fire + self._unaimed(loc)
        return self._risks[loc, skirting]

    def _unaimed(self, loc: Loc) -> float:
        """The cost of shells, flames, mines and wire, which strike at any pace."""
        peril = supporting.peril(self.game, loc)
        odds = peril / max(0.1, 1 - peril)  # men who are stopped gain no ground either
        return self.party.stake * (odds + fortifying.hazard(self.picture, loc, self.party.morale))

    def _ways(self) -> Iterator[Way]:
        """Every path that no other to the same place beats on both cost and loss."""
        party, picture = self.party, self.picture
        distance, foes = party.job.way.cost, picture.foes
        start = distance(party.at)
        first = 2 if not self.move.steps and any(unit.encircled for unit in party.units) else 1
        least: dict[Loc, float] = {}
        queue = [Way(0, 0, ())]
        while queue:
            way = heapq.heappop(queue)
            at = way.path[-1] if way.path else party.at
            if least.get(at, 99) <= way.loss + 0.01:
                continue
            least[at] = way.loss
            if way.path:
                yield way
            for to, cost, through in _steps(picture.board, at) if at not in foes or not way.path else ():
                cost = way.cost + cost * (1 if way.path else first)
                if cost > self.limit or to == party.at or to in way.path or through in foes:
                    continue
                if distance(to) > start + (ROUGH_DETOUR - cost if self.rough else DETOUR):
                    continue
                if to in foes and (through or foes[to].known or not party.takes):
                    continue
                cost += self._surcharge(at, through, to)
                if cost <= self.limit:
                    loss = way.loss + self._risk(to) + (self._risk(through, True) if through else 0)
                    steps = (through + BYPASS, to) if through else (to,)
                    heapq.heappush(queue, Way(cost, loss - party.prize(to) * (to not in foes), way.path + steps))

    def _shortlist(self, ways: list[Way]) -> list[Way]:
        """Those that gain most ground, those that end in the best places, and those that end beside something."""
        party, picture, count = self.party, self.picture, SHORTLIST // (1 + self.rough)
        if len(ways) <= 2 * count:
            return ways

        def price(way: Way) -> float:
            return way.loss + self.temper.tiring * party.stake * (way.cost > self.factors) + 0.002 * way.cost

        ways = sorted(ways, key=lambda way: price(way) + party.haste * party.job.way.cost(way.path[-1]))
        rest = sorted(ways[count : 8 * count], key=lambda way: price(way) - party.standing(way.path[-1], False))
        contact = [way for way in ways if way.path[-1] in picture.contact]
        return list(dict.fromkeys((*ways[:count], *rest[:count], *contact[:count])))

    def _surcharge(self, at: Loc, through: Loc, to: Loc) -> float:
        """What friends, smoke, darkness and special rules add to a step. One that they forbid has no price."""
        if (at, through, to) not in self._surcharges:
            game, units, origin = self.game, self.party.units, through or at
            cost = (
                costs.surcharge(game, units, to, origin) if to in game.stacks else costs.toll(game, units, origin, to)
            )
            cost += costs.toll(game, units, at, through) if through else 0
            barred = costs.obstacle(game, units, origin, to) or (
                through and costs.obstacle(game, units, at, through, True)
            )
            self._surcharges[at, through, to] = math.inf if barred else cost
        return self._surcharges[at, through, to]

    def _endings(self, way: Way) -> Iterator[Order]:
        party, picture, at = self.party, self.picture, way.path[-1]
        tired = way.cost > self.factors
        pace: Pace = "double" if tired else "normal"
        loss = way.loss + tired * self.temper.tiring * party.stake * (1 + bool(picture.views(at))) + 0.002 * way.cost
        if at in picture.foes:
            # A probe: a dummy vanishes, and anything real is shown and turns the party back.
            before = way.path[-2] if len(way.path) > 1 else party.at
            real = picture.stranger_in(at).real
            value = real * (party.outlook(before, False, tired) + 0.1) + (1 - real) * (party.standing(at, False) + 0.1)
            yield Order(value - loss - real * self._risk(before), Move(party.ids, way.path, pace), way)
            return
        unseen = party.concealed and not any(picture.views(step.removesuffix(BYPASS)) for step in way.path)
        value = self._arrival(at, unseen, tired) - loss
        yield Order(value, Move(party.ids, way.path, pace), way)
        if not tired:
            yield from self._charges(at, way, value, "normal")
        if party.job.kind == "exit" and way.cost + 1 <= self.limit and victory.may_exit(self.game, picture.side, at):
            pace = "double" if way.cost + 1 > self.factors else "normal"
            yield Order(party.leaving() - way.loss, Move(party.ids, (*way.path, EXIT), pace), way)

    def _arrival(self, loc: Loc, concealed: bool, tired: bool) -> float:
        party = self.party
        return party.outlook(loc, concealed, tired) + self._parting_shot(loc, tired) - party.crowding(loc) / 2

    def _parting_shot(self, loc: Loc, tired: bool = False) -> float:
        """The worth of advancing fire. A flamethrower loses nothing by having moved."""
        party = self.party
        if not self.picture.views(loc):
            return 0
        flames = tuple(gun for gun in party.guns if gun.flame)
        rifles = tuple(gun for gun in party.guns if not (gun.flame or gun.shell) and gun.rate < 2)
        value = self.picture.offence(loc, rifles, party.leadership + tired, 0.5) * self.temper.parting
        return value + (1.3 * self.picture.offence(loc, flames, tired) if flames else 0)

    def _charges(self, at: Loc, way: Way, value: float, pace: Pace) -> Iterator[Order]:
        """Going somewhere to place a charge. The move comes first, and the charge at the next decision."""
        party, game = self.party, self.game
        for unit in party.units:
            for weapon in game.carried(unit) if unit.weapons else ():
                if game.model(weapon).kind != "charge":
                    continue
                careful = pace == "assault" or self.careful
                spare = self.factors - way.cost - careful / 2
                for target, breach, gain in demolition.uses(self.picture, at, game.model(weapon).firepower, spare):
                    risk = party.stake * self.picture.crossing(at, party.morale, careful=careful) / 2
                    gain *= (1 - min(1, 2 * risk / party.stake)) * (handling.breakdown(game, unit, weapon) - 2) / 10
                    place = PlaceCharge(party.ids, weapon.id, target, breach, pace)
                    yield Order(value + gain - risk, Move(party.ids, way.path, pace) if way.path else place, way)
                return
