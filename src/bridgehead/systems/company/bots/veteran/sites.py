"""Which edge to defend, and where objectives go.

The Attacker wants a short, open way to them, and the Defender a long and broken one.
"""

from collections.abc import Iterator
from math import dist

import shapely

from bridgehead.geometry.table.points import Point, around, place, toward
from bridgehead.systems.company import siting, zones
from bridgehead.systems.company.actions import Choose, Put
from bridgehead.systems.company.battle import Battle
from bridgehead.systems.company.bots.veteran.outlook import Advice, Outlook

PITCH = 4  # between the spots tried
ROUGH = 20  # inches: the march that it is worth to avoid an objective in wholly bad going
APART = 0.5  # the worth of an inch between the objectives, against an inch of the march
ELBOW_ROOM = 24  # objectives nearer together than this share a garrison


def edge(outlook: Outlook) -> Iterator[Advice]:
    """The one with more cover where the Defender deploys, for tanks to wait in and an ambush to spring from."""
    game = outlook.game
    (most, best), (least, other) = sorted(
        ((_cover(game, name), name) for name in zones.EDGES[game.mission.edge]), reverse=True
    )
    if most == least:
        yield Advice(Choose(best), "Both edges give your troops about as much cover, so either will do.")
    else:
        reason = f"{most}% of your ground there conceals troops, against {least}% at the {other} edge."
        yield Advice(Choose(best), f"It has more cover: {reason}")


def _cover(game: Battle, edge: str) -> int:
    """As a percentage of the Defender's deployment area."""
    spots = {
        (x + 0.5, y + 0.5)
        for west, north, east, south in zones.boxes(game, game.mission.defender, edge)
        for x in range(int(west), int(east), 2)
        for y in range(int(north), int(south), 2)
    }
    return round(100 * sum(map(game.field.conceals, spots)) / len(spots))


def objectives(outlook: Outlook, names: tuple[str, ...]) -> Iterator[Advice]:
    """Each spot depends only on those before it, so that the placing ends."""
    game = outlook.game
    area = siting.ground(game, "objective").buffer(-2 * siting.MARGIN)
    lattice = around((area.centroid.x, area.centroid.y), PITCH, 8)
    spots = {game.point(place(zones.nearest(area, at))) for at in lattice}
    costs = {at: _difficulty(game, at) for at in sorted(spots) if _firm(game, at)}
    others = [token.base.at for token in outlook.objectives if token.id not in names]

    def merit(at: Point) -> float:
        apart = min((dist(at, one) for one in others), default=0)
        if not outlook.attacking:
            return costs[at]
        return APART * (apart + 2 * min(apart, ELBOW_ROOM)) - costs[at]

    for name in names if costs else ():
        others.append(at := max(costs, key=merit))
        if game.state.tokens[name].base.at != at:
            yield Advice(Put(name, place(at)), _reason(outlook.attacking, len(others) > 1))


def _firm(game: Battle, at: Point) -> bool:
    return game.field.going(False).allows(at) and not game.field.difficult(at)


def _difficulty(game: Battle, at: Point) -> float:
    """As inches of marching: the way from the Attacker's deployment areas, and the bad going at the end of it."""
    starts = [zones.nearest(shapely.box(*box), at) for box in zones.deployment(game, game.attacker)]
    ground = [spot for start in starts for step in (2, 7, 12) for spot in around(toward(at, start, step), 2, 2)]
    rough = sum(not _firm(game, spot) for spot in ground) / len(ground)
    return sum(dist(at, start) for start in starts) / len(starts) + ROUGH * rough


def _reason(attacking: bool, second: bool) -> str:
    if not attacking:
        return "Counting bad going as well as distance, it is the hardest place for the enemy to reach."
    if second:
        return "It stretches the defence away from the other objective, and is still within reach of the attack."
    return "Counting bad going as well as distance, it is the easiest place for the attack to reach."
