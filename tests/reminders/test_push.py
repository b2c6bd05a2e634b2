"""Web Push: where it will post, and when a subscription ends."""

import logging

import pytest

from games.accounts import people
from games.accounts.deletion import delete_account
from games.models import Reminder, Subscription
from games.reminders import push
from tests.support.clubs import club_of, tonight
from tests.support.pages import Page
from tests.support.programs import wait_for
from tests.support.tables import PASSWORD


@pytest.fixture
def due(ada, gran):
    """Ada and Grandma have a reminder coming."""
    return club_of(ada, gran, **tonight())


def test_it_is_signed_with_the_key_that_the_page_gave_which_follows_from_the_secret_that_backups_hold(
    subscribe, remind, push_service, due, ada, settings
):
    (offered,) = Page(subscribe(ada).get("/reminders/")).values("#push", "data-key")
    settings.PUBLIC_URL = "https://localhost:8443"
    remind()
    assert (push_service.got[0].sender, push_service.got[0].subject) == (offered, "mailto:chickenfoot@example.org")
    settings.SECRET_KEY = "another site's"
    assert push.public_key() != offered


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://web.push.apple.com/QGuQ",
        "https://wns2-par02p.notify.windows.com/w/?token=BQ%2b",
        "https://updates.push.services.mozilla.com:443/wpush/v2/g",
    ],
)
def test_the_known_services_are_taken(browse, push_service, ada, endpoint):
    browse(ada).post("/reminders/", {**push_service.browser("Ada"), "endpoint": endpoint})
    assert Subscription.objects.get().endpoint == endpoint


@pytest.mark.parametrize(
    "changed",
    [
        *(
            {"endpoint": endpoint}
            for endpoint in (
                "http://fcm.googleapis.com/a",
                "https://fcm.googleapis.com:8443/a",
                "https://fcm.googleapis.com.example.test/a",
                "https://fcm.googleapis.com@example.test/a",
                "https://example.test/.push.apple.com/a",
                "https://notpush.apple.com/a",
                "https://fcm.googleapis.com/a\r\nHost: b",
                "https://fcm.googleapis.com/" + "a" * 2000,
            )
        ),
        {"p256dh": "B" * 87},
        {"auth": "short"},
    ],
)
def test_any_other_address_or_a_bad_key_is_refused(browse, push_service, ada, changed):
    answer = browse(ada).post("/reminders/", {**push_service.browser("Ada"), **changed}, follow=True)
    assert ("does not know" in answer.text, Subscription.objects.exists()) == (True, False)


def test_the_address_is_checked_again_on_sending(subscribe, remind, due, ada):
    subscribe(ada)
    Subscription.objects.update(endpoint="https://example.test/a")
    assert (remind(), Subscription.objects.exists()) == ([], False)


@pytest.mark.parametrize(("status", "is_kept"), [(404, False), (410, False), (307, True), (429, True), (500, True)])
def test_only_a_service_that_says_it_is_gone_ends_it_and_no_redirect_is_followed(
    subscribe, remind, push_service, due, ada, caplog, status, is_kept
):
    subscribe(ada)
    push_service.status = status
    with caplog.at_level(logging.WARNING):
        assert (len(remind()), Subscription.objects.exists()) == (1, is_kept)
    assert (str(status) in caplog.text, "/send/" in caplog.text) == (is_kept, False)


def test_a_service_that_hangs_is_given_up_on(subscribe, remind, push_service, due, ada, monkeypatch, caplog):
    monkeypatch.setattr(push, "TIMEOUT_SECONDS", 0.3)
    subscribe(ada)
    push_service.answering.clear()
    remind()
    assert ("did not reach" in caplog.text, Subscription.objects.exists()) == (True, True)


@pytest.mark.parametrize("how", ["stop", "sign out", "new link", "deleted"])
def test_it_ends_with_the_browsers_sign_in(subscribe, remind, due, ada, gran, how):
    client = subscribe(gran)
    {
        "stop": lambda: client.post("/reminders/", {"stop": ""}),
        "sign out": lambda: client.post("/accounts/logout/"),
        "new link": lambda: people.replace_link(ada, gran),
        "deleted": lambda: delete_account(gran),
    }[how]()
    assert (remind(), Subscription.objects.exists()) == ([], False)


def test_it_outlasts_a_change_of_password_on_that_browser_and_is_in_the_download(subscribe, remind, due, ada):
    client, new = subscribe(ada), "oats and millet"
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, "password1": new, "password2": new})
    assert (len(remind()), Page(client.get("/reminders/")).has("#subscribed")) == (1, True)
    mine = client.get("/accounts/data.json").json()["reminders"]
    assert (len(mine["browsers"]), [each["about"] for each in mine["sent"]]) == (1, ["night"])


def test_the_running_site_sends_them_and_play_goes_on_while_the_service_hangs(
    quick_beats, site, subscribe, push_service, table, ada, bo, gran
):
    push_service.answering.clear()
    subscribe(gran)
    club_of(ada, gran, **tonight())
    wait_for(lambda: push_service.got)
    seat = site.sit(table, bo)
    seat.send("move", "6-2@6-6")
    assert seat.until(lambda page: len(page.board) == 2)
    assert (push_service.answering.is_set(), Reminder.objects.count()) == (False, 1)
