"""What a place is worth to a veteran's men."""

from collections.abc import Sequence

from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.bots import fortifying, supporting
from bridgehead.systems.squad.bots.party import Party, form
from bridgehead.systems.squad.bots.timetable import Job
from bridgehead.systems.squad.bots.veteran.appraisal import Appraisal
from bridgehead.systems.squad.state import Unit

COVETED = 4  # hexes from an enemy squad within which an objective needs a garrison
PRESENT = {1: 2.0, 2: 0.5}  # the worth of a squad in the redoubt, by the turns left
LATE = 3  # turns
SQUAD = 4  # the strength in close combat of one that is not looked at
DOORWAY = 0.12  # the worth of barring a way into it
STRANDED = 2.5  # in the last turn, a hurt party loses the ground that it was making for


class Seasoned(Party):
    picture: Appraisal

    def __init__(self, picture: Appraisal, units: Sequence[Unit], job: Job) -> None:
        super().__init__(picture, units, job)
        self.reserved = not picture.reserve.isdisjoint(self.ids)
        self.stake *= 2 if self.reserved else STRANDED if picture.last_word and self.takes else 1
        self.haste *= picture.temper.hurry if picture.turns <= LATE else picture.temper.haste
        self.strength = sum(picture.game.type_of(unit).firepower for unit in units)
        self.led = any(picture.game.kind(unit) == "leader" for unit in units)
        self.unhurried = job.kind == "exit" and picture.turns > 2

    def leaving(self) -> float:
        """The exit will still be there next turn, so it is not worth a dash through fire."""
        return 0.15 * (1 + self.stake) if self.unhurried else super().leaving()

    def prize(self, loc: Loc) -> float:
        picture = self.picture
        if not self.takes or loc not in picture.prizes or loc == self.at:
            return 0
        return 0 if picture.redoubt and loc not in picture.foes else picture.point

    def _weigh(self, loc: Loc, concealed: bool) -> float:
        picture = self.picture
        value = self._holding(loc) - self.haste * self.job.way.cost(loc) - self.crowding(loc)
        if picture.last_word:
            return value
        if self.job.kind == "guard" and loc == self.job.goal:
            value += max(0, self.job.points - 0.8)  # a key post is not left for a good shot
        temper, concealing = picture.temper, picture.board.places[loc].concealing
        masked = concealing and (concealed or not picture.views(loc))  # unseen, they will be concealed again
        risk = temper.exposure * self.risk(loc, concealed and concealing) + self._closing_in(loc, masked)
        risk += supporting.exposure(picture, loc) + fortifying.hazard(picture, loc, self.morale) / 2
        risk += temper.crowding * self.company(loc) * self.takes
        if self.job.kind != "exit" and not self.reserved:
            value += self.field_of_fire(loc) + self._support(loc)
        shelter = temper.cover * min(4, fortifying.cover(picture, loc)) + temper.masking * masked
        return value + self.stake * (shelter + temper.height * ("." in loc) - risk)

    def _closing_in(self, loc: Loc, masked: bool) -> float:
        """What the enemy could do to this place after his next move."""
        picture, forecast = self.picture, self.picture.forecast
        fire = forecast.rush(loc, self.morale) * (0.5 if masked else 1)
        melee = forecast.bayonets(loc) / (1 + self.strength + SQUAD * self.company(loc))
        return picture.temper.rush * fire + picture.temper.bayonet * min(1, melee / 3)

    def _support(self, loc: Loc) -> float:
        """The worth of fighting together: beside other squads, and under a leader."""
        picture = self.picture
        if not self.takes:
            return 0
        beside = sum(bool(self.company(to)) for to in picture.board.adjacent_to(loc) if to in picture.riflemen)
        led = self.led or loc in picture.leaders
        return self.squads * (picture.temper.neighbours * min(2, beside) + picture.temper.leader * led)

    def risk(self, loc: Loc, concealed: bool, *, now: bool = False) -> float:
        picture = self.picture
        found = picture.danger(loc, self.morale, concealed, self.at, now=now)
        found *= 1 + picture.temper.stacking * self.company(loc) * (not now)
        return found * (1 + picture.temper.dead_end if found and picture.traps.is_dead_end(loc) else 1)

    def field_of_fire(self, loc: Loc) -> float:
        """At the enemy where he stands, or on his way: the same guns cannot do both."""
        picture = self.picture
        standing = picture.temper.offence * picture.offence(loc, self.guns, self.leadership)
        moving = picture.temper.ambush * picture.forecast.ambush(loc, self.guns)
        return max(standing, moving) + 0.3 * min(standing, moving)

    def _holding(self, loc: Loc) -> float:
        """The worth of being there for the count, or of keeping the enemy out until then."""
        picture = self.picture
        if not self.takes or loc not in picture.game.state.control:
            return 0
        if picture.redoubt:
            door = DOORWAY * (picture.is_doorway(loc) and picture.turns > 2 and not self.company(loc))
            return 0 if picture.attacking else PRESENT.get(picture.turns, 0.1) * self.squads + door
        if picture.last_word or self.company(loc):
            return 0
        if picture.enemy_turns > 1:
            return picture.temper.garrison
        near = any(foe.worth > 0.3 and picture.board.distance(foe.at, loc) <= COVETED for foe in picture.foes.values())
        return 0.4 * near

    def outlook(self, loc: Loc, concealed: bool, tired: bool = False) -> float:
        value = super().outlook(loc, concealed, tired)
        if self.takes and not concealed and (not self.picture.last_word or self.picture.redoubt):
            value += self.picture.temper.squeeze * self.picture.traps.squeeze(self.units, loc)[0]
        return value

    def _defensive_fire(self, loc: Loc, concealed: bool) -> float:
        fire = self.picture.temper.reply * self.stake * self.risk(loc, concealed, now=True)
        return fire + self.stake * supporting.ranged_in(self.picture, loc)


form.register(Appraisal, Seasoned)
