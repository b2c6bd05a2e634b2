"""One person against bots: winning, levels and pace."""

from datetime import timedelta

import pytest

from games.common.refusals import Refusal
from games.models import Game, Seat
from games.tables.play import pacing
from tests.support.pages import Page
from tests.support.tables import (
    BOT,
    act,
    finish_game,
    fresh,
    on_one_device,
    seat_players,
    stacking,
    start_game,
    won_by,
)

WINNING, LOSING = "6-6 6-1 6-2 | 1-0 2-0 3-0", "5-4 5-3 4-3 | 6-6 6-1 6-2"


def against(player, level="easy", hands=WINNING, **changes):
    table = act(seat_players(player, rules={"rounds": 1, "hand": 3}), player, "add_bot", level)
    with stacking(hands, "0-0 1-1 2-2 2-1 3-1 3-2"):
        table = act(table, player, "start")
    Game.objects.filter(pk=table.game.pk).update(**changes)
    return finish_game(fresh(table))


@pytest.fixture
def look(browse):
    return lambda table, player: Page(browse(player).get(table.game.get_absolute_url()))


def test_only_a_winner_is_told_you_win_and_has_it_celebrated(look, ada, bo, gran):
    def told(table, player):
        page = look(table, player)
        return page.text(".headline"), page.has("#confetti")

    alone, together = against(ada), won_by(ada, bo)
    shared = finish_game(on_one_device(ada, gran, hands=WINNING, yard="0-0 1-1 2-2", rules={"rounds": 1}))
    assert [told(alone, ada), told(together, ada)] == [("You win!", True), ("You win, Ada!", True)]
    assert [told(alone, bo), told(together, bo), told(shared, ada)] == [("Ada wins!", False)] * 3
    assert told(against(ada, hands=LOSING), ada) == ("Nugget wins!", False)


def test_a_bots_seat_shows_its_level(look, ada):
    table = seat_players(ada)
    for level in ("easy", "medium", "hard"):
        table = act(table, ada, "add_bot", level)
    page = look(act(table, ada, "start"), ada)
    assert page.texts("#seats .level") == ["★", "★★", "★★★"]
    assert page.values("#seats .level", "aria-label") == ["Chick (easy)", "Hen (medium)", "Rooster (hard)"]


def test_a_visitor_picks_a_level_and_play_bots_now_remembers_it(browse):
    client = browse()
    assert Page(client.get("/")).values("button[name=level]") == ["easy", "medium", "hard"]
    client.post("/", {"level": "hard"})
    client.post("/", {"quick": ""})
    assert list(Seat.objects.filter(player=None).values_list("bot_level", flat=True)) == ["hard"] * 4


def test_two_wins_in_a_row_bring_an_offer_of_the_next_level(browse, look, ada):
    games = [
        against(ada),
        against(ada, hands=LOSING),
        against(ada),
        against(ada, has_hints=True),
        against(ada),
        against(ada),
    ]
    games += [against(ada, level) for level in ("medium", "medium", "hard", "hard")]
    assert [look(table, ada).values("#step-up") for table in games] == [[]] * 5 + [["medium"], [], ["hard"], [], []]
    with pytest.raises(Refusal, match="not on offer"):
        act(games[0], ada, "rematch", "hard")
    page = Page(browse(ada).post(games[5].game.get_absolute_url(), {"rematch": "medium"}, follow=True))
    ada.refresh_from_db()
    assert (page.status, page.texts("#seats .level"), ada.bot_level) == ("playing", ["★★"], "medium")


def test_the_quicker_pace_is_only_for_a_table_with_one_person(settings, ada, bo):
    settings.PACE = 1
    alone = start_game(ada, BOT, hands="6-6 6-1 1-1 | 6-2 6-3 2-2")
    together = start_game(ada, BOT, bo, hands="6-6 6-1 1-1 | 6-2 6-3 2-2 | 6-4 6-5 3-3")
    act(alone, ada, "setting", "quick_pace=on")
    usual = pacing.BOT_TURN + pacing.TIME_TO_READ
    for table, seconds in ((alone, usual * pacing.QUICKER), (together, usual)):
        game = fresh(table).game
        assert game.due_at - game.turn_began_at == timedelta(seconds=seconds)
