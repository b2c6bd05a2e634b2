"""One game comes out the same at a table, on a pad, as a past game and from a file."""

from datetime import date

from django.db import transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from games.clubs.services import play
from games.engine import Rules
from games.models import Score
from games.pads.services import pads
from games.tables.seating import lobby
from games.tables.snapshot import load_table
from tests.support.clubs import club_of, crowd
from tests.support.family import seeded
from tests.support.imports import confirm, press, preview
from tests.support.pads import start, write
from tests.support.tables import finish_game, finish_round


def test_the_same_game_entered_four_ways_has_the_same_places(browse):
    everyone, cases = crowd(5), set()

    @settings(max_examples=40, phases=[Phase.generate])
    @given(st.integers(0, 10**6), st.integers(2, 5), st.integers(1, 2), st.booleans())
    @transaction.atomic
    def check(seed, size, rounds, does_one_leave):
        keeper, *_others = people = everyone[:size]
        club, names = club_of(*people, rules=Rules(hand=3, rounds=rounds)), [each.name for each in people]
        leaver = size - 1 if does_one_leave and size > 2 and rounds > 1 else None
        with seeded(seed):
            (game,) = {play.play(club, each) for each in people}
            table = lobby.start(load_table(game.pk), keeper)
            finish_game(table if leaver is None else lobby.leave(finish_round(table), people[leaver]))
        scores = Score.objects.filter(seat__game=game).order_by("round__number")
        points = [list(scores.filter(seat__player=each).values_list("points", flat=True)) for each in people]

        pad = start(keeper, *names, club=club, rounds=rounds)
        for number in range(1, rounds + 1):
            for seat in (seat for seat in range(size) if (number, seat) != (2, leaver)):
                write(pad, keeper, number, seat, points[seat][number - 1], is_sure=True)
            if leaver and number == 1:
                pads.set_left(pad, keeper, leaver, has_left=True)
        if leaver is None:  # A past game has only totals.
            pads.add_past_game(keeper, club, date(2019, 1, 1), list(zip(names, map(sum, points), strict=True)))
        else:
            points[leaver][1:] = ["left"]
        sheet = [["2018-01-01"], ["Name", *(f"R{n + 1}" for n in range(rounds)), "Total"]]
        sheet += [
            [name, *line, sum(each for each in line if each != "left")]
            for name, line in zip(names, points, strict=True)
        ]
        page = preview(client := browse(keeper), club, " / ".join(",".join(map(str, row)) for row in sheet))
        for answer in ("Yes, 0 is", "It is another game"):
            page = press(client, page, answer) if answer in page.text() else page
        confirm(client, page)

        figures = ("member", "place", "mark", "won", "podium", "share")
        online, *others = (sorted(entry.placings.values_list(*figures)) for entry in club.games.order_by("pk"))
        assert others == [online] * (2 if leaver else 3)
        cases.update({"tie"} if len({each[1] for each in online}) < size else (), {"leaver"} if leaver else ())
        transaction.set_rollback(True)

    check()
    assert cases == {"tie", "leaver"}
