"""Gaining and losing concealment, dummies, and hidden units."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import itemgetter

from msgspec.structs import replace

from bridgehead.core.events import Event, Line, Modifier, Side, total
from bridgehead.systems.squad import troops
from bridgehead.systems.squad.battle import Battle, listed, marker_id, tallied
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.elements import night
from bridgehead.systems.squad.fire import lines
from bridgehead.systems.squad.state import ADVANCE, MOVEMENT, Unit

WATCH_RANGE = 16
_VERB = re.compile(r"\[(\w+)\|?(\w*)\]")


def reveal(
    game: Battle, units: Iterable[Unit], why: str, rule: str = "squad.concealment.loss", *, together: bool = False
) -> None:
    """Show those of the units that are concealed. Dummies among them vanish. A vehicle shows with all aboard.

    `together` tells of all their stacks, which must be of one side, in one event.
    """
    shown = sound_out(game, game.living([unit.id for unit in units]), why)
    if not any(unit.concealed or unit.aboard or unit.vehicle for unit in shown):
        return
    groups: dict[tuple[Side, Loc], list[Unit]] = {}
    for unit in [unit for unit in shown if unit.aboard or unit.vehicle]:
        ride = unit.aboard or unit.id
        shown += [other for other in game.at(unit.at) if (other.aboard or other.id) == ride and other not in shown]
    for unit in shown:
        if unit.concealed:
            groups.setdefault((unit.side, unit.at), []).append(unit)
    events = [_unmask(game, group, why, rule) for group in groups.values()]
    if together and len(events) > 1:
        first, places = events[0], tuple(loc for _, loc in groups)
        text = f"{why}, {len(events)} {str(first.side).capitalize()} stacks are revealed."
        working = tuple(Line(event.text.removeprefix(f"{why}, the "), rule) for event in events)
        pieces = tuple(piece for event in events for piece in event.pieces)
        events = [replace(first, text=text, pieces=pieces, places=places, working=working)]
    for event in events:
        game.emit(event)


def sound_out(game: Battle, units: list[Unit], why: str) -> list[Unit]:
    """Let special rules settle what the dummies among some units are. Returns the units that they leave alone."""
    for rule in game.setting.heeding["unmasks"]:
        units = [unit for unit in units if game.kind(unit) != "dummy" or not rule.unmasks(game, unit, why)]
    return units


def _unmask(game: Battle, stack: Sequence[Unit], why: str, rule: str) -> Event:
    side, loc, words = stack[0].side, stack[0].at, []
    for unit in stack:
        if game.kind(unit) == "dummy":
            game.remove(unit.id)
            words.append("a dummy, which is removed")
            continue
        for piece in (unit.id, *unit.weapons):
            game.state.last_seen.pop(piece, None)
        if unit.hidden or unit.lurked:
            game.state.unearthed[side] = game.state.unearthed.get(side, 0) + troops.squads(game, [unit])
        game.change(unit.id, concealed=False, hidden=False, lurked=False, seen=True)
        arms = [model.label for model in map(game.model, game.carried(unit)) if not model.mount]
        words.append(game.name(unit).partition(" ")[2] + (f" with {listed(arms)}" if arms else ""))
    text = f"{why}, the {side.capitalize()} stack in {game.where(loc)} is revealed: {tallied(words)}."
    return Event("reveal", rule, text, side, pieces=tuple(unit.id for unit in stack), places=(loc,), reveals=True)


def conceal(game: Battle, unit: Unit) -> None:
    game.change(unit.id, concealed=True)
    game.state.last_seen.update(dict.fromkeys((unit.id, *unit.weapons), unit.at))


def lose_track(game: Battle, loc: Loc) -> None:
    """Once a concealed stack has left a Location, nobody can be sure who stayed."""
    game.state.last_seen = {piece: at for piece, at in game.state.last_seen.items() if at != loc}


def surface(game: Battle, units: Iterable[Unit]) -> None:
    """Put hidden units on the map, still concealed."""
    for unit in game.living([unit.id for unit in units]):
        if unit.hidden:
            game.change(unit.id, hidden=False, lurked=True)
            text = f"A hidden {unit.side.capitalize()} unit appears in {game.where(unit.at)}, still concealed."
            game.emit(Event("reveal", "squad.concealment.hidden", text, unit.side, places=(unit.at,), reveals=True))


def sees(game: Battle, eye: Loc, loc: Loc) -> bool:
    """Whether neither the map nor the dark hides a Location."""
    return game.board.outlook(loc)[eye] and night.makes_out(game, eye, loc)


def watched(game: Battle, side: Side, loc: Loc) -> bool:
    """Whether a real enemy in good order sees a Location closely enough to strip concealment."""
    board, move = game.board, game.state.move
    if game.state.phase in (MOVEMENT, ADVANCE) and game.state.side == side and night.is_dark(game, loc):
        return False
    outlook = board.outlook(loc)
    skirting = move if move and move.vertices and move.at == loc else None
    for unit in game.state.units.values():
        if unit.side == side or unit.hidden or not unit.good_order or game.kind(unit) == "dummy":
            continue
        seen = lines.sees_mover(game, unit.at, skirting) if skirting else outlook[unit.at]
        if seen and board.distance(unit.at, loc) <= WATCH_RANGE and night.makes_out(game, unit.at, loc):
            return True
    return False


def reveal_if_watched(game: Battle, units: Sequence[Unit], why: str) -> None:
    if any(unit.concealed for unit in units) and watched(game, units[0].side, units[0].at):
        reveal(game, units, why)


def stir(game: Battle, units: Sequence[Unit], why: str) -> None:
    """Units set about a task. Unwatched, they stay concealed, but what comes of it may tell the enemy something."""
    surface(game, units)
    reveal_if_watched(game, units, why)
    if any(unit.concealed for unit in game.living(unit.id for unit in units)):
        side, at = units[0].side, units[0].at
        text = f"{why} unwatched, the {side.capitalize()} stack in {game.where(at)} stays concealed."
        game.emit(Event("conceal", "squad.concealment.loss", text, side, places=(at,), reveals=True))


def could_be_seen(game: Battle, side: Side, loc: Loc) -> bool:
    """Whether, for all the side knows, an enemy sees a Location."""
    enemy = game.enemy(side)
    return game.may_overlook(enemy, loc) or game.board.outlook(loc).takes_in(game.apparent(enemy))


def tell_of_stack(game: Battle, units: Sequence[Unit], event: Event, moving: bool = False) -> None:
    """Log an event about a stack, naming concealed units and showing their dice to their owner alone.

    The text has `{}` for the stack, and its verbs are written as in "move[s]" and "[is|are]".
    """
    side = units[0].side
    adjective = side.capitalize()
    text = _agreed(event.text, len(units) > 1).replace("{}", f"The {adjective} {game.labels(units)}")
    event, template = replace(event, text=text, side=side, pieces=tuple([unit.id for unit in units])), event.text
    shown = [unit for unit in units if not unit.concealed]
    if len(shown) == len(units):
        game.emit(event)
        return
    who = f"The {adjective} {game.labels(shown)} and a concealed stack" if shown else f"A concealed {adjective} stack"
    text = _agreed(template, bool(shown)).replace("{}", who)
    pieces = (*(unit.id for unit in shown), marker_id(side, units[0].at, moving))
    game.emit(replace(event, only=side))
    game.emit(replace(event, text=text, rolls=(), modifiers=(), pieces=pieces, unless=side))


@lru_cache(maxsize=8192)
def _agreed(text: str, plural: bool) -> str:
    return _VERB.sub(itemgetter(2 if plural else 1), text)


def gain(game: Battle, side: Side) -> None:
    """At the end of its player turn, a side's units that no unbroken enemy sees may slip out of view."""
    watchers = sorted({unit.at for unit in game.units(game.enemy(side)) if not (unit.hidden or unit.broken)})
    exposed = [unit for unit in game.known(side) if unit.good_order and game.type_of(unit).armed]
    exposed = list(filter(lines.on_foot, exposed))
    exposed.sort(key=lambda unit: unit.id)  # the order in which they came to be could tell of a secret deployment
    for loc in sorted({unit.at for unit in exposed}):
        place = game.board.places[loc]
        near = [at for at in filter(game.board.outlook(loc).__getitem__, watchers) if night.makes_out(game, at, loc)]
        if near and (not place.concealing or any(game.board.distance(at, loc) <= WATCH_RANGE for at in near)):
            continue
        lonely = all(game.board.distance(at, loc) > WATCH_RANGE for at in watchers)
        certain = not near and (place.concealing or lonely or night.is_dark(game, loc))
        units = [unit for unit in exposed if unit.at == loc and (certain or _slips_away(game, unit))]
        if units:
            verb = "is" if len(units) == 1 else "are"
            text = f"The {side.capitalize()} {game.labels(units)} in {place.name} {verb} now concealed."
            ids = tuple(unit.id for unit in units)
            game.emit(Event("conceal", "squad.concealment.gain", text, side, pieces=ids, places=(loc,)))
            for unit in units:
                conceal(game, unit)


def _slips_away(game: Battle, unit: Unit) -> bool:
    rule = "squad.concealment.gain"
    modifiers = [Modifier(troops.SIZE[game.kind(unit)], "size", rule), *troops.fieldcraft(game, [unit])]
    friends = (other for other in game.at(unit.at, unit.side) if other.id != unit.id and not other.concealed)
    modifiers += troops.led_by(game, troops.best_leader(game, friends))
    if cover := max(0, game.board.places[unit.at].tem):
        modifiers.append(Modifier(-cover, "cover", rule))
    roll = game.dice.roll(1, "gaining concealment")
    done = roll.total + total(modifiers) <= 5
    text = f"{'finds' if done else 'fails to find'} a way to hide: {roll.total + total(modifiers)}, needing 5 or less."
    game.tell(unit, "conceal", rule, text, roll, modifiers=modifiers)
    return done
