"""An evening as each of its readers sees it."""

from enum import StrEnum, auto
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.clubs.queries import with_figures
from games.clubs.standings import board
from games.engine.rules import MIN_PLAYERS
from games.evenings.queries import busy_playing, largest_table, roll_call, sittings
from games.live.html import NOTHING, active_language, render
from games.models import Evening, Member, Pad, PadChange
from games.models.nights import answered_tonight
from games.tables.render.result import headline


class Audience(StrEnum):
    MEMBER = auto()
    SCREEN = auto()  # Whoever has its code, so it holds no link.
    SCORERS = auto()  # Whoever has their link.


class EveningNow:
    """Read once for all who have it open."""

    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self.tables = sittings(evening)
        self._rows = board(evening, with_figures(evening.club))
        self._here = set(evening.here.values_list("pk", flat=True))
        held = Pad.objects.filter(entry__evening=evening, is_hidden=False, changes__state=PadChange.State.HELD)
        self._unsettled = list(held.select_related("entry").order_by("pk").distinct())
        self._boards: dict[str, SafeString] = {}

    def for_strangers(self, audience: Audience) -> SafeString:
        return render(f"evenings/{audience}_live.html", **self._shared(), rows=self._rows)

    def for_member(self, me: Member) -> SafeString:
        evening, language = self._evening, active_language()
        if language not in self._boards:
            self._boards[language] = render("evenings/board.html", rows=self._rows) if evening.draws else NOTHING
        context = {
            **self._shared(),
            "me": me,
            "is_here": me.pk in self._here,
            "is_seated": any(me.player_id in table.player_ids for table in self.tables),
            "here": [str(row.member) for row in self._rows if row.member.pk in self._here],
            "board": self._boards[language],
        }
        return render("evenings/member_live.html", **context, **self._roll_call if me.is_keeper else {})

    def _shared(self) -> dict[str, Any]:
        return {
            "evening": self._evening,
            "tables": self.tables,
            "heading": self._heading(),
            "unsettled": self._unsettled,
        }

    def _heading(self) -> str:
        evening = self._evening
        if self.tables:
            if evening.is_under_way:
                return _("Game %(number)d is being played") % {"number": evening.draws}
            return _("The evening’s last game is being played")
        if evening.is_under_way:
            return (
                _("Game %(number)d is over") % {"number": evening.draws} if evening.draws else _("Waiting for the draw")
            )
        winners = [row.member.name for row in self._rows if row.rank == 1 and not self._unsettled]
        return f"{_('This evening is over.')} {headline(winners) if winners else ''}".strip()

    @cached_property
    def _roll_call(self) -> dict[str, Any]:
        evening, night = self._evening, answered_tonight(self._evening.club)
        said = dict(night.answers.values_list("member", "is_coming")) if night else {}
        people = [(each, each.pk in self._here, said.get(each.pk)) for each in roll_call(evening)]
        return {
            "people": people,
            "busy": set() if evening.is_real or self.tables else busy_playing(evening.club),
            "ticked": sum(is_here for _member, is_here, _said in people),
            "has_scores": self._has_scores(),
            "sizes": range(MIN_PLAYERS, largest_table(evening.club, is_real=evening.is_real) + 1),
        }

    def _has_scores(self) -> bool:
        """Whether any table of the latest draw has finished a round."""
        latest = self._evening.games.filter(draw=self._evening.draws)
        is_scored = Q(ended_at__isnull=False) | Q(game__rounds__scores__isnull=False)
        return any(table.round > 1 for table in self.tables) or latest.filter(is_scored).exists()
