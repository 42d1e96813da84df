"""Units that move together, and what each place is worth to them."""

from collections.abc import Iterator, Sequence
from functools import singledispatch
from itertools import islice

from bridgehead.systems.squad import troops, victory
from bridgehead.systems.squad.actions import EXIT
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.bots import fortifying, melee, supporting
from bridgehead.systems.squad.bots.picture import Picture
from bridgehead.systems.squad.bots.timetable import Job
from bridgehead.systems.squad.bots.worth import guns, worth
from bridgehead.systems.squad.movement import costs
from bridgehead.systems.squad.state import Unit

OFFENCE = 1.3  # a firing position serves in the enemy's turn and again in ours


class Party:
    def __init__(self, picture: Picture, units: Sequence[Unit], job: Job) -> None:
        game = picture.game
        self.picture, self.units, self.job = picture, tuple(units), job
        self.ids, self.at = tuple(unit.id for unit in units), units[0].at
        self.guns = guns(game, units)
        self.squads = troops.squads(game, units)
        self.morale = min(troops.morale(game, unit) for unit in units)
        self.concealed = all(unit.concealed for unit in units)
        self.takes = any(game.multi_man(unit) and game.type_of(unit).armed for unit in units)
        leader = troops.best_leader(game, units)
        self.leadership = troops.leadership(game, leader) if leader else 0
        value = sum(worth(game, unit) for unit in units)
        flames = sum(gun.flame for gun in self.guns)
        # Men are saved for the turns to come, so they count for less as those run out.
        self.stake = value * (1 + 0.3 * flames) * (0.6 if picture.turns == 1 else 1) * picture.caution
        self.haste = job.haste * max(1, self.squads + 0.5 * bool(leader))
        self._standing: dict[tuple[Loc, bool], float] = {}
        self._crowd: dict[Loc, float] = {}

    def prize(self, loc: Loc) -> float:
        """The worth of taking control of a Location on the way."""
        picture = self.picture
        if not self.takes or loc not in picture.prizes or loc == self.at:
            return 0
        return (0.25 if picture.attacking else 0.12) + (1.0 if picture.turns == 1 else 0.3 * (picture.turns == 2))

    def company(self, loc: Loc) -> float:
        """The squads of other parties in a Location."""
        if loc not in self._crowd:
            game = self.picture.game
            others = [unit for unit in game.at(loc, self.picture.side) if unit.id not in self.ids]
            self._crowd[loc] = troops.squads(game, others) if others else 0
        return self._crowd[loc]

    def crowding(self, loc: Loc) -> float:
        return 0.5 * max(0, self.company(loc) + self.squads - self.picture.board.places[loc].capacity) * self.squads

    def standing(self, loc: Loc, concealed: bool) -> float:
        """The worth of ending the player turn in a Location."""
        if (loc, concealed) not in self._standing:
            self._standing[loc, concealed] = self._weigh(loc, concealed)
        return self._standing[loc, concealed]

    def _weigh(self, loc: Loc, concealed: bool) -> float:
        picture, place = self.picture, self.picture.board.places[loc]
        value = -self.haste * self.job.way.cost(loc) - self.crowding(loc)
        if self.job.kind == "guard" and loc == self.job.goal:
            value += max(0, self.job.points - 0.8)  # a key post is not left for a good shot
        if picture.turns == 1 and picture.side != picture.game.scenario.moves_first:
            return value  # the game ends before anyone fires again
        concealed = concealed and place.concealing
        value -= self.stake * picture.danger(loc, self.morale, concealed, self.at) * (1 + self.company(loc) / 8)
        value -= self.stake * (supporting.exposure(picture, loc) + fortifying.hazard(picture, loc, self.morale) / 2)
        if self.job.kind != "exit":
            value += OFFENCE * picture.offence(loc, self.guns, self.leadership)
        # Enemies move, so cover is worth something even where nobody sees it yet.
        return value + self.stake * (0.02 * min(4, fortifying.cover(picture, loc)) + 0.03 * concealed)

    def leaving(self) -> float:
        """The worth of stepping off the map."""
        return 0.5 + self.job.points * self.squads if self.job.kind == "exit" else -100

    def advances(self, loc: Loc, concealed: bool, tired: bool = False) -> Iterator[tuple[float, Loc]]:
        """Each place where a party in `loc` could be after the advance phase, with its worth. Staying is first."""
        picture = self.picture
        yield self.standing(loc, concealed), loc
        for to, link in picture.board.links(loc).items():
            if link.kind in ("step", "stairs") and to not in picture.foes and not (tired and link.cost >= 4):
                yield self.standing(to, concealed) + self.prize(to) - picture.temper.inertia * (to != self.at), to
        if self.job.kind == "exit" and victory.may_exit(picture.game, picture.side, loc):
            yield self.leaving() - picture.temper.inertia, EXIT

    def outlook(self, loc: Loc, concealed: bool, tired: bool = False) -> float:
        """The worth of ending the movement phase in a Location, with the best advance that could follow."""
        picture = self.picture
        best = max(self.advances(loc, concealed, tired))[0]
        for to in picture.board.adjacent_to(loc) if self.takes else ():
            if to in picture.foes and not costs.is_barred(picture.game, picture.side, loc, to, known=True):
                gain, chance = melee.prospect(picture, self.units, to)
                won = self.standing(to, False) + self.prize(to)
                best = max(best, gain + chance * won + (1 - chance) * self.standing(loc, False))
        return best - self._defensive_fire(loc, concealed)

    def halted(self, loc: Loc) -> float:
        """The worth of ending the movement phase in a Location, in view and unable to advance."""
        return self.standing(loc, False) - self._defensive_fire(loc, False)

    def _defensive_fire(self, loc: Loc, concealed: bool) -> float:
        fire = self.stake * self.picture.danger(loc, self.morale, concealed, self.at, now=True) * 0.8
        return fire + self.stake * supporting.ranged_in(self.picture, loc)


@singledispatch
def form(picture: Picture, units: Sequence[Unit], job: Job) -> Party:
    """A party that judges places as the picture's owner does."""
    return Party(picture, units, job)


def parties(picture: Picture, units: Sequence[Unit], jobs: dict[str, Job]) -> list[Party]:
    """Squads go singly, except that a leader takes along those that are going his way."""
    game, found = picture.game, []
    units = [unit for unit in units if unit.id in jobs]
    for loc in dict.fromkeys(unit.at for unit in units):
        here = sorted((unit for unit in units if unit.at == loc), key=lambda unit: -worth(game, unit))
        squads = sorted(filter(game.multi_man, here), key=lambda unit: not jobs[unit.id].is_decisive)
        for single in (unit for unit in here if not game.multi_man(unit)):
            job = jobs[single.id]
            if squads and job.kind == "lead" and job.goal == loc:
                job = jobs[squads[0].id]
                mates = [unit for unit in squads if _heading(jobs[unit.id], loc) == _heading(job, loc)][:3]
                squads = [unit for unit in squads if unit not in mates]
                found.append(form(picture, [*mates, single], job))
            else:
                found.append(form(picture, [single], job))
        found += [form(picture, [unit], jobs[unit.id]) for unit in squads]
    return found


def _heading(job: Job, loc: Loc) -> tuple[Loc, ...]:
    return tuple(islice(job.way.path(loc), 4))
