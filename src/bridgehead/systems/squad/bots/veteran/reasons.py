"""Why the veteran does what he does, in a sentence. Each says only what the side knows."""

import tomllib
from functools import cache
from typing import NamedTuple

from bridgehead.core.actions import Action
from bridgehead.core.views import Offer, Preview
from bridgehead.systems.squad import odds
from bridgehead.systems.squad.actions import Advance, EndPhase, Fight, Fire, HoldFire, Move, Rout, SetUp, Smoke
from bridgehead.systems.squad.armour.actions import Drive
from bridgehead.systems.squad.bots import firing, shots
from bridgehead.systems.squad.bots.veteran import marches
from bridgehead.systems.squad.bots.veteran.appraisal import Appraisal
from bridgehead.systems.squad.bots.worth import guns
from bridgehead.systems.squad.fire.shots import chance_of_check
from bridgehead.systems.squad.ordnance.actions import Molotov, Shoot
from bridgehead.systems.squad.phase import SideDecision
from bridgehead.systems.squad.reader import DATA
from bridgehead.systems.squad.state import MOVEMENT, PREP

# The outcomes that are worth quoting, the most telling first.
_OUTCOMES = {
    "kill": "of a kill",
    "check": "of a morale check or worse",
    "breach": "of a breach",
    "rallies": "to rally",
    "smoke": "of smoke",
    "eliminated": "of eliminating its target",
    "destroyed": "of destroying it",
    "to hit": "of a hit",
    "covered": "that the blast takes in the target",
}


class Case(NamedTuple):
    picture: Appraisal
    action: Action
    preview: Preview | None
    offer: Offer | None


@cache
def _maxims() -> dict[str, dict[str, str]]:
    return tomllib.loads((DATA / "hints.toml").read_text("utf-8"))


def why(case: Case) -> str:
    chance = _chance(case.preview)
    return sentence(f"{_clause(case).rstrip('.')}: there is {chance}" if chance else _clause(case))


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:].rstrip('.')}."


def _chance(preview: Preview | None) -> str:
    found = {one.outcome: one.fraction for one in (*preview.chances, *preview.effects)} if preview else {}
    name = next((name for name in _OUTCOMES if found.get(name)), None)
    return f"{_article(odds.percent(found[name]))} chance {_OUTCOMES[name]}" if name else ""


def _article(percent: str) -> str:
    return f"{'an' if percent[0] == '8' or percent in ('11%', '18%') else 'a'} {percent}"


def _clause(case: Case) -> str:
    picture, action = case.picture, case.action
    match action:
        case Move():
            return marches.of_move(picture, action)
        case Advance():
            return marches.of_advance(picture, action)
        case Rout():
            return marches.of_rout(picture, action)
        case Drive():
            return marches.of_drive(picture, action)
        case Smoke(target=to):
            return f"{marches.watchers(picture, to)} can fire on {picture.game.where(to)}, which your men have to enter"
        case Fire(target=at) | Molotov(target=at):
            return _target(picture, at)
        case Shoot(target=at) if at in picture.foes and not action.before and action.ammo not in ("smoke", "wp"):
            return _target(picture, at)
        case HoldFire() if picture.game.state.move and picture.game.state.phase == MOVEMENT:
            return _patience(picture)
        case Fight(attacks, hand_to_hand):
            return _maxims()["fight"]["none" if not attacks else "close" if hand_to_hand else "usual"]
        case SetUp(placements):
            return _maxims()["set-up"]["done" if not placements else "attack" if picture.attacking else "defence"]
        case EndPhase() if isinstance(picture.game.stack[-1], SideDecision):
            return _maxims()["end"].get(picture.game.state.phase, _maxims()["other"]["passive"])
    if maxim := _maxims()["actions"].get(str(action.__struct_config__.tag)):
        return maxim
    return fallback(case.offer, action == picture.seat.first_choice())


def fallback(offer: Offer | None, passive: bool) -> str:
    """For what a scenario's own rules bring in."""
    if passive:
        return _maxims()["other"]["passive"]
    return offer.note if offer and offer.note else _maxims()["other"]["special"]


def _target(picture: Appraisal, at: str) -> str:
    game, foe = picture.game, picture.foes.get(at)
    known = foe.known if foe else ()
    who = f"the {game.labels(known)} in {game.where(at)}" if known else f"the concealed stack in {game.where(at)}"
    steady = [unit for unit in known if unit.good_order and unit.on_foot]
    if game.state.phase == MOVEMENT:
        ground = " in the open" * picture.board.places[at].open
        return f"a shot at {who}, moving{ground}, is worth more than what these men could hit by waiting"
    if steady and picture.traps.is_cornered(steady[0]):
        return f"{who} would have nowhere to rout, so a break is as good as a kill"
    if known and all(unit.broken for unit in known):
        return f"more fire on {who} makes a rally unlikely, and may finish the job"
    if any(gun.flame for gun in guns(game, steady)):
        return f"the flamethrower with {who} should be stopped before it is used"
    standing = ", on an objective" * (at in game.state.control)
    if game.state.phase == PREP:
        return f"these men gain more by firing at {who}{standing}{',' * bool(standing)} than by moving"
    return f"nothing is saved by holding fire now, and the best target is {who}{standing}"


def _patience(picture: Appraisal) -> str:
    game = picture.game
    assert game.state.move
    found = shots.Range(picture).options([*picture.mine, *picture.vehicles], [game.state.move.at])
    if not found:
        return "none of your small arms has a shot at this stack, and no other weapon has one worth taking"
    value, shot = max(found, key=lambda option: option.value)
    best = f"the best shot has {_article(odds.percent(chance_of_check(game, shot)))} chance of a morale check"
    if value <= 0:
        return f"{best}, which does not pay for the risk to the firers, their weapons or their concealment"
    if value > firing.patience(picture, shot):
        return f"{best}, too little to give away a gun that lies in wait"
    return f"{best}, and the same men should do better against a later move or in the defensive fire phase"
