"""What a search has to work with in each system, and what the lab gains from a second core."""

import argparse
import sys
from itertools import count
from time import perf_counter, process_time

import bridgehead
from bench.figures import SCENARIO, Figure, machine, report
from bridgehead.core.bots import Bot, at_random
from bridgehead.lab.simulation import make_plan, simulate
from bridgehead.lab.workers import collect_seldom

AIMS = {  # decisions a second
    "berlin/jail-break": 5000,
    "tractor-works/rattenkrieg": 5000,
    "barbarossa/campaign": 5000,
    "tjerkassy/krupki": None,
    "missions/rearguard": None,
}
INTO = 60  # decisions, so that a copy is of a game under way
COPIES, REDEALS = 10_000, 20


def listing(seat):
    """Random play that works out all the choices at every decision, where the `random` bot works out only its pick."""
    choices = seat.choices()
    return choices[seat.whim % len(choices)]


def play(scenario, seed, most=None, strategy=at_random):
    """Returns the game, and the number of decisions taken."""
    game, bot = bridgehead.new_game(scenario, seed=seed, record_history=False), Bot("random", seed, strategy)
    decisions = 0
    while game.waiting and decisions != most:
        game.act(bot.choose(game))
        decisions += 1
    return game, decisions


def rate(scenario, seeds, seconds, strategy=at_random):
    """Whole games, until the time is up."""
    started, decisions = process_time(), 0
    while (spent := process_time() - started) < seconds:
        decisions += play(scenario, next(seeds), strategy=strategy)[1]
    return decisions / spent


def microseconds(work, times):
    started = process_time()
    for number in range(times):
        work(number)
    return (process_time() - started) * 1e6 / times


def engine(scenario, seconds):
    game, seeds = play(scenario, 0, INTO)[0], count(1)
    collect_seldom()
    rate(scenario, seeds, seconds / 2)  # a search finds the sight lines traced
    yield Figure(f"{scenario}: random play", rate(scenario, seeds, seconds), "a second", at_least=AIMS[scenario])
    yield Figure("  listing every choice", rate(scenario, seeds, seconds, listing), "a second")
    yield Figure("  a copy", microseconds(lambda _: game.copy(), COPIES), "µs", under=50, decimals=1)
    yield Figure("  a redeal", microseconds(lambda seed: game.redeal(game.to_act, seed), REDEALS), "µs")


def second_core(games):
    """By the wall clock, with the start of the worker processes."""
    plan, times = make_plan(SCENARIO, {}, {}), []
    for jobs in (1, 2):
        started = perf_counter()
        simulate(plan, games, jobs=jobs)
        times.append(perf_counter() - started)
    yield Figure(f"Two cores against one, {games} games", times[0] / times[1], "times", at_least=1.7, decimals=2)


def figures(seconds, games):
    if games:
        yield from second_core(games)  # first, so that one core starts as cold as two
    for scenario in AIMS:
        yield from engine(scenario, seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="of random play in each scenario")
    parser.add_argument("--games", type=int, default=60, help="of regular against itself, on one core and on two")
    arguments = parser.parse_args()
    print(machine(), flush=True)
    sys.exit(report(figures(arguments.seconds, arguments.games)))
