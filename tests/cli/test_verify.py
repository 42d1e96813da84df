"""Rule umpire.dice: anyone can check a finished game's rolls."""

import gzip
import json

import pytest

import bridgehead
from bridgehead.core.actions import Concede


@pytest.fixture(scope="module")
def finished():
    game, bot = bridgehead.new_game("tjerkassy/krupki", seed=1), bridgehead.bot("idle")
    while game.view(None).track.turn < 2:
        game.act(bot.choose(game))
    game.act(Concede(), "german")
    return game


@pytest.fixture
def file(finished, tmp_path):
    finished.save(tmp_path / "over.bridgehead")
    return tmp_path / "over.bridgehead"


def test_an_honest_game_checks_out(run, ask, finished, file):
    logged = {roll for side in finished.sides for event in finished.log(side) for roll in event.rolls}
    found = ask(f"verify {file} --hash {finished.dice_hash.upper()}")
    assert (found["rolls"], found["unlogged"], found["faults"]) == (len(logged), 0, []) and len(logged) >= 10
    assert finished.dice_hash in run(f"verify {file}").out


def change_a_die(rolls):
    rolls[0]["dice"][0] = rolls[0]["dice"][0] % 2 + 1


def roll_again(rolls):
    rolls[-1].update(rolls[0])


@pytest.mark.parametrize(("cheat", "words"), [(change_a_die, "but the secret gives"), (roll_again, "rolled before")])
def test_a_tampered_roll_is_named(run, file, cheat, words):
    save = json.loads(gzip.decompress(file.read_bytes()))
    cheat([roll for frame in save["history"] for event in frame.get("events", ()) for roll in event.get("rolls", ())])
    file.write_text(json.dumps(save))
    done = run(f"verify {file}")
    assert done.status == 1 and words in done.out and "do not check out" in done.err


def test_a_log_with_a_roll_left_out_does_not_pass(run, file):
    save = json.loads(gzip.decompress(file.read_bytes()))
    for event in next(f for f in save["history"] if any("rolls" in e for e in f.get("events", ())))["events"]:
        event.pop("rolls", None)
    file.write_text(json.dumps(save))
    done = run(f"verify {file}")
    assert done.status == 1 and "The log leaves out" in done.out


def test_a_swapped_secret_is_caught_by_the_hash_from_the_start(run, file):
    done = run(f"verify {file} --hash {bridgehead.new_game('tjerkassy/krupki', seed=2).dice_hash}")
    assert done.status == 1 and "not the one whose hash was shown" in done.out


@pytest.mark.parametrize(("dice", "words"), [(None, "not over"), ("typed", "typed in")])
def test_a_game_that_cannot_be_checked_is_refused(run, tmp_path, dice, words):
    bridgehead.new_game("tjerkassy/krupki", dice=dice).save(tmp_path / "game")
    done = run(f"verify {tmp_path / 'game'}")
    assert (done.status, done.out) == (1, "") and words in done.err
