import pytest

from games.models import Move
from tests.support.programs import redis
from tests.support.servers import ServerProcess
from tests.support.tables import BOT, fresh, start_game

pytestmark = pytest.mark.slow


def test_kill_9_in_mid_round_loses_nothing_and_the_bot_that_was_due_moves(transactional_db, tmp_path, ada, settings):
    settings.PACE = 0
    table = start_game(ada, BOT, hands="6-6 6-1 6-3 1-0 | 6-2 6-5 3-0 4-0")
    with ServerProcess(tmp_path, CHICKENFOOT_PACE="1") as server:
        socket = server.sit(table, ada)
        socket.until(lambda page: page.moves)
        socket.send("move", "6-1@6-6")
        socket.until(lambda page: "6-1" in page.board)
        server.kill()
        assert list(Move.objects.values_list("text", flat=True))[:2] == ["6-5@6-6", "6-1@6-6"]

        server.start()
        page = server.sit(table, ada).until(lambda page: page.moves)
    assert (page.board, page.moves) == (["6-6", "6-5", "6-1", "6-2"], ["6-3@6-6"])
    assert Move.objects.count() == 3


def test_players_on_two_servers_share_a_game_through_redis(transactional_db, tmp_path, table, ada, bo):
    with (
        redis() as layer,
        ServerProcess(tmp_path, REDIS_URL=layer.url) as one,
        ServerProcess(tmp_path, REDIS_URL=layer.url) as other,
    ):
        here, there = one.sit(table, bo), other.sit(table, ada)
        here.send("move", "6-2@6-6")
        assert there.at_version(table.game.version + 1).values("[data-presence]", "data-presence") == ["here"] * 2
        there.send("move", "6-1@6-6")
        assert here.at_version(table.game.version + 2).board == ["6-6", "6-2", "6-1"]
        there.send("message", "Cluck")
        assert "Cluck" in here.until_chat("Cluck").text()
        there.websocket.close()
        here.until(lambda page: page.has("[data-presence=away]"))
    assert fresh(table).game.version == table.game.version + 2
