"""The battle as a veteran sees it: what he remembers, what the victory conditions ask, and what the enemy will do."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from weakref import proxy

from bridgehead.core.bots import Seat
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.bots import routes
from bridgehead.systems.squad.bots.picture import Foe, Picture, Stranger
from bridgehead.systems.squad.bots.sightlines import HORIZON
from bridgehead.systems.squad.bots.veteran.breakthrough import Run
from bridgehead.systems.squad.bots.veteran.forecast import Forecast
from bridgehead.systems.squad.bots.veteran.temper import Seasoning, tempers
from bridgehead.systems.squad.bots.veteran.traps import Traps
from bridgehead.systems.squad.bots.worth import Gun, guns
from bridgehead.systems.squad.state import MOVEMENT, SET_UP, Unit

AWAITED = 0.5  # the chance that a foreseen move is made
CORNERED = 1.6  # a stack that could not rout is lost when it breaks


class Appraisal(Picture):
    temper: Seasoning

    def __init__(self, game: Battle, seat: Seat, group: Iterable[str] | None, temper: Seasoning | None = None) -> None:
        super().__init__(game, game.setting.players[seat.side], seat.seed, group)
        self.seat = seat
        self.temper = temper or tempers()["attack" if self.attacking else "defence"]
        self.enemy_turns = routes.turns_left(game, self.enemy)
        self.last_word = game.state.side == self.side and not self.enemy_turns  # the battle ends with this turn
        # Its parts refer back weakly. In a cycle, every guess would wait for a full collection, which can take seconds.
        self.forecast, self.traps = Forecast(proxy(self)), Traps(proxy(self), seat)
        self.reserve: set[str] = set()  # filled in when the jobs are dealt
        self.findings: dict[Loc, tuple[int, int, Sequence[Unit]]] = {}  # storms: trials won and made, and by whom
        self._priorities: dict[Loc, float] = {}
        self._strangers: dict[Loc, Stranger] = {}

    # Memory

    @cached_property
    def _remembered(self) -> dict[Loc, list[Unit]]:
        """Infantry who went back under concealment, and have not been seen to leave."""
        found: dict[Loc, list[Unit]] = {}
        for unit in self.game.units(self.enemy):
            if unit.concealed and unit.on_foot and self.game.state.last_seen.get(unit.id) == unit.at:
                found.setdefault(unit.at, []).append(unit)
        return {loc: units for loc, units in found.items() if any(map(self.game.multi_man, units))}

    @cached_property
    def stranger(self) -> Stranger:
        placed = {unit.id for units in self._remembered.values() for unit in units}
        pool = [unit for unit in self.game.units(self.enemy) if unit.concealed and unit.id not in placed]
        return self._average(pool, len(self._unknown - self._remembered.keys()))

    def stranger_in(self, loc: Loc) -> Stranger:
        if loc in self._remembered and loc not in self._strangers:
            self._strangers[loc] = self._average(self._remembered[loc], 1)
        return self._strangers.get(loc, self.stranger)

    def _masked_guns(self, loc: Loc) -> tuple[Gun, ...]:
        return guns(self.game, self._remembered[loc]) if loc in self._remembered else super()._masked_guns(loc)

    @cached_property
    def leaders(self) -> set[Loc]:
        return {unit.at for unit in self.friends if unit.good_order and self.game.kind(unit) == "leader"}

    # The victory conditions

    @cached_property
    def redoubt(self) -> frozenset[Loc]:
        """The ground in which the defender wins by having men at the end, whoever controls it."""
        terms = self.game.scenario.victory
        counted = terms.holding and terms.count in ("squads", "points")
        return frozenset(self.game.standing(self.game.setting.targets[0].places) if counted else ())

    def is_doorway(self, loc: Loc) -> bool:
        """An enemy who gets into the ground floor of the redoubt cuts off the rout of all who are above it."""
        return not self.attacking and loc in self.redoubt and self.board.places[loc].floor == "ground"

    @cached_property
    def prizes(self) -> frozenset[Loc]:
        if not self.redoubt:
            return super().prizes
        if not self.attacking:
            return frozenset()
        manned = self.redoubt.intersection(self.game.apparent(self.enemy))
        return super().prizes if not manned and self.game.may_hide(self.enemy) > 0 else manned

    @cached_property
    def run(self) -> Run | None:
        return Run(proxy(self), self.temper.nerve) if Run.is_open_to(self) else None

    def way_round(self) -> routes.Field | None:
        return self.run.way if self.run and self.run.is_worth_setting_up_for() else None

    @cached_property
    def point(self) -> float:
        """The worth of an objective Location. The later it is taken, the likelier it is to be kept."""
        if self.turns <= 1:
            return 1.5
        return self.temper.prize + 0.3 * (self.turns == 2)

    @cached_property
    def caution(self) -> float:
        return super().caution * self.temper.caution * (1.3 if self.redoubt and not self.attacking else 1)

    def priority(self, loc: Loc) -> float:
        if self.game.state.phase == SET_UP:  # a set-up that heeded where our men stand now might never settle
            return super().priority(loc)
        if loc not in self._priorities:
            self._priorities[loc] = self._priority(loc)
        return self._priorities[loc]

    def _priority(self, loc: Loc) -> float:
        game, value = self.game, 1.2 * math.pow(super().priority(loc) / 1.2, self.temper.focus)
        near = any(self.board.distance(at, loc) <= 2 for at in self.riflemen)
        value *= 1 + self.temper.nearness * near
        if self.last_word and game.state.control and not (self.redoubt and self.attacking):
            return value * (0.6 if loc in self.prizes else 0.3)  # a loss now counts only if it opens the way
        known = [unit for unit in game.at(loc, self.enemy) if unit.on_foot and not unit.concealed]
        if self.redoubt and self.attacking and self.turns <= 2:
            value *= 1.5 if not known or any(game.multi_man(unit) and unit.good_order for unit in known) else 0.7
        steady = [unit for unit in known if unit.good_order]
        if steady and self.traps.is_cornered(steady[0]):
            value *= CORNERED
        if near and any(gun.flame for gun in guns(game, steady)):
            value *= 1 + self.temper.flames
        return value

    # The enemy's fire

    def _foe(self, loc: Loc) -> Foe:
        """Once a stack's fire has been drawn, it can shoot again only at those who are nearest to it."""
        game, foe = self.game, super()._foe(loc)
        if foe.unknown or foe.armour or game.state.phase != MOVEMENT or game.state.side != self.side:
            return foe
        firers = [unit for unit in foe.known if unit.good_order and game.multi_man(unit)]
        if not all(unit.fired and all(w.fired or w.jammed for w in game.carried(unit)) for unit in firers):
            return foe
        ranges = (self.board.distance(loc, at) for at in self.riflemen if self.board.sees(loc, at))
        return foe._replace(leash=max(1, min(ranges, default=HORIZON))) if firers else foe

    def awaited(self, units: Sequence[Unit]) -> float:
        arms = tuple(gun for gun in guns(self.game, units) if not (gun.flame or gun.shell))
        return AWAITED * self.forecast.ambush(units[0].at, arms)
