"""Smoke. `regular` saves a battery's one screen for a great occasion, which most battles never bring."""

from collections.abc import Iterator

from bridgehead.systems.company import artillery, shooting
from bridgehead.systems.company.bots import cover, gunfire
from bridgehead.systems.company.bots.veteran.outlook import Advice, Outlook

LEAST = 0.5  # points, for using up the screen
SHELLS = 1.5  # times what a bombardment would gain, since that also leaves a Ranged In marker


def lay(outlook: Outlook, step: shooting.Shooting) -> Iterator[Advice]:
    """A screen that saves clearly more than the battery's shells would destroy. One in a turn is enough."""
    if step.opened or any(token.side == outlook.side for token in outlook.game.tokens("smoke")):
        return
    found = []
    for unit in (unit for unit in outlook.units if unit.id in step.units):
        if screens := list(cover.screens(outlook, unit)):
            shells = max((value for value, _ in gunfire.bombardments(outlook, unit)), default=0)
            found += [(screen.saved - LEAST - SHELLS * shells, screen) for screen in screens]
    for gain, screen in sorted(found, key=lambda option: -option[0]):
        if gain > 0:
            yield Advice(screen.action, _reason(outlook, screen))


def _reason(outlook: Outlook, screen: cover.Screen) -> str:
    lands = float(sum(likely for _, likely in artillery.plan(outlook.game, outlook.side, screen.action).attempts()))
    name = screen.blinded.name
    return f"It blinds {name}, who would do more harm than they take, and ranges in {lands:.0%} of the time."
