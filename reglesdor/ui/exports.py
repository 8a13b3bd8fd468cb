"""Downloading results, of one game or of them all."""

from datetime import date

from reglesdor.i18n import _, formatting
from reglesdor.store import Record
from reglesdor.text import fold
from reglesdor.ui.window import Window


def download(window: Window, kind: str, record: Record | None = None) -> None:
    """`kind` is "xlsx", or "csv" for a zip of CSV files."""
    when = formatting.file_stamp(record.started_at) if record else f"{date.today()}"
    words = ["reglesdor", *fold(record.site if record else _("toutes les parties")).split(), when]
    name = f"{'-'.join(words)}.{'zip' if kind == 'csv' else kind}"

    def deliver(data: bytes) -> None:
        window.download(name, data)
        window.notify(_("{name} est dans vos téléchargements.").format(name=name))

    function, games = "reglesdor.results.jobs:export_bytes", [record.id] if record else None
    window.run(function, window.folder, games, kind, then=deliver, busy=_("Export en cours…"), key=name)
