"""Plays a batch of games. The result is the same however the work is split or interrupted."""

import time
from collections.abc import Callable

from msgspec.structs import replace

from bridgehead import catalog
from bridgehead.core.errors import BadOption
from bridgehead.lab import workers
from bridgehead.lab.games import OnWay, Outcome, Plan, make_plan
from bridgehead.lab.journal import Journal, lab_folder, writing
from bridgehead.lab.tally import Tally
from bridgehead.lab.workers import MAX_JOBS

__all__ = ["MAX_GAMES", "MAX_JOBS", "handicaps", "make_plan", "simulate"]

MAX_GAMES = 100_000
HANDICAP = "handicap"


def simulate(
    plan: Plan,
    games: int,
    seed: int = 1,
    jobs: int = 1,
    on_game: Callable[[Outcome], None] | None = None,
    *,
    scheduler: str | None = None,
    journal: Journal | None = None,
    on_way: OnWay | None = None,
) -> Tally:
    """Game n, counted from 0, uses seed + n for its dice and its bots. Those in a journal are not played again."""
    if not 1 <= games <= MAX_GAMES:
        raise BadOption(f"The number of games must be from 1 to {MAX_GAMES:,}.")
    if not 1 <= jobs <= MAX_JOBS:
        raise BadOption(f"The number of jobs must be from 1 to {MAX_JOBS}.")
    started, tally, played = time.perf_counter(), Tally(plan), bytearray(games)

    def count(outcome: Outcome) -> None:
        played[outcome.seed - seed] = True
        tally.add(outcome)
        if on_game:
            on_game(outcome)

    for outcome in journal.read() if journal else ():
        if 0 <= outcome.seed - seed < games and not played[outcome.seed - seed]:
            count(outcome)
    seeds = (seed + number for number in range(games) if not played[number])
    jobs = min(jobs, played.count(0))
    if scheduler:
        outcomes = workers.on_cluster(plan, seeds, scheduler, on_way)
    else:
        outcomes = workers.locally(plan, seeds, jobs, on_way)
    for outcome in outcomes:
        if outcome.fault:
            outcome = _keep(plan, outcome)
        elif journal:
            journal.add(outcome)
        count(outcome)
    tally.seconds = round(time.perf_counter() - started, 3)
    return tally


def handicaps(plan: Plan) -> dict[str, Plan]:
    """The same plan under each of the scenario's other handicaps, unless it names one itself."""
    options = catalog.briefing(catalog.named(plan.scenario)).options
    return {
        choice: make_plan(plan.scenario, plan.bots, plan.options | {HANDICAP: choice}, plan.seconds)
        for option in options
        if option.name == HANDICAP and HANDICAP not in plan.options
        for choice in option.choices
        if choice != option.default
    }


def _keep(plan: Plan, outcome: Outcome) -> Outcome:
    """Put a faulty game where it can be imported and replayed."""
    if not outcome.save:
        return outcome
    path = lab_folder() / "faults" / f"{Journal(plan).name}-seed-{outcome.seed}.bridgehead"
    with writing(path):
        path.write_bytes(outcome.save)
    return replace(outcome, fault=f"{outcome.fault} (saved as {path})", save=b"")
