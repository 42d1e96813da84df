"""Berlin's streets, bridges, waters, ruins and roadblocks."""

import pytest

from bridgehead import IllegalAction, bot
from bridgehead.modules.berlin.city.lanes import TurnRound
from bridgehead.modules.berlin.city.traffic import Ram
from bridgehead.systems.squad.actions import Fire, Special
from bridgehead.systems.squad.armour.actions import Hatches
from bridgehead.systems.squad.armour.records import Wreck
from bridgehead.systems.squad.state import PREP, RALLY
from bridgehead.systems.squad.works.actions import Clear, PlaceWork
from tests.berlin.ground import (
    CANAL,
    CHANCELLERY,
    REICHSTAG,
    SPREE,
    STATION,
    duel,
    go,
    on,
    rule_against,
    setting_up,
    shot,
    shown,
    step,
    wait_for,
)
from tests.squad.drill import move, refused, rolled, terms

BLOCK = [{"kind": "roadblock", "at": "R26", "to": "R27", "fixed": True}]


@pytest.mark.parametrize(
    ("part", "start", "path", "cost", "rule"),
    [
        (STATION, "L18", "M19 N19 O20", 3, "squad.terrain.bridge"),
        (STATION, "R14", "S15 T14", 5, "B3R.38.1"),
        (STATION, "H35", "I36", 3, "B3R.39.2"),
        (STATION, "T28", "U28", 4, "B3R.40.2"),
        (STATION, "V23", "U23", 4, "B3R.40.3"),
        (STATION, "Q14", "Q15", 2, "squad.terrain.height"),  # B3R.47.1
        (SPREE, "QQ22", "QQ23", 4, "B3R.42.1"),
        (SPREE, "NN2", "OO2", 2, "squad.terrain.height"),  # B3R.46.1
        (SPREE, "GG16", "HH15.bypass II15", 2, "squad.move.bypass"),  # B3R.37.2, B3R.37.4, B3R.37.9
        (CANAL, "XX69", "XX70", 1, "BTL.2.1"),
    ],
)
def test_the_cost_of_a_move(part, start, path, cost, rule):
    spent, cited = step(part, start, path)
    assert spent == cost and rule in cited


@pytest.mark.parametrize(
    ("part", "start", "to", "rule"),
    [
        (STATION, "M18", "N18", "B3R.39.1"),
        (STATION, "N20", "N19", "squad.terrain.bridge"),
        (SPREE, "HH25", "HH26", "B3R.41.1"),
        (CANAL, "LL73", "LL72", "BTL.10.1"),  # BTL.10.2, BTL.Btl2: a blown bridge
        (CANAL, "CC71", "BB71", "BTL.10.3"),
    ],
)
def test_no_way(part, start, to, rule):
    refused(on(part, {"r": f"8-0 {start}"}), move("r", to), rule)


@pytest.mark.parametrize(
    ("part", "origin", "target", "cover"),
    [
        (STATION, "L18", "N19", []),
        (STATION, "N20", "N19", [("squad.terrain.bridge", 1)]),
        (STATION, "V22", "U23", []),
        (STATION, "U23", "V23", [("B3R.40.3", 2)]),
        (SPREE, "OO33", "OO34", [("B3R.36.4", -1)]),
        (SPREE, "QQ33", "SS33", [("B3R.36.4", -1)]),
        (SPREE, "OO32", "OO34", [("B3R.36.4", -1), ("B3R.36.4", 1)]),
        (CHANCELLERY, "II41", "II43", [("BTL.5.2", 1)]),
        (CANAL, "XX69", "XX70", [("BTL.2.1", 1)]),
        (CANAL, "XX67", "XX68", [("B3R.36.1", -1)]),  # BTL.Btl5
    ],
)
def test_cover(part, origin, target, cover):
    assert shot(duel(part, origin, target), target) == cover


def test_btl_btl8_thinned_trees_hinder_for_every_second_hex():
    battle = on(CHANCELLERY, {"r": "4-5-8 W38"}, {"g": "4-6-7 W41"}, PREP)
    assert shot(battle, "W41") == [("BTL.Btl8", 1)]


def test_b3r_40_wading_is_tiring_or_hazardous():
    battle = on(STATION, {"r": "4-5-8 T28", "s": "4-5-8 V23"})
    battle.act(move("r", "U28"))
    battle.act(move("s", "U23"))
    assert battle.units["r"].exhausted and battle.units["s"].hazard


def test_b3r_29_2_the_gate_is_seen_through_only_along_the_boulevard():
    battle = on(REICHSTAG, {"r": "4-5-8 CC34", "s": "4-5-8 DD32"}, {"g": "4-6-7 EE34", "h": "4-6-7 DD34"}, PREP)
    assert ("B3R.29.2", 1) in shot(battle, "EE34")
    refused(battle, Fire(("s",), "DD34"), "B3R.29.2")


def test_b3r_29_3_the_gate_is_blocked_and_hard_to_clear():
    battle = on(REICHSTAG, {"r": "4-5-8 CC33", "v": "T-34/85 CC34 ^2"})
    assert len(shown(battle, "roadblock")) == 6
    refused(battle, go("DD34"), "squad.works.roadblock")
    battle.act(Clear(("r",), "roadblock", "DD33"))
    wait_for(battle, RALLY, [1, 1])
    [attempt] = rolled(battle.events, "works")
    assert ("B3R.29.3", 4) in terms(attempt) and len(shown(battle, "roadblock")) == 6


@pytest.mark.parametrize(
    ("part", "vehicle", "path", "rule"),
    [
        (STATION, "T-34/85 R14 ^2", "S15", "B3R.38.1"),
        (STATION, "T-34/85 Q14 ^5", "P14", "B3R.45.1"),
        (SPREE, "T-34/85 QQ22 ^3", "QQ23", "B3R.42.1"),
        (SPREE, "GAZ-MM NN2 ^1", "OO2", "B3R.46.1"),
        (SPREE, "T-34/85 SS31 ^2", "TT31.bypass", "B3R.32.21"),
        (CANAL, "GAZ-MM W76 ^0", "W75", "BTL.9.2"),
    ],
)
def test_no_way_for_a_vehicle(part, vehicle, path, rule):
    refused(on(part, {"v": vehicle}), go(path), rule)


def test_b3r_32_23_a_gutted_building_falls_on_a_tank():
    battle = on(SPREE, {"v": "T-34/85 SS31 ^2"})
    battle.act(go("TT31"), [6, 1])
    assert "v" not in battle.units and not battle.state.wrecks and battle.cited("B3R.32.23")
    assert battle.cited("B3R.32.24") and battle.table.board.places["TT31"].terrain == "rubble"


def test_b3r_32_27_the_booklets_example_of_sight_over_ruins():
    board = on(SPREE, {"r": "8-0 VV32.1"}).table.board
    assert board.hexes["UU32"] == ("UU32",) and board.places["UU32"].building == board.places["VV32"].building  # 32.25
    assert board.sees("VV32.1", "UU32") and not board.sees("VV32.1", "SS31") and not board.sees("VV32.1", "UU30")


def test_b3r_37_6_b3r_37_8_a_narrow_street_costs_one_and_has_one_lane():
    battle = on(CHANCELLERY, {"v": "T-34/85 MM44 ^5", "w": "T-34/85 MM44 ^5"})  # BTL.4.3, BTL.Btl4, B3R.37.1
    battle.act(go("LL43.bypass"))
    assert battle.state.move.spent == 2 and battle.cited("B3R.37.1")
    refused(battle, go("LL43"), "squad.vehicle.bypass")  # B3R.37.7
    refused(battle, go("LL44.bypass", "w"), "B3R.37.1")


def test_b3r_37_3_b3r_37_5_men_in_a_street_are_shot_at_only_by_those_who_see_it():
    beside, behind = (on(SPREE, {"r": "4-5-8 GG16"}, {"g": f"4-4-7 {at}"}, fire=True) for at in ("GG15", "HH13"))
    for battle in (beside, behind):
        battle.act(move("r", "HH15.bypass II15"))
    assert shot(beside, "HH15", "g") == [("squad.fire.moving", -1), ("squad.fire.open", -1)]
    assert behind.units["r"].at == "II15", "the houses hid it until it came out"


def test_b3r_36_2_a_wreck_on_a_boulevard_costs_one():
    battle = on(SPREE, {"v": "T-34/85 XX29 ^3"})
    battle.state.wrecks["w"] = Wreck("XX30", "russian/T-34/85", "russian")
    battle.act(go("XX30"))
    assert battle.state.move.spent == 3 and battle.cited("B3R.36.2")  # start, the road buttoned up, and the wreck


@pytest.mark.parametrize(("helped", "cost"), [(False, 8), (True, 4)])
def test_b3r_52_1_a_german_vehicle_passes_its_own_roadblock(helped, cost):
    battle = on(STATION, german={"v": "Pz_IVJ R26 ^3", "g": "4-6-7 R27"}, works=BLOCK, first="german")
    if helped:
        battle.act(Special("help-through", ("g",)))
    battle.act(go("R27"))
    assert battle.state.move.spent == 1 + cost and battle.cited("B3R.52.1")


def test_b3r_52_1_but_not_once_a_russian_has_been_there():
    battle = on(STATION, {"r": "8-0 R28"}, {"v": "Pz_VG R26 ^3"}, works=BLOCK)
    battle.act(move("r", "R27 R28"))
    refused(battle.until("Movement", "german"), go("R27"), "squad.works.roadblock")


@pytest.mark.parametrize(("dice", "at"), [([2, 3], "R26"), ([4, 4], "R27")])
def test_b3r_52_2_a_heavy_tank_rams_a_roadblock(dice, at):
    battle = on(STATION, {"v": "IS-2 R27 ^0", "light": "T-34/85 R27 ^0"}, works=BLOCK)
    refused(battle, Ram("light", "R26"), "B3R.52.2")
    [offer] = [button for button in battle.game.options(["v"]).buttons if button.rule == "B3R.52.2"]
    battle.act(offer.action, dice)
    assert battle.units["v"].at == at and bool(battle.state.works) == (at == "R27")


def test_btl_10_3_a_rammed_barricade_is_a_wall():
    battle = on(CANAL, {"v": "IS-2 BB71 ^1", "r": "8-0 BB71"})
    battle.act(Ram("v", "CC71"), [2, 3])
    battle.act(move("r", "CC71"))
    assert battle.units["v"].at == battle.units["r"].at == "CC71"


def test_btl_10_4_btl_btl2_a_damaged_bridge_and_a_pontoon():
    changes = {"alterations": [["debris", "X64"], ["pontoon", "LL72"]]}
    battle = on(CANAL, {"r": "8-0 W65", "s": "8-0 LL73"}, scenario=changes)
    battle.act(move("r", "X64"))
    assert battle.state.move.spent == 2 and battle.cited("BTL.10.4")
    battle.act(move("s", "LL72"))
    assert battle.cited("BTL.Btl2")


@pytest.mark.parametrize(
    ("mined", "start", "path", "attacked"),
    [
        ("J25", "K26", "J25", True),  # the booklet's example
        ("J25", "K26", "J25.bypass I26", False),
        ("J25", "K25", "J25.bypass I26", False),
        ("J25", "K25", "J25", True),
        ("R26", "R27", "R26 R25", False),
        ("R26", "S26", "R26", True),
    ],
)
def test_b3r_54_2_mines_spare_those_who_keep_to_the_street(mined, start, path, attacked):
    battle = on(STATION, {"r": f"4-5-8 {start}"}, works=[{"kind": "mines", "at": mined, "strength": 6}])
    assert bool(rolled(battle.act(move("r", path), [6, 5] * attacked), "fire")) == attacked


def test_b3r_54_2_no_mines_in_a_boulevard():
    game = setting_up(SPREE, "8-0", [{"kind": "mines", "at": "SS30", "strength": 6}])
    assert rule_against(game, PlaceWork("g-mines1", "XX30")) == "B3R.54.2"
    game.act(PlaceWork("g-mines1", "SS31"))


def test_b3r_34_a_hidden_breach_is_uncovered_and_used():
    battle = on(STATION, german={"g": "4-6-7 J25.1"}, scenario={"special": {"hidden-breaches": {}}}, first="german")
    refused(battle, move("g", "K25.1"), "squad.terrain.rowhouse")
    battle.act(Special("breach K25.1", ("g",)))
    battle.act(move("g", "K25.1"))
    assert battle.cited("B3R.34")


def test_b3r_34_a_dummy_uncovers_no_breach():
    german = {"g": "dummy J25.1", "h": "4-6-7 J25"}
    battle = on(STATION, german=german, scenario={"special": {"hidden-breaches": {}}}, first="german")
    with pytest.raises(IllegalAction):
        battle.game.act(Special("breach K25.1", ("g",)))


def test_b3r_37_1_turning_round_in_a_narrow_street_takes_two_thirds_of_a_move():
    battle = on(CHANCELLERY, {"v": "T-34/85 MM44 ^5"})
    refused(battle, TurnRound("v"), "B3R.37.1")
    battle.act(go("LL43.bypass"))
    battle.act(TurnRound("v"))
    assert (battle.units["v"].facing, battle.state.move.spent) == (2, 2 + 11)  # of 16
    refused(battle, TurnRound("v"), "B3R.37.1")
    battle.act(go("MM44"))
    assert battle.units["v"].at == "MM44"


@pytest.mark.parametrize(
    ("tank", "at", "path", "rule"),
    [
        ("Pz VG", "MM44", "LL43.bypass", "B3R.37.1"),
        ("Pz IVJ", "MM44", "LL43.bypass", None),
        ("Pz IVJ", "MM46", "MM45", "BTL.3.3"),
    ],
)
def test_b3r_37_8_btl_3_3_a_long_gun_must_not_be_trained_to_one_side(tank, at, path, rule):
    unit = {"unit": tank, "at": at, "facing": 5 if "." in path else 0, "vehicle": {"turret": 1}}
    battle = on(CHANCELLERY, german={"v": unit}, first="german")
    if rule:
        refused(battle, go(path), rule)
    else:
        battle.act(go(path))
        assert battle.units["v"].at == "LL43"


@pytest.mark.parametrize(("stuck", "goes"), [(0, True), (2, False)])
def test_the_computer_does_not_jam_a_third_tank_before_a_roadblock(stuck, goes):
    tanks = {"v": "IS-2 K18 ^2"} | {f"stuck{n}": "IS-2 L18 ^2" for n in range(stuck)}
    block = [{"kind": "roadblock", "at": "M19", "to": "L18", "fixed": True}]
    battle = on(
        STATION, tanks, works=block, scenario={"victory": {"side": "russian", "points": 1, "spots": {"O20": 1}}}
    )
    while isinstance(action := bot("regular", 1).choose(battle.game, group=["v"]), Hatches):
        battle.act(action)
    assert ("L18" in getattr(action, "path", ())) == goes
