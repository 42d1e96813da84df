"""The open table by mouse, touch and keyboard, and the pages for a real table."""

import re

import pytest
from playwright.sync_api import expect

import bridgehead
from tests.browser.modeller import Modeller
from tests.platoon.kit import area, battle, stand

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def seat(new_page, server, db_url):
    """A small window with the whole table in it, since painting is most of what these tests cost."""

    def sit(game, **options):
        page = new_page(**{"viewport": {"width": 860, "height": 480}, "reduced_motion": "reduce"} | options)
        player = Modeller.seated(page, server, db_url, game)
        if not options:
            page.keyboard.press("0")
        return player

    return sit


def seen(kind, x, y):
    return stand(kind, x, y, spotted=True)


def test_a_player_deploys_by_dragging_and_is_told_where_a_stand_may_not_go(seat):
    game = bridgehead.new_game("tjerkassy/seelow", seed=1)
    game.act(game.choices()[0])  # the Soviet artillery registers
    player = seat(game)
    assert player.asked == "setup"
    home = player.model("g1")["at"]

    player.drag("g1", (125, 75), drop=False)
    expect(player.page.locator("#tip")).to_contain_text("must set up in your deployment area")
    player.page.mouse.up()
    expect(player.page.locator("#notice")).to_contain_text("must set up in your deployment area")
    assert player.model("g1")["at"] == home

    with player.acts():
        player.drag("g1", (60, 85))
    assert player.model("g1")["at"] == pytest.approx([60, 85], abs=0.2)


def test_a_player_moves_turns_and_measures(seat):
    soviet = [seen("t34-85", 100, 60), seen("hq", 100, 70), seen("infantry", 108, 70)]
    player = seat(battle("soviet move", [seen("infantry", 50, 60)], soviet, terrain=[area("woods", 60, 20, 70, 40)]))
    page = player.page

    player.drag("s1", (60, 60), drop=False)
    expect(page.locator("#tip")).to_contain_text(re.compile(r"2(5|4\.9) of 25 cm.*in sight: 1, in range: 1"))
    expect(page.locator("#tip")).not_to_contain_text("out of command")  # the bases will be 23.4 cm apart
    player.hover((100, 20))
    expect(page.locator("#tip")).to_contain_text("T34/85 S1 will be out of command there")
    player.hover((60, 60))
    expect(page.locator(".chalk.reach")).to_be_attached()
    with player.acts():
        page.mouse.up()
    assert player.model("s1")["at"] == pytest.approx([75, 60], abs=0.2), "a T34 goes 25 cm, and stops there"

    player.settle()
    page.mouse.dblclick(*player.at("s2"))
    expect(page.locator(".stand.selected")).to_have_count(2)
    with player.acts():
        player.click_at((104, 78))
    assert [player.model(name)["at"] for name in ("s2", "s3")] == [
        pytest.approx(point, abs=0.2) for point in ([100, 78], [108, 78])
    ], "a group keeps its shape"

    player.settle()
    player.select("s1")
    with player.acts():
        page.locator(".handle").wait_for()
        handle = page.locator(".handle circle").bounding_box()
        page.mouse.move(handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2)
        page.mouse.down()
        page.mouse.move(*player.at((player.model("s1")["at"][0], 85)), steps=3)
        page.mouse.up()
    assert player.model("s1")["facing"] == pytest.approx(180, abs=1)

    player.settle()
    player.press("Ruler")
    player.drag((55, 30), (80.4, 30))
    expect(page.locator(".plate.measure")).to_contain_text("25.4 cm · 10.0 in · no sight")


def test_a_shot_shows_its_exact_odds_and_waits_to_be_confirmed(seat):
    """A T34/85's d12 at middle range against armour 5 has no effect on 1 to 5, and destroys on 8 or more."""
    player = seat(battle("soviet fire", [seen("pzkpfw-iv", 70, 60)], [seen("t34-85", 104, 60)], dice=[8]))
    player.select("s1")
    expect(player.page.locator('[data-target="g1"]')).to_have_text("58%")
    player.click_at("g1")
    expect(player.page.locator(".pending .fraction")).to_have_text(["5/12", "1/6", "5/12"])
    assert player.model("g1")
    with player.acts():
        player.click_at("g1")
    expect(player.stand("g1")).to_have_count(0)
    expect(player.page.locator('.marker[data-kind="wreck"]')).to_be_attached()


def test_a_click_on_an_enemy_finds_who_can_assault_it(seat):
    soviet = [seen("smg", 86, 60), seen("hq", 100, 60)]
    player = seat(battle("soviet assault", [seen("infantry", 80, 60)], soviet, dice=[6, 6, 6, 1]))
    player.click_at("g1")
    expect(player.page.locator(".pending h3")).to_contain_text("SMG assaults Infantry")
    player.press("Confirm")
    expect(player.logged("assault")).to_contain_text("18 against 1")
    expect(player.stand("g1")).to_have_count(0)


def test_a_move_by_keyboard_and_one_by_touch(seat):
    soviet = [seen("infantry", 100, 60), seen("hq", 100, 70)]
    player = seat(battle("soviet move", [seen("infantry", 20, 60)], soviet), **PHONE)
    page = player.page
    page.keyboard.press("n")
    player.settle()
    with player.acts():
        for key in (*["ArrowLeft"] * 4, "Enter"):
            page.keyboard.press(key)
    assert player.model("s1")["at"] == [96, 60]

    player.settle()
    page.touchscreen.tap(*player.at("s2"))
    player.settle()
    page.touchscreen.tap(*player.at((108, 70)))
    expect(page.locator(".pending .working")).to_contain_text("8.0 cm of 15")
    expect(page.locator(".ghost")).to_be_attached()
    assert player.model("s2")["at"] == [100, 70], "a finger cannot hover, so the first tap only shows the move"
    with player.acts():
        page.touchscreen.tap(*player.at((108, 70)))
    assert player.model("s2")["at"] == pytest.approx([108, 70], abs=0.3)


def test_a_hint_lays_out_a_whole_move_to_be_confirmed(seat):
    soviet = [seen("infantry", 100, 60), seen("infantry", 110, 70), seen("hq", 100, 70)]
    player = seat(battle("soviet move", [seen("truck", 20, 100)], soviet, turns=9))
    for key in ["+"] * 4 + ["Shift+ArrowLeft"] * 20:
        player.page.keyboard.press(key)
    expect(player.page.locator('[data-piece="s1"]').first).not_to_be_in_viewport()
    player.page.keyboard.press("i")
    expect(player.page.locator(".pending .reason")).to_contain_text("closes on the farm with 9 turns left")
    expect(player.page.locator(".ghost")).to_have_count(3)
    expect(player.page.locator(".ghost").last).to_be_in_viewport()
    with player.acts():
        player.press("Confirm")
    assert player.model("s1")["at"][0] > 100


def test_a_briefing_follows_its_options(page, server):
    page.goto(f"{server}/scenarios/tjerkassy/own-battle")
    expect(page.locator(".orders")).to_contain_text("The base rules are our own")
    page.get_by_label("German armour").select_option(label="Maus")
    expect(page.locator(".muster")).to_contain_text("Maus")
    page.get_by_label("Soviet countermeasures").select_option("on")
    expect(page.locator("#problem")).to_contain_text("from 1945")


def test_the_phone_keeps_the_deck_while_a_shot_is_rolled(new_page, server):
    page = new_page(**PHONE)
    page.goto(f"{server}/tools/tjerkassy-cards")
    page.get_by_role("button", name="Shuffle and draw").tap()
    page.get_by_role("button", name="Next card").tap()
    expect(page.locator(".dealer h2")).to_have_text("Turn 1, card 2 of 11")
    cards = page.locator(".playing-card b").all_inner_texts()

    page.get_by_role("link", name="Shot").tap()
    page.get_by_label("Your dice").fill("12")
    page.get_by_role("button", name="Roll").tap()
    expect(page.locator(".rolled")).to_contain_text("A roll of 12 makes 7. Destroyed")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    page.get_by_role("link", name="Cards").tap()
    expect(page.locator(".playing-card b")).to_have_text(cards)
