"""The `veteran` opponent of the squad system, and its hints."""

import gc
import re
import weakref
from functools import partial

import pytest
from msgspec.structs import replace

import bridgehead
from bridgehead.core.bots import Bot, Seat, hint
from bridgehead.systems.squad.actions import Advance, Fire, HoldFire, Move, Smoke
from bridgehead.systems.squad.bots import jobs
from bridgehead.systems.squad.bots.veteran import play, rehearsal, screens
from bridgehead.systems.squad.bots.veteran.temper import tempers
from bridgehead.systems.squad.state import ADVANCE, MOVEMENT, PREP
from tests.bots.play import REGULAR
from tests.bots.test_judgement import FARM, LONG, farm
from tests.squad.kit import Skirmish

VETERAN = bridgehead.bot("veteran", 1)
HASTY = bridgehead.bot("veteran", 1, seconds=1e-6)


def choice(battle, group=None):
    return VETERAN.choose(battle.game, group=group)


def appraisal(game):
    return play.appraise(Seat(game, game.to_act, 1))[1]


def storming():
    return Skirmish({"g": "4-3-6 D4"}, {"r": "6-2-8 D3", "s": "6-2-8 D3"}, farm("D4", "D3"), FARM).until(ADVANCE)


def baited(movers, to, bystanders=0):
    germans = {"g": "4-4-7 D9 LMG"} | {f"far{n}": f"dummy {'ABCDEFGHIJKL'[n % 12]}12" for n in range(bystanders)}
    russians = {"bait": "4-5-8/half G6", "a": "4-5-8 D5", "b": "4-5-8 D5"}
    battle = Skirmish(germans, russians, farm("D9", "D5"), FARM).until(MOVEMENT)
    battle.act(Move(movers, (to,)))
    return battle


@pytest.mark.parametrize("phase", [PREP, MOVEMENT, ADVANCE])
def test_twins_that_differ_only_in_secrets_get_the_same_choice_and_hint(phase):
    def twin(gun, dummy, lair):
        germans = {"g": f"4-4-7 {gun} HMG ?", "d": f"dummy {dummy}", "h": f"4-3-6 {lair} hidden"}
        return Skirmish(germans, {"a": "4-5-8 F6 LMG", "b": "6-2-8 F7"}, None, LONG).until(phase)

    one, other = twin("G6", "F8", "H7"), twin("F8", "G6", "G4")
    assert choice(one) == choice(other)
    assert hint(one.game) == hint(other.game)


def test_only_the_group_handed_over_is_moved():
    battle = Skirmish({"g": "4-3-6 L11.cellar"}, {"a": "4-5-8 A5", "b": "4-5-8 A5"}, None, LONG).until(MOVEMENT)
    move = choice(battle, ["b"])
    assert isinstance(move, Move)
    assert move.units == ("b",)
    battle.act(move)
    assert choice(battle, ["b"]) == battle.game.choices()[0]


def test_fire_is_held_for_the_main_body_and_not_spent_on_a_half_squad():
    bait = baited(("bait",), "G7")
    assert isinstance(REGULAR.choose(bait.game), Fire)
    assert choice(bait) == HoldFire()
    assert "later move" in hint(bait.game).reason
    assert isinstance(choice(baited(("a", "b"), "D6")), Fire)


def test_a_big_force_that_is_out_of_time_plays_as_regular_does():
    game = baited(("bait",), "G7", bystanders=32).game
    assert HASTY.choose(game) == REGULAR.choose(game) != VETERAN.choose(game)


def test_a_storm_is_rehearsed_as_often_as_the_budget_allows(monkeypatch):
    game, trials, trial = storming().game, [], rehearsal._trial
    monkeypatch.setattr(rehearsal, "_trial", lambda *args: trials.append(args) or trial(*args))
    assert HASTY.choose(game) == Advance(("r",), "D4")
    assert not trials
    advice = hint(game)
    assert len(trials) == rehearsal.TRIALS * rehearsal.TEAMS
    assert (advice.text, advice.pieces, advice.at) == ("Advance the 6-2-8 into D4", ("r",), "D4")
    assert re.search(rf"clears D4 at once in \d+ of {rehearsal.TRIALS} trials", advice.reason)


def test_an_engineer_screens_another_squad_across_the_open():
    russians = {"e": "6-2-8_engineer D4", "r": "4-5-8 D5", "s": "4-5-8 D5"}
    battle = Skirmish({"g": "4-4-7 H5 HMG"}, russians, farm("H5", "D4", "D5"), FARM).until(MOVEMENT)
    assert list(screens.before(appraisal(battle.game), Move(("r", "s"), ("E5",)))) == [
        Smoke(("e",), "e", "E5", "assault")
    ]


def test_the_rearmost_unseen_squad_of_a_garrison_is_kept_in_reserve():
    germans = {f"g{n}": f"4-4-7 {at}" for n, at in enumerate(["H6", "H6", "I6", "I6.1"])} | {"back": "4-4-7 L11.cellar"}
    battle = Skirmish(germans, {"r": "4-5-8 D6"}, None, LONG).until(MOVEMENT, "german")
    picture = appraisal(battle.game)
    jobs.assign(picture)
    assert picture.reserve == {"back"}


def test_a_force_that_can_win_by_the_exit_alone_is_set_up_to_go_round():
    game = bridgehead.new_game("berlin/jail-break", seed=1)
    while game.position.table.state.turn < 1:
        game.act((VETERAN if game.to_act == "russian" else REGULAR).choose(game))
    picture = play.appraise(Seat(game, "russian", 1))[1]
    squads = [unit for unit in picture.friends if picture.game.kind(unit) == "squad"]
    assert {jobs.assign(picture)[unit.id].kind for unit in squads} == {"exit"}
    assert min(picture.board.distance(unit.at, "I6") for unit in squads) > 5


def test_a_turn_can_be_played_by_its_hints():
    game, reasons = bridgehead.new_game("tractor-works/retro-6", seed=1, record_history=False), set()
    while game.position.table.state.turn < 2:
        advice, units = hint(game), game.position.table.state.units
        assert advice.text
        assert re.fullmatch(r"[A-Z].+\.", advice.reason)
        assert all(units[uid].side == game.to_act for uid in advice.pieces if uid in units)
        reasons.add(advice.reason)
        game.act(advice.action)
    assert len(reasons) > 12


def test_a_campaigns_purchase_has_a_hint():
    game = bridgehead.new_game("grain-elevator/cg1", seed=1)
    advice = hint(game)
    assert advice.action == VETERAN.choose(game)
    assert advice.text.startswith("Buy ")
    assert " CP" in advice.reason
    game.act(advice.action)


def test_a_set_up_settles_though_enemies_near_our_men_count_for_more():
    keen = replace(tempers()["attack"], nearness=5.0)
    bot = Bot("veteran", 1, partial(play.veteran, temper=keen))
    game = bridgehead.new_game("tractor-works/retro-6", seed=1, record_history=False)
    while game.to_act == "russian":
        game.act(REGULAR.choose(game))
    game.act(bot.choose(game))
    assert not getattr(bot.choose(game), "placements", ())


def test_a_decision_leaves_its_picture_to_no_garbage_collection():
    seat = Seat(storming().game, "russian", 1)
    gc.disable()
    try:
        picture = play.appraise(seat)[1]
        assert list(play.proposals(picture))
        gone, picture = weakref.ref(picture), None
        assert gone() is None
    finally:
        gc.enable()
