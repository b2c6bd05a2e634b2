"""Games, chat, clubs and pads. Staff play too, so a game is shown as a spectator would see it."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.clubs.queries import everyone
from games.engine import table_view
from games.models import Club, Game, LogEntry, Member, Message, Pad, Player, Seat
from games.models.codes import tidy_code
from games.models.names import name_key
from games.moderation.admin import remedies
from games.moderation.admin.remedies import Remedy
from games.moderation.admin.site import Case, mark, shortlist, site
from games.moderation.permissions import conflict, conflict_over_club, conflict_over_pad, reports_for
from games.moderation.queries import ever_called, games_today, held, live, stuck
from games.pads.queries import scores_of
from games.tables.chat.messages import latest_messages
from games.tables.presence import company_at
from games.tables.render.board import LIVE_FRAME, board_svg
from games.tables.render.result import score_sheet
from games.tables.snapshot import load_table, named_seats

_VOIDED = mark(_("voided"), "is_void", _("Voided"))


@admin.register(Game, site=site)
class GameAdmin(Case):
    template = "moderation/admin/game.html"
    list_display = ["table_code", "players", "status", _VOIDED, "created_at", "touched_at"]
    search_fields = ["code"]
    search_help_text = _("Search by table code or by a player’s name.")
    list_filter = [
        shortlist(
            _("activity"),
            live=(_("Live games"), live),
            stuck=(_("Games that look stuck"), stuck),
            held=(_("Paused by a moderator"), held),
            today=(_("Played today"), games_today),
        ),
        "status",
        "created_at",
        "is_void",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.prefetch_related(named_seats())

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Game], search_term: str) -> Any:
        if not (name := name_key(search_term.replace("\0", ""))):
            return queryset, False
        seats = Seat.objects.filter(player__in=ever_called(name))
        return queryset.filter(Q(code=tidy_code(search_term)) | Q(pk__in=seats.values("game"))), False

    @admin.display(description=_("Code"))
    def table_code(self, game: Game) -> str:
        return " · ".join([str(game), str(_("Daily deal"))]) if game.deal_id else str(game)

    @admin.display(description=_("Players"))
    def players(self, game: Game) -> str:
        return ", ".join(seat.name for seat in game.seats.all())

    def context(self, moderator: Player, game: Game) -> dict[str, Any]:
        table = load_table(game.pk)
        present = company_at(game.pk)
        context = {
            "game": table.game,
            "seats": [(seat, present.has(seat.player_id), seat == table.to_move) for seat in table.seats],
            "said": latest_messages(game.pk, with_hidden=True),
            "daily": table.deal and table.deal.day,
            "is_unplayed": table.deal and not table.deal.is_played_by(moderator.pk),
        }
        if table.position and not context["is_unplayed"]:
            context["moves"] = [
                {"round": number, "name": table.seats[seat].name, "text": text, "by": by}
                for number, seat, text, by in game.moves.values_list("round__number", "seat", "text", "by")
            ]
            view = table_view(table.position)
            context["board"] = board_svg(view.board, view.rules, str(_("The board")), frame=LIVE_FRAME)
            context["sheet"] = score_sheet(table, view.board.opener.high)
        return context

    def conflict(self, moderator: Player, game: Game) -> str:
        return conflict(moderator, game=game)

    def remedies(self, moderator: Player, game: Game) -> Iterator[Remedy]:
        return remedies.for_game(moderator, load_table(game.pk))


@admin.register(Message, site=site)
class MessageAdmin(Case):
    template = "moderation/admin/message.html"
    list_display = ["__str__", "author", "game", "sent_at", mark(_("hidden"), "is_hidden", _("Hidden"))]
    list_select_related = ["author", "game"]
    list_filter = ["is_hidden"]
    search_fields = ["text", "author__name_key"]

    def context(self, moderator: Player, message: Message) -> dict[str, Any]:
        return {"said": [message], "game": message.game}

    def rulings(self, message: Message) -> QuerySet[LogEntry]:
        return LogEntry.objects.none()

    def conflict(self, moderator: Player, message: Message) -> str:
        return conflict(moderator, message.author, message.game)

    def remedies(self, moderator: Player, message: Message) -> Iterator[Remedy]:
        return remedies.for_message(message)


@admin.register(Club, site=site)
class ClubAdmin(Case):
    template = "moderation/admin/club.html"
    list_display = ["name", "created_at", mark(_("closed"), "is_closed", _("Closed"))]
    search_fields = ["name_key"]
    search_help_text = _("Search by its name, or by a member’s.")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Club], search_term: str) -> Any:
        if not (key := name_key(search_term.replace("\0", ""))):
            return queryset, False
        theirs = Member.objects.active().filter(player__in=ever_called(key)).values("club")
        return queryset.filter(name_key__contains=key) | queryset.filter(pk__in=theirs), False

    def context(self, moderator: Player, club: Club) -> dict[str, Any]:
        members = [member for member in everyone(club) if member.is_active]
        return {"club": club, "members": members, "reports": reports_for(moderator).filter(club=club).order_by("-pk")}

    def conflict(self, moderator: Player, club: Club) -> str:
        return conflict_over_club(moderator, club)

    def remedies(self, moderator: Player, club: Club) -> Iterator[Remedy]:
        return remedies.for_club(club)


@admin.register(Pad, site=site)
class PadAdmin(Case):
    template = "moderation/admin/pad.html"
    list_display = ["__str__", "created_at", mark(_("hidden"), "is_hidden", _("Score pad hidden"))]
    search_fields = ["code"]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Pad], search_term: str) -> Any:
        code = tidy_code(search_term.rpartition("/pads/")[2])
        return queryset.filter(code=code) if search_term else queryset, False

    def context(self, moderator: Player, pad: Pad) -> dict[str, Any]:
        return {"pad": pad, "seats": scores_of(pad).seats}

    def conflict(self, moderator: Player, pad: Pad) -> str:
        return conflict_over_pad(moderator, pad)

    def remedies(self, moderator: Player, pad: Pad) -> Iterator[Remedy]:
        return remedies.for_pad(pad)
