"""What the actions of engineering have in common."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

from msgspec.structs import replace

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Event, Side
from bridgehead.core.views import Mode, Offer, Options, Refusal
from bridgehead.systems.squad import concealment, troops
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.business import Business
from bridgehead.systems.squad.movement import costs, declare, walk
from bridgehead.systems.squad.state import Motion, Unit


class Chore(Business):
    """Business for a stack. A subclass names what a stack might do, and `check` sorts that into offers and refusals."""

    mode: ClassVar[Mode | None] = None  # for offers that are clicked on the map

    def arises(self, game: Battle, side: Side) -> bool:
        """A quick look that saves asking unit by unit: it is false only if none of them is `able`."""
        return True

    def able(self, game: Battle, unit: Unit) -> bool:
        return declare.may_move(game, unit)

    def candidates(self, game: Battle, units: Sequence[Unit]) -> Iterable[Offer]:
        raise NotImplementedError

    def legal(self, game: Battle, units: Sequence[Unit]) -> Iterator[Offer]:
        return (offer for offer in self.candidates(game, units) if not self._refusal(game, units[0].side, offer))

    def stacks(self, game: Battle, side: Side) -> list[list[Unit]]:
        found: dict[str, list[Unit]] = {}
        for unit in game.units(side) if self.arises(game, side) else ():
            if self.able(game, unit):
                found.setdefault(unit.at, []).append(unit)
        return list(found.values())

    def choices(self, game: Battle, side: Side) -> Iterable[Action]:
        if not self.arises(game, side):
            return ()
        units = game.units(side)
        rng = game.sampler(len(units))
        lead = next(filter(partial(self.able, game), rng.turned(units)), None)
        stack = [unit for unit in game.at(lead.at, side) if self.able(game, unit)] if lead else []
        if not (stack and (offers := list(self.candidates(game, stack)))):
            return ()
        offer = rng.choice(offers)
        return () if self._refusal(game, side, offer) else (offer.action,)

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        units = self.picked(game, side, pieces)
        judged = [(offer, self._refusal(game, side, offer)) for offer in self.candidates(game, units)] if units else []
        offers = [offer for offer, refusal in judged if not refusal]
        on_map = tuple(offer for offer in offers if offer.at)
        modes = (replace(self.mode, offers=on_map),) if self.mode and on_map else ()
        refusals = () if offers else tuple(refusal for _, refusal in judged[:1] if refusal)
        return Options(modes, tuple(offer for offer in offers if not offer.at), refusals)

    def picked(self, game: Battle, side: Side, pieces: Sequence[str]) -> list[Unit]:
        units = [unit for unit in game.selected(side, pieces) if self.able(game, unit)]
        return [unit for unit in units if unit.at == units[0].at]

    def _refusal(self, game: Battle, side: Side, offer: Offer) -> Refusal | None:
        try:
            self.check(game, side, offer.action)
        except IllegalAction as refusal:
            return Refusal(self.mode.label if self.mode and offer.at else offer.label, refusal.reason, refusal.rule)
        return None


def ids(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(unit.id for unit in units)


def note(game: Battle, **changes: Any) -> None:
    game.state.toil = replace(game.state.toil, **changes)


def is_idle(unit: Unit) -> bool:
    """Infantry on foot that are ready, and have neither moved nor fired in this player turn."""
    return unit.ready and unit.on_foot and not (unit.used or unit.fired or unit.reserved or unit.moved)


def is_labourer(game: Battle, unit: Unit) -> bool:
    return game.multi_man(unit) and game.type_of(unit).armed


def travels_light(game: Battle, units: Iterable[Unit]) -> bool:
    return all(troops.load(game, unit) <= troops.free_load(game, unit) for unit in units)


def whole_move(game: Battle, side: Side, units: Sequence[str], rule: str) -> Motion:
    """The move of a stack that spends it all on one thing."""
    move = declare.motion(game, side, units, "normal")
    if move.spent:
        game.forbid("That takes a whole move, and these units have begun theirs.", rule)
    return move


def labour(game: Battle, move: Motion) -> None:
    """Spend a whole move at work on the spot, under the defender's fire."""
    walk.begin(game, move)
    units = [game.change(uid, busy=True, hazard=True) for uid in move.units]
    game.push(walk.Walk())
    walk.spend(game, max(1, costs.allowance(game, units)))


def slip_away(game: Battle, units: Sequence[Unit], rule: str, where: str) -> None:
    """Conceal those of a stack that are going underground in plain view."""
    concealment.surface(game, units)
    if shown := [unit for unit in units if not unit.concealed]:
        event = Event("conceal", rule, f"{{}} vanish[es] {where}.", places=(shown[0].at,))
        concealment.tell_of_stack(game, shown, event)
    for unit in shown:
        concealment.conceal(game, unit)
