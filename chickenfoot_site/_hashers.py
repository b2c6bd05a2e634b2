"""Django's Argon2, at its full strength, for one password at a time: each takes 100 MB and every core."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher


def _give_way_to_games() -> None:
    if sys.platform == "linux":  # Elsewhere this would slow the whole process, and not just this thread.
        os.nice(10)


_thread = ThreadPoolExecutor(1, "passwords", _give_way_to_games)


class OneAtATime(Argon2PasswordHasher):
    def encode(self, password: str, salt: str) -> str:
        return _thread.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _thread.submit(super().verify, password, encoded).result()
