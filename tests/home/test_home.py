import pytest

from games.models import Game, Status
from tests.support.pages import Page
from tests.support.tables import seat_players


def test_a_visitor_is_told_what_the_game_is(browse):
    page = Page(browse().get("/"))
    assert "three toes" in page.text()
    assert page.has("a[href='/accounts/signup/']")


def test_my_games_are_listed_and_marked_when_it_is_my_turn(browse, table, ada, bo, cy):
    lists = [Page(browse(player).get("/")).texts("#my-games li") for player in (ada, bo, cy)]
    assert lists == [["A B Ada, Bo Classic · Playing"], ["A B Ada, Bo Classic · Playing Your turn"], []]


def test_of_too_many_games_the_latest_played_are_listed(browse, ada, bo, monkeypatch):
    monkeypatch.setattr("games.home.queries.MAX_OWN_LISTED", 2)
    paths = [seat_players(ada, bo).game.get_absolute_url() for _ in range(3)]
    assert Page(browse(ada).get("/")).values("#my-games li a", "href") == paths[:0:-1]


def test_one_button_starts_a_classic_game_against_bots(browse, ada):
    response = browse(ada).post("/", {"quick": "", "level": "hard"})
    game = Game.objects.get()
    assert (response.url, game.status, game.preset) == (game.get_absolute_url(), Status.PLAYING, "classic")
    assert [seat.bot_level for seat in game.seats.all()] == ["", "hard", "hard"]


def test_a_visitor_must_sign_in_to_make_a_table(browse):
    assert browse().post("/games/new/", {"preset": "classic"}).url.startswith("/accounts/login/")
    assert not Game.objects.exists()


def test_a_table_takes_house_rules(browse, ada):
    rules = {"set": 9, "hand": 11, "opening_sides": 6, "opener": "in_order", "blanks": "each_25", "blocked": "stop"}
    browse(ada).post("/games/new/", {"preset": "custom", "is_public": "on", **rules})
    game = Game.objects.get()
    assert (game.rule_values, game.capacity, game.is_public) == ({**rules, "rounds": 10}, 4, True)


def test_a_preset_ignores_whatever_was_left_in_the_house_rules(browse, ada):
    browse(ada).post("/games/new/", {"preset": "quick", "hand": 99})
    assert Game.objects.values_list("preset", "rule_values__hand", "is_public").get() == ("quick", 5, False)


@pytest.mark.parametrize(
    ("choices", "why"),
    [
        ({"preset": "classic", "capacity": 6}, "at most 5 can play"),
        ({"preset": "custom", "hand": 7, "capacity": 4}, "at most 3 can play"),
        ({"preset": "custom", "hand": 14}, "two hands can hold only 13"),
        ({"preset": "custom", "rounds": 8}, "this set has only 7"),
        ({"preset": "custom", "hand": 2}, "Choose a number from 3 to 21"),
        ({"preset": "custom", "set": 7}, "valid choice"),
        ({}, "required"),
    ],
)
def test_an_impossible_table_is_explained_in_the_form(browse, ada, choices, why):
    assert why in Page(browse(ada).post("/games/new/", choices)).text(".errorlist")
    assert not Game.objects.exists()


def test_a_code_is_found_however_it_is_typed(browse, ada):
    game = seat_players(ada).game
    for typed in (game.code.lower(), f" {game} ", " ".join(game.code), f"http://hen.test{game.get_absolute_url()}?x"):
        assert browse().get("/games/find/", {"code": typed}).url == game.get_absolute_url()
    assert browse().get(f"/games/{str(game).lower()}/").url == game.get_absolute_url()


def test_a_wrong_code_is_explained(browse):
    assert "Nothing here has the code “<b>”" in Page(browse().get("/games/find/", {"code": "<b>"}, follow=True)).text()
    assert browse().get("/games/NOSUCHONE/").status_code == 404


@pytest.mark.parametrize("url", ["/", "/rules/", "/accounts/signup/", "/accounts/login/", "/nowhere/"])
def test_pages_allow_nothing_inline_and_nothing_from_elsewhere(browse, url):
    response = browse().get(url)
    assert response["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in response["Content-Security-Policy"]
    assert not Page(response).has("[style], style, script:not([src])")
