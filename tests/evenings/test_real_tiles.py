"""An evening with real tiles, its scorekeepers and its television."""

from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.exceptions import InvalidStatus

from games.clubs.queries import with_figures
from games.clubs.services import members, play
from games.clubs.standings import board
from games.common.refusals import Refusal
from games.engine import Rules
from games.evenings import services as evenings
from games.models import Game, Pad, Player, Site
from games.pads.services import corrections, pads
from tests.evenings.test_evenings import as_shown, repeats
from tests.support.clubs import club_of, crowd, drawn, games_and_wins, member
from tests.support.devices import claim, question
from tests.support.pads import fill, start, write
from tests.support.pages import Page

NAMES = "Agnes Bert Clara Dot Edna Frank Gladys Harold Irene Jack Kay Len Mabel Norman Olive Percy Rita Sid Thea Vi"


def in_play():
    return list(Pad.objects.filter(ended_at=None).order_by("pk"))


def lines(pad):
    return [seat.name for seat in pad.seats.all()]


def score(client, pad, number):
    for seat in pad.seats.all():
        if seat.is_in(number):
            entry = {
                "key": f"k{number}{seat.index}",
                "kind": "score",
                "round": number,
                "seat": seat.index,
                "value": seat.index,
            }
            assert (
                "refused"
                not in client.post(f"{pad.get_absolute_url()}entry/", entry, HTTP_ACCEPT="application/json").json()
            )


@pytest.fixture
def evening(club, ada, bo, cy):
    return drawn(club, ada, [ada, bo, cy], is_real=True)


def test_twenty_people_at_four_tables_over_three_games_with_one_late_and_one_leaving(browse, ada):
    *punctual, late = NAMES.split()
    club, keeper, scorers = club_of(ada, rules=Rules(rounds=2)), browse(ada), [browse() for _table in range(4)]
    path = keeper.post(f"{club.get_absolute_url()}evenings/new/", {"real": ""}).url
    keeper.post(path, {"was_here": member(club, ada).pk, "names": "\r\n".join(punctual), "add_names": ""})
    (link,) = Page(keeper.get(path)).values("#scorers-link")
    seated = []
    for game in (1, 2, 3):
        keeper.post(path, {**as_shown(keeper, path), "table_size": 5, "draw": ""})
        seated.append([lines(pad) for pad in in_play()])
        for scorer, pad in zip(scorers, in_play(), strict=True):
            assert scorer.post(link, {"keep_score": pad.code}).url == pad.get_absolute_url()
            score(scorer, pad, 1)
            if game == 2 and "Bert" in lines(pad):
                scorer.post(pad.get_absolute_url(), {"left": lines(pad).index("Bert")})
            score(scorer, pad, 2)
            assert link.endswith(*Page(scorer.get(pad.get_absolute_url())).values("#evening", "href"))
        if game == 1:
            keeper.post(path, {"names": late, "add_names": ""})

    assert [sorted(map(len, tables)) for tables in seated] == [[4, 5, 5, 5], [5] * 4, [4, 5, 5, 5]]
    played = {name: games for name, (games, _wins) in games_and_wins(club).items()}
    assert played == {**dict.fromkeys(punctual, 3), "Bert": 2, late: 2}
    assert repeats(seated[0] + seated[1]) <= 4, "five from four tables cannot all be strangers"
    rows = board(club.evenings.get(), with_figures(club))
    assert sum(row.score for row in rows) == pytest.approx(10 * 250 + 2 * 200, abs=4)
    assert Player.objects.count() == 5, "the organiser, and a guest for each scorekeeper's phone"


def test_each_pad_has_the_clubs_rules(ada, bo):
    club = club_of(ada, bo, rules=Rules(set=9, rounds=4, blanks="double_50", order="up", target=200))
    drawn(club, ada, [ada, bo], is_real=True)
    (pad,) = in_play()
    assert (pad.set, pad.rounds, pad.blanks, pad.doubles[0], pad.target) == (9, 4, "double_50", 0, 200)


def test_a_member_is_led_to_their_table_and_writes_only_once_they_have_taken_its_pad(browse, evening, club, bo, cy):
    (pad,) = in_play()
    assert (Page(browse(bo).get("/")).text("#next"), play.play(club, bo)) == ("You are at table 1", pad)
    assert not Page(browse(bo).get(pad.get_absolute_url())).has("a.cell")
    for player in (cy, bo):
        browse(player).post(evening.get_absolute_url(), {"keep_score": pad.code})
    assert [Page(browse(each).get(pad.get_absolute_url())).has("a.cell") for each in (bo, cy)] == [True, False]
    assert Page(browse(bo).get("/")).text("#next") == "Carry on keeping score"


def test_unticking_someone_takes_them_off_their_pad_and_a_latecomer_on_a_pad_is_ticked(evening, club, ada, cy):
    evenings.tick(club, ada, evening.pk, went=[member(club, cy).pk])
    (pad,) = in_play()
    assert [seat.name for seat in pad.seats.all() if seat.has_left] == ["Cy"]
    pads.add_latecomer(pad, ada, "Walt", 0, 1)
    assert sorted(each.name for each in evening.here.all()) == ["Ada", "Bo", "Walt"]


@pytest.mark.parametrize("is_written_on", [False, True])
def test_a_draw_made_too_soon_is_taken_back_and_loses_no_score(evening, club, ada, is_written_on):
    if is_written_on:
        write(in_play()[0], ada, 1, 0, 7)
    evenings.finish_tables(club, ada, evening.pk, 1)
    evening.refresh_from_db()
    assert (evening.draws, evening.games.count()) == (0, 0)
    assert [pad.seats.all()[0].points[1] for pad in in_play()] == [7] * is_written_on


def test_a_name_that_is_ticked_outlasts_the_tidying_of_unused_names(club, ada):
    evening = evenings.begin(club, ada, is_real=True)
    evenings.add_names(club, ada, evening.pk, ["Walt", "bo"])
    pads.delete(start(ada, "Ada", "Olaf", club=club), ada)
    assert sorted(each.name for each in evening.here.all()) == ["Ada", "Bo", "Walt"]


def test_the_scorers_link_needs_its_key_gives_no_more_than_a_pad_and_ends(browse, evening, club, ada, cy, time_machine):
    (pad,), stranger = in_play(), browse()
    Site(pk=1, is_by_invitation=True).save()
    assert stranger.post(f"/evenings/{evening.code}/keep/wrong/", {"keep_score": pad.code}).status_code == 404
    other = start(ada, "Ada", "Walt", club=club)
    assert "is over" in stranger.post(evening.scorers_path, {"keep_score": other.code}, follow=True).text
    page = stranger.post(evening.scorers_path, {"keep_score": pad.code}, follow=True)
    assert (Page(page).has("a.cell"), "Walt" in page.text, club.code in page.text) == (True, False, False)
    members.remove(club, ada, member(club, cy).pk)
    assert "no longer" in browse(cy).post(evening.scorers_path, {"keep_score": pad.code}, follow=True).text
    time_machine.move_to(timezone.now() + timedelta(days=2))
    assert [stranger.get(path).status_code for path in (evening.scorers_path, f"/evenings/{evening.code}/screen/")] == [
        404
    ] * 2


def test_a_television_needs_only_the_code_and_shows_no_control_and_no_other_code(browse, evening, club):
    (pad,) = in_play()
    answer = browse().post("/games/find/", {"code": evening.code.lower()}, follow=True)
    page = Page(answer)
    assert all(words in page.text(".screen-tables") for words in ("Table 1", "6-6", "Ada", "Bo", "Cy"))
    assert not page.has("body a, button, input, summary")
    assert [secret for secret in (pad.code, club.code, evening.scorers_key) if secret in answer.text] == []


def test_the_televisions_are_live(site, ada, bo):
    club = club_of(ada, bo, rules=Rules(rounds=2))
    evening = drawn(club, ada, [ada, bo], is_real=True)
    (pad,) = in_play()
    hall, table = site.connect(f"/ws/evenings/{evening.code}/"), site.connect(f"/ws/pads/{pad.code}/screen/", ada)
    with pytest.raises(InvalidStatus):
        site.connect(f"/ws/evenings/{evening.code}/keep/wrong/")
    for each in (hall, table):
        each.until(lambda page: "6-6" in page.text())
    evenings.keep_score(evening, ada, pad.code)
    pad.refresh_from_db()
    fill(pad, [9, 0])
    loser, winner = lines(pad)
    assert table.until(lambda page: page.text("#opener") == "5-5").texts(".screen-ranks li") == [
        f"1 {winner} 0",
        f"2 {loser} 9",
    ]
    assert not table.page.has("a, button")
    hall.until(lambda page: "5-5" in page.text())
    fill(pad, [1, 1], first=2)
    assert hall.until(lambda page: "is over" in page.text()).texts(".screen-ranks li") == [
        f"1 {winner} 100",
        f"2 {loser} 0",
    ]


def test_a_scorekeeper_from_outside_keeps_score_for_the_night_and_does_nothing_more(
    browse, ada, guest, mod, time_machine
):
    evening = drawn(club_of(ada, guest), ada, [ada, guest], is_real=True)
    pad = evenings.keep_score(evening, mod, in_play()[0].code)
    with pytest.raises(Refusal, match="not in this club"):
        pads.delete(pad, mod)
    claim(browse(), guest, pad)
    assert (question(browse(mod)), "Gus" in question(browse(ada))) == ("", True)
    write(pad, mod, 1, 0, 5)
    time_machine.move_to(timezone.now() + timedelta(days=2))
    with pytest.raises(Refusal, match="Only the scorekeeper"):
        write(pad, mod, 1, 0, 6)


@pytest.mark.parametrize("is_added_first", [True, False])
def test_someone_who_changes_tables_before_playing_has_one_game_and_stays_ticked(ada, is_added_first):
    people = crowd(6)
    club = club_of(ada, *people)
    evening = drawn(club, ada, people, 3, is_real=True)
    old, new = in_play()
    mover = old.seats.all()[0]
    steps = [lambda: pads.set_left(old, ada, 0, has_left=True), lambda: pads.add_latecomer(new, ada, mover.name, 0, 1)]
    for step in reversed(steps) if is_added_first else steps:
        step()
    for pad in (old, new):
        for seat in pad.seats.all():
            if seat.is_in(1):
                write(pad, ada, 1, seat.index, 9 - seat.index)
    assert (games_and_wins(club)[mover.name], evening.here.count()) == ((1, 1), 6)
    assert sorted(row.score for row in board(evening, with_figures(club))) == [0, 0, 33, 67, 100, 100]


def test_a_name_that_will_not_do_is_handed_back_and_the_others_are_added(browse, club, ada):
    evening = evenings.begin(club, ada, is_real=True)
    page = Page(browse(ada).post(evening.get_absolute_url(), {"names": "Mary, ???, Dot;mary"}, follow=True))
    assert [text.split()[0] for text in page.texts("body > .message.error")] == ["“???”", "“mary”"]
    assert sorted(each.name for each in evening.here.all()) == ["Ada", "Dot", "Mary"]
    evenings.begin(club, ada, is_real=False), evenings.begin(club, ada, is_real=True)
    assert evening.here.count() == 3, "a slip on the first question loses none of them"


def test_real_tiles_keep_nobody_from_playing_online(club, ada, bo, cy, time_machine):
    evening = drawn(club, ada, [ada, bo], is_real=True)
    evenings.finish_tables(club, ada, evening.pk, 1)
    assert (play.play(club, bo), type(play.play(club, bo, wants_new=True))) == (evening, Game)
    time_machine.move_to(timezone.now() + timedelta(hours=4))
    assert isinstance(play.play(club, cy), Game), "everyone has gone home, and nobody ended it"


@pytest.mark.parametrize(("typed", "games"), [("Margaret", {"Margaret": 2}), ("Vera", {"Margret": 1, "Vera": 1})])
def test_a_spelling_mended_on_one_pad_is_mended_all_evening_and_another_name_is_someone_else(club, ada, typed, games):
    evening = evenings.begin(club, ada, is_real=True)
    evenings.add_names(club, ada, evening.pk, ["Margret"])
    for draws in (0, 1):
        evenings.draw_tables(club, ada, evening.pk, set(evening.here.values_list("pk", flat=True)), 4, draws)
        (pad,) = in_play()
        if draws:
            corrections.rename(pad, ada, {lines(pad).index("Margret"): typed})
        write(pad, ada, 1, 0, 1), write(pad, ada, 1, 1, 2)
    assert {name: played for name, (played, _wins) in games_and_wins(club).items()} == {"Ada": 2, **games}
    assert sorted(each.name for each in evening.here.all()) == ["Ada", typed]


def test_no_winner_is_named_while_late_scores_wait_and_one_tap_takes_them_all(browse, ada, bo):
    club = club_of(ada, bo, rules=Rules(rounds=2))
    evening, keeper = drawn(club, ada, [ada, bo], is_real=True), browse(ada)
    (pad,) = in_play()
    write(pad, ada, 1, 0, 0), write(pad, ada, 1, 1, 5)
    evenings.finish_tables(club, ada, evening.pk, 1)
    evenings.end_evening(club, ada, evening.pk)
    for seat, points in enumerate((20, 0)):
        write(pad, ada, 2, seat, points, was_over=False)
    page = Page(keeper.get(evening.get_absolute_url()))
    assert (page.values(".unsettled-pad a", "href"), "wins" in page.text("#tables h2")) == (
        [pad.get_absolute_url()],
        False,
    )
    keeper.post(
        pad.get_absolute_url(), {"take_all": Page(keeper.get(pad.get_absolute_url())).values("[name=take_all]")}
    )
    assert f"{lines(pad)[1]} wins" in Page(keeper.get(evening.get_absolute_url())).text("#tables h2")


def test_a_name_left_in_the_box_is_in_the_draw(browse, club, ada):
    keeper, path = browse(ada), evenings.begin(club, ada, is_real=True).get_absolute_url()
    keeper.post(path, {**as_shown(keeper, path), "names": "Vera", "draw": ""})
    assert sorted(lines(in_play()[0])) == ["Ada", "Vera"]


def test_a_tables_television_goes_on_to_its_next_game(site, evening, club, ada, bo):
    (pad,) = in_play()
    television = site.connect(f"/ws/pads/{pad.code}/screen/")
    for seat in range(3):
        write(pad, ada, 1, seat, seat)
    television.until(lambda page: "wins!" in page.text())
    drawn(club, ada, [ada, bo], is_real=True)
    assert len(television.until(lambda page: "Game 2" in page.text()).texts(".screen-ranks li")) == 2
