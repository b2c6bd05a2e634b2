"""Changes that players make to their own accounts."""

from allauth.account.models import EmailAddress
from django.db import transaction

from games.models import Player


@transaction.atomic
def change_email(player: Player, email: str) -> None:
    player.email = email.lower()
    player.save(update_fields=["email"])
    # allauth would go on sending reset links to the address given at sign-up.
    EmailAddress.objects.filter(user=player).delete()
