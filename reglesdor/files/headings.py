"""Finding a table's header, and which column is which, from the headings that people give them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from reglesdor.text import fold

# For each column, the headings that people give it. Case, accents and punctuation are ignored;
# a final * accepts any further words.
Headings = Mapping[str, Collection[str]]

HEADER_ROWS = 50  # how far down a header is looked for
_folded_alias = lru_cache(maxsize=2048)(fold)  # the same for every file of a folder


@dataclass(frozen=True)
class Header:
    row: int  # from 1
    columns: dict[str, int]  # key of the headings: index in a row
    repeated: dict[int, str]  # further columns that bear a heading already taken


def find_header(
    rows: Iterable[Sequence[object]], headings: Headings, required: Iterable[str] = ()
) -> Header | None:
    """The row near the top that bears the most headings, the required ones among them."""
    keys, needed = _Keys(headings), set(required)
    best = None
    for number, row in enumerate(islice(rows, HEADER_ROWS), 1):
        header = keys.header(number, row)
        if needed <= header.columns.keys() and len(header.columns) > (len(best.columns) if best else 0):
            best = header
            if len(header.columns) == len(headings):
                break
    return best


class _Keys:
    def __init__(self, headings: Headings) -> None:
        pairs = [(alias, key) for key, aliases in headings.items() for alias in aliases]
        self.exact = {_folded_alias(alias): key for alias, key in pairs}
        prefixes = [(_folded_alias(alias) + " ", key) for alias, key in pairs if alias.endswith("*")]
        self.prefixes = sorted(prefixes, key=lambda pair: -len(pair[0]))

    def header(self, number: int, row: Sequence[object]) -> Header:
        texts = [(i, fold(cell[:200])) for i, cell in enumerate(row) if cell and isinstance(cell, str)]
        found = [(i, self.exact[text]) for i, text in texts if text in self.exact]
        for i, text in texts:
            if text not in self.exact:
                found += [(i, key) for prefix, key in self.prefixes if text.startswith(prefix)][:1]
        header = Header(number, {}, {})
        for index, key in found:
            if header.columns.setdefault(key, index) != index:
                header.repeated[index] = key
        return header
