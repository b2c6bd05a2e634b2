"""What a heading, a figure or a note means, in English and French."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

HIGHEST_DOUBLE = 18

_HEADINGS = {
    "date": "date, day, when, played, played on, date played, game date, jour, date de la partie",
    "game": "game, game no, game number, game id, no, number, id, match, partie, n de partie, no de partie, numero",
    "player": "player, players, name, names, player name, who, joueur, joueurs, joueuse, nom, noms, prenom",
    "total": "total, totals, score, final, final score, total score, points, total points, pts, sum, totaux, somme",
    "round": "round, rounds, double, doubles, hand, manche, manches, tour",
    "notes": "notes, note, comment, comments, remarks, remarques, remarque, commentaire, commentaires",
    "other": "winner, winners, won, wins, loser, place, rank, position, average, mean, games, year, month, week, "
    "avg, margin, difference, table, low score, high score, duration, duree, ecart, nb joueurs, "
    "season, time, host, where, gagnant, gagnante, gagnants, vainqueur, victoires, perdant, rang, classement, moyenne, "
    "parties, annee, mois, semaine, saison, heure, lieu",
}
# As a club's own download has them, and as people write of someone who left.
_MARKS = {
    "left": "left, abandon, left early, went home, quit, parti, partie",
    "stood_in": "played by a stand in, jouee par un remplacant",
    "late": "came late, en retard",
    "bot": "bot, robot",
    "outsider": "not a member, non membre",
    "left_out": "left out, ecartee",
    "ended_early": "finished early, ecourtee",
    "void": "voided, annulee",
    "hints": "with hints, avec conseils",
    "unfinished": "not finished, inachevee",
}
_ROLES, _MARKED = (
    {word: meaning for meaning, words in table.items() for word in words.split(", ")} for table in (_HEADINGS, _MARKS)
)
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec", "janv fevr mars avr mai juin juil aout sept oct nov dec"
_DOUBLE = re.compile(r"(?:doubles? ?|d)?(\d{1,2})(?:(?: ?[x ] ?)\1| ?s)?")
_ORDINAL = re.compile(
    r"(?:round|rnd|rd|r|hand|manche|m|tour) ?(?:no? )?(\d{1,2})"
    r"|(\d{1,2})(?:st|nd|rd|th|e|re|ere|eme)(?: round| manche)?"
)
_FIGURE = re.compile(r"\+?(\d{1,4})(?:[.,]0{1,2})?(?: ?(?:pts?|points?))?", re.ASCII | re.IGNORECASE)


def unaccented(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """In lower case, with no accents, and single spaces for all punctuation."""
    return " ".join(re.findall(r"[^\W_]+", unaccented(text).casefold()))


def role(text: str) -> str:
    """Of a heading, or nothing if it may be a name."""
    if text.upper() in ("#", "N°"):
        return "game"
    return "other" if re.fullmatch(r".+ (wins|victoires)", plain(text)) else _ROLES.get(plain(text), "")


def is_about_the_file(title: str) -> bool:
    """Its date is then not a game's."""
    return bool(re.search(r"\b(export|print|updat|creat|generat|modifi|imprim|mise? a jour|cree)", plain(title)))


def is_summary(headings: Iterable[str]) -> bool:
    """Whether a table counts each player's games, and so is not one of them."""
    return any(plain(text) in ("games", "wins", "parties", "victoires") for text in headings)


def marks(notes: str) -> frozenset[str]:
    return frozenset(_MARKED[word] for note in notes.split("/") if (word := plain(note)) in _MARKED)


def is_blank(text: str) -> bool:
    """Nothing, or what people write for it."""
    return not text or text in "-–—" or plain(text) in ("x", "n a", "na", "abs", "absent", "absente", "dnp")


def figure(text: str) -> int | None:
    match = _FIGURE.fullmatch(text)
    if match is None and re.fullmatch(r"\d(\.\d{1,15})?[eE]\+?0?[0-3]", text, re.ASCII) and float(text).is_integer():
        return int(float(text))
    return int(match[1]) if match else None


@lru_cache(maxsize=4096)
def round_heading(text: str, *, even_as_date: bool = False) -> tuple[str, int] | None:
    """("double", 6) or ("round", 1). A spreadsheet turns 6-6 into the sixth of June, which `even_as_date` undoes."""
    words = re.sub(r"\b(blanks?|blancs?)\b", "0", plain(re.sub(r"(?<=\d)[.,]0+$", "", text)))
    if match := _ORDINAL.fullmatch(words):
        number = int(match[1] or match[2])
        return ("round", number) if 1 <= number <= HIGHEST_DOUBLE + 1 else None
    if even_as_date and (match := re.fullmatch(r"(?:\d{4} )?0?(\d\d?) (?:0?\1|([a-z]+))(?: \d{4})?", words)):
        names = [month for months in _MONTHS for month in months.split()[int(match[1]) - 1 : int(match[1])]]
        words = match[1] if not match[2] or match[2] in names else words
    match = _DOUBLE.fullmatch(words)
    return ("double", int(match[1])) if match and int(match[1]) <= HIGHEST_DOUBLE and text[0] != "-" else None
