from django.urls import path

from games.hosting import about, health, views

urlpatterns = [
    path("host/<str:token>/", views.set_up_site, name="become_host"),
    path("admin/host/", views.site_page, name="host"),
    path("about/", about.about, name="about"),
    path("privacy/", about.privacy, name="privacy"),
    path("healthz", health.health),
]
