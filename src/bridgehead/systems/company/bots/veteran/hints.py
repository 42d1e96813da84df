"""Hints: the veteran's choice, with a name, a reason and its place on the table."""

from collections import Counter
from math import dist

from bridgehead.core.actions import Action
from bridgehead.core.bots import Hint, Seat
from bridgehead.core.game import Game
from bridgehead.core.views import Prompt
from bridgehead.geometry.table.points import Point, middle, place
from bridgehead.systems.company import arrivals, artillery, orders, zones
from bridgehead.systems.company.actions import (
    Bombard,
    Charge,
    Choose,
    Deploy,
    Done,
    Face,
    Fire,
    Hold,
    Move,
    Order,
    Propose,
    Put,
)
from bridgehead.systems.company.battle import Battle
from bridgehead.systems.company.bots.ground import Gunnery
from bridgehead.systems.company.bots.picture import Picture, Role
from bridgehead.systems.company.bots.veteran.outlook import Outlook
from bridgehead.systems.company.bots.veteran.player import advise
from bridgehead.systems.company.holding import WHERE
from bridgehead.systems.company.state import Team, Token
from bridgehead.systems.company.words import counted, listed

# For the plain answer, where its button says too little. By the kind of prompt.
KEEPING = {
    "plan": "Agree to these terms",
    "objective": "Leave the objectives where they are",
    "mines": "Leave the minefields where they are",
    "ranged-in": "Leave the Ranged In markers where they are",
    "hold": "Hold back no other unit",
    "setup": "Finish deploying",
    "ambush": "Keep the ambush hidden",
    "flak": "Hold your anti-aircraft fire",
    "shift": "Leave the teams where they are",
}
# Why to take the plain answer, by the kind of prompt.
USUAL = {
    "plan": "The terms and the ready force make a playable game as they stand.",
    "report": "Only the players at the table know the result, so enter or confirm what happened there.",
    "objective": "Counting the Attacker's march and the bad going on the way, no other place suits you better.",
    "mines": "They lie across the straight approaches to the objectives.",
    "ranged-in": "They mark ground that the enemy must hold or cross, and fire on a marker needs no roll to range in.",
    "hold": "The troops that hold ground start on the table, and no other unit would gain more by hiding.",
    "setup": "No unit would gain much by starting anywhere else.",
    "ambush": "No place offers a volley good enough to give the ambush away for.",
    "withdraw": "Of the units that may leave, it does least to hold the objectives.",
    "entrance": "That is the nearer way to the objective in most danger.",
    "move": "No unit that is still free to move would gain enough by it.",
    "flak": "A team that fires at aircraft loses its next shot, and has better uses for it.",
    "fire": "No shot is left that is worth taking; a unit that holds its fire and keeps still is gone to ground.",
    "assault": "No charge would gain more than it costs, and no tank has a safer place to scoot to.",
    "shift": "The teams are as well placed as a short move could leave them.",
    "concede": "Nothing is gained by conceding while the battle can still be fought.",
}
ORDERS = {
    "blitz": "A short move after it keeps the halted rate of fire",
    "follow-me": "The ground gained is worth more than the unit's fire in this turn",
    "dig-in": "The unit has nowhere better to go, and foxholes give it concealment and bulletproof cover",
    "cross-here": "Its way lies over bad ground, and it has no shot to give up",
    "clear-mines": "Mines bar its way to the objective, and one hit would pin the whole unit",
    "scoot": "It has fired, and there is a much safer place within a short move",
}


def hint(seat: Seat) -> Hint:
    action, reason = advise(seat)
    game, prompt = seat.redeal(seat.whim), seat.view.prompt
    table = game.position.table
    assert isinstance(table, Battle) and prompt
    plain = _described(game, Outlook(table, seat), action) or _answer(table, prompt, action)
    return Hint(action, plain.text, reason or plain.reason, plain.pieces, plain.at, plain.path)


def _answer(table: Battle, prompt: Prompt, action: Action) -> Hint:
    reason = USUAL.get(prompt.kind, "")
    match table.decision, action:
        case arrivals.Withdrawal(), Choose(name):
            unit = table.state.units[name]
            return Hint(action, f"Withdraw {unit.name}", reason, _ids(table.present(unit)))
        case arrivals.Release(), Choose(name):
            return Hint(action, f"Bring on {table.state.units[name].name}", reason)
        case arrivals.Entrance(unit=name), Choose(entry):
            return Hint(action, f"Bring on {table.state.units[name].name} at {zones.ENTRIES[entry]}", reason)
        case _, Done() if prompt.kind in KEEPING:
            return Hint(action, KEEPING[prompt.kind], reason)
    return Hint(action, next(offer.label for offer in prompt.offers if offer.action == action), reason)


def _described(game: Game, picture: Picture, action: Action) -> Hint | None:
    table = picture.game
    match action:
        case Move():
            return _move(picture, action)
        case Deploy():
            return _deploy(picture, action)
        case Fire():
            return _fire(game, picture, action)
        case Bombard():
            return _bombard(game, picture, action)
        case Charge():
            teams, target = table.living(action.teams), table.state.teams[action.target]
            text = f"Charge {table.name(target)} with {table.unit(teams[0]).name}"
            return Hint(action, text, "It is the most promising charge.", action.teams, place(target.spot))
        case Order():
            unit = table.state.units[action.unit]
            odds = orders.test(table, unit, action.order).chance()
            reason = ORDERS[action.order] + f"; the order succeeds {float(odds):.0%} of the time" * (odds < 1)
            text = f"Order {unit.name} to {orders.TITLES[action.order][0]}"
            return Hint(action, text, f"{reason}.", _ids(table.members(unit)))
        case Face():
            text = f"Turn {listed(map(table.name, table.living(action.teams)))} on the spot"
            return Hint(action, text, "Turning is free, and shows its front armour to the worst threat.", action.teams)
        case Hold():
            return Hint(action, f"Put {table.state.units[action.unit].name} {WHERE[action.where]}", USUAL["hold"])
        case Put():
            return Hint(
                action,
                f"Move {table.state.tokens[action.token].name} to the spot shown",
                "",
                (action.token,),
                action.at,
            )
        case Propose():
            text = f"Propose {table.setting.content.missions[action.mission].title}"
            return Hint(action, text, "This game may be either mission, and either will do.")
    return None


def _ids(teams: list[Team]) -> tuple[str, ...]:
    return tuple(team.id for team in teams)


def _nearest_objective(picture: Picture, at: Point) -> str:
    return _from(min(picture.objectives, key=lambda one: dist(one.base.at, at)), at)


def _from(objective: Token, at: Point) -> str:
    return f'{dist(objective.base.at, at):.0f}" from {objective.name}'


def _move(picture: Picture, action: Move) -> Hint:
    table, leg = picture.game, action.legs[0]
    teams = table.living(leg.team for leg in action.legs)
    unit, where = table.unit(teams[0]), _nearest_objective(picture, table.point(leg.path[-1]))
    if not teams[0].at:
        reason = f"It comes on at {zones.ENTRIES[unit.entry]} and heads for the fight, ending {where}."
    elif action.pace == "shift":
        reason = f"It is the best use of the short move, and ends {where}."
    elif picture.role(unit) == Role.OBSERVER:
        reason = f"It cannot see the garrison from where it is, so it works forward, to {where}."
    else:
        reason = _support(picture, teams, middle([table.point(leg.path[-1]) for leg in action.legs]))
    who = unit.name if len(teams) == len(table.members(unit)) else f"{counted(len(teams), 'team')} of {unit.name}"
    path = (*[place(at) for at in [teams[0].at] if at], *leg.path)
    return Hint(action, f"{'Dash' if action.pace == 'dash' else 'Move'} {who}", reason, _ids(teams), path[-1], path)


def _support(picture: Picture, teams: list[Team], end: Point) -> str:
    """What guns and other supporting teams gain by a move."""
    start, gunnery, objective = middle([team.spot for team in teams]), Gunnery(picture, teams), picture.focus
    now, then = gunnery.exchange(start, moving=False), gunnery.exchange(end, moving=False)
    gains = []
    if dist(end, objective.base.at) < dist(start, objective.base.at) - 1:
        gains.append(f"follows the fight, to {_from(objective, end)}")
    if then.target and then.given > now.given:
        gains.append(f"has a better shot at {picture.game.unit(then.target).name}")
    if then.taken < now.taken:
        gains.append("is less exposed to fire")
    return f"It {listed(gains or [f'takes up a position {_nearest_objective(picture, end)}'])}."


def _deploy(picture: Picture, action: Deploy) -> Hint:
    table = picture.game
    teams = table.living(one.team for one in action.placements)
    unit, at = table.unit(teams[0]), middle([table.point(one.at) for one in action.placements])
    if unit.overhead:
        verb, reason = "Fly in", "That is the richest target that is clear of your own troops."
    else:
        verb = "Ambush with" if unit.status == "ambush" else "Deploy"
        reason = f"From there, {_nearest_objective(picture, at)}, it sees more of the enemy's approaches."
    return Hint(action, f"{verb} {unit.name}{' as shown' * (verb == 'Deploy')}", reason, _ids(teams), place(at))


def _odds(game: Game, picture: Picture, action: Action) -> str:
    """The exact chances, as the preview gives them."""
    preview = game.preview(action, picture.side)
    assert preview
    destroys = sum(one.fraction for one in preview.chances if one.outcome.endswith("destroyed"))
    bails = sum(one.fraction for one in preview.chances if one.outcome == "bailed out")
    pins = sum(one.fraction for one in preview.effects if one.outcome == "pinned")
    odds = ((destroys, "to destroy at least one team"), (bails, "to force only a bail-out"), (pins, "to pin"))
    return listed([f"{float(p):.0%} {what}" for p, what in odds if p >= 0.005] or ["a slight chance of a kill"])


def _fire(game: Game, picture: Picture, action: Fire) -> Hint:
    table = picture.game
    teams, target = table.living(shot.team for shot in action.shots), table.state.teams[action.shots[0].target]
    why = "The moving rate of fire leaves it free to charge" if action.hurried else "It is the unit's best target"
    if table.kind(target) == "aircraft":
        why = "These teams are made for it, or have nothing on the ground in range"
    text = f"Fire {table.unit(teams[0]).name} at {table.name(target)}"
    return Hint(action, text, f"{why}: {_odds(game, picture, action)}.", _ids(teams), place(target.spot))


def _bombard(game: Game, picture: Picture, action: Bombard) -> Hint:
    barrage = artillery.plan(picture.game, picture.side, action)
    if action.screen is None:
        what = "A repeat bombardment" if barrage.repeat else "The template"
        struck = Counter(picture.game.unit(team).name for team in barrage.under).most_common(1)
        text = f"Bombard {struck[0][0] if struck else 'the spot shown'} with {barrage.unit.name}"
        reason = f"{what} covers {counted(len(barrage.under), 'team')}: {_odds(game, picture, action)}."
    else:
        text, reason = f"Lay smoke with {barrage.unit.name}", "It blinds enemies who would do more harm than they take."
    return Hint(action, text, reason, _ids(barrage.guns), action.at)
