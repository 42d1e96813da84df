"""Samples of choices: their variety, and drawing one choice without working out the rest."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from bridgehead.core.actions import Action

T = TypeVar("T")

# A part of a decision's choices, not yet worked out. It gives legal actions, perhaps none, and the same ones whichever
# other slots are worked out. One that usually gives several is listed several times, to be drawn as often.
Slot = Callable[[], Iterable[Action]]


class Sampler:
    """A linear congruential generator: repeatable, and far quicker to seed than `Random`. Never use it for dice."""

    __slots__ = ("_state",)

    def __init__(self, seed: int) -> None:
        self._state = seed * 0x9E3779B97F4A7C15

    def below(self, limit: int) -> int:
        self._state = state = (self._state * 6364136223846793005 + 1442695040888963407) & 0xFFFFFFFFFFFFFFFF
        return (state >> 33) % limit

    def fork(self) -> "Sampler":
        """A sampler for one slot, so that its draws do not shift those of the others."""
        return Sampler(self.below(1 << 31))

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def turned(self, items: Sequence[T]) -> list[T]:
        """All the items, from a varied start."""
        start = self.below(len(items)) if len(items) > 1 else 0
        return [*items[start:], *items[:start]]

    def some(self, items: Sequence[T], most: int) -> list[T]:
        """Up to `most` different items."""
        if not items:
            return []
        pool = list(items)
        return [pool.pop(self.below(len(pool))) for _ in range(min(most, len(pool)))]


def given(*actions: Action) -> Slot:
    """A slot for actions that are known to be legal."""
    return actions.__iter__


def all_of(slots: Iterable[Slot]) -> list[Action]:
    return list(dict.fromkeys([action for slot in dict.fromkeys(slots) for action in slot()]))


def one_of(slots: Sequence[Slot], rng: Sampler) -> Action:
    """An action from the first slot drawn that has any."""
    while not (found := list((slot := rng.choice(slots))())):
        slots = [other for other in slots if other is not slot]
    return rng.choice(found)
