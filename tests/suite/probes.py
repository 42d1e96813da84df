"""The slower checks. Each looks at one decision, tries things on copies, and leaves the game as it was."""

import msgspec

from bridgehead.core import saves
from bridgehead.core.actions import Answer, Overrule
from bridgehead.core.bots import Bot
from bridgehead.core.errors import IllegalAction
from tests.suite import wrong
from tests.suite.faults import Fault, blame, require, require_same

ONWARD = 6  # decisions for which a copy, a loaded game or a redeal is played on
GLANCE = 1e-6  # seconds: a searching bot tries one line of each kind, so it is quick and still repeats
SELECTIONS = 3
OFFERS = 12  # tried of each selection's options
MUTANTS = 16
PICKS = 4


def whole(game):
    """All of a game's position, frozen as text."""
    return msgspec.Raw(msgspec.json.encode(game.copy().snapshot()))


def sample(items, most, rng):
    return rng.sample(list(items), min(most, len(items)))


def pick(game, side, seed, rng):
    """A random choice. In every third game the system's own bots mostly play, to reach what blind play seldom does."""
    if seed % 3 == 0 and game.rules.strategies and rng.random() < 0.8:
        return Bot(rng.choice(sorted(game.rules.strategies)), seed, seconds=GLANCE).choose(game, side)
    return rng.choice(game.choices(side))


def selections(prompt, rng):
    """Pieces that a player might pick together. Neighbours in the list are often in one stack."""
    pieces = prompt.pieces
    starts = sample(range(len(pieces)), SELECTIONS, rng)
    return [pieces[start : start + rng.choice((1, 1, 2, 4))] for start in starts] + [prompt.selected]


def play_on(game, rng, *others, check="choices"):
    """Play a few random decisions, in which the other games must keep exactly in step."""
    for _ in range(ONWARD):
        if not game.waiting:
            return
        side = rng.choice(game.waiting)
        choices = game.choices(side)
        require(choices, "can act", f"{side} is waited for but has no choices")
        action = rng.choice(choices)
        with blame(check if check == "redeal" else "choices", f"playing on with {action}"):
            game.act(action, side)
        for other in others:
            with blame(check, f"following with {action}"):
                require_same(choices, other.choices(side), check, "the choices differ")
                other.act(action, side)
            require_same(game.position.table.events, other.position.table.events, check, f"{action} goes differently")
            require_same(whole(game), whole(other), check, f"{action} leaves a different position")
    for seat in game.sides:
        game.view(seat)


def copy_is_independent(trial, side):
    game = trial.game
    before = whole(game)
    for action in sample(game.choices(side), 4, trial.rng):
        with blame("choices", f"the choice {action}"):
            game.copy().act(action, side)
        require_same(before, whole(game), "copy", f"{action} on a copy changed the original")
    one, other = game.copy(), game.copy()
    play_on(one, trial.rng, other, check="copy")
    require_same(before, whole(game), "copy", "playing a copy changed the original")


def offers_apply(trial, side):
    game, rng = trial.game, trial.rng
    prompt = game.view(side).prompt
    require(prompt, "can act", f"{side} is waited for but has no prompt")
    trial.cite(prompt.rule, f"the prompt {prompt.kind}")
    offers = list(prompt.offers)
    for pieces in selections(prompt, rng):
        with blame("choices", f"the options of {pieces}"):
            options = game.options(pieces, side)
        for part in (*options.modes, *options.refusals):
            trial.cite(part.rule, f"the option {part.label!r}")
        offers += [*options.buttons, *sample([offer for mode in options.modes for offer in mode.offers], OFFERS, rng)]
        _try_clicks(trial, side, pieces, options)
    for offer in offers:
        if offer.rule:
            trial.cite(offer.rule, f"the offer {offer.label!r}")
        preview = _try(trial, side, offer.action, f"the offer {offer.label!r}, {offer.action},")
        require(preview or not offer.odds, "odds", f"the offer {offer.label!r} promises odds and has none")
    for action in game.choices(side):
        _try(trial, side, action, f"the choice {action}")


def picks_are_choices(trial, side):
    game, choices = trial.game, trial.game.choices(side)
    with blame("choices", "picking without listing"):
        first = Bot("idle").choose(game, side)
        picks = [Bot("random", trial.rng.randrange(1000)).choose(game, side) for _ in range(PICKS)]
    require(first == choices[0], "choices", f"idle takes {first}, which is not the first choice")
    for action in picks:
        require(action in choices, "choices", f"random takes {action}, which is not among the choices")


def _try(trial, side, action, name):
    game = trial.game
    with blame("choices", name):
        copy = game.copy()
        copy.act(action, side)
    trial.check_events(game.position, copy.position, action)
    with blame("odds", f"the preview of {action}"):
        preview = game.preview(action, side)
    if preview:
        chances = [chance.fraction for chance in preview.chances]
        require(sum(chances) == 1, "odds", f"the odds of {action} add up to {sum(chances)}")
        require(sum(game.odds(action, side).values()) == 1, "odds", f"the odds of {action} repeat an outcome")
        every = chances + [effect.fraction for effect in preview.effects]
        require(all(0 <= chance <= 1 for chance in every), "odds", f"{action} has a chance outside 0 to 1")
        for part in (*preview.working, *preview.modifiers):
            trial.cite(part.rule, f"the preview of {action}")
    return preview


def _try_clicks(trial, side, pieces, options):
    """A click anywhere is either an action or a refusal."""
    for mode in options.modes:
        place = trial.rng.choice([*trial.vocabulary, *wrong.ODD_WORDS])
        with blame("wrong", f"a click on {place!r} with {pieces} in mode {mode.id}"):
            try:
                trial.game.check(trial.game.attempt(pieces, place, mode.id, side), side)
            except IllegalAction as refusal:
                trial.cite(refusal.rule, f"the refusal {refusal.reason!r}")


def wrong_actions_change_nothing(trial, side):
    game, rng = trial.game, trial.rng
    choices = game.choices(side)
    right, number = rng.choice(choices), game.decision(side)
    for seat in (*(other for other in game.sides if other not in game.waiting), "nobody"):
        _must_refuse(trial, right, seat, None)
    for stale in (number - 1, number + 1):
        _must_refuse(trial, right, side, stale)
    for junk in wrong.malformed(right):
        _must_refuse(trial, junk, side, None)
    vocabulary = [*trial.vocabulary, *sorted(game.position.table.pieces())]
    mutants = [wrong.mutated(rng.choice(choices), vocabulary, rng) for _ in range(MUTANTS)]
    for action in (*filter(None, mutants), *trial.taken[-2:], *sample(trial.taken, 4, rng)):
        _may_refuse(trial, action, side)
    with blame("wrong", "the options of a wrong selection"):
        game.options([*sample(vocabulary, 2, rng), rng.choice(wrong.ODD_WORDS)], side)


def _must_refuse(trial, action, side, decision):
    game = trial.game
    before, undo = whole(game), [game.can_undo(seat) for seat in game.sides]
    with blame("wrong", f"the wrong action {action!r}"):
        try:
            game.act(action, side, decision)
        except IllegalAction as refusal:
            trial.cite(refusal.rule, f"the refusal {refusal.reason!r}")
        else:
            raise Fault("wrong", f"{action!r} was accepted from {side} for decision {decision}")
    require_same(before, whole(game), "wrong", f"refusing {action!r} changed the game")
    require(undo == [game.can_undo(seat) for seat in game.sides], "wrong", f"refusing {action!r} changed undo")


def _may_refuse(trial, action, side):
    game = trial.game
    copy, before = game.copy(), whole(game)
    with blame("wrong", f"the doubtful action {action}"):
        try:
            game.check(action, side)
        except IllegalAction as refusal:
            require_same(before, whole(game), "wrong", f"checking {action} changed the game")
            _must_refuse(trial, action, side, None)
            if not (refusal.overrulable and _overruled(copy, action, side)):
                return
        else:
            copy.act(action, side)
            trial.check_events(game.position, copy.position, action)
    with blame("wrong", f"playing on after the doubtful or overruled action {action}"):
        play_on(copy, trial.rng)


def _overruled(game, action, side):
    try:
        game.act(Overrule(action), side)
    except IllegalAction:  # a second fault, which no ruling can waive
        return False
    while game.position.pause:
        game.act(Answer(True))
    return True


def save_continues_identically(trial, side):
    game = trial.game
    with blame("save", "saving and loading"):
        # The history is left out for speed: it is saved and checked once, at the end.
        save = msgspec.structs.replace(game.copy().to_save(), snapshot=game.snapshot())
        loaded = trial.subject.open_save(saves.unpack(saves.pack(save)))
    for seat in (*game.sides, None):
        require_same(game.view(seat), loaded.view(seat), "save", f"the view of {seat} differs once loaded")
        require(not seat or game.can_undo(seat) == loaded.can_undo(seat), "save", "undo differs once loaded")
    play_on(game.copy(), trial.rng, loaded, check="save")


def redeal_keeps_what_is_known(trial, _):
    game = trial.game
    for side in game.sides:
        seed = trial.rng.randrange(1000)
        with blame("redeal", f"redeal({side!r}, {seed})"):
            other = game.redeal(side, seed)
            require_same(game.view(side), other.view(side), "redeal", f"a redeal changes the view of {side}")
            require_same(game.choices(side), other.choices(side), "redeal", f"a redeal changes the choices of {side}")
            require_same(whole(other), whole(game.redeal(side, seed)), "redeal", "one seed gives two redeals")
            require(other.dice_hash != game.dice_hash, "redeal", "a redeal keeps the game's dice")
            play_on(other, trial.rng, check="redeal")


PROBES = (
    copy_is_independent,
    offers_apply,
    picks_are_choices,
    wrong_actions_change_nothing,
    save_continues_identically,
    redeal_keeps_what_is_known,
)
