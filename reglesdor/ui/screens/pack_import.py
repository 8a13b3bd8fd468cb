"""An uploaded file: shown as it was read, then added, or offered in place of its earlier version."""

from collections.abc import Callable
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content import limits
from reglesdor.content.changes import changes, without_losses
from reglesdor.content.checks import listed
from reglesdor.content.editing import copy_of
from reglesdor.content.editions import edition_name, key_of
from reglesdor.content.formats.archive import write_archive
from reglesdor.content.formats.quiz import Quiz
from reglesdor.content.formats.sheet_columns import CARDS
from reglesdor.content.formats.sheet_survey import Survey
from reglesdor.content.importing import earlier_version, in_place_of, traced
from reglesdor.content.parsed_pack import Reading
from reglesdor.content.unfinished import unexplained
from reglesdor.game import Board, Card, Pack
from reglesdor.i18n import _, ngettext
from reglesdor.ui import tasks, widgets
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.screens.pack_booklet import is_word, open_word
from reglesdor.ui.screens.pack_choice import adopt_edition, adopt_finished
from reglesdor.ui.screens.pack_page import Page, bullets, counts, heading
from reglesdor.ui.screens.pack_quiz import Sorting
from reglesdor.ui.table_review import Review, remembered_choices
from reglesdor.ui.versions import changes_html
from reglesdor.ui.window import Files


def _add_edition(page: Page, name: str, pack: Pack) -> None:
    library, editions = page.window.library, page.window.library.editions
    assert pack.edition
    if editions.holds(pack):
        message = _("{edition} de « {title} » : vous l’avez déjà.")
    else:
        editions.add(write_archive(pack), name)
        current = editions.current_of(pack.id)
        if editions.is_withdrawn(key_of(pack)):
            message = _("{edition} de « {title} » : le siège l’a retirée, elle ne sera pas proposée.")
        elif current and current.edition > pack.edition:
            message = _("{edition} de « {title} » : elle est gardée, mais vous en avez une plus récente.")
        elif adopt_edition(page.window.store, library, pack):
            message = _("{edition} de « {title} » : elle est choisie pour la prochaine partie.")
        else:
            message = _("{edition} de « {title} » : choisissez-la dans Jouer, sous « Règles et cartes ».")
    page.to_list()
    page.window.notify(message.format(edition=edition_name(pack.edition), title=pack.title))


def offer(page: Page, name: str, pack: Pack) -> None:
    """`name` is that of the file which `pack` was read from."""
    window, library = page.window, page.window.library

    def keep(pack: Pack, key: str | None = None) -> None:
        key = library.save_pack(pack, key)
        adopt_finished(window.store, library, key)
        caveat = library.caveat(key)
        page.to_list()
        ready = _("« {title} » est prêt à jouer : {counts}.").format(title=pack.title, counts=counts(pack))
        window.notify(caveat or f"{ready} {unexplained(pack)}".strip())

    pack = traced(pack, library)
    if pack.edition and not pack.variant:
        _add_edition(page, name, pack)
        return
    key = earlier_version(pack, library)
    if key is None:
        keep(pack)
        return
    old = library.pack_draft(key)
    new = in_place_of(pack, old)
    remark = _("Sur cet ordinateur : {old}. Dans {name} : {new}.")
    remark = remark.format(old=counts(old), name=name, new=counts(pack))
    way_back = _("Un contenu remplacé se retrouve dans « Versions précédentes ».")
    rescued, comparison = without_losses(old, new), widgets.html()
    rescue = widgets.checkbox(_("Garder mes images et mes explications là où ce fichier n’en a pas"))
    widgets.show(rescue, rescued != new)

    columns = _("Sur cet ordinateur"), _("Dans {name}").format(name=name)
    unchanged = paragraph(_("Ce fichier ne change aucune règle ni carte."), "rd-note")

    def chosen() -> Pack:
        return rescued if rescue.value else new

    def compare(_checked: object = None) -> None:
        widgets.set_html(comparison, changes_html(changes(old, chosen()), columns) or unchanged)

    compare()
    window.on_change(rescue, compare)
    page.show(
        widgets.column(
            heading(_("Vous avez déjà « {title} »").format(title=old.title), remark),
            widgets.row(
                window.button(_("Remplacer"), lambda: keep(chosen(), key), "rd-main"),
                window.button(_("Garder les deux"), lambda: keep(copy_of(pack, library))),
                page.back(),
            ),
            rescue,
            comparison,
            widgets.html(way_back, "rd-muted"),
            classes="rd-sheet rd-pack-step",
        )
    )


_SHOWN_CARDS = 150


def import_button(page: Page, label: str = "", before: Callable[[], object] = lambda: None) -> Widget:
    def received(files: Files) -> None:
        before()
        name, data = files[0]
        if is_word(data, name):
            open_word(page, name, data, button)
        else:
            _Import(page, name, data).read(screen=button)

    button = page.window.upload(label or _("Importer un fichier"), received, max_bytes=limits.FILE)
    return button


class _Import:
    def __init__(self, page: Page, name: str, data: bytes) -> None:
        self._page, self._window, self._name, self._data = page, page.window, name, data
        self._review: Review | None = None

    def read(self, screen: Widget) -> None:
        choices = self._review.choices if self._review else remembered_choices(self._window)
        abandoned = _("{name} n’a pas été importé : vous avez quitté cet écran pendant sa lecture.")
        self._window.run(
            partial(tasks.read_upload, self._data, self._name, self._window.folder, choices),
            self._show,
            screen=screen,
            busy=_("Lecture du fichier…"),
            abandoned=abandoned.format(name=self._name),
        )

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
        return import_button(self._page, _("Importer le fichier corrigé"), self._remember)

    def _remember(self) -> None:
        if self._review:
            self._review.remember()

    def _check(self, read: Survey, found: Reading | Quiz) -> None:
        if not self._review:
            self._correction = self._corrected()
            buttons = self._page.back(), self._correction
            self._review = Review(self._window, CARDS, self._name, lambda: self.read(buttons[0]), buttons)
            self._page.show(self._review.widget)
        problems = _problems(found) if isinstance(found, Reading) else Markup()
        widgets.show(self._correction, bool(problems))
        self._review.show(
            read.layouts,
            read.tally,
            _("C’est bien lu : importer"),
            partial(self._go_on, found),
            remarks=problems + bullets(_("À savoir"), listed(found.notes), "rd-note"),
            details=_cards(found),
            obstacle=_("Changez une colonne dans son menu, ou corrigez le fichier.") if problems else "",
        )

    def _go_on(self, found: Reading | Quiz) -> None:
        if isinstance(found, Quiz):
            self._page.show(Sorting(self._page, found).widget)
        else:
            offer(self._page, self._name, found.pack)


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
