"""Keeping score."""

import pytest

from games.common.refusals import Refusal
from games.models import Pad, PadChange, Player
from games.pads.queries import possible
from games.pads.services import pads
from tests.support.pads import add_latecomer, fill, now, start, write
from tests.support.pages import Page
from tests.support.races import race


def test_a_visitor_starts_a_pad_with_typed_names_and_the_next_remembers_them(browse):
    client = browse()
    client.get("/pads/new/")
    assert not Player.objects.exists()
    made = client.post(
        "/pads/new/", {"names": "Ann\r\n\r\n Mom & Dad , Cy", "set": 18, "blanks": "each_25"}, follow=True
    )
    assert Page(made).texts(".who strong") == ["Ann", "Mom & Dad", "Cy"]
    assert (Page(made).text("#opener"), len(Page(made).texts("[data-cost]"))) == ("18-18", 190)
    again = Page(client.get("/pads/new/"))
    assert (again.text("textarea"), again.values("option[selected], [name=order][checked]")) == (
        "Ann Mom & Dad Cy",
        ["18", "each_25", "down"],
    )


@pytest.mark.parametrize(
    ("names", "reason"),
    [("Ann", "2 to 12"), (",".join("ABCDEFGHIJKLM"), "2 to 12"), ("Ann,ANN", "twice"), ("Ann,!", "letter")],
)
def test_a_line_up_that_cannot_be_is_explained_and_makes_nothing(browse, names, reason):
    page = Page(browse().post("/pads/new/", {"names": names}))
    assert (reason in page.text(".error"), page.text("textarea"), Player.objects.count()) == (True, names, 0)


def test_an_empty_cell_is_not_a_zero_and_the_last_score_ends_the_game(browse, pad, ada):
    fill(pad, [0, 5, 9], [3, 0])
    assert (now(pad).pad.ended_at, now(pad).current_round) == (None, 2)
    write(pad, ada, 2, 2, kind="out")
    page = Page(browse().get(pad.get_absolute_url()))
    assert (page.text(".headline"), page.texts(".places .rank")) == ("Ada wins!", ["1", "2", "3"])
    assert now(pad).pad.went_out == {"2": 2}


def test_a_double_that_is_passed_over_is_wanted_again(ada):
    pad = start(ada, "A", "B", rounds=7)
    write(pad, ada, 1, 0, 4, "opener")
    assert now(pad).pad.doubles == [4, 6, 5, 3, 2, 1, 0]
    fill(pad, [1, 2], [3, 4])
    write(pad, ada, 1, 0, 3, "opener")
    assert now(pad).by_double(now(pad).seats[0])[6] == 3, "putting an old round right moves no later one"


@pytest.mark.parametrize(
    ("blanks", "points", "others", "is_doubted"),
    [
        ("pips", 1, 0, False),
        ("each_25", 1, 0, True),
        ("pips", 84, 0, False),
        ("pips", 120, 0, True),
        ("pips", 50, 130, True),
    ],
)
def test_what_no_hand_could_score_is_doubted(blanks, points, others, is_doubted):
    assert possible(6, blanks).doubts(points, others) == is_doubted


def test_without_scripts_a_doubtful_score_is_queried_and_then_saved(browse, pad, ada):
    client, form = browse(ada), {"key": "a", "kind": "score", "round": 1, "seat": 1, "value": "120"}
    page = Page(client.post(f"{pad.get_absolute_url()}entry/", form))
    assert (page.has("#doubt:not([hidden])"), page.values("#keypad-points")) == (True, ["120"])
    assert now(pad).totals == [0, 0, 0]
    client.post(f"{pad.get_absolute_url()}entry/", {**form, "is_sure": page.values("#keypad [name=is_sure]")})
    client.post(f"{pad.get_absolute_url()}entry/", {"key": "b", "entry": page.values(".out")[0]})
    assert [seat.points[1] for seat in now(pad).seats] == [0, 120, None]


def test_a_correction_shows_with_who_made_it_and_moves_the_places(browse, pad, ada):
    fill(pad, [0, 5, 9], [3, 0, 1])
    write(pad, ada, 1, 0, 20)
    page = Page(browse().get(pad.get_absolute_url()))
    assert (page.text("#changes"), page.text(".headline")) == ("Ada changed Ada’s round 1 from 0 to 20.", "Bo wins!")
    with pytest.raises(Refusal, match="not left empty"):
        write(pad, ada, 1, 0, None)


def test_an_entry_sent_twice_is_saved_once_even_after_a_correction(pad, ada):
    for key, value in [("first", 12), ("second", 15), ("first", 12)]:
        write(pad, ada, 1, 1, value, key=key)
    assert (now(pad).totals[1], PadChange.objects.count()) == (15, 2)


@pytest.mark.django_db(transaction=True)
def test_entries_at_once_lose_nothing(pad, ada):
    cells = [(0, 4), (1, 5), (2, 6), (2, 7)]
    assert race(*(lambda cell=cell: write(pad, ada, 1, *cell, was=None) for cell in cells)) == []
    assert now(pad).totals in ([4, 5, 6], [4, 5, 7])
    assert {pad.changes.get(state="held").new, now(pad).totals[2]} == {6, 7}


def test_others_enter_only_their_own_scores_and_only_if_let(pad, ada, bo, cy):
    pads.claim(pad, bo, 1)
    with pytest.raises(Refusal, match="someone else’s"):
        pads.claim(pad, cy, 1)
    with pytest.raises(Refusal, match="Only the scorekeeper"):
        write(pad, bo, 1, 1, 5)
    pads.let_others(pad, ada, are_let=True)
    write(pad, bo, 1, 1, 5)
    for attempt in [
        lambda: write(pad, bo, 1, 0, 5),
        lambda: write(pad, cy, 1, 2, 5),
        lambda: write(pad, bo, 1, 1, 3, "opener"),
        lambda: pads.finish(pad, bo),
        lambda: pads.delete(pad, bo),
    ]:
        with pytest.raises(Refusal, match="Only the scorekeeper"):
            attempt()
    assert now(pad).totals == [0, 5, 0]


def test_an_early_finish_leaves_out_the_round_in_play_and_can_be_taken_back(pad, ada):
    fill(pad, [0, 5, 9], [30])
    pads.finish(pad, ada)
    assert (now(pad).totals, now(pad).pad.ended_early) == ([0, 5, 9], True)
    pads.carry_on(pad, ada)
    assert (now(pad).totals, now(pad).pad.ended_at) == ([30, 5, 9], None)


def test_a_latecomer_starts_on_an_agreed_score_and_a_leaver_comes_last(pad, ada):
    fill(pad, [0, 5, 9])
    add_latecomer(pad, "Di", 9)
    pads.set_left(pad, ada, 0, has_left=True)
    with pytest.raises(Refusal, match="did not play that round"):
        write(pad, ada, 1, 3, 2)
    for seat, points in [(1, 10), (2, 10), (3, 0)]:
        write(pad, ada, 2, seat, points)
    assert [(seat.total, seat.place) for seat in now(pad).seats] == [(0, 4), (15, 2), (19, 3), (9, 1)]


@pytest.mark.parametrize(
    "bad", [{"value": "-1"}, {"value": "1e9"}, {"round": 9}, {"seat": 50}, {"key": ""}, {"kind": "opener", "value": 7}]
)
def test_a_bad_entry_is_refused_in_words(browse, pad, ada, bad):
    form = {"key": "a", "kind": "score", "round": 1, "seat": 1, "value": "5", **bad}
    answer = browse(ada).post(f"{pad.get_absolute_url()}entry/", form, headers={"Accept": "application/json"})
    assert (list(answer.json()), PadChange.objects.count()) == (["refused"], 0)


def test_the_limits_are_named(pad, ada, monkeypatch):
    monkeypatch.setattr(pads, "MAX_OPEN_PADS", 1)
    monkeypatch.setattr(pads, "MAX_CHANGES", 0)
    with pytest.raises(Refusal, match="1 unfinished"):
        start(ada, "A", "B")
    with pytest.raises(Refusal, match="is full"):
        write(pad, ada, 1, 0, 1)


def test_a_blank_sheet_has_our_columns_and_names_and_stores_nothing(browse):
    page = Page(browse().post("/pads/new/", {"blank": "", "names": "Ann", "set": 9, "blanks": "double_50"}))
    assert page.texts(".sheet thead th") == ["Double", *"9876543210", "Total"]
    short = Page(browse().post("/pads/new/", {"blank": "", "set": 9, "rounds": 3, "order": "up"}))
    assert short.texts(".sheet thead th") == ["Double", *"012", "Total"]
    assert (page.texts(".sheet tbody th")[:2], "costs 50" in page.text("main"), Pad.objects.count()) == (
        ["Ann", ""],
        True,
        0,
    )


def test_a_visitor_follows_live(site, pad, ada):
    follower = site.connect(f"/ws/pads/{pad.code}/")
    assert not follower.until(lambda page: page.has(".lines")).has("a.cell")
    fill(pad, [0, 5, 9], [3, 0, 1])
    assert follower.until(lambda page: page.has(".places")).text(".headline") == "Ada wins!"


def test_out_tapped_for_the_wrong_player_leaves_them_no_zero_and_says_so(browse, pad, ada):
    for seat in (0, 1):
        write(pad, ada, 1, seat, kind="out")
    assert [seat.points[1] for seat in now(pad).seats] == [None, 0, None]
    assert Page(browse().get(pad.get_absolute_url())).text("#changes") == "Ada changed Ada’s round 1 from 0 to –."


def test_leaving_twice_or_coming_back_late_reopens_no_round(ada):
    pad = start(ada, "A", "B", "C", rounds=5)
    for number in (1, 2):
        pads.set_left(pad, ada, 2, has_left=True)
        fill(pad, [1, 2], first=number)
    with pytest.raises(Refusal, match="cannot come back"):
        pads.set_left(pad, ada, 2, has_left=False)
    assert now(pad).full_rounds == [1, 2]


def test_a_latecomer_who_finished_no_round_takes_no_place(pad, ada):
    fill(pad, [1, 5, 9])
    add_latecomer(pad, "Di", 0)
    pads.finish(pad, ada)
    assert [seat.place for seat in now(pad).seats] == [1, 2, 3, None]


def test_the_sheet_shows_a_latecomers_agreed_score(browse, pad, ada):
    fill(pad, [1, 5, 9])
    add_latecomer(pad, "Di", 30)
    assert Page(browse().get(pad.get_absolute_url())).texts(".sheet tbody th")[-1] == "Di (started on 30)"


@pytest.mark.parametrize(("written", "name"), [("Zoé", "Zoé"), ("Mom & Dad", "")])
def test_a_visitor_who_claims_a_line_goes_by_its_name_if_a_player_could(browse, ada, written, name):
    pad = start(ada, "Ada", written)
    browse().post(pad.get_absolute_url(), {"claim": 1})
    assert now(pad).seats[1].player.guest_name == name
