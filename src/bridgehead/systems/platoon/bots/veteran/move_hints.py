"""Hints for the Move card. A wave is explained by the stand that gains most, and by what it gains most from."""

from math import dist

from msgspec.structs import replace

from bridgehead.core.bots import Hint
from bridgehead.systems.platoon import assaulting, firing, victory, working
from bridgehead.systems.platoon.actions import Clear, Load, Move, Unload
from bridgehead.systems.platoon.bots.manoeuvre import RISKY_RIDE
from bridgehead.systems.platoon.bots.tasks import LEAVE, TAKE
from bridgehead.systems.platoon.bots.veteran import aims
from bridgehead.systems.platoon.bots.veteran.outlook import Outlook
from bridgehead.systems.platoon.bots.veteran.planning import Plan
from bridgehead.systems.platoon.bots.veteran.player import Thought
from bridgehead.systems.platoon.bots.veteran.wording import counted, nearest_objective, percent
from bridgehead.systems.platoon.card import on
from bridgehead.systems.platoon.decks import FIRE
from bridgehead.systems.platoon.moving import MoveCard


def move(thought: Thought, action: Move) -> Hint:
    plan, game = thought.plan, thought.outlook.game
    assert plan
    leg = max(action.legs, key=lambda leg: plan.gain(leg.stand))
    stand, others = game.state.stands[leg.stand], len(action.legs) - 1
    text = f"Move {game.name(stand)}" + f" and {counted(others, 'other')}" * bool(others)
    reason = f"{game.name(stand)} {Motive(plan, leg.stand, leg.path[-1]).strongest()}."
    # The preview shows every path, and selecting the whole wave would bury them in labels.
    return Hint(action, text, reason, (stand.id,), path=(on(stand), *leg.path))


def errand(outlook: Outlook, action: Load | Unload | Clear) -> Hint:
    game = outlook.game
    stand = game.state.stands[action.stand]
    name = game.name(stand)
    if isinstance(action, Load):
        carrier = game.state.stands[action.carrier]
        speeds = f"{game.kind(carrier).move:g} cm a move against {game.kind(stand).move:g} on foot"
        reason = f"The way is long, no known enemy covers the vehicle, and it does {speeds}."
        return Hint(action, f"Put {name} aboard {game.name(carrier)}", reason, (stand.id,), on(carrier))
    if isinstance(action, Unload):
        carrier, goal = game.state.stands[stand.carrier or ""], nearest_objective(game, stand.at)
        why = "is immobilised" if carrier.immobile else f"is {dist(stand.at, goal.at):.0f} cm from {goal.name}"
        why += " and in reach of where enemy guns probably are" * (outlook.exposure(carrier) > RISKY_RIDE)
        reason = f"{game.name(carrier)} {why}, and any hit on it would destroy its passengers."
        return Hint(action, f"Unload {name}", reason, (stand.id,), action.at)
    work, faces = game.state.works[action.work], game.skill(stand.side)
    chance = percent((faces - game.numbers.pass_on + 1) / faces)
    reason = f"It lies across the way to the objective, and a try clears it {chance} of the time."
    return Hint(action, f"Clear the {game.tables.works[work.kind].name} with {name}", reason, (stand.id,))


def staying(thought: Thought, step: MoveCard) -> str:
    game = thought.outlook.game
    if not (able := [stand for stand in step.able(game) if not stand.carrier]):
        return "No stand has a move left."
    hidden = sum(not stand.spotted for stand in able)
    who = game.name(able[0]) if len(able) == 1 else f"the {len(able)} stands that could still move"
    unseen = f", and the enemy has not spotted {'it' if len(able) == 1 else f'{hidden} of them'}" * bool(hidden)
    return f"For shots, danger and ground gained, there is no better place for {who}{unseen}."


class Motive:
    """Why a stand goes to its station. Each clause is empty unless it is true."""

    def __init__(self, plan: Plan, name: str, end: str) -> None:
        self.plan, self.outlook, self.game = plan, plan.outlook, plan.outlook.game
        self.index = plan.index(name)
        self.row, self.piece = plan.forecast.choice[self.index], plan.forecast.pieces[self.index]
        self.stand, self.tally = self.piece.stand, plan.forecast.tally(self.index)
        self.there = replace(self.stand, at=self.game.point(end), moved=True)

    def strongest(self) -> str:
        tally, row = self.tally, self.row
        clauses = (
            (tally.gains, self._attack),
            (-tally.losses, self._safety),
            (tally.ground, self._objective),
            (self.piece.merit, self._progress),
            (self.plan.forecast.company(self.index), self._command),
        )
        ranked = sorted(clauses, key=lambda pair: pair[0][0] - pair[0][row])
        found = [words for figures, clause in ranked if figures[row] > figures[0] + 0.02 and (words := clause())]
        return ", and ".join(found[:2]) or self._shift()

    def _attack(self) -> str:
        game, there, outlook = self.game, self.there, self.outlook
        aim = dict(zip((foe.stand.id for foe in outlook.foes), self.piece.aim[self.row], strict=True))
        reached = [] if there.suppressed else firing.in_reach(game, there, outlook.enemies)
        if not (target := max(reached, key=lambda enemy: aim[enemy.id], default=None)):
            return ""
        hits = 1 - firing.aim(game, there, target).odds()[working.MISS]
        if not hits:
            return ""
        first = outlook.tempo.before(outlook.side, FIRE, outlook.enemy, FIRE) == 1 and not game.has(there, "heavy")
        near = game.has(there, "attacks") and game.gap(there, target) <= assaulting.charge_range(game, there)
        where, when = " from charging distance" * near, " before the enemy's next Fire card" * first
        return f"gets a shot at {game.name(target)} ({percent(hits)} to hit){where}{when}"

    def _safety(self) -> str:
        before, after = (self.tally.suffered[row, self.index] for row in (0, self.row))
        if before - after < 0.02:
            return ""
        return f"cuts its risk of loss before your next Move card from about {percent(before)} to {percent(after)}"

    def _objective(self) -> str:
        goal = nearest_objective(self.game, self.there.at)
        if self.game.gap_to(self.there, goal.at) > self.game.numbers.objective_range:
            return ""
        held = self.game.state.control[goal.name] == self.outlook.side
        return f"gets near enough to {'hold' if held else 'claim'} {goal.name} at the end of the turn"

    def _progress(self) -> str:
        task, outlook, cover = self.plan.tasks[self.stand.id], self.outlook, self.game.cover(self.there)
        goal, way_out = nearest_objective(self.game, task.goals[0]), victory.exit_for(self.game, self.stand)
        if not self.plan.advances(self.stand.id, self.there.at):
            return f"ends {working.COVER_WORDS[cover]}" * (cover != "none")
        if task.kind == LEAVE and way_out:
            return f"makes for {way_out.name} with {counted(outlook.moves_left, 'turn')} left"
        if task.kind == TAKE:
            return f"closes on {goal.name} with {counted(aims.moves_to_take(outlook, goal), 'turn')} left to take it"
        return f"comes nearer to support {goal.name}"

    def _command(self) -> str:
        game = self.game
        if not game.has(self.stand, "hq"):
            return "comes back into command" * (game.in_command(self.there) and not game.in_command(self.stand))
        others = (each for each in game.stands(self.outlook.side) if not game.has(each, "hq"))
        led = sum(game.gap(each, self.there) <= game.numbers.command for each in others)
        return f"has {counted(led, 'stand')} within its command from there" * bool(led)

    def _shift(self) -> str:
        """When no one thing stands out."""
        risk, cover = self.tally.suffered[self.row, self.index], working.COVER_WORDS[self.game.cover(self.there)]
        return f"supports the others a little better from there, {cover} and at a risk of about {percent(risk)}"
