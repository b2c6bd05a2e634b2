from django.urls import path

from games.tables import views

urlpatterns = [
    path("games/new/", views.new_table, name="new_table"),
    path("games/people/", views.play_people, name="play_people"),
    path("games/<str:code>/answer/", views.answer_invitation, name="answer_invitation"),
    path("games/<str:code>/rules/", views.table_rules, name="table_rules"),
    path("games/<str:code>/join/", views.join, name="join_table"),
    path("games/<str:code>/share/", views.share_device, name="share_device"),
    path("games/<str:code>/keep/", views.keep_seat, name="keep_seat"),
]
