"""Finding the shots that ordnance has, for the buttons, standing orders and random play."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Event, Side
from bridgehead.core.views import Offer
from bridgehead.systems.squad import troops
from bridgehead.systems.squad.armour import stance
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.board import Loc
from bridgehead.systems.squad.fire import first_fire, lines, shots
from bridgehead.systems.squad.ordnance import aiming, fausts, firing, guns, previews
from bridgehead.systems.squad.ordnance.actions import Shoot
from bridgehead.systems.squad.ordnance.aiming import GunShot
from bridgehead.systems.squad.state import DEFENSIVE, PREP, Unit, Weapon

Arm = tuple[Unit, Weapon]
Scored = tuple[float, GunShot]
HOPELESS = 0.01  # the merit below which a shot is not worth showing


def arms(game: Battle, units: Iterable[Unit], picked: Sequence[str] | None = None) -> Iterator[Arm]:
    """The weapons of these units that could roll to hit now. A unit that is picked brings them all."""
    armour = any(unit.vehicle and not unit.concealed for unit in game.state.units.values())
    for unit in units:
        if unit.broken:
            continue
        whole = picked is None or (unit.id in picked and not set(unit.weapons) & set(picked))
        for weapon in game.carried(unit):
            model = game.model(weapon)
            rolls = model.ordnance or (armour and model.kind == "mg")  # a machine gun rolls only against armour
            if rolls and (whole or weapon.id in (picked or ())) and not aiming.unready(game, unit, weapon):
                yield unit, weapon
        if (picked is None or unit.id in picked) and fausts.may_have(game, unit):
            faust = fausts.drawn(game, unit)
            if not aiming.unready(game, unit, faust):
                yield unit, faust


def within_reach(game: Battle, arm: Arm, places: Iterable[Loc]) -> Iterator[Loc]:
    at, reach, distance = arm[0].at, game.model(arm[1]).range, game.board.distance
    return (place for place in places if distance(at, place) <= reach)


def legal(game: Battle, side: Side, actions: Iterable[Shoot]) -> Iterator[GunShot]:
    for action in actions:
        try:
            yield aiming.plan(game, side, action)
        except IllegalAction:
            continue


def _is_seen(game: Battle, origin: Loc, target: Loc) -> bool:
    move = lines.motion_at(game, target)
    if move:
        return lines.sees_mover(game, origin, move)
    skirting = any(stance.corners(unit) for unit in game.at(target))
    return lines.sight(game, origin, target).clear if skirting else game.board.sees(origin, target)


def _base(game: Battle, arm: Arm, target: Loc, *, openly: bool = False) -> Shoot | None:
    """A shot with its leader or spotter, if the target can be seen at all. `openly` leaves out concealed helpers."""
    unit, weapon = arm
    model = game.model(weapon)
    action = Shoot(weapon.id if weapon.id in unit.weapons else unit.id, target)
    if game.board.distance(unit.at, target) > model.range:
        return None
    if _is_seen(game, unit.at, target):
        beside = (other for other in game.at(unit.at, unit.side) if not (openly and other.concealed))
        leader = troops.best_leader(game, (u for u in beside if aiming.can_direct(game, unit, model, u, action.weapon)))
        return replace(action, helper=leader.id) if leader and troops.leadership(game, leader) < 0 else action
    if not guns.takes_spotter(model):
        return None
    near = [other for other in game.units(unit.side) if aiming.can_spot(game, unit, other, weapon.id)]
    seeing = (other for other in near if not (openly and other.concealed) and _is_seen(game, other.at, target))
    spotter = min(seeing, key=lambda other: (weapon.id not in other.used, other.concealed), default=None)
    return replace(action, helper=spotter.id) if spotter else None


def candidates(game: Battle, arm: Arm, target: Loc, *, openly: bool = False) -> Iterator[Shoot]:
    """The ways worth considering to fire a weapon at what the enemy shows in a Location."""
    found = _ways(game, arm, target, openly)
    if aiming.TUBES not in game.model(arm[1]).traits:
        return found
    return (replace(action, single=single) for action in found for single in (False, True))


def _ways(game: Battle, arm: Arm, target: Loc, openly: bool) -> Iterator[Shoot]:
    unit, weapon = arm
    model = game.model(weapon)
    shown = [u for u in shots.victims(game, unit.side, target) if u.side != unit.side and not u.hidden]
    known = [other for other in shown if other.vehicle and not other.concealed]
    if not (known or guns.is_heavy(model) or model.kind == "launcher"):
        return
    if (base := _base(game, arm, target, openly=openly)) is None:
        return
    masked = any(other.concealed for other in shown)
    men = masked or any(map(lines.on_foot, shown))
    kinds = [kind.ammo for kind in guns.rounds(game, weapon) if kind.ammo not in ("smoke", "illumination")]
    for ammo in kinds:
        for vehicle in known if model.kind != "mortar" else ():
            yield replace(base, aim="vehicle", ammo=ammo, vehicle=vehicle.id)
            if ammo == ("ap" if "ap" in kinds else kinds[0]):
                yield replace(base, aim="vehicle", ammo=ammo, vehicle=vehicle.id, immobilise=True)
        if (
            men
            and model.kind in ("gun", "launcher")
            and (ammo in ("he", "heat") or (ammo == "ap" and "he" not in kinds))
        ):
            yield replace(base, ammo=ammo)
        if ammo == "he" and guns.is_heavy(model):
            yield replace(base, aim="area")
        if masked and ammo == "ap" and model.kind == "gun" and game.may_mask_vehicle(game.enemy(unit.side)):
            yield replace(base, aim="vehicle", ammo=ammo)


def ranked(game: Battle, side: Side, able: Iterable[Arm], target: Loc) -> list[GunShot]:
    """The shots that could do something, best first. Only a gun's best is kept even if it is hopeless."""
    found: list[Scored] = []
    for arm in able:
        planned = legal(game, side, candidates(game, arm, target))
        found += _pruned(game, sorted(((merit(game, shot), shot) for shot in planned), key=lambda pair: -pair[0]))
    return [shot for _, shot in sorted(found, key=lambda pair: -pair[0])]


def _pruned(game: Battle, scored: Sequence[Scored]) -> Iterator[Scored]:
    """One weapon's real alternatives: for each way to aim, the best round, and if that is scarce, the next best too."""
    settled = set()
    for number, (value, shot) in enumerate(scored):
        action = shot.lay.action
        way = action.aim, action.vehicle, action.immobilise, action.single
        if way in settled or (value < HOPELESS and (number or not guns.is_heavy(shot.lay.model))):
            continue
        if action.immobilise and any(_outdoes(game, other, shot) for _, other in scored[:number]):
            continue
        if not shot.aiming.depletion:
            settled.add(way)
        yield value, shot


def _outdoes(game: Battle, one: GunShot, other: GunShot) -> bool:
    """Whether a shot with plentiful ammunition is likelier to do harm than another."""
    first, second = (previews.success(previews.outcomes(game, shot)) for shot in (one, other))
    return not one.aiming.depletion and first > second


def merit(game: Battle, shot: GunShot) -> float:
    value = previews.worth(game, shot)
    if shot.victim is None and shot.lay.action.aim == "vehicle":
        return value / 10 * (1 + 20 * bool((move := lines.reacting(game, shot.lay.side)) and move.pace == "drive"))
    # A vehicle is worth more than a morale check, and a rate of fire is worth more shots.
    return value * (2 if shot.victim and shot.victim.vehicle else 1) * (1 + shot.rate / 6)


def holders(game: Battle, side: Side, pieces: Sequence[str]) -> list[Unit]:
    return [unit for unit in game.units(side) if unit.id in pieces or not set(unit.weapons).isdisjoint(pieces)]


def offers_at(game: Battle, side: Side, pieces: Sequence[str], target: Loc) -> Iterator[tuple[bool, Offer]]:
    for shot in ranked(game, side, arms(game, holders(game, side, pieces), pieces), target):
        weighty = guns.is_heavy(shot.lay.model) or shot.lay.action.aim == "vehicle"
        yield weighty and not shot.lay.intensive, previews.offer(game, shot)


def targets(game: Battle, side: Side) -> list[Loc]:
    move = lines.reacting(game, side)
    return [move.at] if move else game.apparent(game.enemy(side))


def fire_by_order(game: Battle, side: Side) -> bool:
    """Standing orders never risk intensive fire, and keep rockets for vehicles."""
    move = game.state.move
    eager = [unit for unit in game.units(side) if first_fire.order_for(game, unit).do == "fire"]
    if not (move and eager) or all(unit.broken for unit in game.living(move.units)):
        return False
    for shot in ranked(game, side, arms(game, eager), move.at):
        lay = shot.lay
        share = previews.success(previews.as_if_plentiful(game, shot))
        wasteful = lay.intensive or (lay.model.kind == "launcher" and lay.action.aim != "vehicle")
        if share and not wasteful and 100 * share >= first_fire.order_for(game, lay.unit).odds:
            game.push(first_fire.Watch())
            game.emit(
                Event("orders", "squad.orders", f"The {side.capitalize()}s fire by standing order.", side, only=side)
            )
            firing.shoot(game, side, lay.action)
            return True
    return False


def wall_shots(game: Battle, arm: Arm) -> Iterator[GunShot]:
    unit, weapon = arm
    if game.model(weapon).kind != "gun" or lines.reacting(game, unit.side):
        return iter(())
    seen = game.board.outlook(unit.at)
    facing = (pair for pair in game.board.walls() if seen[pair[0]] and aiming.faces(unit.at, *pair))
    return legal(game, unit.side, (Shoot(weapon.id, behind, "wall", before=before) for before, behind in facing))


def screens(game: Battle, arm: Arm, places: Iterable[Loc]) -> Iterator[GunShot]:
    bases = filter(None, (_base(game, arm, at) for at in places))
    return legal(game, arm[0].side, (replace(base, aim="area", ammo="smoke") for base in bases))


def has_smoke(game: Battle, weapon: Weapon) -> bool:
    return game.state.phase in (PREP, DEFENSIVE) and any(kind.ammo == "smoke" for kind in guns.rounds(game, weapon))
