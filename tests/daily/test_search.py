"""The search, against brute force."""

import pytest

from games import engine
from games.bots.script import lowest, outcomes
from games.bots.simple import rule_of_thumb
from games.daily import search
from games.engine import Play, seat_view


def brute_force(position):
    """The person's points after every legal move at every turn, on every end, with no tree and no shortcut."""
    if position.turn is None:
        return {position.points[0]}
    moves = position.legal if position.turn == 0 else [rule_of_thumb(seat_view(position, position.turn))]
    return set().union(*(brute_force(position.play(move)) for move in moves))


def real_choices(position):
    """The fewest that the person meets."""
    if position.turn is None:
        return 0
    if position.turn:
        return real_choices(position.play(rule_of_thumb(seat_view(position, position.turn))))
    numbers = dict(position.board.targets)
    options = {(move.tile, numbers[move.target]): move for move in position.legal if isinstance(move, Play)}
    return (len(options) > 1) + min(real_choices(position.play(move)) for move in options.values() or position.legal)


def dealt(rounds):
    return [
        engine.deal(search.RULES, 4, each.deck, [was.double for was in rounds[:at]]) for at, each in enumerate(rounds)
    ]


@pytest.mark.parametrize("key", [b"a", b"b", b"c", b"d"])
def test_each_round_has_the_outcomes_that_brute_force_finds_and_choices_that_matter(key):
    rounds = search.find_rounds(key)
    assert len({each.double for each in rounds}) == 3
    for found, position in zip(rounds, dealt(rounds), strict=True):
        possible = brute_force(position)
        assert (set(outcomes(found.tree)), lowest(found.tree)) == (possible, min(possible))
        assert max(possible) - min(possible) >= 10
        assert real_choices(position) >= 3


def test_the_key_alone_decides_the_rounds():
    assert search.find_rounds(b"a") == search.find_rounds(b"a")
    assert not {tuple(each.deck) for each in search.find_rounds(b"a")} & {
        tuple(each.deck) for each in search.find_rounds(b"b")
    }


def test_a_search_stops_at_its_bound():
    with pytest.raises(search.TooManyWays):
        search.every_way(dealt(search.find_rounds(b"a"))[0], most_moves=50)


def test_if_no_deck_is_worth_playing_there_is_still_a_deal_that_was_searched_whole(monkeypatch):
    monkeypatch.setattr(search, "LEAST_SPREAD", 1000)
    monkeypatch.setattr(search, "MOST_DECKS", 3)
    rounds = search.find_rounds(b"a")
    assert [lowest(each.tree) for each in rounds] == [min(brute_force(each)) for each in dealt(rounds)]
