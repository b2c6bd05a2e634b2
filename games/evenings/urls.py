from django.urls import path

from games.evenings import views

urlpatterns = [
    path("clubs/<str:club>/evenings/new/", views.new_evening, name="new_evening"),
    path("clubs/<str:club>/evenings/<int:evening_id>/", views.evening, name="club_evening"),
    path("evenings/<str:evening>/screen/", views.screen, name="evening_screen"),
    path("evenings/<str:evening>/keep/<str:key>/", views.scorers, name="evening_scorers"),
]
