"""Which stands each side can see. A spotted stand is a model on the table, so both sides know which those are."""

from collections.abc import Iterable
from math import ceil, dist, inf

from msgspec.structs import replace

from bridgehead.core.events import Side
from bridgehead.geometry.table.points import Path, Point, length_of, place, shortened
from bridgehead.systems.platoon.battle import Battle, listed
from bridgehead.systems.platoon.state import Stand

RULE = "platoon.spotting"


def hiding(game: Battle, stand: Stand) -> tuple[float, str]:
    """How near an enemy must come to spot a stand, and by which rule."""
    if stand.spotted or stand.moved or stand.fired or stand.noticed or game.cover(stand) == "none":
        return inf, RULE
    if game.kind(stand).vehicle:
        return game.numbers.spot_vehicle, RULE
    camouflage = game.tables.armies[stand.side].camouflage
    if camouflage and game.field.terrain(stand.at) in camouflage.terrain:
        return camouflage.range, camouflage.rule
    return game.numbers.spot_foot, RULE


def spotted_by(game: Battle, stand: Stand, watchers: list[Stand]) -> str | None:
    """The rule by which any of them spots it."""
    limit, rule = hiding(game, stand)
    if limit < inf:
        near = (each for each in watchers if dist(each.at, stand.at) < 3 * limit)
        keen = 2 if rule == RULE else 1
        watchers = [each for each in near if game.gap(stand, each) <= limit * (keen if game.has(each, "recce") else 1)]
    return rule if watchers and any(game.field.sight(stand.at, [each.at for each in watchers])) else None


def in_passing(game: Battle, mover: Stand, path: Path) -> dict[str, str | None]:
    """The enemies in hiding that a mover came near enough to spot on its way, looking at every centimetre."""
    length = length_of(path)
    reach = length + 3 * game.numbers.spot_vehicle
    near = (each for each in game.stands(game.enemy(mover.side)) if not each.spotted and dist(each.at, path[0]) < reach)
    hidden = [each for each in near if hiding(game, each)[0] < inf]
    steps = [replace(mover, at=shortened(path, far)[-1]) for far in range(1, ceil(length))] if hidden else []
    return {each.id: rule for each in hidden if (rule := spotted_by(game, each, steps))}


def survey(game: Battle, movers: Iterable[Stand] = ()) -> dict[str, str | None]:
    """The stands whose state is about to change: the rule that spots each, or None if it is lost to sight."""
    forces = {side: game.stands(side) for side in game.scenario.sides}
    for stand in movers:  # tracing all of a mover's new lines at once is quicker
        game.field.sight(stand.at, [each.at for each in forces[game.enemy(stand.side)]])
    changes = {}
    for side, stands in forces.items():
        for stand in stands:
            rule = spotted_by(game, stand, forces[game.enemy(side)])
            if bool(rule) != stand.spotted:
                changes[stand.id] = rule
    return changes


def refresh(game: Battle, changes: dict[str, str | None] | None = None) -> None:
    """Bring spotting up to date, from a survey if one has just been made."""
    state = game.state
    if changes or game.surveyed != (state.stands, state.works):
        show(game, survey(game) if changes is None else changes)
        game.surveyed = state.stands.copy(), state.works.copy()


def show(game: Battle, changes: dict[str, str | None]) -> None:
    state = game.state
    news: dict[tuple[Side, str | None], list[Stand]] = {}
    for name, rule in changes.items():
        if name in state.stands:
            stand = game.change(name, spotted=bool(rule))
            news.setdefault((stand.side, rule), []).append(stand)
    for stand in list(state.stands.values()):
        if stand.carrier and stand.spotted != state.stands[stand.carrier].spotted:
            stand = game.change(stand.id, spotted=not stand.spotted)
        if stand.spotted:
            state.seen[stand.id] = stand
    for (side, rule), stands in news.items():
        names, verb = listed([game.name(stand) for stand in stands]), "is" if len(stands) == 1 else "are"
        places = tuple(place(state.seen[stand.id].at) for stand in stands)
        text = f"{side.capitalize()} {names} {verb} {'spotted' if rule else 'lost to sight'}."
        pieces = tuple(stand.id for stand in stands)
        game.announce(
            side, "reveal" if rule else "conceal", rule or RULE, text, pieces=pieces, places=places, reveals=True
        )
    _find_shelters(game)


def finders(game: Battle, side: Side) -> list[Stand]:
    """The stands that show a side an enemy shelter by being at it: its own, and the enemies that it sees."""
    return [*game.stands(side), *game.targets(side)]


def gives_away(game: Battle, stands: list[Stand], at: Point) -> bool:
    return any(dist(stand.at, at) < 2 * game.radius(stand) for stand in stands)


def _find_shelters(game: Battle) -> None:
    secret = [work for work in game.state.works.values() if not work.known]
    if not secret:
        return
    near = {side: finders(game, game.enemy(side)) for side in game.scenario.sides}
    for work in secret:
        if gives_away(game, near[work.side], work.at):
            game.state.works[work.id] = replace(work, known=True)
            kind = game.tables.works[work.kind]
            game.announce(
                work.side, "reveal", kind.rule, f"A {kind.name} is found.", places=(place(work.at),), reveals=True
            )
