"""A browser goes on being who it was."""

from datetime import timedelta
from unittest import mock

import pytest
import time_machine
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts import deletion
from games.hosting import housekeeping
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from tests.support.cookies import LANGUAGE, SESSION
from tests.support.pages import Page
from tests.support.tables import won_by

YEAR = 365 * 24 * 3600
NEW_PASSWORD = {"password1": "new straw", "password2": "new straw"}


def who(client):
    return Page(client.get("/")).text(".whoami")


def later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


@pytest.mark.parametrize("kind", ["guest", "gran", "ada"])
def test_whoever_keeps_coming_stays_signed_in_and_keeps_their_language(request, browse, bo, kind):
    player = request.getfixturevalue(kind)
    won_by(player, bo)
    client = browse(player)
    client.post("/language/", {"language": "fr"})
    for days in (300, 600, 900):
        with later(days):
            housekeeping.tidy()
            response = client.get("/")
            assert Page(response).text(".whoami").startswith(player.name)
            assert [response.cookies[name]["max-age"] for name in (SESSION, LANGUAGE)] == [YEAR, YEAR]
            assert response.cookies[LANGUAGE].value == "fr"
    with later(900 + 366):
        assert who(client) == ""


def test_a_sign_in_is_renewed_once_a_day(browse, ada):
    client = browse(ada)
    with later(1):
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            response = client.get("/")
    assert SESSION not in response.cookies
    assert [query["sql"] for query in queries if query["sql"].startswith("UPDATE")] == []


def test_a_page_is_still_shown_when_the_renewal_cannot_be_stored(browse, ada):
    client = browse(ada)
    with later(1):
        with mock.patch.object(SessionStore, "save", side_effect=UpdateError):
            assert who(client) == "Ada"
        assert SESSION in client.get("/").cookies


@pytest.mark.parametrize("kind", ["guest", "gran", "ada"])
def test_a_look_at_someone_elses_reset_link_signs_nobody_out(request, browse, bo, mod, kind):
    player = request.getfixturevalue(kind)
    client = browse(player)
    page = Page(client.get(players.reset_link(Ruling(mod, "Phoned"), bo), follow=True))
    assert (page.text("h1"), who(client)) == ("Choose a new password", str(player))


@pytest.mark.parametrize(("kind", "afterwards"), [("guest", "Gus (guest)"), ("gran", "Grandma"), ("ada", "Bo")])
def test_using_it_signs_out_only_someone_who_has_a_password_to_come_back_with(
    request, browse, bo, mod, kind, afterwards
):
    client = browse(request.getfixturevalue(kind))
    client.post(client.get(players.reset_link(Ruling(mod, "Phoned"), bo)).url, NEW_PASSWORD, follow=True)
    assert who(client) == afterwards
    assert Client().login(username="Bo", password="new straw")


def test_a_guest_who_resets_their_own_accounts_password_can_bring_their_games(browse, guest, ada, bo, mod):
    won_by(guest, ada)
    client = browse(guest)
    form = client.get(players.reset_link(Ruling(mod, "Phoned"), bo)).url
    (sign_in,) = Page(client.post(form, NEW_PASSWORD, follow=True)).values("main a[href*=login]", "href")
    page = Page(client.post(sign_in, {"login": "Bo", "password": "new straw"}, follow=True))
    assert page.text("h1") == "Bring your games along?"


@pytest.mark.parametrize(("has_carer", "advice"), [(True, "need your personal link"), (False, "Get my personal link")])
def test_signing_out_asks_someone_with_no_password_first(browse, ada, gran, has_carer, advice):
    client = browse(gran)
    if not has_carer:
        deletion.delete_account(ada)
    page = Page(client.get("/accounts/"))
    assert not page.has("button[formaction$='/logout/']")
    assert advice in Page(client.get(*page.values("a[href$='/logout/']", "href"))).text("main")


def test_a_visit_before_the_right_backup_is_restored_loses_nobody(browse, guest, table):
    client, session = browse(guest), Session.objects.get()
    Session.objects.all().delete()
    for path in ("/", "/accounts/", table.game.get_absolute_url()):
        assert SESSION not in client.get(path).cookies
    session.save()
    assert guest.name in Page(client.get("/")).text(".whoami")
    assert client.post("/accounts/logout/").cookies[SESSION].value == ""
