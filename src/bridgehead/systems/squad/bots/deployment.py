"""Setting up. The plan follows from the seed and the ground, and not from where the units stand now."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from random import Random

from msgspec.structs import replace

from bridgehead.core.actions import Action
from bridgehead.systems.squad import setup, troops
from bridgehead.systems.squad.actions import Placement, SetUp
from bridgehead.systems.squad.armour import stance
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.bots import aims, fortifying, jobs, memory, routes, siting
from bridgehead.systems.squad.bots.picture import Picture
from bridgehead.systems.squad.bots.worth import Gun, bite, guns, worth
from bridgehead.systems.squad.elements import smoke
from bridgehead.systems.squad.state import Unit

WHIM = 0.2  # how far chance may shade one place against another
DOORWAY = 3
SOURCES = 12  # enemy starting places to trace approaches from
WIDE = 200  # Locations in a set-up area
SECTOR = 2  # hexes
RIFLES = (Gun(4, 4),)


def deploy(picture: Picture) -> Iterator[Action]:
    placements, killing_ground = memory.recall(_givens(picture), lambda: _plan(picture))
    units = picture.game.state.units
    if any((units[p.unit].at, units[p.unit].hidden) != (p.at, p.hidden) for p in placements):
        yield SetUp(tuple(placements))
    yield from siting.lay(picture, killing_ground)


def _plan(picture: Picture) -> tuple[list[Placement], dict[Loc, float]]:
    deployer = _Deployer(picture)
    return deployer.plan(), deployer.killing_ground


def _movable(picture: Picture) -> list[Unit]:
    afoot = (unit for unit in picture.mine if not jobs.is_sheltered(picture, unit))
    return [*afoot, *(unit for unit in picture.vehicles if siting.is_sited(picture, unit))]


def _givens(picture: Picture) -> Hashable:
    game, movable = picture.game, {unit.id for unit in _movable(picture)}
    units = tuple((u.id, u.type, u.weapons) if u.id in movable else (u.id, u.at, u.hidden) for u in picture.friends)
    enemy = (tuple(picture.foes.values()), picture.stranger) if picture.enemy in game.state.ready else None
    ground = picture.board, tuple(picture.dug.items()), game.state.elements
    return "set-up", picture.temper, game.setting, picture.side, picture.seed, units, enemy, ground


def choose(picture: Picture, choices: Sequence[Action]) -> Iterator[Action]:
    """A secret choice before play, such as optional groups. It is left to chance, so that it cannot be foreseen."""
    yield Random(f"{picture.seed}:{picture.side}:{len(choices)}").choice(choices)


class _Deployer:
    def __init__(self, picture: Picture) -> None:
        self.picture, self.game, self.places = picture, picture.game, picture.board.places
        game, self.temper = self.game, picture.temper
        rng = Random(f"{picture.seed}:{picture.side}:set-up")
        zone = game.standing(game.setting.zones[picture.side])
        # A campaign's survivor may be stranded outside the zone.
        self.whim = defaultdict(lambda: 1.0, {loc: 1 + rng.uniform(-WHIM, WHIM) for loc in zone})
        self.zone = zone
        self.placed: dict[Loc, list[Unit]] = {}
        self.movable = _movable(picture)
        for unit in picture.friends:
            if unit not in self.movable:
                self.placed.setdefault(unit.at, []).append(unit)
        self.way_round = picture.way_round()
        self.way = self.way_round or routes.field(picture.board, aims.ground(picture))
        self.enemy_ready = picture.enemy in game.state.ready
        self.outposts: set[str] = set()
        self.traffic: dict[Loc, float] = {}
        self.approaches: dict[Loc, float] = {}
        if not picture.attacking:
            self._survey(rng)
        self.killing_ground = siting.killing_ground(picture, self.approaches)

    def _survey(self, rng: Random) -> None:
        """Trace the ways by which the enemy would come: to the objectives, and to its exit."""
        picture, game = self.picture, self.game
        starts = list(picture.foes) if self.enemy_ready else game.standing(game.setting.zones[picture.enemy])
        ground = [loc for loc in starts if self.places[loc].floor == "ground"] or list(starts)
        sources = rng.sample(ground, min(len(ground), SOURCES))
        self.traffic = picture.traffic(sources)
        self.approaches = picture.approaches(sources, self.traffic)

    def plan(self) -> list[Placement]:
        game, found = self.game, []
        units = sorted(self.movable, key=lambda unit: (self._rank(unit), -worth(game, unit), unit.id))
        others = [unit for unit in self.picture.friends if unit.hidden and unit not in units and not unit.vehicle]
        others = [unit for unit in others if not setup.hides_free(game, unit)]
        hiding = game.army(self.picture.side).hidden - troops.squads(game, others)
        plain = [unit for unit in units if game.multi_man(unit) and not unit.weapons]
        lurkers = [unit for unit in plain[::-1] if game.setting.group(unit).hides][: max(0, int(hiding))]
        hidden = [replace(unit, hidden=True) for unit in lurkers]
        if any(any(special.force_problems(game, self.picture.side, hidden)) for special in game.special):
            lurkers = []
        self.outposts = {unit.id for unit in plain[len(plain) - round(self.temper.outposts * len(plain)) :]}
        for unit in units:
            loc = self._place(unit)
            hides = (
                self._hides(unit, loc)
                if siting.is_sited(self.picture, unit)
                else unit in lurkers and self.places[loc].concealing
            )
            self.placed.setdefault(loc, []).append(replace(unit, at=loc, hidden=hides))
            found.append(Placement(unit.id, loc, hides))
            if game.multi_man(unit):
                self._note_cover(unit, loc)
        return found

    def _hides(self, unit: Unit, loc: Loc) -> bool:
        return setup.hides_free(self.game, replace(unit, at=loc, hidden=True))

    def _emplace(self, unit: Unit) -> Loc:
        """A field of fire, and cover to hide in. An observer wants to see all round, and a gun only along its arc."""
        game, picture, watching = self.game, self.picture, jobs.observes(self.picture, unit)
        start = game.setting.roster[unit.id.partition(".")[0]].unit.at
        near = [loc for loc in self._area(unit) if game.board.distance(start, loc) <= SECTOR + (picture.attacking)]

        def merit(loc: Loc) -> float:
            seen = siting.in_view(picture, loc, self.killing_ground)
            value = sum(seen.values()) if watching else siting.best_arc(loc, seen)[0]
            value *= (1 + 0.15 * self.places[loc].tem) * (1.5 if self._hides(unit, loc) else 1)
            value *= 3 if loc in game.state.control and not picture.attacking and not unit.vehicle else 1
            return (value + 0.01) * self.whim[loc] * 0.3 ** len(self.placed.get(loc, ()))

        roomy = [loc for loc in near if self._has_room(unit, loc)]
        return max([loc for loc in roomy if not unit.vehicle or self._is_parking(unit, loc)] or [start], key=merit)

    def _is_parking(self, unit: Unit, loc: Loc) -> bool:
        """A tank that will have to drive does not start where it would bog."""
        return not stance.is_mobile(unit) or self.places[loc].chart.bog is None

    def _rank(self, unit: Unit) -> int:
        if setup.posts(self.game, unit) or siting.is_sited(self.picture, unit):
            return 0
        return 1 if self.game.multi_man(unit) else 3 if self.game.kind(unit) == "dummy" else 2

    def _place(self, unit: Unit) -> Loc:
        game = self.game
        if not setup.posts(game, unit) and (siting.is_sited(self.picture, unit) or jobs.observes(self.picture, unit)):
            return self._emplace(unit)
        if self._rank(unit) == 2 and (stacks := [loc for loc in self._area(unit) if loc in self.placed]):
            return max(stacks, key=self._needs_leader)
        area = self._area(unit)
        cover = [loc for loc in area if self.places[loc].concealing and self.places[loc].floor != "cellar"]
        for ground in (setup.posts(game, unit) or [*cover, *filter(self._is_dug, area)], area):
            if roomy := [loc for loc in ground if self._has_room(unit, loc)]:
                merit = self._jumping_off if self.picture.attacking else self._post
                return max(roomy, key=lambda loc: merit(unit, loc))
        return unit.at

    def _area(self, unit: Unit) -> list[Loc]:
        """Where to look. On a wide front, a unit keeps to the sector that the scenario gives it."""
        game = self.game
        home = game.setting.home(replace(unit, hidden=False))
        if len(self.zone) <= WIDE:
            return game.standing(home)
        start = game.setting.roster[unit.id.partition(".")[0]].unit.at
        sector = set(smoke.within(game, start, SECTOR))
        return game.standing([loc for loc in home if loc.partition(".")[0] in sector] or home)

    def _is_dug(self, loc: Loc) -> bool:
        return bool(self.game.state.works) and fortifying.cover(self.picture, loc) > max(1, self.places[loc].tem)

    def _has_room(self, unit: Unit, loc: Loc) -> bool:
        return setup.fits(self.game, [replace(unit, hidden=False)], loc, self.placed.get(loc, ())) is not None

    def _needs_leader(self, loc: Loc) -> float:
        game, units = self.game, self.placed[loc]
        led = sum(not game.multi_man(unit) for unit in units)
        power = sum(
            gun.firepower * (1 + gun.rate / 3) for gun in guns(game, filter(game.multi_man, units)) if not gun.flame
        )
        remote = any(setup.posts(game, unit) for unit in units)  # he could rally nobody else from there
        return power * self.whim[loc] * 0.1**led * (0.4 if remote else 1)

    def _jumping_off(self, unit: Unit, loc: Loc) -> float:
        """Close to the objective and in cover. Heavy guns want a field of fire instead."""
        picture, arms = self.picture, guns(self.game, [unit])
        heavy = any(gun.rate > 1 for gun in arms) and not self.way_round
        value = (
            -self.way.cost(loc) * (0.01 if heavy else self.temper.eagerness)
            + 0.03 * self.places[loc].tem
            + self.whim[loc] / 2
        )
        if self.enemy_ready:
            risk = worth(self.game, unit) * sum(bite(foe.guns, along, 0, 8) for foe, along in picture.views(loc))
            value += 0 if self.way_round else (3 if heavy else 1) * picture.offence(loc, arms, 0)
            value -= risk * self.temper.wariness
        company = troops.squads(self.game, self.placed.get(loc, ()))
        return value + (0.03 if company == 1 else -0.05 * company)

    def _post(self, unit: Unit, loc: Loc) -> float:
        """A field of fire over the approaches, or a place that the enemy must take. Dummies pose as riflemen."""
        game, place, board = self.game, self.places[loc], self.picture.board
        watch = self.picture.watch(loc, guns(game, [unit]) or RIFLES, self.approaches)
        keep = math.sqrt(self.traffic.get(loc, 0)) * (1 + place.fortified / 2) * (loc in game.state.control)
        if unit.id in self.outposts or game.kind(unit) == "dummy":
            watch, keep = watch * (0.25 if loc in game.state.control else 1), 0
        company = len(self.placed.get(loc, ()))
        # Spreading out gives depth, and keeps one shot or one charge from deciding the battle.
        near = sum(len(units) / (1 + board.distance(at, loc)) ** 2 for at, units in self.placed.items() if at != loc)
        value = (
            (self.temper.watch * watch / (1 + near * self.temper.spacing) + keep)
            * (0.55 + self.temper.walls * fortifying.cover(self.picture, loc))
            / (1 + self.way.cost(loc) / 20)
        )
        value *= self.temper.upstairs if "." in loc else 1
        value *= DOORWAY if self._rank(unit) == 1 and self.picture.is_doorway(loc) else 1
        return value * self.whim[loc] * (0.01 if game.kind(unit) == "dummy" else self.temper.sharing) ** company

    def _note_cover(self, unit: Unit, loc: Loc) -> None:
        """Ground that one unit covers matters less to the next."""
        arms = guns(self.game, [unit])
        for at in self.approaches:
            if along := self.picture.line(loc, at):
                self.approaches[at] *= 1 - bite(arms, along, -1 - along.bare, 8)
