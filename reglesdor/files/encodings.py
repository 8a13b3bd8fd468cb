"""Text in whichever encoding it was saved."""

import re
from contextlib import suppress

from reglesdor.errors import UserError
from reglesdor.files.disk import MB
from reglesdor.i18n import _

# The longer marks first: UTF-32's begins with UTF-16's.
_MARKS = {b"\xff\xfe\0\0": "utf-32", b"\0\0\xfe\xff": "utf-32", b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16"}
# What Excel writes for « CSV », « CSV (DOS) » and « CSV (Macintosh) ».
_LEGACY_ENCODINGS = ("cp1252", "cp850", "mac_roman")
_SMALL, _CAPITAL = "a-zß-öø-ÿœ", "A-ZÀ-ÖØ-ÞŒ"
_LETTER = f"[{_SMALL}{_CAPITAL}]"
# Accents where French puts them. Capitals need care: È is Ô in one wrong encoding, and é in another.
_FRENCH = re.compile(
    rf"(?<![{_CAPITAL}]{{2}})(?:(?:[éêâîôûœ]|\Bè)(?![{_CAPITAL}])|ç(?=[aou])|(?<=[aeiou])[ëï]|(?<=o)ù|(?<=j)à)"
    rf"|(?<![{_SMALL}])(?:É|[ÊÂÎÛŒ](?={_LETTER})|Ô(?=[LMNPT])|Ç(?=[AOUa])|(?<=[AEOU])[ËÏ]"
    r"|È(?=[B-DF-HJ-NP-TV-Z]{1,2}U?E(?:S|MENT)?\b|S\b|ve))"
    r"|\b[àÀ]\b|(?<=\b[cdjlmnstCDJLMNST])’(?=\w)|(?<=qu)’|«\s|\s»|(?<=\b[nN])°|(?<=\d)°|(?<=[\d ])€(?!\w)"
)
# A sign inside a word, a capital after a small letter, or the reverse, except those that Caps Lock types.
_GARBLED = re.compile(
    rf"\ufffd|[‚ƒ„†‡ˆ‰‹›\u2500-\u259f]|(?<={_LETTER})[^\0-\x7f{_SMALL}{_CAPITAL}’\xa0…–—](?={_LETTER})"
    rf"|(?<=[{_SMALL}])[À-ÖØ-ÞŽŠŸ]|(?<=[A-Z]{{2}})(?![éèçàùß])[à-öø-ÿ]|(?<![AEIOU])Ë"
)
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")


def decode_text(data: bytes, name: str) -> str:
    """Text in whichever encoding Windows, Excel or Notepad saved it, with "\\n" line ends."""
    text = _decode(data).lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text or text.startswith("%PDF-"):
        raise UserError(_("{name} : ce fichier n’est ni un texte ni un classeur.").format(name=name))
    return re.sub("\r{1,3}\n|\r", "\n", text)


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    head = data[:400]
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if high_bytes.count(0) > len(head) / 4:
            return data.decode(encoding, "replace")
    with suppress(UnicodeDecodeError):
        return data.decode()
    sample = data[:MB].decode(errors="ignore")
    if (
        "é" in sample or "’" in sample or sample.startswith("\ufeff")
    ):  # UTF-8, with lines added by an older tool
        mixed = data.decode(errors="surrogateescape")
        return _ESCAPED_BYTE.sub(lambda byte: bytes([ord(byte[0]) & 255]).decode("cp1252", "replace"), mixed)

    accented = b"\n".join(line for line in data[:MB].splitlines() if not line.isascii())[:50_000]

    def frenchness(encoding: str) -> int:
        # Windows wins a tie: one Polish or Turkish name proves nothing.
        text = accented.decode(encoding, "replace")
        return len(_FRENCH.findall(text)) - len(_GARBLED.findall(text))

    return data.decode(max(_LEGACY_ENCODINGS, key=frenchness), "replace")
