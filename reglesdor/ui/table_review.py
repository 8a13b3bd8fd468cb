"""« Vérifier la lecture »: the one screen that shows how a table was read, and asks what is not sure."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.files.choices import Choice, Choices
from reglesdor.files.encodings import encoding_label
from reglesdor.files.headings import Kind
from reglesdor.files.layout import Layout, Tally
from reglesdor.files.problems import Problem
from reglesdor.files.tables import column_letter
from reglesdor.i18n import _, ngettext
from reglesdor.store import Setting, StoreError
from reglesdor.text import fold
from reglesdor.ui import widgets
from reglesdor.ui.markup import join
from reglesdor.ui.window import Window

_LISTED = 200
_IN_SIGHT = 7
_ROWS_A_PAGE = 20
_ROWS_ASKED = 3
_REMEMBERED = 50
_UNDECIDED = "?"


def tally_html(tally: Tally, *, questions: bool = False) -> Markup:
    """The counts, then each row or question that was left out, with its reason."""
    left = len(tally.left_out)
    sums = Markup(
        '<p class="rd-tally" role="status"><b>{}</b> {} = <b>{}</b> {}{} + <b>{}</b> {}</p>'
    ).format(
        tally.read,
        ngettext("question lue", "questions lues", tally.read)
        if questions
        else ngettext("ligne lue", "lignes lues", tally.read),
        tally.used,
        ngettext("utilisée", "utilisées", tally.used),
        Markup(" + <b>{}</b> {}").format(tally.headings, _("de titres")) if tally.headings else "",
        left,
        ngettext("laissée de côté", "laissées de côté", left),
    )
    return sums + problems_html(tally.left_out)


def problems_html(problems: Sequence[Problem]) -> Markup:
    lines = [*problems[:_LISTED], "…"] if len(problems) > _LISTED else problems
    items = join(Markup("<li>{}</li>").format(str(line)) for line in lines)
    return Markup('<ul class="rd-left-out" tabindex="0">{}</ul>').format(items) if lines else Markup()


def remembered_choices(window: Window) -> Choices:
    """For a first reading, before there is a review."""
    return Choices(remembered=window.store.setting(Setting.COLUMNS, {}), attended=True)


@dataclass
class Chosen:
    """What she has changed in the menus."""

    by_sheet: dict[str, Choice] = field(default_factory=dict)
    encoding: str = ""
    by_headings: dict[str, dict[str, str]] = field(default_factory=dict)  # for other sheets that bear them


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
        remembered = dict(remembered_choices(self._window).remembered) | self._chosen.by_headings
        return Choices(dict(self._chosen.by_sheet), remembered, attended=True, encoding=self._chosen.encoding)

    @property
    def undecided(self) -> bool:
        return any(layout.undecided for layout in self._layouts)

    def show(self, layouts: Sequence[Layout]) -> None:
        self._layouts = layouts
        widgets.replace(self.widget, [part for layout in layouts for part in self._sheet(layout)])

    def remember(self) -> None:
        """Once the reading is accepted: the next file with these headings is read the same way."""
        known = dict(self.choices.remembered)
        for layout in self._layouts:
            if layout.keys and layout.sheet in self._chosen.by_sheet and not layout.row_unsure:
                known.pop(layout.signature, None)
                settled = (index for index in layout.filled if index not in layout.doubts)
                known[layout.signature] = {str(index): layout.keys.get(index, "") for index in settled}
        with suppress(StoreError):  # she would only be asked again
            self._window.store.set_setting(Setting.COLUMNS, dict(list(known.items())[-_REMEMBERED:]))

    def _sheet(self, layout: Layout) -> list[Widget]:
        rows = [(f"{number}. {text}", number) for number, text in enumerate(layout.top_rows, 1) if text]
        label = _("Ligne des titres") + (f" ({layout.sheet})" if len(self._layouts) > 1 else "")
        titles = widgets.dropdown(label, [(_("Aucune"), 0), *rows], layout.row, "rd-title-row")
        self._window.on_change(titles, lambda row: self._choose(layout, row))
        unused = ", ".join(layout.name(index) for index in layout.unused if index not in layout.doubts)
        said = _("Colonnes non utilisées : {columns}").format(columns=unused) if unused else ""
        wide = len(layout.filled) > _IN_SIGHT  # it scrolls, and a doubtful column must be seen
        order = sorted(layout.filled, key=lambda index: wide and index not in layout.doubts)
        menus = [titles, self._encoding_menu(layout.encodings)] if len(layout.encodings) > 1 else [titles]
        if len(self._layouts) > 1:
            menus.append(self._sheet_tick(layout))
            if not layout.body:
                return [menus[-1]]
        return [
            *self._questions(layout),
            widgets.row(*menus, widgets.html(said, "rd-muted rd-grow"), classes="rd-middle"),
            widgets.row(*(self._column(layout, index) for index in order), classes="rd-columns"),
        ]

    def _sheet_tick(self, layout: Layout) -> Widget:
        def tick(wanted: bool) -> None:
            rows = [number for number in layout.lines if number > layout.row or not wanted]
            self.tick(layout, dict.fromkeys(rows, wanted))

        box = widgets.checkbox(_("Lire la feuille « {name} »").format(name=layout.sheet), bool(layout.body))
        self._window.on_change(box, tick)
        return box

    def _questions(self, layout: Layout) -> list[Widget]:
        def ask(text: str, *answers: tuple[str, Callable[[], None]]) -> Widget:
            buttons = (self._window.button(label, action, "rd-small") for label, action in answers)
            return widgets.row(
                widgets.html(text, "rd-grow"), *buttons, classes="rd-note rd-middle rd-review-question"
            )

        if layout.row_unsure:
            number = layout.row or layout.body[0] if layout.body else layout.row
            text = _("La ligne {n} contient-elle les titres des colonnes ? « {text} »")
            yes = _("Oui, ce sont les titres"), partial(self._choose, layout, number)
            no = _("Non, il n’y a pas de titres"), partial(self._choose, layout, 0)
            return [ask(text.format(n=number, text=layout.lines.get(number, "")), yes, no)]
        if layout.doubts and layout.proposals == layout.doubts:
            agree = _("Oui, c’est bien cela"), partial(self._assign, layout, layout.proposals)
            return [ask(_("Les colonnes en jaune contiennent-elles ce qui est proposé ?"), agree)]
        return [
            ask(
                _("Ligne {n} : {doubt}").format(n=number, doubt=doubt),
                (_("L’écarter"), partial(self.tick, layout, {number: False})),
                (_("La garder"), partial(self.tick, layout, {number: True})),
            )
            for number, doubt in list(layout.row_doubts.items())[:_ROWS_ASKED]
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
        self._window.on_change(menu, lambda key: self._assign(layout, {index: key}))
        cells = join(Markup('<li title="{0}">{0}</li>').format(row[index][:200]) for row in layout.first_rows)
        title = " › ".join(filter(None, (layout.band.get(index), layout.titles[index])))
        sample = widgets.html(Markup('<b title="{0}">{0}</b><ul>{1}</ul>').format(title, cells))
        state = "rd-doubtful" if doubt else "" if index in layout.keys else "rd-unused"
        return widgets.column(menu, sample, classes=state)

    def _choice(self, layout: Layout) -> Choice:
        return self._chosen.by_sheet.get(layout.sheet, Choice())

    def _remembered(self, layout: Layout) -> Mapping[str, str]:
        return self.choices.remembered.get(layout.signature, {})

    def _assign(self, layout: Layout, keys: Mapping[int, str]) -> None:
        choice = self._choice(layout)
        keys = {index: "" if key in keys.values() else key for index, key in choice.keys.items()} | dict(keys)
        if layout.row and not layout.row_unsure:
            kept = {index: key for index, key in layout.keys.items() if key not in keys.values()}
            known = (
                {index: "" for index in layout.unused if str(index) in self._remembered(layout)} | kept | keys
            )
            self._chosen.by_headings[layout.signature] = {str(index): key for index, key in known.items()}
        self._change(layout, choice._replace(keys=keys))

    def _choose(self, layout: Layout, row: int) -> None:
        self._change(layout, self._choice(layout)._replace(row=row))

    def tick(self, layout: Layout, ticks: Mapping[int, bool]) -> None:
        choice = self._choice(layout)
        self._change(layout, choice._replace(ticks={**choice.ticks, **ticks}))

    def _change(self, layout: Layout, choice: Choice) -> None:
        self._chosen.by_sheet[layout.sheet] = choice
        self._reread()


class _RowTicks:
    """Every row of the file with its tick, a page at a time."""

    def __init__(self, window: Window, menus: ColumnMenus) -> None:
        self._window, self._menus = window, menus
        self._layouts: Sequence[Layout] = ()
        self._start = 0
        self._search = widgets.text_field(_("Chercher une ligne"), classes="rd-title-row")
        window.on_change(self._search, lambda _text: self._turn(0))
        self._pages, self._boxes = widgets.row(classes="rd-middle"), widgets.column(classes="rd-row-ticks")
        self.widget = widgets.column(widgets.row(self._search, self._pages, classes="rd-middle"), self._boxes)

    def show(self, layouts: Sequence[Layout]) -> None:
        self._layouts = layouts
        widgets.show(self._search, sum(len(layout.lines) for layout in layouts) > _ROWS_A_PAGE)
        self._turn(self._start)

    def _turn(self, start: int) -> None:
        wanted = fold(self._search.value)
        rows = [
            (layout, number)
            for layout in self._layouts
            for number, text in layout.lines.items()
            if number != layout.row and (not wanted or wanted in fold(f"{number} {text}"))
        ]
        self._start = start = start if start < len(rows) else 0
        end = start + _ROWS_A_PAGE
        widgets.replace(self._boxes, [self._box(*each) for each in rows[start:end]])
        turns = [(_("Lignes précédentes"), start - _ROWS_A_PAGE), (_("Lignes suivantes"), end)]
        buttons = (
            self._window.button(label, partial(self._turn, to), "rd-small rd-repeatable")
            for label, to in turns
            if 0 <= to < len(rows)
        )
        widgets.replace(self._pages, buttons)

    def _box(self, layout: Layout, number: int) -> Widget:
        place = f"{layout.sheet}, {number}" if len(self._layouts) > 1 else number
        box = widgets.checkbox(f"{place}. {layout.lines[number]}", number not in layout.unticked)
        self._window.on_change(box, lambda ticked: self._menus.tick(layout, {number: ticked}))
        return box


class Review:
    """Its owner reads the file with `choices`, calls `show`, and does both again at each `reread`."""

    def __init__(
        self,
        window: Window,
        kind: Kind,
        name: str,
        reread: Callable[[], object],
        buttons: Sequence[Widget] = (),
        chosen: Chosen | None = None,
    ) -> None:
        """`buttons` stand before the one that accepts. `chosen` is as for `ColumnMenus`."""
        self._window, self._kind, self._name, self._reread = window, kind, name, reread
        self._menus = ColumnMenus(window, kind, self._changed, chosen)
        self._ticks = _RowTicks(window, self._menus)
        self._title, self._counts = widgets.html(classes="rd-grow"), widgets.html(classes="rd-as-read")
        self._details, self._next = widgets.html(classes="rd-as-read"), widgets.row()
        top = widgets.row(self._title, *buttons, self._next, classes="rd-middle rd-review-top")
        parts = self._menus.widget, self._counts, self._ticks.widget, self._details
        self.widget = widgets.column(top, *parts, classes="rd-sheet rd-review")

    @property
    def choices(self) -> Choices:
        return self._menus.choices

    def remember(self) -> None:
        self._menus.remember()

    def show(
        self,
        layouts: Sequence[Layout],
        tally: Tally,
        label: str,
        accept: Callable[[], object],
        *,
        remarks: str = "",
        details: str = "",
        obstacle: str = "",
    ) -> None:
        """`remarks` go above the rows and `details` below. An `obstacle` says why she cannot accept yet."""

        def accepted() -> None:
            self.remember()
            accept()

        self._menus.show(layouts)
        self._ticks.show(layouts)
        obstacle = self._awaited(layouts) or obstacle
        advice = obstacle or _("Une colonne se change dans son menu, et une ligne se décoche.")
        title = Markup("<h3>{}</h3><p class='rd-muted'>{} · {}</p>")
        widgets.set_html(self._title, title.format(_("Vérifier la lecture"), self._name, advice))
        if any(layout.body and layout.missing for layout in layouts):  # every row would be listed
            tally_text = Markup()
        else:
            tally_text = tally_html(tally)
        widgets.set_html(self._counts, tally_text + remarks)
        widgets.set_html(self._details, details)
        button = self._window.button(label, accepted, "rd-main")
        button.disabled = bool(obstacle)
        widgets.replace(self._next, [button])

    def _awaited(self, layouts: Sequence[Layout]) -> str:
        for layout in layouts:
            if layout.undecided and (layout.row_unsure or layout.doubts or layout.row_doubts):
                return _("Répondez à ce qui est en jaune.")
            if layout.undecided:
                label = self._kind.labels()[layout.missing[0]]
                return _("Indiquez quelle colonne contient « {meaning} ».").format(meaning=label)
        return ""

    def _changed(self) -> None:
        for button in self._next.children:  # it would accept the reading that she has just changed
            button.disabled = True
        self._reread()
