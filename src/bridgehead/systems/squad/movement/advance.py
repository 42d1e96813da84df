"""The advance phase: one step for every unit that is still able, even onto the enemy."""

from collections.abc import Iterator, Sequence
from functools import partial

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Event, Side
from bridgehead.core.sampling import Slot
from bridgehead.core.views import Mode, Offer, Options, Prompt
from bridgehead.systems.squad import concealment, gear, troops, victory
from bridgehead.systems.squad.actions import EXIT, Advance, EndPhase, Transfer
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.fire import lines
from bridgehead.systems.squad.movement import costs, passage
from bridgehead.systems.squad.phase import ENDING, SAMPLE, SideDecision, end_offer, has_secrets, refusals
from bridgehead.systems.squad.state import Unit

RULE = "squad.advance"
FORTIFIED = "squad.fortified"


def may_advance(unit: Unit) -> bool:
    return unit.ready and not unit.acted and not unit.hazard and unit.on_foot


def wearied(game: Battle, units: Sequence[Unit], to: Loc) -> list[Unit]:
    """Those for whom a step takes 4 MF, or all that they have."""
    if to not in game.board.links(units[0].at):
        return []
    cost = costs.price(game, units, game.board.links(units[0].at)[to], first=True)
    factors = costs.allowances(game, units)
    return [unit for unit in units if cost >= min(4, factors[unit.id])]


def is_tiring(game: Battle, units: Sequence[Unit], to: Loc) -> bool:
    return bool(wearied(game, units, to))


def problem(game: Battle, units: Sequence[Unit], to: Loc) -> tuple[str, str] | None:
    """Why able units cannot take a step that the map allows."""
    if to == EXIT:
        return None
    if found := costs.obstacle(game, units, units[0].at, to):
        return found
    if any(unit.weapons for unit in units) and costs.allowance(game, units) < 1:
        return "They are carrying too much to advance.", RULE
    if any(unit.exhausted for unit in units) and any(unit.exhausted for unit in wearied(game, units, to)):
        return f"{game.where(to)} is too hard to enter for units that are already exhausted.", RULE
    if to in game.stacks and costs.is_barred(game, units[0].side, units[0].at, to, known=True):
        return f"{game.where(to)} is fortified: pin or break its squad, or breach it, first.", FORTIFIED
    return None


def steps(game: Battle, units: Sequence[Unit]) -> Iterator[Loc]:
    at = units[0].at
    for to in game.board.plain_steps(at):
        if not problem(game, units, to):
            yield to
    if victory.may_exit(game, units[0].side, at):
        yield EXIT


class AdvancePhase(SideDecision, frozen=True, tag="squad.advance_phase"):
    occasion = "advance"

    def has_business(self, game: Battle) -> bool:
        return has_secrets(game, self.side) or any(may_advance(unit) for unit in game.units(self.side))

    def prompt(self, game: Battle, side: Side) -> Prompt:
        able = tuple(unit.id for unit in game.units(side) if may_advance(unit))
        text = "Each unit may take one step, safe from fire, even into close combat."
        return Prompt("advance", text if able else "No unit is left to advance.", RULE, (end_offer("advance"),), able)

    def slots(self, game: Battle, side: Side) -> list[Slot]:
        able = [unit for unit in game.units(side) if may_advance(unit)]
        rng, slots = game.sampler(len(able)), [ENDING]
        enemy = set(game.apparent(game.enemy(side)))
        for index, unit in enumerate(rng.some(able, 2 * SAMPLE)):
            slots.append(partial(_some_step, game, unit, () if index % 2 else able, enemy, rng.below(720)))
        return slots

    def check(self, game: Battle, side: Side, action: Action) -> None:
        if isinstance(action, Transfer):
            gear.check_transfer(game, side, action)
        elif isinstance(action, Advance):
            units = game.own_stack(side, action.units)
            if not all(map(lines.on_foot, units)):
                raise IllegalAction("Only infantry on foot advance.", RULE)
            for unit in units:
                if not may_advance(unit):
                    game.forbid(_why_not(game, unit), RULE)
            if costs.leg(game, units, units[0].at, [action.to], True).kind not in ("step", "stairs", "exit"):
                raise IllegalAction("An advance is one plain step: no climbing, and no going round.", RULE)
            if found := problem(game, units, action.to):
                game.forbid(*found)
        elif not isinstance(action, EndPhase):
            raise self.not_now(game, side, action)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        if isinstance(action, Transfer):
            game.push(self)
            gear.transfer(game, side, action)
        elif isinstance(action, Advance):
            game.push(self)
            advance(game, action)

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        chosen = list(filter(lines.on_foot, game.selected(side, pieces)))
        units = [unit for unit in chosen if may_advance(unit)]
        units = [unit for unit in units if unit.at == units[0].at]
        if not units:
            return Options(refusals=refusals("Advance", [(_why_not(game, unit), RULE) for unit in chosen]))
        offers = [_offer(game, units, to) for to in steps(game, units)]
        mode = Mode("advance", "Advance", "One step, safe from fire.", RULE, tuple(o for o in offers if o.at))
        return Options((mode,), (*(offer for offer in offers if not offer.at), *gear.transfers(game, units)))

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        chosen = game.selected(side, pieces)
        units = [unit for unit in chosen if may_advance(unit)] or chosen
        return Advance(tuple(unit.id for unit in units if unit.at == units[0].at), place) if units else None


def _some_step(game: Battle, unit: Unit, able: Sequence[Unit], enemy: set[Loc], number: int) -> list[Advance]:
    """An advance by a unit with those of the `able` beside it, onto the enemy if he is near."""
    stack = [friend for friend in able if friend.at == unit.at] or [unit]
    near = game.board.plain_steps(unit.at) + (EXIT,) * victory.may_exit(game, unit.side, unit.at)
    ends = near if enemy.isdisjoint(near) else [to for to in near if to in enemy]
    if not ends or problem(game, stack, to := ends[number % len(ends)]):
        return []
    return [Advance(tuple([friend.id for friend in stack]), to)]


def _why_not(game: Battle, unit: Unit) -> str:
    state = troops.hindrance_to_acting(unit)
    return f"The {game.name(unit)} " + (f"is {state}." if state else "has advanced or climbed already.")


def _offer(game: Battle, units: Sequence[Unit], to: Loc) -> Offer:
    action = Advance(tuple(unit.id for unit in units), to)
    if to == EXIT:
        return Offer(f"Leave by the {game.scenario.victory.exit} edge", action, "squad.victory")
    fight, tiring = to in game.apparent(game.enemy(units[0].side)), is_tiring(game, units, to)
    note = " ".join(["Close combat follows."] * fight + ["The effort leaves them exhausted (CX)."] * tiring)
    badge = "CC" if fight else "CX" * tiring
    return Offer(f"Advance to {game.where(to)}", action, RULE, note, to, (to,), (to,) * fight, badge)


def advance(game: Battle, action: Advance, rule: str = RULE) -> None:
    """Carry out an advance that has been checked, by a link of the map or by a way that `rule` opens."""
    concealment.surface(game, game.living(action.units))
    units = [game.change(uid, acted=True) for uid in action.units]
    side, origin, to = units[0].side, units[0].at, action.to
    game.state.clock += 1
    if to == EXIT:
        victory.leave(game, units)
        return
    if concealment.could_be_seen(game, side, to):
        game.close_undo()
    enemies = game.at(to, game.enemy(side))
    if enemies and all(game.kind(unit) == "dummy" for unit in units):
        concealment.reveal(game, units, "Meeting the enemy", "squad.concealment.dummies")
        return
    concealment.surface(game, enemies)
    if not game.overruled and costs.is_barred(game, side, origin, to, known=False):
        passage.bar_the_way(game, units, to)
        return
    if not (units := passage.depart(game, units, to)):
        return
    tired = [game.change(unit.id, exhausted=True).id for unit in wearied(game, units, to)]
    units = passage.arrive(game, units, to)
    event = Event("advance", rule, f"{{}} advance[s] to {game.where(to)}.", places=(origin, to))
    concealment.tell_of_stack(game, units, event)
    if tired:
        telling = any(unit.concealed for unit in units)  # the effort tells of the stack's load
        text = "{} [is|are] exhausted by the effort."
        event = Event("move_end", "squad.move.exhaustion", text, places=(to,), reveals=telling)
        concealment.tell_of_stack(game, game.living(tired), event)
    if game.board.places[to].open:
        concealment.reveal_if_watched(game, units, "Advancing into the open")
    passage.settle_in(game, [unit.id for unit in units], origin)
