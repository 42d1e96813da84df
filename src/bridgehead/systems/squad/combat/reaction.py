"""Reaction fire: infantry go for a vehicle that drives into their Location, or down their street."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Modifier, Side
from bridgehead.core.views import Offer, Options, Preview
from bridgehead.systems.squad import concealment
from bridgehead.systems.squad.armour import damage, stance
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.business import Business
from bridgehead.systems.squad.combat import assault, nerve
from bridgehead.systems.squad.combat.assault import REACTION, Assail
from bridgehead.systems.squad.state import Unit


def quarry(game: Battle) -> Unit | None:
    """The moving vehicle. One that is overrunning makes its attack first."""
    move = game.state.move
    movers = game.living(move.units[:1]) if move else []
    return next((unit for unit in movers if unit.vehicle and unit.vehicle.overrun != "declared"), None)


def _within_reach(game: Battle, side: Side, vehicle: Unit) -> list[Unit]:
    near = (name for name in game.board.neighbours(vehicle.at) if name and name in game.stacks)
    places = (vehicle.at, *(name for name in near if nerve.street_fight(game, name, vehicle)))
    return [unit for loc in places for unit in game.at(loc, side)]


def _is_able(game: Battle, unit: Unit) -> bool:
    assert game.state.move
    fresh = unit.ready and unit.fired != "final" and unit.id not in game.state.move.shots
    return fresh and unit.on_foot and game.type_of(unit).armed and not unit.acted


def _plan(game: Battle, side: Side, action: Assail) -> assault.Assault:
    vehicle, units = quarry(game), game.own_stack(side, action.attackers)
    if vehicle is None or vehicle.id != action.vehicle:
        raise IllegalAction("Reaction fire is against the moving vehicle, and follows its overrun.", REACTION)
    if any(unit not in _within_reach(game, side, vehicle) for unit in units):
        raise IllegalAction("Reaction fire is from the vehicle's Location, or by street fighting.", REACTION)
    if not all(_is_able(game, unit) for unit in units):
        raise IllegalAction("It takes steady infantry with fire left, who have not yet shot at it here.", REACTION)
    street = nerve.street_fight(game, units[0].at, vehicle)
    return assault.plan(game, side, action, Modifier(-1, "street fighting", street) if street else None)


def _actions(game: Battle, side: Side, pieces: Sequence[str] | None = None) -> Iterator[Assail]:
    vehicle = quarry(game)
    if vehicle is None:
        return
    able = [u for u in _within_reach(game, side, vehicle) if _is_able(game, u) and (pieces is None or u.id in pieces)]
    for loc in dict.fromkeys(unit.at for unit in able):
        for party in assault.parties(game, [unit for unit in able if unit.at == loc]):
            yield Assail(party, vehicle.id)
            if stance.is_armoured(game, vehicle) and assault.mine_number(game, game.state.units[party[0]]):
                yield Assail(party, vehicle.id, mine=True)


class Reaction(Business):
    occasions = ("first_fire",)
    actions = (Assail,)
    weight = 2

    def pending(self, game: Battle, side: Side) -> bool:
        vehicle = quarry(game)
        if vehicle is None or game.state.holding or game.orders_of(side).side.do == "hold":
            return False
        near = (unit for unit in _within_reach(game, side, vehicle) if not unit.hidden)
        return any(unit.concealed or _is_able(game, unit) for unit in near)

    def pieces(self, game: Battle, side: Side) -> list[str]:
        return [uid for action in _actions(game, side) for uid in action.attackers]

    def offers(self, game: Battle, side: Side) -> list[Offer]:
        return [self._offer(game, side, action) for action in _actions(game, side)]

    def _offer(self, game: Battle, side: Side, action: Assail) -> Offer:
        plan = _plan(game, side, action)
        offer = assault.offer(game, plan, action, REACTION)
        return replace(offer, label=f"Close assault from {plan.attackers[0].at}: {offer.label}")

    def choices(self, game: Battle, side: Side) -> list[Action]:
        return list[Action](_actions(game, side))[:4]

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        return Options(buttons=tuple(self._offer(game, side, action) for action in _actions(game, side, pieces)))

    def preview(self, game: Battle, side: Side, action: Action) -> Preview | None:
        assert isinstance(action, Assail)
        return assault.preview(game, _plan(game, side, action))

    def check(self, game: Battle, side: Side, action: Action) -> None:
        assert isinstance(action, Assail)
        _plan(game, side, action)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        assert isinstance(action, Assail) and game.state.move
        plan = _plan(game, side, action)
        game.state.move = replace(game.state.move, shots=game.state.move.shots + action.attackers)
        damage.commit(game)
        concealment.reveal(game, plan.attackers, "Going for a vehicle")
        if not nerve.dares(game, game.state.units[plan.attackers[0].id], plan.vehicle):
            return
        assault.strike(game, plan, REACTION)
        for unit in game.living(action.attackers):
            for wid in game.change(unit.id, fired="final" if unit.fired else "first", acted=True).weapons:
                game.change_weapon(wid, fired="final" if unit.fired else game.state.weapons[wid].fired or "first")
