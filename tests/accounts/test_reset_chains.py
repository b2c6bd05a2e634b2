"""A moderator who uses their own reset link reaches nobody's tiles through the account that it opens."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts import links
from games.common.refusals import Refusal
from games.models import Player
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.players.services import make_guest
from games.tables.play import turns
from games.tables.seating import joining, lobby
from games.tables.snapshot import load_table
from tests.accounts.test_privacy import reset_by
from tests.support.devices import code_from, let_back, use_code, whoami
from tests.support.mail import give_address
from tests.support.pages import Page
from tests.support.tables import (
    PASSWORD,
    finish_game,
    finish_round,
    fresh,
    on_one_device,
    seat_players,
    start_game,
)

HANDS = "6-6 6-1 5-4 | 6-2 6-3 4-1"


@pytest.fixture
def take(mod):
    return lambda player: reset_by(players.reset_link(Ruling(mod, "Phoned"), current(player)))


def current(player):
    return Player.objects.get(pk=player.pk)


def follow(link):
    client, (address, _hash, secret) = Client(), link.partition("#")
    client.post(address, {"secret": secret})
    return client


def link_shown(client, person):
    page = Page(client.get(f"/people/{person.pk}/"))
    is_shown = links.link_for(current(person)).partition("#")[2] in page.html
    assert is_shown == page.has("[aria-label='A QR code of the link']")
    return links.link_for(current(person)) if is_shown else None


def replace(client, person):
    return Page(client.post(f"/people/{person.pk}/", {"replace": ""}, follow=True))


def hand(client, table):
    return Page(client.get(table.game.get_absolute_url())).values("[data-pick]", "data-pick")


def next_round(table):
    table = finish_round(fresh(table))
    for seat in table.people:
        table = table if table.round.number > 1 else turns.ready(table, seat.player, 1)
    assert table.round.number == 2
    return table


@pytest.mark.parametrize("kind", ["gran", "kid"])
def test_no_personal_link_is_shown_or_made_until_the_game_is_over(request, take, ada, bo, kind):
    person = request.getfixturevalue(kind)
    tablet, table = follow(links.link_for(person)), start_game(bo, person, hands=HANDS, rules={"rounds": 2})
    intruder = take(ada)
    for _round in range(2):
        assert "is in the middle of a game" in replace(intruder, person).text(".message")
        assert (link_shown(intruder, person), hand(intruder, table), bool(hand(tablet, table))) == (None, [], True)
        table = next_round(table) if table.round.number == 1 else finish_game(table)
    replace(intruder, person)
    assert Page(follow(link_shown(intruder, person)).get("/")).text(".whoami") == person.name
    assert not Page(tablet.get("/")).has(".whoami"), "nobody can be watched through a link that they do not hold"


def test_a_link_that_the_intruder_made_is_never_handed_on_by_the_real_carer(take, ada, gran):
    intruder = take(ada)
    replace(intruder, gran)
    copied, carer = link_shown(intruder, gran), take(ada)
    assert link_shown(carer, gran) is None
    replace(carer, gran)
    assert not Page(follow(copied).get("/")).has(".whoami")


def test_nor_after_the_carer_changes_a_password_that_the_intruder_chose(take, browse, ada, gran):
    replace(take(ada), gran)
    carer = browse(current(ada))
    carer.post("/accounts/password/change/", {"oldpassword": "new straw", "password1": PASSWORD, "password2": PASSWORD})
    assert link_shown(carer, gran) is None


def test_an_address_planted_in_the_account_opens_no_more_than_the_link(take, ada, bo, gran, settings, mailoutbox):
    settings.EMAIL_URL, settings.PUBLIC_URL = "smtp://127.0.0.1", "http://testserver"
    take(ada)
    give_address(current(ada), "mo@example.org")
    replace(take(ada), gran)
    table = start_game(bo, ada, hands=HANDS)
    Client().post("/accounts/password/reset/", {"email": "mo@example.org"})
    intruder = reset_by(next(word for word in mailoutbox[0].body.split() if word.startswith("http")))
    assert (link_shown(intruder, gran), hand(intruder, table)) == (None, [])


def test_the_carers_device_shows_no_hand_that_is_played_on_another(take, ada, gran):
    table = on_one_device(ada, gran, hands=HANDS, rules={"rounds": 2})
    tablet = follow(links.link_for(gran))
    intruder = take(ada)
    table = next_round(table)
    intruder.post(table.game.get_absolute_url(), {"uncover": 1})
    assert hand(tablet, table)
    assert not set(hand(tablet, table)) & set(hand(intruder, table))
    assert fresh(table).seats[1].device_id is None


def test_nor_can_they_be_seated_at_it_afresh(take, ada, gran):
    follow(links.link_for(gran))
    intruder, table = take(ada), lobby.open_table(ada)
    page = Page(intruder.post(f"{table.game.get_absolute_url()}share/", {"person": gran.pk}))
    assert ("needs a new link" in page.text(), len(fresh(table).seats)) == (True, 1)


def test_nor_by_a_rematch(take, ada, bo, gran):
    follow(links.link_for(gran))
    old = finish_game(on_one_device(ada, gran, others=[bo], rules={"rounds": 1}))
    take(ada).post(old.game.get_absolute_url(), {"rematch": ""})
    joining.accept_rematch(fresh(old), bo)
    table = load_table(fresh(old).game.rematch_id)
    assert ([seat.player for seat in table.seats], table.invited) == ([ada, bo], (gran,))


def test_a_link_that_the_intruder_kept_for_later_ends_with_the_real_carers_reset(take, ada, gran):
    intruder = take(ada)
    replace(intruder, gran)
    copied, carer = link_shown(intruder, gran), take(ada)
    assert not Page(follow(copied).get("/")).has(".whoami")
    assert "Grandma needs a new link" in Page(carer.get(f"/people/{gran.pk}/")).text("#withheld")
    assert Page(carer.get("/people/")).text("#people small") == "Needs a new link."


def test_a_guest_of_the_device_gets_no_link_in_the_middle_of_a_game(take, ada, bo):
    hal = make_guest("Hal", carer=ada)
    table, intruder = on_one_device(ada, hal, others=[bo], rules={"rounds": 1}), take(ada)
    intruder.post(f"/people/{hal.pk}/", {"save": "", "name": "Hal"})
    replace(intruder, hal)
    assert (current(hal).is_guest, link_shown(intruder, hal)) == (False, None)
    finish_game(fresh(table))
    replace(intruder, hal)
    assert link_shown(intruder, hal)


def test_a_lost_device_can_be_signed_out_in_the_middle_of_a_game(take, ada, bo, gran):
    tablet = follow(links.link_for(gran))
    start_game(bo, gran)
    carer = take(ada)
    assert Page(carer.get(f"/people/{gran.pk}/")).has("button[name=end]")
    carer.post(f"/people/{gran.pk}/", {"end": ""})
    assert (Page(tablet.get("/")).has(".whoami"), link_shown(carer, gran)) == (False, None)


def test_a_forgotten_game_holds_up_no_new_link_and_shows_no_hand(take, ada, bo, gran, time_machine):
    follow(links.link_for(gran))
    table = start_game(bo, gran, hands=HANDS)
    time_machine.move_to(timezone.now() + timedelta(days=2))
    carer = take(ada)
    replace(carer, gran)
    tablet = follow(link_shown(carer, gran))
    assert (Page(tablet.get("/")).text(".whoami"), hand(tablet, table)) == (gran.name, [])


def test_a_kept_seat_shows_no_hand_to_whoever_reset_its_account(take, ada, cy):
    table = lobby.start(lobby.keep_seat(seat_players(ada), ada, "Cy"), ada)
    intruder = take(cy)
    intruder.post(table.game.get_absolute_url(), {"ask": table.seats[1].pk})
    assert (fresh(table).seats[1].player, hand(intruder, table)) == (cy, [])


@pytest.mark.parametrize("opponent", ["seated", "looked after", "expected"])
def test_a_moderator_makes_no_link_that_opens_a_seat_at_their_own_table(take, mod, ada, gran, opponent, time_machine):
    if opponent == "expected":
        lobby.start(lobby.keep_seat(seat_players(mod), mod, "Ada"), mod)
    else:
        start_game(mod, ada if opponent == "seated" else gran)
    with pytest.raises(Refusal, match="Ask another moderator"):
        take(ada)
    time_machine.move_to(timezone.now() + timedelta(days=31))
    assert Page(take(ada).get("/")).text(".whoami") == "Ada", "a forgotten game is no stake"


def test_a_guests_seat_given_away_by_someone_looked_after_shows_no_hand(take, browse, ada, gran, guest, mod):
    table, intruder = seat_players(gran, guest), take(ada)
    replace(intruder, gran)
    host = follow(link_shown(intruder, gran))
    host.post(table.game.get_absolute_url(), {"start": ""})
    moderator = let_back(browse(), guest, table.game, host)
    assert fresh(table).round
    assert (whoami(moderator), hand(moderator, table)) == ("Gus (guest)", [])


def test_a_guests_seat_given_away_by_a_host_who_was_reset_shows_no_hand(take, browse, ada, guest, mod):
    table = start_game(ada, guest, hands=HANDS)
    intruder = take(ada)
    let_back(browse(mod), guest, table.game, intruder)
    assert (fresh(table).seats[1].player, hand(browse(mod), table)) == (mod, [])


def test_a_carer_whom_no_moderator_has_helped_keeps_sight_of_the_link(browse, ada, gran):
    carer = browse(ada)
    carer.post(
        "/accounts/password/change/", {"oldpassword": PASSWORD, "password1": "new straw", "password2": "new straw"}
    )
    assert current(ada).check_password("new straw")
    assert link_shown(carer, gran) == links.link_for(gran)


def test_the_carer_gets_no_device_code_either_and_an_earlier_one_ends(take, browse, ada, gran):
    follow(links.link_for(gran))
    earlier, intruder = code_from(browse(ada), f"/people/{gran.pk}/device/"), take(ada)
    page = Page(intruder.post(f"/people/{gran.pk}/device/", follow=True))
    assert ("needs a new link" in page.text(".message"), page.has("#device-code")) == (True, False)
    assert whoami(use_code(Client(), earlier)) == ""
