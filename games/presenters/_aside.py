"""The score sheet and the menu."""

from django.utils.translation import gettext as _

from games.models.games import LIVE
from games.presenters.chapter import Chapter
from games.presenters.lines import Lines
from games.presenters.stencils import Stencils
from games.presenters.viewer import Viewer
from games.queries.table import Table
from games.services._finishing import why_no_finish
from games.services.pausing import why_no_pause


def aside(stencil: Stencils, chapter: Chapter, table: Table, viewer: Viewer) -> Lines:
    game, seat = table.game, table.seat_of(viewer.player_id)
    can_play = viewer.can_play(seat)
    finish_question = _("Finish with the scores after round %(round)d? Everyone who is here must agree.")
    return stencil(
        "aside",
        {
            "sheet": chapter.sheet,
            "about": chapter.about,
            "proof": chapter.proof,
            "settings": viewer.settings,
            "report_url": chapter.report_url,
            "leave_question": _leave_question(table, viewer),
            "scored": len(table.scores),
            "finish_question": finish_question % {"round": len(table.scores)},
        },
        has_notes=not chapter.result,
        can_leave=bool(seat and not seat.has_left and not game.ended_at),
        can_pause=bool(seat and can_play and game.status in LIVE and not why_no_pause(table, seat)),
        can_finish=can_play and not why_no_finish(table),
        is_signed_in=bool(viewer.player_id),
    )


def _leave_question(table: Table, viewer: Viewer) -> str:
    if len(table.seats_at(viewer.player_id)) > 1:
        return _("Leave for good, with everyone who plays on this device? To take a break, just close the page.")
    if len(table.people) == 1:
        return _("Leave for good? The game will close, and count as a loss. To take a break, just close the page.")
    if len(table.people) - len(table.left) == 1:
        return _("Everyone else has left, so the game will close unfinished. It will not count against you. Leave?")
    return _(
        "Leave for good? You will be ranked last, and a stand-in will finish your game. "
        "To take a break, just close the page."
    )
