"""Every route, as each kind of person. tests/admin walks the panel's own."""

import re
from datetime import time

import pytest
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from games.accounts import links
from games.models import Notification
from games.pads.services import drafts
from games.tables.chat.messages import say
from tests.support.clubs import club_of, drawn, member
from tests.support.pads import start
from tests.support.tables import won_by

# A visitor, a player, an outsider, a moderator, a guest, and an adult and a child whom the player looks after.
ROLES = [None, "ada", "cy", "mod", "guest", "gran", "kid"]
LOGIN = "login"  # Sent to sign in.


def answers(usual, **special):
    return {role: special.get(role or "visitor", usual) for role in ROLES}


OPEN = answers(200)
SIGNED_IN = answers(200, visitor=LOGIN)
POST_ONLY = answers(405, visitor=LOGIN)
SENT_BACK = answers(302, visitor=LOGIN)  # Such as to a game that is over, with the reason.
CARER = answers(404, visitor=LOGIN, ada=200)
MEMBERS = answers(404, visitor=LOGIN, ada=200, gran=200)  # The player keeps a club, and the adult is in it.
KEEPERS = {**MEMBERS, "gran": 403}
NO_ACCOUNT = answers(302, visitor=200, guest=200)
ROUTES = {
    "": OPEN,
    "rules/": OPEN,
    "rules/summary.json": SIGNED_IN,
    "learn/": OPEN,
    "games/new/": SIGNED_IN,
    "games/find/": answers(302),
    "games/<str:code>/": OPEN,
    "games/<str:code>/rules/": SENT_BACK,
    "games/<str:code>/join/": answers(302),
    "games/<str:code>/share/": SENT_BACK,
    "games/<str:code>/keep/": SENT_BACK,
    "games/<str:code>/record.json": OPEN,
    "games/<str:code>/replay/": OPEN,
    "games/<str:code>/review/": POST_ONLY,
    "games/<str:code>/report/": SIGNED_IN,
    "games/<str:code>/report/<int:message_id>/": answers(200, visitor=LOGIN, guest=404),
    "players/<str:name>/": OPEN,
    "players/<str:name>/report/": SIGNED_IN,
    "notifications/<int:notification_id>/": POST_ONLY,
    "daily/": OPEN,
    "daily/<day:day>/": OPEN,
    "daily/<day:day>/best/": answers(302),
    "daily/<day:day>/<str:code>/": answers(404),
    "history/": SIGNED_IN,
    "history.csv": SIGNED_IN,
    "history.xlsx": SIGNED_IN,
    "leaderboard/": OPEN,
    "people/": SIGNED_IN,
    "people/<int:person_id>/": CARER,
    "people/<int:person_id>/data.json": CARER,
    "people/link/<str:handle>/": OPEN,
    "people/<int:person_id>/device/": CARER,
    "people/care/<str:token>/": answers(404, visitor=LOGIN),
    "device/": SIGNED_IN,
    "device/<str:typed>/": answers(404),
    "moved/": answers(302),
    "games/<str:code>/claim/": OPEN,
    "pads/<str:pad>/claim/": OPEN,
    "clubs/join/<str:token>/claim/": OPEN,
    "clubs/<str:club>/claim/": MEMBERS,
    "claim/": answers(302),
    "claim/<int:claim_id>/": POST_ONLY,
    "accounts/address/<str:token>/": answers(404),
    "clubs/": answers(302, visitor=LOGIN, guest=200, kid=200),
    "clubs/new/": SIGNED_IN,
    "clubs/calendar/<str:key>/night.ics": answers(404),
    "clubs/<str:club>/evenings/": MEMBERS,
    "clubs/<str:club>/add/": KEEPERS,
    "clubs/<str:club>/add/<int:member_id>/": KEEPERS,
    "evenings/<str:evening>/screen/": OPEN,
    "evenings/<str:evening>/keep/<str:key>/": OPEN,
    "pads/<str:pad>/screen/": OPEN,
    "reminders/": SIGNED_IN,
    "reminders/worker.js": OPEN,
    "reminders/mail/<str:token>/": answers(404),
    "reminders/mail/<str:token>/stop/": answers(404),
    "clubs/join/<str:token>/": answers(200, ada=302, gran=302),
    "clubs/<str:club>/": MEMBERS,
    "clubs/<str:club>/settings/": KEEPERS,
    "clubs/<str:club>/night.ics": MEMBERS,
    "clubs/<str:club>/report/": MEMBERS,
    "clubs/<str:club>/members/": MEMBERS,
    "clubs/<str:club>/members/<int:member_id>/": MEMBERS,
    "clubs/<str:club>/standings/": MEMBERS,
    "clubs/<str:club>/standings.csv": MEMBERS,
    "clubs/<str:club>/records/": MEMBERS,
    "clubs/<str:club>/champions/": MEMBERS,
    "clubs/<str:club>/games/": MEMBERS,
    "clubs/<str:club>/games.csv": MEMBERS,
    "clubs/<str:club>/games.xlsx": MEMBERS,
    "clubs/<str:club>/standings.xlsx": MEMBERS,
    "clubs/<str:club>/seasons/": KEEPERS,
    "clubs/<str:club>/evenings/new/": {**KEEPERS, "ada": 302},
    "clubs/<str:club>/evenings/<int:evening_id>/": MEMBERS,
    "clubs/<str:club>/import/": KEEPERS,
    "clubs/<str:club>/names/": KEEPERS,
    "clubs/<str:club>/import/<int:draft_id>/": KEEPERS,
    "pads/": SIGNED_IN,
    "pads/worker.js": OPEN,
    "pads/new/": OPEN,
    "pads/past/": SIGNED_IN,
    "pads/<str:pad>/": OPEN,
    "pads/<str:pad>/entry/": answers(405),
    "pads/<str:pad>/report/": SIGNED_IN,
    "accounts/": SIGNED_IN,
    "accounts/data.json": SIGNED_IN,
    "accounts/delete/": answers(200, visitor=LOGIN, kid=302),
    "accounts/email/": answers(302),
    "accounts/signup/": NO_ACCOUNT,
    "accounts/login/": NO_ACCOUNT,
    "accounts/bring/": SENT_BACK,
    "accounts/password/set/": answers(302, visitor=LOGIN, gran=200, kid=200),
    "accounts/password/reset/": OPEN,
    "^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$": OPEN,
    "language/": answers(302),
    "host/<str:token>/": answers(404),
    "admin/host/": answers(302, mod=403),
    "about/": OPEN,
    "privacy/": OPEN,
    "notifications/banner/": answers(405),
    "games/people/": answers(302),
    "games/<str:code>/answer/": POST_ONLY,
    "healthz": OPEN,
}


def routes(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def test_no_route_is_left_out():
    """But those of allauth and the admin, which are included beneath a prefix."""
    ours = [route for each in get_resolver().url_patterns for route in getattr(each, "url_patterns", [each])]
    assert {str(route.pattern) for route in ours if not isinstance(route, URLResolver)} == set(ROUTES)


@pytest.mark.slow
@pytest.mark.parametrize("role", ROLES)
def test_each_route_answers_as_it_should_and_gives_no_private_code_away(request, browse, ada, bo, gran, role):
    table = say(won_by(ada, bo), bo, "Hello")
    notification = Notification.objects.create(player=bo, act="warn")
    values = {
        "code": table.game.code,
        "name": "ada",
        "day": timezone.localdate(),
        "typed": "BBBBBBBBB",
        "claim_id": 1,
        "message_id": bo.messages.get().pk,
        "notification_id": notification.pk,
    }
    values |= {"person_id": gran.pk, "handle": links.link_for(gran).split("/")[3]}
    club = club_of(ada, bo, gran, night_day=0, night_time=time(19))
    evening = drawn(club, ada, [ada, bo])
    values |= {"club": club.code, "token": club.token, "member_id": member(club, bo).pk, "evening_id": evening.pk}
    values |= {"evening": evening.code, "key": evening.scorers_key}
    values["pad"] = start(ada, "Ada", "Walt", club=club).code
    values["draft_id"] = drafts.begin(club, ada, "", b"Name,Total\nAda,1\nBo,2").pk
    player = role and request.getfixturevalue(role)
    for route in routes(get_resolver().url_patterns):
        if route.startswith("admin/") and route not in ("admin/", "admin/host/"):
            continue
        path = "/" + re.sub(r"<\w+:(\w+)>", lambda part: str(values[part[1]]), re.sub(r"\(\?P.*?\)", "1", route))
        response = browse(player).get(path.replace("^", "").replace("$", ""))
        answer = LOGIN if response.get("Location", "").startswith("/accounts/login/?next") else response.status_code
        if route in ROUTES:
            assert (route, answer) == (route, ROUTES[route][role])
        assert response.status_code < 500
        assert {"no-store", "private"} <= set(response["Cache-Control"].split(", ")), route
        if role != "ada" and "<str:code>" not in route:
            assert table.game.code.encode() not in response.content
        if role not in ("ada", "gran") and "<str:token>" not in route and route != "evenings/<str:evening>/screen/":
            assert club.name.encode() not in response.content
        if "<str:token>" not in route:  # Which would make them a member.
            assert browse(player).post(path).status_code < 500

    notification.refresh_from_db()
    assert not notification.is_read, "only its owner can mark a notification as read"


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/history.csv", 302),
        ("/clubs/BBBBBBBBB/games.csv", 302),
        ("/clubs/BBBBBBBBB/night.ics", 302),
        ("/accounts/data.json", 302),
        ("/players/Ada/photo.jpg", 404),
        ("/static/missing.css", 404),
        ("/rules", 301),
    ],
)
def test_no_cache_may_keep_a_redirect_or_an_error_whatever_its_path_ends_in(browse, path, status):
    response = browse().get(path)
    assert (response.status_code, "no-store" in response.get("Cache-Control", "")) == (status, True)
