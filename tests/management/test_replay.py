import hashlib
import json
import os
import subprocess
import sys
from contextlib import suppress
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.support.programs import ROOT

FILES = [ROOT / "tests/engine" / name for name in ("rule-cases.jsonl", "family-rule-cases.jsonl")]
CASES = [json.loads(line) for file in FILES for line in file.read_text().splitlines()]
RECORD, ANSWER = CASES[5]["record"], CASES[5]["expect"]
LINE = json.dumps({**RECORD, "players": ["Émile", "Bo"]}, ensure_ascii=False)


@pytest.fixture
def run(tmp_path):
    def run(content, *flags):
        file, output = tmp_path / "game.json", StringIO()
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        with suppress(SystemExit):
            call_command("replay", file, *flags, stdout=output)
        return [json.loads(line) for line in output.getvalue().splitlines()] if flags else output.getvalue()

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_each_rule_case_gets_its_answer(run, case):
    (answer,) = run(json.dumps(case["record"]), "--json")
    if answer.get("error"):
        answer["error"] = True
    assert answer == case["expect"]


@pytest.mark.parametrize(
    ("change", "why"),
    [({"ended_early": "yes"}, "true or false"), ({"ended_early": True, "rounds": []}, "finished round")],
)
def test_a_game_cannot_end_early_before_a_round_has(run, change, why):
    (answer,) = run(json.dumps({**RECORD, **change}), "--json")
    assert (why in answer["error"], answer["round"], answer["move"]) == (True, None, None)


def test_it_reads_standard_input_needs_no_data_folder_and_exits_1_if_any_record_is_bad(tmp_path):
    def replay(text):
        command = [sys.executable, ROOT / "manage.py", "replay", "--json", "-"]
        environment = {"PATH": os.environ["PATH"], "CHICKENFOOT_DATA_DIR": str(tmp_path / "data")}
        return subprocess.run(command, input=text.encode(), env=environment, capture_output=True)

    good, mixed = replay(LINE), replay(f"{{oops\n{LINE}\n")
    assert (good.returncode, json.loads(good.stdout)) == (0, ANSWER)
    assert (mixed.returncode, ["error" in json.loads(line) for line in mixed.stdout.splitlines()]) == (1, [True, False])
    assert not (tmp_path / "data").exists()


def test_people_get_a_score_sheet(run):
    assert run(LINE).splitlines()[1:5] == [
        "         0    1    2    3    4    5    6  Total",
        "Émile    .    .    .    .    .    0    .      0",
        "Bo       .    .    .    .    .    7    .      7",
        "Won by Émile.",
    ]


def test_a_name_cannot_steer_the_terminal(run):
    assert "\x1b" not in run(json.dumps({**RECORD, "players": ["\x1b[2J", "\ud800"]}))


@pytest.mark.parametrize(
    "content",
    [
        LINE.encode("utf-8-sig"),
        LINE.encode("utf-16"),
        LINE.encode("utf-16-le"),
        LINE.encode("utf-16-be"),
        json.dumps(RECORD, indent=0),
        LINE.encode("cp1252"),
        LINE.replace('"version": 1', '"version": 1.0'),
        f"\r\n  {LINE}  \r\n\r\n",
        json.dumps(RECORD, indent=2),
        LINE.replace("draw", " Draw ").replace("@", " @ "),
        LINE.replace("Bo", "B\u2028o"),
    ],
)
def test_ordinary_variations_of_a_file_give_the_same_answer(run, content):
    assert run(content, "--json") == [ANSWER]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("", "empty"),
        (json.dumps(RECORD, indent=2)[:-20], "not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        (" " * 2**20 + LINE, "at most"),
        (f"[{LINE}]", "JSON object"),
        (json.dumps({**RECORD, "version": 2}), "version 2"),
        (json.dumps({**RECORD, "left": [2]}), '"left"'),
        (json.dumps({**RECORD, "players": 2}), '"players"'),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_gets_one_error_that_names_the_cause(run, content, why):
    (answer,) = run(content, "--json")
    assert why in answer.pop("error")
    assert answer == {"round": None, "move": None}


@pytest.mark.parametrize("broken", ["not JSON", "[1, 2]", LINE[:-1], LINE[: LINE.index(",") + 1], "{"], ids=len)
@pytest.mark.parametrize("between", ["\n", "\r\n\r\n  ", "\n\ufeff"])
def test_a_broken_record_hides_none_after_it(run, broken, between):
    first, error, *rest = run(between.join([LINE, broken, LINE, json.dumps(RECORD, indent=2)]), "--json")
    assert ("error" in error, [first, *rest]) == (True, [ANSWER] * 3)


def test_a_fingerprint_is_checked_against_the_deck_and_salt(run):
    (round_,) = RECORD["rounds"]
    fingerprint = hashlib.sha256(f"pinch:{','.join(round_['deck'])}".encode()).hexdigest()

    def with_salt(salt):
        return run(json.dumps({**RECORD, "rounds": [{**round_, "salt": salt, "fingerprint": fingerprint}]}), "--json")

    assert with_salt("pinch") == [ANSWER]
    assert with_salt("punch") == [
        {"error": "the fingerprint does not match this deck and salt", "round": 1, "move": None}
    ]


def test_a_missing_file_is_named():
    with pytest.raises(CommandError, match=r"cannot read nowhere\.json"):
        call_command("replay", "nowhere.json")
