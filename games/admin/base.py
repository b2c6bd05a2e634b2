"""What the panel's pages share: lists that cannot be edited, and the form that makes a ruling."""

from collections.abc import Callable, Iterator
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Max, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.admin.remedies import Remedy
from games.forms.moderation import RulingForm
from games.models import LogEntry, Player
from games.services import addresses
from games.services.changes import lock_site
from games.services.moderation.rulings import Ruling
from games.services.refusals import Refusal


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


def mark(is_so: bool, label: Any) -> str:
    """For a list's column of what is seldom so. Django would put a red cross in every ordinary row."""
    return str(label) if is_so else ""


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

    def facts(self, obj: Any) -> dict[str, Any]:
        raise NotImplementedError

    def remedies(self, moderator: Player, obj: Any) -> Iterator[Remedy]:
        raise NotImplementedError

    def conflict(self, moderator: Player, obj: Any) -> str:
        raise NotImplementedError

    def rulings(self, obj: Any) -> QuerySet[LogEntry]:
        """Those that a moderator should have seen before making another."""
        return LogEntry.objects.none()

    def private_facts(self, moderator: Player, obj: Any) -> dict[str, Any]:
        """Those that depend on who is looking."""
        return {}

    def rule(self, ruling: Ruling, obj: Any, remedy: Remedy, choices: dict[str, Any]) -> object:
        return remedy.run(ruling, choices)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        obj, moderator = self.get_object(request, object_id), request.user
        if obj is None or not isinstance(moderator, Player):
            raise Http404
        form = RulingForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                remedy, path = self._carry_out(moderator, obj, form.cleaned_data)
            except Refusal as refusal:
                form.add_error(None, str(refusal))
                obj.refresh_from_db()
            else:
                messages.success(request, _("Done: %(what)s.") % {"what": remedy.label})
                if isinstance(path, str):
                    messages.info(request, addresses.for_invites(request) + path, extra_tags="link")
                return redirect(request.path)
        conflict = self.conflict(moderator, obj)
        context = {
            "title": str(obj),
            "opts": self.opts,
            "form": form,
            "seen": self.rulings(obj).aggregate(latest=Max("pk", default=0))["latest"],
            "remedies": [] if conflict else list(self.remedies(moderator, obj)),
            "conflict": conflict,
            **self.facts(obj),
            **self.private_facts(moderator, obj),
        }
        return render(request, self.template, self.admin_site.each_context(request) | context)

    @transaction.atomic
    def _carry_out(self, moderator: Player, obj: Any, choices: dict[str, Any]) -> tuple[Remedy, object]:
        lock_site("rulings")
        obj.refresh_from_db()
        if conflict := self.conflict(moderator, obj):
            raise Refusal(conflict)
        if choices["seen"] is not None and (unseen := self.rulings(obj).filter(pk__gt=choices["seen"]).first()):
            reason = _("%(name)s has ruled on this since you opened it (%(what)s). Look again before you do more.")
            raise Refusal(reason % {"name": unseen.moderator, "what": unseen})
        for remedy in self.remedies(moderator, obj):
            if remedy.key == choices["remedy"]:
                return remedy, self.rule(Ruling(moderator, choices["reason"]), obj, remedy, choices)
        raise Refusal(_("That cannot be done now. Things may have changed since you looked."))
