"""Cleaning and comparing what people type."""

import re
import unicodedata

# Control characters and lone surrogates, which XML, SQLite or UTF-8 cannot carry, and invisible marks.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\u200b\ufeff\ufffe\uffff]")


def tidy(text: str) -> str:
    """One line, with single plain spaces and composed accents."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def fold(text: str) -> str:
    """A key that ignores case, accents and punctuation: « Saint-Étienne » gives "saint etienne"."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))
