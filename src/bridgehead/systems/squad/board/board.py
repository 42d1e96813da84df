"""The board: a map that answers the rules' questions."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import lru_cache
from types import MappingProxyType

from msgspec.structs import replace

from bridgehead.geometry import hexgrid, notation

from . import changes, driving, steps
from .chart import Needs, SideTerrain, Traction
from .hooks import TerrainHook
from .mapdata import MapData
from .outlooks import Outlook, Outlooks
from .places import places_in
from .sight import rule_on_sight
from .survey import Survey
from .types import BURIED, Alteration, Breach, Bypass, Drive, Hex, Link, Loc, NoLink, Place, Sight, hex_of

SEWER_REACH = 3
VARIANTS = 6  # altered boards kept
_EDGES = {"north": (0,), "east": (1, 2), "south": (3,), "west": (4, 5)}


class Board:
    """Never changes, so games share it. Answers are worked out when first asked for; do not alter them.

    The busiest questions are bounded caches held as attributes: `distance(a, b)`, `links(loc)`, `plain_steps(loc)`,
    `sight(a, b)`, `sight_to_vertex(loc, hex, corner)`, `sees_vertex(loc, hex, corner)`, `outlook(loc)`, `visible(loc)`,
    `adjacent_to(loc)`, `walls()`, `can_alter(what, where)`.
    """

    def __init__(self, data: MapData, hooks: Mapping[str, TerrainHook] = MappingProxyType({})) -> None:
        if missing := [name for name in data.hooks if name not in hooks]:
            raise ValueError(f"The map {data.name} needs the terrain hook {missing[0]!r}.")
        self.data = data
        self.hooks = tuple(hooks[name] for name in data.hooks)
        self.survey = Survey(data)
        self.breaches: frozenset[Breach] = frozenset()
        self.alterations: tuple[Alteration, ...] = ()
        self.changed: frozenset[Hex] = frozenset()  # the hexes that are no longer as mapped
        self._disturbed: frozenset[Hex] = frozenset()  # those whose links a change or breach could touch
        self.mapped = self
        self.places: dict[Loc, Place] = {}
        self.hexes: dict[Hex, tuple[Loc, ...]] = {}  # each hex's Locations from the bottom up, but for those buried
        self.buried: dict[Hex, tuple[Loc, ...]] = {}  # sewers, subways and bunkers
        self._settle(sorted(data.cells, key=hexgrid.node))
        self._neighbours = {
            name: tuple(self.survey.names.get(hexgrid.step(centre, d)) for d in range(6))
            for centre, name in self.survey.names.items()
        }
        self._manholes = [name for name, cell in data.cells.items() if cell.manhole]
        self.distance = lru_cache(maxsize=100_000)(self._distance)
        self.edge = lru_cache(maxsize=4)(self._edge)
        self._variants: dict[tuple[tuple[Alteration, ...], tuple[Breach, ...]], Board] = {}
        self._start_caches()

    def _settle(self, names: Sequence[Hex]) -> None:
        """Work out the Locations of some hexes afresh."""
        places = {place.id: place for name in names for place in places_in(self.data, name)}
        for hook in self.hooks:
            hook.places(self.data, places)
        for loc in [loc for name in names for loc in self.hexes.get(name, ()) if loc not in places]:
            del self.places[loc]
        self.hexes |= dict.fromkeys(names, ())
        self.buried = self.buried | dict.fromkeys(names, ())
        for place in sorted(places.values(), key=lambda place: (hexgrid.node(place.hex), place.height)):
            self.places[place.id] = place
            (self.buried if place.floor in BURIED else self.hexes)[place.hex] += (place.id,)

    def _start_caches(self) -> None:
        self.links = lru_cache(maxsize=16_384)(self._links)
        self.plain_steps = lru_cache(maxsize=16_384)(self._plain_steps)
        self.adjacent_to = lru_cache(maxsize=16_384)(self._adjacent_to)
        self.sight = lru_cache(maxsize=20_000)(self._sight)
        self.sight_to_vertex = lru_cache(maxsize=20_000)(self._sight_to_vertex)
        self.sees_vertex = lru_cache(maxsize=50_000)(self._sees_vertex)
        self.outlook: Callable[[Loc], Outlook] = Outlooks(self.is_clear).__getitem__
        self.visible = lru_cache(maxsize=512)(self._visible)
        self.can_alter = lru_cache(maxsize=4096)(self._can_alter)
        self.walls = lru_cache(maxsize=1)(self._walls)

    # The grid

    def area(self, spec: str) -> tuple[Hex, ...]:
        """The hexes of routes, blocks and polygons that are on this board."""
        return tuple(name for name in notation.area(spec) if name in self.hexes)

    def neighbours(self, name: Hex) -> tuple[Hex | None, ...]:
        """Clockwise from north, with None off the map."""
        return self._neighbours[name]

    def ring(self, loc: Loc, radius: int) -> list[Hex]:
        """The hexes of this board that are exactly so far away."""
        return list(filter(None, map(self.survey.names.get, hexgrid.ring(hexgrid.node(hex_of(loc)), radius))))

    def offset(self, name: Hex, direction: int, count: int) -> Hex:
        """The hex `count` away, or the last before the edge."""
        for _ in range(count):
            name = self._neighbours[name][direction] or name
        return name

    def spine(self, a: Hex, b: Hex, reach: int) -> tuple[Hex, ...]:
        """The hexes of a fire lane, not counting `a`; none unless `b` is on a hex row or alternate grain from it."""
        centres = hexgrid.spine(hexgrid.node(a), hexgrid.node(b), reach)
        return tuple(self.survey.names[centre] for centre in centres if centre in self.survey.names)

    def side(self, a: Hex, b: Hex) -> SideTerrain | None:
        """The terrain on the hexside between two hexes."""
        kind = self.data.sides.get(hexgrid.side_name(a, b))
        return self.data.side_terrain[kind] if kind else None

    def joined(self, a: Hex, b: Hex) -> bool:
        """Whether one building lies across the hexside between two hexes."""
        here, there = self.data.cells[a], self.data.cells[b]
        return here.building is not None and here.building == there.building and hexgrid.direction(a, b) in here.spans

    def _distance(self, a: Loc, b: Loc) -> int:
        return hexgrid.span(_node_of(a), _node_of(b))

    def _edge(self, compass: str) -> frozenset[Hex]:
        if compass not in _EDGES:
            raise ValueError(f"{compass!r} is not an edge; choose from {', '.join(_EDGES)}.")
        sides = _EDGES[compass]
        return frozenset(name for name, near in self._neighbours.items() if not any(near[d] for d in sides))

    # Steps

    def why_not(self, a: Loc, b: Loc) -> tuple[str, str]:
        """The reason and rule for there being no link."""
        if unknown := [loc for loc in (a, b) if loc not in self.places]:
            return f"There is no Location {unknown[0]} on this map.", "squad.terrain.locations"
        if a == b or self.distance(a, b) > 1:
            return f"{self.places[b].name} is not next to {self.places[a].name}.", "squad.terrain.locations"
        ruling = self._step(self.places[a], self.places[b])
        if isinstance(ruling, NoLink):
            return ruling.reason, ruling.rule
        how = {"climb": "only by climbing", "rowhouse": "only by going round outside"}.get(ruling.kind, "in one step")
        return f"{self.places[b].name} is reached {how}.", ruling.rule

    def adjacent(self, a: Loc, b: Loc) -> bool:
        """ADJACENT: in sight, and one ordinary step away."""
        return b in self.adjacent_to(a)

    def bypass(self, before: Hex, through: Hex, after: Hex) -> Bypass | None:
        """The cheapest way to skirt the obstacle in `through`, if its outline leaves one."""
        legs = self.skirt(before, (through,), after)
        return legs[0] if legs else None

    def skirt(
        self, before: Hex, run: Sequence[Hex], after: Hex, corner: int | None = None
    ) -> tuple[Bypass, ...] | None:
        """The cheapest way to skirt hexes running. `corner` is the one reached, if `before` is being skirted too."""
        return steps.skirt(self, before, run, after, corner)

    def can_be_skirted(self, name: Hex) -> bool:
        return steps.can_be_skirted(self, name)

    def ways_round(self, a: Hex, b: Hex) -> list[int]:
        """The corners of `a` at which infantry can pass outside the rowhouse wall between two hexes."""
        return steps.ways_round(self, a, b)

    def drive(self, a: Hex, b: Hex, traction: Traction, *, bypass: bool = False) -> Drive | NoLink:
        """What it takes a vehicle to enter `b`. With `bypass`, only what the hexside and the slope take."""
        return driving.drive(self, a, b, traction, bypass)

    def sewers(self, loc: Loc) -> tuple[Loc, ...]:
        """The other sewer Locations that one move underground can reach from beneath this hex."""
        return tuple(f"{name}.sewer" for name in self._manholes if 0 < self.distance(loc, name) <= SEWER_REACH)

    def _nearby(self, place: Place) -> list[Place]:
        if place.floor == "sewer":
            return []
        hexes = filter(None, (place.hex, *self._neighbours[place.hex]))
        near = (self.places[loc] for name in hexes for loc in self.hexes[name] + self.buried[name] if loc != place.id)
        return [there for there in near if there.floor != "sewer"]

    def _step(self, a: Place, b: Place) -> Link | NoLink:
        ruling = steps.rule_on_step(self, a, b)
        for hook in self.hooks:
            ruling = hook.link(self, a, b, ruling)
        return ruling

    def _links(self, loc: Loc) -> dict[Loc, Link]:
        here = self.places[loc]
        if self.mapped is not self and here.hex not in self._disturbed:
            return self.mapped.links(loc)
        rulings = (self._step(here, there) for there in self._nearby(here))
        return {ruling.to: ruling for ruling in rulings if isinstance(ruling, Link)}

    def _plain_steps(self, loc: Loc) -> tuple[Loc, ...]:
        """Where one step leads, with no climbing and no going round."""
        return tuple(to for to, link in self.links(loc).items() if link.kind in ("step", "stairs"))

    def _adjacent_to(self, loc: Loc) -> tuple[Loc, ...]:
        return tuple(to for to in self.plain_steps(loc) if self.sees(loc, to))

    # Sight

    def _sight_to_vertex(self, loc: Loc, name: Hex, vertex: int) -> Sight:
        """Sight to a unit in the open at a corner of a hex, as when it bypasses. The hex's own obstacle can block."""
        level = self.data.cells[name].level
        outside = Place(name, name, name, "ground", level, "open ground", "squad.terrain.bypass", open=True)
        return rule_on_sight(self, self.places[loc], outside, vertex % 6)

    def _sees_vertex(self, loc: Loc, name: Hex, vertex: int) -> bool:
        """Whether `sight_to_vertex` is clear, found more quickly."""
        viewer = self.places[loc]
        if self.survey.masks_vertex(viewer.hex, name, vertex % 6, *sorted((viewer.eye, self.data.cells[name].level))):
            return False
        return self.sight_to_vertex(loc, name, vertex).clear

    def sees_hexside(self, loc: Loc, a: Hex, b: Hex) -> bool:
        """Whether both ends of the hexside that a unit crosses from `a` to `b` are in sight, for a snap shot."""
        side = hexgrid.direction(hex_of(b), hex_of(a))
        return side is not None and all(self.sees_vertex(loc, hex_of(b), side + n) for n in (0, 1))

    def _sight(self, a: Loc, b: Loc) -> Sight:
        viewer, target = self.places[a], self.places[b]
        sight = rule_on_sight(self, viewer, target)
        for hook in self.hooks:
            sight = hook.sight(self, viewer, target, sight)
        return replace(sight, blocked_at=None, reason="") if sight.clear and sight.reason else sight

    def is_clear(self, a: Loc, b: Loc) -> bool:
        """Trace a line, past the caches. Most long lines end at the first house, so look for that first."""
        one, other = self.places[a], self.places[b]
        together = (one.building is not None and one.building == other.building) or one.floor in BURIED
        if not together and self.survey.masked(one.hex, other.hex, *sorted((one.eye, other.eye))):
            return False
        return self._sight(*sorted((a, b))).clear

    def sees(self, a: Loc, b: Loc) -> bool:
        return self.outlook(a)[b]

    def _visible(self, loc: Loc) -> frozenset[Loc]:
        return frozenset(other for other in self.places if self.is_clear(loc, other))

    # Breaches

    def is_breached(self, a: Loc, b: Loc) -> bool:
        return bool(self.breaches) and _breach_name(a, b) in self.breaches

    def breachable(self, loc: Loc) -> dict[Loc, Breach]:
        """The walls still standing that a charge placed from here could open, by the Location behind each."""
        here = self.places[loc]
        return {
            there.id: _breach_name(loc, there.id)
            for there in self._nearby(here)
            if (here.eye == there.eye or here.floor == there.floor) and self.wall_between(loc, there.id)
        }

    def _walls(self) -> list[tuple[Loc, Loc]]:
        """The free-standing walls that shells can breach, each way round."""
        data = self.data
        pairs = (name.split("/") for name, kind in data.sides.items() if data.side_terrain[kind].breach == "KIA")
        standing = [(a, b) for a, b in pairs if a in self.places and b in self.breachable(a)]
        return standing + [(b, a) for a, b in standing]

    def wall_between(self, a: Loc, b: Loc) -> Breach | None:
        """The breach that could still be opened between two Locations, as by a shell."""
        standing = self._breach(self.places[a], self.places[b]) and not self.is_breached(a, b)
        return _breach_name(a, b) if standing else None

    def breach_rule(self, breach: Breach) -> tuple[str, Needs]:
        """The rule that opens a breach, and the least result that it needs."""
        a, _, b = breach.partition("/")
        known = a in self.places and b in self.places
        if known and (ruling := self._breach(self.places[a], self.places[b])):
            return ruling
        raise ValueError(f"There is no wall to breach at {breach}.")

    def breached(self, breaches: tuple[Breach, ...]) -> "Board":
        """This map with just these breaches open."""
        return self.altered(self.alterations, breaches)

    def _breach(self, a: Place, b: Place) -> tuple[str, Needs] | None:
        if self.distance(a.hex, b.hex) != 1:
            return None
        ruling = steps.rule_on_breach(self, a, b)
        for hook in self.hooks:
            ruling = hook.breach(self, a, b, ruling)
        return ruling

    # Changes

    def _can_alter(self, what: str, where: str) -> bool:
        """Whether a change would make any difference there."""
        return changes.altered(self.data, (what, where)) is not self.data

    def altered(self, alterations: tuple[Alteration, ...], breaches: tuple[Breach, ...] = ()) -> "Board":
        """The map as first drawn, with just these changes made in order and these breaches open."""
        if not alterations and not breaches:
            return self.mapped
        variants, key = self._variants, (alterations, breaches)
        board = variants.pop(key, None) or self._vary(alterations, breaches)
        variants[key] = board
        if len(variants) > VARIANTS:
            variants.pop(next(iter(variants)), None)
        return board

    def _vary(self, alterations: tuple[Alteration, ...], breaches: tuple[Breach, ...]) -> "Board":
        for breach in breaches:
            self.mapped.breach_rule(breach)
        known = (self.mapped, self, *self._variants.values())
        earlier = [board for board in known if board.alterations == alterations[: len(board.alterations)]]
        parent = max(reversed(earlier), key=lambda board: len(board.alterations))
        board = copy(parent)
        board.alterations = alterations
        board.breaches = frozenset(_breach_name(*breach.split("/")) for breach in breaches)
        fresh = alterations[len(parent.alterations) :]
        for alteration in fresh:
            board.data = changes.altered(board.data, alteration)
        if names := sorted({name for alteration in fresh for name in changes.hexes_of(alteration)}):
            board.changed |= set(names)
            board.survey = parent.survey.altered(board.data, names)
            board.places, board.hexes = board.places.copy(), board.hexes.copy()
            board._settle(names)
        marks = board.changed.union(hex_of(loc) for breach in breaches for loc in breach.split("/"))
        board._disturbed = marks.union(*(self.ring(name, radius) for name in marks for radius in (1, 2)))
        board._start_caches()
        cells = [(parent.data.cells[name], board.data.cells[name]) for name in names]
        flat = all(what in ("shellholes", "path") for what, _ in fresh) and all(a.height == b.height for a, b in cells)
        if flat and board.breaches == parent.breaches:
            board.outlook, board.visible = parent.outlook, parent.visible
        return board


@lru_cache(maxsize=16_384)
def _node_of(loc: Loc) -> hexgrid.Node:
    return hexgrid.node(hex_of(loc))


def _breach_name(a: Loc, b: Loc) -> Breach:
    return f"{a}/{b}" if hexgrid.node(hex_of(a)) > hexgrid.node(hex_of(b)) else f"{b}/{a}"
