"""Hand-written TOML, read with every mistake noted rather than the first one raised."""

import re
import tomllib
from collections.abc import Collection
from typing import Any

from reglesdor.content import limits
from reglesdor.content.problems import ContentError, check_format, quoted
from reglesdor.errors import UserError
from reglesdor.files.disk import check_size
from reglesdor.files.encodings import decode_text
from reglesdor.files.problems import Problem
from reglesdor.i18n import _

_MOST_ITEMS = 20_000  # lines and commas: well above those of the largest pack
# tomllib's memory and time grow with the square of a dotted key's depth. No key of ours has over three parts.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(
    rf"(?:^|[\[{{,])(?:(?:{_KEY_PART}\.){{100}}|(?:{_KEY_PART}\.){{6,}}+{_KEY_PART}[=\]])", re.MULTILINE
)


def parse_toml(data: bytes, name: str, supported: int) -> dict[str, Any]:
    check_size(len(data), name, limits.TEXT_FILE)
    try:  # as TOML prescribes, which spares each page load the 0.1 s of importing the detector
        text = decode_text(data, name, "utf-8")
    except UserError:
        text = decode_text(data, name)
    if sum(map(text.count, "\n,")) > _MOST_ITEMS:
        raise ContentError(name, _("Ce fichier est bien trop long pour un contenu ou un plateau."))
    if deep := _DEEP_KEY.search(text):
        place = _("ligne {n}").format(n=text.count("\n", 0, deep.start()) + 1)
        raise ContentError(name, [Problem(place, _("cette clé contient bien trop de points."))])
    try:
        fields = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found = re.search(r"line (\d+), column (\d+)", str(error))
        place = _("ligne {row}, colonne {column}").format(row=found[1], column=found[2]) if found else ""
        message = _("syntaxe TOML incorrecte ({cause}).").format(cause=str(error).partition(" (at ")[0])
        raise ContentError(name, [Problem(place, message)]) from None
    check_format(fields.pop("format", 1), supported, name)
    return fields


class Fields:
    """One TOML table. A value of the wrong type is noted in `problems` and read as absent."""

    def __init__(
        self, values: dict[str, Any], known: Collection[str], place: str, problems: list[Problem]
    ) -> None:
        self.values, self.place, self.problems = values, place, problems
        for key in values:
            if key not in known:
                message = _("clé inconnue, {key}. Clés possibles : {known}.")
                problems.append(Problem(place, message.format(key=quoted(key), known=", ".join(known))))

    def note(self, key: str, message: str) -> None:
        self.problems.append(Problem(", ".join(filter(None, [self.place, quoted(key)])), message))

    def _as_text(self, key: str, value: object) -> str:
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, str | float) or (isinstance(value, int) and abs(value) < 10**100):
            return str(value)
        self.note(key, _("un texte entre guillemets est attendu."))
        return ""

    def text(self, key: str, default: str = "") -> str:
        return self._as_text(key, self.values.get(key, default))

    def texts(self, key: str) -> tuple[str, ...]:
        if isinstance(values := self.values.get(key, []), list):
            return tuple(self._as_text(key, value) for value in values)
        self.note(key, _("une liste entre crochets est attendue."))
        return ()

    def flag(self, key: str) -> bool:
        if not isinstance(value := self.values.get(key, False), bool):
            self.note(key, _("écrivez true ou false, sans guillemets."))
        return value is True

    def tables(self, key: str) -> list[dict[str, Any]]:
        values = self.values.get(key, [])
        if isinstance(values, list) and all(isinstance(value, dict) for value in values):
            return values
        self.note(key, _("des sections entre doubles crochets sont attendues."))
        return []
