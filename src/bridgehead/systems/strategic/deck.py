"""Hands and decks: drawing, discarding, the hand limit and Total War."""

from collections.abc import Iterable, Sequence
from random import Random

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Line, Modifier, Roll, Side, total
from bridgehead.core.steps import Decision, Step
from bridgehead.core.views import Offer, Options, Prompt
from bridgehead.systems.strategic import asking, victory
from bridgehead.systems.strategic.actions import Discard, Done
from bridgehead.systems.strategic.hooks import Special
from bridgehead.systems.strategic.state import AXIS, Ids
from bridgehead.systems.strategic.war import War, counted, listed, without

RULE, TOTAL_WAR = "strategic.cards.draw", "strategic.cards.total-war"


def ordered(cards: Iterable[str]) -> Ids:
    """Piles are kept sorted, so that their order tells nothing."""
    return tuple(sorted(cards, key=lambda number: (len(number), number)))


def unseen(game: War, side: Side) -> Ids:
    """The side's cards whose whereabouts its opponent does not know."""
    state = game.state
    return without(state.hands[side] + state.decks[side] + state.buried[side], *state.exposed)


def might_hold(game: War, side: Side) -> Ids:
    """What could be in the side's hand, as far as its opponent knows."""
    hand = game.state.hands[side]
    shown = tuple(number for number in hand if number in game.state.exposed)
    return shown + unseen(game, side) if len(shown) < len(hand) else shown


def redeal(game: War, side: Side, rng: Random) -> None:
    """Deal a side's unseen cards afresh."""
    state, pool = game.state, list(ordered(unseen(game, side)))
    rng.shuffle(pool)
    opening = game.scenario.hands.opening
    if side == AXIS and all(number in pool for number in opening):  # it holds one until it has played one
        pool.append(pool.pop(pool.index(rng.choice(opening))))
    for piles in (state.hands, state.buried, state.decks):
        piles[side] = ordered([number if number in state.exposed else pool.pop() for number in piles[side]])


def draw(game: War, side: Side, up_to: int, working: tuple[Line, ...] = ()) -> None:
    state, drawn, rolls = game.state, [], []
    while len(state.hands[side]) < up_to and (state.decks[side] or _reshuffle(game, side)):
        pile = state.decks[side]
        rolls.append(game.dice.roll(1, "drawing a card", faces=len(pile), secret=side))
        drawn.append(pile[rolls[-1].total - 1])
        fetch(game, side, drawn[-1])
    text = f"The {game.who(side)} draws {counted(len(drawn), 'card')}, and holds {len(state.hands[side])}."
    game.log("draw", RULE, text, side, working=working)
    if drawn:
        game.log("draw", RULE, f"You draw {titles(game, drawn)}.", side, only=side, rolls=tuple(rolls))


def _reshuffle(game: War, side: Side) -> bool:
    state = game.state
    if not (state.discards[side] or state.buried[side]):
        return False
    state.decks[side] = ordered(state.decks[side] + state.discards[side] + state.buried[side])
    state.discards[side] = state.buried[side] = ()
    game.log("draw", RULE, f"The {game.who(side)} shuffles its discards into its draw pile.", side)
    return True


def fetch(game: War, side: Side, number: str) -> None:
    """Take a card into the hand, from wherever it is."""
    state = game.state
    for piles in (state.decks, state.discards, state.buried):
        piles[side] = without(piles[side], number)
    state.hands[side] = ordered((*state.hands[side], number))


def bury(game: War, side: Side, number: str, rule: str, *rolls: Roll) -> None:
    """Discard a card unseen."""
    state = game.state
    state.hands[side] = without(state.hands[side], number)
    state.buried[side] = ordered((*state.buried[side], number))
    game.log("discard", rule, f"The {game.who(side)} discards a card.", side, unless=side)
    game.log("discard", rule, f"You discard {game.title(number)}.", side, only=side, rolls=rolls)


def bury_at_random(game: War, side: Side, rule: str) -> None:
    if hand := game.state.hands[side]:
        roll = game.dice.roll(1, "a random discard", faces=len(hand), secret=side)
        bury(game, side, hand[roll.total - 1], rule, roll)


def expose(game: War, side: Side, cards: Sequence[str], rule: str) -> None:
    game.state.exposed = ordered({*game.state.exposed, *cards})
    text = f"The {game.who(side)} shows {titles(game, cards) or 'no card'}."
    game.log("reveal", rule, text, side, reveals=True)


def titles(game: War, cards: Sequence[str]) -> str:
    return listed([game.title(number) for number in cards])


def resources(game: War, side: Side, kind: str) -> int:
    return sum(victory.counts_for(game, space) == side for space in game.setting.area(kind))


def limit_terms(game: War, side: Side) -> list[Modifier]:
    chart, terms = game.scenario.sides[side], []
    for kind, changes in (("oil", chart.oil), ("iron", chart.iron)):
        if change := changes[held := resources(game, side, kind)]:
            terms.append(Modifier(change, counted(held, f"{kind} space"), "BTB.hand-size"))
    return terms + [term for rule in game.using(Special.hand_modifiers) for term in rule.hand_modifiers(game, side)]


def limit(game: War, side: Side) -> int:
    hands = game.scenario.hands
    least, most = hands.least, hands.most
    for special in game.using(Special.hand_bounds):
        least, most = special.hand_bounds(game, side, least, most)
    return min(max(hands.size + total(limit_terms(game, side)), least), most)


def total_war_is_due(game: War) -> bool:
    hands, state = game.scenario.hands, game.state
    return any(state.played.get(number) == state.turn - hands.total_war_delay for number in hands.entry)


class TotalWarPick(asking.Ask, frozen=True, tag="strategic.total_war_pick"):
    """The late cards join the deck, and the side may first take one card into its hand."""

    secret = True

    def question(self, game: War) -> tuple[str, str]:
        return "Total War begins. You may take one of these cards into your hand before the shuffle.", TOTAL_WAR

    def answers(self, game: War) -> list[Offer]:
        state, side, cards = game.state, self.side, game.setting.cards
        early = ordered(state.decks[side] + state.discards[side] + state.buried[side])
        return [
            asking.answer(f"{number} {game.title(number)}", number, note=cards[number].data.text)
            for number in game.scenario.sides[side].late_pick or early
        ]

    def decline(self, game: War) -> str:
        return "Take none"

    def apply(self, game: War, side: Side, action: Action) -> None:
        state = game.state
        late = [number for number, card in game.setting.cards.items() if card.data.late and card.data.side == side]
        state.decks[side] = ordered((*state.decks[side], *late))
        game.log("draw", TOTAL_WAR, f"The {game.who(side)} adds its Total War cards to its deck.", side)
        super().apply(game, side, action)
        _reshuffle(game, side)

    def take(self, game: War, option: str) -> None:
        fetch(game, self.side, option)
        game.log("draw", TOTAL_WAR, f"The {game.who(self.side)} takes a card.", self.side, unless=self.side)
        game.log("draw", TOTAL_WAR, f"You take {game.title(option)}.", self.side, only=self.side)


class Discarding(Decision[War], frozen=True, tag="strategic.discarding"):
    side: Side

    def _excess(self, game: War) -> int:
        return max(len(game.state.hands[self.side]) - limit(game, self.side), 0)

    def waiting(self, game: War) -> tuple[Side, ...]:
        return (self.side,) if game.state.hands[self.side] else ()

    def prompt(self, game: War, side: Side) -> Prompt:
        hand, most = game.state.hands[side], limit(game, side)
        if excess := self._excess(game):
            return Prompt("discard", f"Your hand limit is {most}: discard {counted(excess, 'card')}.", RULE, (), hand)
        done = Offer(f"Keep {'it' if len(hand) == 1 else 'these'} and draw", Done(), primary=True)
        return Prompt("discard", f"Discard any cards that you wish, then draw up to {most}.", RULE, (done,), hand)

    def choices(self, game: War, side: Side) -> Sequence[Action]:
        discards = [Discard(number) for number in game.state.hands[side]]
        return discards if self._excess(game) else [Done(), *discards]

    def check(self, game: War, side: Side, action: Action) -> None:
        if isinstance(action, Done) and self._excess(game):
            raise IllegalAction(f"You hold more than your limit of {limit(game, side)} cards.", "BTB.hand-limits")
        super().check(game, side, action)

    def apply(self, game: War, side: Side, action: Action) -> None:
        if isinstance(action, Discard):
            bury(game, side, action.card, RULE)
            game.push(self)

    def options(self, game: War, side: Side, pieces: tuple[str, ...]) -> Options:
        held = [number for number in pieces if number in game.state.hands[side]]
        return Options(buttons=tuple(Offer(f"Discard {game.title(number)}", Discard(number), RULE) for number in held))


class Drawing(Step[War], frozen=True, tag="strategic.drawing"):
    side: Side

    def run(self, game: War) -> None:
        most, terms = limit(game, self.side), limit_terms(game, self.side)
        working = [Line(f"{term.value:+} for {term.reason}", term.rule) for term in terms]
        draw(game, self.side, most, (*working, Line(f"The hand limit is {most}", "BTB.hand-limits")))
