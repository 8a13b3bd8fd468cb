"""Set-up's menu of packs, and what is said under it. It follows the editions that arrive meanwhile."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content.editions import Listed
from reglesdor.i18n import _, labels
from reglesdor.sharing.head_office import loss_notice
from reglesdor.store import Setting
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.screens.pack_choice import PackChoice, standing
from reglesdor.ui.screens.setup_rules import RuleTicks
from reglesdor.ui.versions import ask_before_answers, edition_changes
from reglesdor.ui.window import Window


class PackSection:
    def __init__(
        self,
        window: Window,
        last: Mapping[str, Any],
        show: Callable[[Widget], None],
        changed: Callable[[], None] = lambda: None,
    ) -> None:
        """`show` puts a widget in place of the form. `changed` is called when a rule is ticked."""
        self._window, self._library, self._show = window, window.library, show
        self._arrived = self._arrivals()
        self._choice = PackChoice(self._library, last)
        self.field = widgets.dropdown(_("Règles et cartes"), *self._choice.menu())
        self._problems = widgets.html(classes="rd-problem")
        self._standing = widgets.row(classes="rd-middle rd-standing")
        self._notice = widgets.html(classes="rd-note")
        self.ticks = RuleTicks(window, last.get("rules", {}), changed)
        self.widget = widgets.column(
            self.field,
            self._standing,
            self.ticks.widget,
            self._problems,
            self._notice,
            classes="rd-pack-section",
        )
        self._describe()
        window.on_change(self.field, lambda _key: self._describe())

    @property
    def seen(self) -> dict[str, str]:
        return self._choice.seen

    def _arrivals(self) -> object:
        return self._library.editions.paths(), self._library.editions.statement

    def follow_arrivals(self) -> None:
        if self._arrived != (arrived := self._arrivals()):
            self._arrived = arrived
            self._choice = PackChoice(self._library, {"pack": self.field.value, "editions": self.seen})
            with self.field.hold_sync():
                self.field.options, self.field.value = self._choice.menu()
            self._describe()

    def _describe(self) -> None:
        key = self.field.value
        if key is None:  # between two sets of options
            return
        self.ticks.offer(self._library.pack(key) if key else None)
        known = self._window.store.setting(Setting.SETUP, {}).get("editions", {})
        problems = [*self._choice.problems, loss_notice(self._window.folder)]
        for box, lines in ((self._notice, self._notices(key, known)), (self._problems, problems)):
            widgets.set_html(box, join(map(paragraph, filter(None, lines))))
            widgets.show(box, any(lines))
        question = _("Le siège n’a pas dit quel contenu est en vigueur. Lequel jouez-vous ?")
        text, official = standing(self._library, key) if key else (question, False)
        news = self._news(key, known)
        if news and official:
            text = _("Nouveau : {edition}.").format(edition=labels.edition(*news[1].edition[:2]))
        line = [widgets.html(text, "rd-grow")]
        if news:
            line.append(
                self._window.button(_("Ce qui a changé"), partial(self._ask, *news), "rd-small rd-quiet")
            )
        widgets.replace(self._standing, line)
        widgets.set_class(self._standing, "rd-official", official)
        widgets.show(self._standing, bool(text))

    def _notices(self, key: str, known: Mapping[str, str]) -> list[str]:
        if not key:
            return []
        pack = self._library.pack(key)
        notices = [labels.example_notice() if pack.example else "", self._library.caveat(key)]
        if not self._choice.in_force:
            notices += [
                _("Également publié, dans ce menu : « {title} ».").format(title=each.title)
                for each in self._choice.current
                if each.pack_id not in known and each.pack_id != pack.id and not each.example
            ]
        return notices

    def _news(self, key: str, known: Mapping[str, str]) -> tuple[Listed, Listed] | None:
        """The edition known at the last game and this one, until a game is started."""
        new = next((each for each in self._choice.current if each.key == key), None)
        if not new:
            return None
        last, earlier = known.get(new.pack_id), self._library.editions.before(new)
        if last == key or not earlier or (last and self._library.editions.is_withdrawn(last)):
            return None
        return next((each for each in earlier if each.key == last), earlier[0]), new

    def _ask(self, old: Listed, new: Listed) -> None:
        def show() -> None:
            title = _("Ce qui a changé depuis l’édition {n}").format(n=old.edition.number)
            tables = edition_changes(self._library.pack(old.key), self._library.pack(new.key))
            self._show(widgets.html(Markup("<h2>{}</h2>{}").format(title, tables), "rd-edition-changes"))

        ask_before_answers(self._window, show)
