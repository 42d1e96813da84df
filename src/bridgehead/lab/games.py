"""One game of a batch. It depends on its plan and seed alone, so it may be played anywhere."""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec import Struct

from bridgehead import catalog
from bridgehead.core import saves
from bridgehead.core.actions import Action
from bridgehead.core.dice import source_for
from bridgehead.core.errors import BridgeheadError, unknown
from bridgehead.core.events import Side
from bridgehead.core.game import Game
from bridgehead.lab.gauges import Gauge, length, stage

DEFAULT_BOT = "regular"
MAX_DECISIONS = 50_000  # in a battle
CAMPAIGN_BATTLES = 40
PULSE = 2.0  # seconds between a long game's words on how far it has come

OnWay = Callable[[str], object]


class Plan(Struct, frozen=True):
    """What to play. It holds the resolved scenario, so a worker needs none of the player's files."""

    scenario: str
    bots: dict[Side, str]
    options: dict[str, str]
    system: str
    content: bytes
    most: int  # decisions, past which a game is taken never to end
    seconds: float | None = None  # of thought in a player turn; without them, games repeat


class Outcome(Struct, frozen=True):
    """With a `fault`, the game was not finished, and `save` holds it as it stood."""

    seed: int
    winners: tuple[Side, ...] = ()
    decisions: int = 0
    turns: int = 0
    rules: dict[str, int] = {}
    losses: dict[Side, float] = {}
    attacks: dict[str, int] = {}  # by place
    fault: str = ""
    save: bytes = b""


def make_plan(
    scenario: str, bots: Mapping[Side, str], options: Mapping[str, str], seconds: float | None = None
) -> Plan:
    """Check every name now, so that a slip of the keyboard is not reported as a batch of faulty games."""
    briefing = catalog.briefing(catalog.named(scenario))
    known = [option.name for option in briefing.options]
    for name in options:
        if name not in known:
            raise unknown(f"option of {briefing.id}", name, known)
    rules = catalog.rules_for(catalog.named(scenario), **options)
    for side in bots:
        if side not in rules.sides:
            raise unknown("side", side, rules.sides)
    players = {side: catalog.bot(bots.get(side, DEFAULT_BOT), seconds=seconds).name for side in rules.sides}
    most = MAX_DECISIONS * (CAMPAIGN_BATTLES if briefing.kind == "campaign" else 1)
    return Plan(scenario, players, dict(options), rules.system, rules.content, most, seconds)


def play(plan: Plan, seed: int, on_way: OnWay | None = None) -> Outcome:
    taken: list[tuple[Action, Side]] = []
    try:
        return _play(plan, seed, taken, on_way)
    except Exception as error:  # one faulty game must not cost the rest of the batch
        fault = f"after {len(taken)} decision{'s' * (len(taken) != 1)}, {type(error).__name__}: {error}"
        return Outcome(seed, decisions=len(taken), fault=fault, save=_save(plan, seed, taken))


def _start(plan: Plan, seed: int, *, record_history: bool) -> Game:
    rules = catalog.rules_from(plan.system, plan.content)
    return Game.start(rules, source_for(seed, None), record_history=record_history)


def _play(plan: Plan, seed: int, taken: list[tuple[Action, Side]], on_way: OnWay | None) -> Outcome:
    game = _start(plan, seed, record_history=False)
    bots = {side: catalog.bot(name, seed, seconds=plan.seconds) for side, name in plan.bots.items()}
    gauge, rules = Gauge(game.rules), Counter[str]()
    told = time.monotonic()
    while True:
        # An event with `unless` is the others' account of one that is counted anyway.
        events = [event for event in game.position.table.events if event.unless is None]
        rules.update(rule for event in events for rule in event.rules())
        gauge.note(game.position.table, events)
        if (side := game.to_act) is None:
            break
        if len(taken) == plan.most:
            raise BridgeheadError("the game does not end")
        if on_way and time.monotonic() - told >= PULSE:
            on_way(f"Seed {seed}: {stage(game.position.table)}")
            told = time.monotonic()
        action = bots[side].choose(game, side)
        game.act(action, side)
        taken.append((action, side))
    table = game.position.table
    return Outcome(seed, game.winners, len(taken), length(table), rules, gauge.losses(table), gauge.attacks)


def _save(plan: Plan, seed: int, taken: list[tuple[Action, Side]]) -> bytes:
    """Games are played without history, so one that faults is played over with it, as far as it will go."""
    try:
        game = _start(plan, seed, record_history=True)
        with suppress(Exception):
            for action, side in taken[:MAX_DECISIONS]:
                game.act(action, side)
        return saves.pack(game.to_save())
    except Exception:  # the fault itself is still reported, with its seed
        return b""
