"""The battle as one side knows it. Nothing here reads the guesses that a redeal puts under concealment counters."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from bridgehead.core.events import Side
from bridgehead.systems.squad import charts, troops, victory
from bridgehead.systems.squad.armour import stance
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.bots import routes, shells, sightlines
from bridgehead.systems.squad.bots.sightlines import HORIZON
from bridgehead.systems.squad.bots.temper import Temper
from bridgehead.systems.squad.bots.worth import Gun, Line, bite, guns, harm, is_civilian, worth
from bridgehead.systems.squad.elements import smoke
from bridgehead.systems.squad.fire import arcs
from bridgehead.systems.squad.fire.lines import SMOKE
from bridgehead.systems.squad.state import MOVEMENT, SET_UP, Unit
from bridgehead.systems.squad.works import sites

TOLL = 4  # movement factors that it is worth going round a squad
HAZARDS = {"wire": 3.0, "mines": 5.0}  # and round a known obstacle
TRACED = 24  # objectives whose approaches are traced
CITY = 150  # Locations, of which only a district is fought for
LARGE = 600  # hexes
ESCAPE = 1.0  # the weight of the ways to an exit, against those to the objectives
_FIRE_LEFT = {"": 1.0, "first": 0.5, "final": 0.0, "prep": 0.0}


class Stranger(NamedTuple):
    """The average concealed stack. Losses are public, so the enemy's unseen remainder is too."""

    real: float  # the chance that it is more than a dummy
    worth: float
    firepower: float
    strength: float  # in close combat
    morale: int


class Foe(NamedTuple):
    """An enemy stack."""

    at: Loc
    known: tuple[Unit, ...]
    unknown: bool
    guns: tuple[Gun, ...]
    leadership: int
    ready: float  # the share of its fire that is left in this player turn
    worth: float  # of its unbroken infantry
    morale: int
    armour: tuple[Unit, ...]  # its known vehicles
    priority: float
    leash: int = 0  # if it has all first fired, the range to which it can fire again at a mover


class Picture:
    temper = Temper()

    def __init__(self, game: Battle, side: Side, seed: int, group: Iterable[str] | None = None) -> None:
        self.game, self.side, self.seed = game, side, seed
        self.enemy = game.enemy(side)
        self.board = game.board
        self.attacking = game.setting.attacker == side
        self.turns = routes.turns_left(game, side)
        self.friends = game.units(side)
        self.group = None if group is None else set(group)
        self.command = [unit for unit in self.friends if self.group is None or unit.id in self.group]
        self.mine = [unit for unit in self.command if not (unit.vehicle or unit.aboard)]  # those on foot
        self.vehicles = [unit for unit in self.command if unit.vehicle]
        self._views: dict[Loc, list[tuple[Foe, Line]]] = {}
        self._answers: dict[Loc, dict[Hashable, Any]] = {}

    @cached_property
    def _unknown(self) -> set[Loc]:
        return {unit.at for unit in self.game.units(self.enemy) if unit.concealed and not unit.hidden}

    @cached_property
    def stranger(self) -> Stranger:
        return self._average([unit for unit in self.game.units(self.enemy) if unit.concealed], len(self._unknown))

    def stranger_in(self, loc: Loc) -> Stranger:
        """What the concealed stack in a Location is taken to be."""
        return self.stranger

    def _average(self, pool: Sequence[Unit], counters: int) -> Stranger:
        game = self.game
        for special in game.setting.heeding["presumed"]:
            pool = [special.presumed(game, unit) for unit in pool]
        kinds = [game.type_of(unit) for unit in pool if game.multi_man(unit)]
        if not kinds:
            return Stranger(0, 0.05, 0, 0, 7)
        stacks = max(1, counters + any(unit.hidden for unit in pool))
        dummies = sum(game.kind(unit) == "dummy" for unit in pool)
        models = [game.model(weapon) for unit in pool if not unit.vehicle for weapon in game.carried(unit)]
        strength = sum(kind.firepower for kind in kinds)
        power = strength + sum(model.firepower for model in models if model.kind == "mg")
        real = max(0.3, 1 - dummies / stacks, len(kinds) / (len(kinds) + dummies))
        value = round(sum(worth(game, unit) for unit in pool if not unit.vehicle), 4) / stacks
        morale = round(sum(kind.morale for kind in kinds) / len(kinds))
        return Stranger(real, value, round(power / stacks), strength / stacks / real, morale)

    @cached_property
    def unseen_guns(self) -> list[tuple[Gun, float]]:
        """The enemy's unseen anti-tank weapons, each with its chance of being in any one concealed stack."""
        pool = [unit for unit in self.game.units(self.enemy) if unit.concealed]
        found = Counter(gun for gun in guns(self.game, pool) if gun.shell and gun.shell.kill)
        return sorted((gun, count / (len(self._unknown) + found.total())) for gun, count in found.items())

    @cached_property
    def unseen_armour(self) -> float:
        """The chance that a concealed stack is a vehicle."""
        count = sum(bool(unit.vehicle and unit.concealed) for unit in self.game.units(self.enemy))
        return count / max(1, count, len(self._unknown))

    @cached_property
    def faces_armour(self) -> bool:
        units = (*self.game.units(self.enemy), *self.game.state.reserves.values())
        return any(unit.vehicle and unit.side == self.enemy for unit in units)

    @cached_property
    def riflemen(self) -> set[Loc]:
        """Where we have squads on foot and in good order."""
        return {unit.at for unit in self.friends if unit.good_order and self.game.multi_man(unit) and not unit.aboard}

    @cached_property
    def caution(self) -> float:
        """How much more our men count, as a limit on casualties comes near."""
        terms = self.game.scenario.victory
        if not terms.losses or terms.side != self.side:
            return 1
        spent = victory.casualty_points(self.game, self.side) / terms.losses
        return 1 + 1.5 * spent**2 * (self.turns > 1 or spent > 0.8)

    @cached_property
    def lag(self) -> float:
        """For an attacker who needs part of a city: the share still to win, against the share of the time that is left.

        There the next objective is always near, so no unit's own distance says how late it is.
        """
        game, target = self.game, self.game.setting.targets[0]
        needed = victory.needed(game, target)
        if not self.attacking or target.aim.count != "locations" or len(target.places) <= max(CITY, needed):
            return 0
        return (1 - victory.points(game, target) / needed) * game.scenario.turns / max(1, self.turns)

    @cached_property
    def smoke(self) -> dict[Loc, int]:
        """The smoke of shells and fires, by hex."""
        return {name: density for name, (density, _) in smoke.density(self.game).items()}

    @cached_property
    def suspect(self) -> set[Loc]:
        """Where the enemy has marked a minefield that may be a dummy."""
        return {w.at for w in self.game.state.works.values() if w.marked and not w.known and w.side != self.side}

    @cached_property
    def dug(self) -> dict[Loc, int]:
        """The cover that infantry can have where there are works that we know of."""
        found = {}
        for loc in self.game.standing({work.at for work in self.game.state.works.values()}):
            cover = tem = self.board.places[loc].tem
            for work in sites.at(self.game, loc, self.side):
                if work.kind in sites.SHELTERS:
                    cover = max(cover, work.front if work.kind == "pillbox" else 2)
                # Rooms are fortified where the men are, so the men must not in turn be placed by them.
                cover += work.kind == "fortified" and self.game.state.phase != SET_UP
            if cover > tem:
                found[loc] = cover
        return found

    @cached_property
    def foes(self) -> dict[Loc, Foe]:
        return {loc: self._foe(loc) for loc in self.game.apparent(self.enemy)}

    def _foe(self, loc: Loc) -> Foe:
        game, unknown = self.game, loc in self._unknown
        known = tuple(unit for unit in game.at(loc, self.enemy) if not unit.concealed)
        steady = [unit for unit in known if not (unit.broken or is_civilian(game, unit))]
        firing = [unit for unit in steady if not unit.melee]
        arms, value = guns(game, firing), sum(worth(game, unit) for unit in steady if not unit.vehicle)
        left = [_FIRE_LEFT[unit.fired] / (1 + unit.pinned) for unit in firing if game.kind(unit) != "leader"]
        left += [_FIRE_LEFT[weapon.fired] for unit in firing for weapon in game.carried(unit) if not unit.pinned]
        morale = max((troops.morale(game, unit) for unit in steady if game.multi_man(unit)), default=0)
        if unknown:
            arms, value, left = (*arms, *self._masked_guns(loc)), value + self.stranger_in(loc).worth, [*left, 1]
        leader = troops.best_leader(game, firing)
        leadership = troops.leadership(game, leader) if leader else 0
        ready = round(4 * sum(left) / len(left)) / 4 if left else 0
        armour = tuple(unit for unit in known if unit.vehicle)
        morale = morale or self.stranger_in(loc).morale
        return Foe(loc, known, unknown, arms, leadership, ready, value, morale, armour, self.priority(loc))

    def _masked_guns(self, loc: Loc) -> tuple[Gun, ...]:
        return (Gun(self.stranger.firepower, 5),)

    @cached_property
    def civilians(self) -> set[Loc]:
        """Where the enemy is seen to have nobody else. They are never attacked."""
        shown = (foe for foe in self.foes.values() if not foe.unknown)
        return {foe.at for foe in shown if all(is_civilian(self.game, unit) for unit in foe.known)}

    @cached_property
    def contact(self) -> set[Loc]:
        """The enemy's Locations, and those next to them."""
        return {loc for at in self.foes for loc in (at, *self.board.links(at))}

    @cached_property
    def tolls(self) -> routes.Tolls:
        places = self.board.places
        held = (foe for foe in self.foes.values() if foe.worth > 0.1 or foe.armour)
        tolls = {w.at: HAZARDS[w.kind] for w in self.game.state.works.values() if w.kind in HAZARDS and w.known}
        tolls |= {foe.at: TOLL * (1 + (foe.worth > 1.5) + places[foe.at].fortified) for foe in held}
        tolls |= {fire.at: routes.FAR for fire in self.game.state.elements.fires if fire.blaze}
        return self.lasting_tolls.union(tolls.items())

    @cached_property
    def lasting_tolls(self) -> routes.Tolls:
        """Those that never change, so that the ways traced with them serve for long."""
        return frozenset([routes.DARK] if self.game.scenario.conditions.night else ())

    @cached_property
    def prizes(self) -> frozenset[Loc]:
        """The objective Locations that the enemy controls."""
        return frozenset(loc for loc, side in self.game.state.control.items() if side != self.side)

    @cached_property
    def _lines(self) -> sightlines.Sightlines:
        return sightlines.of(self.game, self.dug, self.smoke)

    @cached_property
    def _tokens(self) -> dict[Loc, object]:
        return {loc: self._lines.token(foe) for loc, foe in self.foes.items()}

    def line(self, origin: Loc, target: Loc) -> Line | None:
        lines = self._lines
        return lines.into(target)[origin] or (None if lines.in_reach(origin, target) else lines.line(origin, target))

    def views(self, loc: Loc) -> list[tuple[Foe, Line]]:
        """The enemy stacks that see a Location, each with its line of fire."""
        if loc not in self._views:
            lines = self._lines.into(loc)
            self._views[loc] = [(foe, along) for at, foe in self.foes.items() if (along := lines[at])]
        return self._views[loc]

    def _known(self, loc: Loc) -> dict[Hashable, Any]:
        """What has been worked out for a Location, in this picture or any in which the same stacks saw it."""
        if loc not in self._answers:
            tokens = self._tokens
            self._answers[loc] = self._lines.answers((loc, *[tokens[foe.at] for foe, _ in self.views(loc)]))
        return self._answers[loc]

    def _hurts(self, loc: Loc, morale: int, concealed: bool, now: bool) -> list[tuple[Loc, float, float]]:
        """Each stack that could fire on a Location, its harm, and the least chance that it would."""
        known, key = self._known(loc), ("hurts", morale, concealed, now)
        if key not in known:
            found = []
            for foe, along in self.views(loc):
                scale = (0.5 if concealed else 1) * (foe.ready if now else 1)
                scale *= not (now and foe.leash and along.range > 1)
                if scale and (hurt := bite(foe.guns, along, foe.leadership, morale, scale)):
                    found.append((foe.at, hurt, 0.5 if along.point_blank else 0.3))
            known[key] = found
        return known[key]  # type: ignore[no-any-return]

    @cached_property
    def _targets(self) -> dict[Loc, tuple[dict[Loc, float], float]]:
        """What each enemy stack could do to each of ours, and the sum."""
        found: dict[Loc, dict[Loc, float]] = {loc: {} for loc in self.foes}
        for loc, concealed in dict.fromkeys((u.at, u.concealed) for u in self.friends if not (u.hidden or u.broken)):
            for at, hurt, _ in self._hurts(loc, 7, concealed, False):
                found[at][loc] = max(hurt, found[at].get(loc, 0))
        return {at: (hurts, math.fsum(hurts.values())) for at, hurts in found.items()}

    def danger(self, loc: Loc, morale: int, concealed: bool, leaving: Loc = "", *, now: bool = False) -> float:
        """The harm of standing somewhere through the enemy's next prep fire or, `now`, its defensive fire.

        A stack with other targets to choose from is less likely to pick this one.
        """
        found, targets = 0.0, self._targets
        leaving = "" if leaving == loc else leaving
        for at, hurt, least in self._hurts(loc, morale, concealed, now):
            hurts, everyone = targets[at]
            share = hurt / (hurt + everyone - hurts.get(loc, 0) - hurts.get(leaving, 0))
            found += hurt * (share if share > least else least)
        return min(0.8, found)

    def crossing(
        self,
        loc: Loc,
        morale: int,
        *,
        careful: bool = False,
        skirting: bool = False,
        smoke: bool = False,
        dashing: bool = False,
    ) -> float:
        """The harm that first fire and lingering fire would do to a stack that moves into a Location."""
        state = self.game.state
        screen = SMOKE * (smoke or loc in state.smoke)
        known, key = self._known(loc), ("crossing", morale, screen, careful, skirting, dashing, state.phase)
        if key not in known:
            known[key] = self._first_fire(loc, morale, screen, careful, skirting, dashing)
        found: float = known[key] * self.temper.dread
        if loc not in state.residual and not state.lanes:
            return min(0.85, found)
        place = self.board.places[loc]
        modifier = screen + (0 if skirting else place.tem) - (not careful) - ((place.open or skirting) and not screen)
        for power in (state.residual.get(loc, 0), *(ln.firepower for ln in state.lanes.values() if loc in ln.places)):
            found += harm(charts.column(power), modifier, morale, cowers=0) if power else 0
        return min(0.85, found)

    def _first_fire(self, loc: Loc, morale: int, screen: int, careful: bool, skirting: bool, dashing: bool) -> float:
        found = 0.0
        for foe, along in self.views(loc):
            if 0 < foe.leash < along.range:
                continue
            ready = foe.ready if self.game.state.phase == MOVEMENT else 1
            if ready := ready or 0.25 * along.point_blank:
                way = along._replace(cover=0, bare=not along.hindrance) if skirting else along
                way = way._replace(cover=way.cover - way.bank) if way.bank and not skirting else way
                modifier = foe.leadership + screen - (not careful) - (way.bare and not screen)
                found += bite(foe.guns, way, modifier, morale, ready / (1 + dashing))
        return 0.65 * found  # a firer has few shots, and other movers to spend them on

    def offence(self, loc: Loc, arms: tuple[Gun, ...], leadership: int, scale: float = 1) -> float:
        """The worth of what these guns could hit from a Location."""
        return self._shots(loc, arms, leadership, scale)[0]

    def targets(self, loc: Loc, arms: tuple[Gun, ...], leadership: int, scale: float = 1) -> list[tuple[float, Loc]]:
        """The same for each stack in view."""
        return self._shots(loc, arms, leadership, scale)[1]

    def _shots(
        self, loc: Loc, arms: tuple[Gun, ...], leadership: int, scale: float
    ) -> tuple[float, list[tuple[float, Loc]]]:
        known, key = self._known(loc), (arms, leadership, scale)
        if (found := known.get(key)) is None:
            foes = [(foe, self._lines.into(foe.at)[loc]) for foe, _ in self.views(loc)] if arms else []
            shots = [(self._shot(loc, arms, along, foe, leadership, scale), foe.at) for foe, along in foes if along]
            values = [value for value, _ in shots]
            best = max(values, default=0.0)
            found = known[key] = 0.8 * best + 0.2 * min(sum(values), 2 * best), shots
        return found

    def _shot(self, loc: Loc, arms: tuple[Gun, ...], along: Line, foe: Foe, leadership: int, scale: float) -> float:
        hidden = foe.unknown and not foe.known
        # Fire is rarely alone, and in a group even a small share tells.
        hurt = bite(arms, along, leadership, foe.morale, scale * (1 if hidden else 2)) / 1.7
        value = hurt * (foe.worth + 0.15 * (len(foe.known) > len(foe.armour))) * foe.priority
        for vehicle in foe.armour:
            value = max(value, min(scale, 1) * self._kills(loc, arms, along, vehicle) * worth(self.game, vehicle))
        return value

    def _kills(self, loc: Loc, arms: tuple[Gun, ...], along: Line, vehicle: Unit) -> float:
        model, flank = stance.model(self.game, vehicle), not arcs.covers(vehicle.at, vehicle.facing, loc)
        hull, turret = (plates[flank] if plates else None for plates in (model.hull, model.turret))
        modifier = along.cover - along.bank + along.hindrance + model.size + 1 + 2 * stance.status(vehicle).dug_in
        found = 0.0
        for gun in arms:
            if gun.shell and along.range <= gun.range:
                chance = shells.hits(gun.shell, "vehicle", along.range, modifier)
                found += chance * shells.pierces(gun.shell, along.range, hull, turret)
            found += 0.5 * (gun.flame and along.range <= 1)
        return min(0.85, found)

    def priority(self, loc: Loc) -> float:
        """Enemies on the objective, or beside it, matter most."""
        control = self.game.state.control
        if loc in control or not control:
            return 1.5
        return 1.2 if any(to in control for to in self.board.links(loc)) else 0.8 if self.attacking else 1

    def awaited(self, units: Sequence[Unit]) -> float:
        """The worth of a stack's shot at moves that the enemy has yet to make, if it foresees any."""
        return 0

    def is_doorway(self, loc: Loc) -> bool:
        """Whether a defender should stand there to keep the enemy out, whatever the field of fire."""
        return False

    def way_round(self) -> routes.Field | None:
        """The way to the exit, if the whole force is to be set up to run for it."""
        return None

    def approaches(self, sources: Sequence[Loc], traffic: dict[Loc, float]) -> dict[Loc, float]:
        """The ground to keep under fire: the busy ways to our objectives, and the ways to the enemy's exit."""
        found = {loc: share for loc, share in traffic.items() if share > 0.1}
        for source in sources if self.game.setting.exits and not self.attacking else ():
            for loc in routes.to_exit(self.game).path(source):
                found[loc] = found.get(loc, 0) + ESCAPE / len(sources)
        return found

    def watch(self, loc: Loc, arms: tuple[Gun, ...], approaches: dict[Loc, float]) -> float:
        """How well guns in a Location would cover those ways."""
        lines = (
            (share, self.line(loc, at))
            for at, share in approaches.items()
            if 0 < self.board.distance(loc, at) <= HORIZON
        )
        return sum(share * bite(arms, along, -1 - along.bare, 8) for share, along in lines if along)

    def traffic(self, sources: Sequence[Loc]) -> dict[Loc, float]:
        """For each Location, the share of our objectives that enemies from these places would reach through it."""
        ours = [loc for loc in self.game.state.control if loc not in self.prizes]
        if not self.game.state.control:  # the enemy has only to reach an area
            ours = [loc for loc in self.game.standing(self.game.setting.targets[0].places) if "." not in loc]
        # The map as drawn serves for a large one, whose ways are too costly to trace again at every breach.
        board = self.board.mapped if len(self.board.hexes) > LARGE else self.board
        goals, starts = (tuple(loc for loc in locs if loc in board.places) for locs in (ours, sources))
        shares = routes.traffic(board, goals[:: 1 + len(goals) // TRACED], starts)
        return {loc: shares[loc] for loc in self.game.standing(shares)}
