"""How much a searching bot may think: a fixed amount of work, so that games repeat, or so many seconds."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from time import thread_time
from typing import NamedTuple, TypeVar

T = TypeVar("T")

SHARE = 0.5  # of the time left, for any one decision, since more may follow
KEPT = 0.2  # of the whole time, for the decisions that have to be made without a search


class Effort(NamedTuple):
    """What one decision may cost."""

    scale: float = 1.0  # times the usual work
    deadline: float | None = None  # by the thread's own clock, so that a busy machine does not weaken the play

    def afford(self, items: Iterable[T], usual: int) -> Iterator[T]:
        for item in islice(items, max(1, round(usual * self.scale))):
            yield item
            if self.deadline is not None and thread_time() >= self.deadline:
                return


USUAL = Effort()


class Clock:
    """One side's time for a spell of play, such as a player turn."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._spell: Hashable = None
        self._left = seconds
        self._started = 0.0

    def start(self, spell: Hashable, usual_seconds: float) -> Effort:
        if spell != self._spell:
            self._spell, self._left = spell, self._seconds
        self._started = thread_time()
        return Effort(self._seconds / usual_seconds, self._started + SHARE * (self._left - KEPT * self._seconds))

    def stop(self) -> None:
        self._left -= thread_time() - self._started
