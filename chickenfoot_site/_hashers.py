"""Django's hashers, at their full strength, for one password at a time: Argon2 takes 100 MB and every core."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.contrib.auth.hashers import Argon2PasswordHasher, ScryptPasswordHasher


def _give_way_to_games() -> None:
    if sys.platform == "linux":  # Elsewhere this would slow the whole process, and not just this thread.
        os.nice(10)


_thread = ThreadPoolExecutor(1, "passwords", _give_way_to_games)


class OneAtATime(Argon2PasswordHasher):
    def encode(self, password: str, salt: str) -> str:
        return _thread.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _thread.submit(super().verify, password, encoded).result()


class ScryptOneAtATime(ScryptPasswordHasher):
    """It verifies by encoding."""

    def encode(self, *args: Any, **kwargs: Any) -> str:
        return _thread.submit(super().encode, *args, **kwargs).result()
