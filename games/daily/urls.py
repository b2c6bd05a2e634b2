from datetime import date

from django.urls import path, register_converter

from games.daily import views


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(str)


register_converter(DayConverter, "day")

urlpatterns = [
    path("daily/", views.daily, name="daily"),
    path("daily/<day:day>/", views.daily, name="daily"),
    path("daily/<day:day>/best/", views.best, name="daily_best"),
    path("daily/<day:day>/<str:code>/", views.theirs, name="daily_theirs"),
]
