"""Cleaning and comparing what people type."""

import re
import unicodedata
from itertools import filterfalse

# Control characters and lone surrogates, which XML, SQLite or UTF-8 cannot carry, and invisible marks.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\u200b\ufeff\ufffe\uffff]")
WORD = re.compile(r"[^\W_]+")
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "œ": "oe", "æ": "ae", "'": "", "’": ""}
)


def tidy(text: str) -> str:
    """One line, with single plain spaces and composed accents."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def prose(text: str) -> str:
    """French punctuation stays on its word's line, and a unit on its number's."""
    return re.sub(r" (?=[?!:;»%])|(?<=«) |(?<=\d) (?=[hm]\b|km|g/L|min\b)", "\u00a0", text)


def fold(text: str) -> str:
    """A key that ignores case, accents and punctuation: « Saint-Étienne » gives "saint etienne"."""
    if not text.isascii():
        text = "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", text)))
    return " ".join(WORD.findall(text.casefold()))


def name_words(name: str) -> list[str]:
    """In the order written, as payroll systems spell them: Łukasz N’Diaye is "lukasz", "ndiaye"."""
    return fold(name.casefold().translate(_PLAIN_LETTERS)).split()
