"""What the pages of « Contenus » share, and the files that a pack is sent as."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ipywidgets import Box, Textarea, Widget
from markupsafe import Markup

from reglesdor.content import limits
from reglesdor.content.formats.archive import SUFFIX, write_archive
from reglesdor.content.formats.gift import write_gift
from reglesdor.content.tidying import listed_titles
from reglesdor.errors import UserError
from reglesdor.game import Pack, Rule
from reglesdor.i18n import _, ngettext
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, tint
from reglesdor.ui.window import Window


@dataclass(frozen=True)
class Page:
    window: Window
    widget: Box
    to_list: Callable[[], None]
    to_editor: Callable[[str], None]

    def show(self, *children: Widget) -> None:
        widgets.replace(self.widget, children)

    def back(self) -> Widget:
        return self.window.button(_("Retour aux contenus"), self.to_list)


def heading(title: str, remark: str) -> Widget:
    return widgets.html(
        Markup('<h2>{}</h2><p class="rd-muted">{}</p>').format(title, remark), "rd-pack-heading"
    )


def bullets(title: str, lines: Sequence[str], classes: str) -> Markup:
    """Nothing if there is no line."""
    items = join(Markup("<li>{}</li>").format(line) for line in lines)
    template = Markup('<div class="rd-remarks {}"><b>{}</b><ul>{}</ul></div>')
    return template.format(classes, title, items) if lines else Markup()


def badge(text: str, tone: str = "") -> Markup:
    return Markup('<span class="rd-pack-state {}">{}</span>').format(tone, text)


def swatch(rule: Rule) -> Markup:
    return Markup('<b class="rd-swatch" {}>{}</b>').format(tint(rule.colour), rule.number)


def swatches(pack: Pack) -> Markup:
    return Markup('<span aria-hidden="true">{}</span>').format(join(map(swatch, pack.rules)))


def count_cards(count: int) -> str:
    return ngettext("{n} carte", "{n} cartes", count).format(n=count)


def counts(pack: Pack) -> str:
    rules = ngettext("{n} règle", "{n} règles", len(pack.rules)).format(n=len(pack.rules))
    return f"{rules}, {count_cards(sum(len(rule.cards) for rule in pack.rules))}"


def facts(pack: Pack, badges: Markup) -> Markup:
    return Markup('<p class="rd-pack-facts">{}<span>{}</span>{}</p>').format(
        swatches(pack), counts(pack), badges
    )


def action_row(window: Window, actions: list[Widget], downloads: list[Widget], rare: list[Widget]) -> Widget:
    parts = [widgets.html(_("Télécharger :"), "rd-muted"), *downloads] if downloads else []
    if rare:
        parts.append(window.folded(_("Autres actions"), *rare, classes="rd-pack-more"))
    return widgets.row(*actions, widgets.row(*parts, classes="rd-top rd-pack-downloads"), classes="rd-top")


def titles_field(titles: Sequence[str] = ()) -> Textarea:
    example = _("Je prends mon service sans alcool\nJe conduis sans téléphone\n…")
    return widgets.text_area(
        _("Titres des règles, un par ligne"), "\n".join(titles), rows=9, placeholder=example
    )


def rule_titles(text: str) -> list[str]:
    titles = listed_titles(text)
    if not limits.MIN_RULES <= len(titles) <= limits.MAX_RULES:
        message = _("Écrivez de {least} à {most} titres de règles, un par ligne ; il y en a {n}.")
        raise UserError(message.format(least=limits.MIN_RULES, most=limits.MAX_RULES, n=len(titles)))
    return titles


class Downloads:
    def __init__(self, window: Window, key: str, title: str) -> None:
        self._window, self._library, self._key = window, window.library, key
        self._name = " ".join(re.sub(r'[\\/:*?"<>|]', " ", title).split())[: limits.TITLE + 20]
        self._button = partial(window.button, classes="rd-small rd-quiet")

    def workbook(self) -> Widget:
        def download() -> None:
            from reglesdor.content.formats.sheet_writer import write_workbook

            self._window.download(f"{self._name}.xlsx", write_workbook(self._library.pack_draft(self._key)))

        return self._button(_("Classeur Excel"), download)

    def archive(self) -> Widget:
        def download() -> None:
            self._window.download(self._name + SUFFIX, write_archive(self._library.pack(self._key)))
            self._sent(_("Sur l’autre ordinateur : Contenus, puis « Importer un fichier »."))

        return self._button(_("Fichier à partager"), download)

    def gift(self) -> Widget:
        def download() -> None:
            self._window.download(f"{self._name}.gift.txt", write_gift(self._library.pack(self._key)))
            self._sent(_("Le format GIFT emporte les cartes, sans les images ni le texte des règles."))

        return self._button(_("GIFT pour Moodle"), download)

    def _sent(self, advice: str) -> None:
        if self._library.caveat(self._key):
            advice += " " + _("Ce qui reste à compléter n’est pas dans ce fichier.")
        self._window.notify(advice)
