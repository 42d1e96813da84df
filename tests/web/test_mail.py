"""Turn notices, sent to a real mail server on loopback."""

import queue
import socket
import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from bridgehead.core.errors import BadOption
from bridgehead.store import Store, notices
from bridgehead.store.club import Club
from bridgehead.store.records import clean_email
from bridgehead.web import mail
from bridgehead.web.mail import MailServer, Postman
from tests.store.cards import crowned
from tests.suite.cards import Ante, Pass, Stake
from tests.web.players import running

SITE = "https://club.test"

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


class Inbox:
    def __init__(self):
        self.letters, self.reply, self.tried = queue.Queue(), "250 OK", 0

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.tried += 1
        envelope.rcpt_tos.append(address)
        return self.reply if session.authenticated else "530 Sign in first"

    async def handle_DATA(self, server, session, envelope):
        self.letters.put(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def taken(self):
        return [self.letters.get() for _ in range(self.letters.qsize())]


@contextmanager
def mail_server(scheme="smtp", **tls):
    def sign_in(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (b"umpire@club.test", b"p@ss"), handled=False)

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    box = Inbox()
    box.server = MailServer.at(f"{scheme}://umpire%40club.test:p%40ss@127.0.0.1:{port}", None)
    settings = {"authenticator": sign_in, "auth_require_tls": False, "server_hostname": "mail.test"}
    controller = Controller(box, "127.0.0.1", port, ready_timeout=30, **settings, **tls)
    controller.start()
    try:
        yield box
    finally:
        controller.stop()


@pytest.fixture(autouse=True)
def no_grace(monkeypatch):
    monkeypatch.setattr(notices, "GRACE_MS", 0)


@pytest.fixture
def inbox():
    with mail_server() as box:
        yield box


@pytest.fixture
def store(db_url):
    with Store(db_url) as opened:
        yield opened


@pytest.fixture
def game_id(store):
    """Red is to act. Red and Green have given their addresses."""
    game_id, club = store.add(crowned(), friends=True, name="Über Friday"), Club(store)
    for side in ("red", "green"):
        club.join(club.invite(game_id, side), side * 8)
        club.set_email(game_id, side, f"{side}@players.test")
    return game_id


def play(store, game_id, *actions):
    with store.open(game_id) as match:
        for action in actions:
            match.act(action, match.game.to_act)


@pytest.mark.every_database
def test_a_running_server_sends_what_was_owed_before_it_started(inbox, store, db_url, game_id, monkeypatch):
    monkeypatch.setattr(mail, "LOOK_SECONDS", 0.01)
    play(store, game_id, Pass())
    with running(db_url, address=SITE, mail=inbox.server), running(db_url, address=SITE, mail=inbox.server):
        letter = inbox.letters.get(timeout=30)
    assert (letter["to"], letter["from"]) == ("green@players.test", "Bridgehead <umpire@club.test>")
    assert letter["subject"] == "Your move: Über Friday"
    assert f"{SITE}/games/{game_id}" in letter.get_content().split()
    assert inbox.tried == 1


def test_a_turn_is_announced_once_whatever_happens_during_it(inbox, store, game_id):
    postman = Postman(store, inbox.server, SITE)
    for action in (Pass(), Ante(False), Stake(1)):
        play(store, game_id, action)
        postman.deliver()
    assert len(inbox.taken()) == 1


def test_nothing_is_sent_in_the_first_minute_or_to_whoever_has_looked_or_played(inbox, store, game_id, monkeypatch):
    postman = Postman(store, inbox.server, SITE)
    play(store, game_id, Pass())
    Club(store).mark(game_id, "green", 0, 0)
    postman.deliver()
    play(store, game_id, Pass(), Pass(), Pass(), Pass())  # on to Blue, who has given no address
    postman.deliver()
    monkeypatch.setattr(notices, "GRACE_MS", 60_000)
    play(store, game_id, Pass())
    postman.deliver()
    assert inbox.tried == 0


def test_all_are_told_of_the_end(inbox, store, game_id):
    with store.open(game_id) as match:
        while match.game.waiting:
            match.act(match.game.choices()[0], match.game.to_act)
    Postman(store, inbox.server, SITE).deliver()
    assert [letter["subject"] for letter in inbox.taken()] == ["Game over: Über Friday"] * 2


@pytest.mark.parametrize(("reply", "sent_later"), [("451 Try later", 1), ("550 No such user", 0)])
def test_a_refusal_is_tried_again_unless_it_is_final(inbox, store, game_id, monkeypatch, reply, sent_later):
    postman, later = Postman(store, inbox.server, SITE), notices.now() + 2 * notices.RETRY_MS
    play(store, game_id, Pass())
    inbox.reply = reply
    postman.deliver()
    inbox.reply = "250 OK"
    postman.deliver()
    assert inbox.tried == 1
    monkeypatch.setattr(notices, "now", lambda: later)
    postman.deliver()
    assert len(inbox.taken()) == sent_later


def test_nothing_goes_unencrypted_to_a_server_elsewhere(inbox, store, game_id, monkeypatch, caplog):
    monkeypatch.setattr(mail, "is_loopback", lambda name: False)
    play(store, game_id, Pass())
    Postman(store, inbox.server, SITE).deliver()
    assert inbox.tried == 0 and "STARTTLS" in caplog.text and "p@ss" not in caplog.text


@pytest.mark.parametrize(("scheme", "setting"), [("smtp", "tls_context"), ("smtps", "ssl_context")])
@pytest.mark.parametrize(("certified", "sent"), [("127.0.0.1", 1), ("other.test", 0)])
def test_an_encrypted_notice_goes_only_to_the_server_named(
    store, game_id, monkeypatch, tmp_path, scheme, setting, certified, sent
):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(certified).configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.setattr(mail, "is_loopback", lambda name: False)
    play(store, game_id, Pass())
    with mail_server(scheme, **{setting: context}) as inbox:
        Postman(store, inbox.server, SITE).deliver()
    assert len(inbox.taken()) == sent


@pytest.mark.parametrize("url", ["mail.test", "http://a:hunter2@mail.test", "smtp://a:hunter2@mail.test:x", "smtp://m"])
def test_a_bad_mail_setting_is_refused_without_repeating_it(url):
    with pytest.raises(BadOption, match=r"smtp://user|--mail-from") as refusal:
        MailServer.at(url, None)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("address", ["anna", "a@b.test, c@d.test", "a@b.test\r\nBcc: c@d.test", "a" * 250 + "@b.test"])
def test_an_address_is_one_address(address):
    with pytest.raises(BadOption):
        clean_email(address)
