"""What a heading, a figure or a note means, in English and French. A heading is read word by word."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

HIGHEST_DOUBLE = 18
MAX_ROUNDS = HIGHEST_DOUBLE + 1
_CACHED = 2**15

# Of a heading with words of several meanings, the one that comes first here: "game date" is a date.
_MEANINGS = {
    "summary": "games matches nights parties matchs soirees wins victories victoires losses defaites podiums average "
    "averages avg mean median moyenne moyennes moy rate taux percent pct streak stats statistics statistiques summary "
    "standings leaderboard bilan recap recapitulatif palmares records rules regles reglement year years yearly annual "
    "annee annees season saison month months monthly mois",
    "other": "winner winners winning loser losers champion gagnant gagnante gagnants vainqueur perdant perdante place "
    "placing position pos rank ranking rang classement margin difference diff ecart lowest highest minimum maximum "
    "meilleur pire where location venue host lieu hote time duration heure duree dealer donneur scorekeeper seat "
    "par handicap yards",
    "notes": "note notes comment comments remark remarks remarque remarques commentaire commentaires",
    "date": "date dates day when timestamp datetime jour quand",
    "total": "total totals totaux tot subtotal sum somme score scores point points pts pt pips final result resultat",
    "player": "player players name names who person member participant joueur joueurs joueuse joueuses nom noms prenom "
    "qui membre",
    "round": "round rounds rnd rd hand hands deal double doubles dbl manche manches tour donne",
    "game": "game match session night evening week table event partie jeu soiree soir seance semaine rencontre",
}
_NUMBER = frozenset({"id", "no", "nr", "num", "number", "numero"})
_FILLER_WORDS = (
    "of the a per de du des la le l d n nb s played jouees grand general overall sub sous running cumulative cumul"
)
_FILLERS = _NUMBER.union(_FILLER_WORDS.split())
_MONTHS = (
    "jan january janv janvier,feb february fev fevr fevrier,mar march mars,apr april avr avril,may mai,jun june juin,"
    "jul july juil juillet,aug august aout,sep sept september septembre,oct october octobre,nov november novembre,"
    "dec december decembre"
)
MONTHS = [names.split() for names in _MONTHS.split(",")]
# People are called these too, so they mean a summary only where no name belongs.
_EXTREMES = frozenset({"best", "worst", "low", "high", "max", "min", "won", "win", "lost"})
_ASIDES = re.compile(
    r"\b(stats|statisti|summary|standings|leaderboard|totals|totaux|grand total|all time|averages|moyennes|bilan|recap"
    r"|classement|palmares|records|rules|regles|reglement)"
)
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
_SPELT = (
    "zero zeros blank blanks blanc blancs,one ones first ace aces un premier premiere,two twos second deux deuxieme,"
    "three threes third trois troisieme,four fours fourth quatre quatrieme,five fives fifth cinq cinquieme,"
    "six sixes sixth sixieme,seven sevens seventh septieme,eight eights eighth huit,nine nines ninth neuf,"
    "ten tens tenth dix,eleven elevens onze,twelve twelves douze"
)
_MEANING = {word: meaning for meaning, words in _MEANINGS.items() for word in words.split()}
_MARKED = {phrase: mark for mark, phrases in _MARKS.items() for phrase in phrases.split(", ")}
_VALUE = {word: number for number, words in enumerate(_SPELT.split(",")) for word in words.split()}
_INITIALS = {"r": "round", "m": "round", "g": "game", "gm": "game", "wk": "game", "day": "game", "jour": "game"}
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ENDINGS = {"st", "nd", "th", "e", "er", "re", "ere", "eme", "x"}
_FIGURE = re.compile(r"\+?(\d{1,4})(?:[.,]0+)?(?: ?(?:pts?|points?))?", re.ASCII | re.IGNORECASE)


def unaccented(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))


@lru_cache(maxsize=_CACHED)
def plain(text: str) -> str:
    """In lower case, with no accents, and single spaces for all punctuation."""
    return " ".join(re.findall(r"[^\W_]+", unaccented(text).casefold()))


@lru_cache(maxsize=_CACHED)
def spelling(name: str) -> str:
    """Equal for names that differ only in case, in their apostrophes, or in what cannot be seen."""
    seen = "".join(letter for letter in name if unicodedata.category(letter) != "Cf" and letter != "\ufe0f")
    return " ".join(unicodedata.normalize("NFKC", seen).casefold().replace("’", "'").split())


@lru_cache(maxsize=_CACHED)
def words_of(text: str) -> tuple[str, ...]:
    """Those that were run together, as in `PlayerName`, `gameid` or `R1`, come apart."""
    spaced = plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unaccented(text)))
    return tuple(part for word in re.findall(r"[0-9]+|[^0-9 ]+", spaced) for part in _apart(word))


def _apart(word: str) -> Sequence[str]:
    halves = () if word in _MEANING else ((word[:at], word[at:]) for at in range(3, len(word) - 1))
    return next((two for two in halves if two[0] in _MEANING and (two[1] in _MEANING or two[1] in _NUMBER)), [word])


@lru_cache(maxsize=_CACHED)
def mentioned(text: str) -> str:
    """The first meaning that any of its words has."""
    found = {_MEANING.get(word) for word in words_of(text)}
    if re.search("[%$€£]", text):
        return "summary" if "%" in text else "other"
    return next((meaning for meaning in _MEANINGS if meaning in found), "")


@lru_cache(maxsize=_CACHED)
def meaning(text: str) -> str:
    """As `mentioned`, but nothing if it has other words, and so may be a name. A bare "No." is a `number`."""
    words = words_of(text)
    if text.upper() in ("#", "N°") or (words and set(words) <= _NUMBER):
        return "number"
    if words == ("played",):
        return "summary"
    is_initialled = bool(words) and len(words[-1]) == 1 and words[-1] != "s"
    return mentioned(text) if all(word in _MEANING or word in _FILLERS for word in words) and not is_initialled else ""


def is_summary(text: str) -> bool:
    """Whether it labels figures that are worked out from scores. For text that cannot be a name."""
    rest = " ".join(word for word in words_of(text) if word not in _EXTREMES and not word.isdigit())
    is_extreme = not _EXTREMES.isdisjoint(words_of(text)) and (not rest or bool(meaning(rest)))
    return is_extreme or meaning(rest) in ("summary", "other", "notes")


def is_month(text: str) -> bool:
    return any(word in names for word in words_of(text)[:1] for names in MONTHS)


def is_aside(title: str) -> bool:
    """Whether it is over something other than games."""
    return bool(_ASIDES.search(plain(title)))


def is_first_name(heading: str) -> bool:
    return plain(heading).replace(" ", "") in ("firstname", "givenname", "forename", "prenom")


def is_part_of_a_name(heading: str) -> bool:
    return is_first_name(heading) or plain(heading).replace(" ", "") in ("lastname", "surname", "familyname")


def is_whose(text: str) -> bool:
    """Whether it is a heading for what tells one row or column of scores from another."""
    return meaning(text) in ("player", "round", "date", "game", "number")


@lru_cache(maxsize=_CACHED)
def marks(notes: str) -> frozenset[str]:
    return frozenset(_MARKED[phrase] for note in notes.split("/") if (phrase := plain(note)) in _MARKED)


def is_cross(text: str) -> bool:
    return text in ("x", "X")


def is_blank(text: str) -> bool:
    """Nothing, or what people write for it."""
    return not text.strip("-–—.") or (
        text[0] != "#" and plain(text) in ("x", "n a", "na", "abs", "absent", "absente", "away", "dnp")
    )


@lru_cache(maxsize=_CACHED)
def figure(text: str) -> int | None:
    match = _FIGURE.fullmatch(text)
    if match is None and re.fullmatch(r"\d(\.\d{1,15})?[eE]\+?0?[0-3]", text, re.ASCII) and float(text).is_integer():
        return int(float(text))
    return int(match[1]) if match else None


class Counted(NamedTuple):
    """A heading with one number in it."""

    number: int
    word: str  # The meaning of the rest, or else the rest itself. Empty for a bare number.

    @property
    def is_round(self) -> bool:
        return self.word in ("round", "double")


@lru_cache(maxsize=_CACHED)
def counted(text: str) -> Counted | None:
    if (number := figure(text)) is not None:
        return Counted(number, "")
    if text in _ROMAN:
        return Counted(_ROMAN.index(text) + 1, "roman")
    if text[:1] in "-=" or text.endswith(("!", "?")) or re.search(r"\d[.,]\d", text):
        return None
    numbers = [_VALUE.get(word) if not word.isascii() or word.isalpha() else int(word[:9]) for word in words_of(text)]
    rest = [word for word, number in zip(words_of(text), numbers, strict=True) if number is None]
    if len(found := {number for number in numbers if number is not None}) != 1:
        return None
    is_pair, is_spelt = len(numbers) - len(rest) > 1, not any(map(str.isdigit, text))
    if is_pair or rest in (["d"], ["s"]) or {"double", "doubles", "dbl"} & set(rest):
        return Counted(found.pop(), "double")
    rest = [word for word in rest if word not in _ENDINGS and word not in _FILLERS]
    if not rest and not is_spelt and not any(map(str.isalpha, text)):
        return None  # As "15*".
    meanings = {_INITIALS.get(word) or _MEANING.get(word, "") for word in rest}
    word = next((each for each in ("summary", "other", "round", "game", "player") if each in meanings), " ".join(rest))
    return Counted(found.pop(), word)


def is_run(numbers: Sequence[int]) -> bool:
    """Whether they count up or down by ones."""
    return len(numbers) > 1 and {after - before for before, after in pairwise(numbers)} in ({1}, {-1})
