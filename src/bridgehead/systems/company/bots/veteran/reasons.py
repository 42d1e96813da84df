"""Why a unit goes where the veteran sends it, in a sentence."""

from math import dist

from bridgehead.geometry.table.points import middle
from bridgehead.systems.company.actions import Order
from bridgehead.systems.company.battle import Battle
from bridgehead.systems.company.bots.assaults import Opening
from bridgehead.systems.company.bots.veteran.appraisal import Appraisal, Worth
from bridgehead.systems.company.bots.veteran.marches import March
from bridgehead.systems.company.state import Token
from bridgehead.systems.company.words import counted, listed

SAFER = 0.7  # of the fire that it would take by staying


def for_march(appraisal: Appraisal, march: March, opening: Opening | None = None) -> str:
    game, outlook, posts = appraisal.game, appraisal.outlook, march.posts
    if opening:
        odds = f"about {opening.odds:.0%} of the time" + " if you pin them first" * outlook.attacking
        return f"From there it can charge {game.unit(opening.target).name}, and get through the defensive fire {odds}."
    before, after = middle([post.team.spot for post in posts]), middle([post.at for post in posts])
    objective = min(outlook.objectives, key=lambda one: dist(one.base.at, appraisal.task.goal))
    goal, gains = objective.base.at, []
    holders = sum(dist(post.at, goal) <= outlook.hold for post in posts)
    if holders and march.pace != "dash":
        gains.append(f"ends with {counted(holders, 'team')} on {objective.name}")
    elif (nearer := dist(before, goal) - dist(after, goal)) >= 1:
        gains.append(f'comes {nearer:.0f}" nearer to {objective.name}')
    best = max(posts, key=lambda post: post.fire)
    if best.fire and best.worth.target:
        gains.append(f"gets {_shot(game, best.worth)}")
    staying = sum(appraisal.judge(post.team.spot, post.team.dug_in).taken for post in posts)
    if sum(post.worth.taken for post in posts) < SAFER * staying:
        gains.append("is less exposed to fire")
    return f"It {listed(gains or ['keeps together on better ground'])}."


def for_order(order: Order, march: March) -> str:
    if order.order == "cross-here":
        return "It is going to dash over bad ground, so easier cross checks cost it no shooting."
    if any(post.path and post.fire and post.fire == post.worth.halted for post in march.posts):
        return "If it succeeds, the unit can shift to a better firing position and keep its halted rate of fire."
    return "If it succeeds, the unit reaches better ground than a plain move would, and may still shoot."


def for_ambush(game: Battle, worth: Worth, objective: Token) -> str:
    if worth.target:
        return f"From there it has {_shot(game, worth)}, at its full rate of fire."
    return f"The enemy is closing on {objective.name}, and there will soon be no room to appear."


def _shot(game: Battle, worth: Worth) -> str:
    assert worth.target
    return f"a {'flank ' * worth.flank}shot at {game.unit(worth.target).name}"
