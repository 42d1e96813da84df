"""The sequence of play: player turns, their eight phases, and what is cleared away after each."""

from functools import cache
from operator import attrgetter, itemgetter
from typing import Any

from msgspec.structs import replace

from bridgehead.core.events import Event, Side
from bridgehead.core.steps import Step
from bridgehead.systems.squad import concealment, control, victory
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.combat import phase as combat
from bridgehead.systems.squad.fire.charges import Detonate
from bridgehead.systems.squad.fire.phases import FirePhase, tidy
from bridgehead.systems.squad.movement import berserk, passage, rout_phase
from bridgehead.systems.squad.movement.advance import AdvancePhase
from bridgehead.systems.squad.movement.phase import MovePhase
from bridgehead.systems.squad.rally import RallyPhase
from bridgehead.systems.squad.standing import DefendersRally, FinalFire
from bridgehead.systems.squad.state import ADVANCE, ADVANCING, COMBAT, DEFENSIVE, MOVEMENT, PHASES, PREP, RALLY, ROUT

RULE = "squad.sequence"


class PlayerTurn(Step[Battle], frozen=True, tag="squad.player_turn"):
    turn: int
    side: Side

    def run(self, game: Battle) -> None:
        scenario = game.scenario
        last = scenario.turns - (scenario.half_turn and self.side != scenario.moves_first)
        if self.turn > last or victory.is_settled(game):
            victory.give_verdict(game)
            return
        game.state.turn, game.state.side = self.turn, self.side
        game.emit(Event("turn", RULE, f"Turn {self.turn}: the {self.side.capitalize()} player turn.", self.side))
        other = game.enemy(self.side)
        game.push(Phase(RALLY), PlayerTurn(self.turn + (other == game.scenario.moves_first), other))


class Phase(Step[Battle], frozen=True, tag="squad.phase"):
    name: str

    def run(self, game: Battle) -> None:
        state = game.state
        state.phase = self.name
        state.clock += 1
        game.close_undo()
        game.emit(Event("phase", RULE, f"{self.name} phase.", state.side))
        game.push(PhaseEnd(self.name))
        if self.name == ADVANCING and (berserkers := berserk.at_grips(game)):
            game.push(berserk.Sated(berserkers))
        game.push(*_business(self.name, state.side, game.enemy(state.side)))
        if self.name == MOVEMENT:
            _catch_breath(game)
        elif self.name == ROUT:
            rout_phase.dismay(game)
        for special in game.special:
            special.phase_begins(game)


@cache
def _business(name: str, attacker: Side, defender: Side) -> tuple[Step[Battle], ...]:
    steps: dict[str, tuple[Step[Battle], ...]] = {
        RALLY: (RallyPhase(attacker), DefendersRally(defender)),
        PREP: (FirePhase(attacker),),
        MOVEMENT: (berserk.Charges(), MovePhase(attacker)),
        DEFENSIVE: (FinalFire(defender),),
        ADVANCING: (Detonate(), FirePhase(attacker)),
        ROUT: (rout_phase.RoutPhase(attacker), rout_phase.RoutPhase(defender)),
        ADVANCE: (AdvancePhase(attacker),),
        COMBAT: (combat.Combats(),),
    }
    return steps[name]


class PhaseEnd(Step[Battle], frozen=True, tag="squad.phase_end"):
    name: str

    def run(self, game: Battle) -> None:
        state = game.state
        state.volleys, state.pincer = {}, None
        combat.release(game)
        tidy(game)
        control.claim_all(game)
        if victory.is_sudden(game):
            victory.give_verdict(game)
            return
        if self.name == RALLY:
            _end_rally(game)
        elif self.name == PREP:
            _end_prep_fire(game)
        elif self.name == MOVEMENT:
            state.move, state.holding, state.residual, state.lanes, state.smoke = None, "", {}, {}, ()
            _reset(game, acted=False, paused=None, halted=False)
        elif self.name == ROUT:
            _reset(game, acted=False)
        elif self.name == COMBAT:
            _end_player_turn(game)
        if self.name != COMBAT:
            game.push(Phase(PHASES[PHASES.index(self.name) + 1]))
        for special in game.special:
            special.phase_ends(game)


def _reset(game: Battle, **blank: Any) -> None:
    units, marks = game.state.units, attrgetter(*blank)
    unmarked = itemgetter(*blank)(blank)
    for uid, unit in units.items():
        if marks(unit) != unmarked:
            units[uid] = replace(unit, **blank)


def _end_rally(game: Battle) -> None:
    """Desperation passes, except for units that still have an enemy beside them."""
    _reset(game, acted=False)
    for unit in [unit for unit in game.state.units.values() if unit.desperate]:
        game.change(unit.id, desperate=any(special.haunted(game, unit) for special in game.special))
    for loc in sorted({unit.at for unit in game.state.units.values() if unit.broken}):
        passage.unnerve(game, loc)


def _end_prep_fire(game: Battle) -> None:
    """Whoever fired is finished for the turn, with all its weapons."""
    for unit in game.units(game.state.side):
        if unit.used:
            for wid in game.change(unit.id, fired="prep").weapons:
                game.change_weapon(wid, fired="prep")


def _catch_breath(game: Battle) -> None:
    for unit in game.units(game.state.side):
        if unit.exhausted:
            game.change(unit.id, exhausted=False, recovering=True)


def _end_player_turn(game: Battle) -> None:
    state = game.state
    marks = dict.fromkeys(("pinned", "busy", "moved", "recovering", "hazard", "reserved", "acted"), False)
    _reset(game, fired="", used=(), **marks)
    for wid, weapon in state.weapons.items():
        if weapon.fired or weapon.moved:
            game.change_weapon(wid, fired="", moved=False)
    state.snipers = {side: replace(sniper, pinned=False, struck=None) for side, sniper in state.snipers.items()}
    state.self_rallied = 0
    concealment.gain(game, state.side)
