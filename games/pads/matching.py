"""Which of a file's games its club already has."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from games.common.sharing import giving_way
from games.models import Club
from games.sheets import ReadGame
from games.sheets.words import spelling

Lines = tuple[tuple[int, int], ...]  # Each is a member's id and their total, in order. 0 is someone with no standing.
_MOST_TRIED = 30  # Of the stored games that share one total with a game, so that a file of equal games is quick.


class Sought(NamedTuple):
    fingerprints: set[str]
    day: date | None
    lines: Lines


class Match(NamedTuple):
    day: date | None
    lines: Lines
    is_sure: bool


def fingerprint(game: ReadGame) -> str:
    """It outlasts any later correction, link or deletion."""
    written = game.date and game.date.date(), sorted((spelling(line.name), line.total) for line in game.lines)
    return hashlib.sha256(repr(written).encode()).hexdigest()[:32]


def matches(club: Club, games: Sequence[Sought]) -> list[Match | None]:
    """A stored game matches one at most, and the surest kinds of match are made first."""
    stored = _Stored(club)
    found: list[Match | None] = [None] * len(games)
    for find, is_sure in ((stored.imported, True), (stored.same, True), (stored.within, True), (stored.alike, False)):
        for at, game in enumerate(giving_way(games)):
            if found[at] is None and (entry_id := find(game)):
                found[at] = Match(stored.days.pop(entry_id), stored.lines[entry_id], is_sure)
    return found


class _Stored:
    def __init__(self, club: Club) -> None:
        self.days = dict(club.games.exclude(ended_at=None).values_list("pk", "day"))  # Of those not yet matched.
        ranked = set(club.members.in_standings().exclude(player__is_deleted=True).values_list("pk", flat=True))
        lines = defaultdict(list)
        for entry_id, member_id, total in giving_way(club.placings.values_list("entry", "member", "total").iterator()):
            lines[entry_id].append((member_id if member_id in ranked else 0, total))
        self.lines = {entry_id: tuple(sorted(lines[entry_id])) for entry_id in self.days}
        self._by: dict[Hashable, list[int]] = defaultdict(list)
        for entry_id, written in club.pads.exclude(fingerprint="").values_list("entry", "fingerprint"):
            self._by[written].append(entry_id)
        for entry_id, day in giving_way(self.days.items()):
            self._by[day, self.lines[entry_id]].append(entry_id)
            for line in self.lines[entry_id]:
                self._by["on", day, line[1]].append(entry_id)
                self._by["by", line].append(entry_id)

    def _first(self, keys: Sequence[Hashable], fits: Callable[[int], bool] = bool) -> int | None:
        for key in keys:
            found = self._by.get(key, [])
            while found and found[-1] not in self.days:
                found.pop()
            free = (each for each in islice(reversed(found), _MOST_TRIED) if each in self.days)
            if entry_id := next(filter(fits, free), None):
                return entry_id
        return None

    def _on_its_day(self, game: Sought, fits: Callable[[int], bool]) -> int | None:
        """Among those that share a total with it."""
        return self._first([("on", game.day, total) for _member, total in game.lines], fits)

    def imported(self, game: Sought) -> int | None:
        return self._first(sorted(game.fingerprints))

    def same(self, game: Sought) -> int | None:
        return self._first([(game.day, game.lines)])

    def within(self, game: Sought) -> int | None:
        """On the same day, but one of the two has a column that was left out of the other."""

        def fits(entry_id: int) -> bool:
            other = self.lines[entry_id]
            is_small = min(len(game.lines), len(other)) == 2 and abs(len(game.lines) - len(other)) > 1
            return _is_within(game.lines, other) and not is_small

        return self._on_its_day(game, fits)

    def alike(self, game: Sought) -> int | None:
        """But for one total, or for who is who, or for a date that is missing or was mistaken."""

        def is_redated(entry_id: int) -> bool:
            own, other = game.day, self.days[entry_id]
            if not (own and other):
                return _is_within(game.lines, self.lines[entry_id])
            is_turned = (own.year, own.month, own.day) == (other.year, other.day, other.month)
            is_likely = is_turned or (own.month, own.day) == (other.month, other.day) or len(game.lines) > 3
            return is_likely and game.lines == self.lines[entry_id]

        near = self._on_its_day(game, lambda entry_id: _is_near(game.lines, self.lines[entry_id]))
        return near or self._first([("by", line) for line in game.lines], is_redated)


def _shared(one: Sequence[Hashable], other: Sequence[Hashable]) -> int:
    return (Counter(one) & Counter(other)).total()


def _is_within(one: Lines, other: Lines) -> bool:
    return _shared(one, other) == min(len(one), len(other)) > 1


def _is_near(one: Lines, other: Lines) -> bool:
    (people, totals), (other_people, other_totals) = zip(*one, strict=True), zip(*other, strict=True)
    is_one_off = people == other_people and _shared(one, other) == len(one) - 1
    return is_one_off or _shared(totals, other_totals) >= max(2, min(len(one), len(other)) - (len(one) > 3))
