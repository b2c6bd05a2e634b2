"""A pad never loses or swaps a score, and a finished one changes only where everyone can see."""

from datetime import date

import pytest

from games.accounts import deletion
from games.clubs.services import members
from games.common.refusals import Outdated, Refusal
from games.models import Pad, Player
from games.pads.services import corrections, entries, names, pads
from games.players.services import make_guest
from tests.support.clubs import games_and_wins, member
from tests.support.pads import fill, now, start, write
from tests.support.pages import Page
from tests.support.stored import where_stored


@pytest.fixture
def shared(pad, ada, bo):
    """Bo enters his own scores."""
    pads.let_others(pad, ada, are_let=True)
    pads.claim(pad, bo, 1)
    return pad


@pytest.fixture
def look(browse):
    return lambda pad, player=None, **form: Page(
        (browse(player).post if form else browse(player).get)(pad.get_absolute_url(), form, follow=True)
    )


@pytest.mark.parametrize(
    ("button", "total", "listed"),
    [
        ("keep", 55, "Bo entered 5 for Bo in round 1, and Ada kept 55."),
        ("take", 5, "Ada changed Bo’s round 1 from 55 to 5."),
    ],
)
def test_an_entry_made_offline_waits_for_the_scorekeeper_once_the_game_is_over(
    look, shared, ada, bo, button, total, listed
):
    fill(shared, [9, 55, 20], [1, 0, 2])
    assert not write(shared, bo, 1, 1, 5, was=None, key="late")
    assert not write(shared, bo, 1, 1, 5, was=None, key="late")
    his, hers = look(shared, bo), look(shared, ada)
    assert (his.text(".headline"), his.has("#held button, a.cell")) == ("Ada wins!", False)
    assert hers.texts("#held p") == ["Bo entered 5 for Bo in round 1, where the pad has 55."]

    choice = {button: hers.values(f"[name={button}]")[0]}
    assert "Only the scorekeeper" in look(shared, bo, **choice).text(".error")
    look(shared, ada, **choice)
    assert (now(shared).totals[1], look(shared).has("#held"), look(shared).text("#changes")) == (total, False, listed)


def test_a_stale_phone_overwrites_nothing_while_the_game_is_on(shared, ada, bo):
    fill(shared, [9, 55, 20])
    stale = [
        write(shared, bo, 1, 1, 7, was=None),
        write(shared, ada, 1, 0, 3, was=8),
        write(shared, ada, 1, 2, kind="out", was=None),
    ]
    assert (stale, now(shared).totals) == ([False] * 3, [9, 55, 20])
    assert write(shared, bo, 1, 1, 55, was=None), "the same score from two phones is no conflict"


def test_an_entry_that_names_no_earlier_value_takes_only_an_empty_cell(browse, pad, ada):
    for key, value in (("a", 5), ("b", 7)):
        browse(ada).post(
            f"{pad.get_absolute_url()}entry/", {"key": key, "kind": "score", "round": 1, "seat": 0, "value": value}
        )
    assert (now(pad).totals[0], pad.changes.get(state="held").new) == (5, 7)


def test_a_stale_out_takes_back_no_zero_and_a_stale_double_changes_no_round(pad, ada):
    write(pad, ada, 1, 0, kind="out")
    assert not write(pad, ada, 1, 1, kind="out", was_out=None)
    write(pad, ada, 1, 0, 4, "opener", was=6)
    with pytest.raises(Refusal, match="opened with 4-4"):
        write(pad, ada, 1, 0, 3, "opener", was=6)
    assert [seat.points[1] for seat in now(pad).seats] == [0, None, None]


def test_a_conflict_is_not_settled_against_a_score_that_has_changed_again(shared, ada, bo):
    write(shared, ada, 1, 1, 55)
    write(shared, bo, 1, 1, 5, was=None)
    write(shared, ada, 1, 1, 56)
    with pytest.raises(Outdated):
        entries.settle(shared, ada, shared.changes.get(state="held").pk, 55, is_taken=True)


def test_claiming_a_line_after_the_end_changes_no_winner(look, pad, ada, cy):
    pads.let_others(pad, ada, are_let=True)
    fill(pad, [1, 5, 9], [0, 3, 2])
    pads.claim(pad, cy, 2)
    write(pad, cy, 1, 2, 0)
    write(pad, cy, 2, 2, kind="out")
    assert (look(pad, cy).text(".headline"), now(pad).totals) == ("Ada wins!", [1, 8, 11])


def test_every_change_to_a_finished_game_is_listed(look, pad, ada):
    fill(pad, [1, 5, 9], [0, 3])
    pads.finish(pad, ada)
    write(pad, ada, 1, 0, 4, "opener")
    pads.carry_on(pad, ada)
    pads.finish(pad, ada)
    write(pad, ada, 2, 2, 7)
    assert look(pad).texts("#changes li") == [
        "Ada changed Grandpa’s round 2 from – to 7.",
        "Ada took the game up again after it had ended.",
        "Ada changed round 1’s double from 6 to 4.",
    ]


def test_without_scripts_saving_leads_to_the_next_empty_cell(browse, pad, ada):
    write(pad, ada, 1, 2, 4)
    form, address = {"kind": "score", "round": 1, "value": 5}, f"{pad.get_absolute_url()}entry/"
    after = [browse(ada).post(address, {**form, "key": seat, "seat": seat}).url for seat in (1, 0)]
    assert after == [f"{pad.get_absolute_url()}?round=1&seat=0", pad.get_absolute_url()]


def test_a_latecomer_is_offered_the_highest_total_and_the_first_round_not_yet_played(look, ada):
    pad = start(ada, "A", "B", rounds=4)
    fill(pad, [1, 5], [30])
    page = look(pad, ada)
    assert (page.values("[name=agreed]"), page.values("#late button")) == (["31"], ["3", "2"])
    look(pad, ada, name="Di", agreed=31, number=3)
    assert (fill(pad, [30, 0], first=2).current_round, now(pad).seats[2].joined_round) == (3, 3)
    assert "Things may have changed" in look(pad, ada, name="Ed", agreed=5, number=2).text(".error")


def test_names_and_the_date_are_corrected_in_the_club_too(look, club, ada, bo):
    pad = pads.add_past_game(ada, club, date(2019, 1, 13), [("Ada", 9), ("Boo", 1), ("zoe", 5)])
    page = look(pad, ada, correct="", name0="Ada", name1="Bo", name2="Zoé", day="2018-12-31")
    assert page.texts("#changes li") == [
        "Ada corrected the date, which was 13 Jan 2019.",
        "Ada corrected the name of Zoé, which was “zoe”.",
        "Ada corrected the name of Bo, which was “Boo”.",
    ]
    assert games_and_wins(club, "2018") == {"Bo": (1, 1), "Zoé": (1, 0), "Ada": (1, 0)}
    assert [str(each) for each in club.members.filter(player=None)] == ["Zoé"]
    assert "twice" in look(pad, ada, correct="", name0="Bo", day="2001-01-01").text(".error")
    assert "Only the scorekeeper" in look(pad, bo, correct="", name0="Eve").text(".error")


def test_a_corrected_name_goes_when_its_account_does(club, ada):
    members.join(club, zed := Player.objects.create_user("Zebedee"), club.token)
    right, wrong = (
        pads.add_past_game(ada, club, date(2019, 1, 1), [("Ada", 1), (name, 2)]) for name in ("Zebedea", "Zebedee")
    )
    corrections.rename(right, ada, {1: "Zebedee"})
    corrections.rename(wrong, ada, {1: "Bo"})
    deletion.delete_account(zed)
    assert where_stored("Zebede") == set()


def test_two_people_with_one_name_are_told_apart(browse, look, club, ada):
    members.join(club, guest := make_guest("Walter"), club.token)
    members.join(club, account := Player.objects.create_user("Walter"), club.token)
    pad = start(ada, member(club, guest), member(club, account), club=club)
    assert look(pad).texts(".who strong") == ["Walter (guest)", "Walter"]
    assert {"Walter", "Walter (guest)"} < set(Page(browse(ada).get("/pads/new/")).texts(".line-up-choices label"))


def test_every_pad_that_someone_made_or_joined_is_listed_for_them(browse, shared, bo):
    visitor = browse()
    visitor.post("/pads/new/", {"names": "Ann, Di", "rounds": 1})
    fill(theirs := Pad.objects.latest("pk"), [1, 2])
    for client, pad in ((visitor, theirs), (browse(bo), shared)):
        assert Page(client.get("/pads/")).values(".listing", "href") == [pad.get_absolute_url()]
        assert all(Page(client.get(path)).has("[href='/pads/']") for path in ("/pads/new/", "/history/"))


def test_the_home_page_has_a_pad_while_it_is_being_kept(browse, shared, bo):
    assert Page(browse(bo).get("/")).values("#next", "href") == [shared.get_absolute_url()]
    fill(shared, [1, 2, 3], [4, 5, 6])
    assert Page(browse(bo).get("/")).text("#next") == "Play today’s deal"


def test_a_deleted_pad_says_so_to_its_scorekeeper_and_its_followers(site, look, pad, ada):
    follower = site.connect(f"/ws/pads/{pad.code}/")
    follower.until(lambda page: page.has(".lines"))
    assert "has been deleted" in look(pad, ada, delete="", is_sure="on").text(".message")
    assert "has been deleted" in follower.until(lambda page: page.has("#gone")).text()
    assert (look(pad).has("#gone"), look(pad, ada, delete="", is_sure="on").has("[name=start]")) == (True, True)


@pytest.mark.parametrize("is_in_club", [True, False])
def test_the_same_past_game_twice_is_asked_about(browse, club, ada, is_in_club):
    path = f"/pads/past/?club={club.code * is_in_club}"
    form = {"day": "2019-01-13", "name0": "Ada", "total0": 9, "name1": "Walt", "total1": 97}
    first = browse(ada).post(path, form).url
    assert (Page(browse(ada).post(path, form)).values("#twin a", "href"), Pad.objects.count()) == ([first], 1)
    browse(ada).post(path, {**form, "again": ""})
    assert Pad.objects.count() == 2


def test_the_scorekeepers_own_entry_from_before_the_end_is_asked_about_too(pad, ada):
    fill(pad, [1, 5, 9], [50, 0])
    pads.finish(pad, ada)
    assert (write(pad, ada, 2, 2, 3, was_over=False), now(pad).totals) == (False, [1, 5, 9])


def test_a_plain_form_that_is_filled_in_again_after_back_is_not_taken_for_a_repeat(pad, ada):
    assert [write(pad, ada, 1, 0, value, key="same", was=None) for value in (17, 17, 71)] == [True, True, False]
    assert pad.changes.get(state="held").new == 71


def test_taking_an_out_that_was_held_empties_nobody_elses_cell(pad, ada):
    write(pad, ada, 1, 0, kind="out")
    write(pad, ada, 1, 1, kind="out", was_out=None)
    entries.settle(pad, ada, pad.changes.get(state="held").pk, None, is_taken=True)
    assert [seat.points[1] for seat in now(pad).seats] == [0, 0, None]


def test_two_names_can_change_places_and_each_takes_its_player_along(shared, ada, bo):
    corrections.rename(shared, ada, {0: "Bo", 1: "Ada"})
    assert [(seat.name, seat.player) for seat in now(shared).seats[:2]] == [("Bo", bo), ("Ada", ada)]


def test_someone_who_leaves_keeps_every_round_they_played_though_anothers_cell_is_empty(ada):
    pad = start(ada, "Ada", "Bo", "Cy", rounds=5)
    fill(pad, [4, None, 10], [4, 5, 10], [4, 5, 10])
    pads.set_left(pad, ada, 2, has_left=True)
    assert now(pad).totals == [12, 10, 30]
    pads.set_left(pad, ada, 2, has_left=False)
    assert now(pad).seats[2].is_in(4)


def test_an_out_after_back_is_not_taken_for_a_repeat_of_a_change_of_double(pad, ada):
    write(pad, ada, 1, 0, 4, "opener", key="k")
    write(pad, ada, 1, 1, kind="out", key="k")
    assert now(pad).seats[1].points[1] == 0


def test_a_double_is_changed_after_the_end_only_by_someone_who_knows_that_it_has_ended(browse, ada):
    pad = fill(start(ada, "Ada", "Bo"), [1, 2], [3, 4]).pad
    with pytest.raises(Refusal, match="already over"):
        write(pad, ada, 1, 0, 2, "opener", was=6, was_over=False)
    page = Page((client := browse(ada)).get(f"{pad.get_absolute_url()}?round=1"))
    (was_over,), (entry,) = page.values("[form=entries][name=was_over]"), page.values("[data-double='2']")
    client.post(*page.values("#entries", "action"), {"key": "k", "was_over": was_over, "entry": entry})
    assert now(pad).pad.doubles[0] == 2


def test_a_held_score_is_in_its_senders_data_download(browse, shared, ada, bo):
    write(shared, ada, 1, 1, 5)
    write(shared, bo, 1, 1, 17, was=None)
    (entry,) = browse(bo).get("/accounts/data.json").json()["pad_entries"]
    assert (entry["pad__code"], entry["new"], entry["state"]) == (shared.code, 17, "held")


def test_a_corrected_name_goes_with_its_account_in_whatever_case_it_was_written(club, ada, bo):
    pad = pads.add_past_game(ada, club, date(2019, 1, 1), [("robert smith", 1), ("Walt", 2)])
    corrections.rename(pad, ada, {0: "Robert Smith"})
    corrections.rename(pad, ada, {0: "Walt", 1: "Robert Smith"})
    names.merge(club, ada, club.members.get(written_name="Robert Smith").pk, member(club, bo).pk)
    deletion.delete_account(bo)
    assert where_stored("robert smith") == set()


def test_a_held_score_says_so_if_its_round_was_left_out_at_the_end(look, shared, ada, bo):
    pads.finish(fill(shared, [1] * shared.seats.count()).pad, ada)
    write(shared, bo, 2, 1, 8, was_over=False)
    assert "That round was not finished" in look(shared, ada).text("#held")


def test_the_next_pad_has_its_players_in_the_same_order(browse, club, ada):
    start(ada, "Walt", "Cy", "Ada", club=club)
    ticked = Page((client := browse(ada)).get("/pads/new/")).values("[name=members][checked]")
    client.post(f"/pads/new/?club={club.code}", {"members": ticked})
    assert [seat.name for seat in Pad.objects.latest("pk").seats.all()] == ["Walt", "Cy", "Ada"]
    assert Pad.objects.count() == 2
