"""Computer players. A strategy gets a seat, which shows it one side's knowledge and nothing more."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from hashlib import blake2b
from random import Random
from typing import TypeVar

from msgspec import Struct

from bridgehead.core.actions import Action, Answer, EnterDice
from bridgehead.core.effort import USUAL, Clock, Effort
from bridgehead.core.errors import BadOption, IllegalAction, unknown
from bridgehead.core.events import Side
from bridgehead.core.game import Game
from bridgehead.core.position import DiceWait
from bridgehead.core.views import View

T = TypeVar("T")

MAX_SECONDS = 600


class Seat:
    """One side's window on a game, for one decision."""

    def __init__(
        self, game: Game, side: Side, seed: int, group: tuple[str, ...] | None = None, effort: Effort = USUAL
    ) -> None:
        self._game = game
        self._effort = effort
        self.side = side
        self.seed = seed
        self.group = group  # the only pieces to give orders to, when a player has handed over just those

    @property
    def whim(self) -> int:
        """A number drawn from the decision, so that a bot needs no memory and plays the same after a restart."""
        key = f"{self.seed}:{self.side}:{self._game.decision(self.side)}"
        return int.from_bytes(blake2b(key.encode(), digest_size=8).digest(), "big")

    @cached_property
    def view(self) -> View:
        return self._game.view(self.side)

    def choices(self) -> list[Action]:
        return self._game.choices(self.side)

    def any_choice(self) -> Action:
        """One of the choices, by whim. The others may never be worked out, so this is quicker than listing them."""
        now = self._game.position
        if step := now.asking(self.side):
            return step.pick(now.table, self.side, self.whim)
        choices = self.choices()
        return choices[self.whim % len(choices)]

    def first_choice(self) -> Action:
        """The most passive choice."""
        now = self._game.position
        step = now.asking(self.side)
        return step.passive(now.table, self.side) if step else self.choices()[0]

    def redeal(self, seed: int) -> Game:
        return self._game.redeal(self.side, seed)

    def afford(self, items: Iterable[T], usual: int) -> Iterator[T]:
        """As many of the items as the bot's budget allows: always the first, and `usual` of them without a clock."""
        return self._effort.afford(items, usual)


class Hint(Struct, frozen=True, omit_defaults=True):
    """What `veteran` would do, and why."""

    action: Action
    text: str  # the action in a few words
    reason: str  # a sentence
    pieces: tuple[str, ...] = ()  # those of the side that it uses
    at: str | None = None  # the place that it aims at
    path: tuple[str, ...] = ()


Strategy = Callable[[Seat], Action]


def at_random(seat: Seat) -> Action:
    return seat.any_choice()


def idly(seat: Seat) -> Action:
    return seat.first_choice()


COMMON: dict[str, Strategy] = {"random": at_random, "idle": idly}


class Bot:
    def __init__(
        self, name: str, seed: int = 0, strategy: Strategy | None = None, *, seconds: float | None = None
    ) -> None:
        """Without a strategy, it plays by the one of that name in each game's system.

        A bot that searches takes about `seconds` for a player turn. Without them it does a fixed amount of work.
        """
        if seconds is not None and not (type(seconds) in (int, float) and 0 < seconds <= MAX_SECONDS):
            raise BadOption(f"A bot's seconds must be a number above 0 and at most {MAX_SECONDS}, not {seconds!r}.")
        self.name = name
        self.seed = seed
        self.seconds = seconds
        self._strategy = strategy
        self._clocks: dict[Side, Clock] = {}

    def choose(self, game: Game, side: Side | None = None, group: Iterable[str] | None = None) -> Action:
        """An action for the side to act. Given a group, it orders only those pieces, and then declines."""
        side = _actor(game, side)
        pieces = None if group is None else tuple(group)
        pause = game.position.pause
        if isinstance(pause, DiceWait):
            rng = Random(Seat(game, side, self.seed).whim)
            return EnterDice(tuple(rng.randint(1, pause.faces) for _ in range(pause.count)))
        if pause:
            return Answer(True)  # the computer grants a solo player's rulings
        strategy = self._strategy or COMMON.get(self.name) or game.rules.strategies.get(self.name)
        if strategy is None:
            raise unknown("bot for this game", self.name, [*COMMON, *game.rules.strategies])
        if self.seconds is None:
            return strategy(Seat(game, side, self.seed, pieces))
        clock = self._clocks.setdefault(side, Clock(self.seconds))
        effort = clock.start(game.position.table.spell(), game.rules.usual_seconds)
        try:
            return strategy(Seat(game, side, self.seed, pieces, effort))
        finally:
            clock.stop()


def hint(game: Game, side: Side | None = None) -> Hint:
    """What `veteran` would do in the side's place, knowing only what the side knows. The game is left as it is."""
    side = _actor(game, side)
    if game.position.pause:
        raise IllegalAction(f"Answer this first: {game.position.pause.prompt().text}")
    return game.rules.hint(Seat(game, side, 0))


def _actor(game: Game, side: Side | None) -> Side:
    side = side or game.to_act
    if side is None or side not in game.waiting:
        raise IllegalAction("The game is over." if not game.waiting else f"The {side} side is not to act now.")
    return side
