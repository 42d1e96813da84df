"""The veteran's tactics, its budget and its hints, and both bots' play of a group."""

from itertools import count
from random import Random

import pytest

import bridgehead
from bridgehead.core import effort
from bridgehead.core.bots import Bot, hint
from bridgehead.systems.strategic.actions import Activate, Attack, Choose, Done, Move, PlayCard, Redeploy, Replace
from bridgehead.systems.strategic.bots import operations
from bridgehead.systems.strategic.bots.veteran.rehearsal import Rehearsal
from tests.strategic.kit import CAMPAIGN, position
from tests.strategic.late import eager, late_game
from tests.strategic.test_regular import BORDER, CORPS

VETERAN = Bot("veteran")


def play_out(game, bot=VETERAN):
    spell, actions = game.position.table.spell(), []
    while game.waiting and game.position.table.spell() == spell:
        actions.append(bot.choose(game))
        game.act(actions[-1])
    return actions


def on_the_defensive():
    """The Axis in 1943, late enough in the turn to rehearse."""
    game = late_game(1)
    while game.state.round < 5:
        game.act(game.choices()[0])
    return game


def test_twins_get_the_same_choices_and_hints_whatever_was_thought_before():
    game = on_the_defensive()
    one, other = (game.redeal("axis", seed) for seed in (1, 2))
    assert one.position.table.state.hands != other.position.table.state.hands
    for _ in range(3):
        action, advice = VETERAN.choose(one), hint(one)
        operations._staff.cache_clear()
        assert (VETERAN.choose(other), hint(other)) == (action, advice)
        assert advice.action == action
        one.act(action)
        other.act(action)


def test_it_rehearses_late_in_a_turn_if_it_has_the_time(monkeypatch):
    rehearsed, reply = [], Rehearsal.reply
    monkeypatch.setattr(Rehearsal, "reply", lambda self, plan: rehearsed.append(plan) or reply(self, plan))
    VETERAN.choose(late_game(1).do("one-ops"))
    game = on_the_defensive().do("one-ops")
    assert isinstance(Bot("veteran", seconds=1e-6).choose(game), Activate)
    assert not rehearsed
    VETERAN.choose(game)
    assert rehearsed


def test_a_rehearsal_is_dropped_halfway_when_the_time_runs_out(monkeypatch):
    game = on_the_defensive().do("one-ops")
    operations._staff.cache_clear()
    unrehearsed = Bot("veteran", seconds=1e-6).choose(game)
    clock = count(step=0.01)  # each look at it takes a hundredth of a second
    monkeypatch.setattr(effort, "thread_time", clock.__next__)
    assert Bot("veteran", seconds=0.5).choose(game) == unrehearsed
    assert 0.2 < next(clock) < 0.25  # a decision may take half of what is not kept back: (0.5 − 0.1) / 2


def test_a_hint_for_a_question_says_what_the_answer_does():
    game, titles = bridgehead.new_game(CAMPAIGN, seed=1), []
    for _ in range(3):
        titles.append((advice := hint(game)).text)
        game.act(advice.action)
    assert titles[0] == "Place the German 1st Army in Calais"
    assert titles[2] == "Open the war with Barbarossa"


def test_panzers_move_up_to_join_an_attack():
    units = {"Baranovich": "ge-4", "Lublin": "ge-1-panzer ge-2-panzer", "Minsk": "su-west su-army"}
    units |= dict.fromkeys(("Vilna", "Pinsk", "Kovel", "Lwow", "Riga", "Dvinsk", "Bobruisk"), "su-army")
    game = position(BORDER | units | CORPS, axis="Brest-Litovsk, Bialystok, Kaunas").mark("Lublin", "Baranovich")
    attack = next(action for action in play_out(game) if isinstance(action, Attack))
    assert attack.target == "Minsk"
    assert "ge-4" in attack.units
    assert any("panzer" in uid for uid in attack.units)


def test_it_closes_a_pocket_and_says_so():
    ring = {"Vilna": "ge-16", "Brest-Litovsk": "ge-2 ge-2-panzer", "Kaunas": "ge-7"}
    game = position(BORDER | ring | {"Masurian Lakes": "ge-corps", "Bialystok": "su-west su-don"} | CORPS)
    advice = hint(game.mark(move="Brest-Litovsk"))
    assert advice.reason.startswith("This cuts off the enemy in Bialystok")
    assert (advice.pieces, advice.path) == (advice.action.units, advice.action.path)
    assert game.do(advice.action).supply("su-west") == "unsupplied"


def test_partisans_take_the_last_victory_point_at_the_end_of_a_turn():
    game = position(BORDER | {"Moscow": "su-west"}, side="allied", round=6, played="A19", vp=1)
    assert VETERAN.choose(game) == Choose("partisans")


def test_total_war_waits_while_a_sudden_victory_is_within_reach():
    near, far = (position({"Berlin": "ge-4"}, hand="X26", played="X9 X16", vp=vp) for vp in (19, 12))
    assert VETERAN.choose(far) == PlayCard("X26", "event")
    assert getattr(VETERAN.choose(near), "card", "") != "X26"


def test_the_hint_for_an_attack_gives_the_umpires_odds():
    game = position({"Galatz": "ge-11 ge-17", "Odessa": "su-south"} | CORPS).mark(combat="Galatz")
    advice = hint(game)
    wins = sum(share for outcome, share in game.odds(advice.action).items() if outcome.startswith("Attacker"))
    assert advice.at == "Odessa"
    assert advice.reason.startswith(f"This wins {float(wins):.0%} of the time, at strength 10 against")


@pytest.mark.parametrize("start", [lambda: bridgehead.new_game(CAMPAIGN, seed=1), lambda: late_game(3)])
def test_every_kind_of_decision_has_a_legal_hint_with_a_sentence(start):
    game, rng, seen = start(), Random(1), set()
    for _ in range(250):
        if game.waiting and (kind := (type(game.position.table.decision), game.to_act)) not in seen:
            seen.add(kind)
            advice = hint(game)
            game.check(advice.action)
            assert not advice.text[0].islower()
            assert " " in advice.text and not advice.text.startswith(("Choose", "Done"))
            assert advice.reason.endswith(".")
        if game.waiting:
            game.act(eager(game, rng))
    assert len(seen) > 14


@pytest.mark.parametrize("name", ["regular", "veteran"])
def test_a_group_is_all_that_is_ordered(name):
    bot, units = Bot(name), {"Galatz": "ge-11 ge-17", "Warsaw": "ge-4", "Moscow": "su-west"}
    game = position(units).card("ops")
    assert bot.choose(game, group=["ge-4"]) == Activate("Warsaw", "move")
    game.mark(move="Galatz, Warsaw")
    move = bot.choose(game, group=["ge-17"])
    assert isinstance(move, Move)
    assert move.units == ("ge-17",)
    assert bot.choose(game.do(move), group=["ge-17"]) == Done()


def test_a_group_may_be_a_card_or_units_to_redeploy_or_restore():
    game = position(BORDER | {"Paris": "[ge-7]", "Berlin": "[ge-2]", "Minsk": "su-west"}, round=6, hand="X3")
    assert VETERAN.choose(game, group=["X3"]).card == "X3"
    assert VETERAN.choose(game, group=["ge-7"]) == Choose("pass")
    by_rail = game.copy()
    by_rail.act(PlayCard("X16", "sr"))
    journey = VETERAN.choose(by_rail, group=["ge-2"])
    assert isinstance(journey, Redeploy)
    assert journey.unit == "ge-2"
    assert VETERAN.choose(game.card("rp").until("replace", "axis"), group=["ge-7"]) == Replace("ge-7")
