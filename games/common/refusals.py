class Refusal(Exception):
    """Nothing was changed. `str()` gives the reason, in the language that was active."""


class TooMany(Refusal):
    pass
