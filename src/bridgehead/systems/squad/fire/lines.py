"""The line from a firer to its target, and all that modifies a shot along it."""

from collections.abc import Iterator
from typing import NamedTuple

from bridgehead.core.events import Modifier, Side, total
from bridgehead.systems.squad.armour import stance
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Loc, Sight, hex_of
from bridgehead.systems.squad.state import MOVEMENT, Motion, Unit
from bridgehead.systems.squad.works import sites

SMOKE = 2
BLINDING = 6
EXPOSURE = ("squad.fire.moving", "squad.fire.open", "squad.fire.hazard")


class Approach(NamedTuple):
    """How an attack arrives, which decides what shelters its victims."""

    origins: tuple[Loc, ...] = ()
    attack: str = "direct"  # or indirect or overrun; any other, such as flame, meets no shelter
    cover: int = 0  # how much of its modifiers is the Location's cover, which a better shelter replaces


def on_foot(unit: Unit) -> bool:
    return unit.vehicle is None and not unit.aboard


def shelter(game: Battle, unit: Unit, approach: Approach) -> Modifier | None:
    """A unit's own cover, less that of its Location, if it is the better."""
    if approach.attack not in ("direct", "indirect", "overrun") or not unit.on_foot:
        return None
    best = None
    for special in game.setting.heeding["shelter"]:
        for origin in approach.origins or (None,):
            term = special.shelter(game, unit, origin, approach.attack)
            if term and term.value > (best.value if best else approach.cover):
                best = term
    if best is None or not approach.cover:
        return best
    return Modifier(best.value - approach.cover, f"{best.reason}, {best.value:+d} in place of other cover", best.rule)


def motion_at(game: Battle, target: Loc) -> Motion | None:
    """The move in progress, if it is what a shot at this Location would hit."""
    move = game.state.move
    return move if move and game.state.phase == MOVEMENT and move.at == target else None


def reacting(game: Battle, side: Side) -> Motion | None:
    """The move at which a side's fire would be defensive first fire."""
    return game.state.move if game.state.phase == MOVEMENT and side != game.state.side else None


def bounding(game: Battle, unit: Unit) -> bool:
    """Whether a unit's fire would come in its own movement phase."""
    return game.state.phase == MOVEMENT and unit.side == game.state.side


def is_dim(game: Battle, origin: Loc, target: Loc) -> bool:
    return any(special.dim(game, origin, target) for special in game.setting.heeding["dim"])


def commit(game: Battle, side: Side, target: Loc) -> None:
    for special in game.setting.heeding["targeted"]:
        special.targeted(game, side, target)


def sight(game: Battle, origin: Loc, target: Loc) -> Sight:
    """A stack in bypass is seen at whichever corner of its way shows it best."""
    move = game.state.move
    vertices = move.vertices if move and move.at == target else ()
    if not vertices and target in game.stacks:
        vertices = _parked(game, target)
    if not vertices or hex_of(origin) == target:
        return game.board.sight(origin, target)
    lines = [game.board.sight_to_vertex(origin, target, vertex) for vertex in vertices]
    return min(lines, key=lambda line: (not line.clear, total(line.hindrances)))


def _parked(game: Battle, loc: Loc) -> tuple[int, ...]:
    """The corners at which a vehicle stands in bypass, if the Location shows nothing else to fire at."""
    corners: tuple[int, ...] = ()
    for unit in game.at(loc):
        if not (unit.hidden or unit.aboard) and (unit.concealed or not (corners := stance.corners(unit))):
            return ()
    return corners


def sees_mover(game: Battle, origin: Loc, move: Motion) -> bool:
    if not move.vertices:
        return game.board.outlook(move.at)[origin]
    if move is not game.state.move or hex_of(origin) == move.at:
        return sight(game, origin, move.at).clear
    return any(game.board.sees_vertex(origin, move.at, vertex) for vertex in move.vertices)


def smoke(game: Battle, origin: Loc, target: Loc, line: Sight) -> list[Modifier]:
    """All the hindrances that come and go."""
    found = _grenades(game, origin, target, line) if game.state.smoke else []
    for special in game.setting.heeding["screens"]:
        found += special.screens(game, origin, target, line)
    return found


def _grenades(game: Battle, origin: Loc, target: Loc, line: Sight) -> list[Modifier]:
    rule, clouds = "squad.smoke", game.state.smoke
    # Of two hexes at equal range only the worse counts.
    between = {game.board.distance(origin, name): name for name in line.through if name in clouds}
    found = [Modifier(SMOKE, f"smoke in {name}", rule) for name in between.values()]
    if target in clouds:
        found.append(Modifier(SMOKE, f"smoke in {game.where(target)}", rule))
    if origin in clouds and origin != target:
        found.append(Modifier(SMOKE + 1, "firing out of smoke", rule))
    return found


def gloom(game: Battle, origin: Loc, target: Loc) -> list[Modifier]:
    return [term for special in game.setting.heeding["gloom"] for term in special.gloom(game, origin, target)]


def veil(game: Battle, origin: Loc, target: Loc) -> tuple[str, str] | None:
    for special in game.setting.heeding["veil"]:
        if found := special.veil(game, origin, target):
            return found
    return None


def is_clear(game: Battle, origin: Loc, target: Loc, line: Sight) -> bool:
    if not line.clear or veil(game, origin, target):
        return False
    screens = smoke(game, origin, target, line)
    return not screens or total(line.hindrances) + total(screens) < BLINDING


def why_unseen(game: Battle, origin: Loc, target: Loc, line: Sight) -> tuple[str, str]:
    """The reason and rule for a line that is not clear."""
    thick = f"Smoke and other hindrances add up to +{BLINDING} or more.", "squad.sight.hindrance"
    reason, rule = (veil(game, origin, target) or thick) if line.clear else (line.reason, line.rule)
    return f"{game.where(origin)} cannot see {game.where(target)}. {reason}", rule


def wall(game: Battle, firer: Side, origin: Loc, target: Loc, line: Sight) -> Modifier | None:
    """A wall shared with the firer protects only the side that reached it first."""
    if line.wall is None or line.range != 1 or game.board.places[origin].floor != "ground":
        return line.wall
    mine, theirs = game.state.held.get(origin, 0), game.state.held.get(target, 0)
    set_up_first = firer == next(iter(game.scenario.sides))
    return None if mine < theirs or (mine == theirs and set_up_first) else line.wall


def protection(game: Battle, firer: Side, origin: Loc, target: Loc, line: Sight, *, inside: bool) -> list[Modifier]:
    """The better of the wall and, if it counts, the terrain inside the hex."""
    behind = wall(game, firer, origin, target, line)
    cover = line.cover if inside else None
    if cover and game.board.places[target].chart.flankable and _is_encircled(game, target):
        cover = None
    if line.bank and not (behind or (cover and cover.value > 0) or _lacks_infantry_at_rest(game, firer, target)):
        return [line.bank]
    if behind and behind.value > 0 and (cover is None or behind.value > cover.value):
        return [behind]
    if line.wall and not behind and cover is None:
        return [Modifier(0, "the firer holds the wall", "squad.fire.wall_advantage")]
    return [cover] if cover and cover.value else []


def _is_encircled(game: Battle, loc: Loc) -> bool:
    return any(unit.encircled and not unit.hidden for unit in game.at(loc))


def _lacks_infantry_at_rest(game: Battle, firer: Side, target: Loc) -> bool:
    shown = [unit for unit in game.at(target, game.enemy(firer)) if not unit.hidden]
    mounted = bool(shown) and not any(unit.concealed or unit.on_foot for unit in shown)
    return mounted or reacting(game, firer) is not None


def modifiers(game: Battle, firer: Side, origin: Loc, target: Loc, *, snap: bool, flame: bool) -> list[Modifier]:
    line = sight(game, origin, target)
    cover = protection(game, firer, origin, target, line, inside=not snap)
    screens = [*line.hindrances, *smoke(game, origin, target, line)]
    found = [*([] if flame else cover), *screens, *gloom(game, origin, target)]
    if (move := reacting(game, firer)) and move.at == target and not snap:
        found = [*found, *exposure(game, move, line.exposed and not screens and total(cover) <= 0)]
    return found


def cover(game: Battle, firer: Side, origin: Loc, target: Loc, *, inside: bool = True) -> int:
    return total(protection(game, firer, origin, target, sight(game, origin, target), inside=inside))


def exposure(game: Battle, move: Motion, in_the_open: bool) -> Iterator[Modifier]:
    """What moving costs a stack under defensive first fire."""
    movers = [unit for unit in game.living(move.units) if unit.on_foot]
    if game.state.works and sites.along_trench(game, move):
        return
    if any(unit.hazard for unit in movers):
        yield Modifier(-2, "hazardous movement", "squad.fire.hazard")
    elif not all(unit.pinned for unit in movers):
        if move.pace != "assault" or all(unit.broken for unit in movers):
            yield Modifier(-1, "moving without care (FFNAM)", "squad.fire.moving")
        if in_the_open:
            yield Modifier(-1, "moving in the open (FFMO)", "squad.fire.open")
