"""The content screen: the packs on this laptop, and the ways to make, bring in and send one."""

import re
from collections.abc import Callable
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content import limits
from reglesdor.content.editing import copy_of, new_pack
from reglesdor.content.formats.archive import SUFFIX, write_archive
from reglesdor.content.formats.quizzes.gift import write_gift
from reglesdor.content.library import Entry
from reglesdor.game import Pack
from reglesdor.i18n import _
from reglesdor.ui import widgets
from reglesdor.ui.office.packs.editor import Editor
from reglesdor.ui.office.packs.importing import import_button
from reglesdor.ui.office.packs.page import Page, counts, heading, rule_titles, swatches, titles_field
from reglesdor.ui.window import Window


def build(window: Window) -> Widget:
    return _Packs(window).page.widget


class _Packs:
    def __init__(self, window: Window) -> None:
        self._window, self._library = window, window.library
        self.page = Page(window, widgets.column(classes="rd-packs"), self._list, self._edit)
        self._list()

    def _list(self) -> None:
        entries = sorted(self._library.packs(drafts=True), key=lambda entry: entry.shipped)
        intro = _(
            "Saisissez vos règles, adaptez l’exemple, ou importez un classeur ou un quiz Kahoot ou Moodle."
        )
        self.page.show(
            widgets.row(
                heading(_("Vos règles et vos cartes"), intro),
                import_button(self.page),
                self._window.button(_("Nouveau contenu"), self._new, "rd-main"),
                classes="rd-middle",
            ),
            *map(self._entry, entries),
        )

    def _entry(self, entry: Entry) -> Widget:
        def button(label: str, action: Callable[[Entry], None], classes: str = "") -> Widget:
            return self._window.button(label, partial(action, entry), f"rd-small {classes}")

        actions, downloads = [], []
        if entry.problem:
            about = Markup('<p class="rd-problem">{}</p>').format(entry.problem)
        else:
            pack = self._library.pack_draft(entry.key)
            about = Markup('<p class="rd-pack-facts">{}<span>{}</span>{}</p>')
            about = about.format(swatches(pack), counts(pack), _state(entry, pack))
            if entry.shipped:
                actions.append(button(_("Copier et adapter"), self._duplicate))
            else:
                actions.append(button(_("Modifier"), lambda entry: self._edit(entry.key)))
                actions.append(button(_("Dupliquer"), self._duplicate))
            downloads.append(button(_("Classeur Excel"), self._workbook, "rd-quiet"))
            if not entry.draft:
                downloads.append(button(_("Fichier à partager"), self._archive, "rd-quiet"))
                downloads.append(button(_("GIFT pour Moodle"), self._gift, "rd-quiet"))
            downloads.insert(0, widgets.html(_("Télécharger :"), "rd-muted"))
        if entry.draft and entry.playable:
            actions.append(button(_("Abandonner le brouillon"), self._discard))
        if not entry.shipped:
            actions.append(button(_("Supprimer"), self._delete, "rd-danger"))
        return widgets.column(
            widgets.html(Markup("<h3>{}</h3>{}").format(entry.title, about)),
            widgets.row(*actions, widgets.html("", "rd-grow"), *downloads, classes="rd-middle"),
            classes="rd-sheet rd-pack",
        )

    def _new(self) -> None:
        title, titles = widgets.text_field(_("Titre du contenu"), _("Nos règles d’or")), titles_field()

        def create() -> None:
            self._edit(self._library.save_pack(new_pack(title.value, rule_titles(titles.value))))

        self.page.show(
            widgets.column(
                heading(
                    _("Nouveau contenu"), _("Copiez les titres de votre livret. Les cartes viennent ensuite.")
                ),
                title,
                titles,
                widgets.row(self._window.button(_("Créer le contenu"), create, "rd-main"), self.page.back()),
                classes="rd-sheet rd-pack-step",
            )
        )

    def _edit(self, key: str) -> None:
        self.page.show(Editor(self.page, key).widget)

    def _duplicate(self, entry: Entry) -> None:
        self._edit(self._library.save_pack(copy_of(self._library.pack_draft(entry.key))))

    def _delete(self, entry: Entry) -> None:
        question = _("Supprimer « {title} » pour de bon ? Les parties déjà jouées ne changent pas.")
        self._confirm(question, _("Oui, supprimer"), self._library.delete_pack, entry)

    def _discard(self, entry: Entry) -> None:
        question = _("Abandonner le brouillon de « {title} » et revenir à sa dernière version jouable ?")
        self._confirm(question, _("Oui, abandonner"), self._library.discard_pack_draft, entry)

    def _confirm(self, question: str, yes: str, action: Callable[[str], None], entry: Entry) -> None:
        def confirmed() -> None:
            action(entry.key)
            self._list()

        self._window.confirm(question.format(title=entry.title), yes, confirmed)

    def _download(self, entry: Entry, suffix: str, write: Callable[[Pack], bytes]) -> None:
        name = " ".join(re.sub(r'[\\/:*?"<>|]', " ", entry.title).split())[: limits.TITLE]
        self._window.download(name + suffix, write(self._library.pack_draft(entry.key)))

    def _workbook(self, entry: Entry) -> None:
        from reglesdor.content.formats.sheets.write import write_workbook

        self._download(entry, ".xlsx", write_workbook)

    def _archive(self, entry: Entry) -> None:
        self._download(entry, SUFFIX, write_archive)
        self._window.notify(_("Sur l’autre ordinateur : Contenus, puis « Importer un fichier »."))

    def _gift(self, entry: Entry) -> None:
        self._download(entry, ".gift.txt", write_gift)
        self._window.notify(
            _("Le format GIFT emporte les cartes, sans les images ni l’explication des règles.")
        )


def _state(entry: Entry, pack: Pack) -> Markup:
    if entry.draft:
        kept = _("Brouillon : on joue avec la dernière version complète")
        text, tone = (kept if entry.playable else _("Brouillon à compléter")), "rd-unfinished"
    elif pack.example:
        text, tone = _("Exemple, à faire valider ou à remplacer"), ""
    else:
        text, tone = _("Prêt à jouer"), "rd-playable"
    return Markup('<span class="rd-pack-state {}">{}</span>').format(tone, text)
