"""One test for each of the later house rules, and for what they must leave as it was."""

import json
from itertools import product

import pytest

from games.engine import BadRules, Fault, IllegalMove, Rules, Tile, full_set, hand_points, preset, seat_view
from games.engine.record import write_record
from games.engine.rules import CHOICES, SPANS, SuitedRules, hand_to_suit
from games.models import Result
from tests.support.positions import after, dealt, legal, tiles

NO_SIX = "6-6 6-1 6-2 | 1-0 2-0 3-0"


def test_a_game_with_no_later_rule_has_the_key_and_the_record_that_the_release_gave():
    assert [preset(name, 4).key for name in ("classic", "quick", "double_nine", "double_twelve")] == [
        "6-5-7-4-highest_held-pips-draw_out",
        "6-5-3-4-highest_held-pips-draw_out",
        "9-11-10-6-in_order-double_50-draw_out",
        "12-9-13-6-in_order-double_50-draw_out",
    ]
    assert json.dumps(write_record(Rules(), ["ada", "bo"], [])) == (
        '{"format": "chickenfoot-record", "version": 1, "rules": {"set": 6, "hand": 5, "rounds": 7, '
        '"opening_sides": 4, "opener": "highest_held", "blanks": "pips", "blocked": "draw_out"}, '
        '"players": ["ada", "bo"], "left": [], "rounds": []}'
    )


def test_all_rules_have_keys_of_their_own_that_fit_their_column_and_read_back():
    most = {"hand": SPANS["hand"][-1]}
    every = [
        Rules.from_dict({**dict(zip(CHOICES, values, strict=True)), **most, "target": target})
        for *values, target in product(*CHOICES.values(), (0, SPANS["target"][-1]))
    ]
    assert [Rules.from_key(rules.key) for rules in every] == every
    assert max(len(rules.key) for rules in every) <= Result._meta.get_field("rules_key").max_length


def test_a_double_that_is_set_aside_is_never_dealt_and_the_first_turn_goes_round():
    first, second = (
        dealt("6-6 5-5 1-0 | 2-0 3-0 4-0", yard="5-0", used=used, opener="set_aside") for used in ([], [6])
    )
    assert (first.board.opener, first.turn, first.hands[0]) == (Tile(6, 6), 0, tuple(tiles("5-5 1-0 2-0")))
    assert (second.board.opener, second.turn, second.hands[0]) == (Tile(5, 5), 1, tuple(tiles("6-6 1-0 2-0")))


def test_the_yard_still_needs_a_tile_once_the_double_is_set_aside():
    assert [Rules(hand=9, opener=opener).max_players for opener in ("in_order", "set_aside")] == [3, 2]


def test_counting_up_the_lowest_double_held_opens():
    assert dealt("6-6 2-2 1-0 | 1-1 3-0 4-0", order="up").board.opener == Tile(1, 1)


@pytest.mark.parametrize(
    ("draw", "if_it_fits", "if_not"),
    [
        ("one", ["6-3@6-6"], ["pass"]),
        ("may_keep", ["6-3@6-6", "pass"], ["pass"]),
        ("wait", ["pass"], ["pass"]),
        ("until_fits", ["6-3@6-6"], ["draw"]),
    ],
)
def test_what_follows_a_draw(draw, if_it_fits, if_not):
    assert [legal(dealt(NO_SIX, yard, "draw", draw=draw)) for yard in ("6-3", "4-0")] == [if_it_fits, if_not]


@pytest.mark.parametrize("draw", ["may_keep", "wait"])
def test_a_tile_that_was_kept_must_be_played_on_the_next_turn(draw):
    assert legal(dealt(NO_SIX, "6-3", "draw pass 6-1@6-6", draw=draw)) == ["6-3@6-6"]


@pytest.mark.parametrize(
    ("draw", "yard", "move", "fault"),
    [
        ("wait", "6-3", "6-3@6-6", Fault.MUST_WAIT),
        ("may_keep", "6-3", "draw", Fault.ALREADY_DREW),
        ("until_fits", "4-0", "pass", Fault.MUST_DRAW),
    ],
)
def test_a_wrong_move_after_a_draw_is_refused_for_the_right_reason(draw, yard, move, fault):
    with pytest.raises(IllegalMove) as refusal:
        after(dealt(NO_SIX, yard, "draw", draw=draw), move)
    assert refusal.value.fault == fault


def test_of_many_tiles_drawn_the_last_is_marked():
    round_ = dealt("6-6 1-1 2-2 | 1-0 2-0 3-0", "4-0 5-0 2-1 3-1 4-1 6-3", "draw " * 6, draw="until_fits")
    assert seat_view(round_, 1).drawn == Tile(6, 3)


def test_the_double_blank_can_cost_100():
    assert hand_points(tiles("0-0 3-0"), Rules(blanks="double_100")) == 103


def test_a_game_to_a_target_ends_once_any_total_is_there():
    assert [Rules(target=50).is_over(scores) for scores in ([], [(0, 49)], [(0, 49), (9, 1)])] == [False, False, True]
    with pytest.raises(BadRules, match="0, or a number from 25 to 1000"):
        Rules(target=24)


def test_double_fifteen_has_136_tiles_16_rounds_and_8_seats():
    rules = Rules.from_dict({"set": 15})
    assert (len(full_set(rules.set)), rules.rounds, rules.max_players) == (136, 16, 8)


@pytest.mark.parametrize(("highest", "opener"), list(product(CHOICES["set"], CHOICES["opener"])))
def test_a_hand_to_suit_deals_about_three_quarters_of_any_set_to_any_table(highest, opener):
    suited = SuitedRules.like(Rules.from_dict({"set": highest, "opener": opener}))
    for players in range(2, (5 if highest == 6 else 8) + 1):
        suited.check_players(players)
        suited.for_players(players).check_players(players)
        hand = hand_to_suit(highest, players)
        assert hand == 21 or 0.7 <= hand * players / len(full_set(highest)) <= 0.81
