"""The prep fire, defensive fire and advancing fire phases."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Event, Side
from bridgehead.core.sampling import Slot, given
from bridgehead.core.views import Mode, Offer, Options, Preview, Prompt
from bridgehead.systems.squad import deeds, snipers
from bridgehead.systems.squad.actions import Dismantle, EndPhase, Fire, HuntSniper, Reserve, Special
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Loc, hex_of
from bridgehead.systems.squad.fire import dismantling, encirclement, firepower, groups, previews, resolve, shots
from bridgehead.systems.squad.phase import ENDING, SAMPLE, SHOTS, SideDecision, end_offer, refusals
from bridgehead.systems.squad.state import ADVANCING, DEFENSIVE, PREP, Unit

ASKING = {
    PREP: ("prep_fire", "Pick units and then a target. Units that fire now cannot move.", "squad.fire.prep"),
    DEFENSIVE: ("final_fire", "Fire with the units that still can.", "squad.fire.final"),
    ADVANCING: ("advancing_fire", "Units that did not prep fire may fire, at half strength.", "squad.fire.advancing"),
}


def tidy(game: Battle) -> None:
    """At the end of any phase: free the machine guns' arcs, and see who is cut off."""
    for wid in [wid for wid, weapon in game.state.weapons.items() if weapon.arcs]:
        game.change_weapon(wid, arcs=())
    encirclement.cut_off(game)


class FirePhase(SideDecision, frozen=True, tag="squad.fire_phase"):
    occasion = "fire"

    def has_business(self, game: Battle) -> bool:
        targets, board = game.apparent(game.enemy(self.side)), game.board
        if game.orders_of(self.side).every_phase:
            return True
        if any(game.may_overlook(self.side, at) for at in targets):
            return True
        units = game.units(self.side)
        for unit in units:
            if unit.concealed:
                if not unit.hidden and board.outlook(unit.at).takes_in(targets):
                    return True
            elif groups.can_fire(game, unit):
                seen = filter(board.outlook(unit.at).__getitem__, targets)
                if any(groups.has_shot(game, [unit], at) for at in seen):
                    return True
        if _may_hunt(game, self.side):
            return True
        return game.state.phase == PREP and _may_have_deeds(game, units)

    def prompt(self, game: Battle, side: Side) -> Prompt:
        kind, text, rule = ASKING[game.state.phase]
        targets = game.apparent(game.enemy(side))
        able = [
            unit.id
            for units in groups.firers(game, side).values()
            if any(groups.has_shot(game, units, at) for at in targets)
            for unit in units
        ]
        found = list(self._deeds(game, game.units(side)))
        able += _ids(snipers.hunters(game, game.units(side)))
        offers = (*(offer for _, offer in found), end_offer(game.state.phase.lower()))
        return Prompt(kind, text, rule, offers, tuple(dict.fromkeys((*able, *(unit.id for unit, _ in found)))))

    def slots(self, game: Battle, side: Side) -> list[Slot]:
        targets, slots = game.apparent(game.enemy(side)), [ENDING]
        prep = game.state.phase == PREP
        for index, (units, target) in enumerate(islice(_sight_lines(game, side, targets), SHOTS)):
            slots.append(partial(_group_shot if index else _stack_shot, game, units, target))
            slots.append(partial(groups.lone_weapons, game, units, target))
            if index == 0:
                slots += [given(Reserve((unit.id,))) for unit in _reservable(units)[:1] if prep]
                slots.append(partial(_sundries, game, targets, units, target))
        return [*slots, partial(self._errands, game, side)]

    def _errands(self, game: Battle, side: Side) -> list[Action]:
        units = game.units(side)
        hunts = [HuntSniper((unit.id,)) for unit in snipers.hunters(game, units)[:1]]
        return [*(offer.action for _, offer in islice(self._deeds(game, units), SAMPLE)), *hunts]

    def check(self, game: Battle, side: Side, action: Action) -> None:
        prep = game.state.phase == PREP
        if isinstance(action, Fire):
            game.vet(shots.plan, side, action)
        elif isinstance(action, HuntSniper):
            snipers.check_hunt(game, game.own(side, action.units))
        elif isinstance(action, Dismantle):
            dismantling.check(game, side, action)
        elif isinstance(action, Special) and prep:
            deeds.find(game, side, action)
        elif isinstance(action, Reserve) and prep:
            units = game.own(side, action.units)
            if len(_reservable(units)) < len(units):
                reason = "Only infantry on foot, in good order and so far idle, can wait for opportunity fire."
                raise IllegalAction(reason, "squad.fire.opportunity")
        elif not isinstance(action, EndPhase):
            raise self.not_now(game, side, action)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        if isinstance(action, EndPhase):
            return
        game.push(self)
        if isinstance(action, Fire):
            resolve.fire(game, game.vetted(shots.plan, side, action))
        elif isinstance(action, HuntSniper):
            snipers.hunt(game, game.own(side, action.units))
        elif isinstance(action, Dismantle):
            dismantling.apply(game, side, action)
        elif isinstance(action, Special):
            unit, special, deed = deeds.find(game, side, action)
            special.perform(game, unit, deed.name)
        elif isinstance(action, Reserve):
            _reserve(game, [game.change(uid, reserved=True) for uid in action.units])

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        units = game.selected(side, pieces)
        targets = game.apparent(game.enemy(side))
        offers = tuple(offer for at in targets for offer in offers_at(game, side, pieces, at))
        mode = Mode("fire", "Fire", "Pick a target to see the odds.", ASKING[game.state.phase][2], offers)
        buttons = [*(offer for _, offer in self._deeds(game, units)), *dismantling.offers(game, units)]
        if game.state.phase == PREP and (waiting := _reservable(units)):
            note = "They stay put, and fire at full strength in the advancing fire phase."
            buttons.append(Offer("Opportunity fire", Reserve(_ids(waiting)), "squad.fire.opportunity", note))
        if hunters := snipers.hunters(game, units):
            note = "They do nothing else in this player turn."
            buttons.append(Offer("Hunt the sniper", HuntSniper(_ids(hunters)), "squad.sniper.check", note))
        return Options((mode,), tuple(buttons), refusals("Fire", [] if offers else _why_silent(game, units)))

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        return attempted_shot(game, side, pieces, place)

    def preview(self, game: Battle, side: Side, action: Action) -> Preview | None:
        return previews.preview(game, shots.plan(game, side, action)) if isinstance(action, Fire) else None

    def _deeds(self, game: Battle, units: Sequence[Unit]) -> Iterator[tuple[Unit, Offer]]:
        if game.state.phase == PREP:
            yield from ((unit, deeds.offer(unit, deed)) for unit, deed in deeds.available(game, units))


def shots_for(game: Battle, side: Side, pieces: Sequence[str], target: Loc) -> list[Fire]:
    """The selection's own best shot at a target, and then the alternatives worth showing."""
    everyone = groups.firers(game, side)
    pieces = with_armament(game, side, pieces)
    chosen = {
        loc: picked
        for loc, units in everyone.items()
        if (picked := [unit for unit in units if unit.id in pieces or set(unit.weapons) & set(pieces)])
    }
    own = max((groups.joined(game, chosen, loc, target, pieces) for loc in chosen), key=len, default=[])
    found = [groups.order(game, own, target, pieces)]
    for units in chosen.values():
        found += groups.lone_weapons(game, units, target, pieces)
    if own:
        start = own[0].unit.at
        found.append(groups.order(game, groups.joined(game, everyone, start, target), target))
        found.append(groups.order(game, [part for part in own if part.stage == "full"], target, pieces))
        found += _sprays(game, game.apparent(game.enemy(side)), chosen[start], target, pieces)
    legal = [action for action in dict.fromkeys(found) if action and _is_legal(game, side, action)]
    plans = [shots.plan(game, side, action) for action in legal]
    # A flamethrower goes first if it would do better than the rifles. A thrown charge is too risky for that.
    rivals = [*plans[:1], *(plan for plan in plans if plan.kind == "flamethrower")]
    best = max(rivals, key=lambda plan: shots.chance_of_check(game, plan), default=None)
    return sorted(legal, key=lambda action: best is None or action != best.action)


def with_armament(game: Battle, side: Side, pieces: Sequence[str]) -> tuple[str, ...]:
    """A vehicle picked by itself stands for all its weapons."""
    bare = (unit for unit in game.selected(side, pieces) if unit.vehicle and not set(unit.weapons) & set(pieces))
    return (*pieces, *(wid for unit in bare for wid in unit.weapons))


def in_order(
    game: Battle, side: Side, pieces: Sequence[str], target: Loc, actions: Sequence[Fire]
) -> tuple[Offer, ...]:
    """Offers of these shots, among the selection's shots by other means. The usual one comes first."""
    rules = game.setting.heeding["other_shots"]
    others = [found for special in rules for found in special.other_shots(game, side, pieces, target)]
    own = [previews.offer(game, side, action) for action in actions]
    if shots.is_futile(game, side, target):
        own = [offer for offer in own if offer.badge != "0%"]
    return (*(offer for ahead, offer in others if ahead), *own, *(offer for ahead, offer in others if not ahead))


def offers_at(game: Battle, side: Side, pieces: Sequence[str], target: Loc) -> tuple[Offer, ...]:
    return in_order(game, side, pieces, target, shots_for(game, side, pieces, target))


def attempted_shot(game: Battle, side: Side, pieces: Sequence[str], place: Loc) -> Action | None:
    game.require_place(place)
    if legal := offers_at(game, side, pieces, place):
        return legal[0].action
    units = game.selected(side, pieces)
    guns = [w.id for unit in units for w in game.carried(unit) if w.id in pieces and game.model(w).kind == "mg"]
    firers = [unit.id for unit in units if game.kind(unit) not in ("leader", "vehicle")]
    return Fire((*firers, *guns) or _ids(units), place) if units else None


def _sight_lines(game: Battle, side: Side, targets: Sequence[Loc]) -> Iterator[tuple[list[Unit], Loc]]:
    """Each Location's firers and a target in sight, from a varied start. Lines are traced only as wanted."""
    origins = sorted({unit.at for unit in game.state.units.values() if unit.side == side and not unit.broken})
    rng = game.sampler(len(origins) * len(targets) + len(game.state.volleys))
    targets = rng.turned(targets)
    for origin in rng.turned(origins):
        target = next(filter(game.board.outlook(origin).__getitem__, targets), None)
        if target and (units := [unit for unit in game.at(origin, side) if groups.can_fire(game, unit)]):
            yield units, target


def _stack_shot(game: Battle, units: Sequence[Unit], target: Loc) -> list[Fire]:
    shot = groups.volley(game, units, target)
    return [shot] if shot else []


def _group_shot(game: Battle, units: Sequence[Unit], target: Loc) -> list[Fire]:
    side, origin = units[0].side, units[0].at
    alone = not any(game.at(loc, side) for loc in game.board.adjacent_to(origin) if loc in game.stacks)
    stacks = {origin: list(units)} if alone else groups.firers(game, side)
    shot = groups.order(game, groups.joined(game, stacks, origin, target), target)
    return [shot] if shot else []


def _sundries(game: Battle, targets: Sequence[Loc], units: Sequence[Unit], target: Loc) -> Iterator[Action]:
    yield from (offer.action for offer in dismantling.offers(game, units))
    yield from filter(None, islice(_sprays(game, targets, units, target, None), 1))


def _sprays(
    game: Battle, targets: Sequence[Loc], units: Sequence[Unit], target: Loc, pieces: groups.Picked
) -> Iterator[Fire | None]:
    places, beside = game.board.places, game.board.neighbours(hex_of(target))
    for other in targets:
        if places[other].hex in beside and shots.share_a_hexside(game, target, other):
            parts = groups.small_arms(game, units, target, pieces, spray=other)
            yield groups.order(game, parts, target, pieces, spray=other)


def _is_legal(game: Battle, side: Side, action: Fire) -> bool:
    try:
        shots.plan(game, side, action)
    except IllegalAction:
        return False
    return True


def _why_silent(game: Battle, units: Sequence[Unit]) -> list[tuple[str, str]]:
    if any(groups.can_fire(game, unit) for unit in units):
        return [("No enemy that they may fire at is in sight and in range.", "squad.fire")]
    spent = firepower.Problem("They have no fire left in this phase.", "squad.fire")
    return [firepower.unfit(game, unit) or spent for unit in units]


def _reserve(game: Battle, units: Sequence[Unit]) -> None:
    for at, concealed in dict.fromkeys((unit.at, unit.concealed) for unit in units):
        stack = [unit for unit in units if (unit.at, unit.concealed) == (at, concealed)]
        side, verb = stack[0].side, "waits" if len(stack) == 1 else "wait"
        text = f"The {side.capitalize()} {game.labels(stack)} in {game.where(at)} {verb} for opportunity fire."
        only = side if concealed else None
        game.emit(Event("reserve", "squad.fire.opportunity", text, side, (), (), _ids(stack), (at,), only))


def _reservable(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.ready and unit.on_foot and not (unit.used or unit.reserved)]


def _may_hunt(game: Battle, side: Side) -> bool:
    sniper = game.state.snipers.get(game.enemy(side))
    present = game.at(sniper.struck, side) if sniper and sniper.struck else []
    known = [unit for unit in present if not unit.concealed]
    return any(unit.concealed and not unit.hidden for unit in present) or bool(snipers.hunters(game, known))


def _may_have_deeds(game: Battle, units: Sequence[Unit]) -> bool:
    """A concealed stack beside a special rule's marker might have something to do there."""
    marked = {marker.at for marker in game.state.markers.values()}
    if any(unit.concealed and not unit.hidden and unit.at in marked for unit in units):
        return True
    return next(deeds.available(game, (unit for unit in units if not unit.concealed)), None) is not None


def _ids(units: Sequence[Unit]) -> tuple[str, ...]:
    return tuple(unit.id for unit in units)
