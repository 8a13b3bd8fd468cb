"""An uploaded file: refused with every problem, added, or offered in place of its earlier version."""

from functools import partial

from ipywidgets import Widget

from reglesdor.content import limits
from reglesdor.content.editing import copy_of
from reglesdor.content.formats.quizzes.quiz import Quiz
from reglesdor.content.importing import earlier_version, in_place_of
from reglesdor.content.parsed_pack import Reading
from reglesdor.content.problems import listed
from reglesdor.game import Board, Pack
from reglesdor.i18n import _, ngettext
from reglesdor.ui import tasks, widgets
from reglesdor.ui.office.packs.page import Page, bullets, counts, heading
from reglesdor.ui.office.packs.quiz_sorting import Sorting
from reglesdor.ui.window import Files


def import_button(page: Page, label: str = "") -> Widget:
    def received(files: Files) -> None:
        ((name, data),) = files
        abandoned = _("{name} n’a pas été importé : vous avez quitté cet écran pendant sa lecture.")
        page.window.run(
            partial(tasks.read_upload, data, name, page.window.folder),
            partial(_read, page, name),
            screen=button,
            busy=_("Lecture du fichier…"),
            abandoned=abandoned.format(name=name),
        )

    button = page.window.upload(label or _("Importer un fichier"), received, max_bytes=limits.FILE)
    return button


def _read(page: Page, name: str, found: Reading | Quiz | Board) -> None:
    if isinstance(found, Board):
        page.window.library.save_board(found)
        page.window.notify(_("C’est un plateau : vous le trouverez dans l’écran Plateaux."))
    elif not isinstance(found, Reading):
        page.show(Sorting(page, found).widget)
    elif found.problems:
        _refuse(page, name, found)
    else:
        _offer(page, name, found)


def _step(page: Page, top: Widget, reading: Reading, *buttons: Widget) -> None:
    problems = listed(reading.problems)
    count = len(set(reading.problems))
    title = ngettext("{n} problème à corriger", "{n} problèmes à corriger", count).format(n=count)
    remarks = bullets(title, problems, "rd-problem") + bullets(
        _("À savoir"), listed(reading.notes), "rd-note"
    )
    parts = [top, widgets.row(*buttons, page.back()), *([widgets.html(remarks)] if remarks else [])]
    page.show(widgets.column(*parts, classes="rd-sheet rd-pack-step"))


def _refuse(page: Page, name: str, reading: Reading) -> None:
    top = heading(_("{name} n’a pas été importé").format(name=name), _("Vos contenus n’ont pas changé."))
    _step(page, top, reading, import_button(page, _("Importer le fichier corrigé")))


def _offer(page: Page, name: str, reading: Reading) -> None:
    library, pack = page.window.library, reading.pack

    def keep(pack: Pack, key: str | None = None) -> None:
        library.save_pack(pack, key)
        page.to_list()
        page.window.notify(
            _("« {title} » est prêt à jouer : {counts}.").format(title=pack.title, counts=counts(pack))
        )

    key = earlier_version(pack, library)
    if key is not None:
        old = library.pack_draft(key)
        remark = _("Sur cet ordinateur : {old}. Dans {name} : {new}.")
        remark = remark.format(old=counts(old), name=name, new=counts(pack))
        _step(
            page,
            heading(_("Vous avez déjà « {title} »").format(title=old.title), remark),
            reading,
            page.window.button(_("Remplacer"), partial(keep, in_place_of(pack, old), key), "rd-main"),
            page.window.button(_("Garder les deux"), partial(keep, copy_of(pack))),
        )
    elif reading.notes:
        top = heading(_("Une partie de {name} est laissée de côté").format(name=name), counts(pack))
        _step(
            page, top, reading, page.window.button(_("Importer quand même"), partial(keep, pack), "rd-main")
        )
    else:
        keep(pack)
