"""Cleaning and comparing what people type."""

import re
import unicodedata
from itertools import filterfalse

# Control characters and lone surrogates, which XML, SQLite or UTF-8 cannot carry, and invisible marks.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\u200b\ufeff\ufffe\uffff]")
_WORD = re.compile(r"[^\W_]+")


def tidy(text: str) -> str:
    """One line, with single plain spaces and composed accents."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def fold(text: str) -> str:
    """A key that ignores case, accents and punctuation: « Saint-Étienne » gives "saint etienne"."""
    if not text.isascii():
        text = "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", text)))
    return " ".join(_WORD.findall(text.casefold()))
