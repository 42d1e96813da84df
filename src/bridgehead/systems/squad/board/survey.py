"""What lies on the line between two hexes, whatever the heights of its ends. Shared by every floor and breach."""

from collections.abc import Iterable
from copy import copy
from functools import lru_cache

from msgspec import Struct

from bridgehead.geometry import hexgrid
from bridgehead.geometry.hexgrid import Node, Point, span
from bridgehead.geometry.lines import Touch, course, cuts, splits, trace
from bridgehead.geometry.outlines import Ring

from .chart import SideTerrain
from .mapdata import MapData, Piece
from .types import Hex


class Obstacle(Struct, frozen=True, gc=False):
    name: str
    where: str  # a hex or a hexside
    rule: str
    ground: int
    top: float
    from_start: int  # in hexes; 0 for a hexside that touches that end's own hex
    from_end: int
    t: float  # how far along the line
    hindrance: int = 0
    side: SideTerrain | None = None
    building: str | None = None
    spanning: bool = False  # the ground beneath it is open


class Path(Struct, frozen=True, gc=False):
    range: int
    obstacles: tuple[Obstacle, ...]
    through: tuple[Hex, ...]
    entry: tuple[int, ...]
    wall: SideTerrain | None  # the best wall or hedge of the far hex that the line meets
    start: Point
    end: Point


class Survey:
    """A map indexed for tracing lines."""

    def __init__(self, data: MapData) -> None:
        self.data = data
        self.names = {hexgrid.node(name): name for name in data.cells}
        corners = [point for centre in self.names for point in hexgrid.corner_points(centre)]
        self.origin = min(x for x, _ in corners), min(y for _, y in corners)
        self.size = max(x for x, _ in corners) - self.origin[0], max(y for _, y in corners) - self.origin[1]
        self._mapped: Survey | None = None
        self._changed: frozenset[Hex] = frozenset()
        self.pieces: dict[Hex, list[Piece]] = {}
        self._solids: dict[Node, list[tuple[float, Ring]]] = {}  # each top, with its outline unless it fills its hex
        self._index(data.cells)

    def _index(self, names: Iterable[Hex]) -> None:
        data, fresh = self.data, {name: list[Piece]() for name in names}
        for piece in data.pieces:
            if piece.hex in fresh and not data.terrain[piece.terrain].inherent:
                fresh[piece.hex].append(piece)
        self.pieces = self.pieces | fresh
        self._solids = self._solids | {hexgrid.node(name): self._solid(name) for name in fresh}
        self.sides: dict[Hex, dict[int, tuple[str, SideTerrain]]] = {}
        for label, kind in data.sides.items():
            for here, side in _halves(label):
                self.sides.setdefault(here, {})[side] = label, data.side_terrain[kind]
        self.path = lru_cache(maxsize=20_000)(self._path)

    def _solid(self, name: Hex) -> list[tuple[float, Ring]]:
        cell, chart = self.data.cells[name], self.data.terrain
        solid = (piece for piece in self.pieces[name] if not (piece.overhang or chart[piece.terrain].hindrance))
        found = [(cell.level + piece.height, piece.ring) for piece in solid]
        terrain = chart[cell.terrain]
        if terrain.above:
            return []
        return [(cell.level + terrain.height, ())] if terrain.inherent and not terrain.hindrance else found

    def altered(self, data: MapData, names: Iterable[Hex]) -> "Survey":
        """The survey after some hexes have changed. It takes every line that misses them from the first survey."""
        survey, own = copy(self), set(names)
        changed = own | {piece.hex for piece in self.data.pieces if piece.overhang in own}
        survey.data, survey._mapped, survey._changed = data, self._mapped or self, self._changed | changed
        survey._index(changed)
        return survey

    def masked(self, a: Hex, b: Hex, low: float, high: float) -> bool:
        """A quick look for an obstacle as high as both ends of a line. It may miss one, but never invents one."""
        (x, y), last, solids = hexgrid.node(a), hexgrid.node(b), self._solids
        start, end = hexgrid.point((x, y)), hexgrid.point(last)
        for dx, dy in course(last[0] - x, last[1] - y):
            for top, ring in solids.get((x + dx, y + dy), ()):
                if low < top >= high and (not ring or splits(start, end, ring)):
                    return True
        return False

    def masks_vertex(self, a: Hex, b: Hex, vertex: int, low: float, high: float) -> bool:
        """The same for a line to a corner of `b`, among the hexes that it shares with the line to the centre."""
        (x, y), last, solids = hexgrid.node(a), hexgrid.node(b), self._solids
        goal = hexgrid.corner(last, vertex)
        start, end, way = hexgrid.point((x, y)), hexgrid.point(goal), (goal[0] - x, goal[1] - y)
        for dx, dy in course(last[0] - x, last[1] - y)[:-1]:  # the hex next to `b` may lie beyond the corner
            for top, ring in solids.get((x + dx, y + dy), ()):
                if low < top >= high and cuts((dx, dy), *way) and (not ring or splits(start, end, ring)):
                    return True
        return False

    def spot(self, path: Path, t: float) -> Point:
        """A point along a path, measured from the map's top left corner."""
        (x0, y0), (x1, y1) = path.start, path.end
        return round(x0 + (x1 - x0) * t - self.origin[0], 1), round(y0 + (y1 - y0) * t - self.origin[1], 1)

    def _path(self, a: Hex, b: Hex, vertex: int | None = None) -> Path:
        """The line from the centre of `a` to the centre, or a corner, of `b`."""
        if self._mapped and self._changed.isdisjoint((a, b, *(path := self._mapped.path(a, b, vertex)).through)):
            return path
        first, last = hexgrid.node(a), hexgrid.node(b)
        goal = last if vertex is None else hexgrid.corner(last, vertex)
        start, end = hexgrid.point(first), hexgrid.point(goal)
        if a == b:
            return Path(0, (), (), (), None, start, end)
        x, y = first
        touches = trace(goal[0] - x, goal[1] - y)
        target = (last[0] - x, last[1] - y)
        arrival = next(touch for touch in touches if touch.centre == target)
        limits = touches[0].leaves, arrival.enters
        entry = self._entry(arrival, touches)
        found: list[Obstacle] = []
        through = []
        floor = min(self.data.cells[a].level, self.data.cells[b].level)
        for touch in touches:
            name = self.names.get((x + touch.centre[0], y + touch.centre[1]))
            if name is None:
                continue
            if name in self.sides and (touch.enters < 1 or name == b):
                found += self._hexsides(name, touch, target, limits, entry if name == b else ())
            if name != a and touch.enters < 1 and (name != b or vertex is not None):
                found += self._contents(name, touch, target, start, end, floor)
                if name != b:
                    through.append(name)
        found = [obstacle for obstacle in found if not self._is_own_wall(obstacle, a, b if vertex is None else a)]
        obstacles = tuple(sorted(dict.fromkeys(found), key=lambda obstacle: obstacle.t))
        return Path(span(first, last), obstacles, tuple(through), entry, self._wall(b, entry), start, end)

    def _is_own_wall(self, obstacle: Obstacle, a: Hex, b: Hex) -> bool:
        """What juts out from a building counts as part of the hexes that it touches, so they can still see out."""
        cells = self.data.cells
        if obstacle.building is None or cells[obstacle.where].building is not None:
            return False
        beside = (end for end in (a, b) if hexgrid.direction(end, obstacle.where) is not None)
        return any(cells[end].building == obstacle.building for end in beside)

    def _entry(self, arrival: Touch, touches: tuple[Touch, ...]) -> tuple[int, ...]:
        met = [side for side, first, _, _ in arrival.sides if first == arrival.enters]
        if arrival.enters == 1:  # a line that stops at a corner arrives only from the hexes it has been in
            been = {touch.centre for touch in touches if touch.enters < 1}
            return tuple(side for side in met if hexgrid.step(arrival.centre, side) in been)
        return tuple(met)

    def _wall(self, name: Hex, entry: tuple[int, ...]) -> SideTerrain | None:
        own = self.sides.get(name, {})
        walls = [own[side][1] for side in entry if side in own]
        if len(entry) == 2:  # at a corner, the hexside that leads away from it counts too
            left = entry[0] if (entry[0] + 1) % 6 == entry[1] else entry[1]
            beside = self.sides.get(self.names.get(hexgrid.step(hexgrid.node(name), left), ""), {})
            walls += [beside[(left + 2) % 6][1]] if (left + 2) % 6 in beside else []
        return max((wall for wall in walls if wall.tem), key=lambda wall: wall.tem, default=None)

    def _contents(self, name: Hex, touch: Touch, target: Node, start: Point, end: Point, floor: int) -> list[Obstacle]:
        """What stands in a hex, and its ground if that is above `floor`."""
        cell = self.data.cells[name]
        terrain = self.data.terrain[cell.terrain]
        level, inside = cell.level, touch.inside
        pieces = self.pieces.get(name, ())
        if not pieces and not terrain.inherent and level <= floor:
            return []
        place = span((0, 0), touch.centre), span(touch.centre, target), (touch.enters + touch.leaves) / 2
        found = []
        if terrain.inherent:
            top = level + terrain.height
            found.append(Obstacle(terrain.name, name, terrain.rule, level, top, *place, terrain.hindrance))
        for piece in pieces:
            if splits(start, end, piece.ring) if inside else touch.along in piece.spans:
                drawn = self.data.terrain[piece.terrain]
                rule = self.data.terrain["overhang"].rule if piece.overhang else drawn.sight_rule or drawn.rule
                top, building = level + piece.height, self.data.cells[piece.overhang or name].building
                hindrance, spanning = drawn.hindrance, bool(drawn.above)
                found.append(Obstacle(drawn.name, name, rule, level, top, *place, hindrance, None, building, spanning))
        if touch.along is not None:  # ground must rise on both sides of the line
            other = self.names.get(hexgrid.step(hexgrid.node(name), touch.along))
            level = min(level, self.data.cells[other].level) if other else level
        if level > floor and touch.leaves > touch.enters:
            found.append(Obstacle("higher ground", name, "squad.terrain.height", level, level, *place))
        return found

    def _hexsides(
        self, name: Hex, touch: Touch, target: Node, limits: tuple[float, float], entry: tuple[int, ...]
    ) -> list[Obstacle]:
        found = []
        for number, first, last, crossed in touch.sides:
            if number not in self.sides[name] or (first == 1 and number not in entry):
                continue
            label, side = self.sides[name][number]
            cells = [self.data.cells[half] for half in label.split("/") if half in self.data.cells]
            height = max(cell.height for cell in cells) * crossed if side.partition else side.height
            if height:
                both = touch.centre, hexgrid.step(touch.centre, number)
                near = 0 if first <= limits[0] else min(span((0, 0), centre) for centre in both)
                far = 0 if last >= limits[1] else min(span(centre, target) for centre in both)
                ground = max(cell.level for cell in cells)
                t = (first + last) / 2
                found.append(Obstacle(side.name, label, side.rule, ground, ground + height, near, far, t, 0, side))
        return found


@lru_cache(maxsize=4096)
def _halves(label: str) -> tuple[tuple[Hex, int], ...]:
    """A hexside as a side of each of its hexes."""
    a, b = label.split("/")
    return (a, hexgrid.direction(a, b) or 0), (b, hexgrid.direction(b, a) or 0)
