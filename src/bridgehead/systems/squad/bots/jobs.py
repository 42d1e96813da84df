"""Who goes where. Jobs are dealt afresh at every decision, so they follow the battle without any memory."""

from collections.abc import Sequence
from functools import cache, singledispatch
from itertools import product
from weakref import WeakKeyDictionary

from bridgehead.systems.squad import troops
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.bots import aims, attack, defence, routes
from bridgehead.systems.squad.bots.picture import Picture
from bridgehead.systems.squad.bots.timetable import HASTE, Job, Kind, range_of, to_place
from bridgehead.systems.squad.bots.worth import worth
from bridgehead.systems.squad.state import Unit

_dealt: WeakKeyDictionary[Picture, dict[str, Job]] = WeakKeyDictionary()


def assign(picture: Picture) -> dict[str, Job]:
    if picture not in _dealt:
        _dealt[picture] = deal(picture)
    return _dealt[picture]


@singledispatch
def deal(picture: Picture) -> dict[str, Job]:
    return usual(picture)


def usual(picture: Picture) -> dict[str, Job]:
    game = picture.game
    able = [unit for unit in picture.friends if unit.good_order and game.kind(unit) != "dummy" and unit.on_foot]
    jobs = {unit.id: to_place(picture, "serve", unit.at, 0) for unit in able if serves(picture, unit)}
    jobs |= {unit.id: to_place(picture, "stay", unit.at, 0.01) for unit in able if is_sheltered(picture, unit)}
    troopers = [unit for unit in able if game.multi_man(unit) and unit.id not in jobs]
    if picture.attacking:
        jobs |= attack.jobs(picture, troopers)
    jobs |= defence.jobs(picture, [unit for unit in troopers if unit.id not in jobs])
    jobs |= {unit.id: _observe(picture, unit) for unit in able if unit.id not in jobs and observes(picture, unit)}
    singles = [unit for unit in able if unit.id not in jobs]
    jobs |= _lead(picture, singles, jobs)
    if picture.attacking and picture.turns <= 3:
        # With little left to rally for, a leader who is not at the head of his men is worth more off the map.
        spare = [unit for unit in singles if jobs[unit.id].goal != unit.at or picture.turns <= 2]
        spare = [unit for unit in spare if (jobs[unit.id].kind, jobs[unit.id].goal) != ("lead", unit.at)]
        jobs |= attack.leavers(picture, spare, {unit.id: range_of(picture, unit) for unit in spare}, {})
    return jobs


def serves(picture: Picture, unit: Unit) -> bool:
    """Whether a unit stays by a weapon that it cannot carry."""
    game = picture.game
    return any(weapon.post or game.model(weapon).is_piece for weapon in game.carried(unit))


def is_sheltered(picture: Picture, unit: Unit) -> bool:
    """A political leader is left where he is, since his loss may end the game."""
    return "political" in picture.game.type_of(unit).traits


def observes(picture: Picture, unit: Unit) -> bool:
    """Whether a leader has a radio, and a battery to call with it."""
    game = picture.game
    radios = any(game.model(weapon).kind == "radio" for weapon in game.carried(unit))
    return radios and any(battery.side == picture.side for battery in game.state.batteries.values())


def _observe(picture: Picture, unit: Unit) -> Job:
    """He stays where he can see the enemy, and otherwise goes to the nearest cover from which he could."""
    board = picture.board
    if any(along.range > 2 for _, along in picture.views(unit.at)):
        return to_place(picture, "guard", unit.at, HASTE, 1.1)
    near = [loc for loc, place in board.places.items() if place.tem > 0 and board.distance(loc, unit.at) <= 2]

    def outlook(loc: Loc) -> float:
        return min(3, sum(along.range > 2 for _, along in picture.views(loc))) - board.distance(loc, unit.at) / 2

    return to_place(picture, "guard", max([unit.at, *near], key=outlook), HASTE)


def _lead(picture: Picture, singles: Sequence[Unit], jobs: dict[str, Job]) -> dict[str, Job]:
    """Leaders go to broken men, or else stay with the strongest stack that has none."""
    game = picture.game
    needs: dict[tuple[Kind, Loc], float] = {}
    for unit in picture.friends:
        if not game.multi_man(unit) or unit.melee or not game.type_of(unit).armed:
            continue
        if unit.broken and picture.turns > 1:
            needs["rally", unit.at] = needs.get(("rally", unit.at), 0) + picture.temper.rallying * worth(game, unit)
        elif unit.id in jobs:
            needs["lead", unit.at] = needs.get(("lead", unit.at), 0) + 0.25 * worth(game, unit)

    @cache
    def pull(uid: str, kind: Kind, loc: Loc) -> tuple[float, float]:
        leader = game.state.units[uid]
        distance = 1.5 * picture.board.distance(loc, leader.at) + (loc != leader.at)
        if len(needs) <= aims.FEW / 2:
            distance = routes.field(picture.board, (loc,), picture.tolls).cost(leader.at)
        skill = 1 - troops.leadership(game, leader) / 2 if kind == "lead" else game.kind(leader) == "leader"
        return skill / (1 + distance / 6), 0.15 * (distance == 0)

    def appeal(pair: tuple[Unit, tuple[Kind, Loc]]) -> float:
        share, at_hand = pull(pair[0].id, *pair[1])
        return needs[pair[1]] * share + at_hand

    found, free = {}, list(singles)
    while free and needs:
        leader, (kind, loc) = max(product(free, needs), key=appeal)
        found[leader.id] = to_place(picture, kind, loc, HASTE)
        free.remove(leader)
        needs.update({need: value / 10 for need, value in needs.items() if need[1] == loc})
    return found | {unit.id: to_place(picture, "stay", unit.at, 0.01) for unit in free}
