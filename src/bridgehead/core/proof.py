"""Checking a finished game's rolls against its dice secret. No rules are run."""

import hashlib

from msgspec import Struct

from bridgehead.core.dice import OPEN, Keyed
from bridgehead.core.errors import BadOption
from bridgehead.core.saves import Save

FAULTS_KEPT = 100


class Proof(Struct, frozen=True):
    dice_hash: str
    rolls: int
    dice: int
    unlogged: int  # dice that the game drew and the log does not show
    faults: tuple[str, ...]


def verify(save: Save, dice_hash: str | None = None) -> Proof:
    """Work every logged die out again. `dice_hash` is the hash that the players were shown at the start."""
    table = save.snapshot.table
    source, drawn = table.dice.source, table.dice.drawn
    if not isinstance(source, Keyed):
        raise BadOption("This game's dice were typed in or scripted, so there is no secret to check them against.")
    if table.waiting or save.snapshot.pause:
        raise BadOption("This game is not over. Its dice can be checked when it is, and the secret is shown.")
    own_hash, faults = hashlib.sha256(source.secret).hexdigest(), []
    if dice_hash is not None and dice_hash.strip().lower() != own_hash:
        faults.append("The secret in this file is not the one whose hash was shown at the start.")
    used: dict[tuple[str, int], int] = {}  # the action in which each die was rolled
    rolls = 0
    for number, frame in enumerate(save.history):
        # Each side may get its own account of one roll.
        for roll in dict.fromkeys(roll for event in frame.events for roll in event.rolls):
            stream, rolls = roll.stream or OPEN, rolls + 1
            places = [(stream, roll.index + n) for n in range(len(roll.dice))]
            due = tuple(source.die(*place, max(roll.faces, 1)) for place in places)
            what = f"Action {number}: the roll for {roll.purpose[:80]!r}"
            if roll.dice != due:
                faults.append(f"{what} shows {_pips(roll.dice)}, but the secret gives {_pips(due)}.")
            elif any(not 0 <= index < drawn.get(stream, 0) for _, index in places):
                faults.append(f"{what} uses dice that the game never drew.")
            elif any(used.get(place, number) != number for place in places):
                faults.append(f"{what} uses dice that were rolled before.")
            used |= dict.fromkeys(places, number)
    unlogged = sum(drawn.values()) - sum(0 <= index < drawn.get(stream, 0) for stream, index in used)
    if unlogged:
        faults.insert(0, f"The log leaves out {unlogged:,} of the {sum(drawn.values()):,} dice that the game drew.")
    return Proof(own_hash, rolls, len(used), unlogged, tuple(faults[:FAULTS_KEPT]))


def _pips(dice: tuple[int, ...]) -> str:
    return "-".join(map(str, dice[:20]))
