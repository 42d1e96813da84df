"""Drawing afresh all that one side does not know, from what it last saw."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from bridgehead.core.events import Side
from bridgehead.core.sampling import Sampler
from bridgehead.geometry.table.points import Point, ahead, around
from bridgehead.systems.platoon import spotting, support
from bridgehead.systems.platoon.battle import Battle
from bridgehead.systems.platoon.state import Stand

TRIES = 6
RINGS = 60


def redeal(game: Battle, side: Side, rng: Random) -> None:
    state, enemy, seed = game.state, game.enemy(side), rng.getrandbits(32)
    unseen = [stand.id for stand in game.present(enemy) if not stand.spotted]
    for name in unseen:
        last = state.seen[name]
        carrier = last.carrier if last.carrier in unseen else None
        fresh = Stand(name, enemy, last.type, last.group, last.at, last.facing, carrier)
        kept = {flag: getattr(last, flag) for flag in ("suppressed", "immobile", "fanatic", "panzerfaust")}
        state.stands[name] = replace(fresh, **kept)
    for work in [work for work in state.works.values() if work.side == enemy and not work.known]:
        state.works[work.id] = game.setting.works[work.id]
    if enemy in state.ready:
        _hide(game, side, unseen, seed)
        _shift_shelters(game, side)
    if enemy in state.registered:
        state.registered[enemy] = support.likely_points(game, enemy)
    if enemy in state.missions:
        state.missions[enemy] = replace(state.missions[enemy], at=rng.choice(game.scenario.objectives).at)


def _hide(game: Battle, side: Side, unseen: list[str], seed: int) -> None:
    """Each goes near where it was last known, somewhere that would explain its not being spotted if that is found."""
    state, watchers = game.state, game.stands(side)
    placed = [*watchers, *game.targets(side)]
    for stand in (state.stands[name] for name in unseen if not state.stands[name].carrier):
        dug = [work for work in state.works.values() if work.holder == stand.id and not work.known]
        room = None
        for tried, at in enumerate(_spots(game, stand, placed, Sampler(seed + int(stand.id[1:])))):
            room = at
            state.works.update({work.id: replace(work, at=at) for work in dug})
            if tried == TRIES or not spotting.spotted_by(game, replace(stand, at=at), watchers):
                break
        placed.append(game.change(stand.id, at=room or stand.at))


def _shift_shelters(game: Battle, side: Side) -> None:
    """A shelter that is still secret cannot be where the side would have found it."""
    works, finders = game.state.works, spotting.finders(game, side)
    for work in [work for work in works.values() if work.side != side and work.holder and not work.known]:
        clear = (at for at in around(work.at, 1.0, RINGS) if not spotting.gives_away(game, finders, at))
        works[work.id] = replace(work, at=next(clear, work.at))


def _spots(game: Battle, stand: Stand, placed: list[Stand], rng: Sampler) -> Iterator[Point]:
    going = game.going(stand)
    for spread in range(3, 120, 3):
        at = ahead(stand.at, rng.below(360), rng.below(spread))
        if game.fits(stand, at) and not game.in_the_way(stand, at, placed) and going.allows(at):
            yield at
