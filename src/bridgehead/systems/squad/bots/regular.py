"""The `regular` opponent: it hands each kind of decision to its specialist, and takes the first legal proposal."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from bridgehead.core.actions import Action
from bridgehead.core.bots import Seat
from bridgehead.core.errors import IllegalAction
from bridgehead.core.game import Game
from bridgehead.core.steps import Decision
from bridgehead.systems.squad import allies
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.bots import (
    deployment,
    engineering,
    firing,
    fortifying,
    gunnery,
    hunting,
    melee,
    motoring,
    moving,
    recovery,
    supporting,
)
from bridgehead.systems.squad.bots.picture import Picture
from bridgehead.systems.squad.combat.declare import Declare, Slip
from bridgehead.systems.squad.combat.duel import Stalk
from bridgehead.systems.squad.fire.first_fire import FirstFire
from bridgehead.systems.squad.phase import SideDecision
from bridgehead.systems.squad.state import ADVANCE, ADVANCING, DEFENSIVE, MOVEMENT, PREP, RALLY, ROUT, SET_UP

_BY_PHASE: dict[str, tuple[Callable[[Picture], Iterator[Action]], ...]] = {
    SET_UP: (fortifying.shelters, deployment.deploy, fortifying.obstacles),
    RALLY: (recovery.regroup,),
    PREP: (engineering.before_fire, firing.prep, engineering.after_fire),
    MOVEMENT: (
        motoring.under_way,
        moving.errands,
        engineering.before_moves,
        motoring.carriers,
        moving.move,
        gunnery.manhandle,
        motoring.armour,
        engineering.after_moves,
    ),
    DEFENSIVE: (engineering.before_fire, firing.volley),
    ADVANCING: (firing.volley,),
    ROUT: (recovery.flee,),
    ADVANCE: (engineering.before_advances, moving.step_up, motoring.hatches),
}


def regular(seat: Seat) -> Action:
    guess = seat.redeal(seat.seed)
    table = guess.position.table
    assert isinstance(table, Battle)
    picture = Picture(table, table.setting.players[seat.side], seat.seed, command(table, seat))
    return first_legal(seat, guess, proposals(picture))


def first_legal(seat: Seat, guess: Game, actions: Iterable[Action]) -> Action:
    """Failing all, the side declines."""
    for action in actions if seat.side in guess.waiting else ():
        try:
            guess.check(action, seat.side)
        except IllegalAction:
            continue
        return action
    return seat.first_choice()


def command(game: Battle, seat: Seat) -> Sequence[str] | None:
    """The pieces to give orders to, if not the whole army."""
    if len(game.setting.players) == len(game.scenario.sides) or not allies.in_turn(game):
        return seat.group
    return [uid for uid in allies.pieces_of(game, seat.side) if seat.group is None or uid in seat.group]


def proposals(picture: Picture) -> Iterator[Action]:
    """What is worth doing now, best first. Each uses something up, so a phase always ends."""
    game = picture.game
    for special in game.setting.heeding["advice"] if picture.group is None or len(game.setting.players) > 2 else ():
        yield from special.advice(game, picture.side)
    yield from supporting.proposals(picture)
    step = game.stack[-1]
    if isinstance(step, FirstFire):
        yield from firing.first_fire(picture)
    elif isinstance(step, Declare):
        yield from melee.fight(picture, step.choices(game, picture.side))
    elif isinstance(step, Slip):
        yield from melee.slip(picture, step.units)
    elif isinstance(step, Stalk):
        yield from hunting.assail(picture, step.choices(game, picture.side))
    elif game.state.phase == SET_UP and isinstance(step, Decision) and not isinstance(step, SideDecision):
        yield from deployment.choose(picture, list(step.choices(game, picture.side)))
    elif isinstance(step, SideDecision):
        for specialist in _BY_PHASE.get(game.state.phase, ()):
            yield from specialist(picture)
