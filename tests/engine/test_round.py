"""One test for each rule. Hands are written seat by seat, parted by |."""

import doctest

import pytest

from games import engine
from games.engine import Ending, Fault, IllegalMove, Opening, Rules, Tile, deal, full_set, seat_view, table_view
from tests.support.positions import after, dealt, legal, tiles

HANDS = "6-6 6-1 6-3 4-4 4-1 2-0 | 6-2 6-4 4-2 4-3 2-1 5-0"
SIDES_FILLED = "6-2@6-6 6-1@6-6 6-4@6-6 6-3@6-6"
CHICKIE_FOUR = f"{SIDES_FILLED} 2-1@6-2 4-4@6-4"
# Six of the seven 1s are down before 1-1, so its foot can never be started.
DEAD_FOOT = {
    "hands": "6-6 6-3 6-5 2-1 4-1 1-0 5-5 3-3 | 6-2 6-4 3-1 5-1 6-1 1-1 4-4 2-2",
    "yard": "6-0",
    "moves": "6-2@6-6 6-3@6-6 6-4@6-6 6-5@6-6 3-1@6-3 2-1@6-2 5-1@6-5 4-1@6-4 6-1@3-1 1-0@2-1 1-1@4-1",
}


def fault(round_, move):
    with pytest.raises(IllegalMove) as refusal:
        after(round_, move)
    return refusal.value.fault


def test_the_example_in_the_docstring_runs():
    assert doctest.testmod(engine) == (0, 2)


def test_each_player_takes_five_tiles_and_the_rest_are_the_yard():
    deck = full_set(6)[::-1]
    round_ = deal(Rules(), 3, deck)
    assert round_.hands == (deck[1:5], deck[5:10], deck[10:15])
    assert round_.yard == deck[15:]


def test_the_highest_double_is_laid_by_whoever_holds_it_and_the_next_seat_follows():
    round_ = dealt("5-5 1-0 2-0 | 6-6 3-0 4-0 | 4-4 5-0 6-0")
    assert (round_.board.opener, round_.opening, round_.turn) == (Tile(6, 6), Opening(1, 6, 0), 2)


def test_when_nobody_holds_the_highest_double_the_next_one_opens():
    assert dealt("3-3 1-0 2-0 | 5-5 3-0 4-0").board.opener == Tile(5, 5)


def test_a_double_opens_only_once_and_a_skipped_one_is_wanted_again():
    assert dealt("5-5 4-4 2-0 | 1-0 3-0 4-0", used=[5]).board.opener == Tile(4, 4)
    assert dealt("5-5 4-4 2-0 | 6-6 3-0 4-0", used=[5]).board.opener == Tile(6, 6)


def test_with_no_double_in_any_hand_players_draw_in_turn_and_keep_their_tiles():
    round_ = dealt("1-0 2-0 3-0 | 4-0 5-0 6-0", yard="2-1 3-1 2-2")
    assert (round_.board.opener, round_.opening) == (Tile(2, 2), Opening(0, 6, 3))
    assert [hand[-1] for hand in round_.hands] == tiles("2-1 3-1")


def test_the_first_to_draw_for_an_opener_moves_round_the_table():
    assert dealt("1-0 2-0 3-0 | 4-0 5-0 6-0", yard="2-2", used=[6]).opening.seat == 1


def test_in_order_only_the_highest_unused_double_opens():
    round_ = dealt("5-5 2-0 3-0 | 4-0 5-0 6-0", yard="4-4 6-6", opener="in_order")
    assert (round_.board.opener, round_.opening.seat) == (Tile(6, 6), 1)


def test_only_equal_numbers_touch():
    assert fault(dealt(HANDS), "4-2@6-6") == Fault.NO_MATCH


def test_only_a_tile_in_hand_can_be_played():
    assert fault(dealt(HANDS), "6-1@6-6") == Fault.NOT_IN_HAND


def test_all_four_sides_of_the_opener_are_filled_first():
    round_ = dealt(HANDS, moves="6-2@6-6")
    assert legal(round_) == ["6-1@6-6", "6-3@6-6"]
    assert fault(round_, "2-0@6-2") == Fault.FOOT_OWED


def test_the_opener_can_take_six_sides():
    assert dealt(HANDS, moves=SIDES_FILLED, opening_sides=6).board.owed == 2


def test_then_a_tile_may_go_on_any_open_end_that_it_matches():
    assert legal(dealt(HANDS, moves=SIDES_FILLED)) == ["2-1@6-1", "2-1@6-2", "4-2@6-2", "4-2@6-4", "4-3@6-3", "4-3@6-4"]


def test_a_covered_end_is_closed():
    assert fault(dealt(HANDS, moves=f"{SIDES_FILLED} 2-1@6-2"), "2-0@6-2") == Fault.NOT_OPEN


def test_a_later_double_takes_three_toes_before_anything_else():
    round_ = dealt(HANDS, moves=CHICKIE_FOUR)
    assert (round_.board.owed, legal(round_)) == (3, ["4-2@4-4", "4-3@4-4"])
    assert fault(round_, "4-3@6-3") == Fault.FOOT_OWED


def test_each_toe_of_a_finished_foot_is_an_open_end():
    board = dealt(HANDS, moves=f"{CHICKIE_FOUR} 4-2@4-4 4-1@4-4 4-3@4-4").board
    assert {(str(tile), number) for tile, number in board.targets} >= {("4-2", 2), ("4-1", 1), ("4-3", 3)}
    assert Tile(4, 4) not in dict(board.targets)


def test_a_player_who_can_play_may_not_draw_or_pass():
    assert fault(dealt(HANDS), "draw") == fault(dealt(HANDS), "pass") == Fault.MUST_PLAY


def test_a_player_with_nothing_to_play_draws_one_and_plays_it_if_it_fits():
    round_ = dealt("6-6 6-1 6-2 | 1-0 2-0 3-0", yard="6-5")
    assert (legal(round_), fault(round_, "pass")) == (["draw"], Fault.MUST_DRAW)
    assert legal(after(round_, "draw")) == ["6-5@6-6"]


def test_a_drawn_tile_that_does_not_fit_is_kept_and_the_player_passes():
    round_ = dealt("6-6 6-1 6-2 | 1-0 2-0 3-0", yard="4-0", moves="draw")
    assert (legal(round_), fault(round_, "draw")) == (["pass"], Fault.ALREADY_DREW)
    assert seat_view(after(round_, "pass"), 1).drawn == Tile(4, 0)


def test_with_the_yard_empty_a_player_with_nothing_to_play_passes():
    round_ = dealt("6-6 6-1 6-2 | 1-0 2-0 3-0")._replace(yard=())
    assert (legal(round_), fault(round_, "draw")) == (["pass"], Fault.YARD_EMPTY)


def test_going_out_ends_the_round_at_once_even_with_sides_owed():
    round_ = dealt("6-6 6-1 6-2 | 1-0 2-0 3-0", yard="4-0 5-0", moves="draw pass 6-1@6-6 draw pass 6-2@6-6")
    assert (round_.ending, round_.points, round_.board.owed) == (Ending.WENT_OUT, (0, 15), 2)
    assert fault(round_, "draw") == Fault.ROUND_OVER


def test_going_out_on_a_double_needs_no_toes():
    round_ = dealt("6-6 6-1 6-3 1-1 | 6-2 6-4 2-0 5-5", moves=f"{SIDES_FILLED} 2-0@6-2 1-1@6-1")
    assert (round_.ending, round_.points) == (Ending.WENT_OUT, (0, 10))


def test_a_foot_that_cannot_be_finished_empties_the_yard_and_ends_on_the_last_draw():
    round_ = dealt(**DEAD_FOOT)
    assert table_view(round_).is_running_off
    while round_.legal:
        round_ = round_.play(*round_.legal)
    assert (round_.ending, round_.yard, round_.events[-1].move) == (Ending.BLOCKED, (), "draw")


def test_under_stop_a_blocked_round_leaves_the_yard_alone():
    round_ = dealt(**DEAD_FOOT, blocked="stop")
    assert (round_.ending, len(round_.yard), round_.points) == (Ending.BLOCKED, 12, (16, 12))


def test_hands_are_shown_only_once_the_round_is_over():
    assert table_view(dealt(HANDS)).shown_hands == ()
    assert table_view(dealt(**DEAD_FOOT, blocked="stop")).shown_hands[1] == tuple(tiles("4-4 2-2"))
