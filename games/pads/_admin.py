from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.admin.base import Case, mark
from games.admin.remedies import Remedy, remedy_for
from games.admin.site import site
from games.models import LogEntry, Player
from games.models.codes import tidy_code
from games.pads._models import Pad
from games.pads._queries import scores_of
from games.pads._services import moderation


@admin.register(Pad, site=site)
class PadAdmin(Case):
    template = "admin/moderation/pad.html"
    list_display = ["__str__", "created_at", "hidden"]
    search_fields = ["code"]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Pad], search_term: str) -> Any:
        code = tidy_code(search_term.rpartition("/pads/")[2])
        return queryset.filter(code=code) if search_term else queryset, False

    @admin.display(description=_("hidden"), ordering="is_hidden")
    def hidden(self, pad: Pad) -> str:
        return mark(pad.is_hidden, _("Score pad hidden"))

    def facts(self, pad: Pad) -> dict[str, Any]:
        log = self.rulings(pad).select_related("moderator", "player").order_by("-pk")
        return {"pad": pad, "seats": scores_of(pad).seats, "log": log}

    def rulings(self, pad: Pad) -> QuerySet[LogEntry]:
        return LogEntry.objects.filter(pad_ruling__pad=pad)

    def conflict(self, moderator: Player, pad: Pad) -> str:
        return moderation.conflict(moderator, pad)

    def remedies(self, moderator: Player, pad: Pad) -> Iterator[Remedy]:
        key, label = ("show_pad", _("Show the pad again")) if pad.is_hidden else ("hide_pad", _("Hide the pad"))
        yield remedy_for(key, str(label), moderation.set_hidden, pad, is_hidden=not pad.is_hidden)
