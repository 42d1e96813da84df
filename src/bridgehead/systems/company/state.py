"""A battle's state. Nothing in it is secret."""

from typing import Literal

from msgspec import Struct

from bridgehead.core.events import Side
from bridgehead.geometry.table.bases import Base
from bridgehead.geometry.table.points import Point
from bridgehead.systems.company.content import Terms

SET_UP, STARTING, MOVEMENT, SHOOTING, ASSAULT = PHASES = ("set-up", "starting", "movement", "shooting", "assault")
PLANNING, REPORT = "planning", "report"  # between the battles of a campaign

Status = Literal["table", "ambush", "reserve", "arriving", "withdrawn", "destroyed"]


class Team(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    side: Side
    unit: str
    profile: str  # its type, then any extras, joined by "+"
    at: Point | None = None
    facing: int = 0
    bailed: bool = False
    dug_in: bool = False
    flak: bool = False  # it has fired at aircraft, and gives up its next shooting and charge
    # The rest is what it has done since its own turn last began.
    moved: bool = False
    dashed: bool = False
    hurried: bool = False  # it shoots at its moving rate of fire
    strayed: bool = False  # out of command, or a failed Blitz: +1 to hit
    blitz: bool = False
    careful: bool = False  # Cross Here
    origin: Point | None = None  # where its move is measured from, while that can still be adjusted
    entering: bool = False  # its move is measured from the table's edge instead
    used: float = 0  # the part of its move that dice have settled
    limit: float | None = None  # the most that it can then go in all
    travelled: float = 0
    braved: tuple[Point, ...] = ()  # the minefields that it has tested for in this move
    fired: bool = False
    flash: bool = False  # it fired in its own Shooting Step
    aimed: Point | None = None
    tries: int = 0  # to range in
    no_fire: bool = False
    no_charge: bool = False
    fought: bool = False

    @property
    def spot(self) -> Point:
        """Where it is, for a team that is known to be on the table."""
        assert self.at is not None
        return self.at


class Unit(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    side: Side
    type: str
    name: str
    points: int
    formation: str  # the id of its HQ; nothing for support
    leader: str | None
    status: Status = "table"
    losses: int = 0
    lost: bool = False  # it counts towards victory points
    pinned: bool = False
    smoked: bool = False
    overhead: bool = False  # a flight that has come for this turn
    entry: str = ""  # where it arrives
    orders: tuple[str, ...] = ()  # given in this turn
    failed: bool = False  # the last of them
    hits: int = 0  # taken in this step
    spent: int = 0  # limited weapons fired in this step
    strength: int = 0  # its teams when the step began
    sight: float | None = None  # as rolled at night


class Token(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    kind: Literal["objective", "mines", "ranged-in", "smoke", "wreck"]
    name: str
    base: Base
    side: Side | None = None


class Result(Struct, frozen=True):
    """How a battle ended."""

    winner: Side | None
    grade: str  # stunning, major, minor or draw
    points: dict[Side, int]
    turn: int
    lost: dict[Side, int]  # units


class Fought(Struct, frozen=True):
    terms: Terms
    result: Result


class State(Struct):
    terms: Terms
    teams: dict[str, Team] = {}
    units: dict[str, Unit] = {}
    tokens: dict[str, Token] = {}
    commanders: dict[str, str] = {}  # the team that leads each formation
    edge: str = ""  # the Defender's
    turn: int = 0
    side: Side | None = None
    phase: str = SET_UP
    time: str = "day"  # dusk or dawn while the light has yet to change
    night: bool = False
    delay: int = 0
    threatened: tuple[str, ...] = ()  # objectives by which the Attacker began this turn
    serial: int = 0  # for the ids of tokens
    result: Result | None = None
    fought: tuple[Fought, ...] = ()  # a campaign's games so far
    plan: Terms | None = None  # and its next, while that is being agreed
