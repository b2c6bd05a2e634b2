import re

import pytest

from games.bots import LEVELS, pool
from games.common.refusals import Refusal
from games.models import Review, Standing
from games.replays import reviews
from games.tables.play.hints import allow_hint
from games.tables.seating import lobby
from tests.engine.test_round import SIDES_FILLED
from tests.support.pages import Page
from tests.support.tables import BOT, finish_game, fresh, moves, stacking, start_game, with_bot, won_by

HANDS = "6-1 6-5 6-0 5-5 1-1 | 6-6 1-0 2-0 4-1 3-2"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(pool, "PATIENCE_SECONDS", 30)


@pytest.fixture
def blundered(ada, bo):
    """Bo keeps a blank worth 25 when he could have shed it."""
    table = start_game(ada, bo, hands="6-6 6-1 6-3 4-2 | 6-2 6-4 2-0 2-1", rules={"rounds": 2, "blanks": "each_25"})
    with stacking("5-5 5-1 5-2 5-3 | 1-0 2-0 3-0 4-0", "1-1 2-1 2-2"):  # A second round with no choice for Bo.
        return finish_game(moves(table, f"{SIDES_FILLED} 2-1@6-1"))


def test_a_hard_bot_takes_its_turn_at_a_live_table(site, ada):
    table = with_bot(ada, "hard", "6-6 6-2 2-0 4-1 3-2 | 6-1 6-5 6-0 5-5 1-1")
    expected = LEVELS["hard"].choose(table.view_of(table.seats[1]), table.seed)
    assert site.sit(table, ada).until(lambda page: page.moves).board == ["6-6", str(expected.tile)]


def test_a_hint_is_hards_move_and_keeps_the_game_off_the_leaderboards(site, browse, ada):
    table = start_game(ada, BOT, hands=HANDS, rules={"rounds": 1})
    socket = site.sit(table, ada)
    socket.send("hint")
    hint = socket.next("hint")
    assert hint["move"] == str(LEVELS["hard"].choose(table.view_of(table.seats[0]), table.seed))
    assert hint["reason"].endswith(".")
    site.sockets.close()
    finish_game(fresh(table))
    assert not Standing.objects.exists()
    assert "With hints" in Page(browse(ada).get("/history/")).text(".games")


def test_a_hint_that_was_not_given_does_not_mark_the_game(site, ada, monkeypatch):
    async def busy(*work):
        raise pool.Busy

    monkeypatch.setattr(pool, "ask", busy)
    table = start_game(ada, BOT, hands=HANDS)
    socket = site.sit(table, ada)
    socket.send("hint")
    assert "coach is busy" in socket.refusal()
    assert "coach is busy" in socket.client.post(table.game.get_absolute_url(), {"hint": ""}, follow=True).text
    assert not fresh(table).game.has_hints


def test_the_plain_form_gives_the_hint_that_it_marks(browse, ada):
    table = start_game(ada, BOT, hands=HANDS)
    page = Page(browse(ada).post(table.game.get_absolute_url(), {"hint": ""}, follow=True))
    assert re.match(r"Play 6-\d on 6-6\. \w", page.text("body > .message"))
    assert fresh(table).game.has_hints


def test_a_review_with_no_choices_praises_nobody(browse, ada, bo):
    table = finish_game(lobby.leave(start_game(ada, bo, rules={"rounds": 1}), bo))
    page = Page(browse(bo).post(f"{table.game.get_absolute_url()}review/", follow=True))
    assert page.text("#review").startswith("There was nothing to judge")


def test_there_are_no_hints_against_people(browse, table, bo):
    assert not Page(browse(bo).get(table.game.get_absolute_url())).has("[name=hint]")
    with pytest.raises(Refusal, match="only person"):
        allow_hint(table, bo)


def test_a_review_shows_the_better_move_on_the_board_and_is_stored(browse, blundered, bo, monkeypatch):
    client, url = browse(bo), blundered.game.get_absolute_url()
    while not Review.objects.filter(judged__gt=0).exists() or not Review.objects.get().is_done:
        client.post(f"{url}review/")
    monkeypatch.setattr(pool, "ask_when_idle", None)
    page = Page(client.post(f"{url}review/", follow=True))
    assert re.search(
        r"2-0 on 6-2 was better, by about \d+ points. It sheds the most points: 27. Round 1 · You played 2-1 on 6-1",
        page.text("#review"),
    )
    assert "?round=1&move=4&better" in page.values("#review li a", "href")
    better = Page(client.get(f"{url}replay/?round=1&move=4&better"))
    assert better.values(".better .last", "data-tile") == ["2-0"]
    assert better.values("#felt", "data-here") == ["?round=1&move=4&better"]


def test_a_review_reports_progress_and_waits_while_the_pool_is_busy(browse, blundered, bo, monkeypatch):
    def busy(*work):
        raise pool.Busy

    monkeypatch.setattr(pool, "ask_when_idle", busy)
    page = Page(browse(bo).post(f"{blundered.game.get_absolute_url()}review/", HTTP_X_STEP="1"))
    assert (page.values("progress"), page.has("[data-unfinished]")) == (["0"], True)


def test_reviews_are_for_my_own_finished_games_and_are_limited(table, blundered, ada, bo, cy, monkeypatch):
    for game, player in ((table, ada), (blundered, cy)):
        with pytest.raises(Refusal, match="once it has finished"):
            reviews.review_step(game, player)
    monkeypatch.setattr(reviews, "REVIEWS_AN_HOUR", 1)
    reviews.review_step(blundered, bo)
    with pytest.raises(Refusal, match="1 reviews an hour"):
        reviews.review_step(won_by(ada, bo), bo)
