"""One game's names: entering them, correcting them, and printing the sheet to sign."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

import ipywidgets
from markupsafe import Markup

from reglesdor.attendance import records
from reglesdor.attendance.pasted import parse_people
from reglesdor.attendance.person import Person
from reglesdor.errors import UserError
from reglesdor.game.play import PLAYER_COUNTS
from reglesdor.i18n import _, formatting, ngettext
from reglesdor.store import DamagedGame, Record
from reglesdor.ui import tasks, widgets
from reglesdor.ui.office.attendance.roster import paste_field, team_heading
from reglesdor.ui.window import Window

_GAMES_A_PAGE = 100
_OLDER = "older"


def games(window: Window) -> ipywidgets.Widget:
    if not window.store.session_ids(limit=1):
        return widgets.html(
            _("Aucune partie n’est enregistrée. Les répétitions ne comptent pas."), "rd-sheet"
        )
    section = widgets.column()

    def show(limit: int, session_id: str = "") -> None:
        ids, options = window.store.session_ids(limit=limit + 1), []
        for each in ids[:limit]:
            with suppress(DamagedGame):  # the list of past games reports it
                options.append((_label(window.store.record(each)), each))
        if len(ids) > limit:
            options.append((_("Parties plus anciennes…"), _OLDER))
        picker = widgets.dropdown(_("Partie"), options, session_id, "rd-grow")

        def pick(chosen: str) -> None:
            if chosen == _OLDER:
                show(limit + _GAMES_A_PAGE, ids[limit])
            else:
                widgets.replace(section, [top, _Names(window, window.store.record(chosen)).widget])

        sheet = window.button(_("Feuille de présence (PDF)"), lambda: _print(window, picker.value), "rd-main")
        top = widgets.row(picker, sheet)
        window.on_change(picker, pick)
        if options:
            pick(picker.value)

    show(_GAMES_A_PAGE)
    return section


def _label(record: Record) -> str:
    parts = formatting.moment(record.started_at), record.site, ", ".join(record.teams)
    return " · ".join(filter(None, parts))


def _print(window: Window, session_id: str) -> None:
    name = _("feuille-de-presence-{date}.pdf").format(
        date=formatting.file_stamp(window.store.record(session_id).started_at)
    )
    window.prepare_download(name, partial(tasks.sign_in_sheet, window.folder, session_id), _("Mise en page…"))


class _Line(NamedTuple):
    seat: int | None
    name: ipywidgets.Text
    number: ipywidgets.Text

    @property
    def person(self) -> Person:
        return Person.typed(self.name.value, self.number.value)


class _Names:
    """Saved whenever a field is left."""

    def __init__(self, window: Window, record: Record) -> None:
        self._window, self._record = window, record
        self.widget = widgets.column()
        self._load()

    def _load(self) -> None:
        self._stored = records.participants(self._window.store, self._record.id)
        self._lines: list[_Line] = []
        teams = [
            widgets.column(
                widgets.html(team_heading(seat, name)),
                *self._rows(seat, max(PLAYER_COUNTS)),
                classes="rd-sheet",
            )
            for seat, name in enumerate(self._record.teams)
        ]
        title = widgets.html(Markup("<h3 class='rd-people-team'>{}</h3>").format(_("Présents sans équipe")))
        spare = 1 + sum(each.seat is None for each in self._stored)
        self._others = widgets.column(title, *self._rows(None, spare), classes="rd-sheet")
        pasted = paste_field()
        pasted.rows = 3
        add = self._window.button(_("Ajouter aux présents"), lambda: self._add(pasted.value), "rd-small")
        paste = widgets.column(pasted, widgets.row(add), classes="rd-sheet")
        self._status = widgets.html(classes="rd-muted")
        self._show_count()
        widgets.replace(
            self.widget, [self._status, widgets.row(*teams, self._others, paste, classes="rd-people-grid")]
        )

    def _rows(self, seat: int | None, count: int) -> list[ipywidgets.Box]:
        present = [each.person for each in self._stored if each.seat == seat]
        return [self._row(seat, person) for person in (*present, *[Person("")] * (count - len(present)))]

    def _row(self, seat: int | None, person: Person) -> ipywidgets.Box:
        name, number = (
            widgets.text_field(label, value, placeholder=label, continuous_update=False)
            for label, value in ((_("Nom"), person.name), (_("Matricule"), person.staff_number))
        )
        for field in (name, number):
            self._window.on_change(field, lambda _value: self._save())
        self._lines.append(_Line(seat, name, number))
        return widgets.row(name, number, classes="rd-people-line")

    def _typed(self, seat: int | None) -> list[Person]:
        return [line.person for line in self._lines if line.seat == seat and str(line.person)]

    def _add(self, text: str) -> None:
        if not (pasted := parse_people(text)):
            raise UserError(_("Collez d’abord une liste de noms."))
        there = {(line.person.words, line.person.number) for line in self._lines}
        if self._save(*(person for person in pasted if (person.words, person.number) not in there)):
            self._load()

    def _save(self, *newcomers: Person) -> bool:
        store, session_id = self._window.store, self._record.id
        if records.participants(store, session_id) != self._stored:  # saving could bring an erased name back
            self._load()
            raise UserError(_("Ces noms viennent d’être modifiés ailleurs. Refaites votre correction."))
        try:
            teams = [self._typed(seat) for seat in range(len(self._record.teams))]
            records.set_participants(store, session_id, teams, [*self._typed(None), *newcomers])
        except UserError as error:
            problem = _("Pas encore enregistré. {problem}").format(problem=error)
            widgets.set_html(
                self._status, Markup("<p class='rd-problem' role='alert'>{}</p>").format(problem)
            )
            return False
        self._stored = records.participants(store, session_id)
        self._show_count()
        if str(self._lines[-1].person):
            self._others.children += (self._row(None, Person("")),)
        return True

    def _show_count(self) -> None:
        count = len(self._stored)
        saved = ngettext("{n} personne enregistrée.", "{n} personnes enregistrées.", count).format(n=count)
        advice = _("Ajoutez un retardataire sur une ligne vide ; videz la ligne d’un absent.")
        widgets.set_html(self._status, Markup("<p role='status'><b>{}</b> {}</p>").format(saved, advice))
