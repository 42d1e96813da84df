"""The shots that a side could take, each with what it would gain and what it would cost."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import total
from bridgehead.systems.squad import charts, odds, troops
from bridgehead.systems.squad.actions import Fire
from bridgehead.systems.squad.armour import stance
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.bots.picture import Picture
from bridgehead.systems.squad.bots.worth import BREAK, guns, harm, is_civilian, worth
from bridgehead.systems.squad.fire import groups, lines, shots, vehicles
from bridgehead.systems.squad.fire.firepower import Part
from bridgehead.systems.squad.fire.shots import Shot
from bridgehead.systems.squad.state import MOVEMENT, Unit

SNIPER = 0.006  # any roll may wake the enemy's sniper
BACKWARD = 0.1  # a rear machine gun has the main gun pointing the other way
BATCH = 3  # targets whose shots are worked out together


class Option(NamedTuple):
    value: float  # net of its costs
    shot: Shot


class Range:
    """The shots of one decision. Each is worked out once, however often the firers are picked anew."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self._options: dict[Fire, Option | None] = {}
        self._actions: dict[tuple[Loc, tuple[str, ...]], list[Fire | None]] = {}

    def best(self, units: Sequence[Unit]) -> Option | None:
        """The best shot at the few most promising targets, or failing that at the next few."""
        picture, stacks = self.picture, self._stacks(units)
        promise = {at: 0.0 for at in picture.foes if any(_sees(picture, loc, at) for loc in stacks)}
        for loc, stack in stacks.items() if len(promise) > BATCH else ():
            arms = tuple(gun for gun in guns(picture.game, stack) if not gun.shell)
            for value, at in picture.targets(loc, arms, 0):
                promise[at] = promise.get(at, 0) + value
        ranked = sorted(promise, key=lambda at: -promise[at])
        batches = (ranked[start : start + BATCH] for start in range(0, len(ranked), BATCH))
        return next(filter(None, (best(self.options(units, batch)) for batch in batches)), None)

    def options(self, units: Sequence[Unit], targets: Collection[Loc]) -> list[Option]:
        """Each Location's own shots, and the fire groups that neighbours could form."""
        picture, stacks, found = self.picture, self._stacks(units), list[Fire | None]()
        picked = {piece for unit in units for piece in (unit.id, *unit.weapons)}
        moving = picture.game.state.phase == MOVEMENT
        for target in targets:
            seeing = {loc: stack for loc, stack in stacks.items() if _sees(picture, loc, target)}
            key = target, tuple(unit.id for unit in units if unit.at in seeing)
            if key not in self._actions:
                sprays = () if moving else _sprays(picture, seeing, target, picked)
                self._actions[key] = [*_actions(picture, seeing, target, picked), *sprays]
            found += self._actions[key]
            found += _snap_shots(picture, stacks, target, picked) if moving else ()
        return [option for action in dict.fromkeys(found) if action and (option := self._price(action))]

    def _stacks(self, units: Sequence[Unit]) -> dict[Loc, list[Unit]]:
        stacks: dict[Loc, list[Unit]] = {}
        for unit in units:
            if groups.can_fire(self.picture.game, unit):
                stacks.setdefault(unit.at, []).append(unit)
        return stacks

    def _price(self, action: Fire) -> Option | None:
        picture = self.picture
        if action not in self._options:
            try:
                shot = shots.plan(picture.game, picture.side, action)
            except IllegalAction:
                self._options[action] = None
            else:
                gain = sum(_gain(picture, shot, at) for at in shot.modifiers)
                self._options[action] = Option(gain - _cost(picture, shot), shot)
        return self._options[action]


def _sees(picture: Picture, loc: Loc, target: Loc) -> bool:
    game = picture.game
    plain = game.state.phase != MOVEMENT and not (target in picture.foes and picture.foes[target].armour)
    return game.board.sees(loc, target) if plain else lines.sight(game, loc, target).clear


def _actions(picture: Picture, stacks: dict[Loc, list[Unit]], target: Loc, picked: set[str]) -> Iterator[Fire | None]:
    game = picture.game
    shares: dict[Loc, list[Part]] = {}
    for loc, units in stacks.items():
        yield from groups.lone_weapons(game, units, target)
        parts = groups.small_arms(game, units, target)
        yield groups.order(game, parts, target, picked)
        # Sustained fire wears a gun out, and protective fire can break the firer.
        if safe := [part for part in parts if part.stage == "full" or (part.stage == "second" and not part.weapon)]:
            shares[loc] = safe
            yield groups.order(game, safe, target, picked) if len(safe) < len(parts) else None
    for chain in dict.fromkeys(_chains(picture, list(shares))):
        yield groups.order(game, [part for loc in chain for part in shares[loc]], target, picked)


def _sprays(picture: Picture, stacks: dict[Loc, list[Unit]], target: Loc, picked: set[str]) -> Iterator[Fire | None]:
    """Half the firepower on each of two stacks that stand side by side."""
    game, board = picture.game, picture.board
    for other in picture.foes if stacks else ():
        level = other > target and board.places[other].height == board.places[target].height
        if level and board.distance(target, other) == 1:
            for units in (units for loc, units in stacks.items() if board.sees(loc, other)):
                parts = [part for part in groups.small_arms(game, units, target, spray=other) if part.stage == "full"]
                yield groups.order(game, parts, target, picked, spray=other)


def _snap_shots(picture: Picture, stacks: dict[Loc, list[Unit]], to: Loc, picked: set[str]) -> Iterator[Fire | None]:
    """Catch a mover at the hexside, when it has gone out of sight or into good cover."""
    game, board = picture.game, picture.board
    origin = game.state.move.came_from if game.state.move else None
    for loc, units in stacks.items():
        sheltered = board.places[to].tem >= 2 or not board.sees(loc, to)
        if origin and sheltered and board.sees(loc, origin) and board.sees_hexside(loc, origin, to):
            parts = groups.small_arms(game, units, to, snap=True, protective=False)
            yield groups.order(game, parts, to, picked, snap=True)


def _chains(picture: Picture, locs: Sequence[Loc]) -> Iterator[tuple[Loc, ...]]:
    for loc in locs:
        yield from (tuple(sorted((loc, other))) for other in picture.board.adjacent_to(loc) if other in locs)
        if len(chain := shots.chain(picture.game, loc, locs)) > 2:
            yield tuple(sorted(chain))


def _gain(picture: Picture, shot: Shot, target: Loc) -> float:
    game = picture.game
    if target in picture.civilians:
        return -1
    victims = shots.victims(game, picture.side, target)
    known = [unit for unit in victims if unit.side == picture.side or not unit.concealed]
    shared = shot.modifiers[target]
    column, value = charts.column(shot.power()), 0.0
    leader = troops.best_leader(game, (unit for unit in known if unit.side != picture.side))
    for unit in known:
        if unit.side != picture.side and is_civilian(game, unit):
            continue
        if unit.vehicle:
            value += _on_vehicle(picture, shot, unit, column, total(shared))
            continue
        own = [term for term in shots.own_modifiers(game, unit, shared) if term.rule != "squad.stacking"]
        morale = troops.morale(game, unit) - (troops.leadership(game, leader) if leader and leader is not unit else 0)
        hurt = harm(column, total((*shared, *own)), morale, unit.broken, shot.cowers) * worth(game, unit)
        if unit.broken and not unit.desperate and odds.chance_of_check(column, total(shared), 0):
            hurt += 0.1 * worth(game, unit)  # it will be slow to rally
        hurt *= picture.temper.finishing if unit.broken else 1
        value += -1.5 * hurt if unit.side == picture.side else hurt
    if len(known) < len(victims) and target in picture.foes and picture.foes[target].unknown:
        column, stranger = charts.column(shot.power(concealed=True)), picture.stranger_in(target)
        value += harm(column, total(shared), stranger.morale, False, shot.cowers) * stranger.worth
        value += picture.temper.unmasking * float(odds.chance_of_check(column, total(shared) - 1, shot.cowers))
    return value * picture.priority(target)


def _on_vehicle(picture: Picture, shot: Shot, vehicle: Unit, column: int, modifier: int) -> float:
    """Flame and charges wreck armour. Bullets only drive its crew under cover, if it has been showing itself."""
    game = picture.game
    wrecks = shot.kind in ("flamethrower", "charge") or not stance.is_armoured(game, vehicle)
    if vehicle.side == picture.side or not (wrecks or vehicles.is_vulnerable(game, vehicle)):
        return 0
    return (
        float(vehicles.chance_of_harm(game, shot, vehicle, column, modifier))
        * worth(game, vehicle)
        * (0.8 if wrecks else 0.1)
    )


def _cost(picture: Picture, shot: Shot) -> float:
    game, cost = picture.game, SNIPER
    for unit in shot.units:
        if unit.concealed and not unit.vehicle and picture.views(unit.at):
            morale = troops.morale(game, unit)
            shield = picture.danger(unit.at, morale, False) - picture.danger(unit.at, morale, True)
            cost += worth(game, unit) * (0.015 + picture.temper.shyness * max(0, shield) + 0.06 * unit.hidden)
    for part in shot.parts:
        cost += BACKWARD * bool(part.weapon and game.model(part.weapon).mount == "rear")
        if part.weapon and picture.turns > 1:
            fails = 1 - float(odds.at_most(shots.failure_number(game, part) - 1))
            fails *= 1 + (part.kind == "flamethrower" and part.long_range)  # its fuel is kept for close work
            cost += (
                0.3
                if part.kind == "charge"
                else fails * (min(1.3, 0.3 * picture.turns) if part.kind != "mg" else 0.04 * part.base)
            )
    for unit in {part.unit.id: part.unit for part in shot.parts if part.stage == "protective"}.values():
        cost += 1.3 * BREAK * worth(game, unit) * float(1 - odds.at_most(troops.morale(game, unit)))
    if shot.kind == "charge":
        at = shot.origins[0]
        blast = harm(charts.column(shot.power()), 3 + picture.board.places[at].tem, 8)
        cost += blast * sum(worth(game, unit) for unit in game.at(at, picture.side))
    return cost


def best(found: Sequence[Option]) -> Option | None:
    """A fire group, if it does more than its members would apart; otherwise the best single shot."""
    found = [option for option in found if option.value > 0]
    alone: dict[Loc, float] = {}
    for value, shot in found:
        if len(shot.origins) == 1 and shot.kind == "small arms":
            alone[shot.origins[0]] = max(value, alone.get(shot.origins[0], 0))

    def rank(option: Option) -> tuple[float, float]:
        if option.shot.kind != "small arms":
            return 1, option.value  # it goes first, and leaves its bearer's rifles free
        apart = sum(alone.get(loc, 0) for loc in option.shot.origins)
        return option.value - apart * (0.9 if len(option.shot.origins) > 1 else 1), option.value

    return max(found, key=rank, default=None)
