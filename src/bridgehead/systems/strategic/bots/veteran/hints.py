"""The veteran's choice as advice to a player, with its reasons."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridgehead.core.actions import Action
from bridgehead.core.bots import Hint, Seat
from bridgehead.systems.strategic import activation, asking, movement, orders, play, redeployment, replacements
from bridgehead.systems.strategic.actions import (
    Activate,
    Advance,
    Attack,
    Discard,
    Entrench,
    Hold,
    Move,
    PlayCard,
    Redeploy,
    Replace,
    Retreat,
    TakeLosses,
)
from bridgehead.systems.strategic.bots import deputy, logistics
from bridgehead.systems.strategic.bots.veteran import advice, reasons
from bridgehead.systems.strategic.bots.veteran.foresight import Foresight
from bridgehead.systems.strategic.bots.veteran.player import Veteran
from bridgehead.systems.strategic.bots.veteran.reasons import from_front, lowered, named, place, sentence
from bridgehead.systems.strategic.combat import advance, cards, declare, losses, retreat
from bridgehead.systems.strategic.state import ELIMINATED, RESERVE
from bridgehead.systems.strategic.war import War, listed

DECLINING: dict[type, tuple[str, str]] = {
    activation.Activating: (
        "Activate no more spaces",
        "No space that you can still afford has a move or an attack worth making.",
    ),
    movement.Moving: ("Move no more units", "The units that could still move stand better where they are."),
    declare.Attacking: ("Make no more attacks", "No attack that is left would gain more than it is likely to cost."),
    cards.DefenderCards: (
        "Play no combat card",
        "No card of yours would change this combat by enough to be worth spending.",
    ),
    retreat.Retreating: ("Lose every unit", "These units have no way to retreat."),
    advance.Advancing: ("Advance no further", "Going forward would expose more than it would gain."),
    redeployment.Redeploying: ("Redeploy no more units", "No unit would be better placed anywhere else."),
}


def hint(veteran: Veteran, seat: Seat) -> Hint:
    game, side = deputy.known_to(seat), seat.side
    step, action = game.decision, veteran.decide(game, seat)
    if isinstance(step, play.Acting):
        found = advice.on_action(veteran.planner(game, side), game, action)
    elif isinstance(action, Activate):
        found = _activation(veteran, seat, game, action)
    elif isinstance(step, asking.Ask):
        found = advice.on_question(Foresight(game, side, veteran.doctrine), game, step, action)
    else:
        found = _order(Foresight(game, side, veteran.doctrine), game, action)
    text, reason = found.text[0].upper() + found.text[1:], found.reason[0].upper() + found.reason[1:]
    return replace(found, text=text, reason=reason, pieces=deputy.pieces_of(action))


def _activation(veteran: Veteran, seat: Seat, game: War, action: Activate) -> Hint:
    """The reason for a marker is the first thing that its units would do."""
    rehearsal, space = veteran.rehearsal(game, seat), action.space
    text, units = f"Activate {space} for {'movement' if action.marker == 'move' else 'combat'}", set(game.stacks[space])
    plan = rehearsal.best_plan()
    for table, later in rehearsal.steps(plan):
        if isinstance(later, Move | Entrench | Attack) and units.intersection(deputy.pieces_of(later)):
            then = _order(Foresight(table, seat.side, veteran.doctrine), table, later)
            return Hint(action, text, f"The plan is to {then.text}. {then.reason}", at=space)
    target = next(task.target for task in plan if space in task.spaces)
    purpose = f"attack {named(game, target)}" if target else "move"
    return Hint(
        action, text, f"Its units can then {purpose}, if the rest of the action leaves that worth doing.", at=space
    )


def _order(judge: Foresight, game: War, action: Action) -> Hint:
    match action:
        case Move(units, path) | Advance(units, path) | Retreat(units, path):
            verb, party = type(action).__name__.lower(), game.get(units)
            reason = sentence("This", reasons.journey(judge, game, party, path))
            if isinstance(action, Move) and (price := orders.price_of_leaving(game, party, path[0])):
                reason = f"{reason[:-1]}, which is worth the {price} VP for breaking the order to stand fast."
            return Hint(action, f"{verb} {game.names(party)} to {path[-1]}", reason, at=path[-1], path=path)
        case Attack():
            return _attack(judge, game, action)
        case Entrench(uid):
            unit = game.state.units[uid]
            reason = f"A trench does more than any move for {named(game, unit.at)}, {from_front(judge, unit.at)}."
            return Hint(action, f"entrench {game.name(unit)} in {unit.at}", reason, at=unit.at)
        case PlayCard(number):
            return Hint(action, f"play {game.title(number)}", _defence(game, number))
        case TakeLosses(steps):
            reason = "Of the ways to meet the loss number, this one leaves your army strongest."
            return Hint(action, losses.describe(game, steps), reason)
        case Hold(uid):
            target = game.combat.target
            reason = f"Keeping {named(game, target)} and your place in the line is worth more than the step."
            return Hint(action, f"Stay in {target}, and {lowered(losses.describe(game, (uid,)))}", reason, at=target)
        case Redeploy():
            return _redeployment(judge, game, action)
        case Replace():
            return _replacement(judge, game, action)
    if isinstance(action, Discard) or type(game.decision) not in DECLINING:
        return advice.on_discard(judge, game, action)
    return Hint(action, *DECLINING[type(game.decision)])


def _attack(judge: Foresight, game: War, action: Attack) -> Hint:
    target, names = action.target, game.names(game.get(action.units))
    if target not in game.stacks:
        what = "destroys the beach head" if target in game.state.beachheads else "gets ashore"
        return Hint(action, f"enter {target} with {names}", f"Nobody defends it, so this {what} unopposed.", at=target)
    using = f", playing {listed([game.title(number) for number in action.cards])}" if action.cards else ""
    reason = sentence("This", reasons.attack(game, declare.planned(game, judge.side, action)))
    return Hint(action, f"attack {target} with {names}{using}", reason, at=target)


def _defence(game: War, number: str) -> str:
    combat = game.combat
    before, after = (reasons.winning(game, one) for one in (combat, replace(combat, cards=(*combat.cards, number))))
    if after < before:
        return f"It cuts the attacker's chance of winning from {float(before):.0%} to {float(after):.0%}."
    return f"It should improve the exchange of losses: {game.setting.cards[number].data.text}"


def _redeployment(judge: Foresight, game: War, action: Redeploy) -> Hint:
    if action.unit == game.scenario.leader.id:
        leader = game.scenario.leader
        reason = (
            f"The enemy next to {game.state.leader} is far stronger than its garrison, and he is worth {leader.vp} VP."
        )
        return Hint(action, f"Send {leader.name} to {action.to}", reason, at=action.to)
    unit = game.state.units[action.unit]
    text = f"Redeploy {game.name(unit)} from {place(unit.at)} to {place(action.to)}"
    if action.to == RESERVE:
        use = "take the place of a large unit that is lost" if logistics.backing(game, unit) else "go to another front"
        return Hint(action, text, f"It is doing little where it is, and from the reserve it can {use}.")
    return Hint(action, text, sentence("This", reasons.journey(judge, game, [unit], (action.to,))), at=action.to)


def _replacement(judge: Foresight, game: War, action: Replace) -> Hint:
    unit = game.state.units[action.unit]
    rebuilt = unit.at == ELIMINATED
    where = (action.at or RESERVE) if rebuilt else unit.at

    def clauses() -> Iterator[str]:
        yield f"is the most strength that you can buy for {replacements.cost(game, unit) / 2:g} RP"
        if where == RESERVE and logistics.backing(game, unit):
            yield "keeps a small unit ready to replace a large one"
        elif near := from_front(judge, where):
            yield f"adds strength {near}"

    text = f"{'Rebuild' if rebuilt else 'Restore'} {game.name(unit)} in {place(where)}"
    return Hint(action, text, sentence("This", clauses()), at=None if where == RESERVE else where)
