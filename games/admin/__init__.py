"""The moderators' panel. Its pages only read; whatever changes goes through `services.moderation`."""

from games.admin import games, players, records, reports
from games.admin.site import site

__all__ = ["games", "players", "records", "reports", "site"]
