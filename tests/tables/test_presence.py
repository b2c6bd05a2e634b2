from datetime import timedelta

from django.utils import timezone

from games.models import Game, Presence, Status, Worker
from games.tables import room
from games.tables.presence import company, renew_presence
from tests.support.pages import Page
from tests.support.programs import wait_for
from tests.support.servers import ServerThread
from tests.support.tables import BOT, fresh, moves, seat_players, start_game, when_due


def seats(page):
    return page.values("[data-presence]", "data-presence")


def test_a_player_is_here_until_their_last_tab_closes(site, table, ada, bo):
    mine = site.sit(table, ada)
    assert seats(mine.page) == ["here", "away"]
    one, other = site.sit(table, bo), site.sit(table, bo)
    mine.until(lambda page: seats(page) == ["here", "here"])
    one.websocket.close()
    wait_for(lambda: room.rooms[table.game.pk].tabs[bo.pk] == 1)
    assert seats(site.sit(table).page) == ["here", "here"]
    other.websocket.close()
    assert mine.until(lambda page: seats(page) == ["here", "away"]).version == table.game.version


def test_nobody_is_here_after_a_restart_until_they_reconnect(served, table, ada, bo):
    served.sit(table, bo)
    served.kill()
    served.start()
    assert seats(served.sit(table, ada).page) == ["here", "away"]


def test_another_workers_word_holds_only_while_it_is_alive(table, bo, settings, time_machine):
    settings.REDIS_URL = "redis://127.0.0.1"
    time_machine.move_to(timezone.now())
    Presence.objects.create(
        worker=Worker.objects.create(id="other", seen_at=timezone.now()), game=table.game, player=bo
    )
    assert company([table.game.pk])[table.game.pk].here == {bo.pk}
    time_machine.shift(16)
    assert company([table.game.pk])[table.game.pk].here == set()


def test_a_waiting_table_that_nobody_has_open_drops_out_of_the_lobby(site, browse, ada, bo, time_machine):
    kept, deserted = seat_players(ada, is_public=True), seat_players(bo, is_public=True)
    site.sit(kept, ada), site.sit(deserted, ada)
    time_machine.move_to(timezone.now() + timedelta(seconds=31))
    assert Page(browse().get("/")).values("#open-tables a", "href") == [kept.game.get_absolute_url()]


def test_anyone_can_watch_a_public_game_from_the_lobby_and_sees_no_hand(site, browse, table, ada, bo):
    public = start_game(ada, bo, is_public=True)
    assert Page(browse().get("/")).values("#watch a", "href") == [public.game.get_absolute_url()]
    page = site.sit(public).page
    assert (page.has(".hand, button[name]:not([name=language])"), "You are watching" in page.text()) == (False, True)


def test_the_offer_of_a_stand_in_appears_after_a_minute_to_the_others(quick_beats, site, table, ada, bo, time_machine):
    waiting, idle = site.sit(table, ada), site.sit(table, bo)
    assert not waiting.page.has("[name=hand_over]")
    time_machine.move_to(timezone.now() + timedelta(seconds=61))
    assert waiting.until(lambda page: page.has("[name=hand_over]")).values("[name=hand_over]") == ["1"]
    waiting.send("hand_over", "1")
    assert idle.until(lambda page: page.has("[name=take_back]")).moves == []


def test_the_loop_enforces_the_clock_that_everyone_sees(site, ada, bo, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    socket = site.sit(start_game(ada, bo, hands="6-6 6-1 1-0 | 6-2 6-5 3-0", clock_seconds=45), ada)
    assert socket.page.values("[role=timer]", "data-seconds") == ["45"]
    time_machine.shift(45)
    assert socket.until(lambda page: page.moves).board == ["6-6", "6-5"]


def test_a_seat_lost_to_the_clock_comes_back_with_its_player(site, ada, bo):
    table = start_game(ada, bo, hands="6-6 6-1 6-3 5-1 | 6-2 6-5 2-0 5-0", clock_seconds=30)
    table = when_due(moves(when_due(table), "6-1@6-6"))
    assert table.seats[1].stand_in
    site.sit(table, bo)
    assert not fresh(table).seats[1].stand_in


def test_the_server_closes_abandoned_games_by_itself(transactional_db, ada):
    table = start_game(ada, BOT)
    Game.objects.update(touched_at=timezone.now() - timedelta(days=31))
    with ServerThread():
        assert wait_for(lambda: fresh(table).game.status == Status.ABORTED)


def test_a_missed_swap_of_two_players_tables_is_mended(table, ada, bo):
    one, other = table.game.pk, seat_players(ada, bo).game.pk
    renew_presence({(one, ada.pk), (other, bo.pk)})
    renew_presence({(one, bo.pk), (other, ada.pk)})
    assert [present.here for present in company([one, other]).values()] == [{bo.pk}, {ada.pk}]
