"""What a table knows of the club that it belongs to. Only that club's members are told which it is."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Club, ClubGame, Game, Member, Player, Seat, Status
from games.models.nights import answered_tonight
from games.models.tables import LIVE, OPEN, PUT_BY_AFTER


class OtherTable(NamedTuple):
    path: str
    names: tuple[str, ...]
    is_dealt: bool
    is_full: bool


class ClubView(NamedTuple):
    """As one viewer sees it. An outsider's is empty."""

    is_member: bool = False
    is_keeper: bool = False
    name: str = ""
    path: str = ""
    call_url: str = ""
    coming: tuple[tuple[int, str], ...] = ()  # The id and name of each, until the deal.
    evening_path: str = ""
    code: str = ""
    other_tables: tuple[OtherTable, ...] = ()  # Until the deal.
    roll_call_path: str = ""  # Until the deal, that of an evening online whose draw would move them.


def entry_of(game_id: int) -> ClubGame | None:
    """A finished game can be in several clubs, and is then the first one's."""
    return _entries(game_id).first()


def _entries(game_id: int) -> QuerySet[ClubGame]:
    return ClubGame.objects.filter(game=game_id, club__is_closed=False).select_related("club").order_by("pk")


def member_of(club: Club, player_id: int | None) -> Member | None:
    return club.members.active().filter(player=player_id).first() if player_id else None


def club_view(game_id: int, player: Player | None) -> ClubView | None:
    if not ClubGame.objects.filter(game=game_id).exists():  # The wide query is a fifth of a table page's time.
        return None
    entries = list(_entries(game_id).select_related("game", "evening__club"))
    for entry in entries:
        if member := member_of(club := entry.club, player.pk if player else None):
            assert entry.game
            is_waiting = entry.game.status == Status.WAITING
            called_to = club.evenings.under_way().filter(is_real=False).first() if is_waiting else None
            return ClubView(
                is_member=True,
                is_keeper=member.is_keeper,
                name=club.name,
                path=club.get_absolute_url(),
                call_url=club.call_url,
                coming=tuple((each.pk, each.name) for each in coming(club, entry.game)) if not entry.ended_at else (),
                evening_path=entry.evening.get_absolute_url() if entry.evening else "",
                code=club.code,
                other_tables=tuple(_other_tables(club, entry.game)) if is_waiting and not called_to else (),
                roll_call_path=called_to.get_absolute_url() if called_to else "",
            )
    return ClubView() if entries else None


def _other_tables(club: Club, game: Game) -> Iterator[OtherTable]:
    lately = timezone.now() - PUT_BY_AFTER
    others = Game.objects.filter(club_games__club=club, status__in=(Status.WAITING, *LIVE), touched_at__gt=lately)
    for other in others.exclude(pk=game.pk).order_by("pk").prefetch_related("seats__player", "invited"):
        seats = other.seats.all()
        if names := tuple(seat.short_name for seat in seats if not (seat.is_bot or seat.has_left)):
            is_full = len(seats) + len(other.invited.all()) >= other.capacity
            yield OtherTable(other.get_absolute_url(), names, other.status != Status.WAITING, is_full)


def coming(club: Club, game: Game) -> list[Player]:
    """Those who said that they would come tonight, and have no place at another of its tables."""
    if (night := answered_tonight(club)) is None:
        return []
    tonight = Game.objects.filter(club_games__club=club, status__in=OPEN, touched_at__gt=night.gathers_from)
    elsewhere = Seat.objects.filter(game__in=tonight.exclude(pk=game.pk), player__isnull=False).values("player")
    invited = Game.invited.through.objects.filter(game__in=tonight.exclude(pk=game.pk)).values("player")
    answers = night.answers.filter(is_coming=True, member__status=Member.Status.ACTIVE)
    answers = answers.exclude(member__player__in=elsewhere).exclude(member__player__in=invited)
    answers = answers.exclude(member__player__in=game.barred.all())
    return [each.member.person for each in answers.select_related("member__player")]


def is_member(game_id: int, player: Player) -> bool:
    return _entries(game_id).filter(club__members__in=player.memberships.active()).exists()
