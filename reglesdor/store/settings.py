"""Every setting that the database keeps: its stored key, what it holds, and how far it travels."""

from enum import Enum, StrEnum, auto
from types import UnionType
from typing import Self


class Scope(Enum):
    USER = auto()  # any restore brings it, where this laptop has made no choice
    LAPTOP = auto()  # it goes only to the laptop that replaces this one
    PASSING = auto()  # about this file or this screen, now: no backup has it
    FORM = auto()  # being filled. It may hold names, so it lasts hours only, and no backup has it


class Setting(StrEnum):
    holds: type | UnionType
    scope: Scope

    def __new__(cls, key: str, holds: type | UnionType, scope: Scope) -> Self:
        member = str.__new__(cls, key)
        member._value_, member.holds, member.scope = key, holds, scope
        return member

    LANGUAGE = "language", str, Scope.USER  # as the trainer last chose it
    SETUP = "setup", dict, Scope.USER  # the choices of the last game started
    PRELOADED = (
        "preloaded",
        dict,
        Scope.USER,
    )  # {digest of a file that IT supplied: its pack's key and digest}
    COLUMNS = "columns", dict, Scope.USER  # {signature of a table's headings: {column: what it holds}}
    SITE_NAMES = "site_names", dict, Scope.USER  # {spelling: name to use}
    FOLLOW_UPS = "follow_ups", dict, Scope.USER  # {note: its record}, which may name somebody

    LAPTOP = "laptop", str, Scope.LAPTOP  # the code in the names of the files that it sends
    SHARED_FOLDER = "shared_folder", str, Scope.LAPTOP  # for editions, sites and results; "" is none
    NAMES_FOLDER = "names_folder", str, Scope.LAPTOP  # another, that trainers need not read, for attendance
    RETENTION_MONTHS = "retention_months", int, Scope.LAPTOP
    CLOCK_TRUSTED = "clock_trusted", int | float, Scope.LAPTOP  # the latest time that was believed
    MISDATED_KEPT = "misdated_kept", int | float, Scope.LAPTOP  # when she kept the names of misdated games

    CONSOLE_LANGUAGE = "console_language", str, Scope.PASSING  # which the projector follows
    SHOWING = "showing", dict, Scope.PASSING  # the game and the step on screen
    POSTS = "posts", dict, Scope.PASSING  # {laptop: what it last said of field notes in the shared folder}
    SCRUB_DUE = "scrub_due", int, Scope.PASSING  # text was deleted, and the file or a backup may hold it
    ERASURE_DUE = "erasure_due", int, Scope.PASSING  # the same, and it was somebody's erasure

    SETUP_DRAFT = "setup_draft", dict, Scope.FORM
    CARDBOARD_DRAFT = "cardboard_draft", dict, Scope.FORM
    CORRECTION_DRAFT = "correction_draft", dict, Scope.FORM  # of a game on cardboard
    WELCOME_DRAFT = "welcome_draft", dict, Scope.FORM  # an earlier version may have left a name in it
    TALK_DRAFT = "talk_draft", dict, Scope.FORM
    NOTE_DRAFT = "note_draft", dict, Scope.FORM


def settings_of(*scopes: Scope) -> list[Setting]:
    return [setting for setting in Setting if setting.scope in scopes]
