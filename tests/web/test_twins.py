"""The twin test on the wire: two games that differ only in a secret send a seat the very same bytes."""

import base64
import re
import secrets
from random import Random

import msgspec
import pytest

import bridgehead
from bridgehead.store import chat
from bridgehead.store.club import Club
from bridgehead.systems.company.actions import SetOrders
from bridgehead.systems.squad.campaign.actions import Fortify, Initiative, Order, Proceed, Purchase
from bridgehead.web.campaign.sheets import SHEETS
from tests.campaign import kit as campaign
from tests.company import kit as company
from tests.suite import twins, wrong
from tests.suite.probes import selections
from tests.suite.subjects import card_subject, catalog_subjects
from tests.web.players import Player, running
from tests.web.visitors import Visitor, seated

STEPS = 12
GAMES = ["cards", "berlin/jail-break", "tjerkassy/krupki", "barbarossa/campaign"]
THREE = "berlin/send-in-the-fallschirmjagers"


def subject_of(name):
    return card_subject() if name == "cards" else next(each for each in catalog_subjects() if each.id == name)


def script(subject, seed):
    """Twins, the side in the dark, and each twin's actions from there until a rule gives the secret away."""
    rng, games = Random(seed), (subject.new_game(seed), subject.new_game(seed))
    side, names = subject.set_up_twins(*games, rng)
    return games, side, play_on(subject, games, side, names, rng)


def play_on(subject, games, side, names, rng):
    one, other = (game.copy() for game in games)
    steps = []
    while one.waiting and len(steps) < STEPS:
        actor = rng.choice(one.waiting)
        excused = subject.acts_on_secrets(one, other, side)
        if not (pair := twins._next_actions(one, other, actor, side, names, rng)):
            break
        one.act(pair[0], actor)
        other.act(pair[1], actor)
        events = [game.position.table.events for game in (one, other)]
        excused |= any(event.reveals and event.seen_by(side) for each in events for event in each)
        if excused and (one.view(side) != other.view(side) or events[0] != events[1]):
            break
        steps.append((actor, pair))
    return steps


def ask_everything(player, game_id, game, side):
    """Every address of the game, for every seat; and the questions that a seat may put, sensible or not."""
    browser, rng = player.client, Random(1)
    browser.get("/")
    for route in sorted(browser.client.app.routes, key=lambda route: route.path):
        if "{game_id" in route.path and "GET" in route.methods:
            path = route.path.replace("{game_id:str}", game_id)
            paths = [path.replace("{name:str}", sheet) for sheet in SHEETS]
            for url in dict.fromkeys(
                re.sub("{.*?}", seat, each) for each in paths for seat in (*game.sides, "onlooker")
            ):
                browser.get(url, params={"start": "D6", "end": "H6"} if url.endswith("/sight") else {})
    choices, prompt = game.choices(side), game.view(side).prompt
    guesses = sorted(game.redeal(side).position.table.pieces())
    offered = list(selections(prompt, rng)) if prompt else []
    for pieces in [*offered[:3], rng.sample(guesses, 2)]:
        player.post("/options", pieces=pieces)
        player.post("/attempt", pieces=pieces, place="H6", mode="")
    for action in choices[:4]:
        player.post("/preview", action=action)
        player.post("/quote", action=action)
        player.post("/preview", action=wrong.mutated(action, guesses, rng))
    player.post("/hint", decision=game.decision(side))
    player.undo(decision=10_000)


def heard(folder, patch, game, dark, actions, secret_orders=None, *, ask_first=False):
    """By side, all that its browser is sent by a server whose ids and links are always the same.

    The seats in the dark ask all that they can before the last action, and the others give the secret orders.
    """
    patch.setattr(secrets, "token_bytes", Random(1).randbytes)
    patch.setattr(chat, "now", lambda: 1)
    with running(str(folder / "games.db"), shared=True) as client:
        game_id = client.app.state.store.add(game, friends=True)
        players = {seat: seated(client, game_id, seat) for seat in game.sides}
        watcher = Visitor(client)
        watcher.join(Club(client.app.state.store).link(game_id, "onlooker"))
        players["onlooker"] = Player(watcher, game_id, "onlooker")
        for number, (actor, action) in enumerate(actions):
            for side in dark if number == len(actions) - 1 or (ask_first and not number) else ():
                ask_everything(players[side], game_id, game, side)
            if secret_orders and actor not in dark:
                assert players[actor].act(secret_orders(game, actor)).status_code == 200
            game.act(action, actor)
            assert players[actor].act(action).status_code == 200
            for player in players.values():
                player.get("/news", after=player.update["cursor"], show="true")
                player.catch_up()
        return {seat: player.client.heard for seat, player in players.items()}


def repeated_orders(game, actor):
    """An action in one twin alone, which must not show even in a count."""
    return game.position.table.make_orders(actor)


@pytest.mark.parametrize("name", GAMES)
def test_twins_send_a_seat_the_same_bytes(name, tmp_path, monkeypatch):
    subject = subject_of(name)
    scripts = (script(subject, seed) for seed in range(1, 9))
    games, side, steps = next(each for each in scripts if len(each[2]) >= 4)
    repeat = repeated_orders if name != "cards" else lambda game, actor: subject.orders(game, actor, Random(0))
    one, other = (
        heard(tmp_path / str(n), monkeypatch, game, [side], [(a, pair[n]) for a, pair in steps], orders, ask_first=True)
        for n, (game, orders) in enumerate(zip(games, (None, repeat), strict=True))
    )
    assert_alike(one, other, [side], games[0])
    # The comparison can fail: the secret's keeper is sent different bytes from its first look on.
    assert any(one[seat][1] != other[seat][1] for seat in one)


def test_a_campaigns_purchases_show_in_no_byte_that_the_enemy_is_sent(tmp_path, monkeypatch):
    def refit(*lots):
        steps = {"reorganise": Proceed(), "purchase": Purchase(tuple(map(Order, lots))), "fortify": Fortify({})}
        game, actions = campaign.start(), []
        while (stage := campaign.stage(game, "german")) != "ready":
            actions.append(("german", steps.get(stage, Initiative(True))))
            game.act(actions[-1][1], "german")
        return [*actions, ("russian", game.choices("russian")[0])]

    one, other = (
        heard(tmp_path / lots[0], monkeypatch, campaign.start(), ["russian"], refit(*lots), ask_first=True)
        for lots in (("I1", "M1"), ("A1", "M1", "O1"))
    )
    assert_alike(one, other, ["russian"], campaign.start())
    assert one["german"] != other["german"]
    assert any("/csv/ledger" in request and status == 200 for request, status, *_ in one["russian"])


def test_with_three_players_neither_ally_is_sent_the_enemys_set_up(tmp_path, monkeypatch):
    subject, rng, dark = subject_of(THREE), Random(1), ["german", "paratroop"]
    games = [bridgehead.new_game(THREE, seed=1, players="three") for _ in range(2)]
    _, names = subject.set_up_twins(*games, rng)
    steps = play_on(subject, games, "german", names, rng)
    one, other = (
        heard(tmp_path / str(n), monkeypatch, game, dark, [(actor, pair[n]) for actor, pair in steps], orders)
        for n, (game, orders) in enumerate(zip(games, (None, repeated_orders), strict=True))
    )
    assert_alike(one, other, dark, games[0])
    assert {actor for actor, _ in steps} >= set(dark)
    assert one["russian"][1] != other["russian"][1]


def test_with_three_players_the_enemy_is_sent_neither_allys_standing_orders(tmp_path, monkeypatch):
    """The Germans set up in the open, so their orders are all that they have to hide."""
    game = bridgehead.new_game(THREE, seed=1, players="three")
    game.act(game.choices()[0])
    ahead, actions = game.copy(), []
    while not actions or actions[-1][0] != "russian":
        actions.append((ahead.to_act, ahead.choices()[0]))
        ahead.act(actions[-1][1])
    one, other = (
        heard(tmp_path / str(n), monkeypatch, game.copy(), ["russian"], actions, orders)
        for n, orders in enumerate((None, lambda game, actor: game.position.table.make_orders(actor, odds=60)))
    )
    assert_alike(one, other, ["russian"], game)
    assert all(one[seat][-1] != other[seat][-1] for seat in ("german", "paratroop"))


def test_a_company_battle_keeps_standing_orders_secret(tmp_path, monkeypatch):
    """Its troops are all in the open. The script runs from the end of the set-up to the first shots."""
    game, bot, actions = bridgehead.new_game("missions/rearguard", seed=1), bridgehead.bot("regular", 1), []
    while (game.to_act, game.view(game.to_act).prompt.kind) != ("soviet", "setup"):
        game.act(game.choices()[0])
    ahead = game.copy()
    while not any(event.kind == "fire" for event in ahead.position.table.events):
        side = ahead.to_act
        shoots = (side, ahead.view(side).prompt.kind) == ("german", "fire")
        actions.append((side, bot.choose(ahead) if shoots else ahead.choices()[0]))
        ahead.act(actions[-1][1])
    one, other = (
        heard(tmp_path / str(n), monkeypatch, game.copy(), ["soviet"], actions, orders)
        for n, orders in enumerate((None, lambda *_: SetOrders("break_off", "ask")))
    )
    assert_alike(one, other, ["soviet"], game)
    assert one["german"][-1] != other["german"][-1]


def test_the_dice_to_come_do_not_show_in_a_company_hint_that_fights_out_a_charge(tmp_path, monkeypatch):
    def charge(face):
        defenders = company.unit("volkssturm", *company.row(18, 10, 3), pinned=True)
        attackers, goal = company.unit("smgs", *company.row(16, 14, 5)), company.token("objective", 20, 10)
        game = company.battle(attackers, defenders, step="assault", tokens=[goal], turn=5)
        game.position = company.loaded(game, [face] * 99)
        return heard(tmp_path / str(face), monkeypatch, game, ["soviet"], [("soviet", SetOrders())])

    lucky, luckless = charge(6), charge(1)
    assert lucky == luckless
    assert any(request.endswith("/hint") and b"8 trials" in body for request, *_, body in lucky["soviet"])


def assert_alike(one, other, dark, game):
    assert all(len(one[side]) > 30 for side in dark)
    for seat in (*dark, "onlooker"):
        for first, second in zip(one[seat], other[seat], strict=True):
            assert first == second
    secret, sent = game.position.table.dice.source.secret, msgspec.json.encode(str(one))
    assert secret.hex().encode() not in sent and base64.b64encode(secret) not in sent
