"""Seeded random play of one game, with the quick checks at every decision and the probes at some."""

from collections import Counter
from itertools import groupby
from random import Random

import msgspec

from bridgehead.core import saves
from bridgehead.core.errors import IllegalAction
from bridgehead.core.events import told
from tests.suite import wrong
from tests.suite.faults import Fault, blame, require, require_same, saving
from tests.suite.probes import PROBES, pick, whole

MAX_DECISIONS = 50_000
MAX_CHOICES = 64
FIRST_PROBES = 2  # every kind of prompt is probed the first times it comes up, however rare it is


def play(subject, seed, folder, *, probe_share=1.0, limit=MAX_DECISIONS, stop=None):
    """Play a game to its end or for `stop` decisions, or raise a `Fault` and leave a save in the folder."""
    trial = Trial(subject, seed, probe_share, subject.opening_probes if stop else FIRST_PROBES)
    with saving(subject, seed, folder, trial.game):
        trial.run(limit, stop)
    return trial


class Trial:
    def __init__(self, subject, seed, probe_share, first_probes=FIRST_PROBES):
        self.subject, self.seed, self.first_probes = subject, seed, first_probes
        self.game = subject.new_game(seed)
        self.probe_share = probe_share
        # Two generators, so that a seed plays the same game however much of it is probed.
        self.player, self.rng = Random(f"play:{seed}"), Random(f"probe:{seed}")
        self.taken = []
        self.before = self.game.position  # as it was before the latest action
        self.vocabulary = {}  # an ordered set of the ids and places in actions so far
        self.probed = Counter()
        self.seen = {seat: [] for seat in (*self.game.sides, None)}
        self.events = []

    def run(self, limit, stop=None):
        game = self.game
        self.check_events(game.position, game.position, "the opening")
        self.watch()
        while game.waiting and len(self.taken) != stop:
            require(len(self.taken) < limit, "end", f"the game is not over after {limit} decisions")
            self.decide(self.player.choice(game.waiting))
        ended = any(event.kind == "result" for event in self.events)
        require(ended or game.waiting, "end", "the game stopped with no result")
        require(set(game.winners) <= set(game.sides), "end", f"the winners {game.winners} are not sides")
        self.check_history()

    def decide(self, side):
        game = self.game
        with blame("can act", f"listing the choices of {side}"):
            choices, prompt = game.choices(side), game.view(side).prompt
        require(choices, "can act", f"{side} is waited for but has no choices")
        require(len(choices) <= MAX_CHOICES, "choices", f"{side} has {len(choices)} choices")
        self.cite(prompt.rule, f"the prompt {prompt.kind}")
        if self.probed[prompt.kind] < self.first_probes or self.rng.random() < self.probe_share:
            self.probed[prompt.kind] += 1
            self.probe(side)
        with blame("choices", f"choosing for {side}"):
            action = pick(game, side, self.seed, self.player)
        self.take(side, action)
        if game.can_undo(side) and self.player.random() < 0.2:
            self.undo(side)
        if game.waiting and self.player.random() < 0.02 and self.subject.orders:
            with blame("choices", "giving standing orders"):
                game.act(self.subject.orders(game, side, self.player), side)
            self.watch()

    def probe(self, side):
        before = whole(self.game)
        for probe in PROBES:
            with blame("crash", probe.__name__):
                probe(self, side)
            require_same(before, whole(self.game), "copy", f"{probe.__name__} changed the game")

    def take(self, side, action):
        game = self.game
        before = self.before = game.position
        with blame("choices", f"the choice {action}"):
            game.act(action, side, game.decision(side))
        self.taken.append(action)
        self.vocabulary.update(dict.fromkeys(wrong.words(action)))
        self.check_events(before, game.position, action)
        self.watch()
        table = game.position.table
        if table.dice != before.table.dice or any(event.rolls or event.reveals for event in table.events):
            for seat in game.sides:
                require(not game.can_undo(seat), "undo", f"{seat} can undo after dice or a reveal in {action}")
            try:
                game.undo(side)
            except IllegalAction:
                return
            raise Fault("undo", f"{action} was undone after dice or a reveal")

    def undo(self, side):
        game, earlier = self.game, self.before
        with blame("undo", f"undoing {self.taken[-1]}"):
            game.undo(side)
        for seat in (*game.sides, None):
            then = msgspec.structs.replace(earlier.view(game.rules, seat), decision=game.view(seat).decision)
            require_same(then, game.view(seat), "undo", f"undo does not restore the view of {seat}")
        self.watch()

    def cite(self, rule, where):
        require(rule in self.subject.rules, "rules", f"{where} cites {rule!r}, which is not in the rulebook")

    def check_events(self, before, after, action):
        events = after.table.events
        for event in events:
            self.cite(event.rule, f"the event {event.text!r}")
            for modifier in event.modifiers:
                self.cite(modifier.rule, f"the modifier {modifier.reason!r}")
            for line in event.working:
                self.cite(line.rule, f"the working {line.text!r}")
        drawn = sum(after.table.dice.drawn.values()) - sum(before.table.dice.drawn.values())
        shown = {(roll.stream, roll.index + n) for e in events for roll in e.rolls for n in range(len(roll.dice))}
        require(drawn <= len(shown), "dice", f"{action} drew {drawn} dice, and logged {len(shown)}")
        if changed := before.table.pieces() ^ after.table.pieces():
            unnamed = changed.difference(*(event.pieces for event in events))
            require(not unnamed, "pieces", f"{sorted(unnamed)} came or went in {action} with no event naming them")

    def watch(self):
        """Note what each seat is shown now, for the history to be checked against."""
        self.events += self.game.position.table.events
        for seat, views in self.seen.items():
            with blame("crash", f"the view of {seat}"):
                views.append(msgspec.json.encode(self.game.view(seat)))

    def check_history(self):
        with blame("save", "saving and loading the whole game"):
            loaded = self.subject.open_save(saves.unpack(saves.pack(self.game.to_save())))
        require(loaded.winners == self.game.winners, "save", "the winners differ once loaded")
        for seat, views in self.seen.items():
            events = told(self.events, seat)
            require(events == self.game.log(seat) == loaded.log(seat), "history", f"the log of {seat} is not as seen")
            shown = (view for view, _ in groupby(map(msgspec.json.decode, views)))
            replayed = (view for view, _ in groupby(view for _, view in loaded.replay(seat)))
            for number, view in enumerate(shown):
                require(view == next(replayed, None), "history", f"view {number} of {seat} is replayed differently")
            require(next(replayed, None) is None, "history", f"the replay of {seat} has views that it never saw")
