"""A club's table belongs to the club, whoever came first."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.clubs.services import clubs, members, nights, play
from games.common.refusals import Refusal
from games.engine import Rules
from games.evenings import services as evenings
from games.models import Block, Game, Status
from games.players.services import make_guest
from games.tables.chat.messages import let_in, say
from games.tables.play import breaks
from games.tables.presence import record_presence
from games.tables.seating import joining, lobby
from games.tables.snapshot import load_table
from tests.support.clubs import club_of, dealt, drawn, member, played, tonight
from tests.support.pages import Page
from tests.support.tables import act, finish_game, fresh

CALL = "https://meet.example/our-call?a=1&b=2"


def gathered(club, *people):
    (game,) = {play.play(club, player) for player in people}
    return load_table(game.pk)


def look(browse, table, player):
    return Page(browse(player).get(table.game.get_absolute_url()))


def test_any_member_with_a_seat_starts_it_and_nobody_else(club, ada, bo, cy, guest):
    table = lobby.join(gathered(club, ada, bo), guest)
    for player in (guest, cy):
        with pytest.raises(Refusal):
            act(table, player, "start")
    assert act(table, bo, "start").game.status == Status.PLAYING


@pytest.mark.parametrize("action", ["remove", "preset", "shuffle", "move_up", "put_out"])
def test_only_a_keeper_removes_people_or_changes_things_even_if_she_came_last(club, ada, bo, cy, mod, action):
    table = gathered(club, bo, cy, ada)
    let_in(table, mod)
    value = {"preset": "quick", "put_out": mod.pk}.get(action, table.seats[1].pk)
    with pytest.raises(Refusal, match="Only an organiser"):
        act(table, bo, action, value)
    act(table, ada, action, value)


def test_a_keeper_can_remove_whoever_came_first_and_the_table_goes_on(club, ada, bo, cy):
    table = gathered(club, bo, cy, ada)
    table = act(table, ada, "remove", table.seats[0].pk)
    assert (act(table, cy, "start").names, fresh(table).game.host) == (["Cy", "Ada"], cy)


def test_a_member_sees_the_club_its_call_and_who_is_expected_and_an_outsider_none_of_it(browse, ada, bo, cy, guest):
    club = club_of(ada, bo, cy, call_url=CALL, **tonight())
    nights.answer(club, cy, nights.coming_up(club)[0].key, is_coming=True)
    table = lobby.join(gathered(club, bo), guest)
    page = look(browse, table, bo)
    assert (page.text("h1"), page.text("#expected")) == ("The Coop", "Cy is still expected.")
    assert page.values(".video-call", "href") == [CALL] * 2, "in the waiting room, and above the chat"
    for outsider in (guest, None):
        assert [
            each for each in ("The Coop", "meet.example", "Cy") if each in look(browse, table, outsider).text()
        ] == []
        assert "meet.example" not in look(browse, table, outsider).html


def test_an_open_table_follows_answers_and_loses_the_call_with_the_membership(site, ada, bo, cy):
    club = club_of(ada, bo, cy, call_url=CALL, **tonight())
    table = gathered(club, ada, bo)
    socket = site.sit(table, bo)
    nights.answer(club, cy, nights.coming_up(club)[0].key, is_coming=True)
    socket.until(lambda page: page.has("#expected"))
    socket.until_watchers("video call")
    lobby.start(table, ada, "without")
    members.remove(club, ada, member(club, bo).pk)
    socket.until_watchers("video call", shown=False)


@pytest.mark.parametrize("typed", ["javascript:alert(1)", "our call", "ftp://example.org/"])
def test_the_call_must_be_a_web_link(browse, club, ada, typed):
    answer = browse(ada).post(
        f"{club.get_absolute_url()}settings/", {"name": "A", "preset": "quick", "call_url": typed}
    )
    assert "not a link" in answer.text


@pytest.fixture
def expecting_cy(ada, bo, cy):
    club = club_of(ada, bo, cy, **tonight())
    nights.answer(club, cy, nights.coming_up(club)[0].key, is_coming=True)
    return club


@pytest.mark.parametrize(
    ("answer", "status", "names"), [("keep", "playing", 3), ("without", "playing", 2), ("wait", "waiting", 2)]
)
def test_starting_while_someone_is_expected_asks_first(browse, expecting_cy, ada, bo, answer, status, names):
    table = act(gathered(expecting_cy, ada, bo), bo, "start")
    assert (table.game.status, look(browse, table, ada).has("#ask-first")) == (Status.WAITING, False)
    assert look(browse, table, bo).values("[name=start]") == ["keep", "without", "wait"]
    table = act(table, bo, "start", answer)
    assert (table.game.status, len(table.names), look(browse, table, bo).has("#ask-first")) == (status, names, False)


def test_the_seat_that_was_kept_is_one_tap_away(browse, expecting_cy, ada, bo, cy):
    table = act(gathered(expecting_cy, ada, bo), bo, "start", "keep")
    assert Page(browse(cy).get("/")).text("#next") == "Take your seat"
    play.play(expecting_cy, cy)
    assert fresh(table).seats[2].player == cy


def test_nobody_is_expected_on_another_day_or_once_they_have_sat_down(expecting_cy, ada, bo, cy, time_machine):
    table = gathered(expecting_cy, ada, bo)
    assert lobby.still_expected(table, ada) == [cy]
    assert lobby.still_expected(gathered(expecting_cy, cy), ada) == []
    time_machine.move_to(timezone.now() - timedelta(days=1))
    assert lobby.still_expected(table, ada) == []


@pytest.mark.parametrize("days", [0, 7])
def test_play_leads_to_the_game_that_is_paused_for_me_and_another_table_can_still_be_had(
    club, ada, bo, time_machine, days
):
    table = breaks.pause(dealt(club, ada, bo), ada)
    time_machine.move_to(timezone.now() + timedelta(days=days))
    assert play.play(club, bo) == table.game
    assert play.play(club, bo, wants_new=True).status == Status.WAITING


def test_play_leads_a_latecomer_to_the_game_under_way_and_from_its_result_to_the_next(browse, club, ada, bo, cy):
    table = dealt(club, ada, bo)
    assert (Page(browse(cy).get("/")).text("#next"), play.play(club, cy)) == ("Watch Ada and Bo", table.game)
    again = joining.accept_rematch(finish_game(table), ada).game.rematch
    assert look(browse, table, cy).has("[name=new_table]")
    assert browse(cy).post(club.get_absolute_url(), {"new_table": ""}).url == again.get_absolute_url()


def test_a_waiting_table_takes_the_clubs_new_rules_unless_its_people_would_not_fit(club, ada, bo, cy):
    table = gathered(club, bo, cy, ada)
    clubs.change(club, ada, club.name, "double_nine", house_rules=None, clock_seconds=60)
    game = fresh(table).game
    assert (game.preset, game.capacity, game.clock_seconds) == ("double_nine", 8, 60)
    with pytest.raises(Refusal, match="3 people are waiting"):
        clubs.change(club, ada, club.name, "custom", house_rules=Rules(hand=12))


def test_a_rematch_stays_in_the_club_when_a_visitor_offers_it(club, ada, guest):
    table = finish_game(lobby.start(lobby.join(gathered(club, ada), guest), ada))
    assert club.games.filter(game=act(table, guest, "rematch").game.rematch).exists()


def test_no_rematch_is_made_behind_an_evenings_back_or_by_someone_removed(club, ada, bo, cy):
    table = played(club, ada, bo, cy)
    members.remove(club, ada, member(club, cy).pk)
    with pytest.raises(Refusal, match="removed"):
        act(table, cy, "rematch")
    drawn(club, ada, [ada, bo])
    with pytest.raises(Refusal, match="under way"):
        act(table, bo, "rematch")
    assert Game.objects.count() == 2


def test_a_guest_is_not_marked_as_one_inside_their_own_club(browse, ada, guest):
    club = club_of(ada, guest)
    table = played(club, ada, guest)
    for path in (
        table.game.get_absolute_url(),
        *(club.get_absolute_url() + page for page in ("", "members/", "games/")),
    ):
        text = Page(browse(ada).get(path)).text("main")
        assert ("Gus" in text, "(guest)" in text) == (True, False), path


def test_a_visitor_who_has_become_its_host_can_start_it_and_is_told_of_nobody(expecting_cy, ada, bo, guest):
    table = lobby.join(lobby.join(gathered(expecting_cy, ada), guest), bo)
    assert act(lobby.leave(table, ada), guest, "start").game.status == Status.PLAYING


def test_a_block_by_whoever_came_first_does_not_keep_the_keeper_out(club, ada, bo):
    bo.blocks.create(blocked=ada)
    assert gathered(club, bo, ada).names == ["Bo", "Ada"]


def test_a_rematch_takes_rules_that_the_club_has_changed_since(club, ada, bo):
    table = played(club, ada, bo)
    clubs.change(club, ada, club.name, "quick", house_rules=None)
    again = joining.accept_rematch(joining.accept_rematch(table, ada), bo).game.rematch
    assert (again.preset, again.status) == ("quick", Status.PLAYING)


def test_a_second_club_made_of_its_game_has_no_say_in_the_rematch(club, ada, bo):
    table, other = played(club, ada, bo), club_of(bo, name="Bo’s own")
    clubs.bring_in(other, bo, table.game)
    members.remove(other, bo, member(other, ada).pk)
    assert [each.club for each in joining.accept_rematch(table, ada).game.rematch.club_games.all()] == [club]


def test_during_an_evening_play_still_leads_to_my_paused_game_and_the_home_page_to_the_evening(browse, club, ada, bo):
    paused, evening = breaks.pause(dealt(club, ada, bo), ada).game, evenings.begin(club, ada, is_real=False)
    assert Page(browse(bo).get("/")).text("#next") == "Join game night"
    assert [play.play(club, bo, wants_new=each) for each in (False, True)] == [paused, evening]


def test_a_member_who_watched_has_a_seat_at_the_rematch_and_is_no_stranger_meanwhile(browse, ada, guest):
    late = make_guest("Mary Jo")
    club = club_of(ada, guest, late)
    table = say(dealt(club, ada, guest), ada, "Hello there")
    page = look(browse, table, late)
    assert (page.text(".said"), page.has("#ways-in")) == ("Ada Hello there", False)
    record_presence(table.game.pk, late.pk, is_here=True)
    again = joining.accept_rematch(joining.accept_rematch(finish_game(table), ada), guest).game.rematch
    assert (again.status, play.play(club, late, wants_new=True)) == (Status.WAITING, again)


def test_nobody_is_expected_who_has_a_seat_kept_at_another_table(expecting_cy, ada, bo, cy):
    table = dealt(expecting_cy, ada, cy)
    second = load_table(play.play(expecting_cy, bo, wants_new=True).pk)
    joining.accept_rematch(finish_game(table), ada)
    assert lobby.still_expected(second, bo) == []


def test_someone_for_whom_the_table_is_full_is_told_so_and_so_are_those_at_it(browse, ada):
    *four, sixth, seventh = (make_guest(name) for name in ("Bo", "Cy", "Di", "Ed", "Flo", "Gus"))
    club = club_of(ada, *four, sixth, seventh, rules=Rules(set=6, hand=5))
    first = gathered(club, ada, *four)
    assert Page(browse(sixth).get("/")).text("#next") == "Start another table"
    second = gathered(club, sixth)
    assert Page(browse(seventh).get("/")).text("#next") == "Join Flo"
    assert look(browse, second, sixth).text("#elsewhere") == "At another table, which is full: Ada, Bo, Cy, Di and Ed."
    assert look(browse, first, four[0]).text("#elsewhere") == "Waiting at another table: Flo."
    assert look(browse, first, ada).values("#elsewhere a", "href") == [f"{club.get_absolute_url()}evenings/new/"]
    act(first, ada, "start")
    assert look(browse, second, sixth).values("#elsewhere a", "href") == [first.game.get_absolute_url()]
    assert not look(browse, second, make_guest("Hal")).has("#elsewhere")


def test_when_an_evening_begins_those_who_wait_are_told_and_those_who_play_are_marked(browse, club, ada, bo, cy):
    playing = dealt(club, ada, bo)
    record_presence(playing.game.pk, bo.pk, is_here=True)
    waiting = load_table(play.play(club, cy, wants_new=True).pk)
    evening = evenings.begin(club, ada, is_real=False)
    assert look(browse, waiting, cy).values("#elsewhere a", "href") == [evening.get_absolute_url()]
    assert "Bo In another game" in Page(browse(ada).get(evening.get_absolute_url())).texts(".roll-call label")


def test_a_rematch_keeps_no_seat_for_a_watcher_who_has_blocked_whoever_offers_it(club, ada, bo, cy):
    table = dealt(club, ada, bo)
    record_presence(table.game.pk, cy.pk, is_here=True)
    Block.objects.create(player=cy, blocked=ada)
    assert list(joining.accept_rematch(finish_game(table), ada).game.rematch.invited.all()) == [bo]
