"""The admin panel. Staff play too, so nothing here shows a deck."""

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.models import Player

admin.site.site_header = admin.site.site_title = _("Chicken Foot")
# Through the site's own sign-in page, and so through its throttle.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]


@admin.register(Player)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "email", "date_joined", "is_staff"]
    search_fields = ["username", "name_key", "email"]
    readonly_fields = ["username", "date_joined"]
    fieldsets = [(None, {"fields": ["username", "password", "email", "date_joined", "is_active"]})]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
