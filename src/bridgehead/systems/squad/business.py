"""How a subject adds its own actions to a phase's decision, without the phase knowing of them."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from msgspec.structs import replace

from bridgehead.core.actions import Action
from bridgehead.core.events import Side
from bridgehead.core.sampling import Slot
from bridgehead.core.steps import MAX_CHOICES, Decision
from bridgehead.core.views import Mode, Offer, Options, Preview, Prompt

if TYPE_CHECKING:
    from bridgehead.systems.squad.battle import Battle

# "fire" is the prep, defensive and advancing fire phases.
Occasion = Literal["setup", "rally", "fire", "first_fire", "move", "advance"]


class Business:
    """More that a side may do when it is asked. All but `apply` leave the game as it is."""

    occasions: ClassVar[tuple[Occasion, ...]]
    actions: ClassVar[tuple[type[Action], ...]]
    weight: ClassVar[int] = 1  # about how many `choices` it has, when it has any

    def pending(self, game: "Battle", side: Side) -> bool:
        """Whether to stop for this alone. It must follow from what the side's enemy knows."""
        return False

    def pieces(self, game: "Battle", side: Side) -> Iterable[str]:
        """The pieces to light up as able to act."""
        return ()

    def focus(self, game: "Battle", side: Side) -> tuple[str, tuple[str, ...]] | None:
        """A question and selection to put in place of the phase's own, while something is under way."""
        return None

    def other_pieces(self, game: "Battle", side: Side, listed: Collection[str]) -> Iterable[str]:
        """The same, but it may leave out those that are listed already, if they are costly to judge."""
        return self.pieces(game, side)

    def offers(self, game: "Battle", side: Side) -> Iterable[Offer]:
        """Those that need no selection."""
        return ()

    def choices(self, game: "Battle", side: Side) -> Iterable[Action]:
        """A few legal actions for random play, from what the side knows."""
        return ()

    def options(self, game: "Battle", side: Side, pieces: tuple[str, ...]) -> Options:
        """Modes with the same id are joined into one."""
        return Options()

    def attempt(self, game: "Battle", side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        """What a click would mean, if the selection and mode are this business's."""
        return None

    def preview(self, game: "Battle", side: Side, action: Action) -> Preview | None:
        return None

    def check(self, game: "Battle", side: Side, action: Action) -> None:
        raise NotImplementedError

    def apply(self, game: "Battle", side: Side, action: Action) -> None:
        """The decision is already back on the stack, to be asked again after any steps pushed here."""
        raise NotImplementedError


class Joined(Decision["Battle"], frozen=True):
    """A phase's decision with other business. It is made when wanted, and never stored."""

    own: Any
    others: Sequence[Business]

    def prompt(self, game: "Battle", side: Side) -> Prompt:
        asked: Prompt = self.own.prompt(game, side)
        if focus := next(filter(None, (other.focus(game, side) for other in self.others)), None):
            asked = replace(asked, text=focus[0], selected=focus[1])
        offers = [offer for other in self.others for offer in other.offers(game, side)]
        pieces = [piece for other in self.others for piece in other.other_pieces(game, side, asked.pieces)]
        return replace(asked, offers=(*offers, *asked.offers), pieces=tuple(dict.fromkeys((*asked.pieces, *pieces))))

    def choices(self, game: "Battle", side: Side) -> list[Action]:
        more = [action for other in self.others for action in other.choices(game, side)][: MAX_CHOICES // 2]
        return list(dict.fromkeys([*self.own.choices(game, side)[: MAX_CHOICES - len(more)], *more]))

    def slots(self, game: "Battle", side: Side) -> list[Slot]:
        slots = list(self.own.slots(game, side))
        for other in self.others if slots else ():
            slots += [partial(other.choices, game, side)] * other.weight
        return slots

    def passive(self, game: "Battle", side: Side) -> Action:
        action: Action = self.own.passive(game, side)
        return action

    def check(self, game: "Battle", side: Side, action: Action) -> None:
        (self._owner(action) or self.own).check(game, side, action)

    def apply(self, game: "Battle", side: Side, action: Action) -> None:
        if owner := self._owner(action):
            self.own.again(game)
            owner.apply(game, side, action)
        else:
            self.own.apply(game, side, action)

    def options(self, game: "Battle", side: Side, pieces: tuple[str, ...]) -> Options:
        found: list[Options] = [part.options(game, side, pieces) for part in (self.own, *self.others)]
        modes: dict[str, Mode] = {}
        for mode in (mode for options in found for mode in options.modes):
            earlier = modes.get(mode.id)
            modes[mode.id] = replace(earlier, offers=earlier.offers + mode.offers) if earlier else mode
        useful = [mode for mode in modes.values() if mode.offers]
        labels = {mode.label for mode in useful}
        refusals = (refusal for options in found for refusal in options.refusals if refusal.label not in labels)
        buttons = (button for options in found for button in options.buttons)
        return Options(tuple(useful or modes.values()), tuple(buttons), tuple(dict.fromkeys(refusals)))

    def attempt(self, game: "Battle", side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        tries = (part.attempt(game, side, pieces, place, mode) for part in (*self.others, self.own))
        return next((action for action in tries if action is not None), None)

    def preview(self, game: "Battle", side: Side, action: Action) -> Preview | None:
        return (self._owner(action) or self.own).preview(game, side, action)

    def _owner(self, action: Action) -> Business | None:
        for other in self.others:
            if isinstance(action, other.actions):
                return other
        return None
