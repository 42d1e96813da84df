"""The table as the client draws it. Nothing is secret but a side's standing orders."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist

import shapely

from bridgehead.core.events import Side
from bridgehead.geometry.table.layout import rings
from bridgehead.geometry.table.points import Point, ahead, toward
from bridgehead.geometry.table.shown import Area, Marker, Model, Shown, Sighting, Tally
from bridgehead.systems.company import charts, corrections, sight, victory, zones
from bridgehead.systems.company.battle import Battle
from bridgehead.systems.company.content import SIDES
from bridgehead.systems.company.holding import Holding, Posting
from bridgehead.systems.company.measure import dot
from bridgehead.systems.company.setting import Setting
from bridgehead.systems.company.state import MOVEMENT, SET_UP, SHOOTING, Team, Token
from bridgehead.systems.company.words import counted

TOKEN_RULES = {
    "objective": "company.missions.objectives",
    "mines": "company.missions.minefields",
    "ranged-in": "company.artillery.ranging-in",
    "smoke": "company.smoke",
    "wreck": "company.pieces",
}
HORIZON = 48


class CompanyShown(Shown, frozen=True):
    postings: tuple[Posting, ...] = ()  # while the Defender chooses what to hold back


def board(game: Battle, viewer: Side | None) -> CompanyShown:
    state, step = game.state, game.stack[-1] if game.stack else None
    led = {team.id for unit in state.units.values() for team in game.in_command(unit)}
    pieces = {name: _model(game, team, name in led) for name, team in state.teams.items()}
    marks = {name: _marker(game, token) for name, token in state.tokens.items()}
    score = {side: _tally(game, side) for side in SIDES}
    light = "night" if state.night else "dusk" if state.time == "dusk" else ""
    orders = game.orders.get(viewer) if viewer else None
    postings, areas = step.postings(game) if isinstance(step, Holding) else (), tuple(_areas(game))
    return CompanyShown(
        pieces, marks, areas, score, (), (), corrections.FIELDS, light, orders=orders, postings=postings
    )


def _model(game: Battle, team: Team, led: bool) -> Model:
    profile, unit = game.profile(team), game.unit(team)
    # Bases stand close, so those that look like their leader's go without a name.
    plain = profile.kind != "tank" and unit.leader and profile.label == game.type(unit).label
    label = f"{profile.label}*" if unit.leader == team.id else "" if plain else profile.label
    shape = profile.figure, *game.setting.footprint(team.profile), team.at, team.facing
    states, figures = tuple(_states(game, team, led)), _figures(game.setting, team.profile)
    return Model(team.id, team.side, game.name(team), label, *shape, states, unit.name, None, figures)


@lru_cache(maxsize=200)
def _figures(setting: Setting, profile: str) -> tuple[tuple[str, str], ...]:
    return charts.card(setting.army, setting.profile(profile))


def _states(game: Battle, team: Team, led: bool) -> Iterator[str]:
    state, unit = game.state, game.unit(team)
    if not team.at:
        flying = "overhead" if unit.overhead else "on-call"
        away = flying if game.kind(team) == "aircraft" else "arriving" if unit.entry else "undeployed"
        yield away if unit.status == "table" else unit.status
        return
    finished = {MOVEMENT: bool(team.origin or team.used or team.limit == 0), SHOOTING: team.flash or team.no_fire}
    flags = {
        "commander": state.commanders.get(unit.id) == team.id,
        "leader": unit.leader == team.id,
        "leaderless": not led,
        "pinned": unit.pinned,
        "bailed-out": team.bailed,
        "dug-in": team.dug_in,
        "gone-to-ground": team.side != state.side and state.phase != SET_UP and _lying_low(game, team),
        "dashed": team.dashed,
        "moved": team.moved and not team.dashed,
        "muzzle-flash": team.flash and game.dark("target-shot"),
        "fired": team.fired,
        "flak": team.flak,
        "done": team.side == state.side and finished.get(state.phase, False),
    }
    yield from (name for name, holds in flags.items() if holds)


def _lying_low(game: Battle, team: Team) -> bool:
    """Gone to ground, where that is of any use."""
    covered = team.dug_in or game.kind(team) == "infantry" or game.field.conceals(team.spot)
    return covered and sight.gone_to_ground(game, team)


def _marker(game: Battle, token: Token) -> Marker:
    base, side = token.base, token.side
    if token.kind == "objective":
        taken = victory.claims(game, game.attacker, token) and not victory.claims(game, game.defender, token)
        side = game.attacker if taken else game.defender
    shape = base.at, base.width, float(base.depth), float(base.facing)
    return Marker(token.id, token.kind, token.name, *shape, side, TOKEN_RULES[token.kind])


def _areas(game: Battle) -> Iterator[Area]:
    state = game.state
    for edge in zones.EDGES[game.mission.edge] if state.units and not state.edge else ():
        for outline in rings(zones.shape(zones.boxes(game, game.mission.objectives, edge))):
            yield Area("deployment", f"{edge.capitalize()} edge: the objectives go here", game.defender, outline)
    for side in SIDES if state.edge and state.phase == SET_UP else ():
        for outline in rings(zones.shape(zones.deployment(game, side))):
            yield Area("deployment", f"{side.capitalize()} deployment", side, outline)
    for side, entry in dict.fromkeys((u.side, u.entry) for u in state.units.values() if u.status == "arriving"):
        strip = shapely.LineString(zones.entry(game, entry)).buffer(2, cap_style="flat", join_style="mitre")
        for outline in rings(strip.intersection(shapely.box(0, 0, game.field.layout.width, game.field.layout.depth))):
            yield Area("deployment", "Reserves", side, outline)


def _tally(game: Battle, side: Side) -> Tally:
    state, attacking = game.state, side == game.attacker
    lines = [victory.aim(game.numbers, game.mission, state.terms, side)]
    lines += [f"{counted(state.result.lost[side] if state.result else victory.units_lost(game, side), 'unit')} lost"]
    lines += [counted(state.delay, "Delay counter")] * (game.mission.withdrawal and not attacking)
    points = state.result.points[side] if state.result else 0
    return Tally("Attacker" if attacking else "Defender", points, tuple(lines))


def sighting(game: Battle, start: Point, end: Point) -> Sighting:
    look, length = sight.views(game, dot(start), [dot(end)])[0], dist(start, end)
    cover = "concealed, in bulletproof cover" if look.bulletproof else "concealed" if look.concealed else "in the open"
    verdict = look.barred.reason if look.barred else f"A team there is {cover}."
    stop = _farthest(game, start, end) if look.barred else None
    horizon = tuple(_farthest(game, start, ahead(start, bearing, HORIZON)) for bearing in range(0, 360, 4))
    return Sighting(not look.barred, round(length, 1), f'{length:.1f}". {verdict}', sight.RULE, stop, horizon)


def _farthest(game: Battle, start: Point, end: Point) -> Point:
    """The last point of a line that is in sight before terrain first blocks it."""
    cuts = [toward(start, end, min(along, dist(start, end))) for along in game.field.turning_points(start, end)]
    last = start
    for point in (*cuts, end):
        if game.field.trace(start, [(point, point)])[0].blocked:
            break
        last = point
    return last
