"""An e-mail address does nothing until it is confirmed."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts import addresses
from games.common import rate_limits
from games.models import Player
from tests.support.mail import give_address, link_in
from tests.support.pages import Page
from tests.support.programs import free_port
from tests.support.stored import where_stored
from tests.support.tables import PASSWORD

SIGN_UP = {"username": "Zelda", "password1": PASSWORD, "password2": PASSWORD, "email": "Quill@example.org"}


@pytest.fixture
def resets(db, settings, mailoutbox):
    """Whether asking for a reset sends one to this address."""
    settings.EMAIL_URL, settings.PUBLIC_URL = "smtp://127.0.0.1", "http://testserver"

    def resets(address):
        before = len(mailoutbox)
        Client().post("/accounts/password/reset/", {"email": address})
        return [mail.to for mail in mailoutbox[before:]] == [[address]]

    return resets


@pytest.mark.parametrize("was_guest", [False, True])
def test_one_given_at_sign_up_resets_nothing_until_its_link_is_tapped(browse, guest, resets, mailoutbox, was_guest):
    browse(guest if was_guest else None).post("/accounts/signup/", SIGN_UP)
    (mail,) = mailoutbox
    Client().get(link_in(mail))
    assert (mail.to, resets("quill@example.org")) == (["quill@example.org"], False)
    assert [Client().post(link_in(mail)).status_code for _ in range(2)] == [302, 404]
    assert resets("quill@example.org")


def test_a_change_takes_the_password_and_the_old_one_works_until_it_is_confirmed(browse, ada, resets, mailoutbox):
    give_address(ada, "old@example.org")
    client = browse(ada)
    assert "not your password" in client.post("/accounts/", {"email": "new@example.org", "password": "guess"}).text
    for address in ("slip@example.org", "new@example.org"):
        client.post("/accounts/", {"email": address, "password": PASSWORD})
    slip, new = map(link_in, mailoutbox)
    assert (Client().post(slip).status_code, resets("old@example.org"), resets("new@example.org")) == (404, True, False)
    Client().post(new)
    assert (resets("old@example.org"), resets("new@example.org")) == (False, True)
    client.post("/accounts/", {"email": "", "password": PASSWORD})
    assert where_stored("@example.org") == set()


@pytest.mark.parametrize("end", ["time", "password"])
def test_the_link_ends(browse, resets, mailoutbox, time_machine, end):
    (client := browse()).post("/accounts/signup/", SIGN_UP)
    if end == "time":
        time_machine.move_to(timezone.now() + addresses.LINK_LASTS + timedelta(minutes=1))
    else:
        client.post(
            "/accounts/password/change/", {"oldpassword": PASSWORD, "password1": "new straw", "password2": "new straw"}
        )
    assert Client().post(link_in(mailoutbox[0])).status_code == 404


def test_an_inbox_cannot_be_flooded(browse, resets, mailoutbox):
    (client := browse()).post("/accounts/signup/", SIGN_UP)
    for _ in range(10):
        page = Page(client.post("/accounts/", {"mail_again": ""}, follow=True))
    assert (len(mailoutbox), "Too many" in page.text(".message")) == (rate_limits.MAILS_AN_HOUR, True)
    for number in range(12):
        Client().post("/accounts/signup/", {**SIGN_UP, "username": f"Zelda {number}"})
    assert len(mailoutbox) == 3 * rate_limits.MAILS_AN_HOUR


def test_signing_up_works_while_mail_is_down_and_the_address_is_kept(browse, resets, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    (client := browse()).post("/accounts/signup/", SIGN_UP)
    assert "could not be sent" in client.get("/").text
    assert Page(client.get("/accounts/")).has("#unconfirmed")
    client.post("/accounts/delete/", {"password": PASSWORD, "is_sure": "on"})
    assert (Player.objects.get().is_deleted, where_stored("quill")) == (True, set())


def test_a_mail_password_that_cannot_be_sent_reaches_no_log(browse, ada, boss, resets, monkeypatch, caplog):
    give_address(ada, "ada@example.org")
    monkeypatch.setattr("django.core.mail.EmailMessage.send", lambda *_, **__: "hens:Sécret".encode("ascii"))
    browse().post("/accounts/signup/", SIGN_UP)
    assert "cannot send e-mail" in browse().post("/accounts/password/reset/", {"email": "ada@example.org"}).text
    assert "with accents" in browse(boss).post("/admin/host/", {"mail": "", "address": "ada@example.org"}).text
    assert (caplog.text.count("ordinal not in range"), "cret" in caplog.text) == (3, False)
