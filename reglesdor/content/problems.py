"""Everything that is wrong with a file, reported at once."""

from collections.abc import Iterable

from reglesdor.errors import UserError
from reglesdor.i18n import _, ngettext

_MOST_LISTED = 300


class ContentError(UserError):
    """`problems` holds one sentence each, with its place."""

    def __init__(self, name: str, problems: Iterable[str]) -> None:
        self.problems = listed(problems)
        heading = _("{name} n’est pas utilisable :").format(name=name)
        super().__init__("\n- ".join([heading, *self.problems]))


def problems_of(error: UserError) -> list[str]:
    return error.problems if isinstance(error, ContentError) else [str(error)]


def listed(problems: Iterable[str]) -> list[str]:
    """Each problem once, and no more than anybody would read."""
    distinct = list(dict.fromkeys(problems))
    if (others := len(distinct) - _MOST_LISTED) > 0:
        more = ngettext("… et {n} autre problème.", "… et {n} autres problèmes.", others)
        return [*distinct[:_MOST_LISTED], more.format(n=others)]
    return distinct


def at(place: str, message: str) -> str:
    text = _("{place} : {message}").format(place=place, message=message) if place else message
    return text[:1].upper() + text[1:]


def quoted(text: object, length: int = 60) -> str:
    text = str(text)
    return _("« {text} »").format(text=text if len(text) <= length else text[: length - 1] + "…")


def check_format(version: object, supported: int, name: str) -> None:
    if type(version) is not int or version < 1:
        raise ContentError(name, [at("format", _("un nombre entier est attendu, à partir de 1."))])
    if version > supported:
        message = _(
            "Ce fichier vient d’une version plus récente du jeu (format {version}) : mettez le jeu à jour."
        )
        raise ContentError(name, [message.format(version=version)])
