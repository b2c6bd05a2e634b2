"""Which cases a moderator may see and rule on."""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Club, Game, Pad, Player, Report, Status
from games.models.tables import ABANDONED_AFTER, OPEN
from games.moderation.queries import keepers_of
from games.pads.queries import pads_of


def conflict(moderator: Player, player: Player | None = None, game: Game | None = None) -> str:
    """Why this moderator may not rule here, or nothing if they may."""
    if not moderator.is_moderator:
        return _("Only a moderator can do that.")
    if moderator.is_superuser:
        return ""
    if player and _is_staff(player):
        return _("This is about a member of staff, so only a superuser can deal with it.")
    mine = Game.objects.filter(seats__player=moderator)
    if game and mine.filter(pk=game.pk).exists():
        if not game.rounds.exists():
            return _("You have a seat at this table, so another moderator must deal with it.")
        return _("You played in this game, so another moderator must deal with it.")
    if player and (shared := _shared_table(moderator, player)):
        sentence = (
            _("%(name)s is waiting at a table with you, so another moderator must deal with them.")
            if shared.status == Status.WAITING
            else _("You played in this game with %(name)s, and it is not over: %(game)s. Ask another moderator.")
        )
        return sentence % {"name": player, "game": shared}
    return ""


def conflict_over_result(moderator: Player, game: Game) -> str:
    """Aborting, voiding or restoring a game is a ruling on everyone who played it."""
    staff = filter(_is_staff, Player.objects.filter(seats__game=game))
    return conflict(moderator, game=game) or conflict(moderator, next(staff, None))


def _is_staff(player: Player) -> bool:
    return player.is_staff or player.is_moderator


def is_own_game(moderator: Player, player: Player | None, game: Game | None) -> bool:
    """A ruling on a current opponent is a ruling on that game."""
    return bool(
        (game and game.seats.filter(player=moderator).exists()) or (player and _shared_table(moderator, player))
    )


def _shared_table(moderator: Player, player: Player) -> Game | None:
    """A game between people can stay open for years, and one that is long forgotten gives nobody a stake."""
    lately = timezone.now() - ABANDONED_AFTER
    mine = Game.objects.filter(seats__player=moderator, status__in=OPEN, touched_at__gt=lately)
    return mine.filter(Q(seats__player=player) | Q(seats__kept_for_account=player)).first()


def conflict_over_club(moderator: Player, club: Club) -> str:
    if not moderator.is_superuser and club.members.in_standings().filter(player=moderator).exists():
        return _("You have been in this club, so another moderator must deal with it.")
    return conflict(moderator, next(filter(_is_staff, keepers_of(club)), None))


def conflict_over_pad(moderator: Player, pad: Pad) -> str:
    if not moderator.is_superuser and (pad.scorekeeper == moderator or pad.seats.filter(player=moderator).exists()):
        return _("You played in this game, so another moderator must deal with it.")
    return conflict(moderator, pad.scorekeeper)


def conflict_over_report(moderator: Player, report: Report) -> str:
    if report.club:
        return conflict_over_club(moderator, report.club)
    return conflict_over_pad(moderator, report.pad) if report.pad else conflict(moderator, report.subject, report.game)


def is_seen_by_party(subject: object, place: object) -> bool:
    """Whether a report would concern a superuser, from whom none is kept. `place` is its game, club or pad."""
    superusers = Player.objects.superusers()
    if isinstance(place, Game):
        there = superusers.filter(seats__game=place)
    elif isinstance(place, Club):
        there = superusers.filter(memberships__in=place.members.in_standings())
    elif isinstance(place, Pad):
        there = superusers.filter(Q(pk=place.scorekeeper_id) | Q(pk__in=place.seats.values("player")))
    else:
        there = superusers.none()
    return (isinstance(subject, Player) and subject.is_superuser) or there.exists()


def reports_kept_from(moderator: Player) -> QuerySet[Report]:
    """Those about a moderator, or about a game of theirs. A superuser has nobody above them, and so sees all."""
    if moderator.is_superuser:
        return Report.objects.none()
    about_mine = Q(game__in=moderator.seats.values("game"))
    about_mine |= Q(club__in=moderator.memberships.in_standings().values("club"))
    about_mine |= Q(pad__in=pads_of(moderator).values("pk"))
    return Report.objects.filter(Q(subject=moderator) | about_mine).exclude(reporter=moderator)


def reports_for(moderator: Player) -> QuerySet[Report]:
    return Report.objects.exclude(pk__in=reports_kept_from(moderator))
