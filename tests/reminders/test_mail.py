"""Reminders by mail, for a device that cannot take a push."""

import pytest
from django.test import Client

from games.accounts.deletion import delete_account
from games.models import Mailbox, Reminder
from tests.support.clubs import club_of, tonight
from tests.support.mail import give_address, link_in
from tests.support.pages import Page


@pytest.fixture
def due(ada, gran, settings):
    settings.EMAIL_URL, settings.PUBLIC_URL = "smtp://mail.test", "http://testserver"
    return club_of(ada, gran, **tonight())


def ask(client, address):
    return client.post("/reminders/", {"mail": "", "address": address}, follow=True)


def test_someone_with_no_password_gets_them_once_the_address_has_agreed(browse, remind, mailoutbox, due, gran):
    assert "tap the link" in ask(browse(gran), "Ruth@Example.org").text
    (question,) = mailoutbox
    browse().get(link_in(question))
    remind()
    assert len(mailoutbox) == 1, "opening the link is not agreeing"
    browse().post(link_in(question), {"start": ""})
    remind()
    assert (mailoutbox[1].to, mailoutbox[1].subject) == (["ruth@example.org"], "Game night is soon")
    gran.refresh_from_db()
    assert gran.email == "", "it resets no password"


def test_a_confirmed_address_needs_no_asking_and_one_post_with_no_cookie_stops_them(
    browse, remind, mailoutbox, due, ada
):
    give_address(ada, "ada@example.org")
    ask(browse(ada), "ada@example.org")
    remind()
    (mail,) = mailoutbox
    stop = mail.extra_headers["List-Unsubscribe"].strip("<>")
    assert stop in mail.body
    Client(enforce_csrf_checks=True).post(stop, {"List-Unsubscribe": "One-Click"})
    Reminder.objects.all().delete()
    remind()
    assert len(mailoutbox) == 1


def test_one_address_cannot_agree_for_another(browse, mailoutbox, due, gran):
    ask(browse(gran), "mine@example.org"), ask(browse(gran), "stranger@example.org")
    assert browse().post(link_in(mailoutbox[0]), {"start": ""}).status_code == 404
    assert Mailbox.objects.get().token not in browse(gran).get("/reminders/").text


def test_asking_is_limited(browse, mailoutbox, due, gran):
    answers = [ask(browse(gran), f"{number}@example.org") for number in range(4)]
    assert (len(mailoutbox), "Too many" in answers[-1].text) == (3, True)


def test_it_is_not_offered_to_a_child_or_by_a_site_with_no_mail(browse, due, gran, kid, settings):
    assert [Page(browse(each).get("/reminders/")).has("#mail") for each in (gran, kid)] == [True, False]
    ask(browse(kid), "tom@example.org")
    settings.EMAIL_URL = ""
    assert not Page(ask(browse(gran), "ruth@example.org")).has("#mail")
    assert not Mailbox.objects.exists()


def test_the_address_goes_with_the_account(browse, due, gran):
    ask(browse(gran), "ruth@example.org")
    delete_account(gran)
    assert not Mailbox.objects.exists()
