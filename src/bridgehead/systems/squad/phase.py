"""What the decisions of all phases have in common."""

from typing import ClassVar

from bridgehead.core.events import Side
from bridgehead.core.sampling import given
from bridgehead.core.steps import Decision
from bridgehead.core.views import Offer, Refusal
from bridgehead.systems.squad.actions import EndPhase
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.business import Business, Occasion

END = EndPhase()
ENDING = given(END)
# Where choices cannot all be listed, a sample has about this many moves, or shots. Each costs a full check.
SAMPLE = 5
SHOTS = 2


class SideDecision(Decision[Battle], frozen=True):
    """A decision for one side, which passes by itself when its enemy can tell that there is nothing to decide."""

    occasion: ClassVar[Occasion | None] = None
    side: Side

    def waiting(self, game: Battle) -> tuple[Side, ...]:
        if self.has_business(game) or any(other.pending(game, self.side) for other in self.others(game)):
            return (self.side,)
        return ()

    def others(self, game: Battle) -> list[Business]:
        return game.setting.business[self.occasion] if self.occasion else []

    def again(self, game: Battle) -> None:
        """Come back to this decision after other business."""
        game.push(self)

    def has_business(self, game: Battle) -> bool:
        raise NotImplementedError


def end_offer(what: str, note: str = "") -> Offer:
    return Offer(f"End {what}", END, "squad.sequence", note, primary=True)


def has_secrets(game: Battle, side: Side) -> bool:
    """Whether, as far as its enemy knows, a side may have units that it has not shown."""
    return game.may_hide(side) > 0 or any(unit.concealed for unit in game.units(side))


def refusals(label: str, problems: list[tuple[str, str]]) -> tuple[Refusal, ...]:
    return tuple(Refusal(label, reason, rule) for reason, rule in dict.fromkeys(problems))
