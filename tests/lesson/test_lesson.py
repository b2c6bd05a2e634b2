import pytest

from games.lesson import script
from tests.support.pages import Page
from tests.support.stored import every_row
from tests.support.tables import seat_players, won_by

IDEAS = ["The opener", "A match", "A chicken foot", "A draw", "The count"]


def every_way(moves=()):
    position = script.after(moves)
    if position.ending:
        yield moves
    for move in [script.teachers_move(position)] if position.turn == script.TEACHER else position.legal:
        yield from every_way((*moves, str(move)))


@pytest.mark.parametrize("moves", list(every_way()), ids=lambda moves: moves[0])
def test_however_it_is_played_it_meets_each_idea_and_ends_with_a_win(browse, ada, moves):
    client, met = browse(ada), []
    stored = every_row()
    for count, move in enumerate(moves):
        page = Page(client.get("/learn/", {"played": " ".join(moves[:count])}))
        assert move in page.moves
        assert bool(page.text("#coach strong")) == page.has("[data-my-turn]")
        met.append(page.text("#idea")[:-4])
    end = Page(client.get("/learn/", {"played": " ".join(moves[:-1]), "move": moves[-1]}))
    assert (list(dict.fromkeys(met)), end.texts(".counted .sum")) == (IDEAS, ["0", "10"])
    assert every_row() == stored


@pytest.mark.parametrize("played", ["draw", "6-5@6-6 6-2@6-6", "\0", "6-5@6-6 " * 20])
def test_a_spoilt_address_starts_it_again(client, db, played):
    assert client.get("/learn/", {"played": played}).url == "/learn/"


def test_it_is_offered_until_a_first_game_is_over_and_skipping_leads_back(browse, ada, bo):
    url, client = seat_players(ada).game.get_absolute_url(), browse(ada)
    (link,) = Page(client.get(url)).values("#learn", "href")
    assert Page(client.get(link)).values("#skip", "href") == [url]
    assert [Page(each.get("/")).has("#learn") for each in (browse(), client)] == [True, True]
    won_by(ada, bo)
    assert not any(Page(client.get(path)).has("#learn") for path in ("/", url))
