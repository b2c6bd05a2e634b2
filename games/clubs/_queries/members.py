"""Who is in which club."""

from games.clubs._models import Club, Member
from games.models import Player
from games.models.codes import tidy_code
from games.models.players import name_key


def membership(code: str, player: Player) -> Member | None:
    """Active or invited. To anyone else a club does not exist."""
    found = Member.objects.current().filter(club__code=tidy_code(code), player=player)
    return found.select_related("club", "player").first()


def everyone(club: Club) -> list[Member]:
    """By name, with those who have gone."""
    return sorted(club.members.select_related("player"), key=lambda member: name_key(str(member)))


def with_figures(club: Club) -> dict[int, Member]:
    return club.members.in_standings().select_related("player").in_bulk()


def can_be_drawn(club: Club) -> list[Member]:
    """A guest of someone's device has no page of their own to be taken to a table."""
    return [each for each in everyone(club) if each.is_active and not (each.player.is_guest and each.player.carer_id)]
