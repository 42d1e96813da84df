"""Getting out of the enemy's fire: behind a smoke screen, or by Shoot and Scoot."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.geometry.table.points import Point, ahead, heading, middle, place, toward
from bridgehead.systems.company import artillery, orders, shooting, sight
from bridgehead.systems.company.actions import Bombard, Order
from bridgehead.systems.company.bots import formation
from bridgehead.systems.company.bots.ground import Gunnery
from bridgehead.systems.company.bots.picture import Picture
from bridgehead.systems.company.moving import has_moved
from bridgehead.systems.company.state import Team, Unit

STAND_OFF = 3  # a screen lies this far in front of those whom it blinds
DRIVES_ROUND = 0.6  # the share of a screen's worth that is lost against tanks
SAFER = 0.08  # of its own points: what a unit must save by scooting


class Screen(NamedTuple):
    saved: float  # points
    action: Bombard
    blinded: Unit


def screens(picture: Picture, unit: Unit) -> Iterator[Screen]:
    """A screen in front of each enemy unit that would do more harm than it would take."""
    game, weapon = picture.game, artillery.heavy_weapon(picture.game, unit)
    if not weapon or "screen" not in weapon.rules or unit.smoked or not (guns := artillery.battery(game, unit)):
        return
    for foes in picture.foes:
        saved, towards = _blinding(picture, foes)
        if not towards or saved <= 0:
            continue
        centre = middle([foe.spot for foe in foes])
        across = (heading(centre, towards) + 90) % 360
        start = ahead(toward(centre, towards, STAND_OFF), across + 180, game.numbers.screen[0] * len(guns) / 2)
        spotter = artillery.best_spotter(game, unit, start)
        action = Bombard(unit.id, spotter.id if spotter else "", place(start), across)
        try:
            attempts = artillery.plan(game, picture.side, action).attempts()
        except IllegalAction:
            continue
        yield Screen(saved * float(sum(likely for _, likely in attempts)), action, game.unit(foes[0]))


def _blinding(picture: Picture, foes: list[Team]) -> tuple[float, Point | None]:
    """What is gained if an enemy unit can neither shoot nor be shot at, and where its best target is."""
    game, foe = picture.game, foes[0]
    worst, answer, towards = 0.0, 0.0, None
    for unit in game.units(picture.side, "table"):
        teams = game.present(unit)
        if not teams or unit.overhead or not sight.visible(game, game.base(foe), teams[:1]):
            continue
        team, gunnery = teams[0], Gunnery(picture, teams)
        gap = int(dist(team.spot, foe.spot))
        if gap > game.numbers.murk + STAND_OFF:
            losses = sum(not one.bailed for one in foes) * gunnery.kills(
                foe, team, gap, False, team.dug_in, team.dug_in
            )
            if (harm := min(losses, len(teams)) * picture.price(team)) > worst:
                worst, towards = harm, team.spot
            kills = gunnery.kills(team, foe, gap, team.hurried, foe.dug_in, foe.dug_in)
            answer += len(shooting.shooters(game, unit)) * kills * picture.prize(foe)
    return worst * (1 - DRIVES_ROUND * (game.kind(foe) == "tank")) - answer, towards


def scoot(picture: Picture) -> Iterator[Action]:
    game = picture.game
    for unit in picture.units:
        teams = orders.reached(game, unit, "scoot")
        if game.type(unit).armour and any(team.aimed for team in teams) and _refuge(picture, teams):
            yield Order(unit.id, "scoot")


def duck(picture: Picture, teams: list[Team]) -> Iterator[Action]:
    """The move that follows the order."""
    if not any(map(has_moved, teams)) and (at := _refuge(picture, teams)):
        yield from formation.moves(picture.game, teams, at, "shift")


def _refuge(picture: Picture, teams: list[Team]) -> Point | None:
    """A much safer place within a short move, for teams that no objective needs."""
    game, here, gunnery = picture.game, middle([team.spot for team in teams]), Gunnery(picture, teams)
    if any(teams[0].unit == one.unit for goal in picture.objectives for one in picture.holders(picture.side, goal)):
        return None
    places = (ahead(here, angle, game.numbers.extra_move - 0.5) for angle in range(0, 360, 45))
    firm = [at for at in places if game.fits(game.base(teams[0], at)) and not game.field.difficult(at)]
    taken = {at: gunnery.exchange(at, moving=True).taken for at in firm if game.going(teams[0]).allows(at)}
    most = gunnery.exchange(here, moving=False).taken - SAFER * sum(map(picture.price, teams))
    return min((at for at in taken if taken[at] < most), key=taken.__getitem__, default=None)
