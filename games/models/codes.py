"""Table codes: hard to guess, easy to read over the phone."""

import secrets
import unicodedata

# No 0, 1, I, L, O or U, which get mistaken for one another or for V. Nine of these thirty make over 43 bits.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 9


def new_code() -> str:
    # A letter first, or a spreadsheet would read 234E56789 as a number.
    return secrets.choice(ALPHABET.lstrip("23456789")) + "".join(secrets.choice(ALPHABET) for _ in range(LENGTH - 1))


def tidy_code(typed: str) -> str:
    """The code in what someone typed or pasted: any case, any spaces or dashes, or the whole link."""
    typed = typed.rpartition("/games/")[2].partition("/")[0]
    return "".join(letter for letter in unicodedata.normalize("NFKC", typed).upper() if letter.isalnum())


def spaced_code(code: str) -> str:
    return "-".join(code[start : start + 3] for start in range(0, LENGTH, 3))
