"""From the games in a file to a club's pads."""

from collections.abc import Mapping, Sequence
from functools import cache

from games.clubs.services import placings
from games.models import Batch, ClubGame, Member, Pad, PadSeat, Placing
from games.pads.queries import Scores
from games.pads.services import pads, results
from games.pads.services.names import Roll
from games.pads.services.plans import Person, Plan, Planned, is_ranked
from games.sheets import Line, ReadGame
from games.sheets.scores import SETS
from games.sheets.words import spelling


class Writer:
    """Adds the plan's new names at once, and its games when they are given. All stay as unseen as the batch."""

    def __init__(self, batch: Batch, roll: Roll, plan: Plan) -> None:
        self._batch, self._roll = batch, roll
        lines = [line for each in plan.new for line in each.game.lines]
        ranked = dict.fromkeys(spelling(line.name) for line in lines if is_ranked(line))
        self.members: Mapping[str, Member] = {key: _member(roll, plan.people[key]) for key in ranked}
        self._approved = cache(roll.approved)

    def prepare(self, planned: Planned) -> Scores:
        """Unsaved."""
        game, club = _in_order_of_play(planned.game), self._batch.club
        assert game.date
        marks = {mark for line in game.lines for mark in line.marks}
        highest = next(each for each in SETS if each >= max(game.doubles, default=0))
        pad = Pad(
            scorekeeper=self._batch.by,
            club=club,
            batch=self._batch,
            fingerprint=planned.fingerprint,
            time_zone=club.time_zone,
            set=highest,
            rounds=len(game.doubles),
            doubles=[*game.doubles, *(double for double in range(highest, -1, -1) if double not in game.doubles)],
            ended_at=pads.moment_of(game.date, club.zone),
            ended_early="ended_early" in marks,
            flaw=next((flaw for flaw in ClubGame.Flaw.values if flaw in marks), ""),
        )
        seats = [self._seat(pad, index, line) for index, line in enumerate(game.lines)]
        self._roll.require_line_up(seats)
        results.settle(scores := Scores(pad, seats))
        pad.entry = results.entry_for(pad)
        pad.entry.left_out_by = self._batch.by if "left_out" in marks else None
        return scores

    def _seat(self, pad: Pad, index: int, line: Line) -> PadSeat:
        """Whatever of the total no round accounts for is round 0, which also keeps a leaver out of any average."""
        if is_ranked(line):
            seat = self._roll.seat(self.members[spelling(line.name)])
        else:
            seat = PadSeat(written_name=self._approved(line.name))
        played = [number for number, points in enumerate(line.points, 1) if points is not None]
        rest = line.total - sum(points or 0 for points in line.points)
        is_partial = not played or len(played) <= played[-1] - played[0] or line.marks >= {"late", "left"}
        seat.pad, seat.index = pad, index
        seat.points = [rest if rest or is_partial else None, *(points or 0 for points in line.points)]
        seat.joined_round = played[0] if played and played[0] > 1 else None
        seat.left_round = None if not line.points or played[-1:] == [len(line.points)] else max(played, default=0) + 1
        seat.mark = next((mark for mark in Placing.Mark.values if mark in line.marks), "")
        return seat


def store(made: Sequence[Scores]) -> None:
    entries = [scores.pad.entry for scores in made if scores.pad.entry]
    ClubGame.objects.bulk_create(entries)
    Pad.objects.bulk_create([scores.pad for scores in made])
    PadSeat.objects.bulk_create([seat for scores in made for seat in scores.seats])
    placings.store([(entry, results.lines_of(scores)) for entry, scores in zip(entries, made, strict=True)])


def _member(roll: Roll, person: Person) -> Member:
    """A spelling that is not the member's own is kept as a name merged into them, which a keeper can undo."""
    known, chosen = roll.find(person.name), person.member and roll.by_id.get(person.member.pk)
    if known and (roll.real(known) == chosen or (chosen is None and not (known.player or known.merged_into_id))):
        return known
    return roll.add(person.name, merged_into=chosen)


def _in_order_of_play(game: ReadGame) -> ReadGame:
    """A sheet's columns go by double. What a latecomer missed came first, and what a leaver missed came last."""

    def lateness(at: int) -> int:
        return sum(("left" in line.marks) - ("late" in line.marks) for line in game.lines if line.points[at] is None)

    order = sorted(range(len(game.doubles)), key=lateness)
    lines = tuple(line._replace(points=tuple(line.points[at] for at in order)) for line in game.lines)
    return game._replace(doubles=tuple(game.doubles[at] for at in order), lines=lines)
