"""Everything that the site holds about one player."""

from typing import Any

from games._features import FEATURES
from games.models import Game, Player
from games.queries.records import records

_ACCOUNT = ("username", "email", "date_joined", "last_login", "came_back_on", "time_zone", "kind", "link_used_at")
_RESULT = ("game__code", "ended_at", "outcome", "place", "total", "points", "rating", "rating_change", "is_void")
_FILLED_IN = ("stand_in_moves", "clock_moves", "joined_round", "ended_early")


def everything_about(player: Player) -> dict[str, Any]:
    games = Game.objects.filter(seats__player=player)
    return {
        "account": {field: getattr(player, field) for field in _ACCOUNT} | {"username": player.name},
        "looked_after_by": player.carer and str(player.carer),
        "people_looked_after": [str(person) for person in player.dependants.order_by("pk")],
        "requests_to_join": player.join_requests.count(),
        "former_names": list(player.former_names.order_by("pk").values_list("name", flat=True)),
        "preferences": player.preferences,
        "table_choices": player.table_choices,
        "saved_rules": list(player.saved_rules.values("name", "rule_values", "suits_hand")),
        "reviews": list(player.reviews.values("game__code", "slips")),
        "tables": list(games.order_by("pk").values("code", "status", "created_at", "is_public", "is_rated")),
        "private_tables_watched": player.watched.count(),
        "results": list(player.results.order_by("pk").values(*_RESULT, *_FILLED_IN)),
        "messages": list(player.messages.order_by("pk").values("game__code", "sent_at", "text", "phrase")),
        "blocked": [str(block.blocked) for block in player.blocks.select_related("blocked")],
        "reports_made": list(player.reports_made.order_by("pk").values("reason", "note", "made_at", "closed_at")),
        "from_moderators": list(player.letters.values("act", "detail", "reason", "until", "made_at")),
        **{key: value for feature in FEATURES for key, value in feature.personal_data(player).items()},
        "records": records(games),
    }
