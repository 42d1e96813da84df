"""The veteran's choice."""

from collections.abc import Iterator

from bridgehead.core.actions import Action
from bridgehead.core.bots import Seat
from bridgehead.core.game import Game
from bridgehead.systems.squad.actions import Move
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.bots import engineering, regular
from bridgehead.systems.squad.bots.picture import Picture
from bridgehead.systems.squad.bots.timetable import CROWD
from bridgehead.systems.squad.bots.veteran import ground, plans, rehearsal, screens  # noqa: F401 - some only register
from bridgehead.systems.squad.bots.veteran.appraisal import Appraisal
from bridgehead.systems.squad.bots.veteran.temper import Seasoning
from bridgehead.systems.squad.fire.phases import FirePhase
from bridgehead.systems.squad.works.actions import MopUp
from bridgehead.systems.squad.works.mopping import rooms_left

GLANCES = 100  # so many that only a spent clock stops at the first


def veteran(seat: Seat, temper: Seasoning | None = None) -> Action:
    guess, picture = appraise(seat, temper)
    return regular.first_legal(seat, guess, proposals(picture))


def appraise(seat: Seat, temper: Seasoning | None = None) -> tuple[Game, Appraisal]:
    guess = seat.redeal(seat.seed)
    table = guess.position.table
    assert isinstance(table, Battle)
    return guess, Appraisal(table, seat, regular.command(table, seat), temper)


def proposals(picture: Appraisal) -> Iterator[Action]:
    if len(picture.friends) > CROWD and _is_out_of_time(picture.seat):
        yield from regular.proposals(Picture(picture.game, picture.side, picture.seed, picture.group))
        return
    yield from _mopping_up(picture)
    for action in regular.proposals(picture):
        if isinstance(action, Move):
            yield from screens.before(picture, action)
        yield action


def _is_out_of_time(seat: Seat) -> bool:
    return len(list(seat.afford(range(2), GLANCES))) < 2


def _mopping_up(picture: Appraisal) -> Iterator[Action]:
    """Late in the battle a whole building is worth more than any shot, so it comes first."""
    game = picture.game
    if picture.turns <= 2 and not picture.redoubt and isinstance(game.stack[-1], FirePhase):
        for action in engineering.after_fire(picture):
            if isinstance(action, MopUp) and rooms_left(game, picture.side, game.state.units[action.units[0]].at) > 2:
                yield action
