"""Finds the squad veteran's weights by self-play.

In each game both sides play with every weight shaken at random. A regression then says which way each should go.
"""

import argparse
import math
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import mean

import msgspec
import numpy as np
import tomli_w

import bridgehead
from bridgehead.core.bots import Bot
from bridgehead.core.dice import Dice, seeded
from bridgehead.core.game import Game
from bridgehead.lab.workers import collect_seldom, cores
from bridgehead.systems.squad import victory
from bridgehead.systems.squad.bots.veteran.play import veteran
from bridgehead.systems.squad.bots.veteran.temper import FILE, Seasoning, tempers
from bridgehead.systems.squad.bots.worth import BREAK, PIN, worth

BATTLES = [
    *["berlin/jail-break", "berlin/moabit-mayhem", "tractor-works/retro-6"] * 2,
    *("berlin/clearing-the-back-40", "berlin/clearing-the-station", "tractor-works/retro-3"),
    "tractor-works/rattenkrieg",
]
FACTOR = 1.7  # a step, for a weight that cannot be negative
STEPS = {"garrison": 0.06, "neighbours": 0.035, "leader": 0.05, "height": 0.04, "nearness": 0.3, "storming": 0.15}
STEPS |= {"rush": 0.2, "bayonet": 0.12, "focus": 0.8, "crowding": 0.03, "nerve": 0.15, "outposts": 0.2}
SHARES = {"nerve", "outposts", "sharing"}
HEADING = "# Written by `make temper`. The weights are explained in bots/temper.py and bots/veteran/temper.py.\n\n"
FEWEST = 300  # games
DOUBT = 0.7  # standard errors, within which a gain is taken for noise
REROLLS = 3
RUN = 10  # games of one battle in a row, while its sight lines are in the caches


def scaled(name, value):
    """A weight, counted in steps."""
    return value / STEPS[name] if name in STEPS else math.log(value, FACTOR)


def unscaled(name, steps):
    value = steps * STEPS[name] if name in STEPS else FACTOR**steps
    return min(1, max(0, value)) if name in SHARES else value


def shaken(temper, rng):
    weights = msgspec.structs.asdict(temper).items()
    return {name: unscaled(name, scaled(name, value) + rng.choice((-1, 1))) for name, value in weights}


def strength(table):
    """The attacker's, less the defender's."""
    attacker = table.setting.attacker
    units = table.state.units.values()
    left = 0.5 * sum(table.types[kind].points for kind in table.state.left.get(attacker, ()))
    shares = ((1 - BREAK * u.broken - PIN * u.pinned) * (1 if u.side == attacker else -1) for u in units)
    return left + sum(share * worth(table, unit) for share, unit in zip(shares, units, strict=True))


def act(game, action):
    """Returns the attacker's luck: how much better the action turns out than it does with other dice."""
    before = game.position
    game.act(action)
    after, others = game.position.table, []
    if after.dice.drawn == before.table.dice.drawn:
        return 0
    for number in range(REROLLS):
        twin = Game(game.rules, before._replace(table=before.table.copy()))
        twin.position.table.dice = Dice(seeded(f"{before.table.dice.drawn}:{game.dice_hash}:{number}"))
        twin.act(action)
        others.append(strength(twin.position.table))
    return strength(after) - mean(others)


def play(seed):
    scenario, rng = BATTLES[seed // RUN % len(BATTLES)], Random(seed)
    game, luck = bridgehead.new_game(scenario, seed=seed, record_history=False), 0
    attacker = game.position.table.setting.attacker
    weights = {role: shaken(temper, rng) for role, temper in tempers().items()}
    bots = {role: Bot("veteran", seed, partial(veteran, temper=Seasoning(**weights[role]))) for role in weights}
    while side := game.to_act:
        luck += act(game, bots["attack" if side == attacker else "defence"].choose(game))
    table = game.position.table
    score = victory.score(table)
    margin = (score.points - score.needed + 0.5) * (1 if score.side == attacker else -1)
    result = {"won": attacker in game.winners, "margin": margin, "strength": strength(table), "luck": luck}
    return {"scenario": scenario, "seed": seed, **result, **weights}


def outcomes(games):
    """How well the attacker did in each, on one scale for all battles, and with his luck taken out."""
    found = np.zeros(len(games))
    for scenario in {game["scenario"] for game in games}:
        rows = [index for index, game in enumerate(games) if game["scenario"] == scenario]
        won, margin, force, luck = (
            np.array([games[row][key] for row in rows], float) for key in ("won", "margin", "strength", "luck")
        )
        merit = 0.7 * won + 0.4 * standard(np.tanh(margin / 1.5 / np.abs(margin).mean())) + 0.35 * standard(force)
        found[rows] = merit - np.polyval(np.polyfit(luck, merit, 1), luck)
    return found


def standard(values):
    return (values - values.mean()) / (values.std() or 1)


def improved(games):
    """Each weight goes up to a step the way that paid, if the gain stands out from the noise."""
    weights = [(role, name) for role in tempers() for name in Seasoning.__struct_fields__]
    tried = np.array([[scaled(name, game[role][name]) for role, name in weights] for game in games])
    tried, results = tried - tried.mean(axis=0), outcomes(games)
    slopes = np.linalg.lstsq(tried, results)[0]
    noise = (results - tried @ slopes).std() / math.sqrt(len(games) - len(weights))
    found = msgspec.to_builtins(tempers())
    for (role, name), slope in zip(weights, slopes / noise, strict=True):
        step = math.copysign(min(1, max(0, abs(slope) - DOUBT) / 2), slope if role == "attack" else -slope)
        found[role][name] = round(unscaled(name, scaled(name, found[role][name]) + step), 3)
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help=f"at least {FEWEST}")
    parser.add_argument("--seed", type=int, default=10_000, help="of the first game; keep clear of those for measuring")
    asked = parser.parse_args()
    if asked.games < FEWEST:
        parser.error(f"Fewer than {FEWEST} games say nothing about so many weights.")
    with ProcessPoolExecutor(cores(), initializer=collect_seldom) as pool:
        played = list(pool.map(play, range(asked.seed, asked.seed + asked.games), chunksize=RUN))
    FILE.write_text(HEADING + tomli_w.dumps(improved(played)), "utf-8")
    print(f"Wrote {FILE}. Measure the new weights with: make acceptance-veteran ARGS=squad")
