from django.utils.translation import gettext as _


class Refusal(Exception):
    """Nothing was changed. `str()` gives the reason, in the language that was active."""

    def __init__(self, reason: str, /, **values: object) -> None:
        super().__init__(reason % values if values else reason)


class TooMany(Refusal):
    pass


class Outdated(Refusal):
    def __init__(self) -> None:
        super().__init__(_("That cannot be done now. Things may have changed since you looked."))


def refuse_if(reason: str) -> None:
    """For what a `why_not` gives, which is nothing if there is no objection."""
    if reason:
        raise Refusal(reason)
