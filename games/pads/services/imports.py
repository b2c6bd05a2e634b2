"""From the games in a file to a club's pads."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from datetime import date, datetime, time
from difflib import get_close_matches

from django.utils.translation import gettext as _

from games.clubs.permissions import as_keeper
from games.clubs.queries import labels, with_figures
from games.clubs.services import placings
from games.common.locks import lock_site
from games.common.refusals import Outdated, Refusal
from games.models import Batch, Club, ClubGame, Member, Pad, PadSeat, Placing, Player
from games.models.names import name_key
from games.pads.queries import Scores
from games.pads.services import pads, results
from games.pads.services.names import MAX_NAMES, Roll, can_be_merged_into
from games.sheets import Line, ReadGame
from games.sheets.scores import SETS
from games.sheets.words import plain

Choices = Mapping[str, Member | None]  # By name as written. None is a name that is new to the club.


def names_in(games: Iterable[ReadGame]) -> list[str]:
    """One spelling of each, in the order met. Bots and outsiders have no line in the standings."""
    found: dict[str, str] = {}
    for game in games:
        for line in filter(_is_ranked, game.lines):
            found.setdefault(name_key(line.name), line.name)
    if len(found) > MAX_NAMES:
        raise Refusal(_("A club can have at most %(most)d names that are not members."), most=MAX_NAMES)
    return list(found.values())


def without(games: Iterable[ReadGame], names: Iterable[str]) -> list[ReadGame]:
    """For columns that turn out not to be players."""
    keys = set(map(name_key, names))
    return [
        game._replace(lines=tuple(line for line in game.lines if name_key(line.name) not in keys)) for game in games
    ]


def propose(roll: Roll, names: Sequence[str]) -> dict[str, Member | None]:
    """The same name, or else the one member whose name is like it and whom no other name is."""
    labelled = {label: member for label, member in _by_label(roll.by_id.values()).items() if not member.has_gone}
    found = {name: labelled.get(name_key(name)) or roll.find_as_typed(name) for name in names}
    chosen = {name: member and roll.real(member) for name, member in found.items()}
    free = {plain(each.name): each for each in roll.by_id.values() if each.is_active and each not in chosen.values()}
    for name in (name for name in names if chosen[name] is None):
        key = plain(name)
        alike = [known for known in free if key == known or key in known.split() or known in key.split()]
        alike = alike or get_close_matches(key, free, cutoff=0.8)
        chosen[name] = free.pop(alike[0]) if len(alike) == 1 else None
    return chosen


def already_there(club: Club, games: Sequence[ReadGame], choices: Choices) -> list[bool]:
    """A game that was imported before, or that the club has with the same day, people and totals."""
    imported = Counter(club.pads.exclude(fingerprint="").values_list("fingerprint", flat=True))
    lines, days = defaultdict(list), dict(club.games.exclude(ended_at=None).values_list("pk", "ended_at"))
    ranked = set(club.members.in_standings().exclude(player__is_deleted=True).values_list("pk", flat=True))
    for entry_id, member_id, total in club.placings.values_list("entry", "member", "total"):
        lines[entry_id].append((member_id if member_id in ranked else 0, total))
    known: Counter[Hashable] = Counter()
    for entry_id, ended_at in days.items():
        assert ended_at
        known.update((day, *sorted(lines[entry_id])) for day in (ended_at.astimezone(club.zone).date(), None))
    # Someone who has left is no choice, but is who the club's own download means by their name.
    gone = {label: each.pk for label, each in _by_label(with_figures(club).values()).items() if each.has_gone}
    ids = {
        key: member.pk if member else gone.get(key, -1) for name, member in choices.items() if (key := name_key(name))
    }
    found = []
    for game in games:
        totals = sorted((ids[name_key(line.name)] if _is_ranked(line) else 0, line.total) for line in game.lines)
        same, fingerprint = (game.date and game.date.date(), *totals), _fingerprint(game)
        found.append(known[same] > 0 or imported[fingerprint] > 0)
        known[same] -= 1
        imported[fingerprint] -= 1
    return found


def save(club: Club, keeper: Player, games: Sequence[ReadGame], choices: Choices, undated: date | None) -> int:
    """Returns how many were added. `undated` is the day of any game that has none."""
    with as_keeper(club, keeper):
        new = [game for game, is_there in zip(games, already_there(club, games, choices), strict=True) if not is_there]
        if not new:
            return 0
        with pads.adding(keeper, club, len(new)) as roll:
            by_key = {name_key(name): member for name, member in choices.items()}
            members = {name_key(name): _member(roll, name, by_key[name_key(name)]) for name in names_in(new)}
            batch = Batch.objects.create(club=club, by=keeper)
            made = [_scores(game, batch, roll, members, undated) for game in new]
            _store(made, [keeper if "left_out" in _marks(game) else None for game in new])
        return len(new)


def undo(club: Club, keeper: Player, batch_id: int) -> None:
    with as_keeper(club, keeper):
        results.delete(club.pads.filter(batch=batch_id))
        club.imports.filter(pk=batch_id).delete()
        pads.forget_unused_names(club)


def _by_label(members: Iterable[Member]) -> dict[str, Member]:
    """As the club's own download names them."""
    shown = {member.pk: member for member in members if not (member.is_deleted or member.merged_into_id)}
    return {name_key(label): shown[pk] for pk, label in labels(shown.values()).items()}


def _is_ranked(line: Line) -> bool:
    return not line.marks & {"bot", "outsider"}


def _marks(game: ReadGame) -> set[str]:
    return {mark for line in game.lines for mark in line.marks}


def _fingerprint(game: ReadGame) -> str:
    written = game.date and game.date.date(), sorted((name_key(line.name), line.total) for line in game.lines)
    return hashlib.sha256(repr(written).encode()).hexdigest()[:32]


def _member(roll: Roll, name: str, chosen: Member | None) -> Member:
    """A spelling that is not the member's own is kept as a name merged into them, which a keeper can undo."""
    known, chosen = roll.find(name), chosen and roll.by_id.get(chosen.pk)
    if chosen and not can_be_merged_into(chosen):
        raise Outdated
    if known and (roll.real(known) == chosen or (chosen is None and not (known.player or known.merged_into_id))):
        return known
    return roll.add(name, merged_into=chosen)


def _scores(game: ReadGame, batch: Batch, roll: Roll, members: Mapping[str, Member], undated: date | None) -> Scores:
    if (written := game.date or (datetime.combine(undated, time()) if undated else None)) is None:
        raise Refusal(_("Some games have no date. Give one for them."))
    marks, highest = _marks(game), next(each for each in SETS if each >= max(game.doubles, default=0))
    pad = Pad(
        scorekeeper=batch.by,
        club=batch.club,
        batch=batch,
        fingerprint=_fingerprint(game),
        time_zone=batch.club.time_zone,
        set=highest,
        rounds=len(game.doubles),
        doubles=[*game.doubles, *(double for double in range(highest, -1, -1) if double not in game.doubles)],
        ended_at=pads.moment_of(written, batch.club.zone),
        ended_early="ended_early" in marks,
        flaw=next((flaw for flaw in ClubGame.Flaw.values if flaw in marks), ""),
    )
    seats = [
        roll.seat(members[name_key(line.name)]) if _is_ranked(line) else PadSeat(written_name=roll.approved(line.name))
        for line in game.lines
    ]
    roll.require_line_up(seats)
    for index, (seat, line) in enumerate(zip(seats, game.lines, strict=True)):
        _fill(seat, line)
        seat.pad, seat.index = pad, index
    results.settle(scores := Scores(pad, seats))
    return scores


def _fill(seat: PadSeat, line: Line) -> None:
    """Whatever of the total no round accounts for is round 0. A round that they missed amid others scores nothing."""
    played = [number for number, points in enumerate(line.points, 1) if points is not None]
    rest = line.total - sum(points or 0 for points in line.points)
    seat.points = [rest if rest or not played else None, *(points or 0 for points in line.points)]
    seat.joined_round = played[0] if played and played[0] > 1 else None
    seat.left_round = None if not line.points or played[-1:] == [len(line.points)] else max(played, default=0) + 1
    seat.mark = next((mark for mark in Placing.Mark.values if mark in line.marks), "")


def _store(made: Sequence[Scores], left_out_by: Sequence[Player | None]) -> None:
    lock_site("results")
    entries = [results.entry_for(scores.pad) for scores in made]
    for entry, keeper in zip(entries, left_out_by, strict=True):
        entry.left_out_by = keeper
    ClubGame.objects.bulk_create(entries, results.BATCH)
    for scores, entry in zip(made, entries, strict=True):
        scores.pad.entry = entry
    Pad.objects.bulk_create([scores.pad for scores in made], results.BATCH)
    PadSeat.objects.bulk_create([seat for scores in made for seat in scores.seats], results.BATCH)
    placings.store([(entry, results.lines_of(scores)) for entry, scores in zip(entries, made, strict=True)])
