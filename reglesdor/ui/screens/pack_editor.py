"""The pack editor: the rules on the left, one form in the middle, what the room will see on the right."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content import limits
from reglesdor.content.card_advice import length_warnings, order_notice
from reglesdor.content.checks import Fault
from reglesdor.content.editing import Editing, place_order
from reglesdor.content.tidying import tidy_card, tidy_pack
from reglesdor.content.unfinished import only_a_title, split, unreviewed
from reglesdor.errors import UserError
from reglesdor.game import Card, Pack, Picture, Rule
from reglesdor.i18n import _, ngettext
from reglesdor.ui import widgets
from reglesdor.ui.markup import image, join, paragraph, prose
from reglesdor.ui.play.showing import Face
from reglesdor.ui.play.views import card as card_view
from reglesdor.ui.play.views.lesson import rule_page
from reglesdor.ui.screens.pack_borrowing import card_shelf, pictogram_shelf
from reglesdor.ui.screens.pack_choice import adopt_finished
from reglesdor.ui.screens.pack_example import ask_whose
from reglesdor.ui.screens.pack_forms import Typed, card_form, pack_form, picture_buttons, rule_form
from reglesdor.ui.screens.pack_page import Page, badge, bullets, count_cards, swatch

# A pack full of pictures takes too long to write at every key; it is then written this often.
_SLOW_SAVE_SECONDS = 0.08
_DEFERRED_SECONDS = 0.7


def _rule_text(rule: Rule) -> Markup:
    points = join(Markup("<li>{}</li>").format(prose(point)) for point in rule.key_points)
    return Markup('<section tabindex="0"><b>{}</b><ul>{}</ul>{}</section>').format(
        prose(f"{rule.number}. {rule.title}"), points, card_view.full_text(rule)
    )


def _claim(card: Card) -> Markup:
    """What accepting vouches for. The form's last fields may be out of sight."""
    return Markup('<b>{}</b> <b class="rd-quiz-answer">✓ {}</b><p>{}</p>').format(
        _("À relire."), prose(card.answer), prose(card.explanation)
    )


class Editor:
    def __init__(self, page: Page, key: str) -> None:
        self._page, self._window = page, page.window
        self._editing = Editing(page.window.library, key)
        self._as_opened = self._editing.pack
        self._selected = False  # for playing and printing
        self._rule: int | None = None  # None: the pack as a whole
        self._card: int | None = None  # None: the rule itself
        self._slow = self._deferred = False
        self._typed: dict[str, Typed] = {}
        self._caveat = widgets.html(classes="rd-editor-caveat")
        self._title, self._state = widgets.html(classes="rd-grow rd-editor-title"), widgets.html()
        self._next = self._window.button(_("Point suivant"), self._next_fault, "rd-small rd-repeatable")
        self._menu, self._tabs = (
            widgets.column(classes="rd-editor-menu"),
            widgets.row(classes="rd-editor-tabs"),
        )
        self._form, self._tools = widgets.column(classes="rd-sheet rd-grow rd-editor-form"), widgets.column()
        self._preview, self._remarks = widgets.html(), widgets.html()
        self._rule_text = widgets.html(classes="rd-editor-rule")
        self._review = widgets.row(classes="rd-middle rd-note rd-editor-review")
        self._order, self._claim = widgets.html(), widgets.html()
        self._links: dict[tuple[int | None, int | None], Widget] = {}
        self._swatches: list[Widget] = []
        self._rule_links: list[Widget] = []
        self._about = self._window.button(_("Titre et logo"), partial(self._go, None), "rd-small")
        self._add = self._window.button(_("Ajouter une règle"), self._add_rule, "rd-small rd-quiet")
        done = self._window.button(_("Terminer"), self._leave, "rd-main")
        assistant = self._window.button(_("Préparer avec un assistant"), self._assist, "rd-small")
        side = widgets.column(
            self._rule_text, self._remarks, self._preview, self._tools, classes="rd-grow rd-editor-side"
        )
        self._desk = widgets.row(self._form, side, classes="rd-top")
        self._shelf = widgets.column(
            classes="rd-sheet rd-shelf"
        )  # what other packs have, in the desk's place
        work = widgets.column(self._tabs, self._review, self._desk, self._shelf, classes="rd-grow")
        self.widget = widgets.column(
            widgets.row(self._title, self._state, self._next, assistant, done, classes="rd-middle"),
            self._caveat,
            widgets.row(self._menu, work, classes="rd-top"),
            classes="rd-editor",
        )
        faults = self._editing.faults()
        faults = unreviewed(self._editing.pack) or faults
        self._go(*((faults[0].rule, faults[0].card) if faults else (None, None)))

    def _go(self, rule: int | None, card: int | None = None) -> None:
        editing, window = self._editing, self._window
        self._rule, self._card, pack = rule, card, editing.pack
        if rule is None:
            form, tools = pack_form(window, pack, self._change(editing.change_pack)), []
        elif card is None:
            change = self._change(editing.change_rule, rule)
            labels = _("Choisir un pictogramme"), _("Retirer le pictogramme")
            form = rule_form(window, pack.rules[rule], change)
            tools = [
                picture_buttons(window, change, "picture", bool(pack.rules[rule].picture), labels),
                widgets.row(
                    window.button(
                        _("Reprendre un pictogramme"), partial(self._borrow_pictogram, rule), "rd-small"
                    )
                ),
                *self._rule_tools(rule),
            ]
        else:
            change = self._change(editing.change_card, rule, card)
            shown, labels = pack.rules[rule].cards[card], (_("Choisir une image"), _("Retirer l’image"))
            self._order = widgets.html(classes="rd-muted")
            form = card_form(window, shown, pack.language, change, self._typed, self._order)
            tools = [
                picture_buttons(window, change, "picture", bool(shown.picture), labels),
                *self._card_tools(rule, card),
            ]
        widgets.replace(self._form, form)
        widgets.replace(self._tools, tools)
        self._show_shelf([])
        self._build_menu()
        self._build_tabs()
        self._build_review()
        self._save()

    def _open_card(self) -> Card | None:
        if self._rule is None or self._card is None:
            return None
        return self._editing.pack.rules[self._rule].cards[self._card]

    def _build_review(self) -> None:
        """Each card gets buttons of its own, so that a late click cannot accept the next one."""
        card, parts = self._open_card(), []
        if card and card.to_review:
            assert self._rule is not None and self._card is not None
            button, place = self._window.button, (self._rule, self._card)
            self._claim = widgets.html(classes="rd-grow")
            parts = [
                self._claim,
                button(_("Refuser"), partial(self._ask_to_remove, *place), "rd-small rd-danger"),
                button(_("Accepter cette carte"), partial(self._accept, *place), "rd-small rd-once"),
            ]
        widgets.replace(self._review, parts)
        widgets.show(self._review, bool(parts))

    def _accept(self, rule: int, card: int) -> None:
        self._editing.change_card(rule, card, to_review=False)
        faults = self._editing.faults()
        places = [(fault.rule, fault.card) for fault in unreviewed(self._editing.pack)]
        if places and all((fault.rule, fault.card) != (rule, card) for fault in faults):
            self._go_to_next(places)
        else:
            self._go(rule, card)

    def _show_shelf(self, shelf: list[Widget]) -> None:
        widgets.replace(self._shelf, shelf)
        widgets.show(self._shelf, bool(shelf))
        widgets.show(self._desk, not shelf)
        widgets.show(self._review, not shelf)

    def _borrow_card(self, rule: int) -> None:
        def take(card: Card, source: Pack) -> None:
            self._go(rule, self._editing.take_card(rule, card, source))

        back = partial(self._go, rule, self._card)
        self._show_shelf(card_shelf(self._window, self._editing, rule, take, back))

    def _borrow_pictogram(self, rule: int) -> None:
        def take(picture: Picture) -> None:
            self._editing.change_rule(rule, picture=picture)
            self._go(rule)

        self._show_shelf(pictogram_shelf(self._window, self._editing, take, partial(self._go, rule)))

    def _change(self, apply: Callable[..., None], *place: int) -> Callable[..., None]:
        def change(**changes: Any) -> None:
            apply(*place, **changes)
            if not self._slow:
                self._save()
            elif not self._deferred:
                self._deferred = True
                self._window.later(_DEFERRED_SECONDS, self._save)
                self._refresh()

        return change

    def _save(self) -> None:
        self._deferred, start = False, time.monotonic()
        try:
            if self._editing.unsaved:
                if self._editing.save():
                    message = _("Ce contenu a changé dans une autre fenêtre. Vous continuez sur une copie.")
                    self._window.notify(message, error=True)
                self._slow = time.monotonic() - start > _SLOW_SAVE_SECONDS
                if not self._selected and not self._editing.faults():  # she may leave by another tab
                    self._selected = self._select()
        finally:
            self._refresh()

    def _leave(self) -> None:
        self._save()  # if it fails, the editor stays open with the edits
        if (
            self._editing.pack != self._as_opened
            and self._window.library.pack_draft(self._editing.key).example
        ):
            ask_whose(self._page, self._editing, self._finish)
        else:
            self._finish()

    def _assist(self) -> None:
        from reglesdor.ui.screens.pack_assistant import Assistant  # with the readers of tables

        self._save()
        Assistant(self._page, self._editing, lambda: self._page.to_editor(self._editing.key))

    def _select(self) -> bool:
        return adopt_finished(self._window.store, self._window.library, self._editing.key)

    def _finish(self) -> None:
        selected = self._select()
        self._page.to_list()
        if selected:
            message = _("« {title} » est choisi dans Jouer et dans Imprimer.")
            self._window.notify(message.format(title=self._editing.pack.title))

    def _build_menu(self) -> None:
        count = len(self._editing.pack.rules)
        if count != len(self._rule_links) or not self._menu.children:
            self._swatches = [widgets.html() for _rule in range(count)]
            self._rule_links = [
                self._window.button("", partial(self._go, n), "rd-small") for n in range(count)
            ]
            pairs = zip(self._swatches, self._rule_links, strict=True)
            widgets.replace(self._menu, [self._about, *(widgets.row(*pair) for pair in pairs), self._add])
            widgets.show(self._add, count < limits.MAX_RULES)

    def _build_tabs(self) -> None:
        self._links, rule, more = {}, self._rule, []
        if rule is not None:
            count = len(self._editing.pack.rules[rule].cards)
            for card in (None, *range(count)):
                label = _("La règle") if card is None else _("Carte {n}").format(n=card + 1)
                self._links[rule, card] = self._window.button(
                    label, partial(self._go, rule, card), "rd-small"
                )
            if count < limits.MAX_CARDS:
                ways = {_("Ajouter une carte"): self._add_card, _("Reprendre une carte"): self._borrow_card}
                more = [
                    self._window.button(label, partial(way, rule), "rd-small rd-quiet")
                    for label, way in ways.items()
                ]
        widgets.replace(self._tabs, [*self._links.values(), *more])
        widgets.show(self._tabs, rule is not None)

    def _refresh(self) -> None:
        pack, faults, here = self._editing.pack, self._editing.faults(), (self._rule, self._card)
        places = {(fault.rule, fault.card) for fault in faults}

        def mark(link: Widget, selected: bool, unfinished: bool) -> None:
            widgets.set_class(link, "rd-selected", selected)
            widgets.set_class(link, "rd-todo", unfinished)

        mark(self._about, self._rule is None, (None, None) in places)
        for index, (rule, chip, link) in enumerate(
            zip(pack.rules, self._swatches, self._rule_links, strict=False)
        ):
            widgets.set_html(chip, swatch(rule))
            link.description = rule.title.strip()[: limits.TITLE] or _("Sans titre")
            mark(link, index == self._rule, any(fault.rule == index for fault in faults))
        for place, link in self._links.items():
            mark(link, place == here, place in places)
        widgets.set_html(self._title, Markup("<h2>{}</h2>").format(pack.title or _("Sans titre")))
        widgets.set_html(self._state, self._status(faults))
        widgets.show(self._next, bool(places - {here}))
        local = [
            str(replace(each, rule=None, card=None))
            for each in faults
            if (each.rule, each.card) == here and each.field != "to_review"
        ]
        remarks = bullets(_("À compléter ici"), local, "rd-note")
        if self._rule is not None and self._card is None and only_a_title(pack.rules[self._rule]):
            advice = _("Sans explication, l’écran et le livret ne donneront que le titre de cette règle.")
            remarks += bullets(_("À savoir"), [advice], "rd-note")
        card = self._open_card()
        if card and self._rule is not None:
            card = tidy_card(card, pack.language)
            remarks += bullets(_("Trop long pour la salle"), length_warnings(card), "rd-note")
            if card.to_review:
                widgets.set_html(self._claim, _claim(card))
            widgets.set_html(self._order, order_notice(card))
            widgets.set_html(self._rule_text, _rule_text(tidy_pack(pack).rules[self._rule]))
        widgets.show(self._rule_text, card is not None)
        widgets.set_html(self._remarks, remarks)
        widgets.show(self._remarks, bool(remarks))
        widgets.set_html(self._caveat, self._played())
        widgets.set_html(self._preview, self._projected())

    def _status(self, faults: list[Fault]) -> Markup:
        if self._editing.unsaved:
            text, tone = (_("Enregistrement…"), "") if self._deferred else (_("Non enregistré"), "rd-unsaved")
        elif faults and all(fault.field == "to_review" for fault in faults):
            text = ngettext(
                "Enregistré · {n} carte à relire", "Enregistré · {n} cartes à relire", len(faults)
            )
            text, tone = text.format(n=len(faults)), "rd-unfinished"
        elif faults:
            text = ngettext(
                "Enregistré · {n} point à compléter", "Enregistré · {n} points à compléter", len(faults)
            )
            text, tone = text.format(n=len(faults)), "rd-unfinished"
        else:
            text, tone = _("Enregistré · prêt à jouer"), "rd-playable"
        badges = badge(text, tone)
        if bare := sum(map(only_a_title, self._editing.pack.rules)):
            text = ngettext("{n} règle sans explication", "{n} règles sans explication", bare)
            badges += " " + badge(text.format(n=bare), "rd-unfinished")
        return Markup('<span role="status">{}</span>').format(badges)

    def _played(self) -> str:
        """Never empty, so that the form does not jump while it is being filled."""
        editing = self._editing
        if editing.unsaved and not self._deferred:
            return _(
                "Vos dernières modifications ne sont pas enregistrées : on joue et on imprime sans elles."
            )
        parts = split(editing.pack)
        caveat = parts.caveat if parts.played or self._deferred else self._window.library.caveat(editing.key)
        return caveat or _("On joue et on imprime tout ce qui est écrit ici.")

    def _projected(self) -> Markup:
        pack = self._editing.pack
        if self._rule is None:
            advice = _("Choisissez une règle à gauche pour modifier son texte et ses cartes.")
            return image(pack.logo, "rd-editor-logo", _("Logo")) + paragraph(advice, "rd-muted")
        rule = pack.rules[self._rule]
        if self._card is None:
            rule = tidy_pack(pack).rules[self._rule]
            faces = [Face.KEY_POINTS, Face.FULL_TEXT] if rule.key_points else [Face.FULL_TEXT]
            preview = Markup('<div class="rd-preview">{}</div>')
            shown = Markup().join(preview.format(rule_page(rule, face)) for face in faces)
        else:
            card = tidy_card(rule.cards[self._card], pack.language)
            choices = card.choices or (() if card.answer else ("…", "…", "…"))
            shown = card_view.preview(rule, replace(card, question=card.question or "…", choices=choices))
        return Markup('<p class="rd-muted">{}</p>{}').format(_("Ce que la salle verra"), shown)

    def _next_fault(self) -> None:
        self._go_to_next([(fault.rule, fault.card) for fault in self._editing.faults()])

    def _go_to_next(self, places: list[tuple[int | None, int | None]]) -> None:
        later = [place for place in places if place_order(*place) > place_order(self._rule, self._card)]
        if places:
            self._go(*(later or places)[0])

    def _add_rule(self) -> None:
        self._go(self._editing.add_rule())

    def _add_card(self, rule: int) -> None:
        self._go(rule, self._editing.add_card(rule))

    def _rule_tools(self, rule: int) -> list[Widget]:
        editing, window = self._editing, self._window

        def move(to: int) -> None:
            editing.move_rule(rule, to)
            self._go(to)

        def remove() -> None:
            editing.remove_rule(rule)
            self._go(min(rule, len(editing.pack.rules) - 1) if editing.pack.rules else None)

        moves = {_("Monter"): rule - 1, _("Descendre"): rule + 1}
        buttons = [
            window.button(label, partial(move, to), "rd-small rd-repeatable")
            for label, to in moves.items()
            if 0 <= to < len(editing.pack.rules)
        ]
        question = _("Supprimer la règle {n} et ce qu’elle contient ({cards}) ?")
        question = question.format(n=rule + 1, cards=count_cards(len(editing.pack.rules[rule].cards)))
        ask = partial(window.confirm, question, _("Oui, supprimer"), remove)
        return [widgets.row(*buttons, window.button(_("Supprimer la règle"), ask, "rd-small rd-danger"))]

    def _ask_to_remove(self, rule: int, card: int) -> None:
        def remove() -> None:
            refused = self._editing.remove_card(rule, card).to_review
            waiting = [(fault.rule, fault.card) for fault in unreviewed(self._editing.pack)]
            self._card = card - 1 if card else None
            if refused and waiting:
                self._go_to_next(waiting)
            else:
                self._go(rule, self._card)

        self._window.confirm(_("Supprimer la carte {n} ?").format(n=card + 1), _("Oui, supprimer"), remove)

    def _card_tools(self, rule: int, card: int) -> list[Widget]:
        editing, window = self._editing, self._window

        def move(to: int) -> None:
            if to == rule:
                return
            if len(editing.pack.rules[to].cards) >= limits.MAX_CARDS:
                owner.value = rule
                raise UserError(_("Cette règle a déjà {most} cartes.").format(most=limits.MAX_CARDS))
            self._go(to, editing.add_card(to, editing.remove_card(rule, card)))

        rules = [(f"{each.number}. {each.title}", each.number - 1) for each in editing.pack.rules]
        owner = widgets.dropdown(_("Règle de cette carte"), rules, rule, "rd-grow")
        window.on_change(owner, move)
        ask = partial(self._ask_to_remove, rule, card)
        return [widgets.row(owner, window.button(_("Supprimer la carte"), ask, "rd-small rd-danger"))]
