"""The panel tells moderators and players the truth."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.common.refusals import Refusal
from games.models import Game, Message, Restriction, Sanction
from games.moderation.services import games, players, reports
from games.moderation.services.rulings import Ruling
from games.tables.chat.messages import say
from games.tables.sitters import change_settings
from tests.moderation.test_access import url
from tests.support.mail import give_address
from tests.support.pages import Page
from tests.support.tables import seat_players, start_game, won_by


@pytest.fixture
def ruling(mod):
    return Ruling(mod, "Cool off")


@pytest.mark.parametrize("remedy", ["pause", "resume", "notice", "abort"])
def test_players_who_are_elsewhere_read_the_reason(browse, table, ada, bo, mod, ruling, remedy):
    if remedy == "resume":
        games.pause(ruling, table.game)
    browse(mod).post(url(table.game), {"remedy": remedy, "text": "Supper", "reason": "It is late"})
    for player in (ada, bo):
        assert "It is late" in Page(browse(player).get("/accounts/")).text("#notifications")


def test_a_game_that_only_a_moderator_can_resume_stays_on_the_front_page(browse, table, mod, ruling):
    games.pause(ruling, table.game)
    assert Page(browse(mod).get("/admin/")).values("#held li a", "href") == [url(table.game)]


@pytest.mark.parametrize("about", ["player", "game"])
def test_any_report_has_its_chat_with_links_and_remedies(browse, table, ada, bo, mod, about):
    say(say(table, ada, "Hello"), bo, "Birdbrain")
    say(seat_players(bo), bo, "Elsewhere")
    said, mute = Message.objects.get(text="Birdbrain"), "mute" if about == "player" else f"mute-{bo.pk}"
    report = reports.report(ada, "abuse", **({"subject": bo} if about == "player" else {"table": table}))
    page = Page(browse(mod).get(url(report)))
    assert page.texts("#evidence li") == ["Ada Hello", "Bo Birdbrain"]
    assert {url(bo), url(said)} <= set(page.values("#evidence li a", "href"))
    for remedy in (f"hide_message-{said.pk}", mute):
        browse(mod).post(url(report), {"remedy": remedy, "reason": "Rude"})
    assert (Message.objects.get(is_hidden=True), Sanction.objects.get().player) == (said, bo)


def test_the_second_moderator_at_a_report_is_told_and_may_then_go_on(browse, ada, bo, mod, boss):
    page = url(reports.report(ada, "name", subject=bo))
    form = {"remedy": "mute", "reason": "Shh", "seen": Page(browse(mod).get(page)).values("[name=seen]")[0]}
    browse(boss).post(page, form)
    told = Page(browse(mod).post(page, form))
    assert "Boss has ruled on this since you opened it (Muted)" in told.text("#ruling .errornote")
    assert Sanction.objects.count() == 1
    browse(mod).post(page, {**form, "remedy": "warn", "seen": told.values("[name=seen]")[0]})
    assert Sanction.objects.count() == 2


def test_so_is_one_at_another_report_of_the_same_game(browse, table, ada, bo, cy, mod, boss):
    say(table, bo, "Birdbrain")
    one, other = (url(reports.report(sender, "abuse", table=table)) for sender in (ada, cy))
    form = {"remedy": f"mute-{bo.pk}", "reason": "Shh", "seen": 0}
    browse(boss).post(one, form)
    assert ("Boss has ruled" in browse(mod).post(other, form).text, Sanction.objects.count()) == (True, 1)


def test_lifting_one_of_two_mutes_does_not_say_lifted(browse, bo, ruling):
    first, _second = (players.sanction(ruling, bo, Restriction.MUTE, timedelta(days=days)) for days in (7, 1))
    players.lift(ruling, first)
    assert "lifted" not in Page(browse(bo).get("/accounts/")).text("#notifications")


def test_someone_who_only_waits_with_a_moderator_gets_a_true_reason(browse, bo, mod):
    waiting = seat_players(mod, bo)
    assert "Bo is waiting at a table with you" in Page(browse(mod).get(url(bo))).text("#ruling")
    assert "You have a seat at this table" in Page(browse(mod).get(url(waiting.game))).text("#ruling")


def test_only_a_superuser_changes_the_result_of_a_game_that_staff_played(browse, ada, cy, mod, boss, ruling):
    players.set_moderator(Ruling(boss, "Welcome"), cy, is_moderator=True)
    won, begun = won_by(cy, ada, is_rated=True).game, start_game(cy, ada).game
    for attempt in (lambda: games.set_void(ruling, won, is_void=True), lambda: games.abort(ruling, begun)):
        with pytest.raises(Refusal, match="only a superuser"):
            attempt()
    assert [Page(browse(staff).get(url(won))).has("[value=void]") for staff in (mod, boss)] == [False, True]


def test_only_a_voided_game_is_marked_and_voiding_is_not_playing(browse, ada, bo, mod, ruling):
    old, _other = won_by(ada, bo).game, won_by(ada, bo)
    Game.objects.update(touched_at=timezone.now() - timedelta(days=40))
    games.set_void(ruling, old, is_void=True)
    listed = Page(browse(mod).get("/admin/games/game/"))
    assert (listed.texts(".field-is_void"), listed.has("#result_list img")) == (["-", "Voided"], False)
    assert not Page(browse(mod).get("/admin/games/game/?show=today")).has("#result_list")


def test_a_sanctions_end_is_in_local_time_and_in_the_past_once_it_is(browse, bo, mod, ruling, time_machine):
    time_machine.move_to(datetime(2027, 1, 5, 12, tzinfo=UTC), tick=False)
    for person in (bo, mod):
        change_settings(person, time_zone="Europe/Paris")
    players.sanction(ruling, bo, Restriction.SUSPEND, timedelta(hours=1))
    for page in (url(bo), "/admin/games/logentry/", "/admin/"):
        text = Page(browse(mod).get(page)).text()
        assert ("until 5 Jan 2027, 14:00 CET" in text, "UTC" in text) == (True, False), page
    time_machine.shift(timedelta(hours=2))
    assert Page(browse(bo).get("/")).text("#notification strong") == "Suspended (this ended on 5 Jan 2027, 14:00 CET)."


def test_a_new_moderator_is_shown_the_way_to_the_panel(browse, bo, boss):
    players.set_moderator(Ruling(boss, "Welcome"), bo, is_moderator=True)
    assert Page(browse(bo).get("/")).values("#notification a", "href") == ["/admin/"]


def test_a_reset_link_is_offered_even_where_mail_should_work(browse, bo, mod, settings):
    settings.EMAIL_URL = "smtp://127.0.0.1"
    give_address(bo, "bo@example.org")
    page = Page(browse(mod).post(url(bo), {"remedy": "reset_link", "reason": "No mail came"}, follow=True))
    assert ("/reset/key/" in page.text("#reset-link"), page.has("[data-copy=reset-link]")) == (True, True)


def test_a_report_of_a_silent_game_offers_to_warn_its_other_players(browse, table, ada, bo, mod):
    report = reports.report(ada, "other", table=table)
    assert "Warn Ada" not in browse(mod).get(url(report)).text
    browse(mod).post(url(report), {"remedy": f"warn-{bo.pk}", "reason": "Stalling"})
    assert bo.sanctions.get().kind == "warn"


def test_a_moderator_sees_tiles_as_they_have_chosen_to(browse, mod, table):
    change_settings(mod, numerals=True)
    assert Page(browse(mod).get(url(table.game))).has(".numerals .pips")
