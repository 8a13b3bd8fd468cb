"""The files that a pack or an edition is sent as."""

import re
from functools import partial

from ipywidgets import Widget

from reglesdor.content import limits
from reglesdor.content.formats.archive import SUFFIX, write_archive
from reglesdor.content.formats.quizzes.gift import write_gift
from reglesdor.i18n import _
from reglesdor.ui.window import Window


class Downloads:
    def __init__(self, window: Window, key: str, title: str) -> None:
        self._window, self._library, self._key = window, window.library, key
        self._name = " ".join(re.sub(r'[\\/:*?"<>|]', " ", title).split())[: limits.TITLE + 20]
        self._button = partial(window.button, classes="rd-small rd-quiet")

    def workbook(self) -> Widget:
        def download() -> None:
            from reglesdor.content.formats.sheets.write import write_workbook

            self._window.download(f"{self._name}.xlsx", write_workbook(self._library.pack_draft(self._key)))

        return self._button(_("Classeur Excel"), download)

    def archive(self) -> Widget:
        def download() -> None:
            self._window.download(self._name + SUFFIX, write_archive(self._library.pack(self._key)))
            self._sent(_("Sur l’autre ordinateur : Contenus, puis « Importer un fichier »."))

        return self._button(_("Fichier à partager"), download)

    def gift(self) -> Widget:
        def download() -> None:
            self._window.download(f"{self._name}.gift.txt", write_gift(self._library.pack(self._key)))
            self._sent(_("Le format GIFT emporte les cartes, sans les images ni le texte des règles."))

        return self._button(_("GIFT pour Moodle"), download)

    def _sent(self, advice: str) -> None:
        if self._library.caveat(self._key):
            advice += " " + _("Ce qui reste à compléter n’est pas dans ce fichier.")
        self._window.notify(advice)
