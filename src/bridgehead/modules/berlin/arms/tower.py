"""The flak tower at the Zoo, off the west edge: as a battery, and as three guns firing over open sights."""

import math
from collections.abc import Iterator
from typing import ClassVar, Literal

from msgspec.structs import replace

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Event, Line, Modifier, Side
from bridgehead.core.steps import Step
from bridgehead.core.views import Mode, Offer, Options, Preview, Prompt, Refusal
from bridgehead.geometry import hexgrid
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Hex, Loc, hex_of
from bridgehead.systems.squad.business import Business
from bridgehead.systems.squad.content import Content
from bridgehead.systems.squad.fire import firepower, first_fire, lines, mounts
from bridgehead.systems.squad.hooks import SpecialRule
from bridgehead.systems.squad.ordnance import aiming, firing, guns, previews, shooting
from bridgehead.systems.squad.ordnance.actions import Shoot
from bridgehead.systems.squad.ordnance.aiming import GunShot, Lay
from bridgehead.systems.squad.ordnance.reader import gun_type
from bridgehead.systems.squad.phase import END, SideDecision, end_offer
from bridgehead.systems.squad.shown import Mark, Piece
from bridgehead.systems.squad.state import DEFENSIVE, PREP, RALLY, SET_UP, Unit, Weapon
from bridgehead.systems.squad.support import battery as batteries
from bridgehead.systems.squad.support import observers, shelling
from bridgehead.systems.squad.support.calls import Call
from bridgehead.systems.squad.support.records import Battery, Guns, Post

RULE, SIGHT, DIRECT, INDIRECT, AREA_ONLY = "B3R.9.2", "B3R.9.3", "B3R.9.4", "B3R.9.5", "B3R.9.7"
SIDE, LEVEL = "german", 6
GUNS = ("zoo-1", "zoo-2", "zoo-3")
GUN = gun_type(SIDE, {"gun": "128L", "name": "Zoo tower's 128mm gun", "role": "aa", "rate": 3, "breakdown": 13})
NORTH, SOUTH, LAST_NORTHERN_ROW = {"A30": 40}, {"V36": 55, "V62": 60}, 36  # where range is counted from, and its start
FIRED, ACQUIRED = "zoo-fired", "zoo-acquired"  # keys of State.notes; the second holds "<gun> <Location> <level>"
WORTH_FIRING = 0.01
WORTH_THE_MISSION = 0.35  # of a shot at a moving target, which costs the battery its call


class TowerFire(Action, frozen=True, tag="berlin.tower_fire"):
    gun: str
    target: Loc
    aim: Literal["infantry", "area", "vehicle"] = "area"
    ammo: Literal["he", "ap"] = "he"
    vehicle: str = ""


def _settings(game: Battle) -> "ZooTower":
    return next(rule for rule in game.special if isinstance(rule, ZooTower))


def _battery(game: Battle) -> Battery:
    return next(battery for battery in game.state.batteries.values() if observers.guns(game, battery).rule == INDIRECT)


def _span(one: Hex, other: Hex) -> int:
    return hexgrid.span(hexgrid.node(one), hexgrid.node(other))


def bearing(game: Battle, target: Hex) -> tuple[Hex, int]:
    """The hex of the west edge over which the tower looks at a target, and the range."""
    marks = NORTH if hexgrid.column_row(hexgrid.node(target))[1] <= LAST_NORTHERN_ROW else SOUTH
    mark = min(marks, key=lambda name: _span(name, target))
    point = hexgrid.centre_point  # whole columns are equally far by hexes
    edge = min(sorted(game.board.edge("west")), key=lambda name: math.dist(point(name), point(mark)))
    return mark if mark in game.board.hexes else edge, marks[mark] + _span(mark, target)


def _acquisitions(game: Battle) -> dict[str, tuple[Loc, int]]:
    return {gun: (loc, int(level)) for gun, loc, level in map(str.split, game.state.notes.get(ACQUIRED, ()))}


def silence(game: Battle, side: Side) -> tuple[str, str] | None:
    """Why none of the guns can fire directly now."""
    state, first = game.state, _settings(game).from_turn
    if side != SIDE or not (state.phase in (PREP, DEFENSIVE, SET_UP) or lines.reacting(game, side)):
        return "The tower fires in German prep fire and defensive fire.", DIRECT
    if max(1, state.turn) < first:
        return f"The tower does not fire until turn {first}.", RULE
    if _battery(game).stage in ("SR", "FFE:1", "FFE:2"):
        return "Its guns are busy with a fire mission.", INDIRECT
    return None


def ready(game: Battle, side: Side) -> list[str]:
    return [] if silence(game, side) else [gun for gun in GUNS if gun not in game.state.notes.get(FIRED, ())]


def plan(game: Battle, side: Side, action: TowerFire) -> GunShot:
    game.require_place(action.target)
    if problem := silence(game, side):
        raise IllegalAction(*problem)
    if action.gun not in ready(game, side):
        raise IllegalAction("That is not a gun of the tower that has a shot left.", DIRECT)
    if (move := lines.reacting(game, side)) and (move.at != action.target or move.vertices):
        raise IllegalAction("The tower's first fire hits only what is moving, and not in bypass.", DIRECT)
    if problem := firepower.out_of_time(game, action.gun):
        raise IllegalAction(*problem)
    if _settings(game).area_only and action.aim != "area":
        raise IllegalAction("In this battle the tower fires only at areas.", AREA_ONLY)
    if (action.ammo == "ap" or action.vehicle) and action.aim != "vehicle":
        raise IllegalAction("A shot with AP, or one that names a vehicle, is aimed at that vehicle.", aiming.TYPES)
    edge, distance = bearing(game, hex_of(action.target))
    eyes, place = observers.posted(game, edge, LEVEL), game.board.places[action.target]
    if action.target not in game.board.hexes[place.hex] or (hindrances := eyes.hindrances(place)) is None:
        raise IllegalAction(f"The tower cannot see {place.name}.", SIGHT)
    assert GUN.ordnance
    shell = next(kind for kind in GUN.ordnance.rounds if kind.ammo == action.ammo)
    order = Shoot(action.gun, action.target, action.aim, action.ammo, action.vehicle)
    crew, weapon = Unit(action.gun, side, f"{SIDE}/crew", edge), Weapon(action.gun, f"{SIDE}/88L AA")
    lay = Lay(side, order, crew, weapon, GUN, GUN.ordnance, shell, distance, edge, place.id, None, mounts.Turn(), False)
    lay = lay._replace(line=eyes.line(place), warhead=shelling.air_bursts(game, place.id, DIRECT))
    mark, level = _acquisitions(game).get(action.gun, ("", 0))
    acquired = (Modifier(-level, "acquired (case N)", guns.ACQUIRED),) * (mark == action.target)
    shared = (*acquired, *hindrances, *lines.gloom(game, edge, place.id))
    shot = aiming.worked_out(game, lay, aiming.victim_of(game, lay), shared)
    note = Line(f"From the Zoo tower, {LEVEL} levels up and {distance} hexes away.", DIRECT)
    return shot._replace(rate=GUN.rate * (action.aim != "area"), breakdown=GUN.breakdown, notes=(note,))


def shots(game: Battle, side: Side, gun: str, target: Loc) -> list[tuple[float, TowerFire, GunShot]]:
    """A gun's ways to fire at a Location, best first, each with its worth."""
    shown = [unit for unit in game.at(target, game.enemy(side)) if not unit.hidden]
    ways = [TowerFire(gun, target)] + [TowerFire(gun, target, "infantry")] * any(
        u.concealed or u.on_foot for u in shown
    )
    ways += [TowerFire(gun, target, "vehicle", "ap", unit.id) for unit in shown if unit.vehicle and not unit.concealed]
    found = []
    for action in ways:
        try:
            shot = plan(game, side, action)
        except IllegalAction:
            continue
        found.append((previews.worth(game, shot) * (1 + shot.rate / 3), action, shot))
    return sorted(found, key=lambda item: -item[0])


def _in_sight(game: Battle, side: Side) -> Iterator[Loc]:
    for loc in shooting.targets(game, side):
        if observers.posted(game, bearing(game, hex_of(loc))[0], LEVEL).sees(loc):
            yield loc


def _words(game: Battle, shot: GunShot) -> str:
    action, where = shot.lay.action, game.where(shot.lay.action.target)
    if shot.victim and action.aim == "vehicle":
        where = f"the {game.labels([shot.victim])} in {where}"
    area = " as an area" * (action.aim == "area")
    return f"Zoo tower's gun {GUNS.index(action.weapon) + 1} fires {action.ammo.upper()} at {where}{area}"


def _reaction(game: Battle, side: Side) -> tuple[float, TowerFire, GunShot] | None:
    """The best shot at the moving stack."""
    able = [gun for gun in ready(game, side) if not firepower.out_of_time(game, gun)]
    ways = (way for gun in able[:1] for loc in _in_sight(game, side) for way in shots(game, side, gun, loc))
    return next(ways, None)


def _ordered(game: Battle, side: Side, do: str) -> TowerFire | None:
    """That shot, if it meets the side's standing order to ask, or to fire."""
    order = game.orders_of(side).side
    if order.do != do or (way := _reaction(game, side)) is None:
        return None
    share = previews.success(previews.outcomes(game, way[2]))
    return way[1] if share and 100 * share >= order.odds else None


def _offer(game: Battle, action: TowerFire, shot: GunShot, *, on_map: bool = True) -> Offer:
    return replace(previews.offer(game, shot, on_map=on_map), label=_words(game, shot), action=action, rule=DIRECT)


class DirectFire(Business):
    occasions = ("fire", "first_fire")
    actions = (TowerFire,)
    weight = 2

    def pending(self, game: Battle, side: Side) -> bool:
        if lines.reacting(game, side):
            return not game.state.holding and _ordered(game, side, "ask") is not None
        return bool(self.pieces(game, side))

    def pieces(self, game: Battle, side: Side) -> list[str]:
        able = ready(game, side)
        return able if able and any(_in_sight(game, side)) else []

    def offers(self, game: Battle, side: Side) -> Iterator[Offer]:
        if lines.reacting(game, side) and (way := _reaction(game, side)):
            yield _offer(game, *way[1:], on_map=False)

    def choices(self, game: Battle, side: Side) -> Iterator[Action]:
        for gun in ready(game, side)[:1]:
            for loc in game.sampler(len(GUNS)).some(list(_in_sight(game, side)), 1):
                yield from (action for _, action, _ in shots(game, side, gun, loc))

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        gun = next((piece for piece in pieces if piece in GUNS and side == SIDE), None)
        if gun is None:
            return Options()
        if gun not in ready(game, side):
            return Options(refusals=(Refusal("Fire", *(silence(game, side) or ("It has fired.", DIRECT))),))
        offers = tuple(
            _offer(game, action, shot)
            for loc in _in_sight(game, side)
            for _, action, shot in shots(game, side, gun, loc)
        )
        return Options((Mode("fire", "Fire", "Pick a target to see the odds.", DIRECT, offers),))

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        return next((TowerFire(piece, place) for piece in pieces if piece in GUNS), None)

    def preview(self, game: Battle, side: Side, action: Action) -> Preview:
        assert isinstance(action, TowerFire)
        shot = plan(game, side, action)
        return replace(previews.preview(game, shot), title=_words(game, shot))

    def check(self, game: Battle, side: Side, action: Action) -> None:
        assert isinstance(action, TowerFire)
        plan(game, side, action)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        assert isinstance(action, TowerFire)
        game.close_undo()
        lines.commit(game, side, action.target)
        shot, notes = plan(game, side, action), game.state.notes
        batteries.clear(game, _battery(game).id, engaged=True)
        if move := lines.reacting(game, side):
            game.state.move = replace(move, shots=(*move.shots, action.gun))
        roll = game.dice.roll(2, "a roll to hit")
        firing.land(game, shot, roll, *firing.read(game, shot, roll, _words(game, shot)))
        laid = _acquisitions(game)
        mark, level = laid.pop(action.gun, ("", 0))
        if shot.victim or action.aim == "area":
            laid[action.gun] = action.target, min(2, 1 + level * (mark == action.target))
        notes[ACQUIRED] = tuple(f"{gun} {loc} {level}" for gun, (loc, level) in sorted(laid.items()))
        if roll.dice[0] > shot.rate:
            notes[FIRED] = (*notes.get(FIRED, ()), action.gun)
        else:
            text = "The gun keeps its rate of fire, and may shoot again."
            game.emit(Event("rate", DIRECT, text, side, pieces=(action.gun,)))


class OpeningFire(SideDecision, frozen=True, tag="berlin.opening_fire"):
    """The tower's direct fire before the first turn."""

    def others(self, game: Battle) -> list[Business]:
        return [DirectFire()]

    def has_business(self, game: Battle) -> bool:
        return False

    def prompt(self, game: Battle, side: Side) -> Prompt:
        text = "The Zoo tower may fire before the battle. Pick a gun, and then its target."
        return Prompt("prep_fire", text, RULE, (end_offer("the tower's fire"),))

    def choices(self, game: Battle, side: Side) -> list[Action]:
        return [END]

    def check(self, game: Battle, side: Side, action: Action) -> None:
        if action != END:
            raise self.not_now(game, side, action)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        pass


class OpeningEnds(Step[Battle], frozen=True, tag="berlin.opening_ends"):
    def run(self, game: Battle) -> None:
        if (battery := _battery(game)).falling:
            batteries.lift(game, battery)


class ZooTower(SpecialRule, frozen=True):
    from_turn: int = 1
    area_only: bool = False
    opening: bool = False  # it may fire once before the first turn
    radio: bool = False  # its missions are called by the side's last radio or phone, and not from its own roof

    business: ClassVar[tuple[Business, ...]] = (DirectFire(),)

    def equip(self, content: Content) -> Content:
        post = None if self.radio else Post("west", LEVEL, fixed=True)
        tower = Guns("Zoo flak tower", 150, from_turn=0 if self.opening else self.from_turn, post=post)
        tower = replace(tower, pile=(7, 3), ranged_in=True, air_bursts=True, rule=INDIRECT)
        tower = replace(tower, note="With no mission, its three guns may fire over open sights instead.")
        army = content.scenario.sides[SIDE]
        army = replace(army, support=replace(army.support, batteries=(*army.support.batteries, tower)))
        return replace(content, scenario=replace(content.scenario, sides=content.scenario.sides | {SIDE: army}))

    def start(self, game: Battle) -> None:
        if not self.radio:
            batteries.change(game, _battery(game).id, post=bearing(game, next(iter(game.board.hexes)))[0])

    def opened(self, game: Battle) -> None:
        if self.opening:
            game.push(Call(_battery(game).id), OpeningFire(SIDE), OpeningEnds())

    def phase_begins(self, game: Battle) -> None:
        if game.state.phase == RALLY:
            game.state.notes.pop(FIRED, None)
            batteries.change(game, _battery(game).id, engaged=False)

    def fires_by_order(self, game: Battle, side: Side) -> bool:
        if action := _ordered(game, side, "fire"):
            game.push(first_fire.Watch())
            DirectFire().apply(game, side, action)
        return action is not None

    def pieces(self, game: Battle) -> tuple[str, ...]:
        return GUNS

    def show(self, game: Battle, side: Side | None) -> Iterator[Piece | Mark]:
        laid, fired = _acquisitions(game), game.state.notes.get(FIRED, ())
        detail = "Rate of fire 3, with HE and AP. It is off the map, never fails, and cannot be attacked."
        for number, gun in enumerate(GUNS, start=1):
            if side == SIDE:
                at = _battery(game).post or min(game.board.edge("west"))
                piece = Piece(gun, SIDE, "battery", at, GUN.label, f"Zoo tower's gun {number}", f"Zoo {number}")
                yield replace(piece, states=("fired",) * (gun in fired), detail=detail, art="aa", rule=DIRECT)
            if gun in laid and laid[gun][0] in game.board.places:
                loc, level = laid[gun]
                name = f"Acquired at −{level} by the Zoo tower's gun {number}"
                yield Mark("acquired", loc, f"−{level}", name, guns.ACQUIRED, SIDE, piece=gun)

    def advice(self, game: Battle, side: Side) -> Iterator[Action]:
        step = game.stack[-1]
        if isinstance(step, OpeningFire) or (isinstance(step, SideDecision) and step.occasion == "fire"):
            friends = {hex_of(unit.at) for unit in game.units(side)}
            for gun in ready(game, side)[:1]:
                targets = (loc for loc in _in_sight(game, side) if hex_of(loc) not in friends)
                found = (way for loc in targets for way in shots(game, side, gun, loc)[:1] if way[0] >= WORTH_FIRING)
                yield from (action for _, action, _ in sorted(found, key=lambda way: -way[0])[:1])
        elif isinstance(step, first_fire.FirstFire) and (way := _reaction(game, side)):
            engaged, clear = _battery(game).engaged, not game.at(way[1].target, side)
            if clear and way[0] >= WORTH_THE_MISSION / (1 + engaged):
                yield way[1]
        if isinstance(step, OpeningFire):
            yield END
