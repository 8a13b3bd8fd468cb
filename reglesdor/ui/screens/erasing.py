"""Erasing a person, and the period after which names go by themselves."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor import themes
from reglesdor.errors import UserError
from reglesdor.i18n import _, ngettext
from reglesdor.people import erasure, mentions, retention
from reglesdor.people.mentions import Known
from reglesdor.people.person import Person
from reglesdor.results import added_files
from reglesdor.sharing import status
from reglesdor.store import Store, follow_ups
from reglesdor.ui import widgets
from reglesdor.ui.field_notes import DRAWN_SECONDS, Review
from reglesdor.ui.markup import join, paragraph, prose
from reglesdor.ui.window import Window

_MATCHES_SHOWN = 12


def section(window: Window, erased: Callable[[], object]) -> Widget:
    """Calls `erased` once names may have gone, since the page shows them elsewhere."""
    return widgets.column(_Erasing(window, erased).widget, _retention(window, erased))


def _title(text: str) -> Widget:
    return widgets.html(Markup("<h3>{}</h3>").format(text))


def _erase(folder: Path, people: Sequence[Person]) -> erasure.Outcome:
    with Store(folder) as store:
        return erasure.erase(store, people)


def _purge(folder: Path, months: int) -> erasure.Outcome:
    with Store(folder) as store:
        sessions = retention.purge(store, months)
        return erasure.scrub(store)._replace(sessions=sessions)


class _Erasing:
    def __init__(self, window: Window, erased: Callable[[], object]) -> None:
        self._window, self._erased = window, erased
        self._query = widgets.text_field(_("Nom ou matricule"), classes="rd-grow", continuous_update=False)
        self._found = widgets.column()
        window.on_change(self._query, lambda _text: self._search())  # the Enter key
        form = widgets.row(self._query, window.button(_("Chercher"), self._search))
        kept = widgets.html(_("Les scores et le nombre de joueurs des équipes sont conservés."), "rd-muted")
        self.widget = widgets.column(
            _title(_("Effacer une personne")), kept, form, self._found, classes="rd-sheet"
        )

    def _search(self) -> None:
        matches = mentions.search(self._window.store, self._query.value)
        rows = [self._row(each, first=each is matches[0]) for each in matches[:_MATCHES_SHOWN]]
        if len(matches) > _MATCHES_SHOWN:
            rows.append(widgets.html(_("Il y en a d’autres : précisez la recherche."), "rd-muted"))
        nobody = _("Personne ne correspond sur cet ordinateur.")
        advice = _("Les noms d’un même groupe se ressemblent : décochez celui qui désigne quelqu’un d’autre.")
        if any(len(spellings) > 1 for spellings in matches):
            rows.insert(0, widgets.html(advice, "rd-muted"))
        if not matches:
            rows.append(widgets.html(nobody, "rd-muted"))
            typed = mentions.as_typed(self._query.value)
            if str(typed) and status.folders(self._window.store):  # a game that a repair lost may be there
                hint = _("Vous pouvez tout de même effacer ce nom des fichiers que cet ordinateur a déposés.")
                rows += [widgets.html(hint, "rd-muted"), self._row([Known(typed, 0, False)], first=True)]
        widgets.replace(self._found, rows)

    def _row(self, spellings: list[Known], *, first: bool) -> Widget:
        """They are probably one person. She can untick one that is not."""
        ticks = {each: widgets.checkbox(_described(each), True) for each in spellings}
        if first:  # the form is at the foot of the page, and the focus brings this into view
            tick = ticks[spellings[0]]
            self._window.later(DRAWN_SECONDS, lambda: tick.comm and tick.focus())

        def ask() -> None:
            if not (people := list(dict.fromkeys(each.person for each, tick in ticks.items() if tick.value))):
                raise UserError(_("Cochez au moins un nom."))
            question = _("Effacer {name} de toutes les parties de cet ordinateur ? C’est définitif.")
            named = " / ".join(map(str, people))
            self._window.confirm(question.format(name=named), _("Oui, effacer"), partial(self._erase, people))

        button = self._window.button(_("Effacer"), ask, "rd-small rd-danger")
        return widgets.row(
            widgets.column(*ticks.values(), classes="rd-grow"), button, classes="rd-middle rd-doubt"
        )

    def _erase(self, people: list[Person]) -> None:
        window = self._window

        def done(outcome: erasure.Outcome) -> None:
            if self.widget.comm:
                self._show_outcome(people, outcome)
                self._erased()
            else:
                window.notify(
                    " ".join(outcome.unreached) or _("Ce nom est effacé."), error=bool(outcome.unreached)
                )

        widgets.replace(self._found, [])
        task = partial(_erase, window.folder, people)
        window.run(task, done, screen=window.shell, key=object(), busy=_("Effacement en cours…"))

    def _show_outcome(self, people: list[Person], outcome: erasure.Outcome) -> None:
        window, heading = self._window, widgets.html()

        def count_mentions() -> None:
            message = ngettext(
                "{n} texte contient un mot de ce nom. Le jeu n’y change rien : à vous de le relire.",
                "{n} textes contiennent un mot de ce nom. Le jeu n’y change rien : à vous de les relire.",
                len(review.left),
            )
            text = message.format(n=len(review.left))
            widgets.set_html(heading, paragraph(text, "rd-note") if review.left else "")

        def settled() -> None:
            count_mentions()
            self._erased()

        review = Review(window, partial(mentions.mentions_of, window.store, people), settled)
        count_mentions()
        report = widgets.html(_report(window, outcome), "rd-restored")
        widgets.replace(self._found, [heading, review.widget, report])


def _described(known: Known) -> str:
    if not known.games and not known.trainer:
        return str(known.person)
    role = _("Animateur") if known.trainer else _("Participant")
    games = ngettext("{n} partie", "{n} parties", known.games).format(n=known.games)
    return f"{known.person} · {role} · {games}"


def _report(window: Window, outcome: erasure.Outcome) -> Markup:
    """What was reached, what will be, and what the game cannot reach."""
    games = ngettext(
        "{n} partie, dont les équipes sont renommées d’après leur couleur",
        "{n} parties, dont les équipes sont renommées d’après leur couleur",
        outcome.sessions,
    )
    backups = ngettext("{n} sauvegarde automatique", "{n} sauvegardes automatiques", outcome.backups)
    done = [words.format(n=n) for words, n in ((games, outcome.sessions), (backups, outcome.backups)) if n]
    pending = [f"{why} {_('Le jeu réessaiera tout seul.')}" for why in outcome.unreached]
    if status.folders(window.store):
        pending.append(
            _("Les fichiers déjà déposés par cet ordinateur : suivez leur mise à jour dans « Parties »")
        )
    beyond = [
        _("Les fichiers téléchargés, y compris par « Sauvegarder », et les feuilles imprimées"),
        _("Les parties jouées sur d’autres ordinateurs, la corbeille et l’historique de OneDrive"),
    ]
    if themes.files(window.folder / themes.OWN, window.folder / themes.RECEIVED):
        beyond.append(_("Les récits de « Thèmes du mois », à corriger là où ils ont été écrits"))
    if follow_ups.current(window.store):
        beyond.append(_("Les réponses de « Remontées », à corriger là où elles ont été écrites"))
    for folder in status.former_folders(window.store):
        beyond.append(_("Le dossier {folder}, qui n’est plus choisi").format(folder=folder))
    if added := [file.name for file in added_files.shelf(window.folder).files()]:
        message = _("Les exports ajoutés dans « Résultats », à retirer s’ils citent ce nom : {names}")
        beyond.append(message.format(names=", ".join(added)))
    parts = (
        (_("Noms effacés dans"), done or [_("Aucune partie")]),
        (_("Le jeu s’en charge ensuite"), pending),
        (_("À vérifier vous-même"), beyond),
    )
    return join(
        Markup("<section role='status'><h3>{}</h3><ul>{}</ul></section>").format(
            title, join(map(Markup("<li>{}</li>").format, map(prose, lines)))
        )
        for title, lines in parts
        if lines
    )


def _retention(window: Window, erased: Callable[[], object]) -> Widget:
    store = window.store
    field = widgets.text_field(_("Nombre de mois (vide : sans limite)"), str(retention.months(store) or ""))
    state, report = widgets.html(classes="rd-grow rd-muted"), widgets.html(classes="rd-restored")

    def describe() -> None:
        months = retention.months(store)
        automatic = _("À chaque ouverture du jeu, les noms de plus de {n} mois sont effacés.")
        widgets.set_html(
            state, automatic.format(n=months) if months else _("Les noms sont conservés sans limite.")
        )

    def keep(months: int | None) -> None:
        retention.set_months(store, months)
        describe()

    def purged(outcome: erasure.Outcome) -> None:
        if report.comm:
            widgets.set_html(report, _report(window, outcome))
            erased()

    def purge(months: int) -> None:
        keep(months)
        task = partial(_purge, window.folder, months)
        window.run(task, purged, screen=window.shell, key="purge", busy=_("Effacement en cours…"))

    def apply() -> None:
        text = field.value.strip()
        if text and not (text.isdecimal() and len(text) < 5):
            raise UserError(_("Écrivez un nombre entier de mois, par exemple 24."))
        months = int(text) if text else None
        if months is not None and (count := retention.expired_games(store, months)):
            question = ngettext(
                "Les noms d’une partie plus ancienne vont être effacés tout de suite. C’est définitif.",
                "Les noms de {n} parties plus anciennes vont être effacés tout de suite. C’est définitif.",
                count,
            )
            doubt = retention.doubt(store, period=months)
            question = f"{doubt.reason if doubt else ''} {question.format(n=count)}".strip()
            window.confirm(question, _("Oui, effacer"), partial(purge, months))
        else:
            keep(months)

    describe()
    form = widgets.row(field, window.button(_("Appliquer"), apply), state)
    blanked = _(
        "Passé ce délai, si une remontée ou sa réponse attend encore d’être relue, "
        "ses mots surlignés deviennent […]."
    )
    return widgets.column(
        _title(_("Durée de conservation des noms")),
        form,
        widgets.html(paragraph(blanked), "rd-muted"),
        report,
        classes="rd-sheet",
    )
