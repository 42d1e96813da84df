"""The movement and advance phases: who goes first, and who goes in with the bayonet."""

from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch
from itertools import combinations
from typing import NamedTuple

from bridgehead.core.actions import Action
from bridgehead.systems.squad import deeds, troops
from bridgehead.systems.squad.actions import Advance, Move, Smoke, Special
from bridgehead.systems.squad.armour import stance
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.bots import armoury, entering, jobs, melee, scouting
from bridgehead.systems.squad.bots.party import Party, form, parties
from bridgehead.systems.squad.bots.paths import Order, Planner
from bridgehead.systems.squad.bots.picture import Picture
from bridgehead.systems.squad.bots.timetable import CROWD, Job
from bridgehead.systems.squad.movement import advance, declare
from bridgehead.systems.squad.state import MOVEMENT, Unit
from bridgehead.systems.squad.works.actions import Clear
from bridgehead.systems.squad.works.chores import is_idle
from bridgehead.systems.squad.works.labour import clearable

WORTH_STORMING = 0.05


def chores(picture: Picture, plan: dict[str, Job]) -> Iterator[Action]:
    """The special deeds that units have come for."""
    arrived = [u for u in picture.mine if u.id in plan and plan[u.id].kind == "deed" and plan[u.id].goal == u.at]
    for unit, deed in deeds.available(picture.game, arrived):
        yield Special(deed.name, (unit.id,))
    game = picture.game
    for unit in arrived if game.state.phase == MOVEMENT else ():
        goals = (goal for special in game.special for goal in special.goals(game, unit))
        hands = tuple(one.id for one in picture.mine if one.at == unit.at and is_idle(one))
        kinds = {goal.clear for goal in goals if goal.at == unit.at}
        yield from (Clear(hands, what, at) for what, at, _ in clearable(game, unit.side, unit.at) if what in kinds)


def errands(picture: Picture) -> Iterator[Action]:
    """Some deeds have to come before all other movement."""
    game = picture.game
    if game.setting.heeding["goals"] and not any(unit.moved for unit in picture.friends):
        yield from chores(picture, jobs.assign(picture))


def move(picture: Picture) -> Iterator[Action]:
    game = picture.game
    able = [unit for unit in picture.mine if declare.may_move(game, unit)]
    # A big force has had its turn once its tanks have begun theirs.
    over = len(picture.mine) > CROWD and any(unit.moved and stance.is_tank(game, unit) for unit in picture.vehicles)
    if over or not able:
        yield from entering.enter(picture, vehicles=False)
        return
    plan = jobs.assign(picture)
    yield from chores(picture, plan)
    # Those left behind by a split stack lose the rest of their move once another stack starts.
    begun = [unit for unit in able if declare.progress(game, unit) and unit.id in plan]
    begun.sort(key=lambda unit: not declare.is_moving(game, unit))
    while begun:
        going = [unit for unit in begun if declare.in_step(game, begun[0], unit)]
        begun = [unit for unit in begun if unit not in going]
        yield from _orders(form(picture, going, plan[going[0].id]), plan)
    yield from entering.enter(picture, vehicles=False)
    yield from scouting.decoys(picture, able)
    waiting = parties(picture, [unit for unit in able if not unit.moved], plan)
    last = [game.living(game.state.move.units)] if game.state.move else []
    for party in _in_file(picture, waiting, last) if len(picture.mine) > CROWD else sorted(waiting, key=_turn_to_go):
        yield from _orders(party, plan)


def _in_file(picture: Picture, waiting: Sequence[Party], gone: Iterable[Sequence[Unit]]) -> list[Party]:
    """A big force goes round in a fixed order, from the stacks that have just gone.

    So those who chose to stay are not thought about again until all the rest have been.
    """
    ranks = {unit.id: index for index, unit in enumerate(picture.friends)}

    def rank(units: Sequence[Unit]) -> int:
        return min(ranks.get(unit.id, 0) for unit in units)

    done = max(map(rank, filter(None, gone)), default=0)
    return sorted(waiting, key=lambda party: (rank(party.units) - done) % len(ranks))


def _turn_to_go(party: Party) -> tuple[bool, bool, float]:
    """Plain squads draw the fire, front ones first. Then come leaders' stacks and flamethrowers, and lone leaders."""
    precious = len(party.units) > 1 or any(gun.flame for gun in party.guns)
    return not party.squads, precious and bool(party.picture.views(party.at)), party.job.way.cost(party.at)


def _orders(party: Party, plan: dict[str, Job]) -> Iterator[Action]:
    planner = Planner(party)
    order = planner.best()
    if order.action is None:
        return
    if party.squads > 1 and order.way.loss > party.picture.temper.bunching * party.stake and not planner.move.spent:
        for unit in party.units[1:]:
            if party.picture.game.multi_man(unit):
                yield from _orders(form(party.picture, [unit], plan[unit.id]), plan)
    yield from _smoke(planner, order)
    yield order.action


def _smoke(planner: Planner, order: Order) -> Iterator[Action]:
    """Smoke for the first step, if the party has time for it and the step is a dangerous one."""
    party, picture, game, action = planner.party, planner.picture, planner.game, order.action
    if not isinstance(action, Move) or action.path[0] not in picture.board.adjacent_to(party.at):
        return
    to, careful = action.path[0], action.pace == "assault"
    needed = order.way.cost + 3 + careful / 2  # two to throw, and one to pass through
    if to in game.state.smoke or needed > (planner.factors if careful else planner.limit):
        return
    pace = "double" if needed > planner.factors else "normal" if action.pace == "dash" else action.pace
    bare, screened = (picture.crossing(to, party.morale, careful=careful, smoke=smoke) for smoke in (False, True))
    waiting = [unit for unit in picture.friends if not unit.moved and picture.board.distance(unit.at, to) <= 2]
    delay = party.stake * picture.crossing(party.at, party.morale, careful=careful) / 2
    delay += 0.1 * party.concealed
    for unit in party.units:
        saved = game.type_of(unit).smoke / 6 * (bare - screened) * (party.stake + picture.attacking * len(waiting) / 3)
        if unit.id not in planner.move.throwers and saved > delay + 0.03:
            yield Smoke(party.ids, unit.id, to, pace)


def step_up(picture: Picture) -> Iterator[Action]:
    able = [unit for unit in picture.mine if advance.may_advance(unit)]
    if not able:
        return
    yield from armoury.handovers(picture)
    plan = jobs.assign(picture)
    everyone = sorted(parties(picture, able, plan), key=lambda party: (not party.squads, party.job.way.cost(party.at)))
    everyone = [party for party in everyone if party.job.kind != "serve"]
    for loc in picture.foes:
        yield from () if loc in picture.civilians else storm(picture, everyone, loc)
    if len(picture.mine) > CROWD:
        ends = {unit.at for unit in picture.mine if unit.acted} - picture.foes.keys()
        everyone = _in_file(picture, everyone, ([u for u in picture.game.at(at) if u.acted] for at in ends))
    for party in everyone:
        tired = any(unit.exhausted for unit in party.units)
        (stay, _), *steps = party.advances(party.at, party.concealed, tired)
        for value, to in sorted(steps, reverse=True):
            if value > stay:
                yield Advance(party.ids, to)
        if party.squads > 1:  # there may be room ahead for some of them
            single = form(picture, party.units[-2:-1], plan[party.units[-2].id])
            if (to := max(single.advances(party.at, single.concealed, tired))[1]) != party.at:
                yield Advance(single.ids, to)


class Storm(NamedTuple):
    """Parties that could advance on an enemy stack together."""

    at: Loc
    team: tuple[Party, ...]
    inside: tuple[Unit, ...]  # friends who are there already
    otherwise: tuple[float, ...]  # the worth of each party's best other advance

    @property
    def units(self) -> list[Unit]:
        return [*self.inside, *(unit for party in self.team for unit in party.units)]

    def value(self, prospect: tuple[float, float], already: tuple[float, float]) -> float:
        """By the `melee.exchange` that is expected with the team, and without it."""
        (gain, chance), first = prospect, self.team[0]
        ground = first.prize(self.at) + 0.3 * (first.picture.priority(self.at) - 1)
        value = gain - already[0] + (chance - already[1]) * ground
        for party, otherwise in zip(self.team, self.otherwise, strict=True):
            won, stuck = party.standing(self.at, False), -party.haste * party.job.way.cost(party.at)
            value += chance * won + (1 - chance) * stuck - otherwise
        return value


def storms(picture: Picture, everyone: Sequence[Party], loc: Loc) -> list[tuple[float, Storm]]:
    """Each team that could go in, with what it gains by the odds. The best is first."""
    game = picture.game
    near = [party for party in everyone if party.takes and picture.board.distance(party.at, loc) <= 1]
    near = [party for party in near if loc in advance.steps(game, party.units)][:5]
    inside = tuple(unit for unit in game.at(loc, picture.side) if not (unit.vehicle or unit.aboard))
    already = melee.prospect(picture, inside, loc) if inside else (0, 0)
    otherwise = {party: max(party.advances(party.at, party.concealed))[0] for party in near}
    found = []
    for team in (team for size in (1, 2, 3) for team in combinations(near, size)):
        plan = Storm(loc, team, inside, tuple(otherwise[party] for party in team))
        if troops.squads(game, plan.units) <= picture.board.places[loc].capacity:
            found.append((plan.value(melee.prospect(picture, plan.units, loc), already), plan))
    return sorted(found, key=lambda pair: -pair[0])


@singledispatch
def storm(picture: Picture, everyone: Sequence[Party], loc: Loc) -> Iterator[Action]:
    """Send in the parties that do best together, if that beats what they would do otherwise."""
    for value, plan in storms(picture, everyone, loc)[:1]:
        if value > WORTH_STORMING:
            yield Advance(plan.team[0].ids, loc)
