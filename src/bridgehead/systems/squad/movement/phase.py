"""The movement phase."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Line, Side
from bridgehead.core.sampling import Sampler, Slot
from bridgehead.core.views import Options, Preview, Prompt, chance
from bridgehead.systems.squad import concealment, deeds, gear, odds, snipers, victory
from bridgehead.systems.squad.actions import (
    BYPASS,
    EXIT,
    EndPhase,
    HuntSniper,
    Move,
    Pace,
    PlaceCharge,
    Recover,
    Search,
    Smoke,
    Special,
    Transfer,
)
from bridgehead.systems.squad.battle import Battle, figure
from bridgehead.systems.squad.combat import nerve
from bridgehead.systems.squad.fire import charges, handling, lines
from bridgehead.systems.squad.movement import berserk, costs, declare, offers, reach, tasks, walk
from bridgehead.systems.squad.phase import ENDING, SAMPLE, SideDecision, end_offer, has_secrets
from bridgehead.systems.squad.state import Charge, Motion, Unit

_SAMPLE_PACES: tuple[Pace, ...] = ("normal", "normal", "assault", "normal", "double")
FAR = 30  # movement factors over which a path is sought, to explain why it cannot be taken


class MovePhase(SideDecision, frozen=True, tag="squad.move_phase"):
    occasion = "move"

    def again(self, game: Battle) -> None:
        game.push(berserk.Charges(), self)  # for anyone whom the defender's fire drives berserk

    def has_business(self, game: Battle) -> bool:
        return has_secrets(game, self.side) or any(declare.may_move(game, unit) for unit in game.units(self.side))

    def prompt(self, game: Battle, side: Side) -> Prompt:
        able = [unit for unit in game.units(side) if declare.may_move(game, unit)]
        move, text = game.state.move, "Pick a stack, and then where it should go."
        selected: tuple[str, ...] = ()
        if move and not move.ended and all(map(lines.on_foot, game.living(move.units))):
            left = costs.budget(game, move, False) - move.spent
            if left >= 1 and not (move.pace == "assault" and move.steps):
                selected = tuple(piece for unit in game.living(move.units) for piece in (unit.id, *unit.weapons))
                text = f"The stack in {game.where(move.at)} has {figure(left)} MF left. Go on, or pick another."
            else:
                able = [unit for unit in able if unit.id not in move.units]
        text = text if able else "Every unit has moved."
        return Prompt("move", text, costs.RULE, (end_offer("movement"),), tuple(u.id for u in able), selected)

    def slots(self, game: Battle, side: Side) -> list[Slot]:
        able = [unit for unit in game.units(side) if declare.may_move(game, unit)]
        rng, slots = game.sampler(len(able)), [ENDING]
        for index, unit in enumerate(rng.some(able, SAMPLE)):
            pace = _SAMPLE_PACES[index % len(_SAMPLE_PACES)]
            slots.append(partial(_ramble, game, unit, index % 2 == 1, pace, rng.fork()))
            if index == 0:
                slots.append(partial(self._sundries, game, unit, rng.fork()))
        return slots

    def _sundries(self, game: Battle, lead: Unit, rng: Sampler) -> Iterator[Action]:
        board, stack = game.board, declare.company(game, lead)
        ids, links = tuple(unit.id for unit in stack), board.links(stack[0].at)
        picks: tuple[Callable[[], list[Action]], ...] = (
            lambda: [offer.action for offer in offers.smokes(game, stack)],
            lambda: [offer.action for offer in offers.charges(game, stack)],
            lambda: [Search(ids)],
            lambda: [Move(ids, (to,)) for to, link in links.items() if link.kind == "climb"],
            lambda: [offer.action for offer in gear.recoveries(game, stack)],
            lambda: [Move(ids, (to,), "minimum") for to, link in links.items() if link.cost > 2],
            lambda: [Move(ids, (to, end), "dash") for to in links if board.places[to].road for end in board.links(to)],
            lambda: [Move(ids, (name + BYPASS, end)) for name, end, *_ in reach.bypasses(board, stack[0].at)],
        )
        candidates = rng.choice(picks)()
        special = [deeds.offer(unit, deed).action for unit, deed in deeds.available(game, stack)]
        for action in [*rng.some(candidates, 1), *special[:1]]:
            try:
                self.check(game, stack[0].side, action)
            except IllegalAction:
                continue
            yield action

    def check(self, game: Battle, side: Side, action: Action) -> None:
        if isinstance(action, Move):
            game.vet(declare.route, side, action)
        elif isinstance(action, Smoke):
            tasks.plan_smoke(game, side, action)
        elif isinstance(action, PlaceCharge):
            tasks.plan_charge(game, side, action)
        elif isinstance(action, Search):
            tasks.plan_search(game, side, action)
        elif isinstance(action, Recover):
            gear.check_recovery(game, side, action)
            _errand(game, game.state.units[action.unit], 1)
        elif isinstance(action, Special):
            unit, _, deed = deeds.find(game, side, action)
            _errand(game, unit, deed.cost)
        elif isinstance(action, Transfer) and action.to is None:
            gear.check_transfer(game, side, action)
        elif isinstance(action, HuntSniper):
            snipers.check_hunt(game, game.own(side, action.units))
        elif not isinstance(action, EndPhase):
            raise self.not_now(game, side, action)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        if isinstance(action, EndPhase):
            return
        self.again(game)
        if isinstance(action, Move):
            move, _ = game.vetted(declare.route, side, action)
            walk.begin(game, replace(move, plan=action.path))
            for rule in () if move.steps else game.setting.heeding["veer"]:
                assert game.state.move
                game.state.move = rule.veer(game, game.living(move.units), game.state.move)
            game.push(walk.Walk())
        elif isinstance(action, Smoke):
            tasks.throw_smoke(game, side, action)
        elif isinstance(action, PlaceCharge):
            tasks.place_charge(game, side, action)
        elif isinstance(action, Search):
            tasks.search(game, side, action)
        elif isinstance(action, Recover | Special):
            _run_errand(game, side, action)
        elif isinstance(action, Transfer):
            gear.transfer(game, side, action)
        elif isinstance(action, HuntSniper):
            snipers.hunt(game, game.own(side, action.units))

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        return offers.options(game, side, pieces, partial(self.check, game, side))

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        game.require_place(place)
        units = offers.movers(game, side, pieces) or game.selected(side, pieces)
        units = [unit for unit in units if unit.at == units[0].at and unit.on_foot]
        if not units:
            return None
        ids = tuple(unit.id for unit in units)
        if mode == "smoke":
            return Smoke(ids, max(units, key=lambda unit: game.type_of(unit).smoke).id, place)
        if mode == "charge":
            weapons = [w.id for unit in units for w in game.carried(unit) if game.model(w).kind == "charge"]
            return PlaceCharge(ids, weapons[0], place) if weapons else None
        path = None if game.board.distance(units[0].at, place) <= 1 else reach.cheapest(game, units, place, FAR)
        return Move(ids, (path or (place,))[:24], mode if mode in offers.PACES else "normal")

    def preview(self, game: Battle, side: Side, action: Action) -> Preview | None:
        if isinstance(action, PlaceCharge):
            unit, weapon = game.holder(side, action.weapon), game.state.weapons[action.weapon]
            power, dud = game.model(weapon).firepower, handling.breakdown(game, unit, weapon)
            found = charges.preview(game, Charge(side, unit.at, action.target, power, dud, action.breach))
            tank = tasks.armour_under(game, side, action)
            if tank and (daring := nerve.chance(game, unit, tank)) < 1:
                first = Line(
                    f"First a task check, passed {odds.percent(daring)} of the time, or it is pinned.", nerve.RULE
                )
                found = replace(found, working=(first, *found.working))
            return found
        if isinstance(action, Smoke):
            share = Fraction(game.type_of(game.state.units[action.thrower]).smoke, 6)
            chances = chance("no smoke", "none is found", 1 - share), chance("smoke", "smoke is laid", share)
            halt = chance("halt", "A 6 ends the squad's move", Fraction(1, 6))
            return Preview(f"Smoke in {game.where(action.target)}", (), (), chances, (halt,))
        if isinstance(action, Move) and declare.route(game, side, action)[1][0].kind == "climb":
            over, safe = odds.at_most(10), odds.at_most(11)
            outcomes = (("climbs", "arrives", over), ("stays", "no headway", safe - over), ("falls", "lost", 1 - safe))
            working = (Line("Each unit rolls two dice.", "squad.move.climb"),)
            return Preview(f"Climb to {game.where(action.path[0])}", working, (), tuple(chance(*o) for o in outcomes))
        return None


def _errand(game: Battle, unit: Unit, cost: int) -> Motion:
    """The move during which a unit does something on the spot: its stack's, if that is under way."""
    stack = declare.company(game, unit) if declare.progress(game, unit) else []
    ids = [friend.id for friend in stack] or [unit.id]
    return tasks.afford(game, unit.side, ids, "normal", cost)


def _run_errand(game: Battle, side: Side, action: Recover | Special) -> None:
    if isinstance(action, Recover):
        cost = 1
        walk.begin(game, _errand(game, game.state.units[action.unit], cost))
        gear.recover(game, action)
    else:
        unit, special, deed = deeds.find(game, side, action)
        cost = deed.cost
        walk.begin(game, _errand(game, unit, cost))
        concealment.stir(game, [unit], "Stopping to work")
        special.perform(game, game.state.units[unit.id], deed.name)
    game.push(walk.Walk())
    walk.spend(game, cost)


def _ramble(game: Battle, lead: Unit, alone: bool, pace: Pace, rng: Sampler) -> list[Move]:
    """A legal walk of a few steps in no particular direction, if the stack can take one."""
    units = [lead] if alone else declare.company(game, lead)
    side, ids = lead.side, tuple([unit.id for unit in units])
    try:
        move = declare.motion(game, side, ids, pace)
    except IllegalAction:
        return []
    careful = move.pace == "assault"
    left = costs.allowance(game, units, move.extra) - move.spent - (0.5 if careful else 0)
    at, path = move.at, list[str]()
    for _ in range(1 - move.steps if careful else 3):
        if victory.may_exit(game, side, at) and left >= 1:
            path.append(EXIT)
            break
        links = [link for link in game.board.links(at).values() if link.cost <= left and link.kind != "climb"]
        if not links:
            break
        link = rng.choice(links)
        left -= costs.price(game, units, link, not (path or move.steps), at)
        if (
            left < 0
            or link.to == move.at
            or costs.blocker(game, side, link.to)
            or costs.obstacle(game, units, at, link.to)
        ):
            break
        at = link.to
        path.append(at)
    return [Move(ids, tuple(path), pace)] if path else []
