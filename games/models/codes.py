"""Table codes: hard to guess, easy to read over the phone."""

import re
import secrets
import unicodedata

# No 0, 1, I, L, O or U, which get mistaken for one another or for V.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 9
# People read codes aloud, so a new one has no vowel, no digit posing as one, and nothing that is rude without them.
_CONSONANTS = re.sub("[0-9AEY]", "", ALPHABET)
_READS_AS_A_WORD = re.compile("[34][A-Z]|[CK]NT|[DF][CK]K|FGT|FDP|KKK|NGG|NGR|NTM|[S5]HT|WTF|XXX")


def new_code() -> str:
    while True:
        # A letter first, or a spreadsheet could read it as a number.
        code = secrets.choice(_CONSONANTS) + "".join(
            secrets.choice(_CONSONANTS + "23456789") for _ in range(LENGTH - 1)
        )
        if not _READS_AS_A_WORD.search(code):
            return code


def tidy_code(typed: str) -> str:
    """The code in what someone typed or pasted: any case, any spaces or dashes, or the whole link."""
    typed = typed.rpartition("/games/")[2].partition("/")[0]
    return "".join(letter for letter in unicodedata.normalize("NFKC", typed).upper() if letter.isalnum())


def spaced_code(code: str) -> str:
    return "-".join(code[start : start + 3] for start in range(0, LENGTH, 3))
