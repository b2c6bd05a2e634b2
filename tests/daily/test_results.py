"""Afterwards: how it went, and beside whom."""

import re
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.utils import timezone

from games.accounts import deletion, merging, parts
from games.accounts.download import everything_about
from games.clubs.services import members
from games.common.site import forget_site
from games.daily import lines
from games.daily.presenters import rounds_of
from games.engine.record import replay
from games.models import Site
from games.moderation.services import games
from games.moderation.services.rulings import Ruling
from tests.support.daily import begun, best, deal_on, tried, worst
from tests.support.pages import Page

SUNDAY = datetime(2027, 3, 7, 12, tzinfo=UTC)


@pytest.fixture
def look(browse):
    return lambda player, path="/daily/": Page(browse(player).get(path, follow=True))


def in_round(number, choose, deal):
    """And the best in the others."""
    return lambda tree, view: (choose if tree == deal.tree(number) else best)(tree, view)


def test_the_first_try_counts_and_later_ones_are_for_fun(look, deal, club, ada):
    first = tried(ada, deal, worst).game
    assert look(ada, first.get_absolute_url()).text(".headline") == f"All done! Your total is {deal.worst}."
    assert look(ada).text("[name=daily]") == "Try again for fun"
    again = tried(ada, deal, best).game
    assert "This try was for fun" in look(ada, again.get_absolute_url()).text("#tray")
    page = look(ada)
    assert (page.values("[data-score]", "data-score"), page.texts("[data-best]")) == (
        [str(deal.worst)],
        [str(deal.best)],
    )
    assert page.text("#for-fun") == f"Your last try for fun scored {deal.best}."
    assert page.texts(".of-the-day tbody tr") == [f"1 Ada {deal.worst}"]


@pytest.mark.parametrize("seed", range(4))
def test_the_slips_add_up_to_what_was_lost_and_the_best_line_scores_the_best(deal, ada, seed):
    random = Random(seed)
    table = tried(ada, deal, lambda _tree, view: random.choice(view.legal))
    mine = rounds_of(table)
    assert sum(slip.points for slip in lines.slips(deal, mine)) == table.totals[0] - deal.best > 0
    found = [lines.best_line(deal, number, line) for number, line in enumerate(mine, 1)]
    assert [line.positions[-1].points[0] for line in found] == deal.best_by_round


def test_the_costliest_choice_and_the_best_line_are_shown_on_the_board(look, deal, ada):
    table = tried(ada, deal, in_round(2, worst, deal))
    slips, page = lines.slips(deal, rounds_of(table)), look(ada)
    costliest = max(slips, key=lambda slip: slip.points)
    assert (
        f"{costliest.better.tile} on {costliest.better.target} could have saved {costliest.points} points"
        in page.text("#costliest")
    )
    assert page.values("#costliest .last", "data-tile") == [str(costliest.better.tile)]
    assert "may need luck" in page.text("#rounds")
    (path,) = page.values("#rounds td a", "href")
    line = look(ada, path)
    assert line.values(".last", "data-tile") == [str(slips[0].better.tile)]
    assert line.text(".caption").startswith("The best line ")
    assert f"You played {slips[0].played.tile} on {slips[0].played.target}." in line.text(".caption")
    assert line.texts(".sheet tbody tr td:last-child")[0] == str(deal.best)


def test_a_perfect_game_has_no_costliest_choice(look, deal, ada):
    tried(ada, deal)
    page = look(ada)
    assert (page.has("#costliest"), page.text("#eggs"), page.text("#line").count("★")) == (False, "10 /10", 3)


def test_the_line_for_the_chat_has_no_tile_and_no_total(look, ada, time_machine):
    time_machine.move_to(SUNDAY)
    table = tried(ada, deal := deal_on(), in_round(2, worst, deal))
    above = table.totals[0] - deal.best
    assert look(ada).text("#line") == (
        f"Chicken Foot, 7 March ★☆★ {above} points off the best possible. http://testserver/daily/2027-03-07/"
    )


def test_until_i_have_played_i_see_only_who_has(look, deal, club, ada, bo, cy, mod):
    theirs = tried(bo, deal, in_round(2, worst, deal))
    tried(mod, deal)
    begun(cy, deal)
    page = look(ada)
    assert page.text(".club-results") == "The Coop Played by: Bo Play it to see how they did."
    assert theirs.game.code not in page.html
    tried(ada, deal)
    page = look(ada)
    assert page.texts(".of-the-day tbody tr") == [f"1 Ada {deal.best}", f"2 Bo {theirs.totals[0]} Replay"]
    his = look(ada, page.values(".of-the-day a", "href")[0])
    (slip, *_rest) = lines.slips(deal, rounds_of(theirs))
    assert his.text(".corner p").startswith(f"Round 2 Move {slip.move + 1} ")
    assert re.match(
        rf"Bo .*{slip.played.tile}.* This differs from your game. You played {slip.better.tile}", his.text(".caption")
    )


def test_two_games_that_never_part_say_so(look, deal, ada, bo):
    tried(ada, deal)
    assert "Every choice was the same" in look(ada, f"/daily/{deal.day}/{tried(bo, deal).game.code}/").text("#hands")


def test_the_week_forgives_two_days_and_is_apart_from_the_season(browse, look, club, ada, bo, cy, time_machine):
    time_machine.move_to(SUNDAY)
    for days_ago in range(7):
        tried(bo, deal_on(days_ago), best if days_ago < 4 else worst)
    for days_ago in range(1, 6):
        tried(ada, deal_on(days_ago))
    tried(cy, deal_on(7), worst)
    page = look(ada)
    assert page.texts(".of-the-week tbody tr") == ["1 Ada 5 50", "2 Bo 6 32"], "Bo’s today is held back"
    assert page.text(".last-week strong") == "Cy"
    assert look(bo).texts(".of-the-week tbody tr") == ["1 Ada 5 50", "2 Bo 7 41"]
    assert page.texts(".days b") == ["Play", "Play", *["10 eggs"] * 5, "Play"]
    assert not Page(browse(ada).get(f"/clubs/{club.code}/standings/")).has("#ranks")


def test_a_streak_lasts_until_a_day_is_missed(look, ada, time_machine):
    streaks = []
    for plays in (True, True, True, False, False):
        if plays:
            tried(ada, deal_on())
        streaks.append(look(ada).text("#streak").rstrip("."))
        time_machine.move_to(timezone.now() + timedelta(1))
    assert streaks == ["", "2 days in a row", "3 days in a row", "3 days in a row", ""]


def test_a_change_of_zone_leaves_a_streak_alone(look, ada, time_machine):
    for back in (1, 0):
        time_machine.move_to(SUNDAY + timedelta(-back, hours=11))
        tried(ada, deal_on())
    Site.objects.create(pk=1, time_zone="Asia/Tokyo")
    forget_site()
    assert look(ada).text("#streak") == "2 days in a row"


def test_a_carer_who_has_not_played_downloads_no_total(deal, ada, gran):
    tried(gran, deal)
    assert [each["total"] for each in everything_about(gran, ada)["daily_deals"]] == [None]


def test_a_voided_or_closed_first_try_earns_nothing_and_no_second_takes_its_place(look, deal, club, ada, bo, mod):
    games.set_void(Ruling(mod, "Peeked"), tried(ada, deal).game, is_void=True)
    games.abort(Ruling(mod, "Peeked"), begun(bo, deal).game)
    for player, said in ((ada, "voided"), (bo, "has no score")):
        tried(player, deal)
        page = look(player)
        assert (said in page.text(".the-deal"), page.has(".club-results table")) == (True, False)


def test_a_deleted_account_leaves_the_results(look, deal, club, ada, bo):
    for player in (ada, bo):
        tried(player, deal)
    begun(bo, deal)
    deletion.delete_account(bo)
    assert (look(ada).texts(".of-the-day tbody th"), deal.tries.filter(ended_at=None).count()) == (["Ada"], 0)


def test_a_guests_tries_follow_them_and_the_earlier_one_counts(look, deal, club, ada, guest):
    members.join(club, guest, club.token)
    tried(guest, deal, worst)
    assert look(guest).has("#keep")
    assert parts.lies_within(guest, parts.of_club(club)), "so an organiser can let them back in whole"
    tried(ada, deal, best)
    merging.join(guest, ada)
    assert look(ada).texts("[data-score]") == [str(deal.worst)]


def test_the_download_has_each_try_and_its_record(deal, ada):
    first, second = (tried(ada, deal, choose).game.code for choose in (worst, best))
    data = everything_about(ada)
    assert data["daily_deals"] == [
        {"day": deal.day, "code": first, "total": deal.worst, "counts": True},
        {"day": deal.day, "code": second, "total": deal.best, "counts": False},
    ]
    assert replay(data["records"][first]).totals[0] == deal.worst
