"""The veteran's choice in words, with the odds behind it."""

from math import dist

from bridgehead.core.bots import Hint, Seat
from bridgehead.systems.platoon import assaulting, firing, support, working
from bridgehead.systems.platoon.actions import (
    Assault,
    Clear,
    Defend,
    Deploy,
    Fire,
    Inspire,
    Load,
    Mark,
    Move,
    Register,
    Strike,
    Unload,
)
from bridgehead.systems.platoon.battle import Battle, listed
from bridgehead.systems.platoon.bots.veteran import aims, gunnery, move_hints
from bridgehead.systems.platoon.bots.veteran.player import Thought
from bridgehead.systems.platoon.bots.veteran.wording import counted, nearest_objective, percent
from bridgehead.systems.platoon.card import on
from bridgehead.systems.platoon.decks import FIRE, RALLY
from bridgehead.systems.platoon.moving import MoveCard


def hint(seat: Seat) -> Hint:
    thought = Thought(seat)
    match action := thought.action:
        case Move():
            return move_hints.move(thought, action)
        case Load() | Unload() | Clear():
            return move_hints.errand(thought.outlook, action)
        case Fire():
            return _fire(thought, action)
        case Assault():
            return _assault(thought.outlook.game, action)
        case Defend():
            return _defend(thought.outlook.game, action)
        case Strike():
            return _strike(thought.outlook.game, action)
        case Mark():
            return _mark(thought, action)
        case Register():
            return _register(thought, action)
        case Deploy():
            return _deploy(thought, action)
        case Inspire():
            return _inspire(thought.outlook.game, action)
    return Hint(action, *_end(thought))


def _fire(thought: Thought, action: Fire) -> Hint:
    outlook, game = thought.outlook, thought.outlook.game
    stand, target = game.state.stands[action.stands[0]], game.state.stands[action.target]
    odds = firing.aim(game, stand, target).odds()
    hits, kills = percent(1 - odds[working.MISS]), percent(odds[working.DESTROYED])
    reason = f"The shot hits {hits} of the time"
    reason += f" and destroys {kills}" if odds[working.DESTROYED] else ", though it can only suppress"
    if target.suppressed:
        reason = f"The target is suppressed, so any hit destroys it, which is a {kills} chance"
    volley = thought.fire_plan.volley(target) if thought.fire_plan else []
    if others := [game.name(shot.stand) for shot in volley if shot.stand.id != stand.id]:
        who = listed(others) if len(others) < 3 else f"{len(others)} more stands"
        reason += f"; with {who} to follow, the chance of a kill is {percent(gunnery.outcome(target, volley)[1])}"
    elif not target.suppressed and outlook.tempo.before(target.side, FIRE, target.side, RALLY) == 1:
        reason += ", and the enemy's Fire card will come before it can rally"
    return Hint(action, f"Fire {game.name(stand)} at {game.name(target)}", f"{reason}.", (stand.id,), on(target))


def _assault(game: Battle, action: Assault) -> Hint:
    stand, target = game.state.stands[action.stand], game.state.stands[action.target]
    spends = action.panzerfaust, assaulting.has_panzerfaust(game, target, stand)
    odds = assaulting.melee(game, stand, target, spends).odds()
    opening = "If it passes its command test, it" if not game.in_command(stand) else "It"
    reason = (
        f"{opening} destroys the {'suppressed ' * target.suppressed}defender {percent(odds[working.WON])} of the time, "
        f"and is itself destroyed {percent(odds[working.LOST])}."
    )
    text = f"Assault {game.name(target)} with {game.name(stand)}{', without following up' * action.stay}"
    return Hint(action, text, reason, (stand.id,), on(target))


def _defend(game: Battle, action: Defend) -> Hint:
    step = game.decision
    assert isinstance(step, assaulting.Defence)
    stand, target = step.pair(game)
    kept, spent = (assaulting.melee(game, stand, target, (step.panzerfaust, use)).odds() for use in (False, True))
    reason = (
        f"{game.name(target)} is destroyed {percent(spent[working.WON])} of the time with it, "
        f"and {percent(kept[working.WON])} without."
    )
    return Hint(action, "Use the Panzerfaust", reason, (target.id,))


def _strike(game: Battle, action: Strike) -> Hint:
    step, target = game.decision, game.state.stands[action.target]
    assert isinstance(step, support.Call)
    odds = step.odds(game, target)
    hits, kills = 1 - odds[working.MISS], odds.get(working.DESTROYED, 0)
    fate = f"is hit {percent(hits)} of the time and destroyed {percent(kills)}" if hits else "cannot be harmed"
    reason = f"This costs the enemy most: it {fate}"
    blast = support.blast(game, target) if isinstance(step, support.Bombardment) and step.rockets else []
    if caught := [f"{'your ' * (s.side == step.side)}{game.name(s)}" for s in blast if s.id != target.id]:
        reason = f"Aimed there, the rockets also catch {listed(caught)}. The target itself {fate}"
    what = "artillery" if isinstance(step, support.Bombardment) else "air strike"
    return Hint(action, f"Call the {what} on {game.name(target)}", f"{reason}.", at=on(target))


def _mark(thought: Thought, action: Mark) -> Hint:
    outlook, game = thought.outlook, thought.outlook.game
    known = [(each, "is there now") for each in outlook.enemies] + [
        (each, "was last seen there") for each in outlook.ghosts
    ]
    known += [(foe.stand, "is probably hidden near there") for foe in outlook.guesses]
    there = (f"{game.name(stand)} {words}" for stand, words in known if on(stand) == action.at)
    what = next(there, f"The enemy holds {nearest_objective(game, game.point(action.at)).name}")
    reason = f"{what}, and none of your stands is near; the shells fall on your next Support card."
    return Hint(action, "Aim the artillery at the point shown", reason, at=action.at)


def _register(thought: Thought, action: Register) -> Hint:
    game = thought.outlook.game
    names = listed(list(dict.fromkeys(nearest_objective(game, game.point(at)).name for at in action.points)))
    where = "the likely defences of" if thought.outlook.attacking else "the approaches to"
    reason = f"They cover {where} {names}, where the artillery can then fire without delay."
    return Hint(action, "Register the artillery on the points shown", reason, path=action.points)


def _deploy(thought: Thought, action: Deploy) -> Hint:
    game = thought.outlook.game
    spots = [game.point(each.at) for each in action.places if "," in each.at and each.piece in game.state.stands]
    covered = sum(game.field.cover(at) != "none" for at in spots)
    riders = [each for each in action.places if game.setting.roll_call[each.piece][1].aboard]
    reason = f"It has {covered} of {len(spots)} stands in natural cover, and is not the set-up that the enemy expects."
    if stronghold := aims.stronghold(thought.outlook):
        reason += f" The foot gather around {stronghold.name}, since holding that long enough wins by itself."
    if walkers := sum("," in each.at for each in riders):
        reason += f" It starts {counted(walkers, 'passenger')} on foot, since any hit on a vehicle would destroy them."
    return Hint(action, "Set up as shown, and finish", reason)


def _inspire(game: Battle, action: Inspire) -> Hint:
    stand = game.state.stands[action.stand]
    goal = nearest_objective(game, stand.at)
    reason = f"It is {dist(stand.at, goal.at):.0f} cm from {goal.name}, and fanatics give no ground when beaten."
    return Hint(action, f"Make {game.name(stand)} fanatics", reason, (stand.id,))


def _end(thought: Thought) -> tuple[str, str]:
    game = thought.outlook.game
    match step := game.decision:
        case MoveCard():
            return "End moves", move_hints.staying(thought, step)
        case firing.FireCard():
            options = thought.fire_plan.options if thought.fire_plan else {}
            if not (shots := [shot for shots in options.values() for shot in shots]):
                return "End fire", "None of your stands has a shot left that could do any harm."
            best = max(shots, key=lambda shot: shot.hits)
            why = "is not worth giving its position away" if not best.stand.spotted else "would gain nothing"
            return "Hold fire", f"The best shot left, {game.name(best.stand)}'s {percent(best.hits)} chance, {why}."
        case assaulting.AssaultCard():
            return "End assaults", "No assault that is left would gain clearly more than it risks."
        case support.Call():
            return "Call no strike", "No target that you may strike would suffer more than your own stands near it."
    return "Make no stand fanatics", "You have no infantry that could become fanatics."
