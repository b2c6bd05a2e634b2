"""Made-up games in every shape and wording: each is read right, and one slip is never read past."""

from datetime import date, timedelta
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.sheets import SheetError
from games.sheets.grid import NUMBERS
from tests.support.sheets import CLEAN, as_text, games_in, reading, rows_of, workbook

NAMES = ["Ada", "Bo", "Zoé", "Grandpa Walt", "O'Neil", "Max", "Jo 2", "李", "Mary-Ann", "J", "June", "Dee Dee"]
SLIPS = ["15*", "-5", "#DIV/0!", "1O", "12.5", "l2", "7?", "#REF!"]


class Writer:
    """One family's habits."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        pick, self.rounds = random.choice, random.choice([4, 7, 7, 10, 13])
        self.player = pick(["Name", "Joueur", "PlayerName", "player_name", "WHO", "Competitor"])
        self.total = pick(["Total", "TOTAL", "Total général", "FinalScore", "Somme", "Grand total"])
        self.day, self.round = pick(["Date", "game_date", "Jour", "When"]), pick(["Round", "Manche", "hand_no", "Deal"])
        form = pick(["{d}", "{d}-{d}", "Double {d}", "R{n}", "Manche {n}", "volley_{n}", "{n}"])
        self.labels = [form.format(n=n, d=self.rounds - n) for n in range(1, self.rounds + 1)]
        self.date = pick(["{:%F}", "{:%d/%m/%Y}", "{:%B %d, %Y}", "{:%d-%b-%y}"]).format
        self.title = pick(["{}", "At the creek, {}", "Soirée du {}"]).format
        self.has_totals = random.random() < 0.7
        self.is_running = self.has_totals and random.random() < 0.3
        self.games = [
            (
                date(2019, 1, 13) + timedelta(7 * n),
                {name: self._points() for name in random.sample(NAMES, pick([3, 4, 8]))},
            )
            for n in range(pick([1, 2, 3, 6]))
        ]

    def _points(self):
        """They rise and fall, or else only a person could tell them from running totals."""
        first, last = self.random.randrange(20), self.random.randrange(20)
        return [first, 25 + first, *(self.random.randrange(40) for _ in range(self.rounds - 3)), last]

    @property
    def answer(self):
        return [
            {"date": str(day), "totals": {name: sum(points) for name, points in lines.items()}}
            for day, lines in self.games
        ]

    def _line(self, points):
        figures = [sum(points[: n + 1]) for n in range(len(points))] if self.is_running else points
        return [*figures, *[sum(points)] * self.has_totals]

    def _paper(self, lines):
        headings = [self.player, *self.labels, *[self.total] * self.has_totals]
        return [headings, *([name, *self._line(points)] for name, points in lines.items())]

    def _turned(self, lines):
        first, *rest = zip(*self._paper(lines), strict=True)
        return [[self.round, *first[1:]], *map(list, rest)]

    def _blocks(self, shapes):
        is_below, blocks = self.random.random() < 0.3, []
        for day, lines in self.games:
            table, title = self.random.choice(shapes)(lines), [self.title(self.date(day))]
            blocks.append([*table, title] if is_below else [title, *table])
        across, rows = self.random.choice([1, 1, 2, 3]), []
        for band in (blocks[at : at + across] for at in range(0, len(blocks), across)):
            for n in range(max(map(len, band))):
                cells = [(block[n] if n < len(block) else [], max(map(len, block)) + 1) for block in band]
                rows.append([cell for row, width in cells for cell in [*row, *[""] * width][:width]])
            rows.append([])
        return rows

    def paper(self):
        return self._blocks([self._paper])

    def turned(self):
        return self._blocks([self._turned])

    def mixed(self):
        return self._blocks([self._paper, self._turned])

    def season(self):
        names = list({name: None for _day, lines in self.games for name in lines})
        rows = [[self.date(day), *(sum(lines[n]) if n in lines else "" for n in names)] for day, lines in self.games]
        return [[self.day, *names], *rows]

    def season_turned(self):
        first, *rest = zip(*self.season(), strict=True)
        return [[self.player, *first[1:]], *map(list, rest)]

    def listed(self):
        rows = [[self.date(day), *row] for day, lines in self.games for row in self._paper(lines)[1:]]
        return [[self.day, *self._paper({})[0]], *rows]

    def listed_by_round(self):
        rows = [
            [self.date(day), label, name, points]
            for day, lines in self.games
            for name, line in lines.items()
            for label, points in zip(self.labels, line, strict=True)
        ]
        order = self.random.sample(range(4), 4)
        return [[row[at] for at in order] for row in [[self.day, self.round, self.player, "Points"], *rows]]


SHAPES = ["paper", "turned", "mixed", "season", "season_turned", "listed", "listed_by_round"]


def by_date(games):
    return sorted(games, key=lambda game: game["date"] or "")


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_is_read_in_any_words_and_an_odd_cell_is_named(shape):
    for seed in range(60):
        writer = Writer(seed)
        rows = getattr(writer, shape)()
        found = reading(as_text(rows))
        assert (seed, list(map(str, found.questions)), by_date(games_in(found))) == (seed, [], writer.answer)

        cell = writer.random.choice(
            [cell for cell in found.sheets[0].cells if cell.role in ("score", "total") and cell.kind in NUMBERS]
        )
        rows[cell.row.number - 1][cell.column] = slip = writer.random.choice(SLIPS)
        asked = reading(as_text(rows)).questions
        assert (seed, [(each.where, slip in str(each)) for each in asked]) == (seed, [(cell.place, True)])


CELL = st.one_of(
    st.sampled_from(
        ["", "", "Ada", "Bo", "Total", "Date", "Name", "Round", "Game", "6-6", "Round 1", "-", "Notes", "Left", "Wins"]
    ),
    st.sampled_from(["2024-01-05", "1/2/24", "0/0/0", "99999999", "2024-13-45 99:99", "45000", "May 0 00", "²", "'"]),
    st.integers(-1, 20).map(str),
    st.text(max_size=4),
)


def with_cell(name, at, cell):
    rows = rows_of(name)
    return as_text([[cell if 7 * r + c == at else each for c, each in enumerate(row)] for r, row in enumerate(rows)])


def damaged(at, junk):
    whole = workbook(("Scores", "Date,Ada,Bo / 2024-01-05,1,2"))
    return whole[:at] + junk + whole[at + 1 :]


@settings(max_examples=1000)
@given(
    st.one_of(
        st.binary(max_size=200),
        st.lists(st.lists(CELL, max_size=5), max_size=6).map(as_text),
        st.builds(damaged, st.integers(0, 4000), st.binary(max_size=2)),
        st.builds(with_cell, st.sampled_from(CLEAN), st.integers(0, 70), CELL),
    ),
    st.lists(st.integers(0, 9), max_size=4),
)
def test_any_input_and_any_answers_give_a_reason_or_whole_games_with_every_number_accounted_for(content, answers):
    advice = {}
    try:
        found = reading(content)
    except SheetError:
        return
    for answer in answers:
        if choices := [choice for question in found.questions for choice in question.choices]:
            _label, key, advice[key] = choices[answer % len(choices)]
            found = reading(content, advice)
    assert all(map(str, found.questions))
    for game in (each for each in found.games if not each.is_left_out):
        assert 2 <= len(game.lines) <= 12
        assert all(line.name and line.total >= 0 and len(line.points) == len(game.doubles) for line in game.lines)
    numbers = [cell for sheet in found.sheets for cell in sheet.cells if cell.kind in NUMBERS]
    assert found.questions or (found.games and all(cell.role not in (None, "unsettled") for cell in numbers))
