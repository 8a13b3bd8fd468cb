"""« Accueil individuel »: one new hire sees a card and the key points of each rule."""

from contextlib import suppress
from datetime import datetime
from functools import partial

from ipywidgets import Box, Widget
from markupsafe import Markup

from reglesdor.attendance.person import Person
from reglesdor.errors import UserError
from reglesdor.i18n import _, formatting, labels
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.office.attendance.roster import names_kept
from reglesdor.ui.office.setup.pack_choice import pack_field
from reglesdor.ui.office.setup.remembered import last_choices
from reglesdor.ui.office.setup.site_field import site_field
from reglesdor.ui.office.welcome.progress import Progress
from reglesdor.ui.office.welcome.walk import Walk, pack_of
from reglesdor.ui.window import Window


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
    name = widgets.text_field(_("Nom et prénom (facultatif)"), classes="rd-grow")
    number = widgets.text_field(_("Matricule (facultatif)"))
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
            person = Person.typed(name.value, number.value)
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
        widgets.row(name, number),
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
