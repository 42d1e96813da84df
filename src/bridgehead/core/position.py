"""A game at one moment: its table, each side's decision number, and any question that the umpire is asking."""

from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from bridgehead.core.actions import Action, Answer, EnterDice, Orders, action_from_data
from bridgehead.core.dice import Dice
from bridgehead.core.events import Side
from bridgehead.core.steps import MAX_CHOICES, Decision, step_from_data
from bridgehead.core.table import Rules, Table
from bridgehead.core.views import Offer, Prompt, View


class TableRecord(Struct, frozen=True):
    """A table as it is stored."""

    state: Any  # the table's own record, which never changes again, or the data that has been read back
    stack: tuple[dict[str, Any], ...]
    dice: Dice
    orders: dict[Side, Any]
    waiting: tuple[Side, ...]
    winners: tuple[Side, ...]
    conceded: tuple[Side, ...] = ()


def record(table: Table[Any]) -> TableRecord:
    plain = msgspec.to_builtins
    stack = tuple(plain(step) for step in table.stack)
    sides = table.waiting, table.winners, table.conceded
    return TableRecord(table.state, stack, table.dice, plain(table.orders), *sides)


def restore(rules: Rules, stored: TableRecord) -> Table[Any]:
    data = msgspec.to_builtins(stored.state) if isinstance(stored.state, Struct) else stored.state
    table = rules.table(msgspec.convert(data, rules.state_type, str_keys=True), stored.dice.copy())
    table.stack = [step_from_data(step) for step in stored.stack]
    orders = {side: action_from_data(data) for side, data in stored.orders.items()}
    table.orders = {side: action for side, action in orders.items() if isinstance(action, Orders)}
    table.waiting, table.winners, table.conceded = stored.waiting, stored.winners, stored.conceded
    return table


class Ballot(Struct, frozen=True, tag="ballot"):
    """A ruling that waits for the other sides' consent."""

    side: Side
    ruling: dict[str, Any]
    wish: str
    waiting: tuple[Side, ...]
    back_to: TableRecord | None = None

    def prompt(self) -> Prompt:
        offers = (Offer("Agree", Answer(True)), Offer("Refuse", Answer(False), primary=True))
        text = f"The {self.side.capitalize()} side asks to {self.wish}."
        return Prompt("consent", text, "umpire.rulings", offers)

    def choices(self) -> list[Action]:
        return [Answer(False), Answer(True)]


class DiceWait(Struct, frozen=True, tag="dice"):
    """An action that waits for typed dice. It is tried again from the start as each roll comes in."""

    side: Side | None  # no side and no action: the game's opening rolls
    action: dict[str, Any] | None
    typed: tuple[int, ...]
    count: int
    faces: int
    purpose: str
    waiting: tuple[Side, ...]
    so_far: tuple[str, ...] = ()  # what the roller has seen come of the last roll; it is logged when all are in
    optional: bool = False  # nothing has come of the action yet, so it can be withdrawn

    def prompt(self) -> Prompt:
        dice = "one die" if self.count == 1 else f"{self.count} dice"
        text = " ".join((*self.so_far, f"Roll {dice} for {self.purpose}."))
        offers = (Offer("Cancel the action", Answer(False)),) * self.optional
        return Prompt("dice", text, "umpire.dice", offers, dice=self.count, faces=self.faces)

    def choices(self) -> list[Action]:
        ways, faces = self.faces**self.count, self.faces
        picks = (
            range(ways) if ways <= MAX_CHOICES else (n * (ways - 1) // (MAX_CHOICES - 1) for n in range(MAX_CHOICES))
        )
        return [EnterDice(tuple(n // faces**place % faces + 1 for place in range(self.count))) for n in picks]


class Position(NamedTuple):
    table: Table[Any]
    decisions: dict[Side, int]
    pause: Ballot | DiceWait | None = None

    @property
    def waiting(self) -> tuple[Side, ...]:
        return self.pause.waiting if self.pause else self.table.waiting

    def asking(self, side: Side | None) -> Decision[Any] | None:
        """The decision that the rules are putting to a side, if any."""
        return self.table.decision if self.pause is None and side in self.table.waiting else None

    def view(self, rules: Rules, side: Side | None) -> View:
        return self._framed(rules, side, self.table.view(side))

    def views(self, rules: Rules) -> list[View]:
        """Each side's, and then an onlooker's."""
        sides = (*rules.sides, None)
        return [self._framed(rules, side, board) for side, board in zip(sides, self.table.views(sides), strict=True)]

    def _framed(self, rules: Rules, side: Side | None, board: object) -> View:
        table, waiting = self.table, self.waiting
        prompt = None
        if side is not None and side in waiting:
            prompt = self.pause.prompt() if self.pause else table.decision.prompt(table, side)
        return View(
            side=side,
            scenario=rules.scenario,
            system=rules.system,
            sides=rules.sides,
            waiting=waiting,
            decision=self.decisions[side] if side else 0,
            winners=table.winners,
            over=not waiting,
            track=table.track(),
            prompt=prompt,
            board=board,
            conceded=table.conceded,
        )
