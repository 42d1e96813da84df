"""Passing from one Location to another, by any kind of movement: setting out, being met, and arriving."""

from collections.abc import Sequence

from msgspec.structs import replace

from bridgehead.core.events import Event
from bridgehead.systems.squad import casualties, concealment, control
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.movement import costs
from bridgehead.systems.squad.state import Unit
from bridgehead.systems.squad.works import knowledge, sites

BUMP = "squad.move.bump"


def depart(game: Battle, units: Sequence[Unit], to: Loc) -> list[Unit]:
    """Units set out for another Location. Returns those that nothing has stopped, which for a rout is all who live."""
    before = {unit.id: unit for unit in units}
    for rule in game.setting.heeding["leaving"]:
        if present := game.living(before):
            rule.leaving(game, present, to)
    now = game.living(before)
    return [unit for unit in now if unit.broken <= before[unit.id].broken and unit.pinned <= before[unit.id].pinned]


def delay(game: Battle, units: Sequence[Unit], left: float) -> float:
    return sum(rule.delay(game, units, left) for rule in game.setting.heeding["delay"])


def arrive(game: Battle, units: Sequence[Unit], to: Loc, hauling: bool = False) -> list[Unit]:
    """Put units in a Location, by any kind of movement. Infantry leave their guns, unless they are `hauling` them."""
    state = game.state
    if all(unit.hidden for unit in game.at(to, units[0].side)):
        state.held[to] = state.clock + 1
    if state.last_seen and any(unit.concealed for unit in units):
        concealment.lose_track(game, units[0].at)
    for unit in units:
        for weapon in game.carried(unit):
            if weapon.post or (unit.on_foot and not hauling and costs.stays_behind(game, weapon)):
                casualties.drop(game, unit, weapon.id)
                how = "at its post" if weapon.post else "behind"
                text = f"The {game.model(weapon).label} is left {how} in {game.where(unit.at)}."
                event = Event("weapon", "squad.weapons.post", text, unit.side, pieces=(weapon.id,), places=(unit.at,))
                game.emit(replace(event, reveals=unit.concealed))
            elif not weapon.moved:
                game.change_weapon(weapon.id, moved=True)
        game.change(unit.id, encircled=False, inside="")
    return [game.put(unit.id, to) for unit in units]


def settle_in(game: Battle, ids: Sequence[str], origin: Loc) -> None:
    """What follows from units having entered a Location."""
    units = game.living(ids)
    control.claim(game, origin)
    if not units:
        return
    control.claim(game, units[0].at)
    unnerve(game, units[0].at)
    announce(game, ids)


def announce(game: Battle, ids: Sequence[str]) -> None:
    for rule in game.setting.heeding["entered"]:
        if units := game.living(ids):
            rule.entered(game, units)


def unnerve(game: Battle, loc: Loc) -> None:
    """Broken units grow desperate when an armed enemy comes right up to them."""
    near = game.at(loc)
    for other in game.board.adjacent_to(loc):
        if other in game.stacks:
            near += game.at(other)
    for unit in near:
        if unit.broken and not unit.desperate:
            beside = (other for other in near if other.side != unit.side and loc in (unit.at, other.at))
            if any(not other.concealed and game.type_of(other).armed for other in beside):
                game.change(unit.id, desperate=True)
                game.tell(unit, "morale", "squad.rout.desperation", "grows desperate, with the enemy so close.")


def bar_the_way(game: Battle, units: Sequence[Unit], to: Loc) -> None:
    """The garrison of a fortified Location keeps a stack out."""
    rule, enemies = "squad.fortified", game.at(to, game.enemy(units[0].side))
    knowledge.discover(game, [work for work in sites.at(game, to) if work.kind == "fortified"], "Stormed")
    concealment.reveal(game, [unit for unit in enemies if game.multi_man(unit)], "Barring the way", rule)
    text = f"{{}} cannot force a way into {game.where(to)}."
    concealment.tell_of_stack(game, units, Event("move_end", rule, text, places=(units[0].at,)))


def bump(game: Battle, enemies: Sequence[Unit]) -> bool:
    """Whether any of a Location's enemies resists. If so one shows itself; if not, dummies vanish."""
    real = [unit for unit in enemies if costs.resists(game, unit)]
    concealment.surface(game, enemies)
    if not real:
        concealment.reveal(game, enemies, "On contact", "squad.concealment.dummies")
    elif all(unit.concealed for unit in real):
        concealment.reveal(game, casualties.select(game, real, "contact"), "On contact", BUMP)
    return bool(real)
