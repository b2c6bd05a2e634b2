"""A site where only people with an invitation may sign up or become guests."""

import pytest

from games.common import rate_limits
from games.common.site import forget_site
from games.hosting.services import change_site
from games.models import Kind, Player, Site
from games.tables.seating import lobby
from tests.support.clubs import club_of
from tests.support.pads import fill, start
from tests.support.pages import Page
from tests.support.tables import BOT, PASSWORD, seat_players, start_game, won_by

SIGN_UP = {"username": "Dot", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture(autouse=True)
def _by_invitation(db):
    Site.objects.create(pk=1, is_by_invitation=True)


@pytest.fixture
def links(ada, bo):
    return {
        "private table": lobby.open_table(ada).game.get_absolute_url(),
        "club": f"/clubs/join/{club_of(ada).token}/",
        "pad": start(ada, "Ann", "Di").get_absolute_url(),
        "public table": lobby.open_table(ada, is_public=True).game.get_absolute_url(),
        "finished game": won_by(ada, bo).game.get_absolute_url(),
        "closed club": f"/clubs/join/{club_of(ada, is_closed=True).token}/",
        "no table": "/games/ABCDEFGHJ/",
        "no page": "/nowhere/",
        "home": "/",
        "no address": "http://[",
        "new pad": "/pads/new/",
    }


def newcomers(act):
    before = Player.objects.count()
    act()
    return Player.objects.count() - before


def test_only_an_invitation_opens_the_sign_up_form(browse, links):
    for number, (kind, link) in enumerate(links.items()):
        is_invited, form = (
            kind in ("private table", "club", "pad"),
            {**SIGN_UP, "username": f"Dot {number}", "next": link},
        )
        shown = browse().get("/accounts/signup/", {"next": link}).status_code
        made = newcomers(lambda form=form: browse().post("/accounts/signup/", form))
        assert (kind, shown, made) == (kind, 200 if is_invited else 403, is_invited)
    assert "by invitation" in browse().post("/accounts/signup/", SIGN_UP).text


def test_only_an_invitation_makes_a_guest(browse, links):
    forms = {
        "pad": {"claim": 1},
        "home": {"quick": ""},
        "new pad": {"names": "Ann\nDi", "highest": 6},
        "finished game": {"guest_name": "Gus", "ask": ""},
    }
    for kind, link in links.items():
        if kind == "no address":
            continue
        form = forms.get(kind, {"guest_name": "Gus", "join": ""})
        path = f"{link}join/" if link.startswith("/games/") else link
        made = newcomers(lambda path=path, form=form: browse().post(path, form))
        assert (kind, made) == (kind, kind in ("private table", "club", "pad"))


def test_the_front_page_offers_nothing_that_would_be_refused(browse):
    page = Page(browse().get("/"))
    assert (page.tree.css("[name=quick]"), "by invitation" in page.text("main")) == ([], True)


def test_a_guest_who_was_let_in_can_play_bots_and_sign_up(browse, guest):
    client = browse(guest)
    assert client.post("/", {"quick": ""}).url.startswith("/games/")
    client.post("/accounts/signup/", SIGN_UP)
    assert Player.objects.get(pk=guest.pk).kind == Kind.ACCOUNT


def test_the_form_is_no_way_round_the_limit_on_guessing_codes(browse, links, time_machine):
    time_machine.move_to(0, tick=False)
    for _ in range(rate_limits.WRONG_CODES_A_MINUTE):
        browse().get("/accounts/signup/", {"next": links["no table"]})
    assert browse().get("/accounts/signup/", {"next": links["private table"]}).status_code == 429


def test_a_visitor_is_offered_no_form_or_sign_up_that_could_only_fail(browse, boss, ada, bo):
    change_site(boss, is_by_invitation=True)
    forget_site()
    pad = start(ada, "Ada", "Walt", rounds=1)
    fill(pad, [0, 9])
    tables = [seat_players(ada, is_public=True), start_game(ada, BOT, is_public=True), won_by(ada, bo)]
    paths = ["/", "/rules/", "/learn/", "/leaderboard/", "/accounts/login/", "/accounts/signup/", "/pads/new/"]
    paths += [
        pad.get_absolute_url(),
        *(table.game.get_absolute_url() + end for table in tables for end in ("", "join/")),
    ]
    doomed = "[name=quick], [name=guest_name], [name=claim], [name=start], [name=ask], a[href*='/signup/']"
    assert [path for path in paths if Page(browse().get(path, follow=True)).has(doomed)] == []
