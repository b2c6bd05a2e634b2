from django.urls import path

from games.reminders import views

urlpatterns = [
    path("reminders/", views.reminders, name="reminders"),
    path("reminders/worker.js", views.worker, name="reminders_worker"),
    path("reminders/mail/<str:token>/", views.mail_link, name="reminder_mail"),
    path("reminders/mail/<str:token>/stop/", views.stop_mail, name="stop_reminder_mail"),
]
