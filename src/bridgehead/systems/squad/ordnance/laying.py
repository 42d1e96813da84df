"""Pointing guns without firing them, and bore sighting."""

from collections.abc import Collection, Iterator, Sequence
from random import Random

from msgspec.structs import replace

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Event, Side
from bridgehead.core.views import Mode, Offer, Options
from bridgehead.geometry import hexgrid
from bridgehead.systems.squad import concealment
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Loc, hex_of
from bridgehead.systems.squad.business import Business
from bridgehead.systems.squad.fire import arcs, firepower, mounts, resolve
from bridgehead.systems.squad.fire.skill import BORE_SIGHT
from bridgehead.systems.squad.ordnance import guns
from bridgehead.systems.squad.ordnance.actions import BoreSight, Traverse
from bridgehead.systems.squad.ordnance.shooting import holders
from bridgehead.systems.squad.state import SET_UP, Unit, Weapon

REACH = 16


def _turnable(game: Battle, unit: Unit) -> Weapon | None:
    """A unit's gun, if it could be turned now."""
    gun = guns.served(game, unit)
    if gun is None or unit.aboard or mounts.laying(gun).limbered:
        return None
    if game.state.phase == SET_UP:
        return gun
    return None if firepower.unfit(game, unit) or unit.pinned or unit.used or gun.fired or gun.moved else gun


def _ahead(game: Battle, loc: Loc, facing: int) -> Loc | None:
    """The hex two away along a hexspine."""
    name = hexgrid.name_of(hexgrid.step(hexgrid.step(hexgrid.node(hex_of(loc)), facing - 1), facing))
    return name if name in game.board.hexes else None


class Traversing(Business):
    occasions = ("setup", "fire")
    actions = (Traverse,)

    def choices(self, game: Battle, side: Side) -> list[Action]:
        if game.state.phase == SET_UP:
            return []
        able = [(unit, weapon) for unit in game.units(side) if unit.weapons and (weapon := _turnable(game, unit))]
        rng = game.sampler(len(able))
        return [Traverse(w.id, (mounts.facing(game, unit, w) + 1 + rng.below(5)) % 6) for unit, w in rng.some(able, 1)]

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        for unit in holders(game, side, pieces):
            if weapon := _turnable(game, unit):
                what = game.model(weapon).label
                note = "" if game.state.phase == SET_UP else "In place of firing it."
                ways = [
                    (way, _ahead(game, unit.at, way)) for way in range(6) if way != mounts.facing(game, unit, weapon)
                ]
                offers = [
                    Offer(f"Point the {what} {arcs.COMPASS[way]}", Traverse(weapon.id, way), mounts.RULE, note, at)
                    for way, at in ways
                ]
                mode = Mode(
                    "traverse",
                    f"Turn the {what}",
                    f"Pick a direction. {note}".strip(),
                    mounts.RULE,
                    tuple(o for o in offers if o.at),
                )
                return Options((mode,), tuple(offer for offer in offers if not offer.at))
        return Options()

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        for unit in holders(game, side, pieces) if mode == "traverse" else ():
            game.require_place(place)
            if weapon := _turnable(game, unit):
                return Traverse(weapon.id, arcs.turn_to(unit.at, mounts.facing(game, unit, weapon), place)[0])
        return None

    def check(self, game: Battle, side: Side, action: Action) -> None:
        assert isinstance(action, Traverse)
        unit = game.holder(side, action.weapon)
        weapon = _turnable(game, unit)
        if weapon is None or weapon.id != action.weapon:
            reason = "A gun is turned in place of firing, by a crew that is fit to fire it."
            raise IllegalAction(reason, mounts.RULE)
        if action.facing == mounts.facing(game, unit, weapon):
            raise IllegalAction(f"It points {arcs.COMPASS[action.facing]} already.", mounts.RULE)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        assert isinstance(action, Traverse)
        unit, weapon = game.holder(side, action.weapon), game.state.weapons[action.weapon]
        if game.state.phase != SET_UP:
            concealment.reveal_if_watched(game, [unit], "Turning a gun")
            resolve.use(game, unit, weapon.id)
            game.change_weapon(weapon.id, fired=resolve.mark_for(game, side))
            mounts.relay(game, weapon.id, strained=True)
            guns.forget(game, weapon.id)
        what = game.model(weapon).label
        game.tell(game.state.units[unit.id], "weapon", mounts.RULE, f"points its {what} {arcs.COMPASS[action.facing]}.")
        mounts.point(game, unit, weapon, action.facing)


def can_be_sighted(game: Battle, unit: Unit, weapon: Weapon) -> bool:
    model = game.model(weapon)
    if unit.vehicle:
        return guns.is_heavy(model) and (unit.vehicle.immobile or unit.vehicle.dug_in)
    return model.heavy and not unit.aboard


def sights(game: Battle, side: Side) -> list[tuple[str, str, str]]:
    """The side's bore sights whose weapons are still where they were sighted."""
    standing = (
        {wid: unit.at for unit in game.units(side) for wid in unit.weapons} if game.state.gunfire.bore_sights else {}
    )
    return [sight for sight in game.state.gunfire.bore_sights if standing.get(sight[0]) == sight[1]]


def _may_add(game: Battle, unit: Unit, wid: str) -> bool:
    """A vehicle's gun is outside its side's allowance."""
    counted = (other for other, _, _ in sights(game, unit.side) if not game.model(game.state.weapons[other]).mount)
    return unit.vehicle is not None or sum(other != wid for other in counted) < game.army(unit.side).gunnery.bore_sights


def _set(game: Battle, wid: str, *sight: tuple[str, str, str]) -> None:
    kept = (other for other in game.state.gunfire.bore_sights if other[0] != wid)
    game.state.gunfire = replace(game.state.gunfire, bore_sights=tuple(sorted((*kept, *sight))))


def tidy(game: Battle, gone: Collection[Loc] = ()) -> None:
    """A weapon is no longer sighted once it has been moved, or its Location is gone."""
    valid = sorted(sight for side in game.scenario.sides for sight in sights(game, side) if sight[2] not in gone)
    if len(valid) < len(game.state.gunfire.bore_sights):
        game.state.gunfire = replace(game.state.gunfire, bore_sights=tuple(valid))


def redeal(game: Battle, side: Side, rng: Random) -> None:
    enemy = game.enemy(side)
    game.state.gunfire = replace(game.state.gunfire, bore_sights=tuple(sights(game, side)))
    units = sorted(game.units(enemy), key=lambda unit: unit.id) if enemy in game.state.ready else []
    able = [(unit, weapon) for unit in units for weapon in game.carried(unit) if can_be_sighted(game, unit, weapon)]
    for unit, weapon in rng.sample(able, min(len(able), game.army(enemy).gunnery.bore_sights)):
        guess = game.board.offset(hex_of(unit.at), rng.randrange(6), rng.randint(2, 6))
        if _reaches(game, unit, guess):
            _set(game, weapon.id, (weapon.id, unit.at, guess))


def _reaches(game: Battle, unit: Unit, target: Loc) -> bool:
    return 0 < game.board.distance(unit.at, target) <= REACH and game.board.sees(unit.at, target)


class BoreSighting(Business):
    occasions = ("setup",)
    actions = (BoreSight,)
    weight = 4

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        modes, buttons, sighted = [], [], [wid for wid, _, _ in sights(game, side)]
        for unit, weapon in self._able(game, holders(game, side, pieces)):
            label = game.model(weapon).label
            if weapon.id in sighted:
                buttons.append(Offer(f"Clear the {label}'s bore sight", BoreSight(weapon.id), BORE_SIGHT))
            elif not _may_add(game, unit, weapon.id):
                continue
            places = (at for at in game.board.hexes if _reaches(game, unit, at))
            offers = tuple(Offer(f"Bore sight {at}", BoreSight(weapon.id, at), BORE_SIGHT, at=at) for at in places)
            note = "Its fire at one secret Location is at −2, until it moves."
            modes.append(Mode(f"bore:{weapon.id}", f"Bore sight the {label}", note, BORE_SIGHT, offers))
        return Options(tuple(modes), tuple(buttons))

    def _able(self, game: Battle, units: Sequence[Unit]) -> Iterator[tuple[Unit, Weapon]]:
        return ((unit, w) for unit in units for w in game.carried(unit) if can_be_sighted(game, unit, w))

    def choices(self, game: Battle, side: Side) -> Iterator[Action]:
        if game.army(side).gunnery.bore_sights and not sights(game, side):
            for unit, weapon in list(self._able(game, game.units(side)))[:1]:
                ahead = (game.board.offset(hex_of(unit.at), way, 2) for way in range(6))
                yield from (BoreSight(weapon.id, at) for at in ahead if _reaches(game, unit, at))

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        return BoreSight(mode.removeprefix("bore:"), place) if mode.startswith("bore:") else None

    def check(self, game: Battle, side: Side, action: Action) -> None:
        assert isinstance(action, BoreSight)
        unit, limit = game.holder(side, action.weapon), game.army(side).gunnery.bore_sights
        if not can_be_sighted(game, unit, game.state.weapons[action.weapon]):
            reason = "Only a gun, a mortar, a medium or heavy machine gun, or an immobile tank's gun is bore sighted."
            raise IllegalAction(reason, BORE_SIGHT)
        if action.target:
            game.require_place(action.target)
            if not _may_add(game, unit, action.weapon):
                game.forbid(f"The {side.capitalize()}s may bore sight {limit or 'none'} of their weapons.", BORE_SIGHT)
            if not _reaches(game, unit, action.target):
                game.forbid(f"A weapon is sighted on another hex that it can see, within {REACH}.", BORE_SIGHT)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        assert isinstance(action, BoreSight)
        unit, label = game.holder(side, action.weapon), game.model(game.state.weapons[action.weapon]).label
        tidy(game)
        _set(game, action.weapon, *[(action.weapon, unit.at, action.target)] * bool(action.target))
        text = f"The {label} in {game.where(unit.at)} is bore sighted on {action.target or 'nothing'}."
        game.emit(Event("setup", BORE_SIGHT, text, side, only=side))
