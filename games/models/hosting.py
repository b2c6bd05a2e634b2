"""What has been chosen for the whole site."""

from datetime import date
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MAX_SITE_NAME_LENGTH = 30
MAX_LINE_LENGTH = 200
MAX_PROSE_LENGTH = 3000


class Site(models.Model):
    """One row, or none until something has been chosen."""

    name = models.CharField(_("The site’s name"), max_length=MAX_SITE_NAME_LENGTH, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")  # Of the daily deal, and the leaderboards' periods.
    is_by_invitation = models.BooleanField(default=False)
    is_daily_off = models.BooleanField(default=False)
    # The host's own words, as plain text.
    banner = models.CharField(max_length=MAX_LINE_LENGTH, blank=True, default="")
    contact = models.CharField(max_length=MAX_LINE_LENGTH, blank=True, default="")
    about = models.TextField(blank=True, default="")
    conduct = models.TextField(blank=True, default="")
    privacy = models.TextField(blank=True, default="")
    host_link_digest = models.CharField(max_length=64, blank=True)  # While nobody is a superuser.

    @classmethod
    def current(cls) -> "Site":
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    @property
    def title(self) -> str:
        return self.name or str(_("Chicken Foot"))

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)
