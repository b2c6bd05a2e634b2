from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots import LEVELS, coach, sampler
from games.bots.arena import play_bout
from games.bots.playout import KEEP, Start, bits_for, play_out
from games.bots.sampler import imagined_deals, ruled_out
from games.bots.simple import options
from games.engine import Play, Rules, deal, parse_move, seat_view, tile_points
from tests.engine.test_round import SIDES_FILLED
from tests.support.positions import dealt, playout, rules_and_players, shuffled

seeds = st.integers(0, 2**32)


def a_choice(table, random):
    """A position from a random round, with a tile to play."""
    rules, players = table
    positions = playout(deal(rules, players, shuffled(rules, random)), random)
    playable = [round_ for round_ in positions[:-1] if isinstance(round_.legal[0], Play)]
    return random.choice([round_ for round_ in playable if len(round_.legal) > 1] or playable)


@settings(max_examples=300)
@given(rules_and_players(), seeds)
def test_a_playout_is_a_round_that_the_engine_agrees_with(table, seed):
    random = Random(seed)
    round_ = a_choice(table, random)
    bits, laid = bits_for(round_.rules), []
    start = Start.at(round_.board, round_.rules, round_.turn)
    move = random.choice(round_.legal)
    first = bits.option(move, round_.board) if isinstance(move, Play) else KEEP
    hands, yard = [bits.of(hand) for hand in round_.hands], [bits.bit[tile] for tile in round_.yard]
    ending = play_out(start, first, hands, yard, random.randrange(256), laid)

    round_ = round_.play(move) if first == KEEP else round_
    while round_.turn is not None:
        plays = options(seat_view(round_, round_.turn))
        round_ = round_.play(plays[laid.pop(0)] if plays else round_.legal[0])
    assert laid == []
    assert (ending, tuple(map(bits.cost, ending))) == ([bits.of(hand) for hand in round_.hands], round_.points)


@given(rules_and_players(), seeds)
def test_what_is_inferred_never_rules_out_the_truth(table, seed):
    round_ = a_choice(table, Random(seed))
    bits = bits_for(round_.rules)
    for hand, masks in zip(round_.hands, ruled_out(seat_view(round_, round_.turn)), strict=True):
        left = [bits.bit[tile] for tile in hand]
        for mask in masks:  # Oldest first, and each rules out no more than the one before, so greed finds a match.
            left.remove(next(tile for tile in left if not tile & mask))
        assert left == []


def test_imagined_deals_respect_a_pass():
    round_ = dealt("6-6 6-1 6-2 | 1-0 2-0 3-0", yard="4-0", moves="draw pass")
    bits = bits_for(round_.rules)
    for (mine, theirs), yard in islice(imagined_deals(seat_view(round_, 0), Random(1)), 200):
        assert (mine, theirs.bit_count(), theirs & bits.showing[6], len(yard)) == (bits.of(round_.hands[0]), 4, 0, 21)


@pytest.mark.parametrize("level", LEVELS)
@settings(max_examples=20)
@given(table=rules_and_players(), seed=seeds)
def test_a_bot_moves_legally_and_the_same_wherever_the_hidden_tiles_are(level, table, seed):
    random = Random(seed)
    round_ = a_choice(table, random)
    seat = round_.turn
    hidden = [*round_.yard, *(tile for other, hand in enumerate(round_.hands) if other != seat for tile in hand)]
    random.shuffle(hidden)
    hands = [hand if other == seat else tuple(hidden.pop() for _ in hand) for other, hand in enumerate(round_.hands)]
    other_world = round_._replace(hands=tuple(hands), yard=tuple(hidden))

    move, again = (LEVELS[level].choose(seat_view(world, seat), "seed") for world in (round_, other_world))
    assert move == again
    assert move in round_.legal


@pytest.mark.parametrize(
    ("level", "blanks", "shed"), [("easy", "pips", "6-5"), *((level, "each_25", "6-0") for level in LEVELS)]
)
def test_blanks_are_valued_as_the_table_values_them(level, blanks, shed):
    round_ = dealt("6-6 6-1 4-2 | 6-2 6-5 6-0", moves="6-2@6-6 6-1@6-6", blanks=blanks)
    assert str(LEVELS[level].choose(seat_view(round_, 1), "seed").tile) == shed


def test_in_the_last_round_hard_plays_for_first_place_and_not_for_points():
    round_ = dealt("6-6 1-0 2-0 | 6-1 6-5 3-0 | 4-0 5-0 6-0", rounds=2, used=[0])
    last = sampler.worth(seat_view(round_, 1, {0: (10, 12, 90)}))
    earlier = sampler.worth(seat_view(round_, 1))
    beats_the_leader, buries_the_straggler = (8, 0, 5), (0, 3, 60)
    assert last(beats_the_leader) > last(buries_the_straggler)
    assert earlier(beats_the_leader) < earlier(buries_the_straggler)


@pytest.mark.parametrize(("level", "games", "at_least"), [("medium", 100, 0.65), ("hard", 8, 0.8)])
def test_the_better_levels_beat_easy(level, games, at_least):
    assert sum(play_bout([level, "easy"], Rules(), "test", n).shares[0] for n in range(games)) >= at_least * games


@given(rules_and_players(), seeds)
def test_a_hints_reason_is_true_of_the_real_hands(table, seed):
    random = Random(seed)
    round_ = a_choice(table, random)
    view, move = seat_view(round_, round_.turn), random.choice(round_.legal)
    kind, number, which = coach.reason_for(view, move)
    after = round_.play(move)
    held = sum(number in tile for tile in after.hands[view.seat])
    weights = {play.tile: tile_points(play.tile, round_.rules) for play in options(view).values()}
    truths = {
        "only": lambda: len(options(view)) == 1 and "pass" not in round_.legal,
        "out": lambda: after.hands[view.seat] == (),
        "lacks": lambda: which != view.seat and not any(number in tile for tile in round_.hands[which]),
        "toes": lambda: after.board.foot == move.tile and held == which,
        "heaviest": lambda: number == weights[move.tile] == max(weights.values()),
        "follow_up": lambda: held > 0 and (move.tile, number) in after.board.ends,
        "sampled": lambda: True,
    }
    assert truths[kind]()


def test_the_coach_finds_a_blunder_and_does_not_cry_wolf():
    round_ = dealt("6-6 6-1 6-3 4-2 | 6-2 6-4 2-0 2-1", moves=SIDES_FILLED, blanks="each_25")
    view = seat_view(round_, 1)
    slip = coach.judge(view, parse_move("2-1@6-1"), "seed")
    assert (str(slip.better), slip.points > 5) == ("2-0@6-2", True)
    assert coach.judge(view, slip.better, "another seed") is None


def test_moves_that_differ_only_by_noise_are_not_called_mistakes(monkeypatch):
    def pure_noise(view, random):
        while True:
            yield lambda option: [random.randrange(80), random.randrange(80)]

    monkeypatch.setattr(coach, "worlds", pure_noise)
    view = seat_view(dealt("6-6 1-0 2-0 | 6-1 6-5 6-0"), 1)
    assert not any(coach.judge(view, view.legal[0], str(seed)) for seed in range(40))


@pytest.mark.parametrize(("draw", "may_hold_a_six"), [("one", False), ("may_keep", True), ("wait", True)])
def test_a_pass_tells_of_the_drawn_tile_only_where_it_could_not_have_been_kept(draw, may_hold_a_six):
    round_ = dealt("6-6 6-1 6-2 | 1-0 2-0 3-0", yard="4-0", moves="draw pass", draw=draw)
    sixes = bits_for(round_.rules).showing[6]
    *dealt_tiles, drawn = ruled_out(seat_view(round_, 0))[1]
    assert all(mask & sixes == sixes for mask in dealt_tiles)
    assert (drawn & sixes != sixes) == may_hold_a_six


def test_near_the_target_hard_ends_the_game_when_ahead_and_keeps_it_going_when_behind():
    round_ = dealt("6-6 1-0 2-0 | 6-1 6-5 3-0 | 4-0 5-0 6-0", used=[0], target=100)
    ends_it, goes_on = (0, 0, 15), (0, 0, 5)
    ahead, behind = (sampler.worth(seat_view(round_, 1, {0: (20, mine, 90)})) for mine in (10, 30))
    assert ahead(ends_it) > ahead(goes_on)
    assert behind(ends_it) < behind(goes_on)
