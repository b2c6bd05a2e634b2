"""Who runs the site, what it keeps, and the host's banner."""

import pytest

from games.hosting.services import change_site
from games.models import LogEntry, Site
from tests.support.pages import Page

HOST = "/admin/host/"


def test_a_family_site_fills_in_nothing_and_both_pages_are_linked(client, db):
    assert {"/about/#conduct", "/privacy/"} <= set(Page(client.get("/accounts/signup/")).values("main a", "href"))
    assert "/about/" in Page(client.get("/")).values("footer a", "href")
    page = Page(client.get("/about/"))
    assert "Be kind" in page.text("#conduct")
    assert "no address" in page.text("#contact")


def test_the_hosts_words_are_shown_as_plain_text(browse, boss, django_capture_on_commit_callbacks):
    words = {
        "about": "I am <b>Pat</b>.\r\n\r\n{{ user }}\u202e javascript:alert(1)",
        "contact": "pat@example.org",
        "conduct": "No <script>shouting</script>",
        "privacy": "Kept in my <i>shed</i>",
    }
    with django_capture_on_commit_callbacks(execute=True):
        browse(boss).post(HOST, {"save_about": "", **words})
    page = Page(browse().get("/about/"))
    assert page.texts("#who p")[:2] == ["I am <b>Pat</b>.", "{{ user }} javascript:alert(1)"]
    assert page.values("#who a", "href") == ["mailto:pat@example.org"]
    assert page.texts("#conduct p")[0] == words["conduct"]
    assert words["privacy"] in Page(browse().get("/privacy/")).text("main")
    assert LogEntry.objects.get().detail == "About this site"


def test_words_past_the_limit_are_refused_and_stay_in_the_box(browse, boss):
    page = Page(browse(boss).post(HOST, {"save_about": "", "about": "x" * 3001}))
    assert "at most 3000" in page.text("#about .errorlist")
    assert page.text("[name=about]") == "x" * 3001
    assert not Site.current().about


def test_only_the_host_can_write_them(browse, mod):
    assert browse(mod).post(HOST, {"save_banner": "", "banner": "Boo"}).status_code == 403


@pytest.mark.parametrize(
    ("setting", "value", "says", "no_longer"),
    [
        ("EMAIL_URL", "smtp://mail", "the host’s mail service", "sends no mail"),
        ("PUBLIC_URL", "https://hens.example", "notification service", "does not use HTTPS"),
        ("BACKUP_DAYS", 12, "at 12 days old", "at 90 days old"),
        ("is_by_invitation", True, "Joining takes an invitation", "Anyone can sign up"),
        ("is_daily_off", True, "standings and game nights.", "daily deals"),
    ],
)
def test_privacy_follows_the_settings(transactional_db, client, boss, settings, setting, value, says, no_longer):
    assert no_longer in Page(client.get("/privacy/")).text("main")
    if setting.isupper():
        setattr(settings, setting, value)
    else:
        change_site(boss, **{setting: value})
    text = Page(client.get("/privacy/")).text("main")
    assert says in text
    assert no_longer not in text


def test_a_banner_shows_to_everyone_until_read_and_a_new_one_shows_again(transactional_db, browse, boss, ada):
    browse(boss).post(HOST, {"save_banner": "", "banner": "Down at <nine>"})
    for client in (browse(), browse(ada)):
        page = Page(client.get("/rules/"))
        assert page.text("#banner p") == "Down at <nine>"
        client.post("/notifications/banner/", {"banner": page.values("#banner button")[0]})
        assert not Page(client.get("/")).has("#banner")
    browse(boss).post(HOST, {"save_banner": "", "banner": "Down at ten"})
    assert Page(client.get("/")).text("#banner p") == "Down at ten"


def test_a_banner_reaches_open_tables_and_leaves_them(site, table, ada, boss):
    sockets = [site.sit(table, ada), site.sit(table)]
    for banner in ("Down at nine", ""):
        change_site(boss, banner=banner)
        for socket in sockets:
            assert Page(socket.next("letter")["html"]).texts("#banner p") == ([banner] if banner else [])
