"""A company's turn on the open table, by pointer."""

from playwright.sync_api import expect

import bridgehead
from tests.browser.modeller import Modeller
from tests.company.kit import battle, loaded, row, unit


def test_a_unit_moves_as_one_is_adjusted_and_fires_with_its_odds_shown(new_page, server, db_url):
    units = unit("volkssturm", *row(30, 14, 3, 3)), unit("t-34", *row(28, 36, 2, 5)), unit("mortars-120", (60, 44))
    game = battle(*units, step="movement")
    game.position = loaded(game, [6] * 8 + [1] * 8)
    page = new_page(viewport={"width": 1100, "height": 620}, reduced_motion="reduce")
    player = Modeller.seated(page, server, db_url, game)
    page.keyboard.press("0")

    with player.acts():
        player.drag("s1", (28, 28))
    player.settle()
    assert round(player.model("s2")["at"][1]) == 28

    player.click_at("s2")
    with player.acts():
        player.drag("s2", (33, 25))
    player.settle()
    assert [round(player.model(name)["at"][1]) for name in ("s1", "s2")] == [28, 25]

    player.press("End movement")
    player.click_at("s1")
    player.click_at("g3")
    expect(page.locator("body")).to_contain_text("8 dice at 5+")
    with player.acts():
        page.keyboard.press("Enter")
    player.settle()
    assert not player.model("g3")


def test_a_hint_for_deploying_shows_no_odds(page, server, db_url):
    game = bridgehead.new_game("missions/rearguard", seed=1)
    while game.view(game.to_act).prompt.kind != "setup":
        game.act(game.choices()[0])
    Modeller.seated(page, server, db_url, game).press("Hint")
    expect(page.locator(".pending .odds")).to_be_attached()
    assert "100%" not in page.locator(".pending .odds").inner_text()


def test_a_hint_rings_the_unit_that_it_orders_and_an_objective_shows_its_letter(page, server, db_url):
    game = bridgehead.new_game("missions/rearguard", seed=1)
    while game.view(game.to_act).prompt.kind != "withdraw":
        game.act(game.choices()[0])
    Modeller.seated(page, server, db_url, game).press("Hint")
    expect(page.locator(".pending h3")).to_have_text("Withdraw 8cm mortars")
    expect(page.locator(".chalk.pointed")).to_have_count(3)
    expect(page.locator(".lettered .plate")).to_have_text(["A", "B"])
