"""Text in whichever encoding it was saved."""

import codecs
import re
from contextlib import suppress

from reglesdor.errors import UserError
from reglesdor.i18n import _

# What Excel writes for « CSV UTF-8 », « CSV », « CSV (DOS) » and « CSV (Macintosh) ». They can be mistaken
# for one another, so the user may choose among them.
_CSV_ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1252": "Windows (cp1252)",
    "cp850": "DOS (cp850)",
    "mac-roman": "Mac (mac-roman)",
}
_DETECTED = (*_CSV_ENCODINGS, "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def detect_encoding(data: bytes, name: str) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=_DETECTED, max_bytes=len(data) or 1, compat_names=False)
    if not found["encoding"]:
        raise _not_text(name)
    return found["encoding"].removesuffix("-sig")


def decode_text(data: bytes, name: str, encoding: str = "") -> str:
    """With "\\n" line ends. The encoding is detected unless it is given."""
    encoding = encoding or detect_encoding(data, name)
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        message = _("{name}, ligne {row} : ce texte n’est pas dans l’encodage {encoding}.")
        raise UserError(message.format(name=name, row=line, encoding=encoding_label(encoding))) from None
    if "\0" in text or text.startswith("%PDF-"):
        raise _not_text(name)
    return re.sub("\r{1,3}\n|\r", "\n", text)


def possible_encodings(data: bytes) -> list[str]:
    """Those that a menu can offer for this file."""
    if data.startswith(codecs.BOM_UTF8):  # the file says what it is
        return []
    possible = []
    for encoding in _CSV_ENCODINGS:
        with suppress(UserError):
            decode_text(data, "", encoding)
            possible.append(encoding)
    return possible


def known_encoding(typed: str) -> str:
    """Python's name for the encoding that a user typed. "" stays "", to have it detected."""
    try:
        "a".encode(typed or "ascii")  # codecs.lookup would accept base64 too
    except (LookupError, UnicodeError):
        message = _("Encodage inconnu : {typed}. Les plus courants sont {usual}.")
        raise UserError(message.format(typed=typed, usual=", ".join(_CSV_ENCODINGS))) from None
    return codecs.lookup(typed).name if typed else ""


def encoding_label(encoding: str) -> str:
    return _CSV_ENCODINGS.get(encoding, encoding.upper())


def encoding_notice(encoding: str) -> str:
    """For a command's output."""
    message = _("Encodage : {encoding}. Si les accents sont faux, changez-le avec --encoding.")
    return message.format(encoding=encoding_label(encoding))


def _not_text(name: str) -> UserError:
    return UserError(_("{name} : ce fichier n’est ni un texte ni un classeur.").format(name=name))
