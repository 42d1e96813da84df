"""The self-play that finds the squad veteran's weights."""

from random import Random

import pytest

from bench import temper
from bridgehead.systems.squad.bots.veteran.temper import tempers


def made_up_game(rng):
    """A more fearful attacker does better, and so does a less patient defender."""
    weights = {role: temper.shaken(usual, rng) for role, usual in tempers().items()}
    fearful = weights["attack"]["dread"] > tempers()["attack"].dread
    patient = weights["defence"]["patience"] > tempers()["defence"].patience
    luck = rng.gauss(0, 1)
    margin = fearful + patient - 1 + luck + rng.gauss(0, 0.5)
    return {"scenario": "any", "won": margin > 0, "margin": margin, "strength": margin, "luck": luck, **weights}


def test_a_weight_that_pays_goes_a_step_that_way_for_its_own_side():
    rng = Random(1)
    found = temper.improved([made_up_game(rng) for _ in range(temper.FEWEST)])
    assert found["attack"]["dread"] == pytest.approx(tempers()["attack"].dread * temper.FACTOR, abs=0.001)
    assert found["defence"]["patience"] == pytest.approx(tempers()["defence"].patience / temper.FACTOR, abs=0.001)
