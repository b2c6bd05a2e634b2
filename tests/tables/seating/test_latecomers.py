import csv

import pytest

from games.clubs.services import play
from games.common.refusals import Refusal
from games.models import Outcome, Restriction, Status, Tally
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.players.services import make_guest
from games.tables.seating import latecomers, lobby
from games.tables.snapshot import load_table
from tests.support.clubs import club_of
from tests.support.pages import Page
from tests.support.tables import BOT, PASSWORD, act, finish_game, finish_round, fresh, seat_players, start_game, step


def keeping(host, name, **options):
    return lobby.keep_seat(seat_players(host, **options), host, name)


def test_a_stand_in_plays_a_kept_seat_until_its_owner_signs_in_and_history_says_from_when(browse, ada, cy):
    table = seat_players(ada)
    url = browse(ada).post(f"{table.game.get_absolute_url()}keep/", {"name": "cy"}).url
    table = step(finish_round(lobby.start(fresh(table), ada)))
    assert (table.round.number, table.seats[1].name) == (2, "The computer for cy")
    client = browse()
    client.post("/accounts/login/", {"login": "Cy", "password": PASSWORD, "next": url})
    assert Page(client.get(url)).has(".hand")
    finish_game(fresh(table))
    result = cy.results.get()
    assert (result.joined_round, result.place is not None, result.stand_in_moves > 0) == (2, True, True)
    assert [tally.player for tally in Tally.objects.all()] == [ada], "her total is not all her own"
    for path in ("/history/", url):
        assert "From round 2" in client.get(path).text
    row = next(csv.DictReader(client.get("/history.csv").text.splitlines()))
    assert (row["Joined in round"], row["Finished early"]) == ("2", "")


def test_a_kept_seat_that_nobody_takes_has_no_place_and_is_in_nobodys_history(ada, cy):
    table = finish_game(lobby.start(keeping(ada, "Cy", rules={"rounds": 1}), ada))
    assert ([seat.place for seat in table.seats], cy.results.exists()) == ([1, None], False)


def test_a_guest_takes_it_at_once_before_the_deal_and_by_the_hosts_leave_after(browse, ada):
    early, late = keeping(ada, "Joe", capacity=2), lobby.start(keeping(ada, "Joe"), ada)
    for table in (early, late):
        browse().post(table.game.get_absolute_url(), {"guest_name": "joe"})
    assert (fresh(early).seats[1].name, fresh(early).seats[1].joined_round) == ("joe (guest)", None)
    assert fresh(late).seats[1].is_bot
    late = act(fresh(late), ada, "let_in", fresh(late).requests[0].pk)
    assert (late.seats[1].name, late.seats[1].joined_round) == ("joe (guest)", 1)


def test_only_the_host_of_an_unrated_table_keeps_a_seat_and_under_a_name_of_its_own(ada, bo):
    for table, host, name, why in (
        (seat_players(ada, bo), bo, "Joe", "Only the host"),
        (seat_players(ada, is_rated=True), ada, "Joe", "from the start"),
        (keeping(ada, "Joe"), ada, "JOE", "already called Joe"),
        (seat_players(ada, bo, capacity=2), ada, "Joe", "last seat"),
    ):
        with pytest.raises(Refusal, match=why):
            lobby.keep_seat(table, host, name)


def test_the_host_lets_one_of_two_latecomers_into_a_bots_seat(browse, ada, bo, cy, guest):
    table = finish_round(start_game(ada, bo, BOT))
    for asker in (cy, guest):
        table = act(table, asker, "ask", table.seats[2].pk)
    url, first, second = table.game.get_absolute_url(), *table.requests
    assert [Page(browse(each).get(url)).text("#question p") for each in (ada, bo, None)] == [
        "Cy asks to play in place of Nugget.",
        "",
        "",
    ]
    with pytest.raises(Refusal, match="Only the host"):
        act(table, bo, "let_in", first.pk)
    table = act(table, ada, "let_in", first.pk)
    assert (fresh(table).seats[2].player, fresh(table).seats[2].joined_round) == (cy, 2)
    assert "not been let in" in browse(guest).get(url).text
    for request in (first, second):
        with pytest.raises(Refusal, match="already been answered"):
            act(table, ada, "let_in", request.pk)


def test_a_bot_that_was_about_to_move_does_not_move_for_the_latecomer(ada, cy):
    table = start_game(ada, BOT, hands="6-6 6-1 5-4 | 6-2 6-3 4-1")
    table = act(table, cy, "ask", table.seats[1].pk)
    assert act(table, ada, "let_in", table.requests[0].pk).game.due_at is None


def test_someone_who_comes_for_the_last_round_alone_takes_no_place(ada, cy):
    table = start_game(ada, BOT)
    while len(table.scores) < 6:
        table = step(table)
    table = act(table, cy, "ask", table.seats[1].pk)
    finish_game(act(table, ada, "let_in", table.requests[0].pk))
    assert (cy.results.get().outcome, cy.results.get().joined_round) == (Outcome.STOOD_IN, 7)


def test_asking_has_limits(ada, cy):
    table = start_game(ada, BOT)
    for _ in range(latecomers.MAX_REQUESTS):
        table = act(table, cy, "ask", table.seats[1].pk)
        table = act(table, ada, "decline", table.requests[0].pk)
    with pytest.raises(Refusal, match="3 times"):
        act(table, cy, "ask", table.seats[1].pk)
    for number in range(latecomers.MAX_OPEN_REQUESTS):
        table = act(table, make_guest(f"Gus {number}"), "ask")
    with pytest.raises(Refusal, match="Too many people"):
        act(table, make_guest("Flo"), "ask")


def test_the_barred_the_banned_and_guests_in_public_stay_out_even_if_they_asked_first(ada, bo, cy, guest, mod):
    table = seat_players(ada, BOT, bo, is_public=True)
    table = lobby.start(lobby.remove(table, ada, table.seats[2].pk), ada)
    for asker, why in ((bo, "removed you"), (guest, "with an account"), (ada, "already have a seat")):
        with pytest.raises(Refusal, match=why):
            act(table, asker, "ask", table.seats[1].pk)
    table = act(table, cy, "ask", table.seats[1].pk)
    players.sanction(Ruling(mod, "A private matter"), cy, Restriction.BAN, None)
    with pytest.raises(Refusal, match=r"^Cy can no longer be let in\.$"):
        act(table, ada, "let_in", table.requests[0].pk)
    assert fresh(table).game.status == Status.PLAYING


def test_signing_up_under_the_name_of_a_kept_seat_shows_nobody_its_hand(client, ada):
    table = lobby.start(keeping(ada, "Joe"), ada)
    url = table.game.get_absolute_url()
    client.post("/accounts/signup/", {"username": "Joe", "password1": PASSWORD, "password2": PASSWORD, "next": url})
    assert (fresh(table).seats[1].is_bot, Page(client.get(url)).text("#question p")[:11]) == (True, "Waiting for")


def test_a_request_is_withdrawn_when_its_guest_signs_in(browse, ada, cy, guest):
    table = start_game(ada, BOT)
    act(table, guest, "ask", table.seats[1].pk)
    browse(guest).post("/accounts/login/", {"login": "Cy", "password": PASSWORD})
    assert fresh(table).requests == ()


def test_the_log_does_not_credit_a_latecomer_with_the_bots_moves(browse, ada, cy):
    table = step(start_game(ada, BOT, hands="6-6 6-1 5-4 | 6-2 6-3 4-1"))
    table = act(table, cy, "ask", table.seats[1].pk)
    page = Page(browse(cy).get(act(table, ada, "let_in", table.requests[0].pk).game.get_absolute_url()))
    assert page.texts("#log li")[0] == "The computer for Cy played 6-3 on 6-6."


def test_enter_on_the_way_to_the_chat_asks_for_the_chat_alone(client, ada):
    link, _sign_in = Page(client.get(start_game(ada, BOT).game.get_absolute_url())).values("#chat a", "href")
    assert Page(client.get(link)).texts("main button") == ["Just watch, and ask to join the chat"]


def test_a_kept_seat_that_nobody_takes_is_never_recorded_as_a_bot(browse, ada):
    club = club_of(ada)
    table = lobby.keep_seat(load_table(play.play(club, ada).pk), ada, "Cy")
    finish_game(lobby.start(table, ada))
    for path in (
        "/history.csv",
        "/history/",
        f"{club.get_absolute_url()}games/",
        f"{club.get_absolute_url()}games.csv",
    ):
        text = browse(ada).get(path).text
        assert (("The computer for Cy" if path == "/history/" else "A stand-in") in text, "Nugget" in text) == (
            True,
            False,
        ), path
    assert Page(browse(ada).get("/history/", {"opponent": "Nugget"})).text("#games h2") == "0 games"


def test_a_latecomer_is_not_credited_with_what_was_done_before_they_came(ada, cy):
    table = finish_round(start_game(ada, BOT, hands="5-4 4-3 2-1 | 6-6 6-1 6-2", yard="1-0 2-0", rules={"rounds": 2}))
    assert table.game.rounds.get().went_out == 1
    table = act(table, cy, "ask", table.seats[1].pk)
    table = finish_game(act(table, ada, "let_in", table.requests[0].pk))
    assert cy.results.get().times_out == table.game.rounds.filter(number=2, went_out=1).count()
