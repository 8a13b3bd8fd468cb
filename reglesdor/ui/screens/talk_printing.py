"""Getting a talk on paper: from « Imprimer », or from the talk's set-up."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from ipywidgets import Dropdown, Widget

from reglesdor.game import Pack
from reglesdor.game.talk import Story
from reglesdor.i18n import _
from reglesdor.printing import kit
from reglesdor.sharing import site_list
from reglesdor.ui import widgets
from reglesdor.ui.screens.pack_choice import last_choices
from reglesdor.ui.window import Window


def download_talk(
    window: Window,
    pack: Pack,
    rules: Sequence[int] = (),
    story: Story | None = None,
    site: str = "",
    trainer: str = "",
) -> None:
    """With no rule, it is the talk suggested for the site."""
    task = partial(kit.talk_download, window.folder, pack, tuple(rules), story, site, trainer, date.today())
    window.prepare_download(_("quart-d-heure-securite.pdf"), task, _("Mise en page…"))


def talk_row(window: Window, pack_field: Dropdown) -> Widget:
    def themes(key: str) -> list[tuple[str, tuple[int, ...]]]:
        rules = window.library.pack(key).rules
        return [
            (_("Le thème suggéré"), ()),
            *((f"{each.number}. {each.title}", (each.number,)) for each in rules),
        ]

    def offer(key: str) -> None:
        theme.options = themes(key)
        theme.index = 0

    def download() -> None:
        download_talk(window, window.library.pack(pack_field.value), theme.value, site=site.value)

    last = last_choices(window).get("site", "")
    known = [each.site for each in site_list.kept(window.folder)] or [
        name for _id, name in window.store.sites()
    ]
    sites = sorted({last, *known} - {""})
    site = widgets.dropdown(_("Site"), [(_("Aucun site"), ""), *((name, name) for name in sites)], last)
    theme = widgets.dropdown(_("Thème"), themes(pack_field.value), classes="rd-grow")
    window.on_change(pack_field, offer)
    fetch = window.button(_("Quart d’heure sécurité") + " (PDF)", download, "rd-small")
    advice = _("Toute la séance sur une page, avec sa liste de présence.")
    words = widgets.column(widgets.row(fetch), widgets.html(advice, "rd-muted"))
    icon = widgets.html(classes="rd-print-icon rd-print-talk")
    return widgets.row(icon, words, site, theme, classes="rd-sheet rd-print-talk-row")
