import pytest

from games.common.refusals import Refusal
from games.models import Message
from games.tables import changes
from games.tables.chat.messages import say, say_phrase
from games.tables.seating import lobby
from tests.support.pages import Page
from tests.support.tables import fresh, seat_players, won_by


def test_chat_reaches_everyone_as_text_survives_a_reload_and_spoils_no_move(site, table, ada, bo, cy, mod):
    speaker, watcher = site.sit(table, cy), site.sit(table, mod)
    speaker.send("message", "  <b>Cluck</b>\n\x00 {{ 7 }} \u202e")
    speaker.next("done")
    site.sit(table, ada).send("phrase", "good_game")
    assert watcher.until_chat("Good game!").texts(".said") == ["Cy <b>Cluck</b> {{ 7 }}", "Ada Good game!"]
    assert not Page(watcher.client.get(table.game.get_absolute_url())).has("#messages b")
    assert "Cluck" in site.sit(table, bo).until_chat("Good game!").text()
    assert fresh(table).game.version == table.game.version


def test_a_visitor_must_sign_in_to_chat(site, table):
    socket = site.sit(table)
    socket.send("message", "Hello")
    assert "sign in" in socket.refusal()


def test_chat_is_open_before_and_after_the_game_but_not_to_someone_removed(ada, bo):
    waiting = seat_players(ada, bo)
    for table in (waiting, won_by(ada, bo)):
        say(table, bo, "Hello")
    with pytest.raises(Refusal, match="removed you"):
        say(lobby.remove(waiting, ada, waiting.seats[1].pk), bo, "Oi")
    assert Message.objects.count() == 2


def test_the_limits_are_explained_when_hit(table, ada, time_machine):
    with pytest.raises(Refusal, match="at most 300 characters long, and yours is 301"):
        say(table, ada, "é" * 301)
    with pytest.raises(Refusal, match="Type something"):
        say(table, ada, " \n")
    for _ in range(8):
        say(table, ada, "é" * 300)
    with pytest.raises(Refusal, match="8 messages in 20 seconds"):
        say_phrase(table, ada, "hello")
    time_machine.move_to(Message.objects.last().sent_at)
    time_machine.shift(20)
    say_phrase(table, ada, "hello")
    assert Message.objects.count() == 9


def test_a_block_hides_chat_at_once_and_bars_my_tables(site, table, ada, bo, cy):
    mine, theirs = site.sit(table, ada), site.sit(table, bo)
    say(table, cy, "Boo")
    mine.until_chat("Boo")
    mine.client.post("/players/cy/", {"block": ""})
    mine.until_chat("Boo", shown=False)
    theirs.until_chat("Boo")
    public = seat_players(ada, is_public=True)
    assert public.game.code not in site.connect("/ws/lobby/", cy).next("page")["html"]
    with pytest.raises(Refusal, match="cannot join"):
        lobby.join(public, cy)
    mine.client.post("/players/cy/", {"unblock": ""})
    mine.until_chat("Boo")


def test_a_lost_chat_broadcast_is_made_good(quick_beats, site, table, ada, monkeypatch):
    monkeypatch.setattr(changes, "chat_changed", lambda *broadcast: None)
    socket = site.sit(table, ada)
    say(table, ada, "Anyone?")
    assert "Anyone?" in socket.until_chat("Anyone?").text()
