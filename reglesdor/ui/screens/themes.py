"""« Thèmes du mois »: the year's talks, which head office or a lone trainer sets, and a depot reads."""

from datetime import date
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor import themes
from reglesdor.game import Pack
from reglesdor.i18n import _, formatting
from reglesdor.themes import Theme
from reglesdor.ui import widgets
from reglesdor.ui.background import sync_soon
from reglesdor.ui.markup import join, paragraph, token
from reglesdor.ui.screens.pack_choice import PackChoice, last_choices
from reglesdor.ui.screens.story_form import StoryForm
from reglesdor.ui.screens.theme_ticks import ThemeTicks
from reglesdor.ui.window import Window


def build(window: Window) -> Widget:
    return _Themes(window).widget


def _coming_months(today: date) -> list[date]:
    first = today.year * 12 + today.month - 1
    return [date(month // 12, month % 12 + 1, 1) for month in range(first, first + 12)]


def _summary(pack: Pack, theme: Theme | None) -> Markup:
    if theme is None:
        return paragraph(_("Selon les besoins de chaque site"), "rd-muted")
    line = Markup('<p class="rd-month-rule">{}<span>{}</span></p>')
    rules = join(line.format(token(rule), rule.title) for rule in map(pack.rule, theme.rules))
    return rules + paragraph(_("Avec un récit") if theme.story else "", "rd-muted")


class _Themes:
    def __init__(self, window: Window) -> None:
        self._window, self._may_set = window, themes.may_set(window.folder)
        packs = PackChoice(window.library, last_choices(window))
        self._pack = widgets.dropdown(_("Contenu"), packs.options, packs.key)
        window.on_change(self._pack, lambda _key: self._show_year())
        about = _("Le siège choisit ces thèmes. Celui du mois est proposé à chaque quart d’heure sécurité.")
        if self._may_set:
            about = _(
                "Le thème du mois est proposé à chaque quart d’heure sécurité. L’animateur peut en changer."
            )
        title = Markup("<h2>{}</h2>").format(_("Thèmes du mois")) + paragraph(about, "rd-muted")
        self._body = widgets.column()
        self.widget = widgets.column(widgets.row(widgets.html(title, "rd-grow"), self._pack), self._body)
        self._show_year()

    def _show_year(self) -> None:
        self._pack.disabled = False
        pack = self._window.library.pack(self._pack.value)
        tiles = (self._tile(pack, month) for month in _coming_months(date.today()))
        widgets.replace(self._body, [widgets.row(*tiles, classes="rd-months")])

    def _tile(self, pack: Pack, month: date) -> Widget:
        theme = themes.theme_of(self._window.folder, pack, month)
        head = [widgets.html(Markup("<b>{}</b>").format(formatting.month(month)), "rd-grow")]
        if self._may_set:
            label = _("Modifier") if theme else _("Choisir")
            head.append(self._window.button(label, partial(self._edit, pack, month, theme), "rd-small"))
        return widgets.column(widgets.row(*head), widgets.html(_summary(pack, theme)), classes="rd-sheet")

    def _edit(self, pack: Pack, month: date, theme: Theme | None) -> None:
        window, chosen = self._window, theme or Theme(())
        ticks = ThemeTicks(window, pack, chosen.rules, lambda: None)
        story = StoryForm(window, chosen.story, shared=themes.is_head_office(window.folder))

        def save() -> None:
            themes.set_theme(window.folder, pack, month, Theme(tuple(ticks.rules), story.story()))
            self._changed()

        def clear() -> None:
            themes.clear_theme(window.folder, pack, month)
            self._changed()

        buttons = [
            window.button(_("Enregistrer"), save, "rd-main"),
            window.button(_("Revenir sans modifier"), self._show_year, "rd-quiet"),
        ]
        if theme:
            ask = partial(window.confirm, _("Retirer ce thème, et son récit ?"), _("Oui, retirer"), clear)
            buttons.append(window.button(_("Retirer ce thème"), ask, "rd-quiet rd-danger"))
        title = _("Thème de {month} : une à trois règles").format(month=formatting.month(month))
        rules = widgets.column(widgets.html(Markup("<h3>{}</h3>").format(title)), ticks.widget)
        form = widgets.row(rules, story.widget, classes="rd-sheet rd-theme-form")
        self._pack.disabled = True
        widgets.replace(self._body, [form, widgets.row(*buttons)])

    def _changed(self) -> None:
        sync_soon(self._window)
        self._show_year()
