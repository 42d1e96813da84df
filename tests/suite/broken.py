"""The card game, spoiled in one way at a time. Each class says what the suite must complain of."""

from itertools import count

from msgspec.structs import replace

from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Event, Modifier
from bridgehead.core.game import Game
from bridgehead.core.views import Offer, Options, Refusal, chance
from tests.suite.cards import SIDES, CardRules, Cards, Gamble, Pass, Stake, Swap, Turn, Umpire

BROKEN = {}  # name: (rules, the check that must fail, words of its complaint)


def breaks(check, words):
    def register(part):
        slot = "table_type" if issubclass(part, Cards) else "game_type" if issubclass(part, Game) else None
        rules = type(part.__name__, (CardRules,), {slot: part}) if slot else part
        BROKEN[part.__name__] = (rules, check, words)
        return part

    return register


def crowns(table):
    """A number that depends on every side's secret."""
    return sum(int(card[1:]) for card in table.state.crowns.values())


@breaks("can act", "has no choices")
class DeadEnd(Cards):
    def choices(self, side, lucky):
        return [] if self.state.round == 3 else super().choices(side, lucky)


@breaks("choices", "Stake(chips=-1)")
class IllegalChoice(Cards):
    def choices(self, side, lucky):
        return [*super().choices(side, lucky), *[Stake(-1)] * (self.state.round == 1)]


class StrayTurn(Turn, frozen=True, tag="cards.stray_turn"):
    def pick(self, game, side, number):
        return Stake(-1)


@breaks("choices", "not among the choices")
class PicksAnother(Cards):
    @property
    def decision(self):
        step = super().decision
        return StrayTurn(step.side, step.lucky) if isinstance(step, Turn) else step


@breaks("choices", "has 65 choices")
class TooManyChoices(Cards):
    def choices(self, side, lucky):
        return [Pass()] * 65


@breaks("choices", "the offer 'Gamble'")
class IllegalButton(Cards):
    def offers(self, side, lucky):
        return super().offers(side, True)


@breaks("choices", "the offer 'Swap")
class IllegalOption(Cards):
    def options(self, side, pieces, lucky):
        return Options(buttons=tuple(Offer("Swap", Swap(card)) for card in pieces))


@breaks("wrong", "KeyError")
class TrustsTheCard(Cards):
    def check_swap(self, side, card):
        dict.fromkeys(self.state.hands[side])[card]


@breaks("wrong", "changed the game")
class FinesARefusal(Cards):
    def check_swap(self, side, card):
        self.state.chips[side] += card not in self.state.hands[side]
        super().check_swap(side, card)


@breaks("wrong", "Stake(chips=4)")
class CannotBeOverruled(Cards):
    def stake(self, side, chips):
        assert chips != 4
        super().stake(side, chips)


@breaks("wrong", "was accepted")
class IgnoresDecisionNumbers(Game):
    def act(self, action, side=None, decision=None):
        return super().act(action, side)


@breaks("wrong", "was accepted")
class IgnoresSeats(Game):
    def act(self, action, side=None, decision=None):
        return super().act(action, side if side in self.waiting else None, decision)


@breaks("wrong", "AttributeError")
class TrustsTheType(Game):
    def act(self, action, side=None, decision=None):
        action.__struct_fields__  # noqa: B018
        return super().act(action, side, decision)


@breaks("copy", "chips")
class SharesChips(Cards):
    def copy(self):
        twin = super().copy()
        twin.state.chips = self.state.chips
        return twin


@breaks("copy", "goes differently")
class CountsOutsideTheGame(Cards):
    passes = count()

    def pass_turn(self, side):
        super().pass_turn(side)
        self.emit(Event("pass", "cards.turn", f"That is pass {next(self.passes)}."))


@breaks("save", "goes differently")
class RemembersOutsideTheState(Cards):
    passes = 0

    def pass_turn(self, side):
        super().pass_turn(side)
        self.passes += 1
        self.emit(Event("pass", "cards.turn", f"That is pass {self.passes}."))


@breaks("history", "replayed differently")
class LosesAPatch(Game):
    def to_save(self):
        save = super().to_save()
        return replace(save, history=[replace(f, patches={}) if n == 9 else f for n, f in enumerate(save.history)])


@breaks("history", "the log")
class LosesEvents(Game):
    def to_save(self):
        save = super().to_save()
        return replace(save, history=[replace(frame, events=frame.events[:1]) for frame in save.history])


@breaks("undo", "can undo after dice")
class RollsOffTheRecord(Cards):
    def gamble(self, side):
        dice = self.dice.copy()
        super().gamble(side)
        self.dice = dice


@breaks("undo", "does not restore")
class UndoesNothing(Game):
    def undo(self, side):
        return self._accept(side, None, self.position) if self.can_undo(side) else super().undo(side)


@breaks("pieces", "no event naming them")
class LosesCardsQuietly(Cards):
    def emit(self, event):
        super().emit(replace(event, pieces=()))


@breaks("pieces", "['joker']")
class GainsACardQuietly(Cards):
    def pieces(self):
        return super().pieces() | ({"joker"} if self.state.round else set())


@breaks("dice", "and logged 0")
class RollsUnseen(Cards):
    def emit(self, event):
        super().emit(replace(event, rolls=()))


@breaks("rules", "the event")
class EventCitesNothing(Cards):
    def emit(self, event):
        super().emit(replace(event, rule="cards.lost") if event.kind == "trick" else event)


@breaks("rules", "the modifier")
class ModifierCitesNothing(Cards):
    def modifiers(self, side):
        return (Modifier(0, "luck", "cards.lost"),)


@breaks("rules", "the prompt")
class PromptCitesNothing(Game):
    def view(self, side):
        view = super().view(side)
        return replace(view, prompt=view.prompt and replace(view.prompt, rule="cards.lost"))


@breaks("rules", "the offer")
class OfferCitesNothing(Cards):
    def offers(self, side, lucky):
        return (Offer("Pass", Pass(), "cards.lost"),)


@breaks("rules", "the option")
class OptionCitesNothing(Cards):
    def options(self, side, pieces, lucky):
        return Options(refusals=(Refusal("Cheat", "No.", "cards.lost"),))


@breaks("rules", "the refusal")
class RefusalCitesNothing(Cards):
    def check_swap(self, side, card):
        if card not in self.state.hands[side]:
            raise IllegalAction("No.", "cards.lost")


@breaks("odds", "add up to")
class ForgetsAnOutcome(Cards):
    def gamble_odds(self, side):
        preview = super().gamble_odds(side)
        return replace(preview, chances=preview.chances[:1])


@breaks("redeal", "changes the view")
class RedealsItsOwnHand(Cards):
    def redeal(self, side, rng):
        super().redeal(None, rng)


@breaks("redeal", "IndexError")
class RedealsNoDeck(Cards):
    def redeal(self, side, rng):
        super().redeal(side, rng)
        self.state.deck = ()


@breaks("end", "is not over")
class NeverEnds(Cards):
    def score(self):
        self.push(Turn("red"), Umpire("score"))


@breaks("end", "no result")
class JustStops(Cards):
    def score(self):
        pass


@breaks("twins", "by the view")
class ViewLeaks(Cards):
    def view(self, side):
        return super().view(side) | {"weight": crowns(self)}


@breaks("twins", "by the events")
class EventLeaks(Cards):
    def pass_turn(self, side):
        super().pass_turn(side)
        self.emit(Event("pass", "cards.turn", f"The crowns weigh {crowns(self)}."))


@breaks("twins", "by choices")
class ChoiceOrderLeaks(Cards):
    def choices(self, side, lucky):
        return super().choices(side, lucky)[:: 1 if crowns(self) % 2 else -1]


@breaks("twins", "by options")
class OptionLeaks(Cards):
    def options(self, side, pieces, lucky):
        return Options(refusals=(Refusal("Peek", f"Not at {crowns(self)}.", "cards.swap"),))


@breaks("twins", "by odds")
class OddsLeak(Cards):
    def gamble_odds(self, side):
        preview = super().gamble_odds(side)
        return replace(preview, effects=(chance("omen", "", preview.chances[0].fraction / crowns(self)),))


@breaks("twins", "by errors")
class ErrorLeaks(Cards):
    def check_swap(self, side, card):
        if card in self.state.crowns.values():
            raise IllegalAction("That card is a crown.", "cards.swap")
        super().check_swap(side, card)


@breaks("twins", "by pauses")
class PauseLeaks(Cards):
    def next_round(self):
        super().next_round()
        if self.stack:
            self.push(Turn(SIDES[crowns(self) % 3]))


@breaks("twins", "by undo")
class UndoLeaks(Cards):
    def stake(self, side, chips):
        super().stake(side, chips)
        if crowns(self) % 2:
            self.close_undo()


@breaks("twins", "by redeals")
class RedealKeepsSecrets(Cards):
    def redeal(self, side, rng):
        pass


@breaks("twins", "by bots")
class BotPeeks(CardRules):
    @property
    def strategies(self):
        return {"cheat": lambda seat: Gamble() if crowns(seat._game.position.table) % 2 else Pass()}
