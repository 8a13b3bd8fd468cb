"""Each language's catalogues, one a package, may neither miss a message nor keep a stale one."""

from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

import reglesdor
from reglesdor import i18n

PACKAGE = Path(reglesdor.__file__).parent
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}
CATALOGUES = sorted(i18n.CATALOGUES.glob("*/*.po"))


@cache
def source_messages():
    found = {}
    for pattern, method in (("*.py", "python"), ("*.j2", "jinja2.ext:babel_extract")):
        for path in PACKAGE.rglob(pattern):
            for line, message, *_ in extract_from_file(method, path, KEYWORDS):
                if message:
                    found[message] = f"{path.relative_to(PACKAGE)}:{line}"
    return found


def entries(path):
    with path.open("rb") as file:
        return [entry for entry in read_po(file, locale=path.parent.name, abort_invalid=True) if entry.id]


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def placeholders(texts):
    return {name for text in forms(texts) for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("code", sorted(i18n.LANGUAGES.keys() - {"fr"}))
def test_every_message_is_translated(code):
    paths = (i18n.CATALOGUES / code).glob("*.po")
    translated = {e.id for path in paths for e in entries(path) if all(forms(e.string)) and not e.fuzzy}
    messages = source_messages()
    assert len(messages) > 50
    assert [f"{place}: {message}" for message, place in messages.items() if message not in translated] == []


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_catalogue_has_no_stale_message_and_keeps_placeholders(path):
    messages = source_messages()
    assert [e.id for e in entries(path) if e.id not in messages] == []
    assert [e.id for e in entries(path) if placeholders(e.id) != placeholders(e.string)] == []


def test_french_counts_zero_as_singular_and_english_as_plural():
    assert i18n.ngettext("{n} point", "{n} points", 0) == "{n} point"
    i18n.set_language("en")
    assert i18n.ngettext("{n} point", "{n} points", 0) == "{n} points"
