"""What a move or an attack would do, in words. Each statement is read off the rules, not off the bot's estimates."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from bridgehead.core.events import Side
from bridgehead.systems.strategic import fire, orders, supply, territory
from bridgehead.systems.strategic.bots.judge import Judge
from bridgehead.systems.strategic.combat import assess
from bridgehead.systems.strategic.hooks import Path
from bridgehead.systems.strategic.state import ENEMY, RESERVE, Combat, Unit
from bridgehead.systems.strategic.war import War, counted, listed

MOST_PLACES, MOST_CLAUSES = 3, 3


def sentence(subject: str, clauses: Iterable[str]) -> str:
    chosen = list(clauses)[:MOST_CLAUSES]
    joined = f"{', '.join(chosen[:-1])}, and {chosen[-1]}" if len(chosen) > 1 else chosen[0]
    return f"{subject} {joined}."


def places(names: Iterable[str]) -> str:
    found = list(dict.fromkeys(names))
    if len(found) > MOST_PLACES + 1:
        found[MOST_PLACES:] = [f"{len(found) - MOST_PLACES} more spaces"]
    return listed(found)


def named(game: War, space: str) -> str:
    return f"the VP space {space}" if space in game.state.scored else space


def place(name: str) -> str:
    return "the reserve" if name == RESERVE else name


def from_front(judge: Judge, space: str) -> str:
    """Empty if enemy ground cannot be reached from there."""
    steps = judge.to_front.get(space)
    return f"{counted(steps, 'space')} from enemy ground" if steps else ""


def lowered(text: str) -> str:
    return text[0].lower() + text[1:]


def journey(judge: Judge, game: War, units: Sequence[Unit], path: Path) -> list[str]:
    """What going along a path does, the weightiest first. The units may come from a box."""
    after = game.copy()
    territory.march(after, units, path, "move", "")
    found = [*_conquests(judge, game, after, path), *_standing(judge, game, units, path[-1])]
    if not found:
        found = [f"leaves your line soundest, with {path[-1]} held"]
    risks = [unit.at for unit in after.get(unit.id for unit in units) if not supply.of(after, unit)]
    if risks:
        found[min(len(found), MOST_CLAUSES) - 1] += f", though {risks[0]} is out of supply"
    return found


def _conquests(judge: Judge, game: War, after: War, path: Path) -> Iterator[str]:
    side, enemy = judge.side, ENEMY[judge.side]
    if cut := [unit.at for unit in supply.unsupplied(after, enemy) if supply.of(game, unit)]:
        yield f"cuts off the enemy in {places(cut)}"
    starving = (after.state.units[unit.id] for unit in supply.unsupplied(game, side))
    if saved := [unit for unit in starving if supply.of(after, unit)]:
        yield f"brings {game.names(saved)} back into supply"
    if taken := [space for space in path if not game.holds(side, space)]:
        yield f"takes {places(named(game, space) for space in sorted(taken, key=lambda s: s not in game.state.scored))}"
    if side in game.state.orders and side not in after.state.orders:
        yield "makes this turn's mandated offensive"


def _standing(judge: Judge, game: War, units: Sequence[Unit], end: str) -> Iterator[str]:
    start, links = units[0].at, game.setting.links
    facing = [space for space in links[end] if game.occupied(space, ENEMY[judge.side])]
    if game.state.markers.get(end) == "combat":
        yield f"joins the attack from {end}"
    elif game.holds(judge.side, end) and end not in game.stacks and end in game.state.partisans:
        yield f"garrisons {named(game, end)} against the partisans"
    elif game.holds(judge.side, end) and (facing or end in judge.posts or end in game.state.scored):
        against = f" against the enemy in {places(facing)}" if facing else ""
        yield f"{'reinforces' if end in game.stacks else 'guards'} {named(game, end)}{against}"
    elif facing:
        yield f"closes with the enemy in {places(facing)}"
    elif judge.to_front.get(end) == 1 and end not in game.stacks:
        yield f"fills a gap in the line at {end}"
    before, now = judge.to_front.get(start), judge.to_front.get(end)
    if before is not None and now is not None and 0 < now < before:
        yield f"comes {counted(before - now, 'space')} nearer to enemy ground"
    elif not facing and game.holds(judge.side, end) and _in_contact(game, judge.side, start):
        yield "breaks contact with the enemy"


def _in_contact(game: War, side: Side, space: str) -> bool:
    return any(game.occupied(other, ENEMY[side]) for other in game.setting.links.get(space, ()))


def winning(game: War, combat: Combat) -> Fraction:
    """The attacker's chance of the higher loss number, with no more cards played."""
    results = fire.outcomes(*assess.volleys(game, combat))
    return sum((share for (dealt, taken), share in results.items() if dealt > taken), Fraction(0))


def attack(game: War, combat: Combat) -> Iterator[str]:
    ours, theirs = assess.volleys(game, combat)
    yield f"wins {float(winning(game, combat)):.0%} of the time, at strength {ours.strength} against {theirs.strength}"
    after = game.copy()
    orders.note_attack(after, combat.side, game.get(combat.attackers), combat.target)
    if after.state.orders != game.state.orders:
        yield "makes this turn's mandated offensive"
    if not any(supply.sustained(game, unit) for unit in game.get(combat.defenders)):
        yield "strikes an enemy that is out of supply"
    if combat.target in game.state.scored:
        yield "is aimed at a VP space"
    dealt, taken = (sum(map(volley.inflicts, fire.DIE)) / len(fire.DIE) for volley in (ours, theirs))
    yield f"on average inflicts a loss number of {dealt:.1f} and takes {taken:.1f}"
