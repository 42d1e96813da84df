"""The `veteran` opponent. Like `regular`, it has no memory."""

from bridgehead.core.actions import Action
from bridgehead.core.bots import Seat
from bridgehead.core.events import Side
from bridgehead.systems.strategic import activation, movement, play, replacements
from bridgehead.systems.strategic.bots import deputy, logistics, operations, regular
from bridgehead.systems.strategic.bots.doctrine import Doctrine
from bridgehead.systems.strategic.bots.veteran import depot, planning
from bridgehead.systems.strategic.bots.veteran.agenda import Agenda
from bridgehead.systems.strategic.bots.veteran.foresight import Foresight
from bridgehead.systems.strategic.bots.veteran.rehearsal import Rehearsal
from bridgehead.systems.strategic.war import War


class Veteran:
    def __init__(self, doctrine: Doctrine) -> None:
        self.doctrine = doctrine.for_veteran()
        self.opponent = regular.Regular(doctrine)  # as the enemy is expected to play

    def __call__(self, seat: Seat) -> Action:
        return deputy.choose(seat, lambda game: self.decide(game, seat))

    def decide(self, game: War, seat: Seat) -> Action:
        if isinstance(game.decision, play.Acting):
            return Agenda(self.planner(game, seat.side), game).best()
        if isinstance(game.decision, activation.Activating):
            return operations.activate(self.rehearsal(game, seat).best_plan(), game)
        return self.routine(game, seat.side)

    def planner(self, game: War, side: Side) -> planning.Planner:
        planner = operations.staff(game, side, self.doctrine, planning.Planner)
        assert isinstance(planner, planning.Planner)
        return planner

    def rehearsal(self, game: War, seat: Seat) -> Rehearsal:
        return Rehearsal(self.planner(game, seat.side), game, seat, self.routine, self.opponent)

    def routine(self, game: War, side: Side) -> Action:
        """Any decision but the choice of a card or of the spaces to activate."""
        step, judge = game.decision, Foresight(game, side, self.doctrine)
        if isinstance(step, movement.Moving):
            return planning.move(judge, game)
        if isinstance(step, replacements.Replacing):
            return logistics.replace(judge, game, depot.step_worth)
        return regular.routine(judge, game)
