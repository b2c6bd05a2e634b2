"""Programs written against a release keep working."""

import json
from pathlib import Path

import pytest

from tests.released import names
from tests.support.programs import ROOT

RELEASES = {file.parent.name: json.loads(file.read_text()) for file in Path(__file__).parent.glob("*/names.json")}


@pytest.mark.parametrize("release", RELEASES)
def test_every_public_name_is_where_it_was_and_takes_the_same_calls(release):
    broken = {}
    for name, arguments in RELEASES[release]["python"].items():
        try:
            thing = names.look_up(name)
        except (ImportError, AttributeError):
            broken[name] = "it has gone"
        else:
            if arguments is not None and (why := names.broken_calls(arguments, thing)):
                broken[name] = why
    assert broken == {}


@pytest.mark.parametrize("release", RELEASES)
def test_no_route_flag_message_or_setting_has_gone(release, monkeypatch):
    monkeypatch.chdir(ROOT)
    gone = {kind: set(RELEASES[release][kind]) - set(lines) for kind, lines in names.offered().items()}
    assert not any(gone.values()), gone


@pytest.mark.parametrize(
    ("changed", "is_broken"),
    [
        (lambda table, level=1, name="", *, quietly=False, more=0: 0, False),
        (lambda table, *, quietly=False: 0, True),
        (lambda table, level, *, quietly=False: 0, True),
        (lambda seen, level=1, *, quietly=False: 0, True),
        (lambda table, name="", level=1, *, quietly=False: 0, True),
        (lambda table, level=1: 0, True),
        (lambda table, level=1, *, quietly=False, more: 0, True),
    ],
)
def test_the_check_tells_an_addition_from_a_break(changed, is_broken):
    changed.__module__ = "games.anywhere"
    assert bool(names.broken_calls("table, level=, *, quietly=", changed)) == is_broken
