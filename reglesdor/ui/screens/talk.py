"""« Quart d’heure sécurité »: the suggested theme and its reason. No field has to be filled."""

from collections.abc import Collection
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.game import Kind, Story
from reglesdor.game.plan import THEME_SIZES
from reglesdor.i18n import _, labels
from reglesdor.session import Session
from reglesdor.sharing.site_list import kept
from reglesdor.store import DamagedGame, Setting, Store, StoreError, draft, talk_texts
from reglesdor.suggestion import Suggestion, suggest
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, paragraph, prose, token
from reglesdor.ui.screens.pack_choice import last_choices, pack_field
from reglesdor.ui.screens.setup_fields import site_field
from reglesdor.ui.screens.story_form import StoryForm
from reglesdor.ui.screens.talk_printing import download_talk
from reglesdor.ui.screens.theme_ticks import ThemeTicks
from reglesdor.ui.window import Window

_RECENT_SESSIONS = 20


def build(window: Window) -> Widget:
    return _Form(window).widget


def _title(text: str) -> Widget:
    return widgets.html(Markup("<h2>{}</h2>").format(text))


def _teams_last_time(store: Store) -> int | None:
    """In her latest talk. The board game's form keeps its own number."""
    for session_id in store.session_ids(limit=_RECENT_SESSIONS):
        with suppress(DamagedGame):  # the list of past games reports it
            record = store.record(session_id)
            if record.setup.kind == Kind.TALK and record.teams:
                return len(record.teams)
    return None


def _prepared(store: Store) -> dict[str, Any]:
    """The form as she left it. A talk that she left at once is dropped, and so gives its form back."""
    fields = draft.read(store, Setting.TALK_DRAFT)
    return {} if store.exists(fields.get("started", "")) else fields


class _Form:
    def __init__(self, window: Window) -> None:
        self._window, prepared = window, _prepared(window.store)
        last = last_choices(window) | prepared
        self._site = site_field(window, last.get("site", ""), "rd-grow")
        self._trainer = widgets.text_field(_("Animateur"), last.get("trainer", ""), "rd-grow")
        self._pack = pack_field(window)
        self._counts = {
            count: window.button(labels.teams(count), partial(self._choose_teams, count), "rd-small")
            for count in Kind.TALK.team_counts
        }
        usual = _teams_last_time(window.store) or last.get("teams", max(self._counts))
        self._show_teams(prepared.get("teams", usual))
        self._theme, self._other_rules = widgets.html(classes="rd-theme"), widgets.column()
        story = talk_texts.read_story(prepared.get("story", ()))
        self._own_story = StoryForm(window, story, changed=self._keep)
        self._suggestion: Suggestion | None = None
        self._ticks: ThemeTicks | None = None
        outline = _("Sans plateau ni dé : quelques cartes, ce qu’il faut retenir, puis la parole au groupe.")
        theme = (
            _title(_(labels.KINDS["talk"])),
            widgets.html(outline, "rd-muted"),
            self._theme,
            self._other_rules,
            window.folded(_("Raconter ce qui s’est passé"), self._own_story.widget, opened=bool(story)),
        )
        session = (
            _title(_("La séance")),
            widgets.row(self._site, self._trainer, classes="rd-top"),
            self._pack,
            widgets.row(*self._counts.values()),
        )
        sheets = (widgets.column(*parts, classes="rd-sheet rd-grow") for parts in (theme, session))
        self.widget = widgets.column(
            widgets.row(*sheets, classes="rd-sheets"),
            widgets.row(
                window.button(_("Retour"), partial(window.open_tab, "setup"), "rd-leftmost"),
                window.button(_("Imprimer sur une page"), self._print, "rd-quiet rd-small"),
                window.button(_("Commencer le quart d’heure"), self._check_site, "rd-main rd-once rd-last"),
                classes="rd-middle",
            ),
            classes="rd-setup rd-talk-form",
        )
        window.on_change(self._site, lambda _site: self._suggest(keep_choice=True))
        window.on_change(self._pack, lambda _key: self._suggest(keep_choice=False))
        for field in (self._site, self._pack, self._trainer):
            window.on_change(field, lambda _value: self._keep())
        self._suggest(keep_choice=False)
        if prepared.get("rules") and prepared["pack"] == self._pack.value:
            self._offer_rules(prepared["rules"])

    def _keep(self, started: str = "") -> None:
        """For a reload. Only a story is worth it, with what it was written for."""
        store, story = self._window.store, self._own_story.typed()
        fields = {
            "story": talk_texts.story_rows("", story),
            "rules": [] if self._as_suggested else self._rules,
            "pack": self._pack.value,
            "site": self._site.value,
            "trainer": self._trainer.value,
            "teams": self._teams,
            "started": started,
        }
        with suppress(StoreError):  # starting the talk will say what is wrong
            if story.text or story.picture:
                draft.save(store, fields, Setting.TALK_DRAFT)
            else:
                draft.drop(store, Setting.TALK_DRAFT)

    def _choose_teams(self, count: int) -> None:
        self._show_teams(count)
        self._keep()

    def _show_teams(self, count: int) -> None:
        self._teams = count
        for each, button in self._counts.items():
            widgets.set_class(button, "rd-selected", each == count)

    @property
    def _rules(self) -> list[int]:
        return self._ticks.rules if self._ticks else []

    @property
    def _as_suggested(self) -> bool:
        return self._suggestion is not None and set(self._rules) == set(self._suggestion.rules)

    def _suggest(self, *, keep_choice: bool) -> None:
        window = self._window
        if not self._pack.value:  # the menu is asking which pack is hers
            widgets.set_html(self._theme, paragraph(_("Choisissez d’abord vos règles et vos cartes.")))
            return
        self._content = window.library.pack(self._pack.value)
        hers = keep_choice and not self._as_suggested
        self._suggestion = suggest(window.store, self._content, self._site.value, date.today())
        if hers:
            self._describe()
        else:
            self._offer_rules(self._suggestion.rules)

    def _offer_rules(self, ticked: Collection[int]) -> None:
        self._ticks = ThemeTicks(self._window, self._content, ticked, self._rules_changed)
        fold = self._window.folded(_("Choisir d’autres règles (trois au plus)"), self._ticks.widget)
        widgets.replace(self._other_rules, [fold])
        self._describe()

    def _rules_changed(self) -> None:
        self._describe()
        self._keep()

    def _describe(self) -> None:
        rules = map(self._content.rule, self._rules)
        lines = join(Markup("<li>{}{}</li>").format(token(rule), prose(rule.title)) for rule in rules)
        why = [
            _("C’est votre choix.") if len(self._rules) in THEME_SIZES else _("Cochez une à trois règles.")
        ]
        if self._suggestion and self._as_suggested:
            why = [self._suggestion.reason]
            if self._suggestion.story:
                why.append(_("Un récit l’accompagne. Si vous écrivez le vôtre, il le remplace."))
        widgets.set_html(self._theme, Markup("<ul>{}</ul>{}").format(lines, join(map(paragraph, why))))

    def _story(self) -> Story | None:
        """The month's story belongs to the month's theme."""
        suggested = self._suggestion.story if self._suggestion and self._as_suggested else None
        return self._own_story.story() or suggested

    def _print(self) -> None:
        if len(self._rules) not in THEME_SIZES:
            raise UserError(_("Cochez une à trois règles."))
        about = self._story(), self._site.value, self._trainer.value
        download_talk(self._window, self._content, self._rules, *about)

    def _check_site(self) -> None:
        if kept(self._window.folder) and not self._site.value.strip():
            question = _("Aucun site n’est choisi : cette séance ne comptera pour aucun dépôt.")
            self._window.confirm(question, _("Commencer sans site"), self._start)
        else:
            self._start()

    def _start(self) -> None:
        window, store = self._window, self._window.store
        if not self.widget.comm:  # a second click
            return
        with store.database.transaction():
            session = Session.start_talk(
                store,
                labels.default_team_names()[: self._teams],
                pack=window.library.pack(self._pack.value),
                rules=self._rules,
                story=self._story(),
                site=self._site.value,
                trainer=self._trainer.value,
            )
            draft.offer_next_time(store, session.record.site, session.record.trainer)
            self._keep(started=session.id)
        window.open_game(session)
