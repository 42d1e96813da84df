"""The weights that a veteran judges by, on the attack and in defence. `bench.temper` finds them by self-play."""

from functools import cache

import msgspec

from bridgehead.systems.squad.bots.temper import Temper
from bridgehead.systems.squad.reader import DATA

FILE = DATA / "temper.toml"


class Seasoning(Temper, frozen=True, kw_only=True):
    # What is at stake
    caution: float  # how much his men count for
    haste: float  # of the timetable, while there are turns in hand
    hurry: float  # and in the last three
    prize: float  # the worth of an objective Location that is taken early
    # What a place offers
    offence: float  # of a shot at the enemy where he stands
    ambush: float  # of a shot at him on his way
    cover: float  # the worth of each step of it, where nobody sees it yet
    masking: float  # the worth of being concealed
    garrison: float  # of being the one squad in an objective Location
    neighbours: float  # of each squad next door, up to two, with which to form a fire group
    leader: float  # of having a leader at hand
    height: float  # of being above or below the ground floor
    squeeze: float  # of closing the enemy's way to rout
    # What it risks
    exposure: float  # of the enemy's next prep fire
    reply: float  # of his defensive fire in this turn
    rush: float  # of his fire from next door after his next move; below zero, he is drawn to contact
    bayonet: float  # of the close combat that may follow that, likewise
    dead_end: float  # how much worse it is to be broken with no way to rout
    crowding: float  # the share of a squad that it costs to join another, seen or not
    stacking: float  # how much more of the enemy's fire each such squad draws
    # Whom to attack
    flames: float  # how much more a flamethrower counts that is about to be in range
    focus: float  # and an enemy on an objective
    nearness: float  # and within two hexes of our men
    storming: float  # what a close combat must gain
    nerve: float  # the share of those with a clear road to the exit who are expected to arrive


@cache
def tempers() -> dict[str, Seasoning]:
    return msgspec.toml.decode(FILE.read_bytes(), type=dict[str, Seasoning])
