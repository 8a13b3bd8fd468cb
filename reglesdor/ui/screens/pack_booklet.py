"""A new pack from a booklet: its author sees what each line was taken for before anything is saved."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import anywidget
import traitlets
from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.content import limits
from reglesdor.content.booklet import Booklet, Line, Role, Section, pasted_lines
from reglesdor.content.editing import new_pack, unused_title
from reglesdor.content.parsed_pack import title_from
from reglesdor.errors import UserError
from reglesdor.files.zips import Zip
from reglesdor.i18n import _, ngettext
from reglesdor.ui import assets, tasks, widgets
from reglesdor.ui.screens.pack_page import Page, heading
from reglesdor.ui.window import Files


def paste(page: Page, title: str, text: str = "") -> None:
    def received(files: Files) -> None:
        name, data = files[0]
        if not is_word(data, name):
            message = _("{name} n’est pas un document Word (.docx). Ouvrez-le, et collez son texte ici.")
            raise UserError(message.format(name=name))
        open_word(page, name, data, word, title)

    advice = _("Ouvrez le fichier Word. Pour un PDF : Ctrl+A, puis Ctrl+C, et ici Ctrl+V.")
    field = widgets.text_area(_("Texte du livret"), text, rows=13)
    find = page.window.button(_("Trouver les règles"), lambda: Review(page, title, field.value), "rd-main")
    word = page.window.upload(_("Ouvrir un fichier Word"), received, accept=".docx", max_bytes=limits.FILE)
    page.show(
        widgets.column(
            heading(_("Coller un livret entier"), advice),
            field,
            widgets.row(find, word, page.back()),
            classes="rd-sheet rd-pack-step",
        )
    )


def is_word(data: bytes, name: str) -> bool:
    return data.startswith(b"PK\x03\x04") and "word/document.xml" in Zip(data, name).sizes


def open_word(page: Page, name: str, data: bytes, screen: Widget, title: str = "") -> None:
    review = partial(Review, page, title or title_from(name))
    page.window.run(
        partial(tasks.read_word, data, name), review, screen=screen, busy=_("Lecture du fichier…")
    )


class _Lines(anywidget.AnyWidget):
    """One widget for all the lines: a widget for each would take seconds to show."""

    _esm = assets.script("screens/static/booklet.js")
    words = traitlets.Dict().tag(sync=True)
    lines = traitlets.List[Any]().tag(sync=True)
    marks = traitlets.Dict().tag(sync=True)


class Review:
    def __init__(self, page: Page, title: str, source: str | Sequence[Line]) -> None:
        """`source` is a pasted text, or the lines of a file."""
        self._page, self._window, self._title = page, page.window, title
        self._booklet = Booklet(pasted_lines(source) if isinstance(source, str) else source)
        self._history: list[tuple[list[Role], dict[int, str]]] = []
        self._last: int | None = None  # the line just changed, under which more is offered
        self._status = widgets.html(classes="rd-grow")
        lines = [[line.text, line.item] for line in self._booklet.lines]
        self._list = widgets.make(_Lines, "booklet-lines", words=_words(), lines=lines)
        self._list.on_msg(self._window.guard(lambda _widget, message, _buffers: self._receive(message)))
        self._undo = self._window.button(_("Annuler"), self._take_back, "rd-small rd-repeatable")
        self._next = self._window.button(_("Voir la ligne à trancher"), self._show_question, "rd-small")
        back = page.back()
        if isinstance(source, str):
            back = self._window.button(_("Revenir au texte"), partial(paste, page, title, source))
        advice = _("Un point clé est projeté seul, sans la phrase qui le précède.")
        create = self._window.button(_("Créer le contenu"), self._create, "rd-main")
        self._refresh()
        page.show(
            widgets.row(heading(_("Vérifiez chaque ligne"), advice), back, create, classes="rd-middle"),
            widgets.column(
                widgets.row(self._status, self._next, self._undo, classes="rd-middle"),
                self._list,
                classes="rd-sheet booklet",
            ),
        )

    def _receive(self, message: dict[str, Any]) -> None:
        booklet, line = self._booklet, message["line"]
        self._history.append((booklet.roles.copy(), booklet.spellings.copy()))
        self._last = None
        if "spelling" in message:
            booklet.spellings[line] = message["spelling"]
        elif "offer" in message:
            booklet.mark(self._offers(line).get(message["offer"], []), booklet.roles[line])
        else:
            # A question is about a line that comes back, so one answer settles it everywhere.
            asked = booklet.roles[line] == Role.UNDECIDED
            waiting = [index for index in booklet.like(line) if booklet.roles[index] == Role.UNDECIDED]
            booklet.mark(waiting if asked else [line], Role(message["role"]))
            self._last = line
        self._refresh()

    def _take_back(self) -> None:
        if self._history:
            self._booklet.roles, self._booklet.spellings = self._history.pop()
            self._last = None
            self._refresh()

    def _offers(self, line: int) -> dict[str, list[int]]:
        """The other lines that could take this one's role at one click."""
        booklet, role = self._booklet, self._booklet.roles[line]
        shown = booklet.taken_for()
        in_reach = [index for index in booklet.like(line) if shown[index] == booklet.roles[index]]
        groups: dict[str, Sequence[int]] = {"like": in_reach}
        if role == Role.LEFT_OUT:
            groups["below"] = booklet.until_next_title(line)
        changed = {
            name: [i for i in group if shown[i] != role and i != line] for name, group in groups.items()
        }
        return {name: group for name, group in changed.items() if group}

    def _refresh(self) -> None:
        booklet = self._booklet
        rules, questions, roles = booklet.rules(), booklet.questions(), booklet.taken_for()
        offers = {} if self._last is None else self._offers(self._last)
        notes = {index: note for section in rules for index, note in _excesses(section).items()}
        notes |= {i: _("En-tête, pied de page, ou texte ?") for i in questions if roles[i] == Role.UNDECIDED}
        if self._last is not None and booklet.roles[self._last] != roles[self._last]:
            notes[self._last] = _("Cette ligne précède le premier titre : elle n’est dans aucune règle.")
        self._list.marks = {
            "revision": self._list.marks.get("revision", 0) + 1,  # redraws a click that changed nothing
            "roles": [role.value for role in roles],
            "numbers": {str(section.start): number for number, section in enumerate(rules, 1)},
            "notes": {str(index): note for index, note in notes.items()},
            "cuts": {str(i): [words, booklet.spellings.get(i)] for i, words in booklet.cut_words().items()},
            "questions": questions,
            "last": self._last,
            "offers": [[name, _offer(name, len(group)), group] for name, group in offers.items()],
        }
        widgets.set_html(self._status, _status(rules, roles.count(Role.LEFT_OUT), len(questions)))
        widgets.show(self._next, bool(questions))
        self._undo.disabled = not self._history

    def _show_question(self) -> None:
        if questions := self._booklet.questions():
            self._list.send({"line": questions[0]})

    def _create(self) -> None:
        sections, library = self._booklet.rules(), self._window.library
        if not limits.MIN_RULES <= len(sections) <= limits.MAX_RULES:
            message = _("Gardez de {least} à {most} règles ; il y en a {n}.")
            raise UserError(message.format(least=limits.MIN_RULES, most=limits.MAX_RULES, n=len(sections)))
        if self._booklet.questions():
            self._show_question()
            raise UserError(_("Tranchez d’abord les lignes en jaune."))
        title = unused_title(self._title, library.packs(drafts=True))
        pack = new_pack(title, [section.title for section in sections])
        rules = tuple(
            replace(rule, explanation=section.explanation, key_points=tuple(section.key_points.values()))
            for rule, section in zip(pack.rules, sections, strict=True)
        )
        self._page.to_editor(library.save_pack(replace(pack, rules=rules)))


def _words() -> dict[str, Any]:
    roles = {
        Role.TITLE: _("Titre"),
        Role.KEY_POINT: _("Point clé"),
        Role.TEXT: _("Texte"),
        Role.LEFT_OUT: _("De côté"),
    }
    return {"roles": [[role.value, label] for role, label in roles.items()], "cut": _("Ce mot s’écrit :")}


def _offer(name: str, count: int) -> str:
    if name == "below":
        return _("De côté jusqu’au titre suivant")
    message = ngettext("Pareil pour {n} ligne semblable", "Pareil pour les {n} lignes semblables", count)
    return message.format(n=count)


def _status(rules: Sequence[Section], left_out: int, questions: int) -> Markup:
    if not rules:
        advice = _("Cliquez sur « Titre » en face de la première règle : les suivantes seront proposées.")
        return Markup('<b role="status">{}</b>').format(advice)
    points = sum(len(section.key_points) for section in rules)
    parts = [
        ngettext("{n} règle", "{n} règles", len(rules)).format(n=len(rules)),
        ngettext("{n} point clé", "{n} points clés", points).format(n=points),
        ngettext("{n} ligne de côté", "{n} lignes de côté", left_out).format(n=left_out),
    ]
    if questions:
        parts.append(ngettext("{n} ligne à trancher", "{n} lignes à trancher", questions).format(n=questions))
    return Markup('<b role="status">{}</b>').format(" · ".join(parts))


def _excesses(section: Section) -> dict[int, str]:
    """What the editor will ask to shorten, by line."""
    notes = {}
    if len(section.title) > limits.TITLE or len(section.explanation) > limits.RULE_EXPLANATION:
        message = _(
            "À raccourcir dans l’éditeur : {title} caractères au plus pour le titre, {text} pour le texte."
        )
        notes[section.start] = message.format(title=limits.TITLE, text=limits.RULE_EXPLANATION)
    for count, (index, point) in enumerate(section.key_points.items(), 1):
        if count > limits.MAX_KEY_POINTS:
            notes[index] = _("Une règle a {most} points clés au plus.").format(most=limits.MAX_KEY_POINTS)
        elif len(point) > limits.KEY_POINT:
            message = _("À raccourcir dans l’éditeur : {n} caractères, pour {most} au plus.")
            notes[index] = message.format(n=len(point), most=limits.KEY_POINT)
    return notes
