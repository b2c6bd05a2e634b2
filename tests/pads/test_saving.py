"""An import is saved in steps, and is seen whole or not at all."""

import threading
from datetime import date, timedelta

import httpx
import pytest
from django.db import connection
from django.utils import timezone

from games.accounts import deletion
from games.accounts.download import everything_about
from games.clubs.services import members
from games.hosting import housekeeping
from games.models import Batch, ClubGame, Member, Pad, PadSeat, Placing
from games.models.imports import GIVEN_UP_AFTER
from games.pads.services import imported as writing
from games.pads.services import imports
from tests.support.clubs import club_of, games_and_wins, member
from tests.support.cookies import CSRF, SESSION
from tests.support.imports import confirm, fields, imported, preview
from tests.support.pages import Page
from tests.support.programs import wait_for


def season(games):
    return "Date,Ada,Bo,Walt" + "".join(f" / {date(2001, 1, 1) + timedelta(n)},9,{n},50" for n in range(games))


def rows_left():
    return [model._base_manager.count() for model in (Batch, Pad, PadSeat, ClubGame, Placing)]


@pytest.fixture
def seen(browse, club, ada, bo):
    """All that anyone could see of the club's games."""

    def seen():
        pages = ("", "standings/?period=all", "games/?period=all", "records/?period=all", "champions/", "names/")
        paths = [
            *(club.get_absolute_url() + page for page in pages),
            f"/pads/new/?club={club.code}",
            "/pads/",
            "/history/",
        ]
        downloads = [browse(ada).get(path).text for path in (f"{club.get_absolute_url()}games.csv", "/history.csv")]
        return (
            [Page(browse(ada).get(path)).text("main") for path in paths],
            downloads,
            everything_about(bo)["score_pads"],
        )

    return seen


def after_each_step(monkeypatch, then):
    store = writing.store
    monkeypatch.setattr(writing, "store", lambda made: (store(made), then()))


def test_nothing_shows_until_the_last_step_or_after_the_first_of_undoing(browse, club, ada, seen, monkeypatch):
    before, meanwhile = seen(), []
    after_each_step(monkeypatch, lambda: meanwhile.append((Pad._base_manager.count() > 0, seen())))
    imported(browse(ada), club, season(15))
    assert (len(meanwhile) > 1, meanwhile) == (True, [(True, before)] * len(meanwhile))
    assert games_and_wins(club, "all")["Walt"] == (15, 0)

    monkeypatch.setattr(imports, "sweep", lambda most: False)
    imports.undo(club, ada, club.imports.get().pk)
    club.amendments.get(kind="deleted", games=15).delete()  # Which is meant to show.
    assert (Pad._base_manager.count(), seen()) == (15, before)


@pytest.mark.parametrize("change", ["deleted", "no longer keeper", "fault"])
def test_a_change_or_a_fault_part_way_adds_nothing_and_says_so(browse, club, ada, bo, cy, monkeypatch, change):
    members.set_keeper(club, ada, member(club, cy).pk, is_keeper=True)
    changes = {
        "deleted": lambda: deletion.delete_account(bo),
        "no longer keeper": lambda: members.set_keeper(club, cy, member(club, ada).pk, is_keeper=False),
        "fault": lambda: 1 / (Pad._base_manager.count() <= 10),
    }
    client, page = browse(ada), preview(browse(ada), club, season(15))
    with monkeypatch.context() as patch:
        after_each_step(patch, changes[change])
        client.post(address := page.values("#preview", "action")[0], {**fields(page), "confirm": ""})
    assert (rows_left(), Member.objects.filter(player=None).count()) == ([0] * 5, 0)
    members.set_keeper(club, cy, member(club, ada).pk, is_keeper=True)
    page = Page(client.get(address))
    assert "No game was added" in page.text(".error")
    assert "15 games were added" in confirm(client, page).text()


@pytest.mark.django_db(transaction=True)
def test_a_large_import_shows_its_progress_and_holds_off_another(browse, club, ada, monkeypatch):
    client, go_on = browse(ada), threading.Event()
    prepare = writing.Writer.prepare

    def wait_after_one_step(writer, planned):
        if planned.game.date.day == 11:
            go_on.wait(20)
        return prepare(writer, planned)

    monkeypatch.setattr(writing.Writer, "prepare", wait_after_one_step)
    page = preview(client, club, season(imports.QUICK + 1))
    assert confirm(client, page).has("#saving")
    wait_for(lambda: confirm(client, page).text("#saving label") == f"10 of {imports.QUICK + 1}")
    assert "Another import is being saved" in imported(client, club, season(2)).text(".error")
    go_on.set()
    wait_for(lambda: "games were added" in confirm(client, page).text())
    wait_for(lambda: not any(thread.name == "import" for thread in threading.enumerate()))
    assert Pad.objects.count() == imports.QUICK + 1


def test_a_server_that_is_killed_part_way_has_added_nothing(served, browse, club, ada, seen):
    client, before = browse(ada), seen()
    page = preview(client, club, season(1500))
    cookies = {SESSION: client.cookies[SESSION].value}
    with httpx.Client(base_url=served.url, cookies=cookies, trust_env=False, timeout=60) as browser:
        token = browser.get("/pads/new/").cookies[CSRF]
        browser.post(
            page.values("#preview", "action")[0], data={**fields(page), "csrfmiddlewaretoken": token, "confirm": ""}
        )
    wait_for(Pad._base_manager.exists)
    served.kill()
    assert (0 < Pad._base_manager.count() < 1500, seen()) == (True, before)

    Batch.objects.update(touched_at=timezone.now() - GIVEN_UP_AFTER)
    while housekeeping.tidy():
        pass
    assert (rows_left(), client.get(page.values("#preview", "action")[0]).status_code) == ([0] * 5, 200)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("page", ["", "champions/", "records/?period=all", "games.csv"])
def test_a_page_that_is_half_read_as_an_import_is_undone_is_whole(browse, club, ada, page):
    """Another worker undoes it just before one of the page's queries, each in turn."""
    client, path = browse(ada), club.get_absolute_url() + page

    def shown():
        response = client.get(path)
        return Page(response).text("main") or response.text

    def undo():
        imports.undo(club, ada, club.imports.get().pk)
        connection.close()

    def before_a_query(execute, *query):
        if next(countdown) == 0:
            (worker := threading.Thread(target=undo)).start()
            worker.join()
        return execute(*query)

    without, text = shown(), "2001-01-01 / Name,6,5,Total / Walt,1,0,1 / Ada,5,4,9 /  / Walt,0,2,2 / Ada,7,1,8"
    for position in range(99):
        imported(client, club, text)
        whole, countdown = shown(), iter(range(position, -999, -1))
        with connection.execute_wrapper(before_a_query):
            assert shown() in (whole, without)
        if club.imports.exists():
            break
    assert (position > 3, whole != without) == (True, True)


def test_undoing_one_import_takes_no_name_from_another_that_is_being_saved(browse, club, ada, monkeypatch):
    imported(browse(ada), club, "Date,Ada,Walt / 1999-01-01,1,2")
    first = club.imports.get().pk
    monkeypatch.setattr(imports, "sweep", lambda most: False)
    monkeypatch.setattr(imports, "_stepping", threading.RLock())  # One thread stands for two workers.
    after_each_step(monkeypatch, lambda: imports.undo(club, ada, first))
    assert "No game was added" in imported(browse(ada), club, season(5)).text(".error")


def test_a_club_that_is_deleted_leaves_no_game_of_an_undone_import(browse, ada, monkeypatch):
    imported(browse(ada), club := club_of(ada), season(5))
    monkeypatch.setattr(imports, "sweep", lambda most: False)
    imports.undo(club, ada, club.imports.get().pk)
    members.leave(club, ada)
    assert rows_left() == [0] * 5
