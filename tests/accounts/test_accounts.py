import re

import pytest
from django.test import Client

from games.accounts.adapter import Adapter
from games.models import Player
from tests.support.cookies import SESSION
from tests.support.pages import Page
from tests.support.tables import PASSWORD, seat_players

pytestmark = pytest.mark.django_db


def sign_up(client, name, url="/accounts/signup/", **more):
    return client.post(url, {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more})


def signs_in(name, password=PASSWORD, **request):
    return Client().post("/accounts/login/", {"login": name, "password": password}, **request).status_code == 302


@pytest.fixture
def mailing(settings):
    settings.EMAIL_URL = "smtp://127.0.0.1"
    settings.LISTENING_URL = "http://127.0.0.1:8000"


def test_a_name_and_password_are_enough_and_people_stay_signed_in(client, mailoutbox):
    response = sign_up(client, "  Mamie   Jo ")
    assert (response.url, Player.objects.get().username, mailoutbox) == ("/", "Mamie Jo", [])
    assert response.cookies[SESSION]["max-age"] == 365 * 24 * 3600
    assert "Hello, Mamie Jo" in client.get("/").text


@pytest.mark.parametrize("twin", ["émile o'hara", "ÉMILE  O’HARA", "E\u0301mile O'Hara"])
def test_a_name_is_one_name_however_it_is_typed(client, twin):
    sign_up(Client(), "Émile O'Hara")
    assert "already has that name" in sign_up(client, twin).text
    assert signs_in(twin)


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("..", "at least one letter"),
        ("a/b", "can have letters"),
        ("<b>", "can have letters"),
        ("Ada\u200b", "can have letters"),
        ("\u3164", "can have letters"),
        ("HENRIETTA", "our bots"),
        ("x" * 25, "at most 24"),
        ("ﷺ" * 3, "at most 24"),
    ],
)
def test_a_bad_name_is_explained(client, name, why):
    assert why in Page(sign_up(client, name)).text(".errorlist")
    assert not Player.objects.exists()


def test_the_loser_of_a_race_for_a_name_is_told(client, ada, monkeypatch):
    monkeypatch.setattr(Adapter, "clean_username", lambda self, name, shallow=False: name)
    assert "already has that name" in sign_up(client, "ADA").text


def test_signing_out_and_changing_a_password(browse, ada):
    client = browse(ada)
    client.post(
        "/accounts/password/change/", {"oldpassword": PASSWORD, "password1": "new straw", "password2": "new straw"}
    )
    assert client.get("/accounts/").status_code == 200
    client.post("/accounts/logout/")
    assert client.get("/accounts/").status_code == 302
    assert (signs_in("ada"), signs_in("ada", "new straw")) == (False, True)


def test_guesses_lock_out_only_that_name_at_that_address(ada, bo):
    for number in range(10):
        assert not signs_in("ADA" if number % 2 else "ada", "guess", HTTP_HOST=f"host{number}.test")
    assert (signs_in("Ada"), signs_in("Bo"), signs_in("Ada", REMOTE_ADDR="127.0.0.2")) == (False, True, True)


def test_the_admin_signs_in_through_the_same_page(client):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"


def test_without_mail_the_reset_page_says_to_ask_the_host(client):
    assert "Ask the person who hosts it" in client.get("/accounts/password/reset/").text


def test_a_password_is_reset_by_a_link_that_ignores_the_host_header(client, mailing, mailoutbox):
    Player.objects.create_user("Ada", PASSWORD, email="ada@example.org")
    client.post("/accounts/password/reset/", {"email": "ada@EXAMPLE.org"}, HTTP_HOST="elsewhere.test")
    (mail,) = mailoutbox
    assert "elsewhere" not in mail.subject + mail.body
    form_url = client.get(re.search(r"http://127.0.0.1:8000(\S+)", mail.body)[1]).url
    client.post(form_url, {"password1": "new straw", "password2": "new straw"})
    assert signs_in("Ada", "new straw")


def test_two_people_may_share_an_address(client, mailing, mailoutbox):
    for name in ("Ada", "Mamie Jo"):
        sign_up(Client(), name, email="home@example.org")
    client.post("/accounts/password/reset/", {"email": "home@example.org"})
    assert sorted("Mamie Jo" in mail.body for mail in mailoutbox) == [False, True]


def test_a_mail_server_that_is_down_is_not_a_crash(client, mailing, monkeypatch):
    Player.objects.create_user("Ada", PASSWORD, email="ada@example.org")
    monkeypatch.setattr("django.core.mail.EmailMessage.send", lambda self: (_ for _ in ()).throw(ConnectionError()))
    assert "cannot send e-mail" in client.post("/accounts/password/reset/", {"email": "ada@example.org"}).text


def test_eight_people_on_one_wifi_sign_up_typos_and_all_and_sit_down(ada, time_machine):
    time_machine.move_to(ada.date_joined, tick=False)
    table = seat_players(ada, preset_name="double_twelve")
    for number in range(7):
        client, name = Client(), f"Cousin {number}"
        for typo in ({"password2": "oops"}, {"username": "Ada"}, {"password1": "egg", "password2": "egg"}):
            assert sign_up(client, name, **typo).status_code == 200
        assert sign_up(client, name).status_code == 302
        assert [signs_in(name, password) for password in ("oops", "oops", PASSWORD)] == [False, False, True]
        client.post(table.game.get_absolute_url(), {"join": ""})
    assert table.game.seats.count() == 8
