"""The results screen: the report on this laptop's games, added exports and the shared folder. No pandas."""

from collections.abc import Callable
from concurrent.futures import Future
from datetime import date
from functools import partial
from weakref import WeakKeyDictionary

from ipywidgets import Dropdown, Widget
from markupsafe import Markup

from reglesdor.files.kept_files import KeptFile
from reglesdor.i18n import _, formatting, ngettext
from reglesdor.jobs import Worker
from reglesdor.results.added_files import bundled, shelf
from reglesdor.results.screen_jobs import Overview, Query, Reading, merged_workbook, overview
from reglesdor.sharing.folders import shared_folder
from reglesdor.store import Setting
from reglesdor.ui import widgets
from reglesdor.ui.window import Files, Window

_ALL = object()  # not None, for which ipywidgets would leave the menu blank
_LISTED = 8
_SUGGESTED = 2  # the next ones come as these are settled; the report lists them all
# Laying out forty sites' tables, far below the first page, would delay it.
_ONLY_WHAT_SHOWS = "section:not(.first) { content-visibility: auto; contain-intrinsic-size: auto 40rem; }"


# What a window keeps when another tab is opened.
_filters: WeakKeyDictionary[Window, dict[str, str]] = WeakKeyDictionary()


def build(window: Window) -> Widget:
    if window in _filters:
        return _Screen(window).root
    warning = Markup("<h2>{}</h2><p class='rd-note'>{}</p>").format(
        _("Résultats"),
        _("Le rapport cite les règles, les cartes et leurs réponses : ne le projetez pas avant une partie."),
    )
    page = widgets.column(classes="rd-analysis-page")
    show = window.button(
        _("Afficher le rapport"), lambda: widgets.replace(page, [_Screen(window).root]), "rd-main"
    )
    page.children = [
        widgets.column(widgets.html(warning), widgets.row(show), classes="rd-sheet rd-analysis-warning")
    ]
    return page


class _Screen:
    def __init__(self, window: Window) -> None:
        self.window = window
        self.filters = _filters.setdefault(window, {})
        self.shelf = shelf(window.folder)
        self.site_names: dict[str, str] = window.store.setting(Setting.SITE_NAMES, {})
        self.reading: Reading | None = None  # until the games and the files are read
        self.laid_out: object = None  # what the side panel was last built from
        self.shared = shared_folder(window.store)
        self.html = self.scope = ""
        self.menus: dict[str, Dropdown] = {}
        self.sharing, self.files, self.choices, self.tools = (widgets.column() for _part in range(4))
        self.fold = window.folded(_("Réunir des sites"), self.tools, classes="rd-hidden")
        self.downloads = widgets.row()
        self.report = widgets.html(_("Analyse des séances…"), "rd-report")
        upload = window.upload(
            _("Ajouter des exports…"), self.add, accept=".xlsx,.csv,.zip,.ods", multiple=True
        )
        side = widgets.column(
            self.sharing, self.choices, self.fold, upload, self.files, classes="rd-analysis-side"
        )
        self.root = widgets.row(
            side, widgets.column(self.downloads, self.report, classes="rd-grow"), classes="rd-analysis"
        )
        self.worker = Worker()
        self.workbook: Future[bytes] | None = None  # the latest one asked for
        self.root.observe(lambda _closed: self.close(), "comm")
        self.read_again()

    def close(self) -> None:
        """A workbook that is being written still arrives."""
        if self.workbook:
            self.workbook.add_done_callback(lambda _done: self.worker.close())
        else:
            self.worker.close()

    def query(self) -> Query:
        return Query(self.window.folder, self.shared, self.reading, self.site_names, dict(self.filters))

    def refresh(self) -> None:
        self.root.add_class("rd-outdated")
        self.window.run(
            partial(overview, self.query()),
            self.show,
            screen=self.root,
            failed=self.fail,
            busy="" if self.reading else _("Analyse des séances…"),
            runner=self.worker.start,
        )

    def fail(self, message: str) -> None:
        self.laid_out = None
        self.root.remove_class("rd-outdated")
        if not self.reading:
            widgets.replace(self.sharing, [])
        widgets.replace(self.downloads, [self.window.button(_("Réessayer"), self.refresh, "rd-main")])
        widgets.set_html(self.report, Markup("<p class='rd-problem' role='alert'>{}</p>").format(message))

    def show(self, view: Overview) -> None:
        self.reading, self.html, self.scope = view.reading, view.html, view.scope
        self.filters = _filters[self.window] = dict(view.filters)
        anything = bool(view.games or view.silent or view.reading.unreached)
        # A change of filter leaves the panel alone: the menu in use keeps the keyboard.
        if self.laid_out != (basis := (view.reading, self.site_names)):
            self.laid_out = basis
            widgets.replace(self.sharing, self.about_sharing())
            widgets.replace(self.files, self.about_files())
            widgets.replace(self.choices, self.about_choices(view) if anything else [])
            widgets.replace(self.tools, self.site_tools(view.options["site"]))
            widgets.show(self.fold, bool(self.tools.children))
            widgets.replace(self.downloads, self.download_buttons(view) if anything else [])
        lazy = self.html.replace("</style>", _ONLY_WHAT_SHOWS + "</style>", 1)
        frame = Markup('<iframe sandbox title="{}" srcdoc="{}"></iframe>').format(_("Rapport"), lazy)
        empty = Markup("<div><h2>{}</h2><p>{}</p></div>").format(
            _("Aucune séance à analyser."),
            _("Jouez une partie, ou ajoutez les exports d’autres ordinateurs : le rapport s’affichera ici."),
        )
        widgets.set_html(self.report, frame if anything else empty)
        self.root.remove_class("rd-outdated")

    def about_sharing(self) -> list[Widget]:
        if not self.shared:
            return []
        if not self.reading:
            return [widgets.html(_("Lecture du dossier partagé…"), "rd-muted rd-analysis-shared")]
        again = self.window.button(_("Actualiser"), self.read_again, "rd-small")
        if self.reading.unreached:
            text = Markup("<div role='alert'><b>{}</b> {}<small>{}</small></div>").format(
                self.reading.unreached,
                _("Seules les séances de cet ordinateur et des fichiers ajoutés sont comptées."),
                self.shared,
            )
            return [widgets.html(text, "rd-problem"), again]
        moment = formatting.moment(self.reading.at).replace(" ", "\u00a0")
        read = _("Dossier partagé lu le {moment}.").format(moment=moment)
        return [
            widgets.row(widgets.html(read, "rd-muted rd-grow"), again, classes="rd-middle rd-analysis-shared")
        ]

    def about_files(self) -> list[Widget]:
        problems, refused = (self.reading.problems, self.reading.refused) if self.reading else ([], set())
        files = sorted(self.shelf.files(), key=lambda file: file.name not in refused)
        parts: list[Widget] = []
        if files:
            used, unused = len(files) - len(refused), sum(file.name in refused for file in files)
            added = ngettext("{n} fichier ajouté", "{n} fichiers ajoutés", used)
            turned_down = ngettext("{n} fichier refusé", "{n} fichiers refusés", unused)
            counts = [text.format(n=n) for text, n in ((added, used), (turned_down, unused)) if n]
            waiting = ngettext("Lecture de {n} fichier…", "Lecture de {n} fichiers…", used).format(n=used)
            parts.append(widgets.html(", ".join(counts) if self.reading else waiting, "rd-muted"))
            rows = [self.file_row(file, file.name in refused) for file in files]
            parts.append(widgets.column(*rows, classes="rd-analysis-files"))
        if problems:
            lines = [Markup("<li><b>{}</b> {}</li>").format(*problem) for problem in problems[:_LISTED]]
            if len(problems) > _LISTED:
                lines.append(Markup("<li>{}</li>").format(_("La liste complète est à la fin du rapport.")))
            listing = Markup("{}<ul>{}</ul>").format(_("Ce qui n’a pas été utilisé"), Markup().join(lines))
            parts.append(widgets.html(listing, "rd-problem"))
        return parts

    def file_row(self, file: KeptFile, refused: bool) -> Widget:
        mark = Markup("<b>{}</b> ").format(_("Refusé")) if refused else ""
        name = widgets.html(Markup("{}{}").format(mark, file.name), "rd-grow")
        remove = self.window.button(_("Retirer"), partial(self.remove, file), "rd-small rd-quiet")
        return widgets.row(name, remove, classes="rd-middle")

    def about_choices(self, view: Overview) -> list[Widget]:
        def choice(name: str, label: str, everything: str, classes: str = "") -> Widget:
            options: list[tuple[str, object]] = [(everything, _ALL)]
            for shown, value in view.options[name]:
                silent = name == "site" and value in view.silent
                options.append((_("{site} (aucune séance)").format(site=shown) if silent else shown, value))
            menu = widgets.dropdown(label, options, self.filters.get(name), classes)
            self.window.on_change(menu, partial(self.filter, name))
            self.menus[name] = menu
            return menu

        period = widgets.row(
            choice("since", _("Depuis"), _("le début"), "rd-grow"),
            choice("until", _("Jusqu’à"), _("la fin"), "rd-grow"),
        )
        menus = [choice(name, label, _("Tous")) for name, label in _name_filters()]
        return [period, *menus, *self.suggestions(view.similar)]

    def suggestions(self, similar: dict[str, str]) -> list[Widget]:
        text = _("« {old} » est peut-être « {new} ».")
        return [
            widgets.row(
                widgets.html(text.format(old=old, new=new), "rd-grow"),
                self.window.button(_("Réunir"), partial(self.join, old, new), "rd-small"),
                classes="rd-note rd-middle",
            )
            for old, new in list(similar.items())[:_SUGGESTED]
        ]

    def site_tools(self, sites: list[tuple[str, str]]) -> list[Widget]:
        parts: list[Widget] = []
        if len(sites) > 1:
            options = [("—", None), *sites]
            old, new = (
                widgets.dropdown(_("Compter les séances de"), options),
                widgets.dropdown(_("avec celles de"), options),
            )
            join = self.window.button(
                _("Réunir ces sites"), lambda: self.join(old.value, new.value), "rd-small"
            )
            parts += [old, new, join]
        for spelling, name in self.site_names.items():
            undo = self.window.button(_("Séparer"), partial(self.separate, spelling), "rd-small rd-quiet")
            text = widgets.html(f"{spelling or '—'} → {name or '—'}", "rd-muted rd-grow")
            parts.append(widgets.row(text, undo, classes="rd-middle"))
        return parts

    def download_buttons(self, view: Overview) -> list[Widget]:
        buttons = [self.window.button(_("Télécharger le rapport"), self.download_report, "rd-main")]
        if view.games:
            buttons.append(self.window.button(_("Télécharger les données (Excel)"), self.download_workbook))
        return buttons

    def add(self, files: Files) -> None:
        before = self.shelf.files()
        try:
            added = [self.shelf.add(name, data) for name, data in bundled(files)]
        finally:  # those that came before a full disk are kept
            self.read_again()
        if known := [file.name for file in added if file in before]:
            self.window.notify(_("Déjà dans la liste : {names}.").format(names=", ".join(known[:_LISTED])))

    def remove(self, file: KeptFile) -> None:
        self.shelf.remove(file.key)
        self.read_again()

    def read_again(self) -> None:
        self.reading = self.laid_out = None
        widgets.replace(self.sharing, self.about_sharing())
        widgets.replace(self.files, self.about_files())
        self.refresh()

    def filter(self, name: str, value: object) -> None:
        if isinstance(value, str):
            self.filters[name] = value
        else:
            self.filters.pop(name, None)
        since, until = self.filters.get("since"), self.filters.get("until")
        if since and until and until < since:  # the other end follows, and its menu calls back here
            self.menus["until" if name == "since" else "since"].value = value
            return
        self.refresh()

    def join(self, old: str | None, new: str | None) -> None:
        if old is None or new is None or old == new:
            self.window.notify(_("Choisissez deux sites différents."))
            return
        names = {spelling: new if name == old else name for spelling, name in self.site_names.items()}
        if self.filters.get("site") == old:
            self.filters["site"] = new
        self.rename(names | {old: new})

    def separate(self, spelling: str) -> None:
        self.rename({old: new for old, new in self.site_names.items() if old != spelling})

    def rename(self, names: dict[str, str]) -> None:
        self.window.store.set_setting(Setting.SITE_NAMES, names)
        self.site_names = names
        self.refresh()

    def download_report(self) -> None:
        self.window.download(_("rapport-{day}.html").format(day=date.today()), self.html.encode())

    def download_workbook(self) -> None:
        """The worker writes it, since it holds the very games that the report shows."""
        if self.workbook and not self.workbook.done():
            return

        def start(task: Callable[[], bytes]) -> Future[bytes]:
            self.workbook = self.worker.start(task)
            return self.workbook

        name = _("resultats-fusionnes-{day}.xlsx").format(day=date.today())
        task = partial(merged_workbook, self.query(), self.scope)
        self.window.prepare_download(name, task, _("Préparation du classeur…"), start)


def _name_filters() -> list[tuple[str, str]]:
    return [("site", _("Site")), ("trainer", _("Animateur")), ("pack", _("Contenu"))]
