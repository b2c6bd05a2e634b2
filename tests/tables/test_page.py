import pytest

from games.models import Move, Player
from games.tables.sitters import change_setting
from tests.engine.test_round import CHICKIE_FOUR, DEAD_FOOT, HANDS, SIDES_FILLED
from tests.support.pages import Page
from tests.support.tables import finish_round, fresh, moves, seat_players, start_game, when_due

GOES_OUT = {"hands": "6-6 6-1 6-2 | 1-0 2-0 3-0", "yard": "4-0 5-0"}
TO_THE_END = "draw pass 6-1@6-6 draw pass 6-2@6-6"


@pytest.fixture
def look(browse):
    return lambda table, player=None, **request: Page(browse(player).get(table.game.get_absolute_url(), **request))


def test_the_screen_shows_the_turn_the_toes_the_counts_and_the_log(look, ada, bo):
    page = look(moves(start_game(ada, bo, hands=HANDS), f"{CHICKIE_FOUR} 4-2@4-4"), bo)
    assert page.text(".turn") == "Ada’s turn (away) Chickie 4! Two toes to go"
    assert page.texts(".seat :is(.name, .count span, .points)") == ["Ada", "2 tiles", "0 pts", "Bo", "2 tiles", "0 pts"]
    assert "16 to draw" in page.text(".corner")
    assert page.texts(".log li")[:2] == ["Bo played 4-2 on 4-4.", "Ada laid 4-4. Chickie 4!"]
    assert page.values(".last", "data-tile") == ["4-2"]
    assert (len(page.board), len(page.texts(".toe")), page.moves) == (8, 2, [])


@pytest.mark.parametrize(
    ("hands", "sentence"),
    [
        ("6-6 1-0 2-0 | 3-0 4-0 5-0", "Ada opened with 6-6, the highest unused double."),
        ("6-0 1-0 2-0 | 3-0 4-4 5-0", "Nobody held 6-6, so Bo opened with 4-4."),
        ("6-0 1-0 2-0 | 3-0 4-0 5-0", "Nobody held a double that could open. Bo found 1-1 after 2 draws."),
    ],
)
def test_it_says_how_the_opener_was_found(look, ada, bo, hands, sentence):
    assert look(start_game(ada, bo, hands=hands, yard="2-1 1-1")).texts(".log li") == [sentence]


def test_it_says_why_the_yard_is_being_run_off(look, ada, bo):
    table = moves(start_game(ada, bo, hands=DEAD_FOOT["hands"]), DEAD_FOOT["moves"])
    assert "Every 1 is already on the table" in look(table, ada).text(".call")
    assert "the foot on 1-1 could not be finished" in look(finish_round(table), ada).text(".why")


def test_a_round_ends_with_every_hand_its_sum_the_reason_and_the_sheet(look, ada, bo):
    page = look(moves(start_game(ada, bo, **GOES_OUT), TO_THE_END), ada)
    assert (page.status, page.values("button[name=ready]")) == ("between", ["1"])
    assert "Ada went out." in page.text(".why")
    assert page.values(".shown svg", "aria-label") == ["5-0", "4-0", "3-0", "2-0", "1-0"]
    assert page.texts(".shown .sum") == ["0", "15"]
    assert page.texts(".sheet tr") == ["Double 0 1 2 3 4 5 6 Total", "Ada 0 0", "Bo 15 15"]
    assert page.texts(".sheet tbody tr:last-child td") == ["", "", "", "", "", "", "15", "15"]


def test_a_game_ends_with_places_and_the_winner(look, ada, bo):
    page = look(moves(start_game(ada, bo, **GOES_OUT, rules={"rounds": 1}), TO_THE_END), bo)
    assert (page.status, page.text(".headline")) == ("finished", "Ada wins!")
    assert page.texts(".places li") == ["1 A Ada 0 points", "2 B Bo 15 points"]


def test_the_buttons_work_as_a_plain_form(browse, table, bo):
    client, form = browse(bo), {"move": "6-2@6-6", "version": table.game.version}
    assert Page(client.post(table.game.get_absolute_url(), form, follow=True)).board == ["6-6", "6-2"]
    assert "moved on" in Page(client.post(table.game.get_absolute_url(), form, follow=True)).text(".message")
    assert Move.objects.count() == 1


def test_names_stay_text(look, table, ada):
    ada.username = "<i>Ada</i>"
    ada.save()
    page = look(finish_round(table))
    assert "<i>Ada</i>" in page.text(".seats")
    assert not page.has("i")


@pytest.mark.parametrize(
    ("host", "listening", "public", "invite"),
    [
        ("localhost:8000", "http://192.168.1.9:8000", "", "http://192.168.1.9:8000"),
        ("0.0.0.0:8000", "http://192.168.1.9:8000", "", "http://192.168.1.9:8000"),
        ("coop.local:8000", "http://192.168.1.9:8000", "", "http://coop.local:8000"),
        ("localhost:8000", "http://127.0.0.1:8000", "", "http://localhost:8000"),
        ("localhost:8000", "http://127.0.0.1:8000", "https://hens.example", "https://hens.example"),
    ],
)
def test_an_invite_carries_an_address_that_others_can_reach(look, settings, ada, host, listening, public, invite):
    settings.LISTENING_URL, settings.PUBLIC_URL = listening, public
    table = seat_players(ada)
    assert look(table, ada, HTTP_HOST=host).values("#invite-link") == [f"{invite}/games/{table.game.code}/"]


def test_a_tile_that_cannot_be_played_carries_the_reason(look, ada, bo):
    table = moves(start_game(ada, bo, hands=HANDS), SIDES_FILLED)
    assert look(table, bo).values("[data-why]", "data-why") == ["No open end shows a 5 or a 0."]
    assert set(look(table, ada).values("[data-why]", "data-why")) == {"It is not your turn."}
    assert look(table, bo).texts(".open li") == ["4", "3", "2", "1"]
    table = moves(table, "2-1@6-2 4-4@6-4")
    assert look(table, bo).values("[data-why]", "data-why") == ["The 4-4 must be filled first, and only a 4 fits it."]


def test_the_server_draws_and_plays_an_only_move_for_those_who_ask(ada, bo):
    table = start_game(ada, bo, hands="6-6 6-1 6-2 | 1-0 2-0 3-0", yard="6-5")
    change_setting(table, bo, "auto_draw=on")
    table = when_due(fresh(table))
    assert (len(table.position.hands[1]), table.game.due_at) == (4, None)
    for player in (ada, bo):
        change_setting(table, player, "auto_play=on")
    table = when_due(fresh(table))
    assert (len(table.position.board.plays), table.game.due_at) == (1, None), "Ada has a real choice"


def test_settings_are_kept_with_the_account(look, browse, table, bo):
    for setting in ("numerals=on", "colours=off", "tile_size=large", "hand_order=points", "is_superuser=on"):
        browse(bo).post(table.game.get_absolute_url(), {"setting": setting})
    page = look(table, bo)
    assert page.values("#table", "class") == ["tiles-large numerals plain"]
    assert page.values("[data-pick]", "data-pick") == ["6-3", "6-2", "5-0", "4-1", "1-1"]
    assert not Player.objects.get(pk=bo.pk).is_superuser


def test_only_a_signed_out_watcher_is_asked_whether_they_are_playing(browse, table, cy):
    path = table.game.get_absolute_url()
    assert f'href="/accounts/login/?next={path}">Playing in this game?' in browse().get(path).text
    assert "Playing in this game?" not in browse(cy).get(path).text
