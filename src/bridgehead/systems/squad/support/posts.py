"""A battery's secrets, chosen at set-up: its observer's hex and its pre-registered hexes."""

from collections.abc import Iterator

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Side
from bridgehead.core.views import Mode, Offer, Options
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Hex, hex_of
from bridgehead.systems.squad.business import Business
from bridgehead.systems.squad.support import battery as batteries
from bridgehead.systems.squad.support import missions, observers
from bridgehead.systems.squad.support.actions import PlaceObserver, Register
from bridgehead.systems.squad.support.observers import guns
from bridgehead.systems.squad.support.records import Battery, Guns

RULE = "squad.artillery.post"


def _own(game: Battle, side: Side) -> list[Battery]:
    return [battery for battery in game.state.batteries.values() if battery.side == side]


def _roves(given: Guns) -> bool:
    return given.post is not None and not given.post.fixed


def _toggled(game: Battle, battery: Battery, name: Hex) -> Register:
    """A click adds a hex, in place of the oldest if need be, or takes it away."""
    if name in battery.registered:
        return Register(battery.id, tuple(other for other in battery.registered if other != name))
    return Register(battery.id, (*battery.registered, name)[-max(1, guns(game, battery).registered) :])


class Posting(Business):
    occasions = ("setup",)
    actions = (PlaceObserver, Register)
    weight = 2

    def pieces(self, game: Battle, side: Side) -> list[str]:
        return [b.id for b in _own(game, side) if _roves(guns(game, b)) or guns(game, b).registered]

    def choices(self, game: Battle, side: Side) -> Iterator[Action]:
        for battery in _own(game, side):
            given, rng = guns(game, battery), game.sampler(battery.number)
            if given.post and _roves(given):
                yield PlaceObserver(battery.id, rng.choice(observers.edge_hexes(game.board, given.post.edge)))
            if given.registered:
                yield Register(battery.id, (rng.choice(list(game.board.hexes)),))

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        modes = []
        for battery in [battery for battery in _own(game, side) if battery.id in pieces][:1]:
            given = guns(game, battery)
            if given.post and _roves(given):
                names = observers.edge_hexes(game.board, given.post.edge)
                offers = tuple(Offer(f"Observe from {n}", PlaceObserver(battery.id, n), RULE, at=n) for n in names)
                note = f"Pick his secret hex on the {given.post.edge} edge. He looks from {given.post.level} levels up."
                modes.append(Mode("observer", "Place the observer", note, RULE, offers))
            if given.registered:
                rule, note = missions.REGISTERED, f"Pick up to {given.registered}. A second click takes one back."
                offers = tuple(
                    Offer(f"Pre-register {name}", _toggled(game, battery, name), rule, at=name)
                    for name in game.board.hexes
                )
                modes.append(Mode("register", "Pre-register hexes", note, rule, offers))
        return Options(tuple(modes))

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        for battery in _own(game, side):
            if battery.id in pieces:
                name = hex_of(place)
                return _toggled(game, battery, name) if mode == "register" else PlaceObserver(battery.id, name)
        return None

    def check(self, game: Battle, side: Side, action: Action) -> None:
        assert isinstance(action, PlaceObserver | Register)
        given = guns(game, missions.own_battery(game, side, action.battery))
        if isinstance(action, Register):
            if len(action.hexes) > given.registered or len(set(action.hexes)) < len(action.hexes):
                reason = f"This battery may pre-register {given.registered} different hexes at most."
                raise IllegalAction(reason, missions.REGISTERED)
            for name in action.hexes:
                missions.require_hex(game, name)
        elif given.post is None or given.post.fixed:
            raise IllegalAction("This battery has no off-board observer to place.", RULE)
        elif action.at not in game.board.edge(given.post.edge):
            raise IllegalAction(f"The observer needs a hex on the {given.post.edge} edge.", RULE)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        if isinstance(action, PlaceObserver):
            batteries.change(game, action.battery, post=action.at)
        elif isinstance(action, Register):
            batteries.change(game, action.battery, registered=action.hexes)
