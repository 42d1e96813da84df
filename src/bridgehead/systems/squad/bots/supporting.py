"""Artillery, aircraft and starshells for the computer."""

from collections.abc import Iterator
from functools import lru_cache

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Side, total
from bridgehead.systems.squad import odds, troops
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Hex, Loc, hex_of
from bridgehead.systems.squad.bots.picture import Picture
from bridgehead.systems.squad.bots.worth import is_civilian
from bridgehead.systems.squad.elements import flames, night, smoke, starshells
from bridgehead.systems.squad.elements.actions import Starshell
from bridgehead.systems.squad.state import DEFENSIVE, MOVEMENT, PREP, SET_UP
from bridgehead.systems.squad.support import (
    air,
    bombardment,
    calls,
    flak,
    forecast,
    missions,
    observers,
    raids,
    shelling,
)
from bridgehead.systems.squad.support.actions import AirStrike, Bombard, CallFire, CancelFire, PlaceObserver, Register
from bridgehead.systems.squad.support.battery import FLARE_RADIUS
from bridgehead.systems.squad.support.observers import guns
from bridgehead.systems.squad.support.records import Battery, Shell
from bridgehead.systems.squad.works.actions import Clear

FRIENDLY_FIRE = 4  # how much worse it is to shell a friend than it is good to shell a foe
WORTH_A_CHIT = 0.1  # in squads broken
MORALE = 7  # of the usual target
GOOD_ENOUGH = 0.55  # the share of the best target's worth at which to stop correcting and fire
SCREEN = 0.45  # the worth of blinding a squad that faces an assault
FOLLOWS = 0.6  # the chance that fire for effect falls where a spotting round lies
SHORTLIST = 20


def proposals(picture: Picture) -> Iterator[Action]:
    """To be tried before all else, at any decision. It is empty, and cheap, in a battle without such things."""
    game = picture.game
    step = game.stack[-1]
    if isinstance(step, calls.Call):
        yield from direct_fire(picture, game.state.batteries[step.battery])
        yield calls.WAIT
    elif isinstance(step, flak.Flak):
        yield from reversed(step.choices(game, picture.side))
    elif isinstance(step, bombardment.Aim):
        yield Bombard(bombardment.best_aim(game, picture.side))
    elif game.state.phase == SET_UP:
        yield from post_observers(picture)
    else:
        yield from air_strikes(picture)
        yield from light_up(picture)
        yield from fight_fires(picture)


def peril(game: Battle, loc: Loc) -> float:
    """Roughly the chance that shells or flames drive off a squad that goes to, or stays in, a Location."""
    fire = flames.burning(game, loc) if game.state.elements.fires else None
    found = (1.0 if fire.blaze else 0.3) if fire else 0.0
    for battery in shelling.live(game):
        if shelling.covers(game, battery, loc):
            found += _harm(game, shelling.salvo(game, battery).column, loc)
    return min(1.0, found)


def exposure(picture: Picture, loc: Loc) -> float:
    """The `peril` of stopping in a Location, with that of the fire to come."""
    return min(1.0, peril(picture.game, loc) + ranged_in(picture, loc))


def ranged_in(picture: Picture, loc: Loc) -> float:
    """The `peril` of the fire that is likely to follow the enemy's spotting rounds."""
    game, found = picture.game, 0.0
    for battery in game.state.batteries.values():
        ranging = battery.stage == "SR" and battery.side != picture.side
        if ranging and game.board.distance(battery.at, loc) <= shelling.radius(game, battery, "he"):
            fire = shelling.salvo_of(battery.side, guns(game, battery).calibre, "he")
            found += FOLLOWS * _harm(game, fire.column, loc)
    return found


def _harm(game: Battle, column: int, loc: Loc) -> float:
    return _chance_of_breaking(column, total(shelling.cover(game, loc)))


@lru_cache(maxsize=256)
def _chance_of_breaking(column: int, modifier: int) -> float:
    cells = [(cell, share) for cell, share in odds.on_column(column, modifier, 0) if cell.checks]
    return float(sum(share * (1 - odds.at_most(MORALE - cell.number) * (cell.kind == "MC")) for cell, share in cells))


def _weight(game: Battle, side: Side, loc: Loc, *, own: bool = False) -> float:
    """A stack in squads. An enemy's concealed units count as one, and armour is a poor target."""
    units = game.at(loc, side)
    known = [unit for unit in units if own or not (unit.concealed or is_civilian(game, unit))]
    men = sum(max(0.4, troops.squads(game, [unit])) * (0.5 if unit.broken else 1) for unit in known if not unit.vehicle)
    unknown = any(unit.concealed and not unit.hidden for unit in units) and not own
    return men + 0.4 * sum(unit.vehicle is not None for unit in known) + unknown


class Targets:
    """What one kind of shell would be worth, centred on each hex."""

    def __init__(self, picture: Picture, battery: Battery, shell: Shell, calibre: int) -> None:
        game, self.game = picture.game, picture.game
        self.radius = shelling.radius(game, battery, shell)
        column, own = shelling.salvo_of(picture.side, calibre, shell).column, {unit.at for unit in picture.friends}
        self.worth: dict[Hex, float] = {}
        for loc in game.apparent(picture.enemy):
            share = _screen(picture, loc, own) if shell == "smoke" else _harm(game, column, loc)
            self._spread(loc, self.radius, share * _weight(game, picture.enemy, loc))
        for loc in sorted(own) if shell != "smoke" else ():
            risk = _harm(game, column, loc) * _weight(game, picture.side, loc, own=True)
            self._spread(loc, self.radius, -FRIENDLY_FIRE * risk)
            self._spread(loc, self.radius + 1, -0.1 * risk * picture.attacking)  # it would bar their way

    def _spread(self, loc: Loc, radius: int, value: float) -> None:
        for name in smoke.within(self.game, loc, radius):
            self.worth[name] = self.worth.get(name, 0) + value

    def ranked(self) -> list[Hex]:
        return sorted((name for name, value in self.worth.items() if value > 0), key=lambda n: (-self.worth[n], n))

    def expected(self, plan: missions.Plan) -> float:
        return sum(float(share) * self.worth.get(at, 0) for at, share in forecast.landings(self.game, plan).items())


def _screen(picture: Picture, loc: Loc, own: set[Loc]) -> float:
    """Smoke on a stack is worth having when our men are about to cross its field of fire."""
    board = picture.board
    if not (picture.attacking and picture.game.state.phase == PREP) or hex_of(loc) in smoke.density(picture.game):
        return 0
    return SCREEN * any(2 <= board.distance(at, loc) <= 6 and board.sees(at, loc) for at in own)


def _plans(game: Battle, battery: Battery, hexes: list[Hex], shell: Shell, loan: bool) -> Iterator[missions.Plan]:
    found = 0
    for name in dict.fromkeys(hexes):
        try:
            yield missions.plan(game, battery, CallFire(battery.id, name, shell, loan))
        except IllegalAction:
            continue
        if (found := found + 1) == SHORTLIST:
            return


def _answered(plan: missions.Plan) -> float:
    """How likely a call is to bring shells, leaving out the first chit, which every new mission needs."""
    first = forecast.of_access(plan._replace(draws=min(1, plan.draws)))
    return float(forecast.of_contact(plan) * forecast.of_access(plan) / first) if first else 0


def direct_fire(picture: Picture, battery: Battery) -> Iterator[Action]:
    game, given = picture.game, guns(picture.game, battery)
    if observers.silence(game, battery):
        return
    kinds = [(shell, False) for shell in missions.shells(game, battery) if shell != "flare"]
    kinds += [("he", True)] * missions.may_borrow(game, battery)
    best: tuple[float, CallFire | None] = (0, None)
    for shell, loan in kinds:
        calibre = given.loan.calibre if loan and given.loan else battery.calibre if battery.falling else given.calibre
        targets = Targets(picture, battery, shell, calibre)
        hexes = [*filter(None, [battery.at]), *battery.registered, *targets.ranked()]
        for plan in _plans(game, battery, hexes, shell, loan):
            # The one heavy mission waits for a target that repays it.
            value = (targets.expected(plan) - 0.5 * loan) * _answered(plan)
            best = max(best, (value, plan.call), key=lambda item: item[0])
    targets = Targets(picture, battery, battery.shell or "he", battery.calibre if battery.falling else given.calibre)
    if battery.falling:
        staying = targets.worth.get(battery.at, 0)
        if best[1] and best[0] > max(staying, 0):
            yield best[1]
        elif staying <= 0:
            yield CancelFire(battery.id)
        return
    spots = [(targets.worth[p.call.at] * _answered(p), p) for p in _plans(game, battery, targets.ranked(), "", False)]
    ideal, spot = max(spots, key=lambda item: item[0], default=(0, None))
    if best[1] and best[0] >= max(WORTH_A_CHIT, GOOD_ENOUGH * ideal):
        yield best[1]
    elif spot and ideal >= WORTH_A_CHIT:
        yield spot.call
    elif "flare" in missions.shells(game, battery) and battery.black > 2:
        dark = [name for name in targets.ranked() if night.is_dark(game, name) and _keeps_dark(picture, name)]
        yield from (plan.call for plan in _plans(game, battery, dark, "flare", False))


def _keeps_dark(picture: Picture, name: Hex) -> bool:
    """Whether a flare there would leave most of our men unlit."""
    lit = sum(picture.board.distance(name, unit.at) <= FLARE_RADIUS for unit in picture.friends)
    return 2 * lit < len(picture.friends)


def post_observers(picture: Picture) -> Iterator[Action]:
    """Where he sees the most of the enemy and the objectives. Those that he sees best are pre-registered."""
    game, board = picture.game, picture.board
    for battery in [battery for battery in game.state.batteries.values() if battery.side == picture.side]:
        given = guns(game, battery)
        placed = picture.enemy in game.state.ready
        known = game.apparent(picture.enemy) if placed else game.standing(game.setting.zones[picture.enemy])
        marks = sorted({hex_of(loc) for loc in known})
        marks = marks[:: len(marks) // 24 + 1]
        if given.post:
            posts = observers.edge_hexes(board, given.post.edge)
            eyes = {at: observers.posted(game, at, given.post.level) for at in posts[:: len(posts) // 12 + 1]}
            best = max(eyes, key=lambda at: sum(eyes[at].view(name) is not None for name in marks))
            if best != battery.post:
                yield PlaceObserver(battery.id, best)
        if given.registered and not battery.registered and not observers.silence(game, battery):
            seen = [name for name in marks if observers.observer(game, battery).view(name) is not None]
            seen.sort(key=lambda name: -sum(board.distance(name, loc) <= 1 for loc in known))
            if seen:
                yield Register(battery.id, tuple(seen[: given.registered]))


def air_strikes(picture: Picture) -> Iterator[Action]:
    """Attack the richest hex that the pilot is likely to find, unless a blunder is too likely."""
    game = picture.game
    for flight in air.ready(game, picture.side)[:1]:
        ranked = []
        for name in air.marks(game, picture.side):
            if any(hex_of(unit.at) == name for unit in picture.friends):
                continue
            units = [unit for unit in raids.targets(game, name) if not unit.hidden]
            armour = any(unit.vehicle and not unit.concealed for unit in units)
            size = sum(_weight(game, picture.enemy, loc) for loc in {unit.at for unit in units})
            size += 2 * armour * flight.bomb
            value = size * float(raids.of_sighting(game, flight, name)) - 2 * float(
                raids.of_mistake(game, flight, name)
            )
            ranked.append((value, size, name))
        value, size, name = max(ranked, default=(0, 0, ""))
        if value > (1.2 if game.state.move else 0):
            known = any(not unit.concealed for unit in raids.targets(game, name))
            given = game.army(picture.side).support.air
            last = picture.turns <= 1 or bool(given and given.until == game.state.turn)
            yield AirStrike(flight.id, name, bomb=flight.bomb and ((known and size >= 1) or last))


def light_up(picture: Picture) -> Iterator[Action]:
    """A starshell over the nearest enemy in the dark, if it is far enough off not to light the firer."""
    game, board = picture.game, picture.board
    if not game.state.elements.alarm or not (game.state.move or game.state.phase in (PREP, DEFENSIVE)):
        return
    if picture.attacking and not game.setting.objectives:  # those who only mean to get away want the dark
        return
    dark = [loc for loc in game.apparent(picture.enemy) if night.is_dark(game, loc)]
    for unit in sorted(picture.mine, key=lambda unit: -starshells.number(game, unit)):
        if not (unit.hidden or starshells.objection(game, unit)):
            for loc in sorted(dark, key=lambda loc: board.distance(unit.at, loc)):
                far = starshells.RADIUS < board.distance(unit.at, loc) <= starshells.RANGE
                if far and board.sees(unit.at, loc):
                    yield Starshell(unit.id, hex_of(loc))


def fight_fires(picture: Picture) -> Iterator[Action]:
    """Defenders whom no enemy sees beat out a flame in their own Location. Others are moved off by `peril`."""
    game = picture.game
    if picture.attacking or (game.state.phase, game.state.side) != (MOVEMENT, picture.side):
        return
    for fire in game.state.elements.fires:
        hands = tuple(unit.id for unit in picture.mine if unit.at == fire.at and unit.ready and not unit.moved)
        if hands and not fire.blaze and not picture.views(fire.at):
            yield Clear(hands, "flame", fire.at)
