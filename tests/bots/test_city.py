"""`regular` in Berlin: walls, stairs and the banner."""

import pytest

import bridgehead
from bridgehead.systems.squad.actions import Fire, PlaceCharge
from bridgehead.systems.squad.bots import aims
from bridgehead.systems.squad.bots.picture import Picture
from bridgehead.systems.squad.bots.regular import proposals
from bridgehead.systems.squad.elements import rubble
from bridgehead.systems.squad.state import DEFENSIVE
from bridgehead.systems.squad.works.actions import HumanWave
from tests.berlin.ground import REICHSTAG, on
from tests.bots.play import REGULAR, choice, play_phase
from tests.squad.drill import staged
from tests.squad.kit import Skirmish

BANNER = {"special": "banner", "count": "hexes", "buildings": ["Reichstag"], "text": "a banner", "points": 1}


def at_the_reichstag(russian, german=None, **more):
    scenario = {"turns": 6, "special": {"red-banner": {}}, "victory": BANNER | {"at_once": True}}
    return on(REICHSTAG, russian, german, scenario=scenario | more)


def play_out(battle):
    """The Germans decline everything."""
    while side := battle.game.to_act:
        battle.game.act(REGULAR.choose(battle.game) if side == "russian" else battle.game.choices()[0])


def test_the_bearers_go_in_by_the_door_climb_a_tower_and_raise_the_banner():
    battle = at_the_reichstag({"r": "6-2-9 Y27"})
    play_out(battle)
    assert battle.game.winners == ("russian",)
    assert battle.units["r"].at.endswith(".roof")


def test_an_engineer_blows_his_own_door_when_the_reichstags_are_held():
    doors = {"a": "6-5-8 AA27", "b": "6-5-8 AA28", "c": "6-5-8 CC27", "d": "6-5-8 CC28"}
    battle = at_the_reichstag({"e": "6-2-8_engineer AA30 DC"}, doors)
    assert any(isinstance(action, PlaceCharge) and action.breach for action in play_phase(battle))


@pytest.mark.parametrize(("first", "joins"), [("6-2-8", True), ("6-2-9", False)])
def test_the_bearers_keep_out_of_a_human_wave(first, joins):
    russian = {f"{row}{n}": f"6-2-8 Y{row}" for row in (27, 28, 29) for n in range(3)}
    russian |= {"r": f"{first} Y28", "l": "9-1 Y28"}
    del russian["280"]
    battle = at_the_reichstag(
        russian,
        {"g": "4-3-6_Volkssturm AA28"},
        sides={"russian": {"area": "R22:HH36", "works": {"waves": 1}}, "german": {"area": "R22:HH36"}},
    )
    waves = [action for action in proposals(Picture(battle.table, "russian", 1)) if isinstance(action, HumanWave)]
    assert waves and ("r" in waves[0].units) == joins


@pytest.mark.parametrize(("target", "fires"), [("4-3-6_Volkssturm", True), ("refugees", False)])
def test_civilians_are_not_fired_on(target, fires):
    battle = staged({"r": "4-4-7 D4 MMG"}, {"g": f"{target} D6"}, phase=DEFENSIVE, first="german")
    assert isinstance(choice(battle), Fire) == fires


def test_in_a_big_force_a_stack_of_far_apart_numbers_does_not_halt_those_between():
    rear = {f"r{column}{row}": f"4-4-7 {column}{row}" for column in "ABC" for row in range(1, 12)}
    russian = {"first": "4-4-7 A12", **rear, "last": "4-4-7 A12", "leader": "8-0 A12"}
    scenario = {"turns": 2, "victory": {"side": "russian", "buildings": ["Farm"]}}
    battle = staged(russian, {"g": "8-0 L1"}, 'buildings=[{name="Farm", hexes="K6"}]', scenario=scenario)
    play_phase(battle)
    assert all(unit.moved for unit in battle.table.units("russian"))


def test_on_a_large_map_it_watches_no_floor_that_has_fallen():
    block = 'buildings = [{name = "Block", hexes = "D4 D5 D6", stairs = "D5", terrain = "stone"}]'
    scenario = {"victory": {"buildings": ["Block"]}}
    battle = Skirmish({"g": "4-4-7 D6"}, {"r": "4-5-8 H5"}, block, scenario, field="A1:Z30")
    assert "D5.1" in Picture(battle.table, "german", 1).traffic(["H5"])
    rubble.collapse(battle.table, "D5.1", spills=False)
    assert "D5.1" not in Picture(battle.table, "german", 1).traffic(["H5"])


def test_it_goes_for_enough_buildings_when_several_count_as_one():
    table = bridgehead.new_game("tractor-works/zholudevs-guards", seed=1).position.table
    wanted = set(aims.prizes(Picture(table, "german", 1)))
    assert sum(wanted.issuperset(parts) for parts in table.setting.targets[0].buildings.values()) >= 6


def test_in_a_city_it_goes_for_lightly_held_blocks_and_not_for_the_fortress():
    game = bridgehead.new_game("berlin/gotterdammerung", seed=1, record_history=False)
    while game.to_act == "german":
        game.act(game.choices()[0])
    table = game.position.table
    wanted = aims.prizes(Picture(table, "russian", 1))
    assert len(wanted) >= 120
    fortress = {loc for loc in wanted if table.board.places[loc].building == "Reichstag"}
    assert fortress == set(table.setting.targets[1].places)  # only the way in, for the banner
