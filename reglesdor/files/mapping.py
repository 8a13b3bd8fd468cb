"""What each column of a user's table is taken to be: known from its heading, or asked of the user."""

from collections.abc import Mapping, Sequence

from reglesdor.errors import UserError
from reglesdor.files.choices import ANSWERS, NO_COLUMN, Choice, Choices
from reglesdor.files.headings import HINT, Guesser, Kind
from reglesdor.files.layout import Layout
from reglesdor.files.tables import HEADER_ROWS, Cell, Sheet, cell_text, column_letter
from reglesdor.i18n import _
from reglesdor.text import fold

SHOWN_ROWS = 3
_SAMPLED_ROWS = 30


def lay_out(sheet: Sheet, kind: Kind, choices: Choices | None = None) -> Layout:
    """Sure only of known headings that nothing competes with. The rest is left as doubts, to be asked."""
    choices, guesser = choices or Choices(), Guesser(kind)
    choice = choices.by_sheet.get(sheet.name, Choice())
    top = [[str(cell)[:200] for cell in row] for row in sheet.rows[:HEADER_ROWS]]
    width = len(top[0]) if top else 0
    top = [[""] * width if number in sheet.outside else row for number, row in enumerate(top, 1)]
    given = choice.row if choice.row is not None else next(iter(_numbers(choices, "headings")), None)
    row, row_unsure = (given, False) if given is not None else _heading_row(top, guesser, choices)
    titles = top[row - 1] if 0 < row <= len(top) else [""] * width
    filled_rows = {n: cells for n, cells in enumerate(sheet.rows, 1) if any(map(cell_text, cells))}
    ticks = dict.fromkeys(_numbers(choices, "keep"), True) | dict.fromkeys(_numbers(choices, "skip"), False)
    ticks |= choice.ticks
    unticked = _unticked(sheet, filled_rows, row, ticks)
    body = [cells for number, cells in filled_rows.items() if number != row and number not in unticked]
    sample = [list(map(cell_text, cells)) for cells in body[:_SAMPLED_ROWS]]
    filled = [index for index in range(width) if titles[index] or any(cells[index] != "" for cells in body)]

    band = _band(top, row)
    signature = guesser.signature(titles, band)
    keys, doubts = guesser.columns(titles, sample, band)
    remembered = {int(index): key for index, key in choices.remembered.get(signature, {}).items()}
    decisions = remembered, _named(titles, choices.named), choice.keys
    for decided in decisions:
        for index, key in decided.items():
            keys = {other: each for other, each in keys.items() if other != index and each != key}
            doubts.pop(index, None)
            if key in kind.labels() and index < width:
                keys[index] = key
    explained = {*keys, *doubts, *(index for decided in decisions for index in decided)}
    unknown = {
        index: [row[index] for row in sample if row[index]] for index in filled if index not in explained
    }
    doubts |= kind.propose(keys.values(), {index: cells for index, cells in unknown.items() if cells})
    dismissed = {key for key, column in choices.named.items() if column.strip() == NO_COLUMN}
    keys = {index: key for index, key in keys.items() if key not in dismissed}
    shown = sorted(keys) or filled[:3]  # the other columns may hold pay or health
    return Layout(
        sheet.name,
        row,
        [HINT.sub("", title) or title for title in titles],
        sample[:SHOWN_ROWS],
        [" | ".join(filter(None, map(cell_text, cells)))[:60] for cells in sheet.rows[: max(row, 10)]],
        keys,
        {index: key for index, key in doubts.items() if key not in {*keys.values(), *dismissed}},
        filled,
        signature,
        sheet.encodings,
        row_unsure,
        [group[0] for group in kind.needed if set(group).isdisjoint(keys.values())],
        {number: _in_short(cells, shown) for number, cells in filled_rows.items()},
        unticked,
        {number for number, ticked in ticks.items() if ticked},
        written=list(map(cell_text, titles)),
        band=band,
    )


def _in_short(cells: Sequence[Cell], shown: Sequence[int]) -> str:
    text = " · ".join(filter(None, (cell_text(cells[index])[:80] for index in shown)))
    return (text or next(filter(None, map(cell_text, cells))))[:160]


def _unticked(
    sheet: Sheet, rows: Mapping[int, list[Cell]], heading_row: int, ticks: Mapping[int, bool]
) -> dict[int, str]:
    reasons = {}
    for number, cells in rows.items():
        if number == heading_row or ticks.get(number):
            continue
        if number in ticks:
            reasons[number] = _("ligne décochée.")
        elif number in sheet.outside:
            reasons[number] = sheet.outside[number]
        elif number < heading_row:
            reasons[number] = _("au-dessus de la ligne des titres.")
        elif cells == rows.get(heading_row):
            reasons[number] = _("prise pour une ligne de titres.")
    return reasons


def _band(top: list[list[str]], row: int) -> dict[int, str]:
    """Headings over groups of columns, such as « Salarié » and « Manager ». A title starts with the table."""
    if not 1 < row <= len(top):
        return {}
    first = next((index for index, title in enumerate(top[row - 1]) if title), 0)
    above = top[row - 2]
    if not any(above[first + 1 :]):
        return {}
    band: dict[int, str] = {}
    for index, text in enumerate(above):
        band[index] = text or band.get(index - 1, "")
    return band


def _heading_row(top: list[list[str]], guesser: Guesser, choices: Choices) -> tuple[int, bool]:
    """The row, and whether it is only a proposal."""
    names = {fold(column) for key, column in choices.named.items() if key not in ANSWERS}

    def merit(number: int) -> tuple[bool, bool, int, int]:
        titles = [title for title in top[number - 1] if len(title) > 1]  # a lone letter may be an answer
        guesses = [found for title in titles if (found := guesser.guess(title))]
        sure = {key for key, is_sure in guesses if is_sure}
        named = sum(fold(title) in names for title in titles)
        signature = guesser.signature(top[number - 1], _band(top, number))
        return (
            bool(titles) and signature in choices.remembered,
            bool(named) or guesser.suffice(sure),
            len(sure) + named,
            len(guesses) if sure or named else 0,
        )

    # Known or not, the headings come no later than the first row that is as full as the table.
    widths = [sum(map(bool, cells)) for cells in top]
    first = next((number for number, width in enumerate(widths, 1) if width > max(widths) / 2), 0)
    if not first:
        return 0, False
    best = max(range(1, len(top) + 1), key=merit)
    remembered, enough, known, _likely = merit(best)
    if remembered or known > 1:
        return best, False
    if known and (enough or choices.named) and not _recurs(top, best):
        return best, False
    if guesser.signature([""] * len(top[0]), {}) in choices.remembered:
        return 0, True
    wordy = all(
        len(cell) < 30 and "?" not in cell and sum(map(str.isdigit, cell)) < 2 for cell in top[first - 1]
    )
    return (first, True) if wordy or any(merit(first)) else (0, False)


def _recurs(top: list[list[str]], number: int) -> bool:
    """« Agent » is a job, and no heading, if it comes again further down its column."""
    titles = top[number - 1]
    below = (cells for cells in top[number:] if cells != titles)
    return any(title and title == cell for cells in below for title, cell in zip(titles, cells, strict=True))


def _column(titles: Sequence[str], column: str) -> int | None:
    by_title = (i for i, title in enumerate(titles) if title and fold(column) == fold(HINT.sub("", title)))
    by_letter = (index for index in range(len(titles)) if column_letter(index) == column.strip().upper())
    return next(by_title, next(by_letter, None))


def _designated(named: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each key with its column. The key of a column to ignore is ""."""
    ignored = [("", column) for column in named.get("ignore", "").split(",") if column]
    return ignored + [
        each for each in named.items() if each[0] not in ANSWERS and each[1].strip() != NO_COLUMN
    ]


def _named(titles: Sequence[str], named: Mapping[str, str]) -> dict[int, str]:
    found = ((_column(titles, column), key) for key, column in _designated(named))
    return {index: key for index, key in found if index is not None}


def _numbers(choices: Choices, key: str) -> list[int]:
    try:
        return [abs(int(number)) for number in choices.named.get(key, "").split(",") if number]
    except ValueError:
        raise UserError(_("{key} attend un numéro de ligne, comme 3.").format(key=key)) from None


def check_named(layouts: Sequence[Layout], choices: Choices, name: str) -> None:
    for _key, column in _designated(choices.named):
        if all(_column(layout.titles, column) is None for layout in layouts):
            raise UserError(
                _("{name} : il n’y a pas de colonne « {column} ».").format(name=name, column=column)
            )
