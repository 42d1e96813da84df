"""Where fortifications may go, placing them at set-up, and guessing where the enemy has put his."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random

from msgspec.structs import asdict, replace

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Side
from bridgehead.core.views import Mode, Offer, Options
from bridgehead.systems.squad import areas
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Board, Loc, hex_of
from bridgehead.systems.squad.business import Business
from bridgehead.systems.squad.fire import arcs
from bridgehead.systems.squad.setting import Setting
from bridgehead.systems.squad.works import knowledge, sites
from bridgehead.systems.squad.works.actions import PlaceWork
from bridgehead.systems.squad.works.records import Work

RULE = "squad.works.siting"
TUNNEL_REACH, SECRET_REACH = 3, 4
BLOCKED = "roadblocked"  # a map's tag
TRIES = 12  # for a random place that is free
_CHART_WORDS = {"dummy_mines": "mines", "trap": "mines", "at_mines": "open-at-mines"}
_RIVALS = (sites.SHELTERS, ("mines", "dummy_mines", "trap"))  # a Location takes one of each group
Problem = tuple[str, str]


@lru_cache(maxsize=32)
def roster(setting: Setting) -> dict[str, Work]:
    """Every work of the scenario, where it is suggested to go. Both sides know this much."""
    found = {}
    for side, army in setting.scenario.sides.items():
        for number, item in enumerate(army.works.items, start=1):
            work = Work(**asdict(item), id=f"{side[0]}-{item.kind}{number}", side=side, known=item.fixed)
            found[work.id] = replace(work, marked=True) if item.kind == "dummy_mines" else work
    return found | {work.id: work for work in _printed(setting.board, next(iter(setting.scenario.sides)))}


def _printed(board: Board, side: Side) -> Iterator[Work]:
    """The roadblocks that the map itself puts across the roads out of some hexes."""
    blocked = [name for name, cell in board.data.cells.items() if BLOCKED in cell.tags]
    for at in blocked:
        rule = board.places[at].chart.works_rule
        for to in (to for to in far_ends(board, "roadblock", at) if to not in blocked):
            yield Work(
                id=f"block-{at}-{to}", side=side, kind="roadblock", at=at, to=to, fixed=True, known=True, rule=rule
            )


def lies_open(board: Board, work: Work) -> bool:
    """Anti-tank mines that cannot be buried."""
    return work.kind == "at_mines" and "at-mines" not in board.places[work.at].chart.works


def unfit(board: Board, kind: str, loc: Loc) -> Problem | None:
    """Why the ground will not take a kind of work."""
    if loc not in board.places:
        return f"There is no Location {loc}.", RULE
    place = board.places[loc]
    chart = place.chart
    strict = chart.works_rule not in ("", chart.rule)  # it has a rule of its own on what it takes
    if kind == "fortified":
        if not chart.fortifiable:
            return f"The {place.terrain} cannot be fortified.", chart.rule
        fit = place.indoors and not place.fortified
        return None if fit else (f"{place.name} is not a building Location that can be fortified.", "squad.fortified")
    if kind == "set_charge" and (place.floor == "subway" or "viaduct" in chart.features):
        return None
    if kind == "set_charge" and not (strict or chart.impassable or place.floor == "sewer"):
        return None
    if kind == "trap" and place.indoors and place.floor in ("cellar", "ground", "1"):
        return None
    if kind == "tunnel" and place.tunnel:
        return None
    if place.floor == "subway" and kind in chart.works:
        return None
    if place.floor != "ground":
        return f"That cannot go in {place.name}: it belongs at ground level.", chart.works_rule if strict else RULE
    if kind == "tunnel" and not strict:
        return None if place.concealing else (f"{place.name} is not concealment terrain.", "squad.works.tunnel")
    if _CHART_WORDS.get(kind, kind) not in chart.works:
        return f"The {place.terrain} in {place.name} cannot take that.", chart.works_rule if strict else RULE
    if kind == "roadblock" and not board.data.cells[loc].roads:
        return f"{place.name} has no road to block.", "squad.works.roadblock"
    if place.indoors and all(near and board.joined(loc, near) for near in board.neighbours(loc)):
        return f"{place.name} is too deep inside its building for mines.", RULE
    return None


def far_ends(board: Board, kind: str, loc: Loc) -> list[Loc]:
    """Where a roadblock or tunnel in a Location could lead."""
    here = board.places[loc]
    if kind == "tunnel" and here.tunnel:
        ends = (p for p in board.places.values() if p.tunnel == here.tunnel and p.building != here.building)
        return [end.id for end in ends if board.distance(loc, end.id) <= SECRET_REACH]
    if here.floor == "subway":
        return [to for to in board.links(loc) if board.places[to].floor == "subway"]
    if kind == "roadblock":
        return [near for side in board.data.cells[loc].roads if (near := board.neighbours(loc)[side])]
    reached = {loc}
    for _ in range(TUNNEL_REACH):
        reached |= {other for name in reached for other in board.neighbours(name) if other}
    level = [to for to in reached - {loc} if board.places[to].height == board.places[loc].height]
    return sorted((to for to in level if not unfit(board, kind, to)), key=lambda to: (-board.distance(loc, to), to))


@lru_cache(maxsize=256)
def ground(setting: Setting, side: Side, kind: str) -> tuple[Loc, ...]:
    """The Locations of a side's area that can take a kind of work."""
    return tuple(loc for loc in setting.zones[side] if not unfit(setting.board, kind, loc))


def problem(game: Battle, work: Work) -> Problem | None:
    """Why a work cannot stand as proposed, among the rest of its side's."""
    board, zone = game.board, game.setting.zones[work.side]
    if work.at not in zone or (work.kind == "tunnel" and work.to and work.to not in zone):
        outside = work.to if work.at in zone else work.at
        return f"{outside} is outside the {work.side.capitalize()} set-up area.", RULE
    if work.area and hex_of(work.at) not in areas.hexes(game.setting.board, work.area):
        return f"{work.at} is outside the area allowed for the {knowledge.name(work)}.", RULE
    if found := unfit(board, work.kind, work.at):
        return found
    if work.to and work.to not in far_ends(board, work.kind, work.at):
        if work.kind == "roadblock":
            return f"No road runs from {work.at} into {work.to}.", "squad.works.roadblock"
        if rule := board.places[work.at].tunnel:
            return "This tunnel leads to the other building, and is five hexes long at most.", rule
        return "A tunnel ends within three hexes, at the same height, in concealment terrain.", "squad.works.tunnel"
    others = [other for other in game.state.works.values() if other.side == work.side and other.id != work.id]
    rivals = next((group for group in _RIVALS if work.kind in group), (work.kind,))
    for other in others:
        if other.kind in rivals and {other.at, other.to} == {work.at, work.to}:
            return f"{game.where(work.at)} has a {knowledge.name(other)} already.".replace("a wire", "wire"), RULE
    forts = {other.at for other in (*others, work) if other.kind == "fortified"} if work.kind == "fortified" else set()
    for loc in sorted(forts):
        floors = board.hexes[board.places[loc].hex]
        below = floors[floors.index(loc) - 1] if board.places[loc].floor in ("1", "2", "3") else loc
        if below not in forts and not board.places[below].fortified:
            return f"{game.where(loc)} needs the floor beneath it fortified.", "squad.fortified"
    return None


def shifted(game: Battle, work: Work, loc: Loc) -> Work:
    """A work moved to a Location, with a second end that suits it, if it needs one."""
    if not work.to or unfit(game.board, work.kind, loc):
        return replace(work, at=loc)
    tries = (replace(work, at=loc, to=to) for to in far_ends(game.board, work.kind, loc))
    return next((moved for moved in tries if not problem(game, moved)), replace(work, at=loc))


def order(work: Work) -> PlaceWork:
    return PlaceWork(work.id, work.at, work.to, work.facing, work.marked)


def movable(game: Battle, side: Side) -> list[Work]:
    return [work for work in game.state.works.values() if work.side == side and not work.fixed]


class Siting(Business):
    occasions = ("setup",)
    actions = (PlaceWork,)
    weight = 2

    def pieces(self, game: Battle, side: Side) -> Iterable[str]:
        return [work.id for work in movable(game, side)]

    def choices(self, game: Battle, side: Side) -> Iterable[Action]:
        works = movable(game, side)
        rng = game.sampler(sum(ord(letter) for work in works for letter in work.at) % 4096)
        for work in rng.some(works, 2):
            for loc in rng.some(game.standing(ground(game.setting, side, work.kind)), 1):
                if not problem(game, moved := shifted(game, work, loc)):
                    yield order(moved)

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        if not (work := self._picked(game, side, pieces)):
            return Options()
        name, rule = knowledge.name(work), knowledge.rule(work)
        places = game.standing(ground(game.setting, side, work.kind))
        moves = [shifted(game, work, loc) for loc in places if loc != work.at]
        offers = (
            Offer(f"Put it in {game.where(w.at)}", order(w), rule, at=w.at) for w in moves if not problem(game, w)
        )
        modes = [Mode("place", "Place", f"Pick a place for the {name}.", RULE, tuple(offers))]
        if aims := tuple(_aims(game, work)):
            label = {"pillbox": "Face", "roadblock": "Block the road to", "tunnel": "Other end"}[work.kind]
            modes.append(Mode("aim", label, "Pick a hex.", rule, aims))
        label = "Hide this minefield" if work.marked else "Mark this minefield openly"
        note = "The enemy sees a marked field, but cannot tell it from a dummy."
        toggle = Offer(label, order(replace(work, marked=not work.marked)), "squad.works.dummy_mines", note)
        return Options(tuple(modes), (toggle,) * (work.kind == "mines"))

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        if not (work := self._picked(game, side, pieces)):
            return None
        game.require_place(place)
        if mode != "aim":
            return order(shifted(game, work, place))
        return order(replace(work, to=place) if work.to else replace(work, facing=arcs.toward(work.at, place)[0]))

    def _picked(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Work | None:
        """A work is moved by itself: picked along with units, it stays."""
        works = [work for work in movable(game, side) if work.id in pieces]
        return works[0] if works and not game.selected(side, pieces) else None

    def check(self, game: Battle, side: Side, action: Action) -> None:
        if found := problem(game, sited(game, side, action)):
            game.forbid(*found)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        work = sited(game, side, action)
        game.state.works[work.id] = work


def sited(game: Battle, side: Side, action: Action) -> Work:
    assert isinstance(action, PlaceWork)
    work = next((work for work in movable(game, side) if work.id == action.work), None)
    if work is None:
        raise IllegalAction(f"You have no fortification {action.work[:40]!r} to place.", "umpire.actions")
    for loc in (action.at, action.to) if work.to else (action.at,):
        game.require_place(loc)
    marked = work.kind == "dummy_mines" or (work.kind == "mines" and action.marked)
    return replace(work, at=action.at, to=action.to if work.to else "", facing=action.facing, marked=marked)


def _aims(game: Battle, work: Work) -> Iterator[Offer]:
    rule, board = knowledge.rule(work), game.board
    for to in far_ends(board, work.kind, work.at) if work.to else ():
        if to != work.to and not problem(game, aimed := replace(work, to=to)):
            yield Offer(f"To {game.where(to)}", order(aimed), rule, at=to)
    for facing, near in enumerate(board.neighbours(work.at)) if work.kind == "pillbox" else ():
        # A hexspine points between two neighbours, at the hex that lies beyond both.
        if near and (beyond := board.neighbours(near)[facing - 1]):
            yield Offer(f"Face {arcs.COMPASS[facing]}", order(replace(work, facing=facing)), rule, at=beyond)


def redeal(game: Battle, side: Side, rng: Random) -> None:
    """Put the works that a side has not found in places where they might be."""
    state, listed = game.state, roster(game.setting)
    secret = [work for work in state.works.values() if work.side != side and not work.known]
    if not secret:
        return
    if secret[0].side not in state.ready:
        state.works.update({work.id: listed[work.id] for work in secret})
        return
    marks = sorted(work.at for work in secret if work.marked)
    taken = {*game.apparent(side), *marks, *(work.at for work in state.works.values() if work.known)}
    blanks = [listed[work.id] for work in secret]
    rng.shuffle(blanks)
    rng.shuffle(marks)
    for work in sorted(blanks, key=lambda work: work.kind != "dummy_mines"):
        if marks and work.kind in ("dummy_mines", "mines"):
            state.works[work.id] = replace(work, at=marks.pop(), marked=True)
        else:
            guess = state.works[work.id] = _guess(game, replace(work, marked=False), taken, rng)
            taken.add(guess.at)


def _guess(game: Battle, work: Work, taken: set[Loc], rng: Random) -> Work:
    board, places = game.board, ground(game.setting, work.side, work.kind)
    for _ in range(TRIES if places else 0):
        loc = rng.choice(places)
        if loc in taken or loc not in board.places or (work.kind in sites.MINES and loc in game.stacks):
            continue
        if ends := far_ends(board, work.kind, loc) if work.to else [""]:
            return replace(work, at=loc, to=rng.choice(ends), facing=rng.randrange(6))
    return work
