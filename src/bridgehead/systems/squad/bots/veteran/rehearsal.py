"""Close combats fought out beforehand, by the real rules, against fresh guesses at the enemy and fresh dice."""

from collections.abc import Iterator, Sequence
from random import Random

from bridgehead.core.actions import Action
from bridgehead.core.dice import Dice, seeded
from bridgehead.core.errors import IllegalAction
from bridgehead.systems.squad.actions import Advance
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.bots import melee, moving, regular
from bridgehead.systems.squad.bots.party import Party
from bridgehead.systems.squad.bots.picture import Picture
from bridgehead.systems.squad.bots.veteran.appraisal import Appraisal
from bridgehead.systems.squad.bots.worth import BREAK, worth
from bridgehead.systems.squad.combat.phase import Engage
from bridgehead.systems.squad.phase import SideDecision
from bridgehead.systems.squad.state import COMBAT, Unit

TRIALS = 24
TEAMS = 2  # the most promising, which are tried out
PRIOR = 12  # trials that the bare odds count for
SPENT = 0.2  # what men count for in the last combat of a battle for ground
HOPELESS = -0.25  # by the bare odds: not worth trying out
CLEAR = 0.18  # so much better than need be that it goes untried


@moving.storm.register
def storm(picture: Appraisal, everyone: Sequence[Party], loc: Loc) -> Iterator[Action]:
    plans = [pair for pair in moving.storms(picture, everyone, loc) if pair[0] > HOPELESS or picture.last_word]
    if not plans:
        return
    # Storms come first. One that was turned down is not tried again and again until the dice favour it.
    if any(unit.acted and unit.at not in picture.foes for unit in picture.mine):
        value, plan = plans[0]
        if value > picture.temper.storming + CLEAR:
            picture.findings[loc] = 0, 0, plan.units
            yield Advance(plan.team[0].ids, loc)
        return
    seeds = list(picture.seat.afford(range(picture.seat.whim, picture.seat.whim + 100 * TRIALS), TRIALS))
    inside = plans[0][1].inside
    already = _prospect(picture, inside, loc, seeds)[0] if inside else (0, 0)
    best, chosen = picture.temper.storming, None
    for _, plan in picture.seat.afford(plans, TEAMS):
        prospect, tally = _prospect(picture, plan.units, loc, seeds)
        if (value := plan.value(prospect, already)) > best:
            best, chosen, picture.findings[loc] = value, plan, (*tally, plan.units)
    if chosen:
        yield Advance(chosen.team[0].ids, loc)


def _prospect(
    picture: Appraisal, units: Sequence[Unit], loc: Loc, seeds: Sequence[int]
) -> tuple[tuple[float, float], tuple[int, int]]:
    """`melee.prospect`, corrected by trials; and how many of those were won, of how many."""
    gain, chance = melee.prospect(picture, units, loc)
    trials = [_trial(picture, units, loc, seed) for seed in picture.seat.afford(seeds, TRIALS)] if seeds[1:] else []
    won, count = sum(held for _, held in trials), PRIOR + len(trials)
    gain = (PRIOR * gain + sum(gained for gained, _ in trials)) / count
    if picture.last_word and not picture.redoubt:
        gain *= SPENT
    return (gain, (PRIOR * chance + won) / count), (won, len(trials))


def _trial(picture: Appraisal, units: Sequence[Unit], loc: Loc, seed: int) -> tuple[float, bool]:
    """The worth gained in one round, and whether it leaves the Location ours."""
    game = picture.game.copy()
    game.dice = Dice(seeded(f"rehearsal:{seed}"))
    game.redeal(picture.seat.side, Random(seed))
    for unit in units:
        game.change(game.put(unit.id, loc).id, acted=unit.acted or unit.at != loc)
    before = _balance(game, picture.side)
    game.state.phase, game.stack = COMBAT, [Engage(loc)]
    game.settle()
    while game.stack:
        _decide(game, seed)
    return _balance(game, picture.side) - before, {unit.side for unit in game.at(loc)} == {picture.side}


def _balance(game: Battle, side: str) -> float:
    units = game.state.units.values()
    return sum(worth(game, unit) * (1 - BREAK * unit.broken) * (1 if unit.side == side else -1) for unit in units)


def _decide(game: Battle, seed: int) -> None:
    """Either side declares as `regular` would."""
    step = game.stack[-1]
    assert isinstance(step, SideDecision)
    for action in (*regular.proposals(Picture(game, step.side, seed)), step.passive(game, step.side)):
        try:
            step.check(game, step.side, action)
        except IllegalAction:
            continue
        break
    game.stack.pop()
    step.apply(game, step.side, action)
    game.settle()
