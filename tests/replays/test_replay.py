import pytest

from games.engine.record import BadRecord, replay
from games.models import Round
from games.tables.play import breaks
from games.tables.seating import lobby
from tests.support.pages import Page
from tests.support.tables import BOT, finish_game, finish_round, seat_players, start_game, step, won_by


def test_the_record_replays_to_the_stored_scores_and_proves_its_decks(browse, ada, bo):
    table = finish_game(lobby.leave(start_game(ada, bo, BOT), bo))
    record = browse().get(f"/games/{table.game.code}/record.json").json()
    game = replay(record)
    assert (game.totals, game.players, game.left) == (table.totals, ("Ada", "Bo", "Nugget"), {1})
    assert (len(record["rules"]), game.fingerprints_checked) == (7, 7)

    deck = record["rounds"][2]["deck"]
    deck[-1], deck[-2] = deck[-2], deck[-1]
    with pytest.raises(BadRecord, match="fingerprint"):
        replay(record)


def test_the_fingerprint_shows_from_the_deal_and_the_salt_only_after_the_round(browse, table):
    round_, url = Round.objects.get(), table.game.get_absolute_url()
    during = browse().get(url).text
    finish_round(table)
    assert (round_.fingerprint in during, round_.salt in during, round_.salt in browse().get(url).text) == (
        True,
        False,
        True,
    )


def test_nothing_of_a_round_in_play_is_given_away(browse, table, ada):
    url = table.game.get_absolute_url()
    assert browse(ada).get(f"{url}record.json").json()["rounds"] == []
    assert browse(ada).get(f"{url}replay/").url == url

    table = finish_round(table)
    table = breaks.pause(step(step(table)), ada)
    assert len(browse(ada).get(f"{url}record.json").json()["rounds"]) == 1
    page = Page(browse(ada).get(f"{url}replay/?round=2"))
    assert "Round 1" in page.text(".corner")
    assert table.round.salt not in page.html


def test_any_move_has_a_link_and_every_hand_is_open(browse, ada, bo):
    url = f"/games/{won_by(ada, bo).game.code}/replay/"
    page = Page(browse().get(f"{url}?round=1&move=3"))
    assert (page.board, page.text(".caption strong")) == (["6-6", "6-2"], "Ada played 6-2 on 6-6.")
    assert page.values(".shown li:not(.yard) svg", "aria-label") == ["6-1", "1-0", "2-0", "3-0", "0-0"]
    assert page.values("#back, #onward", "href") == ["?round=1&move=2", "?round=1&move=4"]


@pytest.mark.parametrize("query", ["round=0", "round=9", "move=-1", "move=999", "move=x"])
def test_a_bad_step_gets_a_message(browse, ada, bo, query):
    assert Page(browse().get(f"/games/{won_by(ada, bo).game.code}/replay/?{query}")).has(".message.error")


def test_a_table_that_has_not_begun_has_no_record(browse, ada):
    assert browse().get(f"/games/{seat_players(ada).game.code}/record.json").status_code == 404


@pytest.mark.parametrize(("page", "queries"), [("replay/", 8), ("record.json", 5)])
@pytest.mark.usefixtures("site_row_cached")
def test_query_counts_do_not_grow(browse, ada, bo, django_assert_num_queries, page, queries):
    for table in (won_by(ada, bo), finish_game(start_game(ada, bo, BOT))):
        with django_assert_num_queries(queries):
            browse().get(f"/games/{table.game.code}/{page}")
