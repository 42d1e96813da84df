"""Does `regular` play every squad campaign to a verdict, with an event for each piece that comes or goes?"""

import argparse
import sys
import traceback
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from time import process_time

import bridgehead
from bench.figures import Figure, machine, report
from bridgehead.lab.workers import collect_seldom, cores

IN_FULL = "grain-elevator/cg1"
CUT = 2  # turns of a firefight in the others


def _play_out(game, seed, log):
    """Returns the number of decisions, and of the pieces that no event accounts for."""
    bot, decisions, unnamed, date = bridgehead.bot("regular", seed), 0, 0, 0
    while game.waiting:
        before = game.position.table.pieces()
        game.act(bot.choose(game))
        table, decisions = game.position.table, decisions + 1
        unnamed += len((before ^ table.pieces()).difference(*(event.pieces for event in table.events)))
        log.writelines(f"{event.kind}: {event.text}\n" for event in table.events if event.unless is None)
        if table.state.date != date:
            date = table.state.date
            print(f"{game.scenario}: date {date + 1} begins, with {unnamed} pieces unaccounted for", flush=True)
    return decisions, unnamed


def play(campaign, seed, folder):
    """Returns whether there was a verdict, and how many pieces no event accounts for."""
    turns, started = "full" if campaign == IN_FULL else CUT, process_time()
    game = bridgehead.new_game(campaign, seed=seed, record_history=False, turns=turns)
    stem = folder / campaign.replace("/", "-")
    try:
        with stem.with_suffix(".txt").open("w", encoding="utf-8") as log:
            decisions, unnamed = _play_out(game, seed, log)
    except Exception:  # one fault must not cost the other campaigns
        game.save(stem.with_suffix(".bridgehead"))
        print(f"{campaign} faulted, and is saved beside its log.\n{traceback.format_exc()}", flush=True)
        return False, 0
    verdict = [event.text for event in game.position.table.events if event.kind == "result"]
    cost = f"{decisions:,} decisions, {unnamed} pieces unaccounted for, {process_time() - started:.0f} s"
    print(f"{campaign}: {cost}.", *verdict, flush=True)
    return bool(verdict), unnamed


def figures(campaigns, seed, jobs, folder):
    with ProcessPoolExecutor(jobs, initializer=collect_seldom) as pool:
        verdicts, unnamed = map(sum, zip(*pool.map(partial(play, seed=seed, folder=folder), campaigns), strict=True))
    yield Figure("Campaigns played to a verdict", verdicts, f"of {len(campaigns)}", at_least=len(campaigns))
    yield Figure("Pieces gained or lost without an event", unnamed, "", under=1)


if __name__ == "__main__":
    every = [one.id for one in bridgehead.catalog.briefings() if (one.system, one.kind) == ("squad", "campaign")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("campaigns", nargs="*", default=every, metavar="ID", help="all, if none is named")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--logs", type=Path, metavar="FOLDER", help="for the logs, if not a new temporary one")
    arguments = parser.parse_args()
    logs = arguments.logs or Path(mkdtemp(prefix="campaigns-"))
    logs.mkdir(parents=True, exist_ok=True)
    print(f"The logs go to {logs}.")
    print(f"{IN_FULL} in full, and any other with firefights of {CUT} turns; {machine()}", flush=True)
    sys.exit(report(figures(arguments.campaigns, arguments.seed, arguments.jobs, logs)))
