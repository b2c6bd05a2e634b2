from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.admin.base import Case, mark
from games.admin.remedies import Remedy, remedy_for
from games.admin.site import site
from games.clubs._models import Club, Member
from games.clubs._queries.members import everyone
from games.clubs._services import moderation
from games.models import LogEntry, Player
from games.models.players import name_key
from games.queries.moderation import ever_called, reports_for


@admin.register(Club, site=site)
class ClubAdmin(Case):
    template = "admin/moderation/club.html"
    list_display = ["name", "created_at", "closed"]
    search_fields = ["name_key"]
    search_help_text = _("Search by its name, or by a member’s.")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Club], search_term: str) -> Any:
        if not (key := name_key(search_term.replace("\0", ""))):
            return queryset, False
        theirs = Member.objects.active().filter(player__in=ever_called(key)).values("club")
        return queryset.filter(name_key__contains=key) | queryset.filter(pk__in=theirs), False

    @admin.display(description=_("closed"), ordering="is_closed")
    def closed(self, club: Club) -> str:
        return mark(club.is_closed, _("Closed"))

    def facts(self, club: Club) -> dict[str, Any]:
        return {
            "club": club,
            "members": [member for member in everyone(club) if member.is_active],
            "log": self.rulings(club).select_related("moderator").order_by("-pk"),
        }

    def private_facts(self, moderator: Player, club: Club) -> dict[str, Any]:
        return {"reports": reports_for(moderator).filter(case_kind="club", case_id=club.pk).order_by("-pk")}

    def rulings(self, club: Club) -> QuerySet[LogEntry]:
        return LogEntry.objects.filter(club_ruling__club=club)

    def conflict(self, moderator: Player, club: Club) -> str:
        return moderation.conflict(moderator, club)

    def remedies(self, moderator: Player, club: Club) -> Iterator[Remedy]:
        yield remedy_for("rename_club", str(_("Rename the club")), moderation.rename, club, asks="text")
        key, label = ("reopen_club", _("Reopen the club")) if club.is_closed else ("close_club", _("Close the club"))
        yield remedy_for(key, str(label), moderation.set_closed, club, is_closed=not club.is_closed)
