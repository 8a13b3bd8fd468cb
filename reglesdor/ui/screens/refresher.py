"""Making the refresher: a pack, some of its rules, and a file for phones or for the LMS."""

from functools import partial

from ipywidgets import Widget
from markupsafe import Markup

from reglesdor.errors import UserError
from reglesdor.i18n import _
from reglesdor.refresher.download import refresher_file
from reglesdor.ui import widgets
from reglesdor.ui.markup import join, paragraph
from reglesdor.ui.screens.pack_choice import PackChoice, last_choices, standing
from reglesdor.ui.screens.theme_ticks import ThemeTicks
from reglesdor.ui.window import Window


def build(window: Window) -> Widget:
    return _Refresher(window).widget


class _Refresher:
    def __init__(self, window: Window) -> None:
        self._window = window
        packs = PackChoice(window.library, last_choices(window))
        pack_field = widgets.dropdown(_("Contenu"), packs.options, packs.key)
        window.on_change(pack_field, self._offer)
        self._notice = widgets.html(classes="rd-note")
        self._rules = widgets.column()
        self._offer(packs.key)
        title = Markup("<h2>{}</h2><p class='rd-muted'>{}</p>").format(
            _("Un rappel pour ceux qui ne sont jamais en salle"),
            _("Quelques cartes à jouer seul, sans note. Pour cinq minutes, cochez deux ou trois règles."),
        )
        page = self._format(
            ".html",
            _("Sur un téléphone"),
            _("Un seul fichier, à envoyer par message ou à mettre sur l’intranet."),
            _("Télécharger la page"),
        )
        package = self._format(
            ".zip",
            _("Sur votre plateforme de formation (LMS)"),
            _(
                "Déposez-y le zip sans l’ouvrir. Elle saura qui a terminé, sans score ni réponse : "
                "ajoutez ensuite sa liste dans « Présences »."
            ),
            _("Télécharger le module SCORM"),
        )
        self.widget = widgets.column(
            widgets.html(title),
            *(widgets.html(text, "rd-problem") for text in packs.problems),
            widgets.row(
                widgets.column(pack_field, self._notice, self._rules, classes="rd-sheet"),
                widgets.column(page, package),
                classes="rd-refresher",
            ),
        )

    def _format(self, suffix: str, title: str, advice: str, action: str) -> Widget:
        words = Markup("<h3>{}</h3><p class='rd-muted'>{}</p>").format(title, advice)
        fetch = self._window.button(action, partial(self._download, suffix), "rd-main")
        return widgets.column(widgets.html(words), widgets.row(fetch), classes="rd-sheet")

    def _offer(self, key: str) -> None:
        library = self._window.library
        self._pack = library.pack(key)
        self._ticks = ThemeTicks(self._window, self._pack, (), lambda: None)
        widgets.replace(self._rules, [self._ticks.widget])
        edition, official = standing(library, key)
        said = list(filter(None, ["" if official else edition, library.caveat(key)]))
        widgets.set_html(self._notice, join(map(paragraph, said)))
        widgets.show(self._notice, bool(said))

    def _download(self, suffix: str) -> None:
        rules = self._ticks.rules
        if not rules:
            raise UserError(_("Cochez au moins une règle à revoir."))
        name = _("rappel-regles-{numbers}").format(numbers="-".join(map(str, rules))) + suffix
        task = partial(refresher_file, self._pack, rules, suffix)
        self._window.prepare_download(name, task, _("Mise en page…"))
