"""An uploaded file. A table is shown as it was read, for the trainer to check, before anything is saved."""

from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content import limits
from reglesdor.content.formats.quizzes.quiz import Quiz
from reglesdor.content.formats.sheets.columns import CARDS
from reglesdor.content.formats.sheets.survey import Survey
from reglesdor.content.parsed_pack import Reading
from reglesdor.content.problems import listed
from reglesdor.game import Board, Card
from reglesdor.i18n import _, ngettext
from reglesdor.ui import tasks, widgets
from reglesdor.ui.markup import join
from reglesdor.ui.office.packs import replacing
from reglesdor.ui.office.packs.page import Page, bullets, heading
from reglesdor.ui.office.packs.quiz_sorting import Sorting
from reglesdor.ui.reading_check import ColumnMenus, tally_html
from reglesdor.ui.window import Files

_SHOWN_CARDS = 150


def import_button(page: Page, label: str = "") -> Widget:
    def received(files: Files) -> None:
        _Import(page, *files[0]).read(screen=button)

    button = page.window.upload(label or _("Importer un fichier"), received, max_bytes=limits.FILE)
    return button


class _Import:
    def __init__(self, page: Page, name: str, data: bytes) -> None:
        self._page, self._window, self._name, self._data = page, page.window, name, data
        self._menus = ColumnMenus(page.window, CARDS, self._reread)
        self._accept: Widget | None = None

    def read(self, screen: Widget) -> None:
        abandoned = _("{name} n’a pas été importé : vous avez quitté cet écran pendant sa lecture.")
        self._window.run(
            partial(tasks.read_upload, self._data, self._name, self._window.folder, self._menus.choices),
            self._show,
            screen=screen,
            busy=_("Lecture du fichier…"),
            abandoned=abandoned.format(name=self._name),
        )

    def _reread(self) -> None:
        if self._accept:  # it would import the reading that she has just changed
            self._accept.disabled = True
        self.read(screen=self._menus.widget)

    def _show(self, read: Survey) -> None:
        found = read.found
        if isinstance(found, Board):
            self._window.library.save_board(found)
            self._window.notify(_("C’est un plateau : vous le trouverez dans l’écran Plateaux."))
        elif read.layouts:
            self._check(read, found)
        elif isinstance(found, Reading) and found.problems:
            title = _("{name} n’a pas été importé").format(name=self._name)
            top = heading(title, _("Vos contenus n’ont pas changé."))
            buttons = widgets.row(self._corrected(), self._page.back())
            self._page.show(
                widgets.column(top, buttons, widgets.html(_problems(found)), classes="rd-sheet rd-pack-step")
            )
        else:
            self._go_on(found)

    def _corrected(self) -> Widget:
        return import_button(self._page, _("Importer le fichier corrigé"))

    def _check(self, read: Survey, found: Reading | Quiz) -> None:
        self._menus.show(read.layouts)
        problems = _problems(found) if isinstance(found, Reading) else Markup()
        self._accept = self._window.button(
            _("C’est bien lu : importer"), partial(self._go_on, found), "rd-main"
        )
        self._accept.disabled = bool(problems) or self._menus.undecided
        if self._menus.undecided:
            advice = _("Dites ce que contient chaque colonne en jaune.")
        elif problems:
            advice = _("Changez une colonne dans son menu, ou corrigez le fichier.")
        else:
            advice = _("Rien n’est encore importé. Une colonne se change dans son menu.")
        top = widgets.row(
            heading(_("Vérifier la lecture"), f"{self._name} · {advice}"),
            self._page.back(),
            *([self._corrected()] if problems else []),
            self._accept,
            classes="rd-middle",
        )
        notes = bullets(_("À savoir"), listed(found.notes), "rd-note")
        result = widgets.html(tally_html(read.tally) + problems + notes + _cards(found), "rd-as-read")
        self._page.show(top, widgets.column(self._menus.widget, result, classes="rd-sheet"))

    def _go_on(self, found: Reading | Quiz) -> None:
        self._menus.remember()
        if isinstance(found, Quiz):
            self._page.show(Sorting(self._page, found).widget)
        else:
            replacing.offer(self._page, self._name, found.pack)


def _problems(reading: Reading) -> Markup:
    count = len(set(reading.problems))
    title = ngettext("{n} problème à corriger", "{n} problèmes à corriger", count).format(n=count)
    return bullets(title, listed(reading.problems), "rd-problem")


def _cards(found: Reading | Quiz) -> Markup:
    def row(rule: str, card: Card) -> Markup:
        others = " · ".join(choice for choice in card.choices if choice != card.answer)
        cells = rule, card.question, card.answer, others or _("Question ouverte")
        return Markup("<tr><td>{}</td><td>{}</td><td><b>{}</b></td><td>{}</td></tr>").format(
            *(cell[:300] for cell in cells)
        )

    if isinstance(found, Quiz):
        cards = [(each.category or "—", each.card) for each in found.questions]
    else:
        cards = [(f"{rule.number}. {rule.title}", card) for rule in found.pack.rules for card in rule.cards]
    if not cards:
        return Markup()
    titles = _("Règle"), _("Question"), _("Bonne réponse"), _("Autres choix")
    head = join(Markup("<th>{}</th>").format(title) for title in titles)
    body = join(row(*each) for each in cards[:_SHOWN_CARDS])
    more = Markup("<p>…</p>") if len(cards) > _SHOWN_CARDS else ""
    return Markup('<table class="rd-table"><tr>{}</tr>{}</table>').format(head, body) + more
