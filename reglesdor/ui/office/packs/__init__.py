"""The content screen: the packs on this laptop, and the ways to make, bring in and send one."""

import re
from collections.abc import Callable
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content import limits
from reglesdor.content.booklet import holds_whole_rules
from reglesdor.content.editing import bring_back_pack, copy_of, new_pack, unused_title
from reglesdor.content.formats.archive import SUFFIX, read_draft, write_archive
from reglesdor.content.formats.quizzes.gift import write_gift
from reglesdor.content.library import Entry
from reglesdor.content.unfinished import unexplained
from reglesdor.content.versions import Version
from reglesdor.game import Pack
from reglesdor.i18n import _
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.office.packs.editor import Editor
from reglesdor.ui.office.packs.importing import import_button
from reglesdor.ui.office.packs.page import Page, badge, counts, heading, rule_titles, swatches, titles_field
from reglesdor.ui.office.packs.pasting import Review, paste
from reglesdor.ui.versions import versions_sheet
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
        earlier = self._window.button(_("Versions précédentes"), self._versions, "rd-small rd-quiet")
        widgets.show(earlier, bool(self._library.pack_versions()))
        self.page.show(
            widgets.row(
                heading(_("Vos règles et vos cartes"), intro),
                earlier,
                import_button(self.page),
                self._window.button(_("Nouveau contenu"), self._new, "rd-main"),
                classes="rd-middle",
            ),
            *map(self._entry, entries),
        )

    def _versions(self) -> None:
        def describe(version: Version) -> tuple[str, str]:
            pack = read_draft(*version.read())
            return pack.title, counts(pack)

        def bring_back(version: Version) -> None:
            pack = self._library.pack_draft(bring_back_pack(self._library, version))
            self._list()
            self._window.notify(_("« {title} » est rétabli.").format(title=pack.title or _("Sans titre")))

        versions = self._library.pack_versions()
        self.page.show(versions_sheet(self._window, versions, describe, bring_back, self.page.back()))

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
            warnings = filter(None, (self._library.caveat(entry.key), unexplained(pack)))
            about += join(paragraph(text, "rd-note") for text in warnings)
            if entry.shipped:
                actions.append(button(_("Copier et adapter"), self._duplicate))
            else:
                actions.append(button(_("Modifier"), lambda entry: self._edit(entry.key)))
                actions.append(button(_("Dupliquer"), self._duplicate))
            downloads.append(button(_("Classeur Excel"), self._workbook, "rd-quiet"))
            if entry.playable:
                downloads.append(button(_("Fichier à partager"), self._archive, "rd-quiet"))
                downloads.append(button(_("GIFT pour Moodle"), self._gift, "rd-quiet"))
            downloads.insert(0, widgets.html(_("Télécharger :"), "rd-muted"))
        if entry.draft and entry.playable:
            actions.append(button(_("Abandonner le brouillon"), self._discard))
        if not entry.shipped:
            actions.append(button(_("Supprimer"), self._delete, "rd-danger"))
        return widgets.column(
            widgets.html(Markup("<h3>{}</h3>{}").format(entry.title, about)),
            widgets.row(
                *actions, widgets.row(*downloads, classes="rd-middle rd-pack-downloads"), classes="rd-middle"
            ),
            classes="rd-sheet rd-pack",
        )

    def _new(self) -> None:
        title, titles = widgets.text_field(_("Titre du contenu"), _("Nos règles d’or")), titles_field()

        def whole() -> None:
            paste(self.page, title.value, titles.value)

        def create() -> None:
            if holds_whole_rules(titles.value):
                Review(self.page, title.value, titles.value)
                return
            unused = unused_title(title.value, self._library.packs(drafts=True))
            self._edit(self._library.save_pack(new_pack(unused, rule_titles(titles.value))))

        self.page.show(
            widgets.column(
                heading(
                    _("Nouveau contenu"), _("Copiez les titres de votre livret. Les cartes viennent ensuite.")
                ),
                title,
                titles,
                widgets.row(
                    self._window.button(_("Créer le contenu"), create, "rd-main"),
                    self._window.button(_("Coller un livret entier"), whole),
                    self.page.back(),
                ),
                classes="rd-sheet rd-pack-step",
            )
        )

    def _edit(self, key: str) -> None:
        self.page.show(Editor(self.page, key).widget)

    def _duplicate(self, entry: Entry) -> None:
        self._edit(self._library.save_pack(copy_of(self._library.pack_draft(entry.key), self._library)))

    def _delete(self, entry: Entry) -> None:
        question = _("Supprimer « {title} » ? Les parties déjà jouées ne changent pas.")
        self._confirm(question, _("Oui, supprimer"), self._library.delete_pack, entry)

    def _discard(self, entry: Entry) -> None:
        question = _("Ne garder de « {title} » que ce qui est joué et imprimé ?")
        self._confirm(question, _("Oui, abandonner"), self._library.discard_pack_draft, entry)

    def _confirm(self, question: str, yes: str, action: Callable[[str], None], entry: Entry) -> None:
        def confirmed() -> None:
            action(entry.key)
            self._list()

        way_back = _("Vous pourrez revenir en arrière dans « Versions précédentes ».")
        self._window.confirm(f"{question.format(title=entry.title)} {way_back}", yes, confirmed)

    def _download(self, entry: Entry, suffix: str, data: bytes) -> None:
        name = " ".join(re.sub(r'[\\/:*?"<>|]', " ", entry.title).split())[: limits.TITLE]
        self._window.download(name + suffix, data)

    def _workbook(self, entry: Entry) -> None:
        from reglesdor.content.formats.sheets.write import write_workbook

        self._download(entry, ".xlsx", write_workbook(self._library.pack_draft(entry.key)))

    def _archive(self, entry: Entry) -> None:
        self._download(entry, SUFFIX, write_archive(self._library.pack(entry.key)))
        self._sent(entry, _("Sur l’autre ordinateur : Contenus, puis « Importer un fichier »."))

    def _gift(self, entry: Entry) -> None:
        self._download(entry, ".gift.txt", write_gift(self._library.pack(entry.key)))
        self._sent(entry, _("Le format GIFT emporte les cartes, sans les images ni le texte des règles."))

    def _sent(self, entry: Entry, advice: str) -> None:
        if entry.draft:
            advice += " " + _("Ce qui reste à compléter n’est pas dans ce fichier.")
        self._window.notify(advice)


def _state(entry: Entry, pack: Pack) -> Markup:
    if entry.draft:
        return badge(_("Brouillon à compléter"), "rd-unfinished")
    if pack.example:
        return badge(_("Exemple, à faire valider ou à remplacer"))
    if unexplained(pack):
        return badge(_("Jouable, explications à écrire"), "rd-unfinished")
    return badge(_("Prêt à jouer"), "rd-playable")
