"""What pads do when the core tells them of something."""

from random import Random
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import ResolverMatch

from games._features import Feature, RealGame
from games.models import Game, Player
from games.pads import _admin, _queries  # noqa: F401  Importing the first puts pads in the panel.
from games.pads._models import Pad, PadChange, PadSeat
from games.pads._services import people, results, samples
from games.services import guards


class Pads(Feature):
    def results_changed(self, games: list[Game] | None) -> None:
        if games is None:
            results.recount(Pad.objects.all())

    def is_invitation(self, request: HttpRequest, route: ResolverMatch) -> bool:
        if route.url_name != "pad":
            return False
        pad = _queries.find_pad(route.kwargs["pad"])
        return guards.count_guess(request, is_right=pad is not None) and pad is not None and not pad.ended_at

    def games_to_bring(self, guest: Player) -> int:
        return _involving(guest).count()

    def guest_merged(self, guest: Player, account: Player) -> None:
        people.hand_on(guest, account)

    def player_erased(self, player: Player) -> None:
        people.forget(player)

    def guests_to_keep(self) -> Q:
        used = Pad.objects.filter(Q(pk__in=PadChange.objects.values("pad")) | Q(ended_at__isnull=False))
        keepers, players = used.exclude(scorekeeper=None), PadSeat.objects.filter(pad__in=used).exclude(player=None)
        return Q(pk__in=keepers.values("scorekeeper")) | Q(pk__in=players.values("player"))

    def own_cases(self, moderator: Player) -> QuerySet[Pad]:
        return _involving(moderator)

    def personal_data(self, player: Player) -> dict[str, Any]:
        def described(pad: Pad) -> dict[str, Any]:
            lines = [
                {"name": seat.name, "is_me": seat.player == player, "points": seat.points, "total": seat.total}
                for seat in pad.seats.all()
            ]
            facts = {name: getattr(pad, name) for name in ("code", "created_at", "ended_at", "set", "blanks")}
            return {**facts, "real_tiles": True, "doubles": pad.doubles[: pad.rounds], "lines": lines}

        pads = _involving(player).order_by("pk").prefetch_related(_queries.named_seats())
        return {"score_pads": list(map(described, pads))}

    def real_games(self, player: Player, opponent: Player | str | None = None) -> QuerySet[Any]:
        return _queries.finished_seats(player, opponent)

    def describe_real_games(self, rows: QuerySet[Any]) -> list[RealGame]:
        return _queries.described(rows)

    def add_samples(self, players: list[Player], random: Random) -> None:
        samples.sample_pads(players, random)


def _involving(player: Player) -> QuerySet[Pad]:
    return Pad.objects.filter(Q(scorekeeper=player) | Q(pk__in=player.pad_seats.values("pad")))
