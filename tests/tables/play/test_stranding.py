"""Every table has a way on, and no button is offered that can only fail."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts import deletion
from games.common.refusals import Refusal
from games.models import Restriction, Status
from games.moderation.services import games, players
from games.moderation.services.rulings import Ruling
from games.players.services import set_block
from games.tables.play import breaks, turns
from games.tables.presence import record_presence
from games.tables.seating import joining, lobby
from games.tables.snapshot import load_table
from tests.support.pages import Page
from tests.support.tables import BOT, finish_round, fresh, seat_players, start_game, when_due, won_by


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine


@pytest.fixture
def seen_by(browse):
    return lambda player, table: Page(browse(player).get(table.game.get_absolute_url()))


def rematch_of(table):
    return load_table(fresh(table).game.rematch_id)


def test_a_minute_after_the_host_goes_anyone_seated_can_start(seen_by, ada, bo, cy, clock):
    table = seat_players(ada, bo)
    clock.shift(600)
    record_presence(table.game.pk, ada.pk, is_here=False)
    clock.shift(59)
    assert not seen_by(bo, table).has("[name=start]")
    with pytest.raises(Refusal, match="Only the host"):
        lobby.start(table, bo)
    clock.shift(1)
    assert (seen_by(bo, table).has("[name=start]"), seen_by(cy, table).has("[name=start]")) == (True, False)
    with pytest.raises(Refusal, match="Only the host"):
        lobby.start(table, cy)
    assert [seat.player for seat in lobby.start(table, bo).seats] == [ada, bo]


def test_a_host_who_is_there_keeps_the_start(ada, bo, clock):
    table = seat_players(ada, bo)
    record_presence(table.game.pk, ada.pk, is_here=True)
    clock.shift(600)
    with pytest.raises(Refusal, match="Only the host"):
        lobby.start(table, bo)


def test_a_rated_game_starts_without_its_absent_host(ada, bo, cy, clock):
    table = seat_players(ada, bo, cy, is_rated=True)
    record_presence(table.game.pk, cy.pk, is_here=True)
    clock.shift(61)
    table = fresh(lobby.start(table, bo))
    assert (table.game.status, [seat.player for seat in table.seats], table.game.host) == (Status.PLAYING, [bo, cy], bo)


def test_with_one_gone_and_one_out_of_time_the_next_round_is_dealt(seen_by, ada, bo):
    table = lobby.leave(start_game(ada, bo, clock_seconds=15), ada)
    while table.game.status == Status.PLAYING:
        table = when_due(table)
    assert "dealt within half a minute" in seen_by(ada, table).text("#tray")
    assert when_due(table).round.number == 2


def test_people_who_are_there_are_waited_for(table):
    assert finish_round(table).game.due_at is None


def test_the_clock_goes_on_from_where_it_stopped(ada, bo, clock):
    table = start_game(ada, bo, hands="6-6 6-1 5-1 | 6-2 6-5 2-0", clock_seconds=30)
    for left in (20, 10):
        clock.shift(10)
        table = breaks.pause(table, bo)
        clock.shift(timedelta(days=7))
        table = breaks.resume(fresh(table), bo)
        assert table.game.due_at == timezone.now() + timedelta(seconds=left)
    assert when_due(table).seats[1].timeouts == 1


def test_so_does_the_wait_between_rounds(table, ada, bo, clock):
    table = turns.ready(finish_round(table), ada, 1)
    clock.shift(25)
    assert breaks.resume(breaks.pause(table, bo), bo).game.due_at == timezone.now() + timedelta(seconds=5)


@pytest.mark.parametrize(
    ("is_public", "other", "is_limited"), [(True, None, True), (False, None, False), (True, BOT, False)]
)
def test_only_among_strangers_are_pauses_limited(seen_by, ada, bo, is_public, other, is_limited):
    table = start_game(ada, other or bo, is_public=is_public)
    for _ in range(2):
        table = breaks.resume(breaks.pause(table, ada), ada)
    assert seen_by(ada, table).has("[name=pause]") != is_limited
    if is_limited:
        with pytest.raises(Refusal, match="pause 2 times a game"):
            breaks.pause(table, ada)
    assert breaks.pause(table, bo if is_limited else ada).game.status == Status.PAUSED


def test_a_rematch_keeps_its_players_seats_and_says_who_is_missing(browse, seen_by, ada, bo, cy, mod):
    new = rematch_of(joining.accept_rematch(won_by(ada, bo, cy), ada))
    for newcomer in (lambda: joining.take_seat(new, mod), lambda: lobby.add_bot(new, ada)):
        with pytest.raises(Refusal, match="kept for people who were invited"):
            newcomer()
    assert (seen_by(mod, new).has("[name=join]"), seen_by(bo, new).has("[name=join]")) == (False, True)
    assert seen_by(ada, new).text("#missing").startswith("Waiting for Bo and Cy.")
    assert "Join the rematch" in Page(browse(cy).get("/")).text(f"#game-{new.game.code}")
    assert joining.take_seat(new, bo).game.status == Status.WAITING
    assert joining.take_seat(new, cy).game.status == Status.PLAYING


def test_a_kept_seat_is_freed_by_its_owner_the_host_or_the_deal(browse, ada, bo, cy, mod):
    new = rematch_of(joining.accept_rematch(won_by(ada, bo, cy, mod), ada))
    with pytest.raises(Refusal, match="Only the host"):
        lobby.free_seat(new, bo, cy.pk)
    assert fresh(lobby.free_seat(new, bo, bo.pk)).invited == (cy, mod)
    deletion.delete_account(mod)
    lobby.start(lobby.add_bot(new, ada), ada)
    assert not any(new.game.code in browse(player).get("/").text for player in (bo, cy))


def test_a_rematch_that_has_started_is_offered_to_watch_and_open_pages_hear_so(site, ada, bo):
    old = joining.accept_rematch(won_by(ada, bo, BOT), ada)
    socket, home = site.sit(old, bo), site.connect("/ws/lobby/", bo)
    assert socket.page.text("#rematch") == "Join the rematch"
    assert "Join the rematch" in home.next("page")["html"]
    new = lobby.start(rematch_of(old), ada)
    socket.until(lambda page: page.text("#rematch") == "See the next game")
    assert socket.client.post(old.game.get_absolute_url(), {"rematch": ""}).url == new.game.get_absolute_url()


@pytest.mark.parametrize("how", ["replaced", "banned"])
def test_someone_who_may_not_play_is_offered_no_ready_pause_or_resume(seen_by, table, ada, bo, mod, how):
    if how == "replaced":
        games.set_stand_in(Ruling(mod, "Away"), table.game, bo, is_replaced=True)
    else:
        players.sanction(Ruling(mod, "Rude"), bo, Restriction.BAN, None)
    table = finish_round(fresh(table))
    assert [seen_by(player, table).has("[name=ready], [name=pause]") for player in (ada, bo)] == [True, False]
    table = breaks.pause(table, ada)
    assert [seen_by(player, table).has("[name=resume]") for player in (ada, bo)] == [True, False]


def test_leave_says_what_will_happen(seen_by, table, ada, bo):
    def question(table):
        return seen_by(ada, table).values("[name=leave]", "data-confirm")[0]

    assert "the computer will finish your game" in question(table)
    assert "will close unfinished. It will not count against you" in question(lobby.leave(table, bo))
    assert "will close, and count as a loss" in question(start_game(ada, BOT))


def test_when_the_host_walks_out_or_is_deleted_the_next_person_is_host(table, ada, bo):
    done = won_by(ada, bo)
    assert (table.acting_host_id, fresh(lobby.leave(table, ada)).acting_host_id) == (ada.pk, bo.pk)
    deletion.delete_account(ada)
    assert fresh(done).acting_host_id == bo.pk


def test_a_rematch_with_no_seat_for_me_is_shown_and_not_refused(browse, ada, bo, cy):
    old = joining.accept_rematch(won_by(ada, bo, cy), ada)
    new = lobby.add_bot(lobby.free_seat(rematch_of(old), ada, bo.pk), ada)
    assert browse(bo).post(old.game.get_absolute_url(), {"rematch": ""}).url == new.game.get_absolute_url()


def test_a_block_either_way_means_no_invitation(ada, bo, cy, mod):
    old = won_by(ada, bo, cy, mod)
    set_block(ada, bo, is_blocked=True), set_block(cy, ada, is_blocked=True)
    assert rematch_of(joining.accept_rematch(old, ada)).invited == (mod,)
