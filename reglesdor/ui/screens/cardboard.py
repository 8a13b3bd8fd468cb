"""« Noter une séance »: one form records a game or a talk that had no screen, and corrects it."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import astuple
from datetime import date
from functools import partial

from ipywidgets import Checkbox, Widget
from markupsafe import Markup

from reglesdor import inputs
from reglesdor.errors import UserError
from reglesdor.game import Kind, Pack
from reglesdor.game.play import TEAM_COUNTS
from reglesdor.i18n import _, formatting, labels, ngettext
from reglesdor.people.person import Person
from reglesdor.people.records import Participant
from reglesdor.session import Session
from reglesdor.store import DamagedGame, Setting, StoreError, draft
from reglesdor.ui import widgets
from reglesdor.ui.background import sync_soon
from reglesdor.ui.markup import pawn, prose
from reglesdor.ui.screens.cardboard_entry import Entry, Fields, fields_of, read_head_count
from reglesdor.ui.screens.head_counts import HeadCounts
from reglesdor.ui.screens.history import announce_change
from reglesdor.ui.screens.pack_choice import last_choices, pack_field
from reglesdor.ui.screens.people_table import PeopleTable
from reglesdor.ui.screens.roster import privacy_notice
from reglesdor.ui.screens.setup_fields import name_field, site_field
from reglesdor.ui.window import Window


class Teams:
    def __init__(self, window: Window, saved: Fields, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._counts = {
            count: window.button(
                labels.teams(count) if count else _("Sans équipe"), partial(self._choose, count), "rd-small"
            )
            for count in (0, *TEAM_COUNTS)
        }
        blank = [(name, None, "") for name in labels.default_team_names()]
        seats = saved.get("seats", [])
        names, players, points = zip(*seats, *blank[len(seats) :], strict=True)
        self._names = [name_field(window, seat, name) for seat, name in enumerate(names)]
        self._heads = HeadCounts(window, players, changed)
        self._points = [widgets.text_field(_("Points"), each) for each in points]
        self._rows = [
            widgets.row(widgets.html(pawn(seat)), *fields, classes="rd-seat")
            for seat, fields in enumerate(zip(self._names, self._points, self._heads.fields, strict=True))
        ]
        for field in (*self._names, *self._points):
            window.on_change(field, lambda _value: changed())
        title = widgets.html(Markup("<h3>{}</h3>").format(_("Équipes")), "rd-grow")
        header = widgets.row(title, *self._counts.values(), classes="rd-middle")
        self._for_all = widgets.row(self._heads.for_all, classes="rd-all-teams")
        hint = _(
            "Tout le groupe a répondu ensemble. Pour le compter, remplissez « Présents » ou notez les noms."
        )
        self._no_team = widgets.html(prose(hint), "rd-muted")
        self.widget = widgets.column(
            header, *self._rows, self._for_all, self._no_team, classes="rd-sheet rd-grow"
        )
        self._show(saved.get("teams", max(TEAM_COUNTS)))

    @property
    def players(self) -> list[int | None]:
        return self._heads.given[: self._count]

    def typed(self) -> Fields:
        seats = zip(self._names, self._heads.given, self._points, strict=True)
        return {"teams": self._count, "seats": [[name.value, n, points.value] for name, n, points in seats]}

    def offer(self, kind: Kind) -> None:
        """Only a talk can do without teams."""
        widgets.show(self._counts[0], kind == Kind.TALK)
        if kind != Kind.TALK and not self._count:
            self._show(max(TEAM_COUNTS))

    def leave_if_untouched(self) -> None:
        if self.typed()["seats"] == [[name, None, ""] for name in labels.default_team_names()]:
            self._show(0)

    def _choose(self, count: int) -> None:
        self._show(count)
        self._changed()

    def _show(self, count: int) -> None:
        self._count = count
        for each, button in self._counts.items():
            widgets.set_class(button, "rd-selected", each == count)
        for seat, row in enumerate(self._rows):
            widgets.show(row, seat < count)
        widgets.show(self._for_all, bool(count))
        widgets.show(self._no_team, not count)
        self._heads.show(count)


class Rules:
    """None is ticked at first: a rule counts as covered only if she says so."""

    def __init__(self, window: Window, changed: Callable[[], None]) -> None:
        self._window, self._changed = window, changed
        self._boxes: list[Checkbox] = []
        self._list = widgets.column(classes="rd-covered")
        title = widgets.html(Markup("<h3>{}</h3>").format(_("Règles abordées")), "rd-grow")
        header = widgets.row(
            title, window.button(_("Tout cocher"), self._tick_all, "rd-small"), classes="rd-middle"
        )
        self.widget = widgets.column(header, self._list, classes="rd-sheet rd-grow")

    @property
    def ticked(self) -> list[int]:
        return [number for number, box in enumerate(self._boxes, 1) if box.value]

    def show(self, pack: Pack, ticked: Collection[int], caveat: str) -> None:
        self._boxes = [
            widgets.checkbox(prose(f"{rule.number}. {rule.title}"), rule.number in ticked)
            for rule in pack.rules
        ]
        for box in self._boxes:
            self._window.on_change(box, lambda _value: self._changed())
        said = " ".join(filter(None, (labels.example_notice() if pack.example else "", caveat)))
        notice = [widgets.html(said, "rd-note")] if said else []
        widgets.replace(self._list, [*self._boxes, *notice])

    def _tick_all(self) -> None:
        for box in self._boxes:
            box.value = True


def build(window: Window) -> Widget:
    corrected = None
    with suppress(DamagedGame):  # the address may outlive its game
        if session_id := window.recall("corrected"):
            session = Session.open(window.store, session_id)
            corrected = session if session.record.setup.on_paper else None
    return _Form(window, corrected).widget


class _Form:
    def __init__(self, window: Window, corrected: Session | None) -> None:
        self._window, self._corrected = window, corrected
        self._form = Setting.CORRECTION_DRAFT if corrected else Setting.CARDBOARD_DRAFT
        self._closed = False
        self._version, self._draft = self._stored_version(), draft.read(window.store, self._form)
        self._before = fields_of(window.store, corrected) if corrected else {}
        saved = self._first_fields()
        self._people, self._pasted = saved.get("people", []), saved.get("pasted", "")
        self._kinds = {
            kind: window.button(label, partial(self._choose_kind, kind), "rd-small")
            for kind, label in (
                (Kind.CARDBOARD, _("Partie sur carton")),
                (Kind.TALK, _("Quart d’heure sécurité")),
            )
        }
        optional = {"classes": "rd-count", "placeholder": _("facultatif")}
        self._counts = {
            "minutes": widgets.text_field(_("Durée (min)"), saved.get("minutes", ""), **optional),
            "head_count": widgets.text_field(_("Présents"), saved.get("head_count", ""), **optional),
        }
        self._fields = {
            "day": widgets.text_field(_("Date (jour/mois/année)"), saved["day"], "rd-day"),
            "site": site_field(window, saved["site"], "rd-grow"),
            "trainer": widgets.text_field(_("Animateur"), saved["trainer"], "rd-grow"),
            "pack": self._pack_field(saved.get("pack")),
        }
        self._teams = Teams(window, saved, self._changed)
        self._show_kind(Kind(saved.get("kind", Kind.CARDBOARD)))
        self._rules = Rules(window, self._changed)
        self._show_rules(saved.get("rules", []))
        window.on_change(self._fields["pack"], lambda _key: self._show_rules(self._rules.ticked))
        for field in (*self._fields.values(), *self._counts.values()):
            window.on_change(field, lambda _value: self._changed())
        self._count = widgets.html(classes="rd-grow rd-muted")
        self._extra = widgets.column(classes="rd-extra")  # while it holds anything, it stands in for the rest
        title = _("Corriger une séance") if corrected else _("Noter une séance")
        heading = widgets.html(Markup("<h2>{}</h2>").format(title))
        self.widget = widgets.column(
            widgets.row(
                heading, *self._kinds.values(), *self._counts.values(), classes="rd-middle rd-cardboard-kind"
            ),
            self._extra,
            widgets.row(*self._fields.values(), classes="rd-sheet rd-cardboard-about"),
            widgets.row(self._teams.widget, self._rules.widget, classes="rd-sheets"),
            self._buttons(),
            classes="rd-cardboard",
        )
        self._show_count()

    def _choose_kind(self, kind: Kind) -> None:
        if kind == Kind.TALK != self._kind:
            self._teams.leave_if_untouched()
        self._show_kind(kind)
        self._changed()

    def _show_kind(self, kind: Kind) -> None:
        self._kind = kind
        for each, button in self._kinds.items():
            widgets.set_class(button, "rd-selected", each == kind)
        self._teams.offer(kind)

    def _first_fields(self) -> Fields:
        typed = self._draft
        if self._corrected:
            return typed if typed.get("version") == self._version else self._before
        last = last_choices(self._window)
        usual = {"site": last.get("site", ""), "trainer": last.get("trainer", "")}
        return {"day": formatting.short_day(date.today()), **usual, **typed}

    def _stored_version(self) -> str:
        """Differs once anything about the corrected game has changed. Its first names raise no revision."""
        if not (session := self._corrected):
            return ""
        session.refresh()
        return f"{session.id} {session.revision} {len(fields_of(self._window.store, session)['people'])}"

    def _check_up_to_date(self) -> None:
        """Or else it could store an erased name again, or a game that another window has saved."""
        window = self._window
        if (self._stored_version(), draft.read(window.store, self._form)) == (self._version, self._draft):
            return
        if self._corrected and self._corrected.record.set_aside:
            self._leave()
        else:
            self._closed = True
            window.open_tab("cardboard")
        raise UserError(_("Cette saisie a été modifiée ailleurs, ou effacée : l’écran est remis à jour."))

    def _pack_field(self, key: str | None) -> Widget:
        if self._corrected:
            return widgets.text_field(_("Règles et cartes"), self._corrected.game.pack.title, disabled=True)
        field = pack_field(self._window)
        if key in dict(field.options).values():
            field.value = key
        return field

    def _pack(self) -> Pack:
        if self._corrected:
            return self._corrected.game.pack
        return self._window.library.pack(self._fields["pack"].value)

    def _show_rules(self, ticked: list[int]) -> None:
        if not self._fields["pack"].value:  # the menu is still asking
            return
        caveat = "" if self._corrected else self._window.library.caveat(self._fields["pack"].value)
        self._rules.show(self._pack(), ticked, caveat)

    def _buttons(self) -> Widget:
        button = self._window.button
        if self._corrected:
            leave = [
                button(_("Mettre de côté"), self._set_aside, "rd-danger"),
                button(_("Ne rien changer"), self._close),
            ]
        else:
            leave = [button(_("Abandonner"), self._abandon)]
        return widgets.row(
            button(prose(_("Qui était là ?")), self._ask_names),
            self._count,
            *leave,
            button(_("Enregistrer la séance"), self._save, "rd-main rd-once"),
            classes="rd-middle",
        )

    def _typed(self) -> Fields:
        fields = {name: field.value for name, field in (self._fields | self._counts).items()}
        fields |= {"kind": self._kind.value, **self._teams.typed()}
        people = {"people": self._people, "pasted": self._pasted}
        return fields | people | {"rules": self._rules.ticked, "version": self._version}

    def _changed(self) -> None:
        if self._closed:
            return
        with suppress(StoreError):  # saving will say what is wrong
            self._check_up_to_date()
            draft.save(self._window.store, self._typed(), self._form)
            self._draft = draft.read(self._window.store, self._form)
        self._show_count()

    def _show_count(self) -> None:
        named = len(self._people)
        names = ngettext("{n} nom noté", "{n} noms notés", named) if named else _("noms facultatifs")
        total = inputs.total_players(self._teams.players, named)
        with suppress(UserError):  # saving will say what is wrong
            total = read_head_count(self._counts["head_count"].value) or total
        counted = ngettext("{players} participant, {names}", "{players} participants, {names}", total or 0)
        text = counted if total else _("Participants non comptés, {names}")
        widgets.set_html(self._count, text.format(players=total, names=names.format(n=named)))

    def _ask_names(self) -> None:
        back = self._window.button(_("Revenir sans noter"), self._hide_names, "rd-small")
        notice = widgets.column(privacy_notice(self._window, self._show_names), classes="rd-grow")
        widgets.replace(self._extra, [widgets.row(notice, back, classes="rd-sheet rd-top")])

    def _show_names(self) -> None:
        def keep() -> None:
            self._people = [list(astuple(each.person)) for each in table.present]
            self._pasted = table.paste_box.value
            self._changed()

        def done() -> None:
            if table.settle():
                keep()
                self._hide_names()

        present = [Participant(Person(*each), None) for each in self._people]
        table = PeopleTable(self._window, present, changed=keep, site=self._typed()["site"])
        table.paste_box.value = self._pasted
        self._window.on_change(table.paste_box, lambda _text: keep())
        widgets.replace(table.actions, [self._window.button(_("Garder cette liste"), done, "rd-main")])
        widgets.replace(self._extra, [widgets.column(table.widget, classes="rd-sheet")])

    def _hide_names(self) -> None:
        widgets.replace(self._extra, [])

    def _save(self) -> None:
        if self._closed:
            return
        self._check_up_to_date()
        self._pack()  # refuses first, since no rule can be ticked until a pack is chosen
        entry = Entry.read(self._typed(), self._corrected)
        if doubts := entry.doubts(self._window.store):
            question = prose(" ".join([*doubts, _("Enregistrer quand même ?")]))
            self._window.confirm(question, _("Oui, enregistrer"), partial(self._store, entry))
        else:
            self._store(entry)

    def _store(self, entry: Entry) -> None:
        window, old = self._window, self._corrected
        if self._closed:
            return
        self._check_up_to_date()
        with window.store.database.transaction():
            session = entry.store_in(window.store, self._pack())
            draft.drop(window.store, self._form)
            self._remember(session)
        self._leave()
        if old and old.id == session.id:
            announce_change(window)
            return
        message = (
            _(
                "Le type de séance ou le nombre d’équipes a changé : "
                "la séance du {day} est notée à nouveau, et l’ancienne mise de côté."
            )
            if old
            else _("La séance du {day} est enregistrée.")
        )
        window.notify(message.format(day=formatting.day(session.record.started_at)))
        sync_soon(window)

    def _remember(self, session: Session) -> None:
        store, record = self._window.store, session.record
        draft.offer_next_time(store, record.site, record.trainer)
        if self._before:
            draft.correct(store, session.id, "site", self._before["site"], record.site)
            draft.correct(store, session.id, "trainer", self._before["trainer"], record.trainer)

    def _set_aside(self) -> None:
        assert self._corrected
        self._corrected.set_aside()
        self._close()
        announce_change(self._window)

    def _abandon(self) -> None:
        if self._draft:
            question = _("Abandonner cette saisie ? Rien ne sera enregistré.")
            self._window.confirm(question, _("Oui, abandonner"), self._close)
        else:
            self._leave()

    def _close(self) -> None:
        draft.drop(self._window.store, self._form)
        self._leave()

    def _leave(self) -> None:
        self._closed = True
        self._window.remember(corrected=None)
        self._window.open_tab("history")
