"""Where broken units may and must run to."""

import heapq
import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from bridgehead.systems.squad import troops
from bridgehead.systems.squad.armour import stance
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Board, Link, Loc, Sight
from bridgehead.systems.squad.content import SINGLE_MAN
from bridgehead.systems.squad.movement import costs
from bridgehead.systems.squad.state import Unit
from bridgehead.systems.squad.works import sites

RULE = "squad.rout"
LONGEST = 16


class Flight(NamedTuple):
    interdicted: tuple[Loc, ...]
    cost: float
    path: tuple[Loc, ...]
    perils: tuple[Loc, ...] = ()  # steps into mines or shells


Gun = tuple[Loc, int]  # where an enemy stands, and its normal range


class Threats(NamedTuple):
    """The enemies of a side, as its broken units weigh them. It is plain data, so routs can be cached by it."""

    board: Board
    occupied: frozenset[Loc]  # enemy counters, but for those known to be unarmed
    armed: tuple[Loc, ...]  # known armed enemies, broken or not
    guns: tuple[Gun, ...]  # those that are unbroken
    steady: tuple[Gun, ...]  # those that can interdict
    dug: frozenset[Loc]  # entrenchments and pillboxes that the side knows of
    pillboxes: frozenset[str]
    dark: str  # the rule, if every rout is a low crawl
    driven: frozenset[str]  # units that must leave whatever the enemy does
    perils: frozenset[Loc]  # known mines and falling shells

    def beside(self, loc: Loc) -> bool:
        near = self.board.adjacent_to(loc)
        return any(at == loc or at in near for at, _ in self.guns)

    def in_the_open(self, loc: Loc) -> bool:
        return self._covered(self.guns, loc)

    def interdicts(self, loc: Loc) -> bool:
        return self.board.places[loc].open and self._covered(self.steady, loc)

    def seen_from(self, loc: Loc) -> list[Loc]:
        return list(filter(self.board.outlook(loc).__getitem__, self.armed))

    def _covered(self, guns: tuple[Gun, ...], loc: Loc) -> bool:
        board = self.board
        if not board.places[loc].open or loc in self.dug or self.dark:
            return False
        seen = board.outlook(loc)
        near = (at for at, reach in guns if 0 < board.distance(at, loc) <= reach and seen[at])
        return any(_is_bare(board.sight(at, loc)) for at in near)


def _is_bare(line: Sight) -> bool:
    covered = any(term and term.value > 0 for term in (line.cover, line.wall))
    return line.clear and line.exposed and not (line.hindrances or covered)


def threats_to(game: Battle, side: str) -> Threats:
    enemy = game.enemy(side)
    armed = [unit for unit in game.known(enemy) if game.type_of(unit).armed]
    guns, steady = set[Gun](), set[Gun]()
    for unit in armed:
        if unit.broken or (unit.vehicle and unit.vehicle.shock) or stance.is_enclosed(game, unit):
            continue
        if unit.melee:
            guns.add((unit.at, 0))  # it cannot fire, but nobody can stay beside it
            continue
        models = [game.model(weapon) for weapon in game.carried(unit) if not weapon.jammed]
        reach = min(
            LONGEST, max([game.type_of(unit).range, *(gun.range for gun in models if gun.kind in ("mg", "gun"))])
        )
        guns.add((unit.at, reach))
        # Halved fire cannot interdict: that of a lone leader on a gun, of passengers, or of a vehicle in motion.
        jolted = unit.aboard or (unit.vehicle and (unit.vehicle.gear or unit.vehicle.stunned))
        if not (jolted or unit.pinned or unit.exhausted or unit.encircled or game.kind(unit) == "leader"):
            steady.add((unit.at, reach))
    places = tuple(sorted({unit.at for unit in armed}))
    unknown = (unit.at for unit in game.units(enemy) if unit.concealed and not unit.hidden)
    works = [w for w in game.state.works.values() if w.kind in sites.SHELTERS and (w.known or w.side == side)]
    dug, pillboxes = frozenset(w.at for w in works), frozenset(w.id for w in works if w.kind == "pillbox")
    occupied = frozenset((*places, *unknown))
    dark = next(filter(None, (rule.crawls(game) for rule in game.setting.heeding["crawls"])), "")
    rules = game.setting.heeding["must_rout"]
    driven = frozenset(u.id for rule in rules for u in game.units(side) if u.broken and rule.must_rout(game, u))
    firing = tuple(sorted(guns)), tuple(sorted(steady))
    return Threats(game.board, occupied, places, *firing, dug, pillboxes, dark, driven, costs.perils(game, side))


def may_be_threatened(game: Battle, unit: Unit) -> bool:
    """A quick look that saves working out `Threats`: it is false only if `is_threatened` would be."""
    if game.board.places[unit.at].open:
        return True
    enemy = game.enemy(unit.side)
    return any(game.at(loc, enemy) for loc in (unit.at, *game.board.adjacent_to(unit.at)) if loc in game.stacks)


def is_threatened(unit: Unit, threats: Threats) -> bool:
    if unit.melee or not unit.on_foot:
        return False
    return threats.beside(unit.at) or threats.in_the_open(unit.at)


def must_rout(unit: Unit, threats: Threats) -> bool:
    if not unit.broken or unit.acted:
        return False
    return unit.id in threats.driven or (unit.inside not in threats.pillboxes and is_threatened(unit, threats))


def may_rout(unit: Unit, threats: Threats) -> bool:
    return not unit.acted and (is_willing(unit) or must_rout(unit, threats))


def is_willing(unit: Unit) -> bool:
    return unit.broken and unit.desperate and not (unit.disrupted or unit.melee) and unit.on_foot


def flights(game: Battle, unit: Unit, threats: Threats) -> dict[Loc, Flight]:
    """Each Location where a rout may end, with the safest way to it. The result is shared: do not alter it."""
    if not any(rule.impedes(game) for hook in ("toll", "bars_step") for rule in game.setting.heeding[hook]):
        return _plain_flights(threats, unit.at, allowance(game, unit), unit.encircled)

    def surcharge(origin: Loc, link: Link) -> float:
        return math.inf if costs.obstacle(game, [unit], origin, link.to) else costs.toll(game, [unit], origin, link.to)

    ends = _flights(threats, unit.at, allowance(game, unit), unit.encircled, surcharge)
    for to in (to for special in game.setting.heeding["boltholes"] for to in special.boltholes(game, unit)):
        if to not in threats.occupied and not threats.beside(to):
            ends[to] = Flight((), allowance(game, unit), (to,))
    return ends


def allowance(game: Battle, unit: Unit) -> int:
    return 3 if unit.wounded and game.kind(unit) in SINGLE_MAN else 6


def crawls(game: Battle, unit: Unit, threats: Threats, ends: dict[Loc, Flight]) -> list[Loc]:
    """The first step of any legal rout can be made by low crawl."""
    if unit.disrupted or unit.at in threats.armed:
        return []
    return [loc for loc in dict.fromkeys(flight.path[0] for flight in ends.values()) if not threats.beside(loc)]


def best(game: Battle, unit: Unit, ends: dict[Loc, Flight], threats: Threats) -> Loc | None:
    """The end that a sensible player would pick: unharmed, in cover, with a leader and out of sight."""

    def merit(loc: Loc) -> tuple[float, ...]:
        place = game.board.places[loc]
        led = any(troops.leads(game, friend) for friend in game.at(loc, unit.side))
        crowd = troops.overstacking(game, unit.side, loc, [unit])
        hurt = len(ends[loc].interdicted) + 2 * len(ends[loc].perils)
        return -hurt, place.shelter, -crowd, led, -len(threats.seen_from(loc)), place.tem, -ends[loc].cost

    return max(sorted(ends), key=merit, default=None)


@lru_cache(maxsize=64)
def _plain_flights(threats: Threats, start: Loc, factors: int, encircled: bool) -> dict[Loc, Flight]:
    return _flights(threats, start, factors, encircled, lambda origin, link: 0)


def _flights(
    threats: Threats, start: Loc, factors: int, encircled: bool, surcharge: Callable[[Loc, Link], float]
) -> dict[Loc, Flight]:
    board, places = threats.board, threats.board.places
    barred = {*threats.occupied, *(loc for at in threats.armed if at != start for loc in board.adjacent_to(at))}
    first_seen = threats.seen_from(start)
    found: dict[Loc, Flight] = {}
    safest: dict[Loc, int] = {}  # the risk of each flight in `found`
    goals: set[Loc] = set()
    nearest = float(factors)  # the cost of the nearest cover that cannot be passed up
    bound = False
    queue = [(0.0, 0, tuple[Loc, ...](), tuple[Loc, ...](), tuple[Loc, ...]())]
    while queue:
        cost, hurt, path, interdicted, seen = heapq.heappop(queue)
        at = path[-1] if path else start
        if safest.get(at, math.inf) <= hurt:
            continue
        if cost > nearest and not _stays_in_cover(board, path, goals):
            continue
        perils = tuple(filter(threats.perils.__contains__, path))
        found[at], safest[at] = Flight(interdicted, cost, path, perils), hurt
        if path and places[at].shelter and cost <= nearest and not threats.beside(at):
            goals.add(at)
            if not (bound or perils) and _binds(board, start, at, first_seen):
                nearest, bound = cost, True
        links = [
            link
            for link in board.links(at).values()
            if cost + link.cost <= factors and link.to not in barred and link.kind != "climb"
            if safest.get(link.to, math.inf) > hurt
        ]
        if links:
            seen = tuple(dict.fromkeys((*seen, *threats.seen_from(at))))
        for link in links:
            if _nears(board, at, link.to, seen):
                continue
            price = cost + link.cost * (2 if encircled and not path else 1) + surcharge(at, link)
            if price <= factors:
                shot = (*interdicted, link.to) if threats.interdicts(link.to) else interdicted
                risk = len(shot) + 2 * (len(perils) + (link.to in threats.perils))
                heapq.heappush(queue, (price, risk, (*path, link.to), shot, seen))
    ends = {loc: flight for loc, flight in found.items() if flight.path and not threats.beside(loc)}
    return {loc: flight for loc, flight in ends.items() if not bound or _stays_in_cover(board, flight.path, goals)}


def _nears(board: Board, at: Loc, to: Loc, enemies: tuple[Loc, ...]) -> bool:
    distance = board.distance
    return bool(enemies) and any(distance(to, enemy) < distance(at, enemy) for enemy in enemies)


def _binds(board: Board, start: Loc, cover: Loc, enemies: list[Loc]) -> bool:
    """A unit may pass up its own building, and cover that is no farther from an enemy than it is now."""
    building = board.places[start].building
    elsewhere = building is None or board.places[cover].building != building
    return elsewhere and all(board.distance(cover, at) > board.distance(start, at) for at in enemies)


def _stays_in_cover(board: Board, path: tuple[Loc, ...], goals: set[Loc]) -> bool:
    """Whether a path reaches a goal, and from there on keeps to buildings and woods."""
    for loc in reversed(path):
        if not board.places[loc].shelter:
            return False
        if loc in goals:
            return True
    return False
