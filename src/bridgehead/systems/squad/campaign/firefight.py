"""A firefight on screen: a squad battle that is played inside the campaign, and then folded back into it."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from bridgehead.core.actions import Action
from bridgehead.core.events import Event, Side
from bridgehead.core.sampling import Slot
from bridgehead.core.steps import Decision, Step
from bridgehead.core.views import Options, Preview, Prompt
from bridgehead.systems.squad import setup, victory
from bridgehead.systems.squad.battle import Battle, figure
from bridgehead.systems.squad.campaign import aftermath, folding, goals, placing
from bridgehead.systems.squad.campaign.campaign import Campaign
from bridgehead.systems.squad.campaign.field import FieldTable, field_of, taken
from bridgehead.systems.squad.campaign.staging import Staging
from bridgehead.systems.squad.campaign.state import Fight
from bridgehead.systems.squad.ordnance.records import Laying
from bridgehead.systems.squad.sequence import PlayerTurn
from bridgehead.systems.squad.shown import Score, Shown
from bridgehead.systems.squad.state import Weapon


class Begin(Step[Campaign], frozen=True, tag="campaign.begin"):
    def run(self, game: Campaign) -> None:
        plan = msgspec.json.encode(placing.placed(game, Staging(game).plan(), FieldTable)).decode()
        field, books = field_of(game.theatre, plan), game.state
        state = setup.first_state(field)
        state.alterations, state.breaches = books.alterations, books.breaches
        state.control = {loc: books.control.get(loc, side) for loc, side in state.control.items()}
        battle = FieldTable(field, state, game.dice)
        battle.events, battle.orders = game.events, game.orders
        battle.push(*map(setup.Deployment, battle.scenario.sides), setup.Open(), PlayerTurn(1, books.moves_first))
        for rule in battle.special:
            rule.start(battle)
        _litter(game, battle)
        for special in game.special:
            special.staged(game, battle)
        books.fight = Fight(plan, state, (), ())
        _account(game, battle.pieces() - books.troops.keys(), "Weapons, support and fortifications are laid out.")
        for side, army in battle.scenario.sides.items():
            text = f"The {side.capitalize()}s have an ELR of {army.elr} and a sniper number of {army.sniper}."
            game.emit(Event("setup", game.rule("setup"), text, side, reveals=True))
        carry_on(game, battle)


def _litter(game: Campaign, battle: Battle) -> None:
    """What earlier firefights have left on the map, or cleared from it."""
    books, state = game.state, battle.state
    state.wrecks.update({f"wreck{number}": wreck for number, wreck in enumerate(books.wrecks, start=1)})
    for number, (loc, arm) in enumerate(books.loose, start=1):
        laying = Laying(0, True, arm.spent, arm.low) if game.model(arm).ordnance else None
        state.weapons[f"loose{number}"] = Weapon(f"loose{number}", arm.type, loc, arm.jammed, laying=laying)
    for wid in books.notes.get(folding.CLEARED, ()):
        state.works.pop(wid, None)


def _account(game: Campaign, pieces: Iterable[str], text: str) -> None:
    """Name the counters that exist only while a firefight lasts, each to its own side."""
    owners: dict[Side | None, list[str]] = {}
    for piece in sorted(pieces):
        owners.setdefault(next((side for side in game.sides if side[0] == piece[0]), None), []).append(piece)
    for side, ids in owners.items():
        words = text if side else "What lies on the field is counted."
        game.emit(Event("counters", game.rule("setup"), words, side, pieces=tuple(ids), only=side))


def working_copy(game: Campaign) -> Battle:
    """The battle, to be changed as part of the campaign's present action."""
    assert game.battle
    battle = game.battle.copy()
    battle.dice, battle.events, battle.overruled = game.dice, game.events, game.overruled
    return battle


def keep(game: Campaign, battle: Battle) -> None:
    assert game.state.fight
    game.reversible &= battle.reversible
    battle.overruled = False
    game.state.fight = replace(game.state.fight, state=battle.state, steps=tuple(battle.stack), waiting=battle.waiting)
    game.mounted = game.state.fight, battle


def carry_on(game: Campaign, battle: Battle) -> None:
    battle.overruled = False
    battle.settle()
    keep(game, battle)
    game.push(Fighting())


class Fighting(Decision[Campaign], frozen=True, tag="campaign.fighting"):
    """Hands each question to the battle, until that is over."""

    def waiting(self, game: Campaign) -> tuple[Side, ...]:
        return _battle(game).waiting

    def prompt(self, game: Campaign, side: Side) -> Prompt:
        return (battle := _battle(game)).decision.prompt(battle, side)

    def choices(self, game: Campaign, side: Side) -> Sequence[Action]:
        return (battle := _battle(game)).decision.choices(battle, side)

    def slots(self, game: Campaign, side: Side) -> Sequence[Slot]:
        return (battle := _battle(game)).decision.slots(battle, side)

    def check(self, game: Campaign, side: Side, action: Action) -> None:
        battle = working_copy(game) if game.overruled else _battle(game)
        battle.decision.check(battle, side, action)

    def apply(self, game: Campaign, side: Side, action: Action) -> None:
        battle = working_copy(game)
        step = battle.decision
        battle.stack.pop()
        step.apply(battle, side, action)
        carry_on(game, battle)

    def options(self, game: Campaign, side: Side, pieces: tuple[str, ...]) -> Options:
        return (battle := _battle(game)).decision.options(battle, side, pieces)

    def preview(self, game: Campaign, side: Side, action: Action) -> Preview | None:
        return (battle := _battle(game)).decision.preview(battle, side, action)

    def attempt(self, game: Campaign, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        return (battle := _battle(game)).decision.attempt(battle, side, pieces, place, mode)

    def run(self, game: Campaign) -> None:
        battle = _battle(game)
        outcome = folding.outcome(game, battle)
        for special in game.special:
            outcome = special.fought(game, battle, outcome)
        counters = battle.pieces() - battle.state.units.keys() - battle.state.reserves.keys()
        _account(game, counters, "Markers and counters are cleared away.")
        game.state.fight = None
        game.orders = {side: replace(battle.orders_of(side), units={}) for side in game.orders}
        aftermath.conclude(game, outcome)


def _battle(game: Campaign) -> Battle:
    battle = game.battle
    assert battle
    return battle


def shown(game: Campaign, side: Side | None) -> Shown:
    """The battle's view, with the campaign's measure of who is winning, and flags on the ground that has fallen."""
    battle, books = _battle(game), game.state
    view = battle.view(side)
    assert isinstance(view, Shown)
    gains = {loc: owner for loc, owner in taken(battle).items() if books.control.get(loc, owner) != owner}
    attacker, defender = books.moves_first, game.enemy(books.moves_first)
    if own := next(filter(None, (special.score(game, battle) for special in game.special)), None):
        score = own
    elif books.date == 0:
        first, control = game.card.first, books.control | gains
        have, need = goals.tally(game, first.side, first.terms[0], control)
        score = Score(first.side, float(have), max(1, need), tuple(goals.progress(game, first, control)))
    else:
        lost = {name: victory.casualty_points(battle, name) for name in game.sides}
        lines = [
            f"The {name.capitalize()}s have lost {figure(points)} casualty points" for name, points in lost.items()
        ]
        lines.append("Whoever loses fewer wins the firefight. Ground that is taken counts toward the campaign")
        score = Score(attacker, float(lost[defender]), int(lost[attacker]) + 1, tuple(lines))
    return replace(view, score=score, control=view.control | gains)
