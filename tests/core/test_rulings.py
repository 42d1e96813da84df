import pytest

import bridgehead
from bridgehead.core.actions import Answer, Correct, Overrule, TakeBack
from bridgehead.core.bots import Bot
from bridgehead.core.errors import IllegalAction
from tests.core.play import all_agree, at_first_turn, board, reopened, rolls
from tests.suite.cards import Gamble, Pass, Stake
from tests.suite.probes import whole

NINE_CHIPS = Correct("red", {"chips": 9})


def test_a_correction_needs_both_other_sides_and_is_logged(tmp_path):
    game = at_first_turn()
    game.act(NINE_CHIPS, "red")
    assert game.waiting == ("green", "blue")
    game.act(Answer(True), "blue")
    game = reopened(game, tmp_path)
    assert (game.waiting, board(game)["chips"]["red"]) == (("green",), 5)
    game.act(Answer(True), "green")
    assert (game.waiting, board(game)["chips"]["red"]) == (("red",), 9)
    assert [event.side for event in game.log(None) if event.kind == "ruling"] == ["red", "blue", "green", "red"]


@pytest.mark.parametrize("answers", [[False], [True, False]])
def test_one_refusal_ends_a_request(answers):
    game = at_first_turn()
    game.act(NINE_CHIPS, "red")
    for agree in answers:
        game.act(Answer(agree))
    assert (game.waiting, board(game)["chips"]["red"]) == (("red",), 5)


def test_a_ruling_may_be_asked_for_out_of_turn():
    game = at_first_turn()
    game.act(NINE_CHIPS, "blue")
    assert game.waiting == ("red", "green")


@pytest.mark.parametrize(
    ("action", "side"), [(Answer(True), "red"), (Pass(), "red"), (Pass(), "green"), (TakeBack(), "green")]
)
def test_nothing_else_happens_during_a_vote(action, side):
    game = at_first_turn()
    game.act(NINE_CHIPS, "red")
    before = whole(game)
    with pytest.raises(IllegalAction):
        game.act(action, side)
    assert whole(game) == before


@pytest.mark.parametrize(
    ("ruling", "side", "words"),
    [
        (Correct("red", {"hats": 2}), "red", "Only a side's chips"),
        (Overrule(Stake(1)), "red", "nothing to overrule"),
        (Overrule(Stake(6)), "red", "You have 5 chips"),
        (Overrule(Stake(4)), "green", "only when it is to act"),
        (Answer(True), "red", "not one of the choices"),
    ],
)
def test_an_impossible_ruling_is_refused_before_anyone_is_asked(ruling, side, words):
    game = at_first_turn()
    before = whole(game)
    with pytest.raises(IllegalAction, match=words):
        game.act(ruling, side)
    assert whole(game) == before


def test_an_overruled_refusal_goes_ahead_once():
    game = at_first_turn()
    game.act(Overrule(Stake(4)))
    assert "cards.stake" in game.view("green").prompt.text
    all_agree(game)
    assert board(game)["stakes"] == {"red": 4}
    with pytest.raises(IllegalAction, match="limit") as refusal:
        game.act(Stake(5))
    assert refusal.value.overrulable


def test_a_take_back_keeps_the_old_roll_and_continues_the_counter(tmp_path):
    game = at_first_turn()
    game.act(Gamble())
    game.act(TakeBack(), "red")
    game = reopened(game, tmp_path)
    all_agree(game)
    assert board(game)["chips"]["red"] == 5
    game.act(Gamble())
    assert [roll.index for roll in rolls(game, "green")] == [0, 2]


def test_a_take_back_reaches_past_other_sides_and_can_be_repeated():
    game = at_first_turn()
    for action in (Stake(1), Pass(), Stake(2), Pass()):
        game.act(action)
    for stakes in ({"red": 1}, {}):
        game.act(TakeBack(), "red")
        all_agree(game)
        assert (game.waiting, board(game)["stakes"]) == (("red",), stakes)


@pytest.mark.parametrize("ruling", [Overrule(Stake(4)), NINE_CHIPS])
def test_taking_back_a_ruling_goes_no_further_back(ruling):
    game = at_first_turn()
    game.act(Stake(1))
    before = board(game)
    for request in (ruling, TakeBack()):
        game.act(request, "red")
        all_agree(game)
    assert board(game) == before


def test_a_request_to_take_back_says_how_far_play_would_go_back():
    game = bridgehead.new_game("berlin/jail-break", seed=1)
    while game.view(None).track.turn < 1:
        game.act(game.choices()[0])
    game.act(TakeBack(), "german")
    assert game.view("russian").prompt.text.endswith("and undo all play since (set-up).")


def test_a_copy_has_nothing_to_take_back():
    with pytest.raises(IllegalAction, match="nothing to take back"):
        at_first_turn().copy().act(TakeBack(), "red")


def test_the_computer_always_consents():
    game = at_first_turn()
    game.act(NINE_CHIPS)
    assert Bot("idle").choose(game) == Answer(True)
