"""What many viewers see is read and rendered once."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts import deletion
from games.home.presenters import HomePage, LiveLobby, render_home
from games.models import Game, Message, Player
from games.moderation.services import games, players
from games.moderation.services.rulings import Ruling
from games.players.services import set_block
from games.tables.changes import bump_chat_version
from games.tables.chat.messages import say
from games.tables.presence import Company
from games.tables.render.chat import LiveChat
from games.tables.render.screen import Screen
from games.tables.render.viewer import Reader, load_viewer
from games.tables.seating import joining, lobby
from games.tables.snapshot import load_table
from tests.support.tables import BOT, fresh, moves, seat_players, start_game, won_by


@pytest.fixture
def crowd(db):
    return [Player.objects.create_user(f"Cousin {number}") for number in range(6)]


def readers_of(*people):
    return {Reader("en", load_viewer(player, "", Game(pk=0))) for player in people}


def test_watchers_share_one_page_and_each_reader_gets_their_own(ada, bo, cy, mod, crowd, time_machine):
    waiting = seat_players(ada, bo, cy)
    tables = [lobby.remove(waiting, ada, waiting.seats[2].pk), start_game(ada, bo), won_by(ada, bo)]
    tables.append(load_table(joining.accept_rematch(tables[-1], ada).game.rematch_id))
    readers, watchers = readers_of(ada, bo, cy, mod, None, *crowd), readers_of(*crowd)
    time_machine.move_to(timezone.now(), tick=False)  # Or a countdown could tick between two renderings.
    for table in tables:
        screen = Screen(table, Company())
        pages = screen.pages(readers)
        assert len({id(pages[reader]) for reader in watchers}) == 1
        for reader in readers:
            assert pages[reader] == (screen, screen.parts(reader.viewer), screen.aside(reader.viewer))


def test_a_kept_chat_is_always_what_a_new_page_would_show(table, ada, bo, cy, mod):
    ruling, live = Ruling(mod, "Why not"), LiveChat()
    for change in (
        lambda: say(table, ada, "One"),
        lambda: say(say(table, bo, "Two", key="a"), cy, "Three"),
        lambda: say(table, bo, "Two", key="a"),
        lambda: games.set_hidden(ruling, Message.objects.get(text="Two"), is_hidden=True),
        lambda: (games.set_hidden(ruling, Message.objects.get(text="One"), is_hidden=True), say(table, bo, "4")),
        lambda: games.set_hidden(ruling, Message.objects.get(text="Two"), is_hidden=False),
        lambda: games.post_notice(ruling, table.game, "Quiet, please"),
        lambda: players.rename(ruling, cy, "Cyd"),
        lambda: set_block(ada, bo, is_blocked=True),
        lambda: deletion.delete_account(cy),
    ):
        change()
        now = fresh(table)
        for reader, pane in live.render(now, now.game.chat_version, readers_of(ada, bo, mod)).items():
            assert pane == LiveChat().render(now, now.game.chat_version, {reader})[reader]


@pytest.mark.parametrize("behind", [5, 500])
def test_a_new_line_is_the_only_one_read(table, ada, bo, crowd, behind, monkeypatch):
    Message.objects.bulk_create(Message(game=table.game, author=bo, text="Cluck") for _ in range(behind))
    live, readers, read = LiveChat(), readers_of(ada, bo, *crowd), []
    bump_chat_version(table.game.pk)
    live.render(table, 1, readers)
    say(table, ada, "Hello")
    from_db = Message.from_db
    monkeypatch.setattr(Message, "from_db", lambda *row: read.append(row) or from_db(*row))
    panes = live.render(table, 2, readers).values()
    assert (len(read), len(set(map(id, panes)))) == (1, 3)
    assert all("Hello" in pane.messages for pane in panes)


def test_a_kept_lobby_is_always_what_a_new_page_would_show(table, ada, bo, cy, mod):
    live, people, public = LiveLobby(), [ada, bo, cy, mod, None], seat_players(cy, bo, is_public=True)
    for change in (
        lambda: moves(table, "6-2@6-6"),
        lambda: lobby.remove(public, cy, public.seats[1].pk),
        lambda: set_block(cy, ada, is_blocked=True),
        lambda: start_game(mod, cy, BOT, is_public=True),
        lambda: joining.accept_rematch(won_by(ada, bo), ada),
        lambda: lobby.leave(table, bo),
        lambda: deletion.delete_account(cy),
    ):
        change()
        pages = live.render({HomePage("en", player and player.pk) for player in people}, rereads_all=True)
        for player in people:
            assert pages[HomePage("en", player and player.pk)].lists == render_home(player).lists


def test_more_idle_home_pages_take_no_more_queries_and_are_not_rendered_again(crowd):
    start_game(*crowd[:2], is_public=True), start_game(*crowd[2:4]), seat_players(*crowd[4:], is_public=True)
    counts = []
    for pages in ({HomePage("en", crowd[0].pk)}, {HomePage("en", player.pk) for player in crowd}):
        live = LiveLobby()
        first = live.render(pages, rereads_all=True)
        with CaptureQueriesContext(connection) as queries:
            again = live.render(pages, rereads_all=True)
        assert all(again[page].lists is first[page].lists for page in pages)
        counts.append(len(queries))
    assert counts[0] == counts[1]
