"""Seasons, standings, records and downloads."""

import csv
from datetime import UTC, date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts import deletion
from games.clubs.queries import with_figures
from games.clubs.services import clubs, members, seasons
from games.clubs.standings import periods, trophy
from games.common.refusals import Refusal
from games.management.commands.rebuild_ratings import rebuild
from games.models import Placing, Player
from games.moderation.services import games
from games.moderation.services.rulings import Ruling
from games.tables.changes import changing
from games.tables.play import absence
from games.tables.seating import lobby
from tests.support.clubs import club_of, crowd, dealt, games_and_wins, member, placings, played, rows
from tests.support.pages import Page
from tests.support.tables import finish_game


def ranks(club, period=""):
    return [(row.rank, row.member.player.name) for row in rows(club, period)]


def spreadsheet(client, club, name):
    return list(csv.DictReader(client.get(f"{club.get_absolute_url()}{name}").content.decode("utf-8-sig").splitlines()))


@pytest.fixture
def three_games(club, ada, bo, cy):
    """Ada wins two of three, and Cy her only one."""
    return [played(club, ada, bo), played(club, ada, bo), played(club, cy, bo, ada)]


@pytest.mark.parametrize(
    ("ranking", "min_games", "expected"),
    [
        ("share", 1, [(1, "Cy"), (2, "Ada"), (3, "Bo")]),
        ("win_rate", 1, [(1, "Cy"), (2, "Ada"), (3, "Bo")]),
        ("wins", 1, [(1, "Ada"), (2, "Cy"), (3, "Bo")]),
        ("points", 1, [(1, "Cy"), (2, "Ada"), (3, "Bo")]),
        ("share", 2, [(1, "Ada"), (2, "Bo"), (None, "Cy")]),
    ],
)
def test_the_keeper_chooses_what_ranks_and_the_fewest_games(
    browse, club, three_games, ada, ranking, min_games, expected
):
    form = {"rank": "", "ranking": ranking, "min_games": min_games}
    page = Page(browse(ada).post(f"{club.get_absolute_url()}seasons/", form, follow=True))
    assert ranks(club) == expected
    assert f"It takes {min_games} game" in page.text("#how")


def test_the_spreadsheet_has_the_current_figures(browse, club, three_games, ada):
    totals = [table.totals[table.seat_of(ada.pk).index] for table in three_games]
    assert spreadsheet(browse(ada), club, "standings.csv")[1] == {
        "Rank": "2",
        "Player": "Ada",
        "Games": "3",
        "Wins": "2",
        "Podiums": "3",
        "Win rate": "66.7",
        "Points a round": str(round(sum(totals) / 3, 1)),
        "Opponents beaten": "66.7",
    }


def test_every_figure_leads_to_its_games(browse, club, three_games, ada):
    client = browse(ada)
    links = Page(client.get(f"{club.get_absolute_url()}standings/")).values("tr.me td a", "href")
    links += Page(client.get(f"{club.get_absolute_url()}members/{member(club, ada).pk}/")).values(".figures a", "href")
    assert [len(Page(client.get(link)).texts(".club-games a")) for link in links] == [3, 3, 3, 3, 2, 3]
    assert Page(client.get(club.get_absolute_url())).texts("tr.me td a") == ["2 wins in 3 games"]
    *single_games, streak = Page(client.get(f"{club.get_absolute_url()}records/")).values("#records a", "href")
    assert single_games == [three_games[0].game.get_absolute_url(), three_games[2].game.get_absolute_url()]
    assert Page(client.get(streak)).values(".club-games a", "href") == [
        t.game.get_absolute_url() for t in three_games[1::-1]
    ]


def test_head_to_head(browse, club, three_games, ada):
    page = Page(browse(ada).get(f"{club.get_absolute_url()}members/{member(club, ada).pk}/"))
    assert page.texts("#rivals tbody tr") == ["Bo 3 2 1", "Cy 1 0 1"]
    behind_each = [Page(browse(ada).get(link)).texts(".club-games a") for link in page.values("#rivals a", "href")]
    assert list(map(len, behind_each)) == [3, 2, 1, 1, 0, 1]


def test_the_race_has_a_line_for_each_ranked_player_in_any_language(browse, club, three_games, ada):
    page = Page(browse(ada).get(f"{club.get_absolute_url()}standings/", headers={"Accept-Language": "fr"}))
    assert page.texts(".race li") == ["Cy", "Ada", "Bo"]
    assert page.values(".race g.runner1 path", "d") == ["M40 12L254 12L468 73H468"]


def test_a_year_turns_at_the_clubs_midnight(ada, bo, time_machine):
    time_machine.move_to(datetime(2027, 1, 1, 7, 30, tzinfo=UTC))
    club = club_of(ada, bo, time_zone="America/Los_Angeles")
    played(club, ada, bo)
    time_machine.move_to(datetime(2027, 1, 1, 8, 30, tzinfo=UTC))
    played(club, bo, ada)
    assert [games_and_wins(club, period)["Ada"] for period in ("2026", "2027", "", "all")] == [
        (1, 1),
        (1, 0),
        (1, 0),
        (2, 1),
    ]


def test_a_closed_season_keeps_its_games_its_ranking_and_its_champion(browse, club, three_games, ada, bo):
    seasons.open_season(club, ada, "Spring")
    spring = club.seasons.get()
    seasons.close_season(club, ada, spring.pk)
    seasons.open_season(club, ada, "Summer")
    clubs.set_ranking(club, ada, "wins", 1)
    played(club, bo, ada)
    assert (ranks(club, f"s{spring.pk}")[0], games_and_wins(club)) == ((1, "Cy"), {"Bo": (1, 1), "Ada": (1, 0)})
    page = Page(browse(ada).get(f"{club.get_absolute_url()}champions/"))
    assert (page.texts("#champions .about"), page.text("#trophy strong")) == (["Spring Cy"], "Bo")


def test_seasons_do_not_overlap_and_a_mistake_can_be_undone(club, ada):
    seasons.open_season(club, ada, "Spring", date(2020, 1, 1))
    spring = club.seasons.get()
    with pytest.raises(Refusal, match="Close Spring first"):
        seasons.open_season(club, ada, "Summer")
    seasons.close_season(club, ada, spring.pk)
    for name, day, reason in [
        ("Summer", date(2021, 1, 1), "overlap"),
        ("Summer", date(2999, 1, 1), "later"),
        ("SPRING", None, "has that name"),
    ]:
        with pytest.raises(Refusal, match=reason):
            seasons.open_season(club, ada, name, day)
    seasons.reopen_season(club, ada, spring.pk)
    assert periods(club).current.title == "Spring"
    seasons.delete_season(club, ada, spring.pk)
    assert periods(club).seasons == []


def test_a_game_is_left_out_for_all_to_see_and_put_back(browse, club, three_games, ada, bo):
    path, last, before = f"{club.get_absolute_url()}games/", club.games.last(), placings()
    browse(bo).post(path, {"leave_out": last.pk})
    assert placings() == before
    browse(ada).post(path, {"leave_out": last.pk})
    assert games_and_wins(club) == {"Ada": (2, 2), "Bo": (2, 0)}
    assert "Left out by Ada" in Page(browse(bo).get(path)).text(".uncounted")
    assert "left out 1 game" in Page(browse(bo).get(f"{club.get_absolute_url()}standings/")).text("#left-out")
    assert [str(holder) for holder in trophy(club, with_figures(club)).holders] == ["Ada"]
    browse(ada).post(path, {"put_back": last.pk})
    assert placings() == before


def test_a_voided_game_stops_counting_until_it_is_restored(club, three_games, mod):
    before = placings()
    games.set_void(Ruling(mod, "Cheating"), three_games[2].game, is_void=True)
    assert "Cy" not in games_and_wins(club)
    games.set_void(Ruling(mod, "A mistake"), three_games[2].game, is_void=False)
    assert placings() == before


def test_a_rated_game_with_a_clock_counts_as_any_other(ada, bo):
    club = club_of(ada, bo, is_rated=True, clock_seconds=30)
    assert played(club, ada, bo).game.results.filter(rating__isnull=False).count() == 2
    assert games_and_wins(club) == {"Ada": (1, 1), "Bo": (1, 0)}


def test_walking_out_is_last_and_a_stand_ins_game_counts_for_nobody(club, ada, bo, cy):
    with changing(dealt(club, ada, bo, cy)) as table:
        absence.set_stand_in(table, table.seats[0], "handed")
    finish_game(lobby.leave(table, bo))
    assert [(row.member.player, row.wins, row.podiums, row.share) for row in rows(club)] == [
        (cy, 1, 1, 1),
        (bo, 0, 0, 0),
    ]


def test_a_stand_ins_seat_is_no_opponent_beaten(club, ada, bo, cy):
    with changing(dealt(club, ada, bo, cy)) as table:
        absence.set_stand_in(table, table.seats[0], "handed")
    finish_game(table)
    assert [(row.member.player, row.share) for row in rows(club)] == [(bo, 1), (cy, 0)]


def test_someone_who_left_is_marked_and_a_deleted_account_is_nameless(browse, club, three_games, ada, bo, cy):
    members.leave(club, bo)
    deletion.delete_account(cy)
    client = browse(ada)
    assert Page(client.get(f"{club.get_absolute_url()}standings/")).texts("#ranks tbody th") == [
        "Ada",
        "Bo former member",
    ]
    for page in ("", "champions/", "records/", "games/", "games.csv", "members/"):
        assert "Cy" not in Page(client.get(f"{club.get_absolute_url()}{page}")).text()


def test_all_figures_can_be_rebuilt(browse, club, three_games, ada):
    browse(ada).post(f"{club.get_absolute_url()}games/", {"leave_out": club.games.first().pk})
    before = placings()
    Placing.objects.all().delete()
    rebuild()
    assert placings() == before


def test_the_download_has_every_seats_round_scores_with_its_marks_and_names_as_text(browse, ada, bo):
    formula = Player.objects.create_user("-1+2")
    club = club_of(ada, formula)
    first = played(club, ada, formula)
    members.join(club, bo, club.token)
    finish_game(lobby.leave(dealt(club, ada, formula, bo), bo))
    browse(ada).post(f"{club.get_absolute_url()}games/", {"leave_out": club.games.last().pk})
    lines = spreadsheet(browse(ada), club, "games.csv")
    assert [(line["Game"], line["Player"], line["Notes"]) for line in lines] == [
        ("1", "Ada", ""),
        ("1", "'-1+2", ""),
        ("2", "Ada", "Left out"),
        ("2", "'-1+2", "Left out"),
        ("2", "Bo", "Left out / Left"),
    ]
    assert (lines[1]["Double 6"], lines[1]["Total"], lines[1]["Double 5"]) == (str(first.totals[1]),) * 2 + ("",)
    assert spreadsheet(browse(ada), club, "standings.csv")[1]["Player"] == "'-1+2"


@pytest.mark.usefixtures("site_row_cached")
def test_no_page_makes_more_queries_as_the_club_grows(browse, club, three_games, ada):
    client, mine = browse(ada), f"members/{member(club, ada).pk}/"

    def counts():
        for page in (
            "",
            "standings/",
            "records/",
            "champions/",
            "games/",
            "members/",
            mine,
            "games.csv",
            "evenings/new/",
        ):
            with CaptureQueriesContext(connection) as queries:
                client.get(club.get_absolute_url() + page)
            yield len(queries)

    before = list(counts())
    for player in crowd(3):
        members.join(club, player, club.token)
        played(club, player, ada)
    assert list(counts()) == before
