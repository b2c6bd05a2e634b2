"""What the site promises about who can read what, and about what it forgets."""

from functools import partial

import pytest
from django.test import Client

from games.accounts import addresses, deletion
from games.clubs.services import members
from games.common.refusals import Refusal
from games.models import Message, Player, Report, Restriction, Status
from games.moderation.services import games, players, reports
from games.moderation.services.rulings import Ruling
from games.pads.services import names
from games.players.services import make_guest
from games.tables.chat.messages import say
from games.tables.play import absence, breaks, turns
from games.tables.seating import lobby
from games.tables.sitters import give_account
from tests.moderation.test_access import url
from tests.support.clubs import club_of, member, played
from tests.support.devices import claim, code_from, let_back, use_code, whoami
from tests.support.mail import give_address
from tests.support.pads import fill, start
from tests.support.pages import Page
from tests.support.races import race
from tests.support.stored import where_stored
from tests.support.tables import PASSWORD, finish_game, finish_round, fresh, seat_players, start_game, won_by


@pytest.fixture
def zelda(db):
    """Signed in on a second device, and with a past."""
    zelda = Player.objects.create_user("Zelda", PASSWORD, email="quill@example.org")
    Client().post("/accounts/login/", {"login": "Zelda", "password": PASSWORD})
    return zelda


def delete(browse, player):
    browse(player).post("/accounts/delete/", {"password": PASSWORD, "is_sure": "on"})


def reset_by(link):
    client = Client()
    client.post(client.get(link).url, {"password1": "new straw", "password2": "new straw"})
    return client


def test_a_bystander_who_deletes_their_account_is_in_no_column(browse, zelda, ada, bo, mod):
    won_by(zelda, ada, is_rated=True)
    table = say(say(start_game(ada, bo, zelda), zelda, "Quill pens"), bo, "Birdbrain")
    reports.report(ada, "abuse", table=table, message=bo.messages.get())
    reports.report(ada, "name", subject=bo)
    reports.close(Ruling(mod, "Fine"), reports.report(zelda, "cheating", "Quill marks", table=table))
    assert "games_report.evidence" in where_stored("zelda") & where_stored("quill")
    delete(browse, zelda)
    assert where_stored("zelda") | where_stored("quill") == set()
    page = Page(browse(mod).get(url(Report.objects.order_by("pk").first())))
    assert ("Ada, Bo, Former player" in page.text(), page.texts("#evidence li")) == (True, ["Bo Birdbrain"])


def test_someone_reported_stays_only_in_those_reports_and_the_log(browse, zelda, ada, mod):
    ruling, table = Ruling(mod, "Rude"), say(start_game(ada, zelda), zelda, "Quill pens")
    reports.close(ruling, reports.report(ada, "abuse", table=table, message=zelda.messages.get()))
    still_open = reports.report(ada, "name", subject=zelda)
    games.set_hidden(ruling, zelda.messages.get(), is_hidden=True)
    players.rename(ruling, zelda, "Zelda Two")
    delete(browse, zelda)
    reports.close(ruling, Report.objects.get(pk=still_open.pk))
    assert where_stored("quill") == {"games_report.evidence", "games_logentry.detail"}
    assert where_stored("zelda") == {*where_stored("quill"), "games_logentry.deleted_name"}
    assert "report about Former player" in Page(browse(ada).get("/")).text("#notification")
    assert "reports about you and their log" in Page(browse(ada).get("/accounts/delete/")).text("#kept")


def test_two_who_delete_at_once_are_both_forgotten(transactional_db, zelda, ada, bo, cy):
    table = say(say(start_game(ada, bo), zelda, "Quill"), cy, "Quince")
    reports.report(ada, "cheating", table=table)
    assert race(*(partial(deletion.delete_account, player) for player in (zelda, cy))) == []
    assert Report.objects.get().evidence["chat"] == []


def test_a_moderator_sees_nothing_of_a_report_about_them_or_their_game(browse, ada, bo, mod, boss):
    made = [reports.report(ada, "abuse", "Bossy", subject=mod), reports.report(ada, "cheating", table=won_by(mod, ada))]
    table = say(won_by(mod, ada, bo), bo, "Boo")
    made.append(reports.report(ada, "abuse", table=table, message=bo.messages.get()))
    client = browse(mod)
    assert [client.get(url(report)).status_code for report in made] == [404] * 3
    for page in ("/admin/", "/admin/games/report/", url(mod), url(ada)):
        assert not Page(client.get(page)).has("a[href*='/report/'][href$='/change/']"), page
    assert Page(client.get("/admin/")).text("#reports b") == "0"
    assert "Bossy" in browse(boss).get(url(made[0])).text


def test_a_reported_moderator_cannot_rule_on_the_sender_and_no_page_says_who_that_is(browse, ada, mod, boss):
    report = reports.report(ada, "abuse", subject=mod)
    assert Page(browse(mod).get(url(ada))).has("[value=suspend]")
    with pytest.raises(Refusal, match="Another moderator must deal with this player"):
        players.sanction(Ruling(mod, "Revenge"), ada, Restriction.SUSPEND, None)
    assert not ada.sanctions.exists()
    reports.close(Ruling(boss, "Looked into"), report)
    players.sanction(Ruling(mod, "Since"), Player.objects.get(pk=ada.pk), Restriction.WARN, None)


def test_whoever_reports_the_sites_owner_is_warned(browse, ada, bo, boss):
    assert ["will see your report" in browse(ada).get(f"/players/{n}/report/").text for n in ("Boss", "Bo")] == [1, 0]


def test_a_reset_link_dies_when_its_owner_becomes_staff(bo, mod, boss):
    link = players.reset_link(Ruling(mod, "Phoned"), bo)
    players.set_moderator(Ruling(boss, "Welcome"), bo, is_moderator=True)
    assert Page(Client().get(link, follow=True)).text("h1") == "This link no longer works"


@pytest.mark.parametrize("is_made_first", [True, False])
def test_a_moderators_link_shows_no_hand_that_was_already_dealt(ada, bo, mod, is_made_first):
    link = is_made_first and players.reset_link(Ruling(mod, "Phoned"), bo)
    table = breaks.pause(start_game(ada, bo, hands="6-6 6-1 5-4 | 6-2 6-3 4-1"), ada)
    client = reset_by(link or players.reset_link(Ruling(mod, "Phoned"), bo))
    client.post(table.game.get_absolute_url(), {"resume": ""})
    table = fresh(table)
    page = Page(client.get(table.game.get_absolute_url()))
    assert (page.status, "4-1" in page.html, "finishes this round unseen" in page.text("#tray")) == ("playing", 0, 1)
    for peek in (
        lambda: absence.take_back(table, bo),
        lambda: turns.make_move(table, bo, "6-2@6-6", table.game.version),
    ):
        with pytest.raises(Refusal, match="unseen"):
            peek()
    table = turns.ready(turns.ready(finish_round(table), ada, 1), bo, 1)
    assert (table.game.status, Page(client.get(table.game.get_absolute_url())).has(".held")) == (Status.PLAYING, True)


def test_a_mailed_link_leaves_the_hand_alone(table, bo, settings, mailoutbox):
    settings.EMAIL_URL, settings.PUBLIC_URL = "smtp://127.0.0.1", "http://testserver"
    give_address(bo, "bo@example.org")
    Client().post("/accounts/password/reset/", {"email": "bo@example.org"})
    client = reset_by(next(word for word in mailoutbox[0].body.split() if word.startswith("http")))
    assert Page(client.get(table.game.get_absolute_url())).has(".held")


def test_private_chat_is_not_for_the_signed_out_or_the_removed(site, browse, ada, bo):
    table = say(seat_players(ada, bo), ada, "Before")
    removed, visitor = site.sit(table, bo), site.sit(table)
    removed.until_chat("Before")
    lobby.remove(table, ada, table.seats[1].pk)
    say(table, ada, "Secret")
    assert "Before" not in removed.until_chat("removed you").text()
    site.sit(table, ada).until_chat("Secret")
    visitor.until_chat("sign in to read it")
    for socket in (removed, visitor, site.sit(table, bo)):
        socket.send("start")
        socket.refusal()
        assert "Secret" not in "".join(socket.received) + socket.client.get(table.game.get_absolute_url()).text
    assert browse(bo).get(f"{table.game.get_absolute_url()}report/{Message.objects.last().pk}/").status_code == 404


def test_a_public_tables_chat_is_for_anyone_and_lists_nobody(browse, ada, bo, cy):
    link = say(start_game(ada, bo, is_public=True), ada, "Hello").game.get_absolute_url()
    pages = [Page(browse(player).get(link)) for player in (None, cy, ada)]
    assert {(page.text(".said"), page.text("#watchers")) for page in pages} == {("Ada Hello", "")}


@pytest.mark.parametrize("by", ["page", "socket"])
def test_a_watcher_is_listed_and_the_host_can_put_them_out(site, browse, table, ada, bo, cy, by):
    say(table, ada, "Hello")
    host, other = site.sit(table, ada), site.sit(table, bo)
    watcher = site.sit(table, cy) if by == "socket" else None
    assert "Hello" in (
        watcher.until_chat("Hello").text() if watcher else browse(cy).get(table.game.get_absolute_url()).text
    )
    lists = [socket.until_watchers("Cy") for socket in (host, other)]
    assert [shown.values("[name=put_out]") for shown in lists] == [[str(cy.pk)], []]
    other.send("put_out", cy.pk)
    assert "Only the host" in other.refusal()
    host.send("put_out", bo.pk)
    assert "not watching" in host.refusal()
    host.send("put_out", cy.pk)
    other.until_watchers("Cy", shown=False)
    assert "Hello" not in (watcher or site.sit(table, cy)).until_chat("removed you").text()


def test_someone_who_gives_up_their_seat_and_reads_on_is_listed(site, ada, bo):
    table = seat_players(ada, bo)
    host = site.sit(table, ada)
    site.sit(table, bo).send("leave")
    host.until_watchers("Bo")


@pytest.mark.parametrize("is_guest", [False, True])
def test_someone_who_did_everything_on_several_devices_is_in_no_column(browse, ada, bo, mod, is_guest):
    zelda = make_guest("Zelda") if is_guest else Player.objects.create_user("Zelda", PASSWORD)
    club, first = club_of(ada, zelda), browse(zelda)
    say(played(club, zelda, ada), zelda, "Quill pens")
    fill(start(ada, member(club, ada), member(club, zelda), club=club, rounds=1), [9, 0])
    start(zelda, "Zelda", "Quill")
    kept = lobby.start(lobby.keep_seat(seat_players(ada, bo, rules={"rounds": 1}), ada, "Zelda"), ada)
    reports.report(bo, "cheating", table=kept)
    finish_game(kept)
    still_kept = lobby.keep_seat(seat_players(ada), ada, "zelda")
    second = use_code(Client(), code_from(first))
    second.post("/accounts/", {"rename": "", "name": "Zelda Two"})
    if is_guest:
        third = let_back(browse(), zelda, club, browse(ada))
        use_code(third, code_from(first)).post("/accounts/bring/", {"bring": ""})
        assert claim(browse(), zelda, club).has("#claim-number")
    else:
        addresses.change(zelda, "quill@example.org")
    second.post("/accounts/delete/", {"password": PASSWORD, "is_sure": "on"})
    assert where_stored("zelda") | where_stored("quill") == set()
    assert (fresh(kept).seats[2].name, fresh(still_kept).seats[1].name, whoami(first)) == ("A stand-in", "Nugget", "")


def test_a_seat_kept_for_a_strangers_namesake_stays(browse, ada, guest):
    table = lobby.keep_seat(seat_players(ada), ada, "Gus")
    give_account(guest, "Gustav")
    deletion.delete_account(guest)
    assert fresh(table).seats[1].kept_for == "Gus"


def test_a_lost_guest_whom_a_keeper_linked_to_them_goes_too(ada, bo):
    lost = make_guest("Zelda")
    club = club_of(ada, bo, lost)
    say(played(club, lost, ada), lost, "Quill")
    members.remove(club, ada, member(club, lost).pk)
    names.merge(club, ada, member(club, lost).pk, member(club, bo).pk)
    deletion.delete_account(bo)
    assert where_stored("zelda") | where_stored("quill") == set()


def test_the_sites_only_host_is_warned(browse, ada, boss):
    assert [Page(browse(each).get("/accounts/delete/")).has("#only-host") for each in (boss, ada)] == [True, False]
