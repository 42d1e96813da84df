"""How the computer uses artillery and aircraft."""

import pytest
from msgspec.structs import replace

import bridgehead
from bridgehead.systems.squad.actions import Move
from bridgehead.systems.squad.bots import recovery, supporting
from bridgehead.systems.squad.bots.picture import Picture
from bridgehead.systems.squad.elements import flames
from bridgehead.systems.squad.state import MOVEMENT, PREP, ROUT
from bridgehead.systems.squad.support.actions import AirStrike, CallFire, CancelFire, NoCall
from tests.squad import test_air
from tests.squad.kit import Skirmish
from tests.squad.test_artillery import MISS, POST, B, battle, spotted, under_fire

STONE = 'buildings=[{hexes="H6", terrain="stone"}]'
BLAST = {"H6", "H5", "H7", "G6", "G7", "I6", "I7"}


def proposal(fight):
    return next(supporting.proposals(Picture(fight.table, "german", 1)))


def test_it_spots_where_the_blast_would_catch_the_enemy_and_then_fires():
    fight = battle()
    assert fight.table.board.distance(proposal(fight).at, "H6") <= 1
    assert proposal(spotted()) == CallFire(B, "H6", "he")


def test_it_calls_nothing_when_its_men_are_among_the_enemy():
    assert proposal(battle(german={"g": "4-4-7 H5", "h": "4-4-7 H7", "i": "4-4-7 G6", "j": "4-4-7 I7"})) == NoCall()


def test_it_does_not_let_fire_fall_again_on_its_own_men():
    fight = spotted(russian={"r": "4-5-8 L12"})
    fight.act(CallFire(B, "H6", "he"), MISS * 7)
    fight.until(PREP, "german").table.put("g", "H6")
    assert proposal(fight) == CancelFire(B)
    assert supporting.peril(fight.table, "H6") > 0.6


def test_it_waits_for_the_shells_to_lift_from_an_objective():
    mill = 'buildings=[{name="Mill", hexes="H7", terrain="wooden"}]'
    fight = under_fire({"r": "4-5-8 H8"}, mill, victory={"buildings": ["Mill"]}, turns=4)
    shells = fight.state.batteries[B]
    fight.state.batteries[B] = replace(shells, stage="")
    fight.until(MOVEMENT, "russian")
    assert "H7" in bridgehead.bot("regular", 1).choose(fight.game).path
    fight.state.batteries[B] = shells
    action = bridgehead.bot("regular", 1).choose(fight.game)
    assert not (isinstance(action, Move) and BLAST & set(action.path))


@pytest.mark.parametrize("level", ["regular", "veteran"])
@pytest.mark.parametrize(("stage", "stays"), [("", True), ("SR", False)])
def test_it_gets_out_from_under_a_spotting_round(level, stage, stays):
    fight = under_fire({"r": "4-5-8 H7"}, 'buildings=[{name="Mill", hexes="H7", terrain="wooden"}]', turns=4)
    fight.state.batteries[B] = replace(fight.state.batteries[B], stage="", shell="")
    fight.until(MOVEMENT, "russian")
    fight.state.batteries[B] = replace(fight.state.batteries[B], stage=stage)
    action = bridgehead.bot(level, 1).choose(fight.game)
    assert (not isinstance(action, Move) or action.path[-1] in BLAST) == stays


def test_it_does_not_rout_into_falling_shells():
    fight = under_fire({"r": "4-5-8 H3"}, 'ground = {woods = "H5 E6"}')
    fight.set("r", broken=True)
    fight.until(ROUT).decline()
    fight.set("g", broken=True)  # so that it cannot interdict
    assert next(recovery.flee(Picture(fight.table, "russian", 1))).to not in BLAST


def test_it_screens_an_assault_on_a_stone_building_with_smoke():
    fight = spotted(german={"g": "4-4-7 E6"}, map=STONE, victory={"side": "german"}).until(PREP, "german")
    assert proposal(fight).shell == "smoke"


def test_it_lights_up_an_enemy_that_the_dark_hides_from_its_observer():
    fight = battle({"post": POST, "mortars": True}, conditions={"night": {}}, russian={"r": "4-5-8 K6"})
    assert proposal(fight).shell == "flare"


def test_it_bombs_a_tank_before_infantry():
    fight = test_air.overhead({"r": "4-5-8 H6", "t": "T-34_M41 K9"})
    assert proposal(fight) == AirStrike(test_air.PLANE, "K9", bomb=True)


def test_unseen_defenders_beat_out_a_flame():
    scenario = {"conditions": {"ground": "dry"}, "sides": {"german": {"works": {"fieldcraft": True}}}}
    fight = Skirmish({"g": "4-4-7 H6"}, {"r": "4-5-8 H1"}, 'ground={woods="H4 H6"}', scenario, first="german")
    flames.ignite(fight.until(MOVEMENT).table, "H6")
    fight.act(proposal(fight))
    assert fight.units["g"].busy
