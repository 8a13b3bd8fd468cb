"""An imported quiz: the trainer gives each question its rule."""

from collections import Counter
from dataclasses import replace
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content import limits
from reglesdor.content.checks import listed
from reglesdor.content.editing import copy_of, new_pack, with_cards
from reglesdor.content.editions import EDITION
from reglesdor.content.formats.quiz import Quiz
from reglesdor.content.formats.shipped import holds_example_text
from reglesdor.content.parsed_pack import title_from
from reglesdor.content.tidying import listed_titles
from reglesdor.errors import UserError
from reglesdor.i18n import _, ngettext
from reglesdor.ui import widgets
from reglesdor.ui.screens.pack_page import Page, bullets, heading, rule_titles, titles_field
from reglesdor.ui.table_review import tally_html

_AT_A_TIME = 30
_NAMED = 3
_NONE = -1  # a dropdown takes None for "nothing selected"


class Sorting:
    def __init__(self, page: Page, quiz: Quiz) -> None:
        self._page, self._quiz, window = page, quiz, page.window
        library = window.library
        self._packs = library.own_packs() | {
            each.key: copy_of(library.pack(each.key), library) for each in library.editions.current()
        }
        self._titles = quiz.categories
        self._assignment = quiz.by_category()
        self._shown_target = ""
        self._set_aside: dict[str, list[int | None]] = {}  # the sorting done for each other target
        self._first = 0
        self._menus: list[Widget] = []
        self._refilling = False

        targets = [(_("Un nouveau contenu"), ""), *((pack.title, key) for key, pack in self._packs.items())]
        self._target = widgets.dropdown(_("Ajouter les cartes à"), targets)
        self._title = widgets.text_field(_("Titre du contenu"), title_from(quiz.name))
        self._typed = titles_field(self._titles)
        self._tally, self._rows = (
            widgets.html(classes="rd-muted"),
            widgets.column(classes="rd-sheet rd-quiz-rows"),
        )
        widgets.show(self._target, bool(self._packs))
        window.on_change(self._target, self._retarget)
        window.on_change(self._typed, lambda _value: self._retitle())
        settings = widgets.column(
            self._target,
            self._title,
            self._typed,
            window.button(_("Répartir dans l’ordre"), self._spread, "rd-small"),
            self._tally,
            window.button(_("Créer les cartes"), self._create, "rd-main"),
            classes="rd-sheet rd-quiz-settings",
        )
        count = len(quiz.questions)
        title = ngettext("{n} question à classer", "{n} questions à classer", count).format(n=count)
        notes = bullets(_("À savoir"), listed(quiz.notes), "rd-note")
        remarks = filter(None, [tally_html(quiz.tally, questions=True), notes])
        right = widgets.column(*map(widgets.html, remarks), self._rows, classes="rd-grow")
        for part in (settings, self._rows):
            widgets.show(part, count > 0)
        top = heading(title, _("Écrivez les titres des règles, puis donnez sa règle à chaque question."))
        self.widget = widgets.column(
            widgets.row(top, page.back(), classes="rd-middle"), widgets.row(settings, right, classes="rd-top")
        )
        self._turn_to(0)

    def _turn_to(self, first: int) -> None:
        window, questions = self._page.window, self._quiz.questions
        self._first, self._menus, rows = first, [], []
        for index, question in enumerate(questions[first : first + _AT_A_TIME], first):
            menu = widgets.dropdown(_("Règle de la question {n}").format(n=index + 1), [])
            window.on_change(menu, partial(self._assign, index))
            self._menus.append(menu)
            text = Markup('<p><b>{}.</b> {}</p><p class="rd-quiz-answer">✓ {}</p>')
            text = text.format(index + 1, question.card.question, question.card.answer)
            rows.append(widgets.row(widgets.html(text, "rd-grow"), menu, classes="rd-middle rd-quiz-row"))
        turns = {_("Questions précédentes"): first - _AT_A_TIME, _("Questions suivantes"): first + _AT_A_TIME}
        buttons = [
            window.button(label, partial(self._turn_to, to), "rd-small")
            for label, to in turns.items()
            if 0 <= to < len(questions)
        ]
        widgets.replace(self._rows, [*rows, widgets.row(*buttons)] if buttons else rows)
        self._refill()

    def _refill(self) -> None:
        options = [
            (_("Sans règle"), _NONE),
            *((f"{i + 1}. {title}", i) for i, title in enumerate(self._titles)),
        ]
        self._refilling = True  # new options reset a dropdown, which is not the trainer's doing
        try:
            for menu, rule in zip(self._menus, self._assignment[self._first :], strict=False):
                menu.options = options
                menu.value = _NONE if rule is None else rule
        finally:
            self._refilling = False
        self._count()

    def _count(self) -> None:
        counts = Counter(self._assignment)
        piles = " · ".join(str(counts[index]) for index in range(len(self._titles))) or "0"
        text = _("Questions par règle : {piles}. Sans règle : {n}.")
        widgets.set_html(self._tally, text.format(piles=piles, n=counts[None]))

    def _assign(self, question: int, rule: int) -> None:
        if not self._refilling:
            self._assignment[question] = None if rule == _NONE else rule
            self._count()

    def _retarget(self, key: str) -> None:
        """A target keeps its sorting, completed by what was sorted elsewhere under the same titles."""
        self._set_aside[self._shown_target], self._shown_target = self._assignment, key
        self._retitle(retyping=False)
        if earlier := self._set_aside.get(key):
            pairs = zip(earlier, self._assignment, strict=True)
            self._assignment = [carried if kept is None else kept for kept, carried in pairs]
            self._refill()

    def _retitle(self, retyping: bool = True) -> None:
        """Questions follow their rule when its line moves, and stay with the line when it is retyped."""
        pack, before = self._packs.get(self._target.value), self._titles
        self._titles = [rule.title for rule in pack.rules] if pack else listed_titles(self._typed.value)
        moved = {old: self._titles.index(title) for old, title in enumerate(before) if title in self._titles}
        if retyping and len(before) == len(self._titles):
            retyped = {old: old for old in range(len(before)) if self._titles[old] not in before}
            moved = retyped | moved
        self._assignment = [None if rule is None else moved.get(rule) for rule in self._assignment]
        for field in (self._title, self._typed):
            widgets.show(field, pack is None)
        self._refill()

    def _spread(self) -> None:
        """Only the questions that have no rule yet."""
        if not self._titles:
            raise UserError(_("Écrivez d’abord les titres des règles."))
        loose = [index for index, rule in enumerate(self._assignment) if rule is None]
        for position, index in enumerate(loose):
            self._assignment[index] = position * len(self._titles) // len(loose)
        self._refill()

    def _create(self) -> None:
        library, key = self._page.window.library, self._target.value or None
        pack = library.pack_draft(key) if key else new_pack(self._title.value, rule_titles(self._typed.value))
        if key and key.startswith(EDITION):
            pack = copy_of(pack, library)
        repeats = self._quiz.repeats(pack, self._assignment)
        loose = sum(rule is None or rule >= len(pack.rules) for rule in self._assignment)
        pack = with_cards(
            pack, [self._quiz.cards(self._assignment, index) for index in range(len(pack.rules))]
        )
        for rule in pack.rules:
            if len(rule.cards) > limits.MAX_CARDS:
                message = _("La règle {rule} aurait {n} cartes, pour {most} au plus.")
                raise UserError(message.format(rule=rule.number, n=len(rule.cards), most=limits.MAX_CARDS))
        pack = pack if key else replace(pack, example=holds_example_text(pack))

        def save() -> None:
            self._page.to_editor(library.save_pack(pack, key))

        warnings = []
        if loose:
            question = ngettext(
                "{n} question n’a pas de règle et ne sera pas importée.",
                "{n} questions n’ont pas de règle et ne seront pas importées.",
                loose,
            )
            warnings.append(question.format(n=loose))
        if repeats:
            question = ngettext(
                "{n} question figure déjà dans sa règle et ne sera pas ajoutée : {places}.",
                "{n} questions figurent déjà dans leur règle et ne seront pas ajoutées : {places}.",
                len(repeats),
            )
            places = [each.place for each in repeats[:_NAMED]]
            if len(repeats) > _NAMED:
                places.append("…")
            warnings.append(question.format(n=len(repeats), places=" ; ".join(places)))
        if warnings:
            self._page.window.confirm(" ".join(warnings), _("Importer quand même"), save)
        else:
            save()
