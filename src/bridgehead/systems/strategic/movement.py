"""Moving the units that have been activated for it."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from msgspec.structs import replace

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Side
from bridgehead.core.sampling import Sampler, Slot, given
from bridgehead.core.steps import Decision
from bridgehead.core.views import Mode, Offer, Options, Prompt, Refusal
from bridgehead.systems.strategic import access, activation, asking, orders, routes, territory, trenches
from bridgehead.systems.strategic.actions import Done, Entrench, Move
from bridgehead.systems.strategic.hooks import Bar, Path
from bridgehead.systems.strategic.state import Ids, Unit
from bridgehead.systems.strategic.war import War, counted, ids, insist, listed

RULE = "strategic.movement"
SAMPLE = 4  # paths for a group


def movers(game: War) -> list[Unit]:
    """Those yet to move, and those that moved last and have points left."""
    going_on = game.operation.moving
    units, active = game.state.units, game.state.active
    return [units[uid] for uid, part in active.items() if part.task == "move" or (uid in going_on and part.left > 0)]


def destinations(game: War, side: Side, units: Sequence[Unit]) -> dict[str, Path]:
    paths = routes.reach(game, side, units, _points(game, units))
    barred, stacks, markers = access.no_stopping(game, units), game.stacks, game.state.markers
    free = not access.why_not_stack(game, units, "")  # they may stand together in an empty space
    return {
        space: path
        for space, path in paths.items()
        if (free and not (space in stacks or space in markers or space in barred))
        or not _why_not_end(game, units, space)
    }


def _exchanges(game: War, side: Side, units: Sequence[Unit]) -> dict[str, Path]:
    """Spaces that have no room for these units until others go the other way."""
    markers = game.state.markers
    full = [space for space in markers if markers[space] == "move" and access.why_not_stack(game, units, space)]
    paths = routes.reach(game, side, units, _points(game, units)) if full else {}
    return {space: paths[space] for space in full if space in paths and _making_way(game, side, units, space)}


def _making_way(game: War, side: Side, units: Sequence[Unit], space: str) -> list[Move]:
    """The least that the units of a full space could do to let these in: go to where these have come from."""
    if not access.why_not_stack(game, units, space):
        return []
    able = [unit for unit in activation.with_task(game, "move") if unit.at == space and unit not in units]
    for count in range(1, len(able) + 1):
        moves = []
        for others in combinations(able, count):
            trial = game.copy()
            arrived = [trial.put(unit, space) for unit in units]
            path = destinations(trial, side, others).get(units[0].at)
            for unit in others:
                trial.put(unit, units[0].at)
            if path and not _why_not_end(trial, arrived, space):
                moves.append(Move(ids(others), path))
        if moves:
            return moves
    return []


def _go(game: War, move: Move) -> None:
    active, units = game.state.active, game.get(move.units)
    for uid in move.units:
        active[uid] = replace(active[uid], task="moved", left=max(active[uid].left - len(move.path), 0))
    game.update(moving=move.units)
    orders.leave(game, units, move.path[0])
    territory.march(game, units, move.path, "move", RULE)


def _points(game: War, units: Sequence[Unit]) -> int:
    return min(game.state.active[unit.id].left for unit in units)


def _why_not_end(game: War, units: Sequence[Unit], space: str) -> Bar | None:
    if game.state.markers.get(space) == "combat" and not all(activation.mobile(game, unit) for unit in units):
        return Bar(f"Only a supplied mechanized unit may stop on the combat marker in {space}.", RULE)
    return access.why_not_stop(game, units, space)


def _group(game: War, side: Side, pieces: Sequence[str]) -> list[Unit]:
    units, able = game.own(side, pieces, RULE), movers(game)
    for unit in units:
        if unit not in able:
            raise IllegalAction(f"The {game.name(unit)} is not activated to move, or has finished.", RULE)
    routes.check_together(units, RULE)
    return units


def _some_moves(game: War, side: Side, units: Sequence[Unit], sampler: Sampler) -> list[Move]:
    paths = sampler.some(list(destinations(game, side, units).values()), SAMPLE)
    return [Move(ids(units), path) for path in (*paths, *_exchanges(game, side, units).values())]


class Moving(Decision[War], frozen=True, tag="strategic.moving"):
    def waiting(self, game: War) -> tuple[Side, ...]:
        operation = game.operation
        return (operation.side,) if movers(game) or (operation.moving and activation.endangered(game)) else ()

    def run(self, game: War) -> None:
        """Units that stopped on a combat marker join it, and then trenches are rolled for."""
        state = game.state
        for unit in activation.with_task(game, "moved"):
            if state.markers.get(unit.at) == "combat":
                state.active[unit.id] = replace(state.active[unit.id], task="combat")
        state.markers = {space: marker for space, marker in state.markers.items() if marker == "combat"}
        game.update(moving=())
        for unit in activation.with_task(game, "digging"):
            trenches.dig(game, unit)

    def prompt(self, game: War, side: Side) -> Prompt:
        able = ids(movers(game))
        going_on = tuple(uid for uid in game.operation.moving if uid in able)
        text = "Pick units of an activated space, then where they go." if able else "All your units have moved."
        return Prompt("move", text, RULE, (activation.closing(game, "Done moving"),), able, going_on)

    def slots(self, game: War, side: Side) -> list[Slot]:
        able, slots = movers(game), [given(Done())]
        sampler = game.sampler(sum(part.left for part in game.state.active.values()))
        for unit in sampler.some(able, 2):
            group = [other for other in able if other.at == unit.at] if sampler.below(2) else [unit]
            slots += [partial(_some_moves, game, side, group, sampler.fork())] * SAMPLE
            if not trenches.why_not_dig(game, unit):
                slots.append(given(Entrench(unit.id)))
        return slots

    def check(self, game: War, side: Side, action: Action) -> None:
        if isinstance(action, Entrench):
            insist(trenches.why_not_dig(game, *_group(game, side, [action.unit])))
        elif isinstance(action, Move):
            units = _group(game, side, action.units)
            routes.check_path(game, side, units, action.path, RULE)
            if len(action.path) > (points := _points(game, units)):
                way = f"{action.path[-1]} is {counted(len(action.path), 'space')} away by that path"
                game.forbid(f"{way}, and the slowest unit has {counted(points, 'movement point')}.", RULE)
            if not _making_way(game, side, units, action.path[-1]):
                game.refuse(_why_not_end(game, units, action.path[-1]))
        elif not isinstance(action, Done):
            raise self.not_now(game, side, action)

    def apply(self, game: War, side: Side, action: Action) -> None:
        active = game.state.active
        if isinstance(action, Entrench):
            active[action.unit] = replace(active[action.unit], task="digging", left=0)
            unit = game.state.units[action.unit]
            text = f"{game.name(unit)} starts to dig in at {unit.at}."
            game.log("trench", trenches.RULE, text, side, pieces=(unit.id,), places=(unit.at,))
        elif isinstance(action, Move):
            if _making_way(game, side, game.get(action.units), action.path[-1]):
                return game.push(ChangingPlaces(side, action.units, action.path), self)
            _go(game, action)
        else:
            if "combat" not in game.state.markers.values():
                activation.acknowledge(game)
            return self.run(game)
        return game.push(self)

    def options(self, game: War, side: Side, pieces: tuple[str, ...]) -> Options:
        try:
            units = _group(game, side, pieces)
        except IllegalAction as refusal:
            return Options(refusals=(Refusal("Move", refusal.reason, refusal.rule),))
        offers = tuple(_offer(game, side, units, path) for path in destinations(game, side, units).values())
        offers += tuple(_offer(game, side, units, path, True) for path in _exchanges(game, side, units).values())
        mode = Mode("move", "Move", f"Up to {counted(_points(game, units), 'space')}.", RULE, offers)
        diggers = [unit for unit in units if unit.nation == game.scenario.digging.digger and game.kind(unit).large]
        if not diggers:
            return Options((mode,))
        if bar := trenches.why_not_dig(game, diggers[0]):
            return Options((mode,), refusals=(Refusal("Entrench", *bar),))
        note = f"The {game.name(diggers[0])} stays, and rolls for a trench once all units have moved."
        return Options((mode,), (Offer("Entrench", Entrench(diggers[0].id), trenches.RULE, note),))

    def attempt(self, game: War, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        return Move(pieces, routes.toward(game, side, _group(game, side, pieces), place))


class ChangingPlaces(asking.Ask, frozen=True, tag="strategic.changing_places"):
    """Stacking is not counted in the course of a move, so two groups may pass each other."""

    units: Ids
    path: Path
    kind = "exchange"

    def _moves(self, game: War) -> dict[str, Move]:
        return {"+".join(m.units): m for m in _making_way(game, self.side, game.get(self.units), self.path[-1])}

    def question(self, game: War) -> tuple[str, str]:
        start = game.state.units[self.units[0]].at
        return f"{self.path[-1]} has no room unless units go from there to {start}. Which go?", "strategic.stacking"

    def answers(self, game: War) -> list[Offer]:
        offers = []
        for option, move in self._moves(game).items():
            others = game.get(move.units)
            back = _offer(game, self.side, others, move.path)
            label = listed([f"{'reduced ' * unit.reduced}{game.name(unit)}" for unit in others])
            offers.append(asking.answer(f"Send {label}", option, note=back.note, risks=back.risks))
        return offers

    def decline(self, game: War) -> str:
        return "Cancel the move"

    def take(self, game: War, option: str) -> None:
        back = self._moves(game)[option]
        _go(game, Move(self.units, self.path))
        _go(game, back)


def _offer(game: War, side: Side, units: Sequence[Unit], path: Path, exchange: bool = False) -> Offer:
    notes, price = [], orders.price_of_leaving(game, units, path[0])
    if price:
        notes.append(f"Breaks the order to stand fast, which costs {price} VP.")
    if gained := [space for space in path if not game.holds(side, space)]:
        notes.append(f"Takes {listed(gained)}.")
    if game.state.markers.get(path[-1]) == "combat":
        notes.append("Joins the attack from there.")
    if exchange:
        notes.append("Changes places with units there.")
    action, risks = Move(ids(units), path), (units[0].at,) if price else ()
    return Offer(f"Move to {path[-1]}", action, RULE, " ".join(notes), path[-1], path, risks, str(len(path)))
