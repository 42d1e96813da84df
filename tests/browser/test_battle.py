"""A whole battle in Chromium, from the home page."""

import hashlib
import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player

FIRE_PHASES = ("prep_fire", "final_fire", "advancing_fire")


def start_from_home(page, server):
    player = Player(page)
    player.hurry()
    page.goto(server)
    page.get_by_role("link", name="Play Jail Break").click()
    page.get_by_role("radio", name="German, against the computer").check()
    page.get_by_role("button", name="Start the game").click()
    player.settle()
    player.press("Fit")
    return player


def shift_a_stack(player):
    to = player.select_with_offers(empty=True)[0]
    piece = player.ids(".piece.selected")[0]
    player.click_hex(to)
    expect(player.piece(piece)).to_have_attribute("data-at", re.compile(rf"^{to}(\.|$)"))


def reload_and_fire(player):
    page = player.page
    question, shots = page.locator("#prompt .question"), page.locator(".ready .go > b")
    before = question.inner_text(), shots.all_inner_texts(), player.ids(".piece.mover"), player.fetch()["cursor"]
    page.reload()
    player.settle()
    assert player.asked == "first_fire"
    assert before[2], "The mover is highlighted."
    assert (
        question.inner_text(),
        shots.all_inner_texts(),
        player.ids(".piece.mover"),
        player.fetch()["cursor"],
    ) == before
    player.press("Fit")
    fired = own_events(player, "fire")
    expect(page.locator(".ready .odds-line").first).to_be_visible()
    player.click(page.locator(".ready .go").first)
    assert own_events(player, "fire") > fired


def own_events(player, kind):
    return sum(event["kind"] == kind and event.get("side") == "german" for event in player.fetch()["log"])


def play_by_hand(player, done):
    """Answer one prompt, doing by hand whatever has not been done yet."""
    kind, fired = player.asked, own_events(player, "fire")
    if kind == "first_fire" and "reload" not in done and player.page.locator(".ready").count():
        reload_and_fire(player)
        done.add("reload")
    elif kind == "first_fire" and "reload" in done:
        player.press("Hold for the phase")
    elif kind in FIRE_PHASES and "fire" not in done and player.fire():
        assert own_events(player, "fire") > fired
        done.add("fire")
    elif kind == "move" and "move" not in done and (hexes := player.select_with_offers(empty=True)):
        player.click_hex(hexes[0])
        assert own_events(player, "move") > 0
        done.add("move")
    else:
        player.decline()


@pytest.mark.long
def test_from_the_home_page_to_the_result(server, page):
    player = start_from_home(page, server)
    promised = player.fetch()["dice_hash"]
    assert player.asked == "setup"
    shift_a_stack(player)
    player.press("Finish set-up")

    # A full turn at least, and longer if the dice have left one of these undone.
    done = set()
    while player.asked and (player.turn < 2 or done != {"reload", "fire", "move"}):
        play_by_hand(player, done)
    assert done == {"reload", "fire", "move"}

    while player.asked:
        player.press("Computer plays this phase")

    (winner,) = player.fetch()["view"]["winners"]
    expect(page.get_by_role("dialog", name=f"{winner.capitalize()} victory")).to_be_visible()
    expect(page.locator("#modal")).to_contain_text("You have won." if winner == "german" else "You have lost.")
    assert hashlib.sha256(bytes.fromhex(page.locator("#dice-secret").inner_text())).hexdigest() == promised
