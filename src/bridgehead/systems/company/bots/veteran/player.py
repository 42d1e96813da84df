"""The `veteran` opponent: it looks ahead where that pays, and leaves the other decisions to `regular`'s specialists."""

from collections.abc import Iterable
from itertools import chain

from bridgehead.core.actions import Action
from bridgehead.core.bots import Seat
from bridgehead.systems.company import arrivals, assaulting, deploying, holding, moving, orders, shooting, siting
from bridgehead.systems.company.battle import Battle
from bridgehead.systems.company.bots import cover, gunfire
from bridgehead.systems.company.bots.regular import legal, proposals, regular
from bridgehead.systems.company.bots.veteran import bouts, movement, positions, postings, screens, sites
from bridgehead.systems.company.bots.veteran.outlook import Advice, Outlook
from bridgehead.systems.company.campaign.steps import Planning

LEAST_THOUGHT = 10  # with less than about a seventh of its usual time, it plays as `regular`


def veteran(seat: Seat) -> Action:
    return advise(seat).action


def advise(seat: Seat) -> Advice:
    if len(list(seat.afford(range(2), LEAST_THOUGHT))) < 2:
        return Advice(regular(seat))
    guess = seat.redeal(seat.whim)
    table = guess.position.table
    assert isinstance(table, Battle)
    if isinstance(table.decision, Planning):
        return Advice(regular(seat))
    sound = (advice for advice in _proposals(Outlook(table, seat)) if legal(guess, seat.side, advice.action))
    return next(sound, None) or Advice(seat.choices()[0])


def _proposals(outlook: Outlook) -> Iterable[Advice]:
    match step := outlook.game.decision:
        case siting.Edge():
            return sites.edge(outlook)
        case siting.Siting() if step.kind(outlook.game) == "objective":
            return sites.objectives(outlook, step.tokens)
        case holding.Holding():
            return postings.hold_back(outlook)
        case deploying.Deployment() if outlook.attacking and not step.split:
            return postings.mass(outlook)
        case deploying.Deployment() if not outlook.attacking:
            return positions.defend(outlook)
        case arrivals.Ambush():
            return postings.ambush(outlook)
        case arrivals.Release():
            return postings.release(outlook)
        case moving.Moving():
            return movement.move(outlook, step.last)
        case shooting.Shooting():
            return chain(screens.lay(outlook, step), map(Advice, gunfire.shoot(outlook, step)))
        case assaulting.Assaulting():
            return chain(bouts.charge(outlook), map(Advice, cover.scoot(outlook)))
        case assaulting.Counterattack():
            return bouts.counterattack(outlook)
        case moving.Shifting() if step.rule != orders.RULE:
            return movement.consolidate(outlook, step.teams)
    return map(Advice, proposals(outlook, outlook.seat))
