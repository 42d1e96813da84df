"""Who controls the Locations and buildings that count toward victory."""

from bridgehead.core.events import Event, Side
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.state import Unit


def claim(game: Battle, loc: Loc) -> None:
    """Hand a Location, and then its building, to an armed multi-man unit in good order that has it to itself."""
    if loc in game.state.control:
        _claim_location(game, loc)
        if building := game.setting.building_at.get(loc):
            _claim_building(game, building)


def claim_all(game: Battle) -> None:
    for loc in filter(game.stacks.__contains__, game.setting.objectives):
        claim(game, loc)


def cede(game: Battle, side: Side, loc: Loc, rule: str, why: str) -> None:
    """Give a Location to a side by some other rule."""
    if game.state.control.get(loc, side) != side:
        game.state.control[loc] = side
        game.emit(Event("control", rule, f"{why}, {game.where(loc)} passes to the {side.capitalize()}s.", side))


def _taker(game: Battle, units: list[Unit], holder: Side) -> Side | None:
    taker = None
    for unit in units:
        if not game.type_of(unit).armed:
            continue
        if unit.side == holder:
            return None
        if unit.good_order and game.multi_man(unit) and not unit.aboard:
            taker = taker or unit.side
    return taker


def _claim_location(game: Battle, loc: Loc) -> None:
    present = game.at(loc)
    if not (side := _taker(game, present, game.state.control[loc])):
        return
    game.state.control[loc] = side
    if loc in game.setting.counted:
        text, secret = f"The {side.capitalize()}s take control of {game.where(loc)}.", any(u.concealed for u in present)
        game.emit(Event("control", "squad.control", text, side, places=(loc,), reveals=secret))
    for special in game.setting.heeding["took_control"]:
        special.took_control(game, side, loc)


def _claim_building(game: Battle, name: str) -> None:
    parts, holder = game.setting.buildings[name], game.state.owners[name]
    present = [unit for loc in filter(game.stacks.__contains__, parts) for unit in game.at(loc)]
    if not (side := _taker(game, present, holder)):
        if any(unit.side != holder for unit in present):
            game.close_undo()  # a hidden enemy may be all that stands in the way
        return
    take_building(game, side, name)


def take_building(game: Battle, side: Side, name: str) -> None:
    if game.state.owners.get(name, side) == side:
        return
    parts = game.setting.buildings[name]
    game.state.owners[name] = side
    game.state.control.update({loc: side for loc in game.standing(parts) if loc not in game.setting.counted})
    text = f"The {side.capitalize()}s take control of {title(game, name)}."
    game.emit(Event("control", "squad.control.building", text, side, places=(flagpole(game, name),), reveals=True))


def flagpole(game: Battle, name: str) -> Loc:
    ground = [loc for loc in game.setting.buildings[name] if "." not in loc]
    return ground[len(ground) // 2]


def title(game: Battle, name: str) -> str:
    return f"the building at {flagpole(game, name)}"


def shown(game: Battle) -> dict[Loc, Side]:
    """A flag for each building that counts whole, and each Location that counts alone."""
    flags = {flagpole(game, name): side for name, side in game.state.owners.items()}
    return flags | {loc: side for loc, side in game.state.control.items() if loc in game.setting.counted}
