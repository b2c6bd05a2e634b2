"""From a file to a club's standings."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.clubs.services import members, placings, play
from games.models import Pad, Player
from games.moderation.services import games
from games.moderation.services.rulings import Ruling
from games.pads.services import pads
from games.tables.changes import changing
from games.tables.play import absence
from games.tables.seating import lobby
from games.tables.snapshot import load_table
from tests.sheets.test_reader import CLEAN, SAMPLES
from tests.support.clubs import club_of, dealt, games_and_wins, member, played, rows
from tests.support.pads import add_latecomer, fill, start, write
from tests.support.pages import Page
from tests.support.tables import finish_game


def preview(client, club, content, **more):
    form = {"pasted": content} if isinstance(content, str) else {"file": SimpleUploadedFile("scores", content)}
    return Page(client.post(f"{club.get_absolute_url()}import/", {**form, **more}))


def confirm(client, club, page, **more):
    form = {name: page.values(f"[name={name}]")[0] or "" for name in ("packed", "dates")}
    for select in page.tree.css("select"):
        form[select.attributes["name"]] = next((each.attributes["value"] for each in select.css("[selected]")), "")
    return Page(client.post(f"{club.get_absolute_url()}import/", {**form, "confirm": "", **more}, follow=True))


@pytest.mark.parametrize("sample", CLEAN)
def test_nothing_is_saved_until_it_is_confirmed_and_the_same_games_again_add_nothing(browse, ada, sample):
    zoe, walt = Player.objects.create_user("Zoe"), Player.objects.create_user("Walt")
    club, client = club_of(ada, zoe, walt), browse(ada)
    page = preview(client, club, (SAMPLES / sample).read_bytes())
    assert (len(page.texts("#read li")), sorted(page.texts("option[selected]"))) == (3, ["Walt", "Zoe"])
    assert (Pad.objects.count(), club.members.count()) == (0, 3)
    assert "3 games were added" in confirm(client, club, page).text()
    assert games_and_wins(club, "2019") == {
        "Noor": (3, 2),
        "Zoe": (3, 0),
        "Walt": (2, 0),
        "O'Neil": (2, 1),
        "Tiago": (2, 0),
        "Hana": (1, 0),
    }
    assert len(Page(browse(zoe).get("/history/")).texts(".games li")) == 3

    assert "0 games were added" in confirm(client, club, page).text()
    again = preview(client, club, (SAMPLES / "season-french-excel.csv").read_bytes())
    assert (len(again.texts("#read .badge")), again.has("[name=confirm]")) == (3, False)


def test_an_import_is_undone_whole(browse, club, ada, bo):
    played(club, ada, bo)
    client, before = browse(ada), (games_and_wins(club, "all"), club.members.count())
    confirm(client, club, preview(client, club, (SAMPLES / "paper.csv").read_bytes()))
    client.post(f"{club.get_absolute_url()}import/", {"undo": club.imports.get().pk})
    assert (games_and_wins(club, "all"), club.members.count(), Pad.objects.count()) == (*before, 0)


def test_the_keepers_choice_of_who_is_who_overrides_the_proposal(browse, club, ada, cy):
    client = browse(ada)
    page = preview(client, club, "Date\tAda\tBo\tMum\n2020-01-01\t1\t2\t3")
    assert "twice" in confirm(client, club, page, name2=member(club, ada).pk).text(".error")
    confirm(client, club, page, name1="", name2=member(club, cy).pk)
    assert [seat.player for seat in Pad.objects.get().seats.all()] == [ada, None, cy]


def test_a_column_that_is_no_player_and_a_row_that_is_no_game_can_be_left_out(browse, club, ada):
    client = browse(ada)
    page = preview(client, club, "Date,Ada,Grandpa Bo,Snacks\n2020-01-01,5,6,1\n2020-01-02,7,8,2")
    assert page.texts(".field .help") == ["That is a guess. Please check it."]
    confirm(client, club, page, name2="skip", skip=[0])
    assert [seat.total for seat in Pad.objects.get().seats.all()] == [7, 8]


def test_the_download_adds_nothing_to_its_own_club_though_two_people_have_one_name(browse, club, ada, bo):
    pads.add_past_game(ada, club, date(2019, 1, 1), [("Ada", 1), ("Bo", 2)])
    members.leave(club, bo)
    pads.add_past_game(ada, club, date(2019, 1, 2), [("Ada", 3), ("Bo", 4)])
    download = browse(ada).get(f"{club.get_absolute_url()}games.csv").content
    assert len(preview(browse(ada), club, download).texts("#read .badge")) == 2


def test_it_asks_about_dates_and_running_totals_and_guesses_neither(browse, club, ada):
    client, text = browse(ada), "1/2/2020\nName,6,5\nAda,1,5\nBo,2,2\n\nName,6,5\nAda,0,9\nBo,1,1"
    assert preview(client, club, text).values("button[name=dates]") == ["dmy", "mdy"]
    page = preview(client, club, text, dates="dmy")
    assert (page.texts("#read li > span"), page.has("[name=are_running]")) == (
        ["2020-02-01 Ada 6, Bo 4", "No date Ada 9, Bo 2"],
        True,
    )
    assert "Give one for them" in confirm(client, club, page).text(".error")
    assert not Pad.objects.exists()
    confirm(client, club, page, undated="2020-03-01", are_running="on")
    assert [[seat.total for seat in pad.seats.all()] for pad in Pad.objects.order_by("ended_at")] == [[5, 2], [9, 1]]


def test_a_fault_is_named_in_the_keepers_language_and_what_was_pasted_is_kept(browse, club, ada):
    client, text = browse(ada), "Name,6,5,Total\nAda,9,2,12\nBo,0,4,4"
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    page = preview(client, club, text)
    assert (page.text(".error").startswith("Ligne 2"), page.text("textarea")) == (True, " ".join(text.split()))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_clubs_own_download_imports_back_to_the_same_standings(browse, club, ada, bo, cy, guest, mod, language):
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
    members.leave(club, cy)

    client, fresh = browse(ada), club_of(ada, bo, name="Another")
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    download = client.get(f"{club.get_absolute_url()}games.csv").content
    assert len(preview(client, club, download).texts("#read .badge")) == 8, "all are already there"
    confirm(client, fresh, preview(client, fresh, download))

    def figures(of):
        return sorted((row.member.name, *list(vars(row).values())[1:]) for row in rows(of, "all"))

    assert figures(fresh) == figures(club)
    assert len(figures(club)) == 4


def test_someone_whose_rounds_stop_short_comes_last_and_the_preview_says_so(browse, club, ada):
    client = browse(ada)
    page = preview(client, club, "2020-01-01\nName,6,5,4,Total\nAda,0,9,0,9\nBo,7,0,4,11\nCy,3,,,3")
    assert (page.text("#read li > span"), page.has("#empty-zeros")) == ("2020-01-01 Ada 9, Bo 11, Cy 3 (left)", False)
    confirm(client, club, page)
    assert [seat.place for seat in Pad.objects.get().seats.all()] == [1, 2, 3]
    assert preview(client, club, "Name,6,5,Total\nAda,,9,9\nBo,7,,7").has("#empty-zeros")
