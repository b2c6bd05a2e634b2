import csv
import io
from datetime import UTC, datetime

import pytest

from games.history import views
from games.models import Player
from games.players.services import make_guest
from games.tables.seating import lobby
from tests.support.pages import Page
from tests.support.tables import BOT, finish_game, start_game, won_by


@pytest.fixture
def games(ada, bo, cy, time_machine):
    """Ada beats Bo on 1 March, loses to Cy on the 2nd, and plays a Quick game with a bot on the 3rd."""
    time_machine.move_to(datetime(2030, 3, 1, 23, 30, tzinfo=UTC))
    first = won_by(ada, bo, is_rated=True)
    time_machine.shift(86400)
    second = won_by(cy, ada, is_public=True)
    time_machine.shift(86400)
    return [table.game for table in (first, second, finish_game(start_game(ada, BOT, preset_name="quick")))]


def listed(response, games):
    urls = [game.get_absolute_url() for game in games]
    return [urls.index(url) for url in Page(response).values(".games .game", "href")]


def test_my_games_are_listed_newest_first_and_open_their_score_sheets(browse, games, ada):
    client = browse(ada)
    response = client.get("/history/")
    assert listed(response, games) == [2, 1, 0]
    assert Page(response).texts(".games li")[2] == "1 of 2 Bo 1 Mar 2030, 23:30 · House rules · Won 0 pts +105 rating"
    assert Page(client.get(games[0].get_absolute_url())).texts(".sheet tbody tr") == ["Ada 0 0", "Bo 8 8"]


def test_dates_and_date_filters_are_in_my_time_zone(browse, games, ada):
    client = browse(ada)
    client.cookies["chickenfoot_zone"] = "Europe%2FParis"
    assert Page(client.get("/history/")).texts("time")[2] == "2 Mar 2030, 00:30"
    assert listed(client.get("/history/?until=2030-03-02"), games) == [0]
    client.post("/accounts/", {"settings": "", **ada.preferences, "time_zone": "America/Chicago"})
    assert Page(client.get("/history/")).texts("time")[2] == "1 Mar 2030, 17:30"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("opponent=+BO", [0]),
        ("opponent=nugget", [2]),
        ("rules=Quick", [2]),
        ("result=lost&rules=custom", [1]),
        ("since=2030-03-02", [2, 1]),
        ("since=2030-03-02&until=2030-03-02", [1]),
    ],
)
def test_filters(browse, games, ada, query, expected):
    assert listed(browse(ada).get(f"/history/?{query}"), games) == expected


@pytest.mark.parametrize(
    "query",
    [
        "page=0",
        "page=two",
        "page=99999999999999999999999",
        "opponent=Nobody",
        "opponent=%00",
        "rules=chess",
        "result=%ff",
        "since=01/02/2030",
        "until=9999-12-31",
        "since=0001-01-01",
        "since=2030-03-02&until=2030-03-01",
        "like=%00",
    ],
)
def test_a_bad_filter_or_page_gets_a_message(browse, ada, query):
    response = browse(ada).get(f"/history/?{query}")
    assert (response.status_code, Page(response).has(".message.error")) == (200, True)


def test_pages_keep_the_filter(browse, games, ada, monkeypatch):
    monkeypatch.setattr(views, "PAGE_SIZE", 1)
    (older,) = Page(browse(ada).get("/history/?rules=custom")).values("[rel=next]", "href")
    response = browse(ada).get(f"/history/{older}")
    assert (listed(response, games), Page(response).has("[rel=next]")) == ([0], False)


def test_figures_and_charts_with_their_numbers_as_text(browse, ada, bo):
    won_by(ada, bo, is_rated=True), won_by(bo, ada, is_rated=True), won_by(ada, bo, BOT)
    page = Page(browse(ada).get("/history/"))
    figures = dict(zip(page.texts(".figures dt"), page.texts(".figures dd"), strict=True))
    assert (figures["Games"], figures["Wins"], figures["Times gone out"]) == ("3", "2", "2")
    assert figures["Points a round"] == "4.0 House rules, 2 players"
    assert page.texts("#scores tbody td:last-child") == ["0", "8"]
    assert page.texts("#rating tbody td:last-child")[0] == "1605"
    assert page.texts("#head-to-head tbody tr") == ["Bo 3 2 1"]


def test_a_game_that_was_not_finished_says_so(browse, ada, bo):
    lobby.leave(lobby.leave(start_game(ada, bo), bo), ada)
    assert "Not finished · Everyone left" in Page(browse(ada).get("/history/")).text(".games")
    assert "· Left" in Page(browse(bo).get("/history/")).text(".games")


def test_the_spreadsheet_keeps_accents_and_keeps_names_as_text(browse, ada):
    codes = [won_by(Player.objects.create_user(name), ada).game.code for name in ("Émile", "-1+2", "@bo", "007")]
    response = browse(ada).get("/history.csv")
    assert response.content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))[::-1]
    assert [row["Opponents"] for row in rows] == ["Émile", "'-1+2", "'@bo", "'007"]
    assert [(row["Code"], row["Total"], row["Double 6"], row["Double 5"]) for row in rows] == [
        (code, "8", "8", "") for code in codes
    ]


def test_the_public_page_lists_no_private_game(browse, games, bo):
    for reader in (None, bo):
        response = browse(reader).get("/players/ADA/")
        assert listed(response, games) == [1]
        assert games[2].code not in response.text
    assert "behind in 1" in response.text
    assert browse().get("/players/nobody/").status_code == 404


@pytest.mark.parametrize(("url", "queries"), [("/history/", 16), ("/history.csv", 6), ("/players/bo/", 12)])
@pytest.mark.usefixtures("site_row_cached")
def test_query_counts_do_not_grow(browse, ada, bo, cy, django_assert_num_queries, url, queries):
    client = browse(ada)
    for others in ((bo,), (bo, cy, BOT), (cy,)):
        won_by(ada, *others, is_public=True)
        with django_assert_num_queries(queries):
            client.get(url)


def test_the_spreadsheet_follows_the_filter_above_it(browse, ada, bo, cy):
    won, _lost, _with_cy = won_by(ada, bo), won_by(bo, ada), won_by(ada, cy)
    client = browse(ada)
    (link,) = Page(client.get("/history/?result=WON&opponent=bo&since=soon&page=1")).values("a[href*='.csv']", "href")
    assert [line.split(",")[0] for line in client.get(link).text.splitlines()[1:]] == [won.game.code]
    assert "year-month-day" in client.get("/history.csv?since=soon", follow=True).text


def test_an_unfinished_rated_game_leaves_figures_that_agree(browse, ada, bo):
    lobby.leave(lobby.leave(start_game(ada, bo, is_rated=True), bo), ada)
    page = Page(browse(ada).get("/history/"))
    assert (page.text("#games h2"), page.texts(".figures dd")[:3]) == (
        "1 game",
        ["1 not finished: 1", "0", "1605 provisional"],
    )


def test_history_leads_with_the_games_and_shows_a_card_when_it_has_something_to_say(browse, ada, bo):
    def sections():
        return Page(browse(ada).get("/history/")).values("main :is(section, #figures)", "id")

    assert sections() == ["games"]
    won_by(ada, bo)
    assert sections() == ["games", "figures"]
    won_by(ada, bo)
    assert sections() == ["games", "figures", "scores", "head-to-head"]


def test_a_guests_name_finds_the_games_with_every_guest_so_called_and_not_a_strangers(browse, ada, bo):
    Player.objects.create_user("Gus")
    for opponent in (make_guest("Gus"), make_guest("gus"), make_guest("Bo"), bo, bo, bo):
        won_by(ada, opponent)
    found = {"Gus": 2, "Gus (guest)": 2, "Bo": 3, "Bo (guest)": 1}
    assert {
        name: len(browse(ada).get("/history.csv", {"opponent": name}).text.splitlines()) - 1 for name in found
    } == found
