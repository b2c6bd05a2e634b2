"""What rulings do."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from games.accounts import deletion
from games.common.refusals import Refusal
from games.models import (
    Career,
    Game,
    LogEntry,
    Message,
    Player,
    Report,
    Restriction,
    Rivalry,
    Sanction,
    Standing,
    Status,
    Tally,
)
from games.moderation.services import games, players, reports
from games.tables.chat.messages import say
from games.tables.play import absence, breaks
from games.tables.seating import lobby
from tests.moderation.test_access import url
from tests.support.pages import Page
from tests.support.tables import BOT, PASSWORD, derived, finish_game, fresh, moves, seat_players, start_game, won_by

DAY = timedelta(days=1)


def test_the_front_page_counts_lead_to_their_lists(browse, mod, table, ada, bo, cy, ruling):
    stuck, _alone = start_game(ada, cy), start_game(cy, BOT)
    Game.objects.exclude(pk=table.game.pk).update(touched_at=timezone.now() - 2 * DAY)
    Player.objects.exclude(pk=ada.pk).update(date_joined=timezone.now() - 2 * DAY)
    reports.report(ada, "cheating", table=stuck)
    players.sanction(ruling, bo, Restriction.WARN, None)
    client = browse(mod)
    front = Page(client.get("/admin/"))
    assert front.texts(".box h2 b") == ["1", "1", "1", "2", "1"]
    lists = [Page(client.get(link)).texts("#result_list tbody tr") for link in front.values(".box h2 a", "href")]
    assert [len(rows) for rows in lists] == [1, 1, 1, 1, 2, 1]
    assert str(stuck.game) in lists[1][0]


def test_games_are_found_by_code_player_status_and_date(browse, mod, table, ada):
    other = seat_players(Player.objects.create_user("Émile"))

    def found(**query):
        return Page(browse(mod).get("/admin/games/game/", query)).texts("#result_list tbody th")

    assert found(q=str(table.game).lower()) == found(q="ADA") == found(status__exact="playing") == [str(table.game)]
    assert found(q="émi") == found(created_at__gte=other.game.created_at) == [str(other.game)]


def test_a_games_page_has_its_board_seats_sheet_moves_and_chat(browse, mod, table, ada):
    say(moves(table, "6-2@6-6"), ada, "<i>Hm</i>")
    page = Page(browse(mod).get(url(table.game)))
    assert (page.board, page.texts("#moves li"), page.has(".sheet")) == (["6-6", "6-2"], ["Bo: 6-2@6-6"], True)
    assert page.texts("#seats li") == ["Ada · to move away", "Bo away"]
    assert "Ada <i>Hm</i>" in page.text()


def test_a_report_keeps_its_evidence_after_the_account_is_gone(browse, mod, table, ada, bo):
    table = moves(table, "6-2@6-6")
    for author, text in ((ada, "Hello"), (bo, "Birdbrain"), (ada, "Rude")):
        say(table, author, text)
    link = f"{table.game.get_absolute_url()}report/{bo.messages.get().pk}/"
    assert browse(ada).post(link, {"reason": "abuse", "note": "Again"}).url == table.game.get_absolute_url()
    deletion.delete_account(bo)
    page = Page(browse(mod).get(url(Report.objects.get())))
    assert page.texts("#evidence li") == ["Ada Hello", "Bo Birdbrain", "Ada Rude"]
    assert (page.texts(".reported"), "round 1, move 1" in page.text()) == (["Bo Birdbrain"], True)


def test_a_message_is_reported_only_through_its_own_table(browse, table, ada, bo, cy):
    say(table, bo, "A secret")
    assert (
        browse(cy).get(f"{seat_players(cy).game.get_absolute_url()}report/{Message.objects.get().pk}/").status_code
        == 404
    )


def test_one_step_sanctions_closes_the_report_and_tells_both_sides(browse, mod, ada, bo):
    browse(ada).post("/players/bo/report/", {"reason": "name"})
    browse(mod).post(url(Report.objects.get()), {"remedy": "mute", "hours": 24, "reason": "Be kind"})
    assert Report.objects.get().closed_at
    assert "dealt with your report about Bo" in Page(browse(ada).get("/")).text("#notification")
    client = browse(bo)
    notification = Page(client.get("/rules/"))
    assert re.match(
        r"Muted until \d+ \w+ \d{4}, [\d:]+ UTC\. The moderator’s reason: Be kind", notification.text("#notification")
    )
    client.post(*notification.values("#notification button", "formaction"))
    account = Page(client.get("/accounts/"))
    assert (account.text("#notification"), "Be kind" in account.text("#notifications")) == ("", True)


def test_reporting_is_limited(ada, bo):
    others = [Player.objects.create_user(f"Other {number}") for number in range(5)]
    for other in others:
        reports.report(ada, "spam", subject=other)
    with pytest.raises(Refusal, match="already reported"):
        reports.report(ada, "spam", subject=others[0])
    with pytest.raises(Refusal, match="5 reports an hour"):
        reports.report(ada, "spam", subject=bo)


def test_a_sanction_ends_by_itself_and_the_longer_of_two_holds(table, bo, ruling, time_machine):
    time_machine.move_to(timezone.now())
    longer = players.sanction(ruling, bo, Restriction.MUTE, None)
    players.sanction(ruling, bo, Restriction.MUTE, DAY)
    with pytest.raises(Refusal, match=r"muted you until further notice\. The reason: Too much"):
        say(table, bo, "Hello")
    players.lift(ruling, longer)
    with pytest.raises(Refusal, match=r"muted you until \d"):
        say(table, bo, "Hello")
    time_machine.shift(DAY)
    say(table, bo, "Hello")
    assert Message.objects.count() == 1


def test_a_ban_stops_play_strands_nobody_and_can_be_undone(table, ada, bo, ruling):
    waiting = seat_players(bo, ada)
    ban = players.sanction(ruling, bo, Restriction.BAN, DAY)
    assert (fresh(waiting).game.host, fresh(table).to_move.is_automatic) == (ada, True)
    for attempt in (
        lambda: lobby.quick_game(bo),
        lambda: lobby.join(waiting, bo),
        lambda: absence.take_back(table, bo),
    ):
        with pytest.raises(Refusal, match="banned you from play"):
            attempt()
    players.lift(ruling, ban)
    assert not absence.take_back(table, bo).to_move.is_automatic


def test_a_hidden_player_leaves_the_leaderboards_until_it_is_lifted(browse, ada, bo, ruling):
    won_by(ada, bo)
    hiding = players.sanction(ruling, ada, Restriction.HIDE, None)
    assert Page(browse().get("/leaderboard/")).texts("#wins tbody tr") == ["1 Bo 1 0"]
    players.lift(ruling, hiding)
    assert Page(browse().get("/leaderboard/")).texts("#wins tbody tr") == ["1 Ada 1 1", "2 Bo 1 0"]


def test_a_suspension_closes_sockets_and_explains_itself_at_sign_in(site, table, bo, ruling):
    socket = site.sit(table, bo)
    players.sanction(ruling, bo, Restriction.SUSPEND, None)
    with pytest.raises(ConnectionClosed, match="4401"):
        socket.refusal()
    client = Client()
    for response in (
        socket.client.get("/history/", follow=True),
        client.post("/accounts/login/", {"login": "bo", "password": PASSWORD}, follow=True),
    ):
        assert "suspended your account until further notice. The reason: Too much <squawking>" in Page(response).text()
    assert "_auth_user_id" not in client.session


def test_rulings_reach_open_sockets_at_once(site, table, ada, bo, ruling):
    say(table, bo, "Birdbrain")
    socket = site.sit(table, ada)
    socket.until_chat("Birdbrain")
    games.set_hidden(ruling, Message.objects.get(), is_hidden=True)
    socket.until_chat("Birdbrain", shown=False)
    games.post_notice(ruling, table.game, "Play nicely")
    assert socket.until_chat("Play nicely").text(".notice") == "Moderator Play nicely"
    players.rename(ruling, bo, "Bea")
    socket.until(lambda page: "Bea" in page.text(".seats"))
    games.pause(ruling, table.game)
    assert not socket.until(lambda page: page.status == "paused").has("[name=resume]")


def test_players_cannot_undo_a_moderators_pause_or_stand_in(table, ada, bo, ruling):
    games.set_stand_in(ruling, table.game, bo, is_replaced=True)
    games.pause(ruling, breaks.pause(table, ada).game)
    for attempt in (lambda: breaks.resume(table, ada), lambda: absence.take_back(table, bo)):
        with pytest.raises(Refusal, match="A moderator"):
            attempt()
    games.resume(ruling, table.game)
    games.set_stand_in(ruling, table.game, bo, is_replaced=False)
    assert absence.take_back(table, bo).game.status == Status.PLAYING


def test_an_aborted_game_says_why_and_moves_no_rating(browse, ada, bo, ruling):
    table = lobby.leave(start_game(ada, bo, is_rated=True), bo)
    games.abort(ruling, table.game)
    assert "A moderator closed it. Too much <squawking>" in Page(browse().get(table.game.get_absolute_url())).text()
    assert list(ada.results.values_list("outcome", "rating")) == [("unfinished", None)]


def test_voiding_is_as_if_it_was_never_played_and_restoring_brings_back_the_same_figures(browse, ada, bo, cy, ruling):
    def figures():
        return {name: rows for name, rows in derived().items() if name != "Result"}

    later = [(bo, ada), (ada, bo), (ada, bo), (cy, bo)]
    voided = won_by(ada, bo, is_rated=True).game
    for order in later:
        won_by(*order, is_rated=True)
    before = derived()
    games.set_void(ruling, voided, is_void=True)
    without = figures()
    assert "Voided: Too much <squawking>" in Page(browse(ada).get("/history/")).texts(".games li")[-1]
    games.set_void(ruling, voided, is_void=False)
    assert derived() == before

    for model in (LogEntry, Game, Career, Tally, Rivalry, Standing):
        model.objects.all().delete()
    for order in later:
        won_by(*order, is_rated=True)
    assert figures() == without


def test_a_ruling_that_fails_leaves_no_trace(bo, ruling, monkeypatch):
    monkeypatch.setattr(LogEntry, "save", lambda self: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        players.sanction(ruling, bo, Restriction.MUTE, None)
    assert (Sanction.objects.exists(), Player.objects.get(pk=bo.pk).restrictions) == (False, {})


def test_a_reset_link_works_once(browse, mod, bo):
    page = browse(mod).post(url(bo), {"remedy": "reset_link", "reason": "Phoned"}, follow=True)
    link = re.search(r"http://testserver(\S+)", Page(page).text(".messagelist"))[1]
    client = Client()
    client.post(client.get(link).url, {"password1": "new straw", "password2": "new straw"})
    assert Player.objects.get(pk=bo.pk).check_password("new straw")
    assert not Page(Client().get(link, follow=True)).has("[name=password1]")


def test_a_taken_or_bad_name_is_refused(ada, bo, ruling):
    for name, why in (("ADA", "already has"), ("a/b", "can have letters"), ("", "at least one")):
        with pytest.raises(Refusal, match=why):
            players.rename(ruling, bo, name)


def test_a_moderator_cannot_rule_on_someone_they_are_playing(mod, bo, ruling):
    start_game(mod, bo)
    for attempt in (lambda: players.sanction(ruling, bo, Restriction.BAN, DAY), lambda: players.reset_link(ruling, bo)):
        with pytest.raises(Refusal, match="You played in this game"):
            attempt()


def test_a_ban_does_not_forfeit_a_rated_game(ada, bo, ruling):
    table = start_game(ada, bo, is_rated=True, rules={"rounds": 2})
    players.sanction(ruling, bo, Restriction.BAN, DAY)
    assert finish_game(fresh(table)).left == set()
