from django.urls import path

from games.hosting import health, views

urlpatterns = [
    path("host/<str:token>/", views.set_up_site, name="become_host"),
    path("admin/host/", views.site_page, name="host"),
    path("healthz", health.health),
]
