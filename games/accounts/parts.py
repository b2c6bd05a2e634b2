"""What someone has on the site, and how much of it lies at one table, in one club or on one pad."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from games.models import Club, ClubGame, Game, Member, Player, Score, Status
from games.pads.queries import pads_of


class Part(NamedTuple):
    """Ids."""

    games: frozenset[int] = frozenset()
    clubs: frozenset[int] = frozenset()
    pads: frozenset[int] = frozenset()

    def holds(self, other: "Part") -> bool:
        return all(mine >= theirs for mine, theirs in zip(self, other, strict=True))


def everything_of(player: Player) -> Part:
    games = Q(pk__in=player.seats.values("game")) | Q(pk__in=player.watched.all())
    games |= Q(pk__in=player.messages.values("game")) | Q(pk__in=player.invitations.all())
    memberships = player.memberships.exclude(status=Member.Status.LEFT, joined_at=None)
    return Part(
        frozenset(Game.objects.filter(games).values_list("pk", flat=True)),
        frozenset(memberships.values_list("club", flat=True)),
        frozenset(pads_of(player).values_list("pk", flat=True)),
    )


def lies_within(player: Player, part: Part) -> bool:
    """With what the guests of their device have. A table that closed with no score is no part of anyone.

    Daily deals lie within any of their clubs, whose weekly table they are in.
    """
    theirs = everything_of(player)
    scored = Exists(Score.objects.filter(round__game=OuterRef("pk")))
    no_matter = Q(~scored, status=Status.ABORTED) | (Q(deal__isnull=False) if part.clubs & theirs.clubs else Q())
    games = theirs.games - set(
        Game.objects.filter(no_matter, pk__in=theirs.games - part.games).values_list("pk", flat=True)
    )
    others = [*player.dependants.all(), *player.other_halves.all()]
    return part.holds(theirs._replace(games=games)) and all(lies_within(each, part) for each in others)


def of_club(club: Club) -> Part:
    games = club.games.exclude(game=None).values_list("game", flat=True)
    return Part(frozenset(games), frozenset([club.pk]), frozenset(club.pads.values_list("pk", flat=True)))


def of_table(game: Game, sitter: Player, person: Player) -> Part:
    """To its players a rematch is the same table, so this has those in the series that `sitter` played too.

    Those that are in the standings of one of `person`'s clubs are the club's.
    """
    played = Game.objects.filter(seats__player=sitter)
    pairs = list(played.filter(rematch__in=played).values_list("pk", "rematch"))
    series = {game.pk}
    for step in (dict(pairs), {later: earlier for earlier, later in pairs}):
        at = game.pk
        while at in step:
            series.add(at := step[at])
    counted = ClubGame.objects.filter(game__in=series, ended_at__isnull=False, club__members__player=person)
    return Part(frozenset(series - set(counted.values_list("game", flat=True)) | {game.pk}))
