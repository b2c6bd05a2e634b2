"""A report opens on its evidence and its remedies, moderators hear of it, and the log can be searched."""

from datetime import timedelta

import pytest
from django.core import mail
from django.db.models import F
from django.urls import reverse

from games.accounts import deletion
from games.clubs.services import seasons
from games.common.refusals import Refusal
from games.models import Club, Message, Pad, Player, Reminder, Report, Restriction
from games.moderation import alerts
from games.moderation.services import games, players, reports
from games.moderation.services.rulings import Ruling
from games.reminders import sending
from tests.moderation.test_access import url
from tests.support.clubs import club_of, played
from tests.support.mail import give_address
from tests.support.pads import fill, start
from tests.support.pages import Page
from tests.support.programs import wait_for
from tests.support.stored import where_stored
from tests.support.tables import fresh, start_game, step


def test_a_report_of_a_club_shows_what_was_written_then_and_can_close_it(browse, club, ada, bo, mod):
    seasons.open_season(club, ada, "Rude season")
    start(ada, ada.memberships.get(), "Rude name", club=club)
    Club.objects.update(call_url="https://rude.example/")
    report = reports.report_club_or_pad(Club.objects.get(), bo, "abuse")
    club.seasons.all().delete()
    page = Page(browse(mod).get(url(report)))
    written = ["Ada", "Bo", "Cy", "Rude name", "Rude season Season", "https://rude.example/ Video call"]
    assert page.texts("#written li") == written
    offered = ["close", "rename_club", "close_club", *(f"{kind}-{ada.pk}" for kind in ("warn", "mute", "ban"))]
    assert page.values("[name=remedy]") == offered
    browse(mod).post(url(report), {"remedy": "close_club", "reason": "Rude"})
    assert Club.objects.get().is_closed
    assert Report.objects.get().closed_at


def test_a_report_of_a_pad_shows_its_lines_and_can_mute_its_scorekeeper(browse, ada, bo, mod):
    fill(pad := start(ada, "Ann", "Rude name"), (3, 9))
    report = reports.report_club_or_pad(pad, bo, "name")
    page = Page(browse(mod).get(url(report)))
    assert page.texts("#written li") == ["Ann 3", "Rude name 9"]
    assert "hide_pad" in page.values("[name=remedy]")
    browse(mod).post(url(report), {"remedy": f"mute-{ada.pk}", "reason": "Rude"})
    assert Player.objects.get(pk=ada.pk).restriction(Restriction.MUTE)


def test_a_member_who_is_deleted_leaves_the_evidence_about_their_club(ada, bo):
    reports.report_club_or_pad(club_of(ada, bo, gone := Player.objects.create_user("Zebedee")), bo, "spam")
    deletion.delete_account(gone)
    assert not where_stored("Zebedee")


def test_a_clubs_rename_is_undone_exactly(browse, club, ada, ruling):
    games.rename_club(ruling, club, "A → B")
    games.rename_club(ruling, club, "C")
    for name in ("A → B", "The Coop"):
        games.undo_rename_club(ruling, club)
        assert Club.objects.get().name == name
    browse(ada).post(club.get_absolute_url() + "settings/", {"name": "Ours", "preset": "classic"})
    assert Club.objects.get().name == "Ours"


def test_only_a_superuser_rules_on_the_hosts_club(boss, ada, ruling):
    club = club_of(boss, ada)
    with pytest.raises(Refusal, match="member of staff"):
        games.set_club_closed(ruling, club, is_closed=True)
    games.set_club_closed(Ruling(boss, "Mine"), club, is_closed=True)
    assert Club.objects.get().is_closed


@pytest.mark.parametrize("with_host", [False, True])
@pytest.mark.parametrize("place", ["game", "club", "pad"])
def test_secrecy_is_promised_only_where_the_host_is_no_party(browse, ada, bo, boss, place, with_host):
    other = boss if with_host else bo
    made = {
        "game": lambda: start_game(ada, other).game,
        "club": lambda: club_of(other, ada),
        "pad": lambda: start(other, "Ann", "Di"),
    }[place]()
    text = Page(browse(ada).get(made.get_absolute_url() + "report/")).text("main")
    assert ("will see your report and your name" in text, "are not told who" in text) == (with_host, not with_host)


def test_the_log_says_who_after_a_deletion_and_is_searched_by_code_club_and_name(browse, club, ada, bo, mod, ruling):
    game, pad = played(club, ada, bo).game, start(ada, "Ann", "Di")
    games.set_void(ruling, game, is_void=True)
    games.set_club_closed(ruling, club, is_closed=True)
    games.set_pad_hidden(ruling, pad, is_hidden=True)
    players.sanction(ruling, rude := Player.objects.create_user("Émile"), Restriction.BAN, None)
    deletion.delete_account(rude)

    def found(typed, column="act"):
        return Page(browse(mod).get("/admin/games/logentry/", {"q": typed})).texts(f".field-{column}")

    assert found(str(game)) == found(game.code.lower()) == ["Result voided"]
    assert found("the coop") == ["Club closed", "Result voided"]
    assert found(pad.code) == ["Score pad hidden"]
    assert found("émile", "who") == ["Émile (deleted)"]


def test_the_newest_notice_comes_first_and_one_that_no_longer_holds_goes(browse, table, ada, ruling):
    def shown():
        return Page(browse(ada).get("/rules/")).text("#notification")

    games.pause(ruling, table.game)
    games.resume(ruling, table.game)
    for text in ("First", "Second"):
        games.post_notice(ruling, table.game, text)
    assert "Second" in shown()
    games.set_hidden(ruling, Message.objects.get(text="Second"), is_hidden=True)
    assert "First" in shown()
    assert [each.act for each in ada.notifications.filter(is_read=False)] == ["resume", "notice"]


def test_a_reset_link_stays_dead_after_a_promotion_is_undone(client, bo, boss, ruling):
    link = players.reset_link(ruling, bo)
    assert Page(client.get(link, follow=True)).has("[name=password1]")
    for is_moderator in (True, False):
        players.set_moderator(Ruling(boss, "Rota"), bo, is_moderator=is_moderator)
    assert not Page(client.get(link, follow=True)).has("[name=password1]")


def test_an_aborted_game_is_unfinished_even_for_someone_who_had_a_stand_in(table, bo, ruling):
    games.set_stand_in(ruling, table.game, bo, is_replaced=True)
    step(fresh(table))
    games.abort(ruling, table.game)
    assert [(each.outcome, each.stand_in_moves) for each in bo.results.all()] == [("unfinished", 1)]


def test_voiding_a_game_reaches_its_clubs_open_page(site, club, ada, bo, ruling):
    game = played(club, ada, bo).game
    socket = site.connect(f"/ws/clubs/{club.code}/", ada)
    assert Page(socket.next("panels")["html"]).texts("tbody th") == ["Ada", "Bo"]
    assert Page(socket.next("trophy")["html"]).text("strong") == "Ada"
    games.set_void(ruling, game, is_void=True)
    assert Page(socket.next("panels")["html"]).texts("tbody th") == []
    assert socket.next("trophy")["html"] == ""


def alert():
    for due in filter(sending.claim, alerts.find_due()):
        alerts.deliver(due)


def test_moderators_are_mailed_at_most_once_an_hour_and_learn_nothing_from_it(ada, bo, cy, mod, boss, settings):
    settings.EMAIL_URL, settings.PUBLIC_URL = "smtp://mail", "https://hens.example"
    for player in (ada, mod):
        give_address(player, f"{player.name}@example.org")
    mail.outbox.clear()
    alert()
    reports.report(ada, "abuse", "A secret", subject=bo)
    alert()
    reports.report(cy, "abuse", subject=bo)
    alert()
    assert [(each.to, each.subject) for each in mail.outbox] == [(["mo@example.org"], "1 report is waiting")]
    assert "https://hens.example/admin/" in mail.outbox[0].body
    assert "secret" not in mail.outbox[0].body
    for _hour in range(2):
        Reminder.objects.update(sent_at=F("sent_at") - timedelta(minutes=61))
        alert()
    assert [each.subject for each in mail.outbox[1:]] == ["2 reports are waiting"]


def test_nobody_hears_of_a_report_that_is_kept_from_them(browse, push_service, ada, mod, boss):
    for player in (mod, boss):
        browse(player).post("/reminders/", push_service.browser(player.name))
    reports.report(ada, "abuse", subject=mod)
    alert()
    assert [(each.to, each.message["path"]) for each in push_service.got] == [("Boss", "/admin/")]


def test_the_running_site_sends_them_by_itself(quick_beats, push_service, browse, site, ada, bo, mod):
    browse(mod).post("/reminders/", push_service.browser("Mo"))
    reports.report(ada, "abuse", subject=bo)
    wait_for(lambda: push_service.got)
    assert push_service.got[0].message["title"] == "1 report is waiting"


def test_a_pad_with_no_scorekeeper_leads_to_the_organisers_and_its_players_are_told(browse, club, ada, bo, cy, mod):
    pad = start(ada, bo.memberships.get(), "Rude name", club=club)
    Pad.objects.update(scorekeeper=None)
    report = reports.report_club_or_pad(Pad.objects.get(pk=pad.pk), cy, "name")
    assert f"mute-{ada.pk}" in Page(browse(mod).get(url(report))).values("[name=remedy]")
    browse(mod).post(url(report), {"remedy": "hide_pad", "reason": "A rude line"})
    for player in (ada, bo):
        assert "A rude line" in Page(browse(player).get("/rules/")).text("#notification")


def test_the_list_does_not_pass_a_reporters_note_off_as_the_players_words(browse, ada, bo, mod):
    reports.report(ada, "abuse", "Insulted me", subject=bo)
    page = Page(browse(mod).get(reverse("admin:games_report_changelist")))
    assert page.text(".field-excerpt").endswith("The reporter’s note: Insulted me")
