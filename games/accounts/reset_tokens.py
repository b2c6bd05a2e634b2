"""Loaded by allauth's forms, through a setting. Imported any earlier, it would be a circle."""

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator

from games.models import Act, Player


class ResetTokens(EmailAwarePasswordResetTokenGenerator):
    """A link dies for good when its owner is promoted, or whoever made it could take over a member of staff."""

    def _make_hash_value(self, user: Player, timestamp: int) -> str:
        rank = "superuser" if user.is_superuser else "staff" if user.is_staff or user.is_moderator else ""
        promotions = "+" * user.log.filter(act=Act.APPOINT).count()
        return f"{super()._make_hash_value(user, timestamp)}{rank}{promotions}"
