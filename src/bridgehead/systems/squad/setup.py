"""Setting up: the orders of battle, each side's secret deployment, and who starts concealed."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Event, Side
from bridgehead.core.sampling import Slot, given
from bridgehead.core.steps import Step
from bridgehead.core.views import Mode, Offer, Options, Prompt
from bridgehead.systems.squad import concealment, control, gear, snipers, troops
from bridgehead.systems.squad.actions import Deploy, Placement, SetUp, Transfer
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.content import SINGLE_MAN
from bridgehead.systems.squad.phase import SideDecision
from bridgehead.systems.squad.setting import Setting
from bridgehead.systems.squad.state import State, Unit

RULE = "squad.setup"
HIDDEN = "squad.concealment.hidden"
FINISH = SetUp(done=True)
SAMPLES = 3


def first_state(setting: Setting) -> State:
    scenario, holder = setting.scenario, setting.enemy[setting.attacker]
    forfeits = {loc for target in setting.targets for loc in target.forfeits}
    control = {loc: setting.attacker if loc in forfeits else holder for loc in setting.objectives}
    state = State({}, {}, control, side=next(iter(scenario.sides)), owners=dict.fromkeys(setting.buildings, holder))
    for unit, weapons, _ in setting.roster.values():
        if setting.group(unit).turn:
            state.reserves[unit.id] = unit
        else:
            state.units[unit.id] = unit
            state.weapons.update({weapon.id: weapon for weapon in weapons})
    return state


def posts(game: Battle, unit: Unit) -> tuple[Loc, ...]:
    return next((weapon.post for weapon in game.carried(unit) if weapon.post), ())


def problems(game: Battle, side: Side, units: Sequence[Unit]) -> Iterator[tuple[str, str]]:
    """All that is wrong with a deployment."""
    yield from local_problems(game, side, units)
    army = game.army(side)
    hidden = [unit for unit in units if unit.hidden and not hides_free(game, unit)]
    if troops.squads(game, hidden) > army.hidden:
        yield f"The {side.capitalize()}s may hide {_squads(army.hidden)}.", HIDDEN
    for special in game.special:
        yield from special.force_problems(game, side, units)


def local_problems(game: Battle, side: Side, units: Sequence[Unit]) -> Iterator[tuple[str, str]]:
    """What is wrong with some whole stacks, whatever the rest of the force does."""
    places, stacks = game.board.places, dict[Loc, list[Unit]]()
    for unit in units:
        stacks.setdefault(unit.at, []).append(unit)
        yield from _misplaced(game, unit)
    for special in game.special:
        yield from special.setup_problems(game, side, units)
    for unit in units:
        yield from _exposed(game, unit)
    for loc, stack in stacks.items():
        hidden = [unit for unit in stack if unit.hidden]
        if not any(map(game.multi_man, hidden)) and not all(hides_free(game, unit) for unit in hidden):
            yield "A single man hides only with a hidden squad or half-squad.", HIDDEN
        if troops.squads(game, stack) > places[loc].capacity:
            yield f"{game.where(loc)} holds {_squads(places[loc].capacity)}.", "squad.stacking"


def _misplaced(game: Battle, unit: Unit) -> Iterator[tuple[str, str]]:
    where = game.where(unit.at)
    if unit.at not in game.setting.home(unit):
        whose = f"the area of the {game.name(unit)}" if game.army(unit.side).groups else None
        yield f"{where} is outside {whose or f'the {unit.side.capitalize()} set-up area'}.", RULE
    if game.board.places[unit.at].chart.impassable:
        yield f"Nothing can set up in {where}.", game.board.places[unit.at].rule
    if (post := posts(game, unit)) and unit.at not in post:
        choices = " or ".join(game.where(loc) for loc in post)
        yield f"The {game.name(unit)} mans a gun that must be set up in {choices}.", "squad.weapons.post"


def _exposed(game: Battle, unit: Unit) -> Iterator[tuple[str, str]]:
    dummy, where = game.kind(unit) == "dummy", game.where(unit.at)
    needs_cover = not game.scenario.conditions.night if dummy else unit.hidden and not hides_free(game, unit)
    if needs_cover and not game.board.places[unit.at].concealing:
        yield f"The {game.name(unit)} needs concealment terrain, which {where} is not.", "squad.concealment"
    if unit.hidden and not (group := game.setting.group(unit)).hides and not hides_free(game, unit):
        yield f"The {game.name(unit)} is of a group that may not hide: {group.title}.", HIDDEN
    if unit.hidden and dummy:
        yield "A dummy cannot be hidden.", HIDDEN
    if unit.hidden and unit.vehicle and not hides_free(game, unit):
        yield f"The {game.name(unit)} cannot be hidden there.", HIDDEN


def hides_free(game: Battle, unit: Unit) -> bool:
    return any(special.hides_free(game, unit) for special in game.special)


def _moved(game: Battle, unit: Unit, loc: Loc) -> Unit:
    """A hidden unit stays hidden if the ground allows."""
    unit = replace(unit, at=loc)
    exposed = unit.hidden and not (game.board.places[loc].concealing or hides_free(game, unit))
    return replace(unit, hidden=False) if exposed else unit


def fits(game: Battle, units: Sequence[Unit], loc: Loc, others: Sequence[Unit]) -> list[Unit] | None:
    """The units as they would stand in a Location beside others, if they may."""
    moved = [_moved(game, unit, loc) for unit in units]
    return None if any(local_problems(game, units[0].side, [*moved, *others])) else moved


def _squads(limit: int) -> str:
    return {0: "no units", 1: "one squad at most"}.get(limit, f"{limit} squads at most")


def _after(game: Battle, side: Side, placements: Sequence[Placement]) -> list[Unit]:
    moved = {placement.unit: placement for placement in placements}
    units = game.units(side)
    moved |= {unit.id: moved[unit.aboard] for unit in units if unit.aboard in moved}
    return [replace(u, at=moved[u.id].at, hidden=moved[u.id].hidden) if u.id in moved else u for u in units]


def _deployable(game: Battle, units: Sequence[Unit]) -> list[Unit]:
    """A tenth of a side's squads, rounded up, may start as half-squads."""
    if not units or not game.nation(units[0].side).deploys:
        return []
    side = units[0].side
    listed = (recruit.unit for recruit in game.setting.roster.values())
    squads = [unit.id for unit in listed if unit.side == side and game.kind(unit) == "squad"]
    split = sum(game.kind(unit) == "half" for unit in game.living(squads))
    return [unit for unit in units if game.kind(unit) == "squad"] if split < math.ceil(len(squads) / 10) else []


def scattered(game: Battle, side: Side, rng: Random) -> SetUp:
    """A legal deployment with no thought behind it."""
    places, units = game.board.places, [unit for unit in game.units(side) if not unit.aboard]
    stacks: dict[Loc, list[Unit]] = {}
    placements, standing = [], list[Loc]()
    shared: dict[Loc, None] = {}
    for unit in sorted(units, key=lambda unit: not posts(game, unit)):
        unit = replace(unit, hidden=unit.hidden and game.kind(unit) not in SINGLE_MAN)
        home = game.setting.home(unit)
        if home is not shared:  # the units of a group have one between them, which may be a whole city
            shared, standing = home, game.standing(home)
        ground = posts(game, unit) or standing
        tries = sorted(rng.choices(ground, k=20), key=lambda loc: not places[loc].concealing)
        placed = next(filter(None, (fits(game, [unit], loc, stacks.get(loc, ())) for loc in tries)), [unit])[0]
        stacks.setdefault(placed.at, []).append(placed)
        placements.append(Placement(unit.id, placed.at, placed.hidden))
    return SetUp(tuple(placements), done=True)


def _some_deployment(game: Battle, side: Side, number: int) -> list[SetUp]:
    plan = scattered(game, side, Random(number))
    return [] if any(problems(game, side, _after(game, side, plan.placements))) else [plan]


class Deployment(SideDecision, frozen=True, tag="squad.deployment"):
    occasion = "setup"

    def has_business(self, game: Battle) -> bool:
        return True

    def prompt(self, game: Battle, side: Side) -> Prompt:
        text = "Your force stands in a suggested set-up. Shift any unit within the shaded area, or start as it is."
        finish = Offer("Finish set-up", FINISH, RULE, primary=True)
        return Prompt("setup", text, RULE, (finish,), tuple(unit.id for unit in game.units(side)))

    def slots(self, game: Battle, side: Side) -> list[Slot]:
        return [given(FINISH), *(partial(_some_deployment, game, side, number) for number in range(SAMPLES))]

    def check(self, game: Battle, side: Side, action: Action) -> None:
        if isinstance(action, SetUp):
            if action.placements or not action.done:
                game.own(side, [placement.unit for placement in action.placements])
            for placement in action.placements:
                game.require_place(placement.at)
            after = {unit.id: unit for unit in _after(game, side, action.placements)}
            if stray := next((u for u in after.values() if u.aboard and u.at != after[u.aboard].at), None):
                raise IllegalAction(f"The {game.name(stray)} sets up where its vehicle does.", RULE)
            if aloft := next((u for u in after.values() if u.vehicle and u.at not in game.board.hexes), None):
                raise IllegalAction(f"The {game.name(aloft)} must stay on the ground.", "squad.vehicle")
            # Whatever the players have already overruled stays allowed.
            allowed = set(problems(game, side, game.units(side)))
            for problem in problems(game, side, list(after.values())):
                if problem not in allowed:
                    game.forbid(*problem)
        elif isinstance(action, Transfer) and action.to:
            gear.check_transfer(game, side, action)
        elif isinstance(action, Deploy):
            if not _deployable(game, game.own(side, [action.unit])):
                raise IllegalAction("A side that can deploy may split a tenth of its squads at set-up.", gear.DEPLOY)
        else:
            raise self.not_now(game, side, action)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        if not (isinstance(action, SetUp) and action.done):
            game.push(self)
        if isinstance(action, Transfer):
            gear.transfer(game, side, action)
        elif isinstance(action, Deploy):
            gear.deploy(game, action)
        elif isinstance(action, SetUp):
            for unit in _after(game, side, action.placements):
                if unit != game.state.units[unit.id]:
                    game.change(game.put(unit.id, unit.at).id, hidden=unit.hidden)
            if action.done:
                game.state.ready += (side,)
                game.state.side = game.enemy(side)
                game.emit(Event("setup", RULE, f"The {side.capitalize()}s have set up.", side))

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        units = game.selected(side, pieces)
        if not units:
            return Options()
        allowed = set(problems(game, side, game.units(side)))

        def legal(action: SetUp) -> bool:
            return all(problem in allowed for problem in problems(game, side, _after(game, side, action.placements)))

        offers = tuple(_shifts(game, [unit for unit in units if not unit.aboard]))
        buttons = list(gear.transfers(game, units))
        hide = not all(unit.hidden for unit in units)
        toggle = SetUp(tuple(Placement(unit.id, unit.at, hide) for unit in units))
        if legal(toggle):
            note = "Hidden units stay off the enemy's map until they act or are found."
            buttons.append(Offer("Set up hidden" if hide else "Do not hide", toggle, HIDDEN, note))
        buttons += [
            Offer(f"Deploy the {game.labels([u])}", Deploy(u.id), gear.DEPLOY) for u in _deployable(game, units)
        ]
        return Options(
            (Mode("place", "Place", f"Pick a place for {game.labels(units)}.", RULE, offers),), tuple(buttons)
        )

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        game.require_place(place)
        units = game.selected(side, pieces)
        return _shift(game, units, place) if units else None


def _shifts(game: Battle, units: Sequence[Unit]) -> Iterator[Offer]:
    for loc in game.standing(game.setting.home(units[0])) if units else ():
        others = [unit for unit in game.at(loc, units[0].side) if unit not in units]
        if any(unit.at != loc for unit in units) and (moved := fits(game, units, loc, others)):
            action = SetUp(tuple(Placement(unit.id, loc, unit.hidden) for unit in moved))
            yield Offer(f"Set up in {game.where(loc)}", action, RULE, at=loc)


def _shift(game: Battle, units: Sequence[Unit], loc: Loc) -> SetUp:
    return SetUp(tuple(Placement(unit.id, loc, _moved(game, unit, loc).hidden) for unit in units))


def _in_sight(game: Battle, side: Side) -> list[Unit]:
    board, eyes, found = game.board, game.apparent(game.enemy(side)), []
    for loc in game.apparent(side):
        near = (at for at in eyes if board.distance(at, loc) <= concealment.WATCH_RANGE)
        if not (game.army(side).concealed and board.places[loc].concealing) and any(board.sees(at, loc) for at in near):
            found += [unit for unit in game.at(loc, side) if not unit.hidden]
    return found


class Open(Step[Battle], frozen=True, tag="squad.open"):
    """With both sides set up, by day, stacks in the enemy's sight are shown, unless they may start concealed there."""

    def run(self, game: Battle) -> None:
        seen = [_in_sight(game, side) for side in game.scenario.sides if not game.scenario.conditions.night]
        for units in seen:
            concealment.reveal(game, units, "In sight from the start", RULE, together=True)
        for side in game.scenario.sides:
            snipers.station(game, side)
        control.claim_all(game)
        for special in game.special:
            special.opened(game)
