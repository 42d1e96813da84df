"""Defensive first fire: standing orders act first, and then the defender is asked, if it might want to shoot."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from bridgehead.core.actions import Action
from bridgehead.core.events import Event, Side, total
from bridgehead.core.sampling import Slot, given
from bridgehead.core.steps import Step
from bridgehead.core.views import Mode, Offer, Options, Preview, Prompt
from bridgehead.systems.squad import charts, odds
from bridgehead.systems.squad.actions import Fire, FireOrder, HoldFire
from bridgehead.systems.squad.battle import Battle, figure
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.fire import groups, lines, phases, previews, resolve, shots, skill
from bridgehead.systems.squad.phase import SHOTS, SideDecision
from bridgehead.systems.squad.state import Motion, Unit

RULE = "squad.fire.first"
NOMINAL_FIREPOWER = 6  # what a concealed stack is taken to have, in deciding whether to pause for it
SECRET_TERMS = ("squad.stacking", skill.BORE_SIGHT)
HOLD = HoldFire()


def order_for(game: Battle, unit: Unit) -> FireOrder:
    orders = game.orders_of(unit.side)
    return orders.units.get(unit.id, orders.side)


def watchers(game: Battle, side: Side, move: Motion) -> dict[Loc, list[Unit]]:
    """The side's units that see the mover and have fire left, by Location."""
    found: dict[Loc, list[Unit]] = {}
    for unit in game.state.units.values():
        if unit.side == side and lines.sees_mover(game, unit.at, move) and groups.can_fire(game, unit):
            found.setdefault(unit.at, []).append(unit)
    return found


class Watch(Step[Battle], frozen=True, tag="squad.watch"):
    """The defender's chance to react to a movement factor just spent."""

    def run(self, game: Battle) -> None:
        move, side = game.state.move, game.enemy(game.state.side)
        if move is None or not game.living(move.units):
            return
        if action := _compelled_shot(game, side, move):
            game.push(self)
            text = f"The defenders of {game.where(move.at)} must fire on the enemy who has burst in."
            game.emit(Event("orders", "squad.fire.point_blank", text, side, places=(move.at,)))
            resolve.fire(game, shots.plan(game, side, action))
        elif action := _ordered_shot(game, side, move):
            game.push(self)
            text = f"The {side.capitalize()}s fire by standing order."
            game.emit(Event("orders", "squad.orders", text, side, only=side))
            resolve.fire(game, shots.plan(game, side, action))
        elif not any(special.fires_by_order(game, side) for special in game.setting.heeding["fires_by_order"]):
            game.push(FirstFire(side))


def _compelled_shot(game: Battle, side: Side, move: Motion) -> Fire | None:
    """Infantry must fire once on a squad or half-squad that enters their Location."""
    units = [unit for unit in game.at(move.at, side) if unit.on_foot and not unit.concealed]
    if not units or move.vertices or not move.steps or not any(map(game.multi_man, game.living(move.units))):
        return None
    if any(piece in move.shots for unit in units for piece in (unit.id, *unit.weapons)):
        return None
    able = [unit for unit in units if groups.can_fire(game, unit)]
    return groups.volley(game, able, move.at) if able else None


def _ordered_shot(game: Battle, side: Side, move: Motion) -> Fire | None:
    """The best shot that standing orders call for. They never risk final protective fire."""
    orders = game.orders_of(side)
    if all(order.do != "fire" for order in (orders.side, *orders.units.values())):
        return None
    if all(unit.broken for unit in game.living(move.units)):
        return None
    best: tuple[float, Fire | None] = (0, None)
    for loc, units in watchers(game, side, move).items():
        eager = [unit for unit in units if order_for(game, unit).do == "fire"]
        if not eager:
            continue
        # A leader directs unless he has an order of his own to hold.
        held = {uid for uid, order in orders.units.items() if order.do == "hold" and uid in game.stacks[loc]}
        picked = set(game.stacks[loc]) - held if any(game.kind(u) == "leader" for u in game.living(held)) else None
        action = groups.order(game, groups.small_arms(game, eager, move.at, protective=False), move.at, picked)
        share = float(shots.chance_of_check(game, shots.plan(game, side, action))) if action else 0
        if share > best[0] and 100 * share >= min(order_for(game, unit).odds for unit in eager):
            best = share, action
    return best[1]


class FirstFire(SideDecision, frozen=True, tag="squad.first_fire"):
    occasion = "first_fire"

    def again(self, game: Battle) -> None:
        game.close_undo()
        game.push(Watch())

    def has_business(self, game: Battle) -> bool:
        move, orders = game.state.move, game.orders_of(self.side)
        if move is None or game.state.holding or not game.living(move.units):
            return False
        if orders.every_step:
            return True
        for unit in game.state.units.values():
            if unit.side != self.side or unit.hidden or unit.broken or not lines.sees_mover(game, unit.at, move):
                continue
            if _might_fire(game, unit, move) if unit.concealed else _would_ask(game, unit, move):
                return True
        return False

    def prompt(self, game: Battle, side: Side) -> Prompt:
        move = game.state.move
        assert move
        movers = game.living(move.units)
        known = [unit for unit in movers if not unit.concealed]
        who = f"The {game.state.side.capitalize()} {game.labels(known)}" if known else "A concealed stack"
        where = f"{'skirting' if move.vertices else 'moving in'} {game.where(move.at)}"
        spent = f"{figure(move.spent)} {'MP' if move.pace == 'drive' else 'MF'}"
        text = f"{who} {'are' if len(known) > 1 else 'is'} {where}, having spent {spent}. Fire or hold?"
        ready = [previews.offer(game, side, action, on_map=False) for action in _ready_shots(game, side, move)]
        ready = [offer for offer in ready if offer.badge != "0%"]
        ready.sort(key=lambda offer: -int(offer.badge.rstrip("%")))
        holds = (
            Offer("Hold fire", HOLD, RULE, "You are asked again at its next step.", primary=True),
            Offer("Let this stack pass", HoldFire("stack"), RULE, "You are asked again when another stack moves."),
            Offer("Hold for the phase", HoldFire("phase"), RULE, "You are not asked again in this movement phase."),
        )
        stacks = watchers(game, side, move).values()
        able = tuple(unit.id for units in stacks if groups.has_shot(game, units, move.at) for unit in units)
        return Prompt("first_fire", text, RULE, (*ready, *holds), able, places=(move.at,))

    def slots(self, game: Battle, side: Side) -> list[Slot]:
        move, slots = game.state.move, [given(HOLD)]
        assert move
        stacks = list(watchers(game, side, move).values())
        for units in game.sampler(len(stacks)).some(stacks, SHOTS):
            slots.append(partial(_own_shots, game, units, move))
            if any(unit.weapons for unit in units):
                slots.append(partial(_with_lanes, game, units, move, None))
        return slots

    def check(self, game: Battle, side: Side, action: Action) -> None:
        if isinstance(action, Fire):
            game.vet(shots.plan, side, action)
        elif not isinstance(action, HoldFire):
            raise self.not_now(game, side, action)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        game.close_undo()
        if isinstance(action, Fire):
            game.push(Watch())
            resolve.fire(game, game.vetted(shots.plan, side, action))
        elif isinstance(action, HoldFire) and action.until != "step":
            game.state.holding = action.until

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        move = game.state.move
        assert move
        actions = phases.shots_for(game, side, pieces, move.at)
        for loc in dict.fromkeys(unit.at for unit in game.selected(side, pieces)):
            if units := [unit for unit in game.at(loc, side) if groups.can_fire(game, unit)]:
                actions += _with_lanes(game, units, move, pieces)
                actions += filter(None, [groups.volley(game, units, move.at, pieces, snap=True)])
        offers = phases.in_order(game, side, pieces, move.at, actions)
        return Options((Mode("fire", "Fire", "Pick the moving stack to see the odds.", RULE, offers),))

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        return phases.attempted_shot(game, side, pieces, place)

    def preview(self, game: Battle, side: Side, action: Action) -> Preview | None:
        return previews.preview(game, shots.plan(game, side, action)) if isinstance(action, Fire) else None


def _might_fire(game: Battle, unit: Unit, move: Motion) -> bool:
    """For a concealed stack, real or not. Only its Location and its side's general order may count."""
    order = game.orders_of(unit.side).side
    if order.do != "ask" or not order.odds:
        return order.do == "ask"
    power = NOMINAL_FIREPOWER * (2 if game.board.distance(unit.at, move.at) <= 1 else 1)
    modifier = total(lines.modifiers(game, unit.side, unit.at, move.at, snap=False, flame=False))
    return 100 * odds.chance_of_check(charts.column(power), modifier, 0) >= order.odds


def _would_ask(game: Battle, unit: Unit, move: Motion) -> bool:
    order = order_for(game, unit)
    if order.do != "ask" or not groups.can_fire(game, unit):
        return False
    units = [friend for friend in game.at(unit.at, unit.side) if not friend.concealed]
    able = [friend for friend in units if groups.can_fire(game, friend)]
    if not order.odds:
        return groups.has_shot(game, able, move.at)
    picked = {piece for friend in units for piece in (friend.id, *friend.weapons)}
    actions = filter(None, [groups.volley(game, able, move.at, picked), *groups.lone_weapons(game, able, move.at)])
    return any(100 * _apparent_chance(game, unit.side, action) >= order.odds for action in actions)


def _apparent_chance(game: Battle, side: Side, action: Fire) -> Fraction:
    """A shot's chance without what the mover cannot know of: bore sighting, and units that overstack the firers."""
    shot = shots.plan(game, side, action)
    terms = tuple(term for term in shot.modifiers[action.target] if term.rule not in SECRET_TERMS)
    return shots.chance_of_check(game, shot._replace(modifiers={action.target: terms}))


def _own_shots(game: Battle, units: Sequence[Unit], move: Motion) -> list[Fire]:
    action = groups.volley(game, units, move.at)
    return [*([action] if action else ()), *groups.lone_weapons(game, units, move.at)]


def _ready_shots(game: Battle, side: Side, move: Motion) -> Iterator[Fire]:
    """Each Location's shot and each larger group."""
    stacks = watchers(game, side, move)
    grouped: set[Loc] = set()
    for loc, units in stacks.items():
        if action := groups.volley(game, units, move.at):
            yield action
        yield from groups.lone_weapons(game, units, move.at)
        if action and loc not in grouped:
            parts = groups.joined(game, stacks, loc, move.at, protective=False)
            origins = {part.unit.at for part in parts}
            grouped |= origins
            if len(origins) > 1 and (together := groups.order(game, parts, move.at)):
                yield together


def _with_lanes(game: Battle, units: Sequence[Unit], move: Motion, picked: groups.Picked) -> list[Fire]:
    if not any(unit.weapons for unit in units):
        return []
    parts = groups.small_arms(game, units, move.at, picked)
    action = groups.order(game, parts, move.at, picked)
    return [replace(action, lane=part.id) for part in parts if action and shots.lane_of(game, part, move.at)]
