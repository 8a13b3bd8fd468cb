"""Downloading results, of one game or of them all."""

from datetime import datetime
from functools import partial
from typing import Literal

from reglesdor.i18n import _, formatting
from reglesdor.results.screen_jobs import export_bytes
from reglesdor.store import Record
from reglesdor.text import fold
from reglesdor.ui.window import Window


def file_stamp(record: Record) -> str:
    """Sessions on paper have no time of day to tell them apart."""
    if record.setup.on_paper:
        return f"{record.started_at.date()}-{record.id[:4]}"
    return formatting.file_stamp(record.started_at)


def download(window: Window, kind: Literal["xlsx", "csv"], record: Record | None = None) -> None:
    """CSV files come in a zip."""
    if record:
        subject, when = record.site, file_stamp(record)
    else:  # head office receives one from each depot, often on the same day
        site = next((site for _id, site in window.store.sites() if site), "")
        subject, when = f"{_('toutes les parties')} {site}", formatting.file_stamp(datetime.now())
    words = ["reglesdor", *fold(subject).split(), when]
    name = f"{'-'.join(words)}.{'zip' if kind == 'csv' else kind}"
    task = partial(export_bytes, window.folder, [record.id] if record else None, kind)
    window.prepare_download(name, task, _("Export en cours…"))
