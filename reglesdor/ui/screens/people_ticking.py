"""Two lists of people to tick: those already met at a site, and the lines of a paste that is in doubt."""

from collections.abc import Callable, Sequence
from functools import partial

from ipywidgets import Box, Checkbox, Text
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.files.choices import Choice
from reglesdor.i18n import _, ngettext
from reglesdor.people.pasted_list import PARTICIPANTS, is_table, read_lines, read_table
from reglesdor.people.person import Person
from reglesdor.text import fold
from reglesdor.ui import widgets
from reglesdor.ui.markup import prose
from reglesdor.ui.table_review import Chosen, Review, problems_html
from reglesdor.ui.window import Window

_OFFERED = 60


def person_fields(person: Person) -> list[Text]:
    values = {
        _("Nom"): person.name,
        _("Matricule"): person.staff_number,
        _("Employeur ou statut"): person.employer,
    }
    return [
        widgets.text_field(label, value, placeholder=label, continuous_update=False)
        for label, value in values.items()
    ]


class AlreadyMet:
    """Calls `on_tick` with a person, and whether she is there today."""

    def __init__(
        self, window: Window, site: str, met: Sequence[Person], on_tick: Callable[[Person, bool], object]
    ) -> None:
        self._window, self._met, self._on_tick = window, met, on_tick
        self._present: set[Person] = set()
        self._boxes: dict[Person, Checkbox] = {}
        self._list, self._more = widgets.column(classes="rd-people-met"), widgets.html(classes="rd-muted")
        label = _("Déjà venus : {site}").format(site=site) if site.strip() else _("Déjà venus")
        search = widgets.text_field(label, placeholder=_("Chercher un nom…"))
        window.on_change(search, self._search)
        self.widget = widgets.column(search, self._list, self._more)
        self._search("")

    def show(self, present: Sequence[Person]) -> None:
        self._present = set(present)
        for person, box in self._boxes.items():
            box.value = person in self._present

    def _search(self, typed: str) -> None:
        wanted = fold(typed).split()
        found = [each for each in self._met if all(word in fold(_described(each)) for word in wanted)]
        self._boxes = {each: self._boxes.get(each) or self._box(each) for each in found[:_OFFERED]}
        widgets.replace(self._list, self._boxes.values())
        more = _("{shown} sur {n} : cherchez un nom pour voir les autres.").format(
            shown=_OFFERED, n=len(found)
        )
        widgets.set_html(self._more, more if found else _("Personne ne correspond à cette recherche."))
        widgets.show(self._more, not 0 < len(found) <= _OFFERED)

    def _box(self, person: Person) -> Checkbox:
        def ticked(there: bool) -> None:
            if there != (person in self._present):
                self._on_tick(person, there)

        box = widgets.checkbox(_described(person), person in self._present)
        self._window.on_change(box, ticked)
        return box


def _described(person: Person) -> str:
    return " · ".join(filter(None, (str(person), person.employer)))


OnEnd = Callable[[list[Person] | None], object]  # given those whom she ticked, or None if she goes back


def review_paste(window: Window, text: str, on_end: OnEnd) -> Box:
    review = (_RowsReview if is_table(text) else _LinesReview)(window, text, on_end)
    return widgets.column(review.widget, classes="rd-people-review")


class _RowsReview:
    def __init__(self, window: Window, text: str, on_end: OnEnd) -> None:
        self._text, self._on_end, self._chosen = text, on_end, Chosen()
        buttons = [
            window.button(_("Revenir au texte"), partial(on_end, None), "rd-small rd-quiet"),
            window.button(_("Tout cocher"), self._tick_all, "rd-small"),
        ]
        self._review = Review(
            window, PARTICIPANTS, _("Cochez les présents"), self._read, buttons, self._chosen
        )
        self.widget = self._review.widget
        self._read()

    def _read(self) -> None:
        rows = self._rows = read_table(self._text, self._review.choices)
        obstacle = "" if rows.ticked else _("Aucune ligne n’est retenue.")
        self._review.show(
            [rows.layout],
            rows.tally,
            _("Ajouter les lignes cochées"),
            self._accept,
            remarks=problems_html(rows.unread),
            obstacle=obstacle,
        )

    def _tick_all(self) -> None:
        layout, choice = self._rows.layout, self._chosen.by_sheet.get("", Choice())
        ticks = {number: True for number in layout.lines if number > layout.row}
        self._chosen.by_sheet[""] = choice._replace(ticks=ticks)
        self._read()

    def _accept(self) -> None:
        if self.widget.comm:  # or else this is a second click
            self._on_end(self._rows.people)


class _LinesReview:
    """Every line, unticked, in fields that she can correct."""

    def __init__(self, window: Window, text: str, on_end: OnEnd) -> None:
        self._on_end, self._count = on_end, widgets.html(classes="rd-grow")
        self._lines = {
            widgets.checkbox(_("Présent : {name}").format(name=person)): person_fields(person)
            for person, _plain in read_lines(text)
        }
        for tick in self._lines:
            window.on_change(tick, lambda _ticked: self._show_count())
        lines = (widgets.row(tick, *fields, classes="rd-people-line") for tick, fields in self._lines.items())
        advice = _(
            "Ce texte contient peut-être autre chose que des noms. "
            "Cochez les présents, et corrigez au besoin."
        )
        self.widget = widgets.column(
            widgets.html(Markup("<b>{}</b> {}").format(prose(_("Qui est là ?")), advice)),
            widgets.column(*lines, classes="rd-people-ticks"),
            widgets.row(
                window.button(_("Ajouter les lignes cochées"), self._accept, "rd-main"),
                window.button(_("Tout cocher"), partial(self._tick_all, True), "rd-small"),
                window.button(_("Tout décocher"), partial(self._tick_all, False), "rd-small"),
                self._count,
                window.button(_("Revenir au texte"), partial(on_end, None), "rd-small rd-quiet"),
                classes="rd-middle",
            ),
        )
        self._show_count()

    def _tick_all(self, ticked: bool) -> None:
        for tick in self._lines:
            tick.value = ticked

    def _show_count(self) -> None:
        ticked = sum(tick.value for tick in self._lines)
        said = ngettext("{n} ligne cochée sur {total}", "{n} lignes cochées sur {total}", ticked)
        widgets.set_html(self._count, said.format(n=ticked, total=len(self._lines)))

    def _accept(self) -> None:
        if not self.widget.comm:  # a second click
            return
        ticked = [fields for tick, fields in self._lines.items() if tick.value]
        if not ticked:
            raise UserError(_("Cochez au moins une ligne, ou revenez au texte."))
        self._on_end([Person.typed(*(field.value for field in fields)) for fields in ticked])
