"""A searching bot's budget. The clock here is one that the test moves."""

from itertools import count

import pytest

import bridgehead
from bridgehead.core import effort
from bridgehead.core.bots import Bot
from tests.core.play import at_first_turn
from tests.suite.cards import Pass


class Searcher:
    """Would try 8 lines of play, each of which takes `cost` seconds."""

    def __init__(self, monkeypatch, cost):
        self.now, self.cost, self.tried = 0.0, cost, []
        monkeypatch.setattr(effort, "thread_time", lambda: self.now)

    def __call__(self, seat):
        self.tried.append(0)
        for _ in seat.afford(count(), 8):
            self.now += self.cost
            self.tried[-1] += 1
        return Pass()


@pytest.mark.parametrize(("seconds", "tried"), [(None, 8), (2, 8), (1, 4), (15, 60), (0.001, 1)])
def test_the_work_grows_with_the_seconds_given(monkeypatch, seconds, tried):
    searcher = Searcher(monkeypatch, cost=0)
    Bot("searcher", strategy=searcher, seconds=seconds).choose(at_first_turn())
    assert searcher.tried == [tried]


def test_without_a_clock_a_slow_machine_does_the_same_work(monkeypatch):
    searcher = Searcher(monkeypatch, cost=100)
    Bot("searcher", strategy=searcher).choose(at_first_turn())
    assert searcher.tried == [8]


def test_a_decision_takes_half_of_what_can_be_spared_and_a_new_turn_starts_afresh(monkeypatch):
    searcher, game = Searcher(monkeypatch, cost=0.25), at_first_turn()
    bot = Bot("searcher", strategy=searcher, seconds=2)
    for _ in range(5):
        bot.choose(game)
    while game.view(None).track.turn == 1 or "red" not in game.waiting:
        game.act(game.choices()[0])
    bot.choose(game, "red")
    assert searcher.tried == [4, 2, 1, 1, 1, 4]


def test_a_fifth_of_the_time_is_kept_for_decisions_without_a_search(monkeypatch):
    searcher = Searcher(monkeypatch, cost=0.15)
    Bot("searcher", strategy=searcher, seconds=2).choose(at_first_turn())
    assert searcher.tried == [6]  # half of 1.6 s has passed after the sixth, and half of 2 s only after the seventh


@pytest.mark.parametrize("seconds", [0, -1, 601, float("nan"), "2", True])
def test_senseless_seconds_are_refused(seconds):
    with pytest.raises(bridgehead.BadOption, match="above 0 and at most 600"):
        bridgehead.bot("veteran", seconds=seconds)
