"""Two friends, one at a desk and one on a phone, at a shared server that is restarted under them."""

import threading
import time

import pytest
from playwright.sync_api import expect

import bridgehead
from bridgehead.store import Store, hosts
from bridgehead.store.club import Club
from bridgehead.web.app import equip, routed
from bridgehead.web.server import Server, listen
from tests.browser.player import PATIENCE, Player
from tests.databases import fill_the_disk

DESK = {"viewport": {"width": 1120, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
MARKUP = '<img src=x onerror="alert(1)">'


class Site:
    """A shared server that comes back on the same port, remembering only what its database does."""

    def __init__(self, db_url, routes):
        self.db_url, self.port, self.routes = db_url, 0, routes
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self.runner = Server(equip(self.routes, self.db_url, shared=True))
        self.thread = threading.Thread(target=self.runner.run, args=([listener],), daemon=True)
        self.thread.start()
        while not self.runner.started:
            assert self.thread.is_alive(), "The server stopped while starting."
            time.sleep(0.01)

    def stop(self):
        self.runner.should_exit = True
        self.thread.join(15)


@pytest.fixture(scope="module")
def routes():
    return routed()


@pytest.fixture
def server(db_url, routes):
    site = Site(db_url, routes)
    yield site
    site.stop()


def claim(page, link, name):
    player = Player(page)
    player.hurry()
    page.goto(link)
    page.locator("#name").fill(name)
    page.locator("#enter").click()
    page.locator("#onward").click()
    player.settle()
    return player


def friends_at(server, new_page, game):
    with Store(server.db_url) as store:
        game_id = store.add(game, friends=True)
        players = dict(zip(game.sides, (Player(new_page(**DESK)), Player(new_page(**PHONE))), strict=True))
        for side, player in players.items():
            assert player.page.request.post(
                f"{server.url}/api/join", data={"token": Club(store).invite(game_id, side)}
            ).ok
            player.hurry()
            player.page.goto(f"{server.url}/games/{game_id}")
    return game_id, players


def restart(server, players, page_errors):
    server.stop()
    for player in players:
        expect(player.page.locator("#offline")).to_be_visible(timeout=PATIENCE)
    server.start()
    for player in players:
        expect(player.page.locator("#offline")).to_be_hidden(timeout=PATIENCE)
    page_errors[:] = [error for error in page_errors if "net::ERR_" not in error]


def play_on(player):
    """Press the main button. A question that has none is left to the computer."""
    player.until("() => document.body.dataset.prompt")
    main = player.page.locator("#prompt .primary")
    player.click(main if main.count() else player.page.get_by_role("button", name="Computer plays").first)
    if player.page.locator(".pending").count():
        player.press("Confirm")


def asked_next(players, done):
    """Each player in turn whose page asks something. A page answers by itself in a phase that has been handed over."""
    deadline = time.monotonic() + PATIENCE / 1000
    while not done():
        assert time.monotonic() < deadline, "Neither page asks anything."
        if player := next((each for each in players if each.asked), None):
            yield player
            deadline = time.monotonic() + PATIENCE / 1000
        else:
            time.sleep(0.05)


@pytest.mark.parametrize(
    "scenario", ["berlin/jail-break", "tjerkassy/krupki", "missions/rearguard", "barbarossa/campaign"]
)
def test_two_friends_play_a_turn_through_a_restart(server, new_page, page_errors, scenario):
    game = bridgehead.new_game(scenario, seed=1)
    while game.view(None).track.turn == 0 or game.view(None).track.phase == "Set-up":
        game.act(game.choices()[0])
    game_id, players = friends_at(server, new_page, game)
    with Store(server.db_url) as store:
        turns = asked_next(players.values(), lambda: store.listings()[0].status.track.turn > 1)
        play_on(next(turns))
        restart(server, players.values(), page_errors)
        for player in turns:
            play_on(player)
        with store.open(game_id) as match:
            for side, player in players.items():
                # Neither page was ever reloaded, so all of this was pushed.
                expect(player.page.locator("#track .turn")).to_contain_text("2", timeout=PATIENCE)
                expect(player.page.locator("#log .event").last).to_contain_text(match.game.log(side)[-1].text)
                assert player.clicks >= 2 and not player.page.locator("#notice").inner_text()


def test_a_message_leaves_the_notices_over_the_map_readable(server, new_page):
    _, players = friends_at(server, new_page, bridgehead.new_game("missions/rearguard", seed=1))
    sender, reader = players.values()
    sender.press("Chat")
    sender.page.get_by_label("Message").fill("Good luck")
    expect(reader.page.locator("#ribbon p").first).to_be_visible(timeout=PATIENCE)
    sender.press("Send")
    expect(reader.page.locator("#bubble")).to_be_visible(timeout=PATIENCE)
    notices, bubble = (reader.page.locator(name).bounding_box() for name in ("#ribbon", "#bubble"))
    assert bubble["y"] >= notices["y"] + notices["height"]


def test_from_the_invitations_to_a_concession(server, new_page, page_errors):
    invite_play_and_concede(server, new_page, page_errors)


def invite_play_and_concede(server, new_page, page_errors):
    desk, phone = new_page(**DESK), new_page(**PHONE)
    with Store(server.db_url) as store:
        desk.goto(f"{server.url}/host#{hosts.replace_key(store.database)}")
    desk.get_by_role("link", name="Play Jail Break").click()
    desk.get_by_label("With friends").check()
    desk.get_by_role("button", name="Start the game").click()
    links = {side: desk.get_by_label(f"The {side} link").input_value() for side in ("german", "russian")}
    german = claim(desk, links["german"], "Hanna")
    assert desk.title().startswith("● Your move")
    russian = claim(phone, links["russian"], MARKUP)
    expect(phone.locator("#prompt")).to_contain_text("Waiting for Hanna.")

    russian.press("Chat")
    phone.get_by_label("Message").fill(MARKUP)
    russian.press("Send")
    expect(desk.locator("#bubble")).to_contain_text(MARKUP, timeout=PATIENCE)
    german.press("Chat")
    expect(desk.locator(".message").last).to_contain_text(MARKUP)
    assert not desk.locator("#drawer img").count()
    desk.keyboard.press("Escape")

    # The Russian leaves, and comes back to a game that has moved on.
    phone.goto(server.url)
    expect(phone.locator(".game")).to_contain_text("German to move")

    # The disk is full: the German is told so, and the move goes through when there is room, with no second click.
    make_room = fill_the_disk(server.db_url)
    desk.locator("#prompt .primary").click()
    expect(desk.locator("#offline")).to_contain_text("cannot use its database")
    make_room()
    expect(desk.locator("#prompt")).to_contain_text("Waiting for", timeout=PATIENCE)
    page_errors[:] = [error for error in page_errors if "503" not in error]
    german.press("Let standing orders answer for me")
    expect(desk.locator("#drawer-title")).to_have_text("Standing orders")
    desk.keyboard.press("Escape")

    phone.reload()
    with phone.expect_request("**/russian?since=1"):
        phone.get_by_role("link", name="Play", exact=True).last.click()
    russian.until("() => document.body.dataset.prompt")

    german.press("Menu")
    german.press("Take back my last action")
    german.press("Take it back")
    expect(desk.locator("#prompt")).to_contain_text("asks to take back its last action")
    russian.press("Agree")
    german.until("() => document.body.dataset.prompt === 'setup'")

    german.press("Menu")
    german.press("Concede")
    german.click(desk.locator("#modal .primary"))
    expect(phone.locator("#modal")).to_contain_text("You have won.")
    phone.get_by_role("link", name="The dice").click()
    expect(phone.locator("main")).to_contain_text("here is the secret")
    return desk, phone
