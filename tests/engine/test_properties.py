"""What holds for every game under every mix of house rules."""

import json
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import deal, full_set, seat_view, table_view
from games.engine.record import replay, write_record, write_round
from tests.support.positions import playout, rules_and_players, shuffled

seeds = st.integers(0, 2**32)


@given(rules_and_players(), seeds)
def test_tiles_are_conserved(table, seed):
    rules, players = table
    random = Random(seed)
    for round_ in playout(deal(rules, players, shuffled(rules, random)), random):
        laid = [round_.board.opener, *(play.tile for play in round_.board.plays)]
        assert sorted([*laid, *round_.yard, *sum(round_.hands, ())]) == list(full_set(rules.set))


@settings(max_examples=60)
@given(rules_and_players(), seeds)
def test_every_game_ends_and_its_record_replays_to_the_same_scores(table, seed):
    rules, players = table
    random = Random(seed)
    used, scores, written = [], [], []
    while not rules.is_over(scores):
        deck = shuffled(rules, random)
        end = playout(deal(rules, players, deck, used), random)[-1]
        used.append(end.board.opener.high)
        scores.append(end.points)
        written.append(write_round(deck, [event.move for event in end.events], salt="pinch"))

    game = replay(json.loads(json.dumps(write_record(rules, "abcdefgh"[:players], written))))
    assert len(set(used)) == len(used)
    assert len(used) == rules.rounds or max(game.totals) >= rules.target > 0
    assert (game.is_over, game.doubles, game.scores) == (True, used, scores)


@given(rules_and_players(), seeds)
def test_once_the_table_shows_that_nothing_fits_nothing_is_played(table, seed):
    rules, players = table
    random = Random(seed)
    positions = playout(deal(rules, players, shuffled(rules, random)), random)
    assert all(round_.board == positions[-1].board for round_ in positions if table_view(round_).is_running_off)


@given(rules_and_players(), seeds)
def test_a_seat_sees_the_same_wherever_the_hidden_tiles_are(table, seed):
    rules, players = table
    random = Random(seed)
    round_ = random.choice(playout(deal(rules, players, shuffled(rules, random)), random)[:-1])
    seat = round_.turn
    hidden = [*round_.yard, *(tile for other, hand in enumerate(round_.hands) if other != seat for tile in hand)]
    random.shuffle(hidden)
    hands = [hand if other == seat else tuple(hidden.pop() for _ in hand) for other, hand in enumerate(round_.hands)]

    view = seat_view(round_._replace(hands=tuple(hands), yard=tuple(hidden)), seat)
    assert view == seat_view(round_, seat)
