"""What the end of a round and of a game say."""

import re
from dataclasses import replace

import pytest

from games.bots import coach
from games.engine import Play, seat_view, table_view
from games.tables.render.result import result
from games.tables.seating import lobby
from tests.support.pages import Page
from tests.support.positions import dealt
from tests.support.tables import finish_game, finish_round, moves, seat_players, stacking, start_game, won_by


def scored(table, *rounds):
    """The result of a finished game, had its rounds been scored like this."""
    table = replace(table.copy(), scores=dict(enumerate(rounds)))
    for seat, total in zip(table.seats, table.totals, strict=True):
        seat.total, seat.place = total, 1 + sum(other < total for other in table.totals)
    return result(table, table_view(table.position), None)


def test_a_round_shows_who_moved_up_and_down(ada, bo, cy):
    hands = scored(won_by(ada, bo, cy), (30, 0, 10), (0, 40, 10))["hands"]
    assert [(hand.seat.name, hand.total, hand.rank, hand.climb) for hand in hands] == [
        ("Cy", 20, 1, 1),
        ("Ada", 30, 2, 1),
        ("Bo", 40, 3, -2),
    ]
    assert [hand.climb for hand in scored(won_by(ada, bo), (9, 0))["hands"]] == [0, 0]


@pytest.mark.parametrize(
    ("rounds", "highlights"),
    [
        ([(30, 0), (0, 33)], ["Ada came back from 30 points behind after round 1.", "It was won by only 3 points."]),
        ([(0, 9), (0, 12)], ["Ada was never behind.", "Ada had 2 perfect rounds."]),
        ([(0, 20), (20, 0)], ["Ada was caught with 20 points in round 2."]),
    ],
)
def test_highlights_are_true_of_the_sheet(ada, bo, rounds, highlights):
    assert scored(won_by(ada, bo), *rounds)["highlights"] == highlights


def test_the_race_has_the_leader_along_the_top(ada, bo):
    race = scored(won_by(ada, bo), (30, 0), (0, 60))["race"]
    assert [(line["name"], line["path"]) for line in race["lines"]] == [
        ("Ada", "M36 12L192 166L348 12"),
        ("Bo", "M36 12L192 12L348 166"),
    ]


@pytest.mark.parametrize(
    ("totals", "steps"), [((1, 2, 3, 4), 3), ((1, 1, 3, 4), 3), ((1, 2, 3, 3), 2), ((1, 1, 1, 1), 0)]
)
def test_of_those_who_tie_all_stand_on_the_podium_or_none(ada, bo, cy, mod, totals, steps):
    places = scored(won_by(ada, bo, cy, mod), totals)["places"]
    assert [is_on for _seat, is_on in places] == [True] * steps + [False] * (4 - steps)


def test_a_finished_game_leads_its_players_to_the_review(browse, ada, bo, cy):
    url = won_by(ada, bo).game.get_absolute_url()
    assert Page(browse(bo).get(url)).values("#tray #review", "formaction") == [f"{url}review/"]
    assert not Page(browse(cy).get(url)).has("#review")


def test_a_last_tile_is_marked_and_a_place_is_shown_as_a_tile(browse, ada, bo):
    table = moves(start_game(ada, bo, hands="6-6 6-1 1-0 | 6-2 6-3 3-0"), "6-2@6-6 6-1@6-6")
    page = Page(browse(bo).get(table.game.get_absolute_url()))
    assert page.texts(".last-tile :is(.name, .count span)") == ["Ada", "Last tile!"]
    assert page.values("[name=move] .pips", "href") == ["#pips-6", "#pips-6"]


@pytest.mark.parametrize(
    ("hand", "better", "played", "reason"),
    [
        ("6-5 6-4 6-1", "6-5", "6-1", ("heaviest", 11, 0)),
        ("6-5 6-4 6-1", "6-4", "6-1", ("heavier", 0, 3)),
        ("6-5 6-4 6-1", "6-1", "6-4", ("variety", 4, 0)),
        ("6-5 6-1 1-0", "6-1", "6-5", ("follow_up", 1, 1)),
    ],
)
def test_a_review_gives_a_reason_that_tells_the_two_moves_apart(hand, better, played, reason):
    view = seat_view(dealt(f"6-6 2-0 3-0 | {hand}"), 1)
    assert coach.why_better(view, Play.parse(f"{better}@6-6"), Play.parse(f"{played}@6-6")) == reason


def test_the_last_round_places_a_leaver_as_the_podium_does(browse, ada, bo):
    table = start_game(ada, bo, hands="6-6 6-1 6-2 | 1-0 2-0 3-0", yard="0-0 1-1 2-2", rules={"rounds": 1})
    page = Page(browse(bo).get(finish_game(lobby.leave(table, ada)).game.get_absolute_url()))
    assert page.texts(".counted :is(.standing-now, strong)") == ["Rank 1", "Bo", "Rank 2", "Ada left"]
    assert page.texts(".counted .sum")[1] == "0"


def test_between_rounds_a_leaver_ranks_last_whatever_their_total(browse, ada, bo):
    table = start_game(ada, bo, hands="6-6 6-1 6-2 | 1-0 2-0 3-0", yard="0-0 1-1 2-2")
    table = lobby.leave(finish_round(table), ada)
    page = Page(browse(bo).get(table.game.get_absolute_url()))
    assert table.totals[0] < table.totals[1]
    assert page.texts(".counted :is(.standing-now, strong)") == ["Rank 1", "Bo", "Rank 2", "Ada left"]
    assert page.texts("#result .sheet tbody th") == ["Bo", "Ada"]


def test_every_list_on_the_last_screen_is_in_one_order(browse, ada, bo):
    table = lobby.keep_seat(seat_players(ada, bo, rules={"rounds": 2, "hand": 3}), ada, "Di")
    with stacking("6-6 6-1 6-2 | 1-0 2-0 3-0 | 4-1 4-2 4-3", "0-0 1-1 2-2"):
        table = finish_game(lobby.leave(lobby.start(table, ada), ada))
    page = Page(browse(bo).get(table.game.get_absolute_url()))
    for names in (".places strong", ".race li", "#result .sheet tbody th", ".counted strong"):
        assert [re.search("Ada|Bo|Di", text)[0] for text in page.texts(names)] == ["Bo", "Ada", "Di"], names


@pytest.mark.parametrize(
    ("rules", "columns"),
    [
        ({"rounds": 2, "opener": "in_order"}, range(7)),
        ({"set": 9, "rounds": 2}, range(10)),
        ({"set": 12, "rounds": 3, "opener": "in_order"}, range(10, 13)),
    ],
)
def test_a_sheet_has_a_column_for_each_double_that_could_open(browse, ada, bo, rules, columns):
    page = Page(browse(ada).get(start_game(ada, bo, rules=rules).game.get_absolute_url()))
    assert page.texts(".sheet thead th") == ["Double", *map(str, columns), "Total"]
