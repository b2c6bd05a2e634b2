"""Sanctions and the log: lists to read, and nothing more."""

from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.admin.base import ReadOnly, mark, shortlist
from games.admin.site import site
from games.models import LogEntry, Sanction
from games.services.permissions import how_long


@admin.register(Sanction, site=site)
class SanctionAdmin(ReadOnly):
    list_display = ["who", "kind", "reason", "made_at", "until", "lifted_at"]
    list_display_links = None
    list_select_related = ["player"]
    list_filter = [shortlist(_("status"), in_force=(_("In force"), lambda found: found.in_force())), "kind"]

    @admin.display(description=_("Player"))
    def who(self, sanction: Sanction) -> str:
        return format_html(
            '<a href="{}">{}</a>', reverse("admin:games_player_change", args=[sanction.player_id]), sanction.player
        )


@admin.register(LogEntry, site=site)
class LogAdmin(ReadOnly):
    list_display = ["made_at", "moderator", "act", "player", "game", "details", "reason", "own_game"]
    list_display_links = None
    list_select_related = ["moderator", "player", "game"]
    list_filter = ["act", "made_at"]
    search_fields = ["moderator__name_key", "player__name_key", "game__code", "reason"]

    @admin.display(description=_("detail"))
    def details(self, entry: LogEntry) -> str:
        return how_long(entry.until) if entry.until else entry.detail

    @admin.display(description=_("note"))
    def own_game(self, entry: LogEntry) -> str:
        return mark(entry.is_own_game, _("ruled on their own game"))
