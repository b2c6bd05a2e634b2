"""A change of address, the site's own cookies, and forms that do not say where they came from."""

from urllib.parse import urlsplit

import pytest
from django.test import Client

from games.players.services import make_guest
from tests.support.cookies import CSRF, LANGUAGE, SESSION
from tests.support.devices import code_from, whoami
from tests.support.pages import Page
from tests.support.tables import fresh, seat_players

NEW = "https://hens.example.org"


@pytest.fixture
def moved(db, settings):
    """A browser's cookies for the new address."""
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = NEW, ["hens.example.org", "127.0.0.1"]
    settings.SECURE_SSL_REDIRECT, settings.SECURE_SSL_HOST = True, "hens.example.org"
    return Client(HTTP_HOST="hens.example.org")


def arrive(new, response):
    assert response.url.startswith(f"{NEW}/moved/?")
    return new.get(urlsplit(response.url)._replace(scheme="", netloc="").geturl(), secure=True)


def name_at(new):
    return Page(new.get("/", secure=True)).text(".whoami")


@pytest.mark.parametrize(("old", "secure"), [("192.168.1.9:8000", False), ("127.0.0.1", False), ("old.test", True)])
def test_the_old_address_hands_a_browser_over_once_and_a_sign_out_holds_for_both(browse, guest, moved, old, secure):
    client = browse(guest)
    client.cookies[LANGUAGE] = "fr"
    sent = client.get("/history/?page=1", HTTP_HOST=old, secure=secure)
    assert (arrive(moved, sent).url, name_at(moved)) == ("/history/?page=1", "Gus (invité)")
    arrive(copier := Client(HTTP_HOST="hens.example.org"), sent)
    assert name_at(copier) == ""
    moved.post("/accounts/logout/", secure=True)
    assert "code=" not in client.get("/", HTTP_HOST=old, secure=secure).url


def test_a_visitor_is_sent_on_and_never_to_another_site(moved):
    assert arrive(moved, Client().get("/rules/", HTTP_HOST="old.test")).url == "/rules/"
    for elsewhere in ("//elsewhere.test/", "https://elsewhere.test/", "/\\elsewhere.test"):
        assert moved.get("/moved/", {"next": elsewhere}, secure=True).url == "/"
    assert Client().get("/moved/", HTTP_HOST="old.test", secure=True).status_code == 400, "so that there is no circle"


def test_whoever_is_signed_in_at_the_new_address_is_asked_first(browse, guest, moved):
    moved.force_login(make_guest("Flo"))
    asking = arrive(moved, browse(guest).get("/rules/", HTTP_HOST="old.test")).url
    assert name_at(moved) == "Flo (guest)"
    assert (moved.post(asking, secure=True).url, name_at(moved)) == ("/rules/", "Gus (guest)")


def test_a_sign_in_from_before_the_upgrade_is_taken_up_with_its_language_and_open_forms(browse, ada, guest):
    table, token = seat_players(ada), "a" * 32
    client = Client(enforce_csrf_checks=True)
    client.cookies.load(
        {"sessionid": browse(guest).cookies[SESSION].value, "csrftoken": token, "django_language": "fr"}
    )
    response = client.post(table.game.get_absolute_url(), {"join": "", "csrfmiddlewaretoken": token})
    assert (fresh(table).seats[1].player, set(response.cookies)) == (guest, {SESSION, CSRF, LANGUAGE})
    assert response.cookies[SESSION]["httponly"]
    client.cookies["sessionid"] = "another-programs-session"
    assert whoami(client) == "Gus (invité)"


def test_another_programs_cookies_are_neither_read_nor_changed(db):
    theirs = {"sessionid": "a" * 32, "csrftoken": "short", "django_language": "fr", "messages": "theirs"}
    (client := Client()).cookies.load(theirs)
    client.post("/", {"quick": ""})
    assert whoami(client) == "Visitor (guest)"
    client.post("/games/find/", {"code": "wrong"}, follow=True)
    client.post("/accounts/logout/")
    assert {name: morsel.value for name, morsel in client.cookies.items() if "chickenfoot_" not in name} == theirs


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 302),
        ({"Origin": "null"}, 302),
        ({"Origin": "null", "Sec-Fetch-Site": "same-origin"}, 302),
        ({"Origin": "null", "Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "https://elsewhere.test"}, 403),
        ({"Referer": "https://elsewhere.test/"}, 403),
    ],
)
def test_a_form_needs_its_token_and_no_referrer(db, headers, status):
    client = Client(enforce_csrf_checks=True, headers=headers)
    (token, *_) = Page(client.get("/", secure=True)).values("[name=csrfmiddlewaretoken]")
    assert client.post("/", {"quick": ""}, secure=True).status_code == 403
    assert client.post("/", {"quick": "", "csrfmiddlewaretoken": token}, secure=True).status_code == status


def test_a_stale_form_of_ours_is_sent_again_in_one_tap_and_nobody_elses_is(ada):
    url, typed = seat_players(ada).game.get_absolute_url(), {"guest_name": '"Gus"', "csrfmiddlewaretoken": "a" * 32}
    client = Client(enforce_csrf_checks=True)
    for origin, fields in (("null", typed), ("http://elsewhere.test", typed), ("http://testserver", {"password": "x"})):
        assert Page(client.post(url, fields, HTTP_ORIGIN=origin)).values("a#again", "href") == [url]
    page = Page(client.post(url, typed, HTTP_ORIGIN="http://testserver"))
    again = dict(zip(page.values("#again input", "name"), page.values("#again input"), strict=True))
    assert again["guest_name"] == '"Gus"'
    assert client.post(url, again | {"guest_name": "Gus"}).url == url


def test_a_code_that_was_shown_still_takes_a_tap_and_a_form_leads_back_to_its_page(browse, guest, settings):
    code = code_from(browse(guest))
    (other := Client()).get("/moved/", {"code": code}, follow=True)
    assert whoami(other) == ""
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = NEW, ["hens.example.org"]
    sent = Client().post("/language/", HTTP_HOST="old.test", HTTP_REFERER="http://old.test/rules/")
    assert sent.url == f"{NEW}/moved/?next=%2Frules%2F"
