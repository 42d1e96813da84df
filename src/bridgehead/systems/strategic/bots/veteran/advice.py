"""Hints on cards, and on the questions that the set-up and events put."""

from collections.abc import Iterator

from bridgehead.core.actions import Action
from bridgehead.core.bots import Hint
from bridgehead.core.views import Offer
from bridgehead.systems.strategic import (
    arrivals,
    asking,
    deck,
    events,
    invasions,
    movement,
    neutrals,
    opening,
    orders,
    partisans,
    play,
    replacements,
    tidying,
    trenches,
)
from bridgehead.systems.strategic.actions import Choose, Discard, PlayCard
from bridgehead.systems.strategic.bots import logistics, prospects
from bridgehead.systems.strategic.bots.judge import Judge
from bridgehead.systems.strategic.bots.operations import Staff, Terms
from bridgehead.systems.strategic.bots.veteran.reasons import from_front, lowered, named, place, places
from bridgehead.systems.strategic.combat import losses
from bridgehead.systems.strategic.state import Operation
from bridgehead.systems.strategic.war import War, counted, listed, without

CARDLESS = {
    "pass": "Nothing that you could do now would gain anything.",
    "embark": "It has no front to march to, and from the reserve it can invade, all without using your action.",
    "stop-invading": "You are ashore in the north, and hold an invasion card that then becomes a reinforcement.",
}
CARDLESS_TITLES = {"pass": "Pass this action", "one-ops": "Take {}", "embark": "Send the {}"}
QUESTIONS: dict[type, tuple[str, str]] = {  # the reasons for taking an answer, and for declining
    opening.OpeningCard: ("It lets you attack from the most spaces in the first action.", ""),
    opening.Redraw: ("Your hand lacks a vital reinforcement card.", "It has the reinforcement card that you need."),
    opening.Trade: ("You need the reinforcements, and will miss this card least.", "No trade is open to you with it."),
    deck.TotalWarPick: ("For its points and its event, it is the best card to be sure of.", "There is none to take."),
    invasions.ChooseBeaches: ("It offers the best way inland for the defenders that it faces.", ""),
    invasions.Landing: ("Of the beaches open to it, this one has the most room.", ""),
    tidying.Tidying: (
        "It does nothing where it is, and can be used again.",
        "None of your units or markers would be more use off the map.",
    ),
    losses.PickReplacement: ("Any of the small units on offer can hold the space.", ""),
    trenches.GiveUpTrench: ("It is the trench that is farthest from the front.", ""),
}
TITLES: dict[type, str] = {
    opening.OpeningCard: "Open the war with {}",
    deck.TotalWarPick: "Take {} into your hand",
    invasions.ChooseBeaches: "Invade, placing the {}",
    orders.PlaceStandFast: "Make the enemy stand fast in {}",
    partisans.PlacePartisans: "Place partisans in {}",
    trenches.GiveUpTrench: "Give up the trench in {}",
}


def on_action(planner: Staff, game: War, action: Action) -> Hint:
    if isinstance(action, Choose):
        label = next(o.label for o in game.decision.prompt(game, planner.side).offers if o.action == action)
        what = action.option.partition(":")[0]
        return Hint(action, CARDLESS_TITLES.get(what, "{}").format(label), _cardless(planner, game, what))
    assert isinstance(action, PlayCard)
    card, use = game.setting.cards[action.card], action.use
    if use == "event":
        return Hint(action, f"Play {card.data.name} as its event", _event(planner, game, action.card))
    if use == "ops":
        reason = f"With {card.data.ops} OPS you can {_operations(planner, Terms(card.data.ops))}"
    else:
        reason = (_redeployment if use == "sr" else _replacements)(planner.judge, game, action.card)
    kept = _wanted(planner.judge, game, without(game.state.hands[planner.side], action.card))
    keeping = f", while you keep {game.title(kept[0])} for its event" if kept else ""
    return Hint(action, f"Play {card.data.name} for {play.USE_NAMES[use]}", f"{reason}{keeping}.")


def _cardless(planner: Staff, game: War, what: str) -> str:
    if what == "one-ops":
        return f"It saves your cards for later, and you can {_operations(planner, Terms(1))}."
    if what == "partisans":
        sites = sorted(game.state.scored.keys() & set(partisans.sites(game)))
        chance = f"the Axis has left VP spaces empty: {places(sites)}" if sites else "no card would do more now"
        return f"It costs no card, and {chance}."
    return CARDLESS[what]


def _operations(planner: Staff, terms: Terms) -> str:
    plan = planner.plan(terms)
    targets = [task.target for task in plan if task.target]
    sources = [space for task in plan if not task.target for space in task.spaces]
    parts = [f"attack {places(targets)}"] * bool(targets) + [f"move from {places(sources)}"] * bool(sources)
    return ", and ".join(parts) or "wait, since no move is needed"


def _event(planner: Staff, game: War, number: str) -> str:
    card = game.setting.cards[number]
    gist = card.data.text.partition(" Needs:")[0]
    if card.data.markers and card.data.marker_kinds == ("combat",):
        terms = Terms(card.data.markers, number, True, card.data.marker_kinds)
        return f"Its free markers let you {_operations(planner, terms)}."
    if events.is_dual(game, card) and not card.data.invasion:
        return f"You get the event as well as {card.data.ops} OPS, to {_operations(planner, Terms(card.data.ops))}."
    return f"The event is worth more than the card's {card.data.ops} OPS: {gist}"


def _redeployment(judge: Judge, game: War, number: str) -> str:
    trial, points = game.copy(), game.setting.cards[number].data.ops
    trial.state.operation = Operation(judge.side, "sr", number, points)
    ends = [place(one.action.to) for one in logistics.transfers(judge, trial)]
    return f"With {points} SR you can send units where they are needed" + (f", first to {ends[0]}" if ends else "")


def _replacements(judge: Judge, game: War, number: str) -> str:
    rich, points = game.copy(), play.points_from(game, game.setting.cards[number])
    rich.state.points = {pool: 2 * count for pool, count in points.items()}
    bought = listed([f"{count} {pool}" for pool, count in points.items() if count]) or "no"
    weak = counted(len(replacements.candidates(rich, judge.side)), "reduced or eliminated unit")
    return f"It brings {bought} RP at the end of the turn, for which you have {weak} now"


def _wanted(judge: Judge, game: War, numbers: tuple[str, ...]) -> list[str]:
    """The cards that are being held for their events, the best first."""
    held = (number for number in numbers if prospects.worth_keeping(judge, game, number))
    return sorted(held, key=lambda number: -prospects.promise(judge, game, number))


def on_discard(judge: Judge, game: War, action: Action) -> Hint:
    hand = game.state.hands[judge.side]
    if not isinstance(action, Discard):
        return Hint(action, "Keep the rest and draw", "Each card has good points, or an event that you will want.")
    over = len(hand) > deck.limit(game, judge.side)
    why = "you are over your hand limit" if over else "a fresh card is likely to be better"
    reason = f"At {game.setting.cards[action.card].data.ops} OPS it is the least useful card for next turn, and {why}."
    return Hint(action, f"Discard {game.title(action.card)}", reason)


def on_question(judge: Judge, game: War, step: asking.Ask, action: Action) -> Hint:
    taking, declining = QUESTIONS.get(type(step), ("", ""))
    if not isinstance(action, Choose):
        text = "Pick no more targets" if isinstance(step, asking.CardTargets) else step.decline(game)
        return Hint(action, text, declining or "Nothing that is on offer would help.")
    offer = next(offer for offer in step.answers(game) if offer.action == action)
    return Hint(action, _title(game, step, offer), taking or next(_merits(judge, game, step, offer.at)), at=offer.at)


def _title(game: War, step: asking.Ask, offer: Offer) -> str:
    """An answer's label leans on its question, and a title has to stand alone."""
    label = offer.label
    match step:
        case arrivals.Placing(entries=(entry, *_)) | opening.Garrison(entry=entry) | neutrals.Mobilizing(entry=entry):
            name = game.name(arrivals.stand_in(game, entry))
            return f"Place the {name} in {label}" if offer.at else f"Do without the {name}"
        case invasions.Landing():
            return f"Land the {game.name(arrivals.stand_in(game, step.entries[0]))} at {label}"
        case asking.CardTargets():
            return f"{game.setting.cards[step.card].question(game)}: {label}"
        case losses.PickReplacement():
            return f"Replace the {game.name(game.state.units[step.unit])} with {lowered(label)}"
        case movement.ChangingPlaces():
            return f"{label} to {game.state.units[step.units[0]].at}, to make room"
        case opening.Redraw() | opening.Trade() | tidying.Tidying():
            return label
    return TITLES[type(step)].format(label) if type(step) in TITLES else f"Take {lowered(label)}"


def _merits(judge: Judge, game: War, step: asking.Ask, space: str | None) -> Iterator[str]:
    """The most particular reason comes first."""
    if space and isinstance(step, orders.PlaceStandFast):
        beside = sum(game.holds(judge.side, other) for other in game.setting.links[space])
        pinned = game.names(game.at(space))
        yield f"Leaving will then cost VP, which ties {pinned} down beside {counted(beside, 'space')} of yours."
    if space and isinstance(step, partisans.PlacePartisans):
        if space in game.state.scored:
            yield "The Axis loses this VP for as long as it has no unit there."
        yield "The Axis can neither redeploy nor trace full supply through it."
    if space and isinstance(step, arrivals.Placing | opening.Garrison):
        if space in judge.posts:
            yield f"Of the places allowed, {named(game, space)} has most need of a garrison."
        if near := from_front(judge, space):
            yield f"Of the places allowed it does most for your line here, {near}."
        yield "Of the places allowed, it does most good here."
    yield "Of those on offer it is the best, judged by its worth and by its nearness to the fighting."
