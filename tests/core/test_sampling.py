from collections import Counter

from bridgehead.core.actions import EnterDice
from bridgehead.core.sampling import Sampler, all_of, given, one_of

ONE, TWO, THREE = (EnterDice((pips,)) for pips in (1, 2, 3))


def counting(calls, *actions):
    def slot():
        calls.append(actions)
        return actions

    return slot


def test_listing_keeps_the_order_and_works_out_each_slot_once():
    calls = []
    slots = [given(THREE), given(), *[counting(calls, ONE, TWO)] * 2, given(ONE)]
    assert all_of(slots) == [THREE, ONE, TWO]
    assert len(calls) == 1


def test_a_draw_works_out_only_one_slot_that_has_actions():
    calls = []
    drawn = one_of([counting(calls, action) for action in (ONE, TWO, THREE)], Sampler(1))
    assert calls == [(drawn,)]


def test_a_draw_tries_an_empty_slot_once_at_most():
    for seed in range(50):
        calls = []
        assert one_of([*[counting(calls)] * 5, given(ONE)], Sampler(seed)) == ONE
        assert len(calls) <= 1


def test_a_slot_listed_once_for_each_action_gives_even_chances():
    slots = [given(ONE), given(), *[given(TWO, THREE)] * 2]
    counts = Counter(one_of(slots, Sampler(seed)) for seed in range(3000))
    assert all(900 < counts[action] < 1100 for action in (ONE, TWO, THREE))
