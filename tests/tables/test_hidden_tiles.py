"""Exchange the tiles that a viewer cannot see, and not one byte sent to that viewer changes."""

import re

import pytest

from games.models import Game, Round
from games.tables import room
from tests.support.positions import stacked_deck
from tests.support.programs import wait_for
from tests.support.tables import fresh, on_one_device, start_game

ADA = "6-6 6-1 5-4 3-3 2-0"
DEALS = [
    (f"{ADA} | 6-2 6-3 4-1 5-0 1-1 | 2-1 3-1 4-4 5-5 0-0", "3-2 4-0"),
    (f"{ADA} | 6-2 0-0 5-5 6-5 6-4 | 4-1 5-0 2-2 3-0 4-2", "5-3 6-0"),
]
SCRIPT = [(1, "6-2@6-6"), (2, "draw"), (2, "pass"), (0, "6-1@6-6")]


def settled(socket):
    """Once its chat has come. That is rendered apart from the page, and would race the first move."""
    socket.next("watchers")
    return socket


@pytest.mark.parametrize("viewer", ["ada", "a visitor"])
def test_nothing_sent_depends_on_the_hidden_tiles(site, settings, ada, bo, cy, viewer, monkeypatch):
    monkeypatch.setattr(Round, "fingerprint", "held fixed")
    settings.PACE = 100  # The server would otherwise pass for Cy.
    table = start_game(ada, bo, cy, hands=DEALS[0][0])
    start = Game.objects.values().get()

    def everything_sent(hands, yard):
        table.game.moves.all().delete()
        Game.objects.update(**start)
        Round.objects.update(deck=",".join(map(str, stacked_deck(hands, yard))))
        players = [site.sit(table, player) for player in (ada, bo, cy)]
        watcher = settled(site.sit(table, ada if viewer == "ada" else None))
        pages = []
        for count, (seat, move) in enumerate(SCRIPT):
            players[seat].send("move", move, version=table.game.version + count)
            watcher.at_version(table.game.version + count + 1)
            pages += [watcher.client.get(url).text for url in ("/", table.game.get_absolute_url())]
        watcher.send("move", "6-3@6-6")  # A guess at someone else's tile, out of turn.
        watcher.refusal()
        watcher.next("page")
        site.sockets.close()
        wait_for(lambda: not room.rooms)
        sent = [message for message in watcher.received if '"beat"' not in message] + pages
        return [re.sub(r'csrfmiddlewaretoken" value="\w+', "", text) for text in sent], fresh(table).position

    (first, one), (second, other) = (everything_sent(*deal) for deal in DEALS)
    assert one.hands[1:] != other.hands[1:]
    assert first == second


def test_a_shared_device_is_sent_no_hand_until_its_owner_taps(site, settings, ada, gran, kid, monkeypatch):
    """Only Ada ever taps, so Grandma's and Tom's tiles can be exchanged. They move from devices of their own."""
    monkeypatch.setattr(Round, "fingerprint", "held fixed")
    settings.PACE = 100
    table = on_one_device(ada, gran, kid, hands=DEALS[0][0])
    start, version = Game.objects.values().get(), table.game.version

    def everything_sent(hands, yard):
        table.game.moves.all().delete()
        table.game.seats.update(uncovered_for="")
        Game.objects.update(**start)
        Round.objects.update(deck=",".join(map(str, stacked_deck(hands, yard))))
        own = {index: site.sit(table, player) for index, player in ((1, gran), (2, kid))}
        device, pages = settled(site.sit(table, ada)), []
        for count, (seat, move) in enumerate(SCRIPT[:-1]):
            device.send("move", "6-3@6-6")  # A guess at the covered hand.
            device.refusal()
            device.next("page")
            own[seat].send("move", move, version=version + count)
            device.at_version(version + count + 1)
            pages.append(device.client.get(table.game.get_absolute_url()).text)
        assert "data-pick" not in "".join(device.received + pages)
        device.send("uncover", 0)
        assert device.at_version(version + 4).moves == ["6-1@6-6"]
        device.send("move", "6-1@6-6")
        assert not device.at_version(version + 5).has("[data-pick]")
        site.sockets.close()
        wait_for(lambda: not room.rooms)
        sent = [message for message in device.received if '"beat"' not in message] + pages
        return [re.sub(r'csrfmiddlewaretoken" value="\w+', "", text) for text in sent]

    assert everything_sent(*DEALS[0]) == everything_sent(*DEALS[1])
