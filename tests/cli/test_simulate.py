import json
import re
import subprocess
import sys
from collections import Counter

import pytest

import bridgehead
from bridgehead import catalog
from bridgehead.core.bots import Bot
from bridgehead.lab import games, simulation

SCENARIO = "berlin/jail-break"
RANDOM = f"simulate {SCENARIO} --bot german=random --bot russian=random"
IDLE = f"simulate {SCENARIO} --bot german=idle --bot russian=idle"


def test_a_batch_is_its_games_played_one_by_one_however_it_is_split(ask):
    wins, decisions, seen = Counter(german=0, russian=0), 0, set()
    for seed in (5, 6, 7):
        game, bot = bridgehead.new_game(SCENARIO, seed=seed), bridgehead.bot("random", seed=seed)
        while game.to_act is not None:
            game.act(bot.choose(game))
            decisions += 1
        wins.update(game.winners)
        seen |= {event.rule for event in game.log(None)}
    alone, split = (ask(f"{RANDOM} --games 3 --seed 5 --jobs {jobs}") for jobs in (1, 2))
    assert list(alone) == ["games", "wins", "draws", "decisions", "seconds", "rules"]
    assert (alone["games"], alone["wins"], alone["draws"], alone["decisions"]) == (3, dict(wins), 0, decisions)
    assert seen <= set(alone["rules"]) <= set(catalog.rulebook())
    assert split | {"seconds": 0} == alone | {"seconds": 0}


def test_options_reach_the_games():
    plan = simulation.make_plan(SCENARIO, {}, {"handicap": "german"})
    assert plan.content == bridgehead.new_game(SCENARIO, handicap="german").rules.content
    assert plan.content != bridgehead.new_game(SCENARIO).rules.content


def failing(monkeypatch, error, seed, decision):
    """Has every bot raise at one decision of one game. Returns the seeds of the games that are begun."""
    choose, begun = Bot.choose, []

    def fails(bot, game, side):
        number = sum(map(game.decision, game.sides))
        begun.extend([bot.seed] * (number == 0))
        if (bot.seed, number) == (seed, decision):
            raise error
        return choose(bot, game, side)

    monkeypatch.setattr(Bot, "choose", fails)
    return begun


def test_a_faulting_game_is_reported_and_saved_and_the_rest_are_kept(run, monkeypatch):
    failing(monkeypatch, KeyError("lost"), seed=12, decision=5)
    done = run(f"{IDLE} --games 3 --seed 11 --jobs 1 --json")
    assert (done.status, json.loads(done.out)["games"]) == (1, 2)
    (message,) = done.err.splitlines()
    assert "1 of 3 games faulted" in message
    assert "Seed 12: after 5 decisions, KeyError" in message
    saved = bridgehead.load(re.search(r"saved as (.*)\)", message)[1])
    assert sum(map(saved.decision, saved.sides)) == 5
    assert saved.dice_hash == bridgehead.new_game(SCENARIO, seed=12).dice_hash
    assert saved.log(None)


def test_a_game_that_does_not_end_is_a_fault(run, monkeypatch):
    monkeypatch.setattr(games, "MAX_DECISIONS", 3)
    monkeypatch.setattr("bridgehead.cli.simulate.FAULTS_NAMED", 2)
    done = run(f"{IDLE} --games 3 --jobs 1")
    assert done.status == 1
    assert "(seed 1, 2 and 1 more)" in done.err
    assert "does not end" in done.err


@pytest.mark.parametrize(("flag", "played"), [("", [3]), ("--fresh", [1, 2, 3])])
def test_an_interrupted_batch_resumes_with_the_same_result(run, ask, monkeypatch, data_folder, flag, played):
    line = "simulate barbarossa/campaign --bot axis=idle --bot allied=idle --games 3 --jobs 1"
    whole = ask(line)
    with monkeypatch.context() as patch:
        failing(patch, KeyboardInterrupt(), seed=3, decision=2)
        stopped = run(line)
        assert stopped.status == 130 and "the same command resumes" in stopped.err
    (journal,) = data_folder.rglob("*.jsonl")
    journal.write_bytes(journal.read_bytes() + b'\n{"seed": 3, "winn')  # as a crash in mid-write leaves it
    begun = failing(monkeypatch, None, seed=0, decision=0)
    done = run(f"{line} --json {flag}")
    assert begun == played
    assert json.loads(done.out) | {"seconds": 0} == whole | {"seconds": 0}
    assert ("Resuming" in done.err) == (not flag)
    assert not journal.exists()


@pytest.mark.parametrize("flag", ["", "--fresh"])
def test_a_batch_of_other_seeds_leaves_an_interrupted_one_alone(run, monkeypatch, data_folder, flag):
    line = "simulate barbarossa/campaign --bot axis=idle --bot allied=idle --jobs 1"
    with monkeypatch.context() as patch:
        failing(patch, KeyboardInterrupt(), seed=2, decision=2)
        run(f"{line} --games 2")
    assert not run(f"{line} --games 1 --seed 9 {flag}").err
    begun = failing(monkeypatch, None, seed=0, decision=0)
    run(f"{line} --games 2")
    assert begun == [2]
    assert not list(data_folder.rglob("lab/*"))


def test_workers_end_with_a_caller_that_is_killed():
    script = """
import os
from bridgehead.lab import simulation
plan = simulation.make_plan("barbarossa/campaign", {"axis": "idle", "allied": "idle"}, {})
simulation.simulate(plan, 100, jobs=2, on_game=lambda _: os._exit(9))
"""
    # The workers share its output, which closes only when the last of them has gone.
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60, check=False).returncode == 9


def test_the_report_has_a_batch_for_each_handicap(run, tmp_path):
    page = tmp_path / "report.html"
    assert run(f"{IDLE} --games 1 --report {page}").status == 0
    html = page.read_text(encoding="utf-8")
    # The Russians must attack, so idle Germans win under every handicap.
    assert len(re.findall(r"German <small>idle</small></th>\s*<td>1 of 1</td>", html)) == 3
    assert re.findall("<h3>(.*)</h3>", html) == ["German", "Russian"]


def test_a_report_that_cannot_be_written_is_refused_before_any_game(run, tmp_path, monkeypatch):
    begun = failing(monkeypatch, None, seed=0, decision=0)
    done = run(f"{IDLE} --jobs 1 --report {tmp_path}/missing/report.html")
    assert (done.status, begun) == (1, [])
    assert "a folder that exists" in done.err


def test_a_campaign_tells_how_far_it_has_come(run, monkeypatch):
    monkeypatch.setattr("bridgehead.lab.games.PULSE", 0)
    monkeypatch.setattr("bridgehead.cli.simulate.QUIET_SECONDS", -1)
    done = run("simulate grain-elevator/cg1 --games 1 --option turns=1 --bot german=idle --bot russian=idle")
    lines = [line.removeprefix("Played 0 of 1 games. ") for line in dict.fromkeys(done.err.splitlines())]
    assert lines == [f"Seed 1: date 1 of 4, {stage}." for stage in ("refit", "set-up", "turn 1 of 1")]
