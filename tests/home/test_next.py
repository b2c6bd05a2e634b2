"""The one button."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.clubs.services import members, nights, play
from games.evenings import services as evenings
from games.home.presenters import HomePage, LiveLobby
from games.models import Site
from games.tables.play import breaks
from games.tables.seating import joining, lobby
from tests.support.clubs import club_of, crowd, dealt, tonight
from tests.support.daily import tried
from tests.support.pages import Page
from tests.support.tables import BOT, moves, seat_players, start_game, won_by


@pytest.fixture
def button(browse):
    """What it says, and where it leads."""

    def button(player):
        client = browse(player)
        page = Page(client.get("/"))
        (found,) = page.tree.css("#next")
        assert len(page.values("button[name=quick]")) == 1
        given = found.attributes
        return page.text("#next"), given.get("href") or client.post(given["formaction"], {given["name"]: ""}).url

    return button


def test_with_nothing_else_it_plays_the_daily_deal_and_then_shows_its_results(button, deal, ada):
    assert button(ada) == ("Play today’s deal", deal.tries.get().get_absolute_url())
    assert button(ada) == ("Carry on the daily deal", deal.tries.get().get_absolute_url())
    tried(ada, deal)
    assert button(ada) == ("See today’s results", "/daily/")


def test_a_game_that_was_put_by_gives_way_to_the_daily_deal_but_on_its_own_day(button, ada, bo, time_machine):
    breaks.pause(start_game(ada, bo), ada)
    labels = [button(bo)[0]]
    for days in (5, 2):
        time_machine.move_to(timezone.now() + timedelta(days))
        labels.append(button(bo)[0])
    assert labels == ["Carry on your game", "Play today’s deal", "Carry on last week’s game"]


def test_with_no_daily_deal_it_plays_the_bots(button, ada):
    Site.objects.create(pk=1, is_daily_off=True)
    assert button(ada) == ("Play bots now", ada.seats.get().game.get_absolute_url())


def test_it_leads_to_my_game_and_says_when_it_is_my_turn(button, table, ada, bo):
    path = table.game.get_absolute_url()
    assert [button(ada), button(bo)] == [("Back to your game", path), ("Your turn", path)]


def test_people_who_are_waiting_come_before_bots_and_before_last_weeks_game(button, club, ada, bo, cy, time_machine):
    paused = breaks.pause(dealt(club, ada, cy), ada).game
    time_machine.move_to(timezone.now() + timedelta(days=7))
    start_game(cy, BOT)
    assert button(cy) == ("Carry on last week’s game", paused.get_absolute_url())
    game, _same = (play.play(club, player, wants_new=True) for player in (ada, bo))
    assert button(cy) == ("Join Ada and Bo", game.get_absolute_url())
    assert game.seats.count() == 3


@pytest.mark.parametrize(
    ("minutes", "label"), [(2000, "Play today’s deal"), (20, "Go to the table"), (None, "Play today’s deal")]
)
def test_otherwise_it_goes_by_the_clubs_game_night(browse, button, ada, minutes, label):
    club_of(ada, **tonight(minutes) if minutes else {})
    assert (Page(browse(ada).get("/")).has(".night"), button(ada)[0]) == (bool(minutes), label)


def test_a_club_with_no_game_night_has_the_button_once_the_deal_is_played(button, club, deal, ada):
    tried(ada, deal)
    assert button(ada)[0] == "Play with The Coop"


def test_it_joins_a_rematch_and_an_evening(button, club, ada, bo, cy):
    again = joining.accept_rematch(won_by(ada, cy), ada).game.rematch
    assert button(cy) == ("Join the rematch", again.get_absolute_url())
    path = evenings.begin(club, ada, is_real=False).get_absolute_url()
    assert [button(bo), button(bo)] == [("Join game night", path), ("Back to game night", path)]


def test_it_is_live_and_calls_only_when_someone_is_waiting(site, table, ada):
    home = site.connect("/ws/lobby/", ada)
    assert not Page(home.next("panels")["html"]).has("[data-call]")
    moves(table, "6-2@6-6")
    assert Page(home.next("panels")["html"]).values("#next", "data-call") == ["Your turn"]


def test_someone_who_is_looked_after_sees_little_else(browse, ada, bo, gran):
    club = club_of(ada, gran, **tonight())
    seat_players(bo, is_public=True)
    lobby.join(seat_players(ada), gran)
    play.play(club, ada)
    controls = Page(browse(gran).get("/")).texts("main :is(a, button, summary, input:not([type=hidden]))")
    assert controls == ["Join Ada", "Play bots now", "Yes", "No", "Never played? Try a guided round."]


def test_clubs_in_the_navigation_leads_to_my_club_or_to_a_choice(browse, club, ada, guest, mod):
    assert {"/clubs/", "/pads/new/"} <= set(Page(browse(ada).get("/")).values(".masthead nav a", "href"))
    assert [browse(each).get("/clubs/").url for each in (ada, mod)] == [club.get_absolute_url(), "/clubs/new/"]
    club_of(ada, name="The Roost")
    assert len(Page(browse(ada).get("/clubs/")).texts("a.club-name")) == 2
    assert "Ask its organiser" in browse(guest).get("/clubs/").text


def test_its_queries_do_not_grow_with_viewers_or_clubs(site_row_cached):
    people, counts = crowd(12), []
    for start in (0, 3, 6, 9):
        keeper, *others = people[start : start + 3]
        club = club_of(keeper, **tonight())
        for player in others:
            members.join(club, player, club.token)
            nights.answer(club, player, nights.coming_up(club)[0].key, is_coming=True)
        play.play(club, keeper)
        with CaptureQueriesContext(connection) as queries:
            LiveLobby().render({HomePage("en", player.pk) for player in people[: start + 3]}, rereads_all=True)
        counts.append(len(queries))
    assert len(set(counts)) == 1


def test_a_reminder_opened_in_a_strange_browser_says_how_to_get_in(browse):
    response = browse().get("/?go", follow=True)
    assert "ask your club’s organiser" in Page(response).text("body > .message")
    assert Page(response).values("main [name=next]") == ["/?go"]
