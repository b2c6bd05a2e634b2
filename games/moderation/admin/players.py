"""Players, their sanctions, and the log."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.common.formats import how_long
from games.models import Club, ClubGame, Game, Kind, LogEntry, Player, Restriction, Sanction
from games.models.codes import tidy_code
from games.models.names import name_key
from games.moderation.admin import remedies
from games.moderation.admin.remedies import Remedy
from games.moderation.admin.site import Case, ReadOnly, mark, shortlist, site
from games.moderation.permissions import conflict, reports_for
from games.moderation.queries import ever_called, likenesses, players_today
from games.players.permissions import Can, may

RECENT = 20
_OWN_GAME = mark(_("note"), "is_own_game", _("ruled on their own game"))


def record_of(player: Player, moderator: Player) -> dict[str, Any]:
    """What a moderator should know of someone's past."""
    return {
        "player": player,
        "in_force": Sanction.objects.in_force().filter(player=player).select_related("carried_from__player"),
        "copies": Sanction.objects.in_force().filter(carried_from__player=player).select_related("player")[:RECENT],
        "likenesses": likenesses().filter(Q(player=player) | Q(sanction__player=player))[:RECENT],
        "log": player.log.select_related("moderator", "player", "game").order_by("-pk")[:RECENT],
        "reports": reports_for(moderator).filter(subject=player).order_by("-pk")[:RECENT],
        "former_names": player.former_names.order_by("-pk"),
    }


@admin.register(Player, site=site)
class PlayerAdmin(Case):
    template = "moderation/admin/player.html"
    list_display = [
        "name",
        "under_sanction",
        "date_joined",
        "without_account",
        mark(_("staff"), "is_staff", _("Staff")),
    ]
    search_fields = ["name_key"]
    search_help_text = _("Search by name, or by a name that was changed.")
    list_filter = [
        shortlist(
            _("who"),
            today=(_("Here today"), players_today),
            sanctioned=(
                _("Under sanction"),
                lambda found: found.filter(pk__in=Sanction.objects.in_force().values("player")),
            ),
            alike=(_("May be the same person"), lambda found: found.filter(pk__in=likenesses().values("player"))),
            guests=(_("Guests"), lambda found: found.filter(kind=Kind.GUEST)),
            staff=(_("Staff"), lambda found: found.filter(Q(is_staff=True) | Q(is_superuser=True))),
        )
    ]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Player], search_term: str) -> Any:
        key = name_key(search_term.replace("\0", ""))
        return queryset & ever_called(key) if key else queryset, False

    @admin.display(description=_("name"), ordering="name_key")
    def name(self, player: Player) -> str:
        return player.name_for_moderators if player.is_deleted else player.name

    @admin.display(description=_("kind"), ordering="kind")
    def without_account(self, player: Player) -> str:
        return "" if may(player, Can.USE_PASSWORD) else player.get_kind_display()

    @admin.display(description=_("Under sanction"))
    def under_sanction(self, player: Player) -> str:
        return ", ".join(str(kind.label) for kind in Restriction if player.restriction(kind))

    def context(self, moderator: Player, player: Player) -> dict[str, Any]:
        return {
            **record_of(player, moderator),
            "games": Game.objects.filter(seats__player=player).order_by("-pk")[:RECENT],
            "said": player.messages.select_related("author").order_by("-pk")[:RECENT],
        }

    def conflict(self, moderator: Player, player: Player) -> str:
        return conflict(moderator, player)

    def remedies(self, moderator: Player, player: Player) -> Iterator[Remedy]:
        if player != moderator:
            yield from remedies.for_player(player)
        yield from remedies.for_account(moderator, player)


@admin.register(Sanction, site=site)
class SanctionAdmin(ReadOnly):
    list_display = ["who", "kind", "until", "lifted_at", "carried_over", "reason", "made_at"]
    list_display_links = None
    list_select_related = ["player"]
    list_filter = [shortlist(_("status"), in_force=(_("In force"), lambda found: found.in_force())), "kind"]

    @admin.display(description=_("Player"))
    def who(self, sanction: Sanction) -> str:
        return format_html(
            '<a href="{}">{}</a>',
            reverse("admin:games_player_change", args=[sanction.player_id]),
            sanction.player.name_for_moderators,
        )

    @admin.display(description=_("carried over by"))
    def carried_over(self, sanction: Sanction) -> str:
        return sanction.get_carried_by_display()


@admin.register(LogEntry, site=site)
class LogAdmin(ReadOnly):
    list_display = ["who", "act", "reason", "made_at", "moderator", "game", "details", _OWN_GAME]
    list_display_links = None
    list_select_related = ["moderator", "player", "game", "club", "pad", "report__club", "report__pad"]
    list_filter = ["act", "made_at"]
    search_fields = ["reason"]
    search_help_text = _("Search by a player, a club, the code of a table or a pad, or words of the reason.")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[LogEntry], search_term: str) -> Any:
        typed = search_term.replace("\0", "").strip()
        if not (key := name_key(typed)):
            return queryset, False
        people, code = ever_called(key), tidy_code(typed)
        clubs = Club.objects.filter(name_key__contains=key)
        found = Q(player__in=people) | Q(moderator__in=people) | Q(reason__icontains=typed) | Q(detail__icontains=typed)
        found |= Q(game__code=code) | Q(pad__code=code) | Q(report__pad__code=code)
        found |= Q(club__in=clubs) | Q(report__club__in=clubs)
        found |= Q(game__in=ClubGame.objects.filter(club__in=clubs).values("game"))
        return queryset.filter(found), False

    @admin.display(description=_("player"), ordering="player__name_key")
    def who(self, entry: LogEntry) -> str:
        return entry.who

    @admin.display(description=_("detail"))
    def details(self, entry: LogEntry) -> str:
        case = entry.report or entry
        return how_long(entry.until) if entry.until else entry.detail or str(case.club or case.pad or "")
