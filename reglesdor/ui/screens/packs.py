"""The content screen: the packs on this laptop, and the ways to make, bring in and send one."""

from collections.abc import Callable
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content.booklet import holds_whole_rules
from reglesdor.content.editing import bring_back_pack, copy_of, is_published, new_pack, unused_title
from reglesdor.content.editions import edition_name
from reglesdor.content.formats.archive import read_draft
from reglesdor.content.library import Entry, Version
from reglesdor.content.unfinished import unexplained
from reglesdor.game import Pack
from reglesdor.i18n import _
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.screens.pack_booklet import Review, paste
from reglesdor.ui.screens.pack_choice import damaged_notice
from reglesdor.ui.screens.pack_editions import (
    edition_sheet,
    not_fraud,
    publish,
    role_notices,
    unconfirmed_sheet,
)
from reglesdor.ui.screens.pack_editor import Editor
from reglesdor.ui.screens.pack_import import import_button
from reglesdor.ui.screens.pack_page import (
    Downloads,
    Page,
    action_row,
    badge,
    counts,
    facts,
    heading,
    rule_titles,
    titles_field,
)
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
        entries, editions = self._library.packs(drafts=True), self._library.editions
        published = [edition_sheet(self.page, each) for each in editions.current()]
        published += [unconfirmed_sheet(self.page, each) for each in editions.unconfirmed()]
        examples = [self._entry(entry) for entry in entries if entry.shipped]
        if published:
            examples = [self._window.folded(_("Exemples fournis avec le jeu"), *examples)]
            examples.append(widgets.html(not_fraud(), "rd-muted"))
        intro = _("Importez votre livret Word, un classeur, un quiz Kahoot ou Moodle, ou adaptez l’exemple.")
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
            *(widgets.html(damaged_notice(name), "rd-problem") for name in editions.damaged()),
            *role_notices(self.page),
            *published,
            *(self._entry(entry) for entry in entries if not entry.shipped),
            *examples,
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

        files, editions = Downloads(self._window, entry.key, entry.title), self._library.editions
        actions, downloads, rare = list[Widget](), list[Widget](), list[Widget]()
        if entry.problem:
            about = Markup('<p class="rd-problem">{}</p>').format(entry.problem)
        else:
            pack = self._library.pack_draft(entry.key)
            about = facts(pack, self._state(entry, pack))
            warnings = filter(None, (self._library.caveat(entry.key), unexplained(pack)))
            about += join(paragraph(text, "rd-note") for text in warnings)
            downloads.append(files.workbook())
            if entry.playable:
                # Once it is published, the file to send to the depots is the edition's.
                is_source = editions.is_head_office and editions.listed(pack.id)
                (rare if is_source else downloads).append(files.archive())
                rare.append(files.gift())
            if entry.shipped:
                actions.append(button(_("Copier et adapter"), self._duplicate))
            else:
                actions.append(button(_("Modifier"), lambda entry: self._edit(entry.key)))
                actions.append(button(_("Dupliquer"), self._duplicate))
                if editions.is_head_office:
                    actions.append(button(_("Publier"), self._publish))
                elif not pack.edition and not editions.statement:  # nobody is head office yet
                    rare.append(button(_("Publier"), self._publish, "rd-quiet"))
        if entry.draft and entry.playable:
            actions.append(button(_("Abandonner le brouillon"), self._discard))
        if not entry.shipped:
            actions.append(button(_("Supprimer"), self._delete, "rd-danger"))
        return widgets.column(
            widgets.html(Markup("<h3>{}</h3>{}").format(entry.title, about)),
            action_row(self._window, actions, downloads, rare),
            classes="rd-sheet rd-pack",
        )

    def _publish(self, entry: Entry) -> None:
        publish(self.page, entry.key)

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

    def _state(self, entry: Entry, pack: Pack) -> Markup:
        current = self._library.editions.current_of(pack.id)
        if pack.edition:
            name = edition_name(pack.edition, True) if pack.variant else _("Copie d’une édition")
            return badge(name, "rd-unfinished") + (_readiness(entry, pack) if entry.draft else Markup())
        if not current:
            return _readiness(entry, pack)
        if is_published(self._library, pack):
            return badge(_("Version de travail, identique à l’édition {n}").format(n=current.edition.number))
        changed = badge(_("Version de travail, modifications non publiées"), "rd-unfinished")
        return changed + (_readiness(entry, pack) if entry.draft else Markup())


def _readiness(entry: Entry, pack: Pack) -> Markup:
    if entry.draft:
        return badge(_("Brouillon à compléter"), "rd-unfinished")
    if pack.example:
        return badge(_("Exemple, à faire valider ou à remplacer"))
    if unexplained(pack):
        return badge(_("Jouable, explications à écrire"), "rd-unfinished")
    return badge(_("Prêt à jouer"), "rd-playable")
