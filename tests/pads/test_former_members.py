"""Whoever has been removed from a club, has left it or is banned changes none of its results."""

import pytest

from games.clubs.services import members
from games.common.refusals import Refusal
from games.models import Restriction
from games.moderation.services import games, players
from games.moderation.services.rulings import Ruling
from games.pads.services import pads
from tests.support.clubs import member, placings
from tests.support.pads import fill, now, start, write
from tests.support.pages import Page
from tests.support.polling import poll

CONTROLS = "a.cell, [name=claim], [name=disown]"


@pytest.fixture
def pad(club, ada):
    """Players may enter their own scores. Walt is only a name."""
    pad = start(ada, "Ada", "Bo", "Walt", club=club)
    pads.let_others(pad, ada, are_let=True)
    return pad


@pytest.fixture(params=["removed", "left", "asked back", "banned", "closed"])
def shut_out(request, club, ada, mod):
    def shut_out(*people):
        if request.param == "closed":
            games.set_club_closed(Ruling(mod, "Spam"), club, is_closed=True)
            return
        for player in people:
            if request.param == "left":
                members.leave(club, player)
            elif request.param == "banned":
                players.sanction(Ruling(mod, "Rude"), player, Restriction.BAN, None)
                player.refresh_from_db()
            else:
                members.remove(club, ada, member(club, player).pk)
            if request.param == "asked back":
                members.invite_back(club, ada, member(club, player).pk)

    return shut_out


def stored(pad):
    return placings(), list(pad.seats.values())


@pytest.mark.parametrize("rounds", [1, 2], ids=["in play", "finished"])
def test_they_change_nothing_on_its_pads_and_are_offered_nothing(browse, pad, bo, cy, shut_out, rounds):
    fill(pad, *[[1, 20, 9], [3, 0, 1]][:rounds])
    shut_out(bo, cy)
    before, path = stored(pad), pad.get_absolute_url()
    entry = {"key": "a", "kind": "score", "round": 1, "seat": 1, "value": 0}
    assert list(browse(bo).post(f"{path}entry/", entry, headers={"Accept": "application/json"}).json()) == ["refused"]
    browse(bo).post(f"{path}entry/", {"key": "b", "entry": "out 1 1"})
    for player, form in [(bo, {"disown": 1}), (cy, {"claim": 2})]:
        page = Page(browse(player).post(path, form, follow=True))
        assert (page.has(".message.error:not([hidden])"), page.has(CONTROLS)) == (True, False)
    assert stored(pad) == before


def test_they_cannot_put_back_a_game_that_they_had_disowned(pad, bo, shut_out):
    fill(pad, [9, 0, 9], [3, 0, 1])
    pads.disown(pad, bo, 1)
    shut_out(bo)
    with pytest.raises(Refusal, match=r"no longer|banned"):
        pads.claim(pad, bo, 1)


def test_they_can_give_up_a_line_that_they_only_claimed_which_moves_no_standing(pad, cy, shut_out):
    fill(pad, [9, 0, 9], [3, 0, 1])
    pads.claim(pad, cy, 2)
    shut_out(cy)
    before = placings()
    pads.disown(pad, cy, 2)
    assert (now(pad).seats[2].player, placings()) == (None, before)


def test_a_visitor_and_a_member_enter_their_own_scores_only_until_the_end(pad, bo, guest):
    pads.claim(pad, guest, 2)
    write(pad, guest, 1, 2, 9)
    fill(pad, [1, 20], [3, 0, 1])
    assert [write(pad, guest, 1, 2, 0), write(pad, bo, 1, 1, 19)] == [False, False]
    assert now(pad).totals == [4, 20, 10]


@pytest.mark.parametrize("is_polled", [False, True])
def test_a_page_that_was_already_open_loses_its_controls_and_the_clubs_name(site, club, pad, ada, bo, is_polled):
    path = f"/ws/pads/{pad.code}/"
    follower = poll(path.removeprefix("/ws"), bo, site) if is_polled else site.connect(path, bo)
    follower.until(lambda page: page.has("a.cell"))
    members.remove(club, ada, member(club, bo).pk)
    fill(pad, [1, 20, 9], [3, 0, 1])
    page = follower.until(lambda page: page.has(".places"))
    assert (page.has(CONTROLS), club.name in page.text()) == (False, False)
