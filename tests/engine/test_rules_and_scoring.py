import pytest

from games.engine import BadRules, Rules, hand_points, places, preset, winners
from tests.support.positions import tiles


@pytest.mark.parametrize(("blanks", "points"), [("pips", 12), ("double_50", 62), ("each_25", 87)])
def test_blanks_cost_what_the_table_says(blanks, points):
    assert hand_points(tiles("0-0 3-0 5-4"), Rules(blanks=blanks)) == points


def test_the_lowest_total_wins_and_equal_totals_share_the_place():
    assert (places([20, 35, 20]), winners([20, 35, 20])) == ((1, 3, 1), (0, 2))


def test_players_who_left_come_last_and_cannot_win():
    assert places([0, 35, 20, 5], left={0, 3}) == (3, 2, 1, 3)
    assert winners([0, 5], left={0, 1}) == ()


def test_a_game_has_a_round_for_each_double_unless_it_is_cut_short():
    assert [Rules.from_dict(values).rounds for values in ({}, {"set": 12}, {"set": 9, "rounds": 2})] == [7, 13, 2]


@pytest.mark.parametrize(
    ("values", "most"), [({}, 5), ({"hand": 3}, 5), ({"hand": 7}, 3), ({"set": 9}, 8), ({"set": 9, "hand": 11}, 4)]
)
def test_as_many_play_as_can_be_dealt_with_a_tile_left_over(values, most):
    rules = Rules.from_dict(values)
    rules.check_players(most)
    with pytest.raises(BadRules, match="too many"):
        rules.check_players(most + 1)


@pytest.mark.parametrize(
    "values", [{"set": 7}, {"set": 6.0}, {"hand": 2}, {"hand": "5"}, {"rounds": 8}, {"rounds": True}, {"jokers": 1}]
)
def test_a_bad_rule_is_refused_by_name(values):
    with pytest.raises(BadRules, match=next(iter(values))):
        Rules.from_dict(values)


def test_double_nine_hands_shrink_as_the_table_fills():
    assert [preset("double_nine", players).hand for players in range(2, 9)] == [21, 14, 11, 8, 7, 6, 5]


def test_the_other_presets():
    assert (preset("classic"), preset("quick")) == (Rules(), Rules(rounds=3))
    assert preset("double_twelve") == Rules(12, 9, 13, opening_sides=6, opener="in_order", blanks="double_50")
