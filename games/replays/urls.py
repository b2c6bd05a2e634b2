from django.urls import path

from games.replays import views

urlpatterns = [
    path("games/<str:code>/record.json", views.record, name="record"),
    path("games/<str:code>/replay/", views.replay, name="replay"),
    path("games/<str:code>/review/", views.review, name="review"),
]
