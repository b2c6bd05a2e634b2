import pytest

from games.moderation.services.rulings import Ruling


@pytest.fixture
def ruling(mod):
    return Ruling(mod, "Too much <squawking>")
