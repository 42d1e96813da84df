"""Choosing targets for volleys, bombardments and aircraft, by the points that they should destroy."""

from collections.abc import Iterator
from math import dist

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.geometry.table.points import Point, middle, place, toward
from bridgehead.systems.company import artillery, hits, morale, shooting, sight
from bridgehead.systems.company.actions import Bombard, Fire, Shot
from bridgehead.systems.company.bots import assaults, cover
from bridgehead.systems.company.bots.picture import AROUND, Picture, Role
from bridgehead.systems.company.pips import likelihood
from bridgehead.systems.company.state import Team, Unit
from bridgehead.systems.company.volley import Volley

AIMS = 8  # aiming points weighed in full for one battery
WORTH_SMOKE = 3  # points saved, by the one screen that a battery has
WORTH_SHOWING = 0.06  # of its own points: a unit that has gone to ground stays down for less


def shoot(picture: Picture, step: shooting.Shooting) -> Iterator[Action]:
    """Smoke, and then artillery, while commanders can still spot. Units that may hold their fire come last."""
    game = picture.game
    units = [unit for unit in picture.units if unit.id in step.units]
    for unit in () if step.opened else units:
        for saved, smoke, _ in sorted(cover.screens(picture, unit), key=lambda screen: -screen.saved):
            if saved > WORTH_SMOKE and all(saved > shells for shells, _ in bombardments(picture, unit)):
                yield smoke
    for unit in sorted(units, key=lambda unit: (picture.role(unit) != Role.BATTERY, _lying_low(picture, unit))):
        options = [*bombardments(picture, unit), *_volleys(picture, unit)]
        least = WORTH_SHOWING * sum(map(picture.price, shooting.shooters(game, unit))) * _lying_low(picture, unit)
        for value, action in sorted(options, key=lambda option: -option[0]):
            if value > (least if isinstance(action, Fire) else 0):
                yield action


def _lying_low(picture: Picture, unit: Unit) -> bool:
    game = picture.game
    teams = game.present(unit)
    hidden = (team.dug_in or game.field.conceals(team.spot) for team in teams)
    return not picture.attacking and all(hidden) and all(sight.gone_to_ground(game, team) for team in teams)


def _volleys(picture: Picture, unit: Unit) -> Iterator[tuple[float, Action]]:
    """A unit that means to charge fires on the move, at those whom it will charge."""
    game = picture.game
    teams = shooting.shooters(game, unit)
    if not teams:
        return
    victim = assaults.intended(picture, unit)
    fire, here = Volley(game, hurried=bool(victim)), middle([team.spot for team in teams])
    seen = {foe.id for team in teams for foe in fire.survey(team, picture.enemies)}
    for foes in picture.foes:
        targets = [foe for foe in foes if foe.id in seen and (not victim or game.near(foe, victim, 6))]
        if targets:
            target = min(targets, key=lambda foe: (foe.bailed, dist(foe.spot, here) - picture.prize(foe)))
            if shots := fire.shots(teams, target, targets):
                yield _volley_value(picture, fire, shots, len(foes)), Fire(shots, hurried=bool(victim))


def _volley_value(picture: Picture, fire: Volley, shots: tuple[Shot, ...], strength: int) -> float:
    teams, kills, value, struck = picture.game.state.teams, 0.0, 0.0, 0.0
    for shot in shots:
        team, target = teams[shot.team], teams[shot.target]
        kills += (worth := fire.worth(team, shot.weapon, target))
        value += worth * picture.prize(target)
        for weapon in fire.bearing(team, shot.weapon, target):
            struck += fire.dice(team, weapon, target) * float(likelihood(fire.need(team, weapon, target)))
    unit = picture.game.unit(target)
    needed = max(1, morale.hits_to_pin(picture.game, unit.strength) - unit.hits)
    return value * min(1, strength / kills) + _pinning(picture, unit) * min(1, struck / needed) ** 2


def _pinning(picture: Picture, unit: Unit) -> float:
    """What it is worth to pin a unit down: most when it is about to charge, or be charged."""
    game = picture.game
    if unit.pinned or not morale.can_be_pinned(game, unit):
        return 0
    teams, centre = game.present(unit), picture.centre(unit)
    close = any(dist(centre, team.spot) < 1.3 * AROUND for team in game.troops(picture.side))
    return (0.3 if close else 0.03 if picture.aside(teams[0]) else 0.1) * sum(map(picture.price, teams))


def _aiming_points(picture: Picture, size: float) -> list[Point]:
    """The middles of the richest knots of the enemy."""
    knots = {}
    for foe in picture.enemies:
        knot = [one for one in picture.enemies if dist(one.spot, foe.spot) < 0.6 * size]
        prizes = (picture.prize(one) * (0.15 if picture.game.profile(one).armour else 1) for one in knot)
        knots[middle([one.spot for one in knot])] = sum(prizes)
    points: list[Point] = []
    friends = picture.game.troops(picture.side)
    for at in sorted(knots, key=lambda at: -knots[at]):
        safe = all(dist(at, team.spot) > size / 2 + 4 for team in friends)
        if safe and all(dist(at, taken) > size / 2 for taken in points):
            points.append(at)
    return points


def bombardments(picture: Picture, unit: Unit) -> Iterator[tuple[float, Action]]:
    game, weapon = picture.game, artillery.heavy_weapon(picture.game, unit)
    if not weapon or not artillery.battery(game, unit):
        return
    found = 0
    for at in filter(None, (artillery.marker(game, unit), *_aiming_points(picture, weapon.template))):
        spotter = artillery.best_spotter(game, unit, at)
        action = Bombard(unit.id, spotter.id if spotter else "", place(at))
        try:
            barrage = artillery.plan(game, picture.side, action)
        except IllegalAction:
            continue
        yield _barrage_value(picture, barrage), action
        if (found := found + 1) == AIMS:
            return


def _barrage_value(picture: Picture, barrage: artillery.Barrage) -> float:
    game, value, missed = picture.game, 0.0, dict[str, float]()
    attempts = barrage.attempts()
    for team in barrage.under:
        hit = float(sum(likely * barrage.to_hit(game, team, tried).chance() for tried, likely in attempts))
        kills, bails = hits.effect(barrage.threat(game, team))
        value += hit * float(kills + bails / 2) * picture.prize(team)
        missed[team.unit] = missed.get(team.unit, 1) * (1 - hit)
    return value + sum((1 - miss) * _pinning(picture, game.state.units[name]) for name, miss in missed.items())


def fly(picture: Picture, unit: Unit) -> Iterator[Action]:
    """Bring a flight in beside the best target that is clear of friends."""
    game, weapon = picture.game, artillery.heavy_weapon(picture.game, unit)
    friends, flight = game.troops(picture.side), tuple(team.id for team in game.members(unit))
    size = weapon.template if weapon else 6
    for at in _aiming_points(picture, size):
        if all(dist(at, team.spot) > game.numbers.danger_close["aircraft"] + size for team in friends):
            start = toward(at, picture.focus.base.at, 2) if at != picture.focus.base.at else at
            if action := game.decision.attempt(game, picture.side, flight, place(start), "unit"):
                yield action


def flak(picture: Picture, offers: list[Action]) -> Iterator[Action]:
    """A team that fires at aircraft gives up its next shot, so only those with nothing better to do will."""
    game = picture.game
    for action in offers:
        if isinstance(action, Fire):
            teams: list[Team] = game.living(shot.team for shot in action.shots)
            weapons = game.weapons(teams[0]).values()
            idle = not shooting.has_range(game, teams, picture.enemies)
            if picture.commands(game.unit(teams[0])) and (idle or any("dedicated-aa" in w.rules for w in weapons)):
                yield action
