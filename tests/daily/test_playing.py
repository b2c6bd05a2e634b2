"""A try at the daily deal, on the table."""

import asyncio
from datetime import UTC, date, datetime, timedelta
from random import Random
from unittest import mock

import pytest

from games.bots import LEVELS
from games.common.refusals import Refusal
from games.daily import search, services
from games.models import Career, Deal, Game, Player, Restriction, Result, Site
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.tables.permissions import MAX_OPEN_TABLES
from games.tables.play import absence, rationing, turns
from tests.support.daily import begun, best, deal_on, played_on, tried, worst
from tests.support.pages import Page
from tests.support.races import race
from tests.support.tables import act, fresh, moves, seat_players, step


def my_turn(table):
    while table.to_move.is_bot:
        table = step(table)
    return table


def test_a_visitor_plays_with_no_sign_in_and_can_leave_and_come_back(browse, deal):
    client = browse()
    assert Page(client.get("/daily/")).text("button[name=daily]") == "Play today’s deal"
    path = client.post("/daily/", {"daily": ""}).url
    assert Page(client.get(path)).status == "playing"
    assert client.post(path, {"leave": ""}).url == "/"
    page = Page(client.get("/daily/"))
    assert (page.text("button[name=daily]"), page.has("[data-score], [data-best]")) == (
        "Carry on the daily deal",
        False,
    )
    assert client.post("/daily/", {"daily": ""}).url == path == deal.tries.get(ended_at=None).get_absolute_url()


def test_the_best_and_the_worst_can_really_be_had(deal, ada, bo):
    assert [tried(ada, deal, best).totals[0], tried(bo, deal, worst).totals[0]] == [deal.best, deal.worst]


def test_the_same_moves_give_the_same_game_whatever_the_bots_have_become(deal, ada, bo):
    def game(player):
        random = Random(3)
        return list(tried(player, deal, lambda _tree, view: random.choice(view.legal)).game.moves.values_list("text"))

    before = game(ada)
    changed = {name: level._replace(choose=lambda view, seed: view.legal[-1]) for name, level in LEVELS.items()}
    with mock.patch.dict(LEVELS, changed):
        assert game(bo) == before


def test_a_server_plays_the_script_and_the_same_game_after_a_restart(served, deal, ada, bo):
    table = begun(ada, deal)
    socket = served.sit(table, ada)
    page = socket.at_version(0)
    while page.status != "finished":
        if page.version == (table := fresh(table)).game.version and table.game.due_at is None:
            if table.to_move:
                socket.send("move", str(best(deal.tree(len(table.scores) + 1), table.view_of(table.to_move))))
            else:
                served.kill()
                served.start()
                socket = served.sit(table, ada)
                socket.send("ready", len(table.scores))
        page = socket.at_version(page.version + 1)
    assert page.text("#tray .whole") == f"You scored {deal.best}, the best that was possible!"
    assert list(table.game.moves.values_list("text")) == list(tried(bo, deal).game.moves.values_list("text"))


def test_on_a_busy_site_the_bots_take_turns_and_play_the_same_game(site, monkeypatch, deal, ada, bo):
    monkeypatch.setattr(rationing, "BUSY_TABLES", 1)
    monkeypatch.setattr(rationing, "_LONG_WAIT_SECONDS", -1)
    table = begun(ada, deal)
    with mock.patch.object(turns, "do_due", wraps=turns.do_due) as do_due:
        site.sit(table, ada).until(lambda page: page.moves)
        table = moves(fresh(table), str(best(deal.tree(1), fresh(table).view_of(table.seats[0]))))
        site.sit(table, ada).until(lambda page: page.version > table.game.version + 2)
    assert any(call.kwargs.get("runs_on") for call in do_due.call_args_list)
    made, whole = (list(game.moves.values_list("text")) for game in (table.game, tried(bo, deal).game))
    assert made == whole[: len(made)]


def test_tomorrows_is_made_ahead_once_todays_has_been_played(transactional_db, deal, ada):
    asyncio.run(services.keep_dealing_ahead())
    assert Deal.objects.count() == 1
    begun(ada, deal)
    asyncio.run(services.keep_dealing_ahead())
    assert Deal.objects.latest("day").day == deal.day + timedelta(1)


def test_decks_come_from_the_secret_and_the_day_and_are_kept(db, settings):
    day, decks = date(2027, 3, 4), []
    for secret, on in [("one" * 20, day), ("one" * 20, day), ("two" * 20, day), ("one" * 20, day + timedelta(1))]:
        settings.SECRET_KEY = secret
        Deal.objects.all().delete()
        decks.append(tuple(services.deal_for(on).decks))
    assert (decks[0] == decks[1], len(set(decks))) == (True, 3)
    with mock.patch.object(search, "find_rounds", side_effect=AssertionError):
        assert tuple(services.deal_for(day + timedelta(1)).decks) == decks[-1]


def test_the_day_turns_in_the_sites_zone_and_a_game_begun_before_counts_for_its_own(browse, ada, time_machine):
    Site.objects.create(pk=1, time_zone="America/Chicago")
    time_machine.move_to(datetime(2027, 3, 4, 5, 58, tzinfo=UTC))
    tried(ada, deal_on(1))
    table = begun(ada, deal_on())
    assert table.deal.day == date(2027, 3, 3)
    time_machine.move_to(datetime(2027, 3, 4, 6, 3, tzinfo=UTC))
    assert Page(browse(ada).get("/")).values("#next", "href") == [table.game.get_absolute_url()]
    played_on(table)
    assert [Page(browse(ada).get(path)).has("[data-score]") for path in ("/daily/", "/daily/2027-03-03/")] == [
        False,
        True,
    ]
    tried(ada, deal_on())
    assert Page(browse(ada).get("/daily/")).text("#streak") == "2 days in a row.", "the day caught up on adds nothing"


@pytest.mark.parametrize("days_ago", [-1, 8])
def test_tomorrow_and_older_days_cannot_be_played(browse, ada, days_ago):
    path = f"/daily/{Site.current().today - timedelta(days_ago)}/"
    for response in (browse(ada).get(path, follow=True), browse(ada).post(path, {"daily": ""}, follow=True)):
        assert "last 7 days" in Page(response).text(".message")
    assert not Deal.objects.exists()
    assert browse(ada).get("/daily/2027-02-30/").status_code == 404


def test_there_is_no_clock_hint_undo_or_way_to_end_it_early(browse, deal, ada):
    Player.objects.update(undo=True)
    table = my_turn(step(played_on(begun(ada, deal), rounds=1)))
    page = Page(browse(ada).get(table.game.get_absolute_url()))
    assert (bool(page.moves), page.has(".clock, #table.undo, [name=hint], [name=finish], [name=pause]")) == (
        True,
        False,
    )
    for name in ("hint", "finish", "pause", "hand_over", "rematch", "add_bot", "message"):
        with pytest.raises(Refusal, match="daily deal"):
            act(table, ada, name, 1)
    refused = browse(ada).post(table.game.get_absolute_url(), {"hint": ""}, follow=True)
    assert Page(refused).text("body > .message") == "That cannot be done in the daily deal."


def test_it_is_in_no_history_rating_list_or_limit(browse, deal, ada):
    game = tried(ada, deal).game
    for _ in range(MAX_OPEN_TABLES - 1):
        seat_players(ada)
    again = begun(ada, deal).game
    seat_players(ada)
    begun(ada, deal_on(1))
    assert (Result.objects.count(), Career.objects.count()) == (0, 0)
    for path in ("/", "/history/"):
        assert {game.code, again.code}.isdisjoint(browse(ada).get(path).text.split("/"))
    assert browse(ada).get(f"/clubs/new/?table={game.code}").status_code == 302


def test_the_computer_never_plays_it_for_anyone(browse, deal, ada, mod):
    table = begun(ada, deal)
    absence.seal_hands(ada)
    assert "stand-in" not in browse(mod).get(f"/admin/games/game/{table.game.pk}/change/").text
    players.sanction(Ruling(mod, "Rude"), ada, Restriction.BAN, None)
    assert not fresh(table).seats[0].is_automatic
    ada.refresh_from_db()
    page = Page(browse(ada).get("/daily/"))
    assert ("banned" in page.text(".the-deal"), page.has("[name=daily]")) == (True, False)
    with pytest.raises(Refusal, match="banned"):
        services.play(ada, deal_on(1))


def test_two_taps_at_once_make_one_deal_and_one_try(transactional_db, ada):
    today = Site.current().today
    race(*[lambda: services.play(ada, services.deal_for(today))] * 2)
    assert (Deal.objects.count(), Game.objects.count()) == (1, 1)


def test_a_site_by_invitation_deals_in_no_visitor(browse, ada):
    Site.objects.create(pk=1, is_by_invitation=True)
    assert not Page(browse().get("/daily/")).has("[name=daily]")
    assert "by invitation" in browse().post("/daily/", {"daily": ""}, follow=True).text
    assert (Player.objects.get(), Deal.objects.count()) == (ada, 0)


def test_the_host_can_turn_it_off_and_on_with_nothing_lost(
    browse, deal, club, ada, boss, django_capture_on_commit_callbacks
):
    tried(ada, deal)
    form = {"save": "", "time_zone": "UTC", "is_by_invitation": "False"}
    with django_capture_on_commit_callbacks(execute=True):
        browse(boss).post("/admin/host/", {**form, "is_daily_off": "on"})
    assert [browse(ada).get("/daily/").status_code, browse(ada).post("/daily/").status_code] == [404, 404]
    for player, path in ((None, "/"), (ada, "/"), (ada, f"/clubs/{club.code}/standings/")):
        assert "/daily/" not in browse(player).get(path).text
    with django_capture_on_commit_callbacks(execute=True):
        browse(boss).post("/admin/host/", form)
    assert Page(browse(ada).get("/daily/")).has("[data-score]")
