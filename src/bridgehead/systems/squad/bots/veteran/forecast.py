"""Where the enemy's infantry will go next, and what could be done to them on the way."""

from functools import cached_property
from itertools import islice

from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.bots import fortifying, routes
from bridgehead.systems.squad.bots.firing import may_come
from bridgehead.systems.squad.bots.picture import Foe, Picture
from bridgehead.systems.squad.bots.worth import Gun, Line, bite
from bridgehead.systems.squad.state import MOVEMENT

STEPS = 3  # of a stack's way that it covers in a turn
NEAR = 8  # hexes, beyond which a mover is not worth waiting for
AT_A_TIME = 1.6  # the most that a stack is likely to risk in one move
STRENGTH = 4.5  # in close combat, of infantry who are worth 1
CLOSES = {0: 1.0, 1: 1.0, 2: 0.9, 3: 0.5, 4: 0.2}  # the chance that a stack gets next door in a turn, by its distance


class Forecast:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._ambushes: dict[tuple[Loc, tuple[Gun, ...]], float] = {}
        self._comers: dict[Loc, list[tuple[Foe, float]]] = {}
        self._rushes: dict[tuple[Loc, int], float] = {}

    @cached_property
    def moves(self) -> list[tuple[Foe, list[Loc]]]:
        """Each stack that has a move to come, with the next steps of its way to the ground that we hold."""
        picture, state = self._picture, self._picture.game.state
        ours = tuple(loc for loc, side in state.control.items() if side == picture.side)
        if picture.attacking or not ours:
            return []
        way = routes.field(picture.board, ours)
        under_way = state.side == picture.enemy and state.phase == MOVEMENT
        moving = state.move.at if state.move else None
        foes = [foe for foe in picture.foes.values() if foe.worth > 0.2]
        foes = [foe for foe in foes if not under_way or (foe.at != moving and may_come(foe.known, foe.unknown))]
        return [(foe, [loc for loc in islice(way.path(foe.at), STEPS) if loc not in picture.riflemen]) for foe in foes]

    def ambush(self, loc: Loc, arms: tuple[Gun, ...]) -> float:
        """The best first fire that guns in a Location would have at those moves."""
        if (loc, arms) not in self._ambushes:
            picture, best = self._picture, 0.0
            for foe, steps in self.moves if arms else ():
                for to in steps if picture.board.distance(loc, foe.at) <= NEAR else ():
                    if to != loc and (along := picture.line(loc, to)):
                        best = max(best, bite(arms, along, -1 - along.bare, foe.morale) * min(AT_A_TIME, foe.worth))
            self._ambushes[loc, arms] = best
        return self._ambushes[loc, arms]

    def comers(self, loc: Loc) -> list[tuple[Foe, float]]:
        """The stacks that could be next to a Location after their next move, each with its chance."""
        if loc not in self._comers:
            picture, stairs = self._picture, "." in loc
            foes = (foe for foe in picture.foes.values() if foe.worth > 0.2)
            ranges = ((foe, picture.board.distance(foe.at, loc) + stairs + ("." in foe.at)) for foe in foes)
            self._comers[loc] = [(foe, CLOSES[hexes]) for foe, hexes in ranges if hexes in CLOSES]
        return self._comers[loc]

    def rush(self, loc: Loc, morale: int) -> float:
        """The harm of their advancing fire from there. A flamethrower loses nothing by having moved."""
        if (loc, morale) not in self._rushes:
            along, hurts = Line(1, fortifying.cover(self._picture, loc), 0, False, True), []
            for foe, chance in self.comers(loc):
                scale = 1 if any(gun.flame for gun in foe.guns) else 0.5
                hurts.append(chance * bite(foe.guns, along, foe.leadership, morale, scale))
            self._rushes[loc, morale] = 0.7 * max(hurts, default=0) + 0.3 * min(1, sum(hurts))
        return self._rushes[loc, morale]

    def bayonets(self, loc: Loc) -> float:
        """The strength in close combat that they would bring."""
        return STRENGTH * sum(chance * foe.worth for foe, chance in self.comers(loc))
