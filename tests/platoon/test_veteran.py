"""The `veteran` opponent in positions that `regular` cannot tell apart, and its hints."""

from math import dist
from random import Random

import pytest

import bridgehead
from bridgehead.core.bots import hint
from bridgehead.systems.platoon import support
from bridgehead.systems.platoon.actions import Assault, Clear, Defend, Fire, Inspire, Load, Mark, Move, Strike, Unload
from bridgehead.systems.platoon.content import Objective
from bridgehead.systems.platoon.happenings import Fanatics
from bridgehead.systems.platoon.moving import MoveCard
from tests.platoon.kit import END, area, battle, stand, truth
from tests.suite.platoon import set_up_twins

VETERAN = bridgehead.bot("veteran", 1)
TOWN = {"objectives": (Objective("the town", (90, 20)),)}
BUSH = [area("bush", 45, 45, 55, 55)]


def moved(game):
    while isinstance(game.position.table.decision, MoveCard):
        game.act(VETERAN.choose(game))
    return game


@pytest.mark.parametrize(("due", "shows_itself"), [("german fire", True), ("soviet fire", False)])
def test_it_steps_out_only_when_it_will_fire_first(due, shows_itself):
    german, soviet = [stand("pzkpfw-iv", 90, 40), stand("hq", 112, 30)], [stand("t34-85", 100, 85, immobile=True)]
    terrain = [area("building", 80, 44, 104, 52)]
    game = moved(battle("german move", german, soviet, terrain=terrain, state={"deck": (due,)}, **TOWN))
    assert truth(game, "g1").spotted == shows_itself


def test_it_leaves_the_shared_target_to_the_stand_that_has_no_other():
    """The near Panzer is the T34/85's better shot, but is already suppressed, and all that the others can reach."""
    german = [stand("pzkpfw-iv", 60, 50, suppressed=True), stand("pzkpfw-iv", 60, 100)]
    soviet = [stand("t34-85", 60, 68), stand("t34-76", 56, 18), stand("t34-76", 64, 18)]
    game = battle("soviet fire", german, soviet)
    assert VETERAN.choose(game) in (Fire(("s2",), "g1"), Fire(("s3",), "g1"))
    assert bridgehead.bot("regular").choose(game) == Fire(("s1",), "g1")


def test_a_hidden_gun_is_not_drawn_by_a_poor_shot():
    for x, action in ((105, END), (70, Fire(("s1",), "g1"))):
        assert (
            VETERAN.choose(battle("soviet fire", [stand("stug", x, 50)], [stand("76mm", 50, 50)], terrain=BUSH))
            == action
        )


def test_it_masses_on_the_objective_that_scores_for_the_enemy_each_turn():
    goals = Objective("the farm", (50, 60), 3), Objective("the town", (110, 50), 3, each_turn=1)
    game = moved(battle("soviet move", [stand("truck", 5, 5)], [stand("puma", 70, 90)], objectives=goals))
    assert truth(game, "s1").at[0] > 80


def test_infantry_stop_short_of_mines_that_they_cannot_get_round():
    terrain = [area("river", 0, 56, 86, 64), area("river", 94, 56, 180, 64)]
    for name in ("regular", "veteran"):
        soviet = [stand("infantry", 90, 68), stand("hq", 90, 80)]
        game = battle(
            "soviet move", [stand("truck", 5, 5)], soviet, terrain=terrain, works=[("mines", 90, 60)], turns=7, **TOWN
        )
        game.act(bridgehead.bot(name).choose(game))
        assert 61.5 < truth(game, "s1").at[1] <= 64, "within 1 cm of them, and so able to clear them"


def test_passengers_get_down_before_their_vehicle_drives_into_range():
    soviet = [stand("t34-85", 90, 110), stand("smg", 90, 110, carrier="s1"), stand("hq", 80, 110)]
    for y, kind in ((28, Unload), (15, Move)):  # the gun reaches 75 cm
        game = battle("soviet move", [stand("pak43", 90, y)], soviet, **TOWN)
        assert [type(bridgehead.bot(name).choose(game)) for name in ("regular", "veteran")] == [kind, kind]


def test_it_sets_up_on_foot_under_guns_that_it_has_not_seen():
    game = bridgehead.new_game("tjerkassy/radzymin", seed=1)
    while (game.to_act, game.view("german").prompt and game.view("german").prompt.kind) != ("german", "setup"):
        game.act(game.choices()[0])
    assert any("," not in each.at for each in bridgehead.bot("regular").choose(game).places)
    advice = hint(game)
    assert "starts 7 passengers on foot" in advice.reason
    game.act(advice.action)
    assert not any(each.carrier for each in game.position.table.present("german"))


def test_it_gathers_its_foot_at_the_town_that_wins_by_itself():
    game = bridgehead.new_game("tjerkassy/seelow", seed=1)
    game.act(game.choices()[0])  # the Soviet artillery registers
    advice = hint(game)
    assert "around Seelow" in advice.reason
    game.act(advice.action)
    table = game.position.table
    assert max(dist(each.at, (62, 60)) for each in table.stands("german") if table.kind(each).kind == "foot") <= 30


def test_it_sends_no_infantry_out_of_hiding_to_draw_fire_from_its_tank():
    german = [stand("infantry", 90, 50), stand("tiger", 76, 52, immobile=True), stand("hq", 90, 30)]
    soviet = [stand("t34-85", x, 90) for x in range(66, 114, 8)]
    terrain = [area("building", 86, 46, 94, 52), area("building", 74, 50, 78, 53)]
    game = moved(battle("german move", german, soviet, terrain=terrain, state={"deck": ("soviet fire",)}))
    assert (truth(game, "g1").at, truth(game, "g1").spotted) == ((90, 50), False)


def test_with_no_time_it_makes_no_plan_but_still_advances():
    game = battle("soviet move", [stand("truck", 5, 5)], [stand("puma", 90, 110)], **TOWN)
    hurried = bridgehead.bot("veteran", seconds=1e-6).choose(game)
    assert isinstance(hurried, Move)
    assert hurried == bridgehead.bot("regular").choose(game) != VETERAN.choose(game)


def test_it_orders_only_the_group_that_it_is_given():
    soviet = [stand("infantry", 80, 100), stand("infantry", 100, 100), stand("hq", 90, 105)]
    game = battle("soviet move", [stand("infantry", 5, 5, arrives=9)], soviet, **TOWN)
    game.act(action := VETERAN.choose(game, group=["s2"]))
    assert ([leg.stand for leg in action.legs], VETERAN.choose(game, group=["s2"])) == (["s2"], END)


def test_it_gives_the_initiative_to_no_more_stands_than_may_take_it():
    soviet = [stand("infantry", x, 100) for x in range(60, 120, 12)]
    game = battle([MoveCard("soviet", extra=True)], [stand("truck", 5, 5)], soviet, **TOWN)
    assert len(VETERAN.choose(game).legs) == 3


def test_its_clock_runs_through_all_the_cards_of_a_turn():
    game, spells = bridgehead.new_game("tjerkassy/krupki", seed=1), {}
    while (table := game.position.table).state.turn < 3:
        spells.setdefault(table.state.turn, set()).add(table.spell())
        game.act(game.choices()[0])
    assert len(set.union(*spells.values())) == len(spells) == 3


def test_twins_get_the_same_move_and_hint():
    twins = [bridgehead.new_game("tjerkassy/radzymin", seed=2) for _ in range(2)]
    side, _ = set_up_twins(*twins, Random(1))
    for game in twins:
        while game.view(side).prompt is None or game.view(side).prompt.kind != "move":
            game.act(game.choices()[0])
    one, other = twins
    assert one.view(side) == other.view(side)
    assert one.position.table.state.stands != other.position.table.state.stands
    assert (VETERAN.choose(one), hint(one)) == (VETERAN.choose(other), hint(other))


def test_the_set_up_hints_are_legal():
    game = bridgehead.new_game("tjerkassy/krupki", seed=1)
    for words in ("defences of Krupki", "in natural cover"):
        advice = hint(game)
        assert words in advice.reason
        game.act(advice.action)


def _assaulted():
    german, soviet = [stand("infantry", 50, 50, panzerfaust=True)], [stand("t34-85", 58, 50), stand("hq", 70, 50)]
    game = battle("soviet assault", german, soviet)
    game.act(Assault("s1", "g1"))
    return game


TANK, HQ, FAR = stand("t34-85", 90, 110), stand("hq", 80, 110), [stand("truck", 5, 5)]
POSITIONS = [
    # A d12 at middle range against armour 5 hits on 6 or more, and destroys on 8 or more.
    (
        Fire,
        "hits 58% of the time and destroys 42%",
        lambda: battle("soviet fire", [stand("pzkpfw-iv", 90, 76)], [TANK]),
    ),
    (
        END,
        "giving its position away",
        lambda: battle("soviet fire", [stand("stug", 105, 50)], [stand("76mm", 50, 50)], terrain=BUSH),
    ),
    (Move, "closes on the town with 12 turns", lambda: battle("soviet move", FAR, [stand("puma", 90, 110)], **TOWN)),
    (END, "No stand has a move", lambda: battle("soviet move", FAR, [stand("85mm", 90, 110)])),
    (Load, "25 cm a move against 10", lambda: battle("soviet move", FAR, [TANK, stand("smg", 94, 110), HQ], **TOWN)),
    (
        Unload,
        "passengers",
        lambda: battle("soviet move", [stand("pak43", 90, 80)], [TANK, stand("smg", 90, 110, carrier="s1")], **TOWN),
    ),
    # 4 or more on a d8.
    (Clear, "62%", lambda: battle("soviet move", FAR, [stand("smg", 90, 63.5)], works=[("wire", 90, 60)], **TOWN)),
    (
        Assault,
        "suppressed defender",
        lambda: battle("soviet assault", [stand("hmg", 90, 102, suppressed=True)], [TANK, HQ]),
    ),
    (
        END,
        "No assault",
        lambda: battle(
            "soviet assault", [stand("infantry", 57, 50)], [stand("infantry", 50, 50)], works=[("bunker", 57, 50)]
        ),
    ),
    (Defend, "with it", _assaulted),
    # A d10 against 4 in the open hits on 5 or more, and destroys on 7 or more.
    (
        Strike,
        "hit 60% of the time and destroyed 40%",
        lambda: battle([support.Bombardment("german")], [stand("hq", 50, 50)], [HQ]),
    ),
    (Mark, "PAK40 G1 is there now", lambda: battle([support.Bombardment("soviet")], [stand("pak40", 90, 50)], [HQ])),
    (
        Inspire,
        "30 cm from the town",
        lambda: battle([Fanatics("german", "TJB.3.last-bullet")], [stand("infantry", 90, 50)], [HQ], **TOWN),
    ),
]


@pytest.mark.parametrize(("kind", "words", "position"), POSITIONS, ids=[words for _, words, _ in POSITIONS])
def test_a_hint_is_the_veterans_action_with_its_reason(kind, words, position):
    game = position()
    advice = hint(game)
    game.check(advice.action)
    assert advice.action == bridgehead.bot("veteran").choose(game)
    assert advice.action == END if kind is END else isinstance(advice.action, kind)
    assert words in advice.reason
