"""« Présences »: each game's names and its sheet to sign. No name is read before the notice is answered."""

from contextlib import suppress
from functools import partial

import ipywidgets
from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.game import Kind
from reglesdor.i18n import _, labels, ngettext
from reglesdor.offscreen import check_attendance
from reglesdor.people import records
from reglesdor.store import DamagedGame, Record
from reglesdor.ui import exports, tasks, widgets
from reglesdor.ui.background import sync_soon
from reglesdor.ui.screens import erasing
from reglesdor.ui.screens.completions import CompletionImport
from reglesdor.ui.screens.people_table import PeopleTable
from reglesdor.ui.screens.roster import privacy_notice
from reglesdor.ui.screens.staff_check import StaffCheck
from reglesdor.ui.window import Window

_GAMES_A_PAGE = 100
_OLDER = "older"


def open_names(window: Window, session_id: str) -> None:
    """« Présences », which shows this game first once its notice is answered."""
    window.remember(names=session_id)
    window.open_tab("attendance")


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
                names = Names(window, window.store.record(chosen))
                sheet = window.button(_("Feuille de présence (PDF)"), names.print_sheet, "rd-main")
                widgets.replace(top, [picker, sheet])
                widgets.replace(section, [top, names.widget])

        top = widgets.row(picker)
        window.on_change(picker, pick)
        if options:
            pick(picker.value)

    asked = window.recall("names")
    window.remember(names=None)
    ids = window.store.session_ids() if asked else []
    show(_GAMES_A_PAGE * (1 + (ids.index(asked) // _GAMES_A_PAGE if asked in ids else 0)), asked)
    return section


def _label(record: Record) -> str:
    kind = "" if record.setup.kind == Kind.SCREEN else _(labels.KINDS[record.setup.kind])
    parts = record.when, record.site, kind, ", ".join(record.teams)
    return " · ".join(filter(None, parts))


class Names:
    """Saved whenever a field is left."""

    def __init__(self, window: Window, record: Record) -> None:
        self._window, self._record = window, record
        self.widget = widgets.column(classes="rd-sheet")
        self._load()

    def all_saved(self) -> bool:
        """Takes in what was pasted. If somebody on the screen is still not stored, the trainer is told."""
        if not self._table.take_paste():
            return False
        if self._unsaved:
            raise UserError(self._unsaved)
        return True

    def print_sheet(self) -> None:
        if not self.all_saved():
            return
        name = _("feuille-de-presence-{date}.pdf").format(date=exports.file_stamp(self._record))
        task = partial(tasks.sign_in_sheet, self._window.folder, self._record.id)
        self._window.prepare_download(name, task, _("Mise en page…"))

    def _load(self) -> None:
        self._stored = records.participants(self._window.store, self._record.id)
        teams = self._record.teams if self._record.setup.kind == Kind.SCREEN else ()
        self._table = PeopleTable(self._window, self._stored, teams, self._save, self._record.site)
        self._status = widgets.html()
        widgets.replace(self.widget, [self._status, self._table.widget])
        self._show_count()

    def _save(self) -> None:
        store, session_id = self._window.store, self._record.id
        if records.participants(store, session_id) != self._stored:  # saving could bring an erased name back
            self._load()
            raise UserError(_("Ces noms viennent d’être modifiés ailleurs. Refaites votre correction."))
        try:
            present, seats = self._table.present, (*range(len(self._record.teams)), None)
            *teams, onlookers = ([each.person for each in present if each.seat == seat] for seat in seats)
            check_attendance(self._record.setup.kind, store.record(session_id).players, len(present))
            records.set_participants(store, session_id, teams, onlookers)
        except UserError as error:
            self._unsaved = _("Pas encore enregistré. {problem}").format(problem=error)
            widgets.set_html(
                self._status, Markup("<p class='rd-problem' role='alert'>{}</p>").format(self._unsaved)
            )
            return
        self._stored = records.participants(store, session_id)
        sync_soon(self._window)
        self._show_count()

    def _show_count(self) -> None:
        self._unsaved = ""  # or else why not
        count = len(self._stored)
        saved = ngettext("{n} personne enregistrée.", "{n} personnes enregistrées.", count).format(n=count)
        advice = _("Chaque ligne est enregistrée dès que vous la quittez.")
        widgets.set_html(self._status, Markup("<p class='rd-muted'>{} {}</p>").format(saved, advice))


def build(window: Window) -> Widget:
    screen = widgets.column(classes="rd-attendance")

    def title() -> Widget:
        return widgets.html(Markup("<h2>{}</h2>").format(_("Présences")))

    def conceal() -> None:
        notice = privacy_notice(window, reveal)
        widgets.replace(screen, [widgets.column(title(), notice, classes="rd-sheet rd-people-gate")])

    def reveal() -> None:
        names, check = widgets.column(games(window)), StaffCheck(window)

        def changed() -> None:
            widgets.replace(names, [games(window)])
            check.refresh()
            sync_soon(window)

        at_head_office = not window.store.session_ids(limit=1)
        warning = widgets.html(_("Ne projetez pas cette page."), "rd-grow rd-people-warning")
        hide = window.button(_("Masquer les noms"), conceal, "rd-small rd-danger")
        widgets.replace(
            screen,
            [
                widgets.row(title(), warning, hide, classes="rd-middle"),
                names,
                window.folded(_("Export et absents"), check.widget, opened=at_head_office),
                window.folded(_("Rappels à distance"), CompletionImport(window, changed).widget),
                window.folded(_("Effacement"), erasing.section(window, changed)),
            ],
        )

    conceal()
    return screen
