"""An evening online: who is here, the draw, and its board."""

from datetime import timedelta
from itertools import combinations
from random import Random

import pytest
from django.utils import timezone

from games.clubs.queries import with_figures
from games.clubs.services import play
from games.clubs.standings import board, trophy
from games.common.refusals import Refusal
from games.engine import Rules
from games.evenings import services as evenings
from games.evenings.draw import draw, table_sizes
from games.hosting import housekeeping
from games.models import Game, Player, Restriction, Status
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.tables.play import breaks
from games.tables.presence import record_presence
from games.tables.snapshot import load_table
from tests.support.clubs import club_of, crowd, dealt, drawn, ids
from tests.support.pages import Page
from tests.support.races import race
from tests.support.tables import finish_game, finish_round


def repeats(tables):
    pairs = [frozenset(pair) for table in tables for pair in combinations(table, 2)]
    return len(pairs) - len(set(pairs))


def as_shown(client, path):
    """The roll call's form, untouched."""
    page = Page(client.get(path))
    return {
        name: page.values(f"[name={name}]{more}")
        for name, more in (("here", "[checked]"), ("was_here", ""), ("after_draw", ""))
    }


def in_play():
    return [load_table(game.pk) for game in Game.objects.filter(ended_at=None).order_by("pk")]


@pytest.mark.parametrize("most", range(2, 9))
def test_tables_are_even_and_nobody_sits_out_or_alone(most):
    for people in range(2, 101):
        sizes = table_sizes(people, most)
        assert (sum(sizes), max(sizes) - min(sizes) <= 1, min(sizes) >= 2) == (people, True, True)
        assert max(sizes) <= max(most, 3)


@pytest.mark.parametrize("seed", range(20))
def test_sixteen_people_meet_nobody_twice_in_three_games(seed):
    tables, random = [], Random(seed)
    for _game in range(3):
        tables += draw(range(16), 4, tables, random)
    assert repeats(tables) == 0


def test_where_repeats_cannot_be_helped_there_are_as_few_as_can_be():
    first = draw(range(8), 4, [], Random(1))
    assert repeats(first + draw(range(8), 4, first, Random(2))) == 4


def test_an_evening_of_sixteen_over_three_games_kept_by_someone_who_does_not_play(transactional_db, browse, ada):
    people = crowd(16)
    club, keeper = club_of(ada, *people), browse(ada)
    path = keeper.post(f"{club.get_absolute_url()}evenings/new/", {"online": ""}).url
    seated = []
    for number in range(3):
        form = {**as_shown(keeper, path), "here": ids(club, people), "table_size": 4, "draw": ""}
        keeper.post(path, form)
        tables = in_play()
        assert [(table.game.status, len(table.seats)) for table in tables] == [(Status.PLAYING, 4)] * 4
        assert play.play(club, people[0]).seats.filter(player=people[0]).exists()
        assert "still playing" in keeper.post(path, {**form, "after_draw": number + 1}, follow=True).text
        seated += [[seat.player_id for seat in finish_game(table).seats] for table in tables]
    assert repeats(seated) == 0
    scores = [int(text) for text in Page(keeper.get(path)).texts("#board tbody td:last-child")]
    assert (len(scores), scores) == (16, sorted(scores, reverse=True))
    assert sum(scores) == pytest.approx(12 * 200, abs=8), "each table of four shares out 200"
    assert not Player.objects.exclude(called_to="").exists()

    evening, everyone = club.evenings.get(), with_figures(club)
    assert trophy(club, everyone).holders == [row.member for row in board(evening, everyone) if row.rank == 1]


def test_each_person_is_called_to_their_table_from_any_live_page(site, club, ada, bo, cy):
    pages = [site.connect("/ws/lobby/", bo), site.connect(f"/ws/clubs/{club.code}/", cy)]
    for page in pages:
        page.until(bool)
    drawn(club, ada, [bo, cy])
    pages.append(site.connect("/ws/lobby/", bo))  # Opened too late for the broadcast.
    assert {page.next("go")["path"] for page in pages} == {Game.objects.get().get_absolute_url()}


def test_a_table_left_unfinished_waits_without_calling_anyone(browse, club, ada, bo, cy, time_machine):
    drawn(club, ada, [bo, cy])
    housekeeping.tidy()
    assert Player.objects.exclude(called_to="").count() == 2
    time_machine.move_to(timezone.now() + timedelta(days=7))
    housekeeping.tidy()
    assert not Player.objects.exclude(called_to="").exists()
    for path, part in ((club.get_absolute_url(), "#play"), ("/", "#next")):
        assert Page(browse(bo).get(path)).text(part) == "Carry on last week’s game"


@pytest.mark.parametrize("change", ["comes", "goes"])
def test_the_draw_never_contradicts_the_ticks_that_the_keeper_saw(browse, club, ada, bo, cy, change):
    evening = evenings.begin(club, ada, is_real=False)
    keeper, path = browse(ada), evening.get_absolute_url()
    for player in [bo] if change == "comes" else [bo, cy]:
        play.play(club, player)
    seen = as_shown(keeper, path)
    browse(cy).post(path, {"i_am_here" if change == "comes" else "going": ""})
    assert "just come or gone" in keeper.post(path, {**seen, "draw": ""}, follow=True).text
    assert in_play() == []
    keeper.post(path, {**as_shown(keeper, path), "draw": ""})
    assert sorted(in_play()[0].names) == ["Ada", "Bo", *["Cy"] * (change == "comes")]


def test_the_roll_call_is_live_and_only_a_keeper_has_it(site, club, ada, bo):
    path = f"/ws{evenings.begin(club, ada, is_real=False).get_absolute_url()}"
    keeper, other = site.connect(path, ada), site.connect(path, bo)
    keeper.until(lambda page: len(page.values("[name=here][checked]")) == 1)
    play.play(club, bo)
    keeper.until(lambda page: len(page.values("[name=here][checked]")) == 2)
    assert not other.until(lambda page: page.has("#next-draw")).has("[name=here]")


def test_those_at_the_waiting_table_are_ticked_until_they_get_up(browse, club, ada, bo, cy):
    game, _same = play.play(club, bo), play.play(club, cy)
    evening = evenings.begin(club, ada, is_real=False)
    browse(cy).post(game.get_absolute_url(), {"leave": "waiting"})
    assert {each.player for each in evening.here.all()} == {ada, bo}


def test_the_computer_finishes_for_an_early_leaver_who_is_then_not_called(transactional_db, club, ada, bo, cy):
    evening = drawn(club, ada, [ada, bo, cy])
    evenings.tick(club, ada, evening.pk, went=ids(club, [cy]))
    (table,) = in_play()
    assert [seat.player for seat in table.seats if seat.stand_in] == [cy]
    assert set(Player.objects.exclude(called_to="")) == {ada, bo}
    finish_game(table)
    scores = {row.member.player: row.score for row in board(evening, with_figures(club))}
    assert (scores[cy], scores[ada] + scores[bo]) == (0, 100)


def test_a_slip_on_a_tick_is_undone_by_ticking_again(club, ada, bo, cy):
    evening = drawn(club, ada, [ada, bo, cy])
    evenings.tick(club, ada, evening.pk, went=ids(club, [cy]))
    evenings.tick(club, ada, evening.pk, came=ids(club, [cy]))
    assert len(in_play()[0].at_hand) == 3


def test_walking_out_of_a_table_ends_the_call_to_it_and_the_tick(transactional_db, browse, club, ada, bo, cy):
    evening = drawn(club, ada, [ada, bo, cy])
    browse(cy).post(Game.objects.get().get_absolute_url(), {"leave": ""})
    assert set(Player.objects.exclude(called_to="")) == {each.player for each in evening.here.all()} == {ada, bo}


def test_the_keeper_finishes_slow_tables_at_their_last_full_round(ada):
    people = crowd(4)
    club = club_of(ada, *people, rules=Rules())
    evening = drawn(club, ada, people, 2)
    finish_round(in_play()[0])
    evenings.finish_tables(club, ada, evening.pk, 1)
    assert list(Game.objects.order_by("pk").values_list("status", "ended_early")) == [
        ("finished", True),
        ("aborted", False),
    ]
    assert sum(row.score for row in board(evening, with_figures(club))) == 100


def test_someone_who_cannot_sit_holds_nobody_up(browse, club, ada, bo, cy, mod):
    players.sanction(Ruling(mod, "Rude"), cy, Restriction.BAN, None)
    path, form = (
        evenings.begin(club, ada, is_real=False).get_absolute_url(),
        {"here": ids(club, [ada, bo, cy]), "draw": ""},
    )
    assert "No seat could be given to Cy" in browse(ada).post(path, form, follow=True).text
    assert len(in_play()[0].seats) == 2


def test_rematch_leads_to_the_evenings_page_until_that_is_over(browse, club, ada, bo):
    evening = drawn(club, ada, [ada, bo])
    path = finish_game(in_play()[0]).game.get_absolute_url()
    assert browse(bo).post(path, {"rematch": ""}).url == evening.get_absolute_url()
    evenings.end_evening(club, ada, evening.pk)
    assert " win" in Page(browse(bo).get(evening.get_absolute_url())).text("#tables h2")
    assert browse(bo).post(path, {"rematch": ""}).url == club.games.get(evening=None).get_absolute_url()


def test_the_draw_takes_people_from_the_clubs_waiting_table(club, ada, bo):
    waiting = play.play(club, bo)
    drawn(club, ada, [ada, bo])
    assert load_table(waiting.pk).game.status == Status.ABORTED


def test_only_a_keeper_draws(browse, club, ada, bo):
    evening = drawn(club, ada, [ada, bo])
    for button in ("end", "finish", "save", "draw", "everyone"):
        form = {button: "", "after_draw": 1, "table_size": 4}
        assert "Only an organiser" in browse(bo).post(evening.get_absolute_url(), form, follow=True).text


@pytest.mark.django_db(transaction=True)
def test_two_keepers_drawing_at_once_deal_one_game(club, ada, bo, cy):
    here, evening = ids(club, [ada, bo, cy]), evenings.begin(club, ada, is_real=False)
    evenings.tick(club, ada, evening.pk, came=here)
    assert len(race(*[lambda: evenings.draw_tables(club, ada, evening.pk, here, 4, 0)] * 2)) == 1
    assert Game.objects.count() == 1


def test_the_standings_follow_the_tables_live(site, club, ada, bo, cy):
    evening = drawn(club, ada, [bo, cy])
    projector = site.connect(f"/ws{evening.get_absolute_url()}", ada)
    projector.until(lambda page: "Game 1 is being played" in page.text())
    finish_game(in_play()[0])
    assert projector.until(lambda page: "Game 1 is over" in page.text()).has("#board th a")


def test_an_evening_that_is_ended_while_a_table_plays_promises_no_next_game(browse, club, ada, bo):
    evening = drawn(club, ada, [ada, bo])
    evenings.end_evening(club, ada, evening.pk)
    text = Page(browse(bo).get(evening.get_absolute_url())).text("#tables")
    assert ("last game is being played" in text, "next game" in text) == (True, False)


def test_a_result_leads_to_its_evening_and_past_ones_are_listed_for_every_member(browse, club, ada, bo, cy, guest):
    evening = drawn(club, ada, [ada, bo])
    table = finish_game(in_play()[0])
    evenings.end_evening(club, ada, evening.pk)
    path, games = evening.get_absolute_url(), f"{club.get_absolute_url()}games/"
    assert Page(browse(bo).get(table.game.get_absolute_url())).values("#evening", "href") == [path]
    assert path not in browse(guest).get(table.game.get_absolute_url()).text
    assert path in Page(browse(cy).get(games)).values(".club-games a", "href")
    listed = Page(browse(cy).get(f"{club.get_absolute_url()}evenings/"))
    assert (listed.values("#past a", "href"), "Won by" in listed.text("#past")) == ([path], True)


def test_an_evening_with_no_games_leaves_no_trace_and_a_forgotten_one_frees_play(browse, club, ada, bo, time_machine):
    evening = evenings.begin(club, ada, is_real=False)
    assert evenings.begin(club, ada, is_real=False) == evening
    assert (
        browse(ada).post(evening.get_absolute_url(), {"end": ""}, follow=True).redirect_chain[-1][0]
        == club.get_absolute_url()
    )
    evenings.begin(club, ada, is_real=False)
    time_machine.move_to(timezone.now() + timedelta(hours=4))
    assert isinstance(play.play(club, bo), Game)


def test_someone_unticked_who_takes_their_seat_back_is_ticked_again(transactional_db, browse, club, ada, bo, cy):
    evening = drawn(club, ada, [ada, bo, cy])
    evenings.tick(club, ada, evening.pk, went=ids(club, [cy]))
    browse(cy).post(Game.objects.get().get_absolute_url(), {"take_back": ""})
    assert evening.here.count() == 3


def test_the_draw_waits_for_people_who_are_playing_another_game_until_it_is_paused(club, ada, bo, cy):
    table = dealt(club, bo, cy)
    record_presence(table.game.pk, bo.pk, is_here=True)
    with pytest.raises(Refusal, match="still being played, by Bo"):
        drawn(club, ada, [ada, bo])
    breaks.pause(table, bo)
    assert drawn(club, ada, [ada, bo]).draws == 1
