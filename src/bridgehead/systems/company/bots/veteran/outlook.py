"""The veteran's reading of the table: its plan, what each unit does in it, and what holding an objective is worth."""

from functools import cached_property
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from bridgehead.core.actions import Action
from bridgehead.core.bots import Seat
from bridgehead.geometry.table.points import ahead, middle
from bridgehead.systems.company import sight, victory, zones
from bridgehead.systems.company.battle import Battle
from bridgehead.systems.company.bots.picture import AROUND, Picture, Role
from bridgehead.systems.company.bots.tasks import ALARM, ON_TOP, SECURE, Task, task_of
from bridgehead.systems.company.bots.veteran import forecast, rates
from bridgehead.systems.company.field import HALF_BASE
from bridgehead.systems.company.state import MOVEMENT, Team, Token, Unit

# In points, for the first team on an objective.
DECISIVE, PRESSING, PRUDENT, FOOTHOLD = 40, 14, 4, 8
FIRING_LINE = 20  # inches from the objective, for tanks that wait
LURK = 12  # inches to either side of the objective
SWEPT, SPRINT = 26, 12  # inches: a tank's move and its machine guns; as far as foot may run under them
HEAVY = 9  # front armour


class Advice(NamedTuple):
    action: Action
    reason: str = ""  # where the action and its odds do not speak for themselves


class Outlook(Picture):
    def __init__(self, game: Battle, seat: Seat) -> None:
        super().__init__(game, seat.side, seat.group)
        self.seat, self.rates = seat, rates.Rates(game)
        self.hold = game.numbers.hold + game.numbers.token / 2 + HALF_BASE - 0.05  # between centres, at any facing

    @cached_property
    def plan(self) -> forecast.Plan:
        return forecast.best_plan(self, self.seat)

    @cached_property
    def focus(self) -> Token:
        """Outside its own Movement Step, the Attacker's aim is read from where its weight lies."""
        if self.attacking and self.game.state.phase == MOVEMENT:
            return self.plan.objective
        return min(self.objectives, key=self._remoteness)

    def _remoteness(self, objective: Token) -> float:
        teams = [team for unit in forecast.stormers(self) for team in self.game.present(unit)]
        weight = sum(map(self.price, teams)) or 1
        mean = sum(self.price(team) * dist(team.spot, objective.base.at) for team in teams) / weight
        return mean + self.approach(objective) / 2 - AROUND * self.at_stake(objective)

    def at_stake(self, objective: Token) -> bool:
        """Whether the Attacker wins by clearing it: in this turn if it is its own, and otherwise in the next."""
        game = self.game
        if game.state.side == game.attacker:
            return objective.id in game.state.threatened
        return victory.claims(game, game.attacker, objective)

    @cached_property
    def _in_the_way(self) -> dict[str, float]:
        """The enemy teams on an objective that is at stake. The fewer they are, the more each matters."""
        groups = (self.holders(self.enemies[0].side, one) for one in self.objectives if self.at_stake(one))
        return {team.id: DECISIVE / (1 + len(teams)) for teams in groups for team in teams}

    @cached_property
    def lurking(self) -> list[list[Team]]:
        """An enemy unit in ambush, as if it stood in a long line across the objective."""
        game, found = self.game, []
        for unit in game.units(game.defender, "ambush") if self.attacking else ():
            teams, across = game.members(unit), zones.forward(game, self.side) + 90
            spots = (ahead(self.focus.base.at, across, LURK * (n % 3 - 1)) for n in range(len(teams)))
            found.append([replace(team, at=at, dug_in=True) for team, at in zip(teams, spots, strict=True)])
        return found

    @cached_property
    def _prizes(self) -> dict[str, float]:
        return {}

    def prize(self, enemy: Team) -> float:
        if enemy.id not in self._prizes:
            self._prizes[enemy.id] = super().prize(enemy) + self._in_the_way.get(enemy.id, 0)
        return self._prizes[enemy.id]

    def stake(self, objective: Token) -> float:
        """What it is worth to have a first team on an objective."""
        if self.attacking:
            empty = not self.holders(self.game.defender, objective)
            return DECISIVE if empty else FOOTHOLD * (objective == self.focus)
        if self.at_stake(objective):
            return DECISIVE
        approach = self.approach(objective)
        return PRESSING if approach < ALARM else PRUDENT * (approach < 1.7 * ALARM)

    def task(self, unit: Unit) -> Task | None:
        return self._attack(unit) if self.attacking else self._defend(unit)

    @cached_property
    def wait(self) -> int:
        """The turns until the attack goes in. While the garrison is strong, spare turns are spent in shooting at it."""
        game = self.game
        zero_hour = victory.earliest(game, game.defender) - (3 if game.mission.lasts_until else 2)
        strong = len(self.holders(game.defender, self.focus)) > 2 and not self.at_stake(self.focus)
        spare = (zero_hour - game.mission.defender_first - game.state.turn) * strong
        return max(spare, self.plan.wait if game.state.phase == MOVEMENT else 0)

    def in_reserve(self, unit: Unit) -> bool:
        """Lighter tanks follow the heavy ones, which can stand the ambush, until those are at the objective."""
        armour = self.game.type(unit).armour
        heavies = [one for one in self._main_body if (self.game.type(one).armour or (0,))[0] >= HEAVY]
        far = all(dist(self.centre(one), self.focus.base.at) > 1.4 * AROUND for one in heavies)
        return bool(armour and armour[0] < HEAVY and heavies and far and self.urgency < 1)

    @cached_property
    def _main_body(self) -> list[Unit]:
        return [unit for unit in forecast.stormers(self) if self.role(unit) != Role.COMMAND]

    def _attack(self, unit: Unit) -> Task | None:
        """Units that are ahead of the timetable come no nearer than they need to."""
        game, team, armour = self.game, self.game.present(unit)[0], self.game.type(unit).armour
        goal, usual = self.focus.base.at, task_of(self, unit)
        unguarded = [one.base.at for one in self.objectives if not self.holders(game.defender, one)]
        storms = armour[0] >= 4 if armour else self.role(unit) in (Role.INFANTRY, Role.COMMAND)
        if not storms or (usual and usual.goal in unguarded):
            return usual
        if self.role(unit) == Role.COMMAND and self._main_body and not self.at_stake(self.focus):
            return usual
        if self.in_reserve(unit):
            front = min(dist(self.centre(one), goal) for one in self._main_body if one != unit)
            return Task(goal, 0.15, front + AROUND, 1.5)
        slack = forecast.striking_distance(game, team) - forecast.RING + (self.wait - 1) * rates.tactical(game, team)
        slack = ON_TOP if not self.wait else min(slack, FIRING_LINE + 4 * (not armour))
        caution = 0.9 - 0.5 * self.urgency
        return Task(goal, 0.35 + 0.5 * self.urgency**2, slack, caution, (slack - 3) * (self.wait > 1))

    def _defend(self, unit: Unit) -> Task | None:
        """Armour waits between the objectives until the attack shows its hand. Spare troops then join the garrison."""
        game, goal = self.game, self.focus.base.at
        if game.type(unit).armour:
            return Task(middle([one.base.at for one in self.objectives]) if self.in_doubt else goal, 0.12, 6, 0.8)
        on_foot = self.role(unit) in (Role.COMMAND, Role.INFANTRY)
        called = self.approach(self.focus) < 1.5 * ALARM and not self.in_doubt and self.spare(unit, self.focus)
        if on_foot and called and not self._kept_down(unit):
            return Task(ahead(goal, zones.forward(game, self.side), -2), 0.5, ON_TOP)
        return task_of(self, unit)

    def _kept_down(self, unit: Unit) -> bool:
        """Whether infantry would leave its foxholes for a long march under fire, to a garrison that is still strong."""
        game, team, here = self.game, self.game.present(unit)[0], self.centre(unit)
        if self.role(unit) != Role.INFANTRY or not team.dug_in or dist(here, self.focus.base.at) <= SPRINT:
            return False
        near = [foe for foe in self.enemies if dist(foe.spot, here) < SWEPT]
        return len(self.holders(self.side, self.focus)) >= SECURE and bool(sight.visible(game, game.base(team), near))

    def spare(self, unit: Unit, wanted: Token) -> bool:
        """Whether a unit is not yet on an objective, and leaves no other without infantry by going there."""
        for objective in self.objectives:
            units = {self.game.unit(team) for team in self.holders(self.side, objective)}
            relieved = any(one != unit and self.role(one) == Role.INFANTRY for one in units)
            if unit in units and (objective == wanted or not relieved):
                return False
        return True

    @cached_property
    def in_doubt(self) -> bool:
        """Whether the attack could still go either way."""
        remoteness = sorted(map(self._remoteness, self.objectives))
        return len(remoteness) > 1 and remoteness[1] - remoteness[0] < 6 and self.approach(self.focus) > ALARM
