"""The command that checks a finished game's dice."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from bridgehead.cli.output import Json, print_json
from bridgehead.core import proof, saves
from bridgehead.core.errors import BridgeheadError


def verify(
    file: Annotated[Path, typer.Argument(help="The exported save of a finished game.")],
    dice_hash: Annotated[str | None, typer.Option("--hash", help="The hash that was shown at the start.")] = None,
    as_json: Json = False,
) -> None:
    """Check every roll of a finished game against its dice secret."""
    found = proof.verify(saves.read(file), dice_hash)
    if as_json:
        print_json(msgspec.to_builtins(found))
    elif found.faults:
        print(*found.faults, sep="\n")
    else:
        print(f"All {found.rolls:,} rolls ({found.dice:,} dice) follow from the game's secret.")
        advice = "as it was at the start" if dice_hash else "which must be the one that you saw at the start"
        print(f"The secret's hash is {found.dice_hash}, {advice}.")
    if found.faults:
        raise BridgeheadError("This game's dice do not check out.")
