"""Ordnance as part of the decisions to fire."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from bridgehead.core.actions import Action
from bridgehead.core.events import Side, total
from bridgehead.core.views import Mode, Offer, Options, Preview
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.business import Business
from bridgehead.systems.squad.fire import bounding, first_fire, lines, phases
from bridgehead.systems.squad.fire.skill import BORE_SIGHT
from bridgehead.systems.squad.ordnance import aiming, firing, guns, previews
from bridgehead.systems.squad.ordnance.actions import Shoot
from bridgehead.systems.squad.ordnance.aiming import GunShot
from bridgehead.systems.squad.ordnance.shooting import (
    HOPELESS,
    Arm,
    arms,
    candidates,
    has_smoke,
    holders,
    legal,
    merit,
    ranked,
    screens,
    targets,
    wall_shots,
    within_reach,
)
from bridgehead.systems.squad.state import ADVANCING, MOVEMENT, PREP, Unit

SMOKE_RANGE = 16  # the farthest that smoke is offered; the gate allows more
TRIED = 6  # weapons, and targets for each, in a sample of choices


def _may_have_mortar(game: Battle, side: Side) -> bool:
    """Whether a mortar is unaccounted for, which any unit that sees the enemy might be spotting for."""
    unseen = (weapon for unit in game.units(side) if unit.concealed for weapon in game.carried(unit))
    if not any(guns.takes_spotter(game.model(weapon)) for weapon in unseen):
        return False
    places = game.apparent(game.enemy(side))
    return any(game.board.outlook(at).takes_in(places) for at in game.apparent(side))


def _movers(game: Battle, side: Side) -> list[Unit]:
    """The side's units that may fire now: in its own movement phase, only a vehicle under way."""
    if game.state.phase != MOVEMENT or side != game.state.side:
        return game.units(side)
    return bounding.driver(game)


def _has_shot(game: Battle, arm: Arm, places: Sequence[Loc], *, openly: bool = False) -> bool:
    """A light weapon that is hopeless has none. `openly` judges that as the enemy would."""
    near = within_reach(game, arm, places)
    found = (shot for at in near for shot in legal(game, arm[0].side, candidates(game, arm, at, openly=openly)))
    return any(guns.is_heavy(shot.lay.model) or merit(game, _apparent(shot)) >= HOPELESS for shot in found)


def _worth_trying(game: Battle, arm: Arm, places: Sequence[Loc]) -> Iterable[Loc]:
    """For a sample, which may pass over a vehicle that shows only at a corner of its hex."""
    if game.state.move or guns.takes_spotter(game.model(arm[1])):
        return places
    return filter(game.board.outlook(arm[0].at).__getitem__, places)


def _apparent(shot: GunShot) -> GunShot:
    """A shot without the modifiers that its target cannot know of."""
    secret = total(term for term in shot.modifiers if term.rule in first_fire.SECRET_TERMS)
    if any(term.rule == BORE_SIGHT for term in shot.modifiers):  # which has taken the place of any acquisition
        secret += guns.acquisition(shot.lay.unit, shot.lay.weapon, shot.lay.action.target)
    return shot._replace(aiming=shot.aiming._replace(modifier=shot.aiming.modifier - secret))


def _is_worth_asking(game: Battle, arm: Arm, target: Loc) -> bool:
    if not (least := first_fire.order_for(game, arm[0]).odds):
        return _has_shot(game, arm, [target], openly=True)
    found = legal(game, arm[0].side, candidates(game, arm, target, openly=True))
    return any(100 * previews.success(previews.as_if_plentiful(game, _apparent(shot))) >= least for shot in found)


class Shooting(Business):
    occasions = ("fire", "first_fire", "move")
    actions = (Shoot,)

    def pending(self, game: Battle, side: Side) -> bool:
        if game.state.phase != MOVEMENT:
            if game.state.phase != ADVANCING and _may_have_mortar(game, side):
                return True
            able = arms(game, game.known(side))
            places = targets(game, side)
            return any(
                (game.state.phase == PREP and (has_smoke(game, arm[1]) or any(wall_shots(game, arm))))
                or _has_shot(game, arm, places, openly=True)
                for arm in able
            )
        move = lines.reacting(game, side)
        if move is None or game.state.holding or not game.living(move.units):
            return False
        asking = (unit for unit in game.known(side) if first_fire.order_for(game, unit).do == "ask")
        return any(_is_worth_asking(game, arm, move.at) for arm in arms(game, asking))

    def pieces(self, game: Battle, side: Side) -> Iterator[str]:
        return self.other_pieces(game, side, ())

    def other_pieces(self, game: Battle, side: Side, listed: Collection[str]) -> Iterator[str]:
        places = targets(game, side)
        armour = [at for at in places if any(unit.vehicle for unit in game.at(at))]
        for arm in arms(game, (unit for unit in _movers(game, side) if unit.id not in listed)):
            marks = armour if game.model(arm[1]).kind == "mg" else places
            if has_smoke(game, arm[1]) or _has_shot(game, arm, marks) or any(wall_shots(game, arm)):
                yield arm[0].id

    def offers(self, game: Battle, side: Side) -> Iterator[Offer]:
        """In first fire, each weapon's usual shot."""
        move = lines.reacting(game, side)
        for arm in arms(game, game.units(side)) if move else ():
            for shot in ranked(game, side, [arm], move.at if move else "")[:1]:
                if shot.lay.model.kind != "launcher" or shot.lay.action.aim == "vehicle":
                    yield previews.offer(game, shot, on_map=False)

    def choices(self, game: Battle, side: Side) -> Iterator[Action]:
        """A shot or two of the first weapon that has any, from a varied start."""
        if not (units := _movers(game, side)):
            return
        places = targets(game, side)
        rng = game.sampler(len(units) + len(places))
        for arm in islice(arms(game, rng.turned(units)), TRIED):
            near = list(islice(within_reach(game, arm, rng.turned(places)), TRIED))
            aimed = (
                action for at in _worth_trying(game, arm, near) for action in rng.turned([*candidates(game, arm, at)])
            )
            shots = [*islice(legal(game, side, aimed), 1), *islice(wall_shots(game, arm), 1)]
            if has_smoke(game, arm[1]):
                shots += islice(screens(game, arm, near), 1)
            if shots:
                yield from (shot.lay.action for shot in shots)
                return

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        units = [unit for unit in holders(game, side, pieces) if unit in _movers(game, side)]
        modes = []
        able = list(arms(game, units, pieces))
        walls = tuple(previews.offer(game, shot) for arm in able for shot in wall_shots(game, arm))
        modes.append(Mode("breach", "Shell a wall", "Pick the hex behind the wall.", aiming.WALL, walls))
        for arm in [arm for arm in able if has_smoke(game, arm[1])][:1]:
            near = (at for at in game.board.hexes if game.board.distance(at, arm[0].at) <= SMOKE_RANGE)
            offers = tuple(previews.offer(game, shot) for shot in screens(game, arm, near))
            modes.append(
                Mode("smoke", "Fire smoke", "It is thickest if fired first in prep fire.", aiming.SMOKE, offers)
            )
        for unit, weapon in able if game.scenario.conditions.night else ():
            near = (at for at in game.board.hexes if game.board.distance(at, unit.at) <= SMOKE_RANGE)
            if any(kind.ammo == "illumination" for kind in guns.rounds(game, weapon)):
                flares = legal(game, side, (Shoot(weapon.id, at, "area", "illumination") for at in near))
                offers = tuple(previews.offer(game, shot) for shot in flares)
                modes.append(Mode("flare", "Fire a flare", "It lights all within 6 hexes.", aiming.SMOKE, offers))
        return Options(tuple(mode for mode in modes if mode.offers))

    def attempt(self, game: Battle, side: Side, pieces: tuple[str, ...], place: str, mode: str) -> Action | None:
        """A gun's shot, so that the gate can say why it has none."""
        units = [unit for unit in holders(game, side, pieces) if unit in _movers(game, side)]
        gun = next((w for unit in units for w in game.carried(unit) if guns.is_heavy(game.model(w))), None)
        if mode not in ("fire", "smoke", "breach", "flare") or not units:
            return None
        game.require_place(place)
        if mode == "fire" and (found := phases.offers_at(game, side, pieces, place)):
            return found[0].action
        if gun is None:
            return None
        if mode == "breach":
            shot = next(
                (s for arm in arms(game, units) for s in wall_shots(game, arm) if s.lay.action.target == place), None
            )
            return shot.lay.action if shot else Shoot(gun.id, place, "wall")
        if mode != "fire":
            return Shoot(gun.id, place, "area", "smoke" if mode == "smoke" else "illumination")
        return Shoot(gun.id, place, "area" if game.model(gun).kind == "mortar" else "infantry")

    def preview(self, game: Battle, side: Side, action: Action) -> Preview:
        assert isinstance(action, Shoot)
        return previews.preview(game, aiming.plan(game, side, action))

    def check(self, game: Battle, side: Side, action: Action) -> None:
        assert isinstance(action, Shoot)
        aiming.plan(game, side, action)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        assert isinstance(action, Shoot)
        firing.shoot(game, side, action)
