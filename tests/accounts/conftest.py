import string

import pytest
from django.utils.crypto import get_random_string


@pytest.fixture(autouse=True)
def _salts_that_spell_nothing(monkeypatch):
    """These tests search every column for names, and random letters now and then spell a short one."""
    monkeypatch.setattr(
        "django.contrib.auth.hashers.get_random_string", lambda length, **_: get_random_string(length, string.digits)
    )
