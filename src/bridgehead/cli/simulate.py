"""`bridgehead simulate`: the computer plays itself."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bridgehead.cli.output import Json, print_json, print_table
from bridgehead.core.errors import BadOption, BridgeheadError

if TYPE_CHECKING:
    from bridgehead.lab.tally import Tally

QUIET_SECONDS = 10  # between lines of progress, where there is no terminal to draw a bar on
FAULTS_NAMED = 10


def simulate(
    scenario: Annotated[str, typer.Argument(metavar="ID", help="Such as berlin/jail-break, or a file.")],
    games: Annotated[int, typer.Option(help="How many games to play.")] = 10,
    seed: Annotated[int, typer.Option(help="The first game's seed. Each later game adds one.")] = 1,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="SIDE=NAME", help="Who plays a side; regular if left out.")
    ] = None,
    option: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="A scenario option.")] = None,
    seconds: Annotated[
        float | None, typer.Option(help="How long veteran thinks in a player turn; fixed work if left out.")
    ] = None,
    jobs: Annotated[int | None, typer.Option(help="How many processes to use; one a core if left out.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page of results. Each handicap is played too.")
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Do not resume an interrupted batch.")] = False,
    as_json: Json = False,
) -> None:
    """Have the computer play a scenario many times."""
    from bridgehead.lab import simulation, workers
    from bridgehead.lab.journal import Journal, writing
    from bridgehead.lab.report import page

    bots, options = _pairs(bot, "--bot", "SIDE=NAME"), _pairs(option, "--option", "NAME=VALUE")
    plan = simulation.make_plan(scenario, bots, options, seconds)
    if report and (report.is_dir() or not report.parent.is_dir()):
        raise BadOption(f"Cannot write {report}: name a file in a folder that exists.")
    plans = {"": plan, **(simulation.handicaps(plan) if report else {})}
    journals = {name: Journal(each) for name, each in plans.items()}
    seeds = range(seed, seed + games)
    for journal in journals.values() if fresh else ():
        journal.discard(seeds)
    if any(journal.holds(seeds) for journal in journals.values()):
        print("Resuming an interrupted batch. --fresh would start it over.", file=sys.stderr)
    jobs = workers.cores() if jobs is None else jobs
    workers.collect_seldom()
    with _resumable(), _progress(games * len(plans)) as (advance, on_way):
        tallies = {
            name: simulation.simulate(
                each, games, seed, jobs, advance, scheduler=scheduler, journal=journals[name], on_way=on_way
            )
            for name, each in plans.items()
        }
    tally = tallies.pop("")
    if report:
        with writing(report):
            report.write_text(page(tally, seed, tallies), encoding="utf-8")
    for journal in journals.values():
        journal.discard(seeds)
    _print(tally, as_json)
    _complain(tally, tallies)


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print("Stopped. The finished games are kept, and the same command resumes.", file=sys.stderr)
        raise


@contextmanager
def _progress(total: int) -> Iterator[tuple[Callable[[object], None], Callable[[str], None]]]:
    """What to call when a game ends, and with word from one that is taking long or from a cluster without workers."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    done, told, drawn = 0, time.monotonic(), sys.stderr.isatty()

    def show(words: str = "") -> None:
        nonlocal told
        progress.update(task, completed=done, description=words or "Playing")
        if not drawn and done < total and time.monotonic() - told > QUIET_SECONDS:
            print(f"Played {done:,} of {total:,} games.{f' {words}.' * bool(words)}", file=sys.stderr, flush=True)
            told = time.monotonic()

    def advance(_: object) -> None:
        nonlocal done
        done += 1
        show()

    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not drawn) as progress:
        task = progress.add_task("Playing", total=total)
        yield advance, show


def _pairs(texts: list[str] | None, flag: str, form: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in texts or ():
        name, _, value = (part.strip() for part in text.partition("="))
        if not (name and value):
            raise BadOption(f"{flag} takes {form}, not {text[:80]!r}.")
        if pairs.setdefault(name.lower(), value) != value:
            raise BadOption(f"{flag} gives {name[:80]} two different values.")
    return pairs


def _print(tally: "Tally", as_json: bool) -> None:
    from bridgehead.lab.report import rates

    if as_json:
        fields = {name: getattr(tally, name) for name in ("games", "wins", "draws", "decisions", "seconds")}
        print_json(fields | {"rules": dict(sorted(tally.rules.items()))})
    elif tally.games:
        rows = [
            (name, tally.plan.bots.get(name, ""), wins, f"{share:.0%}", f"{low:.0%} to {high:.0%}")
            for name, wins, _, share, low, high in rates(tally)
        ]
        print_table(("Side", "Bot", "Wins", "Share", "95% interval"), rows, right=(2, 3, 4))
        games = f"{tally.games:,} game{'s' * (tally.games != 1)}"
        print(f"\n{games}, {tally.decisions:,} decisions, {len(tally.rules)} rules applied, {tally.seconds:.1f} s")


def _complain(tally: "Tally", handicaps: dict[str, "Tally"]) -> None:
    from bridgehead.lab import report

    if faults := report.faults(tally, handicaps):
        total = len(faults) + sum(batch.games for batch in (tally, *handicaps.values()))
        seeds = ", ".join(seed for seed, _ in faults[:FAULTS_NAMED])
        more = f" and {len(faults) - FAULTS_NAMED:,} more" * (len(faults) > FAULTS_NAMED)
        raise BridgeheadError(
            f"{len(faults):,} of {total:,} games faulted and are not counted (seed {seeds}{more}). "
            f"Seed {faults[0][0]}: {faults[0][1]}"
        )
