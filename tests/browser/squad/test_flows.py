"""Each kind of decision, by clicks, from a prepared position with scripted dice."""

import msgspec
from playwright.sync_api import expect

from bridgehead import catalog
from bridgehead.systems.squad.actions import FireOrder, Move, SetOrders
from bridgehead.systems.squad.state import ADVANCE, ADVANCING, MOVEMENT, PREP, ROUT, Marker
from bridgehead.web import computer
from tests.browser.player import game_at
from tests.squad.kit import Skirmish

FAR_AWAY = {"guard": "4-4-7 L14"}


def prison(german, russian, **more):
    """A fight on the Jail Break map, in which the Germans hold their fire."""
    battle = Skirmish(german, russian, map=None, pause=False, **more)
    battle.game.act(SetOrders(FireOrder("hold")), "german")
    return battle


def stands(player, piece, place):
    expect(player.piece(piece)).to_have_attribute("data-at", place)


def states(player, piece):
    return player.fetch()["view"]["board"]["pieces"][piece]["states"]


def marks(player):
    return {(mark["kind"], mark["at"]) for mark in player.fetch()["view"]["board"]["marks"].values()}


def test_a_gun_is_repaired_and_a_squad_rallied(sit):
    russians = {"squad": "4-5-8 D6", "boss": "9-1 D6", "gunner": "4-5-8 D4 LMG"}
    battle = Skirmish(FAR_AWAY, russians, map=None, start={"squad": {"broken": True}})
    battle.state.weapons["gunner-lmg"] = msgspec.structs.replace(battle.state.weapons["gunner-lmg"], jammed=True)
    player = sit(battle, dice=(1, 2, 3))
    assert "jammed" in states(player, "gunner-lmg")
    player.select("D4")
    expect(player.button("Repair.*")).to_have_count(1)
    player.press("Repair.*")
    player.select("D6")
    player.roll("Rally")
    assert "jammed" not in states(player, "gunner-lmg")
    assert "broken" not in states(player, "squad")


def test_one_squad_crawls_and_another_routs(sit, page):
    battle = prison({"guard": "4-4-7 F8"}, {"near": "4-5-8 G8", "far": "4-5-8 G7"}).until(ADVANCING)
    for unit in ("near", "far"):
        battle.set(unit, broken=True, desperate=True)
    player = sit(battle.until(ROUT, "russian"))
    player.select("G8")
    expect(page.locator("#tip")).to_be_hidden()
    expect(page.locator('[data-tag="H8"]')).to_have_text("crawl")
    player.click_hex("H8")
    stands(player, "near", "H8")
    player.select("G7")
    player.click_hex("H6")
    stands(player, "far", "H6")


def test_an_advance_leads_to_hand_to_hand_combat(sit, page):
    player = sit(prison({"guard": "4-4-7 H6", "other": "4-4-7 L14"}, {"r": "6-2-8 G7"}).until(ADVANCE), (4, 3, 3, 4))
    player.select("G7")
    player.click_hex("H6")
    player.decline_until("close_combat")
    player.select("H6")
    expect(page.locator(".ready")).to_have_count(2)
    # At 3-2 the kill number is 6, so the 7 kills only hand-to-hand.
    player.roll("Hand-to-hand")
    player.decline()
    expect(player.piece("guard")).to_have_count(0)


def test_a_squad_withdraws_from_a_melee(sit, page):
    battle = prison({"guard": "4-4-7 H6"}, {"r": "4-5-8 G7"}).until(ADVANCING)
    battle.set("r", at="H6", melee=True)
    battle.set("guard", melee=True)
    player = sit(battle)
    player.decline_until("close_combat")
    player.select("H6")
    expect(page.locator(".selection")).to_contain_text("Withdraw")
    player.click_hex("G7")
    player.decline()
    stands(player, "r", "G7")


def test_smoke_a_climb_and_a_breach(sit, page):
    russians = {"smoker": "6-2-8_engineer F6", "sapper": "6-2-8_engineer F4 DC", "climber": "4-5-8 H3"}
    player = sit(prison(FAR_AWAY, russians).until(MOVEMENT), dice=(2, 3, 4, 1, 2))
    player.select("F6")
    player.press("Smoke")
    player.select("F4")
    expect(player.button("Move")).to_have_attribute("aria-pressed", "true")
    player.select("F6")
    player.press("Smoke")
    player.confirm_at("G7")
    player.select("H3")
    player.confirm_at("H4")
    stands(player, "climber", "H4")
    player.select("F4")
    player.press("Place charge")
    player.confirm_at("G5")
    assert {"smoke", "charge"} <= {kind for kind, _ in marks(player)}
    expect(page.locator('.mark[data-kind="charge"]')).to_be_visible()
    player.decline()
    while not page.locator(".breach").count():
        assert player.turn == 1
        player.decline()


def test_a_flamethrower_is_among_a_stacks_shots(sit, page):
    player = sit(prison({"guard": "4-3-6 G6"}, {"r": "6-2-8_engineer F6 FT"}).until(PREP), dice=(4, 5))
    player.select("F6")
    player.click_hex("G6")
    player.press("FT in F6.*")
    player.press("Confirm")
    expect(player.logged("fire").first).to_contain_text("24 FP")


def boulevard(german, *path):
    """A Russian squad has begun to move along Invalidenstrasse."""
    battle = Skirmish(german, {"r": "4-5-8 E11", "other": "4-5-8 A1"}, map=None, pause=False).until(MOVEMENT)
    battle.act(Move(("r",), path))
    return battle


def test_a_click_on_the_mover_offers_a_fire_lane(sit, page):
    player = sit(boulevard({"gunner": "4-4-7 I10 HMG"}, "E12"), dice=(6, 5, 1, 2))
    expect(page.get_by_label("From now on")).to_be_visible()
    player.click_hex("E12")
    player.press("With a fire lane.*")
    player.press("Confirm")
    expect(page.locator(".route.lane")).to_have_count(1)
    expect(page.locator('.mark[data-kind="residual"]')).to_be_visible()


def test_a_listed_shots_details_offer_a_snap_shot(sit, page):
    battle = Skirmish({"g": "4-4-7 F2"}, {"r": "4-5-8 D2"}, 'ground={woods="D3"}', pause=False).until(MOVEMENT)
    battle.act(Move(("r",), ("D3",)))
    player = sit(battle)
    player.press("Details")
    player.press("Snap.*")
    player.press("Confirm")
    expect(player.logged("fire")).to_contain_text("2 FP")


def test_a_defender_with_no_shot_is_not_asked(sit):
    battle = boulevard({"guard": "4-4-7 L1", "dummy": "dummy H11"}, "E12")
    assert (battle.game.to_act, battle.prompt.kind) == ("german", "first_fire")
    assert sit(battle).asked == "move"


def test_the_floors_of_a_crowded_hex_are_shown_picked_and_changed(sit, page):
    player = sit(prison({"guard": "4-4-7 I6.2"}, {"low": "4-5-8 I6", "high": "6-2-8 I6.1"}).until(MOVEMENT))
    player.stack("I6").hover()
    expect(page.locator("#tip .cutaway b")).to_have_text(["2nd", "1st", "Gnd"])
    player.select("I6")
    player.press("1st: 6-2-8")
    assert player.ids(".piece.selected") == ["high"]
    player.press("↓.*")
    stands(player, "high", "I6")


def test_the_ladder_of_floors_covers_no_counter(sit, page):
    player = sit(prison({"guard": "4-4-7 I6.2"}, {"r": "4-5-8 H6", "friend": "6-2-8 I6.1"}).until(MOVEMENT))
    player.select("H6")
    page.mouse.move(*player.point("I6"))
    rung, friend = page.locator('[data-rung="I6.1"]'), player.piece("friend").bounding_box()
    assert rung.bounding_box()["y"] > friend["y"] + friend["height"]
    box = rung.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 3, box["y"] + box["height"] / 2, steps=10)
    page.mouse.down()
    page.mouse.up()
    stands(player, "r", "I6.1")


def test_with_the_upper_floors_on_show_a_click_leads_upstairs(sit, page):
    player = sit(prison(FAR_AWAY, {"r": "4-5-8 H6"}).until(MOVEMENT))
    player.select("H6")
    player.press("Floors")
    assert player.ids(".piece.dim") == ["guard", "r"]
    player.click_hex("I6")
    stands(player, "r", "I6.1")
    assert player.ids(".piece.dim") == ["guard"]


def test_prisoners_are_freed(sit, page):
    battle = prison(FAR_AWAY, {"r": "4-5-8 K7"})
    player = sit(battle.until(PREP))
    player.press(".*frees the prisoners.*")
    player.decline_until("advance")
    expect(page.locator('.piece[data-at="K7"]')).to_have_count(4)


def test_prisoners_take_up_arms_and_leave_by_a_path_shown_first(sit, page):
    battle = prison({"guard": "4-4-7 A1"}, {"freed": "unarmed K8", "r": "4-5-8 A14"}).until(MOVEMENT)
    battle.state.markers["arms:K8"] = Marker("arms", "K8", "1", "Weapons", "berlin.jail-break.arming")
    player = sit(battle)
    player.select("K8")
    player.press("Pick up.*")
    expect(player.piece("freed")).to_contain_text("3-3-8")
    player.select("K8")
    player.press("Leave by the east edge")
    expect(page.locator(".route.path")).to_have_count(1)
    player.press("Confirm")
    expect(page.locator("#progress")).to_contain_text("2 of 20")


def test_a_squad_is_shown_and_hidden_again_in_set_up(seat):
    game = game_at("setup", "german")
    pieces = game.view("german").board.pieces.values()
    (hidden,) = (piece for piece in pieces if "hidden" in piece.states)
    player = seat(game, computer="russian")
    player.select(hidden.at)
    player.press("Do not hide")
    assert "hidden" not in states(player, hidden.id)
    player.select(hidden.at)
    player.press("Set up hidden")
    assert "hidden" in states(player, hidden.id)


def test_the_computer_plays_only_the_group(sit, page):
    player = sit(prison(FAR_AWAY, {"handed": "4-5-8 D6", "kept": "4-5-8 D4"}).until(MOVEMENT))
    player.select("D6")
    player.press("Computer plays this group")
    expect(player.piece("handed")).not_to_have_attribute("data-at", "D6")
    stands(player, "kept", "D4")


def test_the_computer_says_when_it_would_leave_a_group_alone(sit, page, monkeypatch):
    monkeypatch.setattr(computer, "DEPUTY", "idle")
    player = sit(prison(FAR_AWAY, {"r": "4-5-8 D6"}).until(MOVEMENT))
    player.select("D6")
    player.press("Computer plays this group")
    expect(page.locator("#notice")).to_contain_text("leave this group as it is")


def test_a_bots_fault_is_noticed(sit, computer_faults, monkeypatch):
    monkeypatch.setattr(catalog, "bot", lambda *_, **__: 1 / 0)
    sit(prison(FAR_AWAY, {"r": "4-5-8 D6"}).until(MOVEMENT), bot="russian")
    assert computer_faults[0].exc_info[0] is ZeroDivisionError
    computer_faults.clear()


def test_a_hint_is_laid_out_with_its_reason_and_can_be_taken(sit, page):
    player = sit(prison(FAR_AWAY, {"squad": "4-5-8 F7"}).until(MOVEMENT))
    page.keyboard.press("i")
    expect(page.locator(".pending .reason")).to_contain_text("It takes H6")
    expect(page.locator("#world .path")).to_be_attached()
    player.press("Confirm")
    assert player.fetch()["view"]["board"]["pieces"]["squad"]["at"] != "F7"


def test_a_hint_for_the_set_up_shows_where_each_unit_would_stand(seat, page):
    def drawn():
        return {uid: player.piece(uid).get_attribute("data-at") for uid in units}

    player = seat(game_at("setup", "german"), "russian")
    units = player.fetch()["view"]["prompt"]["pieces"]
    before = drawn()
    player.press("Hint")
    expect(page.locator(".pending h3")).to_contain_text("Deploy as shown")
    hinted = drawn()
    player.press("Cancel")
    assert drawn() == before != hinted
    player.press("Hint")
    player.press("Confirm")
    assert hinted == {uid: player.fetch()["view"]["board"]["pieces"][uid]["at"] for uid in units}
