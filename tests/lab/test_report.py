import re

import pytest
from msgspec.structs import replace

import bridgehead
from bridgehead.core.events import Event
from bridgehead.lab import report, simulation
from bridgehead.lab.games import Outcome, play
from bridgehead.lab.gauges import Gauge
from bridgehead.lab.tally import Tally, interval

SCENARIO = "berlin/jail-break"


def tally_of(*outcomes, scenario=SCENARIO, **bots):
    tally = Tally(simulation.make_plan(scenario, bots, {}))
    for outcome in outcomes:
        tally.add(outcome)
    return tally


@pytest.mark.parametrize(
    ("hits", "tries", "low", "high"),  # from Newcombe (1998), table I
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_intervals_are_wilsons(hits, tries, low, high):
    assert interval(hits, tries) == pytest.approx((low, high), abs=0.0001)


@pytest.mark.parametrize(("german", "russian", "tells"), [(5, 0, False), (6, 0, True), (9, 3, False), (10, 2, True)])
def test_a_side_is_called_favoured_only_past_chance(german, russian, tells):
    """A fair coin gives 5 of 5 alike one time in 16, and 6 of 6 one time in 32."""
    winners = ["german"] * german + ["russian"] * russian
    verdict = report.verdict(tally_of(*(Outcome(1, (side,)) for side in winners)))
    assert ("favour the German" in verdict) == tells


def test_a_verdict_owns_up_to_unequal_bots_and_to_no_games():
    wins = [Outcome(1, ("german",))] * 6
    assert "different bots" in report.verdict(tally_of(*wins, german="veteran"))
    assert "different bots" not in report.verdict(tally_of(*wins))
    assert report.verdict(tally_of(Outcome(1, fault="broken"))) == "No game was finished."


def test_a_fault_names_its_handicap():
    html = report.page(tally_of(), 1, {"german": tally_of(Outcome(3, fault="broken"))})
    assert "Seed 3 with handicap german: broken" in html


def test_a_squad_campaign_gives_its_losses_and_its_length_in_dates():
    scenario = "grain-elevator/cg1"
    outcome = play(simulation.make_plan(scenario, {"german": "random", "russian": "random"}, {"turns": "1"}), 3)
    assert sum(outcome.losses.values()) > 0
    html = " ".join(report.page(tally_of(outcome, scenario=scenario), 1, {}).split())
    assert "ended on date 1.0" in html
    assert "Losses, in casualty points" in html


def test_the_linked_campaigns_attacks_are_drawn_on_their_own_tables():
    scenario = "missions/linked-campaign"
    game, attack = bridgehead.new_game(scenario), Event("fire", "", "", places=("10,20",))
    gauge, table = Gauge(game.rules), game.position.table
    for number in (0, 2, 2):
        table.state.terms = replace(table.state.terms, table=number)
        gauge.note(table, [attack])
    html = report.page(tally_of(Outcome(1, turns=5, attacks=gauge.attacks), scenario=scenario), 1, {})
    assert re.findall(r"Table (\d).*?10.5,19.5: (\S+) attacks", html, re.S) == [("1", "1.0"), ("3", "2.0")]
    assert "ended on battle" in html


def test_the_page_gives_means_and_marks_each_attacked_hex():
    one = Outcome(1, ("german",), 100, 6, {}, {"german": 4, "russian": 10}, {"H5": 6, "G11": 1})
    other = Outcome(2, ("russian",), 300, 3, {}, {"german": 9, "russian": 10}, {"H5": 3})
    html = report.page(tally_of(one, other, Outcome(3, fault="<b>broken</b>")), 1, {})
    text = " ".join(html.split())
    assert "200 decisions and ended on turn 4.5" in text
    assert "<td><b>6.5</b></td><td>4</td><td>9</td>" in text
    assert re.findall(r"<title>(\w+): ([\d.]+) attacks", html) == [("G11", "0.5"), ("H5", "4.5")]
    assert "Seed 3: &lt;b&gt;broken" in html


@pytest.mark.parametrize("scenario", [SCENARIO, "tjerkassy/krupki", "missions/rearguard", "barbarossa/campaign"])
def test_every_system_gives_losses_and_a_heat_map(scenario):
    sides = bridgehead.new_game(scenario).sides
    outcome = play(simulation.make_plan(scenario, dict.fromkeys(sides, "random"), {}), 1)
    assert set(outcome.losses) == set(sides)
    assert sum(outcome.losses.values()) > 0
    html = report.page(tally_of(outcome, scenario=scenario), 1, {})
    assert html.count("attacks a game") == len(outcome.attacks) > 0
