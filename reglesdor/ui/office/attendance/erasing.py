"""Erasing a person, and the period after which names go by themselves."""

from collections.abc import Callable
from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.attendance import erasing, mentions
from reglesdor.errors import UserError
from reglesdor.i18n import _, ngettext
from reglesdor.results import added_files
from reglesdor.store import backups
from reglesdor.sync.folders import names_folder
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.window import Window

_MATCHES_SHOWN = 12
_NOTES_SHOWN = 3


def section(window: Window, erased: Callable[[], object]) -> Widget:
    """Calls `erased` once names may have gone, since the page shows them elsewhere."""
    caveat = _(
        "Les scores et le nombre de joueurs des équipes sont conservés. Les sauvegardes automatiques sont "
        "refaites sans ces noms. Effacer une personne supprime aussi les fichiers endommagés gardés après "
        "une réparation. Les fichiers téléchargés, y compris par « Sauvegarder », et les feuilles imprimées "
        "sont à détruire à part."
    )
    if names_folder(window.store):
        caveat += " " + _(
            "Dans le dossier des présences, seul le fichier de cet ordinateur est refait : effacez aussi la "
            "personne sur les autres ordinateurs où elle a joué."
        )
    return widgets.column(
        _person(window, erased), _retention(window, erased), widgets.html(caveat, "rd-note")
    )


def _title(text: str) -> Widget:
    return widgets.html(Markup("<h3>{}</h3>").format(text))


def _person(window: Window, erased: Callable[[], object]) -> Widget:
    query = widgets.text_field(_("Nom ou matricule"), classes="rd-grow", continuous_update=False)
    found = widgets.column()

    def search() -> None:
        matches = mentions.search(window.store, query.value)
        rows = [row(each) for each in matches[:_MATCHES_SHOWN]]
        if len(matches) > _MATCHES_SHOWN:
            rows.append(widgets.html(_("Il y en a d’autres : précisez la recherche."), "rd-muted"))
        widgets.replace(
            found, rows or [widgets.html(_("Personne ne correspond sur cet ordinateur."), "rd-muted")]
        )

    def row(known: mentions.Known) -> Widget:
        role = _("Animateur") if known.trainer else _("Participant")
        games = ngettext("{n} partie", "{n} parties", known.games).format(n=known.games)
        notes = mentions.notes_naming(window.store, known.person)
        facts = [role, games] if known.games or not notes else []
        if notes:
            cited = ngettext("Dans {n} remontée terrain", "Dans {n} remontées terrain", len(notes))
            facts.append(cited.format(n=len(notes)))
        words = Markup("<b>{}</b> <span class='rd-muted'>{}</span>").format(known.person, " · ".join(facts))
        words += join(paragraph(text, "rd-note") for text in notes[:_NOTES_SHOWN])
        return widgets.row(
            widgets.html(words, "rd-grow"),
            window.button(_("Effacer"), partial(ask, known), "rd-small rd-danger"),
            classes="rd-middle",
        )

    def ask(known: mentions.Known) -> None:
        question = _("Effacer {name} de toutes les parties de cet ordinateur ? C’est définitif.")
        question = question.format(name=known.person)
        if backups.with_lost_games(window.store.database.path):
            question += " " + _(
                "Des parties n’existent plus que dans une sauvegarde automatique, qui sera supprimée : "
                "cliquez d’abord sur « Retrouver mes parties », dans « Parties »."
            )
        window.confirm(question, _("Oui, effacer"), partial(erase, known))

    def erase(known: mentions.Known) -> None:
        try:
            erasing.erase(window.store, [known.person])
        finally:
            search()
            erased()
        said = _("Ce nom est effacé.")
        if added_files.shelf(window.folder).files():
            said += " " + _(
                "Les exports ajoutés dans « Résultats » ne sont pas modifiés : retirez ceux qui le citent."
            )
        window.notify(said)

    window.on_change(query, lambda _text: search())  # the Enter key
    form = widgets.row(query, window.button(_("Chercher"), search))
    return widgets.column(_title(_("Effacer une personne")), form, found, classes="rd-sheet")


def _retention(window: Window, erased: Callable[[], object]) -> Widget:
    store = window.store
    field = widgets.text_field(
        _("Nombre de mois (vide : sans limite)"), str(erasing.retention_months(store) or "")
    )
    status = widgets.html(classes="rd-grow rd-muted")

    def describe() -> None:
        months = erasing.retention_months(store)
        automatic = _("À chaque ouverture du jeu, les noms de plus de {n} mois sont effacés.").format(
            n=months
        )
        widgets.set_html(status, automatic if months else _("Les noms sont conservés sans limite."))

    def keep(months: int | None) -> None:
        erasing.set_retention_months(store, months)
        describe()
        if months:
            try:
                erasing.purge(store, months)
            finally:
                erased()

    def apply() -> None:
        text = field.value.strip()
        if text and not (text.isdecimal() and len(text) < 5):
            raise UserError(_("Écrivez un nombre entier de mois, par exemple 24."))
        months = int(text) if text else None
        if months is not None and (count := erasing.expired_games(store, months)):
            question = ngettext(
                "Les noms de {n} partie plus ancienne vont être effacés tout de suite. C’est définitif.",
                "Les noms de {n} parties plus anciennes vont être effacés tout de suite. C’est définitif.",
                count,
            )
            doubt = erasing.doubt(store, months=months)
            question = f"{doubt.reason if doubt else ''} {question.format(n=count)}".strip()
            window.confirm(question, _("Oui, effacer"), partial(keep, months))
        else:
            keep(months)

    describe()
    form = widgets.row(field, window.button(_("Appliquer"), apply), status)
    return widgets.column(_title(_("Durée de conservation des noms")), form, classes="rd-sheet")
