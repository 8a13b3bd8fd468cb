"""« Rappels à distance », in « Présences »: the LMS's download, then the rules that its refresher covered."""

from collections.abc import Callable
from functools import partial

from ipywidgets import Dropdown, Widget
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.files.choices import Choices
from reglesdor.files.tables import Limits
from reglesdor.i18n import _, labels, ngettext
from reglesdor.people.completion_file import COMPLETIONS, Reading, nobody_finished, read_completions
from reglesdor.people.completions import record_completions
from reglesdor.ui import widgets
from reglesdor.ui.markup import paragraph
from reglesdor.ui.screens.pack_choice import last_choices, pack_field
from reglesdor.ui.screens.setup_fields import site_field
from reglesdor.ui.screens.theme_ticks import ThemeTicks
from reglesdor.ui.table_review import Review, problems_html, tally_html
from reglesdor.ui.window import Files, Window


class CompletionImport:
    """The file is held in memory only, until it is recorded or given up."""

    def __init__(self, window: Window, recorded: Callable[[], object]) -> None:
        self._window, self._recorded = window, recorded
        self.widget = widgets.column()
        self._offer()

    def _offer(self, outcome: str = "") -> None:
        about = _(
            "Ceux qui ont terminé un rappel sur votre plateforme de formation comptent comme présents. "
            "Dans Moodle, téléchargez le rapport « Achèvement d’activité ». "
            "Les adresses de courriel ne sont pas conservées."
        )
        upload = self._window.upload(
            _("Choisir le fichier de la plateforme"),
            self._open,
            accept=".csv,.txt,.tsv,.xlsx",
            max_bytes=Limits.size,
        )
        parts = [widgets.row(widgets.html(about, "rd-grow"), upload, classes="rd-middle")]
        if outcome:
            parts.append(widgets.html(Markup("<p role='status'><b>{}</b></p>").format(outcome), "rd-note"))
        self._show(parts)

    def _show(self, parts: list[Widget]) -> None:
        widgets.replace(self.widget, [widgets.column(*parts, classes="rd-sheet")])

    def _cancel_button(self) -> Widget:
        return self._window.button(_("Annuler"), self._offer, "rd-quiet")

    def _open(self, files: Files) -> None:
        name, data = files[0]
        reading = read_completions(data, name)
        if reading.needs_activity:
            self._ask_activity(name, data, reading)
        elif reading.activities:
            self._read_moodle(name, data, Choices())
        else:
            self._review(name, data)

    def _ask_activity(self, name: str, data: bytes, reading: Reading) -> None:
        def choose(letter: str) -> None:
            if letter:
                self._read_moodle(name, data, Choices(named={"status": letter}))

        options = [(title, letter) for letter, title in reading.activities.items()]
        question = _("Quelle activité est le rappel ?")
        menu = widgets.dropdown(question, [(_("Choisissez une activité"), ""), *options], "", "rd-grow")
        self._window.on_change(menu, choose)
        self._show([widgets.row(menu, self._cancel_button())])

    def _read_moodle(self, name: str, data: bytes, choices: Choices, month_first: bool | None = None) -> None:
        reading = read_completions(data, name, choices, month_first)
        if reading.two_way_date:
            order = _date_order(reading.date_question, "rd-grow")
            self._window.on_change(order, partial(self._read_moodle, name, data, choices))
            self._show([widgets.row(order, self._cancel_button())])
        else:
            self._ask_rules(name, reading)

    def _review(self, name: str, data: bytes) -> None:
        def read() -> None:
            reading = read_completions(data, name, review.choices, order.value)
            rows, obstacle = reading.rows, "" if reading.completions else _("Aucune ligne n’est retenue.")
            if reading.two_way_date:
                order.description, obstacle = reading.date_question, _("Indiquez l’ordre des dates.")
            widgets.show(order, bool(reading.two_way_date) or order.value is not None)
            remarks = problems_html(rows.notes)
            widgets.set_html(caveat, reading.caveat)
            widgets.show(caveat, bool(reading.caveat))
            accept = partial(self._ask_rules, name, reading)
            review.show(rows.layouts, rows.tally, _("Continuer"), accept, remarks=remarks, obstacle=obstacle)

        review = Review(self._window, COMPLETIONS, name, read, [self._cancel_button()])
        caveat = widgets.html(classes="rd-problem")
        order = _date_order("", "rd-sheet")
        self._window.on_change(order, lambda _month_first: read())
        read()
        widgets.replace(self.widget, [caveat, order, review.widget])

    def _ask_rules(self, name: str, reading: Reading) -> None:
        if reading.misdated:
            advice = _("Corrigez le fichier : rien n’a été importé.")
            raise UserError("\n".join([*map(str, reading.misdated[:3]), advice]))
        if not reading.completions:
            raise nobody_finished(name)
        window, rules = self._window, widgets.column()
        site, pack = site_field(window, last_choices(window).get("site", ""), "rd-grow"), pack_field(window)
        ticks: ThemeTicks | None = None

        def offer_rules(key: str) -> None:
            nonlocal ticks
            ticks = ThemeTicks(window, window.library.pack(key), (), lambda: None) if key else None
            widgets.replace(rules, [ticks.widget] if ticks else [])

        def record() -> None:
            if not site.comm:  # a second click
                return
            if not ticks or not ticks.rules:
                raise UserError(_("Cochez au moins une règle abordée."))
            chosen = window.library.pack(pack.value)
            imported = record_completions(
                window.store, reading.completions, pack=chosen, rules=ticks.rules, site=site.value
            )
            self._offer(str(imported))
            self._recorded()

        window.on_change(pack, offer_rules)
        offer_rules(pack.value)
        save = window.button(_("Ajouter aux présences"), record, "rd-main")
        tally = widgets.html(tally_html(reading.rows.tally), "rd-as-read")
        self._show(
            [
                widgets.row(_summary(name, reading), self._cancel_button(), save, classes="rd-middle"),
                widgets.row(site, pack),
                widgets.html(Markup("<b>{}</b>").format(_("Quelles règles ce rappel abordait-il ?"))),
                rules,
                tally,
            ],
        )


def _date_order(question: str, classes: str) -> Dropdown:
    """Its value is whether the month comes first."""
    orders = [(_("Choisissez"), None), (_("Le jour"), False), (_("Le mois, comme aux États-Unis"), True)]
    return widgets.dropdown(question, orders, classes=classes)


def _summary(name: str, reading: Reading) -> Widget:
    days = [each.day for each in reading.completions]
    text = ngettext("{n} rappel terminé, {period}", "{n} rappels terminés, {period}", len(days))
    heading = text.format(n=len(days), period=labels.period(min(days), max(days)))
    return widgets.html(Markup("<h3>{}</h3>").format(heading) + paragraph(name), "rd-grow")
