from itertools import pairwise
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from games.engine import places
from games.rating import Skill, rate

skills = st.builds(Skill, st.floats(10, 40), st.floats(2, 8.3))
totals = st.lists(st.integers(0, 4), min_size=2, max_size=8)


def gains(ranked, left=()):
    return [skill.rating - 1500 for skill in rate([Skill()] * len(ranked), ranked, left)]


def test_tied_players_share_what_their_places_would_have_earned():
    assert gains([1, 1, 3, 4, 5]) == [90, 90, 29, -38, -171]


def test_an_untied_game_gives_what_it_always_gave():
    assert (gains([1, 2]), gains([1, 2, 3, 4, 5])) == ([105, -105], [107, 73, 29, -38, -171])


@given(st.lists(skills, min_size=2, max_size=8), st.randoms())
def test_an_untied_game_is_rated_exactly_as_openskill_rates_it(players, random):
    ranked, model = random.sample(range(1, len(players) + 1), len(players)), PlackettLuce()
    teams = model.rate([[model.rating(*skill[:2])] for skill in players], ranks=list(map(float, ranked)))
    assert [skill[:2] for skill in rate(players, ranked)] == [(after.mu, after.sigma) for (after,) in teams]


@settings(max_examples=40)
@given(totals)
def test_among_equals_a_better_place_gains_more_and_a_tie_gains_the_mean_of_its_places(scored):
    ranked, size = places(scored), len(scored)
    untied = [skill.mu for skill in rate([Skill()] * size, range(1, size + 1))]
    earned = dict(zip(ranked, (skill.mu for skill in rate([Skill()] * size, ranked)), strict=True))
    assert all(earned[better] > earned[worse] for better, worse in pairwise(sorted(earned)))
    for place, mu in earned.items():
        assert mu == pytest.approx(fmean(untied[place - 1 :][: ranked.count(place)]))


@pytest.mark.parametrize("leavers", range(1, 8))
def test_each_leaver_pays_for_last_place_in_full(leavers):
    last = gains(range(1, 9))[-1]
    assert gains(places(range(8), range(leavers)), range(leavers))[:leavers] == [last] * leavers


@settings(max_examples=20)
@given(st.lists(skills, min_size=6, max_size=6), st.permutations(range(6)), st.sampled_from([2, 5]))
def test_where_people_sat_makes_no_difference(players, seating, tied):
    ranked = [seat + 1 if seat >= tied else 1 for seat in range(6)]
    moved = rate([players[seat] for seat in seating], [ranked[seat] for seat in seating])
    assert [skill.mu for skill in moved] == pytest.approx([rate(players, ranked)[seat].mu for seat in seating])
