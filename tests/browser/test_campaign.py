"""Squad campaigns in the browser: on screen, and as the bookkeeper of a cardboard table."""

import pytest
from playwright.sync_api import expect

import bridgehead
from bridgehead.systems.squad.actions import FireOrder, SetOrders
from tests.browser.adjutant import DESK, PHONE, POLL, Adjutant
from tests.campaign.cardboard.table import confirmed, fighting
from tests.campaign.kit import start

ELEVATOR = "grain-elevator/cg1"
MARKUP = '<img src=x onerror="alert(1)">'
MOST_LOOKS = 2000
# What each side buys on two dates. None of these names is on the other's chart, or in the briefing.
GERMAN = ["A2 Panzer III platoon", "I4 Pioneer platoon"]
RUSSIAN = ["A1 Light tank platoon", "I4 Molotov projector section"]


def assert_purchases_were_secret(german, russian):
    for buyer, enemy, bought in ((german, russian, GERMAN), (russian, german, RUSSIAN)):
        own, other = buyer.received(), enemy.received()
        for name in (row.partition(" ")[2] for row in bought):
            assert name in own and name not in other


def first_refit(german, russian):
    german.buy("purchase", {GERMAN[0]: 1})
    german.at("initiative").press("Attack")
    russian.buy("purchase", {RUSSIAN[0]: 1})
    russian.buy("fortify", {"Minefield of 6 factors": 1, "Wire": 1})
    russian.at("initiative").press("Stand to")
    for buyer, enemy, tank in ((german, russian, "Pz IIIH"), (russian, german, "T-60")):
        assert tank in buyer.received() and tank not in enemy.received()


def second_refit(german, russian):
    for player, row, stance in ((german, GERMAN[1], "Attack"), (russian, RUSSIAN[1], "Stand to")):
        player.at("reorganise").shows("14 September, morning")
        player.press("Go on to purchases")
        player.buy("purchase", {row: 1})
        player.at("initiative").press(stance)


def on_cardboard(*players):
    for player in players:
        player.at("venue").press("On cardboard")


def stand_by(*players):
    """Decline all that a firefight on screen asks, until the next refit."""
    for _ in range(MOST_LOOKS):
        if all(player.asked == "reorganise" for player in players):
            return
        asked = next((player for player in players if player.asked not in ("", "reorganise")), None)
        if asked:
            asked.page.locator(".pending .primary, #side:not(:has(.pending)) #prompt .primary").click()
        players[0].page.wait_for_timeout(POLL)
    raise AssertionError("The firefight did not end.")


def confirm(*players):
    for player in players:
        player.at("confirm").press("Confirm the result")


@pytest.mark.long
def test_two_dates_of_the_grain_elevator_on_cardboard(server, db_url, new_page):
    game = bridgehead.new_game(ELEVATOR, seed=1)
    german, russian = both = Adjutant.friends(server, db_url, game, [new_page(**DESK), new_page(**PHONE)])
    german.at("purchase").shows("our own design")
    first_refit(*both)
    on_cardboard(*both)

    russian.at("table").shows("16 × 4-2-6 conscript squad")
    russian.choose("Kind", "mines-6")
    russian.enter({"Where": "ZZ77"})
    russian.press("Note it")
    russian.choose("Kind", "")
    russian.enter({"In your own words": MARKUP, "Where": "XX55 cellar"})
    russian.press("Note it")
    for player in both:
        player.at("table").press("I have set up")
    russian.at("result").tap("Hidden units and fortifications")
    russian.labelled(f"Reveal: {MARKUP} in XX55 cellar").click()
    german.at("result").shows(f"{MARKUP}XX55 cellar")

    german.enter({"4-6-7 rifle squad: eliminated": 9, "Ground that you took": "school, the depot"})
    german.tap("Send my result")
    german.shows("but have only 8")
    expect(german.labelled("Ground that you took")).to_have_value("school, the depot")
    german.enter({"4-6-7 rifle squad: eliminated": 2})
    german.shows("in School and Depot")
    german.press("Send my result")
    russian.enter({"4-2-6 conscript squad: eliminated": 5})
    russian.press("Send my result")
    russian.at("confirm").shows("2 × 4-6-7 rifle squad: eliminated")
    confirm(*both)

    second_refit(*both)
    on_cardboard(*both)
    german.at("table").shows("8-3-8")
    for step, button in (("table", "I have set up"), ("result", "Send my result"), ("confirm", "Confirm the result")):
        for player in both:
            player.at(step).press(button)
    russian.at("reorganise").shows("14 September, afternoon: A draw")
    assert_purchases_were_secret(*both)
    assert "ZZ77" in russian.received() and "ZZ77" not in german.received()

    german.at("reorganise").tap("Dates")
    german.page.get_by_role("link", name="German roster and ledger").click()
    expect(german.page.locator("#ledger")).to_contain_text("1 × A2 Panzer III platoon")
    expect(german.page.get_by_role("img", name="Strength. German")).to_be_visible()


@pytest.mark.long
def test_two_dates_of_the_grain_elevator_on_screen(server, db_url, new_page):
    game = bridgehead.new_game(ELEVATOR, seed=1, turns="1")
    for side in game.sides:
        game.act(SetOrders(FireOrder("hold")), side)  # which spares a hundred pauses
    german, russian = both = Adjutant.friends(server, db_url, game, [new_page(**PHONE), new_page(**PHONE)])
    first_refit(*both)
    german.at("venue").press("On screen")
    russian.at("setup").decline()
    german.at("setup").tap("Computer fights the whole firefight")
    stand_by(russian)
    second_refit(*both)
    german.at("venue").press("On screen")
    russian.at("setup")
    stand_by(*both)
    german.shows("14 September, afternoon:")
    assert_purchases_were_secret(*both)


@pytest.mark.long
def test_berlin_on_cardboard_takes_under_60_inputs_a_side_on_a_phone(server, db_url, new_page):
    game = bridgehead.new_game("berlin/cg2", seed=1)
    german, russian = both = Adjutant.friends(server, db_url, game, [new_page(**PHONE), new_page(**PHONE)])
    infantry = {"I1 SS infantry platoon": 3, "I2 SS pioneer platoon": 1, "I8 Infantry platoon": 3}
    german.buy(
        "purchase", infantry | {"A2 Medium mortar section": 2, "O1 Battalion mortars": 1, "V2 King Tiger section": 2}
    )
    german.buy("fortify", {"Fortified building Location": 6, "Wire": 4, "Hidden set-up for a squad": 6})
    german.at("initiative").press("Stand to")
    infantry = {"I1 First-echelon rifle company": 3, "I3 Red Banner squad": 1, "I9 Assault engineer platoon": 2}
    russian.buy("purchase", infantry | {"O4 Heavy artillery": 2, "V2 T-34/85 platoon": 2})
    russian.at("initiative").press("Attack")
    on_cardboard(russian, german)

    german.at("table").choose("Kind", "fortified")
    german.enter({"Where": "O21, O22, P21"})
    german.press("Note it")
    german.choose("Kind", "hidden")
    german.enter({"Where": "S18 cellar, U24"})
    german.press("Note it")
    for player in both:
        assert player.at("table").fits()
        player.press("I have set up")

    german.at("result").enter({"6-5-8 SS squad: eliminated": 8, "4-3-6 Volkssturm squad: eliminated": 5})
    german.more("6-5-8 SS squad", **{"reduced to a half-squad": 2, "dead, with no walking wounded": 2})
    german.more("8-0 SS leader", wounded=1)
    german.more("medium machine gun", **{"captured by the enemy": 1})
    german.enter({"PaK 40 anti-tank gun: eliminated": 1, "New rubble, or blown bridges": "P19"})
    assert german.fits()
    german.press("Send my result")
    russian.at("result").enter({"4-5-8 elite rifle squad: eliminated": 11, "6-2-8 assault squad: eliminated": 6})
    russian.more("4-5-8 elite rifle squad", **{"reduced to a half-squad": 4})
    russian.enter({"IS-2m: eliminated": 2, "IS-2m: where eliminated": "N19, O20"})
    russian.enter({"Ground that you took": "Himmler's House except cellar; Swiss legation, P18-Q19"})
    russian.press("Send my result")
    confirm(*both)

    for player, row in ((german, "I8 Infantry platoon"), (russian, "I4 Second-echelon rifle company")):
        assert player.at("reorganise").fits()
        player.shows("29 April, noon: Russian win")
        player.press("Go on to purchases")
        player.buy("purchase", {row: 1, "M1 Fortifications": 1})
        player.buy("fortify", {"Trench": 2, "Wire": 4})
        player.at("initiative").press("Attack" if player is russian else "Stand to")
    russian.at("venue")
    assert german.clicks < 60 and russian.clicks < 60


def test_an_overspend_keeps_its_form_until_it_is_overruled_and_a_formation_is_handed_over(server, db_url, new_page):
    page = new_page(**DESK)
    player = Adjutant.seated(page, server, db_url, start(), computer="russian")
    player.at("purchase").enter({"I2 Pioneers": 1, "A1 Tank": 1})
    player.shows("8 of 20 CP")  # the tank brings the pioneers down from 6 to 3
    player.enter({"I1 Rifles": 3})
    player.shows("I1 Rifles is limited to 2 for one firefight")
    player.enter({"I1 Rifles": 2, "G1 Gun": 1, "O1 Mortars": 1})
    player.tap("Buy these")
    player.shows("That costs 22 CP, and you have 20")
    page.locator("#viewport").press("e")  # elsewhere this presses the main button, which here would buy nothing
    page.reload()
    expect(player.at("purchase").labelled("I1 Rifles")).to_have_value("2")
    player.press("Overrule the umpire")
    expect(page.locator("#log")).to_contain_text("The umpire is overruled")

    player.at("initiative").press("the whole refit")
    player.at("setup").tap("Hand over…")  # the computer has no table, so nobody was asked where to fight
    with page.expect_request("**/delegate") as asked:
        page.get_by_label("I1 Rifles, Morning").check()
    assert asked.value.post_data_json["pieces"] == [f"g0I1n1-{n}" for n in range(1, 5)]
    expect(page.locator("#deputy")).to_contain_text("The computer plays 1 formation.")
    player.at("setup")


def test_the_front_is_redrawn_by_tapping_the_map_and_a_patrol_shows_its_odds(server, db_url, new_page):
    page = new_page(**DESK)
    game = confirmed(fighting(start(sides={"german": {"patrols": 1}})))
    player = Adjutant.seated(page, server, db_url, game, computer="russian")
    player.at("reorganise").tap("Overrule")
    line = page.locator('.holding[data-side="german"] .edge')
    before = line.get_attribute("d")
    player.labelled("These hexes: pick on the map").click()
    player.click_hex("F5")
    expect(page.locator('.claimed[data-hex="F5"]')).to_be_visible()
    player.press("Correct it")
    expect(line).not_to_have_attribute("d", before)
    expect(page.locator("#log")).to_contain_text("redraw the front line")

    player.at("reorganise").press("Go on to purchases")
    player.buy("purchase", {})
    player.at("initiative").tap("Send a patrol")
    player.enter({"Patrol: 4-6-7 rifle squad": 1, "Enemy hex": "h5"})
    expect(page.locator("#desk .chances").first).to_be_visible()
    player.press("Send the patrol")
    player.shows("will go to H5: ambush")
