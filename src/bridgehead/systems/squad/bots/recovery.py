"""Looking after broken men and weapons: the rout and rally phases."""

from collections.abc import Iterator

from bridgehead.core.actions import Action
from bridgehead.systems.squad import gear, rally, troops
from bridgehead.systems.squad.actions import Deploy, Rally, Recombine, Recover, Rout
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.bots import armoury, supporting
from bridgehead.systems.squad.bots.picture import Picture
from bridgehead.systems.squad.movement import rout
from bridgehead.systems.squad.state import Unit

HOPELESS = 1 / 36  # a try no likelier to rally a unit than to cost it men


def regroup(picture: Picture) -> Iterator[Action]:
    game = picture.game
    mine = {unit.id: unit for unit in picture.command}
    for uid in rally.in_order(game, picture.side):
        how = rally.attempt(game, mine[uid]) if uid in mine else None
        if how and rally.prospect(game, mine[uid], how) > HOPELESS * 1.01:
            yield Rally((uid,))
    yield from (offer.action for offer in gear.repairs(game, picture.command))
    for offer in gear.recoveries(game, sorted(picture.mine, key=lambda unit: len(unit.weapons))):
        if isinstance(offer.action, Recover) and _wants(picture, mine[offer.action.unit], offer.action.weapon):
            yield offer.action
    yield from armoury.handovers(picture)
    yield from _reorganise(picture)


def _reorganise(picture: Picture) -> Iterator[Action]:
    """Half-squads take empty Locations twice as fast, and whole squads fight better."""
    game = picture.game
    for action in (offer.action for offer in gear.regroupings(game, picture.mine)):
        if isinstance(action, Deploy):
            unit = game.state.units[action.unit]
            if not unit.weapons and not picture.views(unit.at) and _errands(picture, unit.at) >= 3:
                yield action
        elif isinstance(action, Recombine):
            unit = game.state.units[action.units[0]]
            masked = picture.views(unit.at) and any(friend.concealed for friend in game.at(unit.at, picture.side))
            if not masked and _errands(picture, unit.at) <= 1:
                yield action


def _errands(picture: Picture, loc: Loc) -> float:
    """The empty prizes nearby, for each unit that could take them. A defender goes for them only late."""
    game, board = picture.game, picture.board
    if not picture.attacking and picture.turns > 2:
        return 0
    empty = [at for at in picture.prizes if board.distance(loc, at) <= 4 and not picture.views(at)]
    near = [unit for unit in picture.friends if unit.good_order and board.distance(loc, unit.at) <= 4]
    return sum(at not in picture.foes for at in empty) / sum(map(game.multi_man, near))


def _wants(picture: Picture, unit: Unit, wid: str) -> bool:
    game = picture.game
    weapon = game.state.weapons[wid]
    if game.model(weapon).kind == "radio":
        return game.kind(unit) == "leader" and not troops.is_captured(game, unit, weapon)
    if game.model(weapon).is_piece and game.kind(unit) != "crew":
        return False  # it would tie a squad down to a gun that it serves badly
    if not game.multi_man(unit) or len(unit.weapons) > 1 or (weapon.jammed and troops.is_captured(game, unit, weapon)):
        return False
    light = not weapon.post and troops.load(game, unit) + game.model(weapon).portage <= troops.free_load(game, unit)
    return light or not picture.attacking  # an attacker cannot afford to be slowed


def flee(picture: Picture) -> Iterator[Action]:
    game = picture.game
    threats = rout.threats_to(game, picture.side)
    for unit in picture.mine:
        if not (unit.broken and rout.may_rout(unit, threats)):
            continue
        ends = rout.flights(game, unit, threats)
        leader = _escort(picture, unit)
        # A leader would share the fate of men who are interdicted, so he goes only by a safe way.
        ways = [
            (Rout(unit.id, to, leader=None if way.interdicted or way.perils else leader), _gauntlet(way))
            for to, way in ends.items()
        ]
        crawls = rout.crawls(game, unit, threats, ends)
        ways += [(Rout(unit.id, to, True, leader), 0.02 + supporting.peril(game, to)) for to in crawls]
        found = [(_refuge(picture, unit, way.to, bool(way.leader)) - cost, way) for way, cost in ways]
        if found:
            value, action = max(found, key=lambda pair: (pair[0], pair[1].to, pair[1].crawl))
            if rout.must_rout(unit, threats) or value > _refuge(picture, unit, unit.at) + 0.02:
                yield action


def _gauntlet(way: rout.Flight) -> float:
    return 0.3 * len(way.interdicted) + 0.6 * len(way.perils) + way.cost / 200


def _escort(picture: Picture, unit: Unit) -> str | None:
    """A leader who would be left with nobody to lead."""
    game = picture.game
    here = [friend for friend in game.at(unit.at, unit.side) if friend.good_order]
    if any(map(game.multi_man, here)):
        return None
    leader = troops.best_leader(game, (u for u in here if u in picture.mine and u.ready and not (u.acted or u.wounded)))
    return leader.id if leader else None


def _refuge(picture: Picture, unit: Unit, loc: Loc, escorted: bool = False) -> float:
    """A good place to rally is out of sight, under a roof and with a leader, or near one."""
    game, board = picture.game, picture.board
    leaders = [friend.at for friend in picture.friends if game.kind(friend) == "leader" and not friend.broken]
    nearest = 0 if escorted else min((board.distance(at, loc) + (at != loc) for at in leaders), default=6)
    value = 0.1 * board.places[loc].shelter + 0.25 * (nearest == 0) - 0.025 * nearest
    value -= 1.5 * picture.danger(loc, troops.morale(game, unit), False, unit.at)
    value -= supporting.peril(game, loc) / 2
    value -= 0.1 * any(foe.guns for foe, _ in picture.views(loc))
    pressed = any(board.distance(foe.at, loc) <= 2 for foe in picture.foes.values() if foe.worth)
    value -= picture.temper.flight * pressed
    value += 0.08 * (game.state.control.get(loc) == picture.side and not picture.attacking)
    if loc == unit.at:  # a rout leaves heavy guns behind
        value += 0.3 * any(weapon.post or game.model(weapon).portage > 3 for weapon in game.carried(unit))
    return value - 0.3 * troops.overstacking(game, picture.side, loc, [unit])
