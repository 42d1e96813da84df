"""Games between friends, on a shared server."""

import logging
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from bridgehead.core import proof, saves
from bridgehead.core.actions import Answer, Concede, TakeBack
from bridgehead.store import Store, chat, rows, schema
from bridgehead.store.club import Club, Locked
from bridgehead.web import friends
from tests.databases import sql
from tests.store.cards import crowned
from tests.suite.cards import Ante, Gamble, Pass
from tests.web.players import JAIL_BREAK, Player, refusal, running
from tests.web.visitors import Visitor, seated, the_host, tokens

pytestmark = pytest.mark.every_database

MARKUP = '<img src=x onerror="alert(1)">'


@pytest.fixture
def client(db_url):
    with running(db_url, shared=True) as opened:
        yield opened


@pytest.fixture
def game_id(store):
    return store.add(crowned(), friends=True)


@pytest.fixture
def red(client, game_id):
    return seated(client, game_id, "red", "Rosa")


@pytest.fixture
def green(client, game_id):
    return seated(client, game_id, "green", "Georg")


def opens(browser, game_id, side):
    status = browser.get(f"/api/games/{game_id}/seats/{side}").status_code
    assert status in (200, 403)
    return status == 200


def said(player, **query):
    return [message["text"] for message in player.get("/news", **query).json()["messages"]]


def test_the_creator_gets_an_invitation_for_each_seat_and_cannot_open_a_friends(client):
    host, friend = the_host(client), Visitor(client)
    page = host.post(JAIL_BREAK, data={"play": "friends"})
    links, game_id = tokens(page), re.search(r"/games/(\w+)/players", page.text).group(1)
    assert list(links) == ["german", "russian", "onlooker"] and "whoever holds the database" in page.text
    assert not opens(host, game_id, "german")
    assert friend.post("/api/links/look", json={"token": links["german"]}).json()["invitation"]  # spends nothing
    assert friend.join(links["german"]).json()["side"] == "german"
    assert "has been claimed" in refusal(host.join(links["german"]))[1]
    assert host.arrange(game_id, "invite", "german").status_code == 403
    assert host.arrange(game_id, "link", "german").status_code == 403
    assert host.join(links["russian"]).status_code == 200
    seats = [[opens(each, game_id, side) for side in ("german", "russian")] for each in (friend, host)]
    assert seats == [[True, False], [False, True]]
    assert friend.join(links["german"]).status_code == 200  # as when its first answer was lost


def test_of_two_claims_at_once_from_two_processes_one_gets_the_seat(store, db_url, game_id):
    token = Club(store).invite(game_id, "red")

    def claim(each, browser):
        try:
            return bool(Club(each).join(token, browser))
        except Locked:
            return False

    with Store(db_url) as other, ThreadPoolExecutor() as pool:
        assert sorted(pool.map(claim, (store, other) * 2, "abcd")) == [False, False, False, True]


def test_a_player_cannot_spend_a_friends_invitation_by_mistake(client, red, game_id):
    host = the_host(client)
    cancelled, token = (tokens(host.arrange(game_id, "invite", "green"))["green"] for _ in range(2))
    assert "already holds the Red seat" in refusal(red.client.join(token))[1]
    assert [Visitor(client).join(each).status_code for each in (cancelled, token)] == [403, 200]


def test_an_opponent_cannot_invite_himself_to_a_free_seat_or_one_whose_link_was_lost(client, red, green, game_id):
    token = tokens(the_host(client).arrange(game_id, "replace", "green"))["green"]
    assert [red.client.arrange(game_id, "invite", side).status_code for side in ("green", "blue")] == [403, 403]
    assert "Make a new invitation" not in red.client.get(f"/games/{game_id}/players").text
    assert Visitor(client).join(token).json()["side"] == "green"


def test_a_host_who_plays_replaces_a_lost_link_as_the_host(client, store, green, game_id):
    host = the_host(client)
    host.join(Club(store).invite(game_id, "red"))
    host.arrange(game_id, "replace", "green")
    assert said(Player(host, game_id, "red"))[-1].startswith("The host has replaced the Green seat's link.")


def test_a_guest_is_offered_nothing_that_only_the_host_may_do(client, red):
    offers = ('href="/workshop"', "Start the game", "Copy and edit")
    for visitor, offered in ((the_host(client), True), (red.client, False)):
        page = visitor.get(JAIL_BREAK).text
        assert "Objectives" in page and [words in page for words in offers] == [offered] * 3


def test_the_hosts_finished_games_come_after_those_that_go_on(client, store):
    store.add(crowned(), name="Going on")
    over, host = store.add(crowned(), friends=True, name="All over"), the_host(client)
    host.join(Club(store).invite(over, "red"))
    with store.open(over) as match:
        for side in ("red", "green"):
            match.act(Concede(), side)
    page = host.get("/").text
    assert page.index("Going on") < page.index("All over")


def test_a_seat_link_adds_a_device_and_opens_that_seat_alone(client, store, red, game_id):
    token = tokens(red.client.arrange(game_id, "link", "red"))["red"]
    phone, program = Visitor(client), Visitor(client, authorization=f"Bearer {token}")
    assert phone.join(token).json()["player"] == "Rosa"
    others = [store.add(crowned(), friends=True), store.add(crowned())]
    for each in (phone, program):
        assert opens(each, game_id, "red") and not opens(each, game_id, "green")
        assert not any(opens(each, other, side) for other in others for side in ("red", "onlooker"))


def test_an_invitation_is_no_key_until_it_is_claimed(client, store, game_id):
    token = Club(store).invite(game_id, "red")
    assert not opens(Visitor(client, authorization=f"Bearer {token}"), game_id, "red")
    assert not opens(Visitor(client, cookie=f"bridgehead_visitor={token}"), game_id, "red")


def test_only_the_host_replaces_anothers_lost_link_and_all_are_told(client, red, green, game_id):
    assert green.client.arrange(game_id, "replace", "red").status_code == 403
    token = tokens(the_host(client).arrange(game_id, "replace", "red"))["red"]
    assert not opens(red.client, game_id, "red")
    finder = Visitor(client)
    finder.join(token, "Rosa again")
    assert opens(finder, game_id, "red")
    assert said(green)[-2:] == [
        "The host has replaced the Red seat's link. The old one is void.",
        "Rosa again has taken the Red seat.",
    ]


def test_a_player_who_replaces_a_link_shuts_out_the_other_devices(client, red, green, game_id):
    old, phone = tokens(red.client.arrange(game_id, "link", "red"))["red"], Visitor(client)
    phone.join(old)
    new = tokens(red.client.arrange(game_id, "replace", "red"))["red"]
    assert opens(red.client, game_id, "red") and not opens(phone, game_id, "red")
    assert [phone.join(token).status_code for token in (old, new)] == [403, 200]
    assert "The Red player has replaced" in said(green)[-1]


def test_an_onlooker_sees_what_all_know_and_changes_nothing(client, store, red, game_id):
    browser = Visitor(client)
    browser.join(tokens(red.client.arrange(game_id, "link", "onlooker"))["onlooker"])
    red.post("/chat", text="Between us.")
    watcher = Player(browser, game_id, "onlooker")
    assert "c02" in str(red.view) and "c02" not in str(watcher.view)
    assert said(watcher) == ["Rosa has taken the Red seat."]
    assert watcher.act(Pass()).status_code == watcher.post("/chat", text="Hello").status_code == 403
    assert browser.arrange(game_id, "invite", "green").status_code == 403 and not opens(browser, game_id, "red")


def test_a_stranger_is_refused_by_every_route_of_a_game(client, store, game_id):
    stranger, tried = Visitor(client), 0
    for route in client.app.routes:
        if "{game_id" in route.path:
            for each, method in ((g, m) for g in (game_id, store.add(crowned())) for m in route.methods - {"OPTIONS"}):
                url = re.sub(r"{.*?}", "red", route.path.replace("{game_id:str}", each))
                # A body or query that is not understood may be refused first.
                assert stranger.request(method, url).status_code in (400, 403), url
                tried += 1
    assert tried > 30
    for method, url in [("GET", "/"), ("GET", "/import"), ("POST", JAIL_BREAK)]:
        assert stranger.request(method, url).status_code == 403


def test_links_are_neither_stored_nor_logged_nor_exported(client, db_url, game_id, caplog):
    caplog.set_level(logging.DEBUG)
    host, friend = the_host(client), Visitor(client)
    invitation = tokens(host.arrange(game_id, "invite", "red"))["red"]
    secrets = [invitation, friend.join(invitation).json()["link"], *friend.cookies.values()]
    Visitor(client).join(invitation)
    stored = [sql(db_url, f"SELECT * FROM {table}") for table in schema.metadata.tables]
    text = f"{stored} {caplog.text} {saves.unpack(host.get(f'/games/{game_id}/export').content)}"
    assert len(secrets) == 3 and not any(secret in text for secret in secrets)


def test_only_the_host_exports_an_unfinished_game_and_the_players_hear_of_it(client, red, green, game_id):
    export = f"/games/{game_id}/export"
    assert red.client.get(export).status_code == red.client.post(f"/games/{game_id}/delete").status_code == 403
    assert the_host(client).get(export).status_code == 200 and "has exported" in said(red)[-1]
    red.act(Gamble())
    red.act(Concede())
    green.reload()
    assert green.act(Concede()).json()["dice_secret"]
    found = proof.verify(saves.unpack(red.client.get(export).content), red.update["dice_hash"])
    assert found.rolls and not found.faults


def test_the_end_opens_every_view_but_not_anothers_voice(client, store, red, green, game_id):
    red.post("/chat", text="Between us.")
    red.act(Concede())
    green.act(Concede())
    watcher = Visitor(client)
    watcher.join(Club(store).link(game_id, "onlooker"))
    as_red = Player(watcher, game_id, "red")
    assert "Between us." not in said(as_red) and as_red.post("/chat", text="Hello").status_code == 403


def test_a_waiting_seat_hears_of_a_move_at_once_and_of_a_secret_one_never(client, red, green, monkeypatch):
    heard, looked, look = len(said(green)), Event(), friends._news
    monkeypatch.setattr(friends, "_news", lambda *arguments: (look(*arguments), looked.set())[0])
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(green.get, "/news", after=green.update["cursor"], heard=heard, wait="true")
        for action in (Ante(True), Pass()):
            assert looked.wait(10) and not waiting.done()
            looked.clear()
            red.act(action)
        news = waiting.result(10).json()
    assert (news["cursor"], news["waiting"]) == (green.update["cursor"] + 1, ["green"])


def test_news_brings_the_new_scenes_if_asked_to(red, green):
    before = green.update["cursor"]
    assert green.get("/news", after=before, show="true").json()["update"] is None
    red.act(Pass())
    assert green.get("/news", after=before).json()["update"] is None
    assert green.get("/news", after=before, show="true").json()["update"] == green.get("/scenes", after=before).json()


@pytest.mark.parametrize(("rival", "status"), [((Ante(True), "green"), 200), ((Pass(), "red"), 409)])
def test_an_action_that_another_process_overtakes_is_judged_as_if_it_had_come_second(
    red, db_url, game_id, monkeypatch, rival, status
):
    pack = rows.Change.of

    def overtaken(game):
        monkeypatch.setattr(rows.Change, "of", pack)
        with Store(db_url) as other, other.open(game_id) as match:
            match.act(*rival)
        return pack(game)

    monkeypatch.setattr(rows.Change, "of", overtaken)
    assert red.act(Pass()).status_code == status
    assert (red.reload()["view"]["waiting"], red.view["decision"]) == (["green"], 2)


def test_a_returning_player_sees_which_games_await_and_where_to_replay_from(client, store, red, green, game_id):
    later = store.add(crowned(), friends=True, name="Later")
    green.client.join(Club(store).invite(later, "green"))
    store.add(crowned(), friends=True, name="Private")
    green.post("/seen", cursor=green.update["cursor"], read=2)
    red.act(Pass())
    red.post("/chat", text="Over to you.")
    home = green.client.get("/").text
    assert home.index("Your move") < home.index("1 new message") < home.index("Later") and "Private" not in home
    assert "You play Green with <bdi>Rosa</bdi>" in home
    news = green.get("/news").json()
    assert (news["seen"], news["cursor"]) == (green.update["cursor"], green.update["cursor"] + 1)
    back = green.get(since=news["seen"]).json()
    assert (back["before"], back["log"]) == (green.view, green.update["log"])
    assert back["scenes"] == green.get("/scenes", after=news["seen"]).json()["scenes"] != []
    assert green.get(since=news["cursor"] + 9).json() == green.get().json()


def test_a_take_back_needs_every_friends_consent(client, red, green, game_id):
    blue = seated(client, game_id, "blue")
    before = red.view["board"]
    red.act(Gamble())
    red.act(TakeBack())
    assert refusal(red.act(Answer(True)))[0] == 422
    for friend in (green, blue):
        assert red.reload()["view"]["board"] != before
        friend.catch_up()
        friend.act(Answer(True))
    assert red.reload()["view"]["board"] == before


def test_chat_reaches_the_others_within_its_limits(red, green, monkeypatch):
    heard = len(said(green))
    assert red.post("/chat", text="Guten\x00\nTag").json()["name"] == "Rosa"
    assert refusal(red.post("/chat", text="x" * 501)) == (
        400,
        "A message may be 500 characters at most; this one has 501.",
    )
    assert refusal(red.post("/chat", text=" ")) == (400, "The message is empty.")
    monkeypatch.setattr(chat, "MAX_MESSAGES", heard + 1)
    assert "is full" in refusal(red.post("/chat", text="More"))[1]
    assert said(green, heard=heard) == ["Guten Tag"]


def test_a_name_stays_text_and_a_long_one_spends_no_invitation(client, store, red, game_id):
    token, friend = Club(store).invite(game_id, "green"), Visitor(client)
    assert friend.join(token, "x" * 41).status_code == 400
    assert friend.join(token, MARKUP).status_code == 200
    page = red.client.get(f"/games/{game_id}/players").text
    assert "&lt;img src=x" in page and MARKUP not in page


def test_an_address_for_notices_is_checked_and_seen_by_its_owner_alone(client, red, green, game_id):
    client.app.state.mail = object()  # the form is offered only if the host has a mail server
    assert "not an e-mail address" in red.client.arrange(game_id, "email", "red", email="rosa").text
    assert "rosa@example.org" in red.client.arrange(game_id, "email", "red", email="rosa@example.org").text
    assert green.client.arrange(game_id, "email", "red", email="").status_code == 403
    assert "rosa@" not in green.client.get(f"/games/{game_id}/players").text + green.get("/news").text
