"""Strategic redeployment: by land and sea, and to and from the reserve."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Side
from bridgehead.core.sampling import Sampler, Slot, given
from bridgehead.core.steps import Decision
from bridgehead.core.views import Mode, Offer, Options, Prompt, Refusal
from bridgehead.systems.strategic import access, arrivals, orders, supply, territory
from bridgehead.systems.strategic.actions import Done, Redeploy
from bridgehead.systems.strategic.hooks import Bar, Path, Special, Zone
from bridgehead.systems.strategic.state import ALLIED, AXIS, FULL, RESERVE, Unit
from bridgehead.systems.strategic.war import War, counted, first, insist

RULE, LEADER = "strategic.redeployment", "strategic.leader"
LARGE_COST = 3
SAMPLE = 4  # destinations for a unit
PARTISANS = Bar("The Axis cannot redeploy into, out of or through a partisan space.", "BTB.partisans")


class Railways(Mapping[str, Path]):
    """The paths by land from one space to those where a journey can go on. Few are wanted, so none is kept."""

    def __init__(self, game: War, start: str, shut: frozenset[str]) -> None:
        setting = game.setting
        desert, roadless, links = setting.area("desert"), setting.area(*game.scenario.roadless), setting.links
        left = supply.territory(game, game.operation.side).difference(shut, roadless, (start,))
        before, queue = {start: ""}, [start]
        for space in () if start in roadless else queue:
            for other in links[space]:
                if other in left:
                    left.remove(other)
                    before[other] = space
                    if other not in desert:
                        queue.append(other)
        self.before = before  # every space that is reached, dead ends too, with the one before it
        self._junctions = queue

    def path(self, space: str) -> Path:
        steps = []
        while earlier := self.before[space]:
            steps.append(space)
            space = earlier
        return tuple(reversed(steps))

    def __contains__(self, space: object) -> bool:
        return space in self.before and space in self._junctions

    def __getitem__(self, space: str) -> Path:
        if space not in self:
            raise KeyError(space)
        return self.path(space)

    def __iter__(self) -> Iterator[str]:
        return iter(self._junctions)

    def __len__(self) -> int:
        return len(self._junctions)


def cost(game: War, unit: Unit) -> int:
    return LARGE_COST if game.kind(unit).large else 1


def travellers(game: War, side: Side) -> list[Unit]:
    """The side's units on the map and in reserve, and its leader in the guise of a small unit."""
    spaces = game.setting.spaces
    units = [unit for unit in game.units(side) if unit.at in spaces or unit.at == RESERVE]
    leader = game.scenario.leader
    if side == ALLIED and game.state.leader:
        units.append(
            Unit(leader.id, leader.travels_as, game.setting.types[leader.travels_as].nation, game.state.leader)
        )
    return units


def _is_leader(game: War, unit: Unit) -> bool:
    return unit.id == game.scenario.leader.id


def _name(game: War, unit: Unit) -> str:
    return game.scenario.leader.name if _is_leader(game, unit) else game.name(unit)


def _zones(game: War, unit: Unit) -> list[Zone]:
    zones = [zone for s in game.using(Special.no_redeployment) if (zone := s.no_redeployment(game, unit))]
    return [*zones, Zone(frozenset(game.state.partisans), PARTISANS)] if game.side_of(unit) == AXIS else zones


def why_stuck(game: War, unit: Unit) -> Bar | None:
    operation = game.operation
    if unit.id in operation.redeployed:
        return Bar(f"{_name(game, unit)} has already been redeployed in this action.", RULE)
    if cost(game, unit) > (left := operation.points - operation.spent):
        return Bar(f"{_name(game, unit)} costs {cost(game, unit)} SR, and you have {left}.", "BTB.sr-cost")
    if unit.at == RESERVE and game.kind(unit).large:
        return Bar(f"The {game.name(unit)} leaves the reserve only by invading.", game.kind(unit).rule or RULE)
    if unit.at != RESERVE and not supply.of(game, unit):
        return Bar(f"{_name(game, unit)} is out of supply.", "strategic.supply.none")
    if _is_leader(game, unit):
        return None
    closed = first(zone.bar for zone in _zones(game, unit) if unit.at in zone.spaces)
    return closed or first(special.why_not_redeploy(game, unit) for special in game.using(Special.why_not_redeploy))


def destinations(game: War, unit: Unit, wanted: str = "") -> list[str]:
    """Where a unit that is free to go can be sent, the reserve included.

    If only one is `wanted`, the others may be left out.
    """
    shut = _shut(game, unit)
    if unit.at == RESERVE:
        return [space for space in _depots(game, unit, wanted) if space not in shut]
    railways = _railways(game, unit.at, shut)
    if wanted in railways.before:
        ends = [wanted]
    else:
        ends = [*railways.before, *(space for space in _beyond(game, unit, shut) if space not in railways.before)]
    if _is_leader(game, unit):
        return _refuges(game, unit, ends)
    side, control, network = game.operation.side, game.state.control, game.nation(unit).network
    found = [space for space in access.stops(game, unit, {wanted} & {*ends} if wanted else ends) if space != unit.at]
    if network:
        fed = supply.lines(game, network)
        found = [space for space in found if space in fed or control.get(space) != side]
    kind = game.kind(unit)
    if (kind.amphibious or not kind.large) and supply.of(game, unit) == FULL:
        found.append(RESERVE)
    return found


def _paths(game: War, unit: Unit, ends: Sequence[str]) -> list[Path]:
    """The way to each of some destinations. That to the reserve is empty."""
    if unit.at == RESERVE:
        return [(space,) for space in ends]
    shut = _shut(game, unit)
    railways = _railways(game, unit.at, shut)
    beyond = _beyond(game, unit, shut) if {*ends} - {RESERVE} - railways.before.keys() else {}
    return [railways.path(space) if space in railways.before else beyond.get(space, ()) for space in ends]


def _shut(game: War, unit: Unit) -> frozenset[str]:
    closed, more = access.closed(game, [unit]), [zone.spaces for zone in _zones(game, unit) if zone.spaces]
    return closed.union(*more) if more else closed


def _railways(game: War, start: str, shut: frozenset[str]) -> Railways:
    found: Railways | None = game.traced.get(key := (game.operation.side, start, shut))
    if found is None:
        found = game.traced[key] = Railways(game, start, shut)
    return found


def _beyond(game: War, unit: Unit, shut: frozenset[str]) -> dict[str, Path]:
    """The journeys that end with a crossing by sea, or in neutral land."""
    side, control, by_sea = game.operation.side, game.state.control, game.setting.by_sea
    railways = _railways(game, unit.at, shut)
    beyond: dict[str, Path] = {}
    for space in () if game.kind(unit).large else filter(by_sea.get, railways):
        for port in by_sea[space]:
            if port not in railways.before and port not in beyond and control.get(port) == side and port not in shut:
                beyond[port] = (*railways.path(space), port)
    for special in game.using(Special.more_routes):
        more = special.more_routes(game, unit, railways)
        beyond |= {space: path for space, path in more.items() if shut.isdisjoint(path)}
    return {space: path for space, path in beyond.items() if path and not _why_not_sail(game, unit, path)}


def _why_not_sail(game: War, unit: Unit, path: Path) -> Bar | None:
    if path[-1] in game.setting.links[(unit.at, *path)[-2]]:
        return None
    return first(special.why_not_sail(game, unit, path[-1]) for special in game.using(Special.why_not_sail))


def _depots(game: War, unit: Unit, wanted: str) -> list[str]:
    """Where a small unit comes out of the reserve."""
    districts = [space for special in game.using(Special.depots) for space in special.depots(game, unit)]
    spaces = [*arrivals.home_spaces(game, unit), *arrivals.bridgeheads(game, unit, redeploying=True)]
    spaces += [space for space in districts if f"drafted:{space}" not in game.state.this_action]
    return arrivals.usable(game, unit, [wanted] if wanted in spaces else spaces, joined=False)


def _refuges(game: War, unit: Unit, ends: Sequence[str]) -> list[str]:
    leader, home = game.scenario.leader, game.nation(unit).home
    if unit.at == leader.capital and supply.at(game, unit.nation, leader.refuge):
        return [space for space in ends if space == leader.refuge]
    return [at for at in ends if at != unit.at and game.country(at) == home and supply.at(game, unit.nation, at)]


def _why_not_to(game: War, unit: Unit, to: str) -> Bar:
    if to == RESERVE:
        return Bar("Only small units in full supply go to the reserve.", RULE)
    game.require_space(to, RULE)
    if _is_leader(game, unit):
        leader = game.scenario.leader
        return Bar(f"{leader.name} leaves {leader.capital} for {leader.refuge} if he can, and stays at home.", LEADER)
    closed = first(zone.bar for zone in _zones(game, unit) if to in zone.spaces)
    if bar := closed or access.why_not_there(game, [unit], to) or access.why_not_stop(game, [unit], to):
        return bar
    if not game.holds(game.operation.side, to) or not supply.at(game, unit.nation, to):
        return Bar(f"{to} is not a friendly, supplied space.", RULE)
    if unit.at == RESERVE:
        return Bar(f"{to} is not one of the fully supplied places where this unit can leave the reserve.", RULE)
    sailing = _why_not_sail(game, unit, (to,)) if game.setting.by_sea[to] else None
    return sailing or Bar(f"No friendly route leads to {to}: none crosses a desert, and only small units sail.", RULE)


def _traveller(game: War, side: Side, pieces: Sequence[str]) -> Unit:
    wanted = pieces[0] if len(pieces) == 1 else None
    unit = next((unit for unit in travellers(game, side) if unit.id == wanted), None)
    if not unit:
        raise IllegalAction("Redeploy one of your units at a time, from the map or the reserve.", RULE)
    insist(why_stuck(game, unit))
    return unit


def _some_journeys(game: War, unit: Unit, sampler: Sampler) -> list[Redeploy]:
    return [Redeploy(unit.id, to) for to in sampler.some(destinations(game, unit), SAMPLE)]


class Redeploying(Decision[War], frozen=True, tag="strategic.redeploying"):
    def waiting(self, game: War) -> tuple[Side, ...]:
        operation = game.operation
        if operation.spent >= operation.points:
            return ()
        return (operation.side,) if any(not why_stuck(game, u) for u in travellers(game, operation.side)) else ()

    def prompt(self, game: War, side: Side) -> Prompt:
        operation = game.operation
        able = tuple(unit.id for unit in travellers(game, side) if not why_stuck(game, unit))
        text = (
            f"Pick a unit on the map or in reserve, then where it goes: {operation.points - operation.spent} SR left."
        )
        return Prompt("redeploy", text, RULE, (Offer("Done redeploying", Done(), primary=True),), able)

    def slots(self, game: War, side: Side) -> list[Slot]:
        sampler, slots = game.sampler(game.operation.spent), [given(Done())]
        some = sampler.some(travellers(game, side), 6)
        for unit in islice((unit for unit in some if not why_stuck(game, unit)), 2):
            slots += [partial(_some_journeys, game, unit, sampler.fork())] * SAMPLE
        return slots

    def check(self, game: War, side: Side, action: Action) -> None:
        if isinstance(action, Redeploy):
            unit = _traveller(game, side, [action.unit])
            if action.to not in destinations(game, unit, action.to):
                insist(_why_not_to(game, unit, action.to))
        elif not isinstance(action, Done):
            raise self.not_now(game, side, action)

    def apply(self, game: War, side: Side, action: Action) -> None:
        if not isinstance(action, Redeploy):
            return
        unit, to, operation = _traveller(game, side, [action.unit]), action.to, game.operation
        [path] = _paths(game, unit, [to])
        game.update(spent=operation.spent + cost(game, unit), redeployed=(*operation.redeployed, unit.id))
        game.push(self)
        if _is_leader(game, unit):
            game.state.leader = to
            text = f"{_name(game, unit)} leaves {unit.at} for {to}."
            game.log("redeploy", LEADER, text, side, pieces=(unit.id,), places=(unit.at, *path))
            return
        orders.leave(game, [unit])
        if RESERVE not in (unit.at, to):
            territory.march(game, [unit], path, "redeploy", RULE)
            return
        space = to if unit.at == RESERVE else unit.at
        way = f"from the reserve to {to}" if unit.at == RESERVE else f"from {unit.at} to the reserve"
        game.log("redeploy", RULE, f"{game.name(unit)} redeploys {way}.", side, pieces=(unit.id,), places=(space,))
        if unit.at == RESERVE:
            game.state.this_action[f"drafted:{to}"] = 1
        game.put(unit, to)
        territory.review(game)

    def options(self, game: War, side: Side, pieces: tuple[str, ...]) -> Options:
        try:
            unit = _traveller(game, side, pieces)
        except IllegalAction as refusal:
            return Options(refusals=(Refusal("Redeploy", refusal.reason, refusal.rule),))
        price = orders.price_of_leaving(game, [unit])
        note, risks = (f"Breaks the order to stand fast, which costs {price} VP.", (unit.at,)) if price else ("", ())
        found = destinations(game, unit)
        offers = tuple(
            Offer(f"Redeploy to {space}", Redeploy(unit.id, space), RULE, note, space, path, risks)
            for space, path in zip(found, _paths(game, unit, found), strict=True)
            if path
        )
        home = Offer("To the reserve", Redeploy(unit.id, RESERVE), RULE, note, risks=risks)
        mode = Mode("redeploy", "Redeploy", f"Costs {counted(cost(game, unit), 'point')}.", "BTB.sr-cost", offers)
        return Options((mode,), (home,) if RESERVE in found else ())

    def attempt(self, game: War, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        return Redeploy(_traveller(game, side, pieces).id, place)
