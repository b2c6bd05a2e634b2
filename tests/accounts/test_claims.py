"""Coming back with no device left, on the word of a host, a keeper or a scorekeeper."""

from datetime import timedelta
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts import claims
from games.clubs.services import members
from games.common import rate_limits
from games.hosting import housekeeping
from games.management.commands.rebuild_ratings import rebuild
from games.models import Claim, Player, Restriction
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.pads.services import pads
from games.players.services import make_guest
from games.tables.chat.messages import say
from games.tables.presence import record_presence
from games.tables.seating import joining, lobby
from games.tables.snapshot import load_table
from tests.support.clubs import club_of, dealt, games_and_wins, member, placings, played
from tests.support.devices import answer, claim, code_from, let_back, question, use_code, whoami
from tests.support.pads import fill, start
from tests.support.pages import Page
from tests.support.races import race
from tests.support.stored import where_stored
from tests.support.tables import PASSWORD, derived, fresh, on_one_device, start_game, won_by

HANDS = "6-6 6-1 5-4 | 6-2 6-3 4-1"
MOVES = ["6-2@6-6", "6-3@6-6"]


def look(client, table):
    return Page(client.get(table.game.get_absolute_url()))


def history(client):
    return Page(client.get("/history/")).text("#games h2")


def test_someone_with_nothing_elsewhere_gets_their_whole_self_and_is_told_on_every_device(browse, ada, guest):
    table, old, new, host = start_game(ada, guest, hands=HANDS), browse(guest), browse(), browse(ada)
    assert look(new, table).values("#ways-in [name=i_am]") == [str(guest.pk)]
    waiting = claim(new, guest, table.game)
    assert (waiting.text("#outcome"), look(new, table).moves) == ("You will get back all your games.", [])
    assert f"shows {waiting.text('#claim-number')} . They get back all their games." in question(host)
    answer(host)
    assert new.post("/claim/", {"carry_on": ""}).url == table.game.get_absolute_url()
    assert (look(new, table).moves, look(old, table).moves, question(host)) == (MOVES, MOVES, "")
    assert Player.objects.filter(kind="guest").get() == guest
    assert look(new, table).text("#notification") == ""
    assert "Ada let a device in as you" in look(old, table).text("#notification")
    assert "Ada let a device in as you" in Page(old.get("/accounts/")).text("#my-link")


def test_someone_with_more_gets_that_table_alone_and_the_halves_can_be_joined(browse, ada, bo, guest):
    club = club_of(bo, guest)
    played(club, guest, bo)
    table, old, new = say(start_game(ada, guest, hands=HANDS), guest, "Quill"), browse(guest), browse()
    assert "your seat at this table. Your other games are kept" in claim(new, guest, table.game).text("#outcome")
    assert "at your table, and nothing else" in question(browse(ada))
    let_back(new, guest, table.game, browse(ada))
    assert (look(new, table).moves, look(old, table).moves, history(new)) == (MOVES, [], "0 games")
    assert new.get(club.get_absolute_url()).status_code == 404
    use_code(new, code_from(old)).post("/accounts/bring/", {"bring": ""})
    for client in (old, new):
        assert (look(client, table).moves, history(client)) == (MOVES, "1 game")
        assert look(client, table).text("#notification") == ""
    new.post("/accounts/delete/", {"is_sure": "on"})
    assert where_stored("Gus") | where_stored("Quill") == set()


def test_a_keeper_gives_back_the_club_and_never_another(browse, ada, bo, guest):
    ours, theirs = club_of(ada, guest), club_of(bo, guest, name="The Roost")
    played(ours, guest, ada)
    played(theirs, bo, guest)
    fill(start(ada, member(ours, ada), member(ours, guest), club=ours, rounds=1), [9, 0])
    before = games_and_wins(ours), games_and_wins(theirs)
    new = let_back(browse(), guest, ours, browse(ada))
    assert [new.get(club.get_absolute_url()).status_code for club in (ours, theirs)] == [200, 404]
    assert (history(new), history(browse(guest)), ours.members.count()) == ("2 games", "1 game", 2)
    assert (games_and_wins(ours), games_and_wins(theirs)) == before
    let_back(new, guest, theirs, browse(bo)).post("/accounts/bring/", {"bring": ""})
    assert (history(new), games_and_wins(ours), games_and_wins(theirs)) == ("3 games", *before)
    assert Player.objects.filter(kind="guest", is_deleted=False).get() == guest
    kept = derived(), placings()
    rebuild()
    assert (derived(), placings()) == kept


@pytest.mark.parametrize(("by", "games"), [("ada", "1 game"), ("bo", "0 games")])
def test_at_a_clubs_table_a_keepers_word_goes_further_than_its_hosts(request, browse, ada, bo, guest, by, games):
    club = club_of(ada, bo, guest)
    played(club, guest, ada)
    table = dealt(club, bo, guest)
    assert "An organiser of the club can give back all" in claim(browse(), guest, table.game).text("#outcome")
    Claim.objects.all().delete()
    new = let_back(browse(), guest, table.game, browse(request.getfixturevalue(by)))
    assert (history(new), look(new, table).has(".hand")) == (games, True)


def test_a_rematch_is_the_same_table(browse, ada, guest):
    old = joining.accept_rematch(joining.accept_rematch(won_by(ada, guest), ada), guest)
    assert history(let_back(browse(), guest, load_table(old.game.rematch_id).game, browse(ada))) == "1 game"


def test_a_scorekeeper_gives_back_a_line_and_a_stranger_who_claimed_one_gives_nothing(browse, ada, guest):
    pad = start(ada, "Ada", "Gus", rounds=1)
    pads.claim(pad, guest, 1)
    fill(pad, [9, 0])
    assert Page(Client().get(pad.get_absolute_url())).has("#been-here")
    assert history(let_back(browse(), guest, pad, browse(ada))) == "1 game"
    theirs = start(guest, "Gus", "Flo")
    pads.claim(theirs, make_guest("Flo"), 1)
    assert "Nobody else here can say" in claim(browse(), guest, theirs).text(".message")


def test_the_others_are_asked_once_the_host_has_gone(browse, ada, bo, guest):
    table, new = start_game(ada, guest, bo), browse()
    record_presence(table.game.pk, ada.pk, is_here=True)
    claim(new, guest, table.game)
    browse(bo).post(f"/claim/{Claim.objects.get().pk}/", {"let_in": "whole"})
    assert (question(browse(bo)), Claim.objects.get().state) == ("", "open")
    record_presence(table.game.pk, ada.pk, is_here=False)
    assert "We have asked Ada and Bo" in new.get("/claim/").text
    answer(browse(bo))
    new.post("/claim/", {"carry_on": ""})
    assert (whoami(new), question(browse(ada))) == ("Gus (guest)", "")


def test_a_host_who_was_lost_is_the_host_again(browse, ada, guest):
    won_by(guest, make_guest("Flo"))
    table = start_game(guest, ada)
    let_back(browse(), guest, table.game, browse(ada))
    assert guest != fresh(table).game.host == fresh(table).seats[0].player


def test_a_guest_who_was_alone_with_bots_is_told_what_to_do(browse, guest):
    assert "Open your personal link" in claim(browse(), guest, lobby.quick_game(guest).game).text(".message")
    assert not Claim.objects.exists()


@pytest.mark.parametrize(("tapped", "names"), [(0, ["Gus (guest)", ""]), (1, ["", "Gus (guest)"]), (2, ["", ""])])
def test_two_browsers_are_one_question_with_two_numbers_and_one_answer(browse, ada, guest, tapped, names):
    table, askers, host = start_game(ada, guest), [browse(), browse()], browse(ada)
    numbers = [claim(each, guest, table.game).text("#claim-number") for each in askers]
    page = Page(host.get("/"))
    assert (page.texts(".claim button"), len(set(numbers))) == ([*(f"Let in {each}" for each in numbers), "No"], 2)
    button = page.tree.css(".claim button")[tapped].attributes
    host.post(button["formaction"], {button["name"]: button.get("value", "")})
    for each in askers:
        each.post("/claim/", {"carry_on": ""})
    assert (list(map(whoami, askers)), question(host)) == (names, "")


@pytest.mark.parametrize("was_guest", [False, True])
def test_a_claim_outlives_signing_up(browse, ada, guest, was_guest):
    table, new = start_game(ada, guest, hands=HANDS), browse(make_guest() if was_guest else None)
    claim(new, guest, table.game)
    new.post("/accounts/signup/", {"username": "Gustav", "password1": PASSWORD, "password2": PASSWORD})
    answer(browse(ada))
    assert look(new, table).has("#my-claim")
    new.post("/claim/", {"carry_on": ""})
    assert (whoami(new), look(new, table).moves, look(new, table).has("#my-claim")) == ("Gustav", MOVES, False)


@pytest.mark.parametrize("joins", ["before the answer", "after it"])
def test_nobody_gets_more_than_was_said_or_than_lies_there(browse, ada, bo, guest, joins):
    table, new = start_game(ada, guest), browse()
    claim(new, guest, table.game)
    if joins == "after it":
        answer(browse(ada))
    club = club_of(bo, guest)
    if joins == "before the answer":
        assert "may have changed" in answer(browse(ada)).text(".message.error")
        assert "nothing else" in question(browse(ada))
        answer(browse(ada))
    new.post("/claim/", {"carry_on": ""})
    assert (look(new, table).has(".hand"), new.get(club.get_absolute_url()).status_code) == (True, 404)


def test_only_a_guest_who_is_there_can_be_claimed(browse, ada, bo, gran, guest):
    club, table = club_of(ada, guest, gran), start_game(ada, bo, gran)
    members.remove(club, ada, member(club, guest).pk)
    for person, place in ((bo, table.game), (gran, table.game), (guest, table.game), (guest, club), (gran, club)):
        claim(browse(), person, place)
    assert not Claim.objects.exists()


def test_nobody_answers_their_own_claim_or_one_that_is_no_longer_theirs_to(browse, ada, bo, guest):
    club = club_of(ada, bo, guest)
    assert "Nobody else" in claim(browse(ada), guest, club).text(".message")
    claim(browse(), guest, club)
    members.set_keeper(club, ada, member(club, bo).pk, is_keeper=True)
    members.set_keeper(club, ada, member(club, ada).pk, is_keeper=False)
    answer(browse(ada))
    assert (Claim.objects.get().state, question(browse(ada))) == ("open", "")


def test_a_sanction_is_never_shed(browse, ada, bo, guest, mod):
    table = start_game(ada, guest)
    players.sanction(Ruling(mod, "Shh"), guest, Restriction.MUTE, None)
    assert "muted you" in look(let_back(browse(), guest, table.game, browse(ada)), table).text()
    let_back(browse(bo), guest, table.game, browse(ada))
    won_by(guest, bo)
    assert "cannot change hands" in claim(browse(), guest, table.game).text(".message")
    assert fresh(table).seats[1].player == guest


def test_a_shared_device_comes_back_whole_and_one_of_its_guests_gets_only_a_seat(browse, ada, guest):
    hal = make_guest("Hal", carer=guest)
    table = on_one_device(guest, hal, others=[ada])
    assert look(let_back(browse(), guest, table.game, browse(ada)), table).has("#uncover")
    phone = let_back(browse(), hal, table.game, browse(guest))
    assert (whoami(phone), fresh(table).seats[1].device_id) == ("Hal (guest)", None)


def test_asking_has_limits_and_a_claim_lapses(browse, ada, guest, time_machine):
    table, again = start_game(ada, guest), browse()
    for _ in range(claims.MAX_OPEN - 1):
        claim(browse(), guest, table.game)
    for _ in range(2):
        assert claim(again, guest, table.game).has("#claim-number"), "a browser's second takes the place of its first"
    refusals = [claim(browse(), guest, table.game).text(".message") for _ in range(rate_limits.CLAIMS_AN_HOUR)]
    assert ("Too many people" in refusals[0], "times an hour" in refusals[-1]) == (True, True)
    time_machine.move_to(timezone.now() + claims.LAPSES_AFTER + timedelta(minutes=1))
    housekeeping.tidy()
    assert (question(browse(ada)), Page(again.get("/claim/")).text("h1")) == ("", "That request has ended")


def test_a_part_is_taken_once_however_many_taps(transactional_db, browse, ada, bo, guest):
    won_by(guest, bo)
    made = claims.ask(start_game(ada, guest).game, guest.pk, None)
    claims.answer(made.pk, ada, grants="table")
    assert len(race(*[partial(claims.take, made.pk, None)] * 3)) == 2
    assert Player.objects.filter(kind="guest").count() == 2


def test_an_answer_holds_only_while_its_giver_stands_as_they_did(browse, ada, bo, guest):
    club, new = club_of(ada, bo, guest), browse()
    claim(new, guest, club)
    answer(browse(ada))
    members.set_keeper(club, ada, member(club, bo).pk, is_keeper=True)
    members.leave(club, ada)
    new.post("/claim/", {"carry_on": ""})
    assert (whoami(new), "We have asked Bo" in new.get("/claim/").text) == ("", True)


def test_a_clubs_only_keeper_is_known_by_those_who_have_played_there(browse, ada, bo, guest):
    club = club_of(ada, guest, bo, stranger := make_guest("Flo"))
    played(club, bo, guest)
    members.set_keeper(club, ada, member(club, guest).pk, is_keeper=True)
    members.leave(club, ada)
    claim(browse(), guest, club)
    assert (question(browse(stranger)), "all their games" in question(browse(bo))) == ("", True)


def test_only_a_keeper_answers_for_a_game_in_the_clubs_standings(browse, ada, bo, guest):
    claim(browse(), guest, played(club_of(ada, bo, guest), bo, guest).game)
    assert (question(browse(bo)), "all their games" in question(browse(ada))) == ("", True)


def test_a_seat_that_a_rematch_keeps_can_be_come_back_to(browse, ada, guest):
    rematch = load_table(joining.accept_rematch(won_by(ada, guest), ada).game.rematch_id)
    assert look(browse(), rematch).values("[name=i_am]") == [str(guest.pk)]
    let_back(browse(), guest, rematch.game, browse(ada))
    assert fresh(rematch).seats[1].player == guest


def test_an_account_at_the_same_table_cannot_claim_a_guest(browse, ada, bo, guest):
    assert "already have a seat" in claim(browse(bo), guest, start_game(ada, guest, bo).game).text(".message")


def test_a_part_takes_along_the_guests_of_the_device_and_a_moderators_choice_of_name(browse, ada, bo, guest, mod):
    won_by(guest, bo)
    table = on_one_device(guest, make_guest("Hal", carer=guest), others=[ada])
    players.rename(Ruling(mod, "Rude"), guest, "Clean")
    new = let_back(browse(), guest, table.game, browse(ada))
    new.post("/accounts/", {"rename": "", "name": "Gus"})
    assert (whoami(new), look(new, table).has("#uncover")) == ("Clean (guest)", True)


def test_a_new_device_finds_its_way_while_the_old_one_still_has_the_table_open(browse, ada, guest):
    table, new = start_game(ada, guest), browse()
    record_presence(table.game.pk, guest.pk, is_here=True)
    (link,) = look(new, table).values("#tray .help a", "href")
    assert Page(new.get(link)).texts("[name=i_am]") == ["I am Gus"]
