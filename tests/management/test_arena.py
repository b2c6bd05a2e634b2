import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.bots.arena import confidence_interval
from games.engine.record import replay


def test_a_match_is_repeatable_rotates_seats_and_its_records_bear_out_its_figures(tmp_path):
    def match(jobs):
        output, file = StringIO(), tmp_path / f"{jobs}.jsonl"
        call_command("arena", bots="Medium, easy,easy", games=6, seed=3, records=file, jobs=jobs, stdout=output)
        return output.getvalue(), file.read_text()

    (table, records), (_, again) = match(1), match(2)
    games = [replay(json.loads(line)) for line in records.splitlines()]
    assert records == again
    assert [game.players.index("medium") for game in games] == [0, 2, 1] * 2
    wins = sum((game.players.index("medium") in game.winners) / len(game.winners) for game in games)
    assert table.splitlines()[1].split()[:2] == ["medium", f"{wins / 6:.1%}"]


def test_the_interval_is_wilsons():
    assert confidence_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.parametrize(
    ("options", "why"),
    [({"bots": "hard,wizard"}, "wizard"), ({"bots": "hard"}, "at least 2"), ({"bots": "easy," * 6}, "too many")],
)
def test_a_bad_line_up_is_explained(options, why):
    with pytest.raises(CommandError, match=why):
        call_command("arena", **options)
