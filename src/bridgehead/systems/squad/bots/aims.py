"""Which ground to go for. A scenario seldom needs all its objectives, and a force that tries for all takes none."""

import math
from functools import lru_cache
from typing import NamedTuple

from bridgehead.systems.squad import victory
from bridgehead.systems.squad.areas import Target
from bridgehead.systems.squad.board import Board, Hex, Loc, hex_of
from bridgehead.systems.squad.bots import routes
from bridgehead.systems.squad.bots.picture import CITY, Picture
from bridgehead.systems.squad.content import PRESENCE
from bridgehead.systems.squad.setting import Setting
from bridgehead.systems.squad.state import Unit

FEW = 24  # so many goals can each be planned for
MOST = 40  # goals on a shortlist
SUPPORT = 4  # hexes from a building within which a stack helps to hold it
RESISTANCE = 3  # movement factors' worth of effort, times the square of their number, since they cover each other
IN_HAND = 1.15  # the share of what it needs with which an attacker turns to holding it


def haven(picture: Picture) -> tuple[Loc, ...]:
    """The area that the attacker need only reach, if that is how it wins."""
    setting = picture.game.setting
    targets = (one for one in setting.targets if one.aim.count in PRESENCE and not setting.scenario.victory.holding)
    return next((tuple(picture.game.standing(one.places)) for one in targets), ())


def ground(picture: Picture) -> tuple[Loc, ...]:
    """Where the battle will be decided, as one goal to march on."""
    game = picture.game
    wanted = tuple(prizes(picture)) if picture.attacking else ()
    theirs = game.setting.zones[picture.enemy]
    ends = tuple(game.state.control) or tuple(sorted(game.setting.exits))
    return wanted or haven(picture) or ends or tuple(game.standing(theirs))


def muster(picture: Picture, unit: Unit) -> tuple[Loc, ...]:
    """The area that a unit's own group has to reach, if it is not there yet."""
    for target in picture.game.setting.targets:
        if target.aim.group and victory.counts_for(picture.game, target.aim, unit) and unit.at not in target.places:
            return tuple(picture.game.standing(target.places))
    return ()


def prizes(picture: Picture) -> list[Loc]:
    """The enemy's Locations that are worth attacking: for whole buildings, just enough of the nearest."""
    game, found = picture.game, set[Loc]()
    if len(game.setting.objectives) <= FEW or game.scenario.victory.holding:
        return sorted(picture.prizes)
    for target in game.setting.targets:
        needed = victory.needed(game, target)
        many = len(target.places) > CITY and target.aim.count not in PRESENCE
        if many or (target.aim.weights and target.buildings):
            if victory.points(game, target) < IN_HAND * needed:
                free = many and target.aim.count == "locations"  # any blocks will do
                guards = tuple(sorted(foe.at for foe in picture.foes.values() if foe.worth)) if free else ()
                found.update(_enough(game.setting, game.setting.targets.index(target), needed, guards))
            found.update(target.forfeits)
        elif target.buildings:
            ranked = _by_effort(game.setting, game.setting.targets.index(target))
            held = [name for name in ranked if not picture.prizes.intersection(target.buildings[name])]
            # A building that our men are already in comes before a nearer one.
            ranked = sorted(ranked, key=lambda name: picture.riflemen.isdisjoint(target.buildings[name]))
            spare = needed // 6 if target.aim.count == "buildings" else 0
            for name in [name for name in ranked if name not in held][: max(1, needed + spare - len(held))]:
                found.update(target.buildings[name])
        else:
            found.update(target.places, target.forfeits)
        if len(target.buildings) > 1:
            break  # the other ways to win lie on the way, or are not worth a detour
    return sorted(found & picture.prizes)


@lru_cache(maxsize=32)
def _by_effort(setting: Setting, index: int) -> list[str]:
    """A target's buildings, easiest first: near to where the attacker starts, and small."""
    target: Target = setting.targets[index]
    way = _from_the_start(setting)

    def effort(name: str) -> float:
        costs = [way.cost(loc) for loc in target.buildings[name]]
        return (min(costs) + max(costs)) / 2 + math.sqrt(len(costs))

    return sorted(target.buildings, key=effort)


def _from_the_start(setting: Setting) -> routes.Field:
    starts = {one.unit.at for one in setting.roster.values() if one.unit.side == setting.attacker}
    return routes.field(setting.board, tuple(sorted(starts & setting.board.places.keys())))


class _Part(NamedTuple):
    """A building of a target, or a lone Location."""

    places: list[Loc]
    hexes: frozenset[Hex]
    worth: float
    effort: float  # in movement factors, if nobody were in the way


@lru_cache(maxsize=32)
def _parts(setting: Setting, index: int) -> list[_Part]:
    target, places, way = setting.targets[index], setting.board.places, _from_the_start(setting)
    parts: dict[str, list[Loc]] = {name: list(locs) for name, locs in target.buildings.items()}
    wholes = {part: name for name, joined in target.aim.wholes.items() for part in joined}
    for loc in target.places:
        name = places[loc].building or loc
        parts.setdefault(wholes.get(name, name), []).append(loc)
    found = []
    for name, locs in parts.items():
        count = 1 if name in target.buildings else len(locs)
        worth = target.spots.get(name) or target.aim.weights.get(name, 1) * count
        found.append(_Part(locs, frozenset(map(hex_of, locs)), worth, min(map(way.cost, locs)) + len(locs)))
    return found


@lru_cache(maxsize=32)
def _enough(setting: Setting, index: int, needed: int, guards: tuple[Loc, ...]) -> list[Loc]:
    """The parts of a target that bring the most for the least, until they bring a quarter more than is needed."""
    covered = [_around(setting.board, hex_of(at)) for at in guards]

    def price(part: _Part) -> float:
        stacks = sum(not part.hexes.isdisjoint(area) for area in covered)
        return (part.effort + RESISTANCE * stacks**2) / part.worth

    found, wanted = [], 1.25 * needed
    for part in sorted(_parts(setting, index), key=price):
        if wanted > 0:
            found += part.places
            wanted -= part.worth
    return found


@lru_cache(maxsize=1024)
def _around(board: Board, centre: Hex) -> frozenset[Hex]:
    found = {centre}
    for _ in range(SUPPORT):
        found.update([near for name in found for near in board.neighbours(name) if near])
    return frozenset(found)


def shortlist(picture: Picture, locs: list[Loc], near: list[Loc]) -> list[Loc]:
    """Of many goals, a few of each building: those with enemies in them, and those closest to some places."""
    if len(locs) <= FEW or not near:
        return locs
    board = picture.board
    buildings: dict[str | None, list[Loc]] = {}
    for loc in locs:
        buildings.setdefault(board.places[loc].building, []).append(loc)
    share, found = max(2, FEW // len(buildings)), []
    apart = _apart(board.mapped, frozenset(map(hex_of, near)))
    for parts in buildings.values():
        ranked = sorted(parts, key=lambda loc: apart[hex_of(loc)] + ("." in loc) / 2)
        found += [*ranked[:share], *ranked[-1:], *(loc for loc in parts if loc in picture.foes)]
    return sorted(sorted(set(found), key=lambda loc: (apart[hex_of(loc)] - 2 * (loc in picture.foes), loc))[:MOST])


@lru_cache(maxsize=8)
def _apart(board: Board, hexes: frozenset[Hex]) -> dict[Hex, int]:
    """How far each hex is from the nearest of some."""
    found, ring = dict.fromkeys(hexes, 0), list(hexes)
    for name in ring:
        for near in board.neighbours(name):
            if near and near not in found:
                found[near] = found[name] + 1
                ring.append(near)
    return found
