"""What importing a file's games would come to: who its names are, which games are new, and what is still unsettled.

It takes the advice of `sheets/advice.py`, and more: `name:NAME` is a member's id, `name` or `out`; `again:GAME`, or
`again` for them all, is `same` or `new`; `undated` is the date of games that have none; `deleted:FINGERPRINT` marks a
game that was imported and then deleted; and `mended:GAME` is the fingerprint that a game had once it was mended.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from difflib import get_close_matches
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from games.clubs.queries import labels, with_figures
from games.common.sharing import giving_way
from games.models import Club, Member, Player
from games.pads import matching
from games.pads.services.names import MAX_NAMES, Roll, can_be_merged_into
from games.sheets import Choice, Line, Question, ReadGame, SheetError
from games.sheets.advice import OUT, Advice, digest
from games.sheets.words import plain, spelling

ONLY_A_NAME = "name"
NEW, THERE, UNSURE = "new", "there", "unsure"


class NoDate(Question):
    """Its answer is typed, and not chosen."""


class Person(NamedTuple):
    name: str
    member: Member | None  # None is a name that is new to the club.
    is_left_out: bool
    may_be: Member | None = None  # Someone whose name is like it.

    @property
    def key(self) -> str:
        return person_key(self.name)

    @property
    def value(self) -> str:
        return OUT if self.is_left_out else str(self.member.pk) if self.member else ONLY_A_NAME


class Planned(NamedTuple):
    game: ReadGame  # Without those who are not players, and with any date that was given for it.
    fingerprint: str  # As the file has it.
    state: str  # One of those above, or `OUT`.


def person_key(name: str) -> str:
    return f"name:{digest(spelling(name))}"


def lasting(advice: Advice, games: Sequence[ReadGame]) -> dict[str, str]:
    """What is safe to use for the club's later files."""

    def is_lasting(subject: str, said: str) -> bool:
        # Who a name is stays with the club's names, where a keeper can change it.
        return {"name": OUT, "again": "same", "year": None}.get(subject, said) == said

    kept = {key: said for key, said in advice.items() if ":" in key and is_lasting(key.partition(":")[0], said)}
    # A mend no longer fits once its row has grown, and goes with an account that it names. Its game is still known.
    return {f"mended:{game.unmended}": matching.fingerprint(game) for game in giving_way(games) if game.unmended} | kept


def is_ranked(line: Line) -> bool:
    """Bots and outsiders have no line in the standings."""
    return not line.marks & {"bot", "outsider"}


class Plan:
    """Raises SheetError if the file has more names than a club can."""

    def __init__(self, club: Club, keeper: Player, games: Sequence[ReadGame], advice: Advice) -> None:
        self._club, self._advice, self._members = club, advice, with_figures(club)
        self.people = _people(Roll(club, keeper), games, advice)
        self.questions: list[Question] = []
        # Someone who has left is no choice, but is who the club's own download means by their name.
        gone = {label: each.pk for label, each in _by_label(self._members.values()).items() if each.has_gone}
        self._ids = {key: each.member.pk if each.member else gone.get(key, -1) for key, each in self.people.items()}
        kept = [(self._as_advised(game), matching.fingerprint(game)) for game in giving_way(games)]
        found = iter(
            matching.matches(club, [self._sought(*each) for each in giving_way(kept) if not each[0].is_left_out])
        )
        self.games = [
            Planned(self._dated(game), written, OUT if game.is_left_out else self._state(game, written, next(found)))
            for game, written in giving_way(kept)
        ]
        self.new = [each for each in self.games if each.state == NEW]
        self.questions += self._obstacles()

    def _as_advised(self, game: ReadGame) -> ReadGame:
        lines = (line for line in game.lines if not (is_ranked(line) and self._person(line).is_left_out))
        return game if game.is_left_out else game._replace(lines=tuple(lines))

    def _person(self, line: Line) -> Person:
        return self.people[spelling(line.name)]

    def _dated(self, game: ReadGame) -> ReadGame:
        given = self._advice.get("undated")
        return game._replace(date=datetime.fromisoformat(given)) if given and not game.date else game

    def _known_as(self, game: ReadGame, fingerprint: str) -> set[str]:
        return {fingerprint, self._advice.get(f"mended:{game.unmended or game.key}", fingerprint)}

    def _sought(self, kept: ReadGame, written: str) -> matching.Sought:
        lines = sorted((self._ids[spelling(line.name)] if is_ranked(line) else 0, line.total) for line in kept.lines)
        fingerprints = {*self._known_as(kept, written), matching.fingerprint(kept)}
        return matching.Sought(fingerprints, kept.date and kept.date.date(), tuple(lines))

    def _state(self, game: ReadGame, fingerprint: str, match: matching.Match | None) -> str:
        said = self._advice.get(key := f"again:{game.key}")
        if match is None or said == NEW:
            is_deleted = any(f"deleted:{each}" in self._advice for each in self._known_as(game, fingerprint))
            return OUT if is_deleted and said != NEW else NEW
        if match.is_sure or said or "again" in self._advice:
            return THERE
        stored = ", ".join(
            f"{self._members.get(member_id) or gettext('Not a member')} {total}" for member_id, total in match.lines
        )
        choices = (
            Choice(gettext_noop("It is the same game"), key, "same"),
            Choice(gettext_noop("It is another game"), key, NEW),
            Choice(gettext_noop("All such are the same games"), "again", "same"),
        )
        reason = gettext_noop("The club has a game of %(day)s that is much like this one: %(totals)s. Is it the same?")
        self.questions.append(question := Question(reason, game.where, *choices, day=str(match.day)))
        question.values["totals"] = stored  # In full, however long.
        return UNSURE

    def _obstacles(self) -> Iterator[Question]:
        today, games = timezone.localdate(timezone=self._club.zone), [each.game for each in self.new]
        if undated := next((game for game in games if not game.date), None):
            yield NoDate(gettext_noop("Some games have no date. Give one for them."), undated.where)
        for game in giving_way(games):
            people = [member for line in game.lines if is_ranked(line) and (member := self._person(line).member)]
            if game.date and game.date.date() > today:
                reason = gettext_noop("%(date)s has not come yet.")
                yield Question(reason, game.date_where, game.leave_out, date=str(game.date.date()))
            elif len(game.lines) < 2:
                reason = gettext_noop("Without the names that are left out, this game has fewer than 2 players.")
                yield Question(reason, game.where, game.leave_out)
            elif twice := next((member for member in people if people.count(member) > 1), None):
                reason = gettext_noop("%(name)s would be in this game twice. Look again at who is who.")
                yield Question(reason, game.where, game.leave_out, name=str(twice))


def _by_label(members: Iterable[Member]) -> dict[str, Member]:
    """As the club's own download names them."""
    shown = {member.pk: member for member in members if not (member.is_deleted or member.merged_into_id)}
    return {spelling(label): shown[pk] for pk, label in labels(shown.values()).items()}


def _people(roll: Roll, games: Sequence[ReadGame], advice: Advice) -> dict[str, Person]:
    """By spelling, in the order met. The same name is the same person, and no other is taken to be."""
    names = {spelling(line.name): line.name for game in games for line in game.lines if is_ranked(line)}
    if len(names) > MAX_NAMES:
        raise SheetError(gettext_noop("A club can have at most %(most)d names that are not members."), most=MAX_NAMES)
    labelled = {label: member for label, member in _by_label(roll.by_id.values()).items() if not member.has_gone}
    choices = {str(member.pk): member for member in roll.by_id.values() if can_be_merged_into(member)}
    people = {}
    for key, name in names.items():
        said, same = advice.get(person_key(name), ""), labelled.get(key) or roll.find_as_typed(name)
        member = None if said in (OUT, ONLY_A_NAME) else choices.get(said) or (same and roll.real(same))
        people[key] = Person(name, member, said == OUT)
    return _with_suggestions(people, games, [each for each in choices.values() if each.is_active], advice)


def _with_suggestions(
    people: dict[str, Person], games: Sequence[ReadGame], members: Sequence[Member], advice: Advice
) -> dict[str, Person]:
    """The one member whose name is like a new one, and who is never in the same game."""
    met: dict[str, set[Member | None]] = defaultdict(set)
    for line_up in {
        frozenset(spelling(line.name) for line in game.lines if is_ranked(line)) for game in giving_way(games)
    }:
        for key in line_up:
            met[key] |= {people[other].member for other in line_up}
    for key, person in people.items():
        if person.member is None and person.key not in advice:
            name, free = plain(person.name), {plain(each.name): each for each in members if each not in met[key]}
            alike = [known for known in free if name == known or name in known.split() or known in name.split()]
            if len(alike := alike or get_close_matches(name, free, cutoff=0.8)) == 1:
                people[key] = person._replace(may_be=free[alike[0]])
    return people
