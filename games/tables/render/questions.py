"""What follows from who has the table open, and what waits on their yes or no."""

from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.common.formats import few
from games.live.html import NOTHING, fragment
from games.models import JoinRequest, Seat
from games.tables.permissions import why_no_finish
from games.tables.play import breaks
from games.tables.presence import Company, can_hand_over, is_host_away
from games.tables.snapshot import Table

_Button = tuple[str, object, str]  # Its action, value and label.
_Question = tuple[str, _Button | None, _Button]


class Attendance(NamedTuple):
    here: frozenset[int]  # Seats.
    can_hand_over: bool
    is_host_away: bool
    awaited: tuple[int, ...]  # The seats that have yet to agree to finish, if any has.


def attendance(table: Table, company: Company) -> Attendance:
    is_proposed = any(seat.wants_to_finish for seat in table.seats)
    return Attendance(
        frozenset([seat.index for seat in table.seats if company.attends(seat)]),
        can_hand_over(table, company),
        is_host_away(table, company),
        tuple(seat.index for seat in breaks.yet_to_agree(table, company)) if is_proposed else (),
    )


def question(table: Table, player_id: int | None, present: Attendance) -> SafeString:
    """One at a time, for this viewer."""
    if table.game.ended_at or not (table.requests or any(seat.wants_to_finish for seat in table.seats)):
        return NOTHING
    found = _about_requests(table, player_id) or _about_finishing(table, player_id, present.awaited)
    return fragment("tables/play/question.html", sentence=found[0], yes=found[1], no=found[2]) if found else NOTHING


def _about_requests(table: Table, player_id: int | None) -> _Question | None:
    for request in table.requests:
        is_open = request.state == JoinRequest.State.OPEN
        decider = table.seat_of(table.acting_host_id)
        if request.player_id == player_id and not table.seat_of(player_id):
            if is_open and decider:
                waiting = _("Waiting for %(name)s to let you in.") % {"name": decider.short_name}
                return waiting, None, ("withdraw", "", _("Cancel"))
            return _("You have not been let in this time."), None, ("withdraw", "", _("OK"))
        if is_open and decider and decider.player_id == player_id and not table.seat_of(request.player_id):
            seat = next((seat for seat in table.seats if seat.pk == request.seat_id), None)
            return (
                _asks(request, seat),
                ("let_in", request.pk, _("Let them in")),
                ("decline", request.pk, _("No")),
            )
    return None


def _asks(request: JoinRequest, seat: Seat | None) -> str:
    if seat is None:
        sentence = _("%(asker)s is watching, and asks to join the chat.")
    elif seat.kept_for:
        sentence = _("%(asker)s has come, and asks for the seat kept for %(name)s.")
    else:
        sentence = _("%(asker)s asks to play in place of %(name)s.")
    return sentence % {"asker": request.player, "name": seat and seat.short_name}


def _about_finishing(table: Table, player_id: int | None, awaited: tuple[int, ...]) -> _Question | None:
    mine, names = table.seat_of(player_id), table.names
    agreed = [names[seat.index] for seat in table.seats if seat.wants_to_finish and not seat.has_left]
    if mine is None or mine.has_left or not agreed or why_no_finish(table):
        return None
    finish, play_on = ("finish", len(table.scores), _("Finish here")), ("play_on", "", _("Play on instead"))
    if not mine.wants_to_finish:
        sentence = _("Finish here, with the scores after round %(round)d? Agreed so far: %(names)s.")
        return sentence % {"round": len(table.scores), "names": few(agreed)}, finish, play_on
    if awaited:
        sentence = _("Waiting for %(names)s to agree to finish.")
        return sentence % {"names": few([names[index] for index in awaited])}, None, play_on
    return _("Everyone who is still here has agreed to finish."), finish, play_on
