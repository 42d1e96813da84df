"""The rally phase."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from bridgehead.core.actions import Action
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import Line, Modifier, Side, total
from bridgehead.core.steps import MAX_CHOICES
from bridgehead.core.views import Offer, Options, Preview, Prompt, chance
from bridgehead.systems.squad import casualties, commissars, concealment, gear, heat, morale, odds, troops
from bridgehead.systems.squad.actions import Deploy, EndPhase, Rally, Recombine, Recover, Repair, Transfer
from bridgehead.systems.squad.battle import Battle
from bridgehead.systems.squad.phase import END, SideDecision, end_offer, refusals
from bridgehead.systems.squad.state import Unit
from bridgehead.systems.squad.works import sites

RULE = "squad.rally"


class Attempt(NamedTuple):
    leader: Unit | None
    modifiers: tuple[Modifier, ...]
    free: bool  # the attacker's one self-rally by a squad or half-squad


def attempt(game: Battle, unit: Unit, *, seen: bool = False) -> Attempt | None:
    """How a unit would try to rally now, if it can. With `seen`, as far as its enemy can tell."""
    if not unit.broken or unit.acted or unit.melee:
        return None
    # A leader who has acted may go on only if what he did was to rally, which `used` records.
    idle = (u for u in game.at(unit.at, unit.side) if u.good_order and (u.used or not u.acted))
    barring = game.setting.heeding["bars_rally"]
    idle = (u for u in idle if not any(rule.bars_rally(game, u, unit) for rule in barring))
    leader = troops.best_leader(game, troops.heeded(game, unit, (u for u in idle if not (seen and u.concealed))))
    licence = next(filter(None, (rule.self_rally(game, unit) for rule in game.setting.heeding["self_rally"])), None)
    able = licence or game.kind(unit) in ("leader", "crew") or "self-rally" in game.type_of(unit).traits
    free = leader is None and not able
    spent = unit.side != game.state.side or game.state.self_rallied >= game.army(unit.side).self_rallies
    if (leader is None and unit.disrupted) or (free and spent):
        return None
    modifiers = troops.led_by(game, leader, [unit]) if leader else [Modifier(1, "self-rally", licence or RULE)]
    if rule := commissars.harshness(game, leader, unit):
        modifiers.append(Modifier(0, "its leader allows no desperation", rule))
    elif unit.desperate:
        modifiers.append(Modifier(4, "desperate (DM)", "squad.rout.desperation"))
    if game.board.places[unit.at].shelter:
        modifiers.append(Modifier(-1, "in a building or woods", RULE))
    elif (work := sites.around(game, unit)) in ("trench", "ditch", "pillbox"):
        modifiers.append(Modifier(-1, f"in a {work}", RULE))
    return Attempt(leader, tuple(modifiers), free)


def prospect(game: Battle, unit: Unit, how: Attempt) -> Fraction:
    """The chance of rallying on the roll itself. An original 12 never rallies, and a 2 on the free try always does."""
    return odds.at_most(max(2 * how.free, min(11, troops.morale(game, unit) - total(how.modifiers))))


def in_order(game: Battle, side: Side) -> list[str]:
    """All the side's broken units that might get a try: leaders first, who may then rally the rest."""
    broken = [unit for unit in game.units(side) if unit.broken and not unit.acted and not unit.melee]
    tries = {unit.id: how for unit in broken if (how := attempt(game, unit))}
    best = max(
        (unit for unit in broken if unit.id in tries and tries[unit.id].free),
        key=lambda unit: prospect(game, unit, tries[unit.id]) * game.type_of(unit).points,
        default=None,
    )
    hopeful = {unit.at for unit in broken if game.kind(unit) == "leader" and unit.id in tries}
    helped = [u for u in broken if (u.id in tries and not tries[u.id].free) or u.at in hopeful or u is best]
    leaders = [unit for unit in helped if game.kind(unit) == "leader"]
    rest = sorted((unit for unit in helped if unit not in leaders), key=lambda unit: unit is not best)
    return [*morale.leaders_first(game, leaders), *(unit.id for unit in rest)]


def rally(game: Battle, uid: str) -> None:
    unit = game.state.units.get(uid)
    how = attempt(game, unit) if unit else None
    if unit is None or how is None:
        return
    if how.leader:
        concealment.reveal(game, [how.leader], "Rallying the men")
        game.change(how.leader.id, acted=True, used=(*how.leader.used, uid))
    game.state.self_rallied += how.free
    game.change(uid, acted=True, used=(uid,) if game.kind(unit) == "leader" else ())
    roll = game.dice.roll(2, f"rallying the {game.name(unit)}")
    level, final = troops.morale(game, unit), roll.total + total(how.modifiers)
    inspired = roll.total == 2 and how.free
    rallied = inspired or (final <= level and roll.total < 12)
    verdict = "rallies" if rallied else "loses men to desertion" if roll.total == 12 else "stays broken"
    game.tell(unit, "rally", RULE, f"{verdict}: {final} against morale {level}.", roll, modifiers=how.modifiers)
    for special in game.special:
        special.rally_rolled(game, unit, roll)
    if roll.total == 12:
        casualties.reduce(game, uid)
    elif inspired:
        heat.create_leader(game, unit)
    elif roll.total == 2 and how.leader:
        heat.of_battle(game, uid)
    if rallied:
        game.change(uid, broken=False, desperate=False, disrupted=False)
    elif (rule := commissars.harshness(game, how.leader, unit)) and uid in game.state.units:
        commissars.punish(game, game.state.units[uid], rule)


class RallyPhase(SideDecision, frozen=True, tag="squad.rally_phase"):
    occasion = "rally"

    def has_business(self, game: Battle) -> bool:
        if game.orders_of(self.side).every_phase:
            return True
        units = game.units(self.side)
        known = [unit for unit in units if not unit.concealed]
        # A concealed stack might hold a leader, or someone to pick a weapon up.
        unknown = {unit.at for unit in units if unit.concealed and not unit.hidden}
        for unit in known:
            waiting = unit.broken and not (unit.acted or unit.melee)
            if waiting and (unit.at in unknown or attempt(game, unit, seen=True)):
                return True
        if any(weapon.at in unknown for weapon in game.state.weapons.values()):
            return True
        return any(gear.repairs(game, known)) or any(gear.recoveries(game, known))

    def run(self, game: Battle) -> None:
        for unit in game.units(self.side):
            how = attempt(game, game.state.units[unit.id]) if unit.broken and unit.id in game.state.units else None
            if how and commissars.harshness(game, how.leader, unit):
                rally(game, unit.id)  # he must try, whatever the player would rather
        for unit in game.units(self.side):
            if unit.used:
                game.change(unit.id, used=())

    def prompt(self, game: Battle, side: Side) -> Prompt:
        units, ids = game.units(side), in_order(game, side)
        chores = [*gear.repairs(game, units), *_one_each(gear.recoveries(game, units))]
        offers = [*chores, end_offer("rally")]
        if ids:
            note = "Leaders try first, and the squad with the best chance takes the free self-rally."
            offers = [
                *chores,
                Offer("Rally all who can", Rally(tuple(ids)), RULE, note, primary=True),
                Offer("End rally", END),
            ]
        able = [unit.id for unit in units if attempt(game, unit)]
        text = "Rally broken units, and see to weapons." if chores else "Rally broken units."
        return Prompt("rally", text, RULE, tuple(offers), tuple(able))

    def choices(self, game: Battle, side: Side) -> list[Action]:
        units = game.units(side)
        rallies = [Rally((unit.id,)) for unit in units if attempt(game, unit)]
        return [END, *rallies, *(offer.action for offer in _chores(game, units))][:MAX_CHOICES]

    def check(self, game: Battle, side: Side, action: Action) -> None:
        if isinstance(action, Rally):
            _check_rally(game, game.own(side, action.units))
        elif isinstance(action, Transfer):
            gear.check_transfer(game, side, action)
        elif isinstance(action, Recover):
            gear.check_recovery(game, side, action)
        elif isinstance(action, Repair):
            if all(offer.action != action for offer in gear.repairs(game, [game.holder(side, action.weapon)])):
                reason = "A unit in good order that has not acted can repair a broken weapon of its own nation."
                raise IllegalAction(reason, gear.REPAIR)
        elif isinstance(action, Deploy | Recombine):
            units = game.own(side, action.units if isinstance(action, Recombine) else [action.unit])
            if all(offer.action != action for offer in gear.regroupings(game, units)):
                reason = "With a leader, a squad that may deploy can split, and two like half-squads can join."
                raise IllegalAction(reason, gear.DEPLOY)
        elif not isinstance(action, EndPhase):
            raise self.not_now(game, side, action)

    def apply(self, game: Battle, side: Side, action: Action) -> None:
        if isinstance(action, EndPhase):
            self.run(game)
            return
        game.push(self)
        if isinstance(action, Rally):
            for uid in action.units:
                rally(game, uid)
        elif isinstance(action, Transfer):
            gear.transfer(game, side, action)
        elif isinstance(action, Recover):
            gear.recover(game, action)
        elif isinstance(action, Repair):
            gear.repair(game, side, action)
        elif isinstance(action, Deploy):
            gear.deploy(game, action)
        elif isinstance(action, Recombine):
            gear.recombine(game, action)

    def options(self, game: Battle, side: Side, pieces: tuple[str, ...]) -> Options:
        units = game.selected(side, pieces)
        problems = [(_why_not(game, unit), RULE) for unit in units if unit.broken and not attempt(game, unit)]
        buttons = (*_offers(game, units), *gear.transfers(game, units), *gear.drops(game, units))
        return Options((), buttons, refusals("Rally", problems))

    def preview(self, game: Battle, side: Side, action: Action) -> Preview | None:
        if not isinstance(action, Rally) or len(action.units) > 1:
            return None
        unit = game.state.units[action.units[0]]
        how = attempt(game, unit)
        assert how
        good, fate = prospect(game, unit, how), Fraction(1, 36)
        chances = (
            chance("rallies", "back in good order", good),
            chance("stays broken", "no change", 1 - good - fate),
            chance("reduced", "an original 12 costs men", fate),
        )
        working = (Line(f"Needs {troops.morale(game, unit)} or less, its broken morale.", RULE),)
        return Preview(f"Rally the {game.name(unit)}", working, how.modifiers, chances)


def _offers(game: Battle, units: Sequence[Unit]) -> Iterator[Offer]:
    for unit in units:
        if how := attempt(game, unit):
            note = f"{odds.percent(prospect(game, unit, how))} to rally." + " Uses the free self-rally." * how.free
            yield Offer(f"Rally the {game.labels([unit])}", Rally((unit.id,)), RULE, note, odds=True)
    yield from _chores(game, units)


def _chores(game: Battle, units: Sequence[Unit]) -> Iterator[Offer]:
    yield from gear.repairs(game, units)
    yield from gear.recoveries(game, units)
    yield from gear.regroupings(game, units)


def _one_each(recoveries: Iterator[Offer]) -> list[Offer]:
    return list({offer.action.weapon: offer for offer in recoveries if isinstance(offer.action, Recover)}.values())


def _check_rally(game: Battle, units: Sequence[Unit]) -> None:
    """Later units in the list are skipped if, when their turn comes, they cannot try."""
    for unit in units:
        if not unit.broken:
            raise IllegalAction(f"The {game.name(unit)} is not broken.", RULE)
    if not attempt(game, units[0]):
        raise IllegalAction(_why_not(game, units[0]), RULE)


def _why_not(game: Battle, unit: Unit) -> str:
    if unit.acted or unit.melee:
        return f"The {game.name(unit)} {'is in melee' if unit.melee else 'has already tried'}."
    return f"The {game.name(unit)} needs a free leader in good order. Only the attacker rallies one squad alone."
