"""A side's view of the board. It starts empty, and gets only what that side may know."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress
from operator import attrgetter

from msgspec.structs import replace

from bridgehead.core.events import Side
from bridgehead.systems.squad import control, corrections, troops, victory
from bridgehead.systems.squad.battle import Battle, marker_id, signed
from bridgehead.systems.squad.board import Loc, altered_art
from bridgehead.systems.squad.content import PRESENCE, UnitType, WeaponType
from bridgehead.systems.squad.shown import Force, Mark, Moving, Piece, Shown
from bridgehead.systems.squad.state import ADVANCE, RALLY, SET_UP, Unit, Weapon

# Markers that would lie on top of a concealed stack, for anyone to see.
OUTWARD = ("pinned", "exhausted", "busy", "encircled", "moved", "hazard")
_FLAGS = (
    *("broken", "desperate", "disrupted", "berserk", "melee", "wounded", "heroic", "fanatic"),
    *OUTWARD,
    "reserved",
)
_flags_of = attrgetter(*_FLAGS)
GRADES = {"elite": "E", "first": "1", "second": "2", "conscript": "C"}


class _Faces:
    """What looks the same to whoever may see it. It is drawn once, however many sides look at a position."""

    def __init__(self, game: Battle) -> None:
        self._game = game
        self._units: dict[str, list[Piece]] = {}
        self.marks = tuple(_marks(game))
        self.control = control.shown(game)
        self.forces = {name: _force(game, name) for name in game.scenario.sides}

    def of(self, unit: Unit) -> list[Piece]:
        if unit.id not in self._units:
            self._units[unit.id] = _counters(self._game, unit)
        return self._units[unit.id]


def boards(game: Battle, sides: Iterable[Side | None]) -> list[Shown]:
    faces = _Faces(game)
    return [_board(game, side, faces) for side in sides]


def _board(game: Battle, side: Side | None, faces: _Faces) -> Shown:
    state = game.state
    orders = game.orders_of(side) if side else None
    setting_up = side is not None and state.phase == SET_UP and side == state.side
    extras = [thing for special in game.special for thing in special.show(game, side)]
    pieces = (*_pieces(game, side, faces), *(thing for thing in extras if isinstance(thing, Piece)))
    marks = (*faces.marks, *(thing for thing in extras if isinstance(thing, Mark)))
    return Shown(
        pieces={piece.id: piece for piece in pieces},
        marks={_key(mark): mark for mark in sorted(marks, key=_key)},
        control=faces.control,
        score=victory.score(game, side),
        forces=faces.forces,
        moving=_moving(game, side),
        zone=tuple(loc for loc in game.setting.zones[side] if "." not in loc) if side and setting_up else (),
        exits=tuple(sorted(game.setting.exits)),
        orders=replace(orders, units=dict(orders.units)) if orders else None,
        corrections={sort: dict(fields) for sort, fields in corrections.FIELDS.items()} if side else {},
        terrain=altered_art(game.board),
    )


def _key(mark: Mark) -> str:
    return f"{mark.kind}:{mark.side}:{'/'.join((mark.at, *mark.path))}{mark.piece}"


def stacks_unknown(game: Battle, owner: Side) -> dict[tuple[Loc, bool], list[Unit]]:
    """A side's concealed stacks on the map, by Location and whether they are the one moving."""
    moving = game.state.move.units if game.state.move else ()
    found: dict[tuple[Loc, bool], list[Unit]] = {}
    for unit in game.state.units.values():
        if unit.side == owner and unit.concealed and not unit.hidden:
            found.setdefault((unit.at, unit.id in moving), []).append(unit)
    return dict(sorted(found.items())) if owner in game.state.ready else {}


def outward_states(units: Sequence[Unit]) -> tuple[str, ...]:
    return tuple(flag for flag in OUTWARD if any(getattr(unit, flag) for unit in units))


def _pieces(game: Battle, side: Side | None, faces: _Faces) -> Iterator[Piece]:
    over = not game.stack
    # Sorted, since the order in which units came to be could tell of a secret deployment.
    for uid in sorted(game.state.units):
        unit = game.state.units[uid]
        if unit.side == side or over or not unit.concealed:
            for piece in faces.of(unit):
                yield _dressed(game, side, piece)
    for wid in sorted(game.state.weapons):
        weapon = game.state.weapons[wid]
        if weapon.at:
            nation = game.model(weapon).nation
            owner = next(name for name, army in game.scenario.sides.items() if army.nation == nation)
            yield _dressed(game, side, _weapon(game, weapon, owner, weapon.at, None))
    for owner in game.scenario.sides:
        for (loc, moving), units in stacks_unknown(game, owner).items() if owner != side and not over else ():
            states, detail = ("concealed", *outward_states(units)), "It may be any number of units, or a dummy."
            yield Piece(
                marker_id(owner, loc, moving),
                owner,
                "unknown",
                loc,
                "?",
                "concealed stack",
                "",
                0,
                states,
                None,
                detail,
            )


def counters(game: Battle, side: Side | None, unit: Unit) -> Iterator[Piece]:
    """A unit and its weapons."""
    return (_dressed(game, side, piece) for piece in _counters(game, unit))


def _counters(game: Battle, unit: Unit) -> list[Piece]:
    return [_unit(game, unit), *(_weapon(game, weapon, unit.side, unit.at, unit.id) for weapon in game.carried(unit))]


def _dressed(game: Battle, side: Side | None, piece: Piece) -> Piece:
    for special in game.setting.heeding["dress"]:
        piece = special.dress(game, side, piece)
    return piece


def _unit(game: Battle, unit: Unit) -> Piece:
    kind = game.type_of(unit)
    states = list(compress(_FLAGS, _flags_of(unit)))
    if (fanatic := troops.is_fanatic(game, unit)) and not unit.fanatic:
        states.append("fanatic")
    if unit.concealed and (unit.hidden or game.state.phase != SET_UP):
        states.insert(0, "hidden" if unit.hidden else "concealed")
    if unit.fired or (unit.used and game.state.phase != RALLY):
        states.append(f"{unit.fired}_fire" if unit.fired else "fired")
    if unit.acted and game.state.phase == ADVANCE:
        states.append("advanced")
    name = kind.name if kind.kind in ("hero", "dummy") else f"{kind.label} {kind.name}"
    level, detail = troops.morale(game, unit, fanatic), unit_detail(kind)
    corner, rule = kind.corner or GRADES.get(kind.grade, ""), "" if kind.rule.startswith("squad.") else kind.rule
    face = kind.label, name, corner, level, (*states, *unit.tags)
    return Piece(unit.id, unit.side, kind.kind, unit.at, *face, detail=detail, art=kind.art, rule=rule)


@lru_cache(maxsize=512)
def unit_detail(kind: UnitType) -> str:
    if kind.kind == "dummy":
        return "It looks like any concealed stack to the enemy."
    if kind.kind == "leader":
        return f"Morale {kind.morale}, leadership {signed(kind.leadership) if kind.leadership else 0}."
    traits = (
        (kind.assault_fire, "assault fire"),
        (kind.spray, "spraying fire"),
        (kind.smoke, f"smoke on {kind.smoke}"),
        (kind.inexperienced, "inexperienced"),
    )
    extras = "".join(f", {words}" for has, words in traits if has)
    reach = f", range {kind.range}" if kind.armed else " in close combat only"
    broken = f" ({kind.broken} when broken)" * (kind.kind != "hero" and kind.armed)
    return f"Firepower {kind.firepower}{reach}, morale {kind.morale}{broken}{extras}."


def _weapon(game: Battle, weapon: Weapon, side: Side, at: Loc, holder: str | None) -> Piece:
    model = game.model(weapon)
    flags = (
        (weapon.jammed, "jammed"),
        (weapon.fired, f"{weapon.fired}_fire"),
        (weapon.post, "fixed"),
        (not holder, "dropped"),
    )
    states = tuple(name for holds, name in flags if holds)
    corner = f"{model.firepower}-{model.range}"
    return Piece(
        weapon.id, side, model.kind, at, model.label, model.name, corner, 0, states, holder, _weapon_detail(model)
    )


@lru_cache(maxsize=512)
def _weapon_detail(model: WeaponType) -> str:
    rate = f", rate of fire {model.rate}" if model.rate else ""
    weight = f", weighs {model.portage}" if model.portage else ""
    fire = f"Firepower {model.firepower}, range {model.range}{rate}, fails" if model.firepower else "Fails"
    return f"{fire} on {model.breakdown}{weight}."


def _marks(game: Battle) -> Iterator[Mark]:
    state = game.state
    for marker in state.markers.values():
        yield Mark(marker.kind, marker.at, marker.label, marker.name, marker.rule)
    for target in game.setting.targets:
        if target.aim.count in PRESENCE and (hexes := tuple(loc for loc in target.places if "." not in loc)):
            rule, side = game.scenario.victory.rule, game.scenario.victory.side
            yield Mark("goal", hexes[0], "", f"Objective: {target.aim.text}", rule, side, area=hexes)
    for side, sniper in state.snipers.items():
        name = f"{side.capitalize()} sniper{', pinned' * sniper.pinned}: wakes on an enemy {sniper.number}"
        yield from (Mark("sniper", at, str(sniper.number), name, sniper.rule, side) for at in sniper.posts)
    for near, far in (*(breach.split("/") for breach in state.breaches), *state.gaps):
        yield Mark("breach", near, "", "Breach", "squad.charge.breach", None, (far,))
    for loc, power in state.residual.items():
        yield Mark("residual", loc, str(power), f"{power} residual firepower", "squad.fire.residual")
    for lane in state.lanes.values():
        name = f"Fire lane of {lane.firepower} firepower"
        yield Mark("lane", lane.origin, str(lane.firepower), name, "squad.fire.lane", None, lane.places)
    for loc in state.smoke:
        yield Mark("smoke", loc, "+2", "Smoke", "squad.smoke")
    for charge in state.charges:
        name = "Demolition charge, about to explode"
        yield Mark("charge", charge.target, "DC", name, "squad.charge.placed", charge.side, (charge.origin,))


def _force(game: Battle, side: Side) -> Force:
    def names(kinds: Sequence[str]) -> tuple[str, ...]:
        return tuple(f"{game.types[kind].label} {game.types[kind].name}" for kind in kinds)

    state, sniper = game.state, game.state.snipers.get(side)
    number = sniper.number if sniper else game.army(side).sniper * (state.phase == SET_UP)
    return Force(game.army(side).elr, number, names(state.lost.get(side, ())), names(state.left.get(side, ())))


def _moving(game: Battle, side: Side | None) -> Moving | None:
    move = game.state.move
    units = game.living(move.units) if move else []
    if move is None or not units:
        return None
    ids = {
        unit.id if unit.side == side or not unit.concealed else marker_id(unit.side, unit.at, True) for unit in units
    }
    return Moving(tuple(sorted(ids)), move.at, move.came_from, float(move.spent), move.pace, bool(move.vertices))
