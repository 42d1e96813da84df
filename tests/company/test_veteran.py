"""The `veteran` opponent and its hints, mostly in tiny positions."""

from math import dist

import pytest

import bridgehead
from bridgehead.core.bots import hint
from bridgehead.systems.company.actions import Charge, Choose, Deploy, Done, Move, Put
from bridgehead.systems.company.bots.veteran import bouts
from tests.company.kit import asked, battle, loaded, row, state, team, token, unit

BOT, REGULAR = bridgehead.bot("veteran", 1), bridgehead.bot("regular", 1)
GOAL = 20, 10
OBJECTIVE = token("objective", *GOAL)
GARRISON = unit("panzergrenadiers", *row(16, 12, 5), dug_in=True)


def finish_step(game, group=None):
    """Every die is a six."""
    step = asked(game)
    for _ in range(12):
        if asked(game) != step or (action := BOT.choose(game, group=group)) == Done():
            return
        game.position = loaded(game, [6] * 30)
        game.act(action)
    raise AssertionError("The step does not end.")


def gap(game, name):
    return dist(team(game, name).at, GOAL)


def easy_charge():
    defenders = unit("volkssturm", *row(18, 10, 3), pinned=True)
    return battle(unit("smgs", *row(16, 14, 5)), defenders, step="assault", tokens=[OBJECTIVE], turn=5)


def test_twin_games_with_different_dice_to_come_get_the_same_hint():
    lucky, luckless = easy_charge(), easy_charge()
    lucky.position, luckless.position = loaded(lucky, [6] * 99), loaded(luckless, [1] * 99)
    advice = hint(lucky)
    assert isinstance(advice.action, Charge) and "in 8 trials" in advice.reason
    assert advice == hint(luckless)
    assert BOT.choose(lucky) == BOT.choose(luckless) == advice.action
    assert len(lucky.position.table.dice.source.values) == 99


def test_with_no_time_it_tries_nothing_out_and_plays_as_regular(monkeypatch):
    monkeypatch.setattr(bouts, "_fought", lambda *_: pytest.fail("It looked ahead."))
    game = easy_charge()
    assert bridgehead.bot("veteran", 1, seconds=1e-6).choose(game) == REGULAR.choose(game)


def test_tanks_stand_off_and_shoot_while_there_is_time_and_then_close():
    def nearest(turn):
        tanks = unit("is-2", *row(17, 30, 3, 3))
        game = battle(tanks, GARRISON, step="movement", tokens=[OBJECTIVE], mission="rearguard", turn=turn)
        state(game).tokens = {OBJECTIVE.id: OBJECTIVE}
        finish_step(game)
        return min(gap(game, f"s{n}") for n in (1, 2, 3))

    assert nearest(1) > 15 > 11 > nearest(7)


def test_lighter_tanks_are_kept_behind_the_heavy_ones():
    ours = unit("is-2", *row(14, 38, 3, 3)), unit("t-34", *row(24, 38, 3, 3))
    theirs = GARRISON, unit("pak", None, None, None, status="ambush")
    game = battle(*ours, *theirs, step="movement", tokens=[OBJECTIVE], mission="rearguard", turn=2)
    state(game).tokens = {OBJECTIVE.id: OBJECTIVE}
    finish_step(game)
    assert min(gap(game, f"s{n}") for n in (4, 5, 6)) > max(gap(game, f"s{n}") for n in (1, 2, 3))


def test_it_does_not_send_one_tank_of_three_against_panzerfausts():
    tanks = unit("is-2", (20, 16), (18, 22), (22, 22))
    assert BOT.choose(battle(tanks, GARRISON, step="assault", tokens=[OBJECTIVE], turn=5)) == Done()


def test_its_ambush_is_not_baited_by_a_cheap_unit():
    def choice(bot, *targets):
        tigers = unit("tiger", None, None, status="ambush")
        return bot.choose(battle(tigers, *targets, step="starting", side="german", tokens=[OBJECTIVE], turn=2))

    bait = unit("t-34", *row(18, 30, 3), moved=True)
    assert isinstance(choice(REGULAR, bait), Deploy)
    assert choice(BOT, bait) == Done()
    assert isinstance(choice(BOT, unit("is-2", *row(18, 18, 3), moved=True)), Deploy)


def test_a_battery_with_nothing_worth_shelling_screens_its_tanks():
    ours = unit("mortars-8cm", *row(50, 8, 3)), unit("panzer-iv", *row(20, 8, 4), dashed=True)
    game = battle(*ours, unit("is-2", *row(20, 32, 3, 3)), side="german")
    advice = hint(game)
    assert getattr(REGULAR.choose(game), "screen", None) is None
    assert advice.action.screen is not None and advice.reason.startswith("It blinds IS-2")


def test_spare_infantry_keeps_its_foxholes_rather_than_cross_the_front_of_tanks():
    garrison = unit("panzergrenadiers", *row(16, 11, 5, 2.2), dug_in=True)
    spare, tanks = unit("volkssturm", *row(32, 12, 5), dug_in=True), unit("is-2", *row(22, 32, 3, 3))
    game = battle(garrison, spare, tanks, step="movement", side="german", tokens=[OBJECTIVE], mission="rearguard")
    state(game).tokens = {OBJECTIVE.id: OBJECTIVE}
    finish_step(game)
    assert all(team(game, f"g{n}").dug_in for n in range(6, 11))


def test_given_a_group_it_moves_no_other_unit():
    units = unit("t-34", *row(10, 44, 3)), unit("t-34", *row(30, 44, 3)), unit("pak", *row(60, 2, 2))
    game = battle(*units, step="movement", tokens=[OBJECTIVE])
    finish_step(game, group=["s4", "s5", "s6"])
    assert [team(game, f"s{n}").moved for n in range(1, 7)] == [False] * 3 + [True] * 3


def test_a_hinted_move_shows_its_path_and_says_what_it_gains():
    tanks, guns = unit("t-34", *row(18, 24, 3)), unit("pak", *row(60, 2, 2))
    game = battle(tanks, guns, step="movement", tokens=[OBJECTIVE], turn=3)
    while not isinstance((advice := hint(game)).action, Move):
        game.position = loaded(game, [6])
        game.act(advice.action)
    assert advice.text == "Move Hero T-34/85s" and "teams on objective" in advice.reason
    assert set(advice.pieces) == {"s1", "s2", "s3"} and advice.path[-1] == advice.at


def test_it_defends_the_edge_with_more_cover_and_says_so():
    advice = hint(bridgehead.new_game("missions/rearguard", seed=1))
    assert advice.text == "Defend the south edge"
    assert advice.reason.endswith("18% of your ground there conceals troops, against 15% at the north edge.")


def test_hints_lead_both_sides_from_a_campaign_desk_to_the_first_shot():
    game, kinds, actions = bridgehead.new_game("missions/linked-campaign", seed=1, record_history=False), set(), set()
    while "fire" not in kinds:
        advice = hint(game)
        assert advice.text and advice.reason[0].isupper() and advice.reason.endswith(".")
        assert " " in advice.text and "random" not in advice.reason
        kinds.add(asked(game)[1])
        actions.add(type(advice.action))
        game.act(advice.action)
    assert kinds >= {"plan", "edge", "objective", "mines", "hold", "setup", "move", "fire"}
    assert actions >= {Choose, Put, Deploy, Move, Done}
