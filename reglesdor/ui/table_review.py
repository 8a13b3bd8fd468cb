"""« Vérifier la lecture »: a file's first rows under what each column was taken to be, and the counts."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.files.encodings import encoding_label
from reglesdor.files.mapping import Choice, Choices, Kind, Layout, Tally
from reglesdor.files.tables import column_letter
from reglesdor.i18n import _, ngettext
from reglesdor.store import Setting, StoreError
from reglesdor.ui import widgets
from reglesdor.ui.markup import join
from reglesdor.ui.window import Window

_LISTED = 200
_IN_SIGHT = 7
_REMEMBERED = 50
_UNDECIDED = "?"


def tally_html(tally: Tally, *, questions: bool = False) -> Markup:
    """The counts, then each row or question that was left out, with its reason."""
    left = len(tally.left_out)
    sums = Markup('<p class="rd-tally" role="status"><b>{}</b> {} = <b>{}</b> {} + <b>{}</b> {}</p>').format(
        tally.read,
        ngettext("question lue", "questions lues", tally.read)
        if questions
        else ngettext("ligne lue", "lignes lues", tally.read),
        tally.used,
        ngettext("utilisée", "utilisées", tally.used),
        left,
        ngettext("laissée de côté", "laissées de côté", left),
    )
    lines = [*tally.left_out[:_LISTED], "…"] if left > _LISTED else tally.left_out
    items = join(Markup("<li>{}</li>").format(str(line)) for line in lines)
    return sums + (
        Markup('<ul class="rd-left-out" tabindex="0">{}</ul>').format(items) if lines else Markup()
    )


@dataclass
class Chosen:
    """What she has changed in the menus."""

    by_sheet: dict[str, Choice] = field(default_factory=dict)
    encoding: str = ""


class ColumnMenus:
    """Its owner reads the file with `choices`, calls `show`, and does both again at each `reread`."""

    def __init__(
        self,
        window: Window,
        kind: Kind,
        reread: Callable[[], object],
        chosen: Chosen | None = None,
    ) -> None:
        """`chosen` is filled with her choices, for an owner that outlives these menus."""
        self.widget = widgets.column()
        self._window, self._kind, self._reread = window, kind, reread
        self._chosen = chosen or Chosen()
        self._layouts: Sequence[Layout] = ()

    @property
    def choices(self) -> Choices:
        remembered = self._window.store.setting(Setting.COLUMNS, {})
        return Choices(dict(self._chosen.by_sheet), remembered, attended=True, encoding=self._chosen.encoding)

    @property
    def undecided(self) -> bool:
        return any(layout.doubts for layout in self._layouts)

    def show(self, layouts: Sequence[Layout]) -> None:
        self._layouts = layouts
        widgets.replace(self.widget, [part for layout in layouts for part in self._sheet(layout)])

    def remember(self) -> None:
        """Once the reading is accepted: the next file with these headings is read the same way."""
        known = dict(self.choices.remembered)
        for layout in self._layouts:
            if layout.signature and layout.sheet in self._chosen.by_sheet:
                known.pop(layout.signature, None)
                known[layout.signature] = {str(index): layout.keys.get(index, "") for index in layout.filled}
        with suppress(StoreError):  # she would only be asked again
            self._window.store.set_setting(Setting.COLUMNS, dict(list(known.items())[-_REMEMBERED:]))

    def _sheet(self, layout: Layout) -> list[Widget]:
        rows = [(f"{number}. {text}", number) for number, text in enumerate(layout.top_rows, 1) if text]
        label = _("Ligne des titres") + (f" ({layout.sheet})" if len(self._layouts) > 1 else "")
        titles = widgets.dropdown(label, [(_("Aucune"), 0), *rows], layout.row, "rd-title-row")
        self._window.on_change(titles, lambda row: self._choose(layout, Choice(row)))
        unused = ", ".join(map(layout.name, layout.unused))
        said = _("Colonnes non utilisées : {columns}").format(columns=unused) if unused else ""
        wide = len(layout.filled) > _IN_SIGHT  # it scrolls, and a doubtful column must be seen
        order = sorted(layout.filled, key=lambda index: wide and index not in layout.doubts)
        menus = [titles, self._encoding_menu(layout.encodings)] if layout.encodings else [titles]
        return [
            widgets.row(*menus, widgets.html(said, "rd-muted rd-grow"), classes="rd-middle"),
            widgets.row(*(self._column(layout, index) for index in order), classes="rd-columns"),
        ]

    def _encoding_menu(self, encodings: Sequence[str]) -> Widget:
        def choose(encoding: str) -> None:
            self._chosen.encoding = encoding
            self._reread()

        options = sorted((encoding_label(each), each) for each in encodings)
        menu = widgets.dropdown(_("Accents (encodage)"), options, encodings[0], "rd-title-row rd-encoding")
        self._window.on_change(menu, choose)
        return menu

    def _column(self, layout: Layout, index: int) -> Widget:
        labels, doubt = self._kind.labels(), layout.doubts.get(index)
        options = [(_("Non utilisée"), ""), *((label, key) for key, label in labels.items())]
        if doubt:
            options.insert(0, (_("À choisir : {guess} ?").format(guess=labels[doubt]), _UNDECIDED))
        name = _("Colonne {letter}").format(letter=column_letter(index))
        menu = widgets.dropdown(name, options, _UNDECIDED if doubt else layout.keys.get(index, ""))
        self._window.on_change(menu, partial(self._assign, layout, index))
        cells = join(Markup('<li title="{0}">{0}</li>').format(row[index][:200]) for row in layout.first_rows)
        sample = widgets.html(Markup("<b>{}</b><ul>{}</ul>").format(layout.titles[index], cells))
        state = "rd-doubtful" if doubt else "" if index in layout.keys else "rd-unused"
        return widgets.column(menu, sample, classes=state)

    def _assign(self, layout: Layout, index: int, key: str) -> None:
        before = self._chosen.by_sheet.get(layout.sheet, Choice()).keys
        others = {other: "" if each == key else each for other, each in before.items() if other != index}
        self._choose(layout, Choice(layout.row, others | {index: key}))

    def _choose(self, layout: Layout, choice: Choice) -> None:
        self._chosen.by_sheet[layout.sheet] = choice
        self._reread()
