"""The panel's front page, and its door."""

from typing import Any

from allauth.account import views as allauth
from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Count, QuerySet, Window
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from games.models import Game, Player, Sanction
from games.queries import moderation
from games.queries.table import named_seats

SHOWN = 6


def _first_few(found: QuerySet[Any]) -> dict[str, Any]:
    rows = list(found.annotate(total=Window(Count("pk")))[:SHOWN])
    return {"count": rows[0].total if rows else 0, "rows": rows}


class Panel(admin.AdminSite):
    site_header = site_title = _("Chicken Foot moderation")
    index_title = _("What needs you")
    index_template = "admin/moderation/front.html"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return isinstance(request.user, Player) and request.user.is_moderator

    # These three go through the site's own pages, and so through its throttle and its closing of sockets.

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next", "/admin/"))

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return allauth.logout(request)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        assert isinstance(request.user, Player)
        reports = moderation.reports_for(request.user)
        games = Game.objects.order_by("-touched_at").prefetch_related(named_seats())
        lists = {
            "reports": reports.filter(closed_at=None).select_related("subject", "game").order_by("pk"),
            "live": moderation.live(games),
            "held": moderation.held(games),
            "stuck": moderation.stuck(games),
        }
        context = {name: _first_few(rows) for name, rows in lists.items()}
        today = {
            "sanctions": Sanction.objects.select_related("player").order_by("-pk")[:SHOWN],
            "players_today": moderation.players_today(Player.objects.all()).count(),
            "games_today": moderation.games_today(Game.objects.all()).count(),
        }
        return super().index(request, {**context, **today})


site = Panel()
