"""Looking ahead: an action is played out on a copy, to see what the enemy could do in reply."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, repeat

from bridgehead.core.actions import Action
from bridgehead.core.bots import Seat
from bridgehead.core.dice import Dice, Listed
from bridgehead.core.events import Side
from bridgehead.systems.strategic import activation, play
from bridgehead.systems.strategic.actions import Done
from bridgehead.systems.strategic.bots import operations
from bridgehead.systems.strategic.bots.doctrine import Doctrine
from bridgehead.systems.strategic.bots.operations import Staff, Task, Terms
from bridgehead.systems.strategic.bots.regular import Regular
from bridgehead.systems.strategic.bots.veteran.planning import Planner
from bridgehead.systems.strategic.hooks import Path
from bridgehead.systems.strategic.state import AXIS, ENEMY, ROUNDS, SIDES, Unit
from bridgehead.systems.strategic.war import War

Plan = list[Task]
# Real rolls would make plans differ more by their luck than by their merit.
MIDDLING = Listed((3,) * 200)
REPLY = Terms(4)
FEARED = 0.6  # of the enemy's gain, since the judge has already counted some of it
TOLERABLE = 20.0  # a reply that any plan would have to allow
RIVALS, MOST_RIVALS = 1, 3  # of a plan, at each activation: in the usual time, and in any
ENDLESS = 10**9


class OutOfTime(Exception):
    """The rehearsal in hand is dropped, so that time is left for the action itself."""


class Opponent(Staff):
    """The enemy's staff in a rehearsal. It looks at the clock before it sends each group anywhere."""

    def __init__(self, game: War, side: Side, doctrine: Doctrine, keep_time: Callable[[], None]) -> None:
        super().__init__(game, side, doctrine)
        self._keep_time = keep_time

    def _routes(self, units: Sequence[Unit]) -> dict[str, Path]:
        self._keep_time()
        return super()._routes(units)


class Rehearsal:
    """`game` is at the choice of spaces to activate."""

    def __init__(
        self, planner: Planner, game: War, seat: Seat, routine: Callable[[War, Side], Action], enemy: Regular
    ) -> None:
        self.planner, self.game, self.side = planner, game, planner.side
        self._seat, self._routine, self._enemy = seat, routine, enemy
        self._moments = seat.afford(repeat(True), ENDLESS)
        # An army that is pressing loses more by heeding every reply than by suffering some. Late in a turn there is
        # little time to undo one before attrition and the count of VP.
        self._wary = planner.judge.stance.drive < 1 and game.state.round >= ROUNDS - 1
        self._terms = operations.terms_of(game)
        self._placed = game.state.markers.keys() - self._terms.barred

    def best_plan(self) -> Plan:
        """Before each task is begun, the plan is compared with the best that do without it."""
        plans = self._candidates(self._terms_so_far())
        best = next(plans)
        if not self._wary:
            return best
        with suppress(OutOfTime):
            for _ in islice(self._seat.afford(range(1 + MOST_RIVALS), 1 + RIVALS), 1, None):
                if not best or self.reply(best) <= TOLERABLE or (rival := next(plans, None)) is None:
                    break
                # The reply to a rival is worked out only if it could make up for what the rival gains less.
                if _gain(rival) > self._outcome(best) and self._outcome(rival) > self._outcome(best):
                    best = rival
        return best

    def _keep_time(self) -> None:
        if not next(self._moments, False):
            raise OutOfTime

    def _terms_so_far(self) -> Terms:
        """With no memory, it learns from the markers on the map which tasks it has dropped."""
        terms = self._terms
        for _ in range(MOST_RIVALS * len(self._placed) + 1):
            if self._agrees(plan := self.planner.plan(terms)):
                return terms
            terms = self._without(terms, plan)
        return self._terms  # somebody else began this action

    def _agrees(self, plan: Plan) -> bool:
        return set(_spaces(plan)[: len(self._placed)]) == self._placed

    def _candidates(self, terms: Terms) -> Iterator[Plan]:
        yield (plan := self.planner.plan(terms))
        for _ in range(MOST_RIVALS):
            if (fewer := self._without(terms, plan)) == terms:
                return
            terms, plan = fewer, self.planner.plan(fewer)
            if self._agrees(plan):
                yield plan

    def _without(self, terms: Terms, plan: Plan) -> Terms:
        """Bar the first space of a plan that has not been activated."""
        waiting = [space for space in _spaces(plan) if space not in self._placed]
        return terms._replace(barred=terms.barred.union(waiting[:1]))

    def _outcome(self, plan: Plan) -> float:
        return _gain(plan) - FEARED * max(self.reply(plan) - TOLERABLE, 0)

    def reply(self, plan: Plan) -> float:
        """What the enemy's next action could gain."""
        game = self._activated(plan)
        key = game.operation, tuple(game.state.markers.items()), tuple(game.state.active.items())
        if key not in self.planner.replies:
            for _ in self._played(game):
                self._keep_time()
            state, enemy = game.state, ENEMY[self.side]
            state.side, state.round = enemy, state.round % ROUNDS + 1 if enemy == AXIS else state.round
            self.planner.replies[key] = _gain(Opponent(game, enemy, self._enemy.doctrine, self._keep_time).plan(REPLY))
        return self.planner.replies[key]

    def steps(self, plan: Plan) -> Iterator[tuple[War, Action]]:
        """What would follow a plan's activations, each choice with the table before it."""
        return self._played(self._activated(plan))

    def _activated(self, plan: Plan) -> War:
        """No combat cards are counted on, so the result depends on nothing that the planner does not know."""
        game = self.game.copy()
        end = max(index for index, step in enumerate(game.stack) if isinstance(step, play.EndAction))
        game.stack, game.dice, game.orders = game.stack[end:], Dice(MIDDLING), {}
        game.state.hands, game.state.face_up = dict.fromkeys(SIDES, ()), dict.fromkeys(SIDES, ())
        while isinstance(game.stack[-1], activation.Activating):
            _take(game, self.side, operations.activate(plan, game) if game.decision.waiting(game) else Done())
        return game

    def _played(self, game: War) -> Iterator[tuple[War, Action]]:
        game.settle()
        while game.waiting:
            side = game.waiting[0]
            action = self._routine(game, side) if side == self.side else self._enemy.decide(game, side)
            yield game, action
            _take(game, side, action)
            game.settle()


def _take(game: War, side: Side, action: Action) -> None:
    step = game.decision
    game.stack.pop()
    step.apply(game, side, action)


def _spaces(plan: Plan) -> list[str]:
    return [space for task in plan for space in task.spaces]


def _gain(plan: Plan) -> float:
    return sum(task.gain for task in plan)
