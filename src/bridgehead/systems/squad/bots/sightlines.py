"""Lines of fire under one state of smoke, light and digging. They outlast a decision, so all pictures share them."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any
from weakref import proxy

from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Loc, hex_of
from bridgehead.systems.squad.bots.worth import Line, line
from bridgehead.systems.squad.elements import night

HORIZON = 14  # hexes: fire from farther off is too slight to be worth tracing a line for
ROOM = 8_000  # sets of answers kept


class Sightlines:
    def __init__(self, game: Battle, dug: dict[Loc, int], smoke: dict[Loc, int]) -> None:
        self._game, self._dug, self._smoke = game, dug, smoke
        self._dark, self._lit = bool(game.scenario.conditions.night), dict[Loc, bool]()
        self._into: dict[Loc, Incoming] = {}
        self._tokens: dict[Hashable, object] = {}
        self._answers: dict[Hashable, dict[Hashable, Any]] = {}

    def line(self, origin: Loc, target: Loc) -> Line | None:
        game = self._game
        # A breach matters little beyond the next hex, and the unbreached board has its lines worked out already.
        near = game.board.breaches and game.board.distance(origin, target) <= 1
        found = line(game.board if near else game.setting.board, origin, target)
        if found and self._dark and found.range > game.state.elements.visibility and not self._is_lit(target):
            return None
        if found and target in self._dug and (extra := self._dug[target] - found.cover) > 0:
            found = found._replace(cover=self._dug[target], bank=found.bank + extra)
        smoke = self._smoke
        if found and smoke and (haze := smoke.get(hex_of(origin), 0) + smoke.get(hex_of(target), 0)):
            found = found._replace(hindrance=found.hindrance + haze, bare=False)
        return found

    def _is_lit(self, loc: Loc) -> bool:
        if loc not in self._lit:
            self._lit[loc] = loc in self._game.state.elements.flashes or night.is_lit(self._game, loc)
        return self._lit[loc]

    def in_reach(self, origin: Loc, target: Loc) -> bool:
        return origin != target and self._game.board.distance(origin, target) <= HORIZON

    def into(self, target: Loc) -> "Incoming":
        if target not in self._into:
            self._into[target] = Incoming(proxy(self), target)  # no cycle, so that old lines go at once
        return self._into[target]

    def token(self, value: Hashable) -> object:
        """Something that stands for a bulky value in a key, and is quick to compare."""
        if len(self._tokens) > ROOM:
            self._tokens = {}
        return self._tokens.setdefault(value, object())

    def answers(self, key: Hashable) -> dict[Hashable, Any]:
        """A place to keep whatever follows from these lines and the key alone."""
        if len(self._answers) > ROOM:
            self._answers = {}
        return self._answers.setdefault(key, {})


class Incoming(dict[Loc, Line | None]):
    """The line into one Location from each other, traced when it is first asked for."""

    def __init__(self, lines: Sightlines, target: Loc) -> None:
        self._lines, self._target = lines, target

    def __missing__(self, origin: Loc) -> Line | None:
        lines, target = self._lines, self._target
        found = self[origin] = lines.line(origin, target) if lines.in_reach(origin, target) else None
        return found


def of(game: Battle, dug: dict[Loc, int], smoke: dict[Loc, int]) -> Sightlines:
    elements, lighting = game.state.elements, None
    if game.scenario.conditions.night:
        burning = tuple(wreck.at for wreck in game.state.wrecks.values() if wreck.burning)
        lighting = elements.visibility, elements.flashes, elements.flares, elements.fires, burning
    board = game.board if game.board.breaches else None
    slot = _slot((game.setting, board, tuple(dug.items()), tuple(smoke.items()), lighting))
    if not slot:
        slot.append(Sightlines(game, dug, smoke))
    return slot[0]


@lru_cache(maxsize=4)
def _slot(conditions: Hashable) -> list[Sightlines]:
    return []
