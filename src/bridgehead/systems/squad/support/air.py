"""Air support as a subject of the battle: its coming and going, and the orders that it takes."""

import math
from collections.abc import Iterator
from typing import ClassVar

from bridgehead.core.actions import Action
from bridgehead.core.briefing import Note
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Event, Side
from bridgehead.core.steps import Step
from bridgehead.core.views import Mode, Offer, Options, Preview
from bridgehead.systems.squad import odds
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Hex, hex_of
from bridgehead.systems.squad.business import Business
from bridgehead.systems.squad.content import Content
from bridgehead.systems.squad.hooks import Subject
from bridgehead.systems.squad.shown import Piece
from bridgehead.systems.squad.state import COMBAT, DEFENSIVE, MOVEMENT, RALLY
from bridgehead.systems.squad.support import missions, observers, raids, shelling
from bridgehead.systems.squad.support.actions import AirStrike
from bridgehead.systems.squad.support.flak import Flak
from bridgehead.systems.squad.support.records import Flight

RULE = "squad.air"
MOST = 3  # aircraft that a roll can bring


def ready(game: Battle, side: Side) -> list[Flight]:
    if game.state.side == side or game.state.phase not in (MOVEMENT, DEFENSIVE):
        return []
    return [
        f for _, f in sorted(game.state.flights.items()) if f.side == side and f.status == "overhead" and not f.flown
    ]


def marks(game: Battle, side: Side) -> list[Hex]:
    """The hexes in which an attack can start."""
    locs = [game.state.move.at] if game.state.move else game.apparent(game.enemy(side))
    return list(dict.fromkeys(hex_of(loc) for loc in locs if loc in shelling.exposed(game, hex_of(loc))))


def best_run(game: Battle, side: Side, start: Hex) -> int:
    """The direction that takes in the most enemies and the fewest friends."""
    worth = {hex_of(loc): 1 for loc in game.apparent(game.enemy(side))} | {hex_of(u.at): -3 for u in game.units(side)}
    return max(range(6), key=lambda way: sum(worth.get(name, 0) for name in raids.course(game, start, way)))


def _orders(game: Battle, flight: Flight, name: Hex) -> dict[str, AirStrike]:
    """By the mode that offers each."""
    found = {"fire": AirStrike(flight.id, name, bomb=flight.bomb)}
    if flight.bomb:
        found["guns"] = AirStrike(flight.id, name)
    if not game.state.move:
        found["strafe"] = AirStrike(flight.id, name, best_run(game, flight.side, name))
    return found


def _offer(game: Battle, flight: Flight, order: AirStrike, *, on_map: bool = True) -> Offer:
    hexes, share = raids.course(game, order.at, order.run), odds.percent(raids.of_sighting(game, flight, order.at))
    deed = "bomb" if order.bomb else "machine-gun" if order.run is None else "strafe from"
    label, note = f"{raids.model(game, flight).name}: {deed} {order.at}", f"{share} that it finds the target."
    path = () if order.run is None else hexes
    return Offer(label, order, raids.RULE, note, order.at if on_map else None, path, badge=share, odds=True)


class Sorties(Business):
    occasions = ("fire", "first_fire")
    actions = (AirStrike,)
    weight = 2

    def pending(self, game: Battle, side: Side) -> bool:
        """In the movement phase it interrupts only for a mover out in the open."""
        move = game.state.move
        if not (ready(game, side) and marks(game, side)):
            return False
        if move is None:
            return game.state.phase == DEFENSIVE
        alert = not game.state.holding and game.orders_of(side).side.do == "ask"
        return alert and bool(game.living(move.units)) and game.board.places[move.at].open

    def pieces(self, game: Battle, side: Side) -> list[str]:
        return [flight.id for flight in ready(game, side)]

    def offers(self, game: Battle, side: Side) -> Iterator[Offer]:
        """The targets that are easiest to find. The rest are reached by selecting an aircraft."""
        for flight in ready(game, side)[:1]:
            for name in sorted(marks(game, side), key=lambda name: -raids.of_sighting(game, flight, name))[:2]:
                yield _offer(game, flight, _orders(game, flight, name)["fire"], on_map=False)

    def choices(self, game: Battle, side: Side) -> Iterator[Action]:
        for flight in ready(game, side)[:1]:
            for name in game.sampler(0).some(marks(game, side), 1):
                yield from _orders(game, flight, name).values()

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        flight = next((flight for flight in ready(game, side) if flight.id in pieces), None)
        if flight is None:
            return Options()
        words = {
            "fire": ("Dive and bomb" if flight.bomb else "Point attack", "Two bursts on one hex, and then any bomb."),
            "guns": ("Guns only", "Two bursts on one hex, keeping the bomb."),
            "strafe": ("Strafe", "One burst on each of four hexes in a row, laid to catch the most enemies."),
        }
        orders = [_orders(game, flight, name) for name in marks(game, side)]
        offers = {mode: tuple(_offer(game, flight, each[mode]) for each in orders if mode in each) for mode in words}
        return Options(tuple(Mode(mode, *words[mode], raids.RULE, offers[mode]) for mode in words if offers[mode]))

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        flight = next((flight for flight in ready(game, side) if flight.id in pieces), None)
        return AirStrike(flight.id, hex_of(place)) if flight else None

    def preview(self, game: Battle, side: Side, action: Action) -> Preview | None:
        assert isinstance(action, AirStrike)
        return raids.preview(game, side, action)

    def check(self, game: Battle, side: Side, action: Action) -> None:
        assert isinstance(action, AirStrike)
        flight = next((flight for flight in ready(game, side) if flight.id == action.flight), None)
        if flight is None:
            reason = "An aircraft overhead attacks once, in the enemy's movement phase or its own defensive fire phase."
            raise IllegalAction(reason, raids.RULE)
        missions.require_hex(game, action.at)
        if action.at not in marks(game, side):
            what = "the moving stack" if game.state.move else "an enemy above ground"
            raise IllegalAction(f"An air attack starts on {what}.", raids.RULE)
        if action.run is not None and (action.run not in range(6) or game.state.move):
            raise IllegalAction("A strafing run is made in defensive fire, in a direction from 0 to 5.", raids.RULE)
        if action.bomb and (not flight.bomb or action.run is not None):
            raise IllegalAction("An aircraft drops one bomb, in a point attack.", raids.BOMB)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        assert isinstance(action, AirStrike)
        if attack := raids.find_target(game, game.state.flights[action.flight], action):
            game.push(Flak(attack))


class Arrival(Step[Battle], frozen=True, tag="squad.air_arrival"):
    side: Side

    def run(self, game: Battle) -> None:
        air, turn = game.army(self.side).support.air, game.state.turn
        assert air
        awaited = [f for _, f in sorted(game.state.flights.items()) if f.side == self.side and f.status == "awaited"]
        number, certain = turn - (not air.early), 0 < air.by_turn <= turn
        if not awaited or not (number or certain):
            return
        rolls = [] if certain else [game.dice.roll(1, "air support")]
        text = f"No {self.side.capitalize()} aircraft come: they needed {number} or less."
        if certain or rolls[0].total <= number:
            rolls += [] if air.count else [game.dice.roll(1, "the number of aircraft")]
            count = air.count or math.ceil(rolls[-1].total / 2)
            for index, flight in enumerate(awaited):
                raids.change(game, flight.id, status="overhead" if index < count else "gone")
            text = f"{self.side.capitalize()} air support arrives: {raids.model(game, awaited[0]).name} ×{count}."
        game.emit(Event("air", RULE, text, self.side, tuple(rolls)))


class Air(Subject, frozen=True):
    business = (Sorties(),)
    tags: ClassVar[dict[str, Note]] = {
        "bomb": Note("Bomb aboard", "It has one bomb to drop.", rule=raids.BOMB),
        "flown": Note("Has attacked", "It attacks once in each enemy player turn.", rule=raids.RULE),
    }

    def needed(self, content: Content) -> bool:
        scenario = content.scenario
        return not scenario.conditions.night and any(army.support.air for army in scenario.sides.values())

    def start(self, game: Battle) -> None:
        for side, army in game.scenario.sides.items():
            if air := army.support.air:
                for fid in (f"{side}-air{number + 1}" for number in range(air.count or MOST)):
                    game.state.flights[fid] = Flight(fid, side, bomb=air.bombs)

    def phase_begins(self, game: Battle) -> None:
        if game.state.phase == RALLY and game.army(game.state.side).support.air:
            game.push(Arrival(game.state.side))

    def phase_ends(self, game: Battle) -> None:
        state = game.state
        for fid, flight in sorted(state.flights.items()) if state.phase == COMBAT else ():
            raids.change(game, fid, flown=False, struck=())
            air = game.army(flight.side).support.air
            if air and air.until == state.turn and state.side != game.scenario.moves_first:
                raids.Recall(fid, RULE).run(game)
                raids.change(game, fid, status="gone")

    def pieces(self, game: Battle) -> list[str]:
        return list(game.state.flights)

    def show(self, game: Battle, side: Side | None) -> Iterator[Piece]:
        for index, (fid, flight) in enumerate(sorted(game.state.flights.items())):
            if flight.status == "overhead":
                craft, edge = raids.model(game, flight), observers.edge_hexes(game.board, "north")
                states = ("bomb",) * flight.bomb + ("flown",) * flight.flown
                detail = f"Overhead. Firepower {craft.firepower}; its bomb counts as {craft.bomb}mm."
                at, corner = edge[(len(edge) // 2 + index) % len(edge)], str(craft.firepower)
                yield Piece(fid, flight.side, "aircraft", at, craft.name, craft.name, corner, 0, states, None, detail)
