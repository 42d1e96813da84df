"""Walking a declared path one step at a time, with the defender's reaction after each."""

from collections.abc import Sequence

from msgspec.structs import replace

from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Event
from bridgehead.core.steps import Step
from bridgehead.systems.squad import casualties, concealment, troops, victory
from bridgehead.systems.squad.actions import BYPASS, EXIT
from bridgehead.systems.squad.battle import Battle, figure
from bridgehead.systems.squad.board import hex_of
from bridgehead.systems.squad.fire import residual
from bridgehead.systems.squad.fire.first_fire import Watch
from bridgehead.systems.squad.movement import costs, passage
from bridgehead.systems.squad.movement.costs import Leg
from bridgehead.systems.squad.state import Motion, Unit
from bridgehead.systems.squad.works import sites

HEADLONG = ("berserk", "wave")  # paces at which the umpire moves a stack, even onto the enemy
VERBS = {
    "bypass": "skirt[s]",
    "climb": "climb[s] to",
    "normal": "move[s] to",
    "assault": "assault move[s] to",
    "double": "double time[s] to",
    "dash": "dash[es] to",
    "minimum": "struggle[s] into",
    "berserk": "charge[s] into",
    "wave": "surge[s] into",
}


def begin(game: Battle, move: Motion) -> None:
    """Make a move the one in progress. The rest of a stack that splits may go on later, until another stack moves."""
    state, units = game.state, game.living(move.units)
    if move.spent or move.pace == "berserk":
        if state.move and not state.move.ended:
            _pause(game, state.move, [unit for unit in game.living(state.move.units) if unit.id not in move.units])
    else:
        for unit in [unit for unit in state.units.values() if unit.paused]:
            game.change(unit.id, paused=None)
    if state.holding == "stack" and not move.spent:
        state.holding = ""
    state.move = replace(move, waived=game.overruled)
    concealment.surface(game, units)
    for unit in units:
        game.change(unit.id, moved=True, paused=None, exhausted=unit.exhausted or move.extra > 0)


def _pause(game: Battle, move: Motion, units: Sequence[Unit]) -> None:
    for unit in units:
        thrown = (unit.id,) if unit.id in move.throwers else ()
        game.change(unit.id, paused=replace(move, units=(), plan=(), vertices=(), throwers=thrown))


def spend(game: Battle, cost: float) -> None:
    """Spend movement without leaving the Location, and let the defender react."""
    move = game.state.move
    assert move
    game.state.move = replace(move, spent=move.spent + cost, spent_here=move.spent_here + cost, came_from=None)
    expose(game, entering=False)


def expose(game: Battle, *, entering: bool) -> None:
    state = game.state
    assert state.move
    state.clock += 1
    state.volleys = {}
    watchful = state.move.vertices or game.orders_of(game.enemy(state.side)).every_step
    if game.reversible and (watchful or concealment.could_be_seen(game, state.side, state.move.at)):
        game.close_undo()
    game.push(Watch())
    if state.residual or state.lanes:
        residual.attack(game, entering=entering)


class Walk(Step[Battle], frozen=True, tag="squad.walk"):
    """Take the next step of the move in progress, or close it."""

    def run(self, game: Battle) -> None:
        move = game.state.move
        if move is None:
            return
        units = game.living(move.units)
        charging = move.pace == "berserk"
        able = [unit for unit in units if (unit.berserk if charging else unit.ready and not unit.halted)]
        if len(able) < len(move.units):
            _drop_out(game, move, [unit for unit in units if unit not in able])
            move = game.state.move = replace(move, units=tuple(unit.id for unit in able), plan=_committed(move))
        if able and move.plan and not move.ended:
            _step(game, move, able)
        elif not able or move.ended or move.pace in ("dash", "minimum"):
            _close(game, move, able)
        else:
            game.state.move = replace(move, vertices=())


def think_again(game: Battle) -> None:
    """Stop the moving stack as soon as it can stop, since its player has learnt something."""
    if move := game.state.move:
        game.state.move = replace(move, plan=_committed(move))


def _drop_out(game: Battle, move: Motion, units: Sequence[Unit]) -> None:
    """A unit that has gone berserk will charge with what is left of its movement."""
    if not move.ended:
        _pause(game, replace(move, pace="berserk"), [unit for unit in units if unit.berserk])
    for unit in units:
        if move.pace == "minimum" and unit.pinned and not unit.broken:
            game.change(unit.id, exhausted=True)


def _committed(move: Motion) -> tuple[str, ...]:
    """What is left of a plan after losses. The player should think again, but a stack cannot stop in mid-stride."""
    if move.pace in ("dash", *HEADLONG):
        return move.plan
    inside = (index + 1 for index, step in enumerate(move.plan) if not step.endswith(BYPASS))
    return move.plan[: next(inside, 0)] if move.vertices else ()


def _close(game: Battle, move: Motion, units: Sequence[Unit]) -> None:
    game.state.move = None
    if move.pace == "minimum" and units:
        for unit in units:
            casualties.pin(game, game.change(unit.id, exhausted=True).id)
        event = Event("move_end", "squad.move.minimum", "{} [is|are] pinned and exhausted.", places=(move.at,))
        concealment.tell_of_stack(game, units, event)


def _step(game: Battle, move: Motion, units: Sequence[Unit]) -> None:
    left = costs.budget(game, move, False) - move.spent
    try:
        leg = costs.leg(game, units, move.at, move.plan, not move.steps, move.vertices)
    except IllegalAction:  # something has come to light, or the ground has changed, since the path was declared
        game.state.move = replace(move, plan=(), vertices=(), ended=move.pace in HEADLONG)
        game.push(Walk())
        return
    if lost := passage.delay(game, units, left):
        game.state.move = replace(move, vertices=(), road=False, ended=lost >= left)
        game.push(Walk())
        spend(game, max(0, min(lost, left)))
        return
    if leg.kind == "rowhouse" and move.vertices:
        leg = leg._replace(cost=leg.cost - 1)  # paid at the corner
    road = move.road and leg.road
    game.push(Walk())
    free = leg.kind == "climb" or move.pace == "minimum" or move.waived
    if not free and move.spent + leg.cost > costs.budget(game, move, road):
        game.state.move = replace(move, plan=(), ended=move.pace in HEADLONG)
    elif leg.to == EXIT:
        victory.leave(game, units)
        game.state.move = None
    elif leg.kind == "climb":
        _climb(game, move, units, leg)
    elif leg.kind == "rowhouse" and not move.vertices:
        _step_outside(game, move, units, leg)
    elif _is_repulsed(game, move, units, leg):
        game.state.move = replace(move, plan=(), ended=True, vertices=())
        if game.living(move.units):
            spend(game, leg.cost)
    else:
        _enter(game, replace(move, road=road), game.living(move.units), leg)


def _step_outside(game: Battle, move: Motion, units: Sequence[Unit], leg: Leg) -> None:
    """The way round a rowhouse wall passes a corner in the open. The stack takes the less watched one."""
    board, eyes = game.board, game.apparent(game.enemy(units[0].side))
    corners = board.ways_round(move.at, leg.to)
    corner = min(corners, key=lambda corner: sum(board.sees_vertex(eye, move.at, corner) for eye in eyes))
    game.state.move = replace(move, vertices=(corner,))
    text = f"{{}} step[s] outside {game.where(move.at)}, to go round to {leg.to} ({figure(move.spent + 1)} MF)."
    concealment.tell_of_stack(game, units, Event("move", leg.rule, text, places=(move.at, move.at)), moving=True)
    concealment.reveal_if_watched(game, units, "Moving in the enemy's sight")
    if game.living(move.units):
        spend(game, 1)


def _enter(game: Battle, move: Motion, units: Sequence[Unit], leg: Leg) -> None:
    going = passage.depart(game, units, leg.to)
    if len(going) < len(units):
        _drop_out(game, move, [unit for unit in game.living(move.units) if unit not in going])
    move, units = replace(move, units=tuple(unit.id for unit in going)), going
    if not units:
        game.state.move = None
        return
    origin, spent = move.at, move.spent + leg.cost
    crossed = origin if hex_of(origin) != hex_of(leg.to) else None
    here = {"at": leg.to, "came_from": crossed, "vertices": leg.vertices, "spent_here": leg.cost, "shots": ()}
    game.state.move = replace(move, spent=spent, steps=move.steps + 1, plan=move.plan[1:], endured=0, **here)
    # The price of crowding in tells how many real squads there are.
    telling = troops.overstacking(game, units[0].side, leg.to, units) > 0
    units = passage.arrive(game, units, leg.to)
    rule = leg.rule if leg.kind != "step" or move.pace == "normal" else _PACE_RULES[move.pace]
    text = f"{{}} {VERBS.get(leg.kind) or VERBS[move.pace]} {game.where(leg.to)} ({figure(spent)} MF)."
    event = Event("move", rule, text, places=(origin, leg.to), reveals=telling)
    concealment.tell_of_stack(game, units, event, moving=True)
    careless = move.pace != "assault" or game.board.places[leg.to].open
    if careless and not (game.state.works and sites.connected(game, origin, leg.to)):
        concealment.reveal_if_watched(game, units, "Moving in the enemy's sight")
    if leg.vertices:
        passage.announce(game, move.units)
    else:
        passage.settle_in(game, move.units, origin)
    if game.living(move.units):
        expose(game, entering=True)


_PACE_RULES = {pace: f"squad.move.{pace}" for pace in ("assault", "double", "dash", "minimum")} | {
    "berserk": "squad.berserk",
    "wave": "squad.wave",
}


def _is_repulsed(game: Battle, move: Motion, units: Sequence[Unit], leg: Leg) -> bool:
    """Try to enter a Location that may hold unknown enemies."""
    enemies = game.at(leg.to, game.enemy(units[0].side))
    if not enemies:
        return False
    if move.pace in HEADLONG:
        concealment.reveal(game, enemies, "Under the charge", _PACE_RULES[move.pace])
        barred = costs.is_barred(game, units[0].side, move.at, leg.to, known=False)
        if barred:
            passage.bar_the_way(game, units, leg.to)
        return barred
    if all(game.kind(unit) == "dummy" for unit in units):
        concealment.reveal(game, units, "Meeting the enemy", "squad.concealment.dummies")
        return True
    if not passage.bump(game, enemies):
        return False
    concealment.reveal(game, units, "Running into the enemy", passage.BUMP)
    text = f"{{}} [is|are] turned back from {game.where(leg.to)}, and can move no farther."
    concealment.tell_of_stack(game, game.living(move.units), Event("move_end", passage.BUMP, text, places=(move.at,)))
    return True


def _climb(game: Battle, move: Motion, units: Sequence[Unit], leg: Leg) -> None:
    rule = "squad.move.climb"
    concealment.stir(game, units, "Climbing")
    over = []
    for unit in game.living(move.units):
        roll = game.roll(unit, 2, "a climb")
        fate = {11: "makes no headway", 12: "falls"}.get(roll.total, "succeeds")
        text = f"tries the climb to {game.where(leg.to)}, and {fate}."
        game.tell(game.change(unit.id, hazard=True), "climb", rule, text, roll)
        if roll.total == 12:
            casualties.eliminate(game, unit.id, rule)
        elif roll.total < 11:
            over.append(unit.id)
    climbers = game.living(over)
    move = game.state.move = replace(move, plan=(), ended=True)
    leg = leg._replace(cost=costs.allowance(game, game.living(move.units)))
    if climbers and not _is_repulsed(game, replace(move, units=tuple(over)), climbers, leg):
        _enter(game, replace(move, units=tuple(over)), climbers, leg)
    elif game.living(move.units):
        spend(game, leg.cost)
