"""When to shoot: prep fire or movement, first fire now or later, and the last shots of a turn."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bridgehead.core.actions import Action
from bridgehead.systems.squad.actions import Fire, Reserve
from bridgehead.systems.squad.bots import armoury, gunnery, hunting, jobs, moving, scouting, shots, tanks
from bridgehead.systems.squad.bots.party import Party, form, parties
from bridgehead.systems.squad.bots.paths import Planner
from bridgehead.systems.squad.bots.picture import Picture
from bridgehead.systems.squad.bots.shots import Option
from bridgehead.systems.squad.bots.timetable import CROWD, Job
from bridgehead.systems.squad.bots.worth import bite, guns
from bridgehead.systems.squad.combat.reaction import Reaction
from bridgehead.systems.squad.fire.shots import Shot, lane_of
from bridgehead.systems.squad.movement import declare
from bridgehead.systems.squad.state import ADVANCING, DEFENSIVE, PREP, Unit

UNBOGGING = 0.3  # the worth of a try at getting a tank going again
BATTERY = 3  # guns and vehicles, beyond which they fire in a fixed order
RELAY = 8  # stacks
FEEBLE = 0.08  # a shot at a concealed stack that is better put off


def _small_arms(picture: Picture) -> list[Unit]:
    """Those who may use them. A gun or a tank that lies in wait does not give itself away with bullets."""

    def waits(unit: Unit) -> bool:
        lurks = (
            unit.concealed
            and not picture.attacking
            and any(g.shell and g.shell.calibre > 30 for g in guns(picture.game, [unit]))
        )
        return lurks and all(along.range > gunnery.POINT_BLANK for _, along in picture.views(unit.at))

    return [unit for unit in (*picture.mine, *picture.vehicles) if not waits(unit)]


def _ordnance(picture: Picture) -> Iterator[tuple[Unit, gunnery.Round | None]]:
    """Each unit with its best round, the best first. Smoke has to come before all other fire."""
    game, units = picture.game, [*picture.vehicles, *picture.mine]
    heavy = sum(bool(unit.vehicle) or jobs.serves(picture, unit) for unit in units)
    few = len(picture.mine) <= CROWD and heavy <= BATTERY
    if few or (game.state.phase == PREP and not game.state.gunfire.opened_fire):
        rounds = [(unit, gunnery.best(picture, unit)) for unit in units]
        rounds.sort(key=lambda pair: (not pair[1].shot.lay.harmless, -pair[1].value) if pair[1] else (True, 0))
        if few:
            yield from rounds
            return
        yield from ((unit, shell) for unit, shell in rounds if shell and shell.shot.lay.harmless)
    # A big force goes down its list, so that those who held their fire are not asked again.
    stamp = "final" if game.state.phase == DEFENSIVE else "prep"
    done = [
        n
        for n, unit in enumerate(units)
        if any(w.fired == stamp and game.model(w).ordnance for w in game.carried(unit))
    ]
    if game.state.phase == PREP and _rifles_have_begun(picture):
        return
    start = max(done, default=0) if game.state.phase != ADVANCING else 0
    # Those who laid smoke went out of turn.
    passed = units[:start] if game.state.phase == PREP and game.state.elements.clouds else []
    yield from ((unit, gunnery.best(picture, unit)) for unit in (*units[start:], *passed))


def _rifles_have_begun(picture: Picture) -> bool:
    """A unit that carries ordnance may have fired only that."""
    game = picture.game
    return any(unit.fired and not any(game.model(w).ordnance for w in game.carried(unit)) for unit in picture.mine)


def volley(picture: Picture) -> Iterator[Action]:
    """Defensive or advancing fire: nothing is saved by holding it, except concealment."""
    yield from armoury.assemble(picture)
    yield from (shell.shot.lay.action for _, shell in _ordnance(picture) if shell)
    yield from hunting.bottles(picture, picture.foes)
    if option := shots.Range(picture).best(_small_arms(picture)):
        yield option.shot.action
    yield from gunnery.traverse(picture)
    yield from scouting.hunts(picture)
    yield from armoury.dismantle(picture)


def prep(picture: Picture) -> Iterator[Action]:
    """Fire with those who would gain less by moving."""
    plan = jobs.assign(picture)
    yield from moving.chores(picture, plan)
    yield from armoury.assemble(picture)
    yield from _heavy_fire(picture, plan)
    yield from hunting.bottles(picture, picture.foes)
    units = [unit for unit in _small_arms(picture) if not (unit.vehicle and tanks.may_drive(picture, unit))]
    units = [unit for unit in units if not (unit.vehicle and unit.vehicle.bog and picture.attacking)]
    units = [unit for unit in units if not (unit.id in plan and plan[unit.id][:2] == ("deed", unit.at))]
    for relay in _relays(units):
        yield from _light_fire(picture, relay, plan)
    yield from armoury.dismantle(picture)


def _relays(units: Sequence[Unit]) -> list[list[Unit]]:
    """A big force fires by companies in a fixed order, so that those who chose to move are not asked again."""
    if len(units) <= CROWD:
        return [list(units)]
    places = list(dict.fromkeys(unit.at for unit in units))
    found = [[u for u in units if u.at in places[start : start + RELAY]] for start in range(0, len(places), RELAY)]
    begun = (index for index, relay in enumerate(found) if any(u.fired or u.reserved for u in relay if not u.vehicle))
    return found[max(begun, default=0) :]


def _heavy_fire(picture: Picture, plan: dict[str, Job]) -> Iterator[Action]:
    """Guns go first. A tank stands and shoots unless it would gain more by driving."""
    game = picture.game
    late = _rifles_have_begun(picture)  # the tanks have made up their minds
    for unit, shell in _ordnance(picture):
        urge, burst = 0.0, None
        if unit.vehicle and tanks.may_drive(picture, unit):
            if late or (unit.concealed and not shell):
                continue
            burst = shots.Range(picture).best([unit])
            if shell or burst:
                commander = tanks.Commander(picture, unit)
                urge = tanks.RAMMING if commander.would_ram(unit.at, unit.facing) else commander.best().gain
        elif unit.vehicle and unit.vehicle.bog and picture.attacking and picture.turns > 2:
            urge = UNBOGGING
        elif shell and not unit.vehicle and declare.may_move(game, unit) and unit.id in plan:
            urge = _urge(form(picture, [unit], plan[unit.id]))
        value = sum(one.value for one in (shell, burst) if one)
        if shell and picture.temper.suppression * value >= urge:
            yield shell.shot.lay.action
        elif burst and picture.temper.suppression * value >= urge:
            yield burst.shot.action


def _urge(party: Party) -> float:
    planner = Planner(party, rough=True)
    order = planner.best()
    return order.value - planner.stay() if order.action else 0


def _light_fire(picture: Picture, units: list[Unit], plan: dict[str, Job]) -> Iterator[Action]:
    game = picture.game
    mobile = parties(picture, [unit for unit in units if declare.may_move(game, unit)], plan)
    urges: dict[Party, float] = {}
    found = shots.Range(picture)
    while option := found.best(units):
        firing = [party for party in mobile if _share(party, option.shot)]
        for party in firing:
            if party not in urges:
                urges[party] = _urge(party)
        restless = [
            party
            for party in firing
            if urges[party] > picture.temper.suppression * option.value * _share(party, option.shot)
        ]
        if not restless:
            yield from _opportunity_fire(picture, option)
            yield option.shot.action
            return
        gone = max(restless, key=urges.__getitem__)
        units = [unit for unit in units if unit.id not in gone.ids]


def _share(party: Party, shot: Shot) -> float:
    """A party's part in a shot. A leader who only directs counts for a little."""
    power = sum(part.power() for part in shot.parts if part.unit.id in party.ids) / shot.power()
    return power or 0.25 * any(leader.id in party.ids for leader in shot.leaders)


def _opportunity_fire(picture: Picture, option: Option) -> Iterator[Action]:
    """Wait, when the target is still concealed and may show itself by firing at our movers."""
    units = option.shot.units
    movers = any(unit not in units and declare.may_move(picture.game, unit) for unit in picture.friends)
    if (
        picture.attacking
        and movers
        and not any(unit.vehicle for unit in units)
        and option.value < FEEBLE
        and not picture.foes[option.shot.action.target].known
    ):
        yield Reserve(tuple(unit.id for unit in units))


def first_fire(picture: Picture) -> Iterator[Action]:
    move = picture.game.state.move
    assert move
    yield from (one.shot.lay.action for one in gunnery.rounds(picture, [*picture.vehicles, *picture.mine], [move.at]))
    yield from hunting.bottles(picture, [move.at])
    yield from hunting.assail(picture, Reaction().choices(picture.game, picture.side), hunting.WORTH_TRYING)
    found = shots.Range(picture).options(_small_arms(picture), [move.at])
    worthwhile = [option for option in found if option.value > 0 and option.value > patience(picture, option.shot)]
    if option := shots.best(worthwhile):
        yield from _lanes(picture, option.shot)
        yield option.shot.action


def patience(picture: Picture, shot: Shot) -> float:
    """What the firers might hit instead: a stack that has yet to move, or one in the defensive fire phase."""
    game, value = picture.game, 0.0
    for loc in shot.origins:
        parts = [part for part in shot.parts if part.unit.at == loc]
        units = list({part.unit.id: part.unit for part in parts}.values())
        fresh = any(part.stage == "full" for part in parts)
        kept = sum(part.base * game.model(part.weapon).rate / 6 for part in parts if part.weapon)
        later = max(_later(picture, units, fresh), picture.awaited(units) * fresh)
        later *= 1 - kept / max(1, sum(part.base for part in parts))
        value += later * (0.8 if fresh else 0.5)
    return value * picture.temper.patience


def _later(picture: Picture, units: Sequence[Unit], fresh: bool) -> float:
    at, best = units[0].at, 0.0
    arms = tuple(gun for gun in guns(picture.game, units) if not (gun.flame or gun.shell))
    for foe in picture.foes.values():
        along = picture.line(at, foe.at)
        if along and (fresh or along.range <= 1):
            scale = (1 if fresh else 0.5) * (1 if foe.known else 0.5)
            best = max(best, bite(arms, along, 0, foe.morale, scale) * foe.worth * picture.priority(foe.at))
        if picture.board.distance(at, foe.at) <= 3 and may_come(foe.known, foe.unknown):
            best = max(best, 0.08 * len(units))
    return best


def may_come(known: Sequence[Unit], unknown: bool) -> bool:
    return unknown or any(unit.ready and not (unit.moved or unit.used or unit.reserved) for unit in known)


def _lanes(picture: Picture, shot: Shot) -> Iterator[Fire]:
    """Lay a fire lane across open ground that several stacks have yet to cross."""
    game, board = picture.game, picture.board
    waiting = [foe.at for foe in picture.foes.values() if may_come(foe.known, foe.unknown)]
    for part in shot.parts if not shot.action.snap else ():
        lane = [loc for loc in lane_of(game, part, shot.action.target) if board.places[loc].open]
        near = sum(any(board.distance(at, loc) <= 2 for loc in lane) for at in waiting)
        # A lane gives up the gun's rate of fire, so a better gun needs more custom.
        if part.weapon and len(lane) >= 2 and near > game.model(part.weapon).rate:
            yield replace(shot.action, lane=part.id)
