"""Everything playable passes the suite. `make soak` sets BRIDGEHEAD_SOAK to the number of games of each."""

import os
from itertools import accumulate

import pytest

from tests.suite import trial, twins
from tests.suite.subjects import CAMPAIGNS, card_subject, catalog_subjects

SOAK = int(os.environ.get("BRIDGEHEAD_SOAK", 0))
CARDS = card_subject()
SUBJECTS = [CARDS, *(one for one in catalog_subjects() if SOAK or one.id not in CAMPAIGNS)]  # see test_campaigns.py
OPENING = 50  # decisions


def is_thorough(subject):
    """Short of a soak, each module's first game gets every check to its end, and the rest just play their opening."""
    first_of_module = next(one for one in SUBJECTS if one.id.partition("/")[0] == subject.id.partition("/")[0])
    return bool(SOAK) or subject is first_of_module


SECRETIVE = [one for one in SUBJECTS if is_thorough(one) and one.set_up_twins]


def games(subjects):
    runs = [(one, seed) for one in subjects for seed in range(1, (SOAK or (3 if one is CARDS else 1)) + 1)]
    cases = [
        pytest.param(one, seed, id=f"{one.id}-{seed}", marks=() if is_thorough(one) else pytest.mark.long)
        for one, seed in runs
    ]
    return pytest.mark.parametrize(("subject", "seed"), cases)


def share(subject, of_a_battle):
    """How many decisions get the slow checks. The card game is short enough for all of them to."""
    return 1.0 if subject is CARDS else of_a_battle


@games(SUBJECTS)
def test_random_play(subject, seed, tmp_path):
    stop = None if is_thorough(subject) else OPENING
    played = trial.play(subject, seed, tmp_path, probe_share=share(subject, 0.03), stop=stop)
    assert played.probed.total() >= 5


@games(SECRETIVE)
def test_twins_from_secret_set_ups(subject, seed, tmp_path):
    # Any one pair may have its secret revealed early, and fairly, so pairs are made until enough has been compared.
    lengths = (twins.by_set_up(subject, 25 * seed + n, tmp_path, probe_share=share(subject, 0.1)) for n in range(25))
    assert any(compared >= 300 for compared in accumulate(lengths))


@games(SECRETIVE)
def test_twins_from_redeals(subject, seed, tmp_path):
    shares = {"start_share": share(subject, 0.03), "probe_share": 0.1}
    lengths = (twins.by_redeal(subject, seed + 1000 * n, tmp_path, **shares) for n in range(10))
    assert any(compared >= 30 for compared in accumulate(lengths))
