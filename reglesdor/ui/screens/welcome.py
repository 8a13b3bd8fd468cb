"""« Accueil individuel »: the form that starts a talk for one person. No answer is kept."""

from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.i18n import _, labels
from reglesdor.people import records
from reglesdor.people.person import Person
from reglesdor.session import Session
from reglesdor.store import draft
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.screens.pack_choice import last_choices, pack_field
from reglesdor.ui.screens.roster import names_kept
from reglesdor.ui.screens.setup_fields import site_field
from reglesdor.ui.screens.theme_ticks import ThemeTicks
from reglesdor.ui.window import Window


def build(window: Window) -> Widget:
    return _Form(window).widget


class _Form:
    def __init__(self, window: Window) -> None:
        self._window, last = window, last_choices(window)
        self._name = widgets.text_field(_("Nom et prénom (facultatif)"))
        self._number = widgets.text_field(_("Matricule (facultatif)"), classes="rd-grow")
        self._employer = widgets.text_field(_("Employeur ou statut (facultatif)"))
        self._site = site_field(window, last.get("site", ""), "rd-grow")
        self._trainer = widgets.text_field(_("Animateur"), last.get("trainer", ""))
        self._pack, self._about_pack = pack_field(window), widgets.column()
        self._ticks: ThemeTicks | None = None
        window.on_change(self._pack, self._describe)
        self._describe(self._pack.value)
        promise = _(
            "Seules la présence et les règles abordées sont enregistrées, jamais une réponse : "
            "personne n’est noté seul."
        )
        names = _("Le nom et le matricule servent seulement à savoir qui a suivi la sensibilisation.")
        words = Markup("<h2>{}</h2>").format(_(labels.KINDS["individual"])) + paragraph(
            _("Une seule personne. Pour chaque règle : une question, sa réponse, puis ce qu’il faut retenir.")
        )
        self.widget = widgets.column(
            widgets.html(words),
            widgets.row(self._name, self._number, self._employer),
            widgets.row(self._site, self._trainer),
            self._pack,
            self._about_pack,
            widgets.html(join(map(paragraph, (promise, f"{names} {names_kept(window)}"))), "rd-note"),
            widgets.row(
                window.button(_("Retour"), partial(window.open_tab, "setup"), "rd-leftmost"),
                window.button(_("Commencer l’accueil"), self._start, "rd-main rd-once"),
            ),
            classes="rd-sheet rd-induction-form",
        )

    def _describe(self, key: str) -> None:
        """The key is empty while the menu asks which pack is hers."""
        window, parts = self._window, []
        if caveat := window.library.caveat(key):
            parts.append(widgets.html(caveat, "rd-muted"))
        if key:
            pack = window.library.pack(key)
            self._ticks = ThemeTicks(window, pack, [rule.number for rule in pack.rules], lambda: None)
            parts.append(window.folded(_("Choisir les règles"), self._ticks.widget))
        widgets.replace(self._about_pack, parts)

    def _start(self) -> None:
        window, store = self._window, self._window.store
        if not self.widget.comm:  # a second click
            return
        person = Person.typed(self._name.value, self._number.value, self._employer.value)
        with store.database.transaction():
            session = Session.start_welcome(
                store,
                pack=window.library.pack(self._pack.value),
                rules=self._ticks.rules if self._ticks else None,
                site=self._site.value,
                trainer=self._trainer.value,
            )
            records.set_participants(store, session.id, (), [person] if str(person) else [])
            draft.offer_next_time(store, session.record.site, session.record.trainer)
        window.open_game(session)
