"""The table of a squad battle: its state, with the look-ups and small changes that every rule needs."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self, TypeVar

from msgspec.structs import replace

from bridgehead.core.dice import Dice
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Event, Modifier, Roll, Side
from bridgehead.core.sampling import Sampler
from bridgehead.core.table import Table
from bridgehead.systems.squad.actions import SetOrders
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.content import MULTI_MAN, Army, Nation, UnitType, WeaponType
from bridgehead.systems.squad.setting import Setting
from bridgehead.systems.squad.state import State, Unit, Weapon

A = TypeVar("A")
P = TypeVar("P")

DEFAULT_ORDERS = SetOrders()


class Battle(Table[State]):
    __slots__ = ("_vetted", "board", "scenario", "setting", "special", "stacks", "types")

    def __init__(self, setting: Setting, state: State, dice: Dice) -> None:
        super().__init__(state, dice)
        self.setting = setting
        self.scenario = setting.scenario
        self.special = setting.special
        self.types = setting.tables.units
        self.board = setting.board.altered(state.alterations, state.breaches)
        self._vetted: tuple[object, Any] = (None, None)  # the action last checked on this table, and its plan
        self.index()

    def index(self) -> None:
        """Rebuild `stacks`, the ids in each occupied Location."""
        self.stacks: dict[Loc, tuple[str, ...]] = {}
        for uid in sorted(self.state.units):
            at = self.state.units[uid].at
            self.stacks[at] = (*self.stacks.get(at, ()), uid)

    def copy(self) -> Self:
        twin = super().copy()
        twin.stacks = self.stacks.copy()
        twin._vetted = (None, None)
        return twin

    def vet(self, plan: Callable[[Self, Side, A], object], side: Side, action: A) -> None:
        """Check an action by working it out, and keep the result for `vetted`."""
        self._vetted = action, plan(self, side, action)

    def vetted(self, plan: Callable[[Self, Side, A], P], side: Side, action: A) -> P:
        """The plan of an action that is being applied, which the gate has just had worked out."""
        (checked, found), self._vetted = self._vetted, (None, None)
        return found if checked is action else plan(self, side, action)

    @abstractmethod
    def note_roll(self, side: Side, roll: Roll) -> None:
        """Report a fire, morale or task roll, which may wake the enemy's sniper."""

    # Sides

    def enemy(self, side: Side) -> Side:
        return self.setting.enemy[side]

    def army(self, side: Side) -> Army:
        return self.scenario.sides[side]

    def nation(self, side: Side) -> Nation:
        return self.setting.tables.nations[self.army(side).nation]

    def may_hide(self, side: Side) -> float:
        """How many squads the side may still have hidden, as its enemy counts them."""
        return self.setting.hiding[side] - self.state.unearthed.get(side, 0)

    def may_mask_vehicle(self, side: Side) -> bool:
        """Losses and sightings are public, so anyone can tell whether a vehicle is unaccounted for."""
        return any(unit.vehicle and unit.concealed for unit in self.units(side))

    def may_overlook(self, side: Side, loc: Loc) -> bool:
        return self.may_hide(side) > 0 and self.setting.overlooks(side, loc)

    def orders_of(self, side: Side) -> SetOrders:
        orders = self.orders.get(side)
        return orders if isinstance(orders, SetOrders) else DEFAULT_ORDERS

    def sampler(self, salt: int) -> Sampler:
        """Varies a sample of choices, from things that every side knows."""
        return Sampler((self.state.clock * 64 + self.state.turn) * 4096 + salt)

    # Finding pieces

    def units(self, side: Side) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.side == side]

    def living(self, ids: Iterable[str]) -> list[Unit]:
        units = self.state.units
        found = []
        for uid in ids:  # a loop is quicker than a comprehension for so few
            if uid in units:
                found.append(units[uid])
        return found

    def at(self, loc: Loc, side: Side | None = None) -> list[Unit]:
        units = self.state.units
        found = []
        for uid in self.stacks.get(loc, ()):
            unit = units[uid]
            if side is None or unit.side == side:
                found.append(unit)
        return found

    def known(self, side: Side) -> list[Unit]:
        """The side's units that its enemy can identify."""
        return [unit for unit in self.state.units.values() if unit.side == side and not unit.concealed]

    def apparent(self, side: Side) -> list[Loc]:
        """Where the side has counters on the map, in an order that tells nothing about them."""
        return sorted({unit.at for unit in self.state.units.values() if unit.side == side and not unit.hidden})

    def threatens(self, unit: Unit) -> bool:
        """Known, armed and unbroken."""
        return not (unit.concealed or unit.broken) and self.types[unit.type].armed

    def type_of(self, unit: Unit) -> UnitType:
        return self.types[unit.type]

    def kind(self, unit: Unit) -> str:
        return self.types[unit.type].kind

    def multi_man(self, unit: Unit) -> bool:
        return self.types[unit.type].kind in MULTI_MAN

    def model(self, weapon: Weapon) -> WeaponType:
        return self.setting.tables.weapons[weapon.type]

    def carried(self, unit: Unit) -> list[Weapon]:
        return list(map(self.state.weapons.__getitem__, unit.weapons)) if unit.weapons else []

    def own(self, side: Side, ids: Sequence[str]) -> list[Unit]:
        """The side's units named in an action. An enemy's id gets the same answer as one that does not exist."""
        if not ids:
            raise IllegalAction("Name at least one unit.", "umpire.actions")
        if len(set(ids)) < len(ids):
            raise IllegalAction("A unit is named twice.", "umpire.actions")
        for uid in ids:
            if uid not in self.state.units or self.state.units[uid].side != side:
                raise IllegalAction(f"You have no unit {uid[:40]!r}.", "umpire.actions")
        return [self.state.units[uid] for uid in ids]

    def own_stack(self, side: Side, ids: Sequence[str]) -> list[Unit]:
        units = self.own(side, ids)
        if any(unit.at != units[0].at for unit in units):
            raise IllegalAction("These units are not in one Location.", "squad.stacking")
        return units

    def selected(self, side: Side, pieces: Iterable[str]) -> list[Unit]:
        """The side's units among a player's selection."""
        return [unit for unit in self.living(dict.fromkeys(pieces)) if unit.side == side]

    def holder(self, side: Side, wid: str) -> Unit:
        for unit in self.state.units.values():
            if wid in unit.weapons and unit.side == side:
                return unit
        raise IllegalAction(f"None of your units is, or carries, {wid[:40]!r}.", "umpire.actions")

    def require_place(self, loc: str) -> None:
        if loc not in self.board.places:
            raise IllegalAction(f"There is no Location {loc[:40]!r} on this map.", "squad.terrain.locations")

    # Changing pieces

    def change(self, uid: str, **changes: Any) -> Unit:
        """Change anything but where a unit is."""
        unit = self.state.units[uid] = replace(self.state.units[uid], **changes)
        return unit

    def change_weapon(self, wid: str, **changes: Any) -> None:
        self.state.weapons[wid] = replace(self.state.weapons[wid], **changes)

    def add(self, unit: Unit) -> Unit:
        self.state.units[unit.id] = unit
        others = self.stacks.get(unit.at)
        self.stacks[unit.at] = tuple(sorted((*others, unit.id))) if others else (unit.id,)
        return unit

    def remove(self, uid: str) -> Unit:
        self._lift(uid)
        self.state.retired += (uid,)
        return self.state.units.pop(uid)

    def put(self, uid: str, loc: Loc) -> Unit:
        self._lift(uid)
        return self.add(replace(self.state.units[uid], at=loc))

    def _lift(self, uid: str) -> None:
        at = self.state.units[uid].at
        if self.stacks[at] == (uid,):
            del self.stacks[at]
        else:
            self.stacks[at] = tuple([other for other in self.stacks[at] if other != uid])

    def new_id(self, parent: str) -> str:
        """An id made from another's, so that it says nothing about what else the side has been doing."""
        number = 1
        while f"{parent}.{number}" in self.state.units or f"{parent}.{number}" in self.state.retired:
            number += 1
        return f"{parent}.{number}"

    def alter(self, what: str, where: str) -> None:
        """Change the map. The caller first clears any Location that this does away with."""
        state = self.state
        state.alterations += ((what, where),)
        self.board = self.setting.board.altered(state.alterations, state.breaches)
        state.control = {loc: side for loc, side in state.control.items() if loc in self.board.places}

    def standing(self, locs: Iterable[Loc]) -> list[Loc]:
        """Those of a scenario's Locations that still exist."""
        return list(filter(self.board.places.__contains__, locs))

    # Telling

    def name(self, unit: Unit) -> str:
        """As in "Russian 4-5-8" or "German 9-1 leader"."""
        kind = self.types[unit.type]
        if kind.kind == "vehicle":
            return f"{unit.side.capitalize()} {kind.label}"
        if kind.goes_by_name:
            return f"{unit.side.capitalize()} {kind.name}"
        suffix = {"squad": "", "half": " half-squad"}.get(kind.kind, f" {kind.name}")
        return f"{unit.side.capitalize()} {kind.label}{suffix}"

    def labels(self, units: Iterable[Unit]) -> str:
        kinds = [self.types[unit.type] for unit in units]
        return tallied([kind.name if kind.goes_by_name else kind.label for kind in kinds])

    def where(self, loc: Loc) -> str:
        return self.board.places[loc].name

    def tell(
        self, unit: Unit, kind: str, rule: str, text: str, *rolls: Roll, modifiers: Iterable[Modifier] = ()
    ) -> None:
        """Log "The <unit> in <place> <text>", for its owner alone if it is concealed."""
        words = f"The {self.name(unit)} in {self.where(unit.at)} {text}"
        only = unit.side if unit.concealed else None
        self.emit(Event(kind, rule, words, unit.side, rolls, tuple(modifiers), (unit.id,), (unit.at,), only))

    def roll(self, unit: Unit, count: int, purpose: str) -> Roll:
        """A unit's own roll, which is secret if the unit is."""
        return self.dice.roll(count, purpose, secret=unit.side if unit.concealed else None)


def listed(words: Sequence[str]) -> str:
    return " and ".join(words) if len(words) < 3 else f"{', '.join(words[:-1])} and {words[-1]}"


def tallied(names: Sequence[str]) -> str:
    """As in "4-5-8 ×2 and 8-1"."""
    if len(names) == 1:
        return names[0]
    return listed([name if count == 1 else f"{name} ×{count}" for name, count in Counter(names).items()])


def figure(number: float) -> str:
    """As in 3, 1½ or ¾."""
    whole, part = divmod(number, 1)
    fraction = {0: "", 0.25: "¼", 0.5: "½", 0.75: "¾"}.get(part)
    if fraction is None:
        return f"{number:.3g}"
    return f"{whole:.0f}{fraction}" if whole or not fraction else fraction


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def marker_id(side: Side, loc: Loc, moving: bool = False) -> str:
    """The id by which the enemy knows a concealed stack."""
    return f"?{side}:{loc}{':moving' if moving else ''}"
