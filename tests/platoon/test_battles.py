"""The scenarios, their options, setting up, and the printed tables."""

import pytest

import bridgehead
from bridgehead import catalog
from bridgehead.core.errors import BadOption
from bridgehead.geometry.table.points import length_of
from bridgehead.geometry.table.routes import Router
from bridgehead.modules.tjerkassy import MODULE
from bridgehead.systems.platoon.actions import Deploy, Placement, Register
from bridgehead.systems.platoon.reader import read_scenario
from tests.platoon.kit import refused, tables, truth

OWN = "tjerkassy/own-battle"
PRINTED = """
PzKpfw IV 20 5 d12 d10 d10; Tiger I 15 8 d12+d3 d10 d12; Panther 25 8 d12+d6 d10 d10; Jagdpanther 25 9 d12+d6 d10 d10;
Königstiger 15 11 d12+d6 d10 d12+d3; Jagdtiger 15 15 d20 d12 d12+d3; Maus 10 14 d20 d12 d12+d3;
Stug III/IV 20 7 d12 d10 d8; Jagdpanzer IV 20 8 d12+d3 d10 d8; Hetzer 25 6 d12 d10 d8; Puma 30 3 d8 d6/HMG d6;
Luchs 25 4 d4 d4/HMG d6; SdKfz 250 25 2 - HMG d4/d10; SdKfz 251 25 2 - HMG d4/d12; T34/76C 25 7 d10 d10 d10;
T34/85 25 7 d12 d10 d10; M4A2W 20 6 d8+d3 d10 d10; T-70 25 5 d8 d6 d8; KV-85 20 8 d12 d10 d12;
JS-2 20 9 d12+d3 d10 d12+d3; JSU-152 20 10 d10 d12 d12+d3; JSU-122 20 10 d12+d3 d10 d12+d3; SU-76 20 3 d10 d10 d4
"""


def test_the_vehicle_chart_is_as_printed():  # TJB.afv
    rows = catalog.charts()["tjerkassy/afv"].rows
    assert [" ".join((name, *cells[:5])) for name, cells in rows.items()] == [row.strip() for row in PRINTED.split(";")]


def test_the_gun_chart_is_as_printed():  # TJB.at-guns
    by_die = {}
    for name, cells in catalog.charts()["tjerkassy/guns"].rows.items():
        by_die.setdefault(cells[0], []).append(int(name.split("mm")[0]))
    expected = {"d6": [75, 75], "d8": [45, 105, 122, 150, 155], "d6+d3": [57], "d10": [76, 85], "d12": [75]}
    assert by_die == {**expected, "d12+d3": [88, 100], "d12+d6": [88]}


@pytest.mark.parametrize("scenario", MODULE.scenarios())
def test_the_suggested_set_up_is_legal_and_the_briefing_owns_up(scenario):
    game = bridgehead.new_game(scenario, seed=1)
    game.act(Register(done=True))
    for _ in game.sides:
        table, side = game.position.table, game.to_act
        pieces = [
            *table.stands(side),
            *(work for work in table.state.works.values() if work.side == side and not work.holder),
        ]
        game.act(Deploy(tuple(Placement(each.id, "{},{}".format(*each.at)) for each in pieces), True))
        hqs = sum(entry.count for entry in table.scenario.sides[side].stands if entry.type == "hq")
        assert 10 * (hqs - 1) < sum(s.side == side for s in table.state.stands.values()) - hqs <= 10 * hqs
    assert any("our own" in note.title and note.standing == "house" for note in game.rules.briefing().notes)


@pytest.mark.parametrize(
    "options",
    [
        {"table": "city", "layout": 1, "size": "small", "german": "militia", "year": 1945, "german_armour": "maus"},
        {
            "table": "country",
            "layout": 7,
            "size": "large",
            "attacker": "german",
            "german": "mechanised",
            "soviet": "tank",
        },
        {"layout": 12, "size": "small", "german": "armoured", "soviet": "mechanised", "soviet_armour": "kv-85"},
    ],
)
def test_a_battle_of_ones_own(options):
    game = bridgehead.new_game(OWN, seed=1, **options)
    table = game.position.table
    assert game.rules.art().style == options.get("table", "village")
    assert table.setting.attacker == options.get("attacker", "soviet")
    armour = {options.get("german_armour", "stug"), options.get("soviet_armour", "t34-85")}
    assert armour <= {stand.type for stand in table.state.stands.values()}
    while game.view(None).track.turn < 2:
        game.act(game.choices()[-1])


def test_no_obstacle_is_suggested_in_a_canal_and_attacking_guns_have_tows():
    table = bridgehead.new_game(OWN, seed=1, table="city", layout=9, size="small", soviet_guns="100mm").position.table
    assert "river" in {feature.kind for feature in table.field.layout.features}
    assert "river" not in {table.field.terrain(work.at) for work in table.state.works.values()}
    types = [stand.type for stand in table.present("soviet")]
    assert types.count("truck") == types.count("100mm") > 0


def test_no_tank_slips_round_the_teeth_on_the_canal_bridge():  # TJB.2.C
    setting = bridgehead.new_game("tjerkassy/landwehr-canal", seed=1).rules.setting
    obstacles = list(setting.obstacles.values())
    for mobility, crosses in (("foot", True), ("tracked", False)):
        path = Router(setting.going(mobility, obstacles), (), ()).route((90, 90), (90, 66))
        assert (path[-1] == (90, 66) and length_of(path) < 60) == crosses


def test_wrong_options_are_named():
    with pytest.raises(BadOption, match=r"from 1945 on.*TJB\.2\.N"):
        bridgehead.new_game(OWN, countermeasures="on")
    with pytest.raises(BadOption, match="1944"):
        bridgehead.new_game(OWN, year=1943)
    with pytest.raises(BadOption, match="panther"):
        bridgehead.new_game(OWN, german_armour="panter")


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"obstacles": [{"kind": "dragons-teeth", "at": (9, 9)}]}, "TJB.2.B"),
        ({"stands": [{"type": "volkssturm", "count": 1, "at": (9, 9), "group": ""}]}, "TJB.2.K"),
    ],
)
def test_a_scenario_cannot_give_the_soviets_what_is_german(change, rule):
    force = {"title": "", "text": "", "zone": (0, 0, 9, 9), "facing": 0, "stands": [], **change}
    story = dict.fromkeys(("id", "title", "place", "date", "summary", "history"), "")
    with pytest.raises(BadOption, match=rule):
        read_scenario(
            {**story, "year": 1945, "attacker": "german", "sides": {"soviet": force}, "objectives": []}, tables(1945)
        )


def test_setting_up():
    game = bridgehead.new_game("tjerkassy/seelow", seed=1)
    game.act(game.attempt([], "20,20", "register"))
    assert game.view("soviet").board.marks["registered:2"].at == (20, 20)
    assert not any(mark.kind == "registered" for mark in game.view("german").board.marks.values())
    game.act(Register(done=True))
    refused(game, Deploy((Placement("g1", "140,60"),)), "platoon.setup", "deployment area")
    refused(game, Deploy((Placement("g1", "20,20"), Placement("g2", "21,20"))), "platoon.setup", "overlap")
    refused(game, Deploy((Placement("g1", "0.5,20"),)), "platoon.table", "off the table")
    refused(game, Deploy((Placement("s1", "20,20"),)), "platoon.sequence", "no stand")
    game.act(game.attempt(["g1"], "20,20", "place"))
    game.act(game.attempt(["dragons-teeth1"], "30,30", "place"))
    assert truth(game, "g1").at == game.view("german").board.marks["bunker-g1"].at == (20, 20)
    assert "dragons-teeth1" not in game.view("soviet").board.marks
    game.act(Deploy(done=True))
    board = game.view("soviet").board
    assert board.marks["dragons-teeth1"].at == (30, 30) and board.pieces["g1"].at is None


def test_a_redeal_guesses_no_bunker_where_it_would_have_been_found():
    game = bridgehead.new_game("tjerkassy/seelow", seed=1)
    game.act(Register(done=True))
    suggested = truth(game, "g1").at
    game.act(game.attempt(["g1"], "20,20", "place"))
    for _ in game.sides:
        game.act(Deploy(done=True))
    table = game.position.table
    table.change("g1", at=suggested, spotted=True)  # as if it had left its bunker unseen
    assert not table.state.works["bunker-g1"].known
    for seed in range(40):
        assert "bunker" not in game.redeal("soviet", seed).view("soviet").board.pieces["g1"].states


def test_the_legend_explains_every_state_and_cites_real_rules():
    game, bot = bridgehead.new_game("tjerkassy/seelow", seed=2), bridgehead.bot("random", 2)
    legend, states = game.rules.legend(), set()
    while game.waiting:
        view = game.view(game.to_act)
        states.update(state for piece in view.board.pieces.values() for state in piece.states)
        assert view.prompt.kind in legend.hints and view.track.phase in legend.phases
        game.act(bot.choose(game))
    assert len(states) > 10 and states <= set(legend.states)
    assert {note.rule for note in (*legend.states.values(), *legend.phases.values())} <= set(catalog.rulebook())
