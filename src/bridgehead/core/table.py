"""What a system implements: its rules bound to one scenario, and the table on which they are played."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, get_origin

from msgspec import Struct, ValidationError, convert, structs, to_builtins

from bridgehead.core.actions import Correct, Orders
from bridgehead.core.briefing import Briefing, Legend
from bridgehead.core.dice import Dice
from bridgehead.core.errors import IllegalAction, MalformedAction
from bridgehead.core.events import Event, Side
from bridgehead.core.steps import Decision, Step
from bridgehead.core.views import Track

if TYPE_CHECKING:
    from bridgehead.core.bots import Hint, Seat, Strategy

S = TypeVar("S", bound=Struct)
Ord = TypeVar("Ord", bound=Orders)


@cache
def _dict_fields(state_type: type[Struct]) -> tuple[str, ...]:
    return tuple(field.name for field in structs.fields(state_type) if (get_origin(field.type) or field.type) is dict)


@cache
def _added_slots(table_type: type) -> tuple[str, ...]:
    systems = table_type.__mro__[: table_type.__mro__.index(Table)]
    return tuple(name for kind in systems for name in vars(kind).get("__slots__", ()))


class Table(ABC, Generic[S]):
    """The whole truth of a game at one moment. Rules get it as `game`.

    `state` is a record whose fields are immutable values, or dicts of them. An action works on a copy, so a table
    that a game has accepted never changes again. A field typed `Mapping` is shared with copies: replace it whole.
    """

    # Python is slow to find the methods of an object whose `__dict__` was copied, so busy tables have none.
    __slots__ = (
        "conceded",
        "dice",
        "events",
        "orders",
        "overruled",
        "reversible",
        "stack",
        "state",
        "waiting",
        "winners",
    )

    orders_type: ClassVar[type[Orders] | None] = None

    def __init__(self, state: S, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.stack: list[Step[Any]] = []
        self.orders: dict[Side, Orders] = {}
        self.waiting: tuple[Side, ...] = ()
        self.winners: tuple[Side, ...] = ()
        self.conceded: tuple[Side, ...] = ()
        self.events: list[Event] = []  # of the latest action only
        self.reversible = True
        self.overruled = False

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        for name in _added_slots(self.__class__):
            setattr(twin, name, getattr(self, name))
        if hasattr(self, "__dict__"):
            twin.__dict__.update(self.__dict__)
        twin.orders, twin.waiting, twin.winners, twin.conceded = self.orders, self.waiting, self.winners, self.conceded
        twin.state = state = structs.replace(self.state)
        for name in _dict_fields(state.__class__):
            setattr(state, name, getattr(state, name).copy())
        twin.dice = self.dice.copy()
        twin.stack = self.stack.copy()
        twin.events = []
        twin.reversible = True
        twin.overruled = False
        return twin

    def push(self, *steps: Step[Any]) -> None:
        """Add steps, to be taken in the order given and before all that is already pending."""
        self.stack.extend(reversed(steps))

    def emit(self, event: Event) -> None:
        self.events.append(event)
        if event.reveals:
            self.reversible = False

    def close_undo(self) -> None:
        """Call wherever a secret could have mattered or an opponent could have reacted."""
        self.reversible = False

    def forbid(self, reason: str, rule: str) -> None:
        """Refuse an action on a point of the rules that the players may overrule."""
        if not self.overruled:
            raise IllegalAction(reason, rule, overrulable=True)

    def finish(self, *winners: Side) -> None:
        self.winners = winners
        self.stack.clear()

    def settle(self) -> None:
        """Run steps until somebody has to decide, or the game is over."""
        while self.stack:
            step = self.stack[-1]
            if isinstance(step, Decision):
                self.waiting = step.waiting(self)
                if self.waiting:
                    return
            self.stack.pop()
            step.run(self)
        self.waiting = ()

    @property
    def decision(self) -> Decision[Any]:
        step = self.stack[-1]
        assert isinstance(step, Decision)
        return step

    @abstractmethod
    def track(self) -> Track: ...

    def spell(self) -> Hashable:
        """Changes whenever a bot's clock is to start afresh: here, at each player turn. It must be no secret."""
        track = self.track()
        return track.turn, track.side

    @abstractmethod
    def view(self, side: Side | None) -> object:
        """The board as a side knows it: start empty, and add."""

    def views(self, sides: Sequence[Side | None]) -> Sequence[object]:
        """The same for several sides. A system may save time on what they have in common."""
        return [self.view(side) for side in sides]

    @abstractmethod
    def redeal(self, side: Side, rng: Random) -> None:
        """Replace, in this copy, all that the side does not know. Use nothing that it does not know."""

    @abstractmethod
    def pieces(self) -> frozenset[str]:
        """The ids of all pieces in the game. An event must name each one that joins or leaves."""

    def sight_line(self, start: str, end: str) -> object:
        """What can be seen between two places. It must give away no secret."""
        raise IllegalAction("This game has no lines of sight.")

    def make_orders(self, side: Side, **settings: Any) -> Orders:
        """The side's orders, with these fields changed."""
        if self.orders_type is None:
            raise IllegalAction("This game has no standing orders.", "umpire.orders")
        try:
            return convert({**to_builtins(self.orders_as(side, self.orders_type)), **settings}, self.orders_type)
        except ValidationError as error:
            raise MalformedAction(f"These orders cannot be used: {error}.") from None

    def check_orders(self, side: Side, orders: Orders) -> None:
        if type(orders) is not self.orders_type:
            raise IllegalAction("Those orders belong to another game.", "umpire.orders")

    def orders_as(self, side: Side, kind: type[Ord]) -> Ord:
        """The side's standing orders, or the usual ones if it has given none."""
        orders = self.orders.get(side)
        return orders if isinstance(orders, kind) else kind()

    def correct(self, side: Side, ruling: Correct) -> None:
        """Check a correction and make it, with an event."""
        raise IllegalAction("This game's pieces cannot be corrected.", "umpire.rulings")

    def describe(self, side: Side, ruling: Correct) -> str:
        """What the other sides are told of a correction, such as "correct a piece"."""
        return "correct a piece"


class Rules(ABC):
    """A system bound to one resolved scenario. It never changes, and every copy of a game shares it."""

    system: str
    scenario: str
    title: str
    sides: tuple[Side, ...]
    state_type: type[Struct]
    usual_seconds = 2.0  # for a `spell`: the fixed work of its searching bot is sized to fit

    @property
    @abstractmethod
    def content(self) -> bytes:
        """The scenario, map and tables as JSON: all that is needed to make these rules again."""

    @abstractmethod
    def table(self, state: Any, dice: Dice) -> Table[Any]:
        """A table holding a stored state."""

    @abstractmethod
    def start(self, dice: Dice) -> Table[Any]:
        """A new table with its first steps pushed. Dice are rolled by those steps, not here."""

    def alliance(self, side: Side) -> str:
        """Sides that fight together give the same answer."""
        return side

    def briefing(self) -> Briefing:
        raise NotImplementedError

    def legend(self) -> Legend:
        return Legend({}, {}, {})

    def art(self) -> object:
        """The board's fixed features, as the client draws them."""
        return None

    @property
    def strategies(self) -> Mapping[str, "Strategy"]:
        """The bots that know this system, by name."""
        return {}

    def hint(self, seat: "Seat") -> "Hint":
        raise IllegalAction("This game has no hints.")
