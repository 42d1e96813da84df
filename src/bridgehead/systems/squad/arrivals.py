"""Reinforcements: they wait at the edge of the map, and enter it as the first step of a move."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from bridgehead.core.actions import Action
from bridgehead.core.briefing import Note
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Event, Side
from bridgehead.core.views import Mode, Offer, Options
from bridgehead.systems.squad import concealment, troops, view
from bridgehead.systems.squad.actions import Ids
from bridgehead.systems.squad.armour import arrival
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.business import Business
from bridgehead.systems.squad.content import Content
from bridgehead.systems.squad.hooks import Subject
from bridgehead.systems.squad.movement import costs, passage, walk
from bridgehead.systems.squad.shown import Piece
from bridgehead.systems.squad.state import Motion, Unit

RULE = "squad.setup.entry"
ARRIVING = "arriving"
INWARD = {"north": 3, "east": 5, "south": 0, "west": 2}  # a hexspine that points away from each edge


class Enter(Action, frozen=True, tag="squad.enter"):
    """Bring a stack, or one vehicle with its passengers, onto the map."""

    units: Ids
    at: str


def due(game: Battle, side: Side) -> list[Unit]:
    """Those who may enter now. Passengers come with their vehicle."""
    waiting = (unit for unit in game.state.reserves.values() if unit.side == side and not unit.aboard)
    return [unit for unit in waiting if game.setting.group(unit).turn <= game.state.turn]


def parties(units: Sequence[Unit]) -> list[list[Unit]]:
    """The stacks in which they wait. Each vehicle is one."""
    found: dict[str, list[Unit]] = {}
    for unit in units:
        found.setdefault(unit.id if unit.vehicle else unit.at, []).append(unit)
    return list(found.values())


def gates(game: Battle, units: Sequence[Unit]) -> list[Loc]:
    """Where a party may enter, nearest first to where it waits."""
    ground = [loc for loc in game.standing(game.setting.home(units[0])) if not _problem(game, units, loc)]
    return sorted(ground, key=lambda loc: game.board.distance(loc, units[0].at))


def _problem(game: Battle, units: Sequence[Unit], loc: Loc) -> tuple[str, str] | None:
    side = units[0].side
    if game.board.places[loc].floor != "ground" or any(loc not in game.setting.home(unit) for unit in units):
        return f"{game.where(loc)} is not one of the hexes by which they enter.", RULE
    if any(not unit.hidden for unit in game.at(loc, game.enemy(side))):
        return f"The enemy holds {game.where(loc)}.", RULE
    moved = [replace(unit, at=loc) for unit in units]
    if troops.overstacking(game, side, loc, moved):
        return f"There is no room for them in {game.where(loc)}.", "squad.stacking"
    if game.board.places[loc].chart.impassable:
        return f"Nothing can enter {game.where(loc)}.", game.board.places[loc].rule
    unfit = arrival.may_enter(game, units[0], loc) if units[0].vehicle else None
    return unfit or costs.obstacle(game, units, loc, loc)


def _cost(game: Battle, loc: Loc) -> float:
    return game.board.places[loc].chart.mf


def _join(game: Battle, unit: Unit, loc: Loc) -> Unit:
    """Put a unit and its weapons in play."""
    del game.state.reserves[unit.id]
    game.state.weapons.update({weapon.id: weapon for weapon in game.setting.roster[unit.id].weapons})
    facing = next((INWARD[edge] for edge in INWARD if loc in game.board.edge(edge)), unit.facing)
    return game.add(replace(unit, at=loc, facing=facing))


class Entering(Business):
    occasions = ("move",)
    actions = (Enter,)
    weight = 5

    def pending(self, game: Battle, side: Side) -> bool:
        return bool(due(game, side))

    def pieces(self, game: Battle, side: Side) -> list[str]:
        return [unit.id for unit in due(game, side)]

    def choices(self, game: Battle, side: Side) -> Iterator[Action]:
        for party in parties(due(game, side))[:3]:
            yield from (Enter(_ids(party), loc) for loc in gates(game, party)[:2])

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        party = self._party(game, side, pieces)
        if not party:
            return Options()
        offers = tuple(
            Offer(f"Enter at {loc}", Enter(_ids(party), loc), RULE, "They can then move on.", at=loc, path=(loc,))
            for loc in gates(game, party)
        )
        return Options((Mode("enter", "Enter", f"Pick a hex of entry for {game.labels(party)}.", RULE, offers),))

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        party = self._party(game, side, pieces) if mode == "enter" else []
        return Enter(_ids(party), place) if party else None

    def check(self, game: Battle, side: Side, action: Action) -> None:
        assert isinstance(action, Enter)
        game.require_place(action.at)
        ready = {unit.id: unit for unit in due(game, side)}
        if not action.units or len(set(action.units)) < len(action.units) or not set(action.units) <= set(ready):
            raise IllegalAction("Name reinforcements that are due and have not entered yet, each once.", RULE)
        units = [ready[uid] for uid in action.units]
        if len(units) > 1 and any(unit.vehicle for unit in units):
            raise IllegalAction("A vehicle enters by itself.", RULE)
        if problem := _problem(game, units, action.at):
            raise IllegalAction(*problem)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        assert isinstance(action, Enter)
        game.close_undo()
        if lurkers := game.at(action.at, game.enemy(side)):
            concealment.surface(game, lurkers)
            return
        coming = [unit for unit in game.state.reserves.values() if {unit.id, unit.aboard} & set(action.units)]
        units = [_join(game, unit, action.at) for unit in coming]
        pieces = tuple(piece for unit in units for piece in (unit.id, *unit.weapons))
        # Which units come is in the open, since their stack is seen to leave the reserve.
        text = f"The {side.capitalize()} {game.labels(units)} enter{'s' * (len(units) == 1)} the map at {action.at}."
        game.emit(Event("enter", RULE, text, side, pieces=pieces, places=(action.at,)))
        for unit in units:
            game.change(unit.id, concealed=False, seen=True)
        if vehicle := next((unit for unit in game.living(action.units) if unit.vehicle), None):
            arrival.enter(game, vehicle)
        else:
            walk.begin(game, Motion(action.units, action.at, steps=1, road=game.board.places[action.at].road))
            game.push(walk.Walk())
            passage.settle_in(game, action.units, action.at)
            if game.living(action.units):
                walk.spend(game, _cost(game, action.at))

    def _party(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> list[Unit]:
        picked = [unit for unit in due(game, side) if unit.id in pieces]
        return [unit for unit in picked if unit.vehicle][:1] or picked


def _ids(units: Sequence[Unit]) -> tuple[str, ...]:
    return tuple(unit.id for unit in units)


class Arrivals(Subject, frozen=True):
    business: ClassVar[tuple[Business, ...]] = (Entering(),)
    tags: ClassVar[dict[str, Note]] = {
        ARRIVING: Note("Off the map", "It waits to enter, in a movement phase, by any hex of its edge.", rule=RULE)
    }

    def needed(self, content: Content) -> bool:
        return any(group.turn for army in content.scenario.sides.values() for group in army.groups.values())

    def show(self, game: Battle, side: Side | None) -> Iterator[Piece]:
        """A side sees its own reinforcements from the turn in which they are due."""
        turn = max(1, game.state.turn)
        units = [u for u in game.state.reserves.values() if u.side == side and game.setting.group(u).turn <= turn]
        sketch = game.copy() if units else game
        for unit in [_join(sketch, unit, unit.at) for unit in units]:
            for piece in view.counters(sketch, side, sketch.change(unit.id, concealed=False)):
                yield piece if piece.holder else replace(piece, states=(ARRIVING, *piece.states))
