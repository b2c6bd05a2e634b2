"""A closed season keeps its table and its champion, and a game keeps its day."""

import csv
from datetime import UTC, date, datetime

import pytest

from games.accounts import deletion, merging
from games.clubs.services import members, placings, play, seasons
from games.clubs.standings import figure
from games.common.refusals import Refusal
from games.management.commands.rebuild_ratings import rebuild
from games.models import Club, Pad, Player
from games.moderation.services import games
from games.moderation.services.rulings import Ruling
from games.pads.services import corrections, imports, names, pads
from games.tables.seating import lobby
from games.tables.snapshot import load_table
from tests.support.clubs import games_and_wins, member, played, rows
from tests.support.imports import imported, preview
from tests.support.pads import add_latecomer, fill, start, write
from tests.support.pages import Page
from tests.support.tables import finish_game

DAY = date(2019, 6, 1)


class Closed:
    """Bo is its champion. He kept the pad, on which Cy lost. Gus played online, and was not in the club."""

    def __init__(self, club, ada, bo, cy, guest):
        seasons.open_season(club, ada, "Spring", date(2019, 1, 1))
        self.club, self.pad = club, pads.add_past_game(bo, club, DAY, [("Bo", 1), ("Walt", 5), ("Cy", 9)])
        self.game = played(club, bo, ada).game
        finish_game(lobby.start(lobby.join(load_table(play.play(club, ada).pk), guest), ada))
        self.season = club.seasons.get()
        seasons.close_season(club, ada, self.season.pk)
        self.path = f"{club.get_absolute_url()}standings/?period=s{self.season.pk}"

    @property
    def table(self):
        return [(row.member.pk, *list(vars(row).values())[1:]) for row in rows(self.club, f"s{self.season.pk}")]


@pytest.fixture
def closed(club, ada, bo, cy, guest):
    return Closed(club, ada, bo, cy, guest)


def test_it_keeps_its_table_whoever_leaves_joins_disowns_or_is_deleted(browse, closed, club, ada, bo, cy, guest):
    before = closed.table
    pads.disown(closed.pad, cy, 2)
    assert "stays in that season" in browse(cy).get(closed.pad.get_absolute_url()).text
    assert not Page(browse(cy).get("/history/")).has(".games .about")
    members.leave(club, cy)
    members.join(club, guest, club.token)
    deletion.delete_account(bo)
    Club.objects.update(ranking="wins", min_games=9, time_zone="Pacific/Kiritimati")
    rebuild()
    assert (closed.table, "Gus" in games_and_wins(club, "all")) == (before, True)
    page = Page(browse(ada).get(closed.path))
    assert (page.texts("#ranks tbody th")[0], page.has("#amendments")) == ("Former player", False)
    assert "Spring Former player" in Page(browse(ada).get(f"{club.get_absolute_url()}champions/")).text("#champions")


def test_a_game_disowned_before_it_closed_cannot_be_put_back_into_it(club, ada, bo):
    seasons.open_season(club, ada, "Spring", date(2019, 1, 1))
    pads.disown(pad := pads.add_past_game(ada, club, DAY, [("Bo", 1), ("Ada", 5)]), bo, 0)
    seasons.close_season(club, ada, club.seasons.get().pk)
    pads.claim(pad, bo, 0)
    assert games_and_wins(club, f"s{club.seasons.get().pk}") == {"Ada": (1, 0)}


def test_a_member_who_is_no_keeper_cannot_change_it_even_on_their_own_pad(closed, club, bo):
    before, later = closed.table, pads.add_past_game(bo, club, date(2018, 1, 1), [("Bo", 1), ("Cy", 2)])
    for change in (
        lambda: write(closed.pad, bo, 0, 0, 50),
        lambda: corrections.rename(closed.pad, bo, {1: "Ada"}),
        lambda: corrections.set_day(closed.pad, bo, date(2018, 1, 1)),
        lambda: corrections.set_day(later, bo, DAY),
        lambda: pads.delete(closed.pad, bo),
        lambda: pads.add_past_game(bo, club, DAY, [("Cy", 1), ("Bo", 2)]),
    ):
        with pytest.raises(Refusal, match="Spring is closed, so only an organiser"):
            change()
    pads.add_past_game(bo, club, datetime.now(UTC).date(), [("Cy", 1), ("Bo", 2)])
    assert closed.table == before


def test_each_change_by_a_keeper_or_a_moderator_shows_to_every_member(browse, closed, club, ada, cy, mod):
    walt = club.members.get(player=None)
    for change, shown in (
        (lambda: write(closed.pad, ada, 0, 0, 50), "A game corrected (1 Jun 2019) · Ada"),
        (lambda: names.merge(club, ada, walt.pk, member(club, ada).pk), "Names linked or parted · Ada"),
        (lambda: imported(browse(ada), club, "Date,Ada,Cy / 2019-02-01,1,2 / 2001-01-01,3,4"), "Games added (1) · Ada"),
        (lambda: imports.undo(club, ada, club.imports.get().pk), "Games deleted (1) · Ada"),
        (lambda: games.set_void(Ruling(mod, "Cheating"), closed.game, is_void=True), "A game voided by a moderator"),
        (lambda: games.set_pad_hidden(Ruling(mod, "Rude"), closed.pad, is_hidden=True), "A game voided"),
        (lambda: games.set_pad_hidden(Ruling(mod, "Fine"), closed.pad, is_hidden=False), "A game restored"),
        (
            lambda: placings.leave_out(club, ada, closed.pad.entry_id, is_left_out=True),
            "A game left out (1 Jun 2019) · Ada",
        ),
        (
            lambda: placings.leave_out(club, ada, closed.pad.entry_id, is_left_out=False),
            "A game put back (1 Jun 2019) · Ada",
        ),
        (lambda: pads.delete(closed.pad, ada), "Games deleted (1) · Ada"),
    ):
        before = closed.table
        change()
        latest = Page(browse(cy).get(closed.path)).texts("#amendments[open] li")[0]
        assert (closed.table != before, latest[: len(shown)]) == (True, shown)


def test_a_keeper_is_told_first_and_the_champions_say_so_afterwards(browse, closed, club, ada):
    pages = (
        Page(browse(ada).get(closed.pad.get_absolute_url())),
        preview(browse(ada), club, "Date,Ada,Cy / 2019-02-01,1,2"),
    )
    assert all("Spring is closed. A change" in page.text(".message") for page in pages)
    write(closed.pad, ada, 0, 0, 50)
    assert "Spring · Changed afterwards" in Page(browse(ada).get(f"{club.get_absolute_url()}champions/")).text()


def test_deleting_a_finished_game_shows_in_an_open_season_too(browse, club, ada, bo):
    pads.delete(fill(start(bo, "Ada", "Bo", club=club), [1, 2], [3, 4]).pad, bo)
    assert "Games deleted (1) · Bo" in Page(browse(ada).get(f"{club.get_absolute_url()}standings/")).text("#amendments")


def test_and_so_does_deleting_one_that_was_first_taken_up_again(browse, club, ada, bo):
    pads.finish(pad := fill(start(bo, "Ada", "Bo", club=club), [1, 9]).pad, bo)
    pads.carry_on(pad, bo)
    pads.delete(pad, bo)
    assert "Games deleted (1) · Bo" in Page(browse(ada).get(f"{club.get_absolute_url()}standings/")).text("#amendments")
    assert [each["kind"] for each in browse(bo).get("/accounts/data.json").json()["changes_to_standings"]] == [
        "deleted"
    ]


def test_a_season_is_deleted_only_after_a_question(browse, club, ada):
    seasons.open_season(club, ada, "Oops")
    path, form = f"{club.get_absolute_url()}seasons/", {"delete": club.seasons.get().pk}
    assert "Delete Oops?" in Page(browse(ada).post(path, form)).text("#mistake")
    browse(ada).post(path, {**form, "is_sure": "on"})
    assert not club.seasons.exists()


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_day_is_the_same_in_any_readers_zone_and_after_the_club_moves(browse, club, ada, zone, time_machine):
    time_machine.move_to(datetime(2019, 12, 31, 23, 30, tzinfo=UTC), tick=False)
    pad = fill(start(ada, "Ada", "Bo", club=club), [1, 2], [3, 4]).pad
    time_machine.move_to(datetime(2020, 3, 1, tzinfo=UTC))
    Player.objects.update(time_zone=zone)
    Club.objects.update(time_zone=zone)
    rebuild()
    client, home = browse(ada), club.get_absolute_url()
    paths = [pad.get_absolute_url(), home, f"{home}games/?period=2019", f"{home}records/?period=2019", "/pads/"]
    for path in (*paths, "/history/?since=2019-12-31&until=2019-12-31"):
        assert (path, "31 Dec 2019" in Page(client.get(path)).text("main")) == (path, True)
    for path in (f"{home}games.csv", "/history.csv"):
        assert (
            next(csv.DictReader(client.get(path).content.decode("utf-8-sig").splitlines()))["Date"][:10] == "2019-12-31"
        )
    assert (games_and_wins(club, "2019")["Ada"], games_and_wins(club, "2020")) == ((1, 1), {})


def test_a_disowned_game_comes_back_to_its_name_when_the_link_is_undone(club, ada, bo):
    pad, bob = pads.add_past_game(ada, club, DAY, [("Ada", 1), ("Bob", 2)]), club.members.get(player=None)
    names.merge(club, ada, bob.pk, member(club, bo).pk)
    pads.disown(pad, bo, 1)
    names.part(club, ada, bob.pk)
    assert (games_and_wins(club, "all")["Bob"], Pad.objects.get().seats.last().player) == ((1, 0), None)


@pytest.mark.parametrize("rounds_before", [0, 1])
def test_someone_who_came_late_and_left_has_no_average(club, ada, rounds_before):
    pad = start(ada, "Ada", "Bo", club=club, rounds=rounds_before + 2)
    fill(pad, *[[1, 2]] * rounds_before)
    add_latecomer(pad, "Di", 30)
    fill(pad, [1, 2, 3], first=rounds_before + 1)
    pads.set_left(pad, ada, 2, has_left=True)
    fill(pad, [1, 2], first=rounds_before + 2)
    assert {row.member.name: row.figure("points") for row in rows(club)} == {"Ada": 1, "Bo": 2, "Di": None}


def test_figures_round_as_people_do():
    shares = sum([0.1] * 3) / 3 + 0.0125  # A hair off 11.25%.
    assert [figure("points", 1, 0, None, 13, 4), figure("win_rate", 16, 1, None, 0, 0)] == [3.3, 6.3]
    assert [figure("points", 1, 0, None, 23, 20), figure("share", 1, 0, shares, 0, 0)] == [1.2, 11.3]


def test_a_guest_who_turns_out_to_be_a_member_leaves_its_table_as_it_was(browse, club, ada, bo, cy, guest):
    seasons.open_season(club, ada, "Spring", date(2019, 1, 1))
    members.join(club, guest, club.token)
    played(club, guest, ada)
    for line_up in ([("Cy", 1), ("Bo", 2)], [("Cy", 1), ("Bo", 2)], [("Ada", 1), ("Cy", 2)]):
        pad = pads.add_past_game(ada, club, DAY, line_up)
    seasons.close_season(club, ada, (season := club.seasons.get()).pk)
    before = [row.figures for row in rows(club, f"s{season.pk}")]
    merging.join(guest, bo)
    after = rows(club, f"s{season.pk}")
    assert ([row.figures for row in after], after[0].member.player) == (before, bo)
    assert games_and_wins(club, "all")["Bo"] == (3, 1)
    write(pad, ada, 0, 0, 0)
    assert games_and_wins(club, f"s{season.pk}")["Bo"] == (3, 1), "a keeper's correction works it out afresh"


def test_a_game_deleted_while_it_was_open_is_no_change_afterwards(browse, club, ada):
    seasons.open_season(club, ada, "Spring", date(2019, 1, 1))
    pads.delete(pads.add_past_game(ada, club, DAY, [("Bo", 1), ("Cy", 9)]), ada)
    seasons.close_season(club, ada, club.seasons.get().pk)
    assert "Changed afterwards" not in Page(browse(ada).get(f"{club.get_absolute_url()}champions/")).text()


def test_undoing_an_import_warns_of_a_closed_season_that_has_its_games(browse, closed, club, ada):
    for day in ("2018-06-02", "2019-06-02"):
        imported(client := browse(ada), club, f"Date,Ada,Bo / {day},{day[3]},60")
    listed = Page(client.get(f"{club.get_absolute_url()}import/")).texts("#imports details")
    assert ["Spring is closed" in each for each in listed] == [True, False]
