"""Spending operations points on spaces, and the warning about supply that closes an action."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Line, Modifier, Side, total
from bridgehead.core.sampling import Slot, given
from bridgehead.core.steps import Decision
from bridgehead.core.views import Offer, Prompt
from bridgehead.systems.strategic import supply
from bridgehead.systems.strategic.actions import Activate, Done, Marker
from bridgehead.systems.strategic.hooks import Bar, Special
from bridgehead.systems.strategic.state import ENEMY, FULL, LIMITED, NONE, ROUNDS, Activation, Unit
from bridgehead.systems.strategic.war import War, counted, ids, insist, listed

RULE, COST = "strategic.operations", "BTB.activation-cost"
UNSUPPLIED_MOVEMENT = 2
SAMPLE = 12  # spaces
SHORT = {
    LIMITED: Modifier(1, "units in limited supply", "strategic.supply.limited"),
    NONE: Modifier(1, "units out of supply", "strategic.supply.none"),
}


def cost(game: War, space: str) -> int:
    """What it takes to activate a space, in operations points."""
    return total(_cost_terms(game, space))


def _cost_terms(game: War, space: str) -> list[Modifier]:
    units, nations, on_beach = game.at(space), game.setting.nations, space in game.setting.beaches
    groups, terms = set(), []
    for unit in units:
        if (grade := supply.of(game, unit)) != FULL:
            terms.append(SHORT[grade])
        elif (group := "" if on_beach else nations[unit.nation].group) not in groups:
            groups.add(group)
            terms.append(_group_term(nations[unit.nation].name))
    for special in game.using(Special.surcharges):
        terms += special.surcharges(game, units, total(terms))
    return terms


@cache
def _group_term(nation: str) -> Modifier:
    return Modifier(1, f"{nation} units", "BTB.nationality-groups")


def _working(game: War, space: str, price: int) -> tuple[Line, ...]:
    """Why a space costs more than the usual point."""
    terms = Counter(_cost_terms(game, space) if price > 1 else ())
    return tuple(Line(f"{term.value * count} for {term.reason}", term.rule) for term, count in terms.items())


def allowance(game: War, unit: Unit, grade: int) -> int:
    points = game.face(unit).movement
    for special in game.using(Special.movement):
        points = special.movement(game, unit, points)
    return points if grade else min(points, UNSUPPLIED_MOVEMENT)


def mobile(game: War, unit: Unit) -> bool:
    """Whether an activated unit has the freedoms of a mechanized one."""
    if not game.mechanized(unit) or not game.state.active[unit.id].supply:
        return False
    return not any(special.bogged(game, unit) for special in game.using(Special.bogged))


def mark(game: War, space: str, marker: Marker, advance: int = 0) -> None:
    game.state.markers[space] = marker
    for unit in game.at(space):
        grade = supply.of(game, unit)
        left = allowance(game, unit, grade) if marker == "move" else 0
        game.state.active[unit.id] = Activation(marker, grade, left, advance)


def with_task(game: War, task: str) -> list[Unit]:
    return game.get(uid for uid, activation in game.state.active.items() if activation.task == task)


def in_contact(game: War, side: Side, space: str) -> bool:
    enemy, state = ENEMY[side], game.state
    for other in game.setting.links[space]:
        if (other in game.stacks or other in state.beachheads) and state.control.get(other) == enemy:
            return True
    return False


def endangered(game: War) -> list[Unit]:
    """Units out of supply of which the player has not been warned. Just before attrition, that is all of them."""
    operation = game.operation
    return [unit for unit in supply.unsupplied(game, operation.side) if unit.id not in operation.known]


def closing(game: War, label: str) -> Offer:
    """The button that ends a step, with a warning if units are newly out of supply."""
    units = endangered(game)
    if not units:
        return Offer(label, Done(), primary=True)
    places = tuple(dict.fromkeys(unit.at for unit in units))
    when = "when this action ends" if game.state.round == ROUNDS else "unless a line is opened by your last action"
    note = f"Out of supply in {listed(places)}: {game.names(units)}. Attrition strikes {when}."
    return Offer(label, Done(), "strategic.attrition", note, risks=places, primary=True)


def acknowledge(game: War) -> None:
    game.update(known=game.operation.known + ids(endangered(game)))


class Activating(Decision[War], frozen=True, tag="strategic.activating"):
    def waiting(self, game: War) -> tuple[Side, ...]:
        operation = game.operation
        if not operation.free and operation.spent >= operation.points:
            return ()
        return (operation.side,) if any(_offers(game, _spaces(game))) else ()

    def prompt(self, game: War, side: Side) -> Prompt:
        operation = game.operation
        if operation.free:
            what = counted(operation.free, f"free {listed(operation.kinds, 'or')} marker")
            text = f"Pick spaces to activate: {what} left."
        else:
            left = operation.points - operation.spent
            text = f"Pick spaces to activate for movement or combat: {left} of {operation.points} OPS left."
        offers = [_offer(game, action, price) for action, price in _offers(game, _spaces(game))]
        done = Offer("Done activating", Done(), primary=True) if game.state.markers else closing(game, "End the action")
        return Prompt("activate", text, RULE, (*offers, done))

    def slots(self, game: War, side: Side) -> list[Slot]:
        spaces = _spaces(game)
        some = game.sampler(len(game.state.markers)).some(spaces, SAMPLE)
        if not any(_offers(game, some)):
            some = [space for space in spaces if any(_offers(game, [space]))][:SAMPLE]
        slots = [given(Done())]
        for space in some:
            slots += [partial(_activations, game, space)] * (1 + in_contact(game, side, space))
        return slots

    def check(self, game: War, side: Side, action: Action) -> None:
        if isinstance(action, Done):
            return
        if not isinstance(action, Activate):
            raise self.not_now(game, side, action)
        game.require_space(action.space, RULE)
        insist(_why_not(game, action.space))
        operation = game.operation
        if operation.free and action.marker not in operation.kinds:
            raise IllegalAction(f"This event gives {listed(operation.kinds, 'or')} markers only.", RULE)
        price, left = _price(game, action.space), operation.points - operation.spent
        if price > left:
            game.forbid(f"{action.space} costs {price} OPS to activate, and you have {left}.", COST)

    def apply(self, game: War, side: Side, action: Action) -> None:
        if not isinstance(action, Activate):
            if not game.state.markers:
                acknowledge(game)
            return
        operation, price = game.operation, _price(game, action.space)
        game.update(spent=operation.spent + price, free=max(operation.free - 1, 0))
        mark(game, action.space, action.marker)
        purpose = "movement" if action.marker == "move" else "combat"
        text = f"{action.space} is activated for {purpose} ({f'{price} OPS' if price else 'free'})."
        game.log("activate", COST, text, side, places=(action.space,), working=_working(game, action.space, price))
        game.push(self)

    def attempt(self, game: War, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        operation = game.operation
        usual = operation.kinds[0] if operation.free else "move"
        return Activate(place, "combat" if mode == "combat" else "move" if mode == "move" else usual)


def _activations(game: War, space: str) -> list[Activate]:
    return [action for action, _ in _offers(game, [space])]


def _spaces(game: War) -> list[str]:
    side, control = game.operation.side, game.state.control
    return sorted([space for space in game.stacks if control.get(space) == side])


def _price(game: War, space: str) -> int:
    return 0 if game.operation.free else cost(game, space)


def _open(game: War, space: str) -> bool:
    """Whether one of the side's stacks can still be activated."""
    operation = game.operation
    barred = space in operation.resting or (operation.free and operation.only and space not in operation.only)
    return not barred and space not in game.state.markers


def _why_not(game: War, space: str) -> Bar | None:
    operation = game.operation
    if not game.occupied(space, operation.side):
        return Bar(f"You have no units in {space}.", RULE)
    if space in game.state.markers:
        return Bar(f"{space} is already activated.", RULE)
    if not _open(game, space):
        card = game.setting.cards[operation.card].data
        return Bar(f"{card.name} does not let {space} be activated.", card.rule)
    return None


def _offer(game: War, action: Activate, price: int) -> Offer:
    why = listed([line.text for line in _working(game, action.space, price)])
    return Offer(action.marker.capitalize(), action, COST, why and f"{why}.", action.space, badge=str(price or "free"))


def _offers(game: War, spaces: Sequence[str]) -> Iterator[tuple[Activate, int]]:
    """Combat is offered only where there is something to attack."""
    operation = game.operation
    kinds = operation.kinds if operation.free else ("move", "combat")
    left = max(operation.points - operation.spent, 0)
    for space in spaces:
        if _open(game, space) and (price := 0 if operation.free else cost(game, space)) <= left:
            if "move" in kinds:
                yield Activate(space, "move"), price
            if "combat" in kinds and in_contact(game, operation.side, space):
                yield Activate(space, "combat"), price
