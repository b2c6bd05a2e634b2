"""Only an organiser's import may be large, and only a few are held at once."""

import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import httpx
import pytest

from chickenfoot_site import asgi_middleware
from games.clubs.services import members
from games.management import protocols
from games.models import Restriction
from games.moderation.services import games, players
from games.moderation.services.rulings import Ruling
from tests.support.clubs import club_of, member
from tests.support.cookies import CSRF, SESSION
from tests.support.imports import confirm
from tests.support.pages import Page
from tests.support.programs import wait_for

LARGE = 5 * 1024 * 1024
SHEET = "2020-01-01\nName,6,5,Total\nAda,0,9,9\nBo,7,4,11\n" + (" " * 99 + "\n") * 2000


@pytest.fixture(autouse=True, params=[protocols.RequestProtocol, protocols.PurePythonProtocol])
def _each_parser(request, monkeypatch):
    monkeypatch.setattr(protocols, "RequestProtocol", request.param)


@pytest.fixture
def cookie(browse):
    return lambda player: f"{SESSION}={browse(player).cookies[SESSION].value}" if player else ""


@pytest.fixture
def begin(site, cookie):
    """Sends a post's headers, and none of its body."""

    def begin(path, player, length=f"Content-Length: {LARGE}", kind="multipart/form-data; boundary=b"):
        link = links.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=20))
        head = f"POST {path} HTTP/1.1", "Host: a", f"Cookie: {cookie(player)}", f"Content-Type: {kind}", length
        link.sendall("\r\n".join([*head, "", ""]).encode())
        return link

    with ExitStack() as links:
        yield begin


@pytest.fixture
def hold(begin):
    """Begins a large post, and returns once the server has asked for its body."""

    def hold(club, keeper):
        link = begin(address(club), keeper, f"Content-Length: {LARGE}\r\nExpect: 100-continue")
        assert link.recv(999).startswith(b"HTTP/1.1 100")
        return link

    return hold


@pytest.fixture
def upload(site, browse):
    def upload(club, keeper, pasted=SHEET, **more):
        cookies = {SESSION: browse(keeper).cookies[SESSION].value}
        with httpx.Client(base_url=site.url, cookies=cookies, trust_env=False, timeout=30) as browser:
            token = browser.get(address(club)).cookies[CSRF]
            fields = {"csrfmiddlewaretoken": token, "pasted": pasted, **more}
            return browser.post(address(club), files={name: (None, value) for name, value in fields.items()})

    return upload


def address(club):
    return f"{club.get_absolute_url()}import/"


def answer(link):
    with HTTPResponse(link) as response:
        response.begin()
        return response.status, response.read().decode()


def test_all_but_its_keepers_are_refused_before_they_send_a_byte(begin, club, ada, bo, cy, guest, mod):
    others, closed = club_of(mod, name="Another"), club_of(ada, name="Closed")
    games.set_club_closed(Ruling(mod, "Spam"), closed, is_closed=True)
    members.set_keeper(club, ada, member(club, cy).pk, is_keeper=True)
    members.remove(club, ada, member(club, cy).pk)
    tries = [(address(club), who) for who in (None, bo, cy, guest, mod)]
    tries += [(address(others), ada), (address(closed), ada), ("/clubs/BBBBBBBBB/import/", ada)]
    answers = {answer(begin(*each)) for each in tries}
    players.sanction(Ruling(mod, "Rude"), ada, Restriction.BAN, None)
    ((status, reason),) = answers | {answer(begin(address(club), ada))}
    assert (status, "Only an organiser" in reason) == (403, True)


def test_no_other_address_takes_a_large_body_even_from_a_keeper(begin, club, ada):
    for path in (f"{club.get_absolute_url()}names/", f"/poll{address(club)}", "/static/import/", "/admin/host/"):
        assert answer(begin(path, ada)) == (413, "A request can be at most 64 KiB.")


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain"])
def test_only_the_kind_of_form_that_the_import_pages_send_may_be_large(begin, club, ada, kind):
    assert [answer(begin(address(club), who, kind=kind))[0] for who in (None, ada)] == [413, 413]


def test_a_body_with_no_length_is_refused_as_soon_as_it_is_large(begin, club, ada):
    for player, size, status in [(None, asgi_middleware.MAX_BODY_BYTES + 1, 403), (ada, LARGE + 1, 413)]:
        link = begin(address(club), player, "Transfer-Encoding: chunked")
        link.sendall(b"%x\r\n%s\r\n" % (size, b"x" * size))
        assert answer(link)[0] == status


def test_a_browser_that_sends_everything_before_it_listens_still_hears_why(begin, club, ada):
    link = begin(address(club), ada, f"Content-Length: {4 * LARGE}")
    link.sendall(b"x" * 4 * LARGE)
    status, reason = answer(link)
    assert (status, "at most 3 MB" in reason) == (413, True)


def test_a_keepers_large_sheet_is_sent_once_and_saved(upload, browse, club, ada):
    page = Page(upload(club, ada).text)
    assert len(SHEET) > asgi_middleware.MAX_BODY_BYTES > len(page.html)
    assert "1 game was added" in confirm(browse(ada), page).text()


def test_one_keeper_cannot_take_every_place_and_small_sheets_need_none(hold, upload, club, ada, bo, cy, monkeypatch):
    monkeypatch.setattr(asgi_middleware, "LARGE_AT_ONCE", 3)
    bos, cys = club_of(bo), club_of(cy)
    first, _second = hold(club, ada), hold(club, ada)
    assert [upload(club, ada).status_code, upload(bos, bo).status_code] == [503, 200]
    hold(bos, bo)
    assert "Other score sheets are being read" in upload(cys, cy).text
    assert Page(upload(cys, cy, pasted=SHEET.strip()).text).has("#preview")
    first.close()
    assert wait_for(lambda: upload(cys, cy).status_code == 200)


def test_a_slow_sender_loses_their_place(hold, upload, club, ada, monkeypatch):
    monkeypatch.setattr(asgi_middleware, "LARGE_AT_ONCE", 1)
    with monkeypatch.context() as hurried:
        hurried.setattr(protocols, "REQUEST_SECONDS", 2)
        assert answer(hold(club, ada))[0] == 408
    assert wait_for(lambda: upload(club, ada).status_code == 200)
