"""A pad's corrections, and the entries that wait to be settled, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import F, Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.models import PadChange, Player
from games.pads.permissions import Role
from games.pads.queries import Scores

_Kind, _State = PadChange.Kind, PadChange.State


class Held(NamedTuple):
    pk: int
    sentence: str
    now: int | None
    offered: int | None
    may_settle: bool
    cell: tuple[int, int]  # Its round and seat.


def held(scores: Scores, role: Role) -> Iterator[Held]:
    for change in scores.pad.changes.filter(state=_State.HELD).select_related("by"):
        seat = scores.seats[change.seat or 0]
        now = seat.points[change.round]
        if change.round:
            sentence = _("%(by)s entered %(new)s for %(name)s in round %(round)d, where the pad has %(old)s.")
        else:
            sentence = _("%(by)s entered %(new)s for %(name)s, where the pad has %(old)s.")
        values = _values(scores, change) | {"old": _shown(now)}
        said = sentence % values
        if change.round and change.round not in scores.counted_rounds:
            said += " " + _("That round was not finished, and counts only if everyone has a score for it.")
        yield Held(change.pk, said, now, change.new, role.may_write(seat), (change.round, seat.index))


def uncontested(waiting: Sequence[Held]) -> list[int]:
    """The ids of those that are alone in wanting an empty cell."""
    wanted = Counter(each.cell for each in waiting)
    return [each.pk for each in waiting if each.may_settle and each.now is None and wanted[each.cell] == 1]


def corrections(scores: Scores) -> Iterator[str]:
    """Newest first: whatever wrote over something, was turned down, or changed a game that had ended."""
    over_a_score = Q(kind__in=(_Kind.SCORE, _Kind.OUT), old__isnull=False)
    saved = Q(state=_State.SAVED) & (over_a_score | Q(is_after_end=True) | Q(kind=_Kind.NAME))
    found = scores.pad.changes.filter(saved | Q(state=_State.DECLINED)).exclude(old=F("new"), state=_State.SAVED)
    for change in found.select_related("by", "settled_by", "old_player").reverse():
        yield _sentence(change) % _values(scores, change)


def _sentence(change: PadChange) -> str:
    if change.state == _State.DECLINED:
        if change.round:
            return _("%(by)s entered %(new)s for %(name)s in round %(round)d, and %(settled_by)s kept %(old)s.")
        return _("%(by)s entered %(new)s for %(name)s, and %(settled_by)s kept %(old)s.")
    match change.kind:
        case _Kind.NAME:
            return _("%(by)s corrected the name of %(name)s, which was “%(old)s”.")
        case _Kind.DAY:
            return _("%(by)s corrected the date, which was %(old)s.")
        case _Kind.CARRY_ON:
            return _("%(by)s took the game up again after it had ended.")
        case _Kind.OPENER:
            return _("%(by)s changed round %(round)d’s double from %(old)s to %(new)s.")
    if change.round:
        return _("%(by)s changed %(name)s’s round %(round)d from %(old)s to %(new)s.")
    return _("%(by)s changed %(name)s’s score from %(old)s to %(new)s.")


def _values(scores: Scores, change: PadChange) -> dict[str, object]:
    old = _shown(change.old)
    if change.kind == _Kind.NAME:
        old = change.old_player.name if change.old_player else change.old_text or "…"
    elif change.kind == _Kind.DAY:
        old = date_format(date.fromisoformat(change.old_text))
    return {
        "by": _called(scores, change.by),
        "settled_by": _called(scores, change.settled_by),
        "name": "" if change.seat is None else scores.seats[change.seat].name,
        "round": change.round,
        "old": old,
        "new": _shown(change.new),
    }


def _shown(points: int | None) -> str:
    return "–" if points is None else str(points)


def _called(scores: Scores, player: Player | None) -> str:
    """By the name on their line, if they have one."""
    if player is None:
        return _("The scorekeeper")
    own = next((seat.name for seat in scores.seats if seat.player_id == player.pk), "")
    return own or (_("The scorekeeper") if player.is_nameless else str(player))
