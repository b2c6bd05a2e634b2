"""Asking for reminders in a browser, and following one."""

import json

from playwright.sync_api import expect

from games.clubs.services import play
from games.models import Mailbox, Subscription
from tests.browser.visitors import PHONE, expect_status

# Chromium's own would call its maker's service.
SUBSCRIBE = """Notification.requestPermission = async () => "granted";
    PushManager.prototype.getSubscription = async () => null;
    PushManager.prototype.subscribe = async () => ({ toJSON: () => (%s) });"""


def test_one_tap_subscribes_and_the_worker_shows_what_is_pushed(site, visitors, push_service, ada):
    given = push_service.browser("Ada")
    page = visitors.open(site, "/rules/", ada, host="localhost", permissions=["notifications"])
    page.add_init_script(SUBSCRIBE % json.dumps({"endpoint": given.pop("endpoint"), "keys": given}))
    page.goto("/reminders/")
    page.get_by_role("button", name="Remind me on this device").click()
    expect(page.locator("#subscribed")).to_be_visible()
    assert Subscription.objects.get().auth == given["auth"]

    (worker,) = page.context.service_workers
    shown = worker.evaluate(
        """(data) => new Promise((shown) => {
            registration.showNotification = async (title, options) => shown([title, options.body, options.data]);
            dispatchEvent(Object.assign(new PushEvent("push", { data }), { waitUntil() {} })); })""",
        json.dumps({"title": "Your turn", "body": "Come", "path": "/?go"}),
    )
    assert shown == ["Your turn", "Come", "/?go"]


def test_where_push_cannot_work_the_page_says_so_and_offers_mail(site, visitors, ada, settings):
    settings.EMAIL_URL = "smtp://mail.test"
    page = visitors.open(site, "/reminders/", ada, PHONE)
    expect(page.locator("#cannot")).to_be_visible()
    expect(page.locator("#subscribe")).to_be_hidden()
    expect(page.get_by_role("button", name="Remind me by e-mail")).to_be_visible()


def test_the_link_in_a_mail_stops_them_with_no_other_tap(site, visitors, ada):
    mailbox = Mailbox.objects.create(player=ada, address="ada@example.org", is_on=True)
    page = visitors.open(site, f"/reminders/mail/{mailbox.token}/stop/")
    expect(page.locator(".message")).to_have_text("No more reminders will go to ada@example.org.")


def test_a_reminder_leads_straight_to_a_seat_but_only_while_someone_is_waiting(site, visitors, club, ada, bo):
    page = visitors.open(site, "/?go", bo, PHONE)
    expect(page).to_have_url("/")
    assert not bo.seats.exists()
    play.play(club, ada)
    page.goto("/?go")
    expect_status(page, "waiting")
    expect(page.locator(".sitters")).to_contain_text("Bo")
