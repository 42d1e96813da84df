"""A side's action: one card in one of its uses, or something done without a card."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Line, Modifier, Side, total
from bridgehead.core.sampling import Slot, given
from bridgehead.core.steps import Decision, Step
from bridgehead.core.views import Offer, Options, Prompt, Refusal
from bridgehead.systems.strategic import events, invasions, neutrals, partisans, supply, territory, victory
from bridgehead.systems.strategic.actions import Choose, PlayCard, Use
from bridgehead.systems.strategic.activation import Activating
from bridgehead.systems.strategic.asking import answer
from bridgehead.systems.strategic.combat.declare import Attacking, SecondAttacks
from bridgehead.systems.strategic.hooks import Bar, Card, Special
from bridgehead.systems.strategic.movement import Moving
from bridgehead.systems.strategic.redeployment import Redeploying
from bridgehead.systems.strategic.state import ALLIED, AXIS, RESERVE, ROUNDS, Operation
from bridgehead.systems.strategic.war import War, ids, insist, listed, without

RULE = "strategic.cards"
USES: tuple[Use, ...] = tuple(use for use in get_args(Use) if use != "combat")
USE_NAMES = {"ops": "operations", "sr": "redeployment", "rp": "replacements", "event": "its event"}


def why_not(game: War, side: Side, number: str, use: str) -> Bar | None:
    """Why a card in the side's hand cannot be put to a use."""
    card = game.setting.cards[number]
    return _why_forbidden(game, side, card, use) or (events.why_impossible(game, card) if use == "event" else None)


def _why_forbidden(game: War, side: Side, card: Card, use: str) -> Bar | None:
    if _opening(game, side) and (use != "event" or card.id not in game.scenario.hands.opening):
        names = listed([game.title(number) for number in game.scenario.hands.opening], "or")
        return Bar(f"The war opens with the event {names}.", "strategic.first-turn")
    if use == "ops" and game.thaw:
        return Bar("No card is played for operations in the thaw.", "strategic.weather.thaw")
    if use in ("sr", "rp") and game.state.last_use.get(side) == use:
        return Bar(f"Your last action was a card for {USE_NAMES[use]} too.", RULE)
    if use == "rp" and game.state.turn == 1:
        return Bar("No card is played for replacements on turn 1.", "strategic.first-turn")
    for special in game.using(Special.why_not_play):
        if bar := special.why_not_play(game, side, card.id, use):
            return bar
    return events.why_too_soon(game, card) if use == "event" else None


def _opening(game: War, side: Side) -> bool:
    return game.state.turn == 1 and side == AXIS


def points_from(game: War, card: Card) -> dict[str, int]:
    """The replacement points that a card gives now, by pool."""
    return {pool: number + total(_shortfalls(game, pool, number)) for pool, number in card.data.replacements.items()}


def _shortfalls(game: War, pool: str, points: int) -> list[Modifier]:
    return [term for special in game.using(Special.shortfalls) for term in special.shortfalls(game, pool, points)]


def _points_working(game: War, card: Card) -> tuple[Line, ...]:
    return tuple(
        Line(f"{-term.value} {pool} RP less, since {term.reason}", term.rule)
        for pool, number in card.data.replacements.items()
        for term in _shortfalls(game, pool, number)
    )


def _points_text(game: War, card: Card) -> str:
    return listed([f"{number} {pool}" for pool, number in points_from(game, card).items() if number]) or "none"


def _if_playable(game: War, side: Side, number: str, use: Use) -> list[PlayCard]:
    return [] if why_not(game, side, number, use) else [PlayCard(number, use)]


class Acting(Decision[War], frozen=True, tag="strategic.acting"):
    side: Side

    def waiting(self, game: War) -> tuple[Side, ...]:
        return (self.side,)

    def prompt(self, game: War, side: Side) -> Prompt:
        thaw = " The thaw bars cards for operations." * game.thaw
        text = f"Round {game.state.round} of {ROUNDS}: play a card, or act without one.{thaw}"
        hand = game.state.hands[side]
        bars = {why_not(game, side, number, use) for number in hand[:1] for use in USES}
        if len(bars) == 1 and (bar := bars.pop()):  # one rule bars cards altogether
            text = f"Round {game.state.round} of {ROUNDS}. {bar.reason}"
        if game.state.round == ROUNDS and (starving := supply.unsupplied(game, side)):
            places = listed(list(dict.fromkeys(unit.at for unit in starving)))
            text += f" Attrition follows this action, and you have units out of supply in {places}."
        if _opening(game, side):
            selected = tuple(number for number in hand if number in game.scenario.hands.opening)[:1]
            return Prompt("action", "Open the war: play your opening card as its event.", RULE, (), hand, selected)
        return Prompt("action", text, RULE, tuple(_cardless(game, side)), hand)

    def slots(self, game: War, side: Side) -> list[Slot]:
        plays = [partial(_if_playable, game, side, number, use) for number in game.state.hands[side] for use in USES]
        return [*(given(offer.action) for offer in _cardless(game, side)), *plays]

    def check(self, game: War, side: Side, action: Action) -> None:
        if isinstance(action, PlayCard):
            if action.card not in game.state.hands[side]:
                raise IllegalAction(f"You hold no card {action.card[:20]!r}.", RULE)
            if action.use == "combat":
                raise IllegalAction("A combat card's text is used during a combat.", "strategic.cards.combat")
            card = game.setting.cards[action.card]
            game.refuse(_why_forbidden(game, side, card, action.use))
            insist(events.why_impossible(game, card) if action.use == "event" else None)
        elif all(offer.action != action for offer in _cardless(game, side)):
            insist(_why_not_cardless(game, side, action.option) if isinstance(action, Choose) else None)
            raise self.not_now(game, side, action)

    def apply(self, game: War, side: Side, action: Action) -> None:
        if isinstance(action, PlayCard):
            _play(game, side, game.setting.cards[action.card], action.use)
            return
        assert isinstance(action, Choose)
        match action.option.partition(":"):
            case ("pass" | "one-ops" as what, _, _):
                text = "passes" if what == "pass" else "takes 1 OPS without a card"
                game.log("action", RULE, f"The {game.who(side)} {text}.", side)
                _begin(game, Operation(side, "ops", points=int(what == "one-ops")))
            case ("partisans", _, _):
                game.log("action", partisans.RULE, f"The {game.who(side)} spends its action on partisans.", side)
                _begin(game, Operation(side, "partisans"), partisans.PlacePartisans(side, partisans.allowance(game)))
            case ("war", _, nation):
                game.push(self)
                neutrals.declare_war(game, side, nation)
            case ("embark", _, uid):
                game.push(self)
                unit = game.state.units[uid]
                text = f"{game.name(unit)} leaves {unit.at} for the reserve."
                game.log("embark", game.kind(unit).rule, text, side, pieces=(uid,), places=(unit.at,))
                game.put(unit, RESERVE)
                territory.review(game)
            case _:
                game.push(self)
                game.state.notes[invasions.GIVEN_UP] = game.state.turn
                game.log("action", invasions.ENDING, "The Allies give up invading, for good.", side)

    def options(self, game: War, side: Side, pieces: tuple[str, ...]) -> Options:
        if len(pieces) != 1 or pieces[0] not in game.state.hands[side]:
            return Options()
        card, buttons, refusals = game.setting.cards[pieces[0]], [], []
        for use in USES:
            label, note, rule = _described(game, card, use)
            if bar := why_not(game, side, card.id, use):
                refusals.append(Refusal(label, *bar))
            else:
                buttons.append(Offer(label, PlayCard(card.id, use), rule, note))
        return Options(buttons=tuple(buttons), refusals=tuple(refusals))


def _described(game: War, card: Card, use: str) -> tuple[str, str, str]:
    ops = card.data.ops
    if use == "ops":
        return f"Operations: {ops} OPS", "Activate spaces to move or attack.", "strategic.operations"
    if use == "sr":
        return f"Redeploy: {ops} SR", "Send units any distance: 1 a small unit, 3 a large.", "BTB.sr-cost"
    if use == "rp":
        note = ". ".join(["To be spent at the end of the turn", *(line.text for line in _points_working(game, card))])
        return f"Replacements: {_points_text(game, card)}", f"{note}.", "BTB.rp-cost"
    label = f"Event and {ops} OPS" if events.is_dual(game, card) else "Event"
    return label, "The card then leaves the game." if card.data.once else "", card.data.rule


def _cardless(game: War, side: Side) -> Iterator[Offer]:
    if _opening(game, side):
        return
    state = game.state
    yield answer("Pass", "pass")
    yield answer("1 OPS without a card", "one-ops", rule=RULE, note="Keeps your hand.")
    if side == ALLIED:
        if partisans.sites(game):
            yield answer("Place partisans", "partisans", rule=partisans.RULE, note="Takes the action, but no card.")
        for unit in [unit for unit in game.on_map(side) if game.setting.types[unit.type].amphibious]:
            if any(special.may_embark(game, unit) for special in game.using(Special.may_embark)):
                note = "Free. It can come out only by invading."
                yield answer(
                    f"{game.name(unit)} to the reserve", f"embark:{unit.id}", rule=game.kind(unit).rule, note=note
                )
        if (
            state.round == 1
            and state.turn >= game.scenario.landings.may_stop_from
            and invasions.GIVEN_UP not in state.notes
        ):
            note = "For good. Some invasion cards then become reinforcements."
            yield answer("Give up invading", "stop-invading", rule=invasions.ENDING, note=note)
    yield from neutrals.offers(game, side)


def _why_not_cardless(game: War, side: Side, option: str) -> Bar | None:
    """The rule that keeps something from being offered."""
    if _opening(game, side):
        return Bar("The war opens with a card, played as its event.", "strategic.first-turn")
    what, _, name = option.partition(":")
    if what == "embark" and (unit := game.state.units.get(name)) and game.kind(unit).amphibious:
        return Bar(f"The {game.name(unit)} has no free passage to the reserve now.", game.kind(unit).rule)
    first = game.scenario.landings.may_stop_from
    return {
        "partisans": Bar("There is no partisan marker to spare, or no space open to you for one.", partisans.RULE),
        "stop-invading": Bar(f"The Allies give up invading once, in round 1, from turn {first}.", invasions.ENDING),
        "war": Bar("War is declared only on a nation that is still neutral.", neutrals.RULE),
    }.get(what)


def _play(game: War, side: Side, card: Card, use: str) -> None:
    state, data = game.state, card.data
    state.hands[side] = without(state.hands[side], card.id)
    if use != "event" or not data.once:
        state.discards[side] += (card.id,)
    how = {
        "ops": f"for {data.ops} OPS",
        "sr": f"for {data.ops} SR",
        "rp": f"for replacements: {_points_text(game, card)}",
    }
    event = f"as its event{f', with {data.ops} OPS' * events.is_dual(game, card)}"
    text = f"The {game.who(side)} plays {data.name} {how.get(use, event)}."
    working = _points_working(game, card) if use == "rp" else ()
    game.log("card", _described(game, card, use)[2], text, side, reveals=True, working=working)
    operation = Operation(side, use, card.id, data.ops if use in ("ops", "sr") else 0)
    if use == "rp":
        for pool, points in points_from(game, card).items():
            state.points[pool] = state.points.get(pool, 0) + 2 * points
    _begin(game, operation, *([Redeploying()] if use == "sr" else []))
    if use == "event":
        events.carry_out(game, card)


def _begin(game: War, operation: Operation, *steps: Step[War]) -> None:
    game.state.operation = operation
    game.state.last_use[operation.side] = operation.use
    if operation.use in ("ops", "event"):
        steps = (Activating(), Moving(), Attacking(), SecondAttacks())
        if game.state.round < ROUNDS:
            game.update(known=ids(supply.unsupplied(game, operation.side)))
    game.push(*steps, EndAction())


class EndAction(Step[War], frozen=True, tag="strategic.end_action"):
    def run(self, game: War) -> None:
        state, side = game.state, game.operation.side
        for special in game.using(Special.action_over):
            special.action_over(game, side)
        state.operation, state.markers, state.active, state.this_action = None, {}, {}, {}
        if side == ALLIED:
            victory.check_conquest(game)
