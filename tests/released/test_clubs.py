"""A site with guests, clubs and score pads, as their release wrote it, opens whole on either database."""

import csv

import pytest
from django.contrib.contenttypes.models import ContentType

from games.clubs.services import clubs
from games.common.refusals import Refusal
from games.management.commands.rebuild_ratings import rebuild
from games.models import Club, ClubGame, LogEntry, Pad, Placing, Report, Status
from tests.moderation.test_access import url
from tests.released.conftest import assert_kept
from tests.released.test_site import player, shown_today, table_of
from tests.support.clubs import placings
from tests.support.pages import Page
from tests.support.tables import derived, finish_game

RELEASE = "9216394"
# What an upgrade moves or puts right. Each has a test of its own below.
CORRECTED = {
    "games_report": ("case_kind", "case_id"),
    "games_clubruling": ("id", "club_id", "entry_id"),
    "games_padruling": ("id", "pad_id", "entry_id"),
    "games_placing": ("points", "rounds"),
    "django_content_type": ("model",),
}


def test_every_row_is_still_there_and_unchanged(released):
    assert_kept(released.rows, CORRECTED)
    was = {row["id"]: row["model"] for row in released.rows["django_content_type"]}
    assert {
        was[kind.pk]: kind.model for kind in ContentType.objects.filter(pk__in=was) if was[kind.pk] != kind.model
    } == {"letter": "notification"}


def test_every_game_is_the_same_and_a_guests_is_played_to_its_end(released):
    assert shown_today() == {"records": released.records, "tables": released.tables}
    assert finish_game(table_of(released, "playing")).game.status == Status.FINISHED


def test_the_session_is_still_signed_in_and_its_pages_say_the_same(released, client):
    client.cookies["sessionid"] = released.session
    club = f"/clubs/{released.codes['club']}/"
    pages = ["/", "/accounts/", "/accounts/data.json", club, f"/pads/{released.codes['pad']}/"]
    assert {client.get(page).status_code for page in pages} == {200}
    assert b"".join(client.get("/history.csv")).decode() == released.history
    now, before = (
        [(row["Player"], row["Games"], row["Wins"]) for row in csv.DictReader(text.lstrip("\ufeff").splitlines())]
        for text in (client.get(f"{club}standings.csv").text, released.standings)
    )
    assert (len(now), now) == (3, before)
    assert "Rude Club → The Coop" in Page(client.get("/")).text("#notification")


def test_reports_point_at_their_club_or_pad_and_one_whose_club_has_gone_keeps_its_name(released, browse):
    reports = {name: Report.objects.get(pk=pk) for name, pk in released.reports.items()}
    assert {name: (report.club, report.pad) for name, report in reports.items()} == {
        "club": (Club.objects.get(code=released.codes["club"]), None),
        "pad": (None, Pad.objects.get(code=released.codes["hidden"])),
        "gone": (None, None),
    }
    pages = {name: Page(browse(player("Marigold")).get(url(report))) for name, report in reports.items()}
    assert pages["club"].values("#reported-page", "href") == [url(reports["club"].club)]
    assert ("Gone Club" in pages["gone"].text(), pages["gone"].has("#reported-page")) == (True, False)


@pytest.mark.parametrize("kind", ["club", "pad"])
def test_the_log_points_at_what_was_ruled_on(released, kind):
    before = {(row["entry_id"], row[f"{kind}_id"]) for row in released.rows[f"games_{kind}ruling"]}
    assert (len(before), set(LogEntry.objects.exclude(**{kind: None}).values_list("pk", kind))) == (1, before)


def test_a_name_that_a_moderator_chose_still_cannot_be_changed(released):
    club = Club.objects.get(code=released.codes["club"])
    with pytest.raises(Refusal, match="moderator chose"):
        clubs.change(club, player("Ada"), "Rude Club", "classic", house_rules=None)


def test_a_latecomer_who_left_is_in_no_average_and_all_else_is_as_a_rebuild_makes_it(released):
    now = {pk: figures for pk, *figures in Placing.objects.values_list("pk", "points", "rounds")}
    before = {row["id"]: [row["points"], row["rounds"]] for row in released.rows["games_placing"]}
    assert [(before[pk], now[pk]) for pk in before if before[pk] != now[pk]] == [([47, 1], [0, 0])]
    upgraded = derived(), placings()
    rebuild()
    assert (derived(), placings()) == upgraded


def test_each_finished_game_has_the_day_that_it_showed(released):
    pads, entries = (model.objects.exclude(ended_at=None) for model in (Pad, ClubGame))
    assert {pad.day == pad.ended_at.astimezone(pad.zone).date() for pad in pads} == {True}
    assert {entry.day == entry.ended_at.astimezone(entry.club.zone).date() for entry in entries} == {True}
    assert {each.day == each.entry.day for each in Placing.objects.all()} == {True}
