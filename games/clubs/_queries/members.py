"""Who is in which club."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from django.db.models import QuerySet

from games.clubs._models import Club, Member, Placing
from games.models import Game, Player
from games.models.codes import tidy_code
from games.models.players import name_key

M = TypeVar("M", Member, Placing)


def named(rows: QuerySet[M]) -> QuerySet[M]:
    """With as much of each row's player as a list shows. The rest would take a big club's page a tenth of its time."""
    shown = {"id", "username", "guest_name", "kind", "is_deleted", "face", "carer"}
    return rows.select_related("player").defer(
        *(f"player__{each.name}" for each in Player._meta.fields if each.name not in shown)
    )


def membership(code: str, player: Player) -> Member | None:
    """Active or invited. To anyone else a club does not exist."""
    found = Member.objects.current().filter(club__code=tidy_code(code), player=player)
    return found.select_related("club", "player").first()


def everyone(club: Club) -> list[Member]:
    """By name, with those who have gone."""
    return sorted(named(club.members.all()), key=lambda member: name_key(str(member)))


def with_figures(club: Club) -> dict[int, Member]:
    return named(club.members.in_standings()).in_bulk()


def can_be_drawn(club: Club) -> list[Member]:
    return [each for each in everyone(club) if each.is_active and each.has_own_device]


def companions(club: Club) -> QuerySet[Player]:
    """Those whom a member has brought to the club's tables, and who have never been asked to join."""
    played = club.placings.filter(member=None, is_real=False).values("player")
    brought = Player.objects.filter(carer__memberships__in=club.members.active(), is_deleted=False, pk__in=played)
    return brought.order_by("pk")


def removed_without_seat(game: Game) -> set[int]:
    """The players whom this game's club has removed, but for any who are seated, and so play it out."""
    removed = Member.objects.filter(club__games__game=game, status=Member.Status.REMOVED)
    return set(removed.exclude(player__seats__game=game).values_list("player", flat=True))


def labels(members: Iterable[Member]) -> dict[int, str]:
    """Each one's plain name, and where two are alike, whatever it takes to tell them apart."""
    members = sorted(members, key=lambda member: (member.has_gone, not member.is_active, member.pk))
    alike, seen, found = Counter(member.name for member in members), Counter[str](), {}
    for member in members:
        name = str(member) if alike[member.name] > 1 else member.name
        seen[name] += 1
        found[member.pk] = name if seen[name] == 1 else f"{name} {seen[name]}"
    return found
