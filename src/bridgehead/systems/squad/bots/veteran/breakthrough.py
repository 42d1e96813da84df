"""Going round the defence: an attacker makes for the exit, if enough would get through to win without a fight."""

import math
from collections.abc import Sequence
from statistics import mean

from bridgehead.systems.squad import victory
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.bots import aims, attack, memory, routes
from bridgehead.systems.squad.bots.picture import LARGE, Picture
from bridgehead.systems.squad.bots.timetable import Job, haste_for, range_of
from bridgehead.systems.squad.bots.worth import bite
from bridgehead.systems.squad.state import Unit

SATURATION = 0.3  # the share of the fire on its way that falls on any one runner of many
RALLIED = 0.5  # the share of the broken who follow, if there is time
DETOUR = 10  # movement factors that it is worth going round certain harm
FRONT = 5  # the places that a force needs to start from


class Run:
    def __init__(self, picture: Picture, nerve: float) -> None:
        self._picture, self._nerve, game = picture, nerve, picture.game
        guns = tuple((foe.at, foe.guns) for foe in picture.foes.values())
        key = "run", picture.board, game.state.elements, guns, tuple(picture.dug.items())
        self._fire = memory.recall(key, self._beaten_ground)
        tolls = {loc: round(DETOUR * hurt, 1) for loc, hurt in self._fire.items()} | dict(picture.tolls)
        self.way = routes.to_exit(game, frozenset(tolls.items()))
        self._direct = routes.to_exit(game, picture.tolls)
        score = victory.score(game, picture.side)
        self._wanted = score.needed - score.points

    @staticmethod
    def is_open_to(picture: Picture) -> bool:
        """On a large map the fire on every hex is too costly to work out."""
        game = picture.game
        scores = picture.attacking and game.scenario.victory.side == picture.side
        return scores and bool(game.setting.exits and game.setting.objectives) and len(picture.board.hexes) <= LARGE

    def _beaten_ground(self) -> dict[Loc, float]:
        """The harm of running through each hex under the enemy's guns."""
        views = {loc: self._picture.views(loc) for loc in self._picture.board.hexes}
        return {
            loc: min(1, sum(bite(foe.guns, along, -1 - along.bare, 8) for foe, along in found))
            for loc, found in views.items()
        }

    def _chance(self, start: Loc) -> float:
        return self._nerve * math.exp(-SATURATION * sum(self._fire.get(loc, 0) for loc in self.way.path(start)))

    def is_worth_setting_up_for(self) -> bool:
        picture, game = self._picture, self._picture.game
        cover = [loc for loc in game.standing(game.setting.zones[picture.side]) if picture.board.places[loc].concealing]
        starts = sorted(cover, key=self.way.cost)[:FRONT]
        force = victory.value(game, [unit for unit in picture.friends if unit.on_foot])
        return bool(starts) and force * mean(map(self._chance, starts)) >= self._wanted

    def jobs(self, units: Sequence[Unit], plan: dict[str, Job]) -> dict[str, Job]:
        """In place of those of the plan, if the run is on. Leaders keep to their men until the last call."""
        picture, found = self._picture, {}
        spare = {unit.id: range_of(picture, unit) - self._direct.cost(unit.at) for unit in units}
        runners = [unit for unit in units if spare[unit.id] >= 1]
        for unit in runners if runners and self._is_on(runners) else ():
            job, hurry = plan[unit.id], spare[unit.id] < attack.LAST_CALL
            if picture.game.multi_man(unit) or hurry or job.kind not in ("rally", "lead"):
                haste = haste_for(picture, self._direct.cost(unit.at), range_of(picture, unit))
                points = picture.game.type_of(unit).points
                found[unit.id] = Job("exit", "", self._direct if hurry else self.way, haste, points)
        return found

    def _is_on(self, runners: Sequence[Unit]) -> bool:
        """A force that is already nearer to the exit than to the objectives goes on while it has any hope."""
        picture, game = self._picture, self._picture.game
        late = victory.value(game, [unit for unit in picture.friends if unit.broken]) * (picture.turns > 1)
        if not 0 < self._wanted <= victory.value(game, runners) + late:
            return False
        expected = sum(game.type_of(unit).points * self._chance(unit.at) for unit in runners)
        if expected + RALLIED * late * (picture.turns > 2) >= self._wanted:
            return True
        assault = routes.field(picture.board, aims.ground(picture), picture.tolls)
        return sum(self._direct.cost(unit.at) - assault.cost(unit.at) for unit in runners) < 0
