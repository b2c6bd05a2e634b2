import pytest

from games.common.refusals import Refusal
from games.models import Message
from games.tables import changes
from games.tables.chat.messages import say, say_phrase
from games.tables.seating import lobby
from tests.support.pages import Page
from tests.support.tables import act, fresh, seat_players, start_game, won_by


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


@pytest.mark.parametrize("is_public", [False, True])
def test_a_link_can_be_tapped_only_at_a_private_table_and_text_stays_text(browse, ada, bo, is_public):
    table = start_game(ada, bo, is_public=is_public)
    say(table, ada, '<b>Call</b> https://meet.example/a?b=1&c="2". javascript:alert(1)')
    page = Page(browse(bo).get(table.game.get_absolute_url()))
    assert page.values(".said span a", "href") == ["https://meet.example/a?b=1&c="] * (not is_public)
    assert page.values(".said span a", "target") == ["_blank"] * (not is_public)
    assert ("<b>Call</b>" in page.text(".said"), page.has(".said span b")) == (True, False)


def test_a_reaction_is_offered_out_of_turn_to_a_child_too_and_is_a_line_like_any_other(browse, ada, kid):
    table = start_game(kid, ada, hands="6-6 6-1 5-4 | 6-2 6-3 4-1")
    pages = [Page(browse(each).get(table.game.get_absolute_url())) for each in (kid, ada)]
    assert [page.values("#tray [name=phrase]") for page in pages] == [["love", "laugh", "gasp"], []]
    act(table, kid, "phrase", "laugh")
    page = Page(browse(ada).get(table.game.get_absolute_url()))
    assert (page.text(".said"), page.has(".line .reaction"), page.has(".line .flag")) == ("Tom Ha ha!", True, True)
