"""Every card's event through play: its conditions, and then its effect."""

import re
from pathlib import Path

import pytest

from bridgehead.systems.strategic.actions import Activate, Advance, Attack, Done, PlayCard, Redeploy, Replace, Retreat
from bridgehead.systems.strategic.state import StandFast
from tests.strategic.kit import move, position

EAST = {"Lublin": "ge-2-panzer", "Kovel": "su-1-baltic"}
WEST = {"Reims": "us-3", "Metz": "ge-5-panzer"}
DESERT = {"Hellfire Pass": "ge-afrika", "Buq Buq": "br-8"}
FRONTS = {"Kiev": "su-west su-south", "Tula": "su-don su-steppe"}
LIBERATED = {"allied": "Antwerp, Calais, Reims", "played": "A23"}
AFRICA = "Libya, Algeria, Tunisia"


def holding(card, units=None, **more):
    more.setdefault("side", "allied" if card[0] == "A" else "axis")
    return position(units, hand=f"{card} {more.pop('hand', '')}", **more)


def played(card, units=None, **more):
    return holding(card, units, **more).event(card)


# A position in which the event is allowed, and changes to it, each of which bars the event.
CONDITIONS = {
    "A1": ({"played": "A9"}, {"played": {"A9": 6}}, {"played": "A9 A16"}),
    "A4": ({"played": {"A7": 2}}, {"played": {"A7": 3}}, {"played": ""}),
    "A6": ({"turn": 3}, {"turn": 2}, {"played": "X8"}),
    "A7": ({}, {"notes": {"moscow entered": 3}}),
    "A9": ({"played": "X8"}, {"played": {"A6": 6}}),
    "A12": ({"turn": 15, "round": 6}, {"turn": 14}, {"turn": 1}),
    "A13": ({"played": "A11"}, {"played": ""}),
    "A15": ({"allied": "Libya, Oran, Algiers"}, {"allied": "Libya, Oran"}, {"allied": "Syracuse"}),
    "A16": ({"played": "A9"}, {"played": "A9 A1"}),
    "A21": ({"played": "A9 A5", "units": {"Cairo": "br-desert"}}, {"units": {"Tobruk": "br-desert"}}, {"played": "A5"}),
    "A22": ({"turn": 9}, {"round": 2}),
    "A23": ({"allied": "Antwerp"}, {"allied": ""}),
    "A25": ({"turn": 9}, {"round": 1}, {"allied": "Memel"}),
    "A27": ({"allied": "sicily"}, {"allied": "Gela, Palermo, Syracuse"}),
    "A28": ({"played": "A9 A53", "round": 6}, {"played": "A9"}, {"played": "A53"}),
    "A29": ({"allied": "Yassi"}, {"allied": ""}),
    "A30": ({"played": "A29"}, {"played": ""}),
    "A31": (
        {"played": "A14", "units": FRONTS},
        {"played": {"A14": 6}},
        {"units": {**FRONTS, "Tula": "su-don [su-steppe]"}},
    ),
    "A32": ({"played": "A53"}, {"turn": 7}, {"played": ""}),
    "A33": ({"played": "A9", "turn": 13}, {"turn": 11}, {"played": "A9 A50"}),
    "A35": ({"turn": 9}, {"round": 2}),
    "A37": ({"played": "A14", "units": FRONTS, "turn": 9}, {"round": 1}),
    "A38": ({"played": "A9"}, {"played": ""}),
    "A39": ({"played": "A14", "units": FRONTS}, {"played": ""}),
    "A40": ({"played": "A9"}, {"played": ""}),
    "A41": ({"played": "A9"}, {"played": ""}),
    "A42": ({"partisans": "Brod"}, {"units": {"Brod": "ge-corps"}}, {"partisans": "Seres"}),
    "A43": ({"played": "A53"}, {"played": ""}),
    "A44": ({"played": "A51"}, {"played": ""}),
    "A45": ({"played": "A9"}, {"units": {"Basra": "us-7"}}),
    "A46": ({"played": "A9"}, {"units": {"Basra": "us-7"}}),
    "A47": ({"played": "A15", "allied": "Libya"}, {"played": ""}, {"axis": "Mosul"}),
    "A50": ({"played": "A9"}, {"played": "A9 A33"}),
    "A51": ({"allied": "Warsaw"}, {"allied": "Memel"}, {"axis": "Kiev"}),
    "A52": ({"played": "A9 A50", "allied": "Libya, Syracuse"}, {"played": "A9"}),
    "A54": ({}, {"axis": "Tallinn"}, {"axis": "Luga, Novgorod"}),
    "A55": ({"units": {"Basra": "us-3"}}, {"units": {"Paris": "us-3"}}),
    "X1": ({"turn": 1, "round": 6}, {"turn": 2}),
    "X2": ({"turn": 1, "round": 6}, {"turn": 2}),
    "X3": ({}, {"played": "X4"}),
    "X5": ({"units": EAST}, {"played": "X9"}, {"units": {"Gorki": "ge-2-panzer"}}, {"turn": 5, "round": 1}),
    "X6": ({"turn": 5}, {"round": 2}),
    "X8": ({"turn": 3}, {"turn": 2}, {"played": "A6"}),
    "X12": ({"turn": 5}, {"round": 2}),
    "X14": ({"played": "X9"}, {"played": ""}),
    "X15": ({}, {"played": "A36"}),
    "X16": ({}, {"played": "X26"}),
    "X17": ({"turn": 4}, {"turn": 3}),
    "X19": ({"units": {"Gorki": "ge-6"}}, {"units": EAST}),
    "X20": ({"played": {"A12": 6}}, {"played": {"A12": 5}}, {"played": {"A12": 15}, "turn": 15}),
    "X21": ({}, {"allied": "Benghazi"}, {"allied": "Algiers"}),
    "X22": ({"units": {"Gazala": "ge-panzer-corps"}}, {"units": {"Rome": "ge-panzer-corps"}}),
    "X23": ({"axis": "Odessa, Uman, Kiev", "partisans": "Kiev"}, {"axis": "Odessa, Kiev"}),
    "X25": ({"turn": 11}, {"turn": 8}, {"turn": 14}),
    "X26": ({"played": "X9"}, {"played": ""}),
    "X27": ({"played": "X9"}, {"played": ""}),
    "X28": ({"allied": "Rome"}, {"allied": ""}),
    "X29": ({"played": {"A28": 6}}, {"played": "A28"}, {"played": {"A28": 6, "A53": 5}}),
    "X31": ({"notes": {"landed:Beach O": 5}}, {"notes": {"landed:Beach P": 5}}),
    "X35": ({"played": "X16"}, {"played": ""}),
    "X36": ({"played": "X16"}, {"played": ""}),
    "X38": ({}, {"played": "A33"}, {"played": "A50"}),
    "X50": ({"turn": 9}, {"round": 1}),
    "X52": ({"played": "X16", "turn": 14}, {"turn": 15}, {"played": ""}),
    "X53": ({"played": "X9", "turn": 15}, {"turn": 14}, {"played": ""}),
    "X54": ({}, {"played": "X55"}),
    "X55": ({}, {"played": "X54"}),
}


@pytest.mark.parametrize("card", CONDITIONS)
def test_an_event_is_refused_under_its_own_rule_until_its_conditions_are_met(card):
    allowed, *changes = CONDITIONS[card]
    assert card in played(card, **allowed).state.played
    for change in changes:
        holding(card, **allowed | change).refused(PlayCard(card, "event"), f"barbarossa.card.{card}")


def test_passing_through_a_moscow_that_fell_by_attrition_bars_the_evacuation():
    game = position({"Kaluga": "ge-4"}, hand="A7", axis="Moscow", leader="").mark(move="Kaluga")
    game.move("ge-4", "Moscow, Tula").until("action", "allied").refused(PlayCard("A7", "event"), "barbarossa.card.A7")


def test_an_event_is_shown_in_force_for_as_long_as_it_lasts():
    events = position(played={"X9": 3, "X11": 6, "X15": 5, "X45": 6}).board.sides["axis"].events
    assert [(event.card.id, event.turn) for event in events if event.in_force] == [("X9", 3), ("X11", 6)]


def test_a_starred_event_leaves_the_game_and_any_other_use_goes_to_the_discards():
    assert played("X45").state.discards["axis"] == ()
    assert played("X15").state.discards["axis"] == ("X15",)
    assert holding("X45").do(PlayCard("X45", "rp")).state.discards["axis"] == ("X45",)


@pytest.mark.parametrize(
    ("key", "card"),
    [("A11", "A13"), ("A53", "A32"), ("A53", "A43"), ("X9", "X14"), ("X16", "X35"), ("X31", "X28")],
)
def test_an_event_unlocks_another_at_once(key, card):
    game = holding(key, hand=card, allied="Messina")
    side = game.to_act
    assert card in game.event(key).until("action", side).event(card).state.played


@pytest.mark.parametrize(("key", "card"), [("A9", "A38"), ("A14", "A37")])
def test_an_event_unlocks_another_from_the_next_turn(key, card):
    game = played(key, FRONTS, hand=card, played="X8").until("action", "allied")
    game.refused(PlayCard(card, "event"), f"barbarossa.card.{card}")
    assert card in game.next_turn().until("action", "allied").event(card).state.played


@pytest.mark.parametrize(
    ("card", "more", "change"),
    [
        ("A15", {"allied": "Libya, Syracuse"}, -6),
        ("A36", {}, -1),
        ("A47", {}, -1),
        ("A51", {}, -1),
        ("A54", {}, -1),
        ("X4", {}, -1),
        ("X4", {"played": "X3"}, 0),
        ("X8", {}, 1),
        ("X26", {}, 0),
        ("X26", {"vp": 11}, 21),
        ("X28", {}, 1),
        ("X29", {}, 1),
        ("X45", {}, 1),
    ],
)
def test_events_that_move_the_vp_counter(card, more, change):
    assert played(card, **CONDITIONS.get(card, [{}])[0] | more).state.vp == 10 + change


@pytest.mark.parametrize(
    ("card", "dual", "plain", "ops"),
    [
        ("A3", {}, {"leader": "Kuibishev"}, 2),
        ("A6", {"played": "X15"}, {}, 4),
        ("A7", {}, {"leader": "Kuibishev"}, 5),
        ("A43", {"played": "A53"}, {"played": "A53 A33"}, 3),
        ("A53", {}, {"played": "A33"}, 4),
    ],
)
def test_cards_that_are_sometimes_dual(card, dual, plain, ops):
    assert played(card, EAST, **dual).board.action.points == ops
    assert played(card, EAST, **plain).to_act == "axis"


@pytest.mark.parametrize(
    ("card", "count", "kinds"),
    [
        *[
            (card, count, {"combat"})
            for card, count in {"X1": 5, "X2": 4, "X4": 4, "X14": 5, "X27": 2, "X53": 4}.items()
        ],
        ("X11", 1, {"move", "combat"}),
        ("A11", 2, {"move", "combat"}),
    ],
)
def test_events_that_give_free_markers(card, count, kinds):
    game = played(card, EAST | DESERT, **CONDITIONS.get(card, [{}])[0])
    assert f"{count} free" in game.prompt.text
    assert {action.marker for action in game.choices()[1:]} == kinds
    assert "Buq Buq" not in game.places()


@pytest.mark.parametrize(
    ("card", "units", "more", "line"),
    [
        *[(card, EAST, {}, "Attacker: +1") for card in ("X1", "X4", "X14", "X25", "A22", "A35")],
        *[(card, DESERT, {}, None) for card in ("X1", "X4", "X25", "A22", "X27")],
        ("X27", EAST, {}, "Defender: +2"),
        ("A32", WEST, {}, "Attacker: +1"),
        ("A32", EAST, {}, None),
        ("X53", WEST, {}, "Attacker: +2"),
        ("X53", DESERT, {}, None),
    ],
)
def test_events_that_modify_the_die(card, units, more, line):
    game = played(card, units, **CONDITIONS.get(card, [{}])[0] | more)
    (attacker,) = (unit for unit in game.board.units if unit.side == game.to_act)
    working = game.working(attacker.id, next(space for space in units if space != attacker.at))
    assert f"{line} to the die" in working if line else "to the die" not in working


ITALY = {"Naples": "us-5", "Cassino": "ge-10"}
GERMANY = {"Lublin": "ge-6", "Kovel": "su-west"}


@pytest.mark.parametrize(
    ("card", "attacking", "fits", "unfit"),
    [
        ("A8", False, DESERT, EAST),
        ("A10", False, EAST, DESERT),
        ("A17", True, EAST, DESERT),
        ("A17", False, EAST, DESERT),
        ("A18", True, EAST, GERMANY),
        ("A18", False, EAST, GERMANY),
        ("A20", True, DESERT, None),
        ("X10", True, DESERT, EAST),
        ("X30", False, ITALY, EAST),
        ("X41", True, EAST, GERMANY),
        ("X41", False, EAST, GERMANY),
        ("X42", False, EAST, GERMANY),
        ("X44", False, GERMANY, ITALY),
        ("X47", False, ITALY, {"Naples": "us-5", "Cassino": "it-corps"}),
        ("X48", False, GERMANY, ITALY),
        ("X49", True, GERMANY, DESERT),
    ],
)
def test_combat_cards_add_one_to_the_die_where_they_fit(card, attacking, fits, unfit):
    owner = "allied" if card[0] == "A" else "axis"

    def fight(units):
        game = holding(card, units, side=owner if attacking else {"axis": "allied", "allied": "axis"}[owner])
        (attacker,) = (unit for unit in game.board.units if unit.side == game.to_act)
        target = next(space for space in units if space != attacker.at)
        return game, game.assault(attacker.id, target, *[card] * attacking)

    game, attack = fight(fits)
    game.do(attack, *[PlayCard(card, "combat")] * (not attacking))
    (fire,) = (event for event in game.log(None) if event.kind == "combat" and event.side == owner)
    assert [(term.value, term.rule) for term in fire.modifiers] == [(1, f"barbarossa.card.{card}")]
    if unfit:
        game, attack = fight(unfit)
        assert (
            game.refused(attack, f"barbarossa.card.{card}")
            if attacking
            else game.do(attack).prompt.kind != "combat-cards"
        )


def test_paradrop_is_used_once_a_turn():
    game = holding("A20", EAST, played={"A20": 6})
    game.refused(game.assault("su-1-baltic", "Lublin", "A20"), "barbarossa.card.A20")


def test_devils_gardens_makes_the_desert_a_mountain_once():
    game = holding("X18", {"Gazala": "ge-afrika", "Tobruk": "br-8"}, side="allied").attack("br-8", "Gazala")
    assert "1 column left for mountain" in str(game.preview(PlayCard("X18", "combat")).working)
    state = game.do(PlayCard("X18", "combat")).state
    assert "X18" not in state.face_up["axis"] + state.discards["axis"] + state.hands["axis"]


def test_panzerfaust_takes_a_step_before_strength_is_counted():
    game = holding("X43", EAST, side="allied").attack("su-1-baltic", "Lublin")
    assert game.preview(PlayCard("X43", "combat")).title.endswith("3 against 5")
    game.do(PlayCard("X43", "combat"))
    assert "Allied fire of strength 3" in " ".join(event.text for event in game.log(None))
    assert holding("X43", GERMANY, side="allied").attack("su-west", "Lublin").prompt.kind != "combat-cards"


@pytest.mark.parametrize(
    ("card", "on_map", "reserve"),
    [
        ("A2", "su-don su-stalingrad su-steppe su-voronezh", "su-army " * 4),
        ("A4", "su-tank " * 6, ""),
        ("A5", "br-desert", "cw-corps"),
        ("A13", "su-shock " * 5, ""),
        ("A24", "su-bryansk su-kalinin su-volkhov", "su-army " * 3),
        ("A26", "cw-canadian", "cw-corps"),
        ("A38", "us-15", "us-corps"),
        ("A40", "us-3", "us-corps"),
        ("A41", "us-9", "us-corps"),
        ("X22", "ge-afrika", "ge-panzer-corps"),
        ("X23", "it-8 hu-2", ""),
        ("X24", "", "ge-panzer-corps ge-ss-corps"),
        ("X32", "[ge-10] [ge-14]", "ge-corps ge-corps"),
        ("X33", "[ge-15] [ge-19]", "ge-corps ge-corps"),
        ("X34", "ge-8", "ge-corps"),
        ("X35", "[ge-5-panzer]", "ge-panzer-corps"),
        ("X36", "ge-6-panzer", "ge-ss-corps"),
        ("X37", "ge-1-parachute", ""),
        ("A21", "br-8", ""),  # BTB.british-8th-army
        ("A31", "su-1-ukrainian su-2-ukrainian su-3-ukrainian su-4-ukrainian", ""),
        ("A37", "su-1-baltic su-2-baltic su-3-baltic su-steppe", ""),
        ("A39", "su-1-belorussian su-2-belorussian su-3-belorussian su-steppe", ""),
    ],
)
def test_reinforcements(card, on_map, reserve):
    game = played(card, **CONDITIONS.get(card, [{}])[0]).until("action")
    spaces = {unit.at for unit in game.board.units} - {"reserve"}
    assert sorted(entry for space in spaces for entry in game.stack(space)) == sorted(on_map.split())
    assert game.stack("reserve") == sorted(reserve.split())


def test_reinforcements_arrive_in_supplied_home_cities_once_a_turn_for_each_nation():
    game = played("A24", hand="A2 A5", axis="Luga, Novgorod, Kiev")
    assert {"Moscow", "Sverdlovsk", "Minsk"} <= game.places()
    assert game.places().isdisjoint({"Leningrad", "Kiev", "Basra", "Kursk"})
    game.until("action", "axis").until("action", "allied").refused(PlayCard("A2", "event"), "strategic.reinforcements")
    assert game.event("A5").places() == {"Alexandria", "Cairo", "Basra"}
    holding("A40", {"Basra": "br-corps " * 3}, played="A9").refused(
        PlayCard("A40", "event"), "strategic.reinforcements"
    )


def test_arriving_at_a_captured_port_earns_a_free_marker_or_late_in_the_war_the_operations():
    game = played("A26", {"Cairo": "br-8"}, allied="Naples").do("Naples")
    assert (game.places(), game.prompt.offers[0].badge) == ({"Naples"}, "free")
    assert played("A26", turn=16, **LIBERATED).do("Antwerp", "ops").board.action.points == 5


@pytest.mark.parametrize(
    ("card", "plan", "ashore", "reserve"),
    [
        ("A1", "Beach K", {"Beach K": "[br-1] us-corps us-corps"}, ""),
        ("A16", "Beach D", {"Beach D": "[br-1] us-corps us-corps"}, ""),
        ("A33", "Beach G+Beach F", {"Beach G": "br-2", "Beach F": "us-1"}, "br-corps us-corps us-corps"),
        ("A34", "Beach P+Beach Q", {"Beach P": "[br-8]", "Beach Q": "[us-7]"}, "us-corps"),
        ("A45", "Beach O", {"Beach O": "[us-5]"}, "br-corps"),
        ("A46", "Beach M", {"Beach M": "br-corps us-corps"}, ""),
        ("A50", "Beach E+Beach D", {"Beach E": "[br-2]", "Beach D": "[us-1]"}, "br-corps us-corps us-corps"),
        ("A52", None, {"Beach J": "[ff-1] [us-7]"}, "ff-corps us-corps"),
    ],
)
def test_invasions(card, plan, ashore, reserve):
    units, events = ({"reserve": "br-8"} if card == "A34" else {}), "A9 A50" if card == "A52" else "A9"
    game = played(card, units, turn=14, played=events, allied="Libya, Syracuse").do(*[plan] * bool(plan))
    assert {beach: " ".join(game.stack(beach)) for beach in game.state.beachheads} == ashore
    assert game.stack("reserve") == reserve.split()
    assert set(ashore) == {marker.at for marker in game.board.markers if marker.kind == "combat"}


def test_an_invasion_opens_vichy_and_goes_one_space_inland():  # BTB.vichy
    game = played("A1", played="A9", hand="A46").do("Beach K+Beach L", "Beach L", "Beach L")
    game.do(Attack(("us-corps-1", "us-corps-2"), "Algiers"), Attack(("br-1",), "Oran"))
    assert (game.where("us-corps-1"), game.where("br-1"), game.to_act) == ("Algiers", "[Oran]", "axis")
    assert "already been" in game.do("pass").refused(PlayCard("A46", "event"), "strategic.invasion")
    game = played("A33", {"Calais": "[ge-corps]"}, played="A9", turn=14).do("Beach D").attack("us-1", "Calais")
    assert game.places("us-1") == {"Calais"}


def test_beaches_that_are_closed():
    assert played("A46", played="A9").places() == {"Beach K", "Beach L", "Beach S"}
    assert played("A45", played="A9", allied="Libya").places() == {f"Beach {letter}" for letter in "NPQSU"}
    played("A46", played="A9").refused("Beach M", "barbarossa.beaches")
    played("A46", played="A9").refused("Beach A", "barbarossa.card.A46")
    holding("A33", played="A9", turn=16).refused(PlayCard("A33", "event"), "barbarossa.beaches")
    holding("A34", played="A9").refused(PlayCard("A34", "event"), "BTB.british-8th-army")
    game = holding("A45", played="A9", beachheads={"Beach K": ("Allied", "A1")})
    game.refused(PlayCard("A45", "event"), "strategic.invasion")


def test_the_axis_destroys_an_empty_beach_head_but_never_enters_it():
    head = {"beachheads": {"Beach D": ("Allied", "A16")}}
    position({"Calais": "ge-7"}, **head).mark(move="Calais").refused(
        move("ge-7", "Beach D"), "strategic.invasion.beachhead"
    )
    assert not position({"Calais": "ge-7"}, **head).attack("ge-7", "Beach D").state.beachheads
    assert "beach head" in position({"Calais": "ge-7", "Beach D": "br-1"}, **head).working("ge-7", "Beach D")


def test_the_shingle_beach_head_takes_redeployments_but_no_reinforcements():
    game = played("A26", {"reserve": "br-corps"}, beachheads={"Beach M": ("Allied", "A46")})
    assert "Beach M" not in game.places()
    game.until("action", "axis").do("pass").card("sr", Redeploy("br-corps-1", "Beach M"))
    assert game.where("br-corps-1") == "Beach M"


def test_once_invasions_are_given_up_four_of_them_are_reinforcements():
    game = holding("A34", {"reserve": "br-8"}, hand="A33", played="A9", turn=14, round=1).do("stop-invading")
    game.refused(PlayCard("A33", "event"), "strategic.invasion.ending")
    game.event("A34")
    assert (game.where("br-8"), game.where("us-7"), game.stack("reserve")) == (None, "Basra", ["us-corps"])


@pytest.mark.parametrize(("card", "side", "order"), [("A3", "allied", "stalin"), ("X46", "axis", "hitler")])
def test_events_that_cancel_orders(card, side, order):
    space, unit = ("Kovel", "su-1-baltic") if side == "allied" else ("Lublin", "ge-2-panzer")
    state = played(card, EAST, orders={side: order}, stand_fast={space: StandFast(side, (unit,))}).state
    assert (state.orders, state.stand_fast) == ({}, {})


def test_events_that_change_hand_limits():
    assert played("A12", hand="X20").limit("axis") == 5
    assert played("A12", hand="X20").event("X20").limit("axis") == 7
    assert played("A28", played="A9").limit("axis") == 5
    assert played("A28", played="A9", hand="X29").event("X29").limit("axis") == 7
    assert len(played("X15").next_turn().state.hands["allied"]) == 5
    assert [position(played={"A7": 2}, turn=turn).limit("allied") for turn in (9, 10)] == [7, 8]


def test_events_that_show_or_take_cards():
    def seen(game, side):
        return [card.id for card in game.view(None).board.sides[side].cards]

    game = played("A25", hand="X4")
    assert seen(game, "axis") == ["X4", "X16"]
    assert sorted(game.redeal("allied", 1).position.table.state.hands["axis"]) == ["X16", "X4"]
    assert seen(game.next_turn(), "axis") == []
    assert seen(played("X50", hand="A2 A5 A17"), "allied") == ["A2", "A17"]
    assert played("A44", hand="X4", played="A51", dice=[2]).state.hands["axis"] == ("X4",)


def test_a_random_discard_logs_its_die_for_the_owner_alone():
    events = played("A44", hand="X4", played="A51", dice=[2]).position.table.events
    assert [(event.only, roll.dice) for event in events for roll in event.rolls] == [("axis", (2,))]


def test_after_the_bomb_plot_each_german_unit_pays_for_a_broken_order():
    marker = {"Lublin": StandFast("axis", ())}
    game = played("A48", {"Lublin": "ge-4 ge-6"}, hand="X4", stand_fast=marker)
    assert game.state.hands["axis"] == ("X16",)
    assert game.mark(move="Lublin").move("ge-4", "Radom").state.vp == 8


def test_partisans_maquis_and_the_sweeps():
    assert played("A19").do("Albania").state.partisans == ("Albania",)
    assert "Paris" in played("A49").places() and "Rome" not in played("A49").places()
    assert "Rome" in played("A49", played="A27").places()
    for sweep in ("X40", "X51"):
        assert played(sweep, partisans="Nis, Brod, Seres").do("Nis", "Seres").state.partisans == ("Brod",)


def test_tito_raises_an_army_and_keeps_the_soviets_moving():  # BTB.ypa
    game = played("A42", {"Sofia": "su-west"}, partisans="Brod", allied="Zagreb")
    assert (game.where("yu-partisans"), game.state.partisans) == ("Brod", ())
    game.do("pass").mark(move="Sofia").refused(move("su-west", "Nis"), "barbarossa.card.A42")
    assert game.move("su-west", "Skopje, Salonika").next_turn().board.control["Zagreb"] == "allied"


@pytest.mark.parametrize(
    ("card", "unit", "empty", "held", "reserve"),
    [("A27", "it-corps", "Rome", "Milan", []), ("A29", "ro-3", "Bucharest", "Galatz", ["su-army"]),
     ("A30", "bu-corps", "Sofia", "Pleven", ["su-army"])],
)  # fmt: skip
def test_defections(card, unit, empty, held, reserve):
    game = played(card, {empty: unit, held: "ge-corps"}, **CONDITIONS[card][0])
    assert (game.stack(empty), game.board.control[empty], game.board.control[held]) == ([], "allied", "axis")
    assert game.stack("reserve") == reserve and game.state.vp < 10


def test_events_that_change_supply():
    assert played("A23", {"Antwerp": "us-1"}).supply("us-1") == "full"
    game = played("A43", {"Paris": "ge-7", "Berlin": "ge-4"}, played="A53").card("sr")
    assert game.supply("ge-7") == "limited"
    game.refused(Redeploy("ge-4", "Paris"), "barbarossa.card.A43")
    game = played("X11", DESERT)
    assert (game.supply("ge-afrika"), game.next_turn().supply("ge-afrika")) == ("full", "limited")
    assert played("X55", {"Innsbruck": "ge-4"}, allied="Ruhr, Berlin, Breslau").supply("ge-4") == "full"
    game = played("X19", {"Gorki": "ge-6", "Ufa": "ge-4"}).do("Gorki").next_turn()
    assert (game.where("ge-6"), game.where("ge-4"), game.next_turn().where("ge-6")) == ("Gorki", None, None)


def test_herkules_takes_malta_and_lets_tobruk_count():
    game = played("X21", {"Malta": "br-corps", "Tobruk": "ge-afrika"}, turn=12)
    assert (game.where("br-corps-1"), game.supply("ge-afrika")) == ("[eliminated]", "full")
    assert game.next_turn().state.vp == 9


@pytest.mark.parametrize(("card", "units", "more"), [("A35", EAST, {}), ("A51", WEST, {"allied": "Warsaw"})])
def test_events_that_deny_the_no_retreat_option(card, units, more):
    attacker, target = ("su-1-baltic", "Lublin") if units is EAST else ("us-3", "Metz")
    for game, stays in ((holding(card, units, trenches={target: 1}, **more), True),
                        (played(card, units, trenches={target: 1}, **more), False)):  # fmt: skip
        assert ("to stay" in game.preview(game.assault(attacker, target)).chances[0].meaning) == stays


def test_guderian_and_patton_attack_twice_and_then_advance_less():
    game = played("X5", {"Lublin": "ge-2-panzer", "Kovel": "[su-army]", "Pinsk": "[su-army]"})
    game.attack("ge-2-panzer", "Kovel").do(Advance(("ge-2-panzer",), ("Kovel",))).attack("ge-2-panzer", "Pinsk")
    assert "Lublin" in game.places("ge-2-panzer") and "Radom" not in game.places("ge-2-panzer")
    assert game.do(Done()).to_act == "allied"
    game = played("A55", {"Reims": "us-3", "Paris": "[ge-corps]", "Troyes": "[ge-corps]"}, **LIBERATED)
    game.attack("us-3", "Paris").do(Done()).attack("us-3", "Troyes")
    assert "Dijon" in game.places("us-3") and "Belfort" not in game.places("us-3")


def test_barbarossa_silences_soviet_trenches_but_leaves_their_cover():
    working = played("X1", EAST, turn=1, round=6, trenches={"Kovel": 1}).working("ge-2-panzer", "Kovel")
    assert "left for trench" in working and "right for trench" not in working


def test_the_von_paulus_pause_is_two_quiet_actions_running_by_round_4():
    game = position(EAST | DESERT, turn=2, round=3, played="X2")
    assert "The pause is due" in game.prompt.text
    game.refused(PlayCard("X16", "ops"), "barbarossa.card.X2")
    assert game.do("one-ops").mark(combat="Lublin").to_act == "allied"
    game = position(EAST, turn=2, round=1, played="X2").do("pass", "pass", "pass", "pass")
    assert game.card("ops").prompt.kind == "activate"
    game = position(EAST, turn=2, round=1, played="X2").do("one-ops").attack("ge-2-panzer", "Kovel")
    game.until("action", "allied").do("pass", "pass", "pass").refused(PlayCard("X16", "ops"), "barbarossa.card.X2")


def test_panzer_refit_and_the_final_surge():
    game = played("X6", {"Lublin": "[ge-1-panzer] [ge-6]", "Radom": "ge-4"})
    assert (game.where("ge-1-panzer"), game.where("ge-6")) == ("Lublin", "[Lublin]")
    game.refused(Activate("Lublin", "move"), "barbarossa.card.X6")
    units = {"Lublin": "[ge-1-panzer] [ge-panzer-corps] [ge-6]", "eliminated": "[ge-2-panzer]"}
    game = played("X52", units, played={"X16": 1, "A12": 6}, hand="X4")
    assert (game.where("ge-1-panzer"), game.where("ge-panzer-corps-1"), game.limit("axis")) == ("Lublin", "[Lublin]", 7)
    game.next_turn().do(PlayCard("X4", "rp")).until("replace").refused(
        Replace("ge-2-panzer", "Berlin"), "barbarossa.card.X52"
    )


def test_events_that_give_trenches():
    armies = {"Kovel": "ge-6", "Lwow": "ge-4", "Pinsk": "ge-9", "Brest-Litovsk": "ge-2", "Lublin": "ge-17"}
    for card in ("X7", "X39"):
        game = played(card, armies, hand="X54")
        assert game.places() == {"Kovel", "Lwow", "Pinsk", "Brest-Litovsk"}
        game.do("Kovel", "Lwow", "Pinsk", "pass").event("X54", "Lwow")
        assert set(game.state.trenches) == {"Kovel", "Pinsk", "Berlin"}
    game = played("X38", trenches={"Berlin": 1, "Radom": 1, "Posen": 1})
    game.refused("Paris", "barbarossa.card.X38")
    assert len(game.do("Calais", "Caen").state.trenches) == 5


def test_hedgehogs_let_any_german_in_russia_stand():
    game = played("X7", {"Kovel": "ge-corps", "Pinsk": "su-west"}, turn=4)
    assert "to stay" in game.preview(game.assault("su-west", "Kovel")).chances[0].meaning


def test_hitler_takes_command_and_adds_two_to_the_orders_die():
    assert played("X9", EAST, round=6, dice=[1] * 12 + [4]).until("stand-fast").state.orders["axis"] == "hitler"


def test_nordlicht_and_krim():
    game = played("X12", EAST | {"Luga": "ge-18", "Leningrad": "su-army"}).mark(combat="Luga, Lublin")
    game.refused(Attack(("ge-2-panzer",), "Kovel"), "barbarossa.card.X12")
    assert game.places() == {"Leningrad"}
    assert "fort" not in played("X13", {"Perekop": "ge-11", "Sevastopol": "su-army"}).working("ge-11", "Sevastopol")


def test_banzai_takes_commonwealth_corps_from_the_map_first():
    game = played("X17", {"Cairo": "cw-corps br-corps", "reserve": "cw-corps", "eliminated": "[cw-corps]"})
    assert (game.stack("Cairo"), game.stack("reserve"), game.stack("eliminated")) == (["br-corps"], [], ["[cw-corps]"])


@pytest.mark.parametrize(("then", "vp"), [(Advance(("ge-1-panzer",), ("Kovel",)), 11), (Done(), 9)])
def test_zitadelle_is_judged_by_a_panzer_army_breaking_into_a_strong_position(then, vp):
    units = {"Lublin": "ge-1-panzer ge-2-panzer ge-6", "Kovel": "su-west su-don"}
    game = played("X27", units, played="X9", dice=(2, 1)).attack("ge-1-panzer ge-2-panzer ge-6", "Kovel")
    game.until("retreat").do(Retreat(("su-don", "su-west"), ("Pinsk",)), then)
    assert game.until("action").state.vp == vp


def test_achse_opens_italy_to_german_armies():  # BTB.achse
    game = played("X31", {"Bologna": "ge-10"}, allied="Messina").mark(move="Bologna")
    assert game.move("ge-10", "Ancona").where("ge-10") == "Ancona"


def test_italy_sends_no_army_east_after_it_has_defected():
    assert list(played("X23", axis="Odessa, Uman, Kiev", played="A27").state.units) == ["hu-2"]


def test_every_card_has_a_test_here():
    named = set(re.findall(r'"([AX]\d+)"', Path(__file__).read_text("utf-8")))
    assert named == set(position().rules.setting.cards)


def test_cards_that_bring_units_and_sometimes_their_operations():
    def points(card, *answers, **more):
        action = played(card, **more).do(*answers).board.action
        return action.points if action else 0

    shock = ["Moscow"] * 3 + ["Tula"] * 2
    assert (points("A13", *shock, played="A11"), points("A13", *shock, played="A11", leader="Kuibishev")) == (3, 0)
    assert (points("A46", "Beach K", played="A9"), points("A46", "Beach K", played="A9 A33")) == (3, 0)
    cleared = {"allied": "Libya, Syracuse"}
    assert (points("A52", played="A9 A33", **cleared), points("A52", played="A9 A50", **cleared)) == (4, 0)


def test_a_beach_head_in_norway_closes_the_south_of_france():
    game = holding("A52", played="A9 A50", allied="Libya, Syracuse", beachheads={"Beach A": ("US", "A50")})
    assert "Norway" in game.refused(PlayCard("A52", "event"), "barbarossa.beaches")


def test_only_an_overlord_beach_head_earns_an_arrival_a_free_marker():
    assert played("A26", beachheads={"Beach G": ("British", "A33")}).do("Beach G").places() == {"Beach G"}
    assert played("A26", beachheads={"Beach D": ("British", "A50")}).do("Beach D").to_act == "axis"


def test_a_converted_card_with_units_of_both_nations_uses_up_both_reinforcements():
    game = holding("A45", hand="A26 A40", played="A9", turn=14, round=1).do("stop-invading").event("A45")
    assert (game.where("us-5"), game.stack("reserve")) == ("Basra", ["br-corps"])
    for card in ("A26", "A40"):
        game.until("action", "allied").refused(PlayCard(card, "event"), "strategic.reinforcements")


def test_sledgehammer_frees_the_british_1st_army():  # BTB.british-1st-army
    assert played("A16", played="A9").do("Beach D", Attack(("br-1",), "Calais")).where("br-1") == "[Calais]"


def test_retaking_malta_ends_herkules():
    units = {"Tobruk": "ge-afrika"}
    game = played("A46", units, played="A9 X21", axis="Malta", turn=12).do("Beach S").mark()
    game.do(Attack(("br-corps-1", "us-corps-1"), "Malta"))
    assert game.supply("ge-afrika") == "limited"
    assert game.next_turn().state.vp == 10 - 2  # Tobruk no longer counts toward the quota of 2
