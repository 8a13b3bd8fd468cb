"""An answer to one of the committee's questions. Whatever the data, it is short enough for the first page."""

from collections.abc import Sequence
from typing import NamedTuple

from reglesdor.i18n import _, formatting, ngettext
from reglesdor.results.report.blocks import Block, Row

NAME_LENGTH = 48
LIST_LENGTH = 150
TITLE_LENGTH = 60


class Answer(NamedTuple):
    question: str
    headline: str
    sentences: Sequence[str] = ()
    caveat: str = ""
    detail: Sequence[Block] = ()  # for the following pages, under `detail_title`
    detail_title: str = ""
    quotes: Sequence[tuple[str, str]] = ()  # each with where it was said
    action: str = ""


def clipped(text: str, length: int = NAME_LENGTH) -> str:
    """Cut in the middle: long names of sites tend to differ by their end."""
    if len(text) <= length:
        return text
    return f"{text[: length // 3].rstrip()}…{text[-(length - length // 3 - 1) :].lstrip()}"


def beginning(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rsplit(" ", 1)[0] + "…"


def named(names: Sequence[str], length: int = LIST_LENGTH) -> str:
    """As many as fit in `length` characters, then how many others."""
    shown: list[str] = []
    for name in names:
        if shown and len(", ".join([*shown, name])) > length:
            break
        shown.append(name)
    if rest := len(names) - len(shown):
        shown.append(ngettext("{n} autre", "{n} autres", rest).format(n=formatting.number(rest)))
    *first, last = shown
    return _("{names} et {last}").format(names=", ".join(first), last=last) if first else last


def cited(row: Row) -> str:
    """A committee does not know the rules by their numbers."""
    title = beginning(row["title"], TITLE_LENGTH)
    return _("règle {rule}, « {title} »").format(rule=row["rule"], title=title)


def titled(row: Row) -> str:
    """For a list that follows « les règles »."""
    title = beginning(row["title"], TITLE_LENGTH)
    return _("{rule} (« {title} »)").format(rule=row["rule"], title=title)


def site_count(count: int) -> str:
    return ngettext("{n} site", "{n} sites", count).format(n=formatting.number(count))
