"""Everything unfinished is a step on a stack. Steps hold ids and numbers only, so a game can be saved anywhere."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from bridgehead.core.actions import Action, verb
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Side
from bridgehead.core.sampling import Sampler, Slot, all_of, one_of
from bridgehead.core.tags import Family
from bridgehead.core.views import Options, Preview, Prompt

T = TypeVar("T")

MAX_CHOICES = 64


class Step(Struct, Generic[T], frozen=True, tag_field="step", omit_defaults=True):
    """Runs by itself once it is on top. It is off the stack by then. Subclasses are tagged `<system>.<name>`."""

    def run(self, game: T) -> None:
        """For a decision, this is what happens when nobody needs to be asked."""


class Decision(Step[T], frozen=True):
    """Asks one or more sides. All but `apply` and `run` leave the game as it is."""

    def waiting(self, game: T) -> tuple[Side, ...]:
        """Who is asked. This must follow from what their opponents know."""
        raise NotImplementedError

    def prompt(self, game: T, side: Side) -> Prompt:
        raise NotImplementedError

    def choices(self, game: T, side: Side) -> Sequence[Action]:
        """Every legal action, or a sample of at most `MAX_CHOICES`. The most passive comes first."""
        if not (slots := self.slots(game, side)):
            raise NotImplementedError(f"{type(self).__name__} gives neither choices nor slots.")
        return all_of(slots)[:MAX_CHOICES]

    def slots(self, game: T, side: Side) -> Sequence[Slot]:
        """Override this in place of `choices` where they are costly. They must not all be empty."""
        return ()

    def pick(self, game: T, side: Side, number: int) -> Action:
        """One of the choices, as settled by a large random number."""
        if slots := self.slots(game, side):
            return one_of(slots, Sampler(number))
        choices = self.choices(game, side)
        return choices[number % len(choices)]

    def passive(self, game: T, side: Side) -> Action:
        """The first of the choices."""
        if slots := self.slots(game, side):
            return next(action for slot in slots for action in slot())
        return self.choices(game, side)[0]

    def check(self, game: T, side: Side, action: Action) -> None:
        """Raise `IllegalAction` unless the action is legal."""
        if action not in self.choices(game, side):
            raise self.not_now(game, side, action)

    def apply(self, game: T, side: Side, action: Action) -> None:
        """Carry out a legal action. The step is off the stack, and pushes itself to be asked again."""
        raise NotImplementedError

    def options(self, game: T, side: Side, pieces: tuple[str, ...]) -> Options:
        return Options()

    def preview(self, game: T, side: Side, action: Action) -> Preview | None:
        return None

    def attempt(self, game: T, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        """The action that a click on a place would mean, legal or not, so that the gate can explain a refusal."""
        return None

    def not_now(self, game: T, side: Side, action: Action) -> IllegalAction:
        prompt = self.prompt(game, side)
        return IllegalAction(f"That {verb(action)} is not one of the choices now. {prompt.text}", prompt.rule)


_STEPS: Family[Step[object]] = Family(Step)


def step_from_data(data: dict[str, object]) -> Step[object]:
    kind = _STEPS.find(data.get("step"))
    if kind is None:
        raise ValueError(f"unknown step {data.get('step')!r}")
    return msgspec.convert(data, kind)
