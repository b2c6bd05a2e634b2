"""From a file to a club's standings."""

from datetime import date, timedelta

import pytest

from games.accounts import deletion
from games.clubs.services import members, placings, play
from games.hosting import housekeeping
from games.models import Draft, Pad, Player
from games.moderation.services import games
from games.moderation.services.rulings import Ruling
from games.pads.services import pads
from games.tables.changes import changing
from games.tables.play import absence
from games.tables.seating import lobby
from games.tables.snapshot import load_table
from tests.support.clubs import club_of, dealt, games_and_wins, member, played, rows
from tests.support.imports import confirm, imported, press, preview
from tests.support.pads import add_latecomer, fill, start, write
from tests.support.pages import Page
from tests.support.sheets import CLEAN, SAMPLES, workbook
from tests.support.stored import where_stored
from tests.support.tables import finish_game

SNACKS = "Date,Ada,Bo,Snacks / 2020-01-01,5,6,1 / 2020-01-02,7,8,2"


def totals():
    return [[seat.total for seat in pad.seats.all()] for pad in Pad.objects.order_by("ended_at", "pk")]


def roles(page):
    """Of the cells that are written in, row by row."""
    return [[text for each in row.css("small") if (text := each.text())] for row in page.tree.css("#grid tbody tr")]


@pytest.mark.parametrize("sample", CLEAN)
def test_nothing_is_saved_until_it_is_confirmed_and_the_same_games_again_add_nothing(browse, ada, sample):
    zoe, walt = Player.objects.create_user("Zoe"), Player.objects.create_user("Walt")
    club, client = club_of(ada, zoe, walt), browse(ada)
    page = preview(client, club, (SAMPLES / sample).read_bytes())
    assert (len(page.texts("#read li")), page.texts("option[selected]")) == (3, ["Zoe"]), "a likeness is only offered"
    assert (Pad.objects.count(), club.members.count()) == (0, 3)
    page = press(client, page, "Is this Walt?")
    assert "3 games were added" in confirm(client, page).text()
    assert games_and_wins(club, "2019") == {
        "Noor": (3, 2),
        "Zoe": (3, 0),
        "Walt": (2, 0),
        "O'Neil": (2, 1),
        "Tiago": (2, 0),
        "Hana": (1, 0),
    }
    assert len(Page(browse(zoe).get("/history/")).texts(".games li")) == 3

    confirm(client, page)
    again = preview(client, club, (SAMPLES / "season-french-excel.csv").read_bytes())
    assert (len(again.texts("#read .badge")), again.has("[name=confirm]"), Pad.objects.count()) == (3, False, 3)


def test_an_import_is_undone_whole(browse, club, ada, bo):
    played(club, ada, bo)
    client, before = browse(ada), (games_and_wins(club, "all"), club.members.count())
    imported(client, club, (SAMPLES / "paper.csv").read_bytes(), who={"Noor": member(club, bo).pk})
    client.post(f"{club.get_absolute_url()}import/", {"undo": club.imports.get().pk})
    assert (games_and_wins(club, "all"), club.members.count(), Pad._base_manager.count()) == (*before, 0)


def test_the_grid_says_in_words_what_each_cell_was_taken_for(browse, club, ada):
    page = preview(browse(ada), club, "2020-01-01 / Name,6,5,Total,Place / Ada,0,9,9,1 / Bo,7,4*,11,2 / Cy,,,0")
    assert roles(page) == [
        ["date"],
        ["heading", "round", "round", "heading", "left out"],
        ["player", "score", "score", "total", "left out"],
        ["player", "score", "asked", "total", "left out"],
        ["left out", "left out"],
    ]
    assert (page.values("[name=cell][checked]", "data-address"), page.has("[name=confirm]")) == (["C4"], False)
    assert "Cy has no score written" in page.text("#passed-over")


def test_a_cell_is_mended_left_out_and_put_back_and_the_games_follow(browse, club, ada):
    client = browse(ada)
    page = preview(client, club, "Date,Ada,Bo,Cy / 2020-01-01,5,15*,7")
    assert "a question to answer first" in confirm(client, page).text(".error")
    page = press(client, page, "Mend it", cell="C2", text="15")
    assert page.text("#read .read-game") == "1 Jan 2020 Ada 5, Bo 15, Cy 7"
    page = press(client, page, "Leave this cell out", cell="D2")
    assert page.text("#read .read-game").endswith("Ada 5, Bo 15")
    assert press(client, press(client, page, "Undo my last change"), "Put back what", cell="C2").has("#questions")


def test_what_is_typed_in_a_cell_is_shown_before_it_is_saved(browse, club, ada):
    page = confirm(client := browse(ada), preview(client, club, SNACKS), cell="B2", text="50")
    assert (Pad.objects.count(), "Ada 50" in page.text("#read")) == (0, True)
    assert "No game has been added yet" in page.text(".error")


def test_a_row_a_column_and_a_worksheet_can_be_made_something_else(browse, club, ada):
    client, sheets = browse(ada), [("A", f"{SNACKS} / 2020-01-03,9,4,3"), ("Later", "Date,Ada,Cy / 2021-01-01,1,2")]
    page = press(client, preview(client, club, workbook(*sheets)), "Change the column", cell="D3", column_use="out")
    page = press(client, page, "Change the row", cell="A3", row_use="out")
    page = press(client, page, "Later")
    assert page.text("#tabs [aria-current]") == "Later"
    confirm(client, press(client, page, "Leave this worksheet out"))
    assert totals() == [[5, 6], [9, 4]]


def test_a_sheet_with_no_headings_is_no_dead_end(browse, club, ada):
    client = browse(ada)
    page = press(client, preview(client, club, "Ada,16,1,29,46 / Bo,0,9,4,13"), "Scores begin on this row")
    confirm(client, press(client, page, "Use this date", undated="2020-01-01"))
    assert totals() == [[46, 13]]


def test_the_keepers_choice_of_who_is_who_overrides_the_proposal(browse, club, ada, cy):
    client = browse(ada)
    page = confirm(
        client, preview(client, club, "Date,Ada,Bo,Mum / 2020-01-01,1,2,3"), who={"Mum": member(club, ada).pk}
    )
    assert "Ada would be in this game twice" in page.text("#questions")
    confirm(client, page, who={"Bo": "name", "Mum": member(club, cy).pk})
    assert [seat.player for seat in Pad.objects.get().seats.all()] == [ada, None, cy]


@pytest.mark.parametrize(
    ("button", "more"),
    [
        ("Look again", {"who": {"Snacks": "out"}}),
        ("Look again", {"who": {"Ada": "name", "Bo": "name"}}),
        ("Change the column", {"cell": "D1", "column_use": "out"}),
        ("Change the row", {"cell": "A2", "row_use": "out"}),
        ("Mend it", {"cell": "B2", "text": "50"}),
        ("Leave out", {}),
    ],
    ids=str,
)
def test_a_file_that_has_grown_adds_only_its_new_game_whatever_was_done_the_first_time(browse, club, ada, button, more):
    client = browse(ada)
    confirm(client, press(client, preview(client, club, SNACKS), button, **more))
    before = totals()
    assert "1 game was added" in imported(client, club, f"Our games / {SNACKS} / 2020-01-03,9,4,3").text()
    assert totals() == [*before, [9, 4, 3][: len(before[0])]]


def test_nor_does_it_add_old_games_with_no_memory_of_the_first_time_or_after_corrections(browse, club, ada):
    imported(client := browse(ada), club, SNACKS, who={"Snacks": "out"})
    write(Pad.objects.earliest("ended_at"), ada, 0, 0, 44)
    Pad.objects.filter(day="2020-01-02").update(fingerprint="")
    page = press(client, preview(client, club, SNACKS), "Start afresh")
    assert (page.texts("#read .badge"), page.has("[name=confirm]")) == (["Already there"] * 2, False)


@pytest.mark.parametrize("again", ["2020-01-02,31,8,52", "2020-02-01,30,8,52", ",30,8,52"])
def test_a_game_much_like_one_that_the_club_has_is_asked_about(browse, club, ada, again):
    imported(client := browse(ada), club, "Date,Ada,Bo,Cy / 2020-01-02,30,8,52")
    page = preview(client, club, f"Date,Ada,Bo,Cy / {again}")
    assert ("Ada 30, Bo 8, Cy 52" in page.text("#questions"), page.has("[name=confirm]")) == (True, False)
    assert press(client, page, "It is the same game").text("h1") == "0 games to add"
    assert (
        "Already there" not in press(client, preview(client, club, f"Date,Ada,Bo,Cy / {again}"), "It is another").text()
    )


@pytest.mark.parametrize("language", ["en", "fr"])
def test_whatever_name_we_write_we_read_back_and_know_again(browse, club, ada, language):
    names = [
        "Jo;2",
        "A|B",
        "Lise 👩\u200d💻",
        "\u200fרחל",
        "Total",
        "007",
        "Winner",
        "=1+1",
        "x",
        "Name",
        "6-6",
        "#N/A1",
    ]
    pads.add_past_game(ada, club, date(2019, 1, 1), [(name, 3 * at) for at, name in enumerate(names)])
    client, fresh = browse(ada), club_of(ada, name="Another")
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    for kind in ("csv", "xlsx"):
        download = client.get(f"{club.get_absolute_url()}games.{kind}").content
        page = preview(client, club, download)
        assert (len(page.texts("#read .badge")), len(page.texts("#who option[selected]"))) == (1, 12)
        imported(client, fresh, download)
    assert sorted(games_and_wins(fresh, "all")) == sorted(name.strip("\u200f") for name in names)


def test_the_download_adds_nothing_to_its_own_club_though_two_people_have_one_name(browse, club, ada, bo):
    pads.add_past_game(ada, club, date(2019, 1, 1), [("Ada", 1), ("Bo", 2)])
    members.leave(club, bo)
    pads.add_past_game(ada, club, date(2019, 1, 2), [("Ada", 3), ("Bo", 4)])
    download = browse(ada).get(f"{club.get_absolute_url()}games.csv").content
    assert len(preview(browse(ada), club, download).texts("#read .badge")) == 2


def test_it_asks_about_dates_and_running_totals_and_guesses_neither(browse, club, ada):
    client, text = browse(ada), "Name,6,5 / Ada,1,5 / Bo,2,2 /  / 1/2/2020 / Name,6,5 / Ada,3,9 / Bo,1,1"
    page = press(client, press(client, preview(client, club, text), "running totals"), "Day first: 1 Feb 2020")
    assert "Give one for them" in page.text("#questions")
    page = press(client, page, "Use this date", undated="2999-01-01")
    assert "has not come yet" in page.text("#questions")
    confirm(client, page, undated="2020-03-01")
    assert (totals(), str(Pad.objects.earliest("ended_at").day)) == ([[9, 1], [5, 2]], "2020-02-01")


def test_it_asks_for_a_year_that_is_nowhere_written(browse, club, ada):
    page = preview(client := browse(ada), club, "Date,Ada,Bo / 13 Jan,1,2 / 20 Jan,3,4")
    confirm(client, press(client, page, "Use this year", year=2019))
    assert [str(pad.day) for pad in Pad.objects.order_by("day")] == ["2019-01-13", "2019-01-20"]


def test_a_fault_is_named_in_the_keepers_language(browse, club, ada):
    client = browse(ada)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    assert preview(client, club, "Name,6,5,Total / Ada,9,2,12 / Bo,0,4,4").text("#questions").startswith("Cellule D2")


def test_cells_that_cannot_be_read_at_all_stay_where_they_were_pasted(browse, club, ada):
    page = preview(browse(ada), club, text := "1," * 500)
    assert ("at most 400 columns" in page.text(".error"), page.text("textarea"), Draft.objects.count()) == (
        True,
        text,
        0,
    )


def test_a_second_tab_cannot_confirm_what_it_has_not_seen(browse, club, ada):
    stale = preview(client := browse(ada), club, SNACKS)
    press(client, stale, "Mend it", cell="B2", text="50")
    assert ("Things may have changed" in confirm(client, stale).text(".error"), Pad.objects.count()) == (True, 0)


def test_a_file_is_its_keepers_alone_and_is_not_kept(browse, club, ada, bo, time_machine):
    members.set_keeper(club, ada, member(club, bo).pk, is_keeper=True)
    page = preview(browse(bo), club, SNACKS)
    assert ("no longer here" in confirm(browse(ada), page).text(), Pad.objects.count()) == (True, 0)
    imported(browse(ada), club, SNACKS, who={"Snacks": "out"})
    deletion.delete_account(bo)
    assert (where_stored("Snacks"), [bytes(each.content) for each in Draft.objects.all()]) == (set(), [b""])
    preview(browse(ada), club, SNACKS)
    time_machine.move_to(Draft.objects.latest("pk").made_at + timedelta(days=1, seconds=1))
    housekeeping.tidy()
    assert not Draft.objects.exists()


@pytest.mark.parametrize(("language", "kind"), [("en", "csv"), ("fr", "csv"), ("fr", "xlsx")])
def test_a_clubs_own_download_imports_back_to_the_same_standings(browse, club, ada, bo, cy, guest, mod, language, kind):
    played(club, ada, bo, cy)
    finish_game(lobby.leave(dealt(club, ada, bo, cy), ada))
    with changing(dealt(club, bo, ada, cy)) as table:
        absence.set_stand_in(table, table.seats[0], "handed")
    finish_game(table)
    games.set_void(Ruling(mod, "Cheating"), played(club, cy, ada).game, is_void=True)
    placings.leave_out(club, ada, played(club, cy, bo).game.club_games.get().pk, is_left_out=True)
    mixed = lobby.add_bot(lobby.join(load_table(play.play(club, ada).pk), guest), ada)
    finish_game(lobby.start(mixed, ada))
    pad = start(ada, "Ada", "=Walt", club=club, highest=15, rounds=3)
    fill(pad, [4, 9])
    add_latecomer(pad, "Bo", 9)
    fill(pad, [1, 2, 3], first=2)
    write(pad, ada, 3, 0, 7)
    pads.finish(pad, ada)
    pads.add_past_game(ada, club, date(2019, 1, 13), [("Cy", 3), ("=Walt", 3)])
    pad = start(ada, "Ada", "Bo", "Cy", club=club, rounds=5)
    write(pad, ada, 1, 0, 4, "opener")
    fill(pad, [4, 9, 0])
    add_latecomer(pad, "=Walt", 0)
    fill(pad, [1, 0, 3, 8], first=2)
    pads.set_left(pad, ada, 3, has_left=True)
    fill(pad, [0, 7, 3], first=3)
    pads.set_left(pad, ada, 2, has_left=True)
    fill(pad, [5, 0], [0, 6], first=4)
    members.leave(club, cy)

    client, fresh = browse(ada), club_of(ada, bo, name="Another")
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    download = client.get(f"{club.get_absolute_url()}games.{kind}").content
    assert len(preview(client, club, download).texts("#read .badge")) == 9, "all are already there"
    imported(client, fresh, download)

    def figures(of):
        return sorted((row.member.name, *list(vars(row).values())[1:]) for row in rows(of, "all"))

    assert figures(fresh) == figures(club)
    assert len(figures(club)) == 4


def test_someone_whose_rounds_stop_short_comes_last_and_the_preview_says_so(browse, club, ada):
    page = preview(client := browse(ada), club, "2020-01-01 / Name,6,5,4,Total / Ada,0,9,0,9 / Bo,7,0,4,11 / Cy,3,,,3")
    assert page.text("#read .read-game") == "1 Jan 2020 Ada 9, Bo 11, Cy 3 (left)"
    confirm(client, page)
    assert [seat.place for seat in Pad.objects.get().seats.all()] == [1, 2, 3]


def test_a_choice_that_was_changed_in_a_later_import_stays_changed(browse, club, ada, bo):
    client = browse(ada)
    for day, choice in enumerate(({"Bob": "out"}, {"Bob": member(club, bo).pk}, {}), 1):
        imported(client, club, f"Date,Ada,Cy,Bob / 2020-01-0{day},{10 * day},{11 * day},{day}", who=choice)
    assert games_and_wins(club, "all")["Bo"] == (2, 2)


def test_a_mended_date_and_a_deleted_game_are_remembered_and_a_year_is_not(browse, club, ada):
    client, text = browse(ada), "Date,Ada,Bo / 1 Jan 2009,5,6 / 2 Jan 2019,7,8"
    confirm(client, press(client, preview(client, club, text), "Mend it", cell="A2", text="1 Jan 2019"))
    pads.delete(Pad.objects.get(day="2019-01-02"), ada)
    page = preview(client, club, text)
    assert page.values("#read li", "class") == ["is-there", "is-out"]
    assert press(client, press(client, page, "Put back", last=True), "Add it anyway").text("h1") == "2 games to add"

    top = "Our games / At home / Date,Ada,Bo / "
    confirm(client, press(client, preview(client, club, f"{top}13 Jan,1,2"), "Use this year", year=2018))
    assert "has no year" in preview(client, club, f"{top}12 Jan,3,4").text("#questions")


def test_a_date_that_has_not_come_is_asked_about_at_its_own_cell(browse, club, ada):
    page = preview(browse(ada), club, "Date,Ada,Bo / 2020-01-01,1,2 / 2120-01-08,3,4")
    assert page.text("#questions p") == "Cell A3: 2120-01-08 has not come yet."


def test_a_name_that_is_a_slip_for_a_members_is_offered_as_that(browse, club, ada):
    page = preview(browse(ada), club, "Date,Player,Total / 2020-01-01,Ada,1 / ,Bo,2 / 2020-01-08,Adda,3 / ,Bo,4")
    assert page.texts("#who .field button") == ["Is this Ada? Then link them"]


@pytest.mark.parametrize(
    ("button", "more"),
    [("Change the row", {"cell": "A2", "row_use": "out"}), ("Mend it", {"cell": "A2", "text": "2020-01-20"})],
    ids=["left out", "mended"],
)
def test_a_file_that_grows_at_the_top_adds_only_its_new_game_too(browse, club, ada, button, more):
    client, old = browse(ada), "2020-01-02,7,8 / 2020-01-01,5,6"
    confirm(client, press(client, preview(client, club, f"Date,Ada,Bo / {old}"), button, **more))
    before = totals()
    imported(client, club, f"Date,Ada,Bo / 2020-02-03,19,14 / {old}")
    assert totals() == [*before, [19, 14]]


def test_a_worksheet_that_was_left_out_stays_out_as_it_grows_at_the_top(browse, club, ada):
    client, ours, old = browse(ada), ("Dominoes", SNACKS), "2021-01-02,11,12 / 2021-01-01,21,22"
    page = press(client, preview(client, club, workbook(ours, ("Rummy", f"Date,Ada,Cy / {old}"))), "Rummy")
    confirm(client, press(client, page, "Leave this worksheet out"))
    page = preview(client, club, workbook(ours, ("Rummy", f"Date,Ada,Cy / 2021-01-03,31,32 / {old}")))
    assert page.values("#read li", "class") == ["is-there"] * 2


def test_a_game_whose_name_was_mended_is_known_again_though_it_is_corrected_or_deleted(browse, club, ada):
    client, text = browse(ada), "Date,Player,Total / 2020-01-01,Adda,1 / ,Bo,2"
    confirm(client, press(client, preview(client, club, text), "Mend it", cell="B2", text="Ada"))
    assert preview(client, club, text).values("#read li", "class") == ["is-there"]
    write(Pad.objects.get(), ada, 0, 1, 20)
    assert preview(client, club, text).values("#read li", "class") == ["is-there"]
    pads.delete(Pad.objects.get(), ada)
    assert preview(client, club, text).values("#read li", "class") == ["is-out"]


def test_a_game_that_was_put_back_stays_out_once_it_is_deleted(browse, club, ada):
    client, text = browse(ada), "Date,Ada,Bo / 2020-01-01,5,6"
    page = press(client, preview(client, club, text), "Leave out", last=True)
    for _time in range(2):
        confirm(client, press(client, page, "Put back", last=True))
        pads.delete(Pad.objects.get(), ada)
        page = preview(client, club, text)
        assert page.texts("#read .badge") == ["Deleted earlier"]


def test_a_tab_cannot_confirm_after_as_many_other_changes_or_after_another_import(browse, club, ada):
    client = browse(ada)
    stale = press(client, preview(client, club, SNACKS), "Mend it", cell="B2", text="50")
    press(client, press(client, stale, "Undo my last change"), "Mend it", cell="C3", text="99")
    assert ("Things may have changed" in confirm(client, stale).text(".error"), totals()) == (True, [])

    stale = preview(client, club, SNACKS)
    imported(client, club, "Date,Ada,Bo,Snacks / 2019-03-03,50,60,70", who={"Snacks": "out"})
    assert ("Things may have changed" in confirm(client, stale).text(".error"), totals()) == (True, [[50, 60]])


def test_the_data_download_lists_a_file_only_until_it_is_saved(browse, club, ada):
    page = preview(client := browse(ada), club, SNACKS)
    assert len(client.get("/accounts/data.json").json()["imports_not_yet_saved"]) == 1
    confirm(client, page)
    assert client.get("/accounts/data.json").json()["imports_not_yet_saved"] == []


@pytest.mark.parametrize("name", ["Zebedee", "007007007"])
def test_a_mended_name_is_remembered_until_its_account_is_deleted(browse, club, ada, bo, name):
    client, text = browse(ada), "Date,Ada,Tedd / 2020-01-01,1,2"
    page = press(
        client, preview(client, club, "Date,Player,Total / 2019-01-01,Ada,1 / ,Zeb,2"), "Mend it", cell="B3", text=name
    )
    confirm(client, page, who={name: member(club, bo).pk})
    confirm(client, press(client, preview(client, club, text), "Mend it", cell="C1", text="Ted"))
    assert "Ada 3, Ted 4" in preview(client, club, f"{text} / 2020-01-08,3,4").text("#read")
    assert "games_batch.advice" in where_stored(name)
    deletion.delete_account(bo)
    assert where_stored(name) == set()


def test_a_mend_in_a_second_tab_is_added_to_the_first_ones(browse, club, ada):
    stale = preview(client := browse(ada), club, SNACKS)
    press(client, stale, "Mend it", cell="B2", text="50")
    shown = press(client, stale, "Mend it", cell="B3", text="70").text("#read")
    assert ("Ada 50" in shown, "Ada 70" in shown) == (True, True)
