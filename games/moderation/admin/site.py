"""The panel's door and front page, and what its pages share. They only read, and rule through the services."""

from collections.abc import Callable, Iterator
from typing import Any, cast

from allauth.account import views as allauth
from django.contrib import admin, messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, Max, Model, QuerySet, Window
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.common.forms import refusal_as_error
from games.common.http import posted
from games.common.locks import lock_site
from games.common.refusals import Outdated, Refusal, refuse_if
from games.common.site import address_for_invites
from games.models import Game, LogEntry, Player, Sanction
from games.moderation.admin.remedies import Remedy
from games.moderation.forms import RulingForm
from games.moderation.permissions import reports_for
from games.moderation.queries import games_today, held, live, players_today, stuck
from games.moderation.services.rulings import Ruling
from games.tables.snapshot import named_seats

SHOWN = 6


def _first_few(found: QuerySet[Any]) -> dict[str, Any]:
    rows = list(found.annotate(total=Window(Count("pk")))[:SHOWN])
    return {"count": rows[0].total if rows else 0, "rows": rows}


class Panel(admin.AdminSite):
    site_header = site_title = gettext_lazy("Chicken Foot moderation")
    index_title = gettext_lazy("What needs you")
    index_template = "moderation/admin/front.html"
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
        reports = reports_for(request.user)
        games = Game.objects.order_by("-touched_at").prefetch_related(named_seats())
        lists = {
            "reports": reports.filter(closed_at=None).select_related("subject", "game").order_by("pk"),
            "live": live(games),
            "held": held(games),
            "stuck": stuck(games),
        }
        context = {name: _first_few(rows) for name, rows in lists.items()}
        today = {
            "sanctions": Sanction.objects.select_related("player").order_by("-pk")[:SHOWN],
            "players_today": players_today(Player.objects.all()).count(),
            "games_today": games_today(Game.objects.all()).count(),
        }
        return super().index(request, {**context, **today})


site = Panel()


def shortlist(title: Any, **choices: tuple[Any, Callable[[Any], QuerySet[Any]]]) -> type[admin.SimpleListFilter]:
    """A list filter, `?show=NAME`, from each name's label and the function that narrows the list to it."""

    class Shortlist(admin.SimpleListFilter):
        parameter_name = "show"

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
            return [(name, label) for name, (label, _narrow) in choices.items()]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            name = self.value()
            return choices[name][1](queryset) if name in choices else queryset

    Shortlist.title = title
    return Shortlist


def mark(heading: Any, field: str, label: Any) -> Any:
    """A list's column for what is seldom so. Django would put a red cross in every ordinary row."""

    def column(row: Model) -> str:
        return str(label) if getattr(row, field) else ""

    column.__name__ = field  # For its cells' class.
    return admin.display(column, description=heading, ordering=field)


class ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    actions = None
    list_per_page = 50
    ordering = ["-pk"]
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.admin_site.has_permission(request)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.has_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Only the filters on offer. Any other, such as password__startswith, would spell out a secret by trial.
        fields = [name for name in self.list_filter if isinstance(name, str)]
        return lookup == "show" or lookup in {f"{name}__{test}" for name in fields for test in ("exact", "gte", "lt")}

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        changelist.title = str(self.opts.verbose_name_plural).capitalize()
        return changelist


class Case(ReadOnly):
    """A page about one thing, with what can be done about it beside it."""

    template: str

    def context(self, moderator: Player, obj: Any) -> dict[str, Any]:
        raise NotImplementedError

    def remedies(self, moderator: Player, obj: Any) -> Iterator[Remedy]:
        raise NotImplementedError

    def conflict(self, moderator: Player, obj: Any) -> str:
        raise NotImplementedError

    def rulings(self, obj: Any) -> QuerySet[LogEntry]:
        """Those that a moderator should have seen before making another."""
        return cast(QuerySet[LogEntry], obj.log.all())

    def rule(self, ruling: Ruling, obj: Any, remedy: Remedy, choices: dict[str, Any]) -> object:
        return remedy.run(ruling, choices)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        obj, moderator = self.get_object(request, object_id), request.user
        if obj is None or not isinstance(moderator, Player):
            raise Http404
        form = RulingForm(posted(request))
        if form.is_valid():
            with refusal_as_error(form):
                remedy, path = self._carry_out(moderator, obj, form.cleaned_data)
                messages.success(request, _("Done: %(what)s.") % {"what": remedy.label})
                if isinstance(path, str):
                    messages.info(request, address_for_invites(request) + path, extra_tags="link")
                return redirect(request.path)
            obj.refresh_from_db()
        conflict = self.conflict(moderator, obj)
        context = {
            "title": obj.name_for_moderators if isinstance(obj, Player) else str(obj),
            "opts": self.opts,
            "form": form,
            "seen": self.rulings(obj).aggregate(latest=Max("pk", default=0))["latest"],
            "remedies": [] if conflict else list(self.remedies(moderator, obj)),
            "conflict": conflict,
            "log": self.rulings(obj).select_related("moderator", "player", "game").order_by("-pk"),
            **self.context(moderator, obj),
        }
        return render(request, self.template, self.admin_site.each_context(request) | context)

    @transaction.atomic
    def _carry_out(self, moderator: Player, obj: Any, choices: dict[str, Any]) -> tuple[Remedy, object]:
        lock_site("rulings")
        obj.refresh_from_db()
        refuse_if(self.conflict(moderator, obj))
        if choices["seen"] is not None and (unseen := self.rulings(obj).filter(pk__gt=choices["seen"]).first()):
            reason = _("%(name)s has ruled on this since you opened it (%(what)s). Look again before you do more.")
            raise Refusal(reason, name=unseen.moderator, what=unseen)
        for remedy in self.remedies(moderator, obj):
            if remedy.key == choices["remedy"]:
                return remedy, self.rule(Ruling(moderator, choices["reason"]), obj, remedy, choices)
        raise Outdated
