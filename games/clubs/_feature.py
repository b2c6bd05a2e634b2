"""What clubs do when the core tells them of something."""

from collections.abc import Set
from random import Random
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import ResolverMatch

from games._features import Feature, Panels
from games.clubs import _admin  # noqa: F401  Importing it puts clubs in the panel.
from games.clubs._models import Club, Member
from games.clubs._presenters.home import home_panels
from games.clubs._queries.members import removed_without_seat
from games.clubs._services import evenings, members, placings, play, samples
from games.models import Game, Player


class Clubs(Feature):
    def game_ended(self, game: Game) -> None:
        if game.club_games.exists():
            evenings.end_call(game)
            placings.recount_games([game])

    def results_changed(self, games: list[Game] | None) -> None:
        if games is None:
            placings.rebuild()
        else:
            placings.recount_games(games)

    def instead_of_rematch(self, game: Game, player: Player) -> str:
        found = play.instead_of_rematch(game, player)
        return found.get_absolute_url() if found else ""

    def rematch_offered(self, old: Game, new: Game, host: Player) -> None:
        play.keep_in_club(old, new, host)

    def barred_from(self, game: Game) -> set[int]:
        return removed_without_seat(game)

    def is_invitation(self, request: HttpRequest, route: ResolverMatch) -> bool:
        return route.url_name == "club_invitation" and members.inviting(route.kwargs["token"]) is not None

    def guest_renamed(self, guest: Player, name: str) -> None:
        for member in guest.memberships.current().filter(club__is_closed=False).select_related("club"):
            members.require_distinct(member.club, guest, name)

    def guest_merged(self, guest: Player, account: Player) -> None:
        members.hand_on(guest, account)

    def player_gone(self, player: Player) -> None:
        members.drop(player)

    def guests_to_keep(self) -> Q:
        return Q(pk__in=Member.objects.active().values("player"))

    def own_cases(self, moderator: Player) -> QuerySet[Club]:
        return Club.objects.filter(members__in=moderator.memberships.in_standings())

    def personal_data(self, player: Player) -> dict[str, Any]:
        def described(member: Member) -> dict[str, Any]:
            name = member.club.name if member.is_active or member.is_invited else None  # It may have changed since.
            return {"name": name, "status": member.status, "is_keeper": member.is_keeper, "joined_at": member.joined_at}

        return {"clubs": list(map(described, player.memberships.select_related("club").order_by("pk")))}

    def home_panels(self, viewers: Set[tuple[str, int]]) -> Panels:
        return home_panels(viewers)

    def add_samples(self, players: list[Player], random: Random) -> None:
        samples.sample_club(players)
