"""A new pack from a pasted booklet: the trainer checks where it was cut before anything is saved."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from markupsafe import Markup

from reglesdor.content import limits
from reglesdor.content.booklet import Booklet, Section
from reglesdor.content.checks import quoted
from reglesdor.content.editing import new_pack, unused_title
from reglesdor.errors import UserError
from reglesdor.game import Rule
from reglesdor.i18n import _, ngettext
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.play.views.card import full_text
from reglesdor.ui.screens.pack_page import Page, bullets, heading
from reglesdor.ui.window import Window


def paste(page: Page, title: str, text: str = "") -> None:
    advice = _("Dans Word ou dans le PDF : Ctrl+A, puis Ctrl+C. Ici : Ctrl+V.")
    field = widgets.text_area(_("Texte du livret"), text, rows=13)
    find = page.window.button(_("Trouver les règles"), lambda: Review(page, title, field.value), "rd-main")
    page.show(
        widgets.column(
            heading(_("Coller un livret entier"), advice),
            field,
            widgets.row(find, page.back()),
            classes="rd-sheet rd-pack-step",
        )
    )


class Review:
    def __init__(self, page: Page, title: str, text: str) -> None:
        self._page, self._window, self._title = page, page.window, title
        self._booklet = Booklet(text)
        self._count, self._list = widgets.html(classes="rd-grow"), widgets.column()
        self._parts: list[_Part] = []
        margins = [" · ".join(self._booklet.margins)] if self._booklet.margins else []
        advice = _("Rien n’est encore enregistré. Les textes se corrigent ensuite, dans l’éditeur.")
        create = self._window.button(_("Créer le contenu"), self._create, "rd-main")
        again = self._window.button(_("Revenir au texte"), partial(paste, page, title, text))
        self._refresh()
        page.show(
            widgets.column(
                heading(_("Vérifiez le découpage"), advice),
                widgets.row(self._count, again, create, classes="rd-middle"),
                self._list,
                widgets.html(bullets(_("Laissés de côté : numéros et en-têtes de page"), margins, "rd-note")),
                classes="rd-sheet rd-pack-step",
            )
        )

    def _refresh(self) -> None:
        booklet = self._booklet
        rules, sections = booklet.rules(), booklet.sections()
        count = ngettext("{n} règle proposée", "{n} règles proposées", len(rules)).format(n=len(rules))
        widgets.set_html(self._count, Markup('<b role="status">{}</b>').format(count))
        while len(self._parts) <= len(sections):
            self._parts.append(_Part(self._window, booklet, self._refresh))
        self._list.children = [part.widget for part in self._parts]
        title = (
            _("Laissé de côté : le texte avant la première règle")
            if booklet.starts
            else _("Aucun titre reconnu : indiquez la ligne où commence chaque règle")
        )
        self._parts[0].show(booklet.opening, self._aside(title, booklet.opening))
        for part, section in zip_longest(self._parts[1:], sections):
            if section is None:
                part.show(range(0), Markup())
            elif section in rules:
                part.show(section.lines, _proposed(rules.index(section) + 1, section))
            else:
                part.show(section.lines, self._aside(_("Laissé de côté"), section.lines))

    def _aside(self, title: str, lines: range) -> Markup:
        text = join(paragraph(self._booklet.lines[index]) for index in lines)
        return Markup('<b>{}</b><div class="rd-pasted-aside" tabindex="0">{}</div>').format(title, text)

    def _create(self) -> None:
        sections, library = self._booklet.rules(), self._window.library
        if not limits.MIN_RULES <= len(sections) <= limits.MAX_RULES:
            message = _("Gardez de {least} à {most} règles ; il y en a {n}.")
            raise UserError(message.format(least=limits.MIN_RULES, most=limits.MAX_RULES, n=len(sections)))
        title = unused_title(self._title, library.packs(drafts=True))
        pack = new_pack(title, [section.title for section in sections])
        rules = tuple(
            replace(rule, explanation=section.explanation, key_points=section.key_points)
            for rule, section in zip(pack.rules, sections, strict=True)
        )
        self._page.to_editor(library.save_pack(replace(pack, rules=rules)))


class _Part:
    """Some lines of the booklet. It is refilled rather than rebuilt, or the page would jump to its top."""

    def __init__(self, window: Window, booklet: Booklet, changed: Callable[[], None]) -> None:
        self._booklet, self._changed, self._start = booklet, changed, 0
        self._text, self._tick = widgets.html(), widgets.checkbox(_("Garder comme règle"))
        self._joiner = window.button(_("Rattacher au-dessus"), self._join, "rd-small")
        self._menu = widgets.dropdown(_("Une règle commence à"), [("", None)], classes="rd-grow")
        window.on_change(self._tick, self._keep)
        window.on_change(self._menu, self._cut)
        tools = widgets.row(self._tick, self._joiner, self._menu, classes="rd-middle")
        self.widget = widgets.column(self._text, tools, classes="rd-pasted-part")

    def show(self, lines: range, text: Markup) -> None:
        self._start = lines.start
        headed = bool(lines) and lines.start in self._booklet.starts
        inner = lines[1:] if headed else lines
        self._menu.index = 0
        self._menu.options = [("", None), *((quoted(self._booklet.lines[i], 70), i) for i in inner)]
        if lines:
            self._tick.value = self._kept
        widgets.set_html(self._text, text)
        widgets.set_class(self.widget, "rd-not-kept", not self._kept)
        widgets.show(self._tick, headed)
        widgets.show(self._joiner, headed and lines.start > 0)
        widgets.show(self._menu, bool(inner))
        widgets.show(self.widget, bool(lines))

    @property
    def _kept(self) -> bool:
        return self._start in self._booklet.starts - self._booklet.dropped

    def _keep(self, kept: bool) -> None:
        if kept != self._kept:
            self._booklet.dropped ^= {self._start}
            self._changed()

    def _cut(self, line: int | None) -> None:
        if line is not None:
            self._booklet.starts.add(line)
            self._booklet.dropped.discard(line)
            self._changed()

    def _join(self) -> None:
        self._booklet.starts.discard(self._start)
        self._changed()


def _proposed(number: int, section: Section) -> Markup:
    shown = Markup("<h3>{}. {}</h3>").format(number, section.title or _("Sans titre"))
    shown += full_text(Rule(number, section.title, "", section.explanation, ()))
    shown += bullets(_("Points clés"), section.key_points, "")
    if len(section.title) > limits.TITLE or len(section.explanation) > limits.RULE_EXPLANATION:
        message = _(
            "À raccourcir dans l’éditeur : {title} caractères au plus pour le titre, {text} pour le texte."
        )
        shown += paragraph(message.format(title=limits.TITLE, text=limits.RULE_EXPLANATION), "rd-note")
    return shown
