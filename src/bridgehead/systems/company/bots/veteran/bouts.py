"""Assaults are tried out: each choice is fought to its end on copies of the table, with the same runs of dice."""

from collections.abc import Iterator, Sequence
from math import dist
from statistics import fmean
from typing import NamedTuple

from bridgehead.core.actions import Action
from bridgehead.core.events import Side
from bridgehead.systems.company import assaulting, morale
from bridgehead.systems.company.actions import Done
from bridgehead.systems.company.battle import Battle, other
from bridgehead.systems.company.bots import assaults
from bridgehead.systems.company.bots.picture import AROUND, Picture
from bridgehead.systems.company.bots.veteran.outlook import DECISIVE, FOOTHOLD, Advice, Outlook
from bridgehead.systems.company.measure import within
from bridgehead.systems.company.moving import Shifting
from bridgehead.systems.company.state import Token
from bridgehead.systems.company.words import counted

BOUTS, CHARGES = 8, 3  # runs of dice; charges tried at one decision
HOPELESS = 0.15  # a charge with less chance of getting home is not tried
SAFE = 0.95
VICTORY, GUARDING = 150, 3  # points; the second is added to each defender near an objective
EXPENDABLE = 0.9  # the Attacker wins nothing by keeping its troops
BAILED, PINNED, SHAKEN, UNDUG = 0.6, 0.85, 0.7, 0.85  # what is left of a team's worth
FURTHER = 0.7  # each team on an objective is worth this much of the one before


class Outcome(NamedTuple):
    """Averages, over the trials."""

    score: float
    killed: float
    lost: float
    trials: int

    def __str__(self) -> str:
        trials = counted(self.trials, "trial")
        return f"in {trials} the enemy lost {self.killed:.1f} teams on average, and you {self.lost:.1f}"


def ripe(outlook: Outlook, opening: assaults.Opening) -> bool:
    """Unless the game hangs on it or it is all but safe, a charge waits for its turn and for enough teams."""
    game = outlook.game
    if opening.odds > SAFE or any(map(outlook.at_stake, outlook.objectives)):
        return True
    teams = game.present(game.unit(game.state.teams[opening.action.teams[0]]))
    enough = 2 if game.kind(teams[0]) == "tank" else min(4, len(teams))
    return opening.fighters >= enough and not (outlook.attacking and outlook.wait)


def charge(outlook: Outlook) -> Iterator[Advice]:
    """The charge that gains most, if any gains at all."""
    found = [one for unit in outlook.units for one in assaults.openings(outlook, unit) if one.odds > HOPELESS]
    found = [one for one in found if ripe(outlook, one)]
    found.sort(key=lambda one: -one.odds * one.harm * outlook.prize(one.target))
    firsts = {one.action.teams: one for one in reversed(found)}.values()  # every unit is heard before any is twice
    found = sorted(found, key=lambda one: one not in firsts)
    tried = list(outlook.seat.afford(found, CHARGES))
    outcomes, now = _try_out(outlook, [one.action for one in tried]), standing(outlook.game, outlook.side)
    last_turn = outlook.attacking and outlook.game.state.turn >= (outlook.game.mission.lasts_until or 99)
    for one, outcome in sorted(zip(tried, outcomes, strict=True), key=lambda pair: -pair[1].score):
        if outcome.score > now or last_turn:
            chance = f"The charge gets through the defensive fire about {one.odds:.0%} of the time; {outcome}."
            yield Advice(one.action, chance + _excuse(outcome, last_turn))


def _excuse(outcome: Outcome, last_turn: bool) -> str:
    """Why to charge at a loss."""
    if outcome.killed >= outcome.lost:
        return ""
    return " This is your last chance." if last_turn else " What it can win is worth that price."


def counterattack(outlook: Outlook) -> Iterator[Advice]:
    fight, flee = _try_out(outlook, [assaulting.FIGHT_ON, Done()])
    if fight.score >= flee.score:
        yield Advice(assaulting.FIGHT_ON, f"Fighting on costs less than giving up the ground: {fight}.")
    else:
        yield Advice(Done(), f"A counterattack does not pay: {fight}.")


def _try_out(outlook: Outlook, actions: Sequence[Action]) -> list[Outcome]:
    seat, side, before = outlook.seat, outlook.side, outlook.game
    ends: list[list[Battle]] = [[] for _ in actions]
    for run in seat.afford(range(20 * BOUTS), BOUTS) if actions else ():
        start = seat.redeal(seat.whim + run).position.table
        assert isinstance(start, Battle)
        for action, tables in zip(actions, ends, strict=True):
            tables.append(_fought(start.copy(), side, action))

    def outcome(tables: list[Battle]) -> Outcome:
        killed, lost = (len(before.troops(s)) - fmean(len(t.troops(s)) for t in tables) for s in (other(side), side))
        return Outcome(fmean(standing(table, side) for table in tables), killed, lost, len(tables))

    return [outcome(tables) for tables in ends]


def _fought(trial: Battle, side: Side, action: Action) -> Battle:
    """Both sides go on as `regular` would, until one has won."""
    step = trial.stack.pop()
    assert isinstance(step, assaulting.Assaulting | assaulting.Counterattack)
    step.apply(trial, side, action)
    while isinstance(step := trial.stack[-1], assaulting.Counterattack):
        trial.stack.pop()
        step.apply(trial, step.side, next(assaults.counterattack(Picture(trial, step.side), step), Done()))
    return trial


def standing(game: Battle, side: Side) -> float:
    """How well a side stands, in points: the troops left, and the state of the objectives."""
    picture = Picture(game, game.attacker)
    lead = EXPENDABLE * _strength(picture, game.attacker) - _strength(picture, game.defender)
    lead += max(_grip(picture, objective) for objective in picture.objectives)
    return lead if side == game.attacker else -lead


def _strength(picture: Picture, side: Side) -> float:
    game, total = picture.game, 0.0
    for unit in game.units(side, "table"):
        fit = (PINNED if unit.pinned else 1) * (1 if morale.in_good_spirits(game, unit) else SHAKEN)
        for team in game.present(unit):
            exposed = game.kind(team) != "tank" and not team.dug_in
            reach = min(dist(team.spot, one.base.at) for one in picture.objectives)
            worth = picture.price(team) + GUARDING * (side == game.defender and reach < AROUND)
            total += worth * fit * (BAILED if team.bailed else UNDUG if exposed else 1)
    return total


def _grip(picture: Picture, objective: Token) -> float:
    """How near the Attacker is to taking an objective. The winners of an assault are allowed their short move."""
    game, step = picture.game, picture.game.stack[-1]
    winners = game.living(step.teams) if isinstance(step, Shifting) else []
    reach = game.numbers.hold + game.numbers.extra_move - 1
    coming = [team for team in winners if within(game.base(team), objective.base, reach)]
    ours, theirs = (
        {team.id for team in (*picture.holders(side, objective), *coming) if team.side == side}
        for side in (game.attacker, game.defender)
    )
    at_stake = game.state.side == game.attacker and objective.id in game.state.threatened
    if at_stake and not theirs:
        return VICTORY
    if not ours and not at_stake:
        return 0
    return 2 * FOOTHOLD * (1 - FURTHER ** len(ours)) + DECISIVE * FURTHER ** len(theirs)
