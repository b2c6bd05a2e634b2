"""Nobody who has not played a deal gets a tile of it."""

import re

import pytest
from django.urls import get_resolver
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.accounts import merging
from games.accounts.parts import Part
from games.live.consumers import RELOAD
from games.moderation.services import reports
from tests.site.test_every_route import routes
from tests.support.clubs import club_of
from tests.support.daily import begun, deal_on, played_on, tried
from tests.support.pages import Page

TILE = re.compile(r'data-tile=|class="sheet|(?<![\w.-])[0-6]-[0-6]\b')


@pytest.mark.parametrize("role", [None, "ada", "bo", "cy", "mod", "boss"])
def test_by_any_page_of_anothers_try(request, browse, deal, ada, bo, cy, gran, role):
    """Ada looks after its player, Bo is partway through his own, and Cy has played another day's."""
    club_of(ada, bo, cy, gran)
    table = tried(gran, deal)
    report = reports.report(gran, "cheating", "", table=table)
    played_on(begun(bo, deal), rounds=2)
    tried(cy, deal_on(1))
    values = {"code": table.game.code, "day": deal.day, "message_id": 1}
    ours = [route for route in routes(get_resolver().url_patterns) if re.match("games/<|daily/", route)]
    paths = ["/" + re.sub(r"<\w+:(\w+)>", lambda part: str(values[part[1]]), route) for route in ours]
    paths += [f"/games/find/?code={table.game.code}", f"/people/{gran.pk}/data.json", "/admin/"]
    paths += [f"/admin/games/game/{table.game.pk}/change/", f"/admin/games/report/{report.pk}/change/"]
    for path in paths:
        client = browse(role and request.getfixturevalue(role))
        for response in [client.get(path, follow=True), *([client.post(path)] if "games/" in path else [])]:
            assert response.status_code < 500
            assert not TILE.search(response.text), path


def test_once_they_have_played_they_can_relive_a_finished_try_and_nothing_else(browse, deal, ada, bo, gran, mod):
    done, under_way = tried(gran, deal).game, played_on(begun(bo, deal), rounds=1).game
    for player in (ada, mod):
        tried(player, deal)
    for game, status in ((done, [200, 200]), (under_way, [302, 404])):
        assert [
            browse(ada).get(game.get_absolute_url() + end).status_code for end in ("replay/", "record.json")
        ] == status
        assert browse(ada).get(game.get_absolute_url()).url == deal.get_absolute_url()
    assert list(browse(ada).get(f"/people/{gran.pk}/data.json").json()["records"]) == [done.code]
    assert Page(browse(mod).get(f"/admin/games/game/{done.pk}/change/")).board


def test_a_link_to_a_try_says_to_play_first(browse, deal, ada):
    code = tried(ada, deal).game.code
    for path in (f"/games/{code}/", f"/games/{code}/replay/", f"/daily/{deal.day}/{code}/"):
        page = Page(browse().get(path, follow=True))
        assert ("Play this deal first" in page.text(".message"), page.has("[name=daily]")) == (True, True)
    assert not Page(browse(ada).get(f"/games/{code}/replay/")).has("#review")


def test_its_own_player_gets_only_the_rounds_that_they_have_finished(browse, deal, ada):
    game = played_on(begun(ada, deal), rounds=1).game
    assert len(browse(ada).get(f"{game.get_absolute_url()}record.json").json()["rounds"]) == 1
    assert browse(ada).get(f"/daily/{deal.day}/best/").url == deal.get_absolute_url()


def test_only_its_player_has_a_socket_and_only_while_it_is_theirs(site, deal, ada, bo, guest):
    game = begun(guest, deal).game
    begun(guest, deal_on(1))
    for player in (None, ada):
        with pytest.raises(InvalidStatus, match="403"):
            site.connect(f"/ws/games/{game.code}/", player)
    socket = site.connect(f"/ws/games/{game.code}/", guest)
    socket.next("page")
    merging.move(guest, bo, Part(games=frozenset([game.pk])))
    with pytest.raises(ConnectionClosed, match=str(RELOAD)):
        socket.next("never")
