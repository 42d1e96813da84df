"""The squad system as the core sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from bridgehead.core.actions import Correct, Orders
from bridgehead.core.bots import Hint, Seat, Strategy
from bridgehead.core.briefing import Briefing, Legend
from bridgehead.core.dice import Dice
from bridgehead.core.errors import IllegalAction, MalformedAction
from bridgehead.core.events import Event, Roll, Side
from bridgehead.core.steps import Decision
from bridgehead.core.table import Rules
from bridgehead.core.views import Track
from bridgehead.systems.squad import allies, corrections, redeal, setup, snipers, subjects, victory, view
from bridgehead.systems.squad.actions import SetOrders
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Board, MapArt, TerrainHook, map_art
from bridgehead.systems.squad.bots.regular import regular
from bridgehead.systems.squad.bots.veteran import hints
from bridgehead.systems.squad.bots.veteran.play import veteran
from bridgehead.systems.squad.briefing import briefing
from bridgehead.systems.squad.business import Joined
from bridgehead.systems.squad.content import Content
from bridgehead.systems.squad.fire import lines
from bridgehead.systems.squad.hooks import SpecialRule, Subject
from bridgehead.systems.squad.phase import SideDecision
from bridgehead.systems.squad.provisos import PROVISOS
from bridgehead.systems.squad.reader import DATA
from bridgehead.systems.squad.sequence import PlayerTurn
from bridgehead.systems.squad.setting import Setting
from bridgehead.systems.squad.shown import Shown, SightLine
from bridgehead.systems.squad.state import PHASES, State


class SquadTable(Battle):
    __slots__ = ()

    @property
    def decision(self) -> Decision[Any]:
        step = super().decision
        others = step.others(self) if isinstance(step, SideDecision) else None
        return Joined(step, others) if others else step

    def settle(self) -> None:
        super().settle()
        while self.stack and any(rule.conduct(self) for rule in self.setting.heeding["conduct"]):
            super().settle()
        if self.stack and self.state.turn and victory.is_sudden(self):
            victory.give_verdict(self)
            self.waiting = ()

    def note_roll(self, side: Side, roll: Roll) -> None:
        for special in self.special:
            special.rolled(self, side, roll)
        snipers.note_roll(self, side, roll)

    def track(self) -> Track:
        return Track(self.state.turn, self.scenario.turns, self.state.side, self.state.phase, PHASES)

    def view(self, side: Side | None) -> Shown:
        return self.views([side])[0]

    def views(self, sides: Sequence[Side | None]) -> list[Shown]:
        return view.boards(self, sides)

    def redeal(self, side: Side, rng: Random) -> None:
        candid = any(rule.open_handed(self.enemy(side)) for rule in self.setting.heeding["open_handed"])
        if self.stack and not candid:  # once the game is over, nothing is secret
            redeal.redeal(self, side, rng)
            for special in self.special:
                special.redeal(self, side, rng)

    def pieces(self) -> frozenset[str]:
        return frozenset((*self.state.units, *self.state.weapons, *self.state.reserves)).union(
            *(rule.pieces(self) for rule in self.special)
        )

    def sight_line(self, start: str, end: str) -> SightLine:
        self.require_place(start)
        self.require_place(end)
        line = self.board.sight(start, end)
        clear = lines.is_clear(self, start, end, line)
        cover = max(filter(None, (line.cover, line.wall)), key=lambda term: term.value, default=None)
        modifiers = (*([cover] if cover else ()), *line.hindrances, *lines.smoke(self, start, end, line))
        verdict = "is clear." if clear else f"is blocked. {line.reason or 'The smoke is too thick.'}"
        text = f"The line from {self.where(start)} to {self.where(end)} {verdict}"
        visible = tuple(sorted(self.board.visible(start)))
        return SightLine(clear, line.range, text, line.rule, modifiers if clear else (), line.blocked_at, visible)

    def make_orders(self, side: Side, **settings: Any) -> Orders:
        """`do` and `odds` set the side's order; `units`, `every_step` and `every_phase` are as in `SetOrders`."""
        try:
            orders = msgspec.to_builtins(Battle.orders_of(self, side))
            orders["side"].update({name: settings.pop(name) for name in ("do", "odds") if name in settings})
            return msgspec.convert({**orders, **msgspec.to_builtins(settings)}, SetOrders)
        except (msgspec.ValidationError, TypeError) as error:
            raise MalformedAction(f"These orders cannot be used: {error}.") from None

    def check_orders(self, side: Side, orders: Orders) -> None:
        if not isinstance(orders, SetOrders):
            raise IllegalAction("Those orders belong to another game.", "umpire.orders")
        # Orders for a unit that has since been lost may simply be repeated.
        if named := [uid for uid in orders.units if uid not in self.orders_of(side).units]:
            self.own(side, named)

    def correct(self, side: Side, ruling: Correct) -> None:
        corrections.correct(self, side, ruling)

    def describe(self, side: Side, ruling: Correct) -> str:
        return corrections.describe(self, side, ruling)


class SharedTable(SquadTable):
    """The table when an army has two players. The rules go on thinking of armies, and this translates."""

    __slots__ = ()

    @property
    def decision(self) -> Decision[Any]:
        return allies.Share.of(self, super().decision)

    def settle(self) -> None:
        super().settle()
        self.waiting = tuple(allies.asked(self, army, super(SharedTable, self).decision) for army in self.waiting)

    def emit(self, event: Event) -> None:
        super().emit(allies.told_to_both(self, event))

    def track(self) -> Track:
        track = super().track()
        acting = (player for player in self.waiting if self.setting.players[player] == track.side)
        return replace(track, side=next(acting, track.side))

    def views(self, sides: Sequence[Side | None]) -> list[Shown]:
        armies = super().views([side and self.setting.players[side] for side in sides])
        return [self._own(side, allies.coloured(self, shown)) for side, shown in zip(sides, armies, strict=True)]

    def _own(self, side: Side | None, shown: Shown) -> Shown:
        return replace(shown, orders=super().orders_of(side)) if side else shown

    def redeal(self, side: Side, rng: Random) -> None:
        super().redeal(self.setting.players[side], rng)

    def orders_of(self, side: Side) -> SetOrders:
        return allies.joint_orders(self, side, super().orders_of(side))

    def check_orders(self, side: Side, orders: Orders) -> None:
        if not isinstance(orders, SetOrders):
            super().check_orders(side, orders)
        elif strays := set(orders.units) - {*allies.pieces_of(self, side), *Battle.orders_of(self, side).units}:
            raise IllegalAction(f"You have no unit {min(strays)[:40]!r}.", "umpire.actions")

    def correct(self, side: Side, ruling: Correct) -> None:
        super().correct(self.setting.players[side], ruling)

    def describe(self, side: Side, ruling: Correct) -> str:
        return super().describe(self.setting.players[side], ruling)


class SquadRules(Rules):
    system = "squad"
    state_type = State

    def __init__(
        self, content: Content, terrain: Mapping[str, TerrainHook], special: Mapping[str, type[SpecialRule]]
    ) -> None:
        scenario = content.scenario
        self._content = content
        self.scenario, self.title, self.sides = scenario.id, scenario.title, tuple(scenario.players())
        rules = [
            msgspec.convert(settings, special.get(name) or PROVISOS[name])
            for name, settings in scenario.special.items()
        ]
        for rule in rules:
            content = rule.equip(content)
        rules = [rule for rule in rules if not isinstance(rule, Subject) or rule.needed(content)]
        self.setting = Setting(content, Board(content.map, terrain), [*subjects.needed(content), *rules])

    @cached_property
    def content(self) -> bytes:
        return msgspec.json.encode(self._content)

    def table(self, state: Any, dice: Dice) -> SquadTable:
        shared = len(self.sides) > len(self.setting.scenario.sides)
        return (SharedTable if shared else SquadTable)(self.setting, state, dice)

    def start(self, dice: Dice) -> SquadTable:
        game = self.table(setup.first_state(self.setting), dice)
        for what, where in game.scenario.alterations:
            game.alter(what, where)
        game.push(*map(setup.Deployment, game.scenario.sides), setup.Open(), PlayerTurn(1, game.scenario.moves_first))
        for special in game.special:
            special.start(game)
        return game

    def alliance(self, side: Side) -> str:
        return self.setting.players[side]

    def art(self) -> MapArt:
        return map_art(self.setting.board)

    def legend(self) -> Legend:
        legend = msgspec.toml.decode((DATA / "legend.toml").read_bytes(), type=Legend)
        for special in self.setting.special:
            legend.states.update(special.tags)
        return legend

    def briefing(self) -> Briefing:
        return briefing(self._content.scenario, self._content.tables, self._content.map.note)

    @property
    def strategies(self) -> Mapping[str, Strategy]:
        return {"regular": regular, "veteran": veteran}

    def hint(self, seat: Seat) -> Hint:
        return hints.hint(seat)
