"""The pack editor: the rules on the left, one form in the middle, what the room will see on the right."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content import limits
from reglesdor.content.checks import Fault
from reglesdor.content.editing import Editing
from reglesdor.content.tidying import tidy_card, tidy_pack
from reglesdor.content.unfinished import only_a_title, split
from reglesdor.errors import UserError
from reglesdor.i18n import _, ngettext
from reglesdor.ui import widgets
from reglesdor.ui.markup import image, paragraph
from reglesdor.ui.play.views import card as card_view
from reglesdor.ui.screens.pack_forms import Typed, card_form, pack_form, picture_buttons, rule_form
from reglesdor.ui.screens.pack_page import Page, badge, bullets, count_cards, swatch

# A pack full of pictures takes too long to write at every key; it is then written this often.
_SLOW_SAVE_SECONDS = 0.08
_DEFERRED_SECONDS = 0.7


class Editor:
    def __init__(self, page: Page, key: str) -> None:
        self._page, self._window = page, page.window
        self._editing = Editing(page.window.library, key)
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
        self._links: dict[tuple[int | None, int | None], Widget] = {}
        self._swatches: list[Widget] = []
        self._rule_links: list[Widget] = []
        self._about = self._window.button(_("Titre et logo"), partial(self._go, None), "rd-small")
        self._add = self._window.button(_("Ajouter une règle"), self._add_rule, "rd-small rd-quiet")
        done = self._window.button(_("Terminer"), self._leave, "rd-main")
        side = widgets.column(self._preview, self._remarks, self._tools, classes="rd-grow rd-editor-side")
        work = widgets.column(self._tabs, widgets.row(self._form, side, classes="rd-top"), classes="rd-grow")
        self.widget = widgets.column(
            widgets.row(self._title, self._state, self._next, done, classes="rd-middle"),
            self._caveat,
            widgets.row(self._menu, work, classes="rd-top"),
            classes="rd-editor",
        )
        faults = self._editing.faults()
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
                *self._rule_tools(rule),
            ]
        else:
            change = self._change(editing.change_card, rule, card)
            shown, labels = pack.rules[rule].cards[card], (_("Choisir une image"), _("Retirer l’image"))
            form = card_form(window, shown, pack.language, change, self._typed)
            tools = [
                picture_buttons(window, change, "picture", bool(shown.picture), labels),
                *self._card_tools(rule, card),
            ]
        widgets.replace(self._form, form)
        widgets.replace(self._tools, tools)
        self._build_menu()
        self._build_tabs()
        self._save()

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
        finally:
            self._refresh()

    def _leave(self) -> None:
        self._save()  # if it fails, the editor stays open with the edits
        self._page.to_list()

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
                more = [
                    self._window.button(
                        _("Ajouter une carte"), partial(self._add_card, rule), "rd-small rd-quiet"
                    )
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
            str(replace(each, rule=None, card=None)) for each in faults if (each.rule, each.card) == here
        ]
        remarks = bullets(_("À compléter ici"), local, "rd-note")
        if self._rule is not None and self._card is None and only_a_title(pack.rules[self._rule]):
            advice = _("Sans explication, l’écran et le livret ne donneront que le titre de cette règle.")
            remarks += bullets(_("À savoir"), [advice], "rd-note")
        widgets.set_html(self._remarks, remarks)
        widgets.show(self._remarks, bool(remarks))
        widgets.set_html(self._caveat, self._played())
        widgets.set_html(self._preview, self._projected())

    def _status(self, faults: list[Fault]) -> Markup:
        if self._editing.unsaved:
            text, tone = (_("Enregistrement…"), "") if self._deferred else (_("Non enregistré"), "rd-unsaved")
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
            lesson = card_view.frame(rule, "", card_view.lesson(tidy_pack(pack).rules[self._rule], (), ""))
            shown = Markup('<div class="rd-preview">{}</div>').format(lesson)
        else:
            card = tidy_card(rule.cards[self._card], pack.language)
            choices = card.choices or (() if card.answer else ("…", "…", "…"))
            shown = card_view.preview(rule, replace(card, question=card.question or "…", choices=choices))
        return Markup('<p class="rd-muted">{}</p>{}').format(_("Ce que la salle verra"), shown)

    def _next_fault(self) -> None:
        def order(place: tuple[int | None, int | None]) -> list[int]:
            return [-1 if index is None else index for index in place]

        places = [(fault.rule, fault.card) for fault in self._editing.faults()]
        later = [place for place in places if order(place) > order((self._rule, self._card))]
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

    def _card_tools(self, rule: int, card: int) -> list[Widget]:
        editing, window = self._editing, self._window

        def move(to: int) -> None:
            if to == rule:
                return
            if len(editing.pack.rules[to].cards) >= limits.MAX_CARDS:
                owner.value = rule
                raise UserError(_("Cette règle a déjà {most} cartes.").format(most=limits.MAX_CARDS))
            self._go(to, editing.add_card(to, editing.remove_card(rule, card)))

        def remove() -> None:
            editing.remove_card(rule, card)
            self._go(rule, card - 1 if card else None)

        rules = [(f"{each.number}. {each.title}", each.number - 1) for each in editing.pack.rules]
        owner = widgets.dropdown(_("Règle de cette carte"), rules, rule, "rd-grow")
        window.on_change(owner, move)
        question = _("Supprimer la carte {n} ?").format(n=card + 1)
        ask = partial(window.confirm, question, _("Oui, supprimer"), remove)
        return [widgets.row(owner, window.button(_("Supprimer la carte"), ask, "rd-small rd-danger"))]
