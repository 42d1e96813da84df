import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from bridgehead.systems.squad.board import map_art

from .maps import berlin, tiny, value

TOWER = '{hexes = "C1", floors = 4}'


def hidden(board, viewer):
    return [name for name in board.area("C2:C14") if not board.sees(viewer, name)]


def test_an_outline_blocks_only_where_it_is_drawn():
    board = tiny('buildings = [{hexes = "C3", angle = 90}]')
    blocked = board.sight("C1", "C5")
    assert (blocked.clear, blocked.reason) == (False, "The stone building in C3 blocks the line.")
    assert blocked.blocked_at == (map_art(board)["hexes"]["C3"]["x"], 250)
    assert board.sees("C1", "C3")
    assert "C3" in board.sight("C1", "D6").through and board.sees("C1", "D6")  # 31 from the centre; the house is 24


def test_a_line_along_a_hexside_needs_the_building_on_both_sides():
    assert tiny('buildings = [{hexes = "B2"}, {hexes = "B3"}]').sees("A3", "C3")
    assert not tiny('buildings = [{hexes = "B2-B3"}]').sees("A3", "C3")


def test_rubble_fills_its_hex_but_is_seen_over():
    board = tiny('ground.rubble = "B2 C4"', f"buildings = [{TOWER}]")
    assert not board.sees("A3", "C3") and not board.sees("C1", "C5")
    assert board.sees("C1.1", "C5")


@pytest.mark.parametrize(
    ("obstacle", "viewer", "blind"),
    [
        ('{hexes = "C3"}', "C1.1", "C4:C14"),  # level with the top
        ('{hexes = "C3"}', "C1.2", "C4"),
        ('{hexes = "C6"}', "C1.2", "C7 C8"),  # five hexes away
        ('{hexes = "C6"}', "C1.3", "C7"),  # two levels above it
        ('{hexes = "C3", floors = 3}', "C1.2", "C4:C14"),
        ('{hexes = "C3", floors = 3}', "C1.3", "C4 C5"),
    ],
)
def test_blind_hexes(obstacle, viewer, blind):
    board = tiny(f"buildings = [{TOWER}, {obstacle}]")
    assert hidden(board, viewer) == list(board.area(blind))


def test_low_ground_lengthens_the_blind_zone_and_upper_floors_rise_out_of_it():
    assert hidden(tiny(f'buildings = [{TOWER}, {{hexes = "C3"}}]', 'levels.-1 = "C4:C14"'), "C1.2") == ["C4", "C5"]
    board = tiny(f'buildings = [{TOWER}, {{hexes = "C3", floors = 2}}, {{hexes = "C4", floors = 2}}]')
    assert board.sight("C1.2", "C4").rule == "squad.sight.blind-hexes" and board.sees("C1.2", "C4.1")


def test_a_hill_is_looked_down_from_at_its_crest():
    board = tiny('levels.1 = "C3 C4"')
    assert board.sees("C4", "C7") and not board.sees("C3", "C7") and not board.sees("C2", "C5")
    uphill = board.sight("C7", "C4")
    assert (value(uphill.cover), uphill.exposed, board.sight("C4", "C7").exposed) == (1, False, True)


def test_hindrances_add_up_and_six_block():
    board = tiny('ground.orchard = "C2:C7 F2 F3"')
    assert [m.value for m in board.sight("C1", "C7").hindrances] == [1] * 5
    assert board.sight("C1", "C8").rule == "squad.sight.hindrance"
    assert len(board.sight("E3", "G3").hindrances) == 1  # both at range 1


def test_an_orchard_hinders_from_above_only_where_leaves_would_block():
    board = tiny('ground.orchard = "C3"', f"buildings = [{TOWER}]")
    assert [len(board.sight(a, b).hindrances) for a, b in [("C1.1", "C9"), ("C1.2", "C4"), ("C1.2", "C5")]] == [1, 1, 0]


def test_a_wall_covers_its_own_hexes_and_hides_the_rest():
    board = tiny('sides = {wall = "C3/C4", hedge = "E3/E4"}')
    assert value(board.sight("C1", "C4").wall) == 2 and value(board.sight("E1", "E4").wall) == 1
    assert board.sees("C3", "C9") and not board.sees("C2", "C5")
    assert board.sight("C6", "C4").wall is None


def test_a_wall_along_the_line():
    board = tiny('sides.wall = "D2/D3"')
    assert value(board.sight("A3", "E3").wall) == 2 and board.sight("A3", "E3").entry == (4, 5)
    assert not board.sees("A3", "G3")


def test_height_takes_away_a_wall_and_shellholes():
    board = tiny(f"buildings = [{TOWER}]", 'sides.wall = "C1/C2"', 'ground.shellholes = "C2"')
    sights = [board.sight(viewer, "C2") for viewer in ("C1.1", "C1.2", "C1.3")]
    assert [(value(s.wall), value(s.cover)) for s in sights] == [(2, 1), (1, None), (None, None)]


def test_inside_a_building_only_adjacent_locations_are_seen():
    board = tiny('buildings = [{hexes = "C2-C4", stairs = "C2"}]', "cellars = true", "rooftops = true")
    inside = {loc for name in ("C2", "C3", "C4") for loc in board.hexes[name]}
    assert board.visible("C2.1") & inside == {"C2", "C2.1", "C2.2", "C3.1"}
    assert board.visible("C3.cellar") & inside == {"C2.cellar", "C3.cellar", "C4.cellar"}
    assert board.visible("C2.roof") & inside == {"C2.2", "C2.roof", "C3.roof", "C4.roof"}


def test_a_cellar_looks_out_as_if_entrenched():
    board = tiny(f'buildings = [{TOWER}, {{hexes = "C5"}}]', "cellars = true", 'sides.wall = "C4/C5"')
    assert board.sees("C5.cellar", "C9") and board.sees("C5.cellar", "C4") and board.sees("C5.cellar", "C1.1")
    assert not board.sees("C5.cellar", "C3") and board.sees("C5", "C3")


def test_a_rooftop_is_open_only_to_those_as_high():
    board = tiny(f'buildings = [{TOWER}, {{hexes = "C5-C6"}}]', "rooftops = true")
    sights = [board.sight(viewer, "C5.roof") for viewer in ("C1.1", "C1.2")]
    assert [(value(s.cover), s.exposed) for s in sights] == [(1, False), (None, True)]


def test_a_bypassed_building_hides_its_far_corners():
    board = tiny('buildings = [{hexes = "C4", angle = 0}]')
    assert [board.sight_to_vertex("C1", "C4", corner).clear for corner in range(6)] == [True] * 3 + [False] * 2 + [True]
    assert board.sight_to_vertex("C1", "C4", 0).exposed
    assert board.sees_hexside("C1", "C3", "C4") and not board.sees_hexside("C1", "C4", "C5")


def test_a_high_wall_hides_the_corners_behind_it():
    board = tiny('sides.high-wall = "C4/C3,B3,D3"')
    assert not board.sees("C3", "C4") and not board.sight_to_vertex("C1", "C4", 0).clear
    assert board.sight_to_vertex("C6", "C4", 0).clear


LOCATIONS = st.sampled_from(sorted(berlin().places))


@settings(max_examples=300, deadline=None)
@given(LOCATIONS, LOCATIONS, st.sampled_from([(), ("G5/F4", "E5.1/E4.1", "H4/H3")]))
def test_sight_is_reciprocal(a, b, breaches):
    board = berlin().breached(breaches)
    there, back = board.sight(a, b), board.sight(b, a)
    assert (there.clear, there.range, len(there.hindrances)) == (back.clear, back.range, len(back.hindrances))
    assert there.clear or (there.reason and there.blocked_at)


def test_the_quick_look_at_a_corner_agrees_with_the_full_trace():
    board = berlin()
    for loc in list(board.places)[::25]:
        for name in board.hexes:
            for corner in range(6):
                assert board.sees_vertex(loc, name, corner) == board.sight_to_vertex(loc, name, corner).clear


def test_no_street_level_line_passes_through_a_drawn_building():
    board = berlin()
    art = map_art(board)
    solid = [o for o in art["outlines"] if o["art"] != "collapsed"]
    tree = shapely.STRtree([shapely.Polygon(o["ring"]).buffer(-0.3) for o in solid])
    centres = {name: (spot["x"], spot["y"]) for name, spot in art["hexes"].items()}
    crossings = 0
    for a in board.area("F1:G14"):
        for b in board.area("A1:K11"):
            crossed = tree.query(shapely.LineString([centres[a], centres[b]]), "intersects")
            if {solid[i]["hex"] for i in crossed} - {a, b} and board.places[a].building != "Prison":
                crossings += 1
                assert not board.sees(a, b), (a, b)
    assert crossings > 1000
