"""The one gate. Every action, from a click, a bot or a test, turns one position into the next here, or is refused."""

from typing import Any

from msgspec import structs, to_builtins

from bridgehead.core.actions import (
    Action,
    Answer,
    Concede,
    Correct,
    EnterDice,
    Orders,
    Overrule,
    Ruling,
    action_from_data,
    verb,
)
from bridgehead.core.dice import Listed
from bridgehead.core.errors import IllegalAction, OutOfDice
from bridgehead.core.events import Event, Side, told
from bridgehead.core.position import Ballot, DiceWait, Position, record, restore
from bridgehead.core.table import Rules, Table

SO_FAR = 4  # log lines shown with a request for typed dice


def opening(rules: Rules, table: Table[Any]) -> Position:
    return _carry_out(rules, Position(table, dict.fromkeys(rules.sides, 0)), None, None, ())


def advance(rules: Rules, now: Position, side: Side, action: Action, earlier: Table[Any] | None) -> Position:
    """The position after an action. `earlier` is where a take-back by this side would lead."""
    if not now.waiting:
        raise IllegalAction("The game is over.")
    if side in now.table.conceded:
        raise IllegalAction(f"The {side.capitalize()} side has conceded.", "umpire.concede")
    if isinstance(action, Concede):  # any question that the umpire was asking lapses
        decisions = {name: number + (name == side or bool(now.pause)) for name, number in now.decisions.items()}
        return _carry_out(rules, Position(now.table, decisions), side, action, ())
    if isinstance(action, Orders):
        now.table.check_orders(side, action)
        table = now.table.copy()
        table.orders = {**table.orders, side: action}
        return now._replace(table=table)
    # A ruling may be asked for out of turn, but not on top of another question.
    if side not in now.waiting and (now.pause or not isinstance(action, Ruling)):
        names = " and ".join(name.capitalize() for name in now.waiting)
        raise IllegalAction(f"The game is waiting for the {names} side, not the {side.capitalize()}.")
    now = Position(now.table, {**now.decisions, side: now.decisions[side] + 1}, now.pause)
    if isinstance(now.pause, Ballot):
        return _vote(rules, now, now.pause, side, action)
    if isinstance(now.pause, DiceWait):
        return _take_dice(rules, now, now.pause, action)
    if isinstance(action, Ruling):
        return _propose(rules, now, side, action, earlier)
    return _carry_out(rules, now, side, action, ())


def rewound(old: Table[Any], present: Table[Any], event: Event) -> Table[Any]:
    """An earlier table with today's dice counters and standing orders: going back never repeats a roll."""
    table = old.copy()
    table.dice, table.orders = present.dice.copy(), present.orders
    table.emit(event)
    return table


def _carry_out(
    rules: Rules, now: Position, side: Side | None, action: Action | None, typed: tuple[int, ...]
) -> Position:
    table = now.table.copy()
    if typed:
        table.dice.source = Listed(typed, ask=True)
    try:
        if side and isinstance(action, Concede):
            _concede(rules, table, side)
        elif side and action:
            _apply(table, side, action)
        table.settle()
        if table.conceded:
            _stand_idle(table)
    except OutOfDice as need:
        source = table.dice.source
        if not (isinstance(source, Listed) and source.ask):
            raise
        present = [name for name in rules.sides if name not in table.conceded]
        roller = next(name for name in (need.stream, side, *present) if name and name in present)
        # Showing its own hand to the umpire teaches a side nothing; anything more, and it must go through with it.
        optional = not typed and roller == side and all(e.side == side and e.kind == "reveal" for e in table.events)
        asking = need.count, need.faces, need.purpose, (roller,)
        wait = DiceWait(side, to_builtins(action), typed, *asking, _since_last_roll(table, roller), optional)
        return Position(now.table.copy(), now.decisions, wait)
    return Position(table, now.decisions)


def _since_last_roll(table: Table[Any], side: Side) -> tuple[str, ...]:
    events = [event for event in told(table.events, side) if event.kind != "phase"]
    start = max((index for index, event in enumerate(events) if event.rolls), default=0)
    return tuple(event.text for event in events[start:][-SO_FAR:])


def _apply(table: Table[Any], side: Side, action: Action) -> None:
    if isinstance(action, Correct):
        table.correct(side, action)
        table.close_undo()
        return
    if isinstance(action, Overrule):
        text = f"The umpire is overruled: the {side.capitalize()} {verb(action.action)} goes ahead."
        table.emit(Event("ruling", "umpire.rulings", text, side))
        table.overruled, action = True, action.action
        table.close_undo()
    step = table.decision
    step.check(table, side, action)
    table.stack.pop()
    step.apply(table, side, action)
    table.overruled = False


def _concede(rules: Rules, table: Table[Any], side: Side) -> None:
    table.conceded += (side,)
    table.close_undo()
    left = [name for name in rules.sides if name not in table.conceded]
    text = f"The {side.capitalize()} side concedes."
    if len({rules.alliance(name) for name in left}) > 1:
        table.emit(Event("concession", "umpire.concede", f"{text} Its forces stand idle from now on.", side))
    else:
        table.emit(Event("result", "umpire.concede", text, side, reveals=True))
        table.finish(*left)


def _stand_idle(table: Table[Any]) -> None:
    """Sides that have conceded decline whatever they may, and cannot win."""
    while side := next((name for name in table.waiting if name in table.conceded), None):
        table.close_undo()
        _apply(table, side, table.decision.passive(table, side))
        table.settle()
    table.winners = tuple(name for name in table.winners if name not in table.conceded)


def _take_dice(rules: Rules, now: Position, wait: DiceWait, action: Action) -> Position:
    if wait.optional and action == Answer(False):
        return Position(now.table.copy(), now.decisions)
    if not isinstance(action, EnterDice):
        raise IllegalAction(wait.prompt().text, "umpire.dice")
    if len(action.dice) != wait.count or not all(1 <= die <= wait.faces for die in action.dice):
        raise IllegalAction(f"Enter {wait.count} number(s), each from 1 to {wait.faces}.", "umpire.dice")
    pending = action_from_data(wait.action) if wait.action else None
    return _carry_out(rules, now, wait.side, pending, wait.typed + action.dice)


def _propose(rules: Rules, now: Position, side: Side, ruling: Ruling, earlier: Table[Any] | None) -> Position:
    back_to = None
    if isinstance(ruling, Correct):
        now.table.copy().correct(side, ruling)
        wish = now.table.describe(side, ruling)
    elif isinstance(ruling, Overrule):
        wish = f"overrule the refusal of its {verb(ruling.action)} under rule {_refused_by(now, side, ruling.action)}"
    elif earlier is None:
        raise IllegalAction("There is nothing to take back.", "umpire.rulings")
    else:
        wish, back_to = f"take back its last action, and undo all play since ({_moment(earlier)})", record(earlier)
    voters = tuple(name for name in rules.sides if name != side and name not in now.table.conceded)
    ballot = Ballot(side, to_builtins(ruling), wish, voters, back_to)
    table = now.table.copy()
    table.emit(Event("ruling", "umpire.rulings", ballot.prompt().text, side))
    return Position(table, now.decisions, ballot)


def _moment(table: Table[Any]) -> str:
    track = table.track()
    return f"turn {track.turn}, {track.phase.lower()}" if track.turn else track.phase.lower()


def _refused_by(now: Position, side: Side, action: Action) -> str:
    """The rule that refuses an action, provided that waiving such rules would let it through."""
    step = now.asking(side)
    if step is None:
        raise IllegalAction("A side can overrule a refusal only when it is to act.", "umpire.rulings")
    lenient = now.table.copy()
    lenient.overruled = True
    step.check(lenient, side, action)
    try:
        step.check(now.table, side, action)
    except IllegalAction as refusal:
        return refusal.rule
    raise IllegalAction("That action is legal, so there is nothing to overrule.", "umpire.rulings")


def _vote(rules: Rules, now: Position, ballot: Ballot, side: Side, action: Action) -> Position:
    if not isinstance(action, Answer):
        raise IllegalAction(f"{ballot.prompt().text} Agree or refuse first.", "umpire.rulings")
    text = f"The {side.capitalize()} side {'agrees' if action.agree else 'refuses'}."
    vote = Event("ruling", "umpire.rulings", text, side)
    rest = tuple(other for other in ballot.waiting if other != side)
    if not action.agree or rest:
        after = Position(
            now.table.copy(), now.decisions, structs.replace(ballot, waiting=rest) if action.agree else None
        )
    elif ballot.back_to:
        text = f"The {ballot.side.capitalize()} side takes back its last action. All play since is undone too."
        text += " Dice already rolled are not reused."
        event = Event("take_back", "umpire.rulings", text, ballot.side)
        after = Position(rewound(restore(rules, ballot.back_to), now.table, event), now.decisions)
    else:
        after = _carry_out(rules, now, ballot.side, action_from_data(ballot.ruling), ())
    after.table.events.insert(0, vote)
    return after
