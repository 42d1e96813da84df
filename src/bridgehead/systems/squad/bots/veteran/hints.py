"""A choice of the veteran's, laid out for a player."""

from bridgehead.core.actions import Action, verb
from bridgehead.core.bots import Hint, Seat
from bridgehead.core.game import Game
from bridgehead.core.views import Offer
from bridgehead.systems.squad.actions import (
    BYPASS,
    EXIT,
    Advance,
    Fight,
    Fire,
    Move,
    Rally,
    Rout,
    SetUp,
    Smoke,
)
from bridgehead.systems.squad.armour.actions import Drive
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.bots.regular import first_legal
from bridgehead.systems.squad.bots.veteran import play, reasons
from bridgehead.systems.squad.bots.veteran.appraisal import Appraisal

_USERS = ("units", "firers", "attackers", "unit", "leader", "weapon")  # the fields of an action that name its pieces
_PLACES = ("target", "to", "at")
_PACES = {"assault": "Assault move", "double": "Double-time", "dash": "Dash"}


def hint(seat: Seat) -> Hint:
    guess, picture = play.appraise(seat)
    return explain(guess, picture, first_legal(seat, guess, play.proposals(picture)))


def explain(guess: Game, picture: Appraisal, action: Action) -> Hint:
    game, side = picture.game, picture.seat.side
    pieces = _pieces(picture, action)
    offer = offer_of(guess, side, action, pieces)
    preview = guess.preview(action, side)
    path = offer.path if offer and offer.path else _path(game, action)
    named = (getattr(action, name, None) for name in _PLACES)
    at = next((loc for loc in (*named, *path[-1:], offer and offer.at) if loc in game.board.places), None)
    text = _text(game, action, at) or (offer.label if offer else preview.title if preview else "")
    text = text or verb(action).capitalize() + (f" at {game.where(at)}" if at else "")
    return Hint(action, text, reasons.why(reasons.Case(picture, action, preview, offer)), pieces, at, path)


def offer_of(guess: Game, side: str, action: Action, pieces: tuple[str, ...] = ()) -> Offer | None:
    """The button or place that a player would click for an action, if there is one."""
    prompt = guess.view(side).prompt
    offers = list(prompt.offers if prompt else ())
    if pieces:
        options = guess.options(pieces, side)
        offers += [*options.buttons, *(offer for mode in options.modes for offer in mode.offers)]
    return next((offer for offer in offers if offer.action == action), None)


def _pieces(picture: Appraisal, action: Action) -> tuple[str, ...]:
    """The units that act, and the weapons that they use."""
    ids = [uid for attack in action.attacks for uid in attack.attackers] if isinstance(action, Fight) else []
    for name in _USERS:
        value = getattr(action, name, None) or ()
        ids += [value] if isinstance(value, str) else value
    owners = {piece: unit.id for unit in picture.friends for piece in (unit.id, *unit.weapons)}
    coming = [uid for uid in ids if uid in picture.game.state.reserves]
    return tuple(dict.fromkeys((*(owners[p] for p in ids if p in owners), *(p for p in ids if p in owners), *coming)))


def _path(game: Battle, action: Action) -> tuple[str, ...]:
    steps = action.path if isinstance(action, Move | Drive) else (action.to,) if isinstance(action, Advance) else ()
    return tuple(step for step in steps if step.removesuffix(BYPASS) in game.board.places)


def _text(game: Battle, action: Action, at: str | None) -> str:
    """For the commonest actions, whose offers do not say who acts."""
    place = game.where(at) if at else ""

    def the(*ids: str) -> str:
        return f"the {game.labels(game.living(ids))}"

    match action:
        case Move(units, path, pace):
            return f"{_PACES.get(pace, 'Move')} {the(*units)} {'off the map' if path[-1] == EXIT else f'to {place}'}"
        case Advance(units, to):
            return f"Advance {the(*units)} {'off the map' if to == EXIT else f'into {place}'}"
        case Drive(unit, path) if place or EXIT in path:
            return f"Drive {the(unit)} {'off the map' if EXIT in path else f'to {place}'}"
        case Rout(unit, _, crawl):
            return f"{'Low crawl' if crawl else 'Rout'} {the(unit)} to {place}"
        case Rally(units):
            return f"Try to rally {the(*units)}"
        case Smoke(_, thrower):
            return f"Have {the(thrower)} throw smoke into {place}"
        case Fire(lane=lane):
            return f"Fire at {place}" + ", and lay a fire lane" * bool(lane)
        case SetUp(placements) if placements:
            return "Deploy as shown"
    return ""
