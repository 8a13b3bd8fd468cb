"""Every setting that the database keeps, by its stored key."""

from enum import StrEnum


class Setting(StrEnum):
    LANGUAGE = "language"  # as the trainer last chose it
    CONSOLE_LANGUAGE = "console_language"  # the one on her screen now, which the projector follows
    SHOWING = "showing"  # the game and the step on screen
    SETUP = "setup"  # the choices of the last game started
    SETUP_DRAFT = "setup_draft"  # the set-up form since then; it may hold names
    CARDBOARD_DRAFT = "cardboard_draft"
    CORRECTION_DRAFT = "correction_draft"  # of a game on cardboard
    WELCOME_DRAFT = "welcome_draft"
    PRELOADED = "preloaded"  # {digest of a file that IT supplied: its pack's key and digest here}
    COLUMNS = "columns"  # {signature of a table's headings: {column: what the user said that it holds}}
    SITE_NAMES = "site_names"  # {spelling: name to use}
    SHARED_FOLDER = "shared_folder"  # the company's, for editions, sites and results
    NAMES_FOLDER = "names_folder"  # another, that trainers need not read, for attendance
    RETENTION_MONTHS = "retention_months"
    CLOCK_TRUSTED = (
        "clock_trusted"  # the latest time at which the clock was believed, for the retention period
    )
    MISDATED_KEPT = "misdated_kept"  # when the user chose to keep the names of games with an impossible date
    SCRUB_DUE = "scrub_due"  # names were deleted, and their bytes may remain in the file
    ERASURE_DUE = "erasure_due"  # someone was erased, and some copy of the database may still name them


DRAFTS = Setting.SETUP_DRAFT, Setting.CARDBOARD_DRAFT, Setting.CORRECTION_DRAFT, Setting.WELCOME_DRAFT
