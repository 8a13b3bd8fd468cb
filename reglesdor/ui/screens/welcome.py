"""« Accueil individuel »: one new hire sees a card and the key points of each rule. No answer is kept."""

import secrets
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from enum import IntEnum
from functools import partial
from random import Random

import anywidget
import traitlets
from ipywidgets import Box, Widget
from markupsafe import Markup

from reglesdor import inputs, offscreen
from reglesdor.errors import UserError
from reglesdor.game import Card, Kind, Pack, Rule
from reglesdor.i18n import _, formatting, labels, ngettext
from reglesdor.people import records
from reglesdor.people.person import Person
from reglesdor.session import Session
from reglesdor.store import Setting, Store, StoreError, draft
from reglesdor.ui import assets, widgets
from reglesdor.ui.background import sync_soon
from reglesdor.ui.markup import image, join, paragraph, prose, tint
from reglesdor.ui.play.showing import Face
from reglesdor.ui.play.views import card as cards
from reglesdor.ui.play.views import lesson
from reglesdor.ui.play.views.card import emblem
from reglesdor.ui.screens.pack_choice import last_choices, pack_field
from reglesdor.ui.screens.roster import names_kept
from reglesdor.ui.screens.setup_fields import site_field
from reglesdor.ui.window import Window


class Step(IntEnum):
    QUESTION = 0
    ANSWER = 1
    LESSON = 2


@dataclass(frozen=True)
class Progress:
    pack: str  # its key in the library
    site: str
    trainer: str
    name: str
    staff_number: str
    started_at: float
    seed: str
    place: int = 0  # steps since the first rule's question
    session: str = ""  # none until a rule is covered: a false start counts for nothing
    employer: str = ""

    @classmethod
    def begin(cls, store: Store, pack: str, site: str, trainer: str, person: Person) -> "Progress":
        records.check_teams((), (), [person] if str(person) else [])
        about = inputs.label(site), inputs.label(trainer), person.name, person.staff_number
        progress = cls(pack, *about, time.time(), secrets.token_hex(4), employer=person.employer)
        draft.save(store, asdict(progress), Setting.WELCOME_DRAFT)
        return progress

    @classmethod
    def read(cls, store: Store) -> "Progress | None":
        try:
            return cls(**draft.read(store, Setting.WELCOME_DRAFT))
        except TypeError:
            return None

    @property
    def rule(self) -> int:
        return self.place // len(Step) + 1

    @property
    def step(self) -> Step:
        return Step(self.place % len(Step))

    def card(self, pack: Pack) -> tuple[Card, tuple[int, ...]]:
        """With the order of its choices."""
        card = Random(f"{self.seed} {self.rule}").choice(pack.rule(self.rule).cards)
        setup = replace(offscreen.unplayed_setup(Kind.INDIVIDUAL, pack, 0), choice_seed=self.seed)
        return card, setup.choice_order(card)

    def go(self, store: Store, pack: Pack, place: int) -> "Progress":
        """A rule is covered from the moment that its lesson is shown."""
        after = replace(self, place=place)
        with store.database.transaction():
            if after.step == Step.LESSON:
                after = after._cover(store, pack)
            draft.save(store, asdict(after), Setting.WELCOME_DRAFT)
        return after

    def _cover(self, store: Store, pack: Pack) -> "Progress":
        if self.session:
            session = Session.open(store, self.session)
            if not session.game.explained(self.rule):
                session.report(sorted({*session.game.debrief.rules, self.rule}))
            return self
        start = datetime.fromtimestamp(self.started_at)
        session = offscreen.record_individual(
            store, pack=pack, rules=[self.rule], started_at=start, site=self.site, trainer=self.trainer
        )
        draft.offer_next_time(store, self.site, self.trainer)
        person = Person(self.name, self.staff_number, self.employer)
        records.set_participants(store, session.id, (), [person] if str(person) else [])
        return replace(self, session=session.id, name="", staff_number="", employer="", trainer="")


def top_bar(pack: Pack, current: int, covered: Collection[int]) -> Markup:
    def pile(rule: Rule) -> Markup:
        return Markup('<span class="rd-pile {}" {}><b>{}</b><i>{}</i></span>').format(
            "rd-sought" if rule.number == current else "",
            tint(rule.colour),
            rule.number,
            "✓" if rule.number in covered else "",
        )

    return Markup(
        '<div class="rd-top-bar"><div class="rd-heading">{}<div data-fit><h1>{}</h1><p>{}</p></div></div>'
        '<div class="rd-piles">{}</div></div>'
    ).format(
        image(pack.logo, "rd-logo", pack.organisation),
        _(labels.KINDS["individual"]),
        labels.example_notice() if pack.example else pack.title,
        join(map(pile, pack.rules)),
    )


def step(pack: Pack, progress: Progress) -> Markup:
    rule = pack.rule(progress.rule)
    if progress.step == Step.LESSON:
        return lesson.rule_page(rule, Face.KEY_POINTS, remark=_("À retenir"))
    card, order = progress.card(pack)
    if progress.step == Step.QUESTION:
        body = cards.question(card, order, alone=True)
        return cards.frame(rule, prose(_("À votre avis ? Aucune réponse n’est enregistrée.")), body)
    return lesson.card_page(rule, card, order, (), {}, remark=_("La réponse"))


def summary(pack: Pack, covered: Collection[int]) -> Markup:
    seen = [rule for rule in pack.rules if rule.number in covered]
    items = join(
        Markup("<li>{}<span>{}</span></li>").format(emblem(rule), prose(rule.title)) for rule in seen
    )
    if seen:
        title = ngettext("{n} règle abordée sur {total}", "{n} règles abordées sur {total}", len(seen))
        said = _(
            "La présence et ces règles sont enregistrées. Aucune réponse ne l’est : personne n’est noté seul."
        )
    else:
        title, said = _("Aucune règle abordée"), _("Cet accueil ne sera pas enregistré.")
    return Markup('<section class="rd-wrap-up" data-fit><h2>{}</h2><ul>{}</ul>{}</section>').format(
        title.format(n=len(seen), total=len(pack.rules)), items, paragraph(said)
    )


class Slide(anywidget.AnyWidget):
    _esm = assets.script("screens/static/welcome.js")
    value = traitlets.Unicode().tag(sync=True)


def pack_of(window: Window, progress: Progress) -> Pack:
    """Once it is recorded, a welcome keeps its pack, whatever edition arrives."""
    if progress.session:
        return window.store.record(progress.session).setup.pack
    return window.library.pack(progress.pack)


def covered_rules(store: Store, progress: Progress) -> frozenset[int]:
    return Session.open(store, progress.session).game.debrief.rules if progress.session else frozenset()


def slide(pack: Pack, progress: Progress, covered: Collection[int], over: bool) -> str:
    """All that either window shows of a step. Nothing in it comes from the form that began the welcome."""
    panel = summary(pack, covered) if over else step(pack, progress)
    top = top_bar(pack, 0 if over else progress.rule, covered)
    return str(top + Markup('<div class="rd-panel">{}</div>').format(panel))


def projected(window: Window) -> str:
    """The slide that a console is showing, if any."""
    shown = window.store.setting(Setting.WELCOME_SHOWN)
    if not shown or not (progress := _unfinished(window)):
        return ""
    pack = pack_of(window, progress)
    over = shown["stopping"] or progress.rule > len(pack.rules)
    return slide(pack, progress, covered_rules(window.store, progress), over)


class Walk:
    def __init__(self, window: Window, progress: Progress, on_end: Callable[[], object]) -> None:
        self._window, self._progress, self._on_end = window, progress, on_end
        self._pack = pack_of(window, progress)
        self._end = len(self._pack.rules) * len(Step)
        self._stopping = False  # she asked to stop early, and can still go back
        self._slide = widgets.make(Slide, "rd-slide")
        self._bar = widgets.row(classes="rd-bar")
        self.widget = widgets.column(self._slide, self._bar, classes="rd-induction")
        self._show()

    def _show(self) -> None:
        progress, store = self._progress, self._window.store
        covered, over = covered_rules(store, progress), self._stopping or progress.place >= self._end
        self._slide.value = slide(self._pack, progress, covered, over)
        with suppress(StoreError):  # the next step will say what is wrong
            store.set_setting(Setting.WELCOME_SHOWN, {"stopping": self._stopping})
        widgets.replace(self._bar, self._last_buttons(covered) if over else self._buttons(covered))

    def _button(self, label: str, action: Callable[[], object], classes: str = "rd-small") -> Widget:
        """It acts only on the step that it was made for, which another window may have left."""
        aimed_at = self._progress, self._stopping

        def press() -> None:
            stored = Progress.read(self._window.store)
            if stored is None or stored.seed != self._progress.seed:
                self._on_end()
            elif (stored, self._stopping) == aimed_at:
                action()
            else:
                self._progress = stored
                self._show()

        return self._window.button(label, press, f"{classes} rd-once")

    def _back(self, covered: frozenset[int]) -> Widget:
        progress = self._progress
        place = progress.place - 1
        if progress.step == Step.QUESTION and progress.rule - 1 not in covered:
            place = progress.place - len(Step)  # a skipped rule starts again from its question
        button = self._button(_("Retour"), partial(self._go, progress.place if self._stopping else place))
        button.disabled = not progress.place and not self._stopping
        return button

    def _buttons(self, covered: frozenset[int]) -> list[Widget]:
        progress = self._progress
        skip = self._button(_("Passer cette règle"), partial(self._go, progress.rule * len(Step)))
        skip.disabled = progress.step == Step.LESSON
        tools = self._back(covered), skip, self._button(_("Arrêter ici"), self._stop)
        last = progress.rule == len(self._pack.rules)
        label = (
            _("Voir la réponse"),
            _("Voir la règle"),
            _("Voir le bilan") if last else _("Règle suivante"),
        )
        onward = self._button(label[progress.step], partial(self._go, progress.place + 1), "rd-main rd-last")
        return [widgets.row(*tools, classes="rd-bar-tools"), onward]

    def _last_buttons(self, covered: frozenset[int]) -> list[Widget]:
        finish = self._button(_("Terminer"), self._finish, "rd-main rd-last")
        return [widgets.row(self._back(covered), classes="rd-bar-tools"), finish]

    def _go(self, place: int) -> None:
        self._progress = self._progress.go(self._window.store, self._pack, place)
        self._stopping = False
        self._show()

    def _stop(self) -> None:
        self._stopping = True
        self._show()

    def _finish(self) -> None:
        draft.drop(self._window.store, Setting.WELCOME_DRAFT)
        self._on_end()
        if self._progress.session:
            self._window.notify(_("L’accueil est enregistré. Il figure dans « Parties »."))
            sync_soon(self._window)


def build(window: Window) -> Widget:
    """A reload goes straight back to its step. Any other window asks: it may be for somebody else."""
    screen, progress = widgets.column(), _unfinished(window)
    if progress and window.recall("welcome") == progress.seed:
        _walk(window, screen, progress)
    else:
        _ask(window, screen)
    return screen


def _unfinished(window: Window) -> Progress | None:
    with suppress(UserError):  # its pack or its session is gone
        if (progress := Progress.read(window.store)) and pack_of(window, progress):
            aside = progress.session and window.store.record(progress.session).set_aside
            return None if aside else progress
    return None


def _walk(window: Window, screen: Box, progress: Progress) -> None:
    def end() -> None:
        window.remember(welcome=None)
        _ask(window, screen, progress)

    window.remember(welcome=progress.seed)
    widgets.replace(screen, [Walk(window, progress, end).widget])


def _resume(window: Window, screen: Box) -> list[Widget]:
    if not (progress := _unfinished(window)):
        return []
    time = formatting.time_of_day(datetime.fromtimestamp(progress.started_at))
    said = widgets.html(_("L’accueil commencé à {time} n’est pas terminé.").format(time=time), "rd-grow")
    resume = window.button(_("Reprendre cet accueil"), partial(_walk, window, screen, progress), "rd-small")
    return [widgets.row(said, resume, classes="rd-note rd-middle")]


def _ask(window: Window, screen: Box, previous: Progress | None = None) -> None:
    last = last_choices(window)
    name = widgets.text_field(_("Nom et prénom (facultatif)"))
    number = widgets.text_field(_("Matricule (facultatif)"), classes="rd-grow")
    employer = widgets.text_field(_("Employeur ou statut (facultatif)"))
    site = site_field(window, previous.site if previous else last.get("site", ""), "rd-grow")
    trainer = widgets.text_field(_("Animateur"), last.get("trainer", ""))
    pack, left_out = pack_field(window), widgets.html(classes="rd-muted")

    def describe(key: str) -> None:
        widgets.set_html(left_out, window.library.caveat(key))
        widgets.show(left_out, bool(left_out.value))

    window.on_change(pack, describe)
    describe(pack.value)

    def begin() -> None:
        if name.comm:  # or else this is a second click
            person = Person.typed(name.value, number.value, employer.value)
            _walk(window, screen, Progress.begin(window.store, pack.value, site.value, trainer.value, person))

    promise = _(
        "Seules la présence et les règles abordées sont enregistrées, jamais une réponse : "
        "personne n’est noté seul."
    )
    names = _("Le nom et le matricule servent seulement à savoir qui a suivi la sensibilisation.")
    words = Markup("<h2>{}</h2>").format(_(labels.KINDS["individual"])) + paragraph(
        _("Une seule personne. Pour chaque règle : une question, sa réponse, puis ce qu’il faut retenir.")
    )
    form = widgets.column(
        widgets.html(words),
        *_resume(window, screen),
        name,
        widgets.row(number, employer),
        widgets.row(site, trainer),
        pack,
        left_out,
        widgets.html(join(map(paragraph, (promise, f"{names} {names_kept(window)}"))), "rd-note"),
        widgets.row(
            window.button(_("Retour"), partial(window.open_tab, "setup"), "rd-leftmost"),
            window.button(_("Commencer l’accueil"), begin, "rd-main rd-once"),
        ),
        classes="rd-sheet rd-induction-form",
    )
    widgets.replace(screen, [form])
