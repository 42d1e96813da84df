"""The rout phase."""

from collections.abc import Iterator, Sequence
from functools import partial

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Event, Side, total
from bridgehead.core.sampling import Slot
from bridgehead.core.views import Mode, Offer, Options, Prompt
from bridgehead.systems.squad import casualties, concealment, morale, troops
from bridgehead.systems.squad.actions import EndPhase, Rout
from bridgehead.systems.squad.battle import Battle, figure, listed
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.fire import lines
from bridgehead.systems.squad.movement import costs, passage, rout
from bridgehead.systems.squad.movement.rout import RULE, Flight, Threats
from bridgehead.systems.squad.phase import END, ENDING, SideDecision, refusals
from bridgehead.systems.squad.state import Unit

CRAWL = "squad.rout.crawl"
INTERDICTION = "squad.rout.interdiction"


def dismay(game: Battle) -> None:
    """As the phase begins, broken units that are beside the enemy, or in the open under its guns, are desperate."""
    for side in game.scenario.sides:
        broken = [unit for unit in game.units(side) if unit.broken and not unit.desperate]
        broken = [unit for unit in broken if rout.may_be_threatened(game, unit)]
        threats = rout.threats_to(game, side) if broken else None
        for unit in broken:
            if threats and rout.is_threatened(unit, threats):
                game.tell(game.change(unit.id, desperate=True), "morale", "squad.rout.desperation", "grows desperate.")


class RoutPhase(SideDecision, frozen=True, tag="squad.rout_phase"):
    def has_business(self, game: Battle) -> bool:
        if game.orders_of(self.side).every_phase:
            return True
        broken = [unit for unit in game.units(self.side) if unit.broken and not unit.acted]
        return any(map(rout.is_willing, broken)) or (bool(broken) and bool(self._routers(game)))

    def _routers(self, game: Battle) -> list[Unit]:
        broken = [unit for unit in game.units(self.side) if unit.broken and not unit.acted]
        threats = rout.threats_to(game, self.side) if broken else None
        return [unit for unit in broken if threats and rout.may_rout(unit, threats)]

    def prompt(self, game: Battle, side: Side) -> Prompt:
        threats, units = rout.threats_to(game, side), self._routers(game)
        forced = [unit for unit in units if rout.must_rout(unit, threats)]
        text, end = (
            "Broken units may run for cover, or stay where they are.",
            Offer("End rout", END, RULE, primary=True),
        )
        if forced:
            places = listed([game.where(at) for at in dict.fromkeys(unit.at for unit in forced)])
            text = f"Your {game.labels(forced)} in {places} must rout. Pick where to, or leave it to the umpire."
            note = "Each takes the safest way. One that has no way out is eliminated."
            end = Offer("Rout those that must, and end", END, RULE, note, primary=True)
        return Prompt("rout", text, RULE, (end,), tuple(u.id for u in units), places=tuple(u.at for u in forced))

    def slots(self, game: Battle, side: Side) -> list[Slot]:
        return [ENDING, *[partial(_some_routs, game, side)] * 4]

    def check(self, game: Battle, side: Side, action: Action) -> None:
        if isinstance(action, Rout):
            game.vet(_plan, side, action)
        elif not isinstance(action, EndPhase):
            raise self.not_now(game, side, action)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        if isinstance(action, Rout):
            game.push(self)
            _run(game, action, game.vetted(_plan, side, action))
            return
        threats = rout.threats_to(game, side)
        for uid in [unit.id for unit in game.units(side) if rout.may_rout(unit, threats)]:
            if uid in game.state.units and rout.must_rout(game.state.units[uid], threats):
                _flee(game, game.state.units[uid], threats)
                threats = rout.threats_to(game, side)

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        threats, chosen = rout.threats_to(game, side), game.selected(side, pieces)
        units = [unit for unit in chosen if rout.may_rout(unit, threats)]
        units = units or [unit for unit in chosen if _may_break(game, unit, threats)]
        if not units:
            reason = "Only a broken unit that is desperate, or one that the enemy threatens, routs, and only once."
            return Options(refusals=refusals("Rout", [(reason, RULE)] * bool(chosen)))
        unit = units[0]
        offers = tuple(_offers(game, unit, threats, chosen))
        label = f"{'Rout' if unit.broken else 'Break and rout'} the {game.labels([unit])}"
        trapped = [] if offers else [(f"The {game.name(unit)} has no way out.", RULE)]
        mode = Mode("rout", label, "Away from the enemy, to the nearest cover.", RULE, offers)
        return Options((mode,), (), refusals("Rout", trapped))

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        units = sorted(game.selected(side, pieces), key=lambda unit: not unit.broken or unit.acted)
        return Rout(units[0].id, place) if units else None


def _some_routs(game: Battle, side: Side) -> Iterator[Rout]:
    threats = rout.threats_to(game, side)
    units = [unit for unit in game.units(side) if unit.broken and rout.may_rout(unit, threats)]
    for unit in game.sampler(len(units)).some(units, 1):
        ends = rout.flights(game, unit, threats)
        yield from (Rout(unit.id, to) for to in sorted(ends)[:4] if not threats.dark)
        yield from (Rout(unit.id, to, crawl=True) for to in rout.crawls(game, unit, threats, ends)[:1])


def _may_break(game: Battle, unit: Unit, threats: Threats) -> bool:
    return casualties.can_break(game, unit) and not unit.acted and rout.is_threatened(unit, threats)


def _escort(game: Battle, unit: Unit, units: Sequence[Unit]) -> Unit | None:
    able = (u for u in units if u.at == unit.at and u.id != unit.id and u.ready and not (u.acted or u.wounded))
    return troops.best_leader(game, filter(lines.on_foot, able))


def _offers(game: Battle, unit: Unit, threats: Threats, chosen: Sequence[Unit]) -> Iterator[Offer]:
    ends, leader = rout.flights(game, unit, threats), _escort(game, unit, chosen)
    for to in rout.crawls(game, unit, threats, ends):
        if threats.dark or to not in ends or ends[to].interdicted:
            note = "One step, safe from interdiction."
            yield Offer(
                f"Low crawl to {game.where(to)}", Rout(unit.id, to, True), CRAWL, note, to, (to,), badge="crawl"
            )
    for to, flight in () if threats.dark else ends.items():
        note = f"{figure(flight.cost)} MF."
        if checks := len(flight.interdicted):
            note += f" {checks} morale {'check' if checks == 1 else 'checks'} in the open."
        note += " It runs into mines or shellfire." * bool(flight.perils)
        label, badge, risks = f"Rout to {game.where(to)}", figure(flight.cost), flight.interdicted + flight.perils
        yield Offer(label, Rout(unit.id, to), RULE, note, to, flight.path, risks, badge)
        if leader:
            action, label = Rout(unit.id, to, leader=leader.id), f"{label}, with the {game.labels([leader])}"
            yield Offer(label, action, RULE, note, to, flight.path, risks, badge)


def _plan(game: Battle, side: Side, action: Rout) -> Flight:
    (unit,), threats = game.own(side, [action.unit]), rout.threats_to(game, side)
    game.require_place(action.to)
    if not (rout.may_rout(unit, threats) or _may_break(game, unit, threats)):
        raise IllegalAction(f"The {game.name(unit)} has no cause to rout, or has already routed.", RULE)
    if action.leader and not _escort(game, unit, game.own(side, [action.leader])):
        raise IllegalAction("Only an unbroken, unpinned, unwounded leader in the same Location can go along.", RULE)
    ends = rout.flights(game, unit, threats)
    if action.crawl:
        if action.to not in rout.crawls(game, unit, threats, ends):
            raise IllegalAction("A low crawl is the first step of a legal rout, and no more.", CRAWL)
        return Flight((), 0, (action.to,))
    if threats.dark:
        game.forbid("In the dark a unit routs only by low crawl.", threats.dark)
    if action.to not in ends:
        reason = "A rout goes up to 6 MF to the nearest building or woods, and never toward or beside a known enemy."
        game.forbid(reason, RULE)
    return ends.get(action.to, Flight((), 0, (action.to,)))


def _flee(game: Battle, unit: Unit, threats: Threats) -> None:
    ends = rout.flights(game, unit, threats)
    to = rout.best(game, unit, ends, threats)
    if threats.dark:
        steps = rout.crawls(game, unit, threats, ends)
        if to and steps:
            to = ends[to].path[0] if ends[to].path[0] in steps else steps[0]
            _run(game, Rout(unit.id, to, crawl=True), Flight((), 0, (to,)))
    elif to is None:
        casualties.eliminate(game, unit.id, game.scenario.no_quarter, "has no way out, and no quarter is given.")
    elif ends[to].interdicted and ends[to].path[0] in rout.crawls(game, unit, threats, ends):
        _run(game, Rout(unit.id, ends[to].path[0], crawl=True), Flight((), 0, ends[to].path[:1]))
    else:
        _run(game, Rout(unit.id, to), ends[to])


def _run(game: Battle, action: Rout, flight: Flight) -> None:
    ids = [action.unit, *([action.leader] if action.leader else ())]
    concealment.reveal(game, game.living(ids), "Routing")
    unit = game.state.units[action.unit]
    if not unit.broken:
        casualties.break_unit(game, unit.id)
        game.tell(unit, "morale", RULE, "breaks by choice.")
    for uid in ids:
        game.change(uid, acted=True)
    _shed_load(game, unit)
    game.close_undo()
    left: float = rout.allowance(game, unit)
    for to in flight.path:
        units = [unit for unit in game.living(ids) if unit.at == game.state.units[action.unit].at]
        link = game.board.links(units[0].at).get(to)
        left -= passage.delay(game, units, left)
        left -= link.cost + costs.toll(game, units, units[0].at, to) if link else 0
        if left < 0 and not game.overruled:
            break
        if not _step(game, units, to, action.crawl) or (to in flight.interdicted and not _survives(game, ids)):
            break
    for unit in game.living(ids[:1]):
        if unit.broken and rout.threats_to(game, unit.side).beside(unit.at):
            casualties.eliminate(game, unit.id, RULE, "ends its rout beside the enemy, and is eliminated.")


def _shed_load(game: Battle, unit: Unit) -> None:
    for weapon in sorted(game.carried(unit), key=lambda weapon: -game.model(weapon).portage):
        now = game.state.units[unit.id]
        if troops.load(game, now) > troops.free_load(game, now):
            casualties.drop(game, now, weapon.id)
            game.tell(now, "weapon", RULE, f"abandons its {game.model(weapon).label}.")


def _step(game: Battle, units: Sequence[Unit], to: Loc, crawl: bool) -> bool:
    origin, side = units[0].at, units[0].side
    if passage.bump(game, game.at(to, game.enemy(side))):
        text = f"{{}} [is|are] turned back from {game.where(to)}."
        concealment.tell_of_stack(game, units, Event("move_end", passage.BUMP, text, places=(origin,)))
        return False
    router, units = units[0].id, passage.depart(game, units, to)
    if not units or units[0].id != router:
        return False
    game.state.clock += 1
    text = f"{{}} {'crawl' if crawl else 'rout'}[s] to {game.where(to)}."
    event = Event("rout", CRAWL if crawl else RULE, text, places=(origin, to))
    concealment.tell_of_stack(game, passage.arrive(game, units, to), event)
    passage.announce(game, [unit.id for unit in units])
    return router in game.state.units and not game.state.units[router].pinned


def _survives(game: Battle, ids: Sequence[str]) -> bool:
    """Take an interdiction check, and say whether the rout goes on."""
    unit, *escort = game.living(ids)
    modifiers = troops.led_by(game, escort[0] if escort else None)
    level = troops.morale(game, unit)
    final = morale.check(game, unit.id, modifiers, INTERDICTION).total + total(modifiers)
    if final > level and escort:
        casualties.eliminate(game, escort[0].id, INTERDICTION, "is killed beside his men.")
    now = game.state.units.get(unit.id)
    if now and now.broken and final == level:
        game.tell(game.change(unit.id, pinned=True), "morale", INTERDICTION, "is pinned in the open.")
    return now is not None and now.broken and final != level
