"""Games and their chat. Staff play too, so a game is shown from its TableView, as a spectator would see it."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.admin import remedies
from games.admin.base import Case, mark, shortlist
from games.admin.remedies import Remedy
from games.admin.site import site
from games.engine import table_view
from games.models import Game, LogEntry, Message, Player, Seat
from games.models.codes import tidy_code
from games.models.players import name_key
from games.presenters.board import LIVE_FRAME, board_svg
from games.presenters.sheet import score_sheet
from games.queries import moderation
from games.queries.chat import latest_messages
from games.queries.presence import company_at
from games.queries.table import load_table, named_seats
from games.services.moderation.rulings import conflict


@admin.register(Game, site=site)
class GameAdmin(Case):
    template = "admin/moderation/game.html"
    list_display = ["table_code", "players", "status", "voided", "created_at", "touched_at"]
    search_fields = ["code"]
    search_help_text = _("Search by table code or by a player’s name.")
    list_filter = [
        shortlist(
            _("activity"),
            live=(_("Live games"), moderation.live),
            stuck=(_("Games that look stuck"), moderation.stuck),
            held=(_("Paused by a moderator"), moderation.held),
            today=(_("Played today"), moderation.games_today),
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
        seats = Seat.objects.filter(player__in=moderation.ever_called(name))
        return queryset.filter(Q(code=tidy_code(search_term)) | Q(pk__in=seats.values("game"))), False

    @admin.display(description=_("Code"))
    def table_code(self, game: Game) -> str:
        return str(game)

    @admin.display(description=_("Players"))
    def players(self, game: Game) -> str:
        return ", ".join(seat.name for seat in game.seats.all())

    @admin.display(description=_("voided"), ordering="is_void")
    def voided(self, game: Game) -> str:
        return mark(game.is_void, _("Voided"))

    def rulings(self, game: Game) -> QuerySet[LogEntry]:
        return game.log.all()

    def facts(self, game: Game) -> dict[str, Any]:
        table = load_table(game.pk)
        present = company_at(game.pk)
        facts = {
            "game": table.game,
            "seats": [(seat, present.has(seat.player_id), seat == table.to_move) for seat in table.seats],
            "said": latest_messages(game.pk, with_hidden=True),
            "log": game.log.select_related("moderator", "player", "game").order_by("-pk"),
            "moves": [
                {"round": number, "name": table.seats[seat].name, "text": text, "by": by}
                for number, seat, text, by in game.moves.values_list("round__number", "seat", "text", "by")
            ],
        }
        if table.position:
            view = table_view(table.position)
            facts["board"] = board_svg(view.board, view.rules, str(_("The board")), frame=LIVE_FRAME)
            facts["sheet"] = score_sheet(table, view.board.opener.high)
        return facts

    def conflict(self, moderator: Player, game: Game) -> str:
        return conflict(moderator, game=game)

    def remedies(self, moderator: Player, game: Game) -> Iterator[Remedy]:
        return remedies.for_game(moderator, load_table(game.pk))


@admin.register(Message, site=site)
class MessageAdmin(Case):
    template = "admin/moderation/message.html"
    list_display = ["__str__", "author", "game", "sent_at", "hidden"]
    list_select_related = ["author", "game"]
    list_filter = ["is_hidden"]
    search_fields = ["text", "author__name_key"]

    @admin.display(description=_("hidden"), ordering="is_hidden")
    def hidden(self, message: Message) -> str:
        return mark(message.is_hidden, _("Hidden"))

    def facts(self, message: Message) -> dict[str, Any]:
        return {"said": [message], "game": message.game}

    def conflict(self, moderator: Player, message: Message) -> str:
        return conflict(moderator, message.author, message.game)

    def remedies(self, moderator: Player, message: Message) -> Iterator[Remedy]:
        return remedies.for_message(message)
