"""The one-time link, and the host's page."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from chickenfoot_site import __version__
from games.accounts import deletion
from games.hosting import backup_files, backups
from games.hosting.services import new_setup_link
from games.management.commands.rebuild_ratings import rebuild
from games.models import LogEntry, Player, Site, Standing
from tests.support.pages import Page
from tests.support.programs import free_port
from tests.support.tables import PASSWORD, derived, won_by

PAGE = "/admin/host/"
SIGN_UP = {"username": "Dot", "password1": PASSWORD, "password2": PASSWORD}
CHOICES = {"save": "", "name": "", "time_zone": "UTC", "is_by_invitation": "False"}


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def superusers():
    return list(Player.objects.filter(is_superuser=True, is_staff=True).values_list("username", flat=True))


def logged():
    return list(LogEntry.objects.order_by("pk").values_list("moderator__username", "act", "detail"))


@pytest.mark.parametrize(
    ("who", "form", "host"), [(None, SIGN_UP, "Dot"), ("guest", SIGN_UP, "Dot"), ("ada", {}, "Ada")]
)
def test_the_link_makes_one_host_even_on_a_site_by_invitation(request, browse, bo, who, form, host):
    link, client = new_setup_link(), browse(who and request.getfixturevalue(who))
    Site.objects.update(is_by_invitation=True)
    assert (client.get(link).status_code, superusers()) == (200, [])
    assert client.post(link, form, follow=True).request["PATH_INFO"] == PAGE
    assert (superusers(), logged()) == ([host], [(host, "become_host", "")])
    assert (browse(bo).post(link).status_code, client.get(link).url, superusers()) == (404, PAGE, [host])


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Etc/GMT+8"])
def test_a_new_site_takes_its_hosts_time_zone(browse, ada, zone):
    client = browse(ada)
    client.cookies["chickenfoot_zone"] = zone
    assert Page(client.post(new_setup_link(), follow=True)).values("[name=time_zone] [selected]") == [zone]


def test_a_mistyped_password_does_not_use_the_link_up(browse):
    link = new_setup_link()
    assert "same password" in browse().post(link, {**SIGN_UP, "password2": "other"}).text
    assert (superusers(), browse().get(link).status_code) == ([], 200)


def test_no_other_link_works_and_nobody_without_a_password_can_be_host(browse, ada, gran):
    earlier, link = new_setup_link(), new_setup_link()
    assert [browse(ada).post(each).status_code for each in (earlier, "/host/0/")] == [404, 404]
    assert "needs an account with a password" in browse(gran).post(link).text
    boss = Player.objects.create_superuser("Boss", PASSWORD)
    assert (browse(ada).post(link).status_code, new_setup_link()) == (404, "")
    deletion.delete_account(boss)
    assert (browse(ada).post(link).status_code, superusers()) == (404, [])
    assert new_setup_link()


@pytest.mark.parametrize("form", [{**CHOICES, "name": "Mine"}, {"backup": "", "password": PASSWORD}])
def test_a_moderator_can_do_nothing_here(browse, mod, form):
    assert PAGE not in browse(mod).get("/admin/").text
    assert (browse(mod).post(PAGE, form).status_code, Site.current().name, logged()) == (403, "", [])


def test_it_says_whether_the_site_is_well(transactional_db, browse, boss, settings, time_machine, monkeypatch):
    def wrong(**request):
        page = Page(browse(boss).get(PAGE, **request))
        found = [node.id.removeprefix("check-") for node in page.tree.css(".wrong")]
        assert page.text("#health h2") == ("Something needs you" if found else "All is well")
        return found

    disk = shutil.disk_usage("/")._replace(free=50 * 1024**3)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: disk)
    assert wrong(SERVER_NAME="localhost") == ["address"]
    Player.objects.update(date_joined=timezone.now() - timedelta(hours=1))
    assert wrong() == ["backup"]
    backups.make_daily()
    assert wrong(secure=True) == ["address"], "behind a tunnel that it was not told of"
    settings.PUBLIC_URL = "https://hens.example.org"
    assert wrong() == []
    health = Page(browse(boss).get(PAGE)).text("#health")
    assert all(fact in health for fact in ("https://hens.example.org", "50.0", __version__))

    disk = disk._replace(free=500 * 1024**2)
    time_machine.move_to(timezone.now() + timedelta(days=2))
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    Player.objects.create(username="Ada", password="argon2$argon2id$v=19$m=102400,t=2,p=8$c2FsdA$aGFzaA")
    assert wrong() == ["disk", "backup", "passwords"]


def test_the_name_is_on_every_page_as_text(transactional_db, browse, boss):
    assert Page(browse().get("/")).text(".brand") == "Chicken Foot"
    browse(boss).post(PAGE, {**CHOICES, "name": " The <b>Coop</b>  & Co"})
    page = Page(browse().get("/rules/"))
    assert page.text(".brand") == "The <b>Coop</b> & Co" == page.text("title").partition(" · ")[2]
    assert logged() == [("Boss", "change_site", "The <b>Coop</b> & Co · UTC · Anyone")]
    for bad in ({"name": "x" * 31}, {"time_zone": "Mars/Olympus"}):
        assert "errorlist" in browse(boss).post(PAGE, CHOICES | bad).text
    assert len(logged()) == 1


def test_weeks_turn_in_the_sites_zone_for_old_games_too(transactional_db, browse, boss, ada, bo, time_machine):
    def this_weeks_winners():
        page = Page(browse().get("/leaderboard/", {"period": "week", "board": "wins"}))
        return [name for name in ("Ada", "Bo") if name in page.text("main")]

    time_machine.move_to(datetime(2031, 1, 5, 22, tzinfo=UTC))  # Sunday, 2 pm in Los Angeles.
    won_by(ada, bo)
    time_machine.move_to(datetime(2031, 1, 6, 3, tzinfo=UTC))  # 7 pm.
    assert this_weeks_winners() == []
    won_by(ada, bo)
    browse(boss).post(PAGE, {**CHOICES, "time_zone": "America/Los_Angeles"})
    won_by(ada, bo)
    assert set(Standing.objects.filter(player=ada, board="wins").values_list("period", "wins")) == {
        ("all", 3),
        ("2031-01", 3),
        ("2031-W01", 3),
    }
    assert "Ada" in this_weeks_winners()
    kept = derived()
    rebuild()
    assert derived() == kept
    time_machine.move_to(datetime(2031, 1, 6, 8, tzinfo=UTC))  # Midnight.
    assert this_weeks_winners() == []


def test_a_download_needs_the_password_says_what_it_holds_and_is_logged(transactional_db, browse, boss):
    client = browse(boss)
    refused = client.post(PAGE, {"backup": "", "password": "guess"})
    assert ("not your password" in refused.text, logged()) == (True, [])
    assert "sign in as anyone" in Page(refused).text("#backup")
    answer = client.post(PAGE, {"backup": "", "password": PASSWORD})
    assert answer.content.startswith(b"SQLite format 3")
    assert ("attachment" in answer["Content-Disposition"], "no-store" in answer["Cache-Control"]) == (True, True)
    assert (logged(), list(backup_files.folder().iterdir())) == ([("Boss", "download_backup", "")], [])


def test_a_test_mail_is_sent_or_the_page_says_why_not(browse, boss, settings, mailoutbox):
    form = {"mail": "", "address": "boss@example.org"}
    assert "add EMAIL_URL" in Page(browse(boss).post(PAGE, form)).text("#mail")
    settings.EMAIL_URL = "smtp://127.0.0.1"
    assert "on its way to boss@example.org" in browse(boss).post(PAGE, form, follow=True).text
    assert [mail.to for mail in mailoutbox] == [["boss@example.org"]]
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert "The mail server did not answer" in Page(browse(boss).post(PAGE, form)).text("#mail")
