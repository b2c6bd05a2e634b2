from datetime import UTC, datetime

import pytest

from games.history import views
from games.models import Player
from tests.support.pages import Page
from tests.support.tables import BOT, finish_game, start_game, won_by


@pytest.fixture
def board(browse):
    def board(name, query="", reader=None):
        return Page(browse(reader).get(f"/leaderboard/?{query}")).texts(f"#{name} tbody tr")

    return board


def test_each_empty_board_says_how_to_get_on_it(browse):
    hints = Page(browse().get("/leaderboard/")).texts(".empty")
    assert len(hints) == 4
    assert all("to get" in hint for hint in hints)


def test_a_lone_player_is_on_a_board_after_one_game(board, ada):
    won_by(ada, BOT)
    assert (board("bots"), board("wins")) == (["1 Ada 1 1"], [])


def test_ties_share_a_rank(board, ada, bo, cy):
    won_by(ada, cy), won_by(bo, cy)
    assert board("wins") == ["1 Ada 1 1", "1 Bo 1 1", "3 Cy 2 0"]


def test_a_new_rating_is_provisional(board, ada, bo, cy):
    for order in [(ada, bo)] * 3 + [(ada, cy)] * 2:
        won_by(*order, is_rated=True)
    assert [("Ada" in row, "provisional" in row) for row in board("rating")] == [(True, False), *[(False, True)] * 2]


def test_the_week_and_month_hold_only_their_own_games(board, ada, bo, time_machine):
    for day in ((4, 30), (5, 3), (5, 6)):  # The 6th is a Monday.
        time_machine.move_to(datetime(2030, *day, 12, tzinfo=UTC))
        won_by(ada, bo)
    assert [board("wins", f"period={period}")[0] for period in ("all", "month", "week")] == [
        "1 Ada 3 3",
        "1 Ada 2 2",
        "1 Ada 1 1",
    ]


def test_a_family_has_standings_of_its_own(board, ada, bo, cy):
    stranger = Player.objects.create_user("Stranger")
    won_by(stranger, cy), won_by(stranger, cy), won_by(bo, ada)
    assert board("wins", "among=family", ada) == ["1 Bo 1 1", "2 Ada 1 0"]


def test_my_own_row_is_always_visible(board, ada, bo, cy, monkeypatch):
    monkeypatch.setattr(views, "TOP_OF_EACH", 1)
    won_by(ada, cy), won_by(ada, cy), won_by(bo, cy)
    assert board("wins", reader=cy) == ["1 Ada 2 2", "3 Cy 3 0"]


def test_the_average_needs_a_minimum_of_classic_games_at_that_size(board, ada, bo):
    won_by(ada, bo)
    totals = [finish_game(start_game(ada, bo)).totals[0] for _ in range(3)]
    average = f"{sum(totals) / 3:.1f}"
    assert board("average", reader=ada) == [f"– Ada 3 {average}"]
    assert any(row.endswith(f"Ada 3 {average}") for row in board("average", "period=week&size=2"))
    assert board("average", "period=week&size=3") == []


@pytest.mark.parametrize("query", ["period=never", "size=9", "size=x", "board=%00", "among=family"])
def test_a_bad_filter_gets_a_message(browse, query):
    assert Page(browse().get(f"/leaderboard/?{query}")).has(".message.error")


@pytest.mark.usefixtures("site_row_cached")
def test_the_query_count_does_not_grow(browse, ada, bo, cy, django_assert_num_queries):
    client = browse(ada)
    for other in (bo, cy, bo):
        won_by(ada, other, is_rated=True), won_by(ada, BOT)
        with django_assert_num_queries(13):
            client.get("/leaderboard/")


def test_there_is_no_medal_for_no_wins(browse, ada, bo):
    won_by(ada, bo, is_rated=True)
    page = Page(browse().get("/leaderboard/"))
    for board in ("#wins", "#rating"):
        assert (page.texts(f"{board} .standing"), page.texts(f"{board} .medal")) == (["1", "2"], ["1"])
