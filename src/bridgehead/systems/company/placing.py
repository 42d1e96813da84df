"""Putting teams down: where they may stand, and finding room for a whole unit."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil, dist

from bridgehead.core.errors import IllegalAction
from bridgehead.core.views import Options, chance
from bridgehead.geometry.table.bases import Base
from bridgehead.geometry.table.points import Path, Point, ahead, around, heading, middle, place, snapped
from bridgehead.geometry.table.shown import MovePreview, Planned, TableMode
from bridgehead.systems.company.actions import Deploy, Placement
from bridgehead.systems.company.battle import PIECES, WIDEST, Battle, Objection, refuse
from bridgehead.systems.company.measure import overlap, within
from bridgehead.systems.company.pips import likelihood
from bridgehead.systems.company.state import Team

Rule = Callable[[Team, Base], Objection | None]
SPACING = 0.6  # between bases in a formation
ABREAST = 5
TOUCHING = 1.2  # no two centres can be nearer than this
NUDGE, NUDGES = 0.8, 9  # how far a team looks for room


def formation(game: Battle, teams: Sequence[Team], centre: Point, facing: int) -> list[Point]:
    """Places in ranks, the most central first."""
    width, depth = game.setting.footprint(teams[0].profile)
    files = ceil(len(teams) / ceil(len(teams) / ABREAST))
    pitch = max(width, 1.7) + SPACING
    ranks = [ahead(centre, facing + 180, n * (depth + SPACING)) for n in range(ceil(len(teams) / files))]
    spots = [ahead(ranks[n // files], facing + 90, (n % files - (files - 1) / 2) * pitch) for n in range(len(teams))]
    return sorted(spots, key=lambda spot: dist(spot, middle(spots)))


def shifted(teams: Sequence[Team], anchor: Point, goal: Point) -> list[Point]:
    """Where teams would be if their anchor went to the goal."""
    return [snapped(team.spot[0] + goal[0] - anchor[0], team.spot[1] + goal[1] - anchor[1]) for team in teams]


class Room:
    """The table as it is for some teams of one unit that are about to be put down."""

    def __init__(self, game: Battle, teams: Sequence[Team], rule: Rule) -> None:
        self.game, self.teams, self.rule, self.unit = game, teams, rule, game.unit(teams[0])
        names, self.flying = {team.id for team in teams}, game.kind(teams[0]) == "aircraft"
        self.others = [] if self.flying else [game.base(team) for team in game.troops() if team.id not in names]
        self.staying = {team.id: game.base(team) for team in game.present(self.unit) if team.id not in names}
        self.reach = game.command_distance(self.unit)

    def objection(self, team: Team, base: Base, placed: dict[str, Base]) -> Objection | None:
        game = self.game
        leader = placed.get(self.unit.leader or "") or self.staying.get(self.unit.leader or "")
        followers = self.staying.values() if team.id == self.unit.leader else [leader] if leader else []
        if not all(within(base, one, self.reach) for one in followers):
            return Objection(f'A unit is placed within {self.reach:g}" of its leader.', "company.command")
        if not game.fits(base):
            return Objection(f"{game.name(team)} would be off the table.", PIECES)
        indoors = game.kind(team) in ("infantry", "gun") and not game.has(team, "large")
        if not self.flying and not game.field.going(indoors).allows(base.at):
            return Objection(f"{game.name(team)} cannot stand on that ground.", "company.terrain")
        if objection := self.rule(team, base):
            return objection
        close = [other for other in (*placed.values(), *self.others) if dist(other.at, base.at) < WIDEST]
        crowded = any(overlap(base, other) for other in close)
        return Objection(f"There is no room there for {game.name(team)}.", PIECES) if crowded else None

    def arrange(self, spots: Iterable[Point], facing: int | None, nudges: int = NUDGES) -> Deploy | None:
        """Each team as near to its spot as it may be. With no facing, they keep their own."""
        placed: dict[str, Base] = {}
        for team, spot in zip(self.teams, spots, strict=True):
            taken = [b.at for b in (*placed.values(), *self.others) if dist(b.at, spot) < nudges * NUDGE + WIDEST]
            clear = (at for at in around(spot, NUDGE, nudges) if all(dist(at, one) > TOUCHING for one in taken))
            bases = (self.game.base(team, at, facing) for at in clear)
            base = next((base for base in bases if not self.objection(team, base, placed)), None)
            if not base:
                return None
            placed[team.id] = base
        return Deploy(tuple(Placement(name, place(base.at), int(base.facing)) for name, base in placed.items()))

    def near(self, centre: Point, facing: int, nudges: int = NUDGES) -> Deploy | None:
        return self.arrange(formation(self.game, self.teams, centre, facing), facing, nudges)

    def towards(self, goal: Point, picked: Sequence[Team], facing: int) -> Deploy:
        """What a click means, legal or not. Teams that are on the table keep their shape and facing."""
        down = all(team.at for team in self.teams)
        if down:
            spots = shifted(self.teams, middle([team.spot for team in picked]), goal)
        else:
            spots = formation(self.game, self.teams, goal, facing)
        pairs = zip(self.teams, spots, strict=True)
        plain = Deploy(tuple(Placement(team.id, place(at), team.facing if down else facing) for team, at in pairs))
        return self.arrange(spots, None if down else facing, nudges=4) or plain

    def turned(self, point: Point) -> Deploy:
        spots = [team.spot for team in self.teams]
        facing = heading(middle(spots), point)
        plain = Deploy(tuple(Placement(team.id, place(team.spot), facing) for team in self.teams))
        return self.arrange(spots, facing, nudges=3) or plain


def check(game: Battle, side: str, action: Deploy, rule: Rule) -> None:
    teams = game.own(side, (one.team for one in action.placements))
    room, placed = Room(game, teams, rule), dict[str, Base]()
    if any(not team.at and team not in teams for team in game.members(room.unit)):
        raise IllegalAction(f"Place the whole of {room.unit.name} at once.", PIECES)
    pairs = sorted(zip(teams, action.placements, strict=True), key=lambda pair: pair[0].id != room.unit.leader)
    for team, placement in pairs:
        refuse(bad_facing(placement.facing))
        base = game.base(team, game.point(placement.at), placement.facing)
        if objection := room.objection(team, base, placed):
            game.forbid(*objection)
        placed[team.id] = base


def bad_facing(facing: int) -> Objection | None:
    return None if 0 <= facing < 360 else Objection("A facing is from 0 to 359 degrees.", PIECES)


def put_down(game: Battle, action: Deploy) -> list[Team]:
    """Infantry and guns are put down in foxholes."""
    placed = []
    for placement in action.placements:
        team = game.state.teams[placement.team]
        digs = game.kind(team) in ("infantry", "gun")
        placed.append(game.change(team, at=game.point(placement.at), facing=placement.facing, dug_in=digs))
    return placed


def options(teams: Sequence[Team], rule: str, ground: tuple[Path, ...]) -> Options:
    modes = [TableMode("unit", "Place the unit", "Click or drag to where it goes.", rule, (), True, ground)]
    if all(team.at for team in teams):
        modes.append(TableMode("alone", "Only these teams", "Adjust the selected teams.", rule, (), True, ground))
        modes.append(TableMode("face", "Turn", "Click where to face.", rule, (), True))
    return Options(tuple(modes))


def attempt(game: Battle, picked: Sequence[Team], where: str, mode: str, rule: Rule, facing: int) -> Deploy:
    goal, members = game.point(where), game.members(game.unit(picked[0]))
    partial = mode in ("alone", "face") and all(team.at for team in members)
    room = Room(game, [team for team in members if not partial or team in picked], rule)
    return room.turned(goal) if partial and mode == "face" else room.towards(goal, picked, facing)


def preview(game: Battle, action: Deploy) -> MovePreview:
    """Nothing is left to chance, but the whole unit's new places are shown."""
    plans = []
    for placement in action.placements:
        team, at = game.state.teams[placement.team], game.point(placement.at)
        ground = game.field.under(at)
        plans.append(Planned(team.id, (team.at or at, at), 0, 0, ground.name if ground else "open ground", (), ()))
    certain = chance("moves", "It is placed", likelihood(1))
    return MovePreview(f"Place {game.unit(team).name}", (), (), (certain,), moves=tuple(plans))
