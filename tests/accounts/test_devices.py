"""A personal link, a device code and the front page's box."""

from datetime import timedelta
from functools import partial

import httpx
import pytest
from django.test import Client
from django.utils import timezone

from games.accounts import deletion, device_codes, links, people
from games.common import rate_limits
from games.models import Player, Restriction
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.players.services import make_guest
from tests.support.clubs import club_of
from tests.support.commands import submit
from tests.support.cookies import SESSION
from tests.support.devices import code_from, follow, own_link, use_code, whoami
from tests.support.pads import start
from tests.support.pages import Page
from tests.support.programs import redis
from tests.support.races import race
from tests.support.servers import ServerProcess
from tests.support.tables import won_by


def test_a_guests_link_is_on_their_page_and_replacing_it_keeps_only_this_device(browse, guest):
    tablet = browse(guest)
    phone = follow(old := own_link(tablet))
    assert whoami(phone) == "Gus (guest)"
    phone.post("/accounts/", {"replace": ""})
    assert [whoami(each) for each in (phone, tablet, follow(old))] == ["Gus (guest)", "", ""]
    assert whoami(follow(own_link(phone))) == "Gus (guest)"


def test_nobody_else_has_a_link_of_their_own(browse, ada, gran, kid):
    for player in (ada, gran, kid):
        client = browse(player)
        client.post("/accounts/", {"replace": ""})
        assert Player.objects.get(pk=player.pk).password == player.password
        assert not Page(client.get("/accounts/")).has("#personal-link")
    for player in (ada, make_guest("Hal", carer=ada)):
        assert whoami(follow(links.link_for(player))) == ""


def test_the_link_is_offered_with_one_result_only(browse, ada, guest):
    tables = [won_by(guest, ada), won_by(guest, ada)]
    offers = [
        [Page(browse(who).get(each.game.get_absolute_url())).has("#keep") for each in tables] for who in (guest, ada)
    ]
    assert offers == [[True, False], [False, False]]


@pytest.mark.parametrize("kind", ["ada", "guest", "gran", "kid", "mod"])
def test_a_code_signs_in_one_more_device_of_any_player(request, browse, kind):
    player = request.getfixturevalue(kind)
    first = browse(player)
    code = code_from(first)
    assert Page(Client().get(f"/device/{code}/")).text("main button") == f"I am {player.name}", "a look spends nothing"
    second, third = (use_code(Client(), f" {code.lower().replace('-', ' ')} ") for _ in range(2))
    assert [whoami(each) for each in (first, second, third)] == [str(player), str(player), ""]
    assert "other device is signed in" in first.get("/device/").text


def test_a_carer_gets_one_for_their_own_people_alone(browse, ada, bo, gran):
    assert whoami(use_code(Client(), code_from(browse(ada), f"/people/{gran.pk}/device/"))) == "Grandma"
    assert browse(bo).post(f"/people/{gran.pk}/device/").status_code == 404
    assert code_from(browse(ada), f"/people/{make_guest('Hal', carer=ada).pk}/device/") == ""


@pytest.mark.parametrize("end", ["time", "another code", "sign-out", "new link", "deletion", "suspension"])
def test_a_code_ends(browse, guest, mod, time_machine, end):
    client = browse(guest)
    code = code_from(client)
    {
        "time": lambda: time_machine.move_to(timezone.now() + timedelta(minutes=device_codes.MINUTES, seconds=1)),
        "another code": lambda: code_from(client),
        "sign-out": lambda: client.post("/accounts/logout/"),
        "new link": lambda: browse(guest).post("/accounts/", {"replace": ""}),
        "deletion": lambda: deletion.delete_account(guest),
        "suspension": lambda: players.sanction(Ruling(mod, "Rude"), guest, Restriction.SUSPEND, None),
    }[end]()
    assert whoami(use_code(browse(make_guest("Flo")), code)) == "Flo (guest)"


def test_of_those_who_use_a_code_at_once_one_gets_in(transactional_db, browse, guest):
    code, clients = code_from(browse(guest)), [Client() for _ in range(4)]
    race(*(partial(client.post, f"/device/{code}/") for client in clients))
    assert sorted(map(whoami, clients)) == ["", "", "", "Gus (guest)"]


@pytest.mark.parametrize("path", ["/device/{}/", "/games/find/?code={}", "/moved/?code={}"])
def test_guessing_is_limited_wherever_a_code_is_taken(browse, guest, time_machine, path):
    time_machine.move_to(timezone.now(), tick=False)
    code, guesser = code_from(browse(guest)), Client()
    for _ in range(rate_limits.WRONG_CODES_A_MINUTE):
        guesser.get(path.format("BBBBBBBBB"))
    assert "I am Gus" not in guesser.get(path.format(code), follow=True).text
    assert (guesser.post(f"/device/{code}/").status_code, whoami(guesser)) == (429, "")


def test_the_box_takes_whatever_was_sent(browse, ada, bo, guest):
    club, pad, link = club_of(ada), start(ada, "Ada", "Walt"), links.link_for(guest)
    invitation, old = f"/clubs/join/{club.token}/", "http://192.168.1.9:8000"
    for typed, path in {
        str(pad): pad.get_absolute_url(),
        club.code.lower(): club.get_absolute_url(),
        club.token.upper(): invitation,
        f"Join us: {old}{invitation[:-1]}. Love, Ada": invitation,
        f"<hens.example.org{pad.get_absolute_url()}?utm_source=chat>": pad.get_absolute_url(),
        f"{old}{link}": link,
        f"{old}{link}".upper(): link.partition("#")[0] + "#" + link.partition("#")[2].upper(),
        "https://elsewhere.test/games//elsewhere.test/": None,
        "\0": None,
    }.items():
        assert (typed, Client().post("/games/find/", {"code": typed}).get("Location")) == (typed, path)
    refused = Page(browse(bo).post("/games/find/", {"code": club.code}))
    assert refused.values("#code") == [club.code], "to an outsider it does not exist, and what was typed is kept"


def test_an_adult_whose_carer_has_gone_has_a_link_that_the_carer_never_saw(browse, ada, gran):
    tablet = follow(given := links.link_for(gran))
    deletion.delete_account(ada)
    assert [whoami(follow(link)) for link in (given, own_link(tablet))] == ["", "Grandma"]


def test_a_carer_is_warned_and_can_hand_someone_over(browse, ada, bo, cy, guest, gran):
    carer, link = browse(ada), links.link_for(gran)
    assert "Grandma has not opened their link" in Page(carer.get("/accounts/delete/")).text("#dependants")
    (offer,) = Page(carer.get(f"/people/{gran.pk}/")).values("#care-link")
    for taker in (guest, bo, cy):
        browse(taker).post(offer)
    deletion.delete_account(ada)
    assert (Player.objects.get(pk=gran.pk).carer, whoami(follow(link))) == (bo, "Grandma")


def test_a_link_to_hand_over_cannot_be_bent_to_another_person_or_kept(browse, bo, gran, kid, time_machine):
    offer = people.care_link(gran)
    assert browse(bo).post(offer.replace(f"/{gran.pk}:", f"/{kid.pk}:")).status_code == 404
    time_machine.move_to(timezone.now() + people.CARE_LINK_LASTS + timedelta(minutes=1))
    assert browse(bo).post(offer).status_code == 404


@pytest.mark.slow
def test_a_code_from_one_worker_works_once_at_another(transactional_db, tmp_path, browse, guest):
    def browser(server, **cookies):
        return httpx.Client(base_url=server.url, cookies=cookies, trust_env=False, follow_redirects=True)

    with redis() as shared:
        one, other = (ServerProcess(tmp_path, REDIS_URL=shared.url) for _ in range(2))
        with one, other, browser(one, **{SESSION: browse(guest).cookies[SESSION].value}) as tablet:
            path = f"/device/{Page(submit(tablet, '/device/').text).text('#device-code')}/"
            with browser(other) as phone, browser(one) as stranger:
                assert ("Hello, Gus" in submit(phone, path).text, submit(stranger, path).status_code) == (True, 404)
