from games.tables.seating import lobby
from tests.support.tables import moves, seat_players


def test_public_tables_come_and_go_live_and_private_ones_never_show(site, ada, bo, cy):
    home = site.connect("/ws/lobby/", ada)
    home.until(lambda page: not page.has("#open-tables"))
    private, public = seat_players(cy), seat_players(bo, is_public=True, capacity=2)
    assert "Bo Classic · 1 of 2" in home.until(lambda page: page.has("#open-tables li")).text("#open-tables")
    lobby.add_bot(public, bo)
    home.until(lambda page: not page.has("#open-tables"))
    assert private.game.code not in "".join(home.received)


def test_my_game_is_marked_when_my_turn_comes(site, table, ada):
    home = site.connect("/ws/lobby/", ada)
    assert "Your turn" not in home.until(lambda page: page.has("#my-games li")).text()
    moves(table, "6-2@6-6")
    assert "Your turn" in home.until(lambda page: page.has(".my-turn")).text("#my-games")
