"""A new pack from a pasted booklet: the trainer checks where it was cut before anything is saved."""

from dataclasses import replace
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content import limits
from reglesdor.content.booklet import Booklet, Section
from reglesdor.content.editing import new_pack, unused_title
from reglesdor.content.problems import quoted
from reglesdor.errors import UserError
from reglesdor.game import Rule
from reglesdor.i18n import _, ngettext
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.office.packs.page import Page, bullets, heading
from reglesdor.ui.play.views.teaching import full_text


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
        self._count, self._parts = widgets.html(classes="rd-grow"), widgets.column()
        advice = _("Rien n’est encore enregistré. Les textes se corrigent ensuite, dans l’éditeur.")
        create = self._window.button(_("Créer le contenu"), self._create, "rd-main")
        again = self._window.button(_("Revenir au texte"), partial(paste, page, title, text))
        self._refresh()
        page.show(
            widgets.column(
                heading(_("Vérifiez le découpage"), advice),
                widgets.row(self._count, again, create, classes="rd-middle"),
                self._parts,
                classes="rd-sheet rd-pack-step",
            )
        )

    def _refresh(self) -> None:
        booklet, parts = self._booklet, []
        rules = booklet.rules()
        count = ngettext("{n} règle proposée", "{n} règles proposées", len(rules)).format(n=len(rules))
        widgets.set_html(self._count, Markup('<b role="status">{}</b>').format(count))
        if booklet.opening:
            title = (
                _("Laissé de côté : le texte avant la première règle")
                if booklet.starts
                else _("Aucun titre reconnu : indiquez la ligne où commence chaque règle")
            )
            parts.append(self._aside(title, booklet.opening, self._cutter(booklet.opening)))
        for section in booklet.sections():
            start = section.lines.start
            keep = widgets.checkbox(_("Garder comme règle"), start not in booklet.dropped)
            self._window.on_change(keep, partial(self._keep, start))
            merge = self._window.button(_("Rattacher au-dessus"), partial(self._merge, start), "rd-small")
            widgets.show(merge, start > 0)
            tools = keep, merge, self._cutter(section.lines[1:])
            if section in rules:
                parts.append(_part(_proposed(rules.index(section) + 1, section), *tools))
            else:
                parts.append(self._aside(_("Laissé de côté"), section.lines, *tools))
        if booklet.margins:
            title = _("Laissés de côté : numéros et en-têtes de page")
            parts.append(widgets.html(bullets(title, [" · ".join(booklet.margins)], "rd-note")))
        widgets.replace(self._parts, parts)

    def _aside(self, title: str, lines: range, *tools: Widget) -> Widget:
        text = join(paragraph(self._booklet.lines[index]) for index in lines)
        shown = Markup('<b>{}</b><div class="rd-pasted-aside" tabindex="0">{}</div>').format(title, text)
        return _part(shown, *tools, classes="rd-not-kept")

    def _cutter(self, lines: range) -> Widget:
        options = [("", None), *((quoted(self._booklet.lines[index], 70), index) for index in lines)]
        menu = widgets.dropdown(_("Une règle commence à"), options, classes="rd-grow")
        self._window.on_change(menu, self._cut)
        widgets.show(menu, bool(lines))
        return menu

    def _cut(self, line: int | None) -> None:
        if line is not None:
            self._booklet.starts.add(line)
            self._keep(line, True)

    def _merge(self, start: int) -> None:
        self._booklet.starts.discard(start)
        self._refresh()

    def _keep(self, start: int, kept: bool) -> None:
        dropped = self._booklet.dropped
        self._booklet.dropped = dropped - {start} if kept else dropped | {start}
        self._refresh()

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


def _part(shown: Markup, *tools: Widget, classes: str = "") -> Widget:
    row = widgets.row(*tools, classes="rd-middle")
    return widgets.column(widgets.html(shown), row, classes=f"rd-pasted-part {classes}")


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
