"""Where a finished pad counts, and where it does not."""

import csv
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from games.accounts import deletion, merging
from games.accounts.download import everything_about
from games.clubs.queries import with_figures
from games.clubs.services import members
from games.clubs.standings import longest_streak, periods
from games.common.refusals import Refusal
from games.history import views
from games.hosting import housekeeping
from games.management.commands.rebuild_ratings import rebuild
from games.models import Pad, Placing, Player
from games.moderation.services import games
from games.moderation.services.rulings import Ruling
from games.pads.services import names, pads
from tests.support.clubs import games_and_wins, member, placings, played
from tests.support.pads import fill, start, write
from tests.support.pages import Page
from tests.support.stored import where_stored
from tests.support.tables import derived, won_by


@pytest.fixture
def listed(browse):
    return lambda player, query="": Page(browse(player).get(f"/history/?{query}")).texts(".games .about")


def past(club, keeper, day=date(2019, 1, 13), **totals):
    return pads.add_past_game(keeper, club, day, list(totals.items()))


def test_a_clubs_pad_is_in_its_standings_and_histories_and_in_no_rating_or_leaderboard(browse, listed, club, ada, bo):
    played(club, ada, bo)
    before = derived()
    fill(start(ada, member(club, ada), "BO", "Grandpa", club=club), [9, 0, 5], [1, 2, 3])
    assert games_and_wins(club) == {"Ada": (2, 1), "Bo": (2, 1), "Grandpa": (1, 0)}
    assert derived() == before
    assert ["Real tiles" in line for line in listed(bo)] == [True, False]
    queries = ("tiles=real", "tiles=online", "opponent=grandpa", "opponent=Ada", "result=won", "rules=custom")
    assert [len(listed(bo, query)) for query in queries] == [1, 1, 1, 2, 1, 1]
    real, online = csv.DictReader(browse(bo).get("/history.csv").text.splitlines())
    assert (real["Real tiles"], real["Total"], real["Double 5"], online["Real tiles"]) == ("Yes", "2", "2", "")
    assert everything_about(bo)["score_pads"][0]["lines"][1] == {
        "name": "Bo",
        "is_me": True,
        "points": [None, 0, 2],
        "total": 2,
    }
    ranks = Page(browse(bo).get(f"{club.get_absolute_url()}standings/?tiles=online")).texts("#ranks tbody th")
    assert ranks == ["Ada", "Bo"]


def test_history_pages_through_both_kinds_by_date(listed, ada, bo, time_machine, monkeypatch):
    monkeypatch.setattr(views, "PAGE_SIZE", 2)
    for year in (2021, 2023):
        time_machine.move_to(date(year, 6, 1))
        won_by(ada, bo)
    for year in (2022, 2020):
        past(None, ada, date(year, 6, 1), Ada=1, Di=2)
    lines = listed(ada) + listed(ada, "page=2")
    assert [next(word for word in line.replace(",", " ").split() if word.startswith("202")) for line in lines] == [
        "2023",
        "2022",
        "2021",
        "2020",
    ]


def test_a_strangers_name_reaches_their_history_only_by_their_own_word(listed, pad, bo):
    fill(pad, [0, 5, 9], [3, 0, 1])
    assert listed(bo) == []
    pads.claim(pad, bo, 1)
    assert len(listed(bo)) == 1
    pads.disown(pad, bo, 1)
    assert listed(bo) == []


def test_someone_who_has_left_the_club_is_a_stranger_to_it(listed, club, ada, bo):
    pad = start(bo, "Ada", "Cy", club=club)
    members.leave(club, bo)
    past(club, ada, Ada=1, Bo=2)
    assert listed(bo) == []
    with pytest.raises(Refusal, match="can no longer change this club"):
        write(pad, bo, 1, 0, 5)


def test_a_member_disowns_a_game_and_nobody_else_can_for_them(listed, club, ada, bo):
    pad = past(club, ada, Ada=1, Bo=2)
    with pytest.raises(Refusal, match="Only that player"):
        pads.disown(pad, ada, 1)
    pads.disown(pad, bo, 1)
    assert (listed(bo), games_and_wins(club, "all")) == ([], {"Ada": (1, 1)})
    pads.claim(pad, bo, 1)
    assert len(listed(bo)) == 1


def test_a_pad_names_its_club_to_members_alone(browse, club, ada, guest):
    path = past(club, ada, Ada=1, Bo=2).get_absolute_url()
    assert [club.name in browse(who).get(path).text for who in (ada, guest, None)] == [True, False, False]
    assert browse(guest).get(f"/pads/new/?club={club.code}").status_code == 404


def test_a_past_game_takes_a_date_names_and_totals(browse, club, ada):
    path, form = f"/pads/past/?club={club.code}", {"day": "2019-01-13", "name0": "Ada", "total0": 0, "name3": "Walt"}
    assert "both a name and a total" in browse(ada).post(path, form).text
    assert "has not come yet" in browse(ada).post(path, {**form, "total3": 97, "day": "2999-01-01"}).text
    assert Page(browse(ada).post(path, {**form, "total3": 97}, follow=True)).text(".headline") == "Ada wins!"
    assert games_and_wins(club, "2019") == {"Ada": (1, 1), "Walt": (1, 0)}


def test_a_keeper_merges_two_spellings_links_them_to_a_member_and_undoes_it(browse, listed, club, ada, bo):
    past(club, ada, Ada=1, Bob=2)
    past(club, ada, Ada=3, Bobby=2)
    before, path = placings(), f"{club.get_absolute_url()}names/"
    bob, bobby = club.members.filter(player=None).order_by("pk")
    browse(ada).post(path, {"name": bobby.pk, "into": bob.pk})
    assert games_and_wins(club, "all")["Bob"] == (2, 1)
    with pytest.raises(Refusal, match="two people"):
        names.merge(club, ada, bob.pk, member(club, ada).pk)
    browse(ada).post(path, {"name": bob.pk, "into": member(club, bo).pk})
    assert (games_and_wins(club, "all"), len(listed(bo))) == ({"Ada": (2, 1), "Bo": (2, 1)}, 2)
    for name in (bob, bobby):
        browse(ada).post(path, {"part": name.pk})
    assert (placings(), listed(bo)) == (before, [])


def test_a_guest_who_lost_their_cookie_gets_their_standing_back(club, ada, bo, guest):
    members.join(club, guest, club.token)
    played(club, guest, ada)
    members.remove(club, ada, member(club, guest).pk)
    names.merge(club, ada, member(club, guest).pk, member(club, bo).pk)
    rebuild()
    assert games_and_wins(club) == {"Bo": (1, 1), "Ada": (1, 0)}


def test_pads_are_rebuilt_with_everything_else(club, ada):
    fill(start(ada, "Ada", "Walt", club=club), [9, 0], [1, 2])
    before = placings()
    club.placings.all().delete()
    rebuild()
    assert placings() == before


def test_a_deleted_account_leaves_no_name_and_takes_its_private_pads_along(browse, club, ada):
    zed = Player.objects.create_user("Zebedee")
    members.join(club, zed, club.token)
    shared, _private = past(club, zed, Zebedee=1, Ada=2), past(None, zed, Zebedee=1, Neighbour=2)
    past(club, ada, Zebbie=1, Ada=2)
    names.merge(club, ada, club.members.get(player=None).pk, member(club, zed).pk)
    deletion.delete_account(zed)
    assert [where_stored(text) for text in ("Zebedee", "Zebbie", "Neighbour")] == [set()] * 3
    assert Page(browse(ada).get(shared.get_absolute_url())).text(".headline") == "Former player wins!"


def test_a_guests_pads_keep_them_from_being_tidied_and_follow_them_into_an_account(listed, bo, guest):
    past(None, guest, Gus=1, Di=2)
    Player.objects.update(date_joined=timezone.now() - timedelta(days=30))
    housekeeping.tidy()
    assert len(merging.movable(guest, bo).pads) == 1
    merging.join(guest, bo)
    assert (len(listed(bo)), Pad.objects.get().scorekeeper) == (1, bo)


def test_a_hidden_pad_counts_nowhere_until_it_is_shown_again(browse, listed, club, ada, bo, mod):
    pad = past(club, ada, Ada=1, Bo=2)
    assert "Thank you" in browse(bo).post(f"{pad.get_absolute_url()}report/", {"reason": "name"}, follow=True).text
    games.set_pad_hidden(Ruling(mod, "Rude"), pad, is_hidden=True)
    assert (browse(ada).get(pad.get_absolute_url()).status_code, listed(bo), games_and_wins(club, "all")) == (
        404,
        [],
        {},
    )
    games.set_pad_hidden(Ruling(mod, "A mistake"), pad, is_hidden=False)
    assert len(games_and_wins(club, "all")) == 2


def test_a_strangers_claim_gives_them_no_say_over_a_clubs_standings(listed, club, ada, bo, guest):
    pad = past(club, ada, Ada=1, Bob=2)
    pads.claim(pad, guest, 1)
    pads.disown(pad, guest, 1)
    assert "Bob" in games_and_wins(club, "all")
    pads.claim(pad, guest, 1)
    names.merge(club, ada, club.members.get(player=None).pk, member(club, bo).pk)
    assert (len(listed(bo)), listed(guest)) == (1, [])


def test_a_claimant_who_is_deleted_leaves_the_name_that_the_scorekeeper_wrote(pad, guest):
    pads.claim(pad, guest, 2)
    deletion.delete_account(guest)
    assert [(seat.name, seat.player) for seat in pad.seats.all()][2] == ("Grandpa", None)


def test_a_name_typed_without_its_accents_is_the_one_that_the_club_knows(club, ada):
    past(club, ada, Mémé=1, Zoé=2, René=3, Renè=4)
    past(club, ada, meme=1, ZOE=2)
    assert games_and_wins(club, "all") == {"Mémé": (2, 2), "Zoé": (2, 0), "René": (1, 0), "Renè": (1, 0)}


@pytest.mark.parametrize(("winners", "length"), [("ABABA", 0), ("AABAB", 2), ("ABBBA", 3), ("BAAAA", 4)])
def test_games_of_one_day_make_a_streak_in_the_order_they_were_entered(club, ada, winners, length):
    entered = [past(club, ada, Ada=2 * (winner != "A"), Bo=1) for winner in winners]
    for pad in entered[::2]:  # As after a correction: their rows are now the newest.
        rows = list(Placing.objects.filter(entry=pad.entry_id).values())
        Placing.objects.filter(entry=pad.entry_id).delete()
        Placing.objects.bulk_create(Placing(**{**row, "id": None}) for row in rows)
    streak = longest_streak(with_figures(club), periods(club).all_time)
    assert len(streak.placing_ids if streak else []) == length


def test_a_streak_is_counted_within_its_year_and_its_kind_of_tiles(club, ada, bo):
    for day in (date(2018, 12, 30), date(2019, 1, 6), date(2019, 1, 13)):
        past(club, ada, day, Ada=1, Bo=2)
    played(club, bo, ada)
    pads.add_past_game(ada, club, date(2019, 1, 20), [("Ada", 1), ("Bo", 2)])
    Placing.objects.filter(is_real=False).update(ended_at=datetime(2019, 1, 15, tzinfo=UTC))
    known = periods(club)
    spans = known.all_time, known.find("2019"), known.all_time._replace(tiles="real")
    assert [len(longest_streak(with_figures(club), span).placing_ids) for span in spans] == [3, 2, 4]
