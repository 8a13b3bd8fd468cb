"""gettext. Messages are written in French; locale/<language>/*.po translate them."""

import gettext
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Language(NamedTuple):
    name: str
    locale: str  # Babel's, for numbers and dates
    true_false: tuple[str, str]  # a card's choices, which follow its pack's language and not the screen's


# A new language is an entry here, and its catalogue in locale/.
SPOKEN = {
    "fr": Language("Français", "fr_FR", ("Vrai", "Faux")),
    "en": Language("English", "en_GB", ("True", "False")),
}
LANGUAGES = {code: each.name for code, each in SPOKEN.items()}
CATALOGUES = Path(__file__).parent / "locale"

_language = os.environ.get("REGLESDOR_LANG", "fr")
_document_language: ContextVar[str] = ContextVar("document_language")


class _French(gettext.NullTranslations):
    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return msgid1 if abs(n) < 2 else msgid2


@cache
def _translations(code: str) -> gettext.NullTranslations:
    if code == "fr":
        return _French()
    # Compiling on first use leaves no .mo file to go stale.
    from babel.messages import mofile, pofile

    merged = gettext.NullTranslations()
    for path in sorted((CATALOGUES / code).glob("*.po")):
        compiled = io.BytesIO()
        mofile.write_mo(compiled, pofile.read_po(io.BytesIO(path.read_bytes()), locale=code))
        compiled.seek(0)
        merged.add_fallback(gettext.GNUTranslations(compiled))
    return merged


def language() -> str:
    code = _document_language.get(_language)
    return code if code in LANGUAGES else "fr"


def spoken(code: str) -> Language:
    """A pack in an unknown language is read as English before it is refused."""
    return SPOKEN.get(code, SPOKEN["en"])


def set_language(code: str) -> None:
    """Each window has its own process, so one language per process is enough."""
    global _language
    _language = code


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """For a document that is not in the window's language. Other threads keep theirs."""
    token = _document_language.set(code)
    try:
        yield
    finally:
        _document_language.reset(token)


def _(message: str) -> str:
    return _translations(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations(language()).ngettext(singular, plural, abs(count))


def N_(message: str) -> str:
    """Mark a constant for translation; pass it to _() when it is shown."""
    return message
