"""Finding the enemy and misleading it: searches, sniper hunts and dummies."""

from collections.abc import Iterator, Sequence

from bridgehead.core.actions import Action
from bridgehead.systems.squad import odds, snipers, troops
from bridgehead.systems.squad.actions import HuntSniper, Move
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.bots import jobs, routes
from bridgehead.systems.squad.bots.party import Party, parties
from bridgehead.systems.squad.bots.picture import Foe, Picture
from bridgehead.systems.squad.bots.worth import bite, guns
from bridgehead.systems.squad.movement import costs
from bridgehead.systems.squad.state import ADVANCING, Unit

MISHAP = 0.08  # the men that a search may cost, doubled if it finds anyone
SNIPING = 0.05  # what one step of the enemy's sniper number costs in a turn
OUTFLANKED = 4  # movement factors: an enemy this close to passing a dummy will not come its way


def search(party: Party) -> float:
    """What a search from where the party stands would gain, less the men that it may cost."""
    picture = party.picture
    near = [foe for foe in picture.foes.values() if foe.unknown and picture.board.distance(party.at, foe.at) <= 1]
    gain = sum(party.picture.temper.unmasking + _exposure(party, foe) for foe in near)
    return 0.8 * gain - MISHAP * (1 + picture.stranger.real) if near else 0


def _exposure(party: Party, foe: Foe) -> float:
    """How much more the rest of the side would do to a stack in advancing fire, once it is shown."""
    picture, gain = party.picture, 0.0
    for unit in picture.friends:
        if unit.ready and not unit.used and unit.id not in party.ids and (along := picture.line(unit.at, foe.at)):
            arms = guns(picture.game, [unit])
            scale = 1 if unit.reserved or any(gun.flame for gun in arms) else 0.5
            gain += bite(arms, along, 0, foe.morale, scale) - bite(arms, along, 0, foe.morale, scale / 2)
    return min(0.4, gain) * picture.stranger.worth * picture.priority(foe.at)


def hunts(picture: Picture) -> Iterator[Action]:
    """Units with no shot look for the sniper, unless it would show them, or cost them a better advance."""
    game = picture.game
    units = [unit for unit in snipers.hunters(game, picture.mine) if not unit.concealed]
    if not any(map(game.multi_man, units)) or any(at in picture.foes for at in picture.board.adjacent_to(units[0].at)):
        return
    gain = SNIPING * (picture.turns - 1) * float(odds.at_most(2 + int(2 * troops.squads(game, units))))
    for party in parties(picture, units, jobs.assign(picture)) if game.state.phase == ADVANCING else ():
        gain -= max(party.advances(party.at, False))[0] - party.standing(party.at, False)
    if gain > 0:
        yield HuntSniper(tuple(unit.id for unit in units))


def decoys(picture: Picture, units: Sequence[Unit]) -> Iterator[Action]:
    """An attacker's dummy goes ahead to draw fire. A defender's that fools nobody falls back to pose as a garrison."""
    game = picture.game
    for unit in units:
        if game.kind(unit) != "dummy" or unit.moved:
            continue
        empty = (loc for loc in game.state.control if loc not in picture.foes and not game.at(loc, picture.side))
        goals = tuple(loc for loc in empty if (loc in picture.prizes) == picture.attacking)
        if not goals or unit.at in game.state.control:
            continue
        way = routes.field(picture.board, goals, picture.tolls)
        passed = any(way.cost(loc) <= way.cost(unit.at) + OUTFLANKED for loc in picture.foes)
        if picture.attacking or (passed and not picture.views(unit.at)):
            yield from _sneak(picture, unit, list(way.path(unit.at)))


def _sneak(picture: Picture, dummy: Unit, path: Sequence[Loc]) -> Iterator[Move]:
    """A dummy that is seen to move is lost, so it goes unseen from cover to cover, or by one careful step."""
    game, board = picture.game, picture.board
    left, found = float(costs.allowance(game, [dummy])), []
    for steps, (at, to) in enumerate(zip((dummy.at, *path), path, strict=False), 1):
        link, seen = board.links(at)[to], bool(picture.views(to))
        left -= costs.price(game, [dummy], link, steps == 1)
        if left < 0 or link.kind == "climb" or to in picture.foes or (seen and steps > 1):
            break
        if board.places[to].concealing and not game.at(to, picture.side):
            found.append(Move((dummy.id,), tuple(path[:steps]), "assault" if seen else "normal"))
        if seen:
            break
    yield from reversed(found)
