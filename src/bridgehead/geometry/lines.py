"""What a straight line between two lattice points touches, found exactly.

A place along a line is a fraction `t`, 0 at its start and 1 at its end. Each is one division of whole numbers, so
equal fractions are equal floats.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from bridgehead.geometry.hexgrid import CORNERS, Node, Point, span


class Touch(NamedTuple):
    """A hex that the line meets, with its centre measured from the line's start."""

    centre: Node
    enters: float
    leaves: float  # equal to `enters` where the line only meets a corner
    along: int | None  # the side that the line runs along, if it does
    sides: tuple[tuple[int, float, float, bool], ...]  # each side met: direction, from, to, and whether it is crossed

    @property
    def inside(self) -> bool:
        return self.along is None and self.leaves > self.enters


@lru_cache(maxsize=4096)
def trace(dx: int, dy: int) -> tuple[Touch, ...]:
    """The hexes met, in order, by a line from a hex centre to the lattice point (dx, dy) away."""
    touches = [touch for centre in _near(dx, dy) if (touch := _touch(centre, dx, dy))]
    return tuple(sorted(touches, key=lambda touch: (touch.enters, touch.leaves)))


@lru_cache(maxsize=8192)
def course(dx: int, dy: int) -> tuple[Node, ...]:
    """One hex that a line between two centres meets at each range between its ends. Much cheaper than `trace`."""
    length, found = span((0, 0), (dx, dy)), []
    for count in range(1, length):
        x, y = dx * count / length, dy * count / length
        west = int(x // 3)
        row = 2 * ((y - west + 1) // 2) + west  # of the nearest centre in the column to the west
        other = row + (1 if y > row else -1)
        nearer = (x - 3 * west) ** 2 + 3 * (y - row) ** 2 <= (x - 3 * west - 3) ** 2 + 3 * (y - other) ** 2
        found.append((3 * west, int(row)) if nearer else (3 * west + 3, int(other)))
    return tuple(found)


def splits(start: Point, end: Point, ring: Iterable[Point]) -> bool:
    """Whether an outline shows on both sides of the line through two points."""
    x0, y0 = start
    dx, dy = end[0] - x0, end[1] - y0
    margin = 0.01 * (dx * dx + dy * dy) ** 0.5  # outlines are rounded, so a graze is not a crossing
    left = right = False
    for x, y in ring:
        offset = dx * (y - y0) - dy * (x - x0)
        left = left or offset < -margin
        right = right or offset > margin
        if left and right:
            return True
    return False


def cuts(centre: Node, dx: int, dy: int) -> bool:
    """Whether the endless line from the origin through (dx, dy) goes inside a hex, and not just along its edge."""
    return abs(dx * centre[1] - dy * centre[0]) < _reach(dx, dy)


def _reach(dx: int, dy: int) -> int:
    """How far a corner can stand out from its centre, across the line."""
    return max(abs(dx) + abs(dy), 2 * abs(dy))


def _near(dx: int, dy: int) -> Iterator[Node]:
    reach = _reach(dx, dy)
    for column in range(min(0, dx) // 3, max(0, dx) // 3 + 2):
        low, high = min(0, dy) - 1, max(0, dy) + 1
        if dx:
            middle, spread = dy * 3 * column // dx, reach // abs(dx) + 2
            low, high = max(low, middle - spread), min(high, middle + spread)
        for y in range(low + (low + column) % 2, high + 1, 2):
            if abs(dx * y - dy * 3 * column) <= reach:
                yield 3 * column, y


def _touch(centre: Node, dx: int, dy: int) -> Touch | None:
    length = dx * dx + dy * dy
    corners = [(centre[0] + x, centre[1] + y) for x, y in CORNERS]
    across = [dx * y - dy * x for x, y in corners]
    ahead = [dx * x + dy * y for x, y in corners]
    met, along = [], None
    for side in range(6):
        after = (side + 1) % 6
        p, q = across[side], across[after]
        if p == q == 0:
            along = side
            first, last = sorted((ahead[side] / length, ahead[after] / length))
            met.append((side, first, last, False))
        elif p * q <= 0:
            t = (ahead[after] * p - ahead[side] * q) / ((p - q) * length)
            met.append((side, t, t, p * q < 0))
    if not met:
        return None
    enters, leaves = max(0.0, min(side[1] for side in met)), min(1.0, max(side[2] for side in met))
    if enters > leaves:
        return None
    return Touch(centre, enters, leaves, along, tuple(side for side in met if side[2] >= 0 and side[1] <= 1))
