"""Score sheets as people keep them: what the file settles is read, and the rest is asked."""

import pytest

from tests.support.sheets import ANSWER, briefly, games_in, is_date, read, reading, rows_of, workbook

PAPER = "Name,6,5,4,Total / Ada,9,0,3,12 / Bo,0,25,5,30"
AGAIN = "Name,6,5,4,Total / Ada,7,1,0,8 / Bo,2,0,4,6"
SEASON = "Date,Ada,Bo,Cy / 2024-01-05,12,30,7 / 2024-01-12,8,6, / 2024-01-19,40,0,22"
SLIPPED = "Date,Round,Ada,Bo / 2024-01-05,1,10,4 / 2024-01-05,2,2,20 / 2024-01-06,3,5,0 / 2024-01-05,4,1,1"
THREE = "2024-01-05 Ada=12 Bo=30 Cy=7; 2024-01-12 Ada=8 Bo=6; 2024-01-19 Ada=40 Bo=0 Cy=22"


@pytest.mark.parametrize(
    "text",
    [
        "Name,Round 1,Round 2,Total,Notes / Hélène,5,7,12,lucky / Bo,0,30,30, / Winner: Hélène",
        ",Double 6,Double 5 / Hélène,7,5 / Bo,0,30",
        "Sunday,6-6,5-5,Total / Hélène,5,7,12 / Bo,-,30,30",
        "Our game,6,5,4 / Hélène,5,7,0 / Bo,0,30,0",
        "Joueur;Manche 1;Manche 2;Total / Hélène;12;5;12 / Bo;30;0;30",
        "PlayerName,leg1,leg2,leg3,FinalScore / Hélène,5,7,0,12 / Bo,0,30,0,30",
        "PLAYERNAME,Sixes,Fives,Blanks,Σ / Hélène,5,7,0,12 / Bo,10,11,9,30",
        "Rank,Who,1st,2nd,Total / 1,Hélène,5,7,12 / 2,Bo,0,30,30",
        ",Name,Total,6,5 / 1,Hélène,12,5,7 / 2,Bo,30,0,30",
        "Name,,6,5,,Total / Hélène,,5,7,,12 / Bo,,0,30,,30",
        "Name,Rounds,,Total / ,6,5, / Hélène,5,7,12 / Bo,0,30,30",
        "Name,6,5, / Hélène,5,7,12 / Bo,1,29,30",
        "Name,6,5,Subtotal,4,Total / Hélène,5,2,7,5,12 / Bo,0,30,30,0,30",
        "Name,6,5,Total / Hélène,5,7,12 / Cy,,,0 / Bo,0,30,30 / Total,5,37,42 / Average,2.5,18.5,21",
        ",Hélène,Bo,Winner / 1,5,0,Bo / 2,7,30,Hélène / 3,0,0,",
        "Round,Hélène,Bo / R1,5,0 / R2,12,30 / Total,12,30 / Winner,Hélène",
        "Donne,Hélène,Cy,Bo / Donne 1,5,,30 / Donne 2,7,,0 / Tout compte fait,12,0,30",
        "Volley,Hélène,Bo / 1,5,30 / 2,7,0 / 3,0,0 / Place,1,2",
        "Round,Double,Hélène,Bo / 1,5-5,7,30 / 2,6-6,5,0",
        "Round,Hélène,Bo / 6,5,0 / 5,7,30 / ,12,30",
        "Round,Hélène,Bo / 6,5,0 / Total,5,0 / 5,7,30 / Total,12,30",
        "Game,Hélène,Cy,Bo,Where we played / 1,12,,30,Home / Average,12,,30",
        "#,Hélène,Bo,Table,Bo wins / 1,12,30,1,0",
        "Name\tScore / Hélène\t12 / Bo\t30",
        "Hélène,Bo / 12,30",
        "Game,Player,Total / 1,Hélène,12 / ,Bo,30",
        "match_id,competitor,tally / 7,Hélène,12 / 7,Bo,30",
        "Game,PlayerID,PlayerName,Score / 1,101,Hélène,12 / 1,102,Bo,30",
        "Game,Player 1,Score 1,Player 2,Score 2 / 1,Hélène,12,Bo,30",
        "Round,Hélène,Hélène total,Bo,Bo total / 1,7,7,30,30 / 2,5,12,0,30",
        "Hand,Hélène’s score,Bo’s score,Check / I,7,3,10 / II,5,27,32 / III,0,0,0",
        "Game,Home,Away,Home score,Away score / 1,Hélène,Bo,12,30",
        "Game,Frame,Bowler,Pins / 1,1,Hélène,5 / 1,1,Bo,30 / 1,2,Hélène,7 / 1,2,Bo,0 / 1,3,Hélène,0 / 1,3,Bo,0",
        "Game,Hand,Player,Points / 1,1,Hélène,5 / 1,1,Bo,30 / 1,2,Hélène,7 / 1,2,Bo,0 / 1,Total,Hélène,12 / Total,,,42",
        "Round,Hélène,Bo / 1,7,30 / 2,5,0 /  / Round,Hélène,Bo / 1,, / 2,, / Total,0,0",
        "Round,Hélène,Bo / 1,7,30 / 2,5,0 /  / ,Hélène,Bo / R1,, / R2,, / Total,0,0",
        "Player,Game 1 / Hélène,12 / Bo,30",
        "points,player,round,game / 7,Hélène,2,1 / 30,Bo,1,1 / 5,Hélène,1,1 / 0,Bo,2,1",
        "Partie,Joueur,Manche,Points / 1,Hélène,1,7 / ,,2,5 / ,Bo,1,0 / ,,2,30",
    ],
)
def test_other_ways_to_write_one_game(text):
    assert briefly(read(text)) == "Hélène=12 Bo=30"


@pytest.mark.parametrize(
    "text",
    [
        f"2024-01-05 / {PAPER} /  / 2024-01-12 / {AGAIN}",
        f"{PAPER} / 2024-01-05 /  / {AGAIN} / 2024-01-12",
        f"{PAPER} / Played 2024-01-05 / {AGAIN} / Played 2024-01-12",
        f"Printed 2025-06-30 /  / {PAPER} / 2024-01-05 /  / {AGAIN} / 2024-01-12",
        f"Updated at Willow Creek 5 January 2024 / {PAPER} /  / Date:,12 janv. 2024 / {AGAIN} /  / Printed 2025-06-30",
        f"Scores for 2024 / 5 Jan / {PAPER} /  / Game,2 / January 12th / {AGAIN}",
        f"2024-01-05 / {PAPER} / 2024-01-12 / Ada,7,1,0,8 / Bo,2,0,4,6",
        f"2024-01-05 / {PAPER} /  / 2024-01-12 / {AGAIN} /  / 2024-01-19 / Name,6,5,4,Total / Ada,,,,0 / Bo,,,,0",
        f"2024-01-05 / {PAPER} /  / 2024-01-12 / Round,Ada,Bo / 6-6,7,2 / 5-5,1,4 /  / Name,Total / Ada,20 / Bo,36",
        "2024-01-05,6,5,4 / Ada,9,0,3 / Bo,0,25,5 / 2024-01-12,6,5,4 / Ada,7,1,0 / Bo,2,0,4",
        "2024-01-05,,,,2024-01-12 / Name,6,5,,Name,6,5 / Ada,9,3,,Ada,7,1 / Bo,5,25,,Bo,2,4",
        "2024-01-05,,,2024-01-12 / Name,6,5,Name,6,5 / Ada,9,3,Ada,7,1 / Bo,5,25,Bo,2,4",
        ",Ada,Bo,,,Ada,Bo / 6-6,9,5,,6-6,7,2 / 5-5,3,25,,5-5,1,4 / ,2024-01-05,,,,2024-01-12",
        "Round,Ada,Bo,,Round,Ada,Bo / 1,9,5,,1,7,2 / 2,3,25,,2,1,4 / 2024-01-05,,,,2024-01-12",
        "Date,Round,Ada,Bo / 2024-01-05,1,9,5 / ,2,3,25 / ,Total,12,30 / 2024-01-12,1,7,2 / ,2,1,4",
        "Name,6,5, / Ada,9,3, / Bo,5,25,2024-01-05 / Name,6,5, / Ada,7,1,2024-01-12 / Bo,2,4,",
        "Player,2024-01-05,2024-01-12,Total,Average / Ada,12,8,20,10 / Bo,30,6,36,18",
        ",Game 1,Game 2 / ,2024-01-05,2024-01-12 / Ada,12,8 / Bo,30,6",
        "Date,Ada,Bo,Best / 2024-01-05,12,30,12 / 2024-01-12,8,6,6 / ,20,36, / Max,12,30,",
        "Date,Ada,Bo,,Player,Wins / 2024-01-05,12,30,,Ada,1 / 2024-01-12,8,6,,Bo,1 / 2024-01-19,,",
        "Name,Game 1,Game 2 / Ada,12,8 / Bo,30,6 / Low score,12,6 / Date,2024-01-05,2024-01-12",
        "Date,2024-01-05,2024-01-12 / Name,Game 1,Game 2 / Ada,12,8 / Bo,30,6",
        ",2024-01-05,,,2024-01-12 / Round,Ada,Bo,,Ada,Bo / 1,9,5,,7,2 / 2,3,25,,1,4",
        ",2024-01-05,,,2024-01-12 / Name,1,2,Total,1,2,Total / Ada,9,3,12,7,1,8 / Bo,5,25,30,2,4,6",
        "Timestamp,Name,Score / 2024-01-05 21:01,Ada,12 / 2024-01-05 21:02,Bo,30 / 2024-01-12,Ada,8 / 2024-01-12,Bo,6",
        f"2024-01-05 / Exported 2025-06-30 / {PAPER} /  / 2024-01-12 / {AGAIN}",
        "Player,Score,Date / Ada,12,2024-01-05 / Ada,8,2024-01-12 / Bo,30,5 Jan 2024 / Bo,6,2024-01-12",
        "Date,Player,Total / date,text,pts / 2024-01-05,Ada,12 / ,Bo,30 / 2024-01-12,Cy, / ,ADA,8 / ,Bo,6 / Total,,56",
    ],
)
def test_other_ways_to_write_two_games(text):
    assert briefly(read(text)) == "2024-01-05 Ada=12 Bo=30; 2024-01-12 Ada=8 Bo=6"


@pytest.mark.parametrize(
    "text",
    [
        f"2024-01-05 / {PAPER} /  / {AGAIN}",
        f"2024-01-05 / Game 1 / {PAPER} / Game 2 / Ada,7,1,0,8 / Bo,2,0,4,6",
        f"2024-01-05 / {PAPER} /  / Ada,7,1,0,8 / Bo,2,0,4,6",
        "2024-01-05 / Name,6,5,,Name,6,5 / Ada,9,3,,Ada,7,1 / Bo,5,25,,Bo,2,4",
        "2024-01-05 / Round,Ada,Bo / 1,9,5 / 2,3,25 / 1,7,2 / 2,1,4",
        "Date,Ada,Bo / 2024-01-05,12,30 / ,8,6",
        "Date,Game,Player,Total / 2024-01-05,1,Ada,12 / ,,Bo,30 / ,2,Ada,8 / ,,Bo,6",
    ],
)
def test_a_date_belongs_to_every_game_under_it(text):
    assert briefly(read(text)) == "2024-01-05 Ada=12 Bo=30; 2024-01-05 Ada=8 Bo=6"


def test_a_worksheet_for_each_game_takes_its_date_from_the_tab():
    rows = rows_of("paper.csv")
    starts = [number for number, row in enumerate(rows) if row and is_date(row[0])]
    sheets = [(rows[start][0], rows[start + 1 : end]) for start, end in zip(starts, [*starts[1:], None], strict=True)]
    assert read(workbook(*sheets)) == ANSWER


@pytest.mark.parametrize(
    ("title", "rows"),
    [
        ("Sheet2", "Player,Games,Wins,Total / Ada,3,1,60 / Bo,3,2,36 / Cy,2,1,29"),
        ("Sheet2", "Player,Total / Ada,60 / Bo,36 / Cy,29"),
        ("Sheet2", "Player,Average,Best / Ada,20,8 / Bo,12.5,0 / Cy,#DIV/0!,7"),
        ("Sheet2", ",Ada,Bo,Cy / Wins,0,2,1 / Best,8,0,7 / Average,20,12,14.5"),
        ("Sheet2", ",Ada,Bo,Cy / Total,60,36,29"),
        ("Sheet2", "Year,Ada,Bo,Cy / 2023,5,6,7 / 2024,60,36,29"),
        ("Sheet2", "Player,2023,2024 / Ada,5,60 / Bo,6,36"),
        ("Sheet2", ",Ada,Bo,Cy / Ada,,1,0 / Bo,2,,1 / Cy,2,1,"),
        ("Sheet2", "Player,Games,Total,Last played / Ada,3,60,2024-01-19 / Cy,2,29,2024-01-19"),
        ("Sheet2", "Name,6,5,4,Total / Ada,,,,=SUM(B2:D2) / Bo,,,,0"),
        ("Sheet2", "Double blank,50 / Tiles each,5 / Draw one tile"),
        ("Sheet2", "What,Points / Double blank,50 / Going out,0"),
        ("Sheet2", "Date,Ada,Bo,Cy / 2024-01-05,0,0,1 / 2024-01-12,0,1,0"),
        ("Sheet2", "Date,Ada,Bo,Cy / 2024-01-05,12,30,7 / 2024-01-12,20,36,7 / 2024-01-19,60,36,29"),
        ("Sheet2", ",Ada,Bo,Cy / Ada,x,1,0 / Bo,2,x,1 / Cy,2,1,x"),
        ("Sheet2", "Date,Ada,Bo,Cy / 2024-01-05,x,x,x / 2024-01-12,x,x,"),
        ("Sheet2", "Name,Age / Ada,82 / Bo,9"),
        ("Copy of Games", SEASON),
        ("Standings", "Name,Total / Ada,55 / Bo,31"),
        ("Stats", "Name,Chickies,Draws / Ada,5,9 / Bo,3,1"),
        ("Règles", "Joueurs,Dominos,Manches / 2,21,10 / 3,14,10 / 4,11,10"),
    ],
)
def test_a_worksheet_of_statistics_or_with_no_scores_is_named_and_neither_counts_nor_blocks(title, rows):
    found = reading(workbook(("Games", SEASON), (title, rows)))
    assert (list(map(str, found.questions)), briefly(games_in(found))) == ([], THREE)
    assert any(title in str(remark) for remark in found.passed_over)


def test_a_summary_that_lists_each_games_totals_again_adds_none():
    summary = "Date,Ada,Bo / 2024-01-05,12,30 / 2024-01-12,8,6"
    assert len(read(workbook(("Overview", summary), ("2024-01-05", PAPER), ("2024-01-12", AGAIN)))) == 2


@pytest.mark.parametrize("name", ["J", "Max", "May", "Win", "Player 2", "Walter 2", "Doris Day", "Ace", "X"])
def test_a_name_that_is_also_a_word_is_still_a_player(name):
    for text in (f"Date,Ada,{name},Bo / 2024-01-05,12,7,30", f"Name,6,5 / Ada,9,3 / {name},7,0 / Bo,5,25"):
        assert read(text)[0]["totals"] == {"Ada": 12, name: 7, "Bo": 30}


@pytest.mark.parametrize(
    ("others", "line", "points", "has_left"),
    [
        ("0,9,0,9", "3,,,3", (3, None, None), True),
        ("0,9,0,9", ",,3,3", (None, None, 3), True),
        ("0,9,2,11", "3,,,3", (3, None, None), True),
        ("1,9,2,12", "3,Parti,,3", (3, None, None), True),
        ("1,9,2,12", "3,4,left,", (3, 4, None), True),
        ("1,9,12,12", "3,7,left,7", (3, 4, None), True),
        ("1,9,2,12", "3,,,3", (3, 0, 0), False),
        ("1,0,2,3", "3,,4,7", (3, 0, 4), False),
    ],
)
def test_empty_rounds_are_going_out_unless_they_cannot_be_or_say_left(others, line, points, has_left):
    [game] = reading(f"Name,6,5,4,Total / Ada,{others} / Bo,{line}").games
    assert (game.lines[1].points, "left" in game.lines[1].marks) == (points, has_left)


def test_one_game_with_a_total_shows_that_the_files_rounds_are_running_totals():
    text = "Name,6,5,4,Total / Ada,1,5,9,9 / Bo,0,2,4,4 /  / Name,6,5,4 / Ada,2,3,8 / Bo,1,1,6"
    assert briefly(read(text)) == "Ada=9 Bo=4; Ada=8 Bo=6"


def test_one_date_settles_day_and_month_for_the_file():
    text = "Date,Ada,Bo / 01/02/24,1,2 / "
    assert [read(text + later)[0]["date"] for later in ("25/12/74,1,2", "12/25/74,1,2")] == ["2024-02-01", "2024-01-02"]
    assert read(text + "25/12/74,1,2")[1]["date"] == "1974-12-25"


@pytest.mark.parametrize(
    ("text", "asked", "answer", "result"),
    [
        ("Date,Ada,Bo / 01/02/2024,1,2", "A2: 01/02/2024 could have", "Month first", "2024-01-02 Ada=1 Bo=2"),
        ("Name,6,5,4 / Ada,1,5,9 / Bo,0,0,2", "running totals, or", "are running", "Ada=9 Bo=2"),
        ("Name,0,1,2 / Ada,9,5,1 / Bo,2,0,0", "running totals, or", "are points", "Ada=15 Bo=2"),
        (
            "Name,6,5,4,3 / Ada,1,5,9,14 / Bo,3,2,24,30 / Cy,2,4,6,9",
            "running totals, or",
            "are points",
            "Ada=29 Bo=59 Cy=21",
        ),
        (
            "Name,6,5,Total / Ada,9,2,12 / Bo,0,4,4",
            "D2: In game 1, Ada’s rounds add up to 11, but the total says 12",
            "total is right",
            "Ada=12 Bo=4",
        ),
        ("Name,6,5,Total / Ada,9,2,12 / Bo,0,4,4", "add up to 11", "rounds are right", "Ada=11 Bo=4"),
        ("Name,6,5,Total / Ada,,,12 / Bo,3,1,4", "add up to 0, but the total says 12", "total is right", "Ada=12 Bo=4"),
        ("Name,6,5 / Ada,1, / Bo,4,0", "C2: A score of Ada’s is missing", "are 0", "Ada=1 Bo=4"),
        ("Name,6,5,4 / Ada,3,1, / Bo,0,4,", "round “4” is empty", "ended early", "Ada=4 Bo=4"),
        ("Name,6,5,Bonus / Ada,2,1,9 / Bo,0,4,5", "the column “Bonus”", "Leave this column", "Ada=3 Bo=4"),
        ("Name,6,5,Total,Age / Ada,2,1,3,82 / Bo,0,4,4,9", "the column “Age”", "Leave this column", "Ada=3 Bo=4"),
        ("Round,Ada,Bo / 6-6,2,1 / Penalty,0,9", "“Penalty” is not a round", "It is a round", "Ada=2 Bo=10"),
        ("Ada,16,1,29 / Bo,0,9,4", "B1: 16 has no headings", "Scores begin", "Ada=46 Bo=13"),
        ("Mom,Dad / 12,0 / 3,25 / 7,8", "a round or a game", "is a round", "Mom=22 Dad=33"),
        ("Mom,Dad / 12,0 / 3,25", "a round or a game", "is a game", "Mom=12 Dad=0; Mom=3 Dad=25"),
        ("No.,Mom,Dad / 1,12,0 / 2,3,25", "a round or a game", "is a game", "Mom=12 Dad=0; Mom=3 Dad=25"),
        ("Name,Easter,Xmas / Ada,1,2 / Bo,4,3", "a round or a game", "is a game", "Ada=1 Bo=4; Ada=2 Bo=3"),
        (",Ada,Bo / Easter,1,4 / Xmas,2,3", "Is “Easter” a player", "Which game", "Ada=1 Bo=4; Ada=2 Bo=3"),
        ("Name,Total / Ada,1 / Bo,4 / ada,2 / Bo,3", "ada is in game 1 twice", "wherever", "Ada=1 Bo=4; Ada=2 Bo=3"),
        ("Game,Ada,Bo / 1,5, / 2,1,4", "2 to 12 players, and game 1 has 1", "Leave this game", "Ada=1 Bo=4"),
        ("Game,Ada,Bo,Cy / 1,5,x,2", "C2: What does “x” mean", "did not play", "Ada=5 Cy=2"),
        ("Name,6,5,4,3 / Ada,6,x,1,5 / Bo,x,3,x,1", "What does “x” mean", "scored 0", "Ada=12 Bo=4"),
        ("Game,Ada,Bo,Cy / 1,5,x,2", "What does “x” mean", "scored 0", "Ada=5 Bo=0 Cy=2"),
        ("Name,6,5 / Ada,9,3 / Bo,0,4 / Cy,X,X", "B4: What does “X” mean", "did not play", "Ada=12 Bo=4"),
        (SLIPPED, "A4: The date changes here", "one game", "2024-01-05 Ada=18 Bo=25"),
        (SLIPPED, "rounds count on", "another game", "2024-01-05 Ada=13 Bo=25; 2024-01-06 Ada=5 Bo=0"),
        (
            "Date,Round,Ada,Bo / 2024-01-05,6-6,9,5 / 2024-01-06,5-5,3,25 / 2024-01-07,4-4,0,1 / 2024-01-12,6-6,8,6",
            "A3: The date changes here",
            "one game",
            "2024-01-05 Ada=12 Bo=31; 2024-01-12 Ada=8 Bo=6",
        ),
        (
            "Date,Round,Name,Score / 2024-01-05,1,Ada,9 / ,1,Bo,5 / 2024-01-12,2,Ada,3 / ,2,Bo,0",
            "A4: The date changes here",
            "one game",
            "2024-01-05 Ada=12 Bo=5",
        ),
        (
            "Round,Spinner,Ada,Bo / 1,6,9,0 / 2,5,0,4 / 3,4,7,0 / 4,3,0,2",
            "the column “Spinner”",
            "Leave this column",
            "Ada=16 Bo=6",
        ),
        (
            "Round,Ada,Bo,Hub" + "".join(f" / {n + 1},{n % 2 * 9},{n % 3 * 4},{n}" for n in range(7)),
            "the column “Hub”",
            "Leave this column",
            "Ada=27 Bo=24",
        ),
        ("Game,Ada,Bo / 1,0,0", "nothing but 0", "Yes", "Ada=0 Bo=0"),
        (
            "Game,Ada,Bo / 1,1,4 / Total,1,5",
            "C3: The total for “Bo” says 5, but its scores add up to 4",
            "Leave this row",
            "Ada=1 Bo=4",
        ),
        ("Game,Ada,Bo / 1,1,4,,77", "numbers such as 77", "Leave this column", "Ada=1 Bo=4"),
        (f"{PAPER} /  / Name,Total / Ada,3 / Bo,9", "does it only sum up", "Read it", "Ada=12 Bo=30; Ada=3 Bo=9"),
        (
            f"2023-12-01 / {PAPER} / 2024-01-05 / {AGAIN} / 2024-01-12",
            "above its game, or below",
            "is below",
            "2024-01-05 Ada=12 Bo=30; 2024-01-12 Ada=8 Bo=6",
        ),
    ],
)
def test_what_the_file_does_not_settle_is_asked_and_the_answer_settles_it(text, asked, answer, result):
    question = reading(text).questions[0]
    assert asked in str(question)
    (choice,) = (each for each in question.choices if answer in each.label)
    assert briefly(read(text, **{choice.key: choice.value})) == result


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Name,6,5 / Ada,1,2 / Bo,0,-50", "Cell C3: “-50” is not a score for Bo"),
        ("Date,Ada,Bo,Cy / 2024-01-05,1,2,15*", "Cell D2: “15*” is not a score for Cy"),
        ("Date,Ada,Bo,Cy / 2024-01-05,1,2,ten", "“ten” is not a score for Cy"),
        ("Date,Ada,Bo / 2024-01-05,1,2 / 2024-01-12,lost,won / 2024-01-19,3,4", "“lost” is not a score for Ada"),
        (
            "Date,Player,Total / 2024-01-05,Ada,lots / 2024-01-05,Bo,2 / 2024-01-05,Cy,3",
            "“lots” is not a score for Ada",
        ),
        (
            "Name,6,5,4,Total / Ada,1,5,9,9 / Bo,2,4,8,8 / Cy,3,2,7,7",
            "Cy’s running totals do not rise to the total of 7",
        ),
        ("Date,Ada,Bo / 2024-01-05,1,2 / Easter,1,2", "Cell A3: “Easter” is not a date"),
        ("Date,Ada,Bo / 31/02/2024,1,2", "“31/02/2024” is not a date"),
        ("Date,Ada,Bo / 13 Jan,1,2", "“13 Jan” has no year"),
        ("Date,Ada,Bo / 25/12/2024,1,2 / 26/12/2024,1,2 / 12/25/2024,1,2", "12/25/2024 is no date if"),
        (f"Name,{','.join(f'R{n}' for n in range(1, 21))} / Ada{',1' * 20} / Bo{',2' * 20}", "at most 19 rounds"),
        ("Round,Ada,Bo" + "".join(f" / {n},1,2" for n in range(1, 21)), "at most 19 rounds"),
        ("Name,R1,R1,R2 / Ada,3,2,1 / Bo,1,5,1", "same heading"),
        ("Round,Ada,Bo / 6,1,2 / 5,3,0 / 5,0,4 / 3,2,2", "round “5” twice"),
        ("Date,Ada,Bo,Cy / 2024-01-05,1,2,3/4 / 2024-01-12,1,2,8", "“3/4” is not a score for Cy"),
        ("Date,Ada,Bo,Cy / 2024-01-05,1,2,O / 2024-01-12,1,2,", "“O” is not a score for Cy"),
        ("Date,Ada,Bo / 2024-01-05,1,2 / ,Cy,Di / 2024-01-12,3,4", "“Cy” is not a score for Ada"),
        ("Date,Golfer,Gross,Net / 2024-01-05,Ada,90,72 / 2024-01-05,Bo,85,75", "the column “Gross”"),
        ("Name,Bid 1,Score 1,Bid 2,Score 2 / Ada,2,12,1,0 / Bo,3,0,1,11", "the column “Bid 1”"),
        ("Player,2024-01-05,2024-01-12,Total / Ada,17,13,31 / Bo,1,2,3", "“Ada” says 31, but its scores add up to 30"),
        (f"2024-01-05 / {PAPER} /  / 22 Febuary 2024 / {AGAIN}", "“22 Febuary 2024” is not a date"),
        (f"2024-01-05,2024-01-12 /  / {PAPER}", "a second date over one game"),
        ("Date,,Bo,Cy / 2024-01-05,120,98,143 / 2024-01-12,77,150,132", "column B, which has no heading"),
        ("Name,6,5,4,Total / Ada,1,5,9,9 / Bo,8,0,4,", "Bo’s figures rise and fall"),
        ("Date,Score / 2024-01-05,178", "Whose scores are these"),
        ("Dear all, / we had a lovely time", "No scores were found"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(text, asked):
    assert asked in str(reading(text).questions[0])


def test_advice_still_fits_once_the_file_has_more_games():
    text = "Date,Ada,Bo / 2024-01-05,15*,2"
    mend = {f"cell:{reading(text).sheets[0].rows[1].cells[1].key}": "15"}
    assert (
        briefly(read(f"Our games / {text} / 2024-01-12,3,4", **mend)) == "2024-01-05 Ada=15 Bo=2; 2024-01-12 Ada=3 Bo=4"
    )


def test_a_vague_title_or_a_footer_gives_no_game_the_wrong_date():
    assert [game["date"] for game in read(f"2024-01-05 / {PAPER} /  / Easter 2024 / {AGAIN}")] == ["2024-01-05", None]
    assert read(workbook(("5 January 2024", f"{PAPER} /  / Updated 19 April 2024")))[0]["date"] == "2024-01-05"


def test_a_hidden_row_still_gives_its_date_to_the_rows_beneath():
    rows = "Date,Player,Score / 2024-01-05,Ada,1 / ,Bo,2 / 2024-01-12,Cy,5 / ,Di,3 / ,Ed,4"
    content = workbook(("List", rows), change=lambda book: setattr(book["List"].row_dimensions[4], "hidden", True))
    assert briefly(read(content)) == "2024-01-05 Ada=1 Bo=2; 2024-01-12 Di=3 Ed=4"


def test_a_name_in_two_columns_is_one_name():
    assert briefly(read("Nom,Prénom,Score / Roy,Ann,17 / Roy,Cy,24")) == "Ann Roy=17 Cy Roy=24"


def test_games_on_a_tab_that_is_called_standings_are_not_passed_over_for_a_slip():
    found = reading(workbook(("Games", SEASON), ("Standings", "Date,Ada,Bo / 2023-01-06,1*,2 / 2023-01-13,9,4")))
    assert "“1*” is not a score" in str(found.questions[0])


def test_with_no_headings_at_all_no_column_is_taken_for_a_games_number():
    text, advice = "120,98,143 / 77,150,132", {}
    for answer in ("Scores begin", "Each is a game"):
        (question,) = reading(text, advice).questions
        advice |= {each.key: each.value for each in question.choices if answer in each.label}
    assert briefly(read(text, **advice)) == "A=120 B=98 C=143; A=77 B=150 C=132"


@pytest.mark.parametrize(
    ("rows", "cells", "asked"),
    [
        ("Game,Ada,Bo,Cy / 1,17,,24", "B2:C2", "Cell C2: This cell is merged with B2. Is it a tie?"),
        ("Name,Total / Ada,17 / Bo, / Cy,24", "B2:B3", "Cell B3: This cell is merged with B2."),
    ],
)
def test_a_score_that_is_merged_over_two_players_is_asked_about(rows, cells, asked):
    content = workbook(("Scores", rows), change=lambda book: book["Scores"].merge_cells(cells))
    (question,) = reading(content).questions
    assert asked in str(question)
    tied, empty = (briefly(read(content, **{each.key: each.value})) for each in question.choices)
    assert (tied, empty) == ("Ada=17 Bo=17 Cy=24", "Ada=17 Cy=24")


def test_cells_that_are_merged_only_to_be_wider_are_not_asked_about():
    def widen(book):
        for cells in ("B1:C1", "B2:C2"):
            book["Scores"].merge_cells(cells)

    assert briefly(read(workbook(("Scores", "Game,Ada,,Bo / 1,17,,24"), change=widen))) == "Ada=17 Bo=24"


def test_where_empty_cells_are_going_out_someone_who_went_home_does_not_win_by_theirs():
    lines = ["Ada,,20,,9", "Bo,14,,25,", "Cy,3,4,,"]
    totals = "Name,6,5,4,3,Total / " + " / ".join(map("{},{}".format, lines, (29, 39, 7)))
    crossed = "Name,6,5,4,3 / Ada,x,20,x,9 / Bo,14,x,25,x / Cy,3,4,x,x"
    for text in (totals, "Name,6,5,4,3 / " + " / ".join(lines), crossed):
        advice = {"crosses" if text == crossed else "empty": "zero", "running": "no"}
        (question,) = reading(text, advice).questions
        assert "A score of Cy’s is missing" in str(question)
        games = [reading(text, advice | {each.key: each.value}).games[0] for each in question.choices[:2]]
        assert [["left" in line.marks for line in game.lines] for game in games] == [[False] * 3, [False, False, True]]
